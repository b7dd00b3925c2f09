"""Times the odds against icepool, side by side in one run: `python -m benchmarks.odds`.

Neither side keeps a result between runs, and they must agree before they are timed. icepool is handed
the pools, limit and DV as numbers. Nethits also works out the damage type and the chance to drop.
"""

import platform
import sys
import time
from collections.abc import Callable
from typing import Any

import icepool
from msgspec.structs import replace

from bot.dice import chances
from bot.dice.source import RandomDice
from bot.model.odds_requests import Advise, AskOdds
from bot.model.people import REFEREE
from bot.model.requests import AddCombatant, Attack, Request, StartCombat
from bot.model.step import Context, Ids
from bot.resolver.resolve import resolve
from bot.resolver.state import ChannelState
from bot.rules.sr5.odds import throws
from bot.rules.sr5.odds.damage import Victim
from bot.rules.sr5.odds.forecast import Forecaster

ROUNDS, REPEATS = 12, 3
POOL, LIMIT, DEFENSE, SOAK = 12, 7, 8, 15
ATTACK = Attack(target="Guard", actor="Ghost")
ADVISE = Advise(attack=replace(ATTACK, weapon="Ares Predator V"))
# The pool, defense and DV of ten of its options, and the DV limit of a location, which adds no net hits.
TEN_OPTIONS = {
    ("Semi-Auto", None): (12, 8, 8, None),
    ("Double Tap", None): (12, 8, 9, None),
    ("Semi-Auto Burst", None): (11, 6, 8, None),
    ("Semi-Auto", "Vitals"): (8, 8, 10, None),
    ("Double Tap", "Vitals"): (8, 8, 11, None),
    ("Semi-Auto Burst", "Vitals"): (7, 6, 10, None),
    ("Semi-Auto", "Shake Up"): (8, 8, 8, None),
    ("Double Tap", "Shake Up"): (8, 8, 9, None),
    ("Semi-Auto", "Gut"): (6, 8, 8, 8),
    ("Double Tap", "Thigh"): (6, 8, 9, 3),
}


def icepool_boxes(pool: int, defense: int, dv: int, cap: int | None) -> list[float]:
    die = icepool.Die({0: 2, 1: 1})
    net, soak = icepool.lowest(pool @ die, LIMIT) - defense @ die, SOAK @ die
    boxes = net.map(lambda n: (dv + (0 if cap else n) - soak).clip(0, cap) if n > 0 else 0)
    return [float(boxes.probability(n)) for n in range(boxes.max_outcome() + 1)]


def fight() -> Callable[[Request], Any]:
    context = Context(REFEREE, RandomDice(1), Ids())
    state = ChannelState()
    for request in (
        StartCombat(),
        AddCombatant(name="Ghost", stats="agility=6 pistols=6", weapons="Ares Predator V"),
        AddCombatant(name="Guard", stats="reaction=4 intuition=4 body=4 armor=12", weapons="Colt America"),
    ):
        state = resolve(state, request, context).state
    return lambda request: resolve(state, request, context)


def fastest(*contenders: Callable[[], object]) -> list[float]:
    """The least processor time of each in milliseconds, taking turns so that they share any noise."""
    best = [float("inf")] * len(contenders)
    for _ in range(ROUNDS):
        for place, contender in sorted([*enumerate(contenders)] * REPEATS, key=lambda each: each[0]):
            chances.successes.cache_clear()
            throws.hit_chances.cache_clear()
            start = time.process_time()
            contender()
            best[place] = min(best[place], (time.process_time() - start) * 1000)
    return best


def check(ours: list[float], theirs: list[float]) -> None:
    if max(abs(a - b) for a, b in zip(ours, theirs, strict=True)) > 1e-9:
        sys.exit("The two sides disagree, so there is nothing to time.")


def main() -> None:
    ask = fight()
    encounter = ask(ADVISE).state.encounter
    ghost, guard = encounter.combatants
    ranked = ask(ADVISE).reports[0].data["advice"]
    for option in ranked:
        if numbers := TEN_OPTIONS.get((option["action"], option["shot"])):
            check(option["boxes"], icepool_boxes(*numbers))
    declared = Forecaster(encounter).forecast(ghost, ATTACK).fight
    strike, target = declared.declared[0][0], encounter.combatants[guard]

    def distribution() -> list[float]:
        hits, defense = (
            throws.hit_chances(throws.Throw(POOL, LIMIT)),
            throws.hit_chances(throws.Throw(DEFENSE)),
        )
        return list(Victim(target).attacked(strike, hits, defense, None).boxes)

    check(distribution(), icepool_boxes(POOL, DEFENSE, 8, None))
    one, sums, forecast, command, ten, advice = fastest(
        lambda: icepool_boxes(POOL, DEFENSE, 8, None),
        distribution,
        lambda: Forecaster(encounter).forecast(ghost, ATTACK),
        lambda: ask(AskOdds(attack=ATTACK)),
        lambda: [icepool_boxes(*numbers) for numbers in TEN_OPTIONS.values()],
        lambda: ask(ADVISE),
    )
    print(f"Python {platform.python_version()}, {platform.machine()}, icepool {icepool.__version__}")
    for name, ours, theirs in (
        ("One attack's damage distribution, from its pools", sums, one),
        ("The same, with the pools taken from the rules", forecast, one),
        ("/odds: three distributions and the record", command, one * 3),
        (f"/advise over {len(ranked)} options, against icepool for 10", advice, ten),
    ):
        print(f"{name:<54}{ours:7.2f} ms  icepool {theirs:6.2f} ms  {theirs / ours:5.1f}×")


if __name__ == "__main__":
    main()
