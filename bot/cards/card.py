"""A card: styled runs of plain text. No markup exists until a host adds it."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from bot.model.people import Player
from bot.model.pictures import Picture
from bot.model.record import File, Offer, Tone

Style = Literal["plain", "bold", "italic", "struck", "code"]
Look = Literal["hit", "plain", "one"]


class Die(Struct, frozen=True):
    face: int
    look: Look


class Span(Struct, frozen=True):
    text: str
    style: Style = "plain"
    dice: tuple[Die, ...] = ()  # the six-sided dice that the text lists, for a host that has their pictures
    command: bool = False  # it starts with a slash command, for a host that can make those clickable
    command_id: int = 0  # the host's id for that command
    moment: int = 0  # the time that the text gives in UTC, for a host that knows its readers' zones


class Weight(IntEnum):
    """When a card is too long for its host, the lightest lines go first."""

    DETAIL = 0
    DICE = 1
    RESULT = 2
    ESSENTIAL = 3


class Line(Struct, frozen=True):
    spans: tuple[Span, ...]
    weight: Weight = Weight.ESSENTIAL
    pictured: bool = False  # it says what the card's picture shows

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def line(*parts: Span | str, weight: Weight = Weight.ESSENTIAL) -> Line:
    spans = []
    for part in parts:
        span = part if isinstance(part, Span) else Span(part)
        if span.text:
            spans.append(span)
    return Line(tuple(spans), weight)


class Card(Struct, frozen=True):
    """A report as either host draws it."""

    title: str
    lines: tuple[Line, ...] = ()
    kicker: str = ""  # a small line above the title: what was tried, when the title is how it went
    small_print: tuple[str, ...] = ()
    footer: str = ""
    tone: Tone = "plain"
    offers: tuple[Offer, ...] = ()
    pings: tuple[Player, ...] = ()
    files: tuple[File, ...] = ()
    picture: Picture | None = None  # yet to be painted

    @property
    def text(self) -> str:
        return "\n".join(
            filter(
                None,
                [
                    self.kicker,
                    self.title,
                    *(each.text for each in self.lines),
                    *self.small_print,
                    self.footer,
                ],
            )
        )
