"""Saved characters for a game whose sheet is one person: a stat line and some weapons."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from bot.dice.notation import parse_line
from bot.errors import Refusal
from bot.model import requests
from bot.model.character import Character, Sheet, merged
from bot.model.character_requests import CreateCharacter, SetCharacter
from bot.model.choices import Choice
from bot.model.encounter import C
from bot.model.gear import Gear
from bot.model.names import clean_name, fold
from bot.model.people import Player
from bot.model.record import Section
from bot.model.requests import AddCombatant, Request
from bot.model.step import Context, Memo, Outcome
from bot.model.wording import listed
from bot.rules.common.characters import find_template
from bot.rules.common.options import refuse_other_options
from bot.rules.common.setup import ReadyMade, Setup
from bot.rules.common.statline import StatReader, Values, line_of, taking
from bot.rules.common.tables import RuleTable
from bot.rules.common.working_copy import E


class SimpleCharacters(ABC, Generic[E, C]):
    """A game supplies the attributes and the abstract methods, and has all of `CharacterRules`."""

    game: str
    reader: StatReader
    catalogue: RuleTable[Any]
    # The stat keys that only a fight gives meaning.
    fight_keys: Collection[str]
    # The keys of a sheet, and of its weapons, that a fight uses up.
    wear: Collection[str]
    weapon_wear: Collection[str] = ()
    # What can be done to a sheet between fights, beside rolling its stats.
    upkeep: tuple[type[Request], ...]
    # The options of /combat add.
    adding: str

    def __init__(self, setup: Setup) -> None:
        self.templates: RuleTable[ReadyMade] = RuleTable(
            "template", (*setup.opposition, *setup.player_characters)
        )

    @abstractmethod
    def outfitted(self, model: C | None, stats: str | None, weapons: str | None, gear: Gear = ()) -> C:
        """The model, or else a newcomer, with the stats and weapons that were typed."""

    @abstractmethod
    def combatant_of(self, sheet: Sheet) -> C:
        """Refuses a sheet that cannot be read."""

    @abstractmethod
    def sheet_of(self, who: C) -> Sheet:
        """All of a combatant that a sheet can hold."""

    @abstractmethod
    def enlisted(self, encounter: E, request: AddCombatant, model: C, context: Context) -> Outcome[E]:
        """The fight with as many copies of the model as the request asks for."""

    @abstractmethod
    def encounter_of(self, who: C) -> E:
        """A fight that holds only this combatant, who is acting."""

    @abstractmethod
    def section_of(self, who: C) -> Section:
        """Their numbers, as the fight shows them."""

    @abstractmethod
    def json_of(self, who: C) -> dict[str, Any]:
        """As in the `combatants` of the terminal table's JSON."""

    @abstractmethod
    def summary(self, sheet: Sheet) -> str:
        """One line, for a list."""

    @abstractmethod
    def own_weapon_text(self, name: str, stats: str) -> str:
        """The numbers of a weapon of the user's own, or a Refusal."""

    def create(self, request: CreateCharacter, gear: Gear = ()) -> Sheet:
        self._check_lasting(request.stats)
        model = self._from_template(self.templates.find(request.template)) if request.template else None
        who = self.outfitted(model, request.stats, request.weapons, gear)
        return self.checked(self.sheet_of(replace(who, name=request.name or "")))

    def change(self, sheet: Sheet, request: SetCharacter) -> Sheet:
        if request.vehicle:
            raise self._no_vehicles()
        if not request.stats and not request.rename:
            raise Refusal(f'Say what to change, as in stats:"{self.reader.example}" or rename:Ghost.')
        self._check_lasting(request.stats)
        who = self.outfitted(self.combatant_of(sheet), request.stats, None)
        return self.checked(self.sheet_of(replace(who, name=request.rename or sheet.name)))

    def checked(self, sheet: Sheet) -> Sheet:
        if sheet.vehicles:
            raise self._no_vehicles()
        return self.sheet_of(self.combatant_of(replace(sheet, name=clean_name(sheet.name))))

    def rested(self, sheet: Sheet) -> Sheet:
        return self._with_wear_of(sheet, Sheet(name=sheet.name, weapons={name: {} for name in sheet.weapons}))

    def merged(self, base: Sheet, winner: Sheet, other: Sheet) -> Sheet:
        return merged(base, winner, other)

    def worn(self, sheet: Sheet, who: C) -> Sheet:
        now = self.sheet_of(who)
        in_hand = now.in_hand if now.in_hand in sheet.weapons else sheet.in_hand
        return replace(self._with_wear_of(sheet, now), in_hand=in_hand)

    def sections(self, character: Character) -> list[Section]:
        numbers = self.section_of(self.combatant_of(character.sheet))
        return [replace(numbers, heading=self.game, veiled=False)]

    def as_json(self, character: Character) -> dict[str, Any]:
        sheet = character.sheet
        numbers = self.json_of(self.combatant_of(sheet))
        return {"name": sheet.name, "rules": character.rules, **numbers, "weapons": list(sheet.weapons)}

    def template_choices(self) -> list[Choice]:
        return [Choice(row.name, row.summary) for row in self.templates]

    def vehicle_choices(self) -> list[Choice]:
        return []

    def weapon_choices(self) -> list[Choice]:
        return [Choice(row.name, row.numbers(), row.spellings) for row in self.catalogue]

    def join(
        self,
        encounter: E,
        character_id: int,
        sheet: Sheet,
        player: Player,
        vehicle: str | None,
        context: Context,
    ) -> Outcome[E]:
        if vehicle:
            raise self._no_vehicles()
        for who in encounter.combatants.values():
            if who.character == character_id:
                raise Refusal(f"{who.name} is already in this fight.")
            if fold(who.name) == fold(sheet.name):
                raise Refusal(
                    f"{who.name} is already in this fight. "
                    "If that is someone else, /character set renames yours."
                )
        model = replace(self.combatant_of(sheet), character=character_id)
        return self.enlisted(encounter, AddCombatant(name=sheet.name, player=player), model, context)

    def add_from_template(
        self, encounter: E, request: AddCombatant, own: Sequence[Sheet], context: Context
    ) -> Outcome[E]:
        refuse_other_options(request, f"{self.adding} template", by=f"A template of {self.game}")
        found = find_template(request.template or "", own, self.templates)
        model = (
            self.combatant_of(self.rested(found)) if isinstance(found, Sheet) else self._from_template(found)
        )
        model = self.outfitted(model, request.stats, request.weapons, context.gear)
        return self.enlisted(encounter, request, model, context)

    def needs_a_sheet(self, request: Request) -> bool:
        if isinstance(request, requests.RollDice):
            return bool(request.actor) or any(each.stats for each in parse_line(request.dice))
        return isinstance(request, self.upkeep)

    def roller_of(self, memo: Memo) -> int | None:
        return None

    def alone(self, character_id: int, sheet: Sheet, player: Player) -> E:
        return self.encounter_of(replace(self.combatant_of(sheet), id=character_id, player=player))

    def together(self, encounter: E) -> E:
        return encounter

    def lasting_line(self, values: Values) -> str:
        """The stat line of a sheet, which may have come from a file."""
        line = line_of(values)
        self._check_lasting(line)
        return line

    def within_bounds(self, numbers: dict[str, int]) -> Values:
        """Damage can pass what a stat line takes, and a sheet must always read back."""
        keys = self.reader.keys
        return {
            name: min(max(value, keys[name].low), keys[name].high)
            for name, value in numbers.items()
            if name in keys and name not in self.fight_keys
        }

    def _from_template(self, row: ReadyMade) -> C:
        return self.outfitted(None, row.stats, ",".join(row.weapons))

    def _with_wear_of(self, sheet: Sheet, source: Sheet) -> Sheet:
        weapons = {
            name: taking(values, source.weapons.get(name, values), self.weapon_wear)
            for name, values in sheet.weapons.items()
        }
        return replace(sheet, stats=taking(sheet.stats, source.stats, self.wear), weapons=weapons)

    def _check_lasting(self, line: str | None) -> None:
        read = self.reader.read(line)
        if passing := [key for key in self.fight_keys if key in read.numbers or key in read.texts]:
            raise Refusal(
                f"A saved sheet has no {listed(passing, 'or')}. In a fight, use /combat set for that."
            )

    def _no_vehicles(self) -> Refusal:
        return Refusal(f"A character of {self.game} has no vehicles on their sheet. Leave those out.")
