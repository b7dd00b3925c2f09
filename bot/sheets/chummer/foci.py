"""A Chummer character's bonded foci."""

import re
from itertools import islice
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold
from bot.rules.sr5.characters.foci import read_focus
from bot.rules.sr5.characters.stat_keys import MAX_LIST
from bot.rules.sr5.rows.powers import SPIRITS
from bot.rules.sr5.state.foci import BY_CATEGORY, CATEGORIES, FOCUS_KINDS, Focus
from bot.sheets.chummer.powers import AdeptPowers
from bot.sheets.draft import tidy_name
from bot.sheets.nodes import english, flag, improvements_of, is_equipped, number, text

BY_SPIRIT = ("summoning", "binding", "banishing")
# A focus may also be fitted to something.
HOLDERS = ("gears", "armors", "weapons", "cyberwares")
HIGHEST_FORCE = 99


class BondedFoci:
    """Those that can be played, by their gear. The fight adds their dice, so no total may keep them."""

    def __init__(self, character: Element) -> None:
        self.powers = AdeptPowers(character)
        arms = character.findall("weapons//weapon")
        self._weapons = {
            fold(label): english(each)
            for each in arms
            for label in (text(each, "guid"), text(each, "weaponname"), text(each, "name"), english(each))
        }
        self._weapons.pop("", None)
        self._weapon_ids = {
            text(each, "sourcename"): text(each, "improvedname")
            for each in improvements_of(character, "WeaponSpecificDice")
        }
        carried = (gear for holder in HOLDERS for gear in character.iterfind(f"{holder}//gear"))
        bonded = ((gear, focus) for gear in carried if (focus := self._focus_of(gear)))
        self.played = dict(islice(bonded, MAX_LIST))

    @property
    def guids(self) -> set[str]:
        return {text(gear, "guid") for gear in self.played} - {""}

    def working_force(self, kind: str, subject: str = "") -> int:
        fitting = (each for each in self.played.values() if (each.kind, each.subject) == (kind, subject))
        return max((each.force for each in fitting if not each.is_off), default=0)

    def _focus_of(self, gear: Element) -> Focus | None:
        if english(gear, "category") != "Foci" or not flag(gear, "bonded"):
            return None
        kind = next((each for each in FOCUS_KINDS if english(gear).lower().startswith(f"{each} focus")), "")
        force, is_off = number(gear, "rating"), not is_equipped(gear)
        if not kind or not 0 < force <= HIGHEST_FORCE:
            return None
        if kind == "qi":
            if (power := self.powers.lent_by(gear, force)) is None:
                return None
            return Focus(kind=kind, force=force, subject=str(power), power=power, is_off=is_off)
        try:
            return replace(read_focus(f"{kind} focus {force} {self._subject(kind, gear)}"), is_off=is_off)
        except Refusal:
            return None

    def _subject(self, kind: str, gear: Element) -> str:
        """`extra` is often the maker's tradition, so it counts only if it names what the kind is for."""
        name, extra = english(gear).lower(), english(gear, "extra")
        if kind in BY_CATEGORY:
            return next((each for each in CATEGORIES if each in f"{name} {extra.lower()}"), "")
        if kind in BY_SPIRIT:
            words = {word.removesuffix("s") for word in re.findall("[a-z]+", f"{name} {extra.lower()}")}
            return next((row.id for row in SPIRITS if row.id.removesuffix("s") in words), "")
        if kind == "weapon":
            # A weapon's own name may follow its model, in brackets and quotes.
            labels = (self._weapon_ids.get(text(gear, "guid"), ""), extra, extra.partition(' ("')[0])
            return tidy_name(next(filter(None, (self._weapons.get(fold(each)) for each in labels)), ""))
        return ""
