"""One roll on a card: its result, its dice, and how the pool was made."""

from collections.abc import Iterable

from bot.cards.card import Line, Span, Weight, line
from bot.model.record import LOWEST_HIT, Roll
from bot.model.terms import spelled
from bot.model.wording import counted

MAX_FACES = 60

SPACE = Span(" ")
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
    """Those that score come first, and stand out. In a sum they all do."""
    faces = list(roll.faces) if roll.hits is None else sorted(roll.faces, reverse=True)
    hits = [face for face in faces if _scores(roll, face)][:MAX_FACES]
    misses = [face for face in faces if not _scores(roll, face)][: MAX_FACES - len(hits)]
    runs = [Span(_spaced(hits), "code"), Span(_spaced(misses))]
    if len(roll.faces) > MAX_FACES:
        runs.append(Span(f"… and {len(roll.faces) - MAX_FACES} more"))
    elif roll.dropped:
        runs.append(Span(_spaced(roll.dropped[:MAX_FACES]), "struck"))
    return [span for run in runs if run.text for span in (SPACE, run)][1:]


def _scores(roll: Roll, face: int) -> bool:
    if roll.scoring is not None:
        return face in roll.scoring
    return roll.hits is None or face >= (roll.tn or LOWEST_HIT)


def _spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
