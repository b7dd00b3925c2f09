"""A combatant's numbers: as a sheet for people, and as JSON for programs."""

from typing import Any

from bot.model.names import slug
from bot.model.record import Section
from bot.model.wording import signed
from bot.rules.newera.characters.stat_line import FIGHT_KEYS, SHEET_KEYS, field_of
from bot.rules.newera.characters.weapon_line import weapon_text
from bot.rules.newera.mechanics.damage import health_text
from bot.rules.newera.rows import ABILITIES, SKILLS
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.state.encounter import Encounter


def defenses_text(who: Combatant) -> str:
    natural = f" + {who.stat('natural-armor')} natural" if who.stat("natural-armor") else ""
    return f"Passive Agility {who.passive_agility} · armor {who.stat('armor')}{natural} · speed {who.speed}"


def sheet_section(encounter: Encounter, who: Combatant) -> Section:
    abilities = (f"{each[:3].title()} {who.stat(each)} ({signed(who.modifier(each))})" for each in ABILITIES)
    skills = (f"{row.name} {who.stat(row.id)}" for row in SKILLS if who.stat(row.id))
    weapons = (
        weapon_text(each) + (" · in hand" if each.held else " · dropped" if each.dropped else "")
        for each in who.weapons
    )
    lines = (
        " · ".join(abilities),
        f"{health_text(who)} · {defenses_text(who)}",
        " · ".join(skills),
        *weapons,
    )
    return Section("Sheet", tuple(filter(None, lines)), veiled=encounter.hides(who))


def snapshot(encounter: Encounter) -> dict[str, Any]:
    actor = encounter.acting
    return {
        "turn": {"number": encounter.round, "pass": min(encounter.round, 1), "actor": actor and actor.name},
        "combatants": {who.name: _combatant_json(who) for who in encounter.combatants.values()},
    }


def _combatant_json(who: Combatant) -> dict[str, Any]:
    effects = [slug(each.title) for each in who.conditions]
    if who.is_dying:
        effects += ["dying", "unconscious"]
    return {
        **{
            key.name: bool(who.stat(key.name)) if key.kind == "flag" else who.stat(key.name)
            for key in SHEET_KEYS
        },
        **{key.name: getattr(who, field_of(key)) for key in FIGHT_KEYS},
        "speed": who.speed,
        "passive-agility": who.passive_agility,
        "shield": who.shield.shield if who.shield else 0,
        "revealed": who.revealed,
        "unseen": who.unseen,
        "side": who.team,
        "weapon": who.in_hand.name if who.in_hand else None,
        "dropped": [each.name for each in who.weapons if each.dropped],
        "status": who.status,
        "effects": list(dict.fromkeys(effects)),
        "levels": {
            each.id: who.level(each.id) for each in who.conditions if each.row.most > 1 or each.row.paired
        },
        "durations": {slug(each.title): each.rounds for each in who.conditions if each.rounds},
    }
