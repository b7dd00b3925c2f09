"""The three kinds of table in the soak: how each is set, what it plays, and what must agree afterwards."""

import json
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from benchmarks.standin.server import Discord, Sent
from bot.resolver import views
from bot.table.channel import decode_record, decode_state
from bot.table.sitting import decode_entry

BULLETS = 999
RIFLE = f"class=assault-rifle skill=automatics damage=6P accuracy=5 modes=SA rc=20 ammo={BULLETS}(belt)"
START = "A1"
# Steps to spare, so that a run of undos does not reach the set-up.
SPARE_STEPS = 12

Step = tuple[str, dict[str, Any]]
ATTACK: Step = ("attack", {"as_": "Gunner", "target": "Wall", "action": "semi-auto"})
ROLL: Step = ("roll", {"dice": "12"})
UNDO: Step = ("combat undo", {})
MOVES: list[Step] = [("move", {"as_": "Gunner", "to": to, "force": True}) for to in ("A2", "B1", "B2")]
HURT: Step = ("damage", {"target": "party", "amount": "1P"})
HEAL: Step = ("heal", {"target": "party", "amount": "all"})


class Logged(NamedTuple):
    step: int
    undone: bool
    command: str
    entry: bytes


class SoakTable(NamedTuple):
    set_up: Callable[[Discord, int], Awaitable[None]]
    steps: Sequence[Step]
    half_applied: Callable[[sqlite3.Connection, int], Iterator[str]]


async def _set_gunfight(discord: Discord, channel: int) -> None:
    await discord.slash(channel, "combat start")
    await discord.slash(channel, "combat add", name="Gunner", stats="agility=5 automatics=5")
    await discord.slash(channel, "weapon add", name="Rifle", stats=RIFLE, as_="Gunner")
    await discord.slash(channel, "combat add", name="Wall", stats="body=20 armor=40")
    await _attack_for_a_while(discord, channel)


async def _set_map(discord: Discord, channel: int) -> None:
    await _set_gunfight(discord, channel)
    await discord.slash(channel, "map new", size="12x8")
    await discord.slash(channel, "map place", name="Gunner", at=START)
    await discord.slash(channel, "map place", name="Wall", at="H6")
    await _attack_for_a_while(discord, channel)


async def _set_party(discord: Discord, channel: int) -> None:
    await discord.slash(channel, "party start")
    for number, name in enumerate(("Ghost", "Doc", "Brick")):
        # Players of its own, so that no other table changes these sheets.
        member = 1000 * channel + number
        await discord.slash(channel, "character create", member, name=name, stats="physical-boxes=30")
        await discord.slash(channel, "party join", member)


async def _attack_for_a_while(discord: Discord, channel: int) -> None:
    command, options = ATTACK
    for _ in range(SPARE_STEPS):
        await discord.slash(channel, command, **options)


def _faults_of_a_fight(connection: sqlite3.Connection, channel: int) -> Iterator[str]:
    """A step writes the log, the undo stack and the channel's record. They must tell one story."""
    log = _log(connection, channel)
    standing = [each for each in log if not each.undone and each.command not in ("/roll", "/combat undo")]
    if sum(each.undone for each in log) != sum(each.command == "/combat undo" for each in log):
        yield "the undos and the undone steps differ in number"
    sql = "SELECT depth, step, state FROM states WHERE channel = ? ORDER BY depth DESC LIMIT 1"
    depth, step, state = connection.execute(sql, (channel,)).fetchone()
    if (depth, step) != (len(standing), standing[-1].step):
        yield "the present state is not that of the newest standing step"
    gunner = views.snapshot(decode_state(state))["combatants"]["Gunner"]
    if BULLETS - gunner["rounds"] != sum(each.command == "/attack" for each in standing):
        yield "the rounds fired do not match the attacks in the log"
    moves = [each for each in standing if each.command == "/move"]
    if moves and f" to {gunner['at']}".encode() not in moves[-1].entry:
        yield "the gunner is not where the newest move in the log ended"
    if not moves and gunner["at"] not in (None, START):
        yield "the gunner has moved with no move in the log"
    (record,) = connection.execute("SELECT record FROM channels WHERE id = ?", (channel,)).fetchone()
    offers = (offer for report in decode_entry(standing[-1].entry).reports for offer in report.offers)
    last_id = decode_record(record).last_id
    if any(offer.press.ref > last_id for offer in offers if offer.press.scope == "fight"):
        yield "the newest card names an id that the channel has not given out"


def _faults_of_a_party(connection: sqlite3.Connection, channel: int) -> Iterator[str]:
    """A step writes the log and every member's sheet."""
    since_healed = takewhile(lambda each: each.command != "/heal", reversed(_log(connection, channel)))
    hurts = sum(each.command == "/damage" for each in since_healed)
    sql = """
        SELECT saved FROM characters
        JOIN party_members ON character = characters.id JOIN parties ON party = parties.id
        WHERE parties.channel = ?
    """
    sheets = [json.loads(saved)["sheet"] for (saved,) in connection.execute(sql, (channel,))]
    if {sheet["stats"].get("physical", 0) for sheet in sheets} != {hurts}:
        yield "the members' wounds do not match the damage in the log"


def _log(connection: sqlite3.Connection, channel: int) -> list[Logged]:
    command = "json_extract(CAST(entry AS TEXT), '$.command')"
    sql = f"SELECT id, undone, {command}, entry FROM steps WHERE channel = ? ORDER BY serial"
    return [Logged(*row) for row in connection.execute(sql, (channel,))]


TABLES = (
    SoakTable(_set_party, [HURT, HURT, HEAL, ROLL], _faults_of_a_party),
    SoakTable(_set_gunfight, [*[ATTACK] * 6, ROLL, UNDO], _faults_of_a_fight),
    SoakTable(_set_map, [*[ATTACK] * 3, *MOVES, ROLL, UNDO], _faults_of_a_fight),
)


def tells_of_a_step(sent: Sent) -> bool:
    """A refusal is private and rightly stores nothing, and nor does healing a party that is unhurt."""
    return sent.is_public and "heals 0 boxes" not in sent.text


def table_in(channel: int) -> SoakTable:
    return TABLES[channel % len(TABLES)]
