"""Saved characters in play: into a fight, back out of it, and between fights."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from bot.dice.notation import parse
from bot.errors import Refusal
from bot.model import requests
from bot.model.names import find, fold
from bot.model.people import Player
from bot.model.requests import AddCombatant, Request
from bot.model.step import Context, Memo, Outcome
from bot.resolver.characters import vehicle_named
from bot.resolver.resolve import resolve
from bot.resolver.rulesets import ruleset_of
from bot.resolver.state import ChannelState
from bot.rules.sr5.cards.roll import KeptRoll
from bot.rules.sr5.characters import saved
from bot.rules.sr5.characters.saved import Sheet, combatant_of, sheet_of
from bot.rules.sr5.characters.templates import TEMPLATES, TemplateRow, from_template, outfitted
from bot.rules.sr5.commands import roster
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.ruleset import RULESET
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter


def is_sr5(state: ChannelState) -> bool:
    return isinstance(state.encounter, Encounter)


def require_sr5(state: ChannelState) -> Encounter:
    encounter = state.require_encounter()
    if not isinstance(encounter, Encounter):
        raise Refusal(
            "Saved characters and templates are Shadowrun 5's, "
            f"and this fight uses {ruleset_of(encounter).name}. Use /combat add with stats."
        )
    return encounter


def borrowed(state: ChannelState) -> dict[int, list[Combatant]]:
    """The combatants that came from each saved character, by its id."""
    found: dict[int, list[Combatant]] = {}
    for who in state.encounter.combatants.values() if isinstance(state.encounter, Encounter) else ():
        if who.character:
            found.setdefault(who.character, []).append(who)
    return found


def join(
    state: ChannelState, character: int, sheet: Sheet, player: Player, vehicle: str | None, context: Context
) -> Outcome[ChannelState]:
    fight = Fight(require_sr5(state), context)
    ride = vehicle_named(sheet, vehicle) if vehicle else None
    present = borrowed(state).get(character, [])
    person = next((each for each in present if each.name not in sheet.vehicles), None)
    if person and not ride:
        raise Refusal(f"{person.name} is already in this fight. Add vehicle:… to bring one of theirs too.")
    person = person or _enlisted(fight, replace(combatant_of(sheet), character=character), player)
    if ride:
        driver = None if person.is_machine else person.id
        _enlisted(fight, replace(combatant_of(ride), character=character, driver=driver), player)
    return _outcome(state, fight)


def add_from_template(
    state: ChannelState, request: AddCombatant, sheets: Iterable[Sheet], context: Context
) -> Outcome[ChannelState]:
    """A saved character of the same name as one of ours comes first. Copies owe nothing to their sheet."""
    fight, own = Fight(require_sr5(state), context), {sheet.name: sheet for sheet in sheets}
    named: list[tuple[str, Sheet | TemplateRow]] = [*own.items()]
    named += [(name, row) for name, row in TEMPLATES.named if not any(_same(name, each) for each in own)]
    found = find(request.template or "", named, "template")
    model = combatant_of(saved.rested(found)) if isinstance(found, Sheet) else from_template(found)
    played = request.player or not context.caller.is_gm
    model = replace(model, grunt=request.grunt or (model.grunt and not played))
    roster.enlist(fight, request, outfitted(fight.encounter, model, request.stats, request.weapons))
    return _outcome(state, fight)


def given_back(sheet: Sheet, lent: bytes, combatants: Iterable[Combatant]) -> tuple[Sheet, Sheet]:
    """The sheet with what these combatants went through since it was `lent`, and the lent one likewise."""
    taken = used = msgspec.json.decode(lent, type=Sheet)
    for who in combatants:
        used = saved.worn(used, who)
    return saved.merged(taken, used, sheet), used


def needs_a_sheet(request: Request) -> bool:
    """Whether this can be done for a saved character when there is no fight."""
    if isinstance(request, requests.RollDice):
        return bool(request.actor) or any(isinstance(part.term, str) for part in parse(request.dice).parts)
    return isinstance(
        request, requests.Heal | requests.Damage | requests.Reload | requests.ChangeWeapon | requests.Cast
    )


def roller_of(memo: Memo) -> int | None:
    """Between fights, a combatant's id is its character's."""
    return memo.roller if isinstance(memo, KeptRoll) else None


def alone(character: int, sheet: Sheet, player: Player) -> ChannelState:
    """A fight that holds only this character and its vehicles, to play one request in."""
    parts = enumerate((sheet, *sheet.vehicles.values()), character)
    combatants = {number: replace(combatant_of(part), id=number, player=player) for number, part in parts}
    return ChannelState(encounter=Encounter(combatants=combatants, actor=character))


def play_alone(
    character: int, sheet: Sheet, request: Request, context: Context
) -> tuple[Sheet, Outcome[ChannelState]]:
    outcome = resolve(alone(character, sheet, context.caller.player), request, context)
    for who in require_sr5(outcome.state).combatants.values():
        sheet = saved.with_part(sheet, sheet_of(who))
    # The fight that these buttons would need is gone with this step.
    reports = tuple(
        replace(report, offers=tuple(each for each in report.offers if each.press.scope == "memo"), pings=())
        for report in outcome.reports
    )
    return sheet, replace(outcome, reports=reports)


def _same(name: str, other: str) -> bool:
    return fold(name) == fold(other)


def _enlisted(fight: Fight, model: Combatant, player: Player) -> Combatant:
    if any(_same(each.name, model.name) for each in fight.everyone):
        raise Refusal(
            f"{model.name} is already in this fight. If that is someone else, /character set renames yours."
        )
    roster.enlist(fight, AddCombatant(name=model.name, player=player), model)
    return fight.everyone[-1]


def _outcome(state: ChannelState, fight: Fight) -> Outcome[ChannelState]:
    outcome = fight.outcome()
    signed = tuple(replace(report, footer=RULESET.name) for report in outcome.reports)
    return replace(outcome, reports=signed).with_state(replace(state, encounter=outcome.state))
