"""One roll in full: its result, its dice, and how the pool was made."""

from bot.cards.card import Line, Span, Weight, line
from bot.cards.faces import face_spans
from bot.model.record import Roll
from bot.model.terms import spelled
from bot.model.wording import counted

GLITCHES = {None: "", "glitch": " · ⚠️ glitch", "critical": " · 💥 critical glitch"}


def roll_lines(roll: Roll) -> list[Line]:
    if roll.kind == "initiative":
        return [line(Span(_initiative(roll), "italic"), weight=Weight.DETAIL)]
    lines = [line(f"{named(roll)}: ", Span(result(roll), "bold"), remarks(roll), weight=Weight.RESULT)]
    if roll.faces:
        lines.append(line(*face_spans(roll), weight=Weight.DICE))
    if text := _working(roll):
        lines.append(line(Span(text, "italic"), weight=Weight.DETAIL))
    return lines


def remarks(roll: Roll) -> str:
    """What follows a result."""
    limited = " (the limit)" if roll.limit is not None and roll.hits == roll.limit else ""
    needs = f" (needs {roll.threshold})" if roll.threshold is not None else ""
    return limited + needs + GLITCHES[roll.glitch] + (f" · {roll.edge}" if roll.edge else "")


def _initiative(roll: Roll) -> str:
    parts = [*map(str, roll.faces), spelled(roll.pool.base + roll.pool.modifiers)]
    added = " + ".join(filter(None, parts)).replace("+ −", "−")
    return f"{named(roll)} {roll.total}" + (f" = {added}" if added else "")


def _working(roll: Roll) -> str:
    """The arithmetic behind a roll, or nothing if there is none to show."""
    terms = roll.pool.base + roll.pool.modifiers
    explained = f" = {spelled(terms)}" if len(terms) > 1 or (terms and terms[0].label) else ""
    if not terms and (roll.veiled or (roll.kind == "test" and roll.hits is None)):
        return ""
    if roll.tn is not None:
        text = f"{counted(roll.size, 'die', 'dice')} against TN {roll.tn}{explained}"
    elif roll.hits is None:
        text = " + ".join(filter(None, [roll.formula, spelled(terms)])).replace("+ −", "−")
    else:
        limit = f" · limit {roll.limit}" if roll.limit is not None else ""
        text = counted(roll.size, "die", "dice") + explained + limit
    return text


def named(roll: Roll) -> str:
    what = roll.label or ("" if roll.kind == "test" else roll.kind)
    return f"{roll.by} · {what}" if what else roll.by


def result(roll: Roll) -> str:
    if roll.hits is None:
        return str(roll.total)
    hits = counted(roll.hits, "success", "successes") if roll.tn is not None else counted(roll.hits, "hit")
    return hits if roll.total is None else f"{hits}, total {roll.total}"
