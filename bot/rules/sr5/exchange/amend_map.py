"""The map's part in an amendment."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.placement import Placement
from bot.geometry.terrain import Terrain
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import BeforeImage


def terrain_then(now: Encounter, image: BeforeImage) -> Terrain | None:
    """Doors stand as they did. Walls that the GM has drawn since count as having been there."""
    if now.map is None:
        return None
    if any(square not in now.map for square in image.placement.squares.values()):
        raise Refusal("Too late: the map has changed since that action. The GM can undo back to it.")
    doors = (replace(door, is_open=door.at in image.open_doors) for door in now.map.doors)
    return replace(now.map, doors=tuple(doors))


def merged_placement(now: Encounter, as_played: Placement, redone: Placement) -> Placement:
    """Whoever the amendment leaves somewhere else goes there, unless they have moved again."""
    merged = now.placement
    for combatant_id, wanted in redone.squares.items():
        played = as_played.squares.get(combatant_id)
        if wanted == played or combatant_id not in merged.squares:
            continue
        if merged.squares[combatant_id] != played:
            name = now.combatants[combatant_id].name
            raise Refusal(f"Too late: {name} has moved since that action. The GM can undo back to it.")
        merged = merged.moving(combatant_id, wanted)
    for each in as_played.dropped:
        if each not in redone.dropped:
            merged = merged.picking_up(each.owner, each.name)
    for each in redone.dropped:
        if each not in as_played.dropped:
            merged = merged.dropping(each.owner, each.name, each.at)
    return merged
