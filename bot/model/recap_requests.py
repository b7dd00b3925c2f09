"""What /recap asks for."""

from bot.model.requests import Request


class ShowRecap(Request, frozen=True):
    command = "/recap"

    steps: int = 1
