"""The rule tables of Shadowrun 2."""

from typing import Annotated, Literal

from bot.model.wording import listed, signed
from bot.rules.common.row_fields import refers_to
from bot.rules.common.tables import RuleRow, load_table

NAME = "Shadowrun 2"
CHASE_NAME = "Shadowrun 2 chase"
PACKAGE = "bot.rules.sr2"

Mode = Literal["SS", "SA", "BF", "FA"]
EffectId = Literal["blinded", "deafened", "prone"]


class Location(RuleRow, frozen=True, kw_only=True):
    # The totals of the location roll that hit it.
    totals: tuple[int, ...]
    part: Literal["head", "torso", "arm", "leg"]

    def numbers(self) -> str:
        return f"On {listed(map(str, self.totals), 'or')}"


class Modifier(RuleRow, frozen=True, kw_only=True):
    tn: int = 0
    only: Literal["", "ranged", "melee"] = ""
    # It is typed in `with`, rather than applied by the rules.
    switch: bool = True
    # The largest count that may be typed after it.
    most: int = 1

    def numbers(self) -> str:
        return f"TN {signed(self.tn)}{' each' if self.most > 1 else ''}" if self.tn else ""


class Action(RuleRow, frozen=True, kw_only=True):
    # In Simple Actions, of which a phase has two.
    cost: Literal[0, 1, 2] = 1

    def numbers(self) -> str:
        return ("Free Action", "Simple Action", "Complex Action")[self.cost]


class ActRow(Action, frozen=True, kw_only=True):
    """What /act takes. A row with no procedure in fight/acts.py is played from its data alone."""

    # What the actor rolls, and against what. It needs one success.
    test: Annotated[str, refers_to("attribute or skill")] = ""
    tn: int = 4
    # Effects that success puts on the actor, and takes off.
    puts_on: tuple[EffectId, ...] = ()
    takes_off: tuple[EffectId, ...] = ()

    def numbers(self) -> str:
        return super().numbers() + (f", {self.test.title()} against TN {self.tn}" if self.test else "")


class Strike(Action, frozen=True, kw_only=True):
    """A way to attack."""

    # The gun needs one of these. With none, it is melee.
    modes: tuple[Mode, ...] = ()
    rounds: int = 0
    # What it adds to the Power, the damage level and the recoil.
    power: int = 0
    levels: int = 0
    recoil: int = 0

    def numbers(self) -> str:
        burst = f", Power +{self.power}, level +{self.levels}, recoil +{self.recoil}" if self.power else ""
        return super().numbers() + burst


class WeaponModel(RuleRow, frozen=True, kw_only=True):
    # As /weapon add takes them.
    stats: Annotated[str, refers_to("weapon stat line")]

    def numbers(self) -> str:
        return self.stats


class VehicleModel(RuleRow, frozen=True, kw_only=True):
    # As /chase add takes them.
    stats: Annotated[str, refers_to("vehicle stat line")]

    def numbers(self) -> str:
        return self.stats


class Maneuver(RuleRow, frozen=True, kw_only=True):
    # The ranges at which it may be tried. With none, any.
    ranges: tuple[Literal["close", "medium", "long", "extreme"], ...] = ()
    quarry_only: bool = False
    # It takes a Vehicle test.
    tested: bool = True
    # Added to the TN of the Mishap test after a failure.
    mishap: int = 0

    def numbers(self) -> str:
        parts = [
            "Vehicle test" if self.tested else "No test",
            f"at {listed(self.ranges, 'or')} range" if self.ranges else "",
            f"Mishap TN {signed(self.mishap)}" if self.mishap else "",
        ]
        return ", ".join(filter(None, parts))


class Terrain(RuleRow, frozen=True, kw_only=True):
    # Added to the TN of a maneuver, of following a Quick Turn, and of a Crash Test.
    maneuver: int
    spotting: int
    crash: int

    def numbers(self) -> str:
        return f"Maneuvers TN {signed(self.maneuver)}, following a Quick Turn TN {signed(self.spotting)}"


class Size(RuleRow, frozen=True, kw_only=True):
    # Added to the TN of passing, of blocking a pass, and of forcing this vehicle.
    passing: int = 0
    blocking: int = 0
    forced: int = 0

    def numbers(self) -> str:
        return f"Passing TN {signed(self.passing)}, blocking TN {signed(self.blocking)}"


LOCATIONS = load_table(PACKAGE, "locations", Location, "hit location")
MODIFIERS = load_table(PACKAGE, "modifiers", Modifier, "modifier")
STRIKES = load_table(PACKAGE, "strikes", Strike, "attack")
ACTS = load_table(PACKAGE, "acts", ActRow, "action")
WEAPONS = load_table(PACKAGE, "weapons", WeaponModel, "weapon")
MANEUVERS = load_table(PACKAGE, "maneuvers", Maneuver, "maneuver")
TERRAINS = load_table(PACKAGE, "terrains", Terrain, "terrain")
SIZES = load_table(PACKAGE, "sizes", Size, "vehicle size")
VEHICLES = load_table(PACKAGE, "vehicles", VehicleModel, "vehicle")
TOPICS = load_table(PACKAGE, "topics", RuleRow, "rule")
TABLES = (MANEUVERS, TOPICS, LOCATIONS, STRIKES, ACTS, MODIFIERS, TERRAINS, SIZES, VEHICLES, WEAPONS)
