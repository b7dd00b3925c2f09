"""A channel as the table holds it, and the bounded cache of the live ones."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

import lz4.frame
import msgspec
from msgspec import Struct

from bot.model.people import Player
from bot.resolver import idle, views
from bot.resolver.state import ChannelState
from bot.store import channels
from bot.store.database import Database, Statement
from bot.store.faults import StorageFault
from bot.table.floor_plans import backdrop_of, load_plan

CACHED_CHANNELS = 250
# After this many turns ended in a row by their deadline, the table has left.
MOST_SKIPS = 5
# The share of a turn's time after which its player is reminded.
REMINDER_AT = 0.75
UNREADABLE = (
    "This channel's saved fight is damaged. Play in another channel or a thread, "
    "or ask the bot's host to restore a backup."
)


class DamagedFight(StorageFault):
    """One channel's rows cannot be read, though the database is sound."""


class IdleClock(Struct, frozen=True, omit_defaults=True):
    """How long nothing has happened, in a channel that has a turn deadline."""

    since: float
    reminded: bool = False
    skips: int = 0  # the turns that the deadline has ended since anyone last acted


class ChannelRecord(Struct, frozen=True, omit_defaults=True):
    """What undo leaves alone."""

    gms: tuple[Player, ...] = ()
    last_id: int = 0
    fight: int = 0  # the step that began the play now in the log
    trackers: dict[str, int] = msgspec.field(default_factory=dict)  # the message of each kind
    ended: float = 0  # when that play ended
    undone: float = 0  # when a step was last undone
    server: int = 0  # 0 in a direct message
    starter: Player | None = None  # whose limit on open fights this one counts against
    asked: tuple[Player, ...] = ()  # who has been pinged for consent in this fight
    # The revision of each saved character, by its id, as the last fight's end left it.
    released: dict[int, int] = msgspec.field(default_factory=dict)
    idle: IdleClock | None = None

    def has_gm(self, user: int) -> bool:
        return any(gm.id == user for gm in self.gms)


class Channel(Struct, frozen=True):
    record: ChannelRecord
    state: ChannelState
    depth: int

    @property
    def deadlines(self) -> dict[int, float]:
        """An undo starts them afresh, or a prompt that it reopened could be settled again at once."""
        return views.deadlines(self.state, self.record.undone)

    @property
    def turn_ends(self) -> float | None:
        """When the deadline ends the present turn, if it will."""
        clock = self.record.idle
        if clock is None or clock.skips >= MOST_SKIPS or not idle.awaited(self.state):
            return None
        allowed = idle.allowed_seconds(self.state)
        return None if allowed is None else clock.since + allowed

    @property
    def turn_due(self) -> float | None:
        """When its reminder is due, or after that its end."""
        clock, ends = self.record.idle, self.turn_ends
        if clock is None or ends is None or clock.reminded:
            return ends
        return clock.since + (ends - clock.since) * REMINDER_AT


_state_decoder = msgspec.json.Decoder(ChannelState)


def encode_state(state: ChannelState) -> bytes:
    return compressed(msgspec.json.encode(state))


def decode_state(stored: bytes) -> ChannelState:
    with _naming_damage():
        return _state_decoder.decode(decompressed(stored))


def compressed(document: bytes) -> bytes:
    """Every step stores a whole state. LZ4 makes it a seventh of the size, far faster than zlib."""
    packed: bytes = lz4.frame.compress(document, content_checksum=True)
    return packed


def decompressed(stored: bytes) -> bytes:
    with _naming_damage():
        document: bytes = lz4.frame.decompress(stored)
    return document


def save_record(channel_id: int, channel: Channel) -> Statement:
    record = channel.record
    due = min(channel.deadlines.values(), default=channel.turn_due)
    starter = record.starter.id if record.starter else None
    return channels.save_record(channel_id, msgspec.json.encode(record), due, record.server, starter)


def decode_record(stored: bytes) -> ChannelRecord:
    with _naming_damage():
        return msgspec.json.decode(stored, type=ChannelRecord)


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError, RuntimeError) as error:
        # RuntimeError is all that lz4 raises.
        raise DamagedFight(UNREADABLE) from error


class LiveChannels:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: OrderedDict[int, Channel] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def locked(self, channel_id: int) -> AsyncIterator[Channel]:
        lock = self._locks.setdefault(channel_id, asyncio.Lock())
        async with lock:
            channel = self._cache.get(channel_id) or await self._load(channel_id)
            self.keep(channel_id, channel)
            await self._load_plan(channel)
            yield channel

    async def peek(self, channel_id: int) -> Channel:
        """The last committed state, without waiting for a step under way."""
        if channel := self._cache.get(channel_id):
            await self._load_plan(channel)
            return channel
        async with self.locked(channel_id) as channel:
            return channel

    def keep(self, channel_id: int, channel: Channel) -> None:
        self._cache[channel_id] = channel
        self._cache.move_to_end(channel_id)
        if len(self._cache) > CACHED_CHANNELS:
            self._cache.popitem(last=False)

    def forget(self, channel_id: int) -> None:
        self._cache.pop(channel_id, None)

    async def _load_plan(self, channel: Channel) -> None:
        if backdrop := backdrop_of(channel.state):
            await load_plan(self._database, backdrop)

    async def _load(self, channel_id: int) -> Channel:
        stored = await channels.read_record(self._database, channel_id)
        record = decode_record(stored) if stored else ChannelRecord()
        newest = await channels.newest_states(self._database, channel_id, 1)
        if not newest:
            return Channel(record, ChannelState(), 0)
        return Channel(record, decode_state(newest[0].state), newest[0].depth)
