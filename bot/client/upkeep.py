"""What the bot does unasked: settling prompts at their deadline, and tidying up."""

import asyncio
import itertools
import logging

import discord

from bot.client.bot import NethitsBot
from bot.client.messages import messages_of

TICK_SECONDS = 2
TIDY_EVERY_TICKS = 1800
log = logging.getLogger(__name__)


async def keep_up(bot: NethitsBot) -> None:
    await bot.wait_until_ready()
    for tick in itertools.count():
        try:
            await settle_overdue(bot)
            if tick % TIDY_EVERY_TICKS == 0:
                await bot.table.tidy()
                bot.rate_limit.forget_idle(bot.table.clock())
        except Exception:
            log.exception("Upkeep failed, and will be tried again")
        await asyncio.sleep(TICK_SECONDS)


async def settle_overdue(bot: NethitsBot) -> None:
    for channel_id, played in await bot.table.settle_overdue():
        bot.trackers.refresh(channel_id)
        try:
            for message in messages_of(played):
                if not message.private:
                    await bot.get_partial_messageable(channel_id).send(**message.payload())
        except discord.HTTPException as error:
            log.warning("A deadline's card could not be posted in channel %s: %s", channel_id, error)
