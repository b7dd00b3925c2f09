"""Mishap tests, crashes and vehicle damage."""

from bot.model.record import Verdict
from bot.model.terms import Pool, Term
from bot.rules.common.chase import Crash, Dent
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import LOST, THIS_TURN, Vehicle
from bot.rules.sr2.rolling import roll_test
from bot.rules.sr2.spending import spend_pool
from bot.rules.sr2.wounds import TRACK, Damage

# The highest speed at which a crash is Light, Moderate and Serious.
IMPACT_SPEEDS = (20, 60, 200)
SPEED_PER_POWER = 10


def mishap(
    road: Road, vehicle_id: int, *terms: Term, terrain_tn: int | None = None, speed: int | None = None
) -> None:
    vehicle = road[vehicle_id]
    if vehicle.can_drive:
        spare = min(vehicle.stat("mishap-dice"), vehicle.spare_dice)
        dice = vehicle.stat("skill") + spend_pool(road, vehicle_id, spare)
        tn = road.driving_tn(vehicle, terrain_tn).plus(*terms)
        if roll_test(road, vehicle, "mishap", dice, tn, "Mishap test").passed:
            road.verdict(f"{vehicle.name} keeps control", "good")
            return
    crash(road, vehicle_id, speed)


def crash(road: Road, vehicle_id: int, speed: int | None = None) -> None:
    """`speed` is how fast it was going before whatever has just slowed it."""
    vehicle = road[vehicle_id]
    if speed is None:
        speed = vehicle.speed if vehicle.is_moving else 0
    if speed:
        impact = Damage(speed // SPEED_PER_POWER, 1 + sum(speed > each for each in IMPACT_SPEEDS))
        road.verdict(f"{vehicle.name} crashes: {impact}", "bad")
        _resist_impact(road, vehicle_id, impact)
    else:
        road.verdict(f"{vehicle.name} is shoved aside at a standstill, and takes no damage")
    vehicle = road.change(vehicle_id, crashed=THIS_TURN, jink=0, score=0)
    if vehicle.can_drive:
        road.note(f"{vehicle.name} is stopped for the rest of this round.")
    if not vehicle.can_drive and not vehicle.is_quarry:
        road.place(vehicle_id, LOST)
    elif not road.encounter.bids:
        for pursuer in road.encounter.pursuers if vehicle.is_quarry else [vehicle]:
            if not (vehicle.is_quarry and pursuer.wrong_way):
                road.shift(pursuer.id, -1 if vehicle.is_quarry else 1)
    _note_if_stranded(road, vehicle)


def halt_if_disabled(road: Road, before: Vehicle) -> None:
    """A vehicle that has since been wrecked, or lost its driver, crashes if moving. A disabled one stops."""
    now = road[before.id]
    if not before.can_act or now.can_drive:
        return
    if now.has_stalled:
        road.verdict(f"{now.name} is disabled, and rolls to a stop", "bad")
        _note_if_stranded(road, road.change(now.id, jink=0))
        return
    road.verdict(f"{now.name} is wrecked" if now.is_wrecked else f"{now.name}'s driver is down", "bad")
    if before.is_moving:
        crash(road, before.id, before.speed)
    else:
        _note_if_stranded(road, now)


def dent(road: Road, vehicle_id: int, damage: Damage, source: str = "") -> None:
    before = road[vehicle_id]
    vehicle = road.put(before.with_stats({"damage": min(before.stat("damage") + damage.boxes, TRACK)}))
    if boxes := vehicle.stat("damage") - before.stat("damage"):
        road.dents.append(Dent(vehicle_id, boxes))
    wrecked = ", and is wrecked" if vehicle.is_wrecked and not before.is_wrecked else ""
    text = f"{vehicle.name} takes {damage.vehicle_damage}{wrecked}"
    road.entries.append(Verdict(text, "bad" if damage.level else "plain", source, vehicle.name, damage.boxes))


def _note_if_stranded(road: Road, vehicle: Vehicle) -> None:
    if vehicle.is_quarry and not vehicle.can_drive:
        road.note(f"{vehicle.name} can go no farther. The GM's /chase end finishes the chase.", tone="bad")


def _resist_impact(road: Road, vehicle_id: int, impact: Damage) -> None:
    vehicle, power = road[vehicle_id], Pool((Term("Power", impact.power),))
    tn = power.plus(Term("Armor", -vehicle.stat("armor")))
    left = impact
    if not vehicle.is_runner:
        left = impact.staged(
            -roll_test(road, vehicle, "soak", vehicle.toughness, tn, "the vehicle resists").scored
        )
        dent(road, vehicle_id, left)
    if vehicle.riders:
        road.crashes.append(Crash(tuple(vehicle.riders), left.power, str(left) if left.level else ""))
    if left.level and vehicle.driver is None:
        tn = power.plus(Term("impact armor", -vehicle.stat("impact")))
        hurt = left.staged(
            -roll_test(road, vehicle, "soak", vehicle.stat("driver-body"), tn, "the driver resists").scored
        )
        down = "" if road.put(road[vehicle_id].marked(hurt.boxes)).is_conscious else ", and is down"
        fate = f"takes {hurt.wound}{down}" if hurt.level else "is unhurt"
        road.verdict(f"{vehicle.name}'s driver {fate}", "bad" if hurt.level else "plain")
