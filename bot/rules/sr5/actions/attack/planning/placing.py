"""What the map adds to an attack: who else is in the way of it, and whether it can get at them."""

from bot.errors import Refusal
from bot.rules.common.on_the_map.sight import line_between
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.aiming import (
    aim_name,
    flush_out,
    require_known_aim,
    require_sight,
    warn_of_allies,
)
from bot.rules.sr5.mechanics.distances import range_for
from bot.rules.sr5.mechanics.holds import partner
from bot.rules.sr5.mechanics.travel import close_in, passed_at
from bot.rules.sr5.rows.actions import AttackRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.weapon import Weapon


def in_the_line_of_fire(
    fight: Fight, attacker_id: int, declared: AttackDeclaration, weapon: Weapon, named: list[int]
) -> list[int]:
    """The one named, then whoever stands behind for Through and Through, or within a shotgun's spread."""
    choke, (front,) = weapon.spread, named
    if declared.called_shot and declared.called_shot.shot.through:
        rear = positions_in(fight.encounter).behind(attacker_id, front)
        if rear is None and line_between(fight.encounter, attacker_id, front):
            raise Refusal(f"Nobody stands behind {fight[front].name}. Name both, as in target:Front,Rear.")
        return named if rear is None else [front, rear]
    if not (choke and choke.spreads) or weapon.blast:
        return named
    if fight.encounter.unseen_squares and fight.in_exchange and not declared.called_shot:
        whole = fight.scratch()
        whole.encounter = whole.encounter.with_unseen()
        squares = [
            whole.encounter.square_of(each) for each in _in_spread(whole, attacker_id, declared, weapon)
        ]
        flush_out(fight, lambda square: square in squares)
    caught = _in_spread(fight.scratch(), attacker_id, declared, weapon)
    warn_of_allies(fight, attacker_id, caught, named, "spread")
    return caught


def _in_spread(trial: Fight, attacker_id: int, declared: AttackDeclaration, weapon: Weapon) -> list[int]:
    positions, named, choke = positions_in(trial.encounter), list(declared.targets), weapon.spread
    assert choke
    trial.force = True

    def band_of(target_id: int) -> int:
        distance = declared.distance or positions.distance(attacker_id, target_id)
        return range_for(trial, trial[attacker_id], weapon, distance).band

    band = band_of(named[0])
    near = positions.in_spread(attacker_id, named, choke.spread[band])
    return [each for each in near if band_of(each) <= band][: choke.targets[band]]


def get_in_position(
    fight: Fight,
    attacker_id: int,
    declared: AttackDeclaration,
    weapons: list[Weapon],
    action: AttackRow,
    targets: list[Combatant],
) -> None:
    """A shot needs its targets in sight. A blow moves into reach of the first, unless a range was typed."""
    if declared.at:
        require_known_aim(fight, attacker_id, declared.at, declared.targets)
        require_sight(
            fight, attacker_id, declared.at, aim_name(fight, declared.at, declared.targets), declared.switches
        )
    elif not weapons[0].is_melee:
        through = declared.called_shot and declared.called_shot.shot.through
        for target in targets[:1] if through or weapons[0].blast else targets:
            square = fight.encounter.square_of(target.id)
            require_sight(fight, attacker_id, square, target.name, declared.switches)
    elif not declared.distance:
        reach = min(each.reach for each in weapons) + action.reach + fight[attacker_id].stat("reach")
        interrupts = action.cost == "interrupt" or "interrupt" in declared.switches
        for target in targets:
            who = fight[attacker_id]
            has_passed = action.stops and passed_at(fight.encounter, who, target.id, reach)
            if not has_passed and partner(fight, attacker_id) != target:
                close_in(fight, who, target, reach, may_move=target is targets[0] and not interrupts)
