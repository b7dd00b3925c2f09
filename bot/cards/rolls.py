"""One roll on a card: its result, its dice, and how the pool was made."""

from itertools import groupby

from bot.cards.card import Line, Span, Style, Weight, line
from bot.model.names import counted
from bot.model.record import Roll
from bot.model.terms import spelled

MAX_FACES = 60
GLITCHES = {None: "", "glitch": " · ⚠️ glitch", "critical": " · 💥 critical glitch"}


def roll_lines(roll: Roll) -> list[Line]:
    what = roll.label or ("" if roll.kind == "test" else roll.kind)
    heading = line(
        f"{roll.by} · {what}: " if what else f"{roll.by}: ",
        Span(_result(roll), "bold"),
        f" (needs {roll.threshold})" if roll.threshold is not None else "",
        GLITCHES[roll.glitch],
        f" · {roll.edge}" if roll.edge else "",
    )
    if roll.kind == "initiative":
        # One line each, as a whole table rolls at once.
        sums = f"  ({' + '.join(map(str, roll.faces))} + {spelled(roll.pool.base + roll.pool.modifiers)})"
        return [line(*heading.spans, sums if roll.faces else "", weight=Weight.SMALL_PRINT)]
    lines = [heading]
    if roll.faces:
        lines.append(line("🎲 ", *_faces(roll), weight=Weight.DICE))
    if working := _working(roll):
        lines.append(line(working, weight=Weight.SMALL_PRINT))
    return lines


def _result(roll: Roll) -> str:
    if roll.hits is None:
        return str(roll.total)
    hits = counted(roll.hits, "success", "successes") if roll.tn else counted(roll.hits, "hit")
    return hits if roll.total is None else f"{hits}, total {roll.total}"


def _faces(roll: Roll) -> list[Span]:
    def style(face: int) -> Style:
        return "code" if roll.hits is None or face >= (roll.tn or 5) else "plain"

    faces = roll.faces if roll.hits is None else tuple(sorted(roll.faces, reverse=True))
    spans: list[Span] = []
    for each, run in groupby(faces[:MAX_FACES], style):
        spans += [Span(" ".join(map(str, run)), each), Span(" ")]
    if len(faces) > MAX_FACES:
        spans += [Span(f"… and {len(faces) - MAX_FACES} more"), Span(" ")]
    elif roll.dropped:
        spans += [Span(" ".join(map(str, roll.dropped[:MAX_FACES])), "struck"), Span(" ")]
    return spans[:-1]


def _working(roll: Roll) -> str:
    terms = roll.pool.base + roll.pool.modifiers
    if roll.veiled and not terms:
        return ""
    if roll.tn is not None:
        return f"{counted(roll.size, 'die', 'dice')} against TN {roll.tn}" + _explained(roll)
    if roll.hits is None:
        return " + ".join(filter(None, [roll.formula, spelled(terms)])).replace("+ −", "−")
    limit = f" · limit {roll.limit}" if roll.limit is not None else ""
    return counted(roll.size, "die", "dice") + _explained(roll) + limit


def _explained(roll: Roll) -> str:
    terms = roll.pool.base + roll.pool.modifiers
    return f": {spelled(terms)}" if len(terms) > 1 or (terms and terms[0].label) else ""
