"""A NewEra sheet, with what it holds and what ails it."""

from bisect import bisect_right
from typing import Literal

from msgspec import Struct, field

from bot.model.encounter import BaseCombatant
from bot.rules.newera.rows import ABILITIES, CONDITIONS, ConditionRow
from bot.rules.newera.state.formula import Formula

Side = Literal["", "right", "left"]
SIDES: tuple[Side, ...] = ("right", "left")
DEFAULTS = {**dict.fromkeys(ABILITIES, 10), "max-hp": 20, "max-life": 10, "speed": 6, "action-frames": 3}
# The lowest score of each modifier from −3 up.
MODIFIER_STEPS = (5, 7, 9, 10, 12, 13, 15, 17, 19, 21, 24, 27, 30)
LOWEST_MODIFIER = -4


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A weapon or a shield."""

    name: str
    damage: Formula
    type: str
    # Its damage in both hands. A weapon that has this suits one hand or both.
    two_handed: Formula | None = None
    bonus: int = 0
    hands: int = 1
    firearm: bool = False
    # Its rating as a shield, if it is one.
    shield: int = 0
    held: tuple[Side, ...] = ()
    dropped: bool = False


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    level: int = 1
    side: Side = ""
    # Counts down as its bearer's turns end.
    rounds: int = 0
    # It began in this turn, which does not count against `rounds`.
    fresh: bool = False
    # No treatment ends it.
    permanent: bool = False
    # This, `modifier` and `scope` are the GM's own, from /effect add.
    name: str = ""
    modifier: int = 0
    scope: str = ""

    @property
    def row(self) -> ConditionRow:
        return CONDITIONS[self.id]

    @property
    def identity(self) -> tuple[str, str]:
        """Only the GM's own conditions have a `name`, which tells them apart."""
        return self.id, self.name

    @property
    def title(self) -> str:
        return self.name or self.row.name


class LastChoice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Of their last attack, with which the action panel opens."""

    # Its id, so that even a miss out of turn leaves a trace, and a second tap is known for one.
    strike: int = 0
    target: int = 0
    unarmed: bool = False
    # The names of the kind of attack, if one was chosen, and of the called location.
    action: str = ""
    shot: str = ""


class Combatant(BaseCombatant, frozen=True, kw_only=True):
    stats: dict[str, int] = field(default_factory=dict)
    # What is taken off `stats`: ability damage, and injury to max-hp.
    losses: dict[str, int] = field(default_factory=dict)
    hp: int = DEFAULTS["max-hp"]
    life: int = DEFAULTS["max-life"]
    temp_hp: int = 0
    weapons: tuple[Weapon, ...] = ()
    conditions: tuple[Condition, ...] = ()
    score: int | None = None
    acted: bool = False
    frames: int = DEFAULTS["action-frames"]
    reactions: int = 1
    # This turn's actions.
    done: tuple[str, ...] = ()
    last_choice: LastChoice = LastChoice()

    def stat(self, key: str) -> int:
        return self.stats.get(key, DEFAULTS.get(key, 0)) - self.losses.get(key, 0)

    def modifier(self, ability: str) -> int:
        return LOWEST_MODIFIER + bisect_right(MODIFIER_STEPS, self.stat(ability))

    def level(self, condition_id: str) -> int:
        return sum(each.level for each in self.conditions if each.id == condition_id)

    def has(self, condition_id: str, side: Side = "") -> bool:
        return any(each.id == condition_id and side in ("", each.side) for each in self.conditions)

    def barred_from(self, what: str) -> str:
        """The state that keeps them from "actions" or "reactions", if any."""
        if self.status != "up":
            return self.health
        return next((each.title.lower() for each in self.conditions if what in each.row.bars), "")

    @property
    def failed_ability(self) -> str:
        return next((each for each in ABILITIES if self.stat(each) < 1), "")

    @property
    def is_dead(self) -> bool:
        return self.life <= 0 or (self.hp <= 0 and bool(self.stat("monster")))

    @property
    def is_dying(self) -> bool:
        return not self.is_dead and (self.hp <= 0 or bool(self.failed_ability))

    @property
    def can_act(self) -> bool:
        return self.status == "up"

    @property
    def status(self) -> Literal["up", "down", "dead"]:
        return "dead" if self.is_dead else "down" if self.is_dying or self.has("unconscious") else "up"

    @property
    def health(self) -> str:
        if self.status != "up":
            return "dead" if self.is_dead else "dying" if self.is_dying else "unconscious"
        most = self.stat("max-hp")
        return "unhurt" if self.hp >= most else "hurt" if self.hp * 2 > most else "badly hurt"

    @property
    def passive_agility(self) -> int:
        return max(self.stat("dexterity") - self.stat("size"), 0) if self.status == "up" else 0

    @property
    def initiative_modifier(self) -> int:
        return max(self.modifier("dexterity"), self.modifier("wisdom")) + self.stat("initiative-bonus")

    @property
    def speed(self) -> int:
        return self.stat("speed") // (2 if any(each.row.halves_speed for each in self.conditions) else 1)

    @property
    def usable_hands(self) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if not self.has("disabled-hand", side))

    def held_in(self, side: Side) -> Weapon | None:
        return next((each for each in self.weapons if side in each.held), None)

    @property
    def in_hand(self) -> Weapon | None:
        return next((each for each in map(self.held_in, SIDES) if each and not each.shield), None)

    @property
    def shield(self) -> Weapon | None:
        return next((each for each in self.weapons if each.shield and each.held), None)
