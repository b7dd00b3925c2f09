"""The GM's powers that lie outside the rules: undo and co-GMs."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.record import Note, Offer, Report
from bot.model.requests import ChangeGm, Press
from bot.model.step import Outcome
from bot.model.wording import listed
from bot.resolver import views
from bot.resolver.state import ChannelState
from bot.store import channels
from bot.table import reopening
from bot.table.channel import decode_state
from bot.table.sitting import Change, Sitting, decode_entry

MAX_GMS = 10
LOOK_BACK = 30
# How the keys of a /roll's and a /check's cards begin. Their dice are in memos, which lie outside undo.
KEPT_DICE = ("roll ", "check ")
DICE_STAND = " Undo gives back what it spent, but its dice stand."


async def undo_button(sitting: Sitting, press: Press) -> Change:
    """A tracker's Undo names no step, so it asks first: a double click must not take back two."""
    _require_gm(sitting, "undo a step")
    newest = await channels.newest_states(sitting.database, sitting.call.channel, 2)
    if len(newest) < 2 or press.ref == newest[0].step:
        return await undo(sitting)
    if press.ref:
        raise Stale("That is no longer the last step.")
    confirm = Offer("Undo it", replace(press, ref=newest[0].step), style="danger")
    last = Note(await _described(sitting, newest[0].step))
    return sitting.reply(
        Report(title="Undo the last step?", entries=(last,), offers=(confirm,), private=True)
    )


async def undo(sitting: Sitting) -> Change:
    channel_id = sitting.call.channel
    newest = await channels.newest_states(sitting.database, channel_id, 2)
    if len(newest) < 2:
        raise Refusal(
            f"There is nothing to undo. Undo reaches back {channels.UNDO_DEPTH} steps, "
            "and never past the start of a fight."
        )
    _require_gm(sitting, "undo a step")
    restored, record = decode_state(newest[1].state), sitting.channel.record
    if restored.encounter and not sitting.state.encounter:
        record = await reopening.reopened(sitting, newest[0].step)
    taken_back = Note(f"Taken back: {await _described(sitting, newest[0].step)}")
    announcement = Report(title=f"{sitting.call.player.name} undoes the last step", entries=(taken_back,))
    still_waiting = views.waiting(sitting.state)
    reopened = [report for report in views.waiting(restored) if report not in still_waiting]
    shown = {report.key for report in views.waiting(restored)}
    superseded = await _superseded_by(sitting, newest[0].step, _turn_cards_lost(sitting.state, restored))
    earlier = [each for each in superseded if each.key not in shown]
    outcome = Outcome(restored, (announcement, *reopened, *earlier))
    if restored != sitting.state and restored.as_seen == sitting.state.as_seen:
        outcome = Outcome(restored, (replace(announcement, private=True, veiled=True),))
    record = replace(record, undone=sitting.context.now)
    return Change(outcome, channels.pop_state(channel_id, newest[0]), record, newest[1].depth, newest[0].step)


def change_gms(sitting: Sitting, request: ChangeGm) -> Change:
    if not sitting.state.in_play:
        sitting.state.require_encounter()
    record, player = sitting.channel.record, request.player
    if player is None:
        names = listed(each.name for each in record.gms)
        note = Note("Members with Manage Server count too. Add one with /combat gm player:@name.")
        return sitting.reply(Report(title=f"GM: {names or 'nobody'}", entries=(note,), private=True))
    _require_gm(sitting, "change who the GMs are")
    others = tuple(each for each in record.gms if each.id != player.id)
    if request.remove and len(others) == len(record.gms):
        raise Refusal(f"{player.name} is not a GM here. /combat gm lists them.")
    gms = others if request.remove else (*others, player)
    if not 1 <= len(gms) <= MAX_GMS:
        raise Refusal(f"A fight has 1 to {MAX_GMS} GMs. To hand it over, add the new GM first.")
    report = Report(title=f"{player.name} is {'no longer' if request.remove else 'now'} a GM")
    return Change(Outcome(sitting.state, (report,)), record=replace(record, gms=gms))


def _turn_cards_lost(state: ChannelState, restored: ChannelState) -> set[str]:
    """The keys of the turn cards that went when their turn did, if the undo brings that turn back."""
    now = views.turn_ids(state)
    returning = {kind for kind, turn in views.turn_ids(restored).items() if turn and turn != now.get(kind)}
    return {key for key, kind in views.TURN_CARDS.items() if kind in returning}


async def _superseded_by(sitting: Sitting, step_id: int, also: set[str]) -> list[Report]:
    """The cards that this step drew over, as they were before it, so that their buttons come back."""
    fight = sitting.channel.record.fight
    stored = await channels.recent_steps(sitting.database, sitting.call.channel, fight, LOOK_BACK)
    # Only the steps whose states are still on the stack: the cards that an undo showed may be undone too.
    stack = await channels.newest_states(sitting.database, sitting.call.channel, LOOK_BACK)
    standing = {state.step for state in stack}
    steps = {step.id: decode_entry(step.entry).reports for step in stored if step.id in standing}
    # A free roll's memo lies outside undo, so its old buttons would be wrong.
    keys = also | {
        each.key
        for each in steps.pop(step_id, ())
        if each.key and all(offer.press.scope != "memo" for offer in each.offers)
    }
    newest = {
        each.key: each
        for reports in steps.values()
        for each in reports
        if each.key in keys and not each.private
    }
    return [replace(each, replaces=False, discreet=False, news=()) for each in newest.values()]


async def _described(sitting: Sitting, step_id: int) -> str:
    step = await channels.read_step(sitting.database, sitting.call.channel, step_id)
    if step is None:
        return "a step that is no longer in the log."
    entry = decode_entry(step.entry)
    headline = next((report.headline for report in entry.reports if not report.private), "")
    deed = entry.button or (entry.command if entry.command != Press.command else "a choice")
    described = f"{deed} by {entry.player.name}" + (f", which led to: {headline}." if headline else ".")
    keeps_dice = any(report.key.startswith(KEPT_DICE) for report in entry.reports)
    return described + DICE_STAND if keeps_dice else described


def _require_gm(sitting: Sitting, deed: str) -> None:
    if not sitting.context.caller.is_gm:
        raise NotYours(f"Only the GM may {deed}.")
