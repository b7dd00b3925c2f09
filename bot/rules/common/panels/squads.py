"""The sizes and the names of those whom a panel adds, since nobody types them."""

from collections.abc import Set
from string import ascii_uppercase

from bot.model.names import MAX_NAME, fold

SQUAD_SIZES = (1, 2, 3, 4, 6)
# Room for a letter and a number after a name.
LONGEST_UNLETTERED = MAX_NAME - 5


def lettered_apart(name: str, taken: Set[str]) -> str:
    """The first of Guard, Guard B, Guard C… that is free. The names `taken` are folded."""
    names = (name, *(f"{name} {letter}" for letter in ascii_uppercase[1:]))
    return next((each for each in names if not taken & {fold(each), fold(f"{each}1")}), name)
