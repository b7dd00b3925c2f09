"""Metres moved, which are counted for the whole Combat Turn."""

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import charge, end_suppression
from bot.rules.sr5.mechanics.effects import add_effect, fall_prone, remove_effect
from bot.rules.sr5.mechanics.gate import may, require_free
from bot.rules.sr5.mechanics.lasting import Event, end_lapsed, tether_metres
from bot.rules.sr5.mechanics.needs import Situation, require
from bot.rules.sr5.mechanics.pools import attribute_pool, resist_test
from bot.rules.sr5.mechanics.vehicles.aboard import is_moving, vehicle_around
from bot.rules.sr5.mechanics.vehicles.driving import avoid_a_crash, follow_token, has_rates, running_rate
from bot.rules.sr5.mechanics.zones import expose_to_all
from bot.rules.sr5.rows.actions import ACTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter

CLINCHED_METRES = 2
ON_THE_GROUND = ("pilot-ground-craft", "pilot-walker")


def start_running(fight: Fight, combatant_id: int) -> None:
    """Break into a run as part of something else, for the Free Action."""
    if not fight[combatant_id].has("running"):
        require(ACTS["run"], Situation(fight, fight[combatant_id]))
        charge(fight, combatant_id, "free")
        begin_run(fight, combatant_id)


def begin_run(fight: Fight, combatant_id: int) -> None:
    who = fight[combatant_id]
    if fight.encounter.hold_of(who):
        fight.forbid(f"{who.name} cannot run from a clinch or hold. Escape or let go first.")
    require_free(fight, who.id, "run")
    add_effect(fight, who.id, "running")
    leave_position(fight, who.id)


def leave_position(fight: Fight, combatant_id: int, metres: int = 0) -> None:
    """Moving gives up one's own suppressive fire, and cover from anyone else's."""
    end_suppression(fight, combatant_id)
    end_lapsed(fight, Event(combatant_id, metres_moved=metres))
    if fight[combatant_id].cover != "none":
        fight.note(f"{fight.change(combatant_id, cover='none').name} leaves cover.")
        expose_to_all(fight, combatant_id)


def is_carried_along(encounter: Encounter, who: Combatant) -> bool:
    """Whether they are in a moving vehicle. A driver goes no faster than the one that they drive."""
    if who.ride and (vehicle := vehicle_around(encounter, who)) and is_moving(encounter, vehicle):
        return True
    if not who.stat("in-vehicle"):
        return False
    driven = (each for each in encounter.crew(who) if each.traits.operated == "from-inside")
    return all(may(encounter, each, "speed") for each in (who, *driven))


def metres_left(fight: Fight, combatant_id: int) -> int:
    """Someone prone crawls, at no more than the walking rate."""
    who = fight[combatant_id]
    return max((who.walk_rate if who.has("prone") else who.run_rate) - who.this_turn.moved, 0)


def move(fight: Fight, combatant_id: int, metres: int, *, interrupting: bool = False) -> None:
    """An interrupt has paid for any run that it takes."""
    who = fight[combatant_id]
    if who.traits.piloted and has_rates(who):
        _move_vehicle(fight, who, metres)
        return
    if fight.encounter.hold_of(who) and metres > CLINCHED_METRES:
        fight.forbid(f"A clinched pair moves together, {CLINCHED_METRES} m an action at most.")
    if tether := who.effect("entangled"):
        length = tether_metres(fight, tether.source, tether.source_weapon)
        if metres > length:
            fight.forbid(f"{who.name} is Entangled, and can move only within the weapon's {length} m.")
    if metres > metres_left(fight, who.id) and who.traits.on_foot:
        remedy = " without a Sprint" if may(fight.encounter, who, "sprint") else ""
        remedy = " without standing up" if who.has("prone") else remedy
        reason = f"{who.name} cannot move {metres} m more this round{remedy}."
        fight.forbid(reason, secret=f"{metres_left(fight, who.id)} m are left.", about=who)
    if who.this_turn.moved + metres > who.walk_rate and not who.has("running") and who.traits.on_foot:
        charge(fight, who.id, "none" if interrupting else "free")
        begin_run(fight, who.id)
        fight.note(f"That is past the walking rate: {who.name} is running.")
    who = fight.change_this_turn(who.id, moved=who.this_turn.moved + metres)
    leave_position(fight, who.id, metres)
    fight.note(
        secret=f"{who.this_turn.moved} m this round (walk {who.walk_rate}, run {who.run_rate}).",
        about=who,
        detail=True,
    )
    if metres and who.effects and (ice := who.effect("on-ice")):
        _cross_ice(fight, who, ice)
    if metres and remove_effect(fight, who.id, "rough-terrain"):
        fight.note(f"{who.name} crosses the needles. If barefoot, they resist 3P with Body: the GM's call.")


def _move_vehicle(fight: Fight, vehicle: Combatant, metres: int) -> None:
    left = max(running_rate(vehicle) - vehicle.this_turn.moved, 0)
    if metres > left:
        reason = f"{vehicle.name} cannot move {metres} m more this round."
        fight.forbid(reason, secret=f"{left} m are left.", about=vehicle)
    fight.change_this_turn(vehicle.id, moved=vehicle.this_turn.moved + metres)
    leave_position(fight, vehicle.id, metres)
    if metres:
        follow_token(fight, vehicle.id)
    if metres and (ice := vehicle.effect("on-ice")):
        _cross_ice(fight, vehicle, ice)


def skid_if_under_way(fight: Fight, vehicle_id: int) -> None:
    """A vehicle that is going along with no token to move meets new ice at once."""
    vehicle = fight[vehicle_id]
    is_rolling = vehicle.traits.piloted and is_moving(fight.encounter, vehicle)
    if is_rolling and not fight.encounter.square_of(vehicle_id) and (ice := vehicle.effect("on-ice")):
        _cross_ice(fight, vehicle, ice)


def _cross_ice(fight: Fight, who: Combatant, ice: Effect) -> None:
    """Without a map, whoever keeps their feet is off it."""
    if who.traits.piloted and who.rigging.piloting in ON_THE_GROUND:
        remove_effect(fight, who.id, ice.id)
        avoid_a_crash(fight, f"ice {who.id}", who.id, ice.power, ice.name)
    if not who.traits.on_foot or who.has("prone") or who.has("levitating") or who.has("held-aloft"):
        return
    pool = attribute_pool(who, "agility", "reaction")
    if resist_test(fight, f"ice {who.id}", who.id, pool, ice.name, ice.power).passed:
        remove_effect(fight, who.id, ice.id)
    else:
        fall_prone(fight, who.id)
        fight.note(f"{who.name} slips on the ice, and is prone.", tone="bad")
