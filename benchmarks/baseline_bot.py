"""The yardstick: a discord.py bot whose one command replies with a fixed embed and stores nothing."""

import os

import discord
import yarl


def main() -> None:
    discord.http.Route.BASE = os.environ["DISCORD_API_BASE"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Reply with a fixed embed")
    async def fixed(interaction: discord.Interaction) -> None:
        await interaction.response.send_message(
            embed=discord.Embed(title="4 hits", description="6 6 5 5 2 1")
        )

    client.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
