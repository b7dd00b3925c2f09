"""/chase under Shadowrun 5: starting one, its vehicles, and what the GM sets."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.chase_requests import AddVehicle, MakeManeuver, RemoveVehicle, SetChase, StartChase
from bot.model.names import find
from bot.model.record import Note
from bot.model.requests import Press
from bot.model.wording import listed
from bot.rules.common.roster import controlled
from bot.rules.sr5.actions.chase.declaration import ADD_VEHICLES, find_vehicle
from bot.rules.sr5.cards import chase as cards
from bot.rules.sr5.cards.action_buttons import end_turn_offer
from bot.rules.sr5.cards.tracker import row, turn_text
from bot.rules.sr5.commands.chase_vehicles import outfit, vehicles_to_add
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.mechanics.gate import why_barred
from bot.rules.sr5.mechanics.vehicles.chase import change_chase, chase_of, is_stopped, stopped_quarry, without
from bot.rules.sr5.mechanics.vehicles.driving import count_as_driving, halt, set_under_way
from bot.rules.sr5.rows.chases import RANGES, Environment
from bot.rules.sr5.state.chase import SHORT, Chase, range_name
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import is_shut_down
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.ride import TERRAINS, Terrain

QUARRY, PURSUER = "quarry", "pursuer"
NO_BIDS = (
    "A Shadowrun 5 chase has no speed bids. Catch Up and Break Away, under /chase maneuver, change the range."
)
MANEUVER_HINTS = {
    "pool_dice": "Shadowrun 5 has no Control Pool. Leave out pool-dice; edge adds Edge dice.",
    "mishap_modifier": "Shadowrun 5 has no Mishap test. Leave out mishap-modifier.",
}
ENVIRONMENT_NAMES: list[tuple[str, Environment]] = [("speed", "speed"), ("handling", "handling")]
# Normal is /chase start's default, which leaves each vehicle the terrain that it has.
TERRAIN_NAMES: list[tuple[str, Terrain | None]] = [*((each, each) for each in TERRAINS), ("normal", None)]


def start(fight: Fight, request: StartChase) -> None:
    chase = Chase(
        environment=find(request.environment or "speed", ENVIRONMENT_NAMES, "environment"),
        terrain=find(request.terrain, TERRAIN_NAMES, "terrain"),
        opening_range=_read_range(request.range),
    )
    fight.change_field(chase=chase)
    fight.note(f"{cards.conditions_text(chase)}. Pursuers start at {range_name(chase.opening_range)} range.")
    fight.note("Add the quarry and its pursuers. Drivers then maneuver in their own turns of the fight.")
    offers = [replace(ADD_VEHICLES, style="primary"), cards.environment_offer(chase)]
    if not fight.encounter.turn.number:
        offers.append(replace(end_turn_offer(fight), label="Begin the chase", style="plain"))
    fight.report("A Shadowrun 5 chase begins", offers=tuple(offers))


def add(fight: Fight, request: AddVehicle) -> None:
    """Without a side, the first vehicle is the quarry and the rest give chase."""
    chase = chase_of(fight.encounter)
    vehicles, is_secret = vehicles_to_add(fight, request)
    usual = PURSUER if chase.quarry or request.range or len(vehicles) > 1 else QUARRY
    side = find(request.side or usual, [(QUARRY, QUARRY), (PURSUER, PURSUER)], "side")
    if known := [each.name for each in vehicles if each.id in chase.on_the_road]:
        raise Refusal(f"{known[0]} is in the chase already. /chase set changes its range.")
    if side == QUARRY:
        _check_room_for_quarry(fight, request, vehicles)
        chase = replace(without(chase, {vehicles[0].id}), quarry=vehicles[0].id)
        role = "as the quarry"
    else:
        band = _read_range(request.range) if request.range else chase.opening_range
        chase = replace(chase, ranges=chase.ranges | {each.id: band for each in vehicles})
        role = f"at {range_name(band)} range"
    for vehicle in vehicles:
        _set_going(fight, vehicle)
    change_chase(fight, chase)
    _introduce(fight, vehicles)
    joins = "join" if len(vehicles) > 1 else "joins"
    fight.report(f"{listed(each.name for each in vehicles)} {joins} the chase {role}", discreet=is_secret)


def _check_room_for_quarry(fight: Fight, request: AddVehicle, vehicles: list[Combatant]) -> None:
    quarry = chase_of(fight.encounter).quarry
    if quarry or len(vehicles) > 1:
        taken = f", and that is {fight[quarry].name}" if quarry else ""
        raise Refusal(f"A chase has one quarry{taken}. Add the others with side:pursuer.")
    if request.range:
        raise Refusal("A range is a pursuer's distance from the quarry. Give it when you add the pursuer.")


def _set_going(fight: Fight, vehicle: Combatant) -> None:
    """One that starts off in the middle of a round needs no driving until the next."""
    if not vehicle.is_up or vehicle.has("disabled"):
        way_out = "/effect remove" if vehicle.is_up else "/heal"
        state = "disabled" if vehicle.is_up else "wrecked"
        raise Refusal(f"{vehicle.name} is {state}, and cannot give chase or flee. The GM can {way_out} that.")
    if is_shut_down(vehicle):
        raise Refusal(why_barred(fight.encounter, vehicle, "speed"))
    if is_stopped(vehicle):
        count_as_driving(fight, vehicle.id)
    set_under_way(fight, vehicle.id)


def _introduce(fight: Fight, vehicles: list[Combatant]) -> None:
    first = vehicles[0]
    driver = fight.operator(first.id)
    if len(vehicles) == 1:
        fight.note("Its Pilot drives." if driver.id == first.id else f"{driver.name} drives.")
    lacks = {"handling": "no Handling limit", "speed": "no Speed limit", "acceleration": "Acceleration 1"}
    if supposed := [meaning for key, meaning in lacks.items() if not first.stat(key)]:
        text = f'Its stats leave it {listed(supposed)}. Give stats:"handling=4 speed=3 acceleration=2".'
        fight.note(secret=text, about=first, tone="warning")


def change(fight: Fight, request: SetChase) -> None:
    for_the_road = request.terrain or request.range or request.environment or request.threshold
    for_a_vehicle = request.stats or request.player or request.riders
    if not (for_the_road or for_a_vehicle):
        raise Refusal("Say what to change, as in environment:handling, threshold:3 or range:long.")
    if for_the_road and not fight.caller.is_gm:
        raise NotYours("Only the GM may change the environment, the threshold, the terrain or a range.")
    if for_a_vehicle and not request.name:
        raise Refusal("Say which vehicle, as in name:Van.")
    named = _in_the_chase(fight, request.name) if request.name else []
    is_secret = outfit(fight, named, request.stats, request.player, request.riders)
    _change_conditions(fight, request)
    if request.range:
        _change_ranges(fight, [fight[each.id] for each in named], _read_range(request.range))
    changed = listed(each.name for each in named) or "the chase"
    fight.report(f"{fight.caller.player.name} changes {changed}", discreet=is_secret)


def _change_conditions(fight: Fight, request: SetChase) -> None:
    chase = chase_of(fight.encounter)
    if request.environment:
        chase = replace(chase, environment=find(request.environment, ENVIRONMENT_NAMES, "environment"))
    if request.terrain:
        chase = replace(chase, terrain=find(request.terrain, TERRAIN_NAMES, "terrain"))
    if request.environment or request.terrain or request.threshold:
        chase = replace(chase, threshold=request.threshold or chase.threshold)
        fight.change_field(chase=chase)
        fight.note(f"{cards.conditions_text(chase)}.")


def _change_ranges(fight: Fight, named: list[Combatant], band: int) -> None:
    """The quarry's range is every pursuer's. Naming one that is out brings it back."""
    chase = chase_of(fight.encounter)
    pursuers = [each for each in named if each.id != chase.quarry]
    for pursuer in pursuers:
        _set_going(fight, pursuer)
    moved = [each.id for each in pursuers] or chase.pursuers
    chase = replace(
        chase,
        ranges=chase.ranges | dict.fromkeys(moved, band),
        opening_range=chase.opening_range if pursuers else band,
    )
    fight.change_field(chase=chase)
    fight.entries += map(Note, cards.road_picture(fight.encounter, chase).lines)


def press_environment(fight: Fight, pressed: Press) -> None:
    chase = fight.encounter.chase
    if chase is None:
        raise Stale("That button belongs to a chase that has ended.")
    if not fight.caller.is_gm:
        raise NotYours("Only the GM may change the environment.")
    environment = find(pressed.option, ENVIRONMENT_NAMES, "environment")
    if environment == chase.environment:
        raise Stale(f"It is a {environment.title()} environment already.")
    chase = replace(chase, environment=environment)
    fight.change_field(chase=chase)
    fight.report(f"Now a {environment.title()} environment", offers=(cards.environment_offer(chase),))


def remove(fight: Fight, request: RemoveVehicle) -> None:
    leaving = _in_the_chase(fight, request.name)
    change_chase(fight, without(chase_of(fight.encounter), {each.id for each in leaving}))
    leaves = "leave" if len(leaving) > 1 else "leaves"
    fight.report(f"{listed(each.name for each in leaving)} {leaves} the chase, but not the fight")


def maneuver(fight: Fight, request: MakeManeuver) -> None:
    begin(fight, [find_vehicle(fight.encounter, request.actor, fight.caller).id], request)


def show(fight: Fight) -> None:
    encounter, chase = fight.encounter, chase_of(fight.encounter)
    fight.note(f"{cards.conditions_text(chase)}.")
    fight.entries += (row(encounter, fight[each]) for each in chase.on_the_road)
    fight.entries.append(cards.road_picture(encounter, chase))
    offers = (*cards.ending_offers(encounter), cards.RUN_THE_CHASE) if fight.caller.is_gm else ()
    fight.report(f"The chase · {turn_text(encounter)}", offers=offers, private=True)


def end(fight: Fight) -> None:
    fight.change_field(chase=None)
    fight.note("The fight goes on. A vehicle keeps moving until /act action:park, or /combat end.")
    fight.report("The chase is over")


def offer_to_end(fight: Fight, before: Encounter) -> None:
    """After a step that stopped or wrecked the quarry. Edge may yet undo that, so nothing ends by itself."""
    quarry, was = stopped_quarry(fight.encounter), stopped_quarry(before)
    if quarry is None or (was and was.is_up == quarry.is_up):
        return
    fight.entries = []
    if quarry.is_up and not quarry.has("disabled"):
        fight.note("The GM ends the chase if it is caught. Otherwise its next maneuver sets it going again.")
    else:
        fight.note("It can flee no further. The ranges count for gunfire until the GM ends the chase.")
    state = "has stopped" if quarry.is_up else "is wrecked"
    fight.report(f"The quarry, {quarry.name}, {state}", offers=cards.ending_offers(fight.encounter))


def press_caught(fight: Fight, pressed: Press) -> None:
    """The pursuers pull up too, or each would be uncontrolled a round later."""
    quarry = stopped_quarry(fight.encounter)
    if fight.encounter.chase is None:
        raise Stale("That button belongs to a chase that has ended.")
    if not fight.caller.is_gm:
        raise NotYours("Only the GM may end the chase.")
    if quarry is None or quarry.id != pressed.ref:
        raise Stale("The quarry is no longer standing still. /chase end ends the chase all the same.")
    chase = chase_of(fight.encounter)
    for each in chase.on_the_road:
        halt(fight, each)
    fight.change_field(chase=None)
    names = listed(fight[each].name for each in chase.pursuers)
    fight.note(f"{names} {'pull' if len(chase.pursuers) > 1 else 'pulls'} up. The fight goes on.")
    fight.report(f"{quarry.name} is caught. The chase is over")


def refuse_bid() -> None:
    raise Refusal(NO_BIDS)


def _in_the_chase(fight: Fight, typed: str) -> list[Combatant]:
    named, chase = controlled(fight.encounter, typed, fight.caller), chase_of(fight.encounter)
    if inside := [each for each in named if chase.names(each.id)]:
        return inside
    raise Refusal(f"{named[0].name} is no vehicle of the chase. /chase add puts one in.")


def _read_range(typed: str) -> int:
    return find(typed, [*zip(RANGES, range(len(RANGES)), strict=True), ("close", SHORT)], "range")
