"""Keeps a posted turn card true to the fight, as its turn goes on."""

from zlib import crc32

import msgspec
from msgspec.structs import replace

from bot.model.map_view import MapView
from bot.model.record import Note, Report, Row, Verdict
from bot.model.redaction import public_map, redact
from bot.resolver import idle, views
from bot.table.channel import Channel
from bot.table.details import is_details

# A turn card says how things stand in these. Any other entry stays as it was posted.
_STANDING = (Note, Row, Verdict)


def present_turn_card(channel: Channel) -> Report | None:
    """The fight's, with the time at which a deadline would end the turn."""
    card, ends = views.turn_card(channel.state), channel.turn_ends
    if card is None or ends is None or "fight" not in idle.awaited(channel.state):
        return card
    return replace(card, entries=(*card.entries, deadline_note(ends)))


def deadline_note(ends: float) -> Note:
    return Note("If nothing happens, the turn ends", tone="waiting", moment=int(ends))


def stamp_of(card: Report) -> int:
    """It changes with whatever the channel sees of the turn, and never with a hidden number."""
    told = tuple(each for each in card.entries if isinstance(each, _STANDING) and each not in card.news)
    public = redact(replace(card, entries=told), for_gm=False)
    offers = [each for each in public.offers if not (each.in_panel or is_details(each))]
    return crc32(msgspec.json.encode((public.title, public.entries, offers)))


def brought_up_to_date(posted: Report, present: Report) -> Report:
    kept = (each for each in posted.entries if each in posted.news or not isinstance(each, _STANDING))
    return replace(
        posted,
        title=present.title,
        entries=(*present.entries, *kept),
        offers=(*present.offers, *filter(is_details, posted.offers)),
    )


def map_stamp_of(report: Report) -> int:
    """Of what players see, so that no edit tells them of a move that they cannot. 0 for no map."""
    view = next((each for each in report.entries if isinstance(each, MapView)), None)
    return crc32(msgspec.json.encode(public_map(view), order="deterministic")) if view else 0
