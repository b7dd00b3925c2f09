"""The ways into a private panel that only this game has."""

from functools import cache

from bot.model.panels import EDGE_PAGE
from bot.model.record import Offer
from bot.rules.common.panels.address import opener

# In place of an exchange's id.
EVERY_CARD = 0


@cache
def edge_opener() -> Offer:
    return opener("Edge…", EDGE_PAGE)
