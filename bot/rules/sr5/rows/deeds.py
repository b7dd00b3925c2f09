"""The kinds of action, and the states that bar some of them."""

from functools import cache

from bot.rules.common.row_fields import Prose
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import Deed, table


class DeedRow(RuleRow, frozen=True, kw_only=True):
    # The broader deeds that this one also is.
    counts_as: tuple[Deed, ...] = ()


class Barring(RuleRow, frozen=True, kw_only=True):
    """A state or an effect, as the gate reads it."""

    bans: tuple[Deed, ...] = ()
    # An action that is one of these gets past all of its bans.
    allows: tuple[Deed, ...] = ()
    # It bars only their own body, and not a machine that they work.
    spares_machines: bool = False
    # It is a matter of limbs, eyes or ears, and so is nothing to what its bearer does from VR.
    of_the_body: bool = False
    # What follows "Bob is" in a refusal, where the name would not do.
    called: Prose = ""
    # The sentence that ends a refusal.
    way_out: Prose = ""


DEEDS = table("deeds", DeedRow, "deed")
STATES = table("states", Barring, "state")


@cache
def with_broader(deeds: tuple[str, ...]) -> frozenset[str]:
    """These deeds, and all that they count as."""
    return frozenset(deeds).union(*(with_broader(DEEDS[deed].counts_as) for deed in deeds))
