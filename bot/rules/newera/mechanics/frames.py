"""Paying for an action with the frames of a turn."""

from typing import TypeVar

from msgspec.structs import replace

from bot.model.terms import Term, nonzero, total
from bot.model.wording import counted
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.state.encounter import Action, DeclaredAct

A = TypeVar("A", bound=Action)


def pay(fight: Fight, action: A) -> A:
    """The action with its whole cost, and with what this turn could not pay as owed."""
    who = fight[action.actor]
    if not total(action.cost) or not fight.encounter.round:
        return action
    if not fight.encounter.has_turn(who.id):
        fight.note(f"It is not {who.name}'s turn, so this costs no frames.", tone="warning")
        return action
    signature = f"{action.kind}:{action.item}:{action.target}"
    repeats = 0 if isinstance(action, DeclaredAct) and action.feet else who.done.count(signature)
    cost = action.cost + nonzero(Term("repeated", repeats))
    short = max(total(cost) - who.frames, 0)
    fight.change(who.id, frames=max(who.frames - total(cost), 0), done=(*who.done, signature))
    # With no frame to start it in, an action is past the budget, which is the GM's to judge.
    if short and (fight.force or not who.frames):
        fight.note(f"{who.name} is {counted(short, 'frame')} over this turn's budget.", tone="warning")
        short = 0
    return replace(action, cost=cost, owed=short)


def resume(fight: Fight, who_id: int) -> None:
    """Spend a new turn's first frames on the action that outlasted the last."""
    if action := fight.encounter.underway(who_id):
        paid = min(action.owed, fight[who_id].frames)
        fight.change(who_id, frames=fight[who_id].frames - paid)
        fight.revise(action, owed=action.owed - paid)
        fight.note(f"Last turn's action takes {counted(paid, 'frame')} of this one.")
