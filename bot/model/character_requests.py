"""Requests about what a user keeps between fights: characters, macros and their data as a whole."""

from typing import Literal, Protocol

from bot.model.people import Player
from bot.model.requests import Request


class Upload(Protocol):
    """An attached file that has not been downloaded yet."""

    @property
    def size(self) -> int: ...

    async def read(self) -> bytes: ...


class CharacterRequest(Request, frozen=True, kw_only=True):
    name: str | None = None  # None for the active character
    npc: bool = False  # it is about one of the caller's saved NPCs


class ImportCharacter(CharacterRequest, frozen=True, kw_only=True):
    command = "/character import"

    file: Upload | None = None
    text: str | None = None
    spirit_force: int | None = None
    fresh: bool = False
    joins: bool = False  # once saved, it goes straight into the channel's fight


class SavePreview(CharacterRequest, frozen=True, kw_only=True):
    """The Save button under a pasted stat block."""

    command = "/character import"

    saved: bytes
    fresh: bool = False
    joins: bool = False


class CreateCharacter(CharacterRequest, frozen=True, kw_only=True):
    command = "/character create"

    stats: str | None = None
    weapons: str | None = None
    template: str | None = None
    rules: str | None = None  # by default the channel's


class SetCharacter(CharacterRequest, frozen=True, kw_only=True):
    command = "/character set"

    stats: str | None = None
    rename: str | None = None
    vehicle: str | None = None


class ListCharacters(CharacterRequest, frozen=True, kw_only=True):
    command = "/character list"


class ShowCharacter(CharacterRequest, frozen=True, kw_only=True):
    command = "/character show"

    public: bool = False


class UseCharacter(CharacterRequest, frozen=True, kw_only=True):
    command = "/character use"


class ExportCharacter(CharacterRequest, frozen=True, kw_only=True):
    command = "/character export"


class DeleteCharacter(CharacterRequest, frozen=True, kw_only=True):
    command = "/character delete"


class RevertCharacter(CharacterRequest, frozen=True, kw_only=True):
    command = "/character revert"


class ManageConsent(Request, frozen=True):
    command = "/character consent"

    withdraw: Player | None = None


class RecallCharacter(CharacterRequest, frozen=True, kw_only=True):
    """The way out of a fight whose channel or GM is gone."""

    command = "a button"


class SaveMacro(Request, frozen=True, kw_only=True):
    command = "/macro save"

    name: str
    text: str
    request: bytes  # what `text` asks for, packed


class RunMacro(Request, frozen=True, kw_only=True):
    command = "/macro run"

    name: str
    target: str | None = None
    modifier: int = 0


class ListMacros(Request, frozen=True):
    command = "/macro list"


class DeleteMacro(Request, frozen=True):
    command = "/macro delete"

    name: str


class AskAboutData(Request, frozen=True):
    command = "/data"

    verb: Literal["export", "delete"]
