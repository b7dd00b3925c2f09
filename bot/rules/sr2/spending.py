"""Spending pool dice and actions."""

from typing import Any

from bot.model.encounter import Option
from bot.model.wording import counted
from bot.rules.sr2.contender import SIMPLE_ACTIONS, P
from bot.rules.sr2.working_copy import PhasedWorkingCopy

MOST_POOL_BUTTONS = 10


def spend_pool(working: PhasedWorkingCopy[Any, P], who_id: int, dice: int, most: int | None = None) -> int:
    who = working[who_id]
    allowed = who.pool_left if most is None else min(who.pool_left, most)
    if dice > allowed:
        cause = "has only that much left" if allowed == who.pool_left else "may add no more than the skill"
        numbers = f"Use pool-dice:{allowed} at most: {who.name} {cause}."
        reason = f"{who.name} cannot add {counted(dice, 'die', 'dice')} of {who.pool_name}."
        if not who.pool:
            numbers = f"{who.name} has none. Leave out pool-dice."
        working.forbid(reason, secret=numbers, about=who)
    if dice:
        who = working.change(who_id, pool_spent=who.pool_spent + dice)
        spent = f"{who.name} spends {dice} of their {who.pool_name}, and has {who.pool_left} left."
        working.note(secret=spent, about=who, detail=True)
    return dice


def spend_actions(working: PhasedWorkingCopy[Any, P], who_id: int, cost: int) -> None:
    who, actor = working[who_id], working.actor
    with_actor = actor and (actor.id == who.id or (who.group and who.group == actor.group))
    if cost and actor and not with_actor and who.sprang_in != working.encounter.turn_id:
        working.remark(f"{who.name} acts out of turn: it is {actor.name}'s turn.")
    elif cost and actor and who.actions + cost > SIMPLE_ACTIONS:
        working.remark(f"That is more than {who.name}'s actions for this turn.")
    working.change(who_id, actions=who.actions + cost)


def pool_options(verb: str, most: int) -> list[Option]:
    """A button for each number of pool dice from 1 up. Of a very large pool, the largest is the last."""
    counts = sorted({*range(1, min(most, MOST_POOL_BUTTONS) + 1), most} - {0})
    return [Option(str(count), f"{verb} +{count} pool") for count in counts]
