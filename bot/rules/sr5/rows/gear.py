"""Weapons, ammunition, armor and what else a sheet can carry."""

from typing import Literal

from msgspec import Struct

from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import Cost, Element, cost_name, figure, figures, table

ByBand = tuple[int, int, int, int]
NONE: ByBand = (0, 0, 0, 0)


def _by_band(label: str, numbers: ByBand) -> str:
    return f"{label} {'/'.join(map(str, numbers))}".replace("-", "−") if any(numbers) else ""


class RangeRow(RuleRow, frozen=True, kw_only=True):
    """`small` weapons can be quick drawn. `scatter` is a warhead's dice."""

    skill: str
    bands: ByBand
    kind: Literal["gun", "bow", "thrown"] = "gun"
    by_strength: bool = False
    minimum: int = 0
    small: bool = False
    scatter: int = 0

    def numbers(self) -> str:
        bands = _by_band("Strength ×" if self.by_strength else "up to", self.bands)
        return figures(f"{bands} m", f"at least {self.minimum} m" if self.minimum else "")


class WeaponRow(RuleRow, frozen=True, kw_only=True):
    stats: str

    def numbers(self) -> str:
        return self.stats


class ArmorRow(RuleRow, frozen=True, kw_only=True):
    rating: int
    accessory: bool = False

    def numbers(self) -> str:
        return f"Armor {'+' if self.accessory else ''}{self.rating}"


class BarrierRow(RuleRow, frozen=True, kw_only=True):
    structure: int
    armor: int

    def numbers(self) -> str:
        return f"Structure {self.structure} · Armor {self.armor}"


class Burst(Struct, frozen=True, forbid_unknown_fields=True):
    near: int
    far: int
    dv: int
    ap: int


class AmmoRow(RuleRow, frozen=True, kw_only=True):
    dv: int = 0
    ap: int = 0
    vehicle_ap: int | None = None
    replaces_ap: bool = False
    stun: bool = False
    element: Element = ""
    ranges: str = ""
    delivery: Literal["", "contact", "injection"] = ""
    misfires: bool = False
    burst: Burst | None = None
    barrier_factor: int = 1
    knockdown: int = 0
    traces: bool = False

    def numbers(self) -> str:
        against_vehicles = figure("AP against vehicles", self.vehicle_ap or 0)
        stun = "Stun" if self.stun else ""
        return figures(figure("DV", self.dv), stun, self.element, figure("AP", self.ap), against_vehicles)


class WarheadRow(RuleRow, frozen=True, kw_only=True):
    damage: str
    ap: int
    fall_off: int = 0
    radius: int = 0
    rocket: bool = False
    guided: bool = False

    @property
    def reach(self) -> str:
        return f"{self.radius} m radius" if self.radius else f"−{self.fall_off} a metre"

    def numbers(self) -> str:
        return figures(self.damage, figure("AP", self.ap), self.reach)


class ToxinRow(RuleRow, frozen=True, kw_only=True):
    speed: int
    power: int
    effect: str = ""
    turns: int = 0

    def numbers(self) -> str:
        return f"Power {self.power} Stun · Speed {self.speed or 'immediate'}"


class ChokeRow(RuleRow, frozen=True, kw_only=True):
    defense: int
    dv: ByBand = NONE
    accuracy: ByBand = NONE
    spread: ByBand = NONE
    targets: ByBand = NONE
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
    feeds: tuple[str, ...]
    cost: Cost = "complex"
    loads: int | Literal["all", "agility"] = "all"
    swap: bool = False
    fills_spare: bool = False

    def numbers(self) -> str:
        rounds = "" if self.loads == "all" else f"rounds: {str(self.loads).title()}"
        return figures(
            cost_name(self.cost) + (" to remove, and again to insert" if self.swap else ""), rounds
        )


RANGES = table("ranges", RangeRow, "weapon class")
WEAPONS = table("weapons", WeaponRow, "catalogue weapon")
ARMOR = table("armor", ArmorRow, "armor")
BARRIERS = table("barriers", BarrierRow, "barrier")
AMMO = table("ammo", AmmoRow, "ammo type")
WARHEADS = table("warheads", WarheadRow, "warhead")
TOXINS = table("toxins", ToxinRow, "toxin")
CHOKES = table("chokes", ChokeRow, "choke")
RELOADS = table("reloads", ReloadRow, "reload method")
