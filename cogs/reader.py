"""Reads a typed slash command against the cogs' own definitions, checking what Discord would."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any, cast

import discord
from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.errors import Refusal
from bot.model.names import find, plain_minus
from bot.model.requests import Request
from bot.model.wording import listed
from cogs import all_cogs

Command = app_commands.Command[Any, ..., Any]
# How a host makes a member or a file of what was typed for an option, given the option's name.
Makers = Mapping[OptionType, Callable[[str, str], object]]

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


async def read_request(text: str, makers: Makers, later: Collection[str] = ()) -> Request:
    """The request that the command's cog makes of these options. Those in `later` may be left empty."""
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
    absent = [key for key, parameter in parameters.items() if parameter.required and key not in pairs]
    if missing := [key for key in absent if key not in later]:
        raise Refusal(f"/{command.qualified_name} needs {listed(missing)}. {usage(command)}")
    values = {parameters[key].name: _convert(parameters[key], value, makers) for key, value in pairs.items()}
    values |= {parameters[key].name: "" for key in absent}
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

    async def read_options(self, interaction: object, typed: dict[str, str]) -> dict[str, str]:
        """`read_pairs` has taken the quotes off."""
        return typed

    async def submit(self, interaction: object, request: Request) -> None:
        self.request = request


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text)


def _convert(parameter: app_commands.Parameter, text: str, makers: Makers) -> object:
    name, low, high = parameter.display_name, parameter.min_value, parameter.max_value
    if parameter.choices:
        return find(text, [(choice.name, choice.value) for choice in parameter.choices], f"value of {name}")
    match parameter.type:
        case OptionType.integer:
            number = int(plain_minus(text)) if re.fullmatch(r"[+\-−–]?[0-9]{1,15}", text) else None
            if number is None or (low is not None and number < low) or (high is not None and number > high):
                raise Refusal(
                    f"{name} takes a whole number from {low} to {high}, as in {name}:{max(low or 0, 2)}."
                )
            return number
        case OptionType.number:
            amount = (
                float(text.replace(",", ".")) if re.fullmatch(r"[0-9]{0,9}[.,]?[0-9]{1,2}", text) else None
            )
            if amount is None or (low is not None and amount < low) or (high is not None and amount > high):
                raise Refusal(f"{name} takes a number from {low:g} to {high:g}, as in {name}:1.5.")
            return amount
        case OptionType.boolean:
            if text.lower() not in BOOLEANS:
                raise Refusal(f"{name} is true or false, as in {name}:true.")
            return BOOLEANS[text.lower()]
        case OptionType.user | OptionType.attachment:
            return makers[parameter.type](name, text)
    if not (low or 1) <= len(text) <= (high or 6000):
        raise Refusal(f"{name} takes {low or 1} to {high or 6000} characters.")
    return text
