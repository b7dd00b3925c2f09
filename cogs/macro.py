"""/macro: saved rolls and attacks."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.dice.notation import parse_line
from bot.errors import Refusal
from bot.model import character_requests as requests
from bot.model.requests import RollDice
from bot.model.stored import pack
from bot.model.wording import listed
from cogs.host import submit
from cogs.options import Modifier, Name, Names, options
from cogs.reader import all_commands, find_command, read_pairs, read_request

SAVABLE = ("roll", "attack", "calledshot", "suppress", "cast", "matrix", "act", "reload")


class Macros(commands.Cog):
    macro = app_commands.Group(name="macro", description="Your saved rolls and attacks")

    @macro.command(name="save", description="Save a roll or an attack under a name")
    @options(name="What to call it", command="Such as /attack action:burst, or /roll dice:agility+sneaking")
    async def save(self, interaction: discord.Interaction, name: Name, command: Range[str, 1, 500]) -> None:
        text = _spelled_out(command)
        await submit(interaction, requests.SaveMacro(name=name, text=text, request=await _packed(text)))

    @macro.command(name="run", description="Play one of your macros")
    @options(
        completes="name",
        name="The macro",
        target="Instead of the macro's own target",
        modifier="Added to the macro's own modifier",
    )
    async def run(
        self,
        interaction: discord.Interaction,
        name: Name,
        target: Names | None = None,
        modifier: Modifier = 0,
    ) -> None:
        await submit(interaction, requests.RunMacro(name=name, target=target, modifier=modifier))

    @macro.command(name="list", description="List your macros")
    async def list_macros(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.ListMacros())

    @macro.command(name="delete", description="Delete one of your macros")
    @options(completes="name", name="The macro")
    async def delete(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.DeleteMacro(name=name))


def _spelled_out(typed: str) -> str:
    """The slash may be left out, and dice alone are a roll."""
    text = " ".join(typed.split())
    if text.startswith("/"):
        return text
    families = {name.split()[0] for name in all_commands()}
    return f"/{text}" if text.partition(" ")[0].lower() in families else f"/roll {text}"


async def _packed(text: str) -> bytes:
    head, pairs = read_pairs(text)
    if find_command(head)[0].qualified_name not in SAVABLE:
        raise Refusal(f"A macro holds {listed((f'/{name}' for name in SAVABLE), 'or')}.")
    if "force" in pairs:
        raise Refusal("A macro cannot hold force, since each override is the GM's own call. Leave it out.")
    request = await read_request(text, {}, later=("target", "targets"))
    if isinstance(request, RollDice):
        parse_line(request.dice)
    return pack(request)
