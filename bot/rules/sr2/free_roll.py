"""/roll with a target number."""

from msgspec.structs import replace

from bot.dice.printing import written
from bot.dice.source import BudgetedDice
from bot.dice.tree import DiceTerm, Expression, Stat, worth
from bot.errors import Refusal
from bot.model.record import LOWEST_HIT, Entry, Report, Roll, Verdict
from bot.model.requests import RollDice
from bot.model.step import Context, Outcome
from bot.model.terms import Pool, Term
from bot.model.wording import counted
from bot.rules.common.options import refuse_other_options
from bot.rules.common.roster import find_actor
from bot.rules.common.summed_roll import KeptRequest, again_offer
from bot.rules.sr2.fight.state import Combatant, Encounter
from bot.rules.sr2.fight.stats import rating
from bot.rules.sr2.fight.target_numbers import condition_terms
from bot.rules.sr2.rows import NAME
from bot.rules.sr2.success_test import disaster, success_test

USUAL_TN = 4
EXAMPLE = "/roll dice:6 tn:5"
HINTS = {
    option: f"{option} is Shadowrun 5's, and a test against a target number has none. Try {EXAMPLE}."
    for option in ("limit", "edge", "extended", "teamwork", "skill", "buy")
}


def roll(
    encounter: Encounter | None, expression: Expression, request: RollDice, context: Context
) -> Outcome[None]:
    """A roll that names a stat or a combatant carries that combatant's wounds."""
    takes = "tn threshold private actor modifier opposed"
    refuse_other_options(
        request, takes, by="A test against a target number", way_out=f"Try {EXAMPLE}.", hints=HINTS
    )
    who = (
        find_actor(encounter, request.actor, context.caller)
        if encounter and (expression.stats or request.actor)
        else None
    )
    size = sum(part.sign * worth(part.term, lambda leaf: _dice_of(leaf, who)) for part in expression.parts)
    if size < 1:
        raise Refusal(f"A test needs at least one die, as in {EXAMPLE}.")
    base = Pool((Term("", _target_number(expression, request)),))
    tn = base.plus(*(condition_terms(who) if who else ()), Term("modifier", request.modifier))
    dice, by = BudgetedDice(context.dice), who.name if who else context.caller.player.name
    hidden = bool(encounter and who and encounter.hides(who))
    rolls = [
        replace(
            success_test(dice, "test", by, size, tn, expression.label),
            threshold=request.threshold,
            veiled=hidden,
        )
        for _ in range(expression.repeats)
    ]
    verdict = ", ".join(map(_judged, rolls))
    if request.opposed:
        if not request.opposed.strip().isdecimal() or len(rolls) > 1:
            raise Refusal("opposed takes the other side's dice against one roll, as in opposed:5.")
        rolls.append(success_test(dice, "test", "The other side", int(request.opposed), base))
        net = rolls[0].scored - rolls[1].scored
        verdict = f"{by} {'wins' if net > 0 else 'loses'} by {abs(net)}" if net else "A tie"
    entries: list[Entry] = [Verdict(verdict), *rolls]
    entries += dict.fromkeys(disaster(each) for each in rolls if each.glitch)
    report = Report(
        title=f"{by} rolls {written(expression)}",
        entries=tuple(entries),
        offers=(again_offer(context.step),),
        footer=NAME,
        private=request.private,
    )
    return Outcome(None, (report,), tuple(rolls), KeptRequest(id=context.step, request=request))


def _target_number(expression: Expression, request: RollDice) -> int:
    if expression.limit not in (None, "none"):
        raise Refusal(f"“[{expression.limit}]” is a limit, and Shadowrun 2 has none. Try {EXAMPLE}.")
    if expression.explodes:
        raise Refusal(f"Leave out the “!”: the target number decides when sixes roll again. Try {EXAMPLE}.")
    if not expression.hits_on_five:
        return USUAL_TN if request.tn is None else request.tn
    if request.tn not in (None, LOWEST_HIT):
        raise Refusal(f"“{expression.source[:40]}” hits on 5, but tn is {request.tn}. Give one: {EXAMPLE}.")
    return LOWEST_HIT


def _dice_of(term: Stat | DiceTerm, who: Combatant | None) -> int:
    if isinstance(term, DiceTerm):
        if term != DiceTerm(term.count, 6):
            raise Refusal(f"A target number needs plain six-sided dice, as in {EXAMPLE}.")
        return term.count
    if who is None:
        raise Refusal(
            f"“{term.name[:40]}” needs a combatant in a Shadowrun 2 fight. Give a number, as in {EXAMPLE}."
        )
    return rating(who, term.name)


def _judged(test: Roll) -> str:
    successes = counted(test.scored, "success", "successes")
    if test.threshold is None:
        return successes
    return f"{successes} ({'enough' if test.passed else 'not enough'})"
