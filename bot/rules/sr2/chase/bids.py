"""Secret speed bids, and what they do when a turn begins."""

from bot.errors import Refusal
from bot.model.chase_requests import Bid
from bot.model.wording import listed
from bot.rules.sr2.chase.mishap import mishap
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import Vehicle
from bot.rules.sr2.chase.tracker import speed_text

WINNING_LEAD = 10


def bid(road: Road, request: Bid) -> None:
    if not road.encounter.bids:
        raise Refusal("This chase has no speed bids. The GM turns them on with /chase set bids:true.")
    speeders: dict[int, list[str]] = {}
    for vehicle in road.drivers(request.actor):
        if not vehicle.can_act:
            raise Refusal(f"{vehicle.name} is out of the chase, and cannot bid.")
        if request.speed > vehicle.highest_bid:
            why = (
                "after the Brake Hard"
                if vehicle.highest_bid < vehicle.top_speed
                else "which is its top speed"
            )
            raise Refusal(f"{vehicle.name} can bid from 0 to {vehicle.highest_bid}, {why}.")
        road.change(vehicle.id, bid=request.speed)
        road.verdict(f"{vehicle.name} bids {request.speed} for round {road.encounter.turn.number + 1}")
        if request.speed > vehicle.cruising:
            speeders.setdefault(vehicle.cruising, []).append(vehicle.name)
    for cruising, names in speeders.items():
        its, risks = ("their", "risk") if len(names) > 1 else ("its", "risks")
        road.note(
            f"Above {its} cruising {cruising}, {listed(names)} {risks} a Mishap and maneuvers are harder."
        )
    road.report("Secret bid", private=True)


def reveal(road: Road) -> None:
    """Whoever has not bid cruises. The Mishap tests come first, since a crash loses the race."""
    racing = [each for each in road.everyone if each.can_act]
    for vehicle in racing:
        speed = min(vehicle.cruising if vehicle.bid is None else vehicle.bid, vehicle.highest_bid)
        road.change(vehicle.id, bidden=speed, bid=None, bid_cap=None)
    road.note(f"Speeds: {listed(f'{each.name} {speed_text(road[each.id])}' for each in racing)}.")
    for vehicle in racing:
        if road[vehicle.id].speeding:
            mishap(road, vehicle.id)
    quarry = road.encounter.quarry
    for pursuer in road.encounter.pursuers:
        lead = _pace(quarry) - _pace(pursuer) if quarry and not pursuer.wrong_way else 0
        if abs(lead) >= WINNING_LEAD:
            road.shift(pursuer.id, 1 if lead > 0 else -1)


def _pace(vehicle: Vehicle) -> int:
    return vehicle.speed if vehicle.can_drive and not vehicle.crashed else 0
