"""The dice as the application's own emoji. Until Discord has them, cards show digits."""

import asyncio
import logging
from pathlib import Path

import aiohttp
import discord

from bot.cards.card import Die
from bot.client.pace import Pace

# Raise it when the pictures change. The old ones stay, since old cards show them.
VERSION = 1
DICE = (*(Die(face, look) for look in ("hit", "plain") for face in range(1, 7)), Die(1, "one"))
log = logging.getLogger(__name__)


def name_of(die: Die) -> str:
    return f"{die.look}{die.face}_v{VERSION}"


def picture_file(die: Die) -> Path:
    """Drawn ahead by scripts/draw_dice.py, since Pillow would stay in memory for good."""
    return Path(__file__).parent / "dice" / f"{die.look}{die.face}.png"


class DiceEmoji:
    def __init__(self, client: discord.Client, pace: Pace) -> None:
        self.client = client
        self.pace = pace
        # What a message holds to show each die. Empty until all are there, so that no roll is half digits.
        self.codes: dict[Die, str] = {}
        self._fetching: asyncio.Task[None] | None = None

    def start(self) -> None:
        """In the background, and again only if the last try failed."""
        if not self.codes and (self._fetching is None or self._fetching.done()):
            self._fetching = asyncio.create_task(self.fetch())

    def stop(self) -> None:
        if self._fetching:
            self._fetching.cancel()

    async def fetch(self) -> None:
        """Find them, and upload those that are missing."""
        try:
            uploaded = {each.name: each for each in await self.client.fetch_application_emojis()}
            self.codes = {die: str(uploaded.get(name_of(die)) or await self._upload(die)) for die in DICE}
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.warning("Dice are shown as digits, since Discord did not take their emoji: %s", error)

    async def _upload(self, die: Die) -> discord.Emoji:
        image = await asyncio.to_thread(picture_file(die).read_bytes)
        await self.pace.turn()
        return await self.client.create_application_emoji(name=name_of(die), image=image)
