"""The options that commands share, each described and bounded once."""

import functools
import inspect
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.resolver.rulesets import RULESETS
from cogs.host import host_of

F = TypeVar("F", bound=Callable[..., Any])

Name = Range[str, 1, 100]
Names = Range[str, 1, 1000]
StatLine = Range[str, 1, 2000]
Modifier = Range[int, -50, 50]
PoolSize = Range[int, 0, 200]
Rating = Range[int, 1, 99]
StatBlock = Range[str, 1, 6000]
SpiritForce = Range[int, 1, 30]

GAMES = [app_commands.Choice(name=each, value=each) for each in RULESETS]

DESCRIPTIONS = {
    "as_": "Who acts; by default your combatant, or for the GM the current actor",
    "modifier": "Any other modifier: dice in SR5, target number in SR2, the check in NewEra",
    "edge": "Push the Limit: spend 1 Edge before the roll",
    "force": "GM only: do it even though the rules forbid it",
    "with_": "Situational switches, with commas: off-hand, superior position, …",
    "target": "Who; several names with commas, or a group",
    "at": "On a map: the square that a blast, an area or a push is aimed at",
    "weapon": "By default the one in hand",
    "action": "By default the last one used with this weapon",
    "range": "Metres or a band; remembered for this target",
    "defense_modifier": "Extra dice for the defender, or fewer",
    "pool_dice": "SR2: Combat or Control Pool dice to add",
    "pool": "Free-form attack: the dice pool",
    "limit": "The most hits that count",
    "damage": "Free-form attack: the damage code, such as 8P or 9S(e)",
    "ap": "Armor penetration, such as -2",
    "stats": "A stat line, such as body=4 agility=5 pistols=4 armor=9",
    "weapons": "From the catalogue, with commas; the last is in hand",
    "player": "The member who plays it",
    "text": "A pasted stat block",
    "spirit_force": "The Force of a spirit's stat block",
    "rules": "Their game; by default that of this channel's fight, or Shadowrun 5",
}
COMPLETED = frozenset({"as_", "with_", "target", "weapon", "action", "range"})


def options(*, completes: str = "", **descriptions: str) -> Callable[[F], F]:
    """Describe, rename and autocomplete a command's options, and have the host read their text.

    `as_` is shown as `as` and `pool_dice` as `pool-dice`. The options in COMPLETED autocomplete,
    unless they have fixed choices, and so do those named in `completes`.
    """

    def decorate(callback: F) -> F:
        parameters = inspect.signature(callback).parameters
        shown = {name: name.rstrip("_").replace("_", "-") for name in list(parameters)[2:]}
        listed = {name for name in shown if "Literal" in repr(parameters[name].annotation)}
        completed = [name for name in shown if name in COMPLETED - listed or name in completes.split()]
        app_commands.rename(**{name: label for name, label in shown.items() if name != label})(callback)
        app_commands.describe(**{name: descriptions.get(name) or DESCRIPTIONS[name] for name in shown})(
            callback
        )
        app_commands.autocomplete(**{name: _completer(shown[name]) for name in completed})(callback)
        return cast(F, _reading_text(callback, shown))

    return decorate


def _reading_text(callback: Callable[..., Any], shown: dict[str, str]) -> Callable[..., Any]:
    @functools.wraps(callback)
    async def command(cog: object, interaction: discord.Interaction, /, **values: object) -> None:
        typed = {shown[name]: value for name, value in values.items() if isinstance(value, str)}
        meant = await host_of(interaction).read_options(interaction, typed)
        await callback(cog, interaction, **{name: meant.get(shown[name], values[name]) for name in values})

    return command


Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def _completer(option: str) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await host_of(interaction).complete(interaction, option)

    return complete
