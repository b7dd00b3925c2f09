"""Checks an attack, pays for it and works out its numbers, without rolling a die.

The real attack, autocomplete and the odds all come through `prepare`, so they cannot disagree.
"""

from msgspec import Struct
from msgspec.structs import replace

from bot.model.terms import Term
from bot.rules.sr5.actions.attack.planning import arming
from bot.rules.sr5.actions.attack.planning.attack_rolls import AttackRoll, build_attack_roll, split_pool
from bot.rules.sr5.actions.attack.planning.called_shots import CalledShot, pay_for_called_shot
from bot.rules.sr5.actions.attack.planning.checks import check_move, check_targets
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration
from bot.rules.sr5.actions.attack.planning.lines_of_fire import Line, fire, lines_of_fire
from bot.rules.sr5.actions.attack.planning.magical import across_the_planes, is_magical_business
from bot.rules.sr5.actions.attack.planning.payment import finish, pay_ahead
from bot.rules.sr5.actions.attack.planning.placing import get_in_position, in_the_line_of_fire
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.distances import remember_distance
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.holds import is_captive
from bot.rules.sr5.mechanics.lasting import Event, end_lapsed
from bot.rules.sr5.mechanics.magic.spell_sight import is_fooled
from bot.rules.sr5.mechanics.movement import start_running
from bot.rules.sr5.mechanics.needs import Situation
from bot.rules.sr5.rows.actions import ATTACKS, AttackRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.innate import ASTRAL_COMBAT
from bot.rules.sr5.state.strike import Strike
from bot.rules.sr5.state.weapon import Weapon


class Plan(Struct, frozen=True):
    """`push` is the Edge dice of Push the Limit, paid for already."""

    action: AttackRow
    called_shot: CalledShot | None
    attack_rolls: tuple[AttackRoll, ...]
    switches: tuple[str, ...]
    push: int | None = None


def prepare(fight: Fight, attacker_id: int, declared: AttackDeclaration) -> Plan:
    require_free(fight, attacker_id, "action")
    switches, called_shot = declared.switches, declared.called_shot
    weapons = arming.pick_weapons(fight[attacker_id], declared)
    deed = "melee-attack" if weapons[0].is_melee else "ranged-attack"
    if is_magical_business(fight, fight[attacker_id], declared):
        weapons = across_the_planes(fight, fight[attacker_id], declared, weapons)
        deed = "astral-attack" if weapons[0].power == ASTRAL_COMBAT else deed
    require_free(fight, attacker_id, deed, *(called_shot.shot.deeds if called_shot else ()))
    targets = _targets(fight, attacker_id, declared, weapons)
    actions = [arming.pick_action(fight, weapon, declared.action) for weapon in weapons]
    if (
        actions[0].when_subduing
        and "interrupt" not in switches
        and is_captive(fight, attacker_id, targets[0])
    ):
        actions[0] = ATTACKS[actions[0].when_subduing]
    action = actions[0]
    check_targets(fight, attacker_id, targets, weapons, action, called_shot)
    if action.runs or "running" in switches:
        start_running(fight, attacker_id)
    if fight.encounter.map:
        get_in_position(fight, attacker_id, declared, weapons, action, targets)
    for target in targets:
        situation = Situation(
            fight, fight[attacker_id], weapons[0], target, switches, action.rounds, action.ap
        )
        check_move(situation, action, called_shot, first=target is targets[0])
    if declared.distance:
        for target in targets:
            remember_distance(fight, attacker_id, target, declared.distance)
    cost = pay_ahead(fight, attacker_id, action, switches, targets[0])
    if any(target.effects for target in targets) and is_fooled(fight, attacker_id, targets):
        switches = tuple(dict.fromkeys((*switches, "blind-fire")))
        declared = replace(declared, switches=switches)
    aimed = lines_of_fire(fight, attacker_id, declared, weapons, actions, targets)
    lines = fire(fight, attacker_id, aimed)
    shot_terms = (
        pay_for_called_shot(fight, attacker_id, called_shot, targets, switches) if called_shot else ()
    )
    push = fight.push(attacker_id, declared.pushes)
    attack_rolls = [
        build_attack_roll(fight, attacker_id, declared, line, shot_terms, n) for n, line in enumerate(lines)
    ]
    if len(attack_rolls) > 1:
        attack_rolls, push = split_pool(attack_rolls, push or 0), push and 0
    finish(fight, attacker_id, lines[0], attack_rolls, cost, called_shot)
    for line in lines:
        attacked = tuple(target.id for target in line.targets)
        end_lapsed(fight, Event(attacker_id, attacked=attacked, weapon=line.weapon.name))
    return Plan(action, called_shot, tuple(attack_rolls), switches, push)


def _targets(
    fight: Fight, attacker_id: int, declared: AttackDeclaration, weapons: list[Weapon]
) -> list[Combatant]:
    # A blast that is aimed at a square alone has its thrower stand in as the target.
    targets = list(declared.targets) or [attacker_id]
    if len(targets) == len(weapons) == 1:
        targets = in_the_line_of_fire(fight, attacker_id, declared, weapons[0], targets)
    return [fight[each] for each in targets]


def follow_up(fight: Fight, first: Strike, declared: AttackDeclaration, dice: Term) -> AttackRoll:
    """A second melee blow that costs nothing, and at which no shot is called."""
    # The first blow has hit, so the second takes nobody unaware.
    switches = tuple(each for each in first.switches if each != "unaware")
    plain = replace(declared, action=ATTACKS["melee"], called_shot=None, switches=switches)
    weapon = arming.pick_weapons(fight[first.attacker], plain)[0]
    line = Line(weapon, arming.pick_action(fight, weapon, None), (fight[first.target],), switches)
    return build_attack_roll(fight, first.attacker, plain, line, (dice,), "follow-up")
