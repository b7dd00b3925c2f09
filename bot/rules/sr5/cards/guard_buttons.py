"""The button with which a player has their spirit's Guard cancel a glitch."""

from collections.abc import Iterator

from bot.model.record import Offer
from bot.model.requests import Press
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import guards_of
from bot.rules.sr5.state.encounter import Exchange

GUARD = "guard"


def guard_offers(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    glitches = [roll for roll in exchange.rolls if roll.glitch and roll.who in fight]
    for roll in glitches:
        for spirit in guards_of(fight, fight.operator(roll.who or 0))[:1]:
            whose = f": {roll.by}'s {roll.label or roll.kind}" if len(glitches) > 1 else ""
            yield Offer(
                f"Guard{whose} (1 service)",
                Press("fight", GUARD, exchange.id, roll.key),
                (spirit.name,),
                veiled=fight.encounter.hides(spirit),
            )
