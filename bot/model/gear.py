"""A user's own weapons, which join the catalogue for that user."""

from msgspec import Struct

from bot.model.requests import Request


class OwnWeapon(Struct, frozen=True):
    name: str
    rules: str  # the id of its game
    stats: str  # as /weapon add takes them


Gear = tuple[OwnWeapon, ...]


class SaveGear(Request, frozen=True, kw_only=True):
    command = "/gear save"

    name: str
    stats: str
    rules: str | None = None  # by default the channel's


class DeleteGear(Request, frozen=True):
    command = "/gear delete"

    name: str


class ListGear(Request, frozen=True):
    command = "/gear list"
