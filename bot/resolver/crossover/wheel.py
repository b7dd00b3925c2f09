"""What a fight does to a chase's vehicles: their drivers' skill and wounds, and their own damage."""

from msgspec.structs import replace

from bot.model.names import fold
from bot.resolver.crossover.riders import Fight
from bot.rules.sr2.chase.legality import SPRINTS
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import Chase, FromFight, Vehicle
from bot.rules.sr2.fight.state import Combatant as Sr2Combatant
from bot.rules.sr2.rows import MANEUVERS
from bot.rules.sr2.wounds import TRACK
from bot.rules.sr5.mechanics.gate import may, why_barred
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.state.combatant import Combatant as Sr5Combatant
from bot.rules.sr5.state.encounter import Encounter as Sr5Encounter
from bot.rules.sr5.state.rounding import part_of

# Shadowrun 5's Speed 1, in metres a turn.
BROKEN_AXLE_SPEEDS = {"cruising": 5, "top-speed": 10}


def told_afresh(chase: Chase, fight: Fight | None) -> Chase:
    """Without the riders who have left the fight, and with all else as the fight now has it."""
    present = fight.combatants if fight else {}
    vehicles = {}
    for vehicle in chase.combatants.values():
        now = vehicle.with_riders({key: name for key, name in vehicle.riders.items() if key in present})
        if isinstance(fight, Sr5Encounter):
            now = _with_twins_driver(now, chase, fight)
            now = _with_news(now, _news(now, fight))
        else:
            now = replace(now, from_fight=FromFight())
        vehicles[now.id] = now.with_stats(_wounds(present[now.driver])) if now.driver else now
    return replace(chase, combatants=vehicles)


def say_whose_skill(road: Road, before: Chase, fight: Fight | None) -> None:
    """Of each vehicle with a new driver from a Shadowrun 5 fight, unless a skill was typed for it."""
    if not isinstance(fight, Sr5Encounter):
        return
    for vehicle in road.everyone:
        known = before.combatants[vehicle.id].from_fight.driver
        if vehicle.driver is None or vehicle.driver == known or "skill" in vehicle.stats:
            continue
        driver, skill = fight.combatants[vehicle.driver], spelled_out(_skill_for(vehicle))
        text = (
            f"{vehicle.name} rolls {driver.name}'s {skill} {vehicle.stat('skill')} as its skill."
            if vehicle.from_fight.skill
            else f"{driver.name} has no {skill}, so {vehicle.name} rolls the default skill of "
            f"{vehicle.stat('skill')}. /chase set stats:skill=… changes that."
        )
        road.note(secret=text, about=driver if fight.hides(driver) else vehicle)


def twin_of(vehicle: Vehicle, fight: Sr5Encounter) -> Sr5Combatant | None:
    """The same vehicle as a combatant: its namesake, or else a vehicle that is seated in it."""
    machines = [each for each in fight.combatants.values() if each.traits.piloted]
    namesakes = [each for each in machines if fold(each.name) == fold(vehicle.name)]
    seated = [
        each for each in machines if each.id in vehicle.riders and each.traits.operated == "from-inside"
    ]
    return next(iter(namesakes + seated), None)


def _with_twins_driver(vehicle: Vehicle, chase: Chase, fight: Sr5Encounter) -> Vehicle:
    """Whoever drives it in the fight takes an empty wheel in the chase, unless they ride in another."""
    twin = twin_of(vehicle, fight)
    if vehicle.driver or twin is None or twin.traits.operated != "from-inside":
        return vehicle
    driver = fight.operator(twin)
    if driver is twin or (chase.carrying(driver.id) or vehicle).id != vehicle.id:
        return vehicle
    return replace(vehicle, driver=driver.id, riders=vehicle.riders | {driver.id: driver.name})


def _skill_for(vehicle: Vehicle) -> str:
    return "running" if vehicle.is_runner else "pilot-ground-craft"


def _news(vehicle: Vehicle, fight: Sr5Encounter) -> FromFight:
    twin = twin_of(vehicle, fight)
    driver = fight.combatants[vehicle.driver] if vehicle.driver else twin and fight.operator(twin)
    if driver is None:
        return FromFight()
    news = FromFight(
        driver=driver.id,
        skill=driver.rating(_skill_for(vehicle)) or None,
        barred={row.id: why for row in MANEUVERS if (why := _why_barred(vehicle, fight, driver, row.id))},
        cannot_answer=not may(fight, driver, *_deeds(vehicle)),
    )
    if twin is None:
        return news
    return replace(
        news,
        damage=share_of_track(twin),
        disabled=twin.has("disabled"),
        speed_caps=BROKEN_AXLE_SPEEDS if twin.has("broken-axle") else {},
    )


def _deeds(vehicle: Vehicle) -> list[str]:
    return ["maneuver", "run"] if vehicle.is_runner else ["maneuver"]


def _why_barred(vehicle: Vehicle, fight: Sr5Encounter, driver: Sr5Combatant, maneuver_id: str) -> str:
    deeds = [*_deeds(vehicle), "complex"]
    if maneuver_id == "force":
        deeds.append("attack")
    if maneuver_id in SPRINTS and vehicle.is_runner:
        deeds.append("sprint")
    refusal, twin = why_barred(fight, driver, *deeds), twin_of(vehicle, fight)
    if not refusal and twin and maneuver_id in SPRINTS:
        return why_barred(fight, twin, "speed")
    return refusal


def _with_news(vehicle: Vehicle, news: FromFight) -> Vehicle:
    """Only the change in the fight's damage is marked, so that the chase's own dents stay."""
    if change := news.damage - vehicle.from_fight.damage:
        vehicle = vehicle.with_stats({"damage": max(min(vehicle.stat("damage") + change, TRACK), 0)})
    return replace(vehicle, from_fight=news)


def share_of_track(twin: Sr5Combatant) -> int:
    """Its monitor as ten boxes, of which only a wreck fills the last."""
    return min(part_of(twin.physical * TRACK, twin.physical_boxes), TRACK - 1) if twin.is_up else TRACK


def _wounds(driver: Sr5Combatant | Sr2Combatant) -> dict[str, int]:
    if isinstance(driver, Sr2Combatant):
        return {track: driver.stat(track) for track in ("physical", "stun")}
    # A Shadowrun 5 monitor may be longer than ten boxes, or shorter.
    physical = min(driver.physical, TRACK - 1) if driver.is_up else TRACK
    return {"physical": physical, "stun": min(driver.stun, TRACK - 1)}
