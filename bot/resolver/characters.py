"""Saved characters as the table sees them: making, changing and showing one."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import UNSTATED_RULES, Character, Sheet, character_of
from bot.model.character_requests import CreateCharacter, SetCharacter
from bot.model.choices import Choice
from bot.model.gear import Gear, OwnWeapon
from bot.model.names import fold
from bot.model.record import Entry, Report
from bot.model.wording import listed
from bot.resolver.rulesets import DEFAULT_RULES, RULESETS
from bot.rules.common.characters import CharacterRules


def character_rules(rules: str) -> CharacterRules[Any, Any]:
    return RULESETS[rules].characters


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


def created(request: CreateCharacter, gear: Gear = ()) -> Character:
    rules = request.rules or DEFAULT_RULES
    return character_of(rules, character_rules(rules).create(request, gear))


def checked(character: Character) -> Character:
    """A character from a file, in its one spelling, or a Refusal that names what is wrong with it."""
    if character.rules not in RULESETS:
        raise Refusal(f"That export is for “{character.rules[:40]}”. I play {listed(RULESETS)}.")
    rules, imported = character_rules(character.rules), character.imported
    return replace(
        character, sheet=rules.checked(character.sheet), imported=imported and rules.checked(imported)
    )


def own_weapon_text(weapon: OwnWeapon) -> str:
    """Its game and numbers, or a Refusal if it cannot join that game's catalogue."""
    rules = character_rules(weapon.rules)
    for listed_weapon in rules.weapon_choices():
        if fold(weapon.name) in map(fold, (listed_weapon.value, *listed_weapon.keywords)):
            raise Refusal(
                f"The catalogue has a {listed_weapon.value} already. "
                f"Give yours another name, such as My {weapon.name}."
            )
    return f"{game_of(weapon.rules)}: {rules.own_weapon_text(weapon.name, weapon.stats)}"


def game_of(rules: str) -> str:
    return RULESETS[rules].name


class _Game(msgspec.Struct):
    rules: str = UNSTATED_RULES


def rules_of(stored: bytes) -> str:
    """The game of a stored character, without building its sheets."""
    return msgspec.json.decode(stored, type=_Game).rules


def changed(character: Character, request: SetCharacter) -> Character:
    return replace(character, sheet=character_rules(character.rules).change(character.sheet, request))


def imported_again(old: Character, new: Character) -> Character:
    """The new file, with all that has happened to the sheet since the last."""
    rules = character_rules(new.rules)
    base = old.imported or rules.rested(old.sheet)
    return replace(new, sheet=rules.checked(rules.merged(base, old.sheet, new.sheet)))


def template_choices(rules: str = DEFAULT_RULES) -> list[Choice]:
    return character_rules(rules).template_choices()


def weapon_choices(rules: str = DEFAULT_RULES) -> list[Choice]:
    return character_rules(rules).weapon_choices()
