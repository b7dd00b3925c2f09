"""The map by taps: the menu that lays one out, and the page that changes it."""

from msgspec.structs import replace

from bot.errors import Stale
from bot.geometry.squares import column_name, read_square
from bot.model import map_requests as requests
from bot.model.encounter import Option
from bot.model.record import Offer
from bot.model.requests import Press, Request
from bot.model.stored import pack
from bot.resolver.map.layouts import layouts
from bot.resolver.map.view import map_view
from bot.resolver.rulesets import Encounter
from bot.resolver.setup.lobby import Lobby
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel

TOOLS = {
    "place": "Place someone",
    "wall": "Add a wall",
    "partial": "Add partial cover",
    "good": "Add good cover",
    "door": "Add, open or shut a door",
    "clear": "Clear squares",
}


def map_menu(encounter: Encounter) -> Offer:
    options = [Option(key, each.name, each.summary) for key, each in layouts().items()]
    if encounter.map:
        options.append(Option(requests.NO_MAP, "No map", "Go back to typed ranges"))
    label = "Another map…" if encounter.map else "Map…"
    return Offer(label, Press("table", requests.PICK_MAP), options=tuple(options))


def picked_map(press: Press) -> Request:
    if not press.values:
        raise Stale("Pick a map from the menu, or use /map new.")
    return (
        requests.EndMap() if press.values[0] == requests.NO_MAP else requests.NewMap(layout=press.values[0])
    )


def edit_map_page(lobby: Lobby, panel: Panel) -> None:
    lobby.require_gm("change the map")
    encounter, terrain = lobby.encounter, lobby.encounter.map
    if terrain is None:
        raise Stale("This fight has no map any more.")
    panel.title = "Change the map"
    panel.stamp = repr((lobby.fight, hash(terrain.walls), terrain.open_doors)).encode() + pack(
        encounter.placement
    )
    names = [Item(who.name) for who in encounter.combatants.values()]
    tool = panel.pick(
        "t", "What to do", [Item(*each) for each in TOOLS.items() if names or each[0] != "place"]
    )
    name = panel.pick("n", "Who", names) if tool == "place" else ""
    columns = [Item(column_name(each), f"Column {column_name(each)}") for each in range(terrain.columns)]
    rows = [Item(str(each + 1), f"Row {each + 1}") for each in range(terrain.rows)]
    column, row = panel.pick("c", "Column", columns), panel.pick("r", "Row", rows)
    start, end = column + row, None
    if tool not in ("place", "door"):
        end = panel.pick("x", "To column", columns, default=column) + panel.pick(
            "y", "To row", rows, default=row
        )
    by_tool: dict[str, Request] = {
        "place": requests.PlaceOnMap(name=name, at=start),
        "wall": requests.AddWall(start=start, end=end),
        "partial": requests.AddCover(start=start, end=end, kind="partial"),
        "good": requests.AddCover(start=start, end=end, kind="good"),
        "door": requests.SetDoor(at=start),
        "clear": requests.ClearSquares(start=start, end=end),
    }
    where = start if end in (None, start) else f"{start} to {end}"
    panel.action(f"{f'Place {name}' if name else TOOLS[tool]}: {where}", by_tool[tool], "primary")
    panel.say_if_shown(lambda: [replace(map_view(encounter), framing="wide", focus=read_square(start))])
