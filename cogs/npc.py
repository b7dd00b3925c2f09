"""/npc: a GM's saved NPCs."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.model import character_requests as requests
from cogs.host import submit
from cogs.options import GAMES, Name, Names, SpiritForce, StatBlock, StatLine, options


class Npcs(commands.Cog):
    npc = app_commands.Group(name="npc", description="Your saved NPCs, kept apart from your characters")

    @npc.command(name="import", description="Save an NPC from a file or stat block; with neither, paste one")
    @options(
        file="Any file that /character import reads",
        name="Save it under this name instead of its own",
    )
    async def import_npc(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        text: StatBlock | None = None,
        name: Name | None = None,
        spirit_force: SpiritForce | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.ImportCharacter(file=file, text=text, name=name, spirit_force=spirit_force, npc=True),
        )

    @npc.command(name="create", description="Save an NPC from a stat line")
    @options(
        completes="weapons template",
        name="The NPC's name",
        template="A ready-made NPC to start from",
    )
    @app_commands.choices(rules=GAMES)
    async def create(
        self,
        interaction: discord.Interaction,
        name: Name,
        stats: StatLine | None = None,
        weapons: Names | None = None,
        template: Name | None = None,
        rules: str | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.CreateCharacter(
                name=name, stats=stats, weapons=weapons, template=template, rules=rules, npc=True
            ),
        )

    @npc.command(name="list", description="List your saved NPCs")
    @options(name="Only those with this in their name")
    async def list_npcs(self, interaction: discord.Interaction, name: Name | None = None) -> None:
        await submit(interaction, requests.ListCharacters(name=name, npc=True))

    @npc.command(name="show", description="See a saved NPC's sheet")
    @options(completes="name", name="The NPC")
    async def show(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.ShowCharacter(name=name, npc=True))

    @npc.command(name="set", description="Correct a saved NPC")
    @options(completes="name", name="The NPC", rename="A new name")
    async def set_npc(
        self,
        interaction: discord.Interaction,
        name: Name,
        stats: StatLine | None = None,
        rename: Name | None = None,
    ) -> None:
        await submit(interaction, requests.SetCharacter(name=name, stats=stats, rename=rename, npc=True))

    @npc.command(name="export", description="Get an NPC as a file that imports again")
    @options(completes="name", name="The NPC")
    async def export(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.ExportCharacter(name=name, npc=True))

    @npc.command(name="delete", description="Delete a saved NPC")
    @options(completes="name", name="The NPC")
    async def delete(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.DeleteCharacter(name=name, npc=True))
