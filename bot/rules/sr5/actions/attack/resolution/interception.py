"""Interception. A blow whose run-up on the map passes a foe waits until that foe has struck or let it by."""

from bot.model.encounter import Option
from bot.model.wording import listed
from bot.rules.sr5.actions.attack.resolution.follow_through import lose_waiting_blows
from bot.rules.sr5.engine.fight import Fight, Waiting
from bot.rules.sr5.mechanics.budget import interrupt_problem
from bot.rules.sr5.mechanics.effects import add_effect
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.mechanics.needs import NEEDS, Situation
from bot.rules.sr5.mechanics.travel import passed_at, stop_short, trail_of
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.strike import Strike
from bot.rules.sr5.state.weapon import UNARMED

INTERCEPTION = ATTACKS["interception"]
LET_PASS = Option("let-pass", "Let them pass")


def intercept(fight: Fight, strike: Strike, boxes: int) -> None:
    target = fight[strike.target]
    stopped = boxes >= target.rating("body")
    if stopped and target.is_up:
        # A move made out of turn must not cost them the phase to come.
        in_phase = fight.encounter.actor == target.id
        add_effect(fight, target.id, "intercepted", ends="this-phase" if in_phase else "phase-start")
    fight.note(f"{target.name} {'is stopped, and can move no farther' if stopped else 'gets past'}.")
    has_passed = passed_at(fight.encounter, fight[strike.attacker], target.id, strike.reach)
    if has_passed and (stopped or not target.is_up):
        stop_short(fight, strike.attacker, target.id, strike.reach)
        had_a_blow = lose_waiting_blows(fight, target.id, f"{target.name} is stopped on the way")
        if target.budget.attacks and not had_a_blow:
            fight.note("If they attacked from where that move ended, the GM can undo it.", detail=True)


def wait_for_interceptors(fight: Fight, blow: Strike) -> None:
    """Each player, and the GM, answers once for all of theirs, and for a whole volley."""
    trail, settled = trail_of(fight.encounter, blow.attacker), f"got by {blow.attacker}"
    if fight.is_trial or not trail or trail in fight.exchange.before.field.trails or fight.answered(settled):
        return
    mover = fight[blow.attacker]
    later = [each for each in fight.encounter.exchanges if each.id > fight.exchange.id]
    waiting = [strike for each in later for strike in each.strikes if _intercepts(strike, mover)]
    made = [strike for each in later for strike in each.defended if _intercepts(strike, mover)]
    if waiting:
        raise Waiting
    spent = {blow.target, *(strike.attacker for strike in made)}
    foes = [each for each in fight.everyone if each.id not in spent and _could_intercept(fight, each, mover)]
    for foe in foes:
        question = f"let pass {foe.player.id if foe.player else 'gm'}"
        if not fight.answered(question):
            names = listed(each.name for each in foes if each.player == foe.player)
            text = f"{mover.name} passes {names}, who may intercept"
            raise fight.ask(question, INTERCEPTION.id, foe.id, text, [LET_PASS], [LET_PASS.id])
    # Kept as an answer, since an amendment's replay finds the foes as they are by then.
    fight.answer(settled, [LET_PASS.id])


def _intercepts(strike: Strike, mover: Combatant) -> bool:
    return strike.action == INTERCEPTION.id and strike.target == mover.id


def _could_intercept(fight: Fight, foe: Combatant, mover: Combatant) -> bool:
    situation = Situation(fight, foe, foe.melee_weapon or UNARMED, mover)
    return (
        foe.team != mover.team
        and foe.traits.on_foot
        and passed_at(fight.encounter, foe, mover.id) is not None
        and may(fight.encounter, foe, "melee-attack")
        and not interrupt_problem(fight, foe.id, INTERCEPTION.name, INTERCEPTION.interrupt)
        and all(NEEDS[need][0](situation) for need in INTERCEPTION.interrupt_needs)
    )
