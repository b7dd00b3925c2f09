"""Shadowrun 2 characters between fights."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model import requests
from bot.model.character import Sheet
from bot.model.gear import Gear
from bot.model.names import clean_name
from bot.model.record import Section
from bot.model.step import Context, Outcome
from bot.rules.common.simple_characters import SimpleCharacters
from bot.rules.common.statline import Values, line_of
from bot.rules.sr2.fight import roster, stats, tracker, weapons
from bot.rules.sr2.fight.damage_and_heal import with_locations_mended
from bot.rules.sr2.fight.state import Combatant, Encounter, Weapon
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.rows import LOCATIONS, NAME, WEAPONS


class Shadowrun2Characters(SimpleCharacters[Encounter, Combatant]):
    game = NAME
    reader = stats.READER
    catalogue = WEAPONS
    fight_keys = ("score", "pool-left", "revealed", "cover", "unseen")
    wear = ("physical", "stun", *(row.id for row in LOCATIONS))
    weapon_wear = ("rounds",)
    upkeep = (requests.Heal, requests.Damage, requests.Reload, requests.ChangeWeapon)
    adding = roster.ADDING

    def outfitted(
        self, model: Combatant | None, stats: str | None, weapons: str | None, gear: Gear = ()
    ) -> Combatant:
        who = roster.outfitted(model or Combatant(id=0, name=""), stats, weapons, gear)
        is_mended = model is not None and who.stat("physical") < model.stat("physical")
        return with_locations_mended(who) if is_mended else who

    def combatant_of(self, sheet: Sheet) -> Combatant:
        who = self.outfitted(Combatant(id=0, name=sheet.name), self.lasting_line(sheet.stats), None)
        # The last is in hand.
        for name in sorted(sheet.weapons, key=lambda name: name == sheet.in_hand):
            who = weapons.armed_with(who, _own_weapon(name, line_of(sheet.weapons[name])))
        return replace(who, unarmed=sheet.in_hand not in sheet.weapons)

    def sheet_of(self, who: Combatant) -> Sheet:
        numbers = {key: value for key, value in who.stats.items() if value or key not in self.wear}
        return Sheet(
            name=who.name,
            stats=self.within_bounds(numbers) | ({"side": who.side} if who.side else {}),
            weapons={weapon.name: _values_of(weapon) for weapon in who.weapons},
            in_hand=who.in_hand.name if who.in_hand else "",
        )

    def enlisted(
        self, encounter: Encounter, request: requests.AddCombatant, model: Combatant, context: Context
    ) -> Outcome[Encounter]:
        fight = Fight(encounter, context)
        roster.enlist(fight, request, model)
        return fight.outcome()

    def encounter_of(self, who: Combatant) -> Encounter:
        return Encounter(combatants={who.id: who}, actor=who.id)

    def section_of(self, who: Combatant) -> Section:
        numbers = tracker.sheet(Encounter(), who)
        wounds = (f"{row.name.lower()} {who.stat(row.id)}" for row in LOCATIONS if who.stat(row.id))
        return replace(numbers, lines=(*numbers.lines, ", ".join([_health(who), *wounds])))

    def json_of(self, who: Combatant) -> dict[str, Any]:
        return tracker.combatant_json(who)

    def summary(self, sheet: Sheet) -> str:
        return f"{NAME}, {_health(self.combatant_of(sheet))}"

    def own_weapon_text(self, name: str, stats: str) -> str:
        return weapons.described(_own_weapon(name, stats))


def _health(who: Combatant) -> str:
    physical, stun = who.stat("physical"), who.stat("stun")
    return f"Physical {physical}, Stun {stun}" if physical or stun else "unhurt"


def _own_weapon(name: str, line: str) -> Weapon:
    if "damage" not in weapons.READER.read(line).texts:
        raise Refusal(f"A weapon of your own needs its damage, as in {weapons.EXAMPLE}.")
    return weapons.with_line(Weapon(name=clean_name(name, "weapon's name")), line)


def _values_of(weapon: Weapon) -> Values:
    optional: Values = {
        "stun": int(weapon.damage.stun),
        "skill": weapon.skill,
        "ammo": str(weapon.capacity or ""),
        "reach": weapon.reach,
        "rc": weapon.rc,
        "ranges": "/".join(map(str, weapon.ranges)),
        "smartlink": int(weapon.smartlink),
        "laser-sight": int(weapon.laser_sight),
    }
    return {
        "class": "melee" if weapon.is_melee else "ranged",
        "damage": str(replace(weapon.damage, stun=False)),
        "modes": "/".join(weapon.modes),
        "hands": weapon.hands,
        **{key: value for key, value in optional.items() if value},
        **({"rounds": weapon.rounds} if weapon.rounds != weapon.capacity else {}),
    }
