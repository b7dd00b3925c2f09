"""A map in words, for screen readers, and in characters, for the terminal."""

from bot.cards.map.framing import initials, window_of
from bot.geometry.squares import Square, column_name
from bot.geometry.terrain import FloorPlan
from bot.model.map_view import Area, MapView, Token

CELL = 3
KEY = "### wall   +/' door shut/open   = cover   ~ area   * on the floor   > acting   x down"


def description(view: MapView) -> str:
    terrain = view.terrain
    parts = [f"A map of {terrain.columns} × {terrain.rows} squares, {terrain.scale:g} m each"]
    parts += (_placed(token) for token in sorted(view.tokens, key=lambda token: not token.is_acting))
    parts += (f"{area.name} at {terrain.nearest_on_map(_aimed_at(area))}" for area in view.areas)
    parts += (f"{item.name} lies at {item.at}" for item in view.items)
    return ". ".join(parts) + "."


def grid_lines(view: MapView, plan: FloorPlan) -> list[str]:
    """A thin wall stands between two squares, so it takes the gap after one, or underlines one."""
    window, marks = window_of(view), _marks(view, plan)
    lines = [" " * (CELL + 1) + " ".join(column_name(each).center(CELL) for each in window.columns)]
    for row in window.rows:
        line = f"{row + 1:>{CELL}} "
        for square in (Square(column, row) for column in window.columns):
            right, below = square.neighbours[:2]
            floor = "_._" if (square, below) in plan.barred_steps else " . "
            line += marks.get(square, floor).center(CELL)
            line += "|" if (square, right) in plan.barred_steps else " "
        lines.append(line.rstrip())
    return [*lines, KEY]


def _marks(view: MapView, plan: FloorPlan) -> dict[Square, str]:
    """Each kind is drawn over those before it."""
    terrain, names = view.terrain, initials(view.tokens)
    marks = dict.fromkeys(_covered(view), "~")
    marks |= {each.at: "=" for each in terrain.cover}
    marks |= dict.fromkeys(terrain.walls | plan.filled, "#" * CELL)
    marks |= {door.at: "'" if door.is_open else "+" for door in terrain.doors}
    marks |= {item.at: "*" for item in view.items}
    for token in sorted(view.tokens, key=lambda token: not token.is_down):
        sign = "x" if token.is_down else ">" if token.is_acting else ""
        marks[token.at] = (sign + names[token.name])[-CELL:]
    return marks


def _covered(view: MapView) -> list[Square]:
    if not view.areas:
        return []
    # Shapely is slow to load.
    from bot.geometry.areas import metres_outside

    terrain, window = view.terrain, window_of(view)
    return [
        square
        for square in (Square(column, row) for column in window.columns for row in window.rows)
        if any(metres_outside(terrain, area.points, square) <= area.radius for area in view.areas)
    ]


def _placed(token: Token) -> str:
    facts = (f"{token.name} at {token.at}", "acting" if token.is_acting else "", token.health)
    return ", ".join(filter(None, facts))


def _aimed_at(area: Area) -> Square:
    """A cone's first corner is its apex."""
    far = area.points[1:] or area.points
    return Square.under((sum(x for x, _ in far) / len(far), sum(y for _, y in far) / len(far)))
