"""Saved characters as the table sees them: making, changing and showing one."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character_requests import CreateCharacter, SetCharacter
from bot.model.choices import Choice
from bot.model.names import clean_name, find, matches
from bot.model.record import Entry, Report
from bot.model.wording import listed
from bot.rules.sr5.cards.character import sections, sheet_json, summary
from bot.rules.sr5.characters import saved, stat_line
from bot.rules.sr5.characters.saved import Character, Sheet, combatant_of, sheet_of
from bot.rules.sr5.characters.templates import TEMPLATES, from_template, outfitted
from bot.rules.sr5.rows.gear import WEAPONS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

__all__ = ["Character", "Sheet", "summary"]


def encode(value: Character | Sheet) -> bytes:
    return msgspec.json.encode(value)


def decode(stored: bytes) -> Character:
    return msgspec.json.decode(stored, type=Character)


def card(character: Character, title: str, *entries: Entry, **fields: Any) -> Report:
    return Report(
        title=title,
        entries=(*sections(character), *entries),
        data={"sheet": sheet_json(character)},
        **{"private": True, **fields},
    )


def created(request: CreateCharacter) -> Character:
    _check_lasting(request.stats)
    blank = from_template(TEMPLATES.find(request.template)) if request.template else Combatant(id=0, name="")
    who = outfitted(Encounter(), blank, request.stats, request.weapons)
    return Character(sheet=saved.checked(sheet_of(replace(who, name=clean_name(request.name or "")))))


def changed(character: Character, request: SetCharacter) -> Character:
    if not request.stats and not request.rename:
        raise Refusal('Say what to change, as in stats:"armor=12 edge-left=3" or rename:Ghost.')
    _check_lasting(request.stats)
    sheet, line = character.sheet, stat_line.READER.read(request.stats)
    if request.vehicle and request.rename:
        raise Refusal(
            "A vehicle keeps the name that it came with. Leave out vehicle to rename the character."
        )
    if request.vehicle and "kind" in line.texts and not matches(request.vehicle, sheet.vehicles.items()):
        who, new = Combatant(id=0, name=clean_name(request.vehicle)), True
        sheet = saved.checked(replace(sheet, vehicles=sheet.vehicles | {who.name: sheet_of(who)}))
    else:
        who, new = combatant_of(vehicle_named(sheet, request.vehicle) if request.vehicle else sheet), False
    sheet = saved.with_part(sheet, sheet_of(stat_line.with_stats(Encounter(), who, line, new=new)))
    return replace(character, sheet=saved.checked(replace(sheet, name=request.rename or sheet.name)))


def imported_again(old: Character, new: Character) -> Character:
    """The new file, with all that has happened to the sheet since the last."""
    base = old.imported or saved.rested(old.sheet)
    return replace(new, sheet=saved.merged(base, old.sheet, new.sheet))


def vehicle_named(sheet: Sheet, typed: str) -> Sheet:
    hint = "" if sheet.vehicles else '/character set vehicle:Van stats:"kind=vehicle body=12" adds one.'
    return find(typed, sheet.vehicles.items(), f"vehicle of {sheet.name}'s", hint)


def template_choices() -> list[Choice]:
    return [Choice(row.name, f"Rating {row.rating}: {row.summary}") for row in TEMPLATES]


def weapon_choices() -> list[Choice]:
    return [Choice(row.name, row.stats) for row in WEAPONS]


def _check_lasting(line: str | None) -> None:
    read = stat_line.READER.read(line)
    if passing := [key for key in stat_line.FIGHT_KEYS if key in read.numbers or key in read.texts]:
        raise Refusal(f"A saved sheet has no {listed(passing, 'or')}. In a fight, use /combat set for that.")
