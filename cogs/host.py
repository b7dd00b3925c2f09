"""What a cog needs of whoever runs it: the Discord client or the terminal table."""

from typing import Protocol, cast

import discord
from discord import app_commands

from bot.model.people import Player
from bot.model.requests import Request


class Host(Protocol):
    async def submit(self, interaction: discord.Interaction, request: Request) -> None:
        """Play the request and answer the interaction."""

    async def read_options(self, interaction: discord.Interaction, typed: dict[str, str]) -> dict[str, str]:
        """What the user meant by the text of each option."""

    async def complete(self, interaction: discord.Interaction, option: str) -> list[app_commands.Choice[str]]:
        """The legal values of the option being typed."""


def host_of(interaction: discord.Interaction) -> Host:
    return cast(Host, interaction.client)


async def submit(interaction: discord.Interaction, request: Request) -> None:
    await host_of(interaction).submit(interaction, request)


def player_of(user: discord.User | discord.Member | None) -> Player | None:
    return Player(user.id, user.display_name) if user else None
