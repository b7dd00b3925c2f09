"""The deadline of a player's idle turn: its clock, its reminder, and ending the turn."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.chase_requests import NextChasePhase
from bot.model.record import Note, Report
from bot.model.requests import NextPhase, Request
from bot.model.wording import listed
from bot.resolver import idle, views
from bot.resolver.chases import then
from bot.store.faults import StorageFault
from bot.table import handlers
from bot.table.channel import MOST_SKIPS, Channel, IdleClock
from bot.table.sitting import Change, Sitting
from bot.table.turn_cards import deadline_note

PAUSED = "The turn deadline rests until someone acts."


class KeepTurnDeadline(Request, frozen=True):
    """Reminds whoever is up, or ends their turn, if it is still time for that under the channel's lock."""

    command = "a deadline"
    gm_only = True


def with_clock_restarted(channel: Channel, now: float, *, by_someone: bool) -> Channel:
    """After any step that changes the state, an undo included."""
    was = channel.record.idle
    if idle.allowed_seconds(channel.state) is None:
        return replace(channel, record=replace(channel.record, idle=None)) if was else channel
    clock = IdleClock(since=now, skips=0 if by_someone or was is None else was.skips)
    return replace(channel, record=replace(channel.record, idle=clock))


async def keep_turn_deadline(sitting: Sitting) -> Change:
    channel, now = sitting.channel, sitting.context.now
    clock, ends, due = channel.record.idle, channel.turn_ends, channel.turn_due
    if clock is None or ends is None or due is None or now < due:
        return sitting.reply()
    if now < ends:
        return _with_clock(sitting, sitting.reply(_reminder(channel, ends)), replace(clock, reminded=True))
    try:
        ended = await _turns_ended(sitting)
    except StorageFault:
        raise
    except Refusal as refusal:
        stuck = Report(
            title="The turn cannot end", entries=(Note(refusal.text), Note(PAUSED)), tone="warning"
        )
        return _with_clock(sitting, sitting.reply(stuck), replace(clock, skips=MOST_SKIPS))
    clock = replace(clock, skips=clock.skips + 1)
    names = listed(who.name for who in idle.awaited(sitting.state).values())
    notes = (Note(f"That is {MOST_SKIPS} in a row. {PAUSED}"),) if clock.skips >= MOST_SKIPS else ()
    told = Report(title=f"Time is up for {names}", entries=notes, tone="warning")
    outcome = replace(ended.outcome, reports=(told, *ended.outcome.reports))
    return _with_clock(sitting, replace(ended, outcome=outcome), clock)


async def _turns_ended(sitting: Sitting) -> Change:
    """A fight and a chase each have a turn of their own."""
    total = sitting.reply()
    for kind, who in idle.awaited(sitting.state).items():
        state = total.outcome.state
        if (still := idle.awaited(state).get(kind)) and still.id == who.id:
            later = replace(sitting, channel=replace(sitting.channel, state=state))
            ending = await handlers.handle(later, NextChasePhase() if kind == "chase" else NextPhase())
            total = Change(then(total.outcome, ending.outcome), total.writes + ending.writes)
    return total


def _reminder(channel: Channel, ends: float) -> Report:
    awaited = idle.awaited(channel.state).values()
    return Report(
        title=f"Still waiting for {listed(who.name for who in awaited)}",
        entries=(deadline_note(ends),),
        tone="waiting",
        pings=tuple(dict.fromkeys(who.player for who in awaited if who.player and who.player.id)),
    )


def _with_clock(sitting: Sitting, change: Change, clock: IdleClock) -> Change:
    return replace(change, record=replace(sitting.channel.record, idle=clock))


def with_times_shown(reports: tuple[Report, ...], channel: Channel) -> tuple[Report, ...]:
    """A turn card, and a card that asks something, says when its deadline is."""
    deadlines, ends = channel.deadlines, channel.turn_ends
    if not deadlines and ends is None:
        return reports
    actions = {prompt.id: prompt.action for play in channel.state.running for prompt in play.prompts}
    shown = []
    for report in reports:
        asked = {offer.press.ref for offer in report.offers if views.is_answer(offer)}
        if dues := [due for prompt, due in deadlines.items() if actions[prompt] in asked]:
            note = Note("The default answers", tone="waiting", moment=int(min(dues)))
        elif ends is not None and views.TURN_CARDS.get(report.key) in idle.awaited(channel.state):
            note = deadline_note(ends)
        else:
            shown.append(report)
            continue
        shown.append(replace(report, entries=(*report.entries, note)))
    return tuple(shown)
