"""Suppressive fire: laying a zone down, and getting through one."""

import math
from functools import partial

from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.squares import Square
from bot.model.requests import Suppress
from bot.model.terms import Term, nonzero, total
from bot.model.wording import counted, listed
from bot.rules.common.on_the_map.sight import read_aim
from bot.rules.common.roster import find_combatants
from bot.rules.sr5.actions.attack.planning import arming
from bot.rules.sr5.actions.attack.planning.blow import weapon_blow
from bot.rules.sr5.actions.attack.planning.pool import aim
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.actions.attack.resolution.defend import count_defense, defense_conditions
from bot.rules.sr5.actions.attack.resolution.defense_choice import (
    can_defend,
    choose_defense,
    wait_for_earlier,
)
from bot.rules.sr5.actions.attack.resolution.toxins import deliver_toxin
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.aiming import flush_out, require_known_aim, require_sight, warn_of_allies
from bot.rules.sr5.mechanics.budget import take_action
from bot.rules.sr5.mechanics.damage import announce, wound
from bot.rules.sr5.mechanics.declaration import Declaration, declared_distance, declared_switches
from bot.rules.sr5.mechanics.distances import Range, range_for, range_to_all, remember_distance
from bot.rules.sr5.mechanics.effects import fall_prone, use_up
from bot.rules.sr5.mechanics.gate import may, require_free
from bot.rules.sr5.mechanics.hands import find_weapon
from bot.rules.sr5.mechanics.holds import break_off
from bot.rules.sr5.mechanics.lasting import wields
from bot.rules.sr5.mechanics.magic.planes import has_a_body, why_out_of_reach
from bot.rules.sr5.mechanics.movement import start_running
from bot.rules.sr5.mechanics.needs import Situation
from bot.rules.sr5.mechanics.pools import attribute_pool
from bot.rules.sr5.mechanics.possum import sprung
from bot.rules.sr5.mechanics.switches import check_switches
from bot.rules.sr5.mechanics.travel import dive_for_cover
from bot.rules.sr5.mechanics.vehicles.aboard import on_a_rider, travelling_with, with_fellow_travellers
from bot.rules.sr5.mechanics.zones import covered_by, zone_strike
from bot.rules.sr5.rows.actions import ATTACKS, SWITCHES
from bot.rules.sr5.rows.gear import CHOKES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import Zone
from bot.rules.sr5.state.scene import Distance
from bot.rules.sr5.state.strike import Strike
from bot.rules.sr5.state.weapon import Weapon

ROUNDS = 20
WIDTH, ENHANCED_WIDTH = 10, 5
ROUNDS_A_METRE = 2
# Switches without dice of their own that still mean something for a zone.
PLAIN_SWITCHES = ("running", "blind-fire", "unaware")
TITLES = {
    "standard": "Suppressive Fire",
    "enhanced": "Enhanced Suppression",
    "flechette": "Flechette Suppression",
}


class SuppressDeclaration(Declaration, frozen=True, kw_only=True):
    weapon: Weapon
    # One of TITLES.
    kind: str
    inside: list[Combatant]
    beside: list[Combatant]
    distance: Distance | None
    # The middle of its far end, on a map.
    at: Square | None


def suppress(fight: Fight, request: Suppress) -> None:
    (firer_id,) = fight.exchange.actors
    require_free(fight, firer_id, "suppress")
    _lay_down(fight, firer_id, _read(fight, firer_id, request))


def _read(fight: Fight, firer_id: int, request: Suppress) -> SuppressDeclaration:
    imposed, weapon = fight.exchange.imposed, find_weapon(fight[firer_id], request.weapon)
    at = read_aim(fight.encounter, request.at, needs_room=False) if request.at else None
    inside = find_combatants(fight.encounter, request.targets) if request.targets or not at else []
    beside = find_combatants(fight.encounter, request.beside) if request.beside else []
    own = travelling_with(fight.encounter, fight[firer_id])
    together = with_fellow_travellers(fight.encounter, inside)
    inside += [each for each in together if each not in inside and each not in own]
    return SuppressDeclaration(
        switches=declared_switches(request.switches, imposed),
        modifier=request.modifier + total(imposed.jinks),
        pushes=request.edge,
        weapon=weapon,
        kind="flechette" if weapon.fires_flechette else request.kind,
        inside=inside,
        beside=[each for each in beside if each not in inside],
        distance=declared_distance(request.range, imposed),
        at=_far_end(fight, firer_id, at, inside),
    )


def _far_end(fight: Fight, firer_id: int, at: Square | None, inside: list[Combatant]) -> Square | None:
    """Without `at`, it is the farthest of those who are named."""
    apex = fight.encounter.square_of(firer_id)
    if at and apex in (None, at):
        raise Refusal(
            f"A cone runs from {fight[firer_id].name}'s square on the map to another. Name targets."
        )
    if at or not apex:
        return at
    squares = filter(None, (fight.encounter.square_of(each.id) for each in inside))
    return max(squares, key=lambda square: math.dist(apex, square), default=None)


def _range(fight: Fight, firer: Combatant, declared: SuppressDeclaration) -> Range:
    named = [fight.encounter.square_of(each.id) for each in declared.inside]
    if declared.at is None or declared.at in named:
        return range_to_all(fight, firer, declared.weapon, declared.inside)
    distance = declared.distance or positions_in(fight.encounter).distance_to(firer.id, declared.at)
    return range_for(fight, firer, declared.weapon, distance)


def _lay_down(fight: Fight, firer_id: int, declared: SuppressDeclaration) -> None:
    weapon, switches, inside, beside = declared.weapon, declared.switches, declared.inside, declared.beside
    _check(fight, firer_id, weapon, declared.kind, inside + beside)
    _check_switches(fight, switches)
    require_known_aim(fight, firer_id, declared.at, [each.id for each in inside])
    for target in inside:
        require_sight(fight, firer_id, fight.encounter.square_of(target.id), target.name, switches)
    if "running" in switches:
        start_running(fight, firer_id)
    if arming.bring_to_bear(fight, firer_id, weapon, off_hand="off-hand" in switches):
        switches = (*switches, "off-hand")
    if declared.distance:
        for target in inside:
            remember_distance(fight, firer_id, target, declared.distance)
    rounds = arming.expend(fight, firer_id, weapon, ROUNDS)
    arming.select_mode(fight, firer_id, weapon, "FA")
    firer = fight[firer_id]
    at = _range(fight, firer, declared)
    # Only flechette suppression uses the choke, and then it does on any gun.
    choke = CHOKES[weapon.choke if declared.kind == "flechette" else "narrow"]
    unchoked = replace(weapon, choke="narrow")
    aimed = aim(Situation(fight, firer, unchoked, None, switches, rounds), ATTACKS["complex-full-auto"], at)
    push = fight.push(firer_id, declared.pushes)
    use_up(fight, firer_id, aimed.scopes)
    take_action(fight, firer_id, "complex", attack=True, shooting=True)
    limit = aimed.limit and max(aimed.limit + choke.accuracy[at.band], 1)
    roll = fight.test(
        "suppress",
        firer_id,
        "attack",
        aimed.pool.plus(Term("modifier", declared.modifier)),
        limit=limit,
        push=push,
    )
    blow = weapon_blow(firer, unchoked, at)
    fight.revise(title=f"{firer.name} · {weapon.name} · {TITLES[declared.kind]} · {at}")
    if arming.misfires(fight, firer_id, weapon, blow, roll):
        return
    if not roll.scored:
        fight.verdict(f"{firer.name}'s fire goes wide, and suppresses nobody")
        return
    width = WIDTH + choke.width[at.band] if declared.kind == "standard" or choke.spreads else ENHANCED_WIDTH
    zone = Zone(
        firer=firer_id,
        weapon=weapon.name,
        gunner=fight.operator(firer_id).id if firer.traits.piloted else None,
        forced=fight.force and not (may(fight.encounter, firer, "suppress") and wields(firer, weapon.name)),
        hits=roll.scored,
        blow=replace(blow, parts=blow.parts + nonzero(Term(choke.name.lower(), choke.dv[at.band]))),
        width=max(width - (ROUNDS - rounds) // ROUNDS_A_METRE, 1),
        defense=choke.defense if declared.kind == "flechette" else 0,
        duckable=declared.kind == "standard",
        typed_inside=tuple(each.id for each in inside),
        typed_beside=tuple(each.id for each in beside),
    )
    if declared.at:
        zone = replace(zone, cone=positions_in(fight.encounter).cone(firer_id, declared.at, zone.width))
        flush_out(fight, partial(positions_in(fight.encounter).is_under_fire, zone))
        warn_of_allies(
            fight, firer_id, positions_in(fight.encounter).inside(zone), [each.id for each in inside], "fire"
        )
    fight.change_field(zones=(*fight.encounter.field.zones, zone))
    inside = [fight[each] for each in positions_in(fight.encounter).inside(zone)]
    beside = [fight[each] for each in positions_in(fight.encounter).beside(zone)]
    beside_it = f" Beside it: {', '.join(each.name for each in beside)}." if beside else ""
    in_it = ", ".join(each.name for each in inside) or "nobody"
    fight.note(f"The zone is {zone.width} m wide. In it: {in_it}.{beside_it}")
    fight.note(f"They are at −{zone.hits} to actions until the round ends, or {firer.name} moves or acts.")
    for target in inside:
        fight.queue(sprung(fight, zone_strike(fight.encounter, zone, target.id, switches)))


def duck(fight: Fight, strike: Strike) -> None:
    if not has_a_body(fight[strike.target]):
        fight.verdict(f"{fight[strike.target].name} is on the astral plane, and is not hit", "good")
        return
    if shelter := _shelter(fight, strike):
        fight.verdict(f"{fight[strike.target].name} is {shelter}, and is not hit", "good")
        return
    helped = allies.step_in(fight, strike)
    if helped is None:
        return
    if helped.undefended or not can_defend(fight, fight[helped.target]):
        wait_for_earlier(fight, helped)
    elif escape := _escape(fight, helped):
        fight.revise(defended=(*fight.exchange.defended, replace(helped, net=-1)))
        fight.verdict(f"{fight[helped.target].name} gets {escape}", "good")
        return
    fight.revise(defended=(*fight.exchange.defended, replace(helped, net=1)))
    target, firer = fight[helped.target], fight[helped.attacker]
    taken = wound(fight, helped.key, target.id, on_a_rider(fight.encounter, helped).blow)
    announce(fight, target, taken, f"{firer.name}'s fire hits {target.name} for {taken}", firer.name)
    if gun := firer.weapon(helped.weapon):
        deliver_toxin(fight, replace(helped, net=1, ammo=gun.loaded, toxin=gun.toxin))


def _shelter(fight: Fight, strike: Strike) -> str:
    """Why no test is needed, or nothing if one is."""
    target = fight[strike.target]
    shelters = {
        "down": not target.is_up,
        "in cover": strike.cover_of(target) != "none",
        "prone": strike.duckable and fight.encounter.is_prone(target),
    }
    return next((shelter for shelter, holds in shelters.items() if holds), "")


def _escape(fight: Fight, strike: Strike) -> str:
    """How the target's answer gets them out of it, or nothing if it does not."""
    row = choose_defense(fight, strike, duckable=strike.duckable)
    if row.ducks:
        fall_prone(fight, strike.target)
    if row.ducks and row.covers:
        break_off(fight, strike.target)
        dive_for_cover(fight, strike.target, strike.attacker)
    if row.ducks or row.covers:
        return "behind cover" if row.covers else "under the fire"
    pool = attribute_pool(fight.operator(strike.target), "reaction", "edge")
    roll = fight.test(
        f"{strike.key} defense",
        strike.target,
        "defense",
        pool.plus(*defense_conditions(fight.encounter, strike)),
        threshold=strike.hits,
        push=fight.push(strike.target, row.pushes),
    )
    count_defense(fight, strike)
    return "through the fire" if roll.passed else ""


def zone_text(encounter: Encounter, zone: Zone) -> str:
    names = {each.id: each.name for each in encounter.combatants.values()}
    covered = listed(names[each] for each in covered_by(encounter, zone)) or "nobody"
    low = "" if zone.duckable else ", prone or not"
    return f"{names[zone.firer]} suppresses {covered} ({counted(zone.hits, 'hit')}, {zone.width} m wide{low})"


def _check(fight: Fight, firer_id: int, weapon: Weapon, kind: str, covered: list[Combatant]) -> None:
    if weapon.kind != "gun" or weapon.blast:
        raise Refusal(f"Suppressive fire needs a gun with full auto (FA), not {weapon.name}.")
    if "FA" not in weapon.modes:
        fight.forbid(f"Suppressive fire needs full auto (FA), which the {weapon.name} lacks.")
    if kind == "flechette" and not weapon.fires_flechette:
        fight.forbid("Flechette suppression needs flechette ammunition. Load it with /reload ammo:flechette.")
    if any(each.id == firer_id for each in covered):
        raise Refusal(f"{fight[firer_id].name} cannot be in their own zone. Name the others one by one.")
    if virtual := next((each for each in covered if each.traits.virtual), None):
        raise Refusal(why_out_of_reach(fight[firer_id], virtual, astrally=False))


def _check_switches(fight: Fight, switches: tuple[str, ...]) -> None:
    check_switches(fight, switches, melee=False)
    for switch in switches:
        row = SWITCHES[switch]
        if not (row.dice or row.defense or row.id in PLAIN_SWITCHES):
            raise Refusal(f"{row.name} does not go with suppressive fire. Leave it out of with.")
