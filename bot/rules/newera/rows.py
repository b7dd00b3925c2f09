"""NewEra's tables."""

from typing import Annotated, Literal

from msgspec import Struct, field

from bot.errors import Refusal
from bot.model.names import matches
from bot.model.wording import counted, listed, signed
from bot.rules.common.row_fields import Prose, refers_to
from bot.rules.common.tables import R, RuleRow, RuleTable, load_table

GAME = "NewEra"
PACKAGE = "bot.rules.newera"
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

# What falls: the weapon in the hand that was hit, or all that is held.
Drop = Literal["", "hand", "all"]

# Words that name something. table_check.py says where each kind is looked up.
Ability = Annotated[str, refers_to("ability")]
ActId = Annotated[str, refers_to("action")]
Amount = Annotated[str, refers_to("amount")]
CheckId = Annotated[str, refers_to("check")]
ConditionId = Annotated[str, refers_to("condition")]
DamageTypeId = Annotated[str, refers_to("damage type")]
Scope = Annotated[str, refers_to("scope")]


class Effect(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """One thing that a hit does: a `condition`, a `drop`, damage to an `ability`, or `injury`."""

    condition: ConditionId = ""
    drop: Drop = ""
    ability: Ability = ""
    # Taken off the maximum HP.
    injury: Amount = ""
    # Its size, unless `per` gives it.
    level: Amount = "1"
    # Its size is one for each so much damage dealt.
    per: int = 0
    # How long the condition lasts.
    rounds: Amount = ""
    # The damage that it needs, and of which types. With none, any.
    at_least: int = 0
    types: tuple[DamageTypeId, ...] = ()
    # An Endurance save avoids it.
    save: bool = False


class HarmRow(RuleRow, frozen=True, kw_only=True):
    hit: tuple[Effect, ...] = ()
    critical: tuple[Effect, ...] = ()


class LocationRow(HarmRow, frozen=True, kw_only=True):
    penalty: int
    # What one of the two is called, if there are two.
    paired: Prose = ""
    # Aiming at it gives the target an opportunity frame.
    opening: bool = False
    beheads: bool = False

    def numbers(self) -> str:
        return f"{signed(self.penalty)} to the check, 1 more frame"


class DamageTypeRow(HarmRow, frozen=True, kw_only=True):
    # The armor that counts against it.
    armor: Literal["all", "worn", "none"]

    def numbers(self) -> str:
        return f"armor that counts: {self.armor}"


class ConditionRow(RuleRow, frozen=True, kw_only=True):
    # Explains a name of our own on the tracker.
    gist: Prose = ""
    # Its highest level.
    most: int = 1
    # A new source adds its levels. Otherwise the higher holds.
    adds: bool = False
    # It is had for each side. With both, the checks that it modifies fail.
    paired: bool = False
    # The damage of each level, each turn.
    tick: Amount = ""
    bars: tuple[Literal["actions", "reactions"], ...] = ()
    # With no duration of its own, it ends as its bearer's turn begins.
    until_turn: bool = False
    halves_speed: bool = False
    drop: Drop = ""
    # Its bearer falls prone.
    fells: bool = False
    # It leaves Perception by another sense alone.
    of_sight: bool = False
    modifiers: dict[CheckId, int] = field(default_factory=dict)
    advantage: tuple[Scope, ...] = ()
    disadvantage: tuple[Scope, ...] = ()
    # The actions that take it off, and those that take off a level.
    ended_by: tuple[ActId, ...] = ()
    eased_by: tuple[ActId, ...] = ()


class SkillRow(RuleRow, frozen=True, kw_only=True):
    abilities: tuple[Ability, ...]
    save: bool = False

    def numbers(self) -> str:
        return " + ".join(["d20", "level", *map(str.title, self.abilities)])


class AttackRow(RuleRow, frozen=True, kw_only=True):
    skill: CheckId
    frames: int
    # The hands on the weapon.
    hands: int = 0
    power: bool = False
    firearm: bool = False

    def numbers(self) -> str:
        return f"{counted(self.frames, 'frame')}, {self.skill.title()}"


class ActRow(RuleRow, frozen=True, kw_only=True):
    """What /act takes. A row with no code in actions/acts.py is played from its data alone."""

    frames: int = 0
    # The check that it takes, and the total that succeeds.
    skill: CheckId = ""
    difficulty: int = 0
    # Conditions that success puts on. One that it takes off names it in `ended-by`.
    puts_on: tuple[ConditionId, ...] = ()
    # It has a patient, who may be someone else.
    treats: bool = False
    # It may be the work of someone outside the fight.
    offstage: bool = False
    # An action whose cures it also brings, besides mending ability damage and injury.
    includes: ActId = ""

    def numbers(self) -> str:
        check = f", {self.skill.title()} {self.difficulty}" if self.skill else ""
        return counted(self.frames, "frame") + check


class ReactionRow(RuleRow, frozen=True, kw_only=True):
    # With none, nothing is rolled and no reaction frame is spent.
    skill: CheckId = ""
    needs: Literal["", "shield", "weapon"] = ""

    def numbers(self) -> str:
        return f"1 reaction frame, {self.skill.title()}" if self.skill else ""


class WeaponRow(RuleRow, frozen=True, kw_only=True):
    damage: Amount = "0"
    # Its damage in two hands, if it can be held either way.
    two_handed: Amount = ""
    type: DamageTypeId = "bludgeoning"
    hands: int = 1
    firearm: bool = False
    # A shield's rating.
    shield: int = 0

    def numbers(self) -> str:
        if self.shield:
            return f"rating {self.shield}"
        both = f", {self.two_handed} in two" if self.two_handed else ""
        return f"{self.damage} {self.type} in {counted(self.hands, 'hand')}{both}"


def _load(name: str, row_type: type[R], what: str) -> RuleTable[R]:
    return load_table(PACKAGE, name, row_type, what)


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
