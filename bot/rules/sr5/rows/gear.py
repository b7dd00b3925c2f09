"""Weapons, ammunition, armor and what else a sheet can carry."""

from typing import Annotated, Literal

from msgspec import Struct

from bot.rules.common.row_fields import Prose, refers_to
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import Cost, EffectId, Element, Skill, cost_name, figure, figures, table

# A clip, cylinder, break action, belt, drum, internal magazine, muzzle-loader or bowstring.
FeedKind = Literal["c", "cy", "b", "belt", "d", "m", "ml", "nock"]
Vector = Literal["contact", "inhalation", "injection"]
# The specializations of the piloting skills that name a kind of machine.
Chassis = Literal[
    "wheeled",
    "bike",
    "tracked",
    "hovercraft",
    "fixed-wing",
    "rotary-wing",
    "tilt-wing",
    "vectored-thrust",
    "lighter-than-air",
    "surface",
    "submarine",
    "hydrofoil",
    "sail",
    "biped",
    "quadruped",
    "multiped",
]
Smoke = Literal["", "plain", "thermal"]
# At short, medium, long and extreme range.
ByBand = tuple[int, int, int, int]
NONE: ByBand = (0, 0, 0, 0)


def _by_band(label: str, numbers: ByBand) -> str:
    return f"{label} {'/'.join(map(str, numbers))}".replace("-", "−") if any(numbers) else ""


class RangeRow(RuleRow, frozen=True, kw_only=True):
    """A class of weapon."""

    skill: Skill
    # The metres at which each band ends.
    bands: ByBand
    kind: Literal["gun", "bow", "thrown", "power"] = "gun"
    # The attribute that the bands are multiplied by.
    times: Literal["", "strength", "body", "magic"] = ""
    # The least metres at which it can be used.
    minimum: int = 0
    # It can be quick drawn.
    small: bool = False
    # The dice by which its warhead scatters.
    scatter: int = 0

    def numbers(self) -> str:
        bands = _by_band(f"{self.times.title()} ×" if self.times else "up to", self.bands)
        return figures(f"{bands} m", f"at least {self.minimum} m" if self.minimum else "")


class WeaponRow(RuleRow, frozen=True, kw_only=True):
    # As /weapon add takes them.
    stats: Annotated[str, refers_to("weapon stat line")]

    def numbers(self) -> str:
        return self.stats


class ArmorRow(RuleRow, frozen=True, kw_only=True):
    rating: int
    # It adds to the armor that is worn.
    accessory: bool = False

    def numbers(self) -> str:
        return f"Armor {'+' if self.accessory else ''}{self.rating}"


class VehicleRow(RuleRow, frozen=True, kw_only=True):
    # What one is named in a fight or on a sheet.
    called: Prose
    kind: Literal["vehicle", "drone"]
    # On the road, and off it where that differs.
    handling: tuple[int, ...]
    speed: tuple[int, ...]
    acceleration: int
    body: int
    armor: int
    pilot: int
    sensor: int
    # Which of the Pilot skills steers it.
    piloting: Literal["ground-craft", "aircraft", "watercraft", "walker"] = "ground-craft"
    # What a piloting specialization calls it. A ground craft is wheeled unless this says otherwise.
    chassis: Chassis | None = None
    # It gives its riders no cover and no Armor.
    open_top: bool = False
    # The dice for sensors to find it, where they are not its kind's.
    signature: int | None = None

    def numbers(self) -> str:
        handling, speed = ("/".join(map(str, each)) for each in (self.handling, self.speed))
        return (
            f"Body {self.body} · Armor {self.armor} · Pilot {self.pilot} · Handling {handling} · "
            f"Speed {speed} · Acceleration {self.acceleration} · Sensor {self.sensor}"
        )


class BarrierRow(RuleRow, frozen=True, kw_only=True):
    structure: int
    armor: int

    def numbers(self) -> str:
        return f"Structure {self.structure} · Armor {self.armor}"


class Burst(Struct, frozen=True, forbid_unknown_fields=True):
    """A round that bursts between `near` and `far` metres."""

    near: int
    far: int
    dv: int
    ap: int


class AmmoRow(RuleRow, frozen=True, kw_only=True):
    dv: int = 0
    ap: int = 0
    # In place of `ap` against vehicles.
    vehicle_ap: int | None = None
    # Its AP is used in place of the weapon's, not added to it.
    replaces_ap: bool = False
    stun: bool = False
    element: Element = ""
    # The class whose ranges it flies by, if not the weapon's.
    ranges: Annotated[str, refers_to("weapon class")] = ""
    # How it delivers a toxin.
    delivery: Literal["", "contact", "injection"] = ""
    # It goes off in the gun on a critical glitch.
    misfires: bool = False
    burst: Burst | None = None
    # Multiplies a barrier's armor.
    barrier_factor: int = 1
    # Taken off the Physical limit that boxes must pass to knock down.
    knockdown: int = 0
    # It helps the aim of a gun that has full auto.
    traces: bool = False

    def numbers(self) -> str:
        against_vehicles = figure("AP against vehicles", self.vehicle_ap or 0)
        stun = "Stun" if self.stun else ""
        return figures(figure("DV", self.dv), stun, self.element, figure("AP", self.ap), against_vehicles)


class WarheadRow(RuleRow, frozen=True, kw_only=True):
    damage: Annotated[str, refers_to("damage code")] = "0S"
    ap: int = 0
    # The DV lost with each metre, or else the radius within which none is lost.
    fall_off: int = 0
    radius: int = 0
    # It fits a missile launcher. A guided one is a missile, and scatters less.
    rocket: bool = False
    guided: bool = False
    # The cloud that it makes in place of a blast: a kind of smoke, or a toxin.
    smoke: Smoke = ""
    gas: Annotated[str, refers_to("toxin")] = ""

    @property
    def makes_cloud(self) -> bool:
        return bool(self.smoke or self.gas)

    @property
    def reach(self) -> str:
        return f"{self.radius} m radius" if self.radius else f"−{self.fall_off} a metre"

    def numbers(self) -> str:
        if self.makes_cloud:
            return figures("cloud", self.reach)
        return figures(self.damage, figure("AP", self.ap), self.reach)


class ToxinRow(RuleRow, frozen=True, kw_only=True):
    # The Combat Turns before it acts.
    speed: int
    power: int
    # The monitor that it fills. With none, it only leaves its effects.
    track: Literal["", "S", "P"] = "S"
    # The ways by which it gets in.
    vectors: tuple[Vector, ...] = ("injection",)
    # Taken off the rating of protective gear.
    penetration: int = 0
    # What it leaves for ten minutes.
    effects: tuple[EffectId, ...] = ()

    def numbers(self) -> str:
        damage = {"S": " Stun", "P": " Physical", "": ", no damage"}[self.track]
        return figures(
            f"Power {self.power or 'as Magic'}{damage}",
            f"Speed {self.speed or 'immediate'}",
            " or ".join(self.vectors),
            figure("protection", -self.penetration),
            ", ".join(self.effects),
        )


class ChokeRow(RuleRow, frozen=True, kw_only=True):
    defense: int
    dv: ByBand = NONE
    accuracy: ByBand = NONE
    # The metres that the shot covers, and the most targets in them.
    spread: ByBand = NONE
    targets: ByBand = NONE
    # The metres added to a zone of suppressive fire.
    width: ByBand = NONE

    @property
    def spreads(self) -> bool:
        return any(self.spread)

    def numbers(self) -> str:
        return figures(
            figure("defense", self.defense),
            _by_band("DV", self.dv),
            _by_band("Accuracy", self.accuracy),
            _by_band("spread", self.spread),
            _by_band("targets", self.targets),
            _by_band("extra zone width", self.width),
        )


class ReloadRow(RuleRow, frozen=True, kw_only=True):
    feeds: tuple[FeedKind, ...]
    cost: Cost = "complex"
    # The rounds that one action loads.
    loads: int | Literal["all", "agility"] = "all"
    # The cost is paid twice: to remove, and to insert.
    swap: bool = False
    # The rounds go into a spare clip, not the weapon.
    fills_spare: bool = False

    def numbers(self) -> str:
        rounds = "" if self.loads == "all" else f"rounds: {str(self.loads).title()}"
        return figures(
            cost_name(self.cost) + (" to remove, and again to insert" if self.swap else ""), rounds
        )


RANGES = table("ranges", RangeRow, "weapon class")
WEAPONS = table("weapons", WeaponRow, "catalogue weapon")
ARMOR = table("armor", ArmorRow, "armor")
VEHICLES = table("vehicles", VehicleRow, "catalogue vehicle")
BARRIERS = table("barriers", BarrierRow, "barrier")
AMMO = table("ammo", AmmoRow, "ammo type")
WARHEADS = table("warheads", WarheadRow, "warhead")
TOXINS = table("toxins", ToxinRow, "toxin")
CHOKES = table("chokes", ChokeRow, "choke")
RELOADS = table("reloads", ReloadRow, "reload method")
