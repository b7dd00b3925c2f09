"""Something that is on a combatant for a while."""

from typing import Literal

from msgspec import Struct, field

from bot.model.names import slug
from bot.rules.sr5.rows.effects import EFFECTS, Ending, Scope
from bot.rules.sr5.rows.gear import Vector

Side = Literal["", "left", "right"]


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One effect on one combatant, with its own numbers."""

    id: str
    name: str = ""
    dice: int = 0
    scope: Scope | None = None
    ends: Ending = "removed"
    until: int = 0  # a Combat Turn: the last that it lasts, or for one that ticks, when it next does
    side: Side = ""
    place: str = ""  # the location that was hit
    against: int | None = None  # limits it to one opponent
    power: int = 0  # whatever it counts: a fire's DV, a pin's net hits, the boxes to heal
    tries: int = 0
    once: bool = False
    clocks: tuple[tuple[str, int], ...] = ()  # the last Turn that each spot that was hit would give it
    weapon: str = ""  # limits it to attacks with this one
    tried_on: tuple[int, ...] = ()  # those who have had their one test against it
    source: int | None = None  # who keeps it up
    source_weapon: str = ""  # with which of their weapons
    # The id of the toxin in a dose.
    toxin: str = ""
    vector: Vector | None = None  # how that dose got in, if not by the toxin's own
    drug: str = ""  # the id of the drug or patch that it is a stage of
    turns_left: int = 0  # of that stage
    # What it adds to its bearer's numbers, by attribute, skill or key of `CHANGES` in rows/effects.py.
    changes: dict[str, int] = field(default_factory=dict)
    # One use of a sustained spell or power. It is shared by the source's upkeep and all that this keeps up.
    casting: str = ""
    spell: str = ""  # the id of a listed spell
    force: int = 0
    boxes: int = 0  # those that a barrier has lost this round, or that Resist Pain found

    @property
    def toxin_id(self) -> str:
        """Release 0.2.0 stored only a dose's name."""
        return self.toxin or slug(self.name)

    @property
    def title(self) -> str:
        return self.name or EFFECTS[self.id].name
