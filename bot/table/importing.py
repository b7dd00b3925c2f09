"""/character import."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.character_requests import ImportCharacter, SavePreview, Upload
from bot.model.gear import Gear
from bot.model.names import fold
from bot.model.record import Form, FormField, Note
from bot.model.requests import Press
from bot.model.setup_requests import PASTE
from bot.model.step import Outcome, retry_offers
from bot.resolver import characters
from bot.sheets.intake import UNNAMED, Reading, check_size
from bot.store.characters import StoredCharacter
from bot.table import lending, npcs
from bot.table.characters import keep, row_for
from bot.table.gear import own_weapons
from bot.table.saved_characters import SavedCharacters, saved_characters_of
from bot.table.sitting import Change, Sitting

DOWNLOAD_SECONDS = 20
FILES_AT_ONCE = 4
# Off the event loop, so that other channels play on, and one at a time, which bounds the memory.
READER = ThreadPoolExecutor(1, "file-reader")


class ImportRead(ImportCharacter, frozen=True, kw_only=True):
    """An import whose file was fetched and read before its channel was locked."""

    reading: Reading | Refusal


async def read_ahead(sitting: Sitting, request: ImportCharacter) -> ImportRead:
    try:
        return ImportRead(reading=await _read(sitting, request), fresh=request.fresh, npc=request.npc)
    except Refusal as refusal:
        return ImportRead(reading=refusal)


async def finish(sitting: Sitting, request: ImportRead) -> Change:
    if isinstance(request.reading, Refusal):
        raise request.reading
    return await _take_in(sitting, request, request.reading)


async def read(sitting: Sitting, request: ImportCharacter) -> Change:
    if not (request.file or request.text):
        return Change(Outcome(sitting.state, form=_paste_form(request)))
    return await _take_in(sitting, request, await _read(sitting, request))


async def _read(sitting: Sitting, request: ImportCharacter) -> Reading:
    if request.file and request.text:
        raise Refusal("Give a file or a text, not both.")
    if request.file:
        check_size(request.file.size)
    content = await downloaded(request.file) if request.file else request.text or ""
    gear = await own_weapons(sitting)
    return await asyncio.get_running_loop().run_in_executor(READER, _reading, content, request, gear)


async def _take_in(sitting: Sitting, request: ImportCharacter, reading: Reading) -> Change:
    if request.npc:
        return await _take_in_npc(sitting, reading)
    owned, name = await saved_characters_of(sitting), reading.character.sheet.name
    # An export is a whole character under its own name, and no newer file of one that was renamed.
    old = owned.exactly(name) if reading.whole else _earlier(owned, name)
    if not reading.doubtful:
        fresh = request.fresh or reading.whole
        return await _save(sitting, owned, old, reading.character, fresh=fresh, joins=request.joins)
    save = SavePreview(saved=characters.encode(reading.character), fresh=request.fresh, joins=request.joins)
    memo, (offer,) = retry_offers(sitting.call.step, {"Save and join" if request.joins else "Save": save})
    note = Note(
        "Nothing is saved yet. Check it against the page; /character set corrects it once saved."
        + (f" Saving updates your {old.name}." if old else "")
    )
    card = characters.card(
        reading.character, f"Preview: {name}", note, offers=(replace(offer, style="primary"),)
    )
    return Change(Outcome(sitting.state, (card,), memo=memo))


async def _take_in_npc(sitting: Sitting, reading: Reading) -> Change:
    if not reading.doubtful:
        return await npcs.keep(sitting, reading.character)
    save = SavePreview(saved=characters.encode(reading.character), npc=True)
    memo, (offer,) = retry_offers(sitting.call.step, {"Save as an NPC": save})
    note = Note("Nothing is saved yet. Check it against the page; /npc set corrects it once saved.")
    title = f"Preview: {reading.character.sheet.name}"
    card = characters.card(reading.character, title, note, offers=(replace(offer, style="primary"),))
    return Change(Outcome(sitting.state, (card,), memo=memo))


def pasted(press: Press) -> ImportCharacter:
    """The request that the answers to the form make. With none yet, it is the one that opens the form."""
    if not press.fields:
        return ImportCharacter(joins=press.option == "join", npc=press.option == "npc")
    force = press.fields.get("spirit-force", "").strip()
    if force and not (force.isdecimal() and 1 <= int(force[:9]) <= 30):
        raise Refusal("A spirit's Force is a whole number from 1 to 30, such as 6.")
    return ImportCharacter(
        text=press.fields.get("text") or " ",
        name=press.fields.get("name", "").strip() or None,
        spirit_force=int(force) if force else None,
        fresh=bool(press.ref),
        joins=press.option == "join",
        npc=press.option == "npc",
    )


async def save_preview(sitting: Sitting, request: SavePreview) -> Change:
    owned, character = await saved_characters_of(sitting), characters.decode(request.saved)
    old = _earlier(owned, character.sheet.name)
    return await _save(
        sitting, owned, old, character, fresh=request.fresh, joins=request.joins, replaces=True
    )


async def _save(
    sitting: Sitting,
    owned: SavedCharacters,
    old: StoredCharacter | None,
    character: Character,
    *,
    fresh: bool,
    joins: bool,
    replaces: bool = False,
) -> Change:
    if old and (rules := characters.rules_of(old.saved)) != character.rules:
        raise Refusal(
            f"You already have a {old.name}, of {characters.game_of(rules)}. "
            "Import this one with another name, or /character delete that one first."
        )
    notes = []
    if old and not fresh:
        character = characters.imported_again(characters.decode(old.saved), character)
        notes.append(
            Note("Damage, ammo, Edge and your corrections are kept. fresh:true drops them.", detail=True)
        )
    title = f"{character.sheet.name} is {'updated' if old else 'saved'}"
    saving = await keep(sitting, owned, old, character, title, *notes, activate=True, replaces=replaces)
    return (
        await lending.joined_as_saved(sitting, saving, row_for(sitting, old, character)) if joins else saving
    )


def _earlier(owned: SavedCharacters, name: str) -> StoredCharacter | None:
    """The character of this name, or the one that had it in its file and was renamed here."""
    renamed = (
        row
        for row in owned.rows
        if (file := characters.decode(row.saved).imported) and fold(file.name) == fold(name)
    )
    # Having had no name does not make two files the same character.
    return owned.exactly(name) or (None if name == UNNAMED else next(renamed, None))


def _reading(content: bytes | str, request: ImportCharacter, gear: Gear) -> Reading:
    # The readers and their libraries take megabytes, which most processes never need.
    from bot.sheets.read import read_file, read_text

    if isinstance(content, bytes):
        reading = read_file(content, request.name, request.spirit_force, gear)
    else:
        reading = read_text(content, request.name, request.spirit_force, gear)
    return Reading(characters.checked(reading.character), whole=True) if reading.whole else reading


async def downloaded(file: Upload) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await file.read()
    # Each host fetches files in its own way, and fails in its own way.
    except Exception as error:
        raise Refusal("I could not download that file. Attach it again.") from error


def _paste_form(request: ImportCharacter) -> Form:
    fields = (
        FormField("text", "The stat block, as you copied it", long=True),
        FormField("name", "Its name, if not the block's own", request.name or "", required=False),
        FormField("spirit-force", "For a spirit: its Force", str(request.spirit_force or ""), required=False),
    )
    press = Press(
        "table", PASTE, int(request.fresh), "join" if request.joins else "npc" if request.npc else ""
    )
    return Form("Paste a stat block", press, fields)
