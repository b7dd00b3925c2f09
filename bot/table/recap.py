"""/recap: the cards of saved steps, shown again for when Discord lost them."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.recap_requests import ShowRecap
from bot.store import channels
from bot.table.details import with_details
from bot.table.sitting import Change, Sitting, decode_entry

SEARCHED_STEPS = 50


async def show(sitting: Sitting, request: ShowRecap) -> Change:
    call, fight = sitting.call, sitting.channel.record.fight
    steps = []
    for stored in await channels.recent_steps(sitting.database, call.channel, fight, SEARCHED_STEPS):
        entry = decode_entry(stored.entry)
        visible = [
            with_details(each, stored.id, number)
            for number, each in enumerate(entry.reports)
            if not each.private or entry.player.id == call.player.id
        ]
        if visible and not stored.undone:
            steps.append(visible)
    if not steps:
        raise Refusal("Nothing has been played in this channel lately, so there is no card to show again.")
    # Marked, so that an old roll cannot pass for a new one.
    cards = (
        replace(report, replaces=False, pings=(), footer=f"Shown again · {report.footer}".rstrip(" ·"))
        for step in steps[-request.steps :]
        for report in step
    )
    return sitting.reply(*cards)
