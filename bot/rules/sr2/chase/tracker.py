"""The road, the drivers in order, and the same for the terminal table's JSON."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from bot.model.names import slug
from bot.model.pictures import Lane, Racer, RoadPicture
from bot.model.record import Bar, Entry, Note, Offer, Report, Row, Section
from bot.model.requests import Press
from bot.model.wording import counted, listed
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import CLOCK_PHASES, LOST, STAGES, THIS_TURN, Chase, Vehicle
from bot.rules.sr2.chase.stats import NUMBER_KEYS
from bot.rules.sr2.phase_cards import place_of, tracker_card, turn_json
from bot.rules.sr2.rows import CHASE_NAME, SIZES, TERRAINS
from bot.rules.sr2.wounds import LEVELS, TRACK, level_of

BID = "bid"


def tracker(road: Road) -> Report:
    chase = road.encounter
    entries: list[Entry] = [
        Section(TERRAINS[chase.terrain].name + " terrain", tuple(road_picture(chase).lines))
    ]
    entries += (_row(road, each) for each in chase.in_order)
    frame = tracker_card(road, entries)
    offers = (*frame.offers, *bid_offers(chase))
    # The frame's own words for an empty table speak of a fight.
    shown = frame.entries if chase.combatants else (Note("Nobody yet. The opening card brings vehicles in."),)
    return replace(frame, title=f"Chase · {frame.title}", entries=shown, offers=offers, footer=CHASE_NAME)


def bid_offers(chase: Chase) -> list[Offer]:
    return [Offer("Bid", Press("chase", BID))] if chase.bids else []


def road_picture(chase: Chase) -> RoadPicture:
    def lane(label: str, vehicles: Iterable[Vehicle]) -> Lane:
        return Lane(label, tuple(_racer(chase, each) for each in vehicles))

    ahead = [each for each in chase.pursuers if each.in_front]
    behind = [each for each in chase.pursuers if not each.in_front]
    lanes = [lane("In front", ahead)] if ahead else []
    lanes.append(lane("Quarry", [chase.quarry]) if chase.quarry else Lane("Quarry: nobody yet"))
    for stage in range(max((each.range for each in chase.pursuers), default=-1) + 1):
        lanes.append(lane(STAGES[stage].title(), (each for each in behind if each.range == stage)))
    return RoadPicture(tuple(lanes))


def _racer(chase: Chase, vehicle: Vehicle) -> Racer:
    level = level_of(vehicle.stat("damage"))
    return Racer(
        name=vehicle.name,
        is_quarry=vehicle.is_quarry,
        damage="wrecked" if vehicle.is_wrecked else f"{LEVELS[level].lower()} damage" if level else "",
        acts=vehicle.id == chase.actor,
        wrong_way=vehicle.wrong_way is not None,
    )


def sheet(vehicle: Vehicle, *, with_skill: bool = True) -> str:
    numbers = [f"{key} {vehicle.stat(key)}" for key in ("handling", "body", "armor", "signature")]
    if with_skill:
        numbers.append(f"skill {vehicle.stat('skill')}")
    pool = f", Control Pool {vehicle.pool_left}/{vehicle.pool}" if vehicle.pool else ""
    wounds = "".join(f", {term.label} +{term.value}" for term in vehicle.wound_terms)
    speed = f"speed {vehicle.cruising}/{vehicle.top_speed}"
    return f"{SIZES[vehicle.size].name}, {speed}, {', '.join(numbers)}{pool}{wounds}"


def speed_text(vehicle: Vehicle) -> str:
    """On the turn after a crash it drives again, but the bids are compared as if it stood still."""
    if vehicle.crashed == THIS_TURN:
        return "0"
    return (
        f"0 (getting back up to {vehicle.speed} after its crash)" if vehicle.crashed else str(vehicle.speed)
    )


def conditions(vehicle: Vehicle) -> dict[str, str]:
    """What is running out, by a short name."""
    if not vehicle.can_act:
        return {}
    way = vehicle.wrong_way
    left = counted(CLOCK_PHASES - way.phases, "count") if way else ""
    states = {
        "in front": vehicle.in_front and "in front",
        "wrong way": way and f"{'stopped' if way.stopped else 'wrong way'}: {left} until the range grows",
        "jinking": vehicle.jink
        and f"jinking until its next turn: +{vehicle.jink_at} at it, +{vehicle.jink_from} from it",
        "crashed": vehicle.crashed == THIS_TURN and "crashed: stopped this round",
        "pursue flee used": vehicle.has_sprinted and "Pursue/Flee used",
        "speed": vehicle.bidden is not None and f"speed {speed_text(vehicle)}",
        "bid capped": vehicle.bid_cap is not None and f"next bid {vehicle.bid_cap} at most",
        "bid in": vehicle.bid is not None and "next bid is in",
    }
    return {name: str(text) for name, text in states.items() if text}


def _row(road: Road, vehicle: Vehicle) -> Row:
    riders = [f"carrying {listed(vehicle.riders.values())}"] if vehicle.riders else []
    return Row(
        name=vehicle.name,
        score=str(vehicle.score) if vehicle.can_act and (vehicle.score or 0) > 0 else "",
        place=place_of(road, vehicle),
        health=_health(vehicle),
        bars=(Bar("V", vehicle.stat("damage"), TRACK), *vehicle.wound_bars),
        effects=(*conditions(vehicle).values(), *riders),
        details=sheet(vehicle) if vehicle.can_act else "",
        veiled=road.encounter.hides(vehicle),
    )


def turn_row(road: Road, vehicle: Vehicle) -> Row:
    return replace(_row(road, vehicle), details="")


def _health(vehicle: Vehicle) -> str:
    if vehicle.has_stalled:
        return "disabled"
    if vehicle.is_wrecked or (vehicle.range == LOST and vehicle.is_conscious):
        return "wrecked" if vehicle.is_wrecked else "lost"
    level = level_of(vehicle.stat("damage"))
    damage = f"{LEVELS[level].lower()} damage" if level else "undamaged"
    return damage if vehicle.wound_word == "unhurt" else f"{damage}, driver: {vehicle.wound_word}"


def snapshot(road: Road, *, alone: bool) -> dict[str, Any]:
    """With no fight beside it, the chase fills `turn` and `combatants` too."""
    vehicles = {each.name: _vehicle_json(each) for each in road.everyone}
    own = {
        "chase": {each.name: {"range": each.stage} for each in road.everyone if not each.is_quarry},
        "chase-turn": turn_json(road) | {"terrain": road.encounter.terrain},
        "vehicles": vehicles,
    }
    return own | ({"turn": turn_json(road), "combatants": vehicles} if alone else {})


def _vehicle_json(vehicle: Vehicle) -> dict[str, Any]:
    return {
        **{key.name: vehicle.stat(key.name) for key in NUMBER_KEYS},
        "side": vehicle.side,
        "size": vehicle.size,
        "speed": f"{vehicle.cruising}/{vehicle.top_speed}",
        "current-speed": vehicle.speed,
        "range": None if vehicle.is_quarry else vehicle.stage,
        "in-front": vehicle.in_front,
        "control-pool": vehicle.pool,
        "pool-left": vehicle.pool_left,
        "score": vehicle.score,
        "riders": list(vehicle.riders.values()),
        "status": "up" if vehicle.can_drive else "down",
        "effects": [slug(name) for name in conditions(vehicle)],
    }
