"""What the database forgets, and when. The present state of a channel is never pruned."""

from bot.store import channels
from bot.store.faults import StorageFault
from bot.table.table import Table

DAY = 86400
KEPT_SECONDS = 30 * DAY
FIGHT_KEPT_SECONDS = 365 * DAY


async def prune(table: Table) -> None:
    now = table.clock()
    await table.database.commit([channels.expire_memos(now)])
    for channel_id in await channels.channels_with_steps_before(table.database, now - KEPT_SECONDS):
        try:
            await _prune_channel(table, channel_id, now)
        except StorageFault:
            # A damaged channel is left as it is, for its host to look into.
            continue


async def _prune_channel(table: Table, channel_id: int, now: float) -> None:
    before = now - KEPT_SECONDS
    async with table.channels.locked(channel_id) as channel:
        still_read = channel.state.in_play or channel.record.ended >= before
        fight_before = now - FIGHT_KEPT_SECONDS if still_read else before
        await table.database.commit(
            [
                channels.prune_steps(channel_id, before, channel.record.fight, fight_before),
                channels.prune_states(channel_id, channel.depth, before),
            ]
        )
