"""The rolls of a public card, in as few lines as still read at a glance."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.cards.card import Line, Span, Weight, line
from bot.cards.faces import face_spans
from bot.cards.rolls import named, remarks, result
from bot.model.record import Roll, RollKind

# With more rolls than this, the card gives their results alone.
MOST_ROLLS = 4
# After dice, a line may wrap anywhere. This keeps a result with its name.
NO_BREAK = "\u00a0"
EXCHANGED: tuple[RollKind, ...] = ("attack", "defense", "soak")


def glance_lines(rolls: Sequence[Roll], headline: str, kicker: str) -> list[Line]:
    """Initiative is left out, since the tracker has the scores."""
    rolls = [roll for roll in rolls if roll.kind != "initiative"]
    kinds = [roll.kind for roll in rolls]
    if kinds == ["test"] and rolls[0].faces and headline.endswith(result(rolls[0])):
        return [line(*face_spans(rolls[0]), remarks(rolls[0]), weight=Weight.RESULT)]
    heading = f"{kicker} {headline}"
    if all(kind == "test" for kind in kinds):
        return _tests(rolls, heading)
    is_crowd = len(rolls) > MOST_ROLLS or any(kinds.count(kind) > 1 for kind in EXCHANGED)
    if is_crowd or kinds.count("location") > 1:
        # Where shots or a grenade landed is told in words.
        rolls = [roll for roll in rolls if roll.kind != "location"]
    return _crowd(rolls, heading) if is_crowd else _in_order(rolls, heading)


def _tests(rolls: Sequence[Roll], heading: str) -> list[Line]:
    """In a crowd, a run of one named test is one line: `Ghost · Stun recovery 3, 0, 2 hits`."""
    if len(rolls) <= MOST_ROLLS:
        return [_in_full(roll, with_name=len(rolls) > 1 or roll.by not in heading) for roll in rolls]
    lines = []
    for name, same_test in groupby(rolls, named):
        run = list(same_test)
        # Where the heading names the test, or it has no name, the dice are all that the card is for.
        is_incidental = (run[0].label or "") not in heading
        if len(run) > 1 and is_incidental and all(roll.hits is not None and roll.tn is None for roll in run):
            hits = Span(f"{', '.join(map(_number, run))} hits", "bold")
            lines.append(line(f"{name} ", hits, weight=Weight.RESULT))
            run = [roll for roll in run if roll.glitch or roll.edge]
        lines += (_in_full(roll, with_name=True) for roll in run)
    return lines


def _crowd(rolls: Sequence[Roll], heading: str) -> list[Line]:
    """A roll that is alone of its kind keeps its dice, and a glitch or a use of Edge its own line."""
    kinds = Counter(roll.kind for roll in rolls)
    lone = [roll for roll in rolls if roll.faces and kinds[roll.kind] == 1]
    others = [roll for roll in rolls if roll not in lone]
    lines = _in_order(lone, heading) if lone else []
    lines += (_in_full(roll, with_name=True) for roll in others if roll.glitch or roll.edge)
    return [*lines, _tally(others)] if others else lines


def _in_full(roll: Roll, *, with_name: bool) -> Line:
    name = f"{named(roll)} " if with_name else ""
    return line(name, Span(result(roll), "bold"), remarks(roll), *_dice(roll), weight=Weight.RESULT)


def _in_order(rolls: Sequence[Roll], heading: str) -> list[Line]:
    """`Attack 4 ⚅⚅⚄⚄⚁ · defense 1 · soak 2`. A line holds one handful of dice."""
    rows: list[list[Roll]] = [[]]
    for roll in rolls:
        if roll.faces and any(each.faces for each in rows[-1]):
            rows.append([])
        rows[-1].append(roll)
    lines = []
    for row in rows:
        parts: list[Span | str] = []
        for roll in row:
            # An attack, a defense and a soak are plainly those of the two whom the heading names.
            obvious = roll.by in heading and (roll.kind in EXCHANGED or roll.by == rolls[0].by)
            name = _what(roll) if obvious else _whose(roll)
            if name[-1].isdigit():
                # Or "Drain 2" and its 7 hits would read as one number.
                name += ":"
            lead = f" · {name}{NO_BREAK}" if parts else f"{_capitalized(name) if obvious else name} "
            parts += [lead, Span(_number(roll), "bold"), remarks(roll), *_dice(roll)]
        lines.append(line(*parts, weight=Weight.RESULT))
    return lines


def _tally(rolls: Sequence[Roll]) -> Line:
    """`Attack 2, 1, 5 · defense 3, 3, 2 · soak 4`."""
    results: dict[str, list[str]] = {}
    for roll in rolls:
        results.setdefault(roll.kind if roll.kind in EXCHANGED else _what(roll), []).append(_number(roll))
    parts: list[Span | str] = []
    for name, numbers in results.items():
        parts += [f" · {name} " if parts else f"{_capitalized(name)} ", Span(", ".join(numbers), "bold")]
    return line(*parts, weight=Weight.RESULT)


def _dice(roll: Roll) -> list[Span]:
    """None for a lone die that is itself the result."""
    is_the_result = roll.hits is None and roll.faces == (roll.total,) and not roll.dropped
    return [Span(" "), *face_spans(roll)] if roll.faces and not is_the_result else []


def _what(roll: Roll) -> str:
    """A Drain roll's label is what it resists, which would else read as its result."""
    what = roll.label or roll.kind
    return f"against {what}" if roll.kind == "drain" else what


def _whose(roll: Roll) -> str:
    return f"{roll.by} {_what(roll)}" if roll.kind == "drain" else f"{roll.by}'s {_what(roll)}"


def _number(roll: Roll) -> str:
    return str(roll.total if roll.hits is None else roll.hits)


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
