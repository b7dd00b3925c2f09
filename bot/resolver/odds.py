"""/odds and /advise."""

from bot.errors import Refusal
from bot.model.odds_requests import OddsQuestion
from bot.model.step import Context, Outcome
from bot.resolver.state import ChannelState


def answer(state: ChannelState, request: OddsQuestion, context: Context) -> Outcome[ChannelState]:
    raise Refusal("Odds are not built yet.")
