"""The menu that aims a blast or a cone at a square near its target."""

import math
from collections.abc import Iterator

from bot.geometry.squares import Square, along, turned
from bot.rules.common.on_the_map.sight import as_known_to, tokens
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

# Clockwise from the line of fire.
DIRECTIONS = {"past": 0, "short of": 180, "left of": 270, "right of": 90}
OFFSET_METRES = (2, 4, 6)
MOST_MIDPOINTS = 4


def pick_aim(actor: Actor, panel: Panel, target_name: str) -> str | None:
    """The value of `at`. None is the target's own square."""
    if actor.fight.encounter.map is None:
        return None
    encounter = as_known_to(actor.fight.encounter, actor.who)
    target = find_combatant(encounter, target_name)
    start, middle = encounter.square_of(actor.who.id), encounter.square_of(target.id)
    if not start or not middle or start == middle:
        return None
    labels: dict[Square, str] = {}
    for square, label in _aim_points(encounter, start, target, middle):
        if square not in (start, middle) and encounter.ground.has_room(square):
            labels.setdefault(square, label)
    items = [Item(str(square), label, str(square)) for square, label in labels.items()]
    return panel.pick("q", "Aim", [Item("", f"Aim at {target.name}", str(middle)), *items]) or None


def _aim_points(
    encounter: Encounter, start: Square, target: Combatant, middle: Square
) -> Iterator[tuple[Square, str]]:
    friends = sorted(
        (math.dist(middle, square), square, each.name)
        for each, square in tokens(encounter)
        if each.team == target.team and each.is_up and square != middle
    )
    for _, square, name in friends[:MOST_MIDPOINTS]:
        yield Square.under(along(middle.centre, square.centre, 0.5)), f"Between {target.name} and {name}"
    onward, distance = along(start.centre, middle.centre, 2), encounter.ground.terrain.metres(start, middle)
    for metres in OFFSET_METRES:
        for words, degrees in DIRECTIONS.items():
            point = along(middle.centre, turned(middle.centre, onward, degrees), metres / distance)
            yield Square.under(point), f"{metres} m {words} {target.name}"
