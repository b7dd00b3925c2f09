"""Chummer's print XML and JSON export, which state every total, in the user's language."""

import re
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.model.names import fold
from bot.rules.sr5.state.combatant import BOXES_A_WOUND
from bot.sheets.adepts import is_on_the_sheet
from bot.sheets.arms import Printed, own_recoil_compensation
from bot.sheets.chummer import common
from bot.sheets.chummer.foci import BondedFoci
from bot.sheets.chummer.matrix import take_matrix
from bot.sheets.chummer.unused import Consumed, report_unused
from bot.sheets.draft import Draft
from bot.sheets.knowledge import take_knowledge
from bot.sheets.nodes import english, flag, items, number, text
from bot.sheets.skills import note_specializations, rate

NOTHING_LOADED = (
    "",
    "none",
    "empty",
    "leer",
    "vide",
    "keine",
    "keins",
    "aucun",
    "aucune",
    "externalsource",
    "internal",
)


def read_export(character: Element, kind: str) -> Draft:
    draft, foci = common.begin(character, kind, "total"), BondedFoci(character)
    _take_derived(draft, character)
    for node in items(character, "skills/skill"):
        _take_skill(draft, node)
    _leave_out_power_focus(draft, character, foci)
    common.take_traits(draft, character, foci, totals=True)
    common.take_hardened_armor(draft, character)
    _take_spell_dice(draft, character, foci)
    quantities = {english(each): each for each in character.iterfind("gears//gear")}

    def read(node: Element, mounted: bool) -> Printed:
        printed = _weapon(draft, node, mounted)
        if printed.name in quantities:
            printed.count = common.bracketed(quantities[printed.name], "qty")
        if printed.name == "Unarmed Attack" and _kills_by_power_alone(draft, character):
            printed.damage = re.sub("P$", "S", printed.damage)
        return printed

    common.take_weapons(draft, character, read)
    common.take_vehicles(draft, character, read, totals=True)
    take_matrix(draft, character, totals=True)
    report_unused(draft, character, foci, Consumed(in_totals=True))
    return draft


def _kills_by_power_alone(draft: Draft, character: Element) -> bool:
    """Killing Hands is switched on in the fight, where its damage may also be Stun."""
    implants = map(english, character.iterfind("cyberwares//cyberware"))
    return is_on_the_sheet(draft, "Killing Hands") and not any(each.startswith("Bone") for each in implants)


def _take_derived(draft: Draft, character: Element) -> None:
    if not text(character, "armor") or not text(character, "initvalue", "init"):
        raise Refusal("That export is not complete: it has no armor or no initiative. Export it again.")
    draft.numbers["armor"] = common.bracketed(character, "armor")
    draft.stated("physical-boxes", number(character, "physicalcm"))
    draft.stated("stun-boxes", number(character, "stuncm"))
    draft.stated("physical-limit", number(character, "limitphysical"))
    draft.put("pain-tolerance", number(character, "physicalcmthresholdoffset", "cmthresholdoffset"))
    if (threshold := number(character, "cmthreshold", default=BOXES_A_WOUND)) != BOXES_A_WOUND:
        draft.put("wound-boxes", max(threshold, 1))
    # The totals have the wounds taken off already.
    who, wounds = draft.so_far, draft.so_far.wound_modifier
    if text(character, "initvalue"):
        base, dice = number(character, "initvalue"), number(character, "initdice", default=1)
    elif spelled := re.search(
        r"([0-9]{1,2})\)?\s*\+\s*([0-9])\s*[dw]6", text(character, "init"), re.IGNORECASE
    ):
        base, dice = int(spelled[1]), int(spelled[2])
    else:
        raise Refusal(f"I cannot read “{text(character, 'init')[:40]}” as that export's initiative.")
    draft.initiative(base - wounds, dice)
    if text(character, "dodge"):
        plain = who.stat("reaction") + who.stat("intuition")
        draft.put("defense-dice", max(number(character, "dodge") - wounds - plain, 0))
    if text(character, "armordicephysical"):
        draft.put("soak-dice", max(number(character, "armordicephysical") - who.stat("body") - who.armor, 0))


def _knowledge_rating(node: Element) -> int:
    return 0 if flag(node, "isnativelanguage") else number(node, "rating")


def _take_skill(draft: Draft, node: Element) -> None:
    skill = common.skill_key(node)
    names = [english(each) for each in items(node, "skillspecializations/skillspecialization")]
    if flag(node, "knowledge"):
        take_knowledge(draft, english(node), _knowledge_rating(node), english(node, "skillcategory"), names)
        return
    rating = number(node, "rating")
    if skill is None:
        if rating:
            draft.skip(f"Skill: {english(node)}")
        return
    rate(draft, skill, rating)
    draft.skill_dice[skill] = number(node, "poolmod") if rating else max(number(node, "poolmod"), 0)
    if rating:
        note_specializations(draft, skill, names or [text(node, "spec")])


def _leave_out_power_focus(draft: Draft, character: Element, foci: BondedFoci) -> None:
    """Its Force is among the bonus dice of each skill that goes with Magic."""
    force = foci.working_force("power")
    for node in items(character, "skills/skill"):
        skill = common.skill_key(node) or ""
        if text(node, "attribute") == "MAG" and draft.skill_dice.get(skill, 0) >= force > 0:
            draft.skill_dice[skill] -= force


def _take_spell_dice(draft: Draft, character: Element, foci: BondedFoci) -> None:
    """What a combat spell's pool has beyond the skill's. A specialization or a focus is added in play."""
    spells = [each for each in items(character, "spells/spell") if english(each, "category") == "Combat"]
    skill = next((each for each in items(character, "skills/skill") if english(each) == "Spellcasting"), None)
    if spells and skill is not None:
        special = any(
            each == "spellcasting" and "combat" in name.lower() for each, name in draft.specializations
        )
        plain = number(skill, "specializedrating" if special else "total")
        plain += foci.working_force("spellcasting", "combat")
        draft.put("combat-spell-dice", max(min(number(each, "dicepool") for each in spells) - plain, 0))


def _weapon(draft: Draft, node: Element, mounted: bool) -> Printed:
    loaded = english(node, "currentammo")
    loaded = "" if fold(loaded) in NOTHING_LOADED else loaded
    if loaded and not text(node, "damage_noammo_english", "damage_noammo", "rawdamage"):
        draft.assume(f"{english(node)}: its DV and AP include its {loaded}, and the export has no others")
        loaded = ""

    def bare(tag: str) -> str:
        """Without the ammunition. An older export has that only in the base value."""
        unloaded = (f"{tag}_noammo_english", f"{tag}_english_noammo", f"{tag}_noammo")
        base = [f"raw{tag}"] if loaded else []
        return text(node, *unloaded, *base, f"{tag}_english", tag)

    total = common.bracketed(node, "rc_english_noammo", "rc_noammo", "rc_english", "rc")
    own_rc = common.recoil_compensation(node, "rawrc")
    # A troll's reach is in the total, and is the character's own here.
    reach = common.bracketed(node, "reach") - (draft.metatype.lower() == "troll" and not mounted)
    clips = [
        clip
        for clip in items(node, "clips/clip")
        if loaded and {loaded, text(node, "currentammo")} & {text(clip, "english_name"), english(clip)}
    ]
    return Printed(
        name=english(node),
        kinds=(text(node, "ranges/name_english"), english(node, "category")),
        melee=text(node, "type") == "Melee",
        skill=text(node, "skill_english", "skill"),
        damage=bare("damage"),
        formula=text(node, "rawdamage"),
        ap=bare("ap"),
        accuracy=text(node, "accuracy_english_noammo", "accuracy_noammo", "accuracy_english", "accuracy"),
        modes=bare("mode"),
        ammo=english(node, "ammo"),
        rc=own_rc if mounted or own_rc < 0 else own_recoil_compensation(draft, total),
        reach=reach,
        accessories=[english(each) for each in items(node, "accessories/accessory")],
        loaded=loaded,
        rounds=max(number(clips[0], "count"), 0) if clips else None,
    )
