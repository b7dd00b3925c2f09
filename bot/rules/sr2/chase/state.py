"""A chase: one quarry, its pursuers, and the range to each."""

from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from bot.model.record import Entry
from bot.model.terms import Term, nonzero
from bot.rules.sr2.contender import Contender, Phased, jinking_distance
from bot.rules.sr2.wounds import MODERATE, SERIOUS, TRACK, level_of, wound_modifier

QUARRY, PURSUER = "quarry", "pursuer"
STAGES = ("close", "medium", "long", "extreme", "lost")
CLOSE, MEDIUM, LONG, EXTREME, LOST = range(5)
CLOCK_PHASES = 10
# What a crash sets `crashed` to: it tells on this turn and the next.
THIS_TURN = 2
SPEED_PERCENT = {MODERATE: 75, SERIOUS: 50}


class WrongWay(Struct, frozen=True, omit_defaults=True):
    """A pursuer that has not turned since a Double Back."""

    # Since the Double Back, or since the range last grew.
    phases: int = 0
    stopped: bool = False
    receding: bool = False
    has_forced: bool = False


class FromFight(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the fight beside the chase knows of a vehicle and its driver. It is renewed after each step."""

    # Who drove when it was last told.
    driver: int | None = None
    # The driver's own, which a typed `skill` overrides.
    skill: int | None = None
    # How many of the vehicle's boxes of damage came from the fight.
    damage: int = 0
    disabled: bool = False
    # The highest cruising and top speeds that it can still reach.
    speed_caps: dict[str, int] = field(default_factory=dict)
    # The refusal of each maneuver that it cannot try, by the maneuver's id.
    barred: dict[str, str] = field(default_factory=dict)
    # Its driver cannot block, counter or react to another's maneuver.
    cannot_answer: bool = False


class Vehicle(Contender, frozen=True, kw_only=True):
    """A vehicle and its driver, whose wounds are the stats physical and stun."""

    defaults: ClassVar[dict[str, int]] = {
        "handling": 4, "body": 3, "signature": 2, "cruising": 35, "top-speed": 105, "skill": 3,
        "reaction": 3, "intelligence": 3, "driver-body": 3, "initiative-dice": 1,
    }  # fmt: skip
    pool_name: ClassVar[str] = "Control Pool"

    size: str = "car"
    range: int = CLOSE
    in_front: bool = False
    wrong_way: WrongWay | None = None
    has_sprinted: bool = False
    jinks_on_foot: bool = False
    # Counts down by turns.
    crashed: int = 0
    # The speed bid for the next turn.
    bid: int | None = None
    # The most that may be bid for the next turn.
    bid_cap: int | None = None
    # This turn's bid.
    bidden: int | None = None
    # The names of the fight's combatants who ride in it, by id.
    riders: dict[int, str] = field(default_factory=dict)
    # The id of the rider who drives, if one does.
    driver: int | None = None
    # The id and the pool dice of its last maneuver, with which the action panel opens.
    last_maneuver: str = ""
    last_pool_dice: int = 0
    from_fight: FromFight = field(default_factory=FromFight)

    def stat(self, key: str) -> int:
        if key == "skill" and key not in self.stats and self.from_fight.skill:
            return self.from_fight.skill
        return super().stat(key)

    @property
    def is_quarry(self) -> bool:
        return self.side == QUARRY

    @property
    def is_runner(self) -> bool:
        return self.size == "foot"

    @property
    def stage(self) -> str:
        return STAGES[self.range]

    @property
    def reaction(self) -> int:
        return self.stat("reaction") + 2 * self.stat("rig")

    @property
    def initiative_dice(self) -> int:
        return self.stat("initiative-dice") + self.stat("rig")

    @property
    def pool(self) -> int:
        return self.stats.get("control-pool", self.reaction if self.stat("rig") else 0)

    @property
    def spare_dice(self) -> int:
        """The most Control Pool that one test can take."""
        return min(self.pool_left, self.stat("skill"))

    @property
    def is_wrecked(self) -> bool:
        return self.stat("damage") >= TRACK

    @property
    def has_stalled(self) -> bool:
        """Disabled, but whole and with someone at the wheel."""
        return self.from_fight.disabled and self.is_conscious and not self.is_wrecked

    @property
    def can_drive(self) -> bool:
        return self.is_conscious and not self.is_wrecked and not self.from_fight.disabled

    @property
    def can_act(self) -> bool:
        return self.can_drive and self.range != LOST

    @property
    def is_moving(self) -> bool:
        return self.can_drive and self.crashed != THIS_TURN and not self.is_turning and self.speed > 0

    @property
    def can_answer(self) -> bool:
        return self.is_moving and not self.from_fight.cannot_answer

    @property
    def is_turning(self) -> bool:
        """Between the two actions of a Stop and Turn."""
        return self.wrong_way is not None and self.wrong_way.stopped

    @property
    def is_following(self) -> bool:
        """Whether a pursuer is under way in the quarry's direction, and so can gain on it."""
        return self.is_moving and not self.wrong_way

    @property
    def may_force_in_passing(self) -> bool:
        """Once, as it goes by a quarry that has doubled back, and even out of turn."""
        way = self.wrong_way
        return way is not None and not way.has_forced and not way.stopped and self.range == CLOSE

    @property
    def wound_terms(self) -> tuple[Term, ...]:
        return (*super().wound_terms, *nonzero(Term("vehicle damage", wound_modifier(self.stat("damage")))))

    @property
    def toughness(self) -> int:
        return self.stat("body") + self.stat("armor") // 2

    @property
    def cruising(self) -> int:
        return self._slowed("cruising")

    @property
    def top_speed(self) -> int:
        return self._slowed("top-speed")

    @property
    def highest_bid(self) -> int:
        return self.top_speed if self.bid_cap is None else min(self.bid_cap, self.top_speed)

    @property
    def bid_speed(self) -> int:
        return self.cruising if self.bidden is None else min(self.bidden, self.top_speed)

    @property
    def speed(self) -> int:
        """The ground that it covers in a turn."""
        return jinking_distance(self.bid_speed) if self.jink and self.jinks_on_foot else self.bid_speed

    @property
    def speeding(self) -> int:
        return (self.bid_speed > self.cruising) + (self.bid_speed > 2 * self.cruising)

    @property
    def jink_from(self) -> int:
        """What its Jink adds to the TN of its riders' shots."""
        return 0 if self.jinks_on_foot else self.jink_at // 2

    def with_riders(self, riders: dict[int, str]) -> "Vehicle":
        return replace(self, riders=riders, driver=self.driver if self.driver in riders else None)

    def _slowed(self, key: str) -> int:
        speed = self.stat(key) * SPEED_PERCENT.get(min(level_of(self.stat("damage")), SERIOUS), 100) // 100
        return min(speed, self.from_fight.speed_caps.get(key, speed))


class Contest(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A maneuver that has succeeded, and waits for its opponents' answers."""

    id: int
    title: str
    maneuver: str
    actor: int
    successes: int
    opponents: tuple[int, ...]
    mishap_modifier: int = 0
    block_modifier: int = 0
    # The GM allowed it to a vehicle that could not be driven, or to a driver who was barred from it.
    forced: bool = False
    answers: dict[int, str] = field(default_factory=dict)
    entries: tuple[Entry, ...] = ()


class Chase(Phased[Vehicle], frozen=True, kw_only=True, tag="chase"):
    terrain: str = "normal"
    # Where new pursuers start.
    range: int = MEDIUM
    bids: bool = False
    contest: Contest | None = None

    @property
    def quarry(self) -> Vehicle | None:
        return next((each for each in self.combatants.values() if each.is_quarry), None)

    @property
    def pursuers(self) -> list[Vehicle]:
        """Those still in the chase."""
        return [each for each in self.combatants.values() if not each.is_quarry and each.range != LOST]

    def carrying(self, rider_id: int) -> Vehicle | None:
        return next((each for each in self.combatants.values() if rider_id in each.riders), None)


def stages_between(one: Vehicle, other: Vehicle) -> int:
    """The quarry's own range is close, so this serves for two pursuers as well."""
    return LOST if LOST in (one.range, other.range) else abs(one.range - other.range)
