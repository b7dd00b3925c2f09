"""What belongs to no one combatant: holds, suppressed zones, grenades, clouds and spells on a place."""

from typing import Literal

from msgspec import Struct, field

from bot.geometry.squares import Point, Square
from bot.model.map_view import Area
from bot.rules.sr5.rows.gear import WARHEADS, Smoke
from bot.rules.sr5.state.chase import Chase
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.rigging import Hijack
from bot.rules.sr5.state.strike import Blow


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
