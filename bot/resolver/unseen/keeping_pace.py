"""What a step of the seen fight means for the unseen, which only the GM is told, and the reverse."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from bot.model.people import REFEREE
from bot.model.record import Note, Report, Roll
from bot.model.step import Context, Outcome
from bot.model.wording import listed
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.resolver.state import ChannelState
from bot.resolver.unseen.naming import named_apart
from bot.resolver.unseen.settling import settled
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
    if after is None or not (before.unseen or after.unseen) or after == before:
        return outcome
    after, reports = with_names_yielded(after)
    # A deadline has a GM's powers, but the unseen's dice must not show in its answer.
    is_gm = context.caller.is_gm and context.caller != REFEREE
    secret_rolls: tuple[Roll, ...] = ()
    if after.unseen and after.turn_id != before.turn_id:
        paced = ruleset_of(after).unseen.keep_pace(_unseen_alone(before, after), after, context)
        unseen = {key: who for key, who in paced.state.combatants.items() if key not in after.combatants}
        after, secret_rolls = replace(after, unseen=unseen), paced.rolls
        reports += veiled(paced.reports) if is_gm else ()
    in_sight, out_of_sight = settled(before, after, context)
    after, secret_rolls = in_sight.state, secret_rolls + out_of_sight.rolls
    reports += veiled(out_of_sight.reports)
    if after.unseen and after.turn_id != before.turn_id:
        reports += _reminder(after)
    # The step's own secret cards have foretold these.
    public = {each.title for each in in_sight.reports}
    own = (each for each in outcome.reports if not (each.veiled and each.title in public))
    outcome = replace(
        outcome,
        reports=(*own, *in_sight.reports, *(replace(each, to_gm=True) for each in reports)),
        rolls=(*outcome.rolls, *in_sight.rolls, *(secret_rolls if is_gm else ())),
    )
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
    if not changes:
        return encounter, ()
    names = {old.name: new.name for old, new in zip(unseen, renamed, strict=True) if old.name != new.name}
    yielded = replace(
        encounter,
        combatants={key: _knowing(encounter, who, names) for key, who in encounter.combatants.items()},
        unseen={who.id: _knowing(encounter, who, names) for who in renamed},
    )
    return yielded, veiled([told])


def _knowing(encounter: Encounter, who: Any, names: dict[str, str]) -> Any:
    """With the new names of the unseen, as on a summoner's list. The newcomer's own master keeps the old."""
    ruleset = ruleset_of(encounter)
    own = {each.name for each in encounter.combatants.values() if ruleset.unseen.master_of(each) == who.id}
    return ruleset.preparing.after_renaming(who, {old: new for old, new in names.items() if old not in own})


def _unseen_alone(before: Encounter, after: Any) -> Any:
    """At the time that it was before the step."""
    blank: Any = ruleset_of(before).start()
    clock = {field: getattr(before, field) for field in ruleset_of(before).unseen.clock}
    seen = {key: who for key, who in before.combatants.items() if key in after.combatants}
    return replace(blank, combatants=after.unseen, unseen=seen, settings=before.settings, **clock)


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
