"""/character: saved sheets."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.model import character_requests as requests
from cogs.host import player_of, submit
from cogs.options import GAMES, Name, Names, SpiritForce, StatBlock, StatLine, options

ACTIVE = "By default your active character"


class Characters(commands.Cog):
    character = app_commands.Group(name="character", description="Your saved characters")

    @character.command(
        name="import", description="Bring a Chummer file or a stat block; with neither, paste one"
    )
    @options(
        file="A .chum5, .chum5lz, JSON export, print XML, text file or Nethits export",
        name="Save it under this name instead of its own",
        fresh="When importing again, drop the saved damage, ammo, Edge and corrections",
    )
    async def import_character(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        text: StatBlock | None = None,
        name: Name | None = None,
        spirit_force: SpiritForce | None = None,
        fresh: bool = False,
    ) -> None:
        await submit(
            interaction,
            requests.ImportCharacter(file=file, text=text, name=name, spirit_force=spirit_force, fresh=fresh),
        )

    @character.command(name="create", description="Save a character from a stat line")
    @options(
        completes="weapons template",
        name="The character's name",
        template="A ready-made character to start from",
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
            requests.CreateCharacter(name=name, stats=stats, weapons=weapons, template=template, rules=rules),
        )

    @character.command(name="list", description="List your saved characters")
    async def list_characters(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.ListCharacters())

    @character.command(name="show", description="See a saved sheet")
    @options(completes="name", name=ACTIVE, public="Show it to the whole channel")
    async def show(
        self, interaction: discord.Interaction, name: Name | None = None, public: bool = False
    ) -> None:
        await submit(interaction, requests.ShowCharacter(name=name, public=public))

    @character.command(name="use", description="Make one your active character in this server")
    @options(completes="name", name="The character")
    async def use(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.UseCharacter(name=name))

    @character.command(name="set", description="Correct a saved sheet; importing again keeps the correction")
    @options(
        completes="name vehicle",
        name=ACTIVE,
        rename="A new name",
        vehicle="Change this vehicle instead; a new name with kind=drone or kind=vehicle adds one",
    )
    async def set_character(
        self,
        interaction: discord.Interaction,
        stats: StatLine | None = None,
        name: Name | None = None,
        rename: Name | None = None,
        vehicle: Name | None = None,
    ) -> None:
        await submit(
            interaction, requests.SetCharacter(name=name, stats=stats, rename=rename, vehicle=vehicle)
        )

    @character.command(name="export", description="Get a character as a file that imports again")
    @options(completes="name", name=ACTIVE)
    async def export(self, interaction: discord.Interaction, name: Name | None = None) -> None:
        await submit(interaction, requests.ExportCharacter(name=name))

    @character.command(name="delete", description="Delete a saved character")
    @options(completes="name", name="The character")
    async def delete(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.DeleteCharacter(name=name))

    @character.command(name="revert", description="Take back what the last fight did to a saved sheet")
    @options(completes="name", name=ACTIVE)
    async def revert(self, interaction: discord.Interaction, name: Name | None = None) -> None:
        await submit(interaction, requests.RevertCharacter(name=name))

    @character.command(name="consent", description="See which GMs may bring your characters into a fight")
    @options(withdraw="A GM who must ask again; your characters leave their fights")
    async def consent(self, interaction: discord.Interaction, withdraw: discord.User | None = None) -> None:
        await submit(interaction, requests.ManageConsent(player_of(withdraw)))
