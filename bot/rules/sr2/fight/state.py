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
    """A gun with no `capacity` never runs dry. `strike` is the way it was last fired."""

    name: str
    damage: Damage = Damage(0, 0)
    is_melee: bool = False
    skill: str = ""
    modes: tuple[str, ...] = ("SA", "BF", "FA")
    hands: int = 1
    reach: int = 0
    rc: int = 0
    capacity: int = 0
    rounds: int = 0
    smartlink: bool = False
    laser_sight: bool = False
    strike: str = ""

    @property
    def uses(self) -> str:
        return self.skill or ("armed-combat" if self.is_melee else "firearms")


class Effect(Struct, frozen=True, omit_defaults=True):
    """It adds `tn` to every action's target number, and ends after turn `until` unless that is 0."""

    name: str
    tn: int = 0
    until: int = 0


class Combatant(Contender, frozen=True, kw_only=True):
    """The last of `weapons` is in hand, unless `unarmed`. `fired` and `shot_at` are of this phase.

    `riding` is their part in the channel's chase, which the resolver keeps true.
    """

    defaults: ClassVar[dict[str, int]] = dict.fromkeys(ATTRIBUTES, 3) | {"initiative-dice": 1}
    pool_name: ClassVar[str] = "Combat Pool"

    weapons: tuple[Weapon, ...] = ()
    unarmed: bool = False
    effects: tuple[Effect, ...] = ()
    pace: Literal["", "walking", "running"] = ""
    riding: Riding = ""
    in_cover: bool = False
    aims: int = 0
    fired: int = 0
    shot_at: tuple[int, ...] = ()
    ranges: dict[str, int] = field(default_factory=dict)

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
    """An attack that is rolled and waits for its target. `terms` change the target's own test."""

    id: int
    attacker: int
    target: int
    successes: int
    damage: Damage
    is_melee: bool = False
    reach: int = 0
    location: str = ""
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
    """`light` is the id of a modifier, and `band` the range between those with none remembered."""

    light: str = ""
    band: int = 0
    exchanges: tuple[Exchange, ...] = ()
    last_attack: LastAttack | None = None
