"""The typed record of what a step did. Cards are drawn from it and the log stores it.

All text here is plain. Each host escapes it, so a name can never become markup.
"""

from typing import Any, Literal

from msgspec import Struct, field

from bot.model.encounter import Option
from bot.model.people import Player
from bot.model.requests import Press
from bot.model.terms import Pool

# In a pool that has no target number.
LOWEST_HIT = 5

Tone = Literal["plain", "good", "bad", "warning", "waiting"]
Glitch = Literal["glitch", "critical"]
RollKind = Literal[
    "test", "attack", "defense", "soak", "resist", "initiative", "location", "damage", "drain",
    "maneuver", "mishap",
]  # fmt: skip


class Roll(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="roll"):
    """One roll of `size` dice: a pool (`hits`), a sum (`total`) or both.

    `pool` explains the target number when there is a `tn`, else the bonus of a sum, else the dice.
    `faces` count and `dropped` do not. `first` and `extra` are the faces as drawn, before and
    through Edge, for rolling the test of this `key` again. A `veiled` roll shows players only its result.
    """

    kind: RollKind
    by: str
    who: int | None = None
    key: str = ""
    label: str = ""
    pool: Pool = Pool()
    size: int = 0
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    hits: int | None = None
    limit: int | None = None
    threshold: int | None = None
    glitch: Glitch | None = None
    tn: int | None = None
    total: int | None = None
    formula: str = ""
    edge: str = ""
    first: tuple[int, ...] = ()
    extra: tuple[int, ...] = ()
    veiled: bool = False

    @property
    def scored(self) -> int:
        return self.hits or 0

    @property
    def passed(self) -> bool:
        return self.scored >= (self.threshold if self.threshold is not None else 1)


class Note(Struct, frozen=True, omit_defaults=True, tag="note"):
    """A sentence on the card. `secret` follows it for the GM. A `detail` is small print."""

    text: str
    secret: str = ""
    tone: Tone = "plain"
    detail: bool = False


class Verdict(Struct, frozen=True, omit_defaults=True, tag="verdict"):
    """An outcome, shown above the dice. The first heads the card if it is the only one.

    `boxes` is the damage that `source` dealt to `target`, both by name.
    """

    text: str
    tone: Tone = "plain"
    source: str = ""
    target: str = ""
    boxes: int = 0


class Section(Struct, frozen=True, omit_defaults=True, tag="section"):
    """Lines under a heading, for sheets and reference pages. Players do not see a `veiled` one."""

    heading: str
    lines: tuple[str, ...]
    veiled: bool = False


class Bar(Struct, frozen=True, array_like=True):
    """`filled` of `size`: the boxes marked on a monitor, or the points left where a game counts down."""

    label: str
    filled: int
    size: int


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="row"):
    """A line of a tracker. When `veiled`, players get the `health` word but no bars or details.

    `stances` are shown with the `effects`, but mean nothing once the fight is over.
    """

    name: str
    score: str = ""
    place: Literal["acting", "waiting", "done", "out"] = "waiting"
    health: str = ""
    bars: tuple[Bar, ...] = ()
    effects: tuple[str, ...] = ()
    stances: tuple[str, ...] = ()
    details: str = ""
    veiled: bool = False


class Chart(Struct, frozen=True, tag="chart"):
    """Chances from 0 to 1, by series, of each whole number of `unit` from 0 up."""

    title: str
    unit: str
    series: dict[str, tuple[float, ...]]


Entry = Roll | Note | Verdict | Section | Row | Chart


class Offer(Struct, frozen=True, omit_defaults=True):
    """A button, or with `options` a menu of up to `picks` choices.

    `subjects` names the combatants that it acts for. Only the GM is shown a `veiled` one.
    """

    label: str
    press: Press
    subjects: tuple[str, ...] = ()
    style: Literal["primary", "plain", "edge", "danger"] = "plain"
    options: tuple[Option, ...] = ()
    picks: int = 1
    veiled: bool = False


class FormField(Struct, frozen=True, omit_defaults=True):
    key: str
    label: str
    default: str = ""
    required: bool = True
    long: bool = False


class Form(Struct, frozen=True):
    """Up to five questions. The answers come back as the `fields` of `press`."""

    title: str
    press: Press
    fields: tuple[FormField, ...]


class File(Struct, frozen=True):
    name: str
    content: bytes


class Report(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One card's worth of record.

    A later report with the same `key` supersedes this one, and with `replaces` is drawn over the
    card whose button was pressed. A `private` report is for the caller alone. A `discreet` one
    answers a command that held NPC numbers: the caller gets it privately, the channel redacted.
    `data` adds keys to the terminal table's JSON.
    """

    title: str
    entries: tuple[Entry, ...] = ()
    offers: tuple[Offer, ...] = ()
    tone: Tone = "plain"
    footer: str = ""
    key: str = ""
    replaces: bool = False
    private: bool = False
    discreet: bool = False
    pings: tuple[Player, ...] = ()
    files: tuple[File, ...] = ()
    data: dict[str, Any] = field(default_factory=dict)

    @property
    def headline(self) -> str:
        """The card in one line, for the log."""
        verdicts = ", ".join(each.text for each in self.entries if isinstance(each, Verdict))
        return f"{verdicts} ({self.title})" if verdicts and self.title else verdicts or self.title
