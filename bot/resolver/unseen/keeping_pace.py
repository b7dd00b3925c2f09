"""What a step of the seen fight means for the unseen, which only the GM is told."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from bot.model.people import REFEREE
from bot.model.record import Note, Report
from bot.model.step import Context, Outcome
from bot.model.wording import listed
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.resolver.state import ChannelState
from bot.resolver.unseen.naming import named_apart
from bot.rules.common.panels.acting import actions_opener

MOST_OPENERS = 4


def veiled(reports: Iterable[Report]) -> tuple[Report, ...]:
    """For the GM alone. Their buttons go, since what those would amend is not kept."""
    return tuple(
        each
        if each.private
        else replace(
            each, veiled=True, private=True, discreet=False, replaces=False, key="", offers=(), pings=()
        )
        for each in reports
    )


def kept_pace(before: Encounter, outcome: Outcome[ChannelState], context: Context) -> Outcome[ChannelState]:
    after: Any = outcome.state.encounter
    if after is None or not after.unseen or after == before:
        return outcome
    after, reports = with_names_yielded(after)
    # A deadline has a GM's powers, but the unseen's dice must not show in its answer.
    is_gm = context.caller.is_gm and context.caller != REFEREE
    if after.turn_id != before.turn_id:
        paced = ruleset_of(after).unseen.keep_pace(_unseen_alone(before, after), after, context)
        after = replace(after, unseen=paced.state.combatants)
        if is_gm:
            reports += veiled(paced.reports)
            outcome = replace(outcome, rolls=outcome.rolls + paced.rolls)
        reports += _reminder(after)
    outcome = replace(outcome, reports=(*outcome.reports, *(replace(each, to_gm=True) for each in reports)))
    return outcome.with_state(replace(outcome.state, encounter=after))


def with_names_yielded(encounter: Any) -> tuple[Any, tuple[Report, ...]]:
    """A newcomer may take an unseen NPC's name, since a refusal would give it away."""
    unseen = list(encounter.unseen.values())
    renamed = named_apart(unseen, list(encounter.combatants.values()))
    changes = listed(
        f"{old.name} is now {new.name}"
        for old, new in zip(unseen, renamed, strict=True)
        if old.name != new.name
    )
    told = Report(title="Unseen NPCs make way", entries=(Note(f"The name is taken, so {changes}."),))
    return replace(encounter, unseen={who.id: who for who in renamed}), veiled([told] if changes else [])


def _unseen_alone(before: Encounter, after: Any) -> Any:
    """At the time that it was before the step."""
    blank: Any = ruleset_of(before).start()
    clock = {field: getattr(before, field) for field in ruleset_of(before).unseen.clock}
    return replace(blank, combatants=after.unseen, settings=before.settings, **clock)


def _reminder(encounter: Encounter) -> tuple[Report, ...]:
    """Those who would have had their turn by the end of this one."""
    order = ruleset_of(encounter).unseen.yet_to_act(encounter.with_unseen())
    due = list(takewhile(lambda who: who.unseen, (who for who in order if who.id != encounter.actor)))
    if not due:
        return ()
    note = Note(
        "Their turn passes in silence unless you act with them before the next. An attack shows them."
    )
    offers = (replace(actions_opener(who.id), label=f"{who.name}…") for who in due[:MOST_OPENERS])
    title = f"Unseen, and ready: {listed(who.name for who in due)}"
    return (Report(title=title, entries=(note,), offers=tuple(offers), private=True),)
