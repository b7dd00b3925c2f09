"""A chart as a picture, and as text for the terminal."""

from bot.cards.card import Line, line
from bot.model.record import Chart, File


def chart_lines(chart: Chart) -> list[Line]:
    return [line(chart.title)]


def chart_files(chart: Chart) -> tuple[File, ...]:
    return ()
