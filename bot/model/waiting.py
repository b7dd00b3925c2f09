"""The button that brings back the cards that wait for whoever presses it."""

from bot.model.record import Offer
from bot.model.requests import Press

WAITING = "waiting"
WHAT_WAITS = Offer("What waits for me", Press("table", WAITING), style="primary")
