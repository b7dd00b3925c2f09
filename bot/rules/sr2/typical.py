"""Stand-ins for hidden NPCs, so that a chance shown to a player gives no number away."""

from typing import Any

from msgspec.structs import replace

from bot.rules.sr2.contender import P
from bot.rules.sr2.working_copy import PhasedWorkingCopy
from bot.rules.sr2.wounds import BOXES, level_of


def is_secret(working: PhasedWorkingCopy[Any, P], who: P) -> bool:
    return not working.caller.is_gm and working.encounter.hides(who)


def with_typical_stats(who: P, stats: dict[str, int]) -> P:
    """Of their wounds it keeps what the tracker's word tells everyone."""
    worst = level_of(max(who.stat("physical"), who.stat("stun")))
    return replace(who, stats=stats | {"physical": BOXES[worst]}, pool_spent=0)
