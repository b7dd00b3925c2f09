"""What an attack costs before it is rolled, and what it uses up and leaves behind."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.rules.sr5.attack.lines import Line
from bot.rules.sr5.attack.strikes import Shot
from bot.rules.sr5.budget import once_a_turn, pay_initiative, take_action
from bot.rules.sr5.combatant import Combatant
from bot.rules.sr5.effects import add_effect, remove_effect, use_up
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.rows.actions import AttackRow
from bot.rules.sr5.rows.base import Cost


def pay_ahead(
    fight: Fight, attacker_id: int, action: AttackRow, switches: tuple[str, ...], target: Combatant
) -> Cost:
    """Pay the initiative and Edge, and say what kind of action it is."""
    who = fight[attacker_id]
    opened = bool(action.opening) and fight.encounter.has_chance(who, action.opening, target.id)
    in_own_phase = fight.encounter.actor == who.id
    interrupts = action.cost == "interrupt" or "interrupt" in switches or (opened and not in_own_phase)
    if interrupts and not action.interrupt:
        raise Refusal(f"{action.name} has no interrupt form. Leave interrupt out of with.")
    if interrupts and action.opening and not opened:
        wanted = {
            "blocked": "a Block that has just stopped them",
            "touched": "their touch-only attack",
            "released": "them letting go of a clinch",
        }
        fight.forbid(f"{action.name} as an interrupt must follow {wanted[action.opening]}.")
    if action.once_a_turn:
        once_a_turn(fight, who.id, action.name)
    if action.edge:
        fight.spend_edge(who.id, action.name, action.edge)
    if action.initiative and not action.edge:
        # Not an interrupt: Full Offense may take the score below 0.
        fight.shift_score(who.id, -action.initiative)
        fight.note(f"{who.name} loses {action.initiative} initiative.", detail=True)
    else:
        pay_initiative(fight, who.id, action.name, action.interrupt if interrupts else action.initiative)
    if interrupts:
        return "interrupt"
    if action.kind == "melee" and remove_effect(fight, who.id, "kipped-up"):
        return "simple"
    return "complex" if who.is_machine else action.cost


def finish(fight: Fight, attacker_id: int, lines: list[Line], shots: list[Shot], cost: Cost) -> None:
    """What the attack uses up and leaves behind, now that its pools are known."""
    action, weapon = lines[0].action, lines[0].weapon
    for shot in shots:
        use_up(fight, fight.operator(attacker_id).id, {*shot.scopes, "their-defense"}, shot.strikes[0].target)
    remove_effect(fight, attacker_id, "playing-possum")
    take_action(fight, attacker_id, cost, attack=True, shooting=weapon.kind == "gun")
    if cost == "interrupt":
        fight.change(attacker_id, chances=())
    if action.after:
        add_effect(fight, attacker_id, action.after)
    if action.unreadies:
        fight.change_weapon(attacker_id, weapon.name, unready=True)
    if action.upkeep and (hold := fight.encounter.hold_of(fight[attacker_id])):
        fight.swap_hold(hold, replace(hold, kept=fight.encounter.turn.phase))
