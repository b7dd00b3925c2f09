"""The order of play, a combatant's sheet, and the same for the terminal table's JSON."""

from typing import Any

from msgspec.structs import replace

from bot.model.names import slug
from bot.model.record import Entry, Note, Report, Row, Section
from bot.rules.sr2.fight.state import ATTRIBUTES, Combatant, Encounter
from bot.rules.sr2.fight.stats import READER, SKILLS
from bot.rules.sr2.fight.target_numbers import BANDS
from bot.rules.sr2.fight.weapons import described
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phase_cards import place_of, tracker_card
from bot.rules.sr2.rows import LOCATIONS, MODIFIERS

LIMB_STATES = {"arm": "immobilized", "leg": "wounded"}


def tracker(fight: Fight) -> Report:
    encounter = fight.encounter
    entries: list[Entry] = [row(fight, who) for who in encounter.in_order]
    if encounter.light or encounter.band:
        entries.append(Note(f"Scene: {scene_text(encounter)}", detail=True))
    return tracker_card(fight, entries)


def scene_text(encounter: Encounter) -> str:
    light = MODIFIERS[encounter.light].name.lower() if encounter.light else "full light"
    return f"{light}, {BANDS[encounter.band]} range"


def conditions(who: Combatant) -> list[str]:
    return [*_lasting(who), *_stances(who)]


def _stances(who: Combatant) -> list[str]:
    states = {who.gait: who.gait, "jinking": who.jink, "aiming": who.aims, "partial cover": who.in_cover}
    return [label for label, holds in states.items() if holds]


def _lasting(who: Combatant) -> list[str]:
    return [
        *(
            f"{each.name.lower()} {LIMB_STATES[each.part]}"
            for each in who.seriously_wounded
            if each.part in LIMB_STATES
        ),
        *(effect.name.lower() for effect in who.effects),
    ]


def row(fight: Fight, who: Combatant) -> Row:
    details = [
        f"pool {who.pool_left}/{who.pool}",
        *(f"{t.label} +{t.value}" for t in who.wound_terms),
        _locations(who),
    ]
    return Row(
        name=who.name,
        score=str(who.score) if who.can_act and (who.score or 0) > 0 else "",
        place=place_of(fight, who),
        health="dead" if who.status == "dead" else who.wound_word,
        bars=who.wound_bars,
        effects=tuple(_lasting(who)) if who.status != "dead" else (),
        stances=tuple(_stances(who)) if who.status != "dead" else (),
        details=" · ".join(filter(None, details)) if who.can_act else "",
        veiled=fight.encounter.hides(who),
    )


def turn_row(fight: Fight, who: Combatant) -> Row:
    return replace(row(fight, who), details=" · ".join(f"{t.label} +{t.value}" for t in who.wound_terms))


def sheet(encounter: Encounter, who: Combatant) -> Section:
    lines = [
        ", ".join(f"{key.title()} {who.stat(key)}" for key in ATTRIBUTES),
        f"Initiative {who.reaction} + {who.initiative_dice}d6, Combat Pool {who.pool}, "
        f"armor {who.stat('ballistic')} ballistic and {who.stat('impact')} impact",
        ", ".join(f"{key.name} {who.stat(key.name)}" for key in SKILLS if who.stat(key.name)),
        *(f"{weapon.name}: {described(weapon)}" for weapon in who.weapons),
    ]
    return Section("Stats", tuple(filter(None, lines)), veiled=encounter.hides(who))


def combatant_json(who: Combatant) -> dict[str, Any]:
    weapon = who.in_hand
    return {
        **{key: who.stat(key) for key in READER.keys if key != "armor"},
        "reaction": who.reaction,
        "combat-pool": who.pool,
        "pool-left": who.pool_left,
        "score": who.score,
        "side": who.team,
        "cover": "partial" if who.in_cover else "none",
        "revealed": who.revealed,
        "unseen": who.unseen,
        "locations": {each.id: who.stat(each.id) for each in LOCATIONS if who.stat(each.id)},
        "recoil": who.fired,
        "weapon": weapon.name if weapon else None,
        "rounds": weapon.rounds if weapon and weapon.capacity else None,
        "status": who.status,
        "effects": [slug(each) for each in conditions(who)],
    }


def _locations(who: Combatant) -> str:
    return ", ".join(f"{each.name.lower()} {who.stat(each.id)}" for each in LOCATIONS if who.stat(each.id))
