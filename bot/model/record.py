"""The typed record of what a step did. Cards are drawn from it and the log stores it.

All text here is plain. Each host escapes it, so a name can never become markup.
"""

from typing import Any, Literal

from msgspec import Struct, field

from bot.model.encounter import Option
from bot.model.map_view import Area
from bot.model.people import Player
from bot.model.pictures import Picture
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
    """One roll of dice: a pool, a sum or both."""

    kind: RollKind
    by: str
    who: int | None = None
    key: str = ""  # names the test, so that it can be rolled again
    label: str = ""
    pool: Pool = Pool()  # explains the target number if there is a `tn`, else a sum's bonus, else the dice
    size: int = 0  # how many dice
    faces: tuple[int, ...] = ()  # those that count
    dropped: tuple[int, ...] = ()  # those that do not
    scoring: tuple[int, ...] | None = None  # the faces that hit, where those are not the high ones
    hits: int | None = None  # a pool's result
    limit: int | None = None
    threshold: int | None = None
    glitch: Glitch | None = None
    tn: int | None = None
    total: int | None = None  # a sum's result
    formula: str = ""
    edge: str = ""
    first: tuple[int, ...] = ()  # the faces as drawn before Edge
    extra: tuple[int, ...] = ()  # the faces drawn through Edge
    veiled: bool = False  # players see only the result

    @property
    def scored(self) -> int:
        return self.hits or 0

    @property
    def passed(self) -> bool:
        return self.scored >= (self.threshold if self.threshold is not None else 1)


class Note(Struct, frozen=True, omit_defaults=True, tag="note"):
    """A sentence on the card."""

    text: str
    secret: str = ""  # follows the text, for the GM
    tone: Tone = "plain"
    detail: bool = False  # small print
    folded: bool = False  # only Details shows it
    moment: int = 0  # a time that ends the sentence, in seconds since the epoch

    @property
    def whole(self) -> str:
        return f"{self.text} {self.secret}".strip()


class Verdict(Struct, frozen=True, omit_defaults=True, tag="verdict"):
    """An outcome, shown above the dice. The first heads the card if it is the only one."""

    text: str
    tone: Tone = "plain"
    source: str = ""  # who dealt the damage, by name
    target: str = ""  # who took it, by name
    boxes: int = 0  # the damage
    unit: str = ""  # what the boxes are of, such as Stun, where a volley's may be added up
    aftermath: str = ""  # what the target is now, as players may know it, such as wounded
    follows: bool = False  # it is more damage from the attack before, such as its biofeedback


class Section(Struct, frozen=True, omit_defaults=True, tag="section"):
    """Lines under a heading, for sheets and reference pages."""

    heading: str
    lines: tuple[str, ...]
    veiled: bool = False  # players do not see it
    folded: bool = False  # only Details shows it
    names_commands: bool = False  # its lines are our own, and a host may make their commands clickable


class Bar(Struct, frozen=True, array_like=True):
    label: str
    filled: int  # the boxes marked on a monitor, or the points left where a game counts down
    size: int


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="row"):
    """A line of a tracker. With no name, it is about whoever the headline names."""

    name: str
    score: str = ""
    place: Literal["acting", "waiting", "done", "out"] = "waiting"
    health: str = ""
    bars: tuple[Bar, ...] = ()
    effects: tuple[str, ...] = ()
    stances: tuple[str, ...] = ()  # shown with the effects, but meaningless once the fight is over
    details: str = ""
    veiled: bool = False  # players get the `health` word, but no bars or details


class Chart(Struct, frozen=True, tag="chart"):
    title: str
    unit: str
    series: dict[str, tuple[float, ...]]  # by name, the chance from 0 to 1 of each number of units from 0 up


Entry = Roll | Note | Verdict | Section | Row | Chart | Picture | Area


class Offer(Struct, frozen=True, omit_defaults=True):
    """A button or a menu."""

    label: str
    press: Press
    subjects: tuple[str, ...] = ()  # the names of the combatants that it acts for
    style: Literal["primary", "plain", "edge", "danger"] = "plain"
    options: tuple[Option, ...] = ()  # any make it a menu
    picks: int = 1  # the most options that may be chosen
    veiled: bool = False  # only the GM is shown it
    in_panel: bool = False  # the card does not draw it, but a script may still press it
    picked: tuple[str, ...] = ()  # the ids of the options that a menu shows as chosen


class FormField(Struct, frozen=True, omit_defaults=True):
    key: str
    label: str
    default: str = ""
    required: bool = True
    long: bool = False


class Form(Struct, frozen=True):
    """Up to five questions."""

    title: str
    press: Press  # comes back with the answers as its `fields`
    fields: tuple[FormField, ...]


class File(Struct, frozen=True):
    name: str
    content: bytes
    alt_text: str = ""


class Report(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One card's worth of record."""

    title: str
    entries: tuple[Entry, ...] = ()
    offers: tuple[Offer, ...] = ()
    tone: Tone = "plain"
    footer: str = ""
    game: str = ""  # whose rules were played. The tracker says so in public, so only Details repeats it.
    key: str = ""  # a later report with the same key supersedes this one
    replaces: bool = False  # it is drawn over the card whose button was pressed
    private: bool = False  # for the caller alone
    veiled: bool = False  # it is about unseen NPCs: private, yet in the log as the GM reads it
    to_gm: bool = False  # private, and for the GM whoever the caller is
    brief: bool = False  # though private, it is drawn as a public card is
    # Its command held NPC numbers: the caller gets it privately, and the channel gets it redacted.
    discreet: bool = False
    news: tuple[Entry, ...] = ()  # of a turn card's entries, those that stay when its turn is over
    pings: tuple[Player, ...] = ()
    pinged_before: tuple[Player, ...] = ()  # of `pings`, those to mention without notifying them again
    files: tuple[File, ...] = ()
    data: dict[str, Any] = field(default_factory=dict)  # keys added to the terminal table's JSON

    @property
    def headline(self) -> str:
        """The card in one line, for the log."""
        verdicts = ", ".join(each.text for each in self.entries if isinstance(each, Verdict))
        return f"{verdicts} ({self.title})" if verdicts and self.title else verdicts or self.title
