"""The button with which a player has their spirit's Guard cancel a glitch."""

from collections.abc import Iterator

from bot.errors import Stale
from bot.model.record import Offer, Roll
from bot.model.requests import Press
from bot.rules.common.roster import require_control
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


def guards_now(fight: Fight, roller_id: int | None, roll: Roll | None) -> list[Combatant]:
    """For a /roll or a /check."""
    if not (roll and roll.glitch and roller_id and roller_id in fight):
        return []
    return guards_of(fight, fight.operator(roller_id))


def guard_asked(fight: Fight, guards: list[Combatant]) -> Combatant:
    """Which of them a press of the button means."""
    if not guards:
        raise Stale("That glitch is gone, or no spirit with a service left guards against it.")
    spirit = next((each for each in guards if fight.caller.controls(each.player)), guards[0])
    require_control(fight.caller, spirit)
    return spirit


def guard_offer(fight: Fight, spirit: Combatant, press: Press, whose: str = "") -> Offer:
    label = f"Guard: {whose}" if whose else "Guard"
    return Offer(f"{label} (1 service)", press, (spirit.name,), veiled=fight.encounter.hides(spirit))


def guard_offers(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    glitches = [roll for roll in exchange.rolls if roll.glitch]
    for roll in glitches:
        for spirit in guards_against(fight, exchange, roll)[:1]:
            whose = f"{roll.by}'s {roll.label or roll.kind}" if len(glitches) > 1 else ""
            yield guard_offer(fight, spirit, Press("fight", GUARD, exchange.id, roll.key), whose)
