"""/odds without a target: one success test."""

from bot.dice.chances import at_least, mean, percent, successes
from bot.model.odds_requests import AskOdds
from bot.model.record import Chart, Entry, Note, Report, Verdict
from bot.model.wording import counted
from bot.rules.common.plain_odds import by_number, hits_needed, odds_card, pool_asked, take_only
from bot.rules.sr2.rows import NAME
from bot.rules.sr2.success_test import chance_of_each_die

USUAL_TN, LOWEST_TN = 4, 2


def plain_odds(question: AskOdds) -> Report:
    take_only(question, NAME, "pool pool_dice tn")
    size, needed = pool_asked(question) + question.attack.pool_dice, hits_needed(question)
    tn = max((USUAL_TN if question.tn is None else question.tn) + question.attack.modifier, LOWEST_TN)
    each = chance_of_each_die(tn)
    chances, all_ones = successes(size, each), 6.0**-size if size else 0.0
    entries: list[Entry] = [
        Verdict(
            f"{percent(at_least(chances, needed))} for {counted(needed, 'success', 'successes')} or more"
        ),
        Note(f"{mean(chances):.1f} on average · {percent(each)} a die · all ones {percent(all_ones)}"),
        by_number(chances, "Successes"),
        Chart("Successes", "successes", {f"Target number {tn}": chances}),
    ]
    title = f"{counted(size, 'die', 'dice')} against target number {tn}"
    return odds_card(title, entries, hit=at_least(chances, needed), hits=list(chances), critical=all_ones)
