"""NewEra's tables."""

from typing import Literal

from msgspec import Struct, field

from bot.errors import Refusal
from bot.model.names import matches
from bot.model.wording import counted, listed, signed
from bot.rules.common.tables import R, RuleRow, RuleTable, load_table

GAME = "NewEra"
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

Drop = Literal["", "hand", "all"]


class Effect(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """One thing that a hit does: a `condition`, a `drop`, damage to an `ability`, or `injury`.

    Its size is `level`, or with `per` one for each so much damage dealt. It needs `at_least` that
    much damage, of one of `types` if any are listed. With `save`, an Endurance save avoids it.
    """

    condition: str = ""
    drop: Drop = ""
    ability: str = ""
    injury: str = ""
    level: str = "1"
    per: int = 0
    rounds: str = ""
    at_least: int = 0
    types: tuple[str, ...] = ()
    save: bool = False


class HarmRow(RuleRow, frozen=True, kw_only=True):
    hit: tuple[Effect, ...] = ()
    critical: tuple[Effect, ...] = ()


class LocationRow(HarmRow, frozen=True, kw_only=True):
    """`paired` names one of the two. An `opening` gives the target an opportunity frame."""

    penalty: int
    paired: str = ""
    opening: bool = False
    beheads: bool = False

    def numbers(self) -> str:
        return f"{signed(self.penalty)} to the check, 1 more frame"


class DamageTypeRow(HarmRow, frozen=True, kw_only=True):
    armor: Literal["all", "worn", "none"]

    def numbers(self) -> str:
        return f"armor that counts: {self.armor}"


class ConditionRow(RuleRow, frozen=True, kw_only=True):
    """It has levels up to `most`, which a new source `adds` to or else only raises.

    A `paired` one is had for each side, and with both, the checks that it modifies fail.
    One `of_sight` leaves Perception by another sense alone.
    `ended_by` and `eased_by` name actions. `gist` explains a name of our own on the tracker.
    """

    gist: str = ""
    most: int = 1
    adds: bool = False
    paired: bool = False
    tick: str = ""
    bars: tuple[Literal["actions", "reactions"], ...] = ()
    until_turn: bool = False
    halves_speed: bool = False
    drop: Drop = ""
    fells: bool = False
    of_sight: bool = False
    modifiers: dict[str, int] = field(default_factory=dict)
    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    ended_by: tuple[str, ...] = ()
    eased_by: tuple[str, ...] = ()


class SkillRow(RuleRow, frozen=True, kw_only=True):
    abilities: tuple[str, ...]
    save: bool = False

    def numbers(self) -> str:
        return " + ".join(["d20", "level", *map(str.title, self.abilities)])


class AttackRow(RuleRow, frozen=True, kw_only=True):
    skill: str
    frames: int
    hands: int = 0
    power: bool = False
    firearm: bool = False

    def numbers(self) -> str:
        return f"{counted(self.frames, 'frame')}, {self.skill.title()}"


class ActRow(RuleRow, frozen=True, kw_only=True):
    """One that `treats` has a patient. An `offstage` one may be the work of someone outside the fight."""

    frames: int = 0
    skill: str = ""
    difficulty: int = 0
    treats: bool = False
    offstage: bool = False
    includes: str = ""

    def numbers(self) -> str:
        check = f", {self.skill.title()} {self.difficulty}" if self.skill else ""
        return counted(self.frames, "frame") + check


class ReactionRow(RuleRow, frozen=True, kw_only=True):
    skill: str = ""
    needs: Literal["", "shield", "weapon"] = ""

    def numbers(self) -> str:
        return f"1 reaction frame, {self.skill.title()}" if self.skill else ""


class WeaponRow(RuleRow, frozen=True, kw_only=True):
    damage: str = "0"
    two_handed: str = ""
    type: str = "bludgeoning"
    hands: int = 1
    firearm: bool = False
    shield: int = 0

    def numbers(self) -> str:
        if self.shield:
            return f"rating {self.shield}"
        both = f", {self.two_handed} in two" if self.two_handed else ""
        return f"{self.damage} {self.type} in {counted(self.hands, 'hand')}{both}"


def _load(name: str, row_type: type[R], what: str) -> RuleTable[R]:
    return load_table("bot.rules.newera", name, row_type, what)


LOCATIONS = _load("locations", LocationRow, "called shot")
DAMAGE_TYPES = _load("damage_types", DamageTypeRow, "damage type")
CONDITIONS = _load("conditions", ConditionRow, "condition")
SKILLS = _load("skills", SkillRow, "skill")
ATTACKS = _load("attacks", AttackRow, "attack")
ACTS = _load("acts", ActRow, "action")
REACTIONS = _load("reactions", ReactionRow, "reaction")
WEAPONS = _load("weapons", WeaponRow, "weapon")
SWITCHES = _load("switches", RuleRow, "switch")
TOPICS = _load("topics", RuleRow, "rule")
TABLES = (LOCATIONS, ATTACKS, ACTS, REACTIONS, CONDITIONS, DAMAGE_TYPES, SKILLS, WEAPONS, SWITCHES, TOPICS)

# What a check can be made with: a skill, a save or a bare ability.
CHECKS = RuleTable(
    "check", [*SKILLS, *(SkillRow(id=each, name=each.title(), abilities=(each,)) for each in ABILITIES)]
)


def not_offered(what: str, offered: str) -> Refusal:
    return Refusal(f"This channel's fight uses {GAME}, which has no {what}. {offered}")


def find_row(typed: str, *tables: RuleTable[R]) -> R:
    """The row so named. Another game's name is refused with what this one offers."""
    found = matches(typed, [each for table in tables for each in table.named])
    if len(found) > 1:
        raise Refusal(
            f"“{typed[:60]}” could be {listed((row.name for _, row in found), 'or')} in {GAME}. Say which."
        )
    if not found:
        offered = ", ".join(row.name for row in tables[0])
        raise not_offered(f"{tables[0].what} called “{typed[:60]}”", f"It offers {offered}.")
    return found[0][1]
