"""/map: the battle map."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model import map_requests as requests
from cogs.host import submit
from cogs.options import Name, Names, options

FROM, TO = "A square, such as C4", "The other end of a straight line of squares"


class Maps(commands.Cog):
    map = app_commands.Group(
        name="map", description="A battle map, from which the rules read range and cover"
    )

    @map.command(name="new", description="GM: lay out a blank grid, a ready-made place or your own file")
    @options(
        completes="layout",
        size="Columns by rows, such as 30x20",
        scale="Metres a square: 1 by default, and 1.5 for a Universal VTT file",
        file="A PNG, JPEG or WebP picture, or a Universal VTT file",
        layout="A ready-made place, such as street",
    )
    async def new(
        self,
        interaction: discord.Interaction,
        size: Name | None = None,
        scale: Range[float, 0.1, 100.0] | None = None,
        file: discord.Attachment | None = None,
        layout: Name | None = None,
    ) -> None:
        if file:
            await submit(interaction, requests.ImportMap(size=size, scale=scale, layout=layout, file=file))
        else:
            await submit(interaction, requests.NewMap(size=size, scale=scale, layout=layout))

    @map.command(name="place", description="GM: put someone on a square, at no cost")
    @options(
        completes="name",
        name="Who; several names with commas, or a group",
        at="A square, such as C4, or off to take them off the map",
    )
    async def place(self, interaction: discord.Interaction, name: Names, at: Name) -> None:
        await submit(interaction, requests.PlaceOnMap(name=name, at=at))

    @map.command(name="wall", description="GM: fill squares with wall")
    @options(from_=FROM, to=TO)
    async def wall(self, interaction: discord.Interaction, from_: Name, to: Name | None = None) -> None:
        await submit(interaction, requests.AddWall(start=from_, end=to))

    @map.command(name="cover", description="GM: put something low on squares, to shelter behind")
    @options(completes="kind", from_=FROM, to=TO, kind="Partial, by default, or good")
    async def cover(
        self, interaction: discord.Interaction, from_: Name, to: Name | None = None, kind: Name | None = None
    ) -> None:
        await submit(interaction, requests.AddCover(start=from_, end=to, kind=kind))

    @map.command(name="clear", description="GM: take walls, cover and doors off squares")
    @options(from_=FROM, to=TO)
    async def clear(self, interaction: discord.Interaction, from_: Name, to: Name | None = None) -> None:
        await submit(interaction, requests.ClearSquares(start=from_, end=to))

    @map.command(name="door", description="Open or shut a door beside you; the GM can also add one")
    @options(completes="at", at=FROM, open="By default it swings the other way, and a new door is shut")
    async def door(self, interaction: discord.Interaction, at: Name, open: bool | None = None) -> None:
        await submit(interaction, requests.SetDoor(at=at, is_open=open))

    @map.command(name="show", description="See the map")
    @options(
        around="Look around this square",
        whole="All of a large map, however small that makes it",
        public="Show the channel what the players see",
    )
    async def show(
        self,
        interaction: discord.Interaction,
        around: Name | None = None,
        whole: bool = False,
        public: bool = False,
    ) -> None:
        await submit(interaction, requests.ShowMap(around=around, whole=whole, public=public))

    @map.command(name="end", description="GM: put the map away, and go back to typed ranges")
    async def end(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.EndMap())
