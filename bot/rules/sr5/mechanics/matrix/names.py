"""How Matrix attributes, interface modes, grids and distances are typed."""

import re

from bot.errors import Refusal
from bot.model.names import clean_name, find, fold, matches, words
from bot.rules.sr5.mechanics.matrix.noise import LOCAL_GRID, PUBLIC_GRID
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES
from bot.rules.sr5.state.encounter import Encounter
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
ATTRIBUTE_SPELLINGS = [
    *((spelling, key) for key in MATRIX_ATTRIBUTES for spelling in (key, key[0])),
    ("dp", "data-processing"),
    ("fw", "firewall"),
]


def read_interface(typed: str) -> Interface:
    return find(typed, _INTERFACES, "interface mode")


def read_grid(typed: str) -> str:
    """`public`, `local`, or the name of a global one."""
    name = clean_name(re.sub(r"(?i)^the\s+|\s+grid$", "", typed.strip()), "grid's name")
    return fold(name) if fold(name) in (PUBLIC_GRID, LOCAL_GRID) else name


def is_a_grid(encounter: Encounter, typed: str) -> bool:
    """Whether a target such as `local grid` means one, and no combatant."""
    names_one = fold(typed) in (PUBLIC_GRID, LOCAL_GRID, "global") or words(typed)[-1:] == ("grid",)
    return names_one and not matches(typed, ((each.name, each) for each in encounter.combatants.values()))


def read_metres(typed: str) -> float:
    match = re.fullmatch(
        r"\s*([0-9]{1,7}(?:\.[0-9]{1,3})?)\s*(?:(k|kilo)?m(?:et(?:er|re)s?)?)?\s*", typed.lower()
    )
    if not match:
        raise Refusal(f"I cannot read “{typed[:40]}” as a distance. Try range:400 or range:5km.")
    return float(match[1]) * (1000 if match[2] else 1)
