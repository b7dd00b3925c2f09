"""Runs an exchange: its action first, then each strike stage by stage, until all are done or waiting."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model import requests
from bot.model.chase_requests import MakeManeuver
from bot.model.encounter import Prompt
from bot.model.imposed import without_stored_chase
from bot.model.step import RefusalWithWayOut
from bot.rules.common.limits import MAX_ZONES, require_room_to_wait
from bot.rules.sr5.actions import direct_damage, edge_actions, moving, reloading
from bot.rules.sr5.actions.acts import conjuring
from bot.rules.sr5.actions.acts.act import act
from bot.rules.sr5.actions.attack import declare
from bot.rules.sr5.actions.attack.area import grenades, suppression
from bot.rules.sr5.actions.attack.resolution import defend, follow_through, inflict, landing
from bot.rules.sr5.actions.chase import maneuvers
from bot.rules.sr5.actions.magic import casting, combat_spells
from bot.rules.sr5.actions.matrix import contest, forcing
from bot.rules.sr5.actions.matrix.play import matrix_action
from bot.rules.sr5.actions.on_the_road import imposed_on
from bot.rules.sr5.engine.fight import Fight, Waiting
from bot.rules.sr5.exchange.last_choices import remember_choices
from bot.rules.sr5.exchange.way_out import (
    BLIND_FIRE_LABEL,
    LUCKY_MOVE_LABEL,
    retyped_blind,
    retyped_with_lucky_move,
)
from bot.rules.sr5.mechanics.aiming import OutOfSight
from bot.rules.sr5.mechanics.cleanup import tidy
from bot.rules.sr5.mechanics.lasting import end_lapsed
from bot.rules.sr5.mechanics.training import NeedsLuckyMove
from bot.rules.sr5.mechanics.vehicles.handover import pass_on_feedback
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import BeforeImage, Detonation, Exchange, Play, packed
from bot.rules.sr5.state.strike import Stage, Strike

KEPT_EXCHANGES = 12
BY_ID = attrgetter("id")
PLAYS: dict[type[Play], Callable[[Fight, Any], None]] = {
    requests.Attack: declare.attack,
    requests.Suppress: suppression.suppress,
    requests.Act: act,
    requests.Move: moving.move,
    requests.Reload: reloading.reload,
    requests.Damage: direct_damage.damage,
    requests.Cast: casting.cast,
    requests.Summon: conjuring.summon,
    requests.MatrixAction: matrix_action,
    requests.SpendEdge: edge_actions.play,
    Detonation: grenades.detonate,
    MakeManeuver: maneuvers.maneuver,
}
STAGES: dict[Stage, Callable[[Fight, Strike], None]] = {
    Stage.NOTICE: defend.notice,
    Stage.DEFEND: defend.defend,
    Stage.CHOOSE_EFFECTS: inflict.choose_effects,
    Stage.LAND: landing.land,
    Stage.STRIKE_AGAIN: declare.strike_again,
    Stage.DUCK: suppression.duck,
    Stage.IMPACT: grenades.impact,
    Stage.FLEE: grenades.flee,
    Stage.FUSE: grenades.fuse,
    Stage.CAST: casting.cast_after_touch,
    Stage.OVERWHELM: combat_spells.overwhelm,
    Stage.DRAIN: casting.drain,
    Stage.MATRIX: contest.contest,
    Stage.MATRIX_AFTERMATH: contest.aftermath,
    Stage.FORCED_ACTION: forcing.forced_action,
}


def begin(fight: Fight, actors: Iterable[int], request: Play) -> None:
    found, ids = fight.encounter, tuple(actors)
    if isinstance(request, requests.Attack):
        # A button that version 0.2.0 drew may hold a chase that has since moved on.
        request = without_stored_chase(request)
    if isinstance(request, requests.Attack | requests.Suppress | requests.Cast):
        _require_room_to_wait(found)
    if isinstance(request, requests.Suppress) and len(found.field.zones) >= MAX_ZONES:
        raise Refusal(f"A fight holds at most {MAX_ZONES} zones of fire. They end with the round.")
    imposed = imposed_on(found, ids, request, fight.context.situate)
    before = BeforeImage(
        combatants={each: fight[each] for each in ids},
        field=found.field,
        scene=found.scene,
        turn=found.turn,
        actor=found.actor,
        placement=found.placement,
        open_doors=found.map.open_doors if found.map else (),
    )
    fight.begun = fight.context.ids.next()
    exchange = Exchange(id=fight.begun, actors=ids, request=request, imposed=imposed, before=before)
    run(fight, exchange, from_start=True)
    if len(fight.encounter.under_way) > len(found.under_way):
        # Any other action is refused only if it turns out to wait, since it may be what settles the rest.
        _require_room_to_wait(found)
    remember_choices(fight, ids, request)


def _require_room_to_wait(encounter: Encounter) -> None:
    waiting = encounter.under_way
    require_room_to_wait(len(waiting), sum(len(each.strikes) for each in waiting))


def advance_all(fight: Fight) -> None:
    """Move every waiting exchange on as far as it will go, oldest first, and bring its prompts up to date."""
    waiting = [each.id for each in fight.encounter.under_way]
    # A later one may settle an earlier, as a Push does a charge, so each may need another round.
    for _ in waiting:
        found = fight.encounter
        for exchange_id in waiting:
            if (exchange := fight.encounter.exchange(exchange_id)) and exchange.strikes:
                run(fight, exchange)
        if fight.encounter == found:
            return


def run(fight: Fight, exchange: Exchange, *, from_start: bool = False) -> None:
    """From the start, the rolls and answers that the exchange already has are used again."""
    found, outer_entries = fight.encounter, fight.entries
    fight.kept_rolls = {roll.key: roll for roll in (*exchange.unused, *exchange.rolls)}
    fight.entries = [] if from_start else list(exchange.entries)
    fight.enter(replace(exchange, strikes=(), defended=()) if from_start else exchange)
    if from_start:
        _play(fight, exchange.request)
        if fight.has_feedback:
            pass_on_feedback(fight)
        end_lapsed(fight)
    else:
        follow_through.keep_losses(fight)
    asked = _advance(fight)
    tidy(fight)
    done = replace(fight.exchange, entries=tuple(fight.entries), before=_with_touched(fight, found))
    if fight.kept_rolls:
        made = {roll.key for roll in done.rolls}
        done = replace(done, unused=tuple(roll for key, roll in fight.kept_rolls.items() if key not in made))
    fight.enter(None)
    fight.entries, fight.kept_rolls = outer_entries, {}
    store(fight, done, _numbered(fight, done.id, asked))
    if (
        from_start
        or done.id in fight.news
        or done.entries != exchange.entries
        or {p.id for p in fight.encounter.prompts} != {p.id for p in found.prompts}
    ):
        fight.news[done.id] = done


def store(fight: Fight, exchange: Exchange, prompts: Iterable[Prompt]) -> None:
    """Only what waits or has dice to amend is kept, and of the finished only the newest."""
    others = {each.id: each for each in fight.encounter.kept if each.id != exchange.id}
    waiting = {each.id for each in fight.encounter.under_way}
    for stale in [each for each in others if each not in waiting][: -KEPT_EXCHANGES + 1]:
        del others[stale]
    worth_keeping = exchange.strikes or exchange.defended or exchange.rolls
    kept = [*others.values(), packed(exchange)] if worth_keeping else others.values()
    open_prompts = [*(p for p in fight.encounter.prompts if p.action != exchange.id), *prompts]
    fight.update(
        kept=tuple(sorted(kept, key=BY_ID)),
        prompts=tuple(sorted(open_prompts, key=BY_ID)),
    )


def _play(fight: Fight, request: Play) -> None:
    try:
        PLAYS[type(request)](fight, request)
    except NeedsLuckyMove as refusal:
        raise RefusalWithWayOut(
            refusal.text, LUCKY_MOVE_LABEL, retyped_with_lucky_move(request, refusal)
        ) from None
    except OutOfSight as refusal:
        actors = ",".join(fight[each].name for each in fight.exchange.actors)
        raise RefusalWithWayOut(refusal.text, BLIND_FIRE_LABEL, retyped_blind(request, actors)) from None


def _advance(fight: Fight) -> list[Prompt]:
    """Go through the strikes until none moves. Returns what those that are left are asking."""
    while True:
        asked: dict[str, Prompt] = {}
        position, may_be_freed = 0, False
        while position < len(fight.exchange.strikes):
            waiting = _try_stage(fight, position)
            if waiting is None:
                # Those before it wait, perhaps for this very stage. They are tried on the next pass.
                may_be_freed = position > 0
                continue
            if waiting.prompt:
                asked.setdefault(waiting.prompt.stage, waiting.prompt)
            position += 1
        if not may_be_freed:
            return list(asked.values())


def _try_stage(fight: Fight, position: int) -> Waiting | None:
    """Run one strike's stage. What it queues takes its place, so one target is done before the next."""
    encounter = fight.encounter
    exchange = fight.exchange
    entries = len(fight.entries)
    rolls = len(fight.rolls)
    earlier, (strike, *later) = exchange.strikes[:position], exchange.strikes[position:]
    fight.revise(strikes=(*earlier, *later))
    try:
        if not follow_through.is_called_off(fight, strike):
            STAGES[strike.stage](fight, strike)
    except Waiting as waiting:
        fight.encounter = encounter
        fight.enter(exchange)
        del fight.entries[entries:], fight.rolls[rolls:]
        return waiting
    fight.revise(strikes=(*earlier, *fight.exchange.strikes[len(earlier) + len(later) :], *later))
    if fight.has_feedback:
        pass_on_feedback(fight)
    end_lapsed(fight)
    return None


def _with_touched(fight: Fight, found: Encounter) -> BeforeImage:
    """Add to the before-image whoever has now been changed or struck for the first time."""
    before, struck = fight.exchange.before, {strike.target for strike in fight.exchange.defended}
    touched = {
        key: was
        for key, was in found.combatants.items()
        if key not in before.combatants and (key in struck or fight[key] is not was)
    }
    return replace(before, combatants=before.combatants | touched) if touched else before


def _numbered(fight: Fight, exchange_id: int, asked: list[Prompt]) -> list[Prompt]:
    """A question that is still open keeps its id and its age."""
    known = {prompt.stage: prompt for prompt in fight.encounter.prompts if prompt.action == exchange_id}
    return [
        replace(prompt, id=old.id, opened=old.opened)
        if (old := known.get(prompt.stage))
        else replace(prompt, id=fight.context.ids.next(), opened=fight.context.now)
        for prompt in asked
    ]
