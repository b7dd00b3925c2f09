"""The Matrix's actions, programs and switches."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import field

from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import table

MatrixAttribute = Literal["attack", "sleaze", "data-processing", "firewall"]
MATRIX_ATTRIBUTES: tuple[MatrixAttribute, ...] = get_args(MatrixAttribute)
Harm = Literal["matrix", "biofeedback", "bomb"]


class ProgramRow(RuleRow, frozen=True, kw_only=True):
    # The attribute that gains 1.
    raises: MatrixAttribute | None = None
    # What it adds to the limit, and to the defense, of an action whose row names it.
    limit: int = 0
    defense: int = 0
    # Dice to resist each kind of harm. A bomb is Matrix damage too.
    soaks: dict[Harm, int] = field(default_factory=dict)
    # DV added to the Matrix damage that its user deals, and more for each mark.
    dv: int = 0
    dv_a_mark: int = 0
    # DV taken off what its user suffers, for each mark on them.
    guards: int = 0
    # Added to the rating of a data bomb that its user sets.
    bomb: int = 0
    # The boxes that its user deals come again as biofeedback: of the victim's own kind, or as Stun.
    biofeedback: Literal["", "usual", "stun"] = ""
    # The damage that its user deals link-locks.
    locks: bool = False
    # One roll may have two targets.
    forks: bool = False
    noise_reduction: int = 0
    shows_overwatch: bool = False
    # More room for programs, and the boxes that its user takes besides whenever they take any.
    slots: int = 0
    extra_boxes: int = 0


PROGRAMS = table("programs", ProgramRow, "program")


def slots_with(device_rating: int, program_ids: Iterable[str]) -> int:
    """How many programs a deck can run, if these are among them."""
    return device_rating + sum(PROGRAMS[each].slots for each in program_ids)
