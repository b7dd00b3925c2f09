"""Quick Draw and Iaijutsu: the test that comes before the attack."""

from msgspec.structs import replace

from bot.model.terms import Term
from bot.rules.sr5.actions.attack.planning.attack_rolls import AttackRoll
from bot.rules.sr5.actions.attack.planning.plan import Plan
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import SIMPLE_ACTIONS, take_action
from bot.rules.sr5.mechanics.effects import use_up
from bot.rules.sr5.mechanics.hands import take_in_hand
from bot.rules.sr5.mechanics.pools import ACTION, conditions, skill_pool
from bot.rules.sr5.mechanics.training import require_training
from bot.rules.sr5.state.weapon import Weapon

THRESHOLD = 3


def quick_draw(fight: Fight, attacker_id: int, plan: Plan) -> list[AttackRoll]:
    """The attack rolls whose weapon is out in time. A glitch with either hand stops both."""
    who = fight[attacker_id]
    weapons = list(
        {attack_roll.weapon.name: attack_roll.weapon for attack_roll in plan.attack_rolls}.values()
    )
    for weapon in weapons:
        _check(fight, attacker_id, weapon, plan)
    rolls = []
    for number, weapon in enumerate(weapons):
        pool = skill_pool(who, weapon.skill, "reaction").plus(*conditions(fight.encounter, who, ACTION))
        share = max(pool.total, 0) // len(weapons) + (number < max(pool.total, 0) % len(weapons))
        pool = pool.plus(Term("two weapons", share - max(pool.total, 0)))
        rolls.append(
            fight.test(
                f"draw {who.id}.{number}",
                who.id,
                "test",
                pool,
                limit=who.physical_limit,
                threshold=THRESHOLD,
                label="Quick Draw" + (f" ({weapon.name})" if len(weapons) > 1 else ""),
            )
        )
    glitched = any(roll.glitch for roll in rolls)
    in_time = [weapon for weapon, roll in zip(weapons, rolls, strict=True) if roll.passed and not glitched]
    if not in_time:
        require_training(fight, who.id, plan.action, plan.switches)
        use_up(fight, who.id, ACTION)
        take_action(fight, who.id, "simple")
    for number, (weapon, roll) in enumerate(zip(weapons, rolls, strict=True)):
        if weapon in in_time:
            continue
        if roll.glitch == "critical":
            fight.let_fall(who.id, weapon, dropped=True)
            fight.verdict(f"{who.name} fumbles the {weapon.name} out of reach", "warning")
            fight.note("Whether it goes off as it falls is the GM's call.")
        elif roll.glitch:
            fight.verdict(f"{who.name}'s {weapon.name} snags, and stays put", "warning")
        else:
            take_in_hand(fight, who.id, weapon, off_hand=number == 1 or "off-hand" in plan.switches)
            fight.verdict(f"{who.name} draws the {weapon.name}, but cannot attack with it in this action")
    if glitched:
        budget = fight[who.id].budget
        fight.change(
            who.id,
            budget=replace(budget, simple=max(budget.simple, SIMPLE_ACTIONS), free=max(budget.free, 1)),
        )
        fight.note(f"{who.name} can take no further action this turn.")
    return [attack_roll for attack_roll in plan.attack_rolls if attack_roll.weapon in in_time]


def _check(fight: Fight, attacker_id: int, weapon: Weapon, plan: Plan) -> None:
    who = fight[attacker_id]
    if not plan.action.quick_draw and not (weapon.ranges and weapon.ranges.small):
        fight.forbid(f"Quick Draw needs a pistol or a small thrown weapon, not the {weapon.name}.")
    if not plan.action.quick_draw and plan.action.cost != "simple":
        fight.forbid(f"Quick Draw fires with a Simple Action, and {plan.action.name} is Complex.")
    if weapon.name in (who.main_hand, who.off_hand):
        fight.forbid(
            f"The {weapon.name} is in {who.name}'s hand already. "
            "Leave out the quick draw, or put it away first: /act action:holster."
        )
