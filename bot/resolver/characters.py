"""Saved characters as the table sees them: making, changing and showing one."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character, Sheet, merged
from bot.model.character_requests import CreateCharacter, SetCharacter
from bot.model.choices import Choice
from bot.model.record import Entry, Report
from bot.model.wording import listed
from bot.resolver.rulesets import DEFAULT_RULES, RULESETS
from bot.rules.common.characters import CharacterRules


def character_rules(rules: str) -> CharacterRules[Any, Any]:
    """Those of the ruleset with this id, or a Refusal if it saves no characters."""
    ruleset = RULESETS[rules]
    if ruleset.characters is None:
        games = listed(f"{each.name}'s" for each in RULESETS.values() if each.characters)
        raise Refusal(
            f"Saved characters and templates are {games}, "
            f"and this fight uses {ruleset.name}. Use /combat add with stats."
        )
    return ruleset.characters


def encode(value: Character | Sheet) -> bytes:
    return msgspec.json.encode(value)


def decode(stored: bytes) -> Character:
    return msgspec.json.decode(stored, type=Character)


def card(character: Character, title: str, *entries: Entry, **fields: Any) -> Report:
    rules = character_rules(character.rules)
    return Report(
        title=title,
        entries=(*rules.sections(character), *entries),
        data={"sheet": rules.as_json(character)},
        **{"private": True, **fields},
    )


def summary(character: Character) -> str:
    return character_rules(character.rules).summary(character.sheet)


def created(request: CreateCharacter) -> Character:
    return Character(sheet=character_rules(DEFAULT_RULES).create(request))


def changed(character: Character, request: SetCharacter) -> Character:
    return replace(character, sheet=character_rules(character.rules).change(character.sheet, request))


def imported_again(old: Character, new: Character) -> Character:
    """The new file, with all that has happened to the sheet since the last."""
    rules = character_rules(new.rules)
    base = old.imported or rules.rested(old.sheet)
    return replace(new, sheet=rules.checked(merged(base, old.sheet, new.sheet)))


def template_choices(rules: str = DEFAULT_RULES) -> list[Choice]:
    return character_rules(rules).template_choices()


def weapon_choices(rules: str = DEFAULT_RULES) -> list[Choice]:
    return character_rules(rules).weapon_choices()
