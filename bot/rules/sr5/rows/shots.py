"""Called shots: general ones, locations and those of special ammunition."""

from typing import Annotated, Literal

from msgspec import Struct

from bot.model.wording import signed
from bot.rules.common.row_fields import Prose, refers_to
from bot.rules.sr5.rows.base import EffectId, Procedure, Restricted, figure, figures, table
from bot.rules.sr5.rows.effects import EFFECTS, Ending
from bot.rules.sr5.rows.gear import AMMO

Part = Literal["", "eye", "ear", "arm", "leg"]
# `dv` is the boxes taken; `shortfall` is the hits by which the test failed.
Amount = int | Literal["dv", "dv+3", "dv-hours", "original-dv", "net-hits", "shortfall"]
THRESHOLDS: dict[Amount, str] = {"dv": "boxes", "dv+3": "boxes + 3", "net-hits": "net hits"}
DURATIONS: dict[Amount, str] = {
    "dv": "a round for each box",
    "dv-hours": "an hour for each box",
    "original-dv": "as many rounds as the weapon's DV",
    "shortfall": "a round for each hit short",
}


class Infliction(Struct, frozen=True, forbid_unknown_fields=True):
    """An effect, the test that avoids it, and this shot's numbers for it."""

    effect: EffectId
    # The attributes that the target rolls to avoid it, and the hits that they need.
    test: Annotated[str, refers_to("attribute", joined_by="+")] = ""
    threshold: Amount = 0
    # These replace the numbers of the effect's own row.
    turns: Amount = 0
    dice: int = 0
    initiative: int = 0
    ends: Ending | None = None
    # It lands only if this part was hit.
    part: Part = ""
    # It needs Physical damage from a piercing weapon.
    piercing: bool = False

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
            DURATIONS.get(self.turns, f"{self.turns} rounds") if self.turns else "",
            "through their next turn" if self.ends == "next-phase" else "",
        ]
        return ", ".join(filter(None, parts))


class ShotRow(Restricted, frozen=True, kw_only=True):
    family: Literal["general", "body", "vehicle", "ammo"] = "general"
    modifier: int = -4
    # The most boxes that it deals.
    limit: int | None = None
    # They need a box of damage, unless the limit is 0 or they land `on_any_hit`.
    effects: tuple[Infliction, ...] = ()
    # One of these must be loaded.
    ammo_types: tuple[Annotated[str, refers_to("ammo type")], ...] = ()
    # The paired part of the body that a location is on.
    part: Part = ""
    # What people type for a part of the body that the book has no one shot for.
    regions: tuple[Prose, ...] = ()
    # It takes the modifier and limit of a location: any, or one with a `part`.
    located: Literal["", "any", "part"] = ""
    # Multiplies the limit.
    limit_factor: int = 1
    dv: int = 0
    ap_per_round: int = 0
    # How much farther it knocks a weapon away.
    extra_metres: int = 0
    # Added to the Power and the Speed of the weapon's toxin.
    toxin_power: int = 0
    toxin_speed: int = 0
    # The toxin's secondary effects are worse, by as much as the GM says.
    worsens_side_effects: bool = False
    # Procedures in actions/attack/resolution/landing.py that replace the plain result.
    on_hit: Procedure = ""
    on_miss: Procedure = ""
    # It uses no weapon.
    bare: bool = False
    # It sets the target on fire.
    ignites: bool = False
    # It turns Stun into Physical.
    makes_physical: bool = False
    on_any_hit: bool = False
    # Its boxes are shared between the two monitors.
    splits: bool = False
    # It passes through one target to a second.
    through: bool = False
    # The weapon's toxin is not delivered.
    withholds_toxin: bool = False

    @property
    def is_location(self) -> bool:
        return self.family in ("body", "vehicle")

    @property
    def keywords(self) -> tuple[str, ...]:
        """What finds it, besides its name: where it hits, and what it does."""
        places = [f"{each} shot" for each in (*self.regions, self.part) if each]
        disarms = self.on_hit == "blast-away" or any(each.effect == "broken-grip" for each in self.effects)
        results = [*(each.name for each in self.effects), *(["disarm"] if disarms else [])]
        return (*self.aliases, *places, *results)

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
