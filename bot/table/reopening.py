"""Taking back the end of a fight, which is allowed for a day if nothing has moved on."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.record import Offer
from bot.model.requests import Press
from bot.resolver import lending
from bot.store import channels
from bot.store import characters as store
from bot.table.channel import ChannelRecord
from bot.table.sitting import Change, Sitting

SECONDS_TO_REOPEN = 86400
START_AGAIN = "/combat start begins a new one."


async def with_way_back(sitting: Sitting, ending: Change) -> Change:
    """Give the last card its button, and note each saved sheet as the fight leaves it."""
    rows = [await store.read(sitting.database, each) for each in lending.borrowed(sitting.state)]
    released = {row.id: row.revision + 1 for row in rows if row and row.channel == sitting.call.channel}
    card, *others = ending.outcome.reports
    card = replace(card, offers=(Offer("Take it back", Press("table", "undo", sitting.call.step)),))
    return replace(
        ending,
        outcome=replace(ending.outcome, reports=(card, *others)),
        record=replace(sitting.channel.record, released=released),
    )


async def reopened(sitting: Sitting, ending_step: int) -> ChannelRecord:
    """The channel's record with the fight open again, or a Refusal that says what has moved on."""
    record = sitting.channel.record
    step = await channels.read_step(sitting.database, sitting.call.channel, ending_step)
    if step is None or sitting.context.now - step.at > SECONDS_TO_REOPEN:
        raise Refusal(f"That fight ended more than a day ago, so there is nothing to undo. {START_AGAIN}")
    for character, revision in record.released.items():
        row = await store.read(sitting.database, character)
        if row and row.revision != revision:
            news = "has joined another fight" if row.channel else "has been healed, changed or played"
            raise Refusal(f"{row.name} {news} since, so that fight stays ended. {START_AGAIN}")
    return replace(record, ended=0, starter=record.starter or sitting.call.player)
