"""Suppressive fire: laying a zone down, and getting through one."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import counted, listed
from bot.model.requests import Suppress
from bot.model.terms import Term, nonzero
from bot.rules.common.roster import find_combatants
from bot.rules.sr5.attack import arming
from bot.rules.sr5.attack.blow import weapon_blow
from bot.rules.sr5.attack.defend import count_defense, defense_conditions
from bot.rules.sr5.attack.defense_choice import choose_defense, is_unaware
from bot.rules.sr5.attack.pool import aim
from bot.rules.sr5.budget import require_able, take_action
from bot.rules.sr5.combatant import Combatant
from bot.rules.sr5.distances import distance_between, range_for, read_distance, remember_distance
from bot.rules.sr5.effects import fall_prone, use_up
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.hands import find_weapon
from bot.rules.sr5.harm import announce, wound
from bot.rules.sr5.pools import attribute_pool
from bot.rules.sr5.restrictions import Situation
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.rows.gear import CHOKES
from bot.rules.sr5.state import Zone
from bot.rules.sr5.strike import Strike
from bot.rules.sr5.switches import check_switches, read_switches
from bot.rules.sr5.weapon import Weapon

ROUNDS = 20
WIDTH, ENHANCED_WIDTH = 10, 5
ROUNDS_A_METRE = 2
TITLES = {
    "standard": "Suppressive Fire",
    "enhanced": "Enhanced Suppression",
    "flechette": "Flechette Suppression",
}


def suppress(fight: Fight, request: Suppress) -> None:
    (firer_id,) = fight.exchange.actors
    require_able(fight, firer_id)
    weapon, switches = find_weapon(fight[firer_id], request.weapon), read_switches(request.switches)
    inside = find_combatants(fight.encounter, request.targets)
    beside = (
        [each for each in find_combatants(fight.encounter, request.beside) if each not in inside]
        if request.beside
        else []
    )
    _check(fight, firer_id, weapon, request.kind, inside + beside)
    check_switches(fight, switches, melee=False)
    if arming.bring_to_bear(fight, firer_id, weapon, off_hand="off-hand" in switches):
        switches = (*switches, "off-hand")
    for target in inside if request.range else ():
        remember_distance(fight, firer_id, target, read_distance(request.range or ""))
    rounds = arming.expend(fight, firer_id, weapon, ROUNDS)
    arming.select_mode(fight, firer_id, weapon, "FA")
    firer = fight[firer_id]
    at = range_for(fight, firer, weapon, distance_between(fight.encounter, firer, inside[0]))
    # Only flechette suppression uses the choke, and then it does on any gun.
    choke = CHOKES[weapon.choke if request.kind == "flechette" else "narrow"]
    unchoked = replace(weapon, choke="narrow")
    aimed = aim(Situation(fight, firer, unchoked, None, switches, rounds), ATTACKS["complex-full-auto"], at)
    push = fight.push(firer_id, request.edge)
    use_up(fight, firer_id, aimed.scopes)
    take_action(fight, firer_id, "complex", attack=True, shooting=True)
    limit = max((aimed.limit or 1) + choke.accuracy[at.band], 1)
    roll = fight.test(
        "suppress",
        firer_id,
        "attack",
        aimed.pool.plus(Term("modifier", request.modifier)),
        limit=limit,
        push=push,
    )
    blow = weapon_blow(firer, unchoked, at)
    width = WIDTH + choke.width[at.band] if request.kind == "standard" or choke.spreads else ENHANCED_WIDTH
    zone = Zone(
        firer=firer_id,
        hits=roll.scored,
        blow=replace(blow, parts=blow.parts + nonzero(Term(choke.name.lower(), choke.dv[at.band]))),
        width=max(width - (ROUNDS - rounds) // ROUNDS_A_METRE, 1),
        defense=choke.defense if request.kind == "flechette" else 0,
        duckable=request.kind == "standard",
        inside=tuple(each.id for each in inside),
        beside=tuple(each.id for each in beside),
    )
    fight.change_field(zones=(*fight.encounter.field.zones, zone))
    fight.revise(title=f"{firer.name} · {weapon.name} · {TITLES[request.kind]} · {at}")
    fight.note(
        f"The zone is {zone.width} m wide. {listed(each.name for each in inside + beside)}: "
        f"−{zone.hits} to actions."
    )
    for target in inside:
        expose(fight, zone, target.id)


def expose(fight: Fight, zone: Zone, target_id: int) -> None:
    """Someone in the zone has to get through its fire."""
    key = f"zone {zone.firer}>{target_id}"
    defense = nonzero(Term("flechette", zone.defense))
    fight.queue(
        Strike(
            key=key,
            stage="duck",
            attacker=zone.firer,
            target=target_id,
            kind="zone",
            question=key,
            blow=zone.blow,
            defense=defense,
            hits=zone.hits,
        )
    )


def expose_to_all(fight: Fight, combatant_id: int) -> None:
    """They have stood up or left cover: a test for each zone that they are in."""
    for zone in fight.encounter.field.zones:
        if combatant_id in zone.inside:
            expose(fight, zone, combatant_id)


def duck(fight: Fight, strike: Strike) -> None:
    target, firer = fight[strike.target], fight[strike.attacker]
    duckable = all(zone.duckable for zone in fight.encounter.field.zones if zone.firer == firer.id)
    if (
        not target.is_up
        or not strike.hits
        or target.cover != "none"
        or (duckable and fight.encounter.is_prone(target))
    ):
        why = (
            "down"
            if not target.is_up
            else "unscathed"
            if not strike.hits
            else "in cover"
            if target.cover != "none"
            else "prone"
        )
        fight.verdict(f"{target.name} is {why}, and is not hit", "good")
        return
    row = choose_defense(fight, strike, duckable=duckable)
    if row.ducks:
        fall_prone(fight, target.id)
    if row.ducks or row.covers:
        fight.verdict(f"{target.name} gets {'behind cover' if row.covers else 'under the fire'}", "good")
        return
    if not is_unaware(fight, strike):
        pool = attribute_pool(fight.operator(target.id), "reaction", "edge").plus(
            *defense_conditions(fight.encounter, strike)
        )
        push = fight.push(target.id, row.pushes)
        roll = fight.test(
            f"{strike.key} defense", target.id, "defense", pool, threshold=strike.hits, push=push
        )
        count_defense(fight, strike)
        if roll.passed:
            fight.verdict(f"{target.name} gets through the fire", "good")
            return
    taken = wound(fight, strike.key, target.id, strike.blow)
    announce(fight, target, taken, f"{firer.name}'s fire hits {target.name} for {taken}", firer.name)


def zone_text(fight_names: dict[int, str], zone: Zone) -> str:
    covered = listed(fight_names[each] for each in zone.inside + zone.beside) or "nobody"
    return (
        f"{fight_names[zone.firer]} suppresses {covered} ({counted(zone.hits, 'hit')}, {zone.width} m wide)"
    )


def _check(fight: Fight, firer_id: int, weapon: Weapon, kind: str, covered: list[Combatant]) -> None:
    if weapon.kind != "gun" or weapon.warhead:
        raise Refusal(f"Suppressive fire needs a gun with full auto (FA), not {weapon.name}.")
    if "FA" not in weapon.modes:
        fight.forbid(f"Suppressive fire needs full auto (FA), which the {weapon.name} lacks.")
    if kind == "flechette" and not weapon.fires_flechette:
        fight.forbid("Flechette suppression needs flechette ammunition. Load it with /reload ammo:flechette.")
    if any(each.id == firer_id for each in covered):
        raise Refusal(f"{fight[firer_id].name} cannot be in their own zone. Name the others one by one.")
