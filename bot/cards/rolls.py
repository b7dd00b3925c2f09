"""Rolls on a card: at a glance for the channel, and in full with how each pool was made."""

from collections.abc import Sequence

from bot.cards.card import Line, Span, Weight, line
from bot.cards.faces import face_spans
from bot.model.record import Roll
from bot.model.terms import spelled
from bot.model.wording import counted

GLITCHES = {None: "", "glitch": " · ⚠️ glitch", "critical": " · 💥 critical glitch"}
# With more rolls than this, a public card gives their results alone.
MOST_SHOWN = 3


def roll_lines(roll: Roll) -> list[Line]:
    if roll.kind == "initiative":
        return [line(_initiative(roll), weight=Weight.DETAIL, small=True)]
    lines = [line(f"{_named(roll)}: ", *_outcome(roll), weight=Weight.RESULT)]
    if roll.faces:
        lines.append(line(*face_spans(roll), weight=Weight.DICE))
    if text := _working(roll):
        lines.append(line(text, weight=Weight.DETAIL, small=True))
    return lines


def glance_lines(rolls: Sequence[Roll]) -> list[Line]:
    """Initiative is left out, since the tracker has the scores."""
    rolls = [roll for roll in rolls if roll.kind != "initiative"]
    crowded = sum(bool(roll.faces) for roll in rolls) > MOST_SHOWN
    lines, others = [], []
    for roll in rolls:
        if len(rolls) == 1 and roll.kind == "test" and roll.faces and not roll.edge:
            lines.append(_lone_test(roll))
        elif roll.glitch or roll.edge or roll.kind == "test" or (roll.faces and not crowded):
            lines.append(line(f"{_named(roll)} ", *_outcome(roll), *_beside(roll), weight=Weight.RESULT))
        else:
            others.append(roll)
    return [*lines, _tally(others)] if others else lines


def _lone_test(roll: Roll) -> Line:
    """The headline names who rolled it."""
    return line(*_outcome(roll), *_beside(roll), weight=Weight.RESULT)


def _beside(roll: Roll) -> list[Span]:
    return [Span(" "), *face_spans(roll)] if roll.faces else []


def _tally(rolls: Sequence[Roll]) -> Line:
    """Results alone, by what was rolled: `G1 · defense 1 · soak 2`, or `attack 2, 1, 5 · defense 3, 3, 2`."""
    by_name: dict[str, list[Roll]] = {}
    one_roller = len({roll.by for roll in rolls}) == 1
    for roll in rolls:
        name = roll.kind if roll.kind in ("attack", "defense", "soak") else roll.label or roll.kind
        by_name.setdefault(name, []).append(roll)
    parts: list[Span | str] = [rolls[0].by] if one_roller else []
    for name, same in by_name.items():
        results = ", ".join(str(roll.total if roll.hits is None else roll.hits) for roll in same)
        parts += [f" · {name} " if parts else f"{name[0].upper()}{name[1:]} ", Span(results, "bold")]
        if len(same) == 1:
            parts.append(_needs(same[0]))
    return line(*parts, weight=Weight.RESULT)


def _outcome(roll: Roll) -> list[Span | str]:
    limited = roll.limit is not None and roll.hits == roll.limit
    return [
        Span(_result(roll), "bold"),
        " (the limit)" if limited else "",
        _needs(roll),
        GLITCHES[roll.glitch],
        f" · {roll.edge}" if roll.edge else "",
    ]


def _needs(roll: Roll) -> str:
    return f" (needs {roll.threshold})" if roll.threshold is not None else ""


def _initiative(roll: Roll) -> str:
    parts = [*map(str, roll.faces), spelled(roll.pool.base + roll.pool.modifiers)]
    added = " + ".join(filter(None, parts)).replace("+ −", "−")
    return f"{_named(roll)} {roll.total}" + (f" = {added}" if added else "")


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
    return f"{_named(roll)}: {text}" if text else ""


def _named(roll: Roll) -> str:
    what = roll.label or ("" if roll.kind == "test" else roll.kind)
    return f"{roll.by} · {what}" if what else roll.by


def _result(roll: Roll) -> str:
    if roll.hits is None:
        return str(roll.total)
    hits = counted(roll.hits, "success", "successes") if roll.tn is not None else counted(roll.hits, "hit")
    return hits if roll.total is None else f"{hits}, total {roll.total}"
