"""What saves and exports write in the same way."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.model.wording import listed
from bot.rules.sr5.characters.rigging_stats import HIGHEST_RATING, ON_AND_OFF_ROAD
from bot.sheets.adepts import take_adept_power, take_drug, take_totalled_focus
from bot.sheets.arithmetic import augmented, worked_out
from bot.sheets.arms import MAX_ARMS, Printed, arm, is_gas_grenade
from bot.sheets.chummer.foci import BondedFoci
from bot.sheets.chummer.implants import take_implants
from bot.sheets.chummer.rigging import take_console, take_echoes, take_model
from bot.sheets.chummer.sorcery import take_sorcery
from bot.sheets.chummer.spirits import take_natural_weapons, take_spirits
from bot.sheets.critter_powers import take_listed_power
from bot.sheets.draft import ATTRIBUTE_KEYS, Draft
from bot.sheets.nodes import character_name, english, equipped, flag, in_use, items, number, text
from bot.sheets.skills import BY_SUID, skill_named, specialize
from bot.sheets.traits import take_trait

TRAITS = {
    "qualities": ("quality",),
    "powers": ("power",),
    "critterpowers": ("critterpower",),
    "cyberwares": ("cyberware", "gear"),
    "armors": ("armormod", "gear"),
    "gears": ("gear",),
}
# Each stat's tag.
VEHICLE_RATINGS = {"handling": "handling", "speed": "speed", "acceleration": "accel", "sensor": "sensor"}
WeaponReader = Callable[[Element, bool], Printed]


def begin(character: Element, kind: str, total: str) -> Draft:
    """A draft with the name, the attributes and the damage. `total` is the tag of an augmented value."""
    variant = english(character, "metavariant")
    draft = Draft(
        kind,
        character_name(character),
        text(character, "appversion") or None,
        english(character, "metatype"),
        "" if variant == "None" else variant,
    )
    # A shapeshifter lists each attribute twice, the metahuman form first.
    attributes = {english(each): each for each in reversed(items(character, "attributes/attribute"))}
    if missing := [
        key for key in ATTRIBUTE_KEYS if key not in attributes or not text(attributes[key], total)
    ]:
        raise Refusal(
            f"That is no complete Chummer5a character: it has no {listed(missing)}. Save it again in Chummer."
        )
    for short, key in ATTRIBUTE_KEYS.items():
        draft.attribute(key, number(attributes[short], total))
    if flag(character, "magenabled") and "MAG" in attributes:
        draft.put("magic", number(attributes["MAG"], total))
    if flag(character, "resenabled") and "RES" in attributes:
        draft.put("resonance", number(attributes["RES"], total))
    draft.numbers["essence"] = max(number(character, "totaless", default=6), 0)
    draft.put("physical", number(character, "physicalcmfilled"))
    draft.put("stun", number(character, "stuncmfilled"))
    spend_edge(draft, number(character, "edgeused"))
    return draft


def spend_edge(draft: Draft, points: int) -> None:
    if points > 0:
        draft.numbers["edge-left"] = max(draft.numbers["edge"] - points, 0)


def skill_key(node: Element) -> str | None:
    return BY_SUID.get(text(node, "suid").lower()) or skill_named(english(node))


def take_traits(draft: Draft, character: Element, foci: BondedFoci, *, totals: bool) -> None:
    for focus in foci.played.values():
        take_totalled_focus(draft, focus)
    for path, tags in TRAITS.items():
        for each in (found for holder in character.iterfind(path) for found in in_use(holder, *tags)):
            extra = english(each, "extra") if each.tag in ("power", "critterpower") else ""
            rating = worked_out(text(each, "rating")) or 0
            if english(each, "category") in ("Foci", "Formulae"):
                continue
            if each.tag == "power":
                level = foci.powers.own_level(each)
                if not level or take_adept_power(draft, english(each), level, [extra]):
                    continue
            if each.tag == "gear" and take_drug(draft, english(each), rating):
                continue
            name = f"{english(each)} ({extra})" if extra else english(each)
            if each.tag == "critterpower" and take_listed_power(draft, name):
                continue
            take_trait(draft, name, rating, implanted=path == "cyberwares")
    _take_custom_drugs(draft, character)
    take_spirits(draft, character)
    for path in ("martialarttechniques/martialarttechnique", "martialartadvantages/martialartadvantage"):
        for technique in items(character, f"martialarts/martialart/{path}"):
            draft.technique(english(technique) or text(technique, "."))
    take_sorcery(draft, character, totals=totals)
    take_implants(draft, character)


def _take_custom_drugs(draft: Draft, character: Element) -> None:
    """One that has a listed drug's name is played as that. Any other is left to be listed."""
    for drug in items(character, "drugs/drug"):
        if take_drug(draft, english(drug), 0):
            draft.assume(f"The custom drug {english(drug)} has the book's numbers")


def take_hardened_armor(draft: Draft, character: Element) -> None:
    """Chummer totals it with all other armor, and only its name says that it is hardened."""
    worn = equipped(character, "armors/armor")
    extras = [piece for piece in worn if text(piece, "armor").startswith(("+", "-"))]
    suits = [piece for piece in worn if not text(piece, "armor").startswith(("+", "-"))]
    best = max(suits, key=_armor_rating, default=None)
    if best is None or not _is_hardened(best):
        for piece in filter(_is_hardened, worn):
            draft.skip(f"{english(piece)}: its hardening, without a hardened suit as the best armor worn")
        return
    hardened = sum(map(_armor_rating, filter(_is_hardened, [best, *extras])))
    hardened = min(hardened, draft.numbers["armor"])
    draft.numbers["armor"] -= hardened
    draft.put("hardened", draft.numbers.get("hardened", 0) + hardened)


def _is_hardened(piece: Element) -> bool:
    return "hardened" in english(piece).lower()


def _armor_rating(piece: Element) -> int:
    # An export writes a piece that can also be stacked as `8/+3`.
    return worked_out(text(piece, "armor").partition("/")[0]) or 0


def take_weapons(draft: Draft, character: Element, read: WeaponReader) -> None:
    carried = [each for holder in character.iterfind("weapons") for each in holder.iter("weapon")]
    if len(carried) + len(character.findall("vehicles//weapon")) > MAX_ARMS:
        raise Refusal(f"That file is too large: it lists more than {MAX_ARMS} weapons.")
    kinds, unloaded = {}, []
    for node in carried:
        printed = _printed(draft, node, read, mounted=False)
        if printed and is_gas_grenade(printed.name):
            printed.loaded = _filling_of(character, printed.name)
        if printed and (weapon := arm(draft, printed)):
            if text(node, "spec", "spec2"):
                kinds[weapon.name] = (text(node, "spec"), text(node, "spec2"), english(node, "category"))
            if weapon.kind == "gun" and weapon.feeds and printed.rounds is None and not weapon.warhead:
                unloaded.append(weapon.name)
    if unloaded:
        draft.assume(f"Not loaded in Chummer, so full of standard ammo here: {listed(unloaded)}")
    take_natural_weapons(draft, character)
    specialize(draft, kinds)


def _filling_of(character: Element, grenade: str) -> str:
    """A gas grenade is also gear, which holds its toxin as a child or names it beside itself."""
    cans = (each for each in character.iterfind("gears//gear") if english(each) == grenade)
    fillings = (" ".join(map(english, items(can, "children/gear"))) or english(can, "extra") for can in cans)
    return next(filter(None, fillings), "")


def take_vehicles(draft: Draft, character: Element, read: WeaponReader, *, totals: bool) -> None:
    for node in items(character, "vehicles/vehicle"):
        model = re.sub(r"\s*\([^()]*\)$", "", english(node))
        name = text(node, "vehiclename") or model
        vehicle = draft.vehicle(name, "drone" if "drone" in english(node, "category").lower() else "vehicle")
        body, armor, pilot = (
            _vehicle_number(vehicle, node, key, totals) for key in ("body", "armor", "pilot")
        )
        vehicle.attribute("body", body)
        vehicle.attribute("pilot", pilot)
        vehicle.put("armor", armor)
        vehicle.put("physical", number(node, "physicalcmfilled"))
        vehicle.put("matrix", max(number(node, "matrixcmfilled"), 0))
        _take_ratings(vehicle, node, totals)
        take_model(vehicle, node, model)
        for weapon in node.iter("weapon"):
            if printed := _printed(vehicle, weapon, read, mounted=True):
                arm(vehicle, printed)
    take_console(draft, character)
    take_echoes(draft, character)


def _take_ratings(vehicle: Draft, node: Element, totals: bool) -> None:
    for key, tag in VEHICLE_RATINGS.items():
        if "/" in (printed := text(node, tag)):
            # Both figures in one, as an export has them.
            on_road, off_road = (worked_out(each) or 0 for each in printed.split("/", 1))
        else:
            on_road = _vehicle_number(vehicle, node, tag, totals)
            off_road = _vehicle_number(vehicle, node, f"offroad{tag}", totals)
        vehicle.put(key, min(max(on_road, 0), HIGHEST_RATING))
        if key in ON_AND_OFF_ROAD and off_road != on_road:
            vehicle.put(f"off-road-{key}", min(max(off_road, 0), HIGHEST_RATING))


def recoil_compensation(weapon: Element, own: str) -> int:
    """The weapon's, with the best accessory of each group, and stocks deployed."""
    best: dict[object, int] = {}
    for accessory in equipped(weapon, "accessories/accessory"):
        group = number(accessory, "rcgroup") or accessory
        best[group] = max(best.get(group, 0), bracketed(accessory, "rc"))
    return bracketed(weapon, own) + sum(best.values())


def bracketed(node: Element, *paths: str) -> int:
    return worked_out(augmented(text(node, *paths)), {"rating": worked_out(text(node, "rating")) or 0}) or 0


def _printed(draft: Draft, node: Element, read: WeaponReader, *, mounted: bool) -> Printed | None:
    """One odd weapon does not cost the whole sheet."""
    try:
        return read(node, mounted)
    except Refusal as refusal:
        draft.skip(f"{english(node)}: {refusal.text}")
        return None


def _vehicle_number(vehicle: Draft, node: Element, key: str, totals: bool) -> int:
    value = number(node, key)
    for mod in () if totals else equipped(node, "mods/mod"):
        if not (printed := text(mod, f"bonus/{key}")):
            continue
        bonus = worked_out(printed, {"rating": number(mod, "rating"), key: number(node, key)})
        if bonus is None:
            vehicle.skip(f"{vehicle.name}: {english(mod)}")
        elif printed[0] in "+-" or (key in ("body", "armor") and "(Drone)" not in english(mod)):
            value += bonus
        else:
            value = max(value, bonus)
    return max(value, 0)
