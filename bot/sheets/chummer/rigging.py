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
MICRODRONE_SIGNATURE = -6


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
    by_category = (skill for words, skill in PILOTING.items() if re.search(words, category))
    piloting = row.piloting if row else next(by_category, None)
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
    _load(vehicle, _autosofts(in_use(node, "gear")))


def take_console(draft: Draft, character: Element) -> None:
    """The vehicles are read by now. With no console to share them, autosofts go into the drones they fit."""
    gear = [each for holder in character.iterfind("gears") for each in in_use(holder, "gear")]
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
