"""Plays out what is under way in a fight that is about to end."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.record import Note, Report, Row
from bot.model.requests import SettlePrompts, WindUp
from bot.model.step import Context, Outcome
from bot.model.wording import listed
from bot.resolver.resolve import resolve
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.resolver.state import ChannelState
from bot.rules.common.recovery import HasRecovery


def wound_up(state: ChannelState, context: Context) -> Outcome[ChannelState]:
    """Whatever goes wrong with this, the fight can still be ended."""
    has_own_way = isinstance(ruleset_of(state.require_encounter()), HasRecovery)
    try:
        outcome = resolve(state, WindUp(), context) if has_own_way else _settled(state, context)
    except Refusal as refusal:
        note = Note(refusal.text, refusal.secret, tone="warning")
        return Outcome(state, (Report(title="What was under way could not be played out", entries=(note,)),))
    return replace(outcome, reports=tuple(replace(each, offers=(), pings=()) for each in outcome.reports))


def _settled(state: ChannelState, context: Context) -> Outcome[ChannelState]:
    """Every open question gets its default. One default may open another."""
    total = Outcome(state)
    while prompts := total.state.require_encounter().prompts:
        step = resolve(total.state, SettlePrompts(tuple(each.id for each in prompts)), context)
        if step.state == total.state:
            break
        total = Outcome(step.state, total.reports + step.reports, total.rolls + step.rolls)
    return replace(total, reports=(*total.reports, *_left_to_the_gm(total.state.require_encounter())))


def _left_to_the_gm(encounter: Encounter) -> list[Report]:
    saved = {who.name for who in encounter.combatants.values() if who.character}
    notes = [
        Note(f"{row.name} is left with {listed(row.effects)}.", tone="warning")
        for row in ruleset_of(encounter).tracker(encounter).entries
        if isinstance(row, Row) and row.name in saved and row.effects
    ]
    way_out = Note("A saved sheet keeps its wounds, and what goes on doing damage. Other effects end here.")
    return [Report(title="As the fight ends", entries=(*notes, way_out))] if notes else []
