"""What the database forgets, and when."""

from collections.abc import Set
from contextlib import suppress

from bot.errors import Refusal
from bot.store import boards, channels, parties, servers
from bot.table import maps, open_fights
from bot.table.reopening import SECONDS_TO_REOPEN
from bot.table.table import Table

DAY = 86400
KEPT_SECONDS = 30 * DAY
ABANDONED_SECONDS = 180 * DAY
FIGHT_KEPT_SECONDS = 365 * DAY
PARTY_KEPT_SECONDS = 365 * DAY


async def prune(table: Table, present: Set[int] | None = None) -> None:
    """`present` are the servers that the bot is in, once it knows."""
    now = table.clock()
    await table.database.commit([channels.expire_memos(now)])
    if present is not None:
        await _prune_servers(table, present, now)
    # A damaged channel is left as it is, for its host to look into.
    for channel_id in await channels.channels_idle_since(table.database, now - ABANDONED_SECONDS):
        with suppress(Refusal):
            await _close_if_idle(table, channel_id, now - ABANDONED_SECONDS)
    for channel_id in await channels.channels_with_steps_before(table.database, now - KEPT_SECONDS):
        with suppress(Refusal):
            await _prune_history(table, channel_id, now)
    for channel_id in await channels.ended_channels_with_history(table.database):
        with suppress(Refusal):
            await _prune_ended(table, channel_id, now - SECONDS_TO_REOPEN)
    for party in await parties.unused_since(table.database, now - PARTY_KEPT_SECONDS):
        if not await channels.has_step_since(table.database, party.channel, now - PARTY_KEPT_SECONDS):
            await table.database.commit(parties.delete(party))
    await table.database.commit([boards.prune(), parties.prune_members()])
    await maps.prune(table.database)


async def _prune_servers(table: Table, present: Set[int], now: float) -> None:
    database, before = table.database, now - KEPT_SECONDS
    missing, departures = await servers.known(database) - present, await servers.departures(database)
    writes = [servers.note_departure(server, now) for server in missing - departures.keys()]
    writes += [servers.drop_departure(server) for server in departures.keys() - missing]
    await database.commit(writes)
    for server in missing:
        if departures.get(server, now) >= before:
            continue
        in_server = await servers.channels_of(database, server)
        # Commands can work in a server that the bot is no member of.
        if any([await channels.has_step_since(database, each, before) for each in in_server]):
            continue
        for channel_id in in_server:
            with suppress(Refusal):
                await _close_if_idle(table, channel_id, before)
        for party in await parties.in_server(database, server):
            await database.commit(parties.delete(party))
        await database.commit(servers.forget(server))


async def _close_if_idle(table: Table, channel_id: int, since: float) -> None:
    async with table.channels.locked(channel_id) as channel:
        if not await channels.has_step_since(table.database, channel_id, since):
            await open_fights.close(table.sit(table.own_call(channel_id), channel))


async def _prune_ended(table: Table, channel_id: int, before: float) -> None:
    """A fight's states outlive it only for as long as its end can be taken back."""
    async with table.channels.locked(channel_id) as channel:
        if not channel.state.in_play and channel.record.ended < before:
            await table.database.commit([channels.prune_states(channel_id, channel.depth, before)])


async def _prune_history(table: Table, channel_id: int, now: float) -> None:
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
