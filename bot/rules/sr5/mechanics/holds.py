"""Clinches and subduals: taking one, keeping it up, turning it round and breaking it."""

from typing import Literal

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.field import Hold


def hold_on(fight: Fight, holder_id: int, held_id: int) -> Hold | None:
    hold = fight.encounter.hold_of(fight[holder_id])
    return hold if hold and (hold.holder, hold.held) == (holder_id, held_id) else None


def is_captive(fight: Fight, holder_id: int, target: Combatant) -> bool:
    hold = hold_on(fight, holder_id, target.id)
    return hold is not None and hold.kind == "subdue"


def partner(fight: Fight, combatant_id: int) -> Combatant | None:
    """The other one in this combatant's hold."""
    hold = fight.encounter.hold_of(fight[combatant_id])
    return fight[hold.held if hold.holder == combatant_id else hold.holder] if hold else None


def take_hold(
    fight: Fight, kind: Literal["clinch", "subdue"], holder_id: int, held_id: int, hits: int, net: int
) -> Hold:
    """Nobody is in two holds: the new one breaks any that either was in."""
    break_hold(fight, holder_id, held_id)
    break_hold(fight, held_id, holder_id)
    hold = Hold(
        kind=kind, holder=holder_id, held=held_id, hits=hits, net=max(net, 1), kept=fight.encounter.turn.phase
    )
    fight.swap_hold(None, hold)
    return hold


def reverse_hold(fight: Fight, hold: Hold, hits: int, net: int) -> None:
    turned = take_hold(fight, hold.kind, hold.held, hold.holder, hits, net)
    grip = "clinch" if hold.kind == "clinch" else "hold"
    fight.verdict(f"{fight[hold.held].name} reverses {fight[hold.holder].name}'s {grip}", "good")
    explain(fight, turned)


def break_hold(fight: Fight, combatant_id: int, by: int) -> None:
    """End whatever hold this combatant is in. If it was with a third, the card says so."""
    other = partner(fight, combatant_id)
    fight.swap_hold(fight.encounter.hold_of(fight[combatant_id]), None)
    if other and other.id != by:
        fight.note(f"That parts {fight[combatant_id].name} and {other.name}.")


def break_off(fight: Fight, holder_id: int) -> None:
    """An interrupt that takes the holder elsewhere lets go as part of it."""
    if hold := fight.encounter.hold_of(fight[holder_id]):
        fight.swap_hold(hold, None)
        fight.note(f"{fight[holder_id].name} breaks off the {'clinch' if hold.kind == 'clinch' else 'hold'}.")


def keep_up(fight: Fight, holder_id: int) -> None:
    if hold := fight.encounter.hold_of(fight[holder_id]):
        fight.swap_hold(hold, replace(hold, kept=fight.encounter.turn.phase))


def explain(fight: Fight, hold: Hold) -> None:
    """What may follow, for both sides."""
    follows = (
        "can go on to Throw Person, Subduing or Knock Down"
        if hold.kind == "clinch"
        else "must Maintain Hold in each turn"
    )
    fight.note(
        f"{fight[hold.holder].name} {follows}. "
        f"{fight[hold.held].name}'s threshold is {hold.net} to Escape, {hold.hits} for a Reversal.",
        detail=True,
    )
