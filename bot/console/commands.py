"""Slash commands at the terminal, where a member is a name and a file is a path."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from discord import AppCommandOptionType as OptionType

from bot.errors import Refusal
from bot.model.people import Player
from bot.model.requests import Request
from cogs.reader import all_commands, find_command, read_pairs, read_request

__all__ = ["all_commands", "find_command", "player_named", "read_command", "read_pairs"]


def player_named(name: str) -> Player:
    name = name.removeprefix("@")
    return Player(zlib.crc32(name.casefold().encode()) + 1, name)


async def read_command(text: str) -> Request:
    return await read_request(text, {OptionType.user: _user, OptionType.attachment: _attachment})


@dataclass(frozen=True)
class _User:
    id: int
    display_name: str


@dataclass(frozen=True)
class _Attachment:
    path: Path
    size: int

    async def read(self) -> bytes:
        return self.path.read_bytes()


def _user(option: str, text: str) -> _User:
    if not re.fullmatch(r"@?[^\s@]{1,32}", text):
        raise Refusal(f"{option} takes a member, as in {option}:@alice.")
    player = player_named(text)
    return _User(player.id, player.name)


def _attachment(option: str, text: str) -> _Attachment:
    try:
        path = Path(text).expanduser()
        if path.is_file():
            return _Attachment(path, path.stat().st_size)
    except (OSError, RuntimeError) as error:
        raise Refusal(f"I cannot open “{text[:200]}” for {option}. Check the path.") from error
    raise Refusal(f"There is no file at “{text[:200]}”.")
