"""What a caller needs before and after a reading. Importing this loads no reader."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.model.character import Character

MIB = 1024 * 1024
MAX_UPLOAD = 10 * MIB
UNNAMED = "Unnamed"


class Reading(NamedTuple):
    """A `doubtful` one was pasted, and wants a look before it is saved. A `whole` one is our own export."""

    character: Character
    doubtful: bool = False
    whole: bool = False


def check_size(size: int) -> None:
    if size > MAX_UPLOAD:
        raise Refusal(
            f"That file is too large: the limit is {MAX_UPLOAD // MIB} MiB. "
            "Remove the mugshots in Chummer and save it again."
        )
