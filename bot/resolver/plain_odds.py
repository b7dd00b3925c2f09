"""/odds without a target: one test, in any of the games."""

from collections.abc import Iterator

from msgspec import to_builtins

from bot.dice.chances import Chances, at_least, mean, percent, successes, trimmed
from bot.errors import Refusal
from bot.model.names import find, split_list
from bot.model.odds_requests import AskOdds
from bot.model.record import Chart, Entry, Note, Report, Section, Verdict
from bot.model.wording import counted, signed
from bot.rules.sr5.engine.hits import LATE_USES, PUSH_THE_LIMIT, SECOND_CHANCE
from bot.rules.sr5.odds.attack_odds import NO_EDGE
from bot.rules.sr5.odds.throws import Throw, glitch_chances, hit_chances

EXAMPLES = (
    "Try /odds target:G1 for an attack, pool:12 for a test, pool:6 tn:5 in Shadowrun 2, "
    "or difficulty:15 modifier:4 in NewEra."
)
SR2_USUAL_TN, SR2_LOWEST_TN = 4, 2
D20 = 20
# Less likely results than this, at either end, are left off the card.
WORTH_SHOWING = 0.0005


def sr5_test(question: AskOdds, edge_rating: int | None) -> Report:
    _only(question, "Shadowrun 5", "pool", "limit", "edge", "edge_rating")
    size, needed = max(_pool(question) + question.attack.modifier, 0), _needed(question)
    if question.attack.edge and edge_rating is None:
        raise Refusal("I do not know your Edge rating. Give it, as in edge-rating:3.")
    throws = {NO_EDGE: Throw(size, question.attack.limit)}
    if edge_rating:
        pushed = max(_pool(question) + question.attack.modifier + edge_rating, 0)
        throws[LATE_USES[PUSH_THE_LIMIT]] = Throw(pushed, None, PUSH_THE_LIMIT)
        throws[LATE_USES[SECOND_CHANCE]] = Throw(size, question.attack.limit, SECOND_CHANCE)
    asked = throws.get(LATE_USES[PUSH_THE_LIMIT] if question.attack.edge else NO_EDGE, throws[NO_EDGE])
    hits, (glitch, critical) = hit_chances(asked), glitch_chances(asked.size)
    series = {label: hit_chances(throw) for label, throw in throws.items()}
    entries: list[Entry] = [
        Verdict(f"{percent(at_least(hits, needed))} for {counted(needed, 'hit')} or more"),
        Note(f"{mean(hits):.1f} hits on average · glitch {percent(glitch)} · critical {percent(critical)}"),
        _by_number(hits, "Hits"),
    ]
    if edge_rating:
        lines = (
            f"{key}: {percent(at_least(each, needed))}, {mean(each):.1f} hits" for key, each in series.items()
        )
        entries.append(Section(f"With Edge {edge_rating}", tuple(lines)))
    else:
        entries.append(Note("Add edge-rating: to compare the uses of Edge.", detail=True))
    limit = f" · limit {asked.limit}" * (asked.limit is not None)
    return _report(
        counted(asked.size, "die", "dice") + limit + f" · {LATE_USES[PUSH_THE_LIMIT]}" * bool(asked.edge),
        [*entries, Chart("Hits", "hits", series)],
        hit=at_least(hits, needed),
        hits=list(hits),
        glitch=glitch,
        critical=critical,
    )


def sr2_test(question: AskOdds) -> Report:
    _only(question, "Shadowrun 2", "pool", "pool_dice", "tn")
    size, needed = _pool(question) + question.attack.pool_dice, _needed(question)
    tn = max((SR2_USUAL_TN if question.tn is None else question.tn) + question.attack.modifier, SR2_LOWEST_TN)
    # The Rule of Six: so many sixes in a row, and then at least this face.
    sixes, beaten = divmod(tn - 1, 6)
    each = (6 - beaten) / 6 ** (sixes + 1)
    chances, all_ones = successes(size, each), 6.0**-size * bool(size)
    entries: list[Entry] = [
        Verdict(
            f"{percent(at_least(chances, needed))} for {counted(needed, 'success', 'successes')} or more"
        ),
        Note(f"{mean(chances):.1f} on average · {percent(each)} a die · all ones {percent(all_ones)}"),
        _by_number(chances, "Successes"),
        Chart("Successes", "successes", {f"Target number {tn}": chances}),
    ]
    title = f"{counted(size, 'die', 'dice')} against target number {tn}"
    return _report(title, entries, hit=at_least(chances, needed), hits=list(chances), critical=all_ones)


def newera_check(question: AskOdds) -> Report:
    _only(question, "NewEra", "difficulty", "switches")
    difficulty = question.threshold if question.difficulty is None else question.difficulty
    if difficulty is None:
        raise Refusal("Say what must be reached, as in /odds difficulty:15 modifier:4 with:advantage.")
    once = min(max(D20 + 1 + question.attack.modifier - difficulty, 0), D20) / D20
    ways = {"one die": once, "advantage": 1 - (1 - once) ** 2, "disadvantage": once**2}
    named = [(way, way) for way in ("advantage", "disadvantage")]
    switches = {find(item, named, "switch for a check") for item in split_list(question.attack.switches)}
    asked = switches.pop() if len(switches) == 1 else "one die"
    entries: list[Entry] = [
        Verdict(f"{percent(ways[asked])} to succeed"),
        *(Note(f"With {way}: {percent(chance)}") for way, chance in ways.items() if way != asked),
        Note("On an attack a natural 20 always hits, and a natural 1 always misses.", detail=True),
    ]
    bonus = signed(question.attack.modifier) * bool(question.attack.modifier)
    return _report(f"d20{bonus} against {difficulty} · {asked}", entries, hit=ways[asked])


def _pool(question: AskOdds) -> int:
    if question.attack.pool is None:
        raise Refusal(f"Say what to work out. {EXAMPLES}")
    return question.attack.pool


def _needed(question: AskOdds) -> int:
    return 1 if question.threshold is None else question.threshold


def _only(question: AskOdds, game: str, *fields: str) -> None:
    """An option that would be ignored is refused, or the answer would be to another question."""
    given = to_builtins(question.attack) | to_builtins(question)
    for field, value in given.items():
        if value and field not in (*fields, "type", "attack", "actor", "modifier", "threshold"):
            option = "with" if field == "switches" else field.replace("_", "-")
            raise Refusal(
                f"Without a target it is a plain test, which in {game} takes no {option}. {EXAMPLES}"
            )


def _by_number(chances: Chances, unit: str) -> Section:
    def lines() -> Iterator[str]:
        for number, chance in enumerate(trimmed(chances, WORTH_SHOWING)):
            if sum(chances[: number + 1]) >= WORTH_SHOWING:
                yield f"{number}: {percent(chance)}" + f" ({percent(at_least(chances, number))})" * bool(
                    number
                )

    return Section(f"{unit}: exactly (at least)", tuple(lines()))


def _report(title: str, entries: list[Entry], **odds: float | list[float]) -> Report:
    return Report(title=f"Odds · {title}", entries=tuple(entries), private=True, data={"odds": odds})
