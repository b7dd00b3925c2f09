"""Catch Up, Break Away, Cut Off, Ram and Stunt, each with all the tests that follow from it."""

from collections.abc import Callable

from bot.model.chase_requests import MakeManeuver
from bot.model.record import Roll
from bot.model.terms import Term
from bot.model.wording import counted
from bot.rules.sr5.actions.chase.declaration import Maneuver, read_maneuver
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import take_action
from bot.rules.sr5.mechanics.vehicles.chase import can_follow, chase_of, place
from bot.rules.sr5.mechanics.vehicles.collisions import collide, crash
from bot.rules.sr5.mechanics.vehicles.driving import (
    count_as_driving,
    driving_roll,
    lose_control,
    regain_control,
    vehicle_test,
)
from bot.rules.sr5.mechanics.vehicles.rolls import vehicle_rating
from bot.rules.sr5.state.chase import EXTREME, LOST
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.rounding import part_of


def maneuver(fight: Fight, request: MakeManeuver) -> None:
    declared = read_maneuver(fight, fight.exchange.actors[0], request)
    row, vehicle = declared.row, fight[declared.vehicle]
    against = f" → {fight[declared.others[0]].name}" if row.opposed else ""
    fight.revise(title=f"{vehicle.name}{against} · {row.name}")
    roll = own_roll(fight, declared)
    take_action(fight, vehicle.id, "complex", attack="attack" in row.deeds)
    count_as_driving(fight, vehicle.id)
    if _crashes_by_glitch(fight, vehicle.id, roll):
        return
    succeeds = roll.passed if roll.threshold else roll.scored > 0
    if succeeds:
        regain_control(fight, vehicle.id)
    PROCEDURES[row.id](fight, declared, roll)


def own_roll(fight: Fight, declared: Maneuver) -> Roll:
    row, vehicle_id, limit = declared.row, declared.vehicle, declared.limit
    if row.opposed:
        return driving_roll(fight, row.id, vehicle_id, declared, limit=limit, label=row.name)
    return vehicle_test(
        fight,
        row.id,
        vehicle_id,
        declared.threshold,
        declared,
        limit=limit,
        label=row.name,
        terrain=declared.terrain,
    )


def opposing_roll(fight: Fight, declared: Maneuver) -> Roll | None:
    """None if the target cannot get out of the way."""
    target_id = declared.others[0]
    if not can_follow(fight.encounter, fight[target_id], "defend"):
        return None
    key = f"{declared.row.id} opposed"
    return driving_roll(fight, key, target_id, limit=declared.limit, kind="resist", label="Evade")


def most_ranges(vehicle: Combatant, declared: Maneuver) -> int:
    """A vehicle that was given no Acceleration has 1."""
    return min(max(vehicle_rating(vehicle, "acceleration"), 1), declared.most)


def _crashes_by_glitch(fight: Fight, vehicle_id: int, roll: Roll) -> bool:
    if roll.glitch != "critical":
        return False
    crash(fight, f"{roll.key} crash", vehicle_id)
    return True


def _ranges_earned(fight: Fight, declared: Maneuver, roll: Roll) -> int:
    net = roll.scored - (roll.threshold or 0)
    if roll.threshold and net == 0:
        fight.note("That only meets the threshold. Each range takes a hit above it.")
    return max(min(net, most_ranges(fight[declared.vehicle], declared)), 0)


def _catch_up(fight: Fight, declared: Maneuver, roll: Roll) -> None:
    closed = _ranges_earned(fight, declared, roll)
    for pursuer_id in declared.others:
        place(fight, pursuer_id, chase_of(fight.encounter).ranges[pursuer_id] - closed)


def _break_away(fight: Fight, declared: Maneuver, roll: Roll) -> None:
    opened = _ranges_earned(fight, declared, roll)
    for pursuer_id in declared.others:
        band = chase_of(fight.encounter).ranges[pursuer_id] + opened
        if pursuer_id == declared.vehicle:
            place(fight, pursuer_id, band, how_lost="gives up the chase")
        elif band >= LOST:
            _follow(fight, declared, pursuer_id, "Keep the trail", passing=EXTREME, failing=LOST)
        else:
            place(fight, pursuer_id, band)


def _stunt(fight: Fight, declared: Maneuver, roll: Roll) -> None:
    name = fight[declared.vehicle].name
    if not roll.passed:
        fight.verdict(f"{name} fails the Stunt", "warning")
        lose_control(fight, declared.vehicle)
        return
    fight.verdict(f"{name} pulls off the Stunt", "good")
    for pursuer_id in declared.others:
        band = chase_of(fight.encounter).ranges[pursuer_id]
        _follow(fight, declared, pursuer_id, "Follow", passing=band, failing=band + 1)


def _follow(
    fight: Fight, declared: Maneuver, pursuer_id: int, label: str, *, passing: int, failing: int
) -> None:
    """A pursuer makes the quarry's test, and ends at one range or the other. It costs no action."""
    if not can_follow(fight.encounter, fight[pursuer_id], *declared.row.deeds):
        fight.note(f"{fight[pursuer_id].name} is in no state to follow.")
        place(fight, pursuer_id, failing)
        return
    key = f"follow {pursuer_id}"
    roll = vehicle_test(
        fight,
        key,
        pursuer_id,
        declared.threshold,
        limit=declared.limit,
        label=label,
        terrain=declared.terrain,
    )
    if not _crashes_by_glitch(fight, pursuer_id, roll):
        place(fight, pursuer_id, passing if roll.passed else failing)


def _net_hits(fight: Fight, declared: Maneuver, roll: Roll) -> int:
    """Of an opposed test, in which a tie is the target's."""
    answer = opposing_roll(fight, declared)
    net = roll.scored - (answer.scored if answer else 0)
    if net <= 0:
        fight.verdict(f"{fight[declared.others[0]].name} slips away from the {declared.row.name}")
    return max(net, 0)


def _cut_off(fight: Fight, declared: Maneuver, roll: Roll) -> None:
    if not (net := _net_hits(fight, declared, roll)):
        return
    target = fight[declared.others[0]]
    fight.note(f"{target.name} is cut off by {counted(net, 'net hit')}.")
    able = can_follow(fight.encounter, target)
    if able and vehicle_test(fight, "cut-off test", target.id, net, terrain=declared.terrain).passed:
        fight.verdict(f"{target.name} keeps control")
    else:
        crash(fight, "cut-off crash", target.id)


def _ram(fight: Fight, declared: Maneuver, roll: Roll) -> None:
    if net := _net_hits(fight, declared, roll):
        body = fight[declared.vehicle].rating("body")
        dv = (Term("Body", body), Term("net hits", net))
        collide(fight, "ram", declared.vehicle, declared.others[0], dv, part_of(body, 2))


PROCEDURES: dict[str, Callable[[Fight, Maneuver, Roll], None]] = {
    "catch-up": _catch_up,
    "break-away": _break_away,
    "cut-off": _cut_off,
    "ram": _ram,
    "stunt": _stunt,
}
