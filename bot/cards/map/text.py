"""A map in characters, for the terminal."""

from bot.cards.map.framing import dark_squares, initials, shielded_squares, window_of
from bot.geometry.squares import Square, column_name
from bot.geometry.terrain import FloorPlan
from bot.model.map_view import MapView

# A square is two characters, after one that parts it from the last.
SQUARE = 3
# As many as fit a terminal of 80 characters. A wider map is drawn in bands.
BAND = 24
KEY = "## wall  + ' door shut, open  = % cover  ~ area  * dropped  > acts  x down"


def grid_lines(view: MapView, plan: FloorPlan) -> list[str]:
    window, marks, lines = window_of(view), _marks(view, plan), []
    for first in range(0, len(window.columns), BAND):
        columns = window.columns[first : first + BAND]
        lines.append("   " + "".join(f" {column_name(each):2}" for each in columns).rstrip())
        for row in window.rows:
            squares = (_drawn(Square(column, row), marks, plan) for column in columns)
            lines.append(f"{row + 1:>3}{''.join(squares)}".rstrip())
    return [*lines, KEY]


def _drawn(square: Square, marks: dict[Square, str], plan: FloorPlan) -> str:
    """A thin wall stands between two squares, so it takes the gap before one, or underlines one."""
    _, below, left, _ = square.neighbours[:4]
    mark = marks.get(square, "._" if (square, below) in plan.barred_steps else ".")
    gap = "|" if (left, square) in plan.barred_steps else " "
    return mark if len(mark) == SQUARE else f"{gap}{mark:2}"


def _marks(view: MapView, plan: FloorPlan) -> dict[Square, str]:
    """Each kind is drawn over those before it."""
    terrain, names = view.terrain, initials(view.tokens)
    marks = dict.fromkeys(_covered(view, plan), "~")
    marks |= {each.at: "%" if each.kind == "good" else "=" for each in terrain.cover}
    marks |= dict.fromkeys(terrain.walls | plan.filled, "##")
    marks |= {door.at: "'" if door.is_open else "+" for door in terrain.doors}
    marks |= dict.fromkeys(dark_squares(view, plan), " " * SQUARE)
    marks |= {item.at: "*" for item in view.items}
    for token in sorted(view.tokens, key=lambda token: not token.is_down):
        sign = "x" if token.is_down else ">" if token.is_acting else ""
        marks[token.at] = f"{sign}{names[token.name]:2}"[-SQUARE:]
    return marks


def _covered(view: MapView, plan: FloorPlan) -> list[Square]:
    # Shapely is slow to load.
    from bot.geometry.areas import metres_outside

    return [
        square
        for area in view.areas
        for square in set(window_of(view).squares) - shielded_squares(view, plan, area)
        if metres_outside(view.terrain, area.points, square) <= area.radius
    ]
