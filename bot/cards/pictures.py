"""A card holds its picture as text, until a host that shows pictures has it painted."""

from msgspec.structs import replace

from bot.cards.card import Card, Line, Span, line
from bot.cards.map.text import grid_lines
from bot.geometry.plans import kept_plan
from bot.geometry.terrain import NO_FLOOR_PLAN, FloorPlan
from bot.model.map_view import MapView
from bot.model.pictures import Picture
from bot.model.record import File, Report

LONGEST_ALT_TEXT = 1024


def picture_of(report: Report) -> Picture | None:
    """A card has room for one."""
    return next((each for each in report.entries if isinstance(each, Picture)), None)


def picture_lines(picture: Picture | None) -> list[Line]:
    return [Line((Span(text),), pictured=True) for text in picture.lines] if picture else []


def with_map_in_characters(card: Card) -> Card:
    """For a host whose letters are all as wide."""
    if not isinstance(card.picture, MapView):
        return card
    plan = kept_plan(card.picture.terrain.backdrop) or NO_FLOOR_PLAN
    lines: list[Line] = []
    for each in card.lines:
        if each.pictured:
            lines += map(line, grid_lines(card.picture, plan))
        lines.append(each)
    return replace(card, lines=tuple(lines))


def painted(card: Card, plan: FloorPlan = NO_FLOOR_PLAN, backdrop: bytes = b"") -> Card:
    """With its picture as a file. It is slow, so call it on a thread."""
    if card.picture is None:
        return card
    # Pillow takes longer to load than most commands take to play.
    if isinstance(card.picture, MapView):
        from bot.cards.map.picture import map_picture

        content = map_picture(card.picture, plan, backdrop)
        file = File("map.webp", content, card.picture.alt_text[:LONGEST_ALT_TEXT])
        lines = tuple(each for each in card.lines if not each.pictured)
        return replace(card, lines=lines, files=(*card.files, file), picture=None)
    from bot.cards import road_picture

    file = File("road.png", road_picture.png(card.picture), card.picture.alt_text[:LONGEST_ALT_TEXT])
    if road_picture.shows_everything(card.picture):
        card = replace(card, lines=tuple(each for each in card.lines if not each.pictured))
    return replace(card, files=(*card.files, file), picture=None)
