"""Moving the fight on: phases, passes and Combat Turns."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.requests import Delay
from bot.rules.common.roster import find_actor
from bot.rules.common.settings import AUTO_END
from bot.rules.common.turn_order import require_may_move_on
from bot.rules.sr5.cards.action_buttons import has_opening
from bot.rules.sr5.cards.exchange import publish
from bot.rules.sr5.cards.phase import announce_phase
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import advance_all, begin
from bot.rules.sr5.mechanics.budget import SIMPLE_ACTIONS
from bot.rules.sr5.mechanics.cleanup import tidy
from bot.rules.sr5.mechanics.effect_ticks import end_of_turn
from bot.rules.sr5.mechanics.effects import alter_effect, end_effects
from bot.rules.sr5.mechanics.initiative import roll_initiative, takes_phases, yet_to_act
from bot.rules.sr5.state.combatant import Budget, ThisTurn
from bot.rules.sr5.state.encounter import PASS_COST, BeforeImage, Detonation, Exchange, Turn, packed
from bot.rules.sr5.state.strike import Strike


def next_phase(fight: Fight) -> None:
    require_may_move_on(fight.encounter, fight.caller, "phase")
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
        raise Refusal(f"{who.name} can delay only in their own phase.{waiting}")
    if who.budget.simple:
        fight.note(f"{who.name} has used some of this phase already.", tone="warning")
    fight.change_initiative(who.id, delay="holding")
    fight.note("They take it by acting at any time before their next phase, at −1 die.")
    fight.report(f"{who.name} holds their action")
    next_phase(fight)


def end_if_spent(fight: Fight) -> None:
    """The auto-end setting."""
    encounter = fight.encounter
    actor = encounter.combatants.get(encounter.actor or 0)
    if (
        actor
        and AUTO_END.is_on(encounter)
        and not encounter.prompts
        and (actor.budget.simple >= SIMPLE_ACTIONS or not actor.is_up)
        and not has_opening(fight)
    ):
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
    _end_phase(fight)
    if not (fight.encounter.turn.number and (_begin_next_in_pass(fight) or _begin_next_pass(fight))):
        _begin_turn(fight)
        # Everyone with a score may be sitting out the first pass.
        if not _begin_next_in_pass(fight):
            _begin_next_pass(fight)
    announce_phase(fight)


def hand_on(fight: Fight) -> None:
    """The actor has left the fight. Whoever is next in this pass is up; nothing else moves on."""
    fight.update(actor=None)
    if waiting := yet_to_act(fight.encounter):
        _begin_phase(fight, waiting[0].id)
        announce_phase(fight)


def _end_phase(fight: Fight) -> None:
    encounter = fight.encounter
    # Those who fired in the actor's volley have had their phase too.
    volleys = [each for each in encounter.volleys(encounter.actor) if each.before.turn == encounter.turn]
    together = {
        member
        for volley in volleys
        for member in volley.actors
        if member in fight and fight[member].budget.attacks
    }
    for who in fight.everyone:
        if who.id != encounter.actor and who.id not in together and who.initiative.delay != "acting":
            continue
        if who.id != encounter.actor and not who.initiative.acted:
            _refresh(fight, who.id)
        fight.change_initiative(
            who.id,
            acted=who.initiative.acted or who.initiative.delay != "acting" or who.id == encounter.actor,
            delay="" if who.initiative.delay == "acting" else who.initiative.delay,
        )
        end_effects(fight, who.id, lambda effect: effect.ends == "this-phase")
        hold = encounter.hold_of(who)
        if (
            hold
            and hold.kind == "subdue"
            and hold.holder == who.id
            and hold.kept != encounter.turn.phase
            and who.initiative.delay != "holding"
        ):
            fight.swap_hold(hold, None)
            fight.note(f"{who.name} did not keep up the hold, and {fight[hold.held].name} is free.")
    fight.update(actor=None)


def _begin_next_in_pass(fight: Fight) -> bool:
    while True:
        waiting = yet_to_act(fight.encounter)
        count = max((fight.score(each.id) for each in waiting), default=None)
        timers = [
            g
            for g in fight.encounter.field.grenades
            if g.trigger == "timer" and g.turn <= fight.encounter.turn.number
        ]
        due = [each for each in timers if count is None or each.count >= count]
        if not due:
            break
        first = max(each.count for each in due)
        begin(fight, [], Detonation(grenades=tuple(each.id for each in due if each.count == first)))
        publish(fight)
    if waiting:
        _begin_phase(fight, waiting[0].id)
    return bool(waiting)


def _begin_phase(fight: Fight, actor_id: int) -> None:
    fight.update(actor=actor_id, turn=replace(fight.encounter.turn, phase=fight.context.ids.next()))
    who = fight[actor_id]
    owed = SIMPLE_ACTIONS if who.has("changing-feed") else 0
    fight.change_initiative(actor_id, delay="")
    fight.change(actor_id, budget=Budget(simple=owed, free=who.budget.free))
    for each in fight.everyone:
        if actor_id in (each.id, each.driver):
            _refresh(fight, each.id)


def _refresh(fight: Fight, combatant_id: int) -> None:
    fight.change(combatant_id, defenses=0)
    end_effects(fight, combatant_id, lambda effect: effect.ends == "phase-start")
    for effect in fight[combatant_id].effects:
        if effect.ends == "next-phase":
            alter_effect(fight, combatant_id, effect, ends="this-phase")


def _begin_next_pass(fight: Fight) -> bool:
    """False, with nothing changed, if nobody would have a phase in it."""
    if not any(
        takes_phases(fight.encounter, who) and fight.score(who.id) > PASS_COST for who in fight.everyone
    ):
        return False
    turn = fight.encounter.turn
    fight.update(turn=replace(turn, initiative_pass=turn.initiative_pass + 1))
    for who in fight.everyone:
        fight.change_initiative(who.id, acted=False)
        # Running takes the Free Action of every pass.
        fight.change(who.id, budget=Budget(free=int(who.has("running"))))
    return _begin_next_in_pass(fight)


def _begin_turn(fight: Fight) -> None:
    number = fight.encounter.turn.number
    if number:
        end_of_turn(fight)
        if fight.encounter.field.zones:
            fight.note("The suppressive fire ends.")
        fight.change_field(zones=())
        tidy(fight)
        if fight.entries:
            fight.report(f"Combat Turn {number} ends")
        for who in fight.everyone:
            fight.change_initiative(who.id, rolled=None, acted=False, delay="")
            fight.change(who.id, budget=Budget(), this_turn=ThisTurn(), openings=())
    spent = map(_only_to_repeat, fight.encounter.exchanges)
    fight.update(turn=Turn(number + 1, 1, fight.encounter.turn.phase), kept=tuple(map(packed, spent)))
    # A score that was typed in before the first Turn stands.
    roll_initiative(fight, [who.id for who in fight.everyone if who.initiative.rolled is None])


def _only_to_repeat(exchange: Exchange) -> Exchange:
    """Of an earlier Combat Turn's exchange, only what its Again button needs is kept."""
    aimed = tuple(
        Strike(key="", stage="", attacker=each.attacker, target=each.target) for each in exchange.defended
    )
    before = BeforeImage(combatants={}, turn=exchange.before.turn)
    return replace(exchange, entries=(), unused=(), defended=aimed, answers={}, before=before)
