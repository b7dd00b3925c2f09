"""Critter powers, and the types of spirit."""

from typing import Annotated, Literal

from msgspec import field

from bot.rules.common.row_fields import Prose, refers_to
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import Attribute, Cost, Skill, cost_name, figure, figures, table

PowerText = Annotated[str, refers_to("power of a stat line")]
SpellCategory = Literal["combat", "detection", "health", "illusion", "manipulation"]
FORCE_AN_OPTIONAL_POWER = 3
HIGHEST_FORCE = 30
MOST_SERVICES = 99


class PowerRow(RuleRow, frozen=True, kw_only=True):
    # Whether /act takes it, /attack takes it as a weapon, it is always on, or the GM judges it.
    use: Literal["act", "weapon", "always", "gm"] = "gm"
    cost: Cost = "none"
    # What is rolled with Magic, and what the target rolls against that.
    test: Attribute = ""
    resisted_by: tuple[Attribute, ...] = ()
    # One other, up to Magic others, up to Magic with or without the user, any one, or all in earshot.
    targets: Literal["other", "others", "subjects", "subject", "earshot"] = "other"
    sustained: bool = False
    # What the `value` option means.
    value: Prose = ""
    # What one of these may be of, as an Elemental Attack is of fire. With none, any word is kept.
    of: tuple[Literal["fire", "water", "air", "earth", "electricity", "cold", "acid"], ...] = ()

    @property
    def is_hostile(self) -> bool:
        return self.targets not in ("subjects", "subject")

    def numbers(self) -> str:
        opposed = " + ".join(each.title() for each in self.resisted_by)
        return figures(
            "the GM's" if self.use == "gm" else cost_name(self.cost),
            f"Magic + {self.test.title()} against {opposed}" if self.test else "",
            "sustained" if self.sustained else "",
        )


class SpiritRow(RuleRow, frozen=True, kw_only=True):
    # Added to its Force for an attribute, and to twice its Force for initiative.
    adds: dict[Attribute, int] = field(default_factory=dict)
    initiative: int = 0
    # Beside those that every spirit has.
    skills: tuple[Skill, ...] = ()
    powers: tuple[PowerText, ...]
    optional: tuple[PowerText, ...]
    # One of its summoner's spells may be an optional power.
    learns_spells: bool = False
    # The spells that it can aid, for a tradition that resists Drain with Logic and for any other.
    hermetic: Literal["", SpellCategory] = ""
    shamanic: Literal["", SpellCategory] = ""

    def numbers(self) -> str:
        return figures(
            *(figure(f"{key[:3].upper()} F", adds) for key, adds in self.adds.items()),
            f"{figure('initiative 2F', self.initiative) or 'initiative 2F'} +2d6",
            ", ".join(self.powers),
            f"optional: {', '.join(self.optional)}",
        )


POWERS = table("powers", PowerRow, "critter power")
SPIRITS = table("spirits", SpiritRow, "type of spirit")
