"""What begins and ends with a phase, an initiative pass and a Combat Turn."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import SIMPLE_ACTIONS
from bot.rules.sr5.mechanics.cleanup import tidy
from bot.rules.sr5.mechanics.clouds import linger
from bot.rules.sr5.mechanics.effect_ticks import end_of_turn
from bot.rules.sr5.mechanics.effects import alter_effect, end_effects
from bot.rules.sr5.mechanics.initiative import roll_initiative, takes_phases, yet_to_act
from bot.rules.sr5.mechanics.magic.power_upkeep import squeeze
from bot.rules.sr5.mechanics.magic.spell_effects import spells_as_round_ends
from bot.rules.sr5.mechanics.matrix.hosts import launch_ic
from bot.rules.sr5.mechanics.matrix.resonance import storm_again
from bot.rules.sr5.mechanics.vehicles.unattended import vehicles_as_round_ends
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import BeforeImage, Exchange, packed
from bot.rules.sr5.state.strike import Stage, Strike
from bot.rules.sr5.state.turns import PASS_COST, Budget, ThisTurn, Turn


def begin_phase(fight: Fight, actor_id: int) -> None:
    fight.update(actor=actor_id, turn=replace(fight.encounter.turn, phase=fight.context.ids.next()))
    who = fight[actor_id]
    owed = SIMPLE_ACTIONS if who.has("changing-feed") else 0
    fight.change_initiative(actor_id, delay="")
    fight.change(actor_id, budget=Budget(simple=owed, free=who.budget.free))
    for each in fight.everyone:
        if actor_id in (each.id, each.driver):
            _refresh(fight, each.id)
    if who.effects:
        squeeze(fight, actor_id)
        storm_again(fight, actor_id)


def end_phase(fight: Fight) -> None:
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
        cut_in = who.initiative.delay in ("acting", "springing")
        if who.id != encounter.actor and who.id not in together and not cut_in:
            continue
        if who.id != encounter.actor and not who.initiative.acted:
            _refresh(fight, who.id)
        fight.change_initiative(
            who.id,
            acted=who.initiative.acted or who.initiative.delay != "acting" or who.id == encounter.actor,
            delay="" if cut_in else who.initiative.delay,
        )
        for each in fight.everyone:
            if who.id in (each.id, each.driver):
                end_effects(fight, each.id, lambda effect: effect.ends == "this-phase")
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


def begin_pass(fight: Fight) -> bool:
    """False, with nothing changed, if nobody would have a phase in it."""
    if not any(
        takes_phases(fight.encounter, who) and fight.score(who.id) > PASS_COST for who in fight.everyone
    ):
        return False
    turn = fight.encounter.turn
    fight.update(turn=replace(turn, initiative_pass=turn.initiative_pass + 1))
    ready_for_pass(fight)
    return True


def ready_for_pass(fight: Fight) -> None:
    for who in fight.everyone:
        fight.change_initiative(who.id, acted=False)
        # Running takes the Free Action of every pass.
        fight.change(who.id, budget=Budget(free=int(who.has("running"))))


def begin_turn(fight: Fight) -> None:
    number = fight.encounter.turn.number
    if number:
        vehicles_as_round_ends(fight)
        end_of_turn(fight)
        spells_as_round_ends(fight)
        linger(fight)
        if fight.encounter.field.zones:
            fight.note("The suppressive fire ends.")
        fight.change_field(zones=())
        tidy(fight)
        if fight.entries:
            fight.report(f"Round {number} ends")
        for who in fight.everyone:
            fight.change_initiative(who.id, rolled=None, acted=False, delay="")
            fight.change(who.id, budget=Budget(), this_turn=ThisTurn(), openings=())
    else:
        for who in fight.everyone:
            fight.change_this_turn(who.id, countered=0)
    spent = map(_only_to_repeat, fight.encounter.exchanges)
    fight.update(turn=Turn(number + 1, 1, fight.encounter.turn.phase), kept=tuple(map(packed, spent)))
    launch_ic(fight)
    # A score that was typed in before the first Turn stands.
    roll_initiative(fight, [who.id for who in fight.everyone if who.initiative.rolled is None])


def timers_due(encounter: Encounter) -> tuple[str, ...]:
    """The ids of the grenades that go off next, together, if any do before the next phase."""
    next_score = max((encounter.score(each) or 0 for each in yet_to_act(encounter)), default=None)
    due = [
        each
        for each in encounter.field.grenades
        if each.trigger == "timer"
        and each.turn <= encounter.turn.number
        and (next_score is None or each.count >= next_score)
    ]
    first = max((each.count for each in due), default=None)
    return tuple(each.id for each in due if each.count == first)


def _refresh(fight: Fight, combatant_id: int) -> None:
    fight.change(combatant_id, defenses=0)
    end_effects(fight, combatant_id, lambda effect: effect.ends == "phase-start")
    for effect in fight[combatant_id].effects:
        if effect.ends == "next-phase":
            alter_effect(fight, combatant_id, effect, ends="this-phase")


def _only_to_repeat(exchange: Exchange) -> Exchange:
    """Of an earlier Combat Turn's exchange, only what its Again button needs is kept."""
    aimed = tuple(
        Strike(key="", stage=Stage.OVER, attacker=each.attacker, target=each.target)
        for each in exchange.defended
    )
    before = BeforeImage(combatants={}, turn=exchange.before.turn)
    return replace(exchange, entries=(), unused=(), defended=aimed, answers={}, before=before)
