"""What the bot does unasked: settling prompts at their deadline, and tidying up."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from bot.client.bot import NethitsBot
from bot.client.messages import messages_of
from bot.client.reply import SEND_FAILURES, Sent
from bot.table.pruning import prune

DEADLINE_SECONDS = 2
TIDY_SECONDS = 3600
log = logging.getLogger(__name__)


async def repeat(chore: Callable[[NethitsBot], Awaitable[None]], bot: NethitsBot, seconds: float) -> None:
    """Now and then every so often, until the bot is stopping."""
    while not bot.stopping.is_set():
        try:
            await chore(bot)
        except Exception:
            log.exception("Upkeep failed, and will be tried again")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(bot.stopping.wait(), seconds)


async def tidy(bot: NethitsBot) -> None:
    # At the start, and again each hour while Discord has not taken them.
    bot.dice_emoji.start()
    bot.rate_limit.forget_idle(bot.table.clock())
    await prune(bot.table, {guild.id for guild in bot.guilds} if bot.is_ready() else None)


async def settle_overdue(bot: NethitsBot) -> None:
    settled = await bot.table.settle_overdue()
    tellings = [bot.retiring.expect(channel_id, played) for channel_id, played in settled]
    for (channel_id, played), telling in zip(settled, tellings, strict=True):
        sent = []
        try:
            for message in messages_of(played, bot.dice_emoji.codes):
                if not message.private:
                    await bot.pace.turn()
                    posted = await bot.get_partial_messageable(channel_id).send(**message.payload())
                    if not message.is_digest:
                        sent.append(Sent(posted.id, message))
        except SEND_FAILURES as error:
            log.warning("A deadline's card could not be posted in channel %s: %s", channel_id, error)
        finally:
            if telling:
                bot.retiring.told(channel_id, telling, played, sent)
        bot.trackers.refresh(channel_id)
        await bot.asides.tell(channel_id, played, bot.table.clock())
