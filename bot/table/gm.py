"""The GM's powers that lie outside the rules: undo, co-GMs and the full card."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.names import listed
from bot.model.record import Note, Report
from bot.model.requests import ChangeGm, Press
from bot.model.step import Outcome
from bot.resolver import views
from bot.store import channels
from bot.table.channel import decode_state
from bot.table.sitting import Change, Sitting, decode_entry

DETAILS = "details"
MAX_GMS = 10


async def undo(sitting: Sitting) -> Change:
    channel_id = sitting.call.channel
    newest = await channels.newest_states(sitting.database, channel_id, 2)
    if len(newest) < 2:
        raise Refusal(
            f"There is nothing to undo. Undo reaches back {channels.UNDO_DEPTH} steps, "
            "and never past the start or the end of a fight."
        )
    _require_gm(sitting, "undo a step")
    restored = decode_state(newest[1].state)
    notes = []
    if step := await channels.read_step(sitting.database, channel_id, newest[0].step):
        entry = decode_entry(step.entry)
        titles = listed(report.title for report in entry.reports if not report.private)
        notes.append(
            Note(f"Taken back: {titles or entry.command} ({entry.command}, by {entry.player.name}).")
        )
    announcement = Report(title=f"{sitting.call.player.name} undoes the last step", entries=tuple(notes))
    still_waiting = views.waiting(sitting.state)
    reopened = [report for report in views.waiting(restored) if report not in still_waiting]
    outcome = Outcome(restored, (announcement, *reopened))
    return Change(outcome, channels.pop_state(channel_id, newest[0]), depth=newest[1].depth)


def change_gms(sitting: Sitting, request: ChangeGm) -> Change:
    if not sitting.state.in_play:
        sitting.state.require_encounter()
    record, player = sitting.channel.record, request.player
    if player is None:
        names = listed(each.name for each in record.gms)
        note = Note("Members with Manage Server count too. Add one with /combat gm player:@name.")
        return sitting.reply(Report(title=f"GM: {names}", entries=(note,), private=True))
    _require_gm(sitting, "change who the GMs are")
    others = tuple(each for each in record.gms if each.id != player.id)
    if request.remove and len(others) == len(record.gms):
        raise Refusal(f"{player.name} is not a GM here. /combat gm lists them.")
    gms = others if request.remove else (*others, player)
    if not 1 <= len(gms) <= MAX_GMS:
        raise Refusal(f"A fight has 1 to {MAX_GMS} GMs. To hand it over, add the new GM first.")
    report = Report(title=f"{player.name} is {'no longer' if request.remove else 'now'} a GM")
    return Change(Outcome(sitting.state, (report,)), record=replace(record, gms=gms))


async def details(sitting: Sitting, press: Press) -> Change:
    _require_gm(sitting, "see the NPCs' numbers")
    step = await channels.read_step(sitting.database, sitting.call.channel, press.ref)
    if step is None or step.fight != sitting.channel.record.fight:
        raise Stale("That card belongs to an earlier fight.")
    report = decode_entry(step.entry).reports[int(press.option)]
    return sitting.reply(replace(report, private=True, discreet=False, replaces=False, pings=()))


def _require_gm(sitting: Sitting, deed: str) -> None:
    if not sitting.context.caller.is_gm:
        raise NotYours(f"Only the GM may {deed}.")
