"""The chances of one pool: hits and glitches, with and without Edge."""

from functools import lru_cache
from typing import NamedTuple, Self

from bot.dice.chances import Chances, added, at_least, capped, explosions, successes, trimmed
from bot.model.record import LOWEST_HIT, Roll
from bot.rules.sr5.engine.hits import LATE_USES, PUSH_THE_LIMIT, SECOND_CHANCE, glitched

HITTING_FACES = 7 - LOWEST_HIT


class Throw(NamedTuple):
    """Dice about to be rolled. With Push the Limit as its `edge`, `size` includes the Edge dice."""

    size: int
    limit: int | None = None
    edge: str = ""

    @classmethod
    def of(cls, roll: Roll) -> Self:
        return cls(roll.size, roll.limit, PUSH_THE_LIMIT if roll.edge == LATE_USES[PUSH_THE_LIMIT] else "")


@lru_cache(maxsize=512)
def hit_chances(throw: Throw) -> Chances:
    chance = HITTING_FACES / 6
    if throw.edge == PUSH_THE_LIMIT:
        # Every 6 is a hit, and each die ends on one of the five other faces.
        return trimmed(added(explosions(throw.size, 1 / 6), successes(throw.size, (HITTING_FACES - 1) / 5)))
    if throw.edge == SECOND_CHANCE:
        chance = 1 - (1 - chance) ** 2
    return capped(successes(throw.size, chance), throw.limit)


def left_after(resistance: Roll, value: int) -> float:
    """The boxes on average, once each of its hits has taken one off."""
    chances = hit_chances(Throw.of(resistance))
    return sum(chance * max(value - hits, 0) for hits, chance in enumerate(chances))


def glitch_chances(size: int) -> tuple[float, float]:
    """Of any glitch, and of a critical one."""
    glitches = [(ones, chance) for ones, chance in enumerate(successes(size, 1 / 6)) if _glitch(ones, size)]
    return (
        sum((chance for _, chance in glitches), 0.0),
        sum((chance * _hits_beside(ones, size)[0] for ones, chance in glitches), 0.0),
    )


def clean_pass(throw: Throw, threshold: int) -> float:
    """The chance to reach a threshold without a glitch."""
    if throw.limit is not None and throw.limit < threshold:
        return 0.0
    return sum(
        chance * at_least(_hits_beside(ones, throw.size), threshold)
        for ones, chance in enumerate(successes(throw.size, 1 / 6))
        if not _glitch(ones, throw.size)
    )


def _glitch(ones: int, size: int) -> bool:
    return glitched((1,) * ones + (2,) * (size - ones))


def _hits_beside(ones: int, size: int) -> Chances:
    """The hits among the dice that do not show 1."""
    return successes(size - ones, HITTING_FACES / 5)
