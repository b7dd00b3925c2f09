"""/npc: a GM's saved NPCs. They are templates, kept apart from characters, and are never played or active."""

from collections.abc import Awaitable, Callable
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.model import character_requests as requests
from bot.model.character import Character
from bot.model.choices import Choice
from bot.model.names import find, fold
from bot.model.record import Note, Report, Section
from bot.model.step import RefusalWithWayOut
from bot.resolver import characters
from bot.store import prepared as store
from bot.store.prepared import Prepared
from bot.table.characters import created, file_card
from bot.table.sitting import Change, Sitting

MAX_NPCS = 500
MOST_LISTED = 25
GET_ONE = "Bring one with /npc import, or type one in with /npc create."


async def keep(sitting: Sitting, npc: Character, *, replacing: bool = False) -> Change:
    rows, name = await owned(sitting), npc.sheet.name
    old = next((row for row in rows if row.key == fold(name)), None)
    if old and not replacing:
        raise RefusalWithWayOut(
            f"You already have an NPC called {old.name}. Pick another name, change it with /npc set, "
            "or replace it.",
            "Replace it",
            requests.SavePreview(saved=characters.encode(npc), fresh=True, npc=True),
        )
    if not old and len(rows) >= MAX_NPCS:
        raise Refusal(f"You can save {MAX_NPCS} NPCs. /npc delete makes room.")
    return _saved(sitting, npc, f"{name} is saved as an NPC")


async def templates(sitting: Sitting) -> list[Character]:
    saved = await store.read_all(sitting.database, sitting.call.player.id, "npc")
    return list(map(characters.decode, saved.values()))


async def owned(sitting: Sitting) -> list[Prepared]:
    return await store.owned_by(sitting.database, sitting.call.player.id, "npc")


async def choices(sitting: Sitting, rules: str | None = None) -> list[Choice]:
    return [Choice(row.name, "your NPC") for row in await owned(sitting) if rules in (None, row.rules)]


async def _create(sitting: Sitting, request: requests.CreateCharacter) -> Change:
    return await keep(sitting, await created(sitting, request))


async def _save_preview(sitting: Sitting, request: requests.SavePreview) -> Change:
    return await keep(sitting, characters.decode(request.saved), replacing=request.fresh)


async def _change(sitting: Sitting, request: requests.SetCharacter) -> Change:
    row, npc = await _found(sitting, request.name)
    npc = characters.changed(npc, request)
    name = npc.sheet.name
    if any(each.key == fold(name) != row.key for each in await owned(sitting)):
        raise Refusal(f"You already have an NPC called {name}. Pick another name.")
    saving = _saved(sitting, npc, f"{name} is changed")
    return replace(saving, writes=[store.delete(row), *saving.writes])


async def _show(sitting: Sitting, request: requests.ShowCharacter) -> Change:
    row, npc = await _found(sitting, request.name)
    return sitting.reply(characters.card(npc, row.name))


async def _show_all(sitting: Sitting, request: requests.ListCharacters) -> Change:
    rows = await owned(sitting)
    fitting = [row for row in rows if fold(request.name or "") in row.key]
    lines = tuple(f"{row.name}: {row.summary}" for row in fitting[:MOST_LISTED])
    entries: list[Section | Note] = (
        [Section(f"{len(rows)} saved, of {MAX_NPCS} at most", lines)] if lines else []
    )
    if len(fitting) > MOST_LISTED:
        entries.append(Note(f"And {len(fitting) - MOST_LISTED} more. Part of a name narrows the list."))
    if not fitting:
        entries.append(Note("None has that in its name." if rows else f"You have none yet. {GET_ONE}"))
    return sitting.reply(Report(title="Your NPCs", entries=tuple(entries), private=True))


async def _export(sitting: Sitting, request: requests.ExportCharacter) -> Change:
    row, npc = await _found(sitting, request.name)
    return sitting.reply(file_card(npc, f"{row.name}, as a file", Note("/npc import reads this file back.")))


async def _delete(sitting: Sitting, request: requests.DeleteCharacter) -> Change:
    row, npc = await _found(sitting, request.name)
    note = Note("To bring them back, give this file to /npc import. Fights and encounters keep their copies.")
    return sitting.reply(file_card(npc, f"{row.name} is deleted", note)).writing(store.delete(row))


def _saved(sitting: Sitting, npc: Character, title: str) -> Change:
    name = npc.sheet.name
    row = Prepared(sitting.call.player.id, "npc", fold(name), name, npc.rules, characters.summary(npc))
    note = Note("Add them to a fight under Opposition…, or as /combat add's template.")
    return sitting.reply(characters.card(npc, title, note)).writing(store.save(row, characters.encode(npc)))


async def _found(sitting: Sitting, typed: str | None) -> tuple[Prepared, Character]:
    rows = await owned(sitting)
    if not rows:
        raise Refusal(f"You have no saved NPC. {GET_ONE}")
    row = find(typed or "", [(row.name, row) for row in rows], "saved NPC of yours")
    saved = await store.read(sitting.database, row)
    if saved is None:
        raise Stale(f"{row.name} has just been deleted.")
    return row, characters.decode(saved)


HANDLERS: dict[type, Callable[[Sitting, Any], Awaitable[Change]]] = {
    requests.CreateCharacter: _create,
    requests.SavePreview: _save_preview,
    requests.SetCharacter: _change,
    requests.ShowCharacter: _show,
    requests.ListCharacters: _show_all,
    requests.ExportCharacter: _export,
    requests.DeleteCharacter: _delete,
}
