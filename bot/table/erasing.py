"""/data delete: takes a user out of everything that is stored.

It runs under no channel's lock, and takes each in turn. Cut short, it can be run again.
"""

import asyncio

import msgspec
from msgspec.structs import replace

from bot.model.people import SOMEONE
from bot.model.record import Note, Offer, Report
from bot.model.requests import Press
from bot.model.step import Memo, Retry
from bot.model.stored import unpack
from bot.model.wording import counted
from bot.store import backdrops, channels, characters, consents, gear, macros, parties, prepared, user_data
from bot.store.channels import StoredState
from bot.store.database import Database, Statement
from bot.store.user_data import LoggedStep
from bot.table.anonymity import Anonymizer, mark_of, names_in
from bot.table.channel import DamagedFight, compressed, decode_record, decompressed, save_record
from bot.table.sitting import Change, Sitting, decode_entry

ERASE = "erase"
STAYS = (
    "Combatants stay in their fights, for the GM to run. "
    "Messages already posted in Discord and the host's backups are not changed."
)


def ask(sitting: Sitting) -> Change:
    note = Note(
        "This deletes your saved characters, NPCs, encounters, weapons, macros, map pictures and consents "
        "in every server, drops your private cards from the log, takes you out of every stored fight "
        "and party, and ends the parties that you run. It cannot be undone: "
        f"/data export first gives you a copy. {STAYS}"
    )
    button = Offer("Delete my data", Press("table", ERASE), style="danger")
    return sitting.reply(Report(title="Delete your data?", entries=(note,), offers=(button,), private=True))


async def erase(sitting: Sitting) -> Change:
    database, user = sitting.database, sitting.call.player.id
    names = {sitting.call.player.name}
    fights = await user_data.fights_naming(database, user, mark_of(user))
    for fight in fights:
        async for page in user_data.steps_of_fight(database, *fight):
            names.update(name for step in page for name in names_in(step.entry, user))
    damaged = 0
    for channel_id in await channels.all_channels(database):
        try:
            if known_as := await _names_in_channel(database, channel_id, user):
                names |= known_as
                fights.add((channel_id, await _leave_channel(sitting, channel_id, Anonymizer(user, names))))
        except DamagedFight:
            damaged += 1
    await _delete_memos(database, user, names, {channel_id for channel_id, _ in fights})
    steps = sum([await _leave_log(database, fight, user, Anonymizer(user, names)) for fight in fights])
    own, saved = await characters.owned_by(database, user), await macros.owned_by(database, user)
    writes = [statement for row in own for statement in characters.delete(row)]
    writes += [macros.delete(user, macro) for macro in saved]
    writes += [prepared.delete_all(user), gear.delete_all(user)]
    writes += [each for party in await parties.run_by(database, user) for each in parties.delete(party)]
    await database.commit([*writes, consents.delete_all(user), backdrops.disown(user)])
    notes = [
        Note(
            f"{counted(len(own), 'character')} and {counted(len(saved), 'macro')} are gone, and your name is "
            f"out of the stored fights and {counted(steps, 'step')} of yours in the log. {STAYS}"
        )
    ]
    if damaged:
        notes.append(Note(f"I could not search {counted(damaged, 'damaged fight')}. Tell the bot's host."))
    return sitting.reply(
        Report(title="Your data is deleted", entries=tuple(notes), private=True, replaces=True)
    )


async def _names_in_channel(database: Database, channel_id: int, user: int) -> set[str]:
    """A GM can give a user a combatant without their taking a step, so every channel is searched."""
    names = set(names_in(await channels.read_record(database, channel_id) or b"", user))
    for stored in await channels.all_states(database, channel_id):
        names.update(names_in(decompressed(stored.state), user))
        # Other channels get their turn.
        await asyncio.sleep(0)
    return names


async def _leave_channel(sitting: Sitting, channel_id: int, anonymizer: Anonymizer) -> int:
    """Clean the record and the whole undo stack. Returns the channel's latest fight."""
    async with sitting.channels.locked(channel_id) as channel:
        record = decode_record(anonymizer.cleaned(msgspec.json.encode(channel.record)))
        states = await channels.all_states(sitting.database, channel_id)
        writes = await asyncio.to_thread(list, (_rewrite(channel_id, each, anonymizer) for each in states))
        try:
            await sitting.database.commit([*writes, save_record(channel_id, replace(channel, record=record))])
        finally:
            sitting.channels.forget(channel_id)
        return record.fight


def _rewrite(channel_id: int, stored: StoredState, anonymizer: Anonymizer) -> Statement:
    cleaned = anonymizer.cleaned(decompressed(stored.state))
    return channels.rewrite_state(channel_id, stored.depth, compressed(cleaned))


async def _delete_memos(database: Database, user: int, names: set[str], named_in: set[int]) -> None:
    """The user's own, and those of others that hold the user. Only some buttons are lost with them."""
    marks = [mark_of(user), b'"user":%d' % user]
    as_roller = [b'"by":' + msgspec.json.encode(name) for name in names]
    async for page in user_data.memos(database):
        writes = []
        for memo in page:
            sought = marks + as_roller if memo.channel in named_in else marks
            if memo.user == user or any(mark in each for each in _documents(memo.memo) for mark in sought):
                writes.append(channels.delete_memo(memo.id))
        await database.commit(writes)


def _documents(stored: bytes) -> tuple[bytes, ...]:
    memo = unpack(stored, Memo)
    return memo.requests if isinstance(memo, Retry) else (stored,)


async def _leave_log(database: Database, fight: tuple[int, int], user: int, anonymizer: Anonymizer) -> int:
    """Returns how many of the fight's steps were the user's own."""
    own = 0
    async for page in user_data.steps_of_fight(database, *fight):
        own += sum(step.user == user for step in page)
        cleaned = await asyncio.to_thread(list, (_cleaned_step(step, user, anonymizer) for step in page))
        await database.commit([user_data.rewrite_step(step) for step in cleaned if step not in page])
    return own


def _cleaned_step(step: LoggedStep, user: int, anonymizer: Anonymizer) -> LoggedStep:
    if step.user != user:
        return step._replace(entry=anonymizer.cleaned(step.entry))
    entry = decode_entry(step.entry)
    # An emptied card keeps its place, since a GM view button names a card by its number.
    reports = tuple(Report(title="", private=True) if each.private else each for each in entry.reports)
    public = msgspec.json.encode(replace(entry, reports=reports))
    return step._replace(user=SOMEONE.id, entry=anonymizer.cleaned(public, is_own=True))
