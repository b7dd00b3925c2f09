"""Ordinary dice notation, whose faces are added up."""

from bot.dice.notation import EXAMPLES, DiceTerm, Expression, throw
from bot.dice.source import BudgetedDice, Dice, Faces
from bot.errors import Refusal
from bot.model.record import Entry, Offer, Report, Roll, Verdict
from bot.model.requests import Press, RollDice
from bot.model.step import Context, Memo, Outcome
from bot.model.terms import Pool, Term

AGAIN = "again"


class KeptRequest(Memo, frozen=True, kw_only=True):
    request: RollDice


def again_offer(memo_id: int) -> Offer:
    return Offer("Again", Press("memo", AGAIN, memo_id))


def roll(expression: Expression, request: RollDice, context: Context) -> Outcome[None]:
    for option in ("limit", "edge", "opposed", "extended", "teamwork", "buy"):
        if getattr(request, option):
            raise Refusal(f"{option} belongs to a pool that counts hits, as in /roll dice:12, not to a sum.")
    dice, by = BudgetedDice(context.dice), context.caller.player.name
    rolls = tuple(_sum(expression, request, dice, by) for _ in range(expression.repeats))
    totals = ", ".join(_judged(each) for each in rolls)
    entries: tuple[Entry, ...] = (Verdict(f"{expression.label or expression}: {totals}"), *rolls)
    report = Report(
        title=f"{by} rolls {expression}",
        entries=entries,
        offers=(again_offer(context.step),),
        private=request.private,
    )
    return Outcome(None, (report,), rolls, KeptRequest(id=context.step, request=request))


def _sum(expression: Expression, request: RollDice, dice: Dice, by: str) -> Roll:
    kept: Faces = ()
    dropped: Faces = ()
    size, total = 0, request.modifier
    for part in expression.parts:
        if isinstance(part.term, str):
            raise Refusal(f"“{part.text}” cannot be added to dice that are summed. {EXAMPLES}")
        if isinstance(part.term, DiceTerm):
            thrown = throw(part.term, dice)
            kept, dropped, size = kept + thrown.kept, dropped + thrown.dropped, size + part.term.count
            total += part.sign * sum(thrown.kept)
        else:
            total += part.sign * part.term
    return Roll(
        kind="test",
        by=by,
        label=expression.label,
        pool=Pool().plus(Term("modifier", request.modifier)),
        size=size,
        faces=kept,
        dropped=dropped,
        total=total,
        threshold=request.threshold,
        formula=str(expression),
    )


def _judged(summed: Roll) -> str:
    if summed.threshold is None:
        return str(summed.total)
    return f"{summed.total} ({'success' if (summed.total or 0) >= summed.threshold else 'failure'})"
