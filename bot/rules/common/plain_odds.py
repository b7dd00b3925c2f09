"""What /odds without a target is made of in every game."""

from bot.dice.chances import Chances, at_least, percent, trimmed
from bot.errors import Refusal
from bot.model.odds_requests import AskOdds
from bot.model.record import Entry, Report, Section
from bot.rules.common.options import refuse_other_options

EXAMPLES = (
    "Try /odds target:G1 for an attack, pool:12 for a test, pool:6 tn:5 in Shadowrun 2, "
    "or difficulty:15 modifier:4 in NewEra."
)
# Less likely results than this, at either end, are left off the card.
WORTH_SHOWING = 0.0005


def take_only(question: AskOdds, game: str, takes: str) -> None:
    """An option that would be ignored is refused, or the answer would be to another question."""
    by = f"Without a target it is a plain test, which in {game}"
    refuse_other_options(question, f"actor modifier threshold {takes}", by=by, way_out=EXAMPLES)


def no_attack_odds(game: str, example: str) -> Refusal:
    return Refusal(
        f"Odds and advice for a whole attack are Shadowrun 5's, and this fight uses {game}. "
        f"For one test, try /odds {example}."
    )


def pool_asked(question: AskOdds) -> int:
    if question.attack.pool is None:
        raise Refusal(f"Say what to work out. {EXAMPLES}")
    return question.attack.pool


def hits_needed(question: AskOdds) -> int:
    return 1 if question.threshold is None else question.threshold


def by_number(chances: Chances, unit: str) -> Section:
    lines = []
    for number, chance in enumerate(trimmed(chances, WORTH_SHOWING)):
        if sum(chances[: number + 1]) >= WORTH_SHOWING:
            or_more = f" ({percent(at_least(chances, number))})" if number else ""
            lines.append(f"{number}: {percent(chance)}{or_more}")
    return Section(f"{unit}: exactly (at least)", tuple(lines))


def odds_card(title: str, entries: list[Entry], **odds: float | list[float]) -> Report:
    return Report(title=f"Odds · {title}", entries=tuple(entries), private=True, data={"odds": odds})
