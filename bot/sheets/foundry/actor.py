"""A character or critter. Foundry exports what was typed in, so the totals are worked out here."""

import re
from math import ceil
from typing import Any
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.model.wording import listed
from bot.rules.sr5.state.combatant import BOXES_A_WOUND
from bot.sheets.draft import ATTRIBUTE_KEYS, Draft
from bot.sheets.foundry.bonuses import Bonuses, is_in_use, rating_of
from bot.sheets.foundry.items import Inventory, base
from bot.sheets.foundry.matrix import take_matrix
from bot.sheets.foundry.powers import take_powers
from bot.sheets.foundry.weapons import skill_name, take_weapons
from bot.sheets.knowledge import LANGUAGE, take_knowledge
from bot.sheets.leftovers import Leftovers
from bot.sheets.nodes import flag, items, number, text
from bot.sheets.skills import note_specializations, rate, skill_named
from bot.sheets.traits import is_trait, take_natural_vision, take_trait

SYSTEM = "shadowrun5e"
# Where each generation of Foundry says which game system wrote the file.
SYSTEM_PATHS = ("_stats/exportSource/systemId", "flags/exportSource/system", "_stats/systemId")
READABLE = ("character", "critter")
IMPLANTS = ("cyberware", "bioware")
BOOKKEEPING = ("contact", "lifestyle", "sin", "container")
PROTECTIONS = {
    "fire": "fire-resistance", "cold": "insulation", "electricity": "nonconductivity",
    "acid": "chemical-protection",
}  # fmt: skip
DRAIN_ATTRIBUTES = ("logic", "charisma", "intuition", "willpower")
FULL_ESSENCE = 6


def is_foundry(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and "type" in value
        and isinstance(value.get("system", value.get("data")), dict)
    )


def read_actor(actor: Element) -> Draft:
    # Until Foundry 10, `system` was called `data`.
    for older in actor.iter("data"):
        older.tag = "system"
    _check_kind(actor)
    draft = Draft("foundry", text(actor, "name"), metatype=text(actor, "system/metatype").title())
    bonuses, inventory = Bonuses(actor), Inventory(actor)
    _take_attributes(draft, actor, bonuses, inventory)
    _take_derived(draft, actor, bonuses)
    _take_skills(draft, actor, bonuses, inventory)
    _take_armor(draft, bonuses, inventory)
    _take_magic(draft, actor, inventory)
    take_matrix(draft, inventory)
    take_weapons(draft, inventory)
    take_powers(draft, bonuses, inventory)
    take_natural_vision(draft)
    bonuses.report_unused(draft)
    _take_other_items(draft, bonuses, inventory)
    return draft


def _check_kind(actor: Element) -> None:
    system, kind = text(actor, *SYSTEM_PATHS), text(actor, "type")
    if system not in ("", SYSTEM):
        raise Refusal(
            f"That is a Foundry VTT export from the {system[:40]} system. I read the actors of {SYSTEM}."
        )
    if kind not in READABLE:
        raise Refusal(
            f"That Foundry VTT export is of the type “{kind[:40]}”, and I read a character or a critter. "
            "Paste its stat block instead, or use /character create."
        )
    if missing := [
        key.title()
        for key in ATTRIBUTE_KEYS.values()
        if not text(actor, f"system/attributes/{key}/base", f"system/attributes/{key}/value")
    ]:
        raise Refusal(
            f"That Foundry VTT actor has no {listed(missing)}, so it is not a whole {SYSTEM} character. "
            "Export it again with Export Data."
        )


def _take_attributes(draft: Draft, actor: Element, bonuses: Bonuses, inventory: Inventory) -> None:
    def rating(key: str) -> int:
        path = f"system/attributes/{key}"
        for change in items(actor, f"{path}/changes"):
            if flag(change, "enabled", default=True) and not text(change, "effectUuid", "source"):
                draft.skip(f"{text(change, 'name')}: {key} {text(change, 'value')}")
        added = bonuses.total(f"attributes.{key}", f"attributes.{key}.temp")
        return base(actor, path) + number(actor, f"{path}/temp") + added

    for key in ATTRIBUTE_KEYS.values():
        draft.attribute(key, rating(key))
    special = text(actor, "system/special")
    if special in ("", "magic"):
        draft.put("magic", rating("magic"))
    elif special == "resonance":
        draft.put("resonance", rating("resonance"))
    implants = (each for each in inventory.carried if text(each, "type") in IMPLANTS and is_in_use(each))
    left = FULL_ESSENCE - sum(map(_essence_cost, implants)) + bonuses.total("modifiers.essence")
    draft.numbers["essence"] = max(ceil(round(left, 2)), 0)
    if number(actor, "system/attributes/edge/uses") not in (0, draft.numbers["edge"]):
        draft.assume("Edge is full, since Foundry has counted both points spent and points left in one field")


def _essence_cost(implant: Element) -> float:
    cost = text(implant, "system/essence", "system/technology/essence/base")
    return float(cost) if re.fullmatch(r"[0-9](\.[0-9]+)?", cost) else 0


def _take_derived(draft: Draft, actor: Element, bonuses: Bonuses) -> None:
    if flag(actor, "system/is_npc") and flag(actor, "system/npc/is_grunt"):
        draft.put("grunt", 1)
        draft.put("professional-rating", number(actor, "system/npc/professional_rating"))
    plain, meat = draft.so_far, "initiative.meatspace"
    score = bonuses.total("modifiers.meat_initiative", meat, f"{meat}.base", f"{meat}.constant")
    dice = 1 + bonuses.total("modifiers.meat_initiative_dice", f"{meat}.dice")
    # Later versions keep the two bonuses here, and no longer among the modifiers.
    formula = actor.find("system/initiative/meatspace[constant]")
    if formula is not None:
        score += base(formula, "constant")
        dice += number(formula, "dice/base", default=1) - 1
    draft.initiative(plain.stat("reaction") + plain.stat("intuition") + score, max(dice, 1))
    draft.stated("physical-boxes", plain.physical_boxes + bonuses.total("modifiers.physical_track"))
    draft.stated("stun-boxes", plain.stun_boxes + bonuses.total("modifiers.stun_track"))
    limit = bonuses.total("modifiers.physical_limit", "limits.physical")
    draft.stated("physical-limit", plain.physical_limit + limit)
    draft.put("defense-dice", bonuses.total("modifiers.defense"))
    draft.put("soak-dice", bonuses.total("modifiers.soak"))
    draft.put("reach", bonuses.total("modifiers.reach"))
    if tolerance := bonuses.total("modifiers.wound_tolerance"):
        draft.put("wound-boxes", max(BOXES_A_WOUND + tolerance, 1))
    ignored = [bonuses.total(f"modifiers.pain_tolerance_{track}") for track in ("physical", "stun")]
    draft.put("pain-tolerance", max(ignored))
    if len(set(ignored)) > 1:
        draft.assume(f"Pain tolerance is {max(ignored)} on both monitors")
    draft.put("physical", number(actor, "system/track/physical/value"))
    draft.put("stun", number(actor, "system/track/stun/value"))


def _take_skills(draft: Draft, actor: Element, bonuses: Bonuses, inventory: Inventory) -> None:
    """Skills were once fields of the actor, and are now items."""

    def take(name: str, learned: int, specializations: list[Element]) -> None:
        key = name.lower().replace(" ", "_").replace("-", "_")
        skill = skill_named(skill_name(name))
        if skill:
            rate(draft, skill, learned + bonuses.total(f"skills.active.{key}"))
            note_specializations(draft, skill, (text(each, ".", "name") for each in specializations))
        elif learned:
            draft.skip(f"Skill: {name.replace('_', ' ').title()} {learned}")

    for field in items(actor, "system/skills/active/*"):
        name = field.tag if skill_named(skill_name(field.tag)) else text(field, "name") or field.tag
        take(name, base(field, "."), items(field, "specs"))
        for extra in items(field, "bonus"):
            draft.skip(f"{name.replace('_', ' ').title()}: {text(extra, 'key')} {text(extra, 'value')}")
    for item in inventory.take("skill"):
        if text(item, "system/type") == "group":
            for member in items(item, "system/group/skills"):
                take(text(member, "."), number(item, "system/group/rating"), [])
        elif text(item, "system/skill/category") == "active":
            specializations = items(item, "system/skill/specializations")
            take(text(item, "name"), number(item, "system/skill/rating"), specializations)
        elif category := text(item, "system/skill/category"):
            kind = LANGUAGE if category == LANGUAGE else text(item, "system/skill/knowledgeType")
            rating = (
                0 if flag(item, "system/skill/language/isNative") else number(item, "system/skill/rating")
            )
            fields = [text(each, ".", "name") for each in items(item, "system/skill/specializations")]
            take_knowledge(draft, text(item, "name"), rating, kind, fields)
    for group in (*items(actor, "system/skills/knowledge/*"), *items(actor, "system/skills/language")):
        for field in items(group, "value/*"):
            fields = [text(each, ".", "name") for each in items(field, "specs")]
            take_knowledge(draft, text(field, "name"), base(field, "."), group.tag, fields)


def _take_armor(draft: Draft, bonuses: Bonuses, inventory: Inventory) -> None:
    def rating(piece: Element) -> int:
        return number(piece, "system/armor/base") or number(piece, "system/armor/value")

    worn = list(filter(is_in_use, inventory.take("armor")))
    extras = {piece for piece in worn if flag(piece, "system/armor/accessory", "system/armor/mod")}
    best = max((piece for piece in worn if piece not in extras), key=rating, default=None)
    draft.numbers["armor"] = bonuses.total("modifiers.armor", "armor", "armor.rating")
    if best is not None and flag(best, "system/armor/is_hardened", "system/armor/hardened"):
        draft.put("hardened", rating(best))
    elif best is not None:
        draft.numbers["armor"] += rating(best)
    draft.put("armor-accessories", sum(map(rating, extras)))
    for element, key in PROTECTIONS.items():
        paths = (f"system/armor/elements/{element}/base", f"system/armor/{element}")
        added = bonuses.total(f"armor.{element}", f"armor.elements.{element}")
        draft.put(key, sum(number(piece, *paths) for piece in worn) + added)


def _take_magic(draft: Draft, actor: Element, inventory: Inventory) -> None:
    for spell in inventory.take("spell"):
        drain = number(spell, "system/drain") if text(spell, "system/drain") else None
        duration = text(spell, "system/duration")
        draft.spell(text(spell, "name"), drain, duration if duration in ("instant", "permanent") else "")
    attribute = text(actor, "system/magic/attribute")
    if not draft.suffers_drain:
        return
    if attribute in DRAIN_ATTRIBUTES:
        draft.words["drain-attribute"] = attribute
    else:
        draft.assume("Drain is resisted with Willpower + Logic")


def _take_other_items(draft: Draft, bonuses: Bonuses, inventory: Inventory) -> None:
    leftovers = Leftovers()
    for item in inventory.unread:
        name, kind = text(item, "name"), text(item, "type")
        if is_in_use(item) and is_trait(name):
            take_trait(draft, name, rating_of(item), implanted=kind in IMPLANTS)
        elif kind not in BOOKKEEPING and not bonuses.come_from(item):
            leftovers.add(kind.replace("_", " ").capitalize() or "Item", name)
    leftovers.report(draft)
