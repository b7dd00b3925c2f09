"""/combat next and /combat delay: moving the fight on, and announcing whose phase it is."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.model.requests import Delay
from bot.model.wording import listed
from bot.rules.common.roster import find_actor
from bot.rules.common.roster_commands import announce_departure
from bot.rules.common.settings import AUTO_END
from bot.rules.common.turn_order import require_may_move_on
from bot.rules.sr5.cards.action_buttons import end_turn_offer, has_opening
from bot.rules.sr5.cards.chase import round_card
from bot.rules.sr5.cards.exchange import publish
from bot.rules.sr5.cards.phase import announce_phase
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import advance_all, begin
from bot.rules.sr5.mechanics import phases
from bot.rules.sr5.mechanics.budget import SIMPLE_ACTIONS
from bot.rules.sr5.mechanics.cleanup import forget
from bot.rules.sr5.mechanics.initiative import yet_to_act
from bot.rules.sr5.mechanics.matrix.icons import change_presence
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Detonation


def next_phase(fight: Fight) -> None:
    require_may_move_on(fight.encounter, fight.caller)
    # A player's own defaults may open a question for someone else, and then the phase goes on.
    while own := tuple(
        p.id for p in fight.encounter.prompts if fight.caller.controls(fight[p.subject].player)
    ):
        _answer_by_default(fight, own)
    publish(fight)
    if not fight.encounter.prompts:
        move_on(fight)


def delay(fight: Fight, request: Delay) -> None:
    who = fight.operator(find_actor(fight.encounter, request.actor, fight.caller).id)
    if who.id != fight.encounter.actor:
        waiting = (
            " They are holding one already: to take it, simply act."
            if who.initiative.delay == "holding"
            else ""
        )
        raise Refusal(f"{who.name} can delay only in their own turn.{waiting}")
    if who.budget.simple:
        fight.note(f"{who.name} has used some of this turn already.", tone="warning")
    fight.change_initiative(who.id, delay="holding")
    fight.note("They take it by acting at any time before their next turn, at −1 die.")
    fight.report(f"{who.name} holds their action")
    next_phase(fight)


def end_if_spent(fight: Fight) -> None:
    """The auto-end setting, and IC that was run by its button."""
    encounter = fight.encounter
    actor = encounter.combatants.get(encounter.actor or 0)
    if actor and actor.matrix.tapped and actor.matrix.tapped == encounter.turn.phase:
        if not encounter.prompts:
            _end_ic_phase(fight, actor.id)
    elif (
        actor
        and AUTO_END.is_on(encounter)
        and not encounter.prompts
        and (actor.budget.simple >= SIMPLE_ACTIONS or not actor.is_up)
        and not has_opening(fight)
    ):
        move_on(fight)


def _end_ic_phase(fight: Fight, ic_id: int) -> None:
    """A new round would shut out Edge, so that waits for the GM if a player has just had to soak."""
    change_presence(fight, ic_id, tapped=0)
    attacks = [each for each in fight.encounter.exchanges if ic_id in each.actors][-1:]
    soakers = {roll.who for each in attacks for roll in each.rolls if roll.kind == "soak"}
    deciding = [who.name for who in fight.everyone if who.id in soakers and who.player and who.edge_left]
    if deciding and _is_last_of_the_round(fight):
        fight.note(f"Once it ends, {listed(deciding)} can no longer spend Edge on that.")
        fight.report("That was the round's last turn", offers=(end_turn_offer(fight),))
    else:
        move_on(fight)


def settle(fight: Fight, prompt_ids: tuple[int, ...]) -> None:
    _answer_by_default(fight, prompt_ids)
    publish(fight)


def _answer_by_default(fight: Fight, prompt_ids: tuple[int, ...]) -> None:
    for prompt in fight.encounter.prompts:
        if prompt.id in prompt_ids:
            fight.record_answer(prompt.action, prompt.stage, prompt.default)
    advance_all(fight)


def move_on(fight: Fight) -> None:
    """Nothing may be waiting."""
    phases.end_phase(fight)
    if not (fight.encounter.turn.number and (_begin_next_in_pass(fight) or _begin_next_pass(fight))):
        phases.begin_turn(fight)
        if chase := fight.encounter.chase:
            fight.reports.append(round_card(fight.encounter, chase))
        # Everyone with a score may be sitting out the first pass.
        if not _begin_next_in_pass(fight):
            _begin_next_pass(fight)
    announce_phase(fight)


def see_off(fight: Fight, leaving: Sequence[Combatant]) -> None:
    """They leave after the step is played, so whatever waited behind an attack of theirs goes on here."""
    for who in leaving:
        forget(fight, who.id)
    announce_departure(fight, leaving)
    advance_all(fight)
    publish(fight)


def hand_on(fight: Fight) -> None:
    """The actor has left the fight. Whoever is next in this pass is up; nothing else moves on."""
    fight.update(actor=None)
    if waiting := yet_to_act(fight.encounter):
        phases.begin_phase(fight, waiting[0].id)
        announce_phase(fight)


def _is_last_of_the_round(fight: Fight) -> bool:
    trial = fight.scratch()
    phases.end_phase(trial)
    return not (yet_to_act(trial.encounter) or phases.begin_pass(trial))


def _begin_next_in_pass(fight: Fight) -> bool:
    while due := phases.timers_due(fight.encounter):
        begin(fight, [], Detonation(grenades=due))
        publish(fight)
    if waiting := yet_to_act(fight.encounter):
        phases.begin_phase(fight, waiting[0].id)
    return bool(waiting)


def _begin_next_pass(fight: Fight) -> bool:
    return phases.begin_pass(fight) and _begin_next_in_pass(fight)
