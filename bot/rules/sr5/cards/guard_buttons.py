"""The button with which a player has their spirit's Guard cancel a glitch."""

from collections.abc import Iterator

from bot.model.record import Offer, Roll
from bot.model.requests import Press
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import guards_of
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Exchange

GUARD = "guard"


def guards_against(fight: Fight, exchange: Exchange, roll: Roll) -> list[Combatant]:
    """The spirits that guarded its roller then, and still do."""
    if not roll.glitch or roll.who not in fight:
        return []
    now = fight.operator(roll.who or 0)
    then = guards_of(fight, exchange.before.combatants.get(now.id, now))
    return [each for each in guards_of(fight, now) if each in then]


def guard_offers(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    glitches = [roll for roll in exchange.rolls if roll.glitch]
    for roll in glitches:
        for spirit in guards_against(fight, exchange, roll)[:1]:
            whose = f": {roll.by}'s {roll.label or roll.kind}" if len(glitches) > 1 else ""
            yield Offer(
                f"Guard{whose} (1 service)",
                Press("fight", GUARD, exchange.id, roll.key),
                (spirit.name,),
                veiled=fight.encounter.hides(spirit),
            )
