"""The melee moves whose result is a procedure of its own: holds, throws and shoves."""

from typing import Literal

from msgspec.structs import replace

from bot.model.names import counted
from bot.model.terms import Term
from bot.rules.sr5.attack.hit import hit, miss, names
from bot.rules.sr5.attack.shot_results import overpowers
from bot.rules.sr5.combatant import Combatant
from bot.rules.sr5.effects import add_effect, fall_prone
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.harm import announce, wound
from bot.rules.sr5.movement import leave_position
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.state import Hold
from bot.rules.sr5.strike import Blow, Strike


def clinch(fight: Fight, strike: Strike) -> None:
    attacker, target = names(fight, strike)
    _take_hold(fight, strike, "clinch")
    fight.verdict(f"{attacker} has {target} in a clinch ({counted(strike.net, 'net hit')})", "bad")


def subdue(fight: Fight, strike: Strike) -> None:
    attacker, target = fight[strike.attacker], fight[strike.target]
    if overpowers(attacker, target, strike.net):
        _take_hold(fight, strike, "subdue")
        fight.verdict(f"{attacker.name} subdues {target.name} ({counted(strike.net, 'net hit')})", "bad")
    else:
        fight.verdict(f"{target.name} is too strong for {attacker.name} to hold")


def tighten(fight: Fight, strike: Strike) -> None:
    (attacker, target), hold = names(fight, strike), _hold_between(fight, strike)
    net = hold.net + strike.net if hold else 0
    fight.swap_hold(hold, replace(hold, net=net) if hold and net > 0 else None)
    if net > 0:
        fight.verdict(
            f"{attacker}'s hold on {target} is at {counted(net, 'net hit')}",
            "bad" if strike.landed else "plain",
        )
    else:
        fight.verdict(f"{target} slips out of {attacker}'s hold", "good")


def reverse(fight: Fight, strike: Strike) -> None:
    if hold := _hold_between(fight, strike):
        reverse_hold(fight, hold, strike.hits, strike.net)
    else:
        miss(fight, strike)


def reverse_hold(fight: Fight, hold: Hold, hits: int, net: int) -> None:
    phase = fight.encounter.turn.phase
    fight.swap_hold(
        hold, Hold(kind=hold.kind, holder=hold.held, held=hold.holder, hits=hits, net=max(net, 1), kept=phase)
    )
    grip = "clinch" if hold.kind == "clinch" else "hold"
    fight.verdict(
        f"{fight[hold.held].name} reverses {fight[hold.holder].name}'s {grip}",
        "good",
    )


def throw(fight: Fight, strike: Strike) -> None:
    attacker, target = fight[strike.attacker], fight[strike.target]
    sacrifice, hold = ATTACKS[strike.action].sacrifice, _hold_between(fight, strike)
    if sacrifice:
        fall_prone(fight, attacker.id)
    if not strike.landed:
        fight.swap_hold(hold, None)
        fight.verdict(
            f"{attacker.name}'s throw fails" + (f", and {target.name} is free" if hold else ""), "good"
        )
        if sacrifice and (boxes := -strike.net - attacker.physical_limit) > 0:
            _fall(fight, strike, fight[attacker.id], boxes, f"{attacker.name} lands badly")
    elif overpowers(attacker, target, strike.net, with_body=sacrifice):
        fight.swap_hold(hold, None)
        metres = min(strike.net + sacrifice, max(attacker.rating("strength") - target.rating("body"), 0))
        fall_prone(fight, target.id)
        leave_position(fight, target.id)
        _fall(fight, strike, target, strike.net, f"{attacker.name} throws {target.name} {metres} m")
    elif sacrifice:
        fall_prone(fight, target.id)
        fight.verdict(f"{attacker.name} and {target.name} both go down, unhurt")
    else:
        fight.verdict(f"{target.name} is too solid for {attacker.name} to throw")


def push(fight: Fight, strike: Strike) -> None:
    attacker = fight[strike.attacker]
    _displace(fight, strike, "pushes", 1 + attacker.stat("reach"))
    fight.note(f"{attacker.name} picks where, and may keep pushing at a walk.", detail=True)


def shove(fight: Fight, strike: Strike) -> None:
    attacker, target, sacrifice = (
        fight[strike.attacker],
        fight[strike.target],
        ATTACKS[strike.action].sacrifice,
    )
    if not overpowers(attacker, target, strike.net, with_body=sacrifice):
        fight.verdict(f"{target.name} does not budge, and {attacker.name} gets no farther")
        return
    _displace(fight, strike, "shoves", strike.net)
    if sacrifice:
        fall_prone(fight, attacker.id)
        fall_prone(fight, target.id)
        fight.note("Both end up prone.")


def herd(fight: Fight, strike: Strike) -> None:
    _displace(
        fight,
        strike,
        "herds",
        min(strike.net, fight[strike.attacker].walk_rate, fight[strike.target].walk_rate),
    )


def intercept(fight: Fight, strike: Strike) -> None:
    target = fight[strike.target]
    stopped = hit(fight, strike).boxes >= target.rating("body")
    fight.note(f"{target.name} {'is stopped, and can move no farther' if stopped else 'gets past'}.")


def touch(fight: Fight, strike: Strike) -> None:
    before, (attacker, target) = fight[strike.target], names(fight, strike)
    add_effect(fight, strike.attacker, "in-contact", against=strike.target)
    fight.give_chance(strike.target, "touched", strike.attacker)
    if strike.blow.element == "electricity":
        taken = wound(fight, strike.key, before.id, strike.blow)
        announce(fight, before, taken, f"{attacker} touches {target} for {taken}", attacker)
    else:
        fight.verdict(f"{attacker} touches {target}")


def come_down(fight: Fight, strike: Strike) -> None:
    """After a Pouncing Dragon the attacker is level with the target."""
    if hold := _hold_between(fight, strike):
        fight.swap_hold(hold, replace(hold, superior=False))
    if fight[strike.target].has("prone"):
        fall_prone(fight, strike.attacker)


def _hold_between(fight: Fight, strike: Strike) -> Hold | None:
    pair = {strike.attacker, strike.target}
    return next((hold for hold in fight.encounter.field.holds if {hold.holder, hold.held} == pair), None)


def _take_hold(fight: Fight, strike: Strike, kind: Literal["clinch", "subdue"]) -> None:
    """Nobody is in two holds: the new one breaks any that either was in."""
    for each in (strike.attacker, strike.target):
        fight.swap_hold(fight.encounter.hold_of(fight[each]), None)
    phase = fight.encounter.turn.phase
    fight.swap_hold(
        None,
        Hold(
            kind=kind,
            holder=strike.attacker,
            held=strike.target,
            hits=strike.hits,
            net=strike.net,
            kept=phase,
        ),
    )


def _displace(fight: Fight, strike: Strike, verb: str, metres: int) -> None:
    attacker, target = names(fight, strike)
    fight.swap_hold(fight.encounter.hold_of(fight[strike.target]), None)
    leave_position(fight, strike.target)
    fight.verdict(f"{attacker} {verb} {target} {metres} m", "bad")


def _fall(fight: Fight, strike: Strike, before: Combatant, dv: int, text: str) -> None:
    taken = wound(fight, f"{strike.key} fall", before.id, Blow(parts=(Term("fall", dv),), track="S"))
    announce(fight, before, taken, f"{text}, for {taken}", fight[strike.attacker].name)
