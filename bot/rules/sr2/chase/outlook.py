"""What a maneuver is for, and its exact chance. Opponents are taken to give their default answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from math import prod

from msgspec.structs import replace

from bot.dice.chances import Chances, added, at_least, certain, percent
from bot.model.chase_requests import MakeManeuver
from bot.model.wording import counted, listed
from bot.rules.sr2.chase import contests, legality
from bot.rules.sr2.chase.maneuvers import maneuver_tn
from bot.rules.sr2.chase.options import Options, read_options
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import Vehicle
from bot.rules.sr2.chase.uncontested import Success, spotting
from bot.rules.sr2.rows import MANEUVERS, Maneuver
from bot.rules.sr2.success_test import LOWEST_TN, chance_of_success, success_chances
from bot.rules.sr2.typical import with_typical_stats
from bot.rules.sr2.wounds import BOXES, level_of

# The maneuvers whose chance depends on an opponent's numbers.
OPPOSED = (*legality.CONTESTED, "quick-turn")


@dataclass(frozen=True)
class Outlook:
    # Such as "64% to ram Fox".
    aim: str
    # The dice and the target number, if there is a test.
    test: str = ""
    # The chance that the driver must then make a Mishap test.
    mishap: float = 0
    # The names of those for whom typical numbers stand in.
    supposed: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.aim} · Mishap test {percent(self.mishap)}" if self.test else self.aim


@dataclass(frozen=True)
class Attempt:
    road: Road
    row: Maneuver
    driver: Vehicle
    opponents: list[Vehicle]
    options: Options
    # Of each number of the driver's successes.
    chances: Chances
    threshold: int

    @property
    def names(self) -> str:
        return listed(each.name for each in self.opponents)

    @property
    def anyone(self) -> str:
        return self.names if len(self.opponents) == 1 else "a pursuer"

    def beats(self, opposed: Chances) -> float:
        return sum(chance * at_least(self.chances, number + 1) for number, chance in enumerate(opposed))

    def unless(self, foiled: Callable[[int], float]) -> float:
        """The chance of a success that is not `foiled`, which depends on how many there were."""
        return sum(chance * (1 - foiled(number)) for number, chance in enumerate(self.chances) if number)


def outlook(road: Road, driver: Vehicle, request: MakeManeuver) -> Outlook:
    """As the caller may know it. It refuses what the maneuver would."""
    row = MANEUVERS.find(request.maneuver)
    options = read_options(row, request)
    real = legality.check(road, driver, row, request.target)
    if not row.tested:
        return Outlook(f"No test: {UNTESTED.get(row.id, row.summary)}")
    opponents = [_stand_in(each) if road.hides_from_caller(each) else each for each in real]
    dice = driver.stat("skill") + request.pool_dice
    tn = max(maneuver_tn(road, row, driver, opponents, request.modifier).total, LOWEST_TN)
    attempt = Attempt(
        road, row, driver, opponents, options, success_chances(dice, tn), request.threshold or 1
    )
    chance, effect = AIMS.get(row.id, _pull_off)(attempt)
    safe = chance if row.id == "force" else at_least(attempt.chances, attempt.threshold)
    return Outlook(
        aim=f"{percent(chance)} to {effect}",
        test=f"{counted(dice, 'die', 'dice')} · TN {tn}",
        mishap=1 - safe,
        supposed=tuple(each.name for each in real if row.id in OPPOSED and road.hides_from_caller(each)),
    )


def _stand_in(vehicle: Vehicle) -> Vehicle:
    """A vehicle with no stats is a typical one."""
    typical = with_typical_stats(vehicle, {"damage": BOXES[level_of(vehicle.stat("damage"))]})
    return replace(typical, bidden=0 if vehicle.bidden == 0 else None)


def _sprint(attempt: Attempt) -> tuple[float, str]:
    if attempt.options.stages == 0:
        return at_least(attempt.chances, 1), "hold the range"
    return at_least(attempt.chances, 2), f"{'open' if attempt.row.id == 'flee' else 'close'} the range"


def _pass(attempt: Attempt) -> tuple[float, str]:
    blocks = (
        success_chances(
            each.stat("skill"), contests.block_tn(attempt.road, each, attempt.options.blockers).total
        )
        for each in attempt.opponents
        if each.is_moving
    )
    return attempt.beats(reduce(added, blocks, certain(0))), f"get past {attempt.names}"


def _force(attempt: Attempt) -> tuple[float, str]:
    (victim,) = attempt.opponents
    tn = contests.counter_tn(attempt.road, victim, attempt.driver).total
    counter = success_chances(victim.spare_dice if victim.is_moving else 0, tn)
    return attempt.beats(counter), f"ram {victim.name} into a Mishap test"


def _brake_hard(attempt: Attempt) -> tuple[float, str]:
    def all_react(successes: int) -> float:
        return prod(
            chance_of_success(each.reaction, contests.reaction_tn(each, successes).total)
            for each in attempt.opponents
        )

    return attempt.unless(all_react), f"make {attempt.anyone} overshoot"


def _quick_turn(attempt: Attempt) -> tuple[float, str]:
    def all_follow(successes: int) -> float:
        made = Success(attempt.row, attempt.driver, attempt.opponents, successes, attempt.options)
        tests = (spotting(attempt.road, made, each) for each in attempt.opponents)
        return prod(chance_of_success(dice, tn.total) for _, dice, tn in tests)

    return attempt.unless(all_follow), f"lose {attempt.anyone}"


def _double_back(attempt: Attempt) -> tuple[float, str]:
    effect = f"leave {attempt.anyone} facing the wrong way" if attempt.driver.is_quarry else "turn and follow"
    return at_least(attempt.chances, 1), effect


def _pull_off(attempt: Attempt) -> tuple[float, str]:
    return at_least(attempt.chances, attempt.threshold), "pull it off"


AIMS: dict[str, Callable[[Attempt], tuple[float, str]]] = {
    "pursue": _sprint,
    "flee": _sprint,
    "pass": _pass,
    "force": _force,
    "brake-hard": _brake_hard,
    "quick-turn": _quick_turn,
    "double-back": _double_back,
    "jink": lambda attempt: (at_least(attempt.chances, 2), "be harder to shoot"),
}
UNTESTED = {"drive": "keep the range, at no risk", "stop-and-turn": "turn about safely, in two actions"}
