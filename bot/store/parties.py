"""Each channel's party, and the saved characters in it."""

from typing import NamedTuple

from bot.model.people import Player
from bot.store.database import Database, Statement

# The table's trigger has the same number.
MAX_MEMBERS = 12


class StoredParty(NamedTuple):
    id: int
    channel: int
    server: int
    gm: Player


class Membership(NamedTuple):
    character: int
    player: Player


_PARTIES = "SELECT id, channel, server, gm, gm_name FROM parties"


async def _where(database: Database, condition: str, *parameters: float) -> list[StoredParty]:
    rows = await database.query(f"{_PARTIES} WHERE {condition}", *parameters)
    return [StoredParty(party, channel, server, Player(*gm)) for party, channel, server, *gm in rows]


async def in_channel(database: Database, channel: int) -> StoredParty | None:
    return next(iter(await _where(database, "channel = ?", channel)), None)


async def run_by(database: Database, gm: int) -> list[StoredParty]:
    """The longest unused first."""
    return await _where(database, "gm = ? ORDER BY used", gm)


async def joined_by(database: Database, user: int) -> list[StoredParty]:
    return await _where(database, "id IN (SELECT party FROM party_members WHERE user = ?)", user)


async def unused_since(database: Database, moment: float) -> list[StoredParty]:
    return await _where(database, "used < ?", moment)


async def in_server(database: Database, server: int) -> list[StoredParty]:
    return await _where(database, "server = ?", server)


async def members(database: Database, party: int) -> list[Membership]:
    sql = "SELECT character, user, user_name FROM party_members WHERE party = ? ORDER BY rowid"
    return [Membership(character, Player(*player)) for character, *player in await database.query(sql, party)]


def insert(party: StoredParty, now: float) -> Statement:
    # A repeated delivery has the same id, and must fail as a repeat rather than as a race.
    sql = "INSERT INTO parties VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING"
    return sql, (party.id, party.channel, party.server, party.gm.id, party.gm.name, now)


def note_use(party: StoredParty, now: float) -> Statement:
    return "UPDATE parties SET used = ? WHERE id = ?", (now, party.id)


def delete(party: StoredParty) -> list[Statement]:
    return [
        ("DELETE FROM parties WHERE id = ?", (party.id,)),
        ("DELETE FROM party_members WHERE party = ?", (party.id,)),
    ]


def add_member(party: StoredParty, character: int, player: Player) -> Statement:
    sql = "INSERT OR IGNORE INTO party_members VALUES (?, ?, ?, ?)"
    return sql, (party.id, character, player.id, player.name)


def remove_member(party: StoredParty, character: int) -> Statement:
    return "DELETE FROM party_members WHERE party = ? AND character = ?", (party.id, character)


def remove_user(party: StoredParty, user: int) -> Statement:
    return "DELETE FROM party_members WHERE party = ? AND user = ?", (party.id, user)


def prune_members() -> Statement:
    """Those who joined just as their party ended, or just as their character was deleted."""
    gone = "party NOT IN (SELECT id FROM parties) OR character NOT IN (SELECT id FROM characters)"
    return f"DELETE FROM party_members WHERE {gone}", ()
