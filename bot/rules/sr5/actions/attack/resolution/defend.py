"""The defense test, rolled from the target's state when the answer comes."""

from msgspec import Struct
from msgspec.structs import replace

from bot.model.encounter import ASK, PLAIN
from bot.model.terms import Pool, Term, nonzero
from bot.rules.sr5.actions.attack.planning.blow import weapon_blow, with_net_hits
from bot.rules.sr5.actions.attack.planning.magical import empowered
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.actions.attack.resolution.defense_choice import (
    can_defend,
    choose_defense,
    is_unaware,
    wait_for_earlier,
)
from bot.rules.sr5.actions.attack.resolution.interception import wait_for_interceptors
from bot.rules.sr5.actions.attack.resolution.melee_moves import is_repelled
from bot.rules.sr5.actions.attack.resolution.powers import after_a_hit
from bot.rules.sr5.actions.attack.resolution.toxins import deliver_toxin
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.engine.typed_positions import reach_of
from bot.rules.sr5.mechanics.damage import announce, wound
from bot.rules.sr5.mechanics.distances import Range
from bot.rules.sr5.mechanics.effects import effect_terms, use_up
from bot.rules.sr5.mechanics.gate import barring
from bot.rules.sr5.mechanics.magic.adepts import level_of
from bot.rules.sr5.mechanics.movement import is_carried_along
from bot.rules.sr5.mechanics.pools import (
    DEFENSE,
    attribute_pool,
    clinch_position,
    conditions,
    resist_test,
    skill_pool,
)
from bot.rules.sr5.mechanics.possum import stage_after_notice, try_ruse
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.mechanics.vehicles.aboard import CRAMPED, is_cramped, shelter_from
from bot.rules.sr5.mechanics.vehicles.gunnery import pilot_defense
from bot.rules.sr5.mechanics.vehicles.rolls import vehicle_limit
from bot.rules.sr5.rows.actions import ATTACKS, DEFENSES, EDGE_USES, DefenseRow
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.effects import EFFECTS, Scope
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.strike import Stage, Strike
from bot.rules.sr5.state.weapon import UNARMED, Weapon

COVER_DICE = {"none": 0, "partial": 2, "good": 4}
PRONE_NEAR_METRES, PRONE_NEAR_DICE = 5, -2
PRONE_FAR_METRES, PRONE_FAR_DICE = 20, 4


class Guard(Struct, frozen=True):
    pool: Pool
    limit: int | None = None


def notice(fight: Fight, strike: Strike) -> None:
    """The target of someone playing possum sees it coming, or is unaware."""
    target = fight.operator(strike.target)
    if not try_ruse(fight, strike) or not target.is_up:
        seen = True
    elif bar := barring(fight.encounter, target, "seeing"):
        fight.note(f"{bar.cause}, and gets no Perception test.", detail=True)
        seen = False
    else:
        pool = skill_pool(target, "perception", "intuition").plus(*effect_terms(target, {"sight"}))
        seen = resist_test(
            fight, f"{strike.key} notice", target.id, pool, "Perception", strike.notice, target.mental_limit
        ).passed
    fight.queue(
        strike,
        stage=stage_after_notice(strike),
        switches=strike.switches if seen else (*strike.switches, "unaware"),
    )


def defend(fight: Fight, strike: Strike) -> None:
    if is_repelled(fight, strike):
        fight.verdict(f"{fight[strike.attacker].name} is pushed out of reach before the blow lands", "good")
        return
    if strike.kind == "melee" and fight.encounter.field.trails:
        wait_for_interceptors(fight, strike)
    helped = allies.step_in(fight, strike)
    if helped is None:
        return
    strike = helped
    if strike.undefended or not can_defend(fight, fight[strike.target], astrally=strike.blow.astral):
        wait_for_earlier(fight, strike)
        _defended(fight, strike, 0)
        return
    if not strike.hits and not fight.answered(strike.question) and _needs_no_answer(fight, strike):
        # No dice are shown and no answer is kept, so late Edge on the attack asks afresh.
        wait_for_earlier(fight, strike)
        if not is_unaware(fight, strike):
            count_defense(fight, strike)
        _defended(fight, strike, 0)
        return
    row = choose_defense(fight, strike)
    strike = replace(strike, answered_with=row.id)
    hits = roll_defense(fight, strike, row)
    if row.id == "dodge":
        hits = allies.shadow_block(fight, strike, hits)
    if row.strikes_back:
        _strike_back(fight, strike, row, hits)
        return
    if row.catches and hits > strike.hits:
        fight.note(f"{fight[strike.target].name} catches it.", tone="good")
    if row.id == "block" and hits >= strike.hits + strike.wins_ties:
        fight.give_opening(strike.target, "blocked", strike.attacker)
    _defended(fight, strike, hits)


def _needs_no_answer(fight: Fight, miss: Strike) -> bool:
    """A blow can still be countered, and in a volley one answer covers the shots that may hit too."""
    siblings = (*fight.exchange.strikes, *fight.exchange.defended)
    return (
        miss.kind != "melee"
        and fight[miss.target].player is not None
        and fight[miss.target].standing_order == ASK
        and not any(each.hits and each.question == miss.question for each in siblings)
    )


def roll_defense(fight: Fight, strike: Strike, row: DefenseRow) -> int:
    """The hits of the defense that was chosen. The unaware roll only their cover, if they have any."""
    unaware = is_unaware(fight, strike) and not row.only_unaware
    if (
        unaware
        and fight.operator(strike.target).edge_left
        and fight.take_declared_edge(strike.target, "sixth-sense")
    ):
        fight.spend_edge(strike.target, EDGE_USES["sixth-sense"])
        unaware = False
    guard = defense_pool(fight.encounter, strike, row, unaware=unaware)
    if unaware:
        fight.note(f"{fight[strike.target].name} does not see it coming.", detail=True)
        if not guard.pool.total:
            return 0
    label = row.name if row.skill or row.catches or row.id == "full-defense" else ""
    push = fight.push(strike.target, row.pushes)
    hits = fight.test(
        f"{strike.key} defense",
        strike.target,
        "defense",
        guard.pool,
        limit=guard.limit,
        push=push,
        label=label,
    ).scored
    if not unaware:
        count_defense(fight, strike)
    return hits


def defense_pool(
    encounter: Encounter, strike: Strike, row: DefenseRow = DEFENSES[PLAIN], *, unaware: bool = False
) -> Guard:
    target = encounter.combatants[strike.target]
    who, kind = encounter.operator(target), strike.cover_of(target)
    cover = Term(f"{kind} cover", COVER_DICE[kind])
    if target.ride and shelter_from(encounter, target, strike.attacker):
        cover = Term("vehicle's cover", COVER_DICE["good"])
    if unaware:
        return Guard(Pool().plus(cover))
    weapon = who.melee_weapon or UNARMED
    skill = weapon.skill if row.skill == "weapon" else row.skill
    reflex = "logic" if strike.blow.astral else "reaction"
    pool = attribute_pool(who, reflex, "intuition")
    limit = who.physical_limit if skill else None
    if target.traits.piloted and (on_pilot := pilot_defense(encounter, target)):
        pool, limit = on_pilot
    if row.strikes_back:
        pool, limit = skill_pool(who, skill, "reaction"), weapon.accuracy or limit
        pool = pool.plus(*_counter_terms(encounter, strike, who, weapon))
    elif row.catches:
        pool = pool.plus(Term(row.name, level_of(who, row.id)))
    elif skill:
        pool = Pool(pool.base + nonzero(Term(spelled_out(skill), who.rating(skill)))).plus(
            Term("bonus", who.abilities.skill_dice.get(skill, 0))
        )
    if strike.kind == "ram":
        limit = vehicle_limit(encounter, target, "handling") if target.traits.piloted else limit
        return Guard(pool.plus(*defense_conditions(encounter, strike)), limit)
    return Guard(
        pool.plus(cover, *_position_terms(encounter, strike, target), *defense_conditions(encounter, strike)),
        limit,
    )


def defense_conditions(encounter: Encounter, strike: Strike) -> list[Term]:
    """What counts on every kind of defense, a suppressed zone's included."""
    target = encounter.combatants[strike.target]
    who = encounter.operator(target)
    useless = ("evasive-driving",) if strike.kind == "ram" else ()
    return [
        Term("defense dice", who.stat("defense-dice")),
        Term("Combat Sense", who.change_to("defense-dice") if who.effects else 0),
        *conditions(encounter, target, _scopes(strike), against=strike.attacker, ignoring=useless),
        Term("earlier defenses", -sum(each.defenses for each in encounter.crew(target))),
        *strike.defense,
    ]


def count_defense(fight: Fight, strike: Strike) -> None:
    use_up(fight, strike.target, _scopes(strike), strike.attacker)
    fight.change(strike.target, defenses=fight[strike.target].defenses + 1)


def _scopes(strike: Strike) -> frozenset[Scope]:
    scopes: set[Scope] = {*DEFENSE, "melee-defense" if strike.kind in ("melee", "ram") else "ranged-defense"}
    if strike.action and ATTACKS[strike.action].grapple:
        scopes.add("grapple-defense")
    return frozenset(scopes)


def _position_terms(encounter: Encounter, strike: Strike, target: Combatant) -> list[Term]:
    hold = encounter.hold_of(target)
    grappling = hold is not None and strike.attacker in (hold.holder, hold.held)
    known = {
        "target-in-melee": strike.kind != "melee"
        and (positions_in(encounter).in_melee(target.id) or (hold and not grappling)),
        "target-in-vehicle": is_carried_along(encounter, target),
    }
    implied = [each for each, holds in known.items() if holds and each not in strike.switches]
    terms = list(defense_terms(implied))
    if target.ride and is_cramped(encounter, target):
        terms.append(CRAMPED)
    if encounter.is_prone(target):
        near = strike.kind == "melee" or (
            strike.farthest is not None and strike.farthest <= PRONE_NEAR_METRES
        )
        if near:
            terms.append(Term("prone", PRONE_NEAR_DICE))
        elif strike.nearest >= PRONE_FAR_METRES:
            terms.append(Term("prone", PRONE_FAR_DICE))
    regrabbed = bool(strike.action) and ATTACKS[strike.action].opening == "released"
    if strike.kind == "melee" and not grappling and not regrabbed:
        own = reach_of(target)
        theirs = _reach_left(encounter, encounter.combatants[strike.attacker], strike.reach)
        terms.append(Term("reach", _reach_left(encounter, target, own) - theirs))
    return terms


def _reach_left(encounter: Encounter, who: Combatant, reach: int) -> int:
    """A clinch negates a Reach bonus, against anyone."""
    return min(reach, 0) if encounter.in_clinch(who) else reach


def _counter_terms(encounter: Encounter, strike: Strike, who: Combatant, weapon: Weapon) -> list[Term]:
    """A counter is an action too. What bears on it as a defense is not counted again."""
    as_defense = {each.id for each in who.effects if "defense" in EFFECTS[each.id].modifiers}
    return [
        *effect_terms(who, _counter_scopes(weapon), strike.attacker, weapon.name, as_defense),
        *clinch_position(encounter, who),
        Term("clinched", -max(weapon.reach, 0) if encounter.in_clinch(who) else 0),
    ]


def _counter_scopes(weapon: Weapon) -> set[Scope]:
    return {"action", "sight"} if weapon.is_bare else {"action", "sight", "armed-attack"}


def _defended(fight: Fight, strike: Strike, hits: int) -> None:
    strike = replace(strike, net=strike.hits - hits)
    fight.revise(defended=(*fight.exchange.defended, strike))
    fight.queue(strike, stage=Stage.CHOOSE_EFFECTS if strike.location and strike.landed else Stage.LAND)


def _strike_back(fight: Fight, strike: Strike, row: DefenseRow, hits: int) -> None:
    defender, attacker = fight[strike.target], fight[strike.attacker]
    use_up(fight, defender.id, _counter_scopes(defender.melee_weapon or UNARMED), attacker.id)
    if hits <= strike.hits:
        blow = replace(
            strike.blow, parts=strike.blow.parts + nonzero(Term(f"failed {row.name}", row.failure_dv))
        )
        _defended(fight, replace(strike, blow=blow, wins_ties=True), hits)
        return
    _defended(fight, strike, hits)
    worn = next((each for each in defender.held if each.is_melee), None)
    weapon = defender.melee_weapon or worn or defender.weapon(UNARMED.name) or UNARMED
    blow = with_net_hits(weapon_blow(defender, weapon, Range()), hits - strike.hits)
    counter = Strike(
        key=f"{strike.key} counter",
        stage=Stage.LAND,
        attacker=defender.id,
        target=attacker.id,
        kind="melee",
        blow=blow,
    )
    counter = empowered(fight, counter, weapon)
    taken = wound(fight, counter.key, attacker.id, counter.blow, hits - strike.hits)
    announce(
        fight,
        attacker,
        taken,
        f"{defender.name}'s {row.name} hits {attacker.name} for {taken}",
        defender.name,
    )
    deliver_toxin(fight, replace(counter, toxin=weapon.toxin, net=hits - strike.hits))
    after_a_hit(fight, counter, attacker, taken.boxes)
