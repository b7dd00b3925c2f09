"""One roll on a card: its result, its dice, and how the pool was made."""

from itertools import groupby

from bot.cards.card import Line, Span, Style, Weight, line
from bot.model.names import counted
from bot.model.record import Roll
from bot.model.terms import spelled

MAX_FACES = 60
GLITCHES = {None: "", "glitch": " · ⚠️ glitch", "critical": " · 💥 critical glitch"}


def roll_lines(roll: Roll) -> list[Line]:
    """Initiative is only small print, since a whole table rolls it at once and the tracker has the scores."""
    if roll.kind == "initiative":
        return []
    heading = line(
        f"{_named(roll)}: ",
        Span(_result(roll), "bold"),
        f" (needs {roll.threshold})" if roll.threshold is not None else "",
        GLITCHES[roll.glitch],
        f" · {roll.edge}" if roll.edge else "",
        weight=Weight.RESULT,
    )
    return [heading, line("🎲 ", *_faces(roll), weight=Weight.DICE)] if roll.faces else [heading]


def working(roll: Roll) -> str:
    """The arithmetic behind a roll, or nothing if there is none to show."""
    terms = roll.pool.base + roll.pool.modifiers
    explained = f" = {spelled(terms)}" if len(terms) > 1 or (terms and terms[0].label) else ""
    if roll.kind == "initiative":
        dice = " + ".join(filter(None, [*map(str, roll.faces), spelled(terms)])).replace("+ −", "−")
        return f"{_named(roll)} {roll.total}" + (f" = {dice}" if dice else "")
    if not terms and (roll.veiled or (roll.kind == "test" and roll.hits is None)):
        return ""
    if roll.tn is not None:
        text = f"{counted(roll.size, 'die', 'dice')} against TN {roll.tn}{explained}"
    elif roll.hits is None:
        text = " + ".join(filter(None, [roll.formula, spelled(terms)])).replace("+ −", "−")
    else:
        text = (
            counted(roll.size, "die", "dice")
            + explained
            + (f" · limit {roll.limit}" if roll.limit is not None else "")
        )
    return f"{_named(roll)}: {text}" if text else ""


def _named(roll: Roll) -> str:
    what = roll.label or ("" if roll.kind == "test" else roll.kind)
    return f"{roll.by} · {what}" if what else roll.by


def _result(roll: Roll) -> str:
    if roll.hits is None:
        return str(roll.total)
    hits = counted(roll.hits, "success", "successes") if roll.tn is not None else counted(roll.hits, "hit")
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
