"""Keeps a channel's board: what each step put in the channel, and the card that an edit draws."""

import msgspec
from msgspec import Struct, field

from bot.model.record import Report
from bot.store import boards, channels
from bot.store.database import Database
from bot.table import board
from bot.table.board import PostedCard
from bot.table.details import with_details
from bot.table.sitting import decode_entry


class Telling(Struct):
    """One step, as a host tells it to the channel."""

    began: tuple[str, ...]  # the kinds of play that it started
    undid: int  # the step that it took back, or 0
    pressed: int  # the message whose control made it, or 0
    cards: list[PostedCard] = field(default_factory=list)
    is_told: bool = False  # whether all of its cards are out
    crossed: bool = False  # whether a retiring edit of the pressed message was under way meanwhile


async def load(database: Database, channel_id: int) -> list[PostedCard]:
    stored = await boards.read(database, channel_id)
    return msgspec.json.decode(stored, type=list[PostedCard]) if stored else []


async def save(database: Database, channel_id: int, cards: list[PostedCard], *, behind: bool) -> None:
    await database.commit([boards.save(channel_id, msgspec.json.encode(cards), behind=behind)])


async def with_telling(
    database: Database, channel_id: int, cards: list[PostedCard], telling: Telling
) -> list[PostedCard]:
    for play in telling.began:
        cards = board.with_play_begun(cards, play)
    if telling.undid:
        keys = {report.key for report in await _reports(database, channel_id, telling.undid) if report.key}
        cards = board.with_step_undone(cards, telling.undid, keys)
    for card in telling.cards:
        is_unsure = telling.crossed and card.message == telling.pressed
        cards = board.with_card(cards, msgspec.structs.replace(card, shown=None) if is_unsure else card)
    return cards


async def report_of(database: Database, channel_id: int, card: PostedCard) -> Report | None:
    """None if the log does not have it."""
    reports = await _reports(database, channel_id, card.step)
    return with_details(reports[card.number], card.step, card.number) if reports else None


async def _reports(database: Database, channel_id: int, step_id: int) -> tuple[Report, ...]:
    step = await channels.read_step(database, channel_id, step_id)
    return decode_entry(step.entry).reports if step else ()
