"""Saved characters: making and changing a sheet, and bringing one into a fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.dice.notation import parse_line
from bot.errors import Refusal
from bot.model import requests
from bot.model.character import Sheet, with_part
from bot.model.character_requests import CreateCharacter, SetCharacter
from bot.model.choices import Choice
from bot.model.gear import Gear
from bot.model.names import clean_name, find, fold, matches
from bot.model.people import Player
from bot.model.requests import AddCombatant, Request
from bot.model.step import Context, Memo, Outcome
from bot.model.wording import listed
from bot.rules.common.characters import find_template
from bot.rules.common.options import refuse_other_options
from bot.rules.common.statline import Stats
from bot.rules.sr5.actions.acts import conjuring, sorcery
from bot.rules.sr5.actions.acts.first_aid import CARE_ACTS
from bot.rules.sr5.cards.character import sections, sheet_json, summary
from bot.rules.sr5.cards.roll import KeptRoll
from bot.rules.sr5.characters import stat_line
from bot.rules.sr5.characters.merging import merged
from bot.rules.sr5.characters.saved import (
    checked,
    combatant_of,
    refitted,
    rested,
    saved_drones,
    saved_name,
    sheet_of,
    with_own_drones,
    with_own_named,
    worn,
)
from bot.rules.sr5.characters.stat_keys import FIGHT_KEYS, READER
from bot.rules.sr5.characters.templates import (
    CREATURES,
    HOSTS,
    MODELS,
    TEMPLATES,
    from_template,
    of_force,
    outfitted,
)
from bot.rules.sr5.characters.weapon_line import own_weapon_text
from bot.rules.sr5.commands import roster
from bot.rules.sr5.commands.options import ADDING
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.drugs import dose_named
from bot.rules.sr5.mechanics.magic.spell_effects import resume_spells
from bot.rules.sr5.mechanics.vehicles.aboard import seat_driver
from bot.rules.sr5.rows.actions import ACTS
from bot.rules.sr5.rows.gear import VEHICLES, WEAPONS
from bot.rules.sr5.rows.ic import IC
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import Presence
from bot.rules.sr5.state.settings import ACTION_COUNTING

BETWEEN_FIGHTS = (
    requests.Heal,
    requests.Damage,
    requests.Reload,
    requests.ChangeWeapon,
    requests.Cast,
    requests.Summon,
    requests.MatrixAction,
    requests.RemoveEffect,
)


def _model_named(typed: str, own: Sequence[Sheet]) -> Combatant:
    """IC goes only by its full name, so that `patrol` and `black` still mean people."""
    ic = next((row for row in IC if fold(row.name) == fold(typed)), None)
    if ic and all(fold(sheet.name) != fold(typed) for sheet in own):
        return Combatant(id=0, name=ic.name, kind="ic", matrix=Presence(ic=(ic.id,)))
    found = find_template(typed, own, MODELS)
    return combatant_of(rested(found)) if isinstance(found, Sheet) else from_template(found)


class Shadowrun5Characters:
    checked = staticmethod(checked)
    rested = staticmethod(rested)
    merged = staticmethod(merged)
    worn = staticmethod(worn)
    sheet_of = staticmethod(sheet_of)
    sections = staticmethod(sections)
    own_weapon_text = staticmethod(own_weapon_text)
    summary = staticmethod(summary)
    as_json = staticmethod(sheet_json)

    def create(self, request: CreateCharacter, gear: Gear = ()) -> Sheet:
        _check_lasting(request.stats)
        blank = from_template(MODELS.find(request.template)) if request.template else Combatant(id=0, name="")
        who = outfitted(Encounter(), blank, request.stats, request.weapons, gear)
        return checked(sheet_of(replace(who, name=clean_name(request.name or ""))))

    def change(self, sheet: Sheet, request: SetCharacter) -> Sheet:
        if request.vehicle and not request.rename and (model := _new_vehicle(sheet, request)):
            return checked(replace(sheet, vehicles=sheet.vehicles | {model.name: sheet_of(model)}))
        if not request.stats and not request.rename:
            raise Refusal('Say what to change, as in stats:"armor=12 edge-left=3" or rename:Ghost.')
        _check_lasting(request.stats)
        line = READER.read(request.stats)
        if "drones" in line.texts and not request.vehicle:
            sheet, models = with_own_named(sheet, line.texts["drones"])
            line |= Stats(texts={"drones": models})
        if request.vehicle and request.rename:
            raise Refusal(
                "A vehicle keeps the name that it came with. Leave out vehicle to rename the character."
            )
        if request.vehicle and "kind" in line.texts and not matches(request.vehicle, sheet.vehicles.items()):
            who, new = Combatant(id=0, name=clean_name(request.vehicle)), True
            sheet = checked(replace(sheet, vehicles=sheet.vehicles | {who.name: sheet_of(who)}))
        else:
            who = combatant_of(_vehicle_named(sheet, request.vehicle) if request.vehicle else sheet)
            new = False
        changed = with_part(sheet, sheet_of(stat_line.with_stats(Encounter(), who, line, new=new)))
        return checked(replace(refitted(sheet, changed), name=request.rename or sheet.name))

    def template_choices(self) -> list[Choice]:
        people = [Choice(row.name, f"Rating {row.rating}: {row.summary}", row.aliases) for row in TEMPLATES]
        creatures = [Choice(row.name, row.summary, row.aliases) for row in (*CREATURES, *HOSTS)]
        return people + creatures + self.vehicle_choices()

    def vehicle_choices(self) -> list[Choice]:
        return [
            Choice(row.name, f"{row.summary} {row.numbers()}", (*row.aliases, row.summary))
            for row in VEHICLES
        ]

    def weapon_choices(self) -> list[Choice]:
        return [Choice(row.name, row.stats, row.spellings) for row in WEAPONS]

    def join(
        self,
        encounter: Encounter,
        character_id: int,
        sheet: Sheet,
        player: Player,
        vehicle: str | None,
        context: Context,
    ) -> Outcome[Encounter]:
        fight, sheet = Fight(encounter, context), with_own_drones(sheet)
        ride = _vehicle_named(sheet, vehicle) if vehicle else None
        present = {saved_name(each): each for each in fight.everyone if each.character == character_id}
        person = next((each for name, each in present.items() if name not in sheet.vehicles), None)
        if ride and ride.name in present:
            raise Refusal(f"{present[ride.name].name} is already in this fight.")
        if person and not ride:
            raise Refusal(
                f"{person.name} is already in this fight. Add vehicle:… to bring one of theirs too."
            )
        if person is None:
            accounted_for = {*present, ride.name if ride else ""}
            drones = [each for each in saved_drones(sheet) if each.name not in accounted_for]
            person = _enlisted(fight, replace(combatant_of(sheet), character=character_id), player, drones)
        if ride:
            driver = None if person.traits.piloted else person.id
            driven = replace(combatant_of(ride), character=character_id, driver=driver)
            seat_driver(fight, _enlisted(fight, driven, player).id)
        return fight.outcome()

    def add_from_template(
        self, encounter: Encounter, request: AddCombatant, own: Sequence[Sheet], context: Context
    ) -> Outcome[Encounter]:
        """A saved character of the same name as one of ours comes first."""
        refuse_other_options(request, f"{ADDING} template spirit_force", by="A template")
        fight = Fight(encounter, context)
        model = of_force(_model_named(request.template or "", own), request.spirit_force)
        played = request.player or not context.caller.is_gm
        model = replace(model, grunt=request.grunt or (model.grunt and not played))
        roster.outfit_and_enlist(fight, request, model)
        return fight.outcome()

    def needs_a_sheet(self, request: Request) -> bool:
        if isinstance(request, requests.RollDice):
            return bool(request.actor) or any(each.needs_sheet for each in parse_line(request.dice))
        if isinstance(request, requests.Act):
            row = ACTS.exactly(request.action) or ACTS.match(request.action)
            return row is not None and row.id in (
                *CARE_ACTS,
                *conjuring.BETWEEN_FIGHTS,
                *sorcery.BETWEEN_FIGHTS,
            )
        if isinstance(request, requests.AddEffect):
            return not request.modifier and dose_named(request.name) is not None
        return isinstance(request, BETWEEN_FIGHTS)

    def roller_of(self, memo: Memo) -> int | None:
        return memo.roller if isinstance(memo, KeptRoll) else None

    def alone(self, character_id: int, sheet: Sheet, player: Player) -> Encounter:
        parts = enumerate((sheet, *sheet.vehicles.values()), character_id)
        combatants = {number: replace(combatant_of(part), id=number, player=player) for number, part in parts}
        # Nobody has a turn whose actions could be counted.
        return Encounter(combatants=combatants, actor=character_id, settings={ACTION_COUNTING.name: "off"})

    def together(self, encounter: Encounter) -> Encounter:
        fight = Fight.looking_at(encounter)
        resume_spells(fight)
        return fight.encounter


def _new_vehicle(sheet: Sheet, request: SetCharacter) -> Combatant | None:
    """The catalogue's, if the request names none of the sheet's own and does not say what kind it is."""
    typed = request.vehicle or ""
    if matches(typed, sheet.vehicles.items()) or "kind" in READER.read(request.stats).texts:
        return None
    own = f'Or name one of {sheet.name}\'s, or add stats:"kind=vehicle body=12" for one of your own.'
    row = VEHICLES.match(typed) if request.stats else VEHICLES.find(typed, own)
    if row is None:
        return None
    if row.called in sheet.vehicles:
        raise Refusal(f"{sheet.name} has a {row.called} already. To change it, give vehicle:{row.called}.")
    _check_lasting(request.stats)
    return outfitted(Encounter(), from_template(row), request.stats, None)


def _vehicle_named(sheet: Sheet, typed: str) -> Sheet:
    hint = "" if sheet.vehicles else '/character set vehicle:Van stats:"kind=vehicle body=12" adds one.'
    return find(typed, sheet.vehicles.items(), f"vehicle of {sheet.name}'s", hint)


def _check_lasting(line: str | None) -> None:
    read = READER.read(line)
    if passing := [key for key in FIGHT_KEYS if key in read.numbers or key in read.texts]:
        raise Refusal(f"A saved sheet has no {listed(passing, 'or')}. In a fight, use /combat set for that.")


def _enlisted(fight: Fight, model: Combatant, player: Player, drones: Sequence[Combatant] = ()) -> Combatant:
    if any(fold(each.name) == fold(model.name) for each in fight.everyone):
        raise Refusal(
            f"{model.name} is already in this fight. If that is someone else, /character set renames yours."
        )
    for wreck in (each for each in drones if not each.is_up):
        fight.note(
            f"{wreck.name} is wrecked, and stays behind. Between fights, "
            f"/heal target:{wreck.name} amount:all repairs it.",
            tone="warning",
        )
    working = [replace(each, character=model.character) for each in drones if each.is_up]
    (joined,) = roster.enlist(fight, AddCombatant(name=model.name, player=player), model, working)
    return joined
