"""A vehicle or drone changes hands, and what follows when its controller is hurt, cut off or gone."""

from typing import Any

from msgspec.structs import replace

from bot.model.wording import listed
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import remove_effect
from bot.rules.sr5.mechanics.initiative import roll_initiative, takes_phases
from bot.rules.sr5.mechanics.matrix.hijacking import forget_hijack, note_hijack
from bot.rules.sr5.mechanics.matrix.interface import biofeedback, dumpshock, switch_interface
from bot.rules.sr5.mechanics.vehicles.aboard import riders_of, seat
from bot.rules.sr5.mechanics.vehicles.control import (
    control_of,
    jumped_into,
    machine_owner,
    usual_control,
    with_its_owner,
)
from bot.rules.sr5.rows.kinds import KINDS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import CONTROL_RIG, WIRELESS_OFF, is_out
from bot.rules.sr5.state.matrix import INTERFACE_NAMES, Interface, interface_of
from bot.rules.sr5.state.rigging import TAKEN_OVER, Control, Hijack
from bot.rules.sr5.state.rounding import part_of

MACHINE_KINDS = frozenset(row.id for row in KINDS if row.piloted)


def change_rigging(fight: Fight, combatant_id: int, /, **fields: Any) -> Combatant:
    return fight.change(combatant_id, rigging=replace(fight[combatant_id].rigging, **fields))


def hand_over(
    fight: Fight,
    vehicle_id: int,
    controller_id: int | None,
    control: Control | None = None,
    owner: int | None = None,
) -> None:
    """To someone, or with None to its Pilot, which obeys its owner. `owner` gives it a new one.

    It checks nothing and costs nothing. Whoever is jumped in and loses it to another suffers dumpshock.
    """
    vehicle = fight[vehicle_id]
    ousted = vehicle.driver if vehicle.rigging.control == "jumped-in" else None
    former = machine_owner(with_its_owner(fight.encounter, vehicle), vehicle)
    keeper = fight[owner] if owner else former
    left = jumped_into(fight.encounter, fight[controller_id]) if controller_id else None
    if left and left.id != vehicle_id and control == "jumped-in":
        hand_over(fight, left.id, None)
    if any(each.id == vehicle.driver for each in riders_of(fight.encounter, vehicle)):
        # Whoever drove it from inside keeps their seat.
        seat(fight, vehicle.driver or 0, vehicle_id)
    if controller_id and control in ("remote", "jumped-in"):
        note_hijack(fight, vehicle, fight[controller_id])
    fight.change(vehicle_id, driver=controller_id)
    change_rigging(
        fight,
        vehicle_id,
        control=control if controller_id else None,
        owner=keeper.id if keeper else None,
        cabled=False,
        orders="",
        quarry=None,
    )
    obeyed = fight[controller_id] if controller_id else keeper
    if obeyed and obeyed.id != (vehicle.driver or (former and former.id)):
        fight.change(vehicle_id, player=obeyed.player, side=obeyed.side)
    taker = controller_id or owner
    if ousted and ousted in fight and taker and taker != ousted:
        dumpshock(fight, _roll_key(fight, vehicle_id), ousted)


def jump_into(
    fight: Fight, rigger_id: int, vehicle_id: int, sim: Interface | None = None, *, cabled: bool = False
) -> None:
    """It checks nothing and costs nothing. With no `sim` they keep theirs, or go from AR to cold-sim."""
    rigger = fight[rigger_id]
    was, earlier = interface_of(rigger), jumped_into(fight.encounter, rigger)
    sim = sim or ("cold" if was == "ar" else was)
    fight.verdict(f"{rigger.name} jumps into {fight[vehicle_id].name}, in {INTERFACE_NAMES[sim]}", "good")
    hand_over(fight, vehicle_id, rigger_id, "jumped-in")
    change_rigging(
        fight, vehicle_id, cabled=cabled, from_ar=earlier.rigging.from_ar if earlier else was == "ar"
    )
    switch_interface(fight, rigger_id, sim)


def free_of_unseen_drivers(fight: Fight) -> None:
    """A driven machine takes its turns under its driver's name, so one in sight goes to its Pilot."""
    for vehicle in (each for each in fight.everyone if each.driver and (each.player or not each.unseen)):
        driver = fight.encounter.combatants.get(vehicle.driver or 0)
        if driver and driver.unseen and not driver.player:
            hand_over(fight, vehicle.id, None)


def pass_on_feedback(fight: Fight) -> None:
    """Half of what a machine has just taken reaches whoever is jumped in, and its loss dumps them."""
    fight.has_feedback = False
    for vehicle in (each for each in fight.everyone if each.rigging.feedback):
        change_rigging(fight, vehicle.id, feedback=0)
        if vehicle.driver is None or vehicle.driver not in fight:
            continue
        biofeedback(fight, _roll_key(fight, vehicle.id), vehicle.driver, part_of(vehicle.rigging.feedback, 2))
        if not vehicle.is_up:
            _lose_link(fight, vehicle, dumped=True)


def follow_controls(fight: Fight) -> None:
    """After a step: links that have broken end, and a machine that is left to itself gets its own turn."""
    if not any(each.kind in MACHINE_KINDS for each in fight.encounter.combatants.values()):
        return
    fight.entries = []
    pass_on_feedback(fight)
    check_links(fight)
    give_back_hijacked(fight)
    alone = [each for each in fight.everyone if _awaits_initiative(fight, each)]
    roll_initiative(fight, [each.id for each in alone])
    if alone:
        on_pilot = "is on its Pilot" if len(alone) == 1 else "are on their Pilots"
        fight.report(f"{listed(each.name for each in alone)} {on_pilot}")
    elif fight.entries:
        fight.report("As a result")


def check_links(fight: Fight) -> None:
    """End each link that has broken, at either end."""
    for vehicle in (each for each in fight.everyone if each.traits.piloted):
        if vehicle.rigging.control == "jumped-in":
            _check_link(fight, vehicle)
        elif control_of(fight.encounter, vehicle) == "remote" and _is_out_of_touch(fight, vehicle):
            fight.note(f"{fight.operator(vehicle.id).name} no longer has {vehicle.name} by remote.")
            hand_over(fight, vehicle.id, None)


def _is_out_of_touch(fight: Fight, vehicle: Combatant) -> bool:
    ends = (vehicle, fight.operator(vehicle.id))
    if vehicle.rigging.cabled:
        return is_out(vehicle)
    return any(is_out(each) or each.has(WIRELESS_OFF) for each in ends)


def give_back_hijacked(fight: Fight) -> None:
    """Those whose Taken Over has ended, which the lasting table or the round's end sees to."""
    for hijack in fight.encounter.field.hijacks:
        if hijack.vehicle not in fight:
            forget_hijack(fight, hijack.vehicle)
        elif not fight[hijack.vehicle].has(TAKEN_OVER) or fight[hijack.vehicle].driver != hijack.by:
            give_back(fight, hijack)


def give_back(fight: Fight, hijack: Hijack) -> None:
    """To its side and player, and to its driver if they still can. Whoever has seized it since keeps it."""
    vehicle = fight[hijack.vehicle]
    remove_effect(fight, vehicle.id, TAKEN_OVER)
    if vehicle.driver == hijack.by and vehicle.rigging.control == "jumped-in" and hijack.by in fight:
        _lose_link(fight, vehicle, dumped=fight[hijack.by].is_up)
    if fight[vehicle.id].driver in (hijack.by, None):
        driver = fight.encounter.combatants.get(hijack.driver or 0)
        resumes = driver and driver.is_up and hijack.control != "jumped-in"
        hand_over(fight, vehicle.id, hijack.driver if resumes else None, hijack.control)
        fight.change(vehicle.id, player=hijack.player, side=hijack.side)
        fight.note(f"{vehicle.name} goes back to its own side.")
    forget_hijack(fight, vehicle.id)
    check_links(fight)


def _check_link(fight: Fight, vehicle: Combatant) -> None:
    if vehicle.driver is None:
        change_rigging(fight, vehicle.id, control=None)
    elif vehicle.driver in fight:
        rigger = fight[vehicle.driver]
        is_cut_off = (
            not vehicle.is_up
            or fight.operator(vehicle.id).id != rigger.id
            or _is_out_of_touch(fight, vehicle)
            or is_out(rigger, CONTROL_RIG)
        )
        if is_cut_off or interface_of(rigger) == "ar":
            _lose_link(fight, vehicle, dumped=rigger.is_up)


def _lose_link(fight: Fight, vehicle: Combatant, *, dumped: bool) -> None:
    rigger = fight[vehicle.driver or 0]
    hand_over(fight, vehicle.id, None)
    fight.note(f"{rigger.name} is no longer jumped into {vehicle.name}.")
    if dumped:
        dumpshock(fight, _roll_key(fight, vehicle.id), rigger.id)


def _awaits_initiative(fight: Fight, who: Combatant) -> bool:
    """A Pilot does not take the wheel from a driver who is slumped at it until the next round."""
    if not (who.traits.piloted and fight.encounter.turn.number and who.initiative.rolled is None):
        return False
    is_slumped = who.driver is not None and (who.rigging.control or usual_control(who)) == "manual"
    return takes_phases(fight.encounter, who) and not is_slumped


def _roll_key(fight: Fight, vehicle_id: int) -> str:
    """One exchange may hurt a machine several times, and each roll must be found again in a replay."""
    prefix = f"link {vehicle_id} "
    earlier = sum(getattr(entry, "key", "").startswith(prefix) for entry in fight.entries)
    return f"{prefix}{earlier}"
