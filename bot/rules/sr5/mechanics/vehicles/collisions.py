"""What a ram and a crash do to vehicles and to those in them."""

from msgspec.structs import replace

from bot.model.terms import Term
from bot.model.wording import counted
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import announce, resist, wound
from bot.rules.sr5.mechanics.effects import add_effect, remove_effect
from bot.rules.sr5.mechanics.pools import RESIST, attribute_pool, conditions
from bot.rules.sr5.mechanics.vehicles.aboard import UNCONTROLLED, riders_of, through_the_hull
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.strike import Blow

COLLISION_AP = -6
COMPOSURE_THRESHOLD = 4
# Up to so many metres a round, a ram's DV is so many halves of the rammer's Body.
HALVES_BY_PACE = ((10, 1), (50, 2), (200, 4), (300, 6), (500, 10))
HALVES_AT_ANY_PACE = 20


def ram_damage(body: int, metres: int) -> int:
    halves = next((halves for most, halves in HALVES_BY_PACE if metres <= most), HALVES_AT_ANY_PACE)
    return part_of(body * halves, 2)


def blow_to(who: Combatant, dv: tuple[Term, ...]) -> Blow:
    return Blow(parts=dv, ap=0 if who.traits.vehicle_armor else COLLISION_AP)


def collide(
    fight: Fight, key: str, rammer_id: int, target_id: int, dv: tuple[Term, ...], own_dv: int
) -> None:
    """The target soaks, then those in it, then the rammer."""
    rammer = fight[rammer_id]
    for who in (fight[target_id], *riders_of(fight.encounter, fight[target_id])):
        if who.status == "dead":
            continue
        blow = through_the_hull(fight.encounter, who, blow_to(who, dv))
        taken = wound(fight, f"{key} {who.id}", who.id, blow)
        how = f"{rammer.name} rams" if who.id == target_id else "The impact hits"
        announce(fight, who, taken, f"{how} {who.name} for {taken}", rammer.name)
    taken = resist(fight, f"{key} {rammer_id}", rammer_id, Blow(parts=(Term("impact", own_dv),)))
    announce(fight, rammer, taken, f"{rammer.name} takes {taken} from the impact")


def crash(fight: Fight, key: str, vehicle_id: int) -> None:
    vehicle = fight[vehicle_id]
    riders = [each for each in riders_of(fight.encounter, vehicle) if each.status != "dead"]
    blow = Blow(parts=(Term("Body", vehicle.rating("body")),), ap=COLLISION_AP)
    remove_effect(fight, vehicle_id, UNCONTROLLED.id)
    if vehicle.ride:
        fight.change(vehicle_id, ride=replace(vehicle.ride, under_way=False, by_token=False, metres=0))
    taken = resist(fight, f"{key} {vehicle_id}", vehicle_id, blow)
    announce(fight, vehicle, taken, f"{vehicle.name} crashes, and takes {taken}")
    for rider in riders:
        before = fight[rider.id]
        taken = resist(fight, f"{key} {rider.id}", rider.id, blow)
        announce(fight, before, taken, f"{rider.name} takes {taken} in the crash")
        if fight[rider.id].is_up:
            _keep_composure(fight, f"{key} {rider.id} composure", rider)


def _keep_composure(fight: Fight, key: str, rider: Combatant) -> None:
    """`rider` is as they were before the crash, whose own wounds cost this test nothing."""
    pool = attribute_pool(rider, "charisma", "willpower").plus(*conditions(fight.encounter, rider, RESIST))
    roll = fight.test(key, rider.id, "resist", pool, threshold=COMPOSURE_THRESHOLD, label="Composure")
    if (short := COMPOSURE_THRESHOLD - roll.scored) > 0:
        add_effect(fight, rider.id, "crash-shock", dice=-short, turns=short)
        dice = counted(short, "die", "dice")
        fight.note(f"{rider.name} is shaken: −{dice} for {counted(short, 'round')}.", tone="bad")
