"""The keys that a fighter's stat line and a driver's both take."""

from msgspec.structs import replace

from bot.rules.common.statline import Key, Stats
from bot.rules.sr2.contender import P
from bot.rules.sr2.wounds import TRACK

CONDITION_KEYS = (
    Key("initiative-dice", low=1, high=9),
    Key("physical"),
    Key("stun", high=TRACK),
    Key("score", low=-99),
    Key("pool-left"),
    Key("revealed", "flag"),
)


def with_numbers(who: P, line: Stats) -> P:
    numbers = dict(line.numbers)
    score, revealed = numbers.pop("score", who.score), numbers.pop("revealed", who.revealed)
    left = numbers.pop("pool-left", None)
    who = replace(who.with_stats(numbers), score=score, revealed=bool(revealed))
    return who if left is None else replace(who, pool_spent=who.pool - left)
