"""Questions about chances, which change nothing."""

from bot.model.requests import Request


class OddsQuestion(Request, frozen=True):
    """The base of what /odds and /advise ask."""
