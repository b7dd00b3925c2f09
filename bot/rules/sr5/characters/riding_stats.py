"""The stat keys that say who is in a vehicle, and how it is going."""

import re
from typing import cast

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold
from bot.rules.common.roster import find_combatant
from bot.rules.common.statline import Key
from bot.rules.sr5.mechanics.vehicles.aboard import UNCONTROLLED, has_seats, vehicle_around
from bot.rules.sr5.mechanics.vehicles.driving import pace_of, ride_of
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.ride import NO_RIDE, TERRAINS, Ride, Terrain

SHEET_KEYS = (Key("flat-tires", high=18, aliases=("flat-tyres",)), Key("open-top", "flag"))
FIGHT_KEYS = (
    Key("aboard", "text", aliases=("riding", "passenger-of")),
    Key("moving", "word", alone="yes"),
    Key("terrain", "word", choices=tuple(TERRAINS)),
)
STANDING_STILL = ("no", "false", "none", "0")


def with_riding(encounter: Encounter, who: Combatant, texts: dict[str, str]) -> Combatant:
    if "aboard" in texts:
        who = replace(who, ride=_read_seat(encounter, who, texts["aboard"]))
    if "moving" not in texts and "terrain" not in texts:
        return who
    if not who.traits.piloted:
        raise Refusal("moving and terrain are a vehicle's or a drone's. Put a person in one with aboard=Van.")
    if "terrain" in texts:
        who = replace(who, ride=replace(ride_of(who), terrain=cast(Terrain, texts["terrain"])))
    return _with_pace(encounter, who, texts["moving"].lower()) if "moving" in texts else who


def riding_json(encounter: Encounter, who: Combatant) -> dict[str, str | int | None]:
    vehicle, ride = vehicle_around(encounter, who), ride_of(who)
    return {
        "aboard": vehicle.name if vehicle else None,
        "moving": pace_of(who) if ride.under_way and who.is_up else 0,
        "terrain": ride.terrain,
    }


def _read_seat(encounter: Encounter, who: Combatant, typed: str) -> Ride | None:
    if not who.traits.on_foot:
        raise Refusal("Only someone on foot goes aboard. Set it on the rider, as in aboard=Van.")
    if fold(typed) == "none":
        return None
    vehicle = find_combatant(encounter, typed)
    if not has_seats(vehicle):
        raise Refusal(f"{vehicle.name} has no seats. aboard takes a combatant of kind=vehicle, or none.")
    return Ride(vehicle=vehicle.id)


def _with_pace(encounter: Encounter, vehicle: Combatant, typed: str) -> Combatant:
    """One that is set going in the middle of a round needs no driving until the next."""
    if typed in STANDING_STILL:
        effects = tuple(each for each in vehicle.effects if each.id != UNCONTROLLED.id)
        return replace(vehicle, ride=replace(NO_RIDE, terrain=ride_of(vehicle).terrain), effects=effects)
    match = re.fullmatch(r"yes|true|([0-9]{1,4})m?", typed)
    if not match:
        raise Refusal("moving takes metres a round, yes or no, as in moving=20.")
    ride = ride_of(vehicle)
    driven = ride.driven if ride.under_way else encounter.turn.number
    return replace(
        vehicle, ride=replace(ride, under_way=True, by_token=False, metres=int(match[1] or 0), driven=driven)
    )
