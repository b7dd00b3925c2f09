"""A grenade that has landed, and the interrupts of those near it."""

from msgspec.structs import replace

from bot.model.encounter import ASK, Option
from bot.model.names import slug
from bot.model.terms import Term
from bot.model.wording import listed
from bot.rules.sr5.actions.attack.area import blasts
from bot.rules.sr5.actions.attack.area.blasts import THRESHOLD, blow_at, lies_waiting, live, place, scattered
from bot.rules.sr5.actions.attack.resolution.defend import roll_defense
from bot.rules.sr5.actions.attack.resolution.defense_choice import (
    can_defend,
    choose,
    choose_defense,
    is_unaware,
)
from bot.rules.sr5.engine.fight import Fight, Waiting
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.budget import interrupt_problem, take_interrupt
from bot.rules.sr5.mechanics.declaration import Declaration
from bot.rules.sr5.mechanics.distances import Range, range_for
from bot.rules.sr5.mechanics.effects import fall_prone
from bot.rules.sr5.mechanics.environment import environment
from bot.rules.sr5.mechanics.gate import why_barred
from bot.rules.sr5.mechanics.holds import break_off
from bot.rules.sr5.mechanics.movement import metres_left, move
from bot.rules.sr5.mechanics.needs import Situation, unmet_need
from bot.rules.sr5.mechanics.pools import action_test, attribute_pool, skill_pool
from bot.rules.sr5.mechanics.possum import sprung
from bot.rules.sr5.rows.actions import ACTS, ActRow
from bot.rules.sr5.rows.gear import WARHEADS
from bot.rules.sr5.state.encounter import Detonation, Encounter, Grenade
from bot.rules.sr5.state.strike import Stage, Strike
from bot.rules.sr5.state.weapon import Weapon

RUN, DIVE, RETURN = ACTS["run-for-your-life"], ACTS["dive-on-the-grenade"], ACTS["right-back-at-ya"]
REACTIONS = (RUN, DIVE, RETURN)
STAY = Option("plain", "Defend: stay put")
CATCH_THRESHOLD = 2
RETURN_DICE = -2
CAUGHT = Weapon(name="returned grenade", category="standard-grenade")
UNCATCHABLE = frozenset(row.id for row in WARHEADS if row.rocket)


def arrive(fight: Fight, grenade: Grenade) -> None:
    """Everyone near may react, and then it goes off or lies waiting."""
    place(fight, grenade)
    if not lies_waiting(grenade):
        fight.note(f"Near where it lands: {_near(fight.encounter, grenade)}.")
    blank = Strike(
        key=grenade.id,
        stage=Stage.FUSE,
        attacker=grenade.thrower,
        target=grenade.thrower,
        kind="blast",
        grenade=grenade.id,
    )
    for target_id in positions_in(fight.encounter).from_blast(grenade):
        key = f"flee {grenade.id}>{target_id}"
        fleeing = replace(blank, key=key, stage=Stage.FLEE, target=target_id, question=key)
        takes_by_surprise = not lies_waiting(grenade) and blow_at(fight, grenade, target_id)
        fight.queue(sprung(fight, fleeing) if takes_by_surprise else fleeing)
    fight.queue(blank)


def impact(fight: Fight, strike: Strike) -> None:
    """A motion sensor makes it an opposed attack on the first target."""
    grenade, hits = live(fight, strike.grenade), 0
    if grenade is None:
        return
    if strike.glitch == "critical":
        fight.note(f"It goes off in {fight[strike.attacker].name}'s hand.", tone="bad")
        blasts.explode(fight, [positions_in(fight.encounter).moved_to(grenade, {strike.attacker: 0})])
        return
    if strike.hits and can_defend(fight, fight[strike.target]):
        hits = roll_defense(fight, strike, choose_defense(fight, strike))
    if hits >= strike.hits:
        grenade = scattered(fight, grenade.id, strike.attacker, grenade, 0, factor=2 if strike.glitch else 1)
    arrive(fight, grenade)


def flee(fight: Fight, strike: Strike) -> None:
    """A grenade that lies waiting holds nobody up: its card keeps the buttons."""
    grenade, who = live(fight, strike.grenade), fight[strike.target]
    if grenade is None or not blow_at(fight, grenade, who.id) or is_unaware(fight, strike):
        return
    if lies_waiting(grenade) and who.standing_order == ASK:
        return
    away = positions_in(fight.encounter).from_blast(grenade)[who.id]
    rows = [row for row in REACTIONS if not reaction_problem(fight, who.id, grenade, row)]
    options = [STAY, *(Option(row.id, reaction_label(row)) for row in rows)]
    picked = choose(fight, strike, options, "blast", f"{who.name} is {away} m from the {grenade.name}")
    if picked != STAY.id:
        take_interrupt(fight, who.id, ACTS[picked].name, ACTS[picked].initiative)
        react(fight, who.id, grenade, ACTS[picked])
    elif rows and who.standing_order == ASK:
        fight.note(f"{who.name} waits it out, {away} m away.", detail=True)


def fuse(fight: Fight, strike: Strike) -> None:
    if any(other.grenade == strike.grenade for other in fight.exchange.strikes):
        raise Waiting
    grenade = live(fight, strike.grenade)
    if grenade and lies_waiting(grenade):
        announce_waiting(fight, grenade)
    elif grenade:
        blasts.explode(fight, [grenade])


def detonate(fight: Fight, request: Detonation) -> None:
    due = list(filter(None, (live(fight, each) for each in request.grenades)))
    fight.revise(title=f"{listed(each.name for each in due)}: the timer runs out")
    blasts.explode(fight, due)


def announce_waiting(fight: Fight, grenade: Grenade) -> None:
    fight.verdict(grenade_text(fight.encounter, grenade), "warning")


def reaction_label(row: ActRow) -> str:
    return f"{row.name} (−{row.initiative})"


def reaction_problem(fight: Fight, combatant_id: int, grenade: Grenade, row: ActRow) -> str:
    who, left = fight[combatant_id], metres_left(fight, combatant_id)
    if not who.traits.on_foot:
        return f"{row.name} is for a person, and {who.name} is not one."
    if refusal := why_barred(fight.encounter, who, "action", "interrupt", *row.deeds):
        return refusal
    # Release 0.2.0 stored only the name.
    warhead = grenade.warhead or slug(grenade.name)
    if row is not RUN and (grenade.trigger == "spell" or warhead in UNCATCHABLE):
        return f"A {grenade.name} cannot be smothered or thrown back. Try {RUN.name}."
    if row is not RUN and grenade.smothered_by is not None:
        return f"{fight[grenade.smothered_by].name} is lying on it."
    if row is RETURN and _catching(grenade) in who.this_turn.used:
        return f"{who.name} has fumbled that grenade already this round. Try {RUN.name}."
    if left < (1 if row is RUN else positions_in(fight.encounter).from_blast(grenade)[who.id]):
        return f"{who.name} has too little movement left this round for {row.name.rstrip('!')}."
    return unmet_need(row, Situation(fight, who)) or interrupt_problem(
        fight, who.id, row.name, row.initiative
    )


def react(
    fight: Fight,
    combatant_id: int,
    grenade: Grenade,
    row: ActRow,
    declared: Declaration | None = None,
    *,
    run: int | None = None,
    at: dict[int, int] | None = None,
) -> None:
    """`run` is how far to flee, and `at` is where to throw it back. The interrupt is paid for already."""
    who = fight[combatant_id]
    break_off(fight, who.id)
    if row is RUN:
        metres = metres_left(fight, who.id) if run is None else run
        fight.note(f"{who.name} runs {metres} m from the {grenade.name}.")
        move(fight, who.id, metres, interrupting=True)
        blasts.step_away(fight, who.id, metres, fight.encounter.field.grenades)
        return
    if away := positions_in(fight.encounter).from_blast(grenade)[who.id]:
        move(fight, who.id, away, interrupting=True)
    grenade = positions_in(fight.encounter).with_metres(grenade, {who.id: 0})
    if row is DIVE:
        fall_prone(fight, who.id)
        place(fight, replace(grenade, smothered_by=who.id))
        fight.note(f"{who.name} dives on it, and will take the whole blast.")
    else:
        foe = grenade.thrower in fight and grenade.thrower != who.id
        place(
            fight, _thrown_back(fight, who.id, grenade, declared, at or ({grenade.thrower: 0} if foe else {}))
        )


def grenade_text(encounter: Encounter, grenade: Grenade) -> str:
    return f"A {grenade.name} near {_near(encounter, grenade)} {fuse_text(grenade)}"


def _near(encounter: Encounter, grenade: Grenade) -> str:
    near = positions_in(encounter).from_blast(grenade)
    return (
        listed(f"{encounter.combatants[each].name} ({metres} m)" for each, metres in near.items()) or "nobody"
    )


def fuse_text(grenade: Grenade) -> str:
    if grenade.trigger != "timer":
        return "waits to be set off"
    when = f"on {grenade.count}" if grenade.count else "as its first pass ends"
    return f"goes off in round {grenade.turn}{'' if grenade.count else ','} {when}"


def _catching(grenade: Grenade) -> str:
    return f"catch {grenade.id}"


def _thrown_back(
    fight: Fight, combatant_id: int, grenade: Grenade, declared: Declaration | None, at: dict[int, int]
) -> Grenade:
    who, key = fight[combatant_id], f"return {grenade.id}>{combatant_id}"
    if grenade.trigger == "motion":
        fight.note(f"{who.name} reaches it, and finds that it has a motion sensor.", tone="bad")
        return grenade
    if not action_test(
        fight,
        f"{key} catch",
        who.id,
        attribute_pool(who, "agility"),
        threshold=CATCH_THRESHOLD,
        label="catch",
    ).passed:
        fight.change_this_turn(who.id, used=(*who.this_turn.used, _catching(grenade)))
        fight.note(f"{who.name} fumbles the catch, and is right on top of it.", tone="bad")
        return grenade
    pool = skill_pool(who, "throwing", "agility").plus(
        Term("hurried", RETURN_DICE),
        environment(
            fight.encounter.scene, who.abilities.vision, _range_back(fight, who.id, next(iter(at), None))
        ),
    )
    roll = action_test(
        fight,
        key,
        who.id,
        pool,
        declared,
        limit=who.physical_limit,
        threshold=THRESHOLD,
        scopes={"attack", "ranged-attack", "sight"},
        kind="attack",
        label="throw",
    )
    where = f"back at {listed(fight[each].name for each in at)}" if at else "clear of everyone"
    fight.note(f"{who.name} throws it {where}.", tone="good")
    # Whoever holds a manual trigger keeps it.
    thrower = grenade.thrower if grenade.trigger == "manual" else who.id
    returned = replace(positions_in(fight.encounter).moved_to(grenade, at), scatter=1, thrower=thrower)
    return returned if roll.passed else scattered(fight, key, who.id, returned, roll.scored)


def _range_back(fight: Fight, combatant_id: int, target_id: int | None) -> Range:
    if target_id is None:
        return Range()
    who, trial = fight[combatant_id], fight.scratch()
    # The interrupt is spent by now, so a throw that is too long counts as extreme.
    trial.force = True
    return range_for(trial, who, CAUGHT, positions_in(fight.encounter).distance(who.id, target_id))
