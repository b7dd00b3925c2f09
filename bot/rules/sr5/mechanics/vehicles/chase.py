"""Moving along a chase's road, and who drops out of it."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.state.chase import LOST, SHORT, Chase, range_name
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter


def chase_of(encounter: Encounter) -> Chase:
    chase = encounter.field.chase
    assert chase, "only a fight with a chase is asked about it"
    return chase


def driven_by(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """The vehicles on the road that they drive, or the one that they are."""
    vehicles = (encounter.combatants[each] for each in encounter.chase.on_the_road) if encounter.chase else ()
    return [each for each in vehicles if who.id in (each.id, encounter.operator(each).id)]


def is_stopped(vehicle: Combatant) -> bool:
    """Parked, crashed, wrecked or disabled. One on a Broken Axle still limps along."""
    return not (vehicle.is_up and vehicle.ride and vehicle.ride.under_way) or vehicle.has("disabled")


def stopped_quarry(encounter: Encounter) -> Combatant | None:
    """The quarry, if it stands still with someone on its trail."""
    chase = encounter.chase
    quarry = encounter.combatants.get(chase.quarry or 0) if chase and chase.pursuers else None
    return quarry if quarry and is_stopped(quarry) else None


def can_follow(encounter: Encounter, vehicle: Combatant, *deeds: str) -> bool:
    """Whether it can answer another's maneuver with a test of its own."""
    return not is_stopped(vehicle) and may(encounter, vehicle, "maneuver", *deeds)


def change_chase(fight: Fight, chase: Chase) -> None:
    """Says so if that ends it."""
    ends = chase.is_over and fight.encounter.has_own_chase
    fight.change_field(chase=chase)
    if ends and chase.quarry:
        quarry = fight[chase.quarry]
        fate = "is stranded, with nobody in pursuit" if is_stopped(quarry) else "escapes"
        fight.verdict(f"{quarry.name} {fate}. The chase is over", "good")


def place(fight: Fight, pursuer_id: int, band: int, *, how_lost: str = "loses the trail") -> None:
    """Put a pursuer at a range, and say so. Past extreme it is out of the chase."""
    chase, name = chase_of(fight.encounter), fight[pursuer_id].name
    before, now = chase.ranges[pursuer_id], max(SHORT, min(band, LOST))
    if now == LOST:
        fight.verdict(f"{name} {how_lost}")
    elif now == before:
        fight.verdict(f"{name} stays at {range_name(now)} range")
    else:
        fight.verdict(f"{name} {'closes' if now < before else 'falls back'} to {range_name(now)} range")
    change_chase(fight, replace(chase, ranges=chase.ranges | {pursuer_id: now}))


def without(chase: Chase, leaving: set[int]) -> Chase:
    ranges = {each: band for each, band in chase.ranges.items() if each not in leaving}
    return replace(chase, quarry=None if chase.quarry in leaving else chase.quarry, ranges=ranges)


def drop_out(fight: Fight) -> None:
    """Takes out whatever is no longer a vehicle of the fight, and the pursuers that have stopped."""
    chase = chase_of(fight.encounter)
    vehicles = {each.id for each in fight.everyone if each.traits.piloted}
    if gone := {each for each in (chase.quarry, *chase.ranges) if each and each not in vehicles}:
        if chase.is_over:
            fight.change_field(chase=None)
            return
        change_chase(fight, without(chase, gone))
    for pursuer_id in chase_of(fight.encounter).pursuers:
        if is_stopped(fight[pursuer_id]):
            place(fight, pursuer_id, LOST, how_lost="is out of the chase")
