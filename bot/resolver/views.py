"""Questions about a channel's state that change nothing."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.durations import read_seconds
from bot.model.people import Caller
from bot.model.record import Report
from bot.resolver.encounters import find_setting
from bot.resolver.reference import rule_choices
from bot.resolver.rulesets import ruleset_of
from bot.resolver.state import ChannelState
from bot.rules.common.settings import DEADLINE


def choices(state: ChannelState, typing: Typing, caller: Caller) -> list[Choice]:
    if typing.command == "rule":
        return rule_choices(state)
    try:
        encounter = state.require_encounter()
        if typing.command != "combat settings":
            return ruleset_of(encounter).choices(encounter, typing, caller)
        if typing.option == "name":
            return [Choice(each.name, each.summary) for each in ruleset_of(encounter).settings]
        return [Choice(value) for value in find_setting(encounter, typing.others.get("name", "")).values]
    except Refusal:
        return []


def trackers(state: ChannelState) -> dict[str, Report]:
    """The live tracker messages that this channel should have, by kind."""
    if state.encounter is None:
        return {}
    ruleset = ruleset_of(state.encounter)
    return {"fight": replace(ruleset.tracker(state.encounter), footer=ruleset.name, key="tracker")}


def waiting(state: ChannelState) -> list[Report]:
    return ruleset_of(state.encounter).waiting(state.encounter) if state.encounter else []


def snapshot(state: ChannelState) -> dict[str, Any]:
    if state.encounter is None:
        return {"turn": None, "combatants": {}}
    return ruleset_of(state.encounter).snapshot(state.encounter)


def deadlines(state: ChannelState) -> dict[int, float]:
    """When each open prompt's default will answer, if a deadline is set."""
    if state.encounter is None or DEADLINE.of(state.encounter) == "off":
        return {}
    seconds = read_seconds(DEADLINE.of(state.encounter))
    return {prompt.id: prompt.opened + seconds for prompt in state.encounter.prompts}
