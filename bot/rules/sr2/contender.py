"""What a fighter and a driver share: stats, wounds, a pool of spare dice and a place in the phases."""

from typing import ClassVar, Generic, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from bot.model.encounter import BaseCombatant, BaseEncounter
from bot.model.record import Bar
from bot.model.terms import Term, nonzero, total
from bot.rules.sr2.wounds import LEVELS, TRACK, level_of, wound_modifier

PHASES_APART = 10
SIMPLE_ACTIONS = 2


class Contender(BaseCombatant, frozen=True, kw_only=True):
    defaults: ClassVar[dict[str, int]] = {}
    pool_name: ClassVar[str] = ""

    stats: dict[str, int] = field(default_factory=dict)
    # The next phase to act on.
    score: int | None = None
    # How many they have had this turn.
    phases: int = 0
    # How many they have taken in this phase.
    actions: int = 0
    # The id of the turn within which they struck from hiding, and so took their own.
    sprang_in: int = 0
    pool_spent: int = 0
    jink: int = 0

    def stat(self, key: str) -> int:
        return self.stats.get(key, self.defaults.get(key, 0))

    def with_stats(self: "P", numbers: dict[str, int]) -> "P":
        return replace(self, stats=self.stats | numbers)

    def marked(self: "P", boxes: int, *, stun: bool = False) -> "P":
        """Stun past the end of its track becomes Physical."""
        to_stun = min(boxes, TRACK - self.stat("stun")) if stun else 0
        return self.with_stats(
            {"stun": self.stat("stun") + to_stun, "physical": self.stat("physical") + boxes - to_stun}
        )

    @property
    def reaction(self) -> int:
        return self.stat("reaction")

    @property
    def initiative_dice(self) -> int:
        return self.stat("initiative-dice")

    @property
    def pool(self) -> int:
        raise NotImplementedError

    @property
    def pool_left(self) -> int:
        return max(self.pool - self.pool_spent, 0)

    @property
    def is_conscious(self) -> bool:
        return max(self.stat("physical"), self.stat("stun")) < TRACK

    @property
    def can_act(self) -> bool:
        return self.is_conscious

    @property
    def wound_terms(self) -> tuple[Term, ...]:
        return nonzero(
            Term("wounds", wound_modifier(self.stat("physical")) + wound_modifier(self.stat("stun")))
        )

    @property
    def wound_modifier(self) -> int:
        return total(self.wound_terms)

    @property
    def jink_at(self) -> int:
        """What a Jink adds to the TN of shots at this target."""
        return self.jink // 2

    @property
    def wound_word(self) -> str:
        worst = level_of(max(self.stat("physical"), self.stat("stun")))
        return "down" if not self.is_conscious else f"{LEVELS[worst].lower()} wounds" if worst else "unhurt"

    @property
    def wound_bars(self) -> tuple[Bar, ...]:
        return Bar("P", self.stat("physical"), TRACK), Bar("S", self.stat("stun"), TRACK)


P = TypeVar("P", bound=Contender)


def jinking_distance(metres: int) -> int:
    """A Jink on foot gives up a third of the ground."""
    return metres * 2 // 3


class Turn(Struct, frozen=True, omit_defaults=True):
    # Turn 0 is before initiative.
    number: int = 0
    # Counts down.
    phase: int = 0
    # New for each actor's phase.
    id: int = 0

    def __str__(self) -> str:
        if not self.number:
            return "Before initiative"
        return f"Round {self.number}, count {self.phase}" if self.phase else f"Round {self.number}"


class Phased(BaseEncounter[P], Generic[P], frozen=True, kw_only=True):
    turn: Turn = Turn()

    @property
    def turn_id(self) -> int:
        return self.turn.id

    @property
    def in_order(self) -> list[P]:
        def rank(who: P) -> tuple[int, ...]:
            # Reaction only breaks a tie for a phase, or the order would give hidden ones away.
            score = who.score or 0
            return not who.can_act, who.id != self.actor, -score, -who.reaction if score > 0 else 0

        return sorted(self.combatants.values(), key=rank)

    @property
    def yet_to_act(self) -> list[P]:
        return [who for who in self.in_order if who.can_act and (who.score or 0) > 0]
