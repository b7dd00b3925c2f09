"""An actor's weapons: base values, to which the mods that are fitted are added."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.rules.sr5.rows.gear import RANGES
from bot.sheets.arms import MAX_ARMS, Printed, arm
from bot.sheets.draft import ATTRIBUTE_KEYS, Draft
from bot.sheets.foundry.bonuses import is_in_use
from bot.sheets.foundry.items import Inventory, base
from bot.sheets.nodes import flag, number, text
from bot.sheets.skills import specialize

MODES = {"single_shot": "SS", "semi_auto": "SA", "burst_fire": "BF", "full_auto": "FA"}
FEEDS = {
    "removable_clip": "c", "break_action": "b", "belt_fed": "belt", "internal_magazin": "m",
    "muzzle_loader": "ml", "cylinder": "cy", "drum": "d",
}  # fmt: skip
TRACKS = {"physical": "P", "stun": "S"}
ELEMENTS = {"electricity": "(e)", "fire": "(fire)", "acid": "(acid)", "cold": "(cold)"}
SHORT_NAMES = {key: short for short, key in ATTRIBUTE_KEYS.items()} | {"magic": "MAG"}
BANDS = ("short", "medium", "long", "extreme")
DAMAGE = "system/action/damage"


def take_weapons(draft: Draft, inventory: Inventory) -> None:
    carried = inventory.take("weapon")
    if len(carried) > MAX_ARMS:
        raise Refusal(f"That file is too large: it lists more than {MAX_ARMS} weapons.")
    for item in carried:
        try:
            printed = _printed(draft, item)
            _fit_mods(printed, item, inventory)
            _load(printed, item, inventory)
        except Refusal as refusal:
            draft.skip(f"{text(item, 'name')}: {refusal.text}")
        else:
            arm(draft, printed)
    specialize(draft)


def take_bite(draft: Draft, power: Element) -> bool:
    """A Natural Weapon whose action has its damage. False if that is blank."""
    if not (base(power, DAMAGE) or text(power, f"{DAMAGE}/attribute")):
        return False
    named = re.search(r"[(:] *([^():]+)", text(power, "name"))
    try:
        printed = replace(_printed(draft, power), melee=True, skill="unarmed", kinds=())
    except Refusal:
        return False
    draft.add("powers", "natural-weapon")
    accuracy = "Physical" if printed.accuracy == "0" else printed.accuracy
    arm(draft, replace(printed, name=named[1].strip() if named else printed.name, accuracy=accuracy))
    return True


def _printed(draft: Draft, item: Element) -> Printed:
    category, skill = text(item, "system/category"), skill_name(text(item, "system/action/skill"))
    kinds = (_range_row(item, category, skill), text(item, "system/subcategory"))
    capacity = number(item, "system/ammo/current/max")
    feed = FEEDS.get(text(item, "system/ammo/clip_type"))
    limit = text(item, "system/action/limit/attribute")
    accuracy = base(item, "system/action/limit")
    return Printed(
        name=text(item, "name"),
        kinds=tuple(filter(None, kinds)),
        melee=category == "melee",
        skill=skill,
        damage=_launched(item, kinds) or _damage(draft, item),
        ap=str(base(item, f"{DAMAGE}/ap")),
        accuracy=f"{SHORT_NAMES.get(limit, limit)}{accuracy:+d}" if limit else str(accuracy),
        modes="/".join(mode for key, mode in MODES.items() if flag(item, f"system/range/modes/{key}")),
        ammo=(f"{capacity}({feed})" if feed else str(capacity)) if capacity else "",
        rc=base(item, "system/range/rc"),
        reach=number(item, "system/melee/reach"),
        dice=number(item, "system/action/mod"),
        rounds=max(number(item, "system/ammo/current/value"), 0) if capacity else None,
        count=number(item, "system/technology/quantity"),
    )


def skill_name(key: str) -> str:
    """The system's keys are the skills' names, but for this one."""
    return "exotic ranged" if key.lower().replace(" ", "_") == "exotic_range" else key


def _range_row(item: Element, category: str, skill: str) -> str:
    """A weapon may name its row of the range table, or only give the four distances."""
    ranges = f"system/{'thrown' if category == 'thrown' else 'range'}/ranges"
    named = text(item, f"{ranges}/category")
    if named not in ("", "manual"):
        return named
    bands = [text(item, f"{ranges}/{band}") for band in BANDS]
    fitting = [row for row in RANGES if list(map(str, row.bands)) == bands]
    fitting.sort(key=lambda row: not skill.replace("_", "-").startswith(row.skill))
    return fitting[0].id if fitting else ""


def _launched(item: Element, kinds: tuple[str, ...]) -> str:
    """A launcher has no damage of its own."""
    launcher = re.search("(grenade|missile|rocket).?launcher", " ".join(kinds), re.IGNORECASE)
    return launcher[1] if launcher and not base(item, DAMAGE) else ""


def _damage(draft: Draft, item: Element) -> str:
    value, attribute = base(item, DAMAGE), text(item, f"{DAMAGE}/attribute")
    track = text(item, f"{DAMAGE}/type/base", f"{DAMAGE}/type/value")
    element = text(item, f"{DAMAGE}/element/base", f"{DAMAGE}/element/value")
    operator = text(item, f"{DAMAGE}/base_formula_operator") or "add"
    if track not in TRACKS or not (value or attribute):
        raise Refusal("it does no Physical or Stun damage")
    if attribute and operator not in ("add", "+"):
        raise Refusal(f"its damage is worked out by “{operator}”")
    if element and element not in ELEMENTS:
        draft.skip(f"{text(item, 'name')}: its {element} damage")
    amount = f"({SHORT_NAMES.get(attribute, attribute)}{value:+d})" if attribute else str(value)
    return f"{amount}{TRACKS[track]}{ELEMENTS.get(element, '')}{_blast(item)}"


def _blast(item: Element) -> str:
    if dropoff := number(item, "system/thrown/blast/dropoff"):
        return f" (-{abs(dropoff)}/m)"
    radius = number(item, "system/thrown/blast/radius")
    return f" ({radius}m radius)" if radius else ""


def _fit_mods(printed: Printed, item: Element, inventory: Inventory) -> None:
    sights, others = [0], 0
    for mod in filter(is_in_use, inventory.fitted_to(item, "modification")):
        name = text(mod, "name")
        accuracy, recoil, dice = (
            number(mod, f"system/mod_weapon/{key}", f"system/{key}")
            for key in ("accuracy", "rc", "dice_pool")
        )
        printed.accessories.append(name)
        printed.rc += recoil
        # The fight adds a smartgun's and a laser's dice itself, and their Accuracy does not stack.
        aims = re.search("smartgun|laser sight", name, re.IGNORECASE)
        if aims:
            sights.append(accuracy)
        else:
            others += accuracy
            printed.dice += dice
        if aims or accuracy or recoil or dice:
            inventory.mark_read(mod)
    printed.bonuses["accuracy"] = max(sights) + others


def _load(printed: Printed, item: Element, inventory: Inventory) -> None:
    loaded = next(filter(is_in_use, inventory.fitted_to(item, "ammo")), None)
    if loaded is not None:
        printed.loaded = text(loaded, "name")
        inventory.mark_read(loaded)
