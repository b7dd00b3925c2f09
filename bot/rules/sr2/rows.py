"""The rule tables of Shadowrun 2."""

from typing import Literal

from bot.model.wording import listed, signed
from bot.rules.common.tables import RuleRow, load_table

NAME = "Shadowrun 2"
CHASE_NAME = "Shadowrun 2 chase"


class Location(RuleRow, frozen=True, kw_only=True):
    totals: tuple[int, ...]
    part: Literal["head", "torso", "arm", "leg"]

    def numbers(self) -> str:
        return f"On {listed(map(str, self.totals), 'or')}"


class Modifier(RuleRow, frozen=True, kw_only=True):
    """A `switch` is typed in `with`, and may be followed by a count up to `most`."""

    tn: int = 0
    only: Literal["", "ranged", "melee"] = ""
    switch: bool = True
    most: int = 1

    def numbers(self) -> str:
        return f"TN {signed(self.tn)}{' each' if self.most > 1 else ''}" if self.tn else ""


class Action(RuleRow, frozen=True, kw_only=True):
    """`cost` is in Simple Actions, of which a phase has two."""

    cost: int = 1

    def numbers(self) -> str:
        return ("Free Action", "Simple Action", "Complex Action")[self.cost]


class Strike(Action, frozen=True, kw_only=True):
    """A way to attack. One with no `modes` is melee."""

    modes: tuple[str, ...] = ()
    rounds: int = 0
    power: int = 0
    levels: int = 0
    recoil: int = 0

    def numbers(self) -> str:
        burst = f", Power +{self.power}, level +{self.levels}, recoil +{self.recoil}" if self.power else ""
        return super().numbers() + burst


class Model(RuleRow, frozen=True, kw_only=True):
    """A catalogue's weapon or vehicle, as the stat line that would make it."""

    stats: str

    def numbers(self) -> str:
        return self.stats


class Maneuver(RuleRow, frozen=True, kw_only=True):
    """`ranges` are those it may be tried at, and `mishap` changes the Mishap test after a failure."""

    ranges: tuple[str, ...] = ()
    quarry_only: bool = False
    tested: bool = True
    mishap: int = 0

    def numbers(self) -> str:
        parts = [
            "Vehicle test" if self.tested else "No test",
            self.ranges and f"at {listed(self.ranges, 'or')} range",
            self.mishap and f"Mishap TN {signed(self.mishap)}",
        ]
        return ", ".join(str(part) for part in parts if part)


class Terrain(RuleRow, frozen=True, kw_only=True):
    maneuver: int
    spotting: int
    crash: int

    def numbers(self) -> str:
        return f"Maneuvers TN {signed(self.maneuver)}, following a Quick Turn TN {signed(self.spotting)}"


class Size(RuleRow, frozen=True, kw_only=True):
    passing: int = 0
    blocking: int = 0
    forced: int = 0

    def numbers(self) -> str:
        return f"Passing TN {signed(self.passing)}, blocking TN {signed(self.blocking)}"


_PACKAGE = "bot.rules.sr2"
LOCATIONS = load_table(_PACKAGE, "locations", Location, "hit location")
MODIFIERS = load_table(_PACKAGE, "modifiers", Modifier, "modifier")
STRIKES = load_table(_PACKAGE, "strikes", Strike, "attack")
ACTS = load_table(_PACKAGE, "acts", Action, "action")
WEAPONS = load_table(_PACKAGE, "weapons", Model, "weapon")
MANEUVERS = load_table(_PACKAGE, "maneuvers", Maneuver, "maneuver")
TERRAINS = load_table(_PACKAGE, "terrains", Terrain, "terrain")
SIZES = load_table(_PACKAGE, "sizes", Size, "vehicle size")
VEHICLES = load_table(_PACKAGE, "vehicles", Model, "vehicle")
TOPICS = load_table(_PACKAGE, "topics", RuleRow, "rule")
TABLES = (MANEUVERS, TOPICS, LOCATIONS, STRIKES, ACTS, MODIFIERS, TERRAINS, SIZES, VEHICLES, WEAPONS)
