"""Rewrites of stored JSON, which the migration scripts call as SQL functions.

They know each format as it was stored, and none of the program's classes, which will go on changing.
"""

from collections.abc import Callable
from typing import Any

import lz4.frame
from msgspec import DecodeError, json

Tree = dict[str, Any]

FORMAT_4_GROUPS = {
    "abilities": ("skill_dice", "techniques", "specializations", "spells", "vision", "drain_attribute"),
    "initiative": ("rolled", "carried", "tiebreak", "seizes", "blitzes", "acted", "delay"),
    "this_turn": ("moved", "sprints", "used"),
}
FORMAT_4_NAMES = {
    "initiative": "rolled",
    "used_this_turn": "used",
    "armed": "declared_edge",
    "chances": "openings",
}


def state_in_format_4(stored: bytes) -> bytes:
    try:
        state = json.decode(lz4.frame.decompress(stored))
    except (DecodeError, UnicodeDecodeError, RuntimeError):
        # One channel's damaged state must not keep the others from their upgrade.
        return stored
    _group_combatants(state)
    packed: bytes = lz4.frame.compress(json.encode(state), content_checksum=True)
    return packed


def memo_in_format_4(stored: bytes) -> bytes:
    try:
        memo = json.decode(stored)
    except (DecodeError, UnicodeDecodeError):
        return stored
    _group_combatants(memo)
    return json.encode(memo)


def _group_combatants(holder: Tree) -> None:
    encounter = holder.get("encounter")
    if not encounter or encounter["rules"] != "sr5":
        return
    # A finished exchange is packed as [id, actors, exchange].
    exchanges = [each[2] if isinstance(each, list) else each for each in encounter.get("exchanges", ())]
    for image in (encounter, *(exchange["before"] for exchange in exchanges)):
        image["combatants"] = {key: _grouped(each) for key, each in image.get("combatants", {}).items()}


def _grouped(combatant: Tree) -> Tree:
    fields = {FORMAT_4_NAMES.get(name, name): value for name, value in combatant.items()}
    for group, names in FORMAT_4_GROUPS.items():
        if members := {name: fields.pop(name) for name in names if name in fields}:
            fields[group] = members
    return fields


SQL_FUNCTIONS: dict[str, Callable[[bytes], bytes]] = {
    "state_in_format_4": state_in_format_4,
    "memo_in_format_4": memo_in_format_4,
}
