"""A saved character as a card, and as the terminal table's JSON."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bot.model.character import Character, Sheet
from bot.model.people import REFEREE
from bot.model.record import Section
from bot.model.wording import counted, signed
from bot.rules.common.statline import Values
from bot.rules.common.tables import names_of
from bot.rules.sr5.actions.attack.planning.pool import recoil_compensation
from bot.rules.sr5.cards.rigging import RATINGS
from bot.rules.sr5.cards.sheet import sheet_sections
from bot.rules.sr5.characters.ability_stats import TECHNIQUE_ROWS, technique_named
from bot.rules.sr5.characters.own_drones import as_if_joined
from bot.rules.sr5.characters.rigging_stats import COMES_ALONG
from bot.rules.sr5.characters.saved import WEAPON_LASTING, WEAPON_WEAR, WEAR, combatant_of, saved_drones
from bot.rules.sr5.mechanics.monitors import monitor_text
from bot.rules.sr5.rows.spellbook import CASTABLE
from bot.rules.sr5.state.combatant import ATTRIBUTES, Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.skills import SKILLS, book_name
from bot.rules.sr5.state.weapon import UNARMED, Weapon

MAX_LINES = 12


def sections(character: Character) -> list[Section]:
    who = combatant_of(character.sheet)
    shown = replace(who, id=1, player=REFEREE.player)
    working = (each for each in saved_drones(character.sheet) if each.is_up)
    numbers, *weapons = sheet_sections(as_if_joined(Encounter(), shown, working), shown)
    if bonus := ", ".join(
        f"{book_name(skill)} {signed(dice)}" for skill, dice in who.abilities.skill_dice.items()
    ):
        numbers = replace(numbers, lines=(*numbers.lines, f"Bonus dice: {bonus}"))
    lists = {
        "Not understood, so not applied": character.source.unread,
        "Assumed": character.source.assumed,
        "Your corrections, which an import keeps": tuple(_corrections(character)),
        "Vehicles and drones": tuple(map(_vehicle_text, character.sheet.vehicles.values())),
    }
    return [
        numbers,
        *weapons,
        *(Section(heading, _packed(lines)) for heading, lines in lists.items() if lines),
    ]


def summary(sheet: Sheet) -> str:
    who = combatant_of(sheet)
    parts = [
        who.metatype.title(),
        monitor_text(who),
        f"Edge {who.edge_left}/{who.stat('edge')}",
        counted(len(sheet.vehicles), "vehicle") if sheet.vehicles else "",
    ]
    return " · ".join(filter(None, parts))


def sheet_json(character: Character) -> dict[str, Any]:
    who, source = combatant_of(character.sheet), character.source
    printed = {technique_named(name) for name in source.techniques}
    weapons = who.weapons if who.weapon(UNARMED.name) else (UNARMED, *who.weapons)
    return {
        "format": source.format,
        "chummer_version": source.chummer_version,
        "name": who.name,
        "metatype": source.metatype if source.metatype.lower() == who.metatype else who.metatype.title(),
        "metavariant": source.metavariant or None,
        "attributes": {key: who.rating(key) for key in ATTRIBUTES},
        "magic": who.stat("magic"),
        "initiative": {
            "base": who.rating("reaction") + who.rating("intuition") + who.stat("initiative-bonus"),
            "dice": who.stat("initiative-dice"),
        },
        "armor": who.ordinary_armor,
        "physical_boxes": who.physical_boxes,
        "stun_boxes": who.physical_boxes if who.has_one_monitor else who.stun_boxes,
        "grunt": who.grunt,
        "physical": who.physical,
        "stun": who.stun,
        "edge_left": who.edge_left,
        "skills": {book_name(skill): who.rating(skill) for skill in SKILLS},
        "skill_bonus_dice": {book_name(skill): dice for skill, dice in who.abilities.skill_dice.items()},
        "specializations": list(who.abilities.specializations),
        "weapons": [_weapon_json(who, weapon) for weapon in weapons],
        "martial_arts_techniques": [
            *source.techniques,
            *names_of(TECHNIQUE_ROWS, (each for each in who.abilities.techniques if each not in printed)),
        ],
        "vision": list(who.abilities.vision),
        "spells": names_of(CASTABLE, who.abilities.spells),
        "vehicles": [_vehicle_json(combatant_of(each)) for each in character.sheet.vehicles.values()],
        "not_understood": list(source.unread),
        "assumed": list(source.assumed),
    }


def _vehicle_json(vehicle: Combatant) -> dict[str, Any]:
    return {
        "name": vehicle.name,
        "kind": vehicle.kind,
        **{key: vehicle.stat(key) for key in ("body", "armor", "pilot", *RATINGS)},
        "physical": vehicle.physical,
        "weapons": [_weapon_json(vehicle, weapon) for weapon in vehicle.weapons],
    }


def _weapon_json(who: Combatant, weapon: Weapon) -> dict[str, Any]:
    code = replace(weapon.damage, value=weapon.damage.dv(who.rating("strength")), plus_strength=False)
    numbers: dict[str, Any] = {
        "name": "Unarmed Attack" if weapon.name == UNARMED.name else weapon.name,
        "damage": weapon.warhead or str(code),
        "ap": weapon.ap,
        "accuracy": weapon.accuracy or who.physical_limit,
    }
    if weapon.is_melee:
        return numbers | {"reach": weapon.reach}
    numbers |= {
        "modes": list(weapon.modes),
        "rc": weapon.rc,
        "rc_total": recoil_compensation(who, weapon),
        "capacity": weapon.capacity,
        "rounds": weapon.rounds,
    }
    if weapon.warhead:
        return numbers
    ammo = weapon.ammo
    if code.flechette and weapon.fires_flechette:
        ammo = replace(ammo, dv=0, ap=0)
    fired = replace(
        code,
        value=max(code.value + ammo.dv, 0),
        track="S" if ammo.stun else code.track,
        element=ammo.element or code.element,
        flechette=weapon.fires_flechette,
    )
    ap = ammo.ap + (0 if ammo.replaces_ap else weapon.ap)
    return numbers | {"loaded": {"ammo": ammo.name, "rounds": weapon.rounds, "damage": str(fired), "ap": ap}}


def _vehicle_text(sheet: Sheet) -> str:
    vehicle = combatant_of(sheet)
    numbers = f"Body {vehicle.stat('body')}, Armor {vehicle.armor}, Pilot {vehicle.stat('pilot')}"
    damage = [monitor_text(vehicle) if vehicle.is_up else "wrecked"] if vehicle.physical else []
    along = ["comes along"] if vehicle.stat(COMES_ALONG) else []
    return f"{sheet.name}: {', '.join([numbers, *damage, *sheet.weapons, *along])}"


def _corrections(character: Character) -> Iterator[str]:
    if not (file := character.imported):
        return
    yield from _differences("", character.sheet.stats, file.stats, WEAR)
    for name, values in character.sheet.weapons.items():
        if name in file.weapons:
            yield from _differences(f"{name} ", values, file.weapons[name], WEAPON_WEAR + WEAPON_LASTING)


def _differences(whose: str, now: Values, file: Values, ignored: tuple[str, ...]) -> Iterator[str]:
    for key in file | now:
        if key not in ignored and now.get(key, 0) != file.get(key, 0):
            yield f"{whose}{key} {now.get(key, 'none')} (the file has {file.get(key, 'none')})"


def _packed(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Bulleted, since an item may wrap. A long list goes several to a line."""
    each = -(-len(lines) // MAX_LINES)
    return tuple("• " + " · ".join(lines[start : start + each]) for start in range(0, len(lines), each))
