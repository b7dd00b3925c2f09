"""Keeping a vehicle under control: its pace, its driver's action each round, and the Vehicle Test."""

from typing import Any, Literal

from msgspec.structs import replace

from bot.model.record import Roll, RollKind
from bot.model.terms import Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.declaration import Declaration
from bot.rules.sr5.mechanics.effects import add_effect, remove_effect
from bot.rules.sr5.mechanics.environment import environment
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.mechanics.pools import action_test
from bot.rules.sr5.mechanics.vehicles.aboard import UNCONTROLLED, has_seats, is_moving, seat_driver
from bot.rules.sr5.mechanics.vehicles.collisions import crash
from bot.rules.sr5.mechanics.vehicles.rolls import vehicle_rating, vehicle_roll
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.ride import NO_RIDE, TERRAINS, Ride, Terrain
from bot.rules.sr5.state.rounding import part_of

Limit = Literal["handling", "speed"]
METRES_AT_SPEED_1 = 5
# Of a vehicle that was given none, where a rule cannot do without one.
USUAL_SPEED = 3
DICE_A_FLAT_TIRE = -2


def ride_of(vehicle: Combatant) -> Ride:
    return vehicle.ride or NO_RIDE


def has_rates(vehicle: Combatant) -> bool:
    """Whether anything says how fast it is. If not, the GM does."""
    return bool(vehicle.stat("speed")) or vehicle.has("broken-axle")


def walking_rate(vehicle: Combatant) -> int:
    speed = 1 if vehicle.has("broken-axle") else vehicle_rating(vehicle, "speed") or USUAL_SPEED
    metres = METRES_AT_SPEED_1 * 2 ** (speed - 1) * (vehicle.change_to("movement-times") or 1)
    return part_of(metres, vehicle.change_to("movement-divided-by") or 1)


def running_rate(vehicle: Combatant) -> int:
    return 2 * walking_rate(vehicle)


def pace_of(vehicle: Combatant) -> int:
    """Its metres a round, when it is under way."""
    metres = ride_of(vehicle).metres or walking_rate(vehicle)
    is_held_back = vehicle.has("broken-axle") or vehicle.change_to("movement-divided-by")
    return min(metres, running_rate(vehicle)) if is_held_back else metres


def _change_ride(fight: Fight, vehicle_id: int, **fields: Any) -> None:
    fight.change(vehicle_id, ride=replace(ride_of(fight[vehicle_id]), **fields))


def set_under_way(fight: Fight, vehicle_id: int, metres: int = 0) -> None:
    """Without `metres` it keeps its pace."""
    metres = metres or ride_of(fight[vehicle_id]).metres
    _change_ride(fight, vehicle_id, under_way=True, by_token=False, metres=metres)


def follow_token(fight: Fight, vehicle_id: int) -> None:
    """A move on the map sets a vehicle that has seats and a Speed under way."""
    vehicle = fight[vehicle_id]
    if has_seats(vehicle) and has_rates(vehicle) and not ride_of(vehicle).under_way:
        _change_ride(fight, vehicle_id, under_way=True, by_token=True)
        seat_driver(fight, vehicle_id)


def halt(fight: Fight, vehicle_id: int) -> None:
    _change_ride(fight, vehicle_id, under_way=False, by_token=False, metres=0)
    remove_effect(fight, vehicle_id, UNCONTROLLED.id)


def count_as_driving(fight: Fight, vehicle_id: int) -> None:
    if not ride_of(fight[vehicle_id]).under_way:
        set_under_way(fight, vehicle_id)
    _change_ride(fight, vehicle_id, driven=fight.encounter.turn.number)


def awaits_driving(encounter: Encounter, vehicle: Combatant) -> bool:
    """Whether it would go out of control if the round ended now. A Pilot needs no reminding."""
    ride = ride_of(vehicle)
    if not ride.under_way or ride.driven >= encounter.turn.number or vehicle.driver is None:
        return False
    has_stood_still = ride.by_token and not vehicle.this_turn.moved
    return vehicle.is_up and not has_stood_still and not vehicle.has("disabled")


def has_driving_to_do(encounter: Encounter, who: Combatant) -> bool:
    driven = (each for each in encounter.combatants.values() if each.ride and each.driver == who.id)
    return any(awaits_driving(encounter, each) for each in driven)


def lose_control(fight: Fight, vehicle_id: int) -> None:
    """Losing it again does not put off the Pilot."""
    vehicle = fight[vehicle_id]
    if not vehicle.has(UNCONTROLLED.id):
        add_effect(fight, vehicle_id, UNCONTROLLED.id, until=fight.encounter.turn.number + 1)
    fight.note(
        f"{vehicle.name} is uncontrolled: −2 dice for all aboard, until it is driven again.",
        tone="bad",
    )


def regain_control(fight: Fight, vehicle_id: int) -> None:
    if remove_effect(fight, vehicle_id, UNCONTROLLED.id):
        fight.note(f"{fight[vehicle_id].name} is back under control.", tone="good")


def drive_evasively(fight: Fight, vehicle_id: int) -> None:
    add_effect(fight, vehicle_id, "evasive-driving", dice=fight.operator(vehicle_id).rating("intuition"))


def driving_roll(
    fight: Fight,
    key: str,
    vehicle_id: int,
    declared: Declaration | None = None,
    *,
    limit: Limit = "handling",
    threshold: int | None = None,
    kind: RollKind = "test",
    label: str = "",
    terms: tuple[Term, ...] = (),
    off_road: bool = False,
) -> Roll:
    """Piloting skill + Reaction, with all that helps or hinders. `off_road` is for this roll alone."""
    vehicle = fight[vehicle_id]
    if off_road:
        vehicle = replace(vehicle, stats=vehicle.stats | {"off-road": 1})
    driving = vehicle_roll(fight.encounter, vehicle, limit=limit, declared=declared)
    pool = driving.pool.plus(
        environment(fight.encounter.scene, driving.roller.abilities.vision),
        Term("flat tires", DICE_A_FLAT_TIRE * vehicle.stat("flat-tires")),
        *terms,
    )
    return action_test(
        fight,
        key,
        vehicle_id,
        pool,
        declared,
        limit=driving.limit,
        threshold=threshold,
        scopes={"sight", "attack"} if kind == "attack" else {"sight"},
        kind=kind,
        label=label,
    )


def vehicle_test(
    fight: Fight,
    key: str,
    vehicle_id: int,
    threshold: int,
    declared: Declaration | None = None,
    *,
    limit: Limit = "handling",
    label: str = "Vehicle Test",
    terrain: Terrain | None = None,
    off_road: bool = False,
) -> Roll:
    """Without `terrain` it is the vehicle's own. `settle_test` says what comes of it."""
    vehicle = fight[vehicle_id]
    terrain = terrain or ride_of(vehicle).terrain
    asked = threshold + TERRAINS[terrain]
    needed = vehicle_roll(fight.encounter, vehicle).threshold(asked)
    if needed != threshold or asked != threshold:
        ground = f" + {TERRAINS[terrain]} for {terrain} terrain" if asked > threshold else ""
        rig = f" − {asked - needed} for the control rig" if needed < asked else ""
        fight.working(f"Threshold {threshold}{ground}", secret=rig.strip(), about=fight.operator(vehicle_id))
    return driving_roll(
        fight, key, vehicle_id, declared, limit=limit, threshold=needed, label=label, off_road=off_road
    )


def settle_test(fight: Fight, key: str, vehicle_id: int, roll: Roll) -> None:
    if roll.glitch == "critical":
        crash(fight, f"{key} crash", vehicle_id)
    elif roll.passed:
        regain_control(fight, vehicle_id)
    else:
        lose_control(fight, vehicle_id)


def keep_control(fight: Fight, key: str, vehicle_id: int, threshold: int) -> None:
    """A Vehicle Test that is forced on whatever can still be steered."""
    if fight[vehicle_id].traits.piloted and may(fight.encounter, fight[vehicle_id], "move"):
        settle_test(fight, key, vehicle_id, vehicle_test(fight, key, vehicle_id, threshold))


def avoid_a_crash(fight: Fight, key: str, vehicle_id: int, threshold: int, label: str) -> None:
    if not vehicle_test(fight, key, vehicle_id, threshold, label=label).passed:
        crash(fight, f"{key} crash", vehicle_id)


def riding_labels(encounter: Encounter, who: Combatant) -> list[str]:
    """For the tracker. A driver's seat goes without saying."""
    ride = ride_of(who)
    if ride.vehicle in encounter.combatants and not ride.as_driver:
        return [f"in {encounter.combatants[ride.vehicle].name}"]
    labels = [f"{ride.terrain} terrain"] if ride.terrain != "open" else []
    if is_moving(encounter, who):
        labels.append(f"moving ({ride.metres} m a round)" if ride.metres else "moving")
    return labels
