"""The way in: tells what a file is by its content, and has the right reader read it."""

import re
from typing import Any
from xml.etree.ElementTree import Element

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import FORMAT, FORMAT_KEY, UNSTATED_RULES, Character
from bot.model.gear import Gear
from bot.model.names import find
from bot.rules.sr5.characters.saved import checked
from bot.sheets import containers
from bot.sheets.chummer.export import read_export
from bot.sheets.chummer.save import read_save
from bot.sheets.containers import ACCEPTED
from bot.sheets.foundry.actor import is_foundry, read_actor
from bot.sheets.intake import Reading, check_size
from bot.sheets.nodes import character_name, text
from bot.sheets.pasted.book import read_block
from bot.sheets.pasted.text_sheet import is_text_sheet, read_text_sheet

LONGEST_PASTE = 60_000
WEB_PAGE = r"<(?:table|div|p|h[1-6]|b|strong|pre|center)[\s>]"
# Every export has this, and no save does.
EXPORTED = "attributes/attribute/total"


def read_file(data: bytes, name: str | None = None, force: int | None = None, gear: Gear = ()) -> Reading:
    """`name` replaces the file's, or picks one of several characters. `force` is a spirit's."""
    check_size(len(data))
    if containers.is_packed(data):
        return Reading(_read_tree(containers.xml_tree(containers.unpacked(data)), "chum5lz", name))
    containers.refuse_other_files(data)
    return read_text(containers.text_of(data), name, force, gear)


def read_text(content: str, name: str | None = None, force: int | None = None, gear: Gear = ()) -> Reading:
    # Text from a chat may come as a block of code.
    content = content.strip().removeprefix("\ufeff").strip()
    if fence := re.match(r"```(?:json|xml|[a-z]{1,10}(?=\r?\n))?", content):
        content = content[fence.end() :].removesuffix("```").strip()
    if not content:
        raise Refusal(f"That is empty. {ACCEPTED}")
    document = content.encode(errors="replace")
    if content.startswith("<") and not re.match(WEB_PAGE, content, re.IGNORECASE):
        return Reading(_read_tree(containers.xml_tree(document, "utf-8"), "chum5", name))
    # A stat block may begin with a tag such as [NPC], or with a wiki's table, template or link.
    if re.match(r'\{(?!\||\{\w)|\[(?!\[[A-Za-z])\s*+[\[\]{"]', content):
        value = containers.json_value(document)
        if isinstance(value, dict) and FORMAT_KEY in value:
            return Reading(_read_own(value, name), whole=True)
        if is_foundry(value):
            return Reading(read_actor(containers.json_tree(value)).finished(name))
        return Reading(_read_tree(containers.json_tree(value), "json", name))
    if len(content) > LONGEST_PASTE:
        raise Refusal(
            f"That text is too long to be one stat block: over {LONGEST_PASTE:,} characters. {ACCEPTED}"
        )
    draft = read_text_sheet(content, gear) if is_text_sheet(content) else read_block(content, force, gear)
    return Reading(draft.finished(name), doubtful=True)


def _read_tree(root: Element, container: str, name: str | None) -> Character:
    found = [root] if root.tag == "character" else root.findall("character")
    found = found or root.findall("characters/character")
    if not found:
        raise Refusal(
            f"That is {'JSON' if container == 'json' else 'XML'}, but no Chummer character. {ACCEPTED}"
        )
    character = found[0]
    if len(found) > 1 and name:
        character = find(name, [(character_name(each), each) for each in found], "character in that file")
        name = None
    _check_edition(character)
    if character.find(EXPORTED) is None:
        return read_save(character, container).finished(name)
    draft = read_export(character, "json" if container == "json" else "print-xml")
    for other in (each for each in found if each is not character):
        draft.skip(
            f"{character_name(other)} is in the file too: import it again with name:{character_name(other)}"
        )
    return draft.finished(name)


def _check_edition(character: Element) -> None:
    edition = text(character, "gameedition").upper()
    # The older program numbers its versions 490 and the like, and has two ratings for each armor.
    version = text(character, "appversion")
    marked = any(character.find(mark) is not None for mark in ("armors/armor/b", "armorb", "bp", "ip"))
    fourth = (marked or version.isdecimal()) and not version.startswith(("5.", "0.5."))
    if edition == "SR4" or (not edition and fourth and character.find("newskills") is None):
        raise Refusal(
            "That is a fourth-edition (SR4) Chummer file. I read Shadowrun 5 characters, from Chummer5a."
        )
    if edition not in ("", "SR5"):
        raise Refusal(f"That file is for {edition[:20]}. I read Shadowrun 5 characters, from Chummer5a.")


def _read_own(value: dict[str, Any], name: str | None) -> Character:
    version = value[FORMAT_KEY]
    if isinstance(version, int) and version != FORMAT:
        raise Refusal(
            f"That export has format {str(version)[:20]}, and this Nethits reads format {FORMAT}. "
            "Ask whoever runs the bot to upgrade it."
        )
    try:
        character = msgspec.convert(value, Character)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refusal(f"That Nethits export is damaged: {str(error)[:200]}. Export it again.") from error
    sheet, imported = character.sheet, character.imported
    if name:
        sheet, imported = replace(sheet, name=name), imported and replace(imported, name=name)
    character = replace(character, sheet=sheet, imported=imported)
    # Another game's sheet is checked by its own rules, before it is saved.
    if character.rules != UNSTATED_RULES:
        return character
    return replace(character, sheet=checked(sheet), imported=imported and checked(imported))
