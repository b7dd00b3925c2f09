"""The buttons that open a private panel."""

from functools import cache

from bot.model.panels import ACTIONS_PAGE, ANSWERS_PAGE, EDGE_PAGE
from bot.model.record import Offer
from bot.rules.common.panels.address import opener

# In place of an exchange's id.
EVERY_CARD = 0


def actions_opener(combatant_id: int) -> Offer:
    """Whoever does not play that combatant gets their own."""
    return opener("Actions…", ACTIONS_PAGE, combatant_id)


@cache
def edge_opener() -> Offer:
    return opener("Edge…", EDGE_PAGE)


def other_opener(exchange_id: int) -> Offer:
    return opener("Other…", ANSWERS_PAGE, exchange_id)
