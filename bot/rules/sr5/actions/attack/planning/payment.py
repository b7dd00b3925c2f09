"""What an attack costs before it is rolled, and what it uses up and leaves behind."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.rules.sr5.actions.attack.planning.attack_rolls import AttackRoll
from bot.rules.sr5.actions.attack.planning.called_shots import CalledShot
from bot.rules.sr5.actions.attack.planning.lines_of_fire import Line
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import once_a_turn, pay_initiative, take_action
from bot.rules.sr5.mechanics.effects import add_effect, described, remove_effect, use_up
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.holds import is_captive, keep_up
from bot.rules.sr5.mechanics.needs import Situation, require
from bot.rules.sr5.rows.actions import AttackRow
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.state.combatant import Combatant

OPENINGS = {
    "blocked": "a Block that has just stopped them",
    "touched": "their touch-only attack",
    "released": "them letting go of a clinch",
}


def pay_ahead(
    fight: Fight, attacker_id: int, action: AttackRow, switches: tuple[str, ...], target: Combatant
) -> Cost:
    """Pay the initiative and Edge, and say what kind of action it is."""
    who = fight[attacker_id]
    opened = bool(action.opening) and fight.encounter.has_opening(who, action.opening, target.id)
    in_own_phase = fight.encounter.actor == who.id
    interrupts = action.cost == "interrupt" or "interrupt" in switches or (opened and not in_own_phase)
    if interrupts:
        _check_interrupt(Situation(fight, who, target=target), action, opened=opened)
    if action.once_a_turn:
        once_a_turn(fight, who.id, action)
    if action.edge:
        fight.spend_edge(who.id, action, action.edge)
    if action.overdraws:
        fight.shift_score(who.id, -action.initiative)
        fight.note(f"{who.name} loses {action.initiative} initiative.", detail=True)
    else:
        pay_initiative(fight, who.id, action.name, action.interrupt if interrupts else action.initiative)
    if interrupts:
        return "interrupt"
    if action.kind == "melee" and remove_effect(fight, who.id, "kipped-up"):
        return "simple"
    return "complex" if who.traits.mounts_weapons else action.cost


def _check_interrupt(situation: Situation, action: AttackRow, *, opened: bool) -> None:
    if not action.interrupt:
        raise Refusal(f"{action.name} has no interrupt form. Leave interrupt out of with.")
    require_free(situation.fight, situation.actor.id, "interrupt")
    if action.opening and not opened:
        otherwise = (
            "" if action.cost == "interrupt" else f" In your own turn, use /attack action:{action.name}."
        )
        situation.fight.forbid(
            f"{action.name} as an interrupt must follow {OPENINGS[action.opening]}.{otherwise}"
        )
    require(replace(action, needs=action.interrupt_needs), situation)


def finish(
    fight: Fight,
    attacker_id: int,
    line: Line,
    attack_rolls: list[AttackRoll],
    cost: Cost,
    called_shot: CalledShot | None,
) -> None:
    """What the attack uses up and leaves behind, now that its pools are known."""
    action, weapon = line.action, line.weapon
    for attack_roll in attack_rolls:
        use_up(
            fight,
            attacker_id,
            {*attack_roll.scopes, "their-defense"},
            attack_roll.strikes[0].target,
        )
    take_action(fight, attacker_id, cost, attack=True, shooting=weapon.kind == "gun")
    if cost == "interrupt":
        fight.change(attacker_id, openings=())
    if action.after:
        leave_exposed(fight, attacker_id, action.after)
    if action.unreadies:
        fight.change_weapon(attacker_id, weapon.name, unready=True)
        fight.note(f"The {weapon.name} must be readied before it attacks again.", detail=True)
    if (action.upkeep or (called_shot and called_shot.shot.on_hit == "knock-down")) and is_captive(
        fight, attacker_id, line.targets[0]
    ):
        keep_up(fight, attacker_id)


def leave_exposed(fight: Fight, attacker_id: int, effect_id: str) -> None:
    """The after-effect of a move, on whoever made it."""
    effect, companion = add_effect(fight, attacker_id, effect_id), EFFECTS[effect_id].companion
    effects = [each for each in fight[attacker_id].effects if each == effect or each.id == companion]
    who = fight[attacker_id]
    fight.note(f"{who.name}: {', '.join(described(fight.encounter, who, each) for each in effects)}.")
