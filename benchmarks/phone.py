"""A picture of a simulated channel at the width of a phone."""

import io
import shutil
from functools import partialmethod
from typing import Any
from unittest.mock import patch

import discord
from PIL import Image, ImageChops
from playwright.async_api import BrowserType
from simcord.backend.cdn import CDN_BASE

from bot.client.dice_emoji import picture_file
from tests.support.discord_sim import Server

WIDTH, TALLEST = 390, 8000
# The channel's name above the messages, and the box to type in below them.
HEADER, COMPOSER = 56, 90


async def photograph(server: Server, viewer: Any) -> Image.Image:
    """All the messages that the viewer sees."""
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    preview = server.env.preview(
        server.channel,
        viewers=[viewer],
        layout="channel",
        display="fixed",
        width=WIDTH,
        height=TALLEST,
        assets=_dice(server),
    )
    with patch.object(BrowserType, "launch", launch):
        async with preview:
            shot = await preview.screenshot(mode="viewport", allow_incomplete=True)
    screen = Image.open(io.BytesIO(shot.png)).convert("RGB")
    messages = screen.crop((0, HEADER, WIDTH, screen.height - COMPOSER))
    blank = Image.new("RGB", messages.size, messages.getpixel((2, 2)))
    _, top, _, bottom = ImageChops.difference(messages, blank).getbbox() or (0, 0, 0, 0)
    return messages.crop((0, top, WIDTH, bottom))


def _dice(server: Server) -> dict[str, tuple[str, bytes]]:
    """simcord keeps no emoji's picture, so it is handed them by address."""
    emoji = {die: discord.PartialEmoji.from_str(code) for die, code in server.bot.dice_emoji.codes.items()}
    return {
        f"{CDN_BASE}/emojis/{each.id}.png": (f"{each.id}.png", picture_file(die).read_bytes())
        for die, each in emoji.items()
    }
