"""Requests about the party: a channel's standing group of saved characters."""

from bot.model.names import fold, split_list
from bot.model.requests import Request

# What a list of names calls all of its members.
PARTY = "party"


def names_party(typed: str | None) -> bool:
    return PARTY in map(fold, split_list(typed))


class PartyRequest(Request, frozen=True):
    """Its GM is the party's own, whoever runs a fight in the channel."""


class StartParty(PartyRequest, frozen=True):
    command = "/party start"


class JoinParty(PartyRequest, frozen=True):
    command = "/party join"

    character: str | None = None


class LeaveParty(PartyRequest, frozen=True):
    command = "/party leave"

    character: str | None = None


class ShowParty(PartyRequest, frozen=True):
    command = "/party show"


class EndParty(PartyRequest, frozen=True):
    command = "/party end"


class BringParty(PartyRequest, frozen=True):
    command = "/party fight"


class Refresh(PartyRequest, frozen=True):
    command = "/party refresh"

    who: str | None = None
    points: int | None = None  # only this much Edge, and no ammo


class Rest(PartyRequest, frozen=True):
    command = "/party rest"

    time: str
    who: str | None = None
