"""Ordinary dice notation, whose faces are added up, or counted against a number of the roller's own."""

from msgspec.structs import replace

from bot.dice.notation import EXAMPLES
from bot.dice.printing import reading, written
from bot.dice.rolling import Thrown, throw
from bot.dice.source import BudgetedDice, Dice
from bot.dice.tree import Brackets, Count, DiceTerm, Expression, Stat, worth
from bot.errors import Refusal
from bot.model.record import Entry, Note, Offer, Report, Roll, Verdict
from bot.model.requests import Press, RollDice
from bot.model.step import Context, Memo, Outcome
from bot.model.terms import Pool, Term
from bot.model.wording import counted
from bot.rules.common.options import refuse_other_options

AGAIN = "again"
HINTS = {
    option: f"{option} belongs to a pool that counts hits, as in /roll dice:12, not to a sum."
    for option in ("limit", "edge", "opposed", "extended", "teamwork", "skill", "buy")
}


class KeptRequest(Memo, frozen=True, kw_only=True):
    request: RollDice


def again_offer(memo_id: int) -> Offer:
    return Offer("Again", Press("memo", AGAIN, memo_id))


def roll(expression: Expression, request: RollDice, context: Context) -> Outcome[None]:
    refuse_other_options(request, "threshold private actor modifier", by="A sum of dice", hints=HINTS)
    dice, by = BudgetedDice(context.dice), context.caller.player.name
    rolls = tuple(_rolled(expression, request, dice, by) for _ in range(expression.repeats))
    totals = ", ".join(_judged(each) for each in rolls)
    verdict = Verdict(f"{expression.label or written(expression)}: {totals}")
    report = Report(
        title=f"{by} rolls {written(expression)}",
        entries=(verdict, *rolls, *how_it_was_read(expression)),
        offers=(again_offer(context.step),),
        private=request.private,
    )
    return Outcome(None, (report,), rolls, KeptRequest(id=context.step, request=request))


def how_it_was_read(expression: Expression) -> list[Entry]:
    text = reading(expression)
    return [Note(text, detail=True)] if text else []


def _rolled(expression: Expression, request: RollDice, dice: Dice, by: str) -> Roll:
    blank = Roll(
        kind="test", by=by, label=expression.label, threshold=request.threshold, formula=written(expression)
    )
    term = expression.lone_dice
    if term and term.counted:
        limit = expression.limit if isinstance(expression.limit, int) else None
        if expression.sheet_limit:
            raise Refusal(f"“[{expression.limit}]” is for a Shadowrun 5 pool. Give a number: 5d10>7 [3].")
        if request.modifier:
            raise Refusal("modifier could mean dice or hits here. Change the dice, as in (5+2)d10>7.")
        return _count(replace(blank, limit=limit), term, term.counted, dice)
    if expression.limit not in (None, "none"):
        raise Refusal(f"“[{expression.limit}]” limits hits, and these dice are summed. Try 12 [5].")
    return _sum(blank, expression, request.modifier, dice)


def _sum(blank: Roll, expression: Expression, modifier: int, dice: Dice) -> Roll:
    throws: list[Thrown] = []

    def rolled(leaf: Stat | DiceTerm) -> int:
        if isinstance(leaf, Stat):
            raise Refusal(f"“{leaf.name[:40].lower()}” cannot be added to dice that are summed. {EXAMPLES}")
        throws.append(throw(leaf, dice))
        return sum(throws[-1].kept)

    total = worth(Brackets(expression.parts), rolled) + modifier
    return replace(
        blank,
        pool=Pool().plus(Term("modifier", modifier)),
        size=sum(term.count for term in expression.dice),
        faces=tuple(face for thrown in throws for face in thrown.kept),
        dropped=tuple(face for thrown in throws for face in thrown.dropped),
        total=total,
    )


def _count(blank: Roll, term: DiceTerm, count: Count, dice: Dice) -> Roll:
    thrown = throw(term, dice)
    scoring = tuple(face for face in thrown.kept if face in count.on)
    hits = len(scoring) if blank.limit is None else min(len(scoring), blank.limit)
    blank = replace(blank, size=term.count, hits=hits, dropped=thrown.dropped)
    if count.on[-1] >= term.sides:
        return replace(blank, faces=thrown.kept, tn=count.on[0])
    return replace(blank, faces=thrown.kept, scoring=scoring)


def _judged(rolled: Roll) -> str:
    result = (rolled.total or 0) if rolled.hits is None else rolled.hits
    text = str(result) if rolled.hits is None else counted(result, "success", "successes")
    if rolled.threshold is None:
        return text
    return f"{text} ({'success' if result >= rolled.threshold else 'failure'})"
