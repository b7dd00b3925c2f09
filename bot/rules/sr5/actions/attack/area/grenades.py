"""A grenade that has landed, and the interrupts of those near it."""

import math

from msgspec.structs import replace

from bot.geometry.paths import Path
from bot.geometry.squares import Square
from bot.model.encounter import ASK, Option
from bot.model.names import slug
from bot.model.terms import Term
from bot.model.wording import listed
from bot.rules.common.on_the_map.routes import Routes
from bot.rules.common.on_the_map.sight import is_in_the_open, kept_from_players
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
from bot.rules.sr5.mechanics.magic.planes import has_a_body
from bot.rules.sr5.mechanics.movement import metres_left, move
from bot.rules.sr5.mechanics.needs import Situation, unmet_need
from bot.rules.sr5.mechanics.pools import action_test, attribute_pool, skill_pool
from bot.rules.sr5.mechanics.possum import sprung
from bot.rules.sr5.mechanics.travel import allowance, travel
from bot.rules.sr5.rows.actions import ACTS, ActRow
from bot.rules.sr5.rows.gear import WARHEADS
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import Detonation
from bot.rules.sr5.state.field import Grenade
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
        blasts.find_the_unseen(fight, grenade)
        fight.note(f"Near where it lands: {who_is_near(fight.encounter, grenade)}.")
    blank = Strike(
        key=grenade.id,
        stage=Stage.FUSE,
        attacker=grenade.thrower,
        target=grenade.thrower,
        kind="blast",
        grenade=grenade.id,
    )
    for target_id in positions_in(fight.encounter).from_blast(grenade):
        if not has_a_body(fight[target_id]):
            continue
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
    away = positions_in(fight.encounter).from_blast(grenade).get(who.id)
    if away is None:
        # Only the vehicle that they are in is near it.
        return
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
    if left < (1 if row is RUN else _metres_to(fight.encounter, who.id, grenade)):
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
    is_on_the_map = grenade.at and fight.encounter.square_of(who.id)
    if row is RUN and is_on_the_map:
        path = _way_to_safety(fight, who.id, grenade, run)
        fight.note(f"{who.name} runs {math.ceil(path.metres)} m from the {grenade.name}, to {path.end}.")
        travel(fight, who.id, path, interrupting=True)
        return
    if row is RUN:
        metres = metres_left(fight, who.id) if run is None else run
        fight.note(f"{who.name} runs {metres} m from the {grenade.name}.")
        move(fight, who.id, metres, interrupting=True)
        blasts.step_away(fight, who.id, metres, fight.encounter.field.grenades)
        return
    if way := _way_to(fight.encounter, who.id, grenade):
        travel(fight, who.id, way, interrupting=True)
        grenade = live(fight, grenade.id) or grenade
    else:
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


def _way_to(encounter: Encounter, combatant_id: int, grenade: Grenade) -> Path | None:
    """None unless both are on the map."""
    if grenade.at is None or not encounter.square_of(combatant_id):
        return None
    return Routes(encounter, combatant_id).to(grenade.at)


def _metres_to(encounter: Encounter, combatant_id: int, grenade: Grenade) -> float:
    if grenade.at is None or not encounter.square_of(combatant_id):
        return positions_in(encounter).from_blast(grenade)[combatant_id]
    way = _way_to(encounter, combatant_id, grenade)
    return way.metres if way else math.inf


def _way_to_safety(fight: Fight, combatant_id: int, grenade: Grenade, metres: int | None) -> Path:
    """To the nearest square that is clear of it, or else as far from it as they can get."""
    routes, blast = Routes(fight.encounter, combatant_id), grenade.at
    assert blast, "only a grenade on the map is fled across it"
    if metres is not None:
        return routes.away_from([blast], metres)

    def is_clear(square: Square) -> bool:
        is_beyond = routes.ground.terrain.metres(blast, square) > grenade.farthest
        return is_beyond or not is_in_the_open(routes.ground, blast, square)

    left = allowance(fight, combatant_id).most
    return routes.to_nearest(is_clear, left) or routes.away_from([blast], left)


def grenade_text(encounter: Encounter, grenade: Grenade) -> str:
    where = f" at {grenade.at}" if grenade.at else ""
    return f"A {grenade.name}{where} near {who_is_near(encounter, grenade)} {fuse_text(grenade)}"


def who_is_near(encounter: Encounter, grenade: Grenade) -> str:
    near, unknown = positions_in(encounter).from_blast(grenade), kept_from_players(encounter)
    known = (f"{encounter.combatants[each].name} ({near[each]} m)" for each in near if each not in unknown)
    return listed(known) or ("nobody in sight" if unknown else "nobody")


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
