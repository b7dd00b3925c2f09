"""The chance that a spirit answers, and the Drain to expect of it."""

from typing import NamedTuple

from bot.rules.sr5.mechanics.magic.magical_tests import LOWEST_DRAIN
from bot.rules.sr5.odds.rehearsal import Rehearsal
from bot.rules.sr5.odds.throws import Throw, hit_chances


class SummoningOdds(NamedTuple):
    answers: float
    # The average Drain value, and the average boxes once it is resisted.
    drain: float
    taken: float


def summoning_odds(rehearsed: Rehearsal) -> SummoningOdds:
    """Of the summoning that has just been rehearsed."""
    chances = {roll.key: hit_chances(Throw.of(roll)) for roll in rehearsed.rolls}
    answers = drain = taken = 0.0
    for against, chance in enumerate(chances["spirit"]):
        value = max(2 * against, LOWEST_DRAIN)
        answers += chance * sum(chances["summon"][against + 1 :])
        drain += chance * value
        taken += chance * sum(each * max(value - hits, 0) for hits, each in enumerate(chances["drain"]))
    return SummoningOdds(answers, drain, taken)
