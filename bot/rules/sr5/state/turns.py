"""Where a fight is in its round, and what each combatant has spent of it."""

from typing import Literal

from msgspec import Struct


class Budget(Struct, frozen=True, omit_defaults=True):
    """The actions spent in this pass."""

    simple: int = 0  # a Complex Action is two
    free: int = 0
    attacks: int = 0


class Opening(Struct, frozen=True, array_like=True):
    """An opening for an interrupt against one opponent, good for the phase in which it arose."""

    opening: str
    against: int
    phase: int


class Initiative(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A place in the initiative order."""

    # The score with interrupts paid. Wounds and passes come off when it is read, so never count twice.
    rolled: int | None = None
    carried: int = 0  # a change that waits for the next roll
    tiebreak: int = 0
    seizes: int = 0  # the Combat Turn for which Edge bought Seize the Initiative
    blitzes: int = 0  # the same, for Blitz
    acted: bool = False  # in this pass
    # One who was unseen springs: takes their turn within another's, at no penalty.
    delay: Literal["", "holding", "acting", "springing"] = ""


class ThisTurn(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What has been done in this Combat Turn. The next begins with a blank one."""

    moved: int = 0  # metres
    countered: int = 0  # the dice of spell defense spent
    sprints: tuple[int, ...] = ()  # the metres that each Sprint gained
    used: tuple[str, ...] = ()  # what may be done only once in a Turn


PASS_COST = 10


class Turn(Struct, frozen=True, omit_defaults=True):
    number: int = 0  # of the Combat Turn; 0 is before initiative
    initiative_pass: int = 0
    phase: int = 0  # an id, new for each Action Phase

    @property
    def spent(self) -> int:
        """What the finished passes have taken off every score."""
        return PASS_COST * max(self.initiative_pass - 1, 0)
