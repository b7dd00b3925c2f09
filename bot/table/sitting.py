"""What a handler is given for one request, and what it hands back."""

from typing import NamedTuple

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from bot.model.people import Player
from bot.model.record import Entry, Form, Report, Roll
from bot.model.step import Context, Outcome
from bot.resolver.state import ChannelState
from bot.store.database import Database, Statement
from bot.table.channel import Channel, ChannelRecord, LiveChannels


class Call(Struct, frozen=True):
    """One interaction."""

    channel: int
    step: int  # the interaction's id
    player: Player
    manager: bool = False  # whether they have Manage Server
    server: int = 0  # 0 in a direct message
    button: str = ""  # the label of the button that was pressed
    parent: int = 0  # in a thread, the channel that it is in
    drawn_offers_only: bool = False  # the host can press nothing that a card does not draw

    @property
    def home(self) -> int:
        """The channel whose party plays here."""
        return self.parent or self.channel

    @property
    def place(self) -> int:
        """Where a character counts as used: the server, or this one direct conversation."""
        return self.server or self.channel


class Sitting(Struct, frozen=True):
    call: Call
    channel: Channel
    context: Context
    database: Database
    channels: LiveChannels  # only a handler that runs under no lock may take one

    @property
    def state(self) -> ChannelState:
        return self.channel.state

    def reply(self, *reports: Report) -> "Change":
        """Say something and change nothing."""
        return Change(Outcome(self.state, reports))


class Change(Struct, frozen=True):
    """An outcome to commit, with any other rows that go in the same transaction."""

    outcome: Outcome[ChannelState]
    writes: list[Statement] = field(default_factory=list)
    record: ChannelRecord | None = None
    depth: int | None = None  # set by undo alone: where on the stack the outcome's state is already
    undid: int = 0  # the step that an undo takes back
    lends: tuple[int, ...] = ()  # the saved characters that its own writes put into the fight
    parting: ChannelState | None = None  # the fight as its end left it, which saved sheets take

    def writing(self, *writes: Statement) -> "Change":
        return replace(self, writes=[*self.writes, *writes])

    def noting(self, note: Entry, pings: tuple[Player, ...] = ()) -> "Change":
        """With a note at the foot of its main card: the first, or the one that ends a fight."""
        if not self.outcome.reports:
            return self
        reports, main = list(self.outcome.reports), -1 if self.parting else 0
        card = reports[main]
        reports[main] = replace(card, entries=(*card.entries, note), pings=(*card.pings, *pings))
        return replace(self, outcome=replace(self.outcome, reports=tuple(reports)))


class LogEntry(Struct, frozen=True, omit_defaults=True):
    """A stored step. Its reports are whole: redact them for whoever reads the log."""

    player: Player
    command: str
    reports: tuple[Report, ...] = ()
    forced: bool = False
    button: str = ""  # what the button was called, with no number that its label held
    named: Player | None = None  # the member whom the command named, so that /data delete finds the step


def decode_entry(stored: bytes) -> LogEntry:
    return msgspec.json.decode(stored, type=LogEntry)


class Aside(NamedTuple):
    """A private card for a GM who is not the caller."""

    gm: Player
    report: Report


class Played(Struct, frozen=True):
    """What a host has to say, once it is safely stored."""

    step: int
    state: ChannelState
    reports: tuple[Report, ...]
    is_gm: bool
    ok: bool = True
    changed: bool = False  # whether the state did, so that trackers are behind
    rolls: tuple[Roll, ...] = ()
    form: Form | None = None
    refusal: Exception | None = None
    logged: bool = False  # whether its reports are in the log, under its step
    began: tuple[str, ...] = ()  # the kinds of play that it started: "fight", "chase"
    undid: int = 0  # the step that it took back
    asides: tuple[Aside, ...] = ()
