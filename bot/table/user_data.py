"""/data: all that is stored about the caller, to take away or to erase."""

from datetime import UTC, datetime
from itertools import starmap

import msgspec
from msgspec import Raw

from bot.model.character_requests import AskAboutData
from bot.model.record import File, Note, Report
from bot.model.redaction import redact
from bot.model.wording import counted
from bot.store import backdrops, characters, consents, gear, macros, parties, prepared, user_data, write_backs
from bot.store.user_data import LoggedStep
from bot.table import erasing
from bot.table.sitting import Change, Sitting, decode_entry
from bot.table.uploads import that_fit


async def answer(sitting: Sitting, request: AskAboutData) -> Change:
    return await _export(sitting) if request.verb == "export" else erasing.ask(sitting)


async def _export(sitting: Sitting) -> Change:
    database, player = sitting.database, sitting.call.player
    own, saved = await characters.owned_by(database, player.id), await macros.owned_by(database, player.id)
    trusted = await consents.given_by(database, player.id)
    earlier = [each for row in own for each in await write_backs.of_character(database, row.id)]
    sheets = that_fit(row.saved for row in own)
    all_npcs = await prepared.read_all(database, player.id, "npc")
    npcs = that_fit(all_npcs.values(), beside=sheets)
    all_encounters = await prepared.read_all(database, player.id, "encounter")
    encounters = that_fit(starmap(_exported_encounter, all_encounters.items()), beside=sheets + npcs)
    kept = sheets + npcs + encounters
    earlier_sheets = that_fit(map(_exported_write_back, earlier), beside=kept)
    steps: list[bytes] = []
    is_whole_log = True
    async for page in user_data.steps_by(database, player.id):
        fitting = that_fit(map(_exported_step, page), beside=[*kept, *earlier_sheets, *steps])
        steps += fitting
        if len(fitting) < len(page):
            is_whole_log = False
            break
    content = {
        "user": {"id": str(player.id), "name": player.name},
        "characters": list(map(Raw, sheets)),
        "npcs": list(map(Raw, npcs)),
        "encounters": list(map(Raw, encounters)),
        "macros": [{"name": macro.name, "command": macro.command} for macro in saved],
        "gear": await gear.owned_by(database, player.id),
        "consents": [{"id": str(gm.id), "name": gm.name} for gm in trusted],
        "write-backs": list(map(Raw, earlier_sheets)),
        "parties": await _exported_parties(sitting, {row.id: row.name for row in own}),
        "maps": [
            {"time": _time(each.at), "bytes": each.size}
            for each in await backdrops.owned_by(database, player.id)
        ],
        "steps": list(map(Raw, steps)),
    }
    notes = [
        Note(
            f"{counted(len(sheets), 'character')}, {counted(len(saved), 'macro')}, "
            f"and {'' if is_whole_log else 'your newest '}{counted(len(steps), 'step')} from the log."
        )
    ]
    if npcs or encounters:
        notes.append(Note(f"Also {counted(len(npcs), 'NPC')} and {counted(len(encounters), 'encounter')}."))
    stored = len(own) + len(all_npcs) + len(all_encounters) + len(earlier)
    if not is_whole_log or len(kept + earlier_sheets) < stored:
        notes.append(Note("Discord takes no larger file. /character export gives any one character."))
    file = File("nethits-data.json", msgspec.json.encode(content))
    return sitting.reply(Report(title="Your data", entries=tuple(notes), files=(file,), private=True))


async def _exported_parties(sitting: Sitting, names: dict[int, str]) -> list[dict[str, object]]:
    """Those that the caller runs or is in, with their own characters only."""
    database, user = sitting.database, sitting.call.player.id
    return [
        {
            "channel": str(party.channel),
            "gm": party.gm.name,
            "characters": [
                names[each.character]
                for each in await parties.members(database, party.id)
                if each.character in names
            ],
        }
        for party in dict.fromkeys(
            [*await parties.run_by(database, user), *await parties.joined_by(database, user)]
        )
    ]


def _exported_encounter(name: str, saved: bytes) -> bytes:
    return msgspec.json.encode({"name": name, "saved": Raw(saved)})


def _exported_write_back(row: write_backs.WriteBack) -> bytes:
    exported = {"time": _time(row.at), "before": Raw(row.old_sheet), "after": Raw(row.new_sheet)}
    return msgspec.json.encode(exported)


def _exported_step(step: LoggedStep) -> bytes:
    """As a player saw it, since the log also holds the NPCs' numbers."""
    entry = decode_entry(step.entry)
    cards = (redact(report, for_gm=False) for report in entry.reports)
    exported = {
        "time": _time(step.at),
        "channel": str(step.channel),
        "name": entry.player.name,
        "command": entry.command,
        "cards": [{"title": card.title, "private": card.private, "entries": card.entries} for card in cards],
    }
    return msgspec.json.encode(exported)


def _time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
