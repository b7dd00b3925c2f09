"""How interface modes and grids are typed."""

import re

from bot.model.names import clean_name, find, fold
from bot.rules.sr5.mechanics.matrix.noise import LOCAL_GRID, PUBLIC_GRID
from bot.rules.sr5.state.matrix import Interface

_INTERFACES: list[tuple[str, Interface]] = [
    ("AR", "ar"),
    ("augmented reality", "ar"),
    ("cold-sim", "cold"),
    ("cold-sim VR", "cold"),
    ("cold VR", "cold"),
    ("hot-sim", "hot"),
    ("hot-sim VR", "hot"),
    ("hot VR", "hot"),
]


def read_interface(typed: str) -> Interface:
    return find(typed, _INTERFACES, "interface mode")


def read_grid(typed: str) -> str:
    """`public`, `local`, or the name of a global one."""
    name = clean_name(re.sub(r"(?i)^the\s+|\s+grid$", "", typed.strip()), "grid's name")
    return fold(name) if fold(name) in (PUBLIC_GRID, LOCAL_GRID) else name
