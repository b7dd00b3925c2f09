"""Checks an attack, pays for it and works out its numbers, without rolling a die.

The real attack, autocomplete and the odds all come through `prepare`, so they cannot disagree.
"""

from msgspec import Struct

from bot.model.requests import Attack
from bot.model.terms import Term
from bot.rules.sr5.actions.attack.planning import arming
from bot.rules.sr5.actions.attack.planning.attack_rolls import AttackRoll, build_shot, split_pool
from bot.rules.sr5.actions.attack.planning.called_shots import CalledShot, pay_for_call, read_call
from bot.rules.sr5.actions.attack.planning.checks import check_move, check_targets
from bot.rules.sr5.actions.attack.planning.lines_of_fire import Line, fire, lines_of_fire
from bot.rules.sr5.actions.attack.planning.payment import finish, pay_ahead
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import require_able
from bot.rules.sr5.mechanics.distances import read_distance, remember_distance
from bot.rules.sr5.mechanics.holds import is_captive
from bot.rules.sr5.mechanics.movement import start_running
from bot.rules.sr5.mechanics.needs import Situation
from bot.rules.sr5.mechanics.switches import read_switches
from bot.rules.sr5.rows.actions import ATTACKS, AttackRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.strike import Strike


class Plan(Struct, frozen=True):
    """`push` is the Edge dice of Push the Limit, paid for already."""

    action: AttackRow
    call: CalledShot | None
    shots: tuple[AttackRoll, ...]
    switches: tuple[str, ...]
    push: int | None = None


def prepare(fight: Fight, attacker_id: int, request: Attack, targets: list[Combatant]) -> Plan:
    require_able(fight, attacker_id)
    switches, call = read_switches(request.switches), read_call(request)
    weapons = arming.pick_weapons(fight[attacker_id], request, switches, call.shot if call else None)
    actions = [arming.pick_action(fight, weapon, request.action) for weapon in weapons]
    if (
        actions[0].when_subduing
        and "interrupt" not in switches
        and is_captive(fight, attacker_id, targets[0])
    ):
        actions[0] = ATTACKS[actions[0].when_subduing]
    action = actions[0]
    check_targets(fight, attacker_id, targets, weapons, action, call)
    if action.runs or "running" in switches:
        start_running(fight, attacker_id)
    for target in targets:
        situation = Situation(
            fight, fight[attacker_id], weapons[0], target, switches, action.rounds, action.ap
        )
        check_move(situation, action, call, first=target is targets[0])
    if request.range:
        for target in targets:
            remember_distance(fight, attacker_id, target, read_distance(request.range))
    cost = pay_ahead(fight, attacker_id, action, switches, targets[0])
    aimed = lines_of_fire(fight, attacker_id, request, weapons, actions, targets, call, switches)
    lines = fire(fight, attacker_id, aimed)
    called = pay_for_call(fight, attacker_id, call, targets, switches) if call else ()
    push = fight.push(attacker_id, request.edge)
    shots = [build_shot(fight, attacker_id, request, line, call, called, n) for n, line in enumerate(lines)]
    if len(shots) > 1:
        shots, push = split_pool(shots, push or 0), push and 0
    finish(fight, attacker_id, lines[0], shots, cost, call)
    return Plan(action, call, tuple(shots), switches, push)


def follow_up(fight: Fight, first: Strike, request: Attack, dice: Term) -> AttackRoll:
    """A second melee blow that costs nothing."""
    weapon = arming.pick_weapons(fight[first.attacker], request, first.switches)[0]
    line = Line(weapon, arming.pick_action(fight, weapon, None), (fight[first.target],), first.switches)
    return build_shot(fight, first.attacker, request, line, None, (dice,), "follow-up")
