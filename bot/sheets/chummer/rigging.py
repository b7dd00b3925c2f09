"""Consoles, autosofts, and what a vehicle's model says of how it is steered."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from bot.model.names import fold
from bot.model.wording import listed
from bot.rules.sr5.characters.rigging_stats import HIGHEST_CONSOLE, HIGHEST_RATING, MOST_TARGETING
from bot.rules.sr5.mechanics.vehicles.autosofts import NAMED, TARGETING, Autosoft
from bot.rules.sr5.rows.gear import VEHICLES
from bot.sheets.draft import Draft, tidy_name
from bot.sheets.nodes import english, flag, in_use, number

CONSOLES = "Rigger Command Consoles"
BIKES = "Bikes"
# A technomancer's echo. Each taking is a point of control rig.
MIND_OVER_MACHINE = "mindovermachine"
BEST_RIG = 3
STAT_OF = {name: key for key, name in NAMED.items()}
# By a word of Chummer's category, for a model that the catalogue lacks.
PILOTING = {
    "Boats|Submarines": "watercraft",
    "Aircraft|Rotorcraft|VTOL|LTAV": "aircraft",
    "Anthro": "walker",
}
# By a word of a drone's model, since its category gives only its size. The first that fits counts.
DRONE_PILOTING = {
    "aircraft": "noizquito|condor|dragonfly|pigeon|cu|wolfhound|zep|sundowner|dove|pelican|kull|lebd|tower|"
    "malakim|angel|garuda|dustoff|bumblebee|hovers|soars|roto|rotor|copter|flying",
    "watercraft": "goldfish|krake|neptune|swims|submarine",
    "walker": "cheetah|mule|scuttler|quad|walker",
    "ground-craft": "hedgehog|gerbil|sentry|smoke|proletarian|ferret|snake|p5|castle|turret|prairie|shamus|"
    "bloodhound|jardinero|job|krokodil|tunneler|steed|matilda|paladin|medicart|phobos|deimos|eris|kodiak|"
    "wheelie|treads|dirty",
}
MICRODRONE_SIGNATURE = -6
# Where the gear is that a character has on them.
CARRIED = ("gears", "cyberwares", "armors")


def gear_at_hand(character: Element) -> list[Element]:
    """What they carry, and a console in one of their vehicles with all that is on it."""
    holders = (holder for path in CARRIED for holder in character.iterfind(path))
    carried = [each for holder in holders for each in in_use(holder, "gear")]
    return carried + [each for fleet in character.iterfind("vehicles") for each in _consoles_aboard(fleet)]


def _consoles_aboard(holder: Element) -> list[Element]:
    found: dict[Element, None] = {}
    for gear in in_use(holder, "gear"):
        if gear not in found and english(gear, "category") == CONSOLES:
            found |= dict.fromkeys((gear, *in_use(gear, "gear")))
    return list(found)


def autosoft_in(gear: Element) -> Autosoft | None:
    """One of the five that the rules here use."""
    match = re.search(rf"({'|'.join((TARGETING, *STAT_OF))}) Autosoft", english(gear))
    if match is None or not 0 < (rating := number(gear, "rating")) <= HIGHEST_RATING:
        return None
    weapon = tidy_name(english(gear, "extra")) if match[1] == TARGETING else ""
    return Autosoft(match[1], rating, "" if weapon.lower() == "all" else weapon)


def is_rigging_gear(gear: Element) -> bool:
    return english(gear, "category") == CONSOLES or autosoft_in(gear) is not None


def is_rigging_echo(thing: Element) -> bool:
    return thing.tag == "metamagic" and fold(english(thing)) == MIND_OVER_MACHINE


def take_echoes(draft: Draft, character: Element) -> None:
    if taken := sum(map(is_rigging_echo, character.iterfind("metamagics/metamagic"))):
        draft.put("control-rig", max(min(taken, BEST_RIG), draft.numbers.get("control-rig", 0)))


def take_model(vehicle: Draft, node: Element, model: str) -> None:
    row, category = VEHICLES.exactly(model), english(node, "category")
    piloting = row.piloting if row else _piloting_of(english(node), category)
    vehicle.words["piloting"] = piloting or "ground-craft"
    if piloting is None and "Drone" in category:
        vehicle.assume(
            f"{vehicle.name} is steered as a ground craft: the stat piloting=aircraft changes that"
        )
    is_bike = category == BIKES
    if chassis := "bike" if is_bike else row and row.chassis:
        vehicle.words["chassis"] = chassis
    if is_bike or (row and row.open_top):
        vehicle.put("open-top", 1)
    if "Micro" in category:
        vehicle.put("signature", MICRODRONE_SIGNATURE)
    shared = set(_consoles_aboard(node))
    _load(vehicle, _autosofts(each for each in in_use(node, "gear") if each not in shared))


def _piloting_of(model: str, category: str) -> str | None:
    fitting = [skill for words, skill in PILOTING.items() if re.search(words, category)]
    if "Drone" in category:
        fitting += (s for s, words in DRONE_PILOTING.items() if re.search(rf"\b({words})\b", model.lower()))
    return next(iter(fitting), None)


def take_console(draft: Draft, character: Element) -> None:
    """The vehicles are read by now. With no console to share them, autosofts go into the drones they fit."""
    gear = gear_at_hand(character)
    consoles = [each for each in gear if english(each, "category") == CONSOLES]
    console = max(consoles, key=lambda each: (flag(each, "active"), _rating(each)), default=None)
    autosofts = _autosofts(gear)
    _load(draft, autosofts)
    for spare in (each for each in consoles if each is not console):
        draft.skip(f"{english(spare)}: a sheet holds one console")
    if console is not None:
        draft.put("console", _rating(console))
    elif loaded := [each.name for each in draft.vehicles if _load_own_targeting(each, autosofts)]:
        draft.assume(f"With no console, Targeting autosofts are loaded into {listed(loaded)}")
    if console is None and (idle := [str(each) for each in autosofts if each.name != TARGETING]):
        draft.assume(f"Idle until there is a console to share them: {listed(dict.fromkeys(idle))}")


def _rating(console: Element) -> int:
    return min(max(number(console, "devicerating"), 1), HIGHEST_CONSOLE)


def _autosofts(gear: Iterable[Element]) -> list[Autosoft]:
    return [found for each in gear if (found := autosoft_in(each))]


def _load_own_targeting(vehicle: Draft, autosofts: list[Autosoft]) -> bool:
    aiming = (each for each in autosofts if each.name == TARGETING)
    fitting = [each for each in aiming if any(each.aims(weapon.name) for weapon in vehicle.weapons)]
    _load(vehicle, fitting)
    return bool(fitting)


def _load(draft: Draft, autosofts: list[Autosoft]) -> None:
    for each in autosofts:
        if each.name != TARGETING:
            draft.put(STAT_OF[each.name], max(each.rating, draft.numbers.get(STAT_OF[each.name], 0)))
        elif len(draft.lists.get("targeting", [])) < MOST_TARGETING:
            draft.add("targeting", f"{each.weapon} {each.rating}".strip())
        else:
            draft.skip(f"{each}: a sheet holds {MOST_TARGETING} of them")
