"""A chart as a picture, and as text for the terminal and for screen readers."""

from bot.cards.card import Line, Span, Weight, line
from bot.dice.chances import trimmed
from bot.model.record import Chart, File

BLOCKS = "▁▂▃▄▅▆▇█"
# What is this unlikely, at either end of every series, is left off.
UNSEEN = 0.002


def chart_lines(chart: Chart) -> list[Line]:
    numbers = shown_numbers(chart)
    lines = [line(f"{chart.title}, from {numbers[0]} to {numbers[-1]}:", weight=Weight.DETAIL)]
    for label, chances in chart.series.items():
        shown = [chances[number] if number < len(chances) else 0 for number in numbers]
        top = max(shown) or 1
        bars = "".join(BLOCKS[round(each / top * (len(BLOCKS) - 1))] if each else "·" for each in shown)
        lines.append(line(Span(bars, "code"), f" {label}", weight=Weight.DETAIL))
    return lines


def chart_files(chart: Chart) -> tuple[File, ...]:
    # Pillow takes longer to load than most commands take to play.
    from bot.cards.chart_picture import picture

    return (File("odds.png", picture(chart, shown_numbers(chart))),)


def shown_numbers(chart: Chart) -> range:
    series = chart.series.values()
    first = min(len(each) - len(trimmed(each[::-1], UNSEEN)) for each in series)
    # Starting at 0 is clearer, unless that leaves a wide empty space.
    return range(first if first > 5 else 0, max(len(trimmed(each, UNSEEN)) for each in series))
