"""Distance, sight, cover and reach between two who stand on the map."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.squares import Square, read_square
from bot.model.encounter import BaseCombatant, BaseEncounter, C
from bot.rules.common.settings import Setting

if TYPE_CHECKING:
    from bot.geometry.ground import Ground

Cover = Literal["none", "partial", "good"]
# The share of a body that walls must hide, and more.
PARTIAL_SHARE, GOOD_SHARE = 0.25, 0.5
ARMS_LENGTH = 1
MAP_SIGHT = Setting(
    "map-sight", "Whether players see all of the map, or what their side can", ("all", "side")
)
E = TypeVar("E", bound=BaseEncounter[Any])
LINES_KEPT = 20_000


class Sightline(NamedTuple):
    metres: float
    is_clear: bool
    # The target's, against the viewer.
    cover: Cover


@lru_cache(maxsize=LINES_KEPT)
def sightline(ground: Ground, viewer: Square, target: Square) -> Sightline:
    hidden = ground.hidden_share(viewer, target)
    low = {each.kind for each in ground.cover_against(viewer, target)}
    cover: Cover = "none"
    if hidden > GOOD_SHARE or "good" in low:
        cover = "good"
    elif hidden > PARTIAL_SHARE or low:
        cover = "partial"
    # Rounded up, so that nobody just outside a range band falls inside it.
    metres = math.ceil(round(ground.terrain.metres(viewer, target) * 10, 4)) / 10
    return Sightline(metres, hidden < 1 or ground.can_see(viewer, target), cover)


def line_between(encounter: BaseEncounter[Any], viewer_id: int, target_id: int) -> Sightline | None:
    """None unless both are on the map."""
    if encounter.map is None:
        return None
    viewer, target = encounter.square_of(viewer_id), encounter.square_of(target_id)
    return sightline(encounter.ground, viewer, target) if viewer and target else None


def reaches(ground: Ground, start: Square, target: Square, reach: int = 0) -> bool:
    """The next square is in reach at any scale. Nobody reaches through a wall or a window."""
    near = start.touches(target) or ground.terrain.metres(start, target) <= ARMS_LENGTH + reach
    return near and is_straight_way(ground, start, target)


@lru_cache(maxsize=LINES_KEPT)
def is_straight_way(ground: Ground, start: Square, end: Square) -> bool:
    return start == end or bool(ground.straight_ways(start, [end]))


@lru_cache(maxsize=LINES_KEPT)
def is_in_the_open(ground: Ground, start: Square, end: Square) -> bool:
    """Whether a blast or a bullet gets from one square's centre to the other's."""
    return start == end or bool(ground.in_the_open(start, [end]))


def tokens(encounter: BaseEncounter[C]) -> list[tuple[C, Square]]:
    everyone = encounter.combatants
    return [(everyone[key], square) for key, square in encounter.placement.squares.items() if key in everyone]


def in_the_dark(encounter: BaseEncounter[Any], viewer: BaseCombatant) -> set[int]:
    """The foes whose squares the map-sight setting keeps from this combatant's player."""
    if viewer.player is None or encounter.map is None or MAP_SIGHT.of(encounter) != "side":
        return set()
    placed, ground = tokens(encounter), encounter.ground
    eyes = [square for who, square in placed if who.team == viewer.team and who.status == "up"]
    return {
        who.id
        for who, square in placed
        if who.team != viewer.team and not any(sightline(ground, eye, square).is_clear for eye in eyes)
    }


def kept_from_players(encounter: BaseEncounter[Any]) -> set[int]:
    """Those who are in the dark for every player, so that no public card may say where they are."""
    if encounter.map is None:
        return set()
    viewers = {who.team: who for who in encounter.combatants.values() if who.player}
    in_each_dark = [in_the_dark(encounter, who) for who in viewers.values()]
    return set.intersection(*in_each_dark) if in_each_dark else set()


def as_known_to(encounter: E, viewer: BaseCombatant, named: Iterable[int] = ()) -> E:
    """With those in the dark off the map, but for any who are named."""
    unknown = in_the_dark(encounter, viewer) - set(named)
    squares = {key: square for key, square in encounter.placement.squares.items() if key not in unknown}
    return replace(encounter, placement=replace(encounter.placement, squares=squares))


def whereabouts(encounter: BaseEncounter[Any], viewer_id: int, target_id: int, health: str = "") -> str:
    """A target's line in a menu: their `health`, and what the map adds."""
    line = line_between(encounter, viewer_id, target_id)
    if line is None:
        return health
    cover = "" if line.cover == "none" else f"{line.cover} cover"
    view = [f"{line.metres:g} m", cover] if line.is_clear else ["out of sight"]
    return " · ".join(filter(None, [health, *view]))


def nearest_first(encounter: BaseEncounter[Any], viewer_id: int, target_id: int) -> tuple[bool, float]:
    """A key that sorts those in sight first. Without a map it leaves the order alone."""
    line = line_between(encounter, viewer_id, target_id)
    if line is None:
        return False, 0
    return (False, line.metres) if line.is_clear else (True, 0)


def read_aim(encounter: BaseEncounter[Any], typed: str, *, needs_room: bool = True) -> Square:
    """The square that `at` names."""
    if encounter.map is None:
        raise Refusal("at is a square of the map, and this fight has none. Name a target, or use /map new.")
    square, ground = read_square(typed), encounter.ground
    if square in ground.terrain and (ground.has_room(square) or not needs_room):
        return square
    nearest = ground.nearest_with_room(square)
    raise Refusal(f"{why_no_room(ground, square)} The nearest square that would do is {nearest}.")


def why_no_room(ground: Ground, square: Square) -> str:
    terrain = ground.terrain
    if square not in terrain:
        return f"{square} is off the map, which ends at {Square(terrain.columns - 1, terrain.rows - 1)}."
    if any(door.at == square for door in terrain.doors):
        return f"{square} is a shut door. /move through:{square} opens it."
    return f"{square} is inside a wall."
