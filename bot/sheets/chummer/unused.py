"""Finds what a Chummer file holds that is not on the sheet.

It walks the whole file, so a kind of thing that no reader knows is listed too. The names here are only of
what is read elsewhere or never bears on play.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from bot.model.names import fold
from bot.sheets.adepts import is_on_the_sheet
from bot.sheets.arms import cloud_in
from bot.sheets.chummer.foci import BondedFoci
from bot.sheets.chummer.implants import implant_in
from bot.sheets.chummer.matrix import matrix_gear_read
from bot.sheets.chummer.rigging import CARRIED, is_rigging_echo, is_rigging_gear
from bot.sheets.chummer.spirits import is_played_power, servant_in
from bot.sheets.draft import Draft
from bot.sheets.leftovers import Leftovers
from bot.sheets.nodes import english, is_equipped, text
from bot.sheets.traits import is_trait

# Their readers list what they cannot use.
READ_ELSEWHERE = {
    "attributes", "newskills", "skills", "skillgroups", "spells", "martialarts", "improvements", "tradition",
    "complexforms", "foci", "sustainedobjects",
}  # fmt: skip
BOOKKEEPING = re.compile(
    "contacts|lifestyles|expenses|calendar|sources|mugshots|locations|priority|grades|customdata|settings|"
    "calculatedvalues|limitmodifiers|bundles|notes"
)
EVERYDAY_GEAR = re.compile(
    "ID/Credsticks|Accessories|RFID|Sensor|(Audio|Vision) Devices|Tools|Survival|Clothing|"
    "Form Factors|Entertainment|Food|Housewares|Miscellany|Magical Supplies"
)
# Where a thing keeps the things that are fitted to it.
HOLDERS = ("children", "gears", "armormods", "accessories", "underbarrel", "mods", "weapons", "weaponmounts")
HEADINGS = {
    "qualities": "Qualities",
    "powers": "Adept powers",
    "critterpowers": "Critter powers",
    "cyberwares": "Implants",
    "armors": "On armor",
    "gears": "Gear",
    "weapons": "On weapons",
    "vehicles": "On vehicles",
    "drugs": "Custom drugs, to be played with /effect add",
    "spirits": "Spirits and sprites",
    "mentorspirits": "Mentor spirits",
}
# Where `take_traits` looks.
TRAIT_SECTIONS = ("qualities", "powers", "critterpowers", "cyberwares", "armors", "gears")
NUMBERS_READ = {
    "accessory": ("accuracy", "rc", "damage", "ap", "ammobonus", "reach", "dicepool", "firemode"),
    "armormod": ("armor",),
    "mod": tuple(
        f"bonus/{tag}" for tag in ("body", "armor", "pilot", "handling", "speed", "accel", "sensor")
    ),
}
NAMES_READ = re.compile(
    r"Smartgun|Laser Sight|Imaging Scope|Custom Fit|"
    r"(Customized|Enhanced) (Strength|Agility)"
)


@dataclass(frozen=True)
class Consumed:
    """What the reader learned about things, by their guids."""

    used: Collection[str] = ()
    partly_unused: Collection[str] = ()
    in_totals: bool = False  # An export's totals include bonuses, but do not say whose.


def report_unused(draft: Draft, character: Element, foci: BondedFoci, consumed: Consumed) -> None:
    leftovers = Leftovers()
    arms = list(character.iter("weapon"))
    armed_with = {fold(english(each, tag)) for each in arms for tag in ("name", "currentammo")}
    parts_of_arms = {text(each, path) for each in arms for path in ("parentid", "ammoloaded")}
    parts_of_arms |= {text(clip, "id") for each in arms for clip in each.iterfind("clips/clip")}
    parts_of_arms.discard("")
    matrix_gear = matrix_gear_read(character)
    warheads = {each.warhead for each in draft.weapons if each.warhead}

    def is_unused(thing: Element, section: str, in_use: bool) -> bool:
        guid, name = text(thing, "guid"), english(thing)
        if thing.tag == "power" and is_trait(f"{name} ({english(thing, 'extra')})"):
            return False
        if english(thing, "category") in ("Foci", "Formulae"):
            return thing not in foci.played
        if in_use and ((section in TRAIT_SECTIONS and is_trait(name)) or implant_in(thing)):
            return False
        if is_on_the_sheet(draft, name):
            return False
        if (thing.tag == "spirit" and servant_in(thing)) or (
            thing.tag == "critterpower" and is_played_power(name)
        ):
            return False
        if thing in matrix_gear or is_rigging_echo(thing):
            return False
        if in_use and section in (*CARRIED, "vehicles") and is_rigging_gear(thing):
            return False
        if name == "Technomancer" and draft.numbers.get("resonance"):
            return False
        if english(thing, "category") == "Toxins" and cloud_in(name) in warheads:
            return False
        if guid in consumed.partly_unused:
            return True
        if guid in consumed.used or guid in parts_of_arms or fold(name) in armed_with:
            return False
        return not _is_read_with_its_holder(thing) and not EVERYDAY_GEAR.search(_gear_category(thing))

    for section in character:
        if section.tag in READ_ELSEWHERE or BOOKKEEPING.search(section.tag):
            continue
        heading = HEADINGS.get(section.tag, section.tag.title())
        if consumed.in_totals and section.tag in TRAIT_SECTIONS:
            heading += ", beyond what is in the totals"
        for thing, in_use in _things(section, in_use=True):
            if is_unused(thing, section.tag, in_use):
                in_part = text(thing, "guid") in consumed.used or _is_read_with_its_holder(thing)
                leftovers.add(heading, f"{english(thing)} (in part)" if in_part else english(thing))
    leftovers.report(draft)


def _things(holder: Element, *, in_use: bool) -> Iterator[tuple[Element, bool]]:
    """Each thing at any depth, and whether it and all that holds it is equipped."""
    for thing in holder:
        equipped = in_use and is_equipped(thing)
        if thing.tag == "armor" and not equipped:
            continue
        yield thing, equipped
        for inner in thing:
            if inner.tag in HOLDERS:
                yield from _things(inner, in_use=equipped)


def _is_read_with_its_holder(thing: Element) -> bool:
    if (
        thing.tag in ("weapon", "vehicle", "armor", "weaponmount")
        or english(thing, "category") == "Cyberlimb"
    ):
        return True
    numbers = (text(thing, path) for path in NUMBERS_READ.get(thing.tag, ()))
    return any(number not in ("", "0") for number in numbers) or bool(NAMES_READ.search(english(thing)))


def _gear_category(thing: Element) -> str:
    return english(thing, "category") if thing.tag == "gear" else ""
