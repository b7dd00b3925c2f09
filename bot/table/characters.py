"""/character, but for reading files."""

import re

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.model import character_requests as requests
from bot.model.character import Character
from bot.model.names import slug
from bot.model.record import File, Note, Offer, Report, Section
from bot.model.requests import Press
from bot.model.step import Outcome
from bot.resolver import characters, lending
from bot.store import characters as store
from bot.store.characters import StoredCharacter
from bot.store.database import Statement
from bot.table import gear, skill_menu, write_backs
from bot.table.saved_characters import (
    GET_ONE,
    SavedCharacters,
    as_it_stands,
    fight_of,
    holding,
    saved_characters_of,
)
from bot.table.sitting import Change, Sitting

MAX_CHARACTERS = 50


async def keep(
    sitting: Sitting,
    owned: SavedCharacters,
    old: StoredCharacter | None,
    character: Character,
    title: str,
    *notes: Note,
    activate: bool = False,
    replaces: bool = False,
) -> Change:
    """Store a new character, or one in the place of `old`, and show it."""
    if owned.exactly(character.sheet.name) not in (None, old):
        raise Refusal(f"You already have a {character.sheet.name}. Pick another name, or use /character set.")
    if old is None and len(owned.rows) >= MAX_CHARACTERS:
        raise Refusal(f"You can save {MAX_CHARACTERS} characters. /character delete makes room.")
    row = row_for(sitting, old, character)
    writes = [store.update(row) if old else store.insert(row)]
    offers: tuple[Offer, ...] = ()
    fight = await fight_of(sitting, row)
    if fight:
        notes += (Note("They are in a fight, which keeps its own numbers: /combat set changes those."),)
    if activate:
        writes.append(store.activate(row, sitting.call.place))
    if activate and not fight:
        notes += (
            Note(
                "This is now your active character here. /combat join brings them into a fight, "
                "with their sheet in public view. A GM saves NPCs apart, with /npc."
            ),
        )
        if lending.can_join(sitting.state, character) and not lending.has_namesake(sitting.state, character):
            offers = (Offer("Join", Press("table", "join"), style="primary"),)
    card = characters.card(as_it_stands(row, fight), title, *notes, offers=offers, replaces=replaces)
    return _said(sitting, card, writes)


def row_for(sitting: Sitting, old: StoredCharacter | None, character: Character) -> StoredCharacter:
    return holding(old or StoredCharacter(sitting.call.step, sitting.call.player.id, "", "", b""), character)


async def created(sitting: Sitting, request: requests.CreateCharacter) -> Character:
    """In the channel's game unless another is named, and with the caller's own weapons at hand."""
    request = replace(request, rules=request.rules or sitting.state.rules)
    return characters.created(request, await gear.own_weapons(sitting))


async def create(sitting: Sitting, request: requests.CreateCharacter) -> Change:
    character = await created(sitting, request)
    title = f"{character.sheet.name} is saved"
    return await keep(sitting, await saved_characters_of(sitting), None, character, title, activate=True)


async def change(sitting: Sitting, request: requests.SetCharacter) -> Change:
    owned = await saved_characters_of(sitting)
    row = owned.find(request.name)
    character = characters.changed(characters.decode(row.saved), request)
    return await keep(sitting, owned, row, character, f"{character.sheet.name} is changed")


async def show(sitting: Sitting, request: requests.ShowCharacter) -> Change:
    row = (await saved_characters_of(sitting)).find(request.name)
    fight = await fight_of(sitting, row)
    notes = [Note("In a fight, whose damage, ammo and Edge are shown.", detail=True)] if fight else []
    offers = () if fight or request.public else await write_backs.offers(sitting, row)
    character = as_it_stands(row, fight)
    if not request.public:
        offers += skill_menu.offers(sitting, row, character)
    return sitting.reply(
        characters.card(character, row.name, *notes, offers=offers, private=not request.public)
    )


async def show_all(sitting: Sitting, request: requests.ListCharacters) -> Change:
    owned, lines = await saved_characters_of(sitting), []
    active = owned.active_in_each_game()
    for row in owned.rows:
        fight = await fight_of(sitting, row)
        marks = (" (active)" if row in active else "") + (" (in a fight)" if fight else "")
        lines.append(f"{row.name}{marks}: {characters.summary(as_it_stands(row, fight))}")
    entry = Section("Saved", tuple(lines)) if lines else Note(f"You have none yet. {GET_ONE}")
    return sitting.reply(Report(title="Your characters", entries=(entry,), private=True))


async def use(sitting: Sitting, request: requests.UseCharacter) -> Change:
    row = (await saved_characters_of(sitting)).find(request.name)
    report = Report(title=f"{row.name} is now your active character here", private=True)
    return _said(sitting, report, [store.activate(row, sitting.call.place)])


async def export(sitting: Sitting, request: requests.ExportCharacter) -> Change:
    row = (await saved_characters_of(sitting)).find(request.name)
    note = Note("/character import reads this file back, here or on another Nethits.")
    return sitting.reply(await _with_file(sitting, row, f"{row.name}, as a file", note))


async def delete(sitting: Sitting, request: requests.DeleteCharacter) -> Change:
    row = (await saved_characters_of(sitting)).find(request.name)
    note = Note("To bring them back, import this file. A fight that they are in keeps its copy.")
    return _said(sitting, await _with_file(sitting, row, f"{row.name} is deleted", note), store.delete(row))


async def recall(sitting: Sitting, request: requests.RecallCharacter) -> Change:
    row = (await saved_characters_of(sitting)).find(request.name)
    fight = await fight_of(sitting, row)
    if fight is None or row.channel == sitting.call.channel:
        raise Stale(f"{row.name} is no longer in that fight.")
    note = Note(
        "Their damage, ammo and Edge came with them. That fight keeps a copy. Try your command again."
    )
    return _said(
        sitting,
        Report(title=f"{row.name} is free", entries=(note,), private=True),
        await write_backs.recalled(sitting, row, fight),
    )


async def _with_file(sitting: Sitting, row: StoredCharacter, title: str, note: Note) -> Report:
    return file_card(as_it_stands(row, await fight_of(sitting, row)), title, note)


def file_card(character: Character, title: str, note: Note) -> Report:
    stem = re.sub("[^a-z0-9-]", "", slug(character.sheet.name)).strip("-") or "character"
    file = File(f"{stem}.nethits.json", msgspec.json.format(characters.encode(character)) + b"\n")
    return Report(
        title=title,
        entries=(note,),
        files=(file,),
        private=True,
        data={"export": msgspec.to_builtins(character)},
    )


def _said(sitting: Sitting, report: Report, writes: list[Statement]) -> Change:
    return Change(Outcome(sitting.state, (report,)), writes)
