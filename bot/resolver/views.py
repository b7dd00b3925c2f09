"""Questions about a channel's state that change nothing."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.durations import read_seconds
from bot.model.people import Caller
from bot.model.record import Offer, Report
from bot.resolver import chases
from bot.resolver.crossover.chases import vehicle_targets
from bot.resolver.encounters import find_setting, settings_of
from bot.resolver.map import commands as map_commands
from bot.resolver.reference import rule_choices
from bot.resolver.rulesets import ruleset_of
from bot.resolver.state import ChannelState
from bot.rules.common.prompts import ANSWER
from bot.rules.common.settings import DEADLINE

# The stored keys of turn cards, and the kind of play that each belongs to.
TURN_CARDS = {"phase": "fight", "fight phase": "fight", "chase phase": "chase"}


def choices(state: ChannelState, typing: Typing, caller: Caller) -> list[Choice]:
    if typing.command == "rule":
        return rule_choices(state)
    state = state.known_to(caller)
    try:
        if typing.command.startswith("chase "):
            return chases.choices(state, typing, caller)
        if typing.command.startswith("map "):
            return map_commands.choices(state.require_encounter(), typing, caller)
        if typing.command != "combat settings":
            encounter = state.require_encounter()
            return ruleset_of(encounter).choices(encounter, typing, caller) + vehicle_targets(state, typing)
        if typing.option == "name":
            return [Choice(each.name, each.summary) for each in settings_of(state)]
        return [Choice(value) for value in find_setting(state, typing.others.get("name", "")).values]
    except Refusal:
        return []


def trackers(state: ChannelState) -> dict[str, Report]:
    """The live tracker messages that this channel should have, by kind."""
    wanted = {}
    if state.encounter:
        ruleset = ruleset_of(state.encounter)
        wanted["fight"] = replace(ruleset.tracker(state.encounter), footer=ruleset.name, key="tracker")
    if state.chase:
        wanted["chase"] = replace(chases.tracker(state.chase), key="tracker chase")
    return wanted


def turn_card(state: ChannelState) -> Report | None:
    """The fight's, as it stands now. A chase's turn is one maneuver, so its card is never redrawn."""
    return ruleset_of(state.encounter).turn_card(state.encounter) if state.encounter else None


def turn_ids(state: ChannelState) -> dict[str, int]:
    """The present turn of each kind of play that is running. It is 0 before initiative."""
    running = {"fight": state.encounter, "chase": state.chase}
    return {kind: play.turn_id for kind, play in running.items() if play}


def open_cards(state: ChannelState) -> set[str]:
    """The keys of the cards that can be answered whoever's turn it is."""
    return {report.key for report in waiting(state)}.union(*(play.lingering for play in state.running))


def is_answer(offer: Offer) -> bool:
    return offer.press.verb == ANSWER


def waiting(state: ChannelState) -> list[Report]:
    fight = ruleset_of(state.encounter).waiting(state.encounter) if state.encounter else []
    return fight + (chases.waiting(state.chase) if state.chase else [])


def snapshot(state: ChannelState) -> dict[str, Any]:
    if state.encounter is None:
        return {"turn": None, "combatants": {}} | chases.snapshot(state)
    encounter = state.encounter.with_unseen()
    fight = ruleset_of(encounter).snapshot(encounter)
    for who in encounter.combatants.values():
        square = encounter.square_of(who.id)
        fight["combatants"][who.name]["at"] = str(square) if square else None
    return fight | chases.snapshot(state)


def deadlines(state: ChannelState, since: float) -> dict[int, float]:
    """When each open prompt's default will answer, if a deadline is set. None counts from before `since`."""
    return {
        prompt.id: max(prompt.opened, since) + read_seconds(DEADLINE.of(each))
        for each in state.running
        if DEADLINE.of(each) != "off"
        for prompt in each.prompts
    }
