"""A Shadowrun 5 combatant, and the numbers that follow from its sheet."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.model.encounter import BaseCombatant
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.kinds import DEFAULT_KIND, KINDS, KindRow
from bot.rules.sr5.state.abilities import Abilities
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.matrix import (
    NO_PRESENCE,
    SIM_INITIATIVE_DICE,
    Presence,
    interface_of,
    matrix_initiative,
)
from bot.rules.sr5.state.powers import Plane, Power
from bot.rules.sr5.state.ride import Ride
from bot.rules.sr5.state.rigging import NO_RIGGING, Rigging
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.scene import Distance
from bot.rules.sr5.state.turns import Budget, Initiative, Opening, ThisTurn
from bot.rules.sr5.state.weapon import Weapon

ATTRIBUTES = (
    "body",
    "agility",
    "reaction",
    "strength",
    "willpower",
    "logic",
    "intuition",
    "charisma",
    "edge",
)
PILOTED = ("agility", "reaction", "willpower", "logic", "intuition", "charisma")
DEFAULTS = dict.fromkeys(ATTRIBUTES, 3) | {"essence": 6, "initiative-dice": 1, "pilot": 3}
DEFAULTS_BY_KIND = {row.id: DEFAULTS | row.defaults for row in KINDS}
# What an astral form rolls in place of each physical attribute.
ASTRAL_STAND_INS = {"body": "willpower", "agility": "logic", "reaction": "intuition", "strength": "charisma"}
ASTRAL_INITIATIVE_DICE = 3
BOXES_A_WOUND = 3
MOST_BOOST = 4
MOST_INITIATIVE_DICE = 5
SHEET_LIMITS = ("physical", "mental", "social", "astral")

Cover = Literal["none", "partial", "good"]
Status = Literal["up", "down", "dead"]


class EdgeEdits(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How far editing the stats has moved Edge, which a saved sheet must not take for burnt or spent."""

    rating: int = 0
    left: int = 0


class Combatant(BaseCombatant, frozen=True, kw_only=True):
    # The sheet
    kind: str = DEFAULT_KIND  # a row of kinds.toml; rules ask its `traits`
    grunt: bool = False
    metatype: str = ""
    stats: dict[str, int] = field(default_factory=dict)  # every number of the stat line that was given
    abilities: Abilities = Abilities()
    driver: int | None = None  # who works it, if it is a vehicle or drone
    rigging: Rigging = NO_RIGGING
    matrix: Presence = NO_PRESENCE
    summoner: int | None = None  # whose `spirits` it is one of
    weapons: tuple[Weapon, ...] = ()
    main_hand: str = ""
    off_hand: str = ""

    # Its condition
    physical: int = 0  # boxes filled
    stun: int = 0
    physical_drain: int = 0  # how many of those are Drain, which only rest heals
    stun_drain: int = 0
    slain: bool = False  # a grunt whose full monitor means dead, not down
    treated: bool = False  # these wounds have had their First Aid, or a Heal spell that bars it
    spell_healed: bool = False  # the Physical ones have had their Heal spell
    recovery_dice: int | None = None  # what Medicine adds to rest; None until these wounds have had it
    beyond_regeneration: tuple[int, int] = (0, 0)  # the Physical and Stun boxes that the power cannot heal
    edge_left: int = 0
    edge_edits: EdgeEdits = EdgeEdits()
    declared_edge: tuple[str, ...] = ()  # uses of Edge declared ahead of a roll
    effects: tuple[Effect, ...] = ()
    unaware: bool = False

    # Where it is
    cover: Cover = "none"
    barrier: str = "furniture"  # what the cover is made of
    distances: dict[str, Distance] = field(default_factory=dict)
    ride: Ride | None = None

    # What it has done
    initiative: Initiative = Initiative()
    this_turn: ThisTurn = ThisTurn()
    budget: Budget = Budget()
    recoil: int = 0  # rounds fired since it last steadied
    aims: tuple[str, ...] = ()  # what each Take Aim was for: dice or accuracy
    aimed_with: str = ""  # the weapon of those aims
    defenses: int = 0  # made since its last phase
    openings: tuple[Opening, ...] = ()

    @property
    def traits(self) -> KindRow:
        return KINDS.rows[self.kind]

    @property
    def is_equipment(self) -> bool:
        return self.traits.piloted

    @property
    def is_retainer(self) -> bool:
        return self.is_equipment or self.summoner is not None or self.traits.virtual

    @property
    def has_a_place(self) -> bool:
        return not self.traits.virtual

    def stat(self, key: str) -> int:
        """A number as the sheet has it."""
        if key in self.stats:
            return self.stats[key]
        return DEFAULTS_BY_KIND[self.kind].get(key, 0)

    def rating(self, key: str) -> int:
        """A number as it is rolled now."""
        if key in PILOTED and self.traits.piloted:
            return self.stat("pilot")
        rating = self.stat(key)
        if self.effects:
            if key in ATTRIBUTES and key != "edge" and self.has("astral"):
                return self._astral_rating(key)
            rating += self.change_to(key)
        if key in ("agility", "reaction") and (load := self.stat("armor-accessories")):
            rating -= max(load - self.stat("strength"), 0) // 2
        if key == "agility" and (entangled := self.effect("entangled")):
            rating -= entangled.power
        return max(rating, 0)

    def _astral_rating(self, attribute: str) -> int:
        key = ASTRAL_STAND_INS.get(attribute, attribute)
        return max((self.force if self.traits.conjured else self.stat(key)) + self.change_to(key), 0)

    @property
    def force(self) -> int:
        """A spirit's."""
        return self.stat("spirit-force") or self.stat("magic")

    @property
    def plane(self) -> Plane:
        if not self.effects:
            return "physical"
        return "astral" if self.has("astral") else "perceiving" if self.has("perceiving") else "physical"

    def power(self, power_id: str, of: str | None = None) -> Power | None:
        for power in self.abilities.powers:
            if power.id == power_id and of in (None, power.of):
                return power
        return None

    def change_to(self, key: str) -> int:
        """What effects add to a number. However many raise an attribute, it gains 4 at most."""
        changes = [effect.changes[key] for effect in self.effects if key in effect.changes]
        if not changes:
            return 0
        gained = sum(change for change in changes if change > 0)
        if key in ("initiative-bonus", "initiative-dice") and self.power("improved-reflexes"):
            # It excludes what a spell would add.
            gained -= sum(max(each.changes.get(key, 0), 0) for each in self.effects if each.casting)
        room = max(MOST_BOOST - self.abilities.granted.get(key, 0), 0)
        lost = sum(change for change in changes if change < 0)
        return (min(gained, room) if key in ATTRIBUTES else gained) + lost

    @property
    def is_changed(self) -> bool:
        """Whether any effect changes a number of the sheet."""
        return bool(self.effects) and any(effect.changes for effect in self.effects)

    @property
    def unchanged(self) -> "Combatant":
        """As they would be without such effects."""
        return replace(self, effects=tuple(each for each in self.effects if not each.changes))

    @property
    def for_derived_values(self) -> "Combatant":
        """Without the changes that count only in pools."""
        if not self.is_changed:
            return self
        return replace(self, effects=tuple(each for each in self.effects if not EFFECTS[each.id].pools_only))

    @property
    def initiative_base(self) -> int:
        who = self.for_derived_values
        if parts := matrix_initiative(who):
            return sum(parts.values())
        return who.rating("reaction") + who.rating("intuition") + who.initiative_bonus

    @property
    def initiative_bonus(self) -> int:
        return 0 if self.has("astral") else self.stat("initiative-bonus") + self.change_to("initiative-bonus")

    @property
    def initiative_dice(self) -> int:
        if self.has("astral"):
            return ASTRAL_INITIATIVE_DICE
        if self.effects and (dice := SIM_INITIATIVE_DICE.get(interface_of(self))):
            return dice
        return min(self.rating("initiative-dice"), MOST_INITIATIVE_DICE)

    @property
    def armor(self) -> int:
        """All of it, hardened included."""
        return self.ordinary_armor + self.stat("hardened")

    @property
    def ordinary_armor(self) -> int:
        return self.rating("armor") + min(self.stat("armor-accessories"), self.stat("strength"))

    @property
    def physical_limit(self) -> int:
        return self._limit("physical-limit", "strength", "body", "reaction")

    @property
    def mental_limit(self) -> int:
        return self._limit("mental-limit", "logic", "intuition", "willpower")

    @property
    def social_limit(self) -> int:
        return self._limit("social-limit", "charisma", "willpower", "essence")

    def _limit(self, key: str, doubled: str, second: str, third: str) -> int:
        """One that the sheet gives outright moves with its attributes, as one that is worked out does."""

        def worked_out(who: Combatant) -> int:
            return part_of(2 * who.rating(doubled) + who.rating(second) + who.rating(third), 3)

        if not self.is_changed:
            return self.stat(key) or worked_out(self)
        offset = self.stat(key) - worked_out(self.unchanged) if self.stat(key) else 0
        return max(worked_out(self.for_derived_values) + offset + self.change_to(key), 1)

    def limit(self, name: str) -> int:
        """One of SHEET_LIMITS."""
        limits = {"physical": self.physical_limit, "mental": self.mental_limit, "social": self.social_limit}
        return max(self.mental_limit, self.social_limit) if name == "astral" else limits[name]

    @property
    def physical_boxes(self) -> int:
        """For a grunt or a machine, its only monitor."""
        body = max(self.stat("body"), self.stat("willpower")) if self.grunt else self.stat("body")
        boxes = self.stat("physical-boxes") or self.traits.boxes + part_of(body, 2)
        if not self.is_changed:
            return boxes
        return self._resized(boxes, "body", "willpower") if self.grunt else self._resized(boxes, "body")

    @property
    def stun_boxes(self) -> int:
        boxes = self.stat("stun-boxes") or 8 + part_of(self.stat("willpower"), 2)
        return self._resized(boxes, "willpower") if self.is_changed else boxes

    def _resized(self, boxes: int, *attributes: str) -> int:
        """A monitor, after what effects have done to the best of these attributes."""
        who = self.for_derived_values
        was = max(who.stat(each) for each in attributes)
        now = max(max(who.stat(each) + who.change_to(each), 0) for each in attributes)
        return max(boxes + part_of(now, 2) - part_of(was, 2), 1)

    @property
    def has_one_monitor(self) -> bool:
        return self.grunt or not self.traits.takes_stun

    @property
    def status(self) -> Status:
        # An attack asks this some twenty times, so no monitor is sized that has nothing on it.
        if not (self.physical or self.stun):
            return "up"
        if self.traits.conjured:
            marked = self.physical + self.stun if self.grunt else self.physical
            return "dead" if marked >= self.physical_boxes or self.stun >= self.stun_boxes else "up"
        if self.has_one_monitor:
            if self.physical + self.stun < self.physical_boxes:
                return "up"
            return "dead" if self.slain or not self.traits.alive else "down"
        if self.physical and (overflow := self.physical - self.physical_boxes) >= 0:
            return "dead" if overflow > self.stat("body") else "down"
        return "down" if self.stun >= self.stun_boxes else "up"

    @property
    def is_up(self) -> bool:
        return self.status == "up"

    @property
    def wound_boxes(self) -> int:
        """All that are filled, but for Drain."""
        return self.physical + self.stun - self.physical_drain - self.stun_drain

    @property
    def is_overcome(self) -> bool:
        """Whether a spell has taken an attribute to 0, or unreal boxes fill a monitor."""
        changes = [each for effect in self.effects if effect.spell for each in effect.changes.items()]
        if any(key in ATTRIBUTES and change < 0 and not self.rating(key) for key, change in changes):
            return True
        if not changes or not (unreal := self.change_to("unreal-boxes")):
            return False
        if self.has_one_monitor:
            return self.physical + self.stun + unreal >= self.physical_boxes
        return self.physical + unreal >= self.physical_boxes or self.stun + unreal >= self.stun_boxes

    @property
    def wound_modifier(self) -> int:
        unreal = self.change_to("unreal-boxes") if self.effects else 0
        if not (self.physical or self.stun or unreal) or not self.traits.alive:
            return 0
        physical = self.physical + unreal
        if physical:
            physical = min(physical, self.physical_boxes)
        stun = min(self.stun + unreal, self.stun_boxes) if unreal and not self.grunt else self.stun
        per_wound = self.stat("wound-boxes") or BOXES_A_WOUND
        ignored = self.rating("pain-tolerance")
        modifier = 0
        for boxes in (physical + stun,) if self.grunt else (physical, stun):
            if boxes > ignored:
                modifier -= (boxes - ignored) // per_wound
        return 2 * modifier if self.has("nausea") else modifier

    @property
    def walk_rate(self) -> int:
        return self._rate(2)

    @property
    def run_rate(self) -> int:
        return self._rate(4) + sum(self.this_turn.sprints)

    def _rate(self, factor: int) -> int:
        if fixed := self.change_to("movement-fixed"):
            return fixed
        halved = any(EFFECTS[effect.id].halves_movement for effect in self.effects)
        metres = factor * self.for_derived_values.rating("agility") * (self.change_to("movement-times") or 1)
        return part_of(metres, (2 if halved else 1) * (self.change_to("movement-divided-by") or 1))

    def effect(self, effect_id: str) -> Effect | None:
        for effect in self.effects:
            if effect.id == effect_id:
                return effect
        return None

    def has(self, effect_id: str) -> bool:
        return bool(self.effects) and self.effect(effect_id) is not None

    def weapon(self, name: str) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.name == name:
                return weapon
        return None

    @property
    def in_hand(self) -> Weapon | None:
        return self.weapon(self.main_hand or self.off_hand)

    @property
    def held(self) -> list[Weapon]:
        return [weapon for name in (self.main_hand, self.off_hand) if (weapon := self.weapon(name))]

    @property
    def melee_weapon(self) -> Weapon | None:
        for weapon in self.held:
            if weapon.is_melee and not weapon.is_bare:
                return weapon
        return None
