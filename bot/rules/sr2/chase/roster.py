"""Starting a chase, and adding, changing and removing its vehicles."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model.chase_requests import AddVehicle, RemoveVehicle, SetChase, StartChase
from bot.model.names import clean_name, find, fold
from bot.model.record import Note
from bot.model.requests import AddCombatant
from bot.model.wording import listed
from bot.rules.common.roster import controlled, new_names, new_owner
from bot.rules.common.statline import Stats
from bot.rules.sr2.chase import contests, stats, turns
from bot.rules.sr2.chase.mishap import halt_if_disabled
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.setup import opening_offers
from bot.rules.sr2.chase.state import CLOSE, LOST, PURSUER, QUARRY, STAGES, Vehicle
from bot.rules.sr2.chase.tracker import road_picture, sheet
from bot.rules.sr2.fight.state import Encounter as Sr2Encounter
from bot.rules.sr2.phases import roll_initiative
from bot.rules.sr2.prompts import close_prompts
from bot.rules.sr2.rows import TERRAINS, VEHICLES

MAX_VEHICLES = 25


def start(road: Road, request: StartChase) -> None:
    road.update(
        terrain=TERRAINS.find(request.terrain).id, range=_read_stage(request.range), bids=request.bids
    )
    chase = road.encounter
    bidding = ", secret bids" if chase.bids else ""
    road.note(f"{chase.terrain.title()} terrain, {STAGES[chase.range]} range{bidding}.")
    road.note("Players, press Join the chase. The GM adds the other vehicles, and then begins it.")
    road.report("A chase begins", offers=opening_offers(road))


def add(road: Road, request: AddVehicle) -> None:
    if request.side is None:
        raise Refusal("Say which side it is on, as in side:quarry or side:pursuer.")
    chase, side = road.encounter, find(request.side, [(QUARRY, QUARRY), (PURSUER, PURSUER)], "side")
    line = stats.read_line(request.stats)
    request = replace(request, range=line.texts.pop("range", request.range))
    _check_room(road, request, side)
    owner = new_owner(
        AddCombatant(name=request.name, count=request.count, player=request.player), road.caller
    )
    group, names = new_names(chase, request.name, request.count)
    namesake = next((name for name, _ in VEHICLES.named if fold(name) == fold(request.name)), None)
    if model := request.vehicle or line.texts.get("vehicle") or namesake:
        line.texts["vehicle"] = model
    stage = CLOSE if side == QUARRY else _read_stage(request.range) if request.range else chase.range
    pattern = stats.with_line(Vehicle(id=0, name="", side=side, group=group, player=owner, range=stage), line)
    joined = [road.put(replace(pattern, id=road.context.ids.next(), name=name)) for name in names]
    _seat(road, joined, request.riders, line)
    numbers = sheet(pattern, with_skill=not _may_take_skill_from_fight(road, road[joined[0].id]))
    road.note(secret=f"{numbers}.", about=pattern, folded=True)
    if chase.turn.number and pattern.score is None:
        roll_initiative(road, [each.id for each in joined])
    role = "as the quarry" if side == QUARRY else f"at {pattern.stage} range"
    title = f"{listed(names)} {'join' if len(names) > 1 else 'joins'} the chase {role}"
    road.report(title + (f", driven by {owner.name}" if owner else ""), discreet=chase.hides(pattern))


def _may_take_skill_from_fight(road: Road, vehicle: Vehicle) -> bool:
    """The fight gives its skill after this step, and says so on a card of its own."""
    if road.fight is None or isinstance(road.fight, Sr2Encounter) or "skill" in vehicle.stats:
        return False
    names = (fold(each.name) for each in road.fight.combatants.values())
    return vehicle.driver is not None or fold(vehicle.name) in names


def _check_room(road: Road, request: AddVehicle, side: str) -> None:
    quarry = road.encounter.quarry
    if side == QUARRY and (quarry or request.count > 1):
        taken = f", and that is {quarry.name}" if quarry else ""
        raise Refusal(f"A chase has one quarry{taken}. Add the others with side:pursuer.")
    if side == QUARRY and request.range:
        raise Refusal("A range is a pursuer's distance from the quarry. Give it when you add the pursuer.")
    if len(road.everyone) + request.count > MAX_VEHICLES:
        raise Refusal(f"A chase holds at most {MAX_VEHICLES} vehicles. /chase remove makes room.")
    if any(fold(each.name) == fold(clean_name(request.name)) for each in road.everyone):
        raise Refusal(f"{request.name} is already in this chase. Pick another name, or use /chase set.")


def change(road: Road, request: SetChase) -> None:
    line = stats.read_line(request.stats)
    request = replace(request, range=line.texts.pop("range", request.range))
    of_road = request.terrain or request.range or request.bids is not None
    of_vehicle = line or request.riders or request.player
    if not of_road and not of_vehicle:
        raise Refusal('Say what to change, as in terrain:tight, or name:Cop range:long stats:"damage=3".')
    if of_road and not road.caller.is_gm:
        raise NotYours("Only the GM may change the terrain, a range or the bids.")
    named = road.drivers(request.name) if of_vehicle or request.name else []
    _change_road(road, request, named if request.name else [])
    for vehicle in named:
        changed = stats.with_line(road[vehicle.id], line)
        road.put(replace(changed, player=request.player or vehicle.player))
    _seat(road, named, request.riders, line)
    hidden = next((road[each.id] for each in named if road.encounter.hides(road[each.id])), None)
    if request.player:
        road.note(f"Now driven by {request.player.name}.")
    if line:
        road.note(secret=f"{line}.", about=hidden)
    for before in named:
        # A driver from the fight has the fight's wounds, whatever was typed here.
        if road[before.id].is_wrecked or road[before.id].driver is None:
            halt_if_disabled(road, before)
    drop_disabled(road)
    title = f"{road.caller.player.name} changes {listed(each.name for each in named) or 'the chase'}"
    road.report(title, discreet=bool(hidden and line))


def _change_road(road: Road, request: SetChase, named: list[Vehicle]) -> None:
    if request.terrain:
        terrain = TERRAINS.find(request.terrain)
        road.update(terrain=terrain.id)
        road.note(f"The terrain is now {terrain.id}. {terrain.numbers()}.")
    if request.bids is not None:
        road.update(bids=request.bids)
        road.note(f"Speed bids are {'on from the next turn' if request.bids else 'off'}.")
        for vehicle in () if request.bids else road.everyone:
            road.change(vehicle.id, bid=None, bid_cap=None, bidden=None)
    if request.range:
        stage, pursuers = _read_stage(request.range), [each for each in named if not each.is_quarry]
        if not pursuers:
            road.update(range=stage)
        for each in pursuers or road.encounter.pursuers:
            road.change(each.id, range=stage, in_front=each.in_front and stage == CLOSE)
        road.entries += map(Note, road_picture(road.encounter).lines)


def drop_disabled(road: Road) -> None:
    for pursuer in road.encounter.pursuers:
        if not pursuer.can_drive:
            road.place(pursuer.id, LOST)


def _seat(road: Road, vehicles: list[Vehicle], riders: str | None, line: Stats) -> None:
    """The riders named take the place of any before, and leave whatever they were in."""
    driver = line.texts.get("driver")
    if not riders and not driver:
        return
    if len(vehicles) > 1:
        raise Refusal("Riders get into one vehicle at a time. Use /chase set with its name.")
    vehicle = road[vehicles[0].id]
    at_wheel = next(iter(_passengers(road, driver)), None) if driver else vehicle.driver
    aboard = (_passengers(road, riders) if riders else vehicle.riders) | (
        _passengers(road, driver) if driver else {}
    )
    for other in road.everyone:
        road.put(other.with_riders({key: name for key, name in other.riders.items() if key not in aboard}))
    road.put(replace(road[vehicle.id], driver=at_wheel).with_riders(aboard))
    road.note(f"{vehicle.name} carries {listed(aboard.values()) or 'nobody'}.")


def _passengers(road: Road, typed: str) -> dict[int, str]:
    if fold(typed) in ("none", "nobody"):
        return {}
    if road.fight is None:
        raise Refusal(
            "Riders are combatants of this channel's Shadowrun fight. Start one with /combat start."
        )
    return {who.id: who.name for who in controlled(road.fight, typed, road.caller)}


def remove(road: Road, request: RemoveVehicle) -> None:
    leaving = {each.id: each.name for each in road.controlled(request.name)}
    theirs = [prompt for prompt in road.encounter.prompts if prompt.subject in leaving]
    if theirs and not road.caller.is_gm:
        raise NotYours("Answer the waiting maneuver first, or ask the GM to remove the vehicle.")
    close_prompts(road, theirs)
    road.update(combatants={each.id: each for each in road.everyone if each.id not in leaving})
    was_acting = road.encounter.actor in leaving
    if was_acting:
        road.update(actor=None)
    road.report(f"{listed(leaving.values())} {'leave' if len(leaving) > 1 else 'leaves'} the chase")
    contests.answer(road, {})
    if was_acting and road.encounter.yet_to_act:
        turns.hand_on(road)


def _read_stage(typed: str) -> int:
    return find(typed, [*zip(STAGES[:LOST], range(LOST), strict=True), ("short", CLOSE)], "range")
