"""A Shadowrun 5 encounter."""

from functools import lru_cache
from typing import Literal, NamedTuple, Self

from msgspec import Raw, Struct, field, json
from msgspec.structs import force_setattr, replace

from bot.geometry.placement import NOBODY_PLACED, Placement
from bot.geometry.squares import Point, Square
from bot.geometry.terrain import Terrain
from bot.model.chase_requests import MakeManeuver
from bot.model.encounter import BaseEncounter
from bot.model.imposed import NOTHING_IMPOSED, Imposed, stored_chase, without_stored_chase
from bot.model.map_view import Area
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
from bot.rules.sr5.rows.gear import WARHEADS, Smoke
from bot.rules.sr5.state.chase import Chase
from bot.rules.sr5.state.combatant import Combatant, Distance, Effect
from bot.rules.sr5.state.foci import Focus
from bot.rules.sr5.state.last_hack import LastHack
from bot.rules.sr5.state.rigging import Hijack
from bot.rules.sr5.state.strike import Blow, Strike

PASS_COST = 10
# A step or a keystroke may read a fight's finished exchanges many times. This holds those of a few fights.
UNPACKED_EXCHANGES = 36


class Turn(Struct, frozen=True, omit_defaults=True):
    number: int = 0  # of the Combat Turn; 0 is before initiative
    initiative_pass: int = 0
    phase: int = 0  # an id, new for each Action Phase

    @property
    def spent(self) -> int:
        """What the finished passes have taken off every score."""
        return PASS_COST * max(self.initiative_pass - 1, 0)


class Scene(Struct, frozen=True, omit_defaults=True):
    """Each condition is a row of the environment table, from 0 (no penalty) to 3."""

    visibility: int = 0
    light: int = 0
    glare: int = 0
    wind: int = 0
    thermal_smoke: bool = False  # only ever true of one line of sight
    distance: Distance | None = None
    background: int = 0  # the background count


class Hold(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: Literal["clinch", "subdue"]
    holder: int
    held: int
    hits: int  # of the roll that set it
    net: int  # that roll's net hits
    kept: int = 0  # the phase of its last upkeep
    superior: bool = True


class Zone(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Suppressive fire."""

    firer: int
    hits: int
    blow: Blow
    width: int
    defense: int = 0
    duckable: bool = True  # lying prone escapes it
    weapon: str = ""  # the name of the gun
    gunner: int | None = None  # who works it, if it is on a machine
    forced: bool = False  # the GM allowed it to a firer who was barred from it
    # Who was said to be in it and beside it. A rule asks `Positions`, and never reads these.
    typed_inside: tuple[int, ...] = field(default=(), name="inside")
    typed_beside: tuple[int, ...] = field(default=(), name="beside")
    # Its corners on the map, the firer's first.
    cone: tuple[Point, ...] = ()


class Grenade(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A blast that has not gone off."""

    id: str
    name: str
    warhead: str = ""  # its id, if it is a listed one
    thrower: int
    blow: Blow
    trigger: Literal["timer", "wireless", "manual", "motion", "spell"]
    # How far from it each combatant was said to be. A rule asks `Positions`, and never reads this.
    typed_metres: dict[int, int] = field(name="metres")
    fall_off: int = 0
    radius: int = 0
    scatter: int = 1
    turn: int = 0  # the Combat Turn in which a timer goes off
    count: int = 0  # the initiative score at which it does
    smothered_by: int | None = None
    # Each target's counterspelling dice against a spell.
    shielded: dict[int, int] = field(default_factory=dict)
    # Where it is on the map, and where it was thrown from.
    at: Square | None = None
    came_from: Square | None = None

    @property
    def makes_cloud(self) -> bool:
        return self.warhead in WARHEADS and WARHEADS[self.warhead].makes_cloud

    @property
    def is_harmless(self) -> bool:
        return self.makes_cloud and not WARHEADS[self.warhead].gas

    @property
    def farthest(self) -> int:
        """The most metres at which it hurts."""
        return self.radius or (self.blow.dv - 1) // max(self.fall_off, 1)

    @property
    def area(self) -> Area | None:
        return self.at and Area(kind="blast", name=self.name, points=(self.at.centre,), radius=self.farthest)


class Cloud(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Smoke or gas."""

    id: str  # its grenade's
    warhead: str
    until: int  # the last Combat Turn that it lasts
    at: Square | None = None
    smothered: bool = False  # someone lay on its grenade
    # Who was said to be in it. A rule asks `Positions`.
    typed_inside: tuple[int, ...] = ()
    # Who is in its gas, and since which Combat Turn.
    entered: dict[int, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return WARHEADS[self.warhead].name.removesuffix(" Grenade")

    @property
    def smoke(self) -> Smoke:
        return WARHEADS[self.warhead].smoke

    @property
    def gas(self) -> str:
        return WARHEADS[self.warhead].gas

    @property
    def radius(self) -> int:
        return WARHEADS[self.warhead].radius // (2 if self.smothered else 1)

    @property
    def area(self) -> Area | None:
        return self.at and Area(kind="cloud", name=self.name, points=(self.at.centre,), radius=self.radius)


class Trail(Struct, frozen=True, array_like=True):
    """The squares of someone's last move, for an Interception in the same phase."""

    mover: int
    phase: int
    squares: tuple[Square, ...]


class SpellArea(Struct, frozen=True):
    """A spell on a place. Its radius is its Force."""

    effect: Effect  # what those in it bear
    at: Square | None = None


class Field(Struct, frozen=True, omit_defaults=True):
    """What lies between the combatants."""

    holds: tuple[Hold, ...] = ()
    zones: tuple[Zone, ...] = ()
    grenades: tuple[Grenade, ...] = ()
    trails: tuple[Trail, ...] = ()
    spell_areas: tuple[SpellArea, ...] = ()
    clouds: tuple[Cloud, ...] = ()
    hijacks: tuple[Hijack, ...] = ()
    # One that is over stays until another starts, since late Edge may yet put a pursuer back on the trail.
    chase: Chase | None = None

    def names(self, combatant_id: int) -> bool:
        return (
            any(combatant_id in (hold.holder, hold.held) for hold in self.holds)
            or any(
                combatant_id in (zone.firer, *zone.typed_inside, *zone.typed_beside) for zone in self.zones
            )
            or any(combatant_id in (grenade.thrower, *grenade.typed_metres) for grenade in self.grenades)
            or any(combatant_id in (*cloud.typed_inside, *cloud.entered) for cloud in self.clouds)
            or any(combatant_id in (each.vehicle, each.by, each.driver) for each in self.hijacks)
            or bool(self.chase and self.chase.names(combatant_id))
        )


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


def _opened(kept: Exchange | PackedExchange) -> Exchange:
    return _unpacked(bytes(kept.packed)) if isinstance(kept, PackedExchange) else kept


@lru_cache(maxsize=UNPACKED_EXCHANGES)
def _unpacked(document: bytes) -> Exchange:
    return json.decode(document, type=Exchange)


class LastChoice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a combatant last attacked with, and whom."""

    target: int = 0
    shot: str = ""
    spell: str = ""  # empty after an attack with a weapon
    force: int = 0  # of their last combat spell
    forces: dict[str, int] = field(default_factory=dict)  # the last of each spell, by its id
    hack: LastHack | None = None


class Encounter(BaseEncounter[Combatant], frozen=True, kw_only=True, tag="sr5"):
    kept: tuple[Exchange | PackedExchange, ...] = field(default=(), name="exchanges")
    # By combatant. It is no part of one, so that amending an old exchange leaves it alone.
    last_choices: dict[int, LastChoice] = field(default_factory=dict)
    last_summoned: dict[int, tuple[str, int]] = field(default_factory=dict)  # the type and the Force
    told_breaking: tuple[str, ...] = ()  # the groups of grunts that the GM has been told would break
    turn: Turn = Turn()
    scene: Scene = Scene()
    field: Field = Field()

    @property
    def turn_id(self) -> int:
        return self.turn.phase

    @property
    def chase(self) -> Chase | None:
        """The one that is going on."""
        chase = self.field.chase
        return None if chase is None or chase.is_over else chase

    @property
    def has_own_chase(self) -> bool:
        return self.chase is not None

    @property
    def lingering(self) -> set[str]:
        """A grenade's id starts with that of the exchange that threw it."""
        return {f"exchange {grenade.id.partition('.')[0]}" for grenade in self.field.grenades}

    @property
    def areas(self) -> tuple[Area, ...]:
        cones = (
            Area(kind="cone", name="Suppressive fire", points=each.cone)
            for each in self.field.zones
            if each.cone
        )
        lying: tuple[Cloud | Grenade, ...] = (*self.field.clouds, *self.field.grenades)
        spells = (
            Area(kind="cloud", name=each.effect.name, points=(each.at.centre,), radius=each.effect.force)
            for each in self.field.spell_areas
            if each.at
        )
        return (*cones, *spells, *(each.area for each in lying if each.area))

    def on_map(self, terrain: Terrain | None) -> Self:
        lifted = replace(
            self.field,
            zones=tuple(replace(each, cone=()) for each in self.field.zones),
            grenades=tuple(replace(each, at=None, came_from=None) for each in self.field.grenades),
            clouds=tuple(replace(each, at=None) for each in self.field.clouds),
            trails=(),
        )
        return replace(super().on_map(terrain), field=lifted)

    def last_move(self, combatant_id: int) -> tuple[Square, ...]:
        moves = (each.squares for each in self.field.trails if each.mover == combatant_id)
        return next((squares for squares in moves if squares[-1] == self.square_of(combatant_id)), ())

    @property
    def exchanges(self) -> list[Exchange]:
        """All that are kept, oldest first. This unpacks them, so prefer a narrower question."""
        return list(map(_opened, self.kept))

    @property
    def under_way(self) -> list[Exchange]:
        return [each for each in self.kept if type(each) is Exchange and each.strikes]

    def exchange(self, exchange_id: int) -> Exchange | None:
        return next((_opened(each) for each in self.kept if each.id == exchange_id), None)

    def keeps(self, exchange_id: int) -> bool:
        return any(each.id == exchange_id for each in reversed(self.kept))

    def volleys(self, member: int | None) -> list[Exchange]:
        return [_opened(each) for each in self.kept if len(each.actors) > 1 and member in each.actors]

    def operator(self, combatant: Combatant) -> Combatant:
        """Whose skill, initiative and Edge a combatant uses: a vehicle's driver, or its own."""
        if combatant.driver is None:
            return combatant
        driver = self.combatants.get(combatant.driver)
        cut_off = combatant.traits.operated == "remotely" and combatant.has("antenna-down")
        able = driver and (driver.is_up or driver.has("last-action"))
        # A magician who projects leaves a body slumped at the controls.
        return driver if driver and able and driver.plane != "astral" and not cut_off else combatant

    @property
    def carriers(self) -> dict[int, int]:
        return {
            key: who.ride.vehicle for key, who in self.combatants.items() if who.ride and who.ride.vehicle
        }

    def crew(self, combatant: Combatant) -> list[Combatant]:
        """All that act as one with this combatant: its operator, and every machine that they work."""
        operator = self.operator(combatant)
        machines = (each for each in self.combatants.values() if each.driver == operator.id)
        return [operator, *(each for each in machines if self.operator(each).id == operator.id)]

    def recoil(self, combatant: Combatant) -> int:
        """It builds up on the shooter, whichever gun or mount they fire."""
        return sum(each.recoil for each in self.crew(combatant))

    def score(self, combatant: Combatant) -> int | None:
        operator = self.operator(combatant)
        if operator.initiative.rolled is None:
            return None
        return operator.initiative.rolled + operator.wound_modifier - self.turn.spent

    def background_for(self, combatant: Combatant) -> int:
        """The background count, unless they are used to it."""
        count = self.scene.background
        return 0 if not count or combatant.stat("acclimated") or combatant.stat("aligned") else count

    def working_foci(self, combatant: Combatant) -> list[Focus]:
        """Those that are active, at the Force that the background count leaves them."""
        lost = self.background_for(combatant)
        foci = combatant.abilities.foci
        return [
            replace(each, force=each.force - lost) for each in foci if not each.is_off and each.force > lost
        ]

    def hold_of(self, combatant: Combatant) -> Hold | None:
        for hold in self.field.holds:
            if combatant.id in (hold.holder, hold.held):
                return hold
        return None

    def is_subdued(self, combatant: Combatant) -> bool:
        hold = self.hold_of(combatant)
        return hold is not None and hold.kind == "subdue" and hold.held == combatant.id

    def in_clinch(self, combatant: Combatant) -> bool:
        hold = self.hold_of(combatant)
        return hold is not None and hold.kind == "clinch"

    def controls_clinch(self, combatant: Combatant) -> bool:
        """Whether a clinch gives them superior position."""
        hold = self.hold_of(combatant)
        return hold is not None and hold.kind == "clinch" and hold.holder == combatant.id and hold.superior

    def is_prone(self, combatant: Combatant) -> bool:
        return combatant.has("prone") or self.is_subdued(combatant)

    def has_opening(self, combatant: Combatant, opening: str, against: int | None = None) -> bool:
        return any(
            given.opening == opening and given.phase == self.turn.phase and against in (None, given.against)
            for given in combatant.openings
        )
