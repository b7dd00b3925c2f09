"""Refusing an attack that the rules do not allow."""

from bot.errors import Refusal
from bot.rules.sr5.actions.attack.planning.called_shots import CalledShot, check_called_shot
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.needs import Situation, require
from bot.rules.sr5.mechanics.switches import check_switches
from bot.rules.sr5.mechanics.training import require_training
from bot.rules.sr5.rows.actions import AttackRow
from bot.rules.sr5.state.chase import range_name
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.weapon import Weapon


def check_targets(
    fight: Fight,
    attacker_id: int,
    targets: list[Combatant],
    weapons: list[Weapon],
    action: AttackRow,
    called_shot: CalledShot | None,
) -> None:
    if weapons[0].blast:
        return
    if action.single and max(len(targets), len(weapons)) > 1:
        raise Refusal(f"{action.name} is one attack on one target. Name only one.")
    if "one-weapon" in action.needs and len(weapons) > 1:
        raise Refusal(f"{action.name} takes both hands. Name only one weapon.")
    if called_shot and called_shot.shot.through and len(targets) != 2:
        raise Refusal(f"{called_shot.shot.name} needs two targets, as in target:Front,Rear.")
    if fight.encounter.field.chase and weapons[0].is_melee:
        _check_alongside(fight, targets[0])
    for target in targets:
        if target.id == attacker_id:
            raise Refusal(
                f"{target.name} cannot attack themselves. Name another target, or say who attacks with as."
            )
        if target.status == "dead":
            fight.forbid(f"{target.name} is {'dead' if target.traits.alive else 'wrecked'} already.")


def _check_alongside(fight: Fight, target: Combatant) -> None:
    if fight.encounter.chase and fight.in_exchange and (band := fight.exchange.imposed.band):
        fight.forbid(
            f"Melee between vehicles needs short range, and {target.name} is at {range_name(band)} range. "
            "The driver can Catch Up with /chase maneuver."
        )


def check_move(
    situation: Situation, action: AttackRow, called_shot: CalledShot | None, *, first: bool
) -> None:
    """What is checked once for the attack is checked with its `first` target."""
    fight, who = situation.fight, situation.actor
    require(action, situation)
    if called_shot and (first or not called_shot.shot.technique):
        check_called_shot(called_shot, situation)
    if not first:
        return
    check_switches(fight, situation.switches, melee=situation.weapon.is_melee)
    if called_shot and action.on_hit:
        raise Refusal(f"{action.name} has a result of its own, so no shot can be called with it.")
    if "miracle-shot" in situation.switches and not called_shot:
        raise Refusal("Miracle Shot eases a called shot. Use it with /calledshot.")
    require_training(fight, who.id, action, situation.switches)
