"""The limit on one user's open fights and chases, and closing one from outside its channel."""

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.model.record import Note, Offer, Report
from bot.model.requests import Press
from bot.model.step import Outcome, RefusalWithButtons
from bot.model.wording import counted
from bot.resolver.state import ChannelState
from bot.store import channels
from bot.table import lending
from bot.table.channel import Channel, ChannelRecord, decode_record, save_record
from bot.table.sitting import Change, Sitting

CLOSE = "close"
MOST_OPEN, MOST_OPEN_FOR_A_MANAGER = 50, 1000
DAY = 86400


async def require_room(sitting: Sitting) -> None:
    call = sitting.call
    most = MOST_OPEN_FOR_A_MANAGER if call.manager else MOST_OPEN
    if await channels.count_started_by(sitting.database, call.player.id) < most:
        return
    text = f"You can have fights and chases open in {most} channels. End one with /combat end or /chase end."
    # The button is for a fight whose channel is gone.
    for channel_id, record, played in await channels.started_by(sitting.database, call.player.id):
        if decode_record(record).has_gm(call.player.id):
            idle = counted(int((sitting.context.now - played) // DAY), "day")
            button = Offer("Close the idlest", Press("table", CLOSE, channel_id), style="danger")
            raise RefusalWithButtons(f"{text} Or close the one left alone longest, for {idle}.", (button,))
    raise Refusal(text)


async def close_by_button(sitting: Sitting, press: Press) -> Change:
    async with sitting.channels.locked(press.ref) as channel:
        if not channel.state.in_play or not channel.record.has_gm(sitting.call.player.id):
            raise Stale("That fight has ended, or is no longer yours.")
        await close(replace(sitting, call=replace(sitting.call, channel=press.ref), channel=channel))
    note = Note("Try your command again.")
    return sitting.reply(Report(title="That fight is closed", entries=(note,), private=True, replaces=True))


async def close(sitting: Sitting) -> None:
    """Drop a locked channel's fight and chase unannounced. Saved characters leave as at any fight's end."""
    ending = await lending.with_sheets_kept(sitting, Change(Outcome(ChannelState())))
    channel_id, record = sitting.call.channel, sitting.channel.record
    # The counter stays, or an old card's buttons could act on a new fight.
    emptied = Channel(ChannelRecord(last_id=record.last_id, trackers=record.trackers), ChannelState(), 0)
    writes = [*ending.writes, channels.delete_states(channel_id), save_record(channel_id, emptied)]
    try:
        await sitting.database.commit(writes)
    finally:
        sitting.channels.forget(channel_id)
