"""A combatant's numbers, for reading and for the terminal table's JSON."""

from typing import Any

from bot.model.names import slug
from bot.model.record import Section
from bot.rules.common.tables import names_of
from bot.rules.sr5.cards.matrix import matrix_json, matrix_lists
from bot.rules.sr5.cards.rigging import RIGGING_KEYS, rigging_json, rigging_lines
from bot.rules.sr5.cards.spirit_sheet import SPIRIT_KEYS, power_attacks, spirit_line
from bot.rules.sr5.characters.ability_stats import TECHNIQUE_ROWS
from bot.rules.sr5.characters.aftermath import care_items, pending_items
from bot.rules.sr5.characters.powers import power_lists
from bot.rules.sr5.characters.riding_stats import riding_json
from bot.rules.sr5.characters.stat_keys import SHEET_KEYS
from bot.rules.sr5.characters.sustained import sustained_items
from bot.rules.sr5.characters.weapon_line import weapon_text
from bot.rules.sr5.mechanics.magic.planes import in_the_flesh
from bot.rules.sr5.mechanics.magic.servants import servants_of
from bot.rules.sr5.mechanics.magic.sustaining import upkeeps
from bot.rules.sr5.mechanics.monitors import monitor_text
from bot.rules.sr5.mechanics.pending import is_pending
from bot.rules.sr5.mechanics.zones import suppression
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.kinds import DEFAULT_KIND
from bot.rules.sr5.rows.spellbook import CASTABLE
from bot.rules.sr5.state.combatant import ATTRIBUTES, SHEET_LIMITS, Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import device_rating
from bot.rules.sr5.state.skills import SKILLS

SHOWN_ELSEWHERE = {
    *ATTRIBUTES,
    *SKILLS,
    "armor",
    "armor-accessories",
    "initiative-dice",
    "initiative-bonus",
    "pilot",
    *RIGGING_KEYS,
}
FLAGS = {key.name for key in SHEET_KEYS if key.kind == "flag"}


def sheet_sections(encounter: Encounter, who: Combatant) -> list[Section]:
    shown = ("body", "pilot") if who.traits.piloted else ATTRIBUTES
    initiative = who.initiative_base
    lists = {
        "Techniques": names_of(TECHNIQUE_ROWS, who.abilities.techniques),
        "Specializations": who.abilities.specializations,
        "Knowledge": [str(each) for each in who.abilities.knowledge],
        "Languages": [str(each) for each in who.abilities.languages],
        "Spells": names_of(CASTABLE, who.abilities.spells),
        **power_lists(who),
        "Foci": [str(each) for each in who.abilities.foci],
        "Drugs carried": who.abilities.drugs,
        "Sustaining": [each.name for each in upkeeps(who)],
        f"{'Fading' if who.stat('resonance') else 'Drain'}, which only rest heals": [
            f"{boxes} {track}"
            for track, boxes in (("Physical", who.physical_drain), ("Stun", who.stun_drain))
            if boxes
        ],
        "These wounds have had": care_items(who),
        "Pending": [effect.title for effect in who.effects if is_pending(effect.id)],
        "Vision": who.abilities.vision,
        **matrix_lists(encounter, who),
    }
    body = [
        spirit_line(encounter, who) if who.traits.conjured else "",
        " · ".join(f"{key[:3].upper()}\u00a0{in_the_flesh(who).rating(key)}" for key in shown),
        f"Initiative {initiative}+{who.initiative_dice}d6 · Armor {who.armor}",
        " · ".join(f"{name.title()} limit {who.limit(name)}" for name in _limits_of(who)),
        monitor_text(who) + ("" if who.traits.piloted else f" · Edge {who.edge_left}/{who.stat('edge')}"),
    ]
    if who.traits.rated:
        # It has no attributes, limits or Edge of its own.
        body = [] if who.traits.passive else [f"Initiative {initiative}+{who.initiative_dice}d6"]
    lines = [
        spirit_line(encounter, who) if who.traits.compiled else "",
        *body,
        ", ".join(f"{spelled_out(skill)} {who.rating(skill)}" for skill in SKILLS if who.rating(skill)),
        ", ".join(_other_stats(who)),
        *(f"{heading}: {', '.join(items)}" for heading, items in lists.items() if items),
        *rigging_lines(encounter, who),
    ]
    weapons = tuple(f"{w.name}{' (in hand)' if w in who.held else ''}: {weapon_text(w)}" for w in who.weapons)
    weapons += tuple(power_attacks(who))
    heading = "Grunt" if who.grunt else "Sheet" if who.kind == DEFAULT_KIND else who.traits.name
    veiled = encounter.hides(who)
    return [
        Section(heading, tuple(filter(None, lines)), veiled),
        *([Section("Weapons", weapons, veiled)] if weapons else []),
    ]


def _other_stats(who: Combatant) -> list[str]:
    """In words. A flag has no number."""
    is_servant = who.traits.conjured or who.traits.compiled
    shown = {*SHOWN_ELSEWHERE, *SPIRIT_KEYS} if is_servant else SHOWN_ELSEWHERE
    return [
        key.replace("-", " ").capitalize() + ("" if key in FLAGS else f" {value}")
        for key, value in who.stats.items()
        if value and key not in shown
    ]


def _limits_of(who: Combatant) -> tuple[str, ...]:
    if who.traits.piloted:
        return ("physical",)
    return tuple(name for name in SHEET_LIMITS if name != "astral" or who.stat("magic"))


def effect_names(encounter: Encounter, who: Combatant) -> list[str]:
    hold = encounter.hold_of(who)
    implied = {
        "suppressed": suppression(encounter, who),
        "clinched": hold and hold.kind == "clinch",
        "subdued": encounter.is_subdued(who),
        "subduing": hold and hold.kind == "subdue" and hold.holder == who.id,
    }
    return list(
        dict.fromkeys(
            [
                *(slug(effect.title) for effect in who.effects),
                *(name for name, holds in implied.items() if holds),
            ]
        )
    )


def snapshot(encounter: Encounter) -> dict[str, Any]:
    actor = encounter.combatants.get(encounter.actor or 0)
    return {
        "turn": {
            "number": encounter.turn.number,
            "pass": encounter.turn.initiative_pass,
            "actor": actor.name if actor else None,
        },
        "combatants": {who.name: _combatant_json(encounter, who) for who in encounter.combatants.values()},
    }


def _combatant_json(encounter: Encounter, who: Combatant) -> dict[str, Any]:
    weapon, driver = who.in_hand, encounter.combatants.get(who.driver or 0)
    return {
        **{key.name: who.stat(key.name) for key in SHEET_KEYS},
        **{key: in_the_flesh(who).rating(key) for key in ATTRIBUTES},
        "essence": who.stat("essence"),
        "armor": who.ordinary_armor,
        "smartlink": who.stat("smartlink"),
        "physical-limit": who.physical_limit,
        "physical-boxes": who.physical_boxes,
        "stun-boxes": 0 if who.has_one_monitor else who.stun_boxes,
        "vision": list(who.abilities.vision),
        "drain-attribute": who.abilities.drain_attribute,
        "side": who.team,
        "techniques": [slug(each) for each in who.abilities.techniques],
        "specializations": list(who.abilities.specializations),
        "knowledge": [str(each) for each in who.abilities.knowledge],
        "languages": [str(each) for each in who.abilities.languages],
        "skill-dice": who.abilities.skill_dice,
        "spells": names_of(CASTABLE, who.abilities.spells),
        "foci": [str(each) for each in who.abilities.foci],
        "sustained": sustained_items(who),
        "drugs": list(who.abilities.drugs),
        "formulas": [str(each) for each in who.abilities.formulas],
        "physical-drain": who.physical_drain,
        "stun-drain": who.stun_drain,
        "powers": [str(each) for each in who.abilities.powers],
        "spirits": [str(each) for each in servants_of(who, sprites=False)],
        "sprites": [str(each) for each in servants_of(who, sprites=True)],
        **({"level": device_rating(who), "tasks": who.stat("services")} if who.traits.compiled else {}),
        "plane": who.plane,
        "metatype": who.metatype,
        "kind": who.kind,
        "driver": driver.name if driver else None,
        **riding_json(encounter, who),
        **rigging_json(encounter, who),
        **matrix_json(encounter, who),
        "physical": who.physical,
        "stun": who.stun,
        "care": care_items(who),
        "pending": pending_items(who),
        "score": encounter.score(who),
        "edge-left": who.edge_left,
        "recoil": encounter.recoil(who),
        "defenses": who.defenses,
        "unaware": who.unaware,
        "revealed": who.revealed,
        "unseen": who.unseen,
        "cover": who.cover,
        "barrier": who.barrier,
        "weapon": weapon.name if weapon else None,
        "loaded": weapon.loaded if weapon and not weapon.is_melee else None,
        "rounds": weapon.rounds if weapon and weapon.feeds else None,
        "status": who.status,
        "effects": effect_names(encounter, who),
    }
