"""A card holds its picture as text, until a host that shows pictures has it painted."""

from msgspec.structs import replace

from bot.cards.card import Card, Line, Span
from bot.model.pictures import Picture
from bot.model.record import File, Report

LONGEST_ALT_TEXT = 1024


def picture_of(report: Report) -> Picture | None:
    """A card has room for one."""
    return next((each for each in report.entries if isinstance(each, Picture)), None)


def picture_lines(picture: Picture | None) -> list[Line]:
    return [Line((Span(text),), pictured=True) for text in picture.lines] if picture else []


def painted(card: Card) -> Card:
    """With its picture as a file. It is slow, so call it on a thread."""
    if card.picture is None:
        return card
    # Pillow takes longer to load than most commands take to play.
    from bot.cards import road_picture

    file = File("road.png", road_picture.png(card.picture), card.picture.alt_text[:LONGEST_ALT_TEXT])
    if road_picture.shows_everything(card.picture):
        card = replace(card, lines=tuple(each for each in card.lines if not each.pictured))
    return replace(card, files=(*card.files, file), picture=None)
