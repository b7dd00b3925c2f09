"""A free roll is kept outside the fight's state, so the Edge… page must be handed the latest."""

from msgspec.structs import replace

from bot.model.panels import EDGE_PAGE, page_of
from bot.model.requests import Request
from bot.model.step import Memo
from bot.model.stored import unpack
from bot.store import channels
from bot.table.sitting import Sitting

OPEN_FOR_STEPS = 12


async def with_free_rolls(sitting: Sitting, request: Request) -> Sitting:
    if page_of(request) != EDGE_PAGE:
        return sitting
    channel_id, fight = sitting.call.channel, sitting.channel.record.fight
    stored = await channels.recent_memos(
        sitting.database, channel_id, fight, OPEN_FOR_STEPS, sitting.context.now
    )
    memos = tuple(unpack(each, Memo) for each in stored)
    return replace(sitting, context=replace(sitting.context, free_rolls=memos))
