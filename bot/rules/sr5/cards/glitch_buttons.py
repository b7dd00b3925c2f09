"""The button with which the GM makes a casting's glitch cost Drain."""

from collections.abc import Iterator

from bot.model.record import Offer
from bot.model.requests import Cast, Press
from bot.rules.sr5.actions.magic.casting import GLITCH_DRAIN, GLITCH_QUESTION
from bot.rules.sr5.state.exchange import Exchange

GLITCH = "glitch"


def glitch_offers(exchange: Exchange) -> Iterator[Offer]:
    if type(exchange.request) is not Cast or GLITCH_QUESTION in exchange.answers:
        return
    if any(roll.glitch for roll in exchange.rolls if roll.key.startswith("cast")):
        yield Offer(f"Glitch: +{GLITCH_DRAIN} Drain", Press("fight", GLITCH, exchange.id), veiled=True)
