"""NewEra characters between fights."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model import requests
from bot.model.character import Sheet
from bot.model.gear import Gear
from bot.model.record import Section
from bot.model.step import Context, Outcome
from bot.rules.common.simple_characters import SimpleCharacters
from bot.rules.newera.cards.sheet import sheet_section, snapshot
from bot.rules.newera.characters import stat_line, weapon_line
from bot.rules.newera.commands import roster
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.damage import health_text
from bot.rules.newera.mechanics.hands import wielding
from bot.rules.newera.rows import ABILITIES, CONDITIONS, GAME, WEAPONS
from bot.rules.newera.state.combatant import Combatant, Condition
from bot.rules.newera.state.encounter import Encounter

# The key on a sheet of each stat that damage can lower.
LOSSES = {f"lost-{stat}": stat for stat in (*ABILITIES, "max-hp")}
POINTS = ("hp", "life")
# The conditions that go on doing damage. A sheet keeps the level of each under its id.
PENDING = {row.id: row for row in CONDITIONS if row.tick}


class NewEraCharacters(SimpleCharacters[Encounter, Combatant]):
    game = GAME
    reader = stat_line.READER
    catalogue = WEAPONS
    fight_keys = ("temp-hp", "score", "frames", "reactions", "revealed", "unaware", "unseen")
    wear = (*POINTS, *LOSSES, *PENDING)
    upkeep = (requests.Heal, requests.Damage, requests.ChangeWeapon, requests.RemoveEffect)
    adding = roster.ADDING

    def outfitted(
        self, model: Combatant | None, stats: str | None, weapons: str | None, gear: Gear = ()
    ) -> Combatant:
        if model is None:
            return roster.outfitted(Combatant(id=0, name=""), stats, weapons, gear, new=True)
        is_unhurt = all(getattr(model, key) == model.stat(f"max-{key}") for key in POINTS)
        who = roster.outfitted(model, stats, weapons, gear, new=False)
        # A higher maximum does not wound anyone.
        typed = self.reader.read(stats).numbers
        full = {key: who.stat(f"max-{key}") for key in POINTS if is_unhurt and key not in typed}
        return replace(who, **full)

    def combatant_of(self, sheet: Sheet) -> Combatant:
        numbers = {key: value for key, value in sheet.stats.items() if key not in LOSSES | PENDING}
        who = self.outfitted(None, self.lasting_line(numbers), None)
        losses = {stat: _points(sheet, key) for key, stat in LOSSES.items() if key in sheet.stats}
        pending = tuple(
            Condition(id=key, level=min(_points(sheet, key), row.most))
            for key, row in PENDING.items()
            if sheet.stats.get(key)
        )
        who = replace(who, name=sheet.name, losses=losses, conditions=(*who.conditions, *pending))
        for name, values in sheet.weapons.items():
            who = weapon_line.armed_with(who, weapon_line.weapon_of(name, values))
        stowed = tuple(replace(each, held=()) for each in who.weapons)
        who = replace(who, weapons=stowed, hp=min(who.hp, max(who.stat("max-hp"), 0)))
        # The weapon comes second, since one for both hands puts the shield away.
        for weapon in sorted(stowed, key=lambda each: not each.shield):
            if weapon.shield or weapon.name == sheet.in_hand:
                who = wielding(who, weapon)
        return who

    def sheet_of(self, who: Combatant) -> Sheet:
        whole = replace(who, losses={})
        most = {f"max-{key}": whole.stat(f"max-{key}") for key in POINTS}
        left = {key: getattr(who, key) for key in POINTS if getattr(who, key) < most[f"max-{key}"]}
        lost = {key: min(who.losses.get(stat, 0), stat_line.MOST_POINTS) for key, stat in LOSSES.items()}
        return Sheet(
            name=who.name,
            stats={
                **self.within_bounds(who.stats | most | left),
                **{key: points for key, points in lost.items() if points},
                **{each.id: each.level for each in who.conditions if each.id in PENDING},
                **({"side": who.side} if who.side else {}),
            },
            weapons={weapon.name: weapon_line.values_of(weapon) for weapon in who.weapons},
            in_hand=who.in_hand.name if who.in_hand else "",
        )

    def enlisted(
        self, encounter: Encounter, request: requests.AddCombatant, model: Combatant, context: Context
    ) -> Outcome[Encounter]:
        fight = Fight(encounter, context)
        # A monster dies at 0 HP, which a player's character does not unless they ask.
        is_played = bool(request.player) or not context.caller.is_gm
        if request.grunt or (request.template and is_played and "monster" not in (request.stats or "")):
            model = replace(model, stats=model.stats | {"monster": int(request.grunt)})
        roster.enlist(fight, request, model)
        return fight.outcome()

    def encounter_of(self, who: Combatant) -> Encounter:
        return Encounter(combatants={who.id: who}, actor=who.id)

    def section_of(self, who: Combatant) -> Section:
        return sheet_section(Encounter(), who)

    def json_of(self, who: Combatant) -> dict[str, Any]:
        numbers: dict[str, Any] = snapshot(self.encounter_of(who))["combatants"][who.name]
        return numbers

    def summary(self, sheet: Sheet) -> str:
        return f"{GAME}, {health_text(self.combatant_of(sheet))}"

    def own_weapon_text(self, name: str, stats: str) -> str:
        line = weapon_line.READER.read(stats)
        if "damage" not in line.texts and "shield" not in line.numbers:
            raise Refusal(f"A weapon of your own needs its damage, as in {weapon_line.EXAMPLE}.")
        weapon = weapon_line.new_weapon(name, line)
        return weapon_line.weapon_text(weapon).removeprefix(f"{weapon.name}: ")


def _points(sheet: Sheet, key: str) -> int:
    points = sheet.stats[key]
    if not isinstance(points, int) or not 0 <= points <= stat_line.MOST_POINTS:
        raise Refusal(f"{key} takes a whole number from 0 to {stat_line.MOST_POINTS}.")
    return points
