"""A Shadowrun 2 encounter."""

from typing import ClassVar, Literal

from msgspec import Struct, field

from bot.model.names import slug
from bot.model.record import Entry
from bot.model.requests import Attack
from bot.model.terms import Term
from bot.rules.sr2.contender import Contender, Phased
from bot.rules.sr2.rows import LOCATIONS, Location
from bot.rules.sr2.wounds import BOXES, SERIOUS, TRACK, Damage

Riding = Literal["", "seated", "running"]
ATTRIBUTES = ("body", "quickness", "strength", "intelligence", "willpower", "charisma")


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    damage: Damage = Damage(0, 0)
    is_melee: bool = False
    skill: str = ""
    modes: tuple[str, ...] = ("SA", "BF", "FA")
    hands: int = 1
    reach: int = 0
    rc: int = 0
    # The metres at which each range band ends, for a map. Empty is the usual for its size.
    ranges: tuple[int, ...] = ()
    # A gun with none never runs dry.
    capacity: int = 0
    rounds: int = 0
    smartlink: bool = False
    laser_sight: bool = False
    # The way that it was last fired.
    strike: str = ""

    @property
    def uses(self) -> str:
        return self.skill or ("armed-combat" if self.is_melee else "firearms")


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str
    # Added to every action's target number.
    tn: int = 0
    # The turn after which it ends, or 0 for no end.
    until: int = 0


class LastChoice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Of their last attack, with which the action panel opens."""

    target: int = 0
    # The names of the weapon and of the called location.
    weapon: str = ""
    shot: str = ""
    pool_dice: int = 0


class Combatant(Contender, frozen=True, kw_only=True):
    defaults: ClassVar[dict[str, int]] = dict.fromkeys(ATTRIBUTES, 3) | {"initiative-dice": 1}
    pool_name: ClassVar[str] = "Combat Pool"

    # The last is in hand, unless `unarmed`.
    weapons: tuple[Weapon, ...] = ()
    unarmed: bool = False
    effects: tuple[Effect, ...] = ()
    pace: Literal["", "walking", "running"] = ""
    # Their part in the channel's chase, which the resolver keeps true.
    riding: Riding = ""
    in_cover: bool = False
    # Metres across the map since their turn began.
    moved: int = 0
    aims: int = 0
    # In this phase.
    fired: int = 0
    # In this phase.
    shot_at: tuple[int, ...] = ()
    ranges: dict[str, int] = field(default_factory=dict)
    last_choice: LastChoice = LastChoice()

    @property
    def reaction(self) -> int:
        return self.stats.get("reaction", (self.stat("quickness") + self.stat("intelligence")) // 2)

    @property
    def pool(self) -> int:
        natural = sum(map(self.stat, ("quickness", "intelligence", "willpower"))) // 2
        return self.stats.get("combat-pool", natural)

    @property
    def status(self) -> Literal["up", "down", "dead"]:
        if self.stat("physical") > TRACK + self.stat("body"):
            return "dead"
        return "up" if self.is_conscious else "down"

    @property
    def in_hand(self) -> Weapon | None:
        return self.weapons[-1] if self.weapons and not self.unarmed else None

    @property
    def gait(self) -> str:
        """A runner in a chase runs, whatever they do with their phase in the fight."""
        return "running" if self.riding == "running" else self.pace

    @property
    def seriously_wounded(self) -> list[Location]:
        return [row for row in LOCATIONS if self.stat(row.id) >= BOXES[SERIOUS]]

    def is_weapon_side(self, location: Location) -> bool:
        return location.id.startswith("left" if self.stat("left-handed") else "right")

    def has_serious(self, part: str) -> bool:
        return any(row.part == part for row in self.seriously_wounded)

    def has(self, effect: str) -> bool:
        return any(slug(each.name) == effect for each in self.effects)


class Blow(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An attack that is rolled and waits for its target."""

    id: int
    attacker: int
    target: int
    successes: int
    damage: Damage
    is_melee: bool = False
    reach: int = 0
    location: str = ""
    # The GM allowed it to an attacker who was down.
    forced: bool = False
    # They change the target's own test.
    terms: tuple[Term, ...] = ()


class Exchange(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One attack command's card, kept while any of its blows has yet to land."""

    id: int
    title: str
    attackers: tuple[int, ...]
    entries: tuple[Entry, ...]
    blows: tuple[Blow, ...]


class LastAttack(Struct, frozen=True):
    exchange: int
    request: Attack


class Encounter(Phased[Combatant], frozen=True, kw_only=True, tag="sr2"):
    # The id of a modifier.
    light: str = ""
    # The range between those who have none remembered.
    band: int = 0
    exchanges: tuple[Exchange, ...] = ()
    last_attack: LastAttack | None = None
