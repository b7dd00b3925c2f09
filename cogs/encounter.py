"""/encounter: fights that a GM sets up ahead."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.model import encounter_requests as requests
from cogs.host import submit
from cogs.options import Name, options


class Encounters(commands.Cog):
    encounter = app_commands.Group(name="encounter", description="Fights that you have prepared")

    @encounter.command(name="save", description="Save this fight's NPCs, scene, settings and map")
    @options(name="A name that only you see")
    async def save(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.SaveEncounter(name))

    @encounter.command(name="load", description="Start a saved encounter here, or add it as reinforcements")
    @options(completes="name", name="The encounter")
    async def load(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.LoadEncounter(name))

    @encounter.command(name="delete", description="Delete a saved encounter")
    @options(completes="name", name="The encounter")
    async def delete(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.DeleteEncounter(name))

    @encounter.command(name="list", description="List your saved encounters")
    async def list_encounters(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.ListEncounters())
