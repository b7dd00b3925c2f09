"""The chance that a spirit answers, and the Drain to expect of it."""

from typing import NamedTuple

from bot.rules.sr5.mechanics.magic.magical_tests import drain_from_servant
from bot.rules.sr5.odds.rehearsal import Rehearsal
from bot.rules.sr5.odds.throws import Throw, hit_chances, left_after


class SummoningOdds(NamedTuple):
    answers: float
    # The average Drain value, and the average boxes once it is resisted.
    drain: float
    taken: float


def summoning_odds(rehearsed: Rehearsal) -> SummoningOdds:
    """Of the summoning that has just been rehearsed."""
    rolls = {roll.key: roll for roll in rehearsed.rolls}
    summoners_hits = hit_chances(Throw.of(rolls["summon"]))
    answers = drain = taken = 0.0
    for against, chance in enumerate(hit_chances(Throw.of(rolls["spirit"]))):
        value = drain_from_servant(against)
        answers += chance * sum(summoners_hits[against + 1 :])
        drain += chance * value
        taken += chance * left_after(rolls["drain"], value)
    return SummoningOdds(answers, drain, taken)
