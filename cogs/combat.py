"""/combat: running an encounter."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model import requests
from cogs.host import player_of, submit
from cogs.options import GAMES, Name, Names, SpiritForce, StatLine, options


class Combat(commands.Cog):
    combat = app_commands.Group(name="combat", description="Run a fight in this channel")

    @combat.command(name="start", description="Start a fight in this channel, with you as its GM")
    @options(rules="The game; Shadowrun 5 by default")
    @app_commands.choices(rules=GAMES)
    async def start(self, interaction: discord.Interaction, rules: str = "sr5") -> None:
        await submit(interaction, requests.StartCombat(rules=rules))

    @combat.command(name="add", description="Add a runner, an NPC or a whole group")
    @options(
        completes="template weapons",
        name="With count, G makes G1, G2, … in group G",
        template="A ready-made NPC or a saved character",
        count="How many",
        grunt="One condition monitor, and Edge shared by the group",
        unseen="Only the GM knows of them, until they attack or are shown",
        spirit_force="The Force of a spirit's template; 4 by default",
    )
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        stats: StatLine | None = None,
        template: Name | None = None,
        weapons: Names | None = None,
        count: Range[int, 1, 100] = 1,
        grunt: bool = False,
        player: discord.User | None = None,
        unseen: bool = False,
        spirit_force: SpiritForce | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.AddCombatant(
                name=name,
                stats=stats,
                template=template,
                weapons=weapons,
                count=count,
                grunt=grunt,
                unseen=unseen,
                spirit_force=spirit_force,
                player=player_of(player),
            ),
        )

    @combat.command(name="set", description="Change any of a combatant's numbers, or lend it to a player")
    @options(completes="name", name="Who; several names with commas, or a group")
    async def set_combatant(
        self,
        interaction: discord.Interaction,
        name: Names,
        stats: StatLine | None = None,
        player: discord.User | None = None,
    ) -> None:
        await submit(interaction, requests.SetCombatant(name=name, stats=stats, player=player_of(player)))

    @combat.command(name="remove", description="Take someone out of the fight")
    @options(completes="name", name="Who; several names with commas, or a group")
    async def remove(self, interaction: discord.Interaction, name: Names) -> None:
        await submit(interaction, requests.RemoveCombatant(name=name))

    @combat.command(name="scene", description="Set the conditions that every attack is made in")
    @options(
        visibility="Rain, fog or smoke",
        light="How well lit it is",
        wind="The wind",
        range="Metres or a band between everyone; replaces remembered ranges",
        glare="Dazzling light",
        background="The background count, which hampers magic",
    )
    async def scene(
        self,
        interaction: discord.Interaction,
        visibility: Literal["clear", "light", "moderate", "heavy"] | None = None,
        light: Literal["full", "partial", "dim", "dark"] | None = None,
        wind: Literal["calm", "light", "moderate", "strong"] | None = None,
        range: Name | None = None,
        glare: Literal["none", "weak", "moderate", "blinding"] | None = None,
        background: app_commands.Range[int, 0, 24] | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.SetScene(
                visibility=visibility, light=light, wind=wind, range=range, glare=glare, background=background
            ),
        )

    @combat.command(name="surprise", description="Roll everyone's Surprise test")
    @options(
        completes="ambushers alerted",
        ambushers="Those lying in wait (+6 dice)",
        alerted="Those who were warned (+3 dice)",
    )
    async def surprise(
        self, interaction: discord.Interaction, ambushers: Names | None = None, alerted: Names | None = None
    ) -> None:
        await submit(interaction, requests.Surprise(ambushers=ambushers, alerted=alerted))

    @combat.command(name="next", description="End the current turn; the first one rolls initiative")
    async def next_phase(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.NextPhase())

    @combat.command(name="delay", description="Hold your action, and take it later by simply acting")
    @options()
    async def delay(self, interaction: discord.Interaction, as_: Names | None = None) -> None:
        await submit(interaction, requests.Delay(actor=as_))

    @combat.command(name="settings", description="Show or change this fight's settings")
    @options(completes="name value", name="The setting", value="Its new value")
    async def settings(
        self, interaction: discord.Interaction, name: Name | None = None, value: Name | None = None
    ) -> None:
        await submit(interaction, requests.ChangeSetting(name=name, value=value))

    @combat.command(name="status", description="See the fight privately; the GM sees the NPCs' numbers")
    @options(completes="name", name="Show this combatant's whole sheet")
    async def status(self, interaction: discord.Interaction, name: Name | None = None) -> None:
        await submit(interaction, requests.ShowStatus(name=name))

    @combat.command(name="gm", description="List the GMs, or add or remove one")
    @options(player="The member to make a co-GM", remove="Remove them instead")
    async def gm(
        self, interaction: discord.Interaction, player: discord.User | None = None, remove: bool = False
    ) -> None:
        await submit(interaction, requests.ChangeGm(player=player_of(player), remove=remove))

    @combat.command(name="undo", description="Take back the last step")
    async def undo(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.Undo())

    @combat.command(name="end", description="End the fight; undo can take that back for a day")
    async def end(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.EndCombat())

    @combat.command(name="join", description="Bring your saved character into the fight")
    @options(
        completes="character vehicle",
        character="By default your active character",
        vehicle="One of its drones or vehicles, to bring as well",
        player="GM only: bring in this member's character",
    )
    async def join(
        self,
        interaction: discord.Interaction,
        character: Name | None = None,
        vehicle: Name | None = None,
        player: discord.User | None = None,
    ) -> None:
        await submit(
            interaction, requests.JoinCombat(character=character, vehicle=vehicle, player=player_of(player))
        )

    @combat.command(name="log", description="See the recent steps, or get the whole fight as a file")
    @options(file="Get the whole fight in this format")
    async def log(
        self, interaction: discord.Interaction, file: Literal["markdown", "json"] | None = None
    ) -> None:
        await submit(interaction, requests.ShowLog(file=file))
