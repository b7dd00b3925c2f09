"""A maneuver's words, read once and checked against the road."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.chase_requests import MakeManeuver
from bot.model.people import Caller
from bot.model.step import RefusalWithButtons, RefusalWithWayOut
from bot.model.wording import listed
from bot.rules.common.panels.address import opener
from bot.rules.common.roster import find_actor, find_combatants, require_control
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.declaration import Declaration
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.vehicles.chase import chase_of, driven_by, is_stopped
from bot.rules.sr5.rows.chases import CHASE_ACTIONS, ChaseActionRow, Environment
from bot.rules.sr5.state.chase import LOST, SHORT, range_name
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.ride import Terrain

VEHICLES_PAGE = "vehicles"
ADD_VEHICLES = opener("Add vehicles…", VEHICLES_PAGE)
CATCH_UP, BREAK_AWAY = CHASE_ACTIONS["catch-up"], CHASE_ACTIONS["break-away"]
CHANGING_RANGE = (CATCH_UP, BREAK_AWAY)


class Maneuver(Declaration, frozen=True, kw_only=True):
    row: ChaseActionRow
    vehicle: int
    # An opposed one's target. For any other, the pursuers whose range is at stake.
    others: tuple[int, ...]
    limit: Environment
    threshold: int
    terrain: Terrain | None
    # The most ranges that the driver wants to move.
    most: int = LOST


def find_vehicle(encounter: Encounter, typed: str | None, caller: Caller) -> Combatant:
    """`as` may name the vehicle or its driver."""
    who = find_actor(encounter, typed, caller)
    vehicles = driven_by(encounter, who)
    if len(vehicles) == 1:
        require_control(caller, encounter.operator(vehicles[0]))
        return vehicles[0]
    if vehicles:
        names = listed((each.name for each in vehicles), "or")
        raise Refusal(f"Say which vehicle, as in as:{vehicles[0].name}. It could be {names}.")
    if who.traits.piloted:
        raise RefusalWithButtons(f"{who.name} is not in the chase. /chase add puts it in.", (ADD_VEHICLES,))
    raise RefusalWithButtons(
        f"{who.name} drives no vehicle in the chase. Name one with as, or put theirs in with /chase add.",
        (ADD_VEHICLES,),
    )


def read_maneuver(fight: Fight, vehicle_id: int, request: MakeManeuver) -> Maneuver:
    """Refuses one that cannot be made."""
    chase, names = chase_of(fight.encounter), listed((each.name for each in CHASE_ACTIONS), "and")
    row = CHASE_ACTIONS.find(request.maneuver, f"A Shadowrun 5 chase has {names}.")
    if chase.quarry is None or not chase.pursuers:
        missing = "a pursuer" if chase.quarry else "a quarry"
        raise RefusalWithButtons(f"The chase needs {missing}. /chase add puts one in.", (ADD_VEHICLES,))
    if row.opposed and request.threshold is not None:
        raise Refusal(f"{row.name} is an opposed test, and has no threshold. Leave it out.")
    if request.stages is not None and row not in CHANGING_RANGE:
        raise Refusal(f"Only {CATCH_UP.name} and {BREAK_AWAY.name} take stages. Leave it out.")
    require_free(fight, vehicle_id, "maneuver", "complex", *row.deeds)
    named = _named(fight, vehicle_id, request.target)
    others: tuple[int, ...]
    if row.opposed:
        others = (_opponent(fight, vehicle_id, row, named),)
    else:
        others = _at_stake(fight, vehicle_id, row, named)
    return Maneuver(
        row=row,
        vehicle=vehicle_id,
        others=others,
        limit=row.limit or chase.environment,
        threshold=request.threshold or chase.threshold,
        terrain=chase.terrain,
        most=LOST if request.stages is None else request.stages,
        modifier=request.modifier,
        pushes=request.edge,
    )


def refuse_plain_ram(fight: Fight, vehicle: Combatant, target: Combatant) -> None:
    """Between two vehicles of a chase, a ram is its maneuver."""
    chase = fight.encounter.chase
    if chase and chase.has(vehicle.id) and chase.has(target.id) and not fight.force:
        raise RefusalWithWayOut(
            "In a chase, a ram is a maneuver at short range: use /chase maneuver maneuver:ram.",
            "Ram",
            MakeManeuver(maneuver="ram", actor=vehicle.name, target=target.name),
        )


def _named(fight: Fight, vehicle_id: int, typed: str | None) -> list[int]:
    """A driver's name stands for their vehicle, and a group's for those of it that are on the road."""
    if not typed:
        return []
    named = find_combatants(fight.encounter, typed)
    ids = [each.id for who in named for each in driven_by(fight.encounter, who) if each.id != vehicle_id]
    if not ids:
        others = (fight[each].name for each in chase_of(fight.encounter).on_the_road if each != vehicle_id)
        raise Refusal(f"The target must be another vehicle in the chase: {listed(others, 'or')}.")
    return list(dict.fromkeys(ids))


def _at_stake(fight: Fight, vehicle_id: int, row: ChaseActionRow, named: list[int]) -> tuple[int, ...]:
    chase = chase_of(fight.encounter)
    if vehicle_id == chase.quarry:
        return tuple(named or chase.pursuers)
    if any(each != chase.quarry for each in named):
        raise Refusal(
            f"A pursuer's range is from the quarry, so its {row.name} takes no target. Leave it out."
        )
    return (vehicle_id,) if row in CHANGING_RANGE else ()


def _opponent(fight: Fight, vehicle_id: int, row: ChaseActionRow, named: list[int]) -> int:
    chase = chase_of(fight.encounter)
    candidates = named or _nearest_foes(fight, vehicle_id)
    target = fight[candidates[0]]
    band = chase.range_between(vehicle_id, target.id)
    if len(candidates) > 1 and (named or band == SHORT):
        names = listed((fight[each].name for each in candidates), "or")
        raise Refusal(f"{row.name} has one target, as in target:{target.name}. It could be {names}.")
    if band != SHORT:
        _forbid_from_afar(fight, fight[vehicle_id], row, target, band)
    if row.id == "cut-off" and is_stopped(target):
        fight.forbid(f"{target.name} has stopped already. Ram it, or the GM ends the chase with /chase end.")
    return target.id


def _nearest_foes(fight: Fight, vehicle_id: int) -> list[int]:
    chase = chase_of(fight.encounter)
    if chase.quarry and vehicle_id != chase.quarry:
        return [chase.quarry]
    nearest = min(chase.ranges.values())
    return [each for each in chase.pursuers if chase.ranges[each] == nearest]


def _forbid_from_afar(
    fight: Fight, vehicle: Combatant, row: ChaseActionRow, target: Combatant, band: int
) -> None:
    chase = chase_of(fight.encounter)
    reason = f"{row.name} needs short range, and {target.name} is at {range_name(band)} range."
    if fight.force:
        fight.forbid(reason)
        return
    closing = MakeManeuver(maneuver=CATCH_UP.id, actor=vehicle.name)
    if vehicle.id == chase.quarry:
        closing = replace(closing, target=target.name)
    elif chase.ranges[vehicle.id] < chase.ranges.get(target.id, SHORT):
        closing = replace(closing, maneuver=BREAK_AWAY.id, stages=band)
    elif target.id != chase.quarry:
        closing = replace(closing, stages=band)
    first = CHASE_ACTIONS[closing.maneuver].name
    raise RefusalWithWayOut(f"{reason} {first} first.", first, closing)
