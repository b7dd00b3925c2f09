"""The table: one step at a time in each channel, committed before anyone hears of it."""

import asyncio
import logging
import re
import time
from collections.abc import Callable
from contextlib import nullcontext

import msgspec
from msgspec.structs import replace

from bot.dice.source import Dice, RandomDice
from bot.errors import Refusal
from bot.model.character_requests import ImportCharacter
from bot.model.chase_requests import StartChase
from bot.model.choices import Choice, Typing, narrow
from bot.model.encounter_requests import LoadEncounter
from bot.model.map_requests import ImportMap
from bot.model.people import REFEREE, Caller
from bot.model.record import Report
from bot.model.redaction import refusal_report
from bot.model.requests import Press, Request, SettlePrompts, StartCombat
from bot.model.step import Context, Ids, Outcome, RefusalWithWayOut, retry_offers
from bot.model.stored import pack
from bot.resolver import views
from bot.resolver.state import ChannelState
from bot.store import channels
from bot.store.database import Database, Statement
from bot.store.faults import StorageFault, is_repeat
from bot.table import handlers, importing, maps, practice, unlocked
from bot.table.asides import set_aside
from bot.table.channel import Channel, ChannelRecord, LiveChannels, encode_state, save_record
from bot.table.details import with_details
from bot.table.free_rolls import with_free_rolls
from bot.table.idle_turns import KeepTurnDeadline, keep_turn_deadline, with_clock_restarted, with_times_shown
from bot.table.queues import UserQueues
from bot.table.sitting import Call, Change, LogEntry, Played, Sitting, decode_entry

RETRY_DEADLINE_SECONDS = 30
SLOW_REQUESTS_A_USER = 5
log = logging.getLogger(__name__)


class Table:
    def __init__(
        self, database: Database, dice: Dice | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self.database = database
        self.dice = dice or RandomDice()
        self.clock = clock
        self.channels = LiveChannels(database)
        self._files = asyncio.Semaphore(importing.FILES_AT_ONCE)
        self._slow = UserQueues(SLOW_REQUESTS_A_USER)
        self._starting = UserQueues()
        self._stuck: dict[int, float] = {}
        self._last_own_step = 0

    async def play(self, call: Call, request: Request) -> Played | None:
        """Play one request. None means that this interaction was stored before."""
        if isinstance(request, Press) and practice.is_practice(request):
            played = await self._play_in_channel(
                practice.call_in_practice(call), replace(request, practice=False)
            )
            return played and practice.as_shown(played, request)
        return await self._play_in_channel(call, request)

    async def _play_in_channel(self, call: Call, request: Request) -> Played | None:
        request = await unlocked.behind_button(self.database, call, request, self.clock())
        if unlocked.needs_no_lock(request):
            return await self._answer(call, request)
        if isinstance(request, StartCombat | StartChase | LoadEncounter):
            # One at a time, or a burst of them would all find room under the limit.
            async with self._starting.turn(call.player.id):
                return await self._play_locked(call, request)
        if isinstance(request, ImportCharacter) and request.file:
            # A slow download must not hold up the fight in its channel.
            async with self._files:
                request = await importing.read_ahead(
                    self.sit(call, await self.channels.peek(call.channel)), request
                )
        if isinstance(request, ImportMap):
            async with self._files:
                request = await maps.read_ahead(
                    self.sit(call, await self.channels.peek(call.channel)), request
                )
        return await self._play_locked(call, request)

    async def complete(self, call: Call, typing: Typing) -> list[Choice]:
        return narrow(typing, await self.offered(call, typing))

    async def offered(self, call: Call, typing: Typing) -> list[Choice]:
        """Every legal value of the option, whatever is typed in it."""
        return await handlers.choices(self.sit(call, await self.channels.peek(call.channel)), typing)

    async def settle_overdue(self) -> list[tuple[int, Played]]:
        """Keep every prompt's and turn's deadline that has come. Returns what to say in each channel."""
        settled, now = [], self.clock()
        self._stuck = {channel_id: until for channel_id, until in self._stuck.items() if until > now}
        for channel_id in await channels.channels_due(self.database, now):
            if channel_id in self._stuck:
                continue
            if played := await self._settle(channel_id, now):
                settled.append((channel_id, played))
            else:
                self._stuck[channel_id] = now + RETRY_DEADLINE_SECONDS
        return settled

    async def recent(self, channel_id: int, count: int) -> list[tuple[int, LogEntry]]:
        """The newest steps that still stand, by id, oldest first."""
        fight = (await self.channels.peek(channel_id)).record.fight
        steps = await channels.recent_steps(self.database, channel_id, fight, count)
        return [(step.id, decode_entry(step.entry)) for step in steps if not step.undone]

    async def set_tracker(self, channel_id: int, kind: str, message_id: int | None) -> None:
        async with self.channels.locked(channel_id) as channel:
            trackers = {key: kept for key, kept in channel.record.trackers.items() if key != kind}
            record = replace(channel.record, trackers=trackers | ({kind: message_id} if message_id else {}))
            changed = replace(channel, record=record)
            await self.database.commit([save_record(channel_id, changed)])
            self.channels.keep(channel_id, changed)

    def own_step(self) -> int:
        """An id for a step that no Discord interaction made. Microseconds are far below any snowflake."""
        self._last_own_step = max(self._last_own_step + 1, time.time_ns() // 1000)
        return self._last_own_step

    def own_call(self, channel_id: int) -> Call:
        return Call(channel_id, self.own_step(), REFEREE.player, manager=True)

    def sit(self, call: Call, channel: Channel) -> Sitting:
        record = channel.record
        # A direct message has no manager to take over a fight whose GM has deleted their data.
        inherits = not call.server and not record.gms and channel.state.in_play
        caller = Caller(call.player, call.manager or record.has_gm(call.player.id) or inherits)
        context = Context(
            caller,
            self.dice,
            Ids(record.last_id),
            call.step,
            self.clock(),
            drawn_offers_only=call.drawn_offers_only,
        )
        return Sitting(call, channel, context, self.database, self.channels)

    async def _answer(self, call: Call, request: Request) -> Played:
        """Answer from the last committed state. This is no step: only what its buttons need is stored."""
        sitting, refusal = self.sit(call, await self.channels.peek(call.channel)), None
        try:
            async with self._slow.turn(call.player.id) if unlocked.is_slow(request) else nullcontext():
                outcome = (await handlers.route(await with_free_rolls(sitting, request), request)).outcome
        except StorageFault:
            raise
        except Refusal as error:
            outcome, refusal = _refused(sitting, error), error
        if memo := outcome.memo:
            await self.database.commit([channels.save_memo(call.channel, memo.id, pack(memo), self.clock())])
        state, is_gm = (await self.channels.peek(call.channel)).state, sitting.context.caller.is_gm
        return Played(call.step, state, outcome.reports, is_gm, ok=refusal is None, refusal=refusal)

    async def _play_locked(self, call: Call, request: Request) -> Played | None:
        async with self.channels.locked(call.channel) as channel:
            try:
                return await self._play(self.sit(call, channel), request)
            except StorageFault:
                # After a failed write, only the file knows what it holds.
                self.channels.forget(call.channel)
                raise
            except Exception as error:
                if is_repeat(error):
                    return None
                raise

    async def _play(self, sitting: Sitting, request: Request) -> Played | None:
        try:
            if isinstance(request, KeepTurnDeadline):
                change = await keep_turn_deadline(sitting)
            else:
                change = await handlers.handle(await with_free_rolls(sitting, request), request)
            change = await maps.with_map_kept_up(sitting, change)
        except StorageFault:
            raise
        except Refusal as refusal:
            return await self._refuse(sitting, request, refusal)
        return await self._commit(sitting, request, change)

    async def _settle(self, channel_id: int, now: float) -> Played | None:
        try:
            deadlines = (await self.channels.peek(channel_id)).deadlines
            overdue = tuple(prompt for prompt, due in deadlines.items() if due <= now)
            request = SettlePrompts(overdue) if deadlines else KeepTurnDeadline()
            played = await self.play(self.own_call(channel_id), request)
        except Exception:
            # One channel's trouble must not hold up the deadlines of the rest.
            log.exception("The deadline in channel %s could not be kept", channel_id)
            return None
        return (
            played if played and played.ok and (played.changed or (played.logged and not deadlines)) else None
        )

    async def _commit(self, sitting: Sitting, request: Request, change: Change) -> Played | None:
        call, before = sitting.call, sitting.channel
        outcome, asides = set_aside(sitting, change.outcome)
        outcome = _with_an_answer(request, outcome)
        changed = outcome.state != before.state or change.depth is not None
        after = Channel(_next_record(sitting, change), outcome.state, change.depth or before.depth + changed)
        if changed:
            is_someone = not isinstance(request, SettlePrompts | KeepTurnDeadline)
            after = with_clock_restarted(after, sitting.context.now, by_someone=is_someone)
            outcome = replace(outcome, reports=with_times_shown(outcome.reports, after))
        writes, reports = list(change.writes), outcome.reports
        if changed and change.depth is None:
            stored = channels.StoredState(after.depth, call.step, encode_state(after.state))
            final = not before.state.in_play
            writes += channels.push_state(call.channel, stored, final=final)
        if memo := outcome.memo:
            writes.append(channels.save_memo(call.channel, memo.id, pack(memo), sitting.context.now))
        logged = bool(writes or outcome.rolls or after.record != before.record)
        if logged:
            if call.server and call.server != after.record.server:
                after = replace(after, record=replace(after.record, server=call.server))
            if changed or after.record != before.record:
                writes.append(save_record(call.channel, after))
            writes.append(_log(sitting, request, outcome, after.record.fight))
            await self.database.commit(writes)
            self.channels.keep(call.channel, after)
            reports = tuple(with_details(each, call.step, number) for number, each in enumerate(reports))
        elif await channels.read_step(self.database, call.channel, call.step):
            return None
        return Played(
            call.step,
            after.state,
            reports,
            sitting.context.caller.is_gm,
            changed=changed,
            rolls=outcome.rolls,
            form=outcome.form,
            logged=logged,
            began=() if change.undid else _begun(before.state, after.state),
            undid=change.undid,
            asides=asides,
        )

    async def _refuse(self, sitting: Sitting, request: Request, refusal: Refusal) -> Played | None:
        unspent = self.sit(sitting.call, sitting.channel)
        played = await self._commit(unspent, request, Change(_refused(sitting, refusal)))
        return played and replace(played, ok=False, refusal=refusal)


def _refused(sitting: Sitting, refusal: Refusal) -> Outcome[ChannelState]:
    report, memo = refusal_report(refusal), None
    if isinstance(refusal, RefusalWithWayOut):
        memo, offers = retry_offers(sitting.call.step, {refusal.label: refusal.request})
        report = replace(report, offers=offers)
    return Outcome(sitting.state, (report,), memo=memo)


def _begun(before: ChannelState, after: ChannelState) -> tuple[str, ...]:
    return tuple(views.turn_ids(after).keys() - views.turn_ids(before).keys())


def _with_an_answer(request: Request, outcome: Outcome[ChannelState]) -> Outcome[ChannelState]:
    """Someone who gets no answer takes their press for lost, and makes it again."""
    if outcome.reports or outcome.form or isinstance(request, SettlePrompts | KeepTurnDeadline):
        return outcome
    noted = Report(title="Noted. There is nothing new to show yet", private=True)
    return replace(outcome, reports=(noted,))


def _next_record(sitting: Sitting, change: Change) -> ChannelRecord:
    record = replace(change.record or sitting.channel.record, last_id=sitting.context.ids.last)
    # A practice fight comes with a record of its own, in which the learner is no GM.
    if change.outcome.state.lessons is not None:
        return record
    if change.outcome.state.in_play and not sitting.state.in_play and change.depth is None:
        player = sitting.call.player
        return replace(record, gms=(player,), starter=player, fight=sitting.call.step, ended=0)
    if sitting.state.in_play and not change.outcome.state.in_play:
        return replace(record, ended=sitting.context.now, starter=None, asked=())
    return record


def _deed_of(label: str) -> str:
    """Up to its first number or aside: the log is public, and a GM's button may show an NPC's dice."""
    return re.split(r"[:(…·]|\S*\d", label)[0].strip()


def _log(sitting: Sitting, request: Request, outcome: Outcome[object], fight: int) -> Statement:
    call = sitting.call
    reports = tuple(replace(report, files=(), data={}) for report in outcome.reports)
    forced, named = getattr(request, "force", False), getattr(request, "player", None)
    entry = LogEntry(call.player, request.command, reports, forced, _deed_of(call.button), named)
    now = sitting.context.now
    return channels.log_step(call.step, call.channel, fight, call.player.id, now, msgspec.json.encode(entry))
