"""A Shadowrun 2 fighter's shot at one of the chase's vehicles."""

from bot.errors import Refusal
from bot.model.imposed import Imposed
from bot.model.record import Verdict
from bot.model.requests import Attack
from bot.model.terms import Pool, Term
from bot.rules.common.roster import find_actors, still_able
from bot.rules.sr2.chase.mishap import crash, dent, mishap
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.fight import attack
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phase_cards import end_turn_for
from bot.rules.sr2.rolling import roll_test
from bot.rules.sr2.rows import TERRAINS
from bot.rules.sr2.wounds import SERIOUS


def shoot(fight: Fight, road: Road, vehicle_id: int, request: Attack, imposed: Imposed) -> None:
    """The card is the road's, and holds the fight's entries too."""
    if request.shot:
        raise Refusal("A vehicle has no hit locations. Use /attack, or call a shot at a rider.")
    fight.force = request.force
    shooters = still_able(find_actors(fight.encounter, request.actor, fight.caller))
    discreet = attack.types_npc_numbers(fight, request, shooters)
    for who in shooters:
        made = attack.make(fight, who.id, road[vehicle_id], request, imposed)
        road.entries += fight.entries
        road.rolls += fight.rolls
        fight.entries, fight.rolls = [], []
        _land(road, vehicle_id, who.name, made, request.defense_modifier)
        road.report(made.title, offers=end_turn_for(fight, who.id), discreet=discreet)


def _land(road: Road, vehicle_id: int, shooter: str, made: attack.Made, modifier: int) -> None:
    vehicle, damage = road[vehicle_id], made.damage.shifted(-1)
    if not made.successes:
        road.entries.append(Verdict(f"{shooter} misses {vehicle.name}", "good", shooter, vehicle.name))
        return
    if damage.stun or not damage.level or damage.power <= vehicle.stat("armor"):
        road.entries.append(Verdict(f"The shot bounces off {vehicle.name}", "good", shooter, vehicle.name))
        return
    tn = Pool((Term("Power", damage.power),)).plus(
        Term("Body", -vehicle.stat("body")), Term("Armor", -vehicle.stat("armor")), Term("modifier", modifier)
    )
    damage = damage.staged(
        made.successes - roll_test(road, vehicle, "soak", vehicle.toughness, tn, f"resisting {damage}").scored
    )
    dent(road, vehicle_id, damage, shooter)
    if road[vehicle_id].is_wrecked and not vehicle.is_wrecked:
        crash(road, vehicle_id, vehicle.speed if vehicle.is_moving else 0)
    elif damage.level >= SERIOUS and vehicle.is_moving:
        mishap(road, vehicle_id, terrain_tn=TERRAINS[road.encounter.terrain].crash, speed=vehicle.speed)
