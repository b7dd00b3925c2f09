"""/weapon and /reload."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.model import requests
from cogs.host import submit
from cogs.options import Name, Names, StatLine, options


class Weapons(commands.Cog):
    weapon = app_commands.Group(name="weapon", description="Manage a combatant's weapons")

    @weapon.command(
        name="add", description="Add a weapon from the catalogue, or your own; it is then in hand"
    )
    @options(
        completes="name",
        name="The weapon",
        stats="Such as class=heavy-pistol damage=8P ap=-1 accuracy=5 modes=SA ammo=15(c)",
    )
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        stats: StatLine | None = None,
        as_: Names | None = None,
        with_: Names | None = None,
    ) -> None:
        await submit(
            interaction, requests.ChangeWeapon(verb="add", name=name, stats=stats, actor=as_, switches=with_)
        )

    @weapon.command(name="set", description="Change a weapon's numbers, ammo or bullets")
    @options(
        completes="name",
        name="The weapon",
        stats="Such as class=heavy-pistol damage=8P ap=-1 accuracy=5 modes=SA ammo=15(c)",
    )
    async def set_weapon(
        self,
        interaction: discord.Interaction,
        name: Name,
        stats: StatLine | None = None,
        as_: Names | None = None,
    ) -> None:
        await submit(interaction, requests.ChangeWeapon(verb="set", name=name, stats=stats, actor=as_))

    @weapon.command(name="remove", description="Take a weapon off the sheet")
    @options(completes="name", name="The weapon")
    async def remove(self, interaction: discord.Interaction, name: Name, as_: Names | None = None) -> None:
        await submit(interaction, requests.ChangeWeapon(verb="remove", name=name, actor=as_))

    @weapon.command(name="ready", description="Take a weapon in hand")
    @options(
        completes="name",
        name="The weapon",
        stats="Such as class=heavy-pistol damage=8P ap=-1 accuracy=5 modes=SA ammo=15(c)",
    )
    async def ready(
        self,
        interaction: discord.Interaction,
        name: Name,
        stats: StatLine | None = None,
        as_: Names | None = None,
        force: bool = False,
        with_: Names | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.ChangeWeapon(
                verb="ready", name=name, stats=stats, actor=as_, force=force, switches=with_
            ),
        )

    @app_commands.command(name="reload", description="Reload a weapon, or change its ammo")
    @options(
        completes="ammo method",
        ammo="By default what is loaded now",
        method="By default the weapon's own feed",
    )
    async def reload(
        self,
        interaction: discord.Interaction,
        weapon: Name | None = None,
        ammo: Name | None = None,
        method: Name | None = None,
        as_: Names | None = None,
        force: bool = False,
    ) -> None:
        await submit(
            interaction, requests.Reload(weapon=weapon, ammo=ammo, method=method, actor=as_, force=force)
        )
