"""Stand-ins for hidden NPCs, so that a chance shown to a player gives no number away."""

from msgspec.structs import replace

from bot.rules.sr2.contender import P
from bot.rules.sr2.wounds import BOXES, level_of


def with_typical_stats(who: P, stats: dict[str, int]) -> P:
    """Of their wounds it keeps what the tracker's word tells everyone."""
    worst = level_of(max(who.stat("physical"), who.stat("stun")))
    return replace(who, stats=stats | {"physical": BOXES[worst]}, pool_spent=0)
