"""Reads a typed slash command against the cogs' own definitions, checking what Discord would."""

import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

import discord
from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.errors import Refusal
from bot.model.names import find, listed, plain_minus
from bot.model.people import Player
from bot.model.requests import Request
from cogs import all_cogs

Command = app_commands.Command[Any, ..., Any]

_PAIR = re.compile(r"(?<!\S)([A-Za-z][\w-]*):")
_QUOTED = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|“([^”]*)”)')
BOOLEANS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


@cache
def all_commands() -> dict[str, Command]:
    found = (each for cog in all_cogs() for each in cog.walk_app_commands())
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


def player_named(name: str) -> Player:
    name = name.removeprefix("@")
    return Player(zlib.crc32(name.casefold().encode()) + 1, name)


def read_pairs(text: str) -> tuple[str, dict[str, str]]:
    """What comes before the first `key:value`, and the pairs. An unquoted value runs to the next key."""
    match = _PAIR.search(text)
    head, pairs = text[: match.start() if match else None].strip(), {}
    while match:
        key, start = match[1].lower(), match.end()
        if key in pairs:
            raise Refusal(f"The option {key} is given twice.")
        quoted = _QUOTED.match(text, start)
        match = _PAIR.search(text, quoted.end() if quoted else start)
        value = text[start : match.start() if match else None].strip()
        if (quoted and quoted[0].strip() != value) or (not quoted and value.startswith('"')):
            raise Refusal(f'Check the quotes of {key}. A value with spaces looks like {key}:"two words".')
        pairs[key] = _unescaped(quoted[1] or quoted[2] or "") if quoted else value
    return head, pairs


def find_command(head: str) -> tuple[Command, str]:
    """The command that `head` starts with, and the words left over."""
    commands, typed = all_commands(), head.removeprefix("/").split()
    for length in (2, 1):
        if command := commands.get(" ".join(typed[:length]).lower()):
            return command, " ".join(typed[length:])
    family = [name for name in commands if typed and name.split()[0] == typed[0].lower()]
    return find(" ".join(typed[:2]), [(name, commands[name]) for name in family or commands], "command"), ""


async def read_command(text: str) -> Request:
    """The request that the command's cog makes of these options."""
    head, pairs = read_pairs(text)
    command, bare = find_command(head)
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    if bare:
        first = next(iter(parameters), None)
        if first is None or first in pairs:
            raise Refusal(f"I cannot place “{bare[:40]}”. {usage(command)}")
        pairs[first] = bare.strip('"')
    if unknown := [key for key in pairs if key not in parameters]:
        raise Refusal(f"/{command.qualified_name} has no option {listed(unknown, 'or')}. {usage(command)}")
    if missing := [key for key, parameter in parameters.items() if parameter.required and key not in pairs]:
        raise Refusal(f"/{command.qualified_name} needs {listed(missing)}. {usage(command)}")
    values = {parameters[key].name: _convert(parameters[key], value) for key, value in pairs.items()}
    catcher = _RequestCatcher()
    await cast(Any, command.callback)(command.binding, cast(discord.Interaction, catcher), **values)
    return catcher.request


def usage(command: Command) -> str:
    shown = (f"{p.display_name}:…" if p.required else f"[{p.display_name}]" for p in command.parameters)
    return f"Usage: {' '.join([f'/{command.qualified_name}', *shown])}"


class _RequestCatcher:
    """Stands in for both the interaction and its host, to take the request that a cog builds."""

    request: Request

    def __init__(self) -> None:
        self.client = self

    async def submit(self, interaction: object, request: Request) -> None:
        self.request = request


@dataclass(frozen=True)
class _User:
    id: int
    display_name: str


@dataclass(frozen=True)
class _Attachment:
    path: Path
    filename: str
    size: int

    async def read(self) -> bytes:
        return self.path.read_bytes()


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text)


def _convert(parameter: app_commands.Parameter, text: str) -> object:
    name, low, high = parameter.display_name, parameter.min_value, parameter.max_value
    if parameter.choices:
        return find(text, [(choice.name, choice.value) for choice in parameter.choices], name)
    match parameter.type:
        case OptionType.integer:
            number = int(plain_minus(text)) if re.fullmatch(r"[+\-−–]?[0-9]{1,15}", text) else None
            if number is None or (low is not None and number < low) or (high is not None and number > high):
                raise Refusal(
                    f"{name} takes a whole number from {low} to {high}, as in {name}:{max(low or 0, 2)}."
                )
            return number
        case OptionType.boolean:
            if text.lower() not in BOOLEANS:
                raise Refusal(f"{name} is true or false, as in {name}:true.")
            return BOOLEANS[text.lower()]
        case OptionType.user:
            if not re.fullmatch(r"@?[^\s@]{1,32}", text):
                raise Refusal(f"{name} takes a member, as in {name}:@alice.")
            player = player_named(text)
            return _User(player.id, player.name)
        case OptionType.attachment:
            path = Path(text).expanduser()
            if not path.is_file():
                raise Refusal(f"There is no file at “{text[:200]}”.")
            return _Attachment(path, path.name, path.stat().st_size)
    if not (low or 1) <= len(text) <= (high or 6000):
        raise Refusal(f"{name} takes {low or 1} to {high or 6000} characters.")
    return text
