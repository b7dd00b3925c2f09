"""Requests about the encounters that a GM has prepared."""

from bot.model.requests import Request


class SaveEncounter(Request, frozen=True):
    command = "/encounter save"
    gm_only = True

    name: str
    replaces: bool = False


class LoadEncounter(Request, frozen=True):
    command = "/encounter load"
    gm_only = True

    name: str
    typed: bool = True  # so a public reply would show its name


class DeleteEncounter(Request, frozen=True):
    command = "/encounter delete"

    name: str


class RestoreEncounter(Request, frozen=True):
    """The button that takes back a deletion."""

    command = "a button"

    name: str
    saved: bytes


class ListEncounters(Request, frozen=True):
    command = "/encounter list"


class BringIn(Request, frozen=True):
    """A prepared encounter, once it is fetched."""

    command = LoadEncounter.command

    saved: bytes
