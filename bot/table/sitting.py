"""What a handler is given while it holds a channel's lock, and what it hands back."""

import msgspec
from msgspec import Struct, field

from bot.model.people import Player
from bot.model.record import Form, Report, Roll
from bot.model.step import Context, Outcome
from bot.resolver.state import ChannelState
from bot.store.database import Database, Statement
from bot.table.channel import Channel, ChannelRecord


class Call(Struct, frozen=True):
    """One interaction. `step` is its id, `server` is 0 in a DM, and a `manager` has Manage Server."""

    channel: int
    step: int
    player: Player
    manager: bool = False
    server: int = 0


class Sitting(Struct, frozen=True):
    call: Call
    channel: Channel
    context: Context
    database: Database

    @property
    def state(self) -> ChannelState:
        return self.channel.state

    def reply(self, *reports: Report) -> "Change":
        """Say something and change nothing."""
        return Change(Outcome(self.state, reports))


class Change(Struct, frozen=True):
    """An outcome to commit, with any other rows that go in the same transaction.

    `depth` is set by undo alone: the outcome's state is on the stack already, there.
    """

    outcome: Outcome[ChannelState]
    writes: list[Statement] = field(default_factory=list)
    record: ChannelRecord | None = None
    depth: int | None = None


class LogEntry(Struct, frozen=True, omit_defaults=True):
    """A stored step. Its reports are whole: redact them for whoever reads the log."""

    player: Player
    command: str
    reports: tuple[Report, ...] = ()
    forced: bool = False


def decode_entry(stored: bytes) -> LogEntry:
    return msgspec.json.decode(stored, type=LogEntry)


class Played(Struct, frozen=True):
    """What a host has to say, once it is safely stored. `changed` means that trackers are behind."""

    step: int
    state: ChannelState
    reports: tuple[Report, ...]
    is_gm: bool
    ok: bool = True
    changed: bool = False
    rolls: tuple[Roll, ...] = ()
    form: Form | None = None
    refusal: Exception | None = None
