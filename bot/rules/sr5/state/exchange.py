"""One action and all that followed from it, as the fight keeps it."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Raw, Struct, field, json
from msgspec.structs import force_setattr

from bot.geometry.placement import NOBODY_PLACED, Placement
from bot.geometry.squares import Square
from bot.model.chase_requests import MakeManeuver
from bot.model.imposed import NOTHING_IMPOSED, Imposed, stored_chase, without_stored_chase
from bot.model.record import Entry, Roll
from bot.model.requests import (
    Act,
    Acting,
    Attack,
    Cast,
    Damage,
    MatrixAction,
    Move,
    Reload,
    SpendEdge,
    Summon,
    Suppress,
)
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.field import Field
from bot.rules.sr5.state.scene import Scene
from bot.rules.sr5.state.strike import Strike
from bot.rules.sr5.state.turns import Turn

# A step or a keystroke may read a fight's finished exchanges many times. This holds those of a few fights.
UNPACKED_EXCHANGES = 36


class Detonation(Acting, frozen=True, kw_only=True):
    """Timers running out."""

    grenades: tuple[str, ...]


Play = (
    Attack
    | Move
    | Suppress
    | Act
    | Reload
    | Damage
    | Cast
    | Summon
    | SpendEdge
    | Detonation
    | MakeManeuver
    | MatrixAction
)


class BeforeImage(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an exchange found: each combatant as it was when the exchange first touched it."""

    combatants: dict[int, Combatant]
    field: Field = Field()
    scene: Scene = Scene()
    turn: Turn = Turn()
    actor: int | None = None
    placement: Placement = NOBODY_PLACED
    open_doors: tuple[Square, ...] = ()


class Exchange(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One action and all that follows from it, shown as one card.

    It keeps its request, its rolls, every answer and a before-image, so that it can be resolved again.
    """

    id: int
    actors: tuple[int, ...]
    request: Play
    before: BeforeImage
    # What a chase imposed when it began, so that an amendment finds the road as it was.
    imposed: Imposed = NOTHING_IMPOSED
    title: str = ""
    entries: tuple[Entry, ...] = ()  # what its card shows, with the rolls
    strikes: tuple[Strike, ...] = ()  # those still under way
    defended: tuple[Strike, ...] = ()
    unused: tuple[Roll, ...] = ()  # rolls that an amendment made needless
    answers: dict[str, tuple[str, ...]] = field(default_factory=dict)
    late_edge: dict[str, str] = field(default_factory=dict)
    fixed_by: str = ""
    sealed: bool = False  # it has lost a combatant, and can no longer be amended or repeated
    repeated: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.request, Attack) and self.request.stored_chase_terms:
            force_setattr(self, "imposed", stored_chase(self.request))
            force_setattr(self, "request", without_stored_chase(self.request))

    @property
    def rolls(self) -> list[Roll]:
        return [entry for entry in self.entries if type(entry) is Roll]

    @property
    def dodged(self) -> list[Strike]:
        """The strikes that were answered with Dodge."""
        # Release 0.2.0 stored only the roll's label, which then read so.
        labelled = {roll.key for roll in self.rolls if roll.label == "Dodge"}
        return [
            each
            for each in self.defended
            if each.answered_with == "dodge" or (not each.answered_with and f"{each.key} defense" in labelled)
        ]


class PackedExchange(NamedTuple):
    """A finished exchange as its JSON. Few are read again, and every step stores them all."""

    id: int
    actors: tuple[int, ...]
    packed: Raw


def packed(exchange: Exchange) -> Exchange | PackedExchange:
    """The form in which an encounter keeps it."""
    return (
        exchange
        if exchange.strikes
        else PackedExchange(exchange.id, exchange.actors, Raw(json.encode(exchange)))
    )


def opened(kept: Exchange | PackedExchange) -> Exchange:
    return _unpacked(bytes(kept.packed)) if isinstance(kept, PackedExchange) else kept


@lru_cache(maxsize=UNPACKED_EXCHANGES)
def _unpacked(document: bytes) -> Exchange:
    return json.decode(document, type=Exchange)
