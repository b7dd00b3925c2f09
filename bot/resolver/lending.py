"""Saved characters in play: into a fight, back out of it, and between fights."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from bot.model.character import Character, Sheet, merged, with_part
from bot.model.encounter import BaseCombatant
from bot.model.names import fold
from bot.model.people import Player
from bot.model.requests import AddCombatant, Request
from bot.model.step import Context, Memo, Outcome
from bot.resolver import fights
from bot.resolver.characters import character_rules
from bot.resolver.resolve import resolve
from bot.resolver.rulesets import RULESETS
from bot.resolver.state import ChannelState

_CHARACTER_RULES = [each.characters for each in RULESETS.values() if each.characters]


def can_join(state: ChannelState, character: Character) -> bool:
    return state.encounter is not None and state.encounter.rules == character.rules


def has_namesake(state: ChannelState, character: Character) -> bool:
    everyone = state.encounter.combatants.values() if state.encounter else ()
    return any(fold(who.name) == fold(character.sheet.name) for who in everyone)


def require_joinable(state: ChannelState) -> None:
    """Refuses unless the channel has a fight, in a game that saves characters."""
    character_rules(state.require_encounter().rules)


def borrowed(state: ChannelState) -> dict[int, list[BaseCombatant]]:
    """The combatants that came from each saved character, by its id."""
    found: dict[int, list[BaseCombatant]] = {}
    for who in state.encounter.combatants.values() if state.encounter else ():
        if who.character:
            found.setdefault(who.character, []).append(who)
    return found


def join(
    state: ChannelState,
    character_id: int,
    character: Character,
    player: Player,
    vehicle: str | None,
    context: Context,
) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    rules = character_rules(encounter.rules)
    return fights.signed(
        state, rules.join(encounter, character_id, character.sheet, player, vehicle, context)
    )


def add_from_template(
    state: ChannelState, request: AddCombatant, own: Iterable[Character], context: Context
) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    rules = character_rules(encounter.rules)
    sheets = [each.sheet for each in own if can_join(state, each)]
    return fights.signed(state, rules.add_from_template(encounter, request, sheets, context))


def given_back(
    character: Character, lent: bytes, combatants: Iterable[BaseCombatant]
) -> tuple[Character, Sheet]:
    """The character with what these combatants went through since it was `lent`, and the lent sheet too."""
    rules = character_rules(character.rules)
    taken = used = msgspec.json.decode(lent, type=Sheet)
    for who in combatants:
        used = rules.worn(used, who)
    return replace(character, sheet=rules.checked(merged(taken, used, character.sheet))), used


def taken_back(character: Character, old_sheet: bytes, new_sheet: bytes) -> Character:
    """With each value in which the two sheets differ as the old one has it."""
    old, new = (msgspec.json.decode(each, type=Sheet) for each in (old_sheet, new_sheet))
    return replace(
        character, sheet=character_rules(character.rules).checked(merged(new, old, character.sheet))
    )


def needs_a_sheet(request: Request) -> bool:
    """Whether this can be done for a saved character when there is no fight."""
    return any(rules.needs_a_sheet(request) for rules in _CHARACTER_RULES)


def roller_of(memo: Memo) -> int | None:
    """Between fights, a combatant's id is its character's."""
    return next(filter(None, (rules.roller_of(memo) for rules in _CHARACTER_RULES)), None)


def alone(character_id: int, character: Character, player: Player) -> ChannelState:
    """A fight that holds only this character and its vehicles, to play one request in."""
    return ChannelState(
        encounter=character_rules(character.rules).alone(character_id, character.sheet, player)
    )


def play_alone(
    character_id: int, character: Character, request: Request, context: Context
) -> tuple[Character, Outcome[ChannelState]]:
    rules, sheet = character_rules(character.rules), character.sheet
    outcome = resolve(alone(character_id, character, context.caller.player), request, context)
    for who in outcome.state.require_encounter().combatants.values():
        sheet = with_part(sheet, rules.sheet_of(who))
    # The fight that these buttons would need is gone with this step.
    reports = tuple(
        replace(report, offers=tuple(each for each in report.offers if each.press.scope == "memo"), pings=())
        for report in outcome.reports
    )
    return replace(character, sheet=sheet), replace(outcome, reports=reports)
