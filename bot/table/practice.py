"""Each user's practice fight is stored as a channel of its own, whose cards they alone see."""

from hashlib import blake2s

from msgspec.structs import replace

from bot.errors import Stale
from bot.model.panels import PANEL_KEY, opens_panel
from bot.model.people import REFEREE, Player
from bot.model.record import Report
from bot.model.requests import Press, Request
from bot.model.setup_requests import HELP, PRACTICE
from bot.resolver.practice import coach, fight
from bot.store import channels
from bot.store.database import Database
from bot.table import details
from bot.table.channel import ChannelRecord
from bot.table.sitting import Call, Change, Played, Sitting, decode_entry

LOOK_BACK = 12


def channel_of(player: Player) -> int:
    """Negative, as no channel of Discord's is. It is a digest, so that /data delete leaves no id behind."""
    return -1 - int.from_bytes(blake2s(str(player.id).encode(), digest_size=7).digest())


async def channels_in_use(database: Database) -> list[int]:
    return [each for each in await channels.all_channels(database) if each < 0]


def is_practice(press: Press) -> bool:
    return press.practice or (press.scope, press.verb) == ("table", PRACTICE)


def call_in_practice(call: Call) -> Call:
    return replace(call, channel=channel_of(call.player), manager=False, server=0)


def require_under_way(sitting: Sitting, request: Request) -> None:
    if sitting.call.channel >= 0 or sitting.state.in_play:
        return
    if not (isinstance(request, Press) and request.verb in (PRACTICE, details.DETAILS)):
        raise Stale("That practice fight is over. /help starts another.")


async def start(sitting: Sitting, press: Press) -> Change:
    """One that is under way goes on, unless the button says to start over."""
    state, context = sitting.state, sitting.context
    if not press.option and state.in_play and context.caller.owns(fight.learner_in(state).player):
        return sitting.reply(coach.resumed(), *await _latest_cards(sitting))
    record = ChannelRecord(gms=(REFEREE.player,), fight=sitting.call.step)
    return Change(fight.start(context), record=record)


def with_opposition_played(sitting: Sitting, change: Change) -> Change:
    is_learners_step = sitting.state.lessons is not None and change.record is None
    if not is_learners_step or change.outcome.state == sitting.state:
        return change
    return replace(change, outcome=fight.play_on(change.outcome, sitting.context))


def as_shown(played: Played, press: Press) -> Played:
    """Private, with each control marked as the practice fight's. The real channel has not changed."""
    reports = tuple(map(shown, played.reports))
    if opens_panel(press):
        # Every card is private here, so a panel would be drawn over the card that opened it.
        reports = tuple(replace(each, replaces=False) if each.key == PANEL_KEY else each for each in reports)
    form = played.form and replace(played.form, press=_marked(played.form.press))
    return replace(played, reports=reports, form=form, changed=False, logged=False, began=())


def shown(report: Report) -> Report:
    offers = tuple(replace(each, press=_marked(each.press)) for each in report.offers)
    is_brief = report.brief or not report.private
    return replace(report, offers=offers, private=True, brief=is_brief, discreet=False, pings=())


def _marked(press: Press) -> Press:
    return replace(press, practice=(press.scope, press.verb) != ("table", HELP))


async def _latest_cards(sitting: Sitting) -> list[Report]:
    """The turn card if it is the learner's turn, and the cards of the last step that changed the fight."""
    database, channel = sitting.database, sitting.call.channel
    changing = {each.step for each in await channels.newest_states(database, channel, LOOK_BACK)}
    steps = await channels.recent_steps(database, channel, sitting.channel.record.fight, -1)
    *earlier, last = [decode_entry(step.entry).reports for step in steps if step.id in changing]
    cards = [each for each in last if each.key != PANEL_KEY]
    is_own_turn = sitting.state.require_encounter().actor == fight.learner_in(sitting.state).id
    if is_own_turn and all(each.key != fight.TURN_CARD for each in cards):
        cards[:0] = [each for reports in earlier for each in reports if each.key == fight.TURN_CARD][-1:]
    return [replace(each, replaces=False) for each in cards]
