"""Throwing or launching a warhead, and the interrupts of those it lands among."""

from typing import Literal

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.encounter import Option
from bot.model.names import listed
from bot.model.requests import Acting
from bot.model.terms import Term
from bot.rules.sr5.attack import blasts
from bot.rules.sr5.attack.blasts import THRESHOLD, live, place, scattered
from bot.rules.sr5.attack.defend import count_defense, defense_pool
from bot.rules.sr5.attack.defense_choice import can_defend, choose, choose_defense, is_unaware
from bot.rules.sr5.attack.plan import Plan
from bot.rules.sr5.budget import charge, interrupt_problem, take_interrupt
from bot.rules.sr5.damage_code import read_damage
from bot.rules.sr5.effects import fall_prone
from bot.rules.sr5.fight import Fight, Waiting
from bot.rules.sr5.movement import metres_left, move
from bot.rules.sr5.pools import action_test, attribute_pool, skill_pool
from bot.rules.sr5.restrictions import Situation, unmet_need
from bot.rules.sr5.rows.actions import ACTS, SWITCHES, ActRow
from bot.rules.sr5.rows.gear import RANGES, WARHEADS
from bot.rules.sr5.state import Detonation, Grenade
from bot.rules.sr5.strike import Blow, Strike

Trigger = Literal["timer", "wireless", "manual", "motion"]
TRIGGERS: dict[str, Trigger] = {
    "timer": "timer",
    "wireless": "wireless",
    "manual-trigger": "manual",
    "motion-sensor": "motion",
}
RUN, DIVE, RETURN = ACTS["run-for-your-life"], ACTS["dive-on-the-grenade"], ACTS["right-back-at-ya"]
STAY = Option("plain", "Defend: stay put")
TIMER_DELAY = 10
CATCH_THRESHOLD = 2
RETURN_DICE = -2
ROCKET_SCATTER = 5


def launch(fight: Fight, thrower_id: int, plan: Plan, metres: dict[int, int]) -> None:
    shot = plan.shots[0]
    triggers = [TRIGGERS[each] for each in plan.switches if each in TRIGGERS]
    if len(triggers) > 1:
        raise Refusal("A grenade has one trigger: timer, wireless, manual trigger or motion sensor.")
    warhead = WARHEADS[shot.weapon.warhead]
    code = read_damage(warhead.damage)
    grenade = Grenade(
        id=f"{fight.exchange.id}.{thrower_id}",
        name=warhead.name,
        thrower=thrower_id,
        blow=Blow(parts=(Term(warhead.name.lower(), code.value),), track=code.track, ap=warhead.ap),
        trigger=triggers[0] if triggers else "wireless",
        metres=metres,
        fall_off=warhead.fall_off,
        radius=warhead.radius,
        scatter=ROCKET_SCATTER if warhead.rocket else RANGES[shot.weapon.category].scatter or 1,
        turn=fight.encounter.turn.number + 1,
        count=fight.score(thrower_id) - TIMER_DELAY,
    )
    motion = grenade.trigger == "motion"
    roll = fight.test(
        grenade.id,
        thrower_id,
        "attack",
        shot.pool,
        limit=shot.limit,
        threshold=None if motion else THRESHOLD,
        push=plan.push,
    )
    if motion:
        place(fight, grenade)
        area = Term("area attack", SWITCHES["area-attack"].defense * ("area-attack" not in plan.switches))
        strike = shot.strikes[0]
        fight.queue(
            strike,
            stage="impact",
            weapon=grenade.id,
            hits=roll.scored,
            glitch=roll.glitch,
            defense=(*strike.defense, area),
        )
        return
    if grenade.trigger == "wireless":
        charge(fight, thrower_id, "free")
    arrive(fight, grenade if roll.passed else scattered(fight, grenade.id, thrower_id, grenade, roll.scored))


def arrive(fight: Fight, grenade: Grenade) -> None:
    """Everyone near may react, and then it goes off or lies waiting."""
    place(fight, grenade)
    blank = Strike(
        key=grenade.id,
        stage="fuse",
        attacker=grenade.thrower,
        target=grenade.thrower,
        kind="blast",
        weapon=grenade.id,
    )
    for target_id in grenade.metres:
        key = f"flee {grenade.id}>{target_id}"
        fight.queue(blank, key=key, stage="flee", target=target_id, question=key)
    fight.queue(blank)


def impact(fight: Fight, strike: Strike) -> None:
    """A motion sensor makes it an opposed attack on the first target."""
    grenade, hits = live(fight, strike.weapon), 0
    if grenade is None:
        return
    if strike.glitch == "critical":
        fight.note(f"It goes off in {fight[strike.attacker].name}'s hand.", tone="bad")
        blasts.explode(fight, [replace(grenade, metres={strike.attacker: 0})])
        return
    if strike.hits and can_defend(fight[strike.target]):
        row = choose_defense(fight, strike)
        guard = defense_pool(
            fight.encounter, strike, row, unaware=is_unaware(fight, strike) and not row.only_unaware
        )
        hits = fight.test(
            f"{strike.key} defense",
            strike.target,
            "defense",
            guard.pool,
            push=fight.push(strike.target, row.pushes),
        ).scored
        count_defense(fight, strike)
    if hits >= strike.hits:
        grenade = scattered(fight, grenade.id, strike.attacker, grenade, 0, factor=2 if strike.glitch else 1)
    arrive(fight, grenade)


def flee(fight: Fight, strike: Strike) -> None:
    grenade, who = live(fight, strike.weapon), fight[strike.target]
    if (
        grenade is None
        or who.id not in grenade.metres
        or not who.is_up
        or who.is_machine
        or is_unaware(fight, strike)
    ):
        return
    rows = [row for row in (RUN, DIVE, RETURN) if not reaction_problem(fight, who.id, grenade, row)]
    options = [STAY, *(Option(row.id, f"{row.name} (−{row.initiative})") for row in rows)]
    picked = choose(
        fight, strike, options, "blast", f"{who.name} is {grenade.metres[who.id]} m from the {grenade.name}"
    )
    if picked != STAY.id:
        take_interrupt(fight, who.id, ACTS[picked].name, ACTS[picked].initiative)
        react(fight, who.id, grenade, ACTS[picked])


def fuse(fight: Fight, strike: Strike) -> None:
    if any(other.weapon == strike.weapon for other in fight.exchange.strikes):
        raise Waiting
    grenade = live(fight, strike.weapon)
    if grenade and grenade.trigger in ("timer", "manual"):
        fight.verdict(grenade_text({each.id: each.name for each in fight.everyone}, grenade), "warning")
    elif grenade:
        blasts.explode(fight, [grenade])


def detonate(fight: Fight, request: Detonation) -> None:
    due = list(filter(None, (live(fight, each) for each in request.grenades)))
    fight.revise(title=f"{listed(each.name for each in due)}: the timer runs out")
    blasts.explode(fight, due)


def reaction_problem(fight: Fight, combatant_id: int, grenade: Grenade, row: ActRow) -> str:
    who, left = fight[combatant_id], metres_left(fight, combatant_id)
    if grenade.trigger == "spell" and row is not RUN:
        return "A spell cannot be smothered or thrown back."
    if row is not RUN and grenade.smothered_by is not None:
        return f"{fight[grenade.smothered_by].name} is lying on it."
    if left < (1 if row is RUN else grenade.metres[who.id]):
        return f"{who.name} has too little movement left this Combat Turn for {row.name}"
    return unmet_need(row, Situation(fight, who)) or interrupt_problem(
        fight, who.id, row.name, row.initiative
    )


def react(
    fight: Fight,
    combatant_id: int,
    grenade: Grenade,
    row: ActRow,
    request: Acting | None = None,
    *,
    run: int | None = None,
    at: dict[int, int] | None = None,
) -> None:
    """`run` is how far to flee, and `at` is where to throw it back. The interrupt is paid for already."""
    who = fight[combatant_id]
    fight.swap_hold(fight.encounter.hold_of(who), None)
    if row is RUN:
        metres = metres_left(fight, who.id) if run is None else run
        move(fight, who.id, metres)
        smothered_by = None if grenade.smothered_by == who.id else grenade.smothered_by
        place(
            fight,
            replace(
                grenade,
                metres=grenade.metres | {who.id: grenade.metres[who.id] + metres},
                smothered_by=smothered_by,
            ),
        )
        fight.note(f"{who.name} runs {metres} m from it.")
        return
    if grenade.metres[who.id]:
        move(fight, who.id, grenade.metres[who.id])
    grenade = replace(grenade, metres=grenade.metres | {who.id: 0})
    if row is DIVE:
        fall_prone(fight, who.id)
        place(fight, replace(grenade, smothered_by=who.id))
        fight.note(f"{who.name} dives on it, and will take the whole blast.")
    else:
        place(fight, _thrown_back(fight, who.id, grenade, request, at or {grenade.thrower: 0}))


def grenade_text(names: dict[int, str], grenade: Grenade) -> str:
    near = listed(f"{names[each]} ({metres} m)" for each, metres in grenade.metres.items()) or "nobody"
    when = (
        f"goes off in Turn {grenade.turn} on {grenade.count}"
        if grenade.trigger == "timer"
        else "waits to be set off"
    )
    return f"A {grenade.name} near {near} {when}"


def _thrown_back(
    fight: Fight, combatant_id: int, grenade: Grenade, request: Acting | None, at: dict[int, int]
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
        fight.note(f"{who.name} fumbles the catch, and is right on top of it.", tone="bad")
        return grenade
    pool = skill_pool(who, "throwing", "agility").plus(Term("hurried", RETURN_DICE))
    roll = action_test(
        fight,
        key,
        who.id,
        pool,
        request,
        limit=who.physical_limit,
        threshold=THRESHOLD,
        scopes={"attack", "sight"},
        kind="attack",
        label="throw",
    )
    at = {each: metres for each, metres in at.items() if each in fight}
    fight.note(
        f"{who.name} throws it back" + (f" at {listed(fight[each].name for each in at)}." if at else "."),
        tone="good",
    )
    returned = replace(grenade, metres=at, scatter=1)
    return returned if roll.passed else scattered(fight, key, who.id, returned, roll.scored)
