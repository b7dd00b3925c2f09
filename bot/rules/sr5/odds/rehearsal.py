"""Playing the real rules with loaded dice, to learn what they would roll and what each result does."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from bot.dice.chances import Chances, totals
from bot.dice.source import UNLISTED_FACE, Faces
from bot.model.imposed import NOTHING_IMPOSED, Imposed
from bot.model.people import REFEREE
from bot.model.record import Roll, RollKind
from bot.model.step import Context, Ids
from bot.rules.sr5.actions.attack.area.blasts import DIRECTIONS
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.odds.throws import Throw, hit_chances
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import BeforeImage, Exchange, Play
from bot.rules.sr5.state.strike import Strike

# Before every real exchange, so that it waits for none of them.
EXCHANGE_ID = 0
SCATTER, DIRECTION = "scatter distance", "scatter direction"


class BlankDice:
    """Faces that neither hit, glitch nor explode."""

    def draw(self, count: int, sides: int = 6) -> Faces:
        return (UNLISTED_FACE,) * count

    def tiebreak(self) -> int:
        return 0


class Rehearsal(Fight):
    """A fight whose rolls are decided, not rolled.

    Those of the `varied` kinds or keys take their results from `picks`, and leave their chances in `forks`.
    Any other is just enough: an attack has one hit, a test meets its threshold, a defense has none.
    `declared` is each strike that was queued, with the attack roll that it has its hits from.
    """

    is_trial = True

    def __init__(
        self,
        encounter: Encounter,
        exchange: Exchange,
        varied: Collection[str] = (),
        picks: Sequence[int] = (),
    ) -> None:
        super().__init__(encounter, Context(REFEREE, BlankDice(), Ids()))
        self.enter(exchange)
        self.varied = varied
        self.picks = list(picks)
        self.forks: list[Chances] = []
        self.declared: list[tuple[Strike, Roll | None]] = []

    def again(self, varied: Collection[str] = (), picks: Sequence[int] = ()) -> "Rehearsal":
        """A new rehearsal from the state that this one has reached, with no strikes under way."""
        return Rehearsal(self.encounter, replace(self.exchange, strikes=()), varied, picks)

    def branches(
        self, play: Callable[["Rehearsal"], object], *varied: str
    ) -> Iterator[tuple[float, "Rehearsal"]]:
        """Every way in which `play` can go from here, with its chance."""
        unplayed: list[list[int]] = [[]]
        while unplayed:
            picks = unplayed.pop()
            branch, chance = self.again(varied, picks), 1.0
            play(branch)
            for depth, (pick, fork) in enumerate(zip(branch.picks, branch.forks, strict=True)):
                chance *= fork[pick]
                if depth >= len(picks):
                    unplayed += ([*branch.picks[:depth], n] for n in range(pick + 1, len(fork)) if fork[n])
            yield chance, branch

    def record(self, roll: Roll) -> Roll:
        if roll.hits is not None:
            enough = roll.threshold or int(roll.kind == "attack")
            is_varied = roll.kind in self.varied or roll.key in self.varied
            hits = self._pick(hit_chances(Throw.of(roll))) if is_varied else enough
            roll = replace(roll, hits=hits)
        self.rolls.append(roll)
        return roll

    def sum_dice(
        self, key: str, combatant_id: int, count: int, label: str, kind: RollKind = "location"
    ) -> int:
        if label not in self.varied:
            return count
        return self._pick(_by_direction(totals(count)) if label == DIRECTION else totals(count))

    def queue(self, strike: Strike, **changes: Any) -> None:
        super().queue(strike, **changes)
        self.declared.append((self.exchange.strikes[-1], self.last_roll("attack")))

    def last_roll(self, kind: RollKind) -> Roll | None:
        for roll in reversed(self.rolls):
            if roll.kind == kind:
                return roll
        return None

    def _pick(self, chances: Chances) -> int:
        self.forks.append(chances)
        if len(self.picks) < len(self.forks):
            self.picks.append(next(number for number, chance in enumerate(chances) if chance))
        return self.picks[len(self.forks) - 1]


def _by_direction(chances: Chances) -> Chances:
    """One total stands for all that scatter the same way."""
    standing_for = {way: total for total, way in DIRECTIONS.items()}
    merged = [0.0] * len(chances)
    for total, way in DIRECTIONS.items():
        merged[standing_for[way]] += chances[total]
    return tuple(merged)


def rehearse(
    encounter: Encounter, actor_id: int, request: Play, imposed: Imposed = NOTHING_IMPOSED
) -> Rehearsal:
    """The moment before this action is taken."""
    exchange = Exchange(
        id=EXCHANGE_ID,
        actors=(actor_id,),
        request=request,
        imposed=imposed,
        before=BeforeImage(combatants={}),
    )
    return Rehearsal(encounter, exchange)
