"""What is left in the channel of a card that no longer stands."""

from msgspec.structs import replace

from bot.cards.brief import brief
from bot.cards.card import Card, Span, line
from bot.model.record import Report

WORDS = {"undone": "Undone", "replaced": "Replaced below"}


def struck_out(report: Report | None, fate: str) -> Card:
    """One line."""
    said: list[Span | str] = [": ", Span(brief(report).title, "struck")] if report else []
    return Card("", (line(WORDS[fate], *said),))


def news_only(report: Report) -> Card:
    """A turn card whose turn is over, down to what happened as it began."""
    when = report.title.partition(" · ")[0]
    return brief(replace(report, title=when, entries=report.news, offers=(), pings=(), files=()))
