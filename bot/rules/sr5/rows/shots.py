"""Called shots: general ones, locations and those of special ammunition."""

from typing import Literal

from msgspec import Struct

from bot.model.wording import signed
from bot.rules.sr5.rows.base import Restricted, figure, figures, table
from bot.rules.sr5.rows.effects import EFFECTS, Ending
from bot.rules.sr5.rows.gear import AMMO

Part = Literal["", "eye", "ear", "arm", "leg"]
# `dv` is the boxes taken; `shortfall` is the hits by which the test failed.
Amount = int | Literal["dv", "dv+3", "dv-hours", "original-dv", "net-hits", "shortfall"]
THRESHOLDS: dict[Amount, str] = {"dv": "boxes", "dv+3": "boxes + 3", "net-hits": "net hits"}
DURATIONS: dict[Amount, str] = {
    "dv": "a Turn for each box",
    "dv-hours": "an hour for each box",
    "original-dv": "as many Turns as the weapon's DV",
    "shortfall": "a Turn for each hit short",
}


class Infliction(Struct, frozen=True, forbid_unknown_fields=True):
    """An effect, the test that avoids it, and this shot's numbers for it."""

    effect: str
    test: str = ""
    threshold: Amount = 0
    turns: Amount = 0
    dice: int = 0
    initiative: int = 0
    ends: Ending | None = None
    part: Part = ""
    piercing: bool = False

    def __post_init__(self) -> None:
        if self.effect not in EFFECTS:
            raise ValueError(f"no effect has the id {self.effect}")

    @property
    def name(self) -> str:
        return EFFECTS[self.effect].name

    def brief(self) -> str:
        cost = figure("dice", self.dice) or figure("initiative", self.initiative)
        return f"{self.name} ({cost})" if cost else self.name

    def numbers(self) -> str:
        test = self.test.title().replace("+", " + ")
        parts = [
            self.part,
            f"{test} ({THRESHOLDS.get(self.threshold, self.threshold)}) avoids it" if test else "",
            figure("initiative", self.initiative),
            figure("dice", self.dice),
            DURATIONS.get(self.turns, f"{self.turns} Turns") if self.turns else "",
            "through their next phase" if self.ends == "next-phase" else "",
        ]
        return ", ".join(filter(None, parts))


class ShotRow(Restricted, frozen=True, kw_only=True):
    """Effects need a box of damage, unless the limit is 0 or they land `on_any_hit`.

    A `located` shot takes the modifier and limit of a location: any, or one with a `part`. `regions` are
    what people type for a part of the body that the book has no one shot for.
    """

    family: Literal["general", "body", "vehicle", "ammo"] = "general"
    modifier: int = -4
    limit: int | None = None
    effects: tuple[Infliction, ...] = ()
    ammo_types: tuple[str, ...] = ()
    part: Part = ""
    regions: tuple[str, ...] = ()
    located: Literal["", "any", "part"] = ""
    limit_factor: int = 1
    dv: int = 0
    ap_per_round: int = 0
    extra_metres: int = 0
    toxin_power: int = 0
    toxin_speed: int = 0
    on_hit: str = ""
    on_miss: str = ""
    bare: bool = False
    ignites: bool = False
    makes_physical: bool = False
    on_any_hit: bool = False
    splits: bool = False
    through: bool = False
    withholds_toxin: bool = False

    @property
    def is_location(self) -> bool:
        return self.family in ("body", "vehicle")

    def brief(self) -> str:
        """What autocomplete has room for. A location's own numbers wait for its menu."""
        effects = ", ".join(each.name if self.is_location else each.brief() for each in self.effects)
        return self._figures(effects) if effects else figures(self._figures(""), self.summary)

    def numbers(self) -> str:
        effects = (f"{each.name}: {each.numbers()}" if each.numbers() else each.name for each in self.effects)
        ammo = ", ".join(AMMO[each].name for each in self.ammo_types)
        return figures(self._figures(figures(*effects)), f"ammo: {ammo}" if ammo else "")

    def _figures(self, effects: str) -> str:
        penalty = f"{signed(self.modifier)} dice" if self.modifier else "penalty varies"
        limit = "" if self.limit is None else f"DV limit {self.limit}"
        if self.limit == 0 and self.family == "general":
            limit = "no damage"
        toxin = figure("toxin Power", self.toxin_power)
        return figures(penalty, limit, figure("DV", self.dv), toxin, effects, *self.price())


SHOTS = table("shots", ShotRow, "called shot")
