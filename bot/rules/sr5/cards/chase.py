"""A chase on the fight's cards: its road, its environment and their buttons."""

from typing import Any

from bot.model.pictures import Lane, Racer, RoadPicture
from bot.model.record import Entry, Note, Offer, Report
from bot.model.requests import Press
from bot.rules.common.panels.address import opener
from bot.rules.sr5.mechanics.monitors import health_word
from bot.rules.sr5.mechanics.vehicles.aboard import vehicle_around
from bot.rules.sr5.mechanics.vehicles.chase import driven_by, is_stopped, stopped_quarry
from bot.rules.sr5.rows.chases import Environment
from bot.rules.sr5.state.chase import Chase, range_name
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.ride import TERRAINS

ENVIRONMENT, CAUGHT = "environment", "caught"
MANEUVER_PAGE, CHASE_PAGE = "maneuver", "chase"
RUN_THE_CHASE = opener("Chase…", CHASE_PAGE)


def maneuver_opener(who: Combatant) -> Offer:
    return opener("Maneuver…", MANEUVER_PAGE, who.id)


def other_environment(chase: Chase) -> Environment:
    return "handling" if chase.environment == "speed" else "speed"


def environment_offer(chase: Chase) -> Offer:
    """It names the one that it sets, so a second tap does not switch back."""
    other = other_environment(chase)
    return Offer(f"Switch to {other.title()}", Press("fight", ENVIRONMENT, option=other))


def ending_offers(encounter: Encounter) -> tuple[Offer, ...]:
    """The GM's one tap, for as long as the quarry stands still."""
    quarry = stopped_quarry(encounter)
    return (Offer("End the chase", Press("fight", CAUGHT, quarry.id)),) if quarry else ()


def conditions_text(chase: Chase) -> str:
    terrain = f" + {chase.terrain} terrain" if chase.terrain and TERRAINS[chase.terrain] else ""
    return f"{chase.environment.title()} environment · threshold {chase.threshold}{terrain}"


def round_card(encounter: Encounter, chase: Chase) -> Report:
    """The environment stays as it was unless the GM taps, so nobody waits for them.

    It pictures the road if the turn cards cannot.
    """
    return Report(
        title=f"Round {encounter.turn.number}: {chase.environment.title()} environment",
        entries=(road_picture(encounter, chase),) if encounter.map else (),
        offers=(*ending_offers(encounter), environment_offer(chase), RUN_THE_CHASE),
    )


def road_picture(encounter: Encounter, chase: Chase) -> RoadPicture:
    quarry = (_racer(encounter, chase, chase.quarry),) if chase.quarry else ()
    lanes = [Lane("Quarry" if quarry else "Quarry: nobody yet", quarry)]
    for band in range(max((chase.ranges[each] for each in chase.pursuers), default=-1) + 1):
        there = (each for each in chase.pursuers if chase.ranges[each] == band)
        lanes.append(Lane(range_name(band).title(), tuple(_racer(encounter, chase, each) for each in there)))
    return RoadPicture(tuple(lanes))


def _racer(encounter: Encounter, chase: Chase, vehicle_id: int) -> Racer:
    vehicle, actor = encounter.combatants[vehicle_id], encounter.combatants.get(encounter.actor or 0)
    troubles = [health_word(vehicle)] if vehicle.physical else []
    if vehicle.is_up and is_stopped(vehicle):
        troubles.append("stopped")
    elif vehicle.has("uncontrolled"):
        troubles.append("uncontrolled")
    return Racer(
        name=vehicle.name,
        is_quarry=vehicle_id == chase.quarry,
        damage=", ".join(troubles),
        acts=actor is not None and vehicle_id in _vehicles_of(encounter, actor),
    )


def _vehicles_of(encounter: Encounter, who: Combatant) -> list[int]:
    """Those that they drive, and the one that they ride in."""
    return [each.id for each in (*driven_by(encounter, who), vehicle_around(encounter, who)) if each]


def turn_picture(encounter: Encounter, chase: Chase, who: Combatant) -> list[Entry]:
    """For whoever is on the road. A card has one picture, and a map's comes first."""
    is_on_the_road = any(map(chase.has, _vehicles_of(encounter, who)))
    return [road_picture(encounter, chase)] if is_on_the_road and not encounter.map else []


def road_in_words(encounter: Encounter, chase: Chase) -> list[Entry]:
    return [Note(conditions_text(chase)), *map(Note, road_picture(encounter, chase).lines)]


def snapshot(encounter: Encounter, chase: Chase) -> dict[str, Any]:
    """The keys of the terminal table's JSON that a Shadowrun 2 chase has too."""
    names = {each.id: each.name for each in encounter.combatants.values()}
    ranges = {names[each]: range_name(band) for each, band in chase.ranges.items()}
    quarry = {names[chase.quarry]: {"side": "quarry", "range": None}} if chase.quarry else {}
    return {
        "chase": {name: {"range": band} for name, band in ranges.items()},
        "chase-turn": {
            "number": encounter.turn.number,
            "actor": names.get(encounter.actor or 0),
            "environment": chase.environment,
            "threshold": chase.threshold,
        },
        "vehicles": quarry | {name: {"side": "pursuer", "range": band} for name, band in ranges.items()},
    }
