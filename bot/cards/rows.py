"""One combatant on a tracker."""

from bot.cards.card import Line, Span, Weight, line
from bot.model.record import Bar, Row

BAR_CELLS = 5
PLACES = {"acting": "▶ ", "waiting": "", "done": "✓ ", "out": "✖ "}


def row_lines(row: Row, *, compact: bool) -> list[Line]:
    """A `compact` row leaves out the bars, so that a hundred fit in one message."""
    hurt = [bar for bar in row.bars if bar.filled] or list(row.bars[:1])
    health = " ".join(map(_bar, hurt)) if hurt and not compact and row.place != "out" else row.health
    if compact and health == "unhurt":
        health = ""
    if not row.name:
        return _vitals(row, health)
    first = line(
        Span(f"{row.score:>2}" if row.score else "", "plain" if compact else "code"),
        " " if row.score else "",
        PLACES[row.place],
        Span(row.name, "struck" if row.place == "out" else "bold" if row.place == "acting" else "plain"),
        f" · {health}" if health else "",
    )
    lines = [first]
    if labels := row.effects + row.stances:
        lines.append(line("↳ ", Span(", ".join(labels), "italic"), weight=Weight.DICE))
    if row.details:
        lines.append(line("↳ ", row.details, weight=Weight.DETAIL))
    return lines


def _vitals(row: Row, health: str) -> list[Line]:
    lines = [line(" · ".join(filter(None, [health[:1].upper() + health[1:], row.details])))]
    if labels := row.effects + row.stances:
        lines.append(line(Span(", ".join(labels), "italic")))
    return lines


def _bar(bar: Bar) -> str:
    """It fills as a condition monitor does, and is full only when the monitor is."""
    cells = (
        BAR_CELLS if bar.filled >= bar.size else min(-(-bar.filled * BAR_CELLS // bar.size), BAR_CELLS - 1)
    )
    return f"{'▰' * cells}{'▱' * (BAR_CELLS - cells)}\u00a0{bar.filled}/{bar.size}{bar.label}"
