"""Saved characters in play: into a fight, back out of it, and between fights."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character, Sheet, with_part
from bot.model.encounter import BaseCombatant
from bot.model.names import fold
from bot.model.party_requests import PARTY
from bot.model.people import Caller, Player
from bot.model.requests import AddCombatant, Request, RollDice
from bot.model.step import Context, Memo, Outcome
from bot.resolver import fights
from bot.resolver.characters import character_rules, game_of
from bot.resolver.resolve import resolve
from bot.resolver.rulesets import RULESETS, Encounter, rules_claiming
from bot.resolver.state import ChannelState
from bot.resolver.unseen import playing as unseen

_CHARACTER_RULES = [each.characters for each in RULESETS.values()]


def can_join(state: ChannelState, character: Character) -> bool:
    return state.encounter is not None and state.encounter.rules == character.rules


def has_namesake(state: ChannelState, character: Character) -> bool:
    everyone = state.encounter.combatants.values() if state.encounter else ()
    return any(fold(who.name) == fold(character.sheet.name) for who in everyone)


def require_same_game(state: ChannelState, character: Character) -> None:
    rules = state.require_encounter().rules
    if character.rules != rules:
        raise Refusal(
            f"{character.sheet.name} is a character of {game_of(character.rules)}, and this fight uses "
            f"{game_of(rules)}. Name another, or make one with /character create rules:{rules}."
        )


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
    require_same_game(state, character)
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
    saved, typed = list(own), fold(request.template or "")
    if all(fold(each.value) != typed for each in rules.template_choices()):
        for each in saved:
            if fold(each.sheet.name) == typed:
                require_same_game(state, each)
    sheets = [each.sheet for each in saved if can_join(state, each)]

    def add(seen: ChannelState, request: AddCombatant, context: Context) -> Outcome[ChannelState]:
        added = rules.add_from_template(seen.require_encounter(), request, sheets, context)
        return fights.signed(seen, added)

    return unseen.play(state, request, context, add)


def given_back(
    character: Character, lent: bytes, combatants: Iterable[BaseCombatant]
) -> tuple[Character, Sheet]:
    """The character with what these combatants went through since it was `lent`, and the lent sheet too."""
    rules = character_rules(character.rules)
    taken = used = msgspec.json.decode(lent, type=Sheet)
    for who in combatants:
        used = rules.worn(used, who)
    return replace(character, sheet=rules.checked(rules.merged(taken, used, character.sheet))), used


def taken_back(character: Character, old_sheet: bytes, new_sheet: bytes) -> Character:
    """With each value in which the two sheets differ as the old one has it."""
    old, new = (msgspec.json.decode(each, type=Sheet) for each in (old_sheet, new_sheet))
    rules = character_rules(character.rules)
    return replace(character, sheet=rules.checked(rules.merged(new, old, character.sheet)))


def needs_a_sheet(request: Request) -> bool:
    """Whether this can be done for a saved character when there is no fight."""
    return any(rules.needs_a_sheet(request) for rules in _CHARACTER_RULES)


def games_for(request: Request) -> tuple[str, ...]:
    """The games whose characters this suits, when there is no fight."""
    if isinstance(request, RollDice) and (claimed := rules_claiming(request)):
        return (claimed,)
    return tuple(rules for rules in RULESETS if character_rules(rules).needs_a_sheet(request))


def roller_of(memo: Memo) -> int | None:
    """Between fights, a combatant's id is its character's."""
    return next(filter(None, (rules.roller_of(memo) for rules in _CHARACTER_RULES)), None)


class Present(Struct, frozen=True):
    """A saved character who is there for one request outside any fight."""

    id: int
    character: Character
    player: Player
    in_party: bool = False  # whether the name `party` includes them


def gathered(cast: Sequence[Present], caller: Caller) -> ChannelState:
    """A fight that holds only these characters, of one game, and their vehicles.

    Each has its own id. The first acts if none is named, provided that it is the caller's.
    """
    encounters = [_alone(each) for each in cast]
    combatants: dict[int, BaseCombatant] = {}
    bearers = _bearers(cast, encounters, caller)
    for each, encounter in zip(cast, encounters, strict=True):
        for who in encounter.combatants.values():
            name = who.name if who.id in bearers else f"{who.name} ({each.player.name})"
            group = PARTY if each.in_party and who.id == each.id else ""
            combatants[who.id] = replace(who, name=name, group=group)
    actor = cast[0].id if caller.owns(cast[0].player) else None
    encounter = replace(encounters[0], combatants=combatants, actor=actor, between_fights=True)
    return ChannelState(encounter=character_rules(encounter.rules).together(encounter))


def _bearers(cast: Sequence[Present], encounters: Sequence[Encounter], caller: Caller) -> set[int]:
    """Those who go by their plain name. A shared one means the character, or else the caller's vehicle."""
    claims: dict[str, list[tuple[tuple[bool, bool], int]]] = {}
    for each, encounter in zip(cast, encounters, strict=True):
        for who in encounter.combatants.values():
            claim = (who.id == each.id, caller.owns(each.player))
            claims.setdefault(fold(who.name), []).append((claim, who.id))
    ranked = (sorted(each, reverse=True) for each in claims.values())
    return {best[1] for best, *others in ranked if not others or others[0][0] < best[0]}


def _alone(each: Present) -> Encounter:
    rules = character_rules(each.character.rules)
    encounter: Encounter = rules.alone(each.id, each.character.sheet, each.player)
    return encounter


def changed_in(cast: Sequence[Present], before: ChannelState, after: ChannelState) -> dict[int, Character]:
    """By id, each character whose sheet was changed by playing in the fight that `gathered` gave."""
    was, now = before.require_encounter().combatants, after.require_encounter().combatants
    changed = {}
    for each in cast:
        rules, sheet = character_rules(each.character.rules), each.character.sheet
        for who in _alone(each).combatants.values():
            if rules.sheet_of(now[who.id]) != rules.sheet_of(was[who.id]):
                sheet = with_part(sheet, rules.sheet_of(replace(now[who.id], name=who.name)))
        if sheet != each.character.sheet:
            changed[each.id] = replace(each.character, sheet=sheet)
    return changed


def play_among(
    cast: Sequence[Present], request: Request, context: Context
) -> tuple[dict[int, Character], Outcome[ChannelState]]:
    state = gathered(cast, context.caller)
    outcome = resolve(state, request, context)
    # The fight that these buttons would need is gone with this step.
    reports = tuple(
        replace(report, offers=tuple(each for each in report.offers if each.press.scope == "memo"), pings=())
        for report in outcome.reports
    )
    return changed_in(cast, state, outcome.state), replace(outcome, reports=reports)
