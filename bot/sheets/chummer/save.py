"""A .chum5 save. It holds few totals, so they are worked out here as Chummer would."""

from xml.etree.ElementTree import Element

from bot.model.names import slug
from bot.rules.sr5.state.combatant import BOXES_A_WOUND
from bot.rules.sr5.state.skills import SKILL_GROUPS, book_name
from bot.sheets.chummer import common
from bot.sheets.chummer.foci import BondedFoci
from bot.sheets.chummer.improvements import Bonus, Improvements
from bot.sheets.chummer.matrix import take_matrix
from bot.sheets.chummer.save_weapons import SavedWeapons
from bot.sheets.chummer.unused import report_unused
from bot.sheets.draft import Draft
from bot.sheets.knowledge import take_knowledge
from bot.sheets.nodes import equipped, flag, items, number, text
from bot.sheets.skills import GROUP_OF, note_specializations, rate

MAX_SKILLS = 200
PROTECTIONS = {
    "FireArmor": "fire-resistance",
    "ColdArmor": "insulation",
    "ElectricityArmor": "nonconductivity",
}
STACKING_MOD = "Custom Fit (Stack)"


def read_save(character: Element, container: str) -> Draft:
    draft, foci = common.begin(character, container, "totalvalue"), BondedFoci(character)
    bonus = Improvements(character, but_for=foci.guids)
    _take_derived(draft, character, bonus)
    draft.numbers["armor"] = max(_worn_armor(character, draft.numbers["strength"]) + bonus.total("Armor"), 0)
    _take_skills(draft, character, bonus)
    _report_hardwires(draft, character, bonus)
    common.take_traits(draft, character, foci, totals=False)
    _take_protections(draft, bonus)
    common.take_hardened_armor(draft, character)
    weapons = SavedWeapons(character, bonus, draft)
    common.take_weapons(draft, character, weapons.read)
    common.take_vehicles(draft, character, weapons.read, totals=False)
    take_matrix(draft, character, totals=False)
    report_unused(draft, character, foci, bonus.report_unused(draft))
    return draft


def _take_derived(draft: Draft, character: Element, bonus: Improvements) -> None:
    plain = draft.so_far
    # Until 2016 the dice were called passes.
    kinds = ("InitiativeDice", "InitiativeDiceAdd", "InitiativePass", "InitiativePassAdd")
    dice = number(character, "initiativedice", default=1) + sum(map(bonus.total, kinds))
    draft.initiative(plain.stat("reaction") + plain.stat("intuition") + bonus.total("Initiative"), dice)
    physical, stun = (
        plain.physical_boxes + bonus.total("PhysicalCM"),
        plain.stun_boxes + bonus.total("StunCM"),
    )
    draft.stated("physical-boxes", number(character, "calculatedvalues/physicalcm", default=physical))
    draft.stated("stun-boxes", number(character, "calculatedvalues/stuncm", default=stun))
    draft.stated("physical-limit", plain.physical_limit + bonus.total("PhysicalLimit"))
    draft.put("defense-dice", bonus.total("Dodge"))
    draft.put("soak-dice", bonus.total("DamageResistance"))
    draft.put("pain-tolerance", bonus.total("CMThresholdOffset") + bonus.total("CMSharedThresholdOffset"))
    if bonus.of("CMSharedThresholdOffset"):
        draft.assume("A damage compensator ignores its boxes on each monitor, not shared between them")
    if threshold := bonus.total("CMThreshold"):
        draft.put("wound-boxes", BOXES_A_WOUND + threshold)
    draft.put("combat-spell-dice", bonus.total("SpellCategory", "Combat"))
    draft.put("reach", bonus.total("Reach", ""))
    common.spend_edge(draft, bonus.edge_spent())


def _take_protections(draft: Draft, bonus: Improvements) -> None:
    for kind, key in PROTECTIONS.items():
        draft.put(key, max(bonus.total(kind), draft.numbers.get(key, 0)))
    # The power is on the sheet as hardened armor, so its bonus must not count as ordinary armor too.
    draft.numbers["armor"] = max(draft.numbers["armor"] - bonus.given_by("Hardened Armor", "Armor"), 0)


def _worn_armor(character: Element, strength: int) -> int:
    pieces = equipped(character, "armors/armor")
    extras = [piece for piece in pieces if text(piece, "armor").startswith(("+", "-"))]
    added = sum(_armor_of(piece, "armor") for piece in extras)
    stacked: dict[str, int] = {}
    for piece in (each for each in pieces if each not in extras):
        for mod in equipped(piece, "armormods/armormod"):
            if text(mod, "name") == STACKING_MOD and text(mod, "extra") != text(piece, "name"):
                under = text(mod, "extra")
                stacked[under] = stacked.get(under, 0) + _armor_of(piece, "armoroverride")
    outfits = (
        _armor_of(piece, "armor") + min(added + stacked.get(text(piece, "name"), 0), strength)
        for piece in pieces
        if piece not in extras
    )
    return max(outfits, default=min(added, strength))


def _armor_of(piece: Element, tag: str) -> int:
    mods = sum(number(mod, "armor") for mod in equipped(piece, "armormods/armormod"))
    return number(piece, tag) + mods - number(piece, "damage")


def _take_skills(draft: Draft, character: Element, bonus: Improvements) -> None:
    groups = {slug(text(each, "name")): each for each in items(character, "newskills/groups/group")}
    nodes = items(character, "newskills/skills/skill") or items(character, "skills/skill")
    _report_groups(draft, groups)
    for node in nodes[:MAX_SKILLS]:
        skill = common.skill_key(node)
        if flag(node, "knowledge", "isknowledge"):
            _take_knowledge(draft, node)
            continue
        if skill is None:
            bought = (number(node, tag) for tag in ("base", "karma", "rating"))
            if any(bought):
                draft.skip(f"Skill: {text(node, 'name') or text(node, 'skillcategory', 'suid')}")
            continue
        _take_skill(draft, node, skill, groups.get(GROUP_OF.get(skill, "")), bonus)
    for node in items(character, "newskills/knoskills/skill")[:MAX_SKILLS]:
        _take_knowledge(draft, node)


def _take_knowledge(draft: Draft, node: Element) -> None:
    learned = number(node, "base") + number(node, "karma") if text(node, "suid") else number(node, "rating")
    rating = 0 if flag(node, "isnativelanguage") else learned
    kind = text(node, "type", "skillcategory")
    take_knowledge(draft, text(node, "name"), rating, kind, _specializations(node))


def _specializations(node: Element) -> list[str]:
    paths = ("specs/spec/name", "skillspecializations/skillspecialization/name", "spec")
    return [text(each, ".") for path in paths for each in items(node, path)]


def _report_groups(draft: Draft, groups: dict[str, Element]) -> None:
    for name, group in groups.items():
        if name not in SKILL_GROUPS and number(group, "base") + number(group, "karma"):
            draft.skip(f"Skill group: {text(group, 'name')}")


def _report_hardwires(draft: Draft, character: Element, bonus: Improvements) -> None:
    """Some versions of Chummer record the implant and not the skill that it gives."""
    wired = [
        each for each in items(character, "cyberwares//cyberware") if text(each, "name") == "Active Hardwires"
    ]
    for each in [] if bonus.of("Hardwire") else wired:
        draft.skip(f"Active Hardwires {text(each, 'extra')}".strip())


def _take_skill(draft: Draft, node: Element, skill: str, group: Element | None, bonus: Improvements) -> None:
    name = book_name(skill)
    names, group_name = (
        (name, f"{name} ({text(node, 'specific')})"),
        book_name(GROUP_OF.get(skill, "no-group")),
    )

    def extra(*, to_rating: bool) -> int:
        def applies(each: Bonus) -> bool:
            return each.to_rating == to_rating and name not in each.exclude

        return (
            bonus.total("Skill", *names, where=applies)
            + bonus.total("SkillGroup", group_name, where=applies)
            + bonus.total("SkillCategory", text(node, "skillcategory") or "no category", where=applies)
        )

    if text(node, "suid"):
        base, karma = (number(group, tag) if group is not None else 0 for tag in ("base", "karma"))
        learned = (base or number(node, "base")) + karma + number(node, "karma")
        learned += bonus.total("SkillBase", *names) + bonus.total("SkillLevel", *names)
        learned += bonus.total("SkillGroupBase", group_name) + bonus.total("SkillGroupLevel", group_name)
    else:
        learned = number(node, "rating")
    rating = max(learned + extra(to_rating=True) if learned else 0, bonus.total("Hardwire", *names))
    rate(draft, skill, rating)
    if rating or bonus.total("Skill", *names):
        draft.skill_dice[skill] = extra(to_rating=False)
    if rating:
        note_specializations(draft, skill, _specializations(node))
