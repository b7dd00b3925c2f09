"""What is done to a device: rebooting, formatting, slaving and mending it."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.wording import counted
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.matrix.damage import end_device_effects, follow_boxes, reboot
from bot.rules.sr5.mechanics.matrix.icons import (
    change_device,
    device_at,
    device_name,
    icon_name,
    owns,
    why_no_slave,
)
from bot.rules.sr5.mechanics.matrix.marks import marks_on
from bot.rules.sr5.mechanics.matrix.overwatch import pass_matrix_time
from bot.rules.sr5.state.matrix import (
    BRICKED,
    LINK_LOCKED,
    MOST_MARKS,
    OFFLINE,
    Icon,
    device_has,
    is_technomancer,
    matrix_boxes,
)

REPAIR_TURNS = 60 * TURNS_A_MINUTE


def require_devices(fight: Fight, plan: Plan) -> Plan:
    for icon in plan.icons:
        who = fight[icon.who]
        if who.traits.virtual:
            fight.forbid(f"{plan.row.name} works on a device, and {who.name} is only in the Matrix.")
        elif icon != Icon(plan.actor) and not icon.device and is_technomancer(who):
            fight.forbid(f"{plan.row.name} works on a device, and {who.name} has a living persona.")
    return plan


def _is_their_own(fight: Fight, plan: Plan) -> bool:
    return all(owns(fight.encounter, fight[plan.actor], icon) for icon in plan.icons)


def untested_for_owner(fight: Fight, plan: Plan) -> Plan:
    return replace(require_devices(fight, plan), has_test=not _is_their_own(fight, plan))


def _read_reboot(fight: Fight, plan: Plan) -> Plan:
    for icon in plan.icons:
        if not icon.device and fight[icon.who].has(LINK_LOCKED):
            require_free(fight, icon.who, "disconnect")
    return untested_for_owner(fight, plan)


def _reboot(result: Result) -> None:
    fight = result.fight
    is_own = owns(fight.encounter, result.actor, result.icon)
    stays_off = bool(fight.encounter.turn.number) or not is_own
    back = ", and is off until the next round ends" if stays_off else ""
    is_formatted = device_at(fight.encounter, result.icon).formatted
    result.say(f"{device_name(fight.encounter, result.icon)} reboots{'' if is_formatted else back}")
    reboot(fight, result.key, result.icon, stays_off=stays_off)


def _format(result: Result) -> None:
    change_device(result.fight, result.icon, formatted=True)
    result.say(f"{device_name(result.fight.encounter, result.icon)} will not come back from its next reboot")


def _read_slave(fight: Fight, plan: Plan) -> Plan:
    (icon,), who, encounter = require_devices(fight, plan).icons, fight[plan.actor], fight.encounter
    if not fight.caller.controls(fight[icon.who].player) and marks_on(encounter, who, icon) < MOST_MARKS:
        raise Refusal(
            f"{who.name} needs 3 marks on {icon_name(encounter, icon)} to slave it. "
            "Its owner can give them with /matrix action:invite mark marks:3."
        )
    if problem := why_no_slave(encounter, who, icon):
        raise Refusal(problem)
    return plan


def _slave(result: Result) -> None:
    change_device(result.fight, result.icon, master=result.actor_id)
    result.say(f"{device_name(result.fight.encounter, result.icon)} is slaved to {result.actor.name}")


def _read_unslave(fight: Fight, plan: Plan) -> Plan:
    (icon,), who, encounter = plan.icons, fight[plan.actor], fight.encounter
    master = device_at(encounter, icon).master
    if master != who.id and not owns(encounter, who, icon):
        fight.forbid(f"Only its owner or its master frees {device_name(encounter, icon)}.")
    if master is None:
        raise Refusal(f"{device_name(encounter, icon)} has not been slaved to anyone.")
    return plan


def _unslave(result: Result) -> None:
    change_device(result.fight, result.icon, master=None)
    result.say(f"{device_name(result.fight.encounter, result.icon)} has no master")


def _read_repair(fight: Fight, plan: Plan) -> Plan:
    if len(require_devices(fight, plan).icons) > 1:
        raise Refusal("One device is repaired at a time.")
    device = device_at(fight.encounter, plan.icons[0])
    if not (device.boxes or device.formatted):
        raise Refusal(f"{device_name(fight.encounter, plan.icons[0])} has no Matrix damage.")
    return plan


def _repair(result: Result) -> None:
    fight, icon, device = result.fight, result.icon, device_at(result.fight.encounter, result.icon)
    name, mended = device_name(fight.encounter, icon), min(result.hits, device.boxes)
    was_dark = device_has(result.target, icon.device, BRICKED) or device.formatted
    change_device(fight, icon, boxes=device.boxes - mended, formatted=False)
    follow_boxes(fight, result.key, icon)
    end_device_effects(fight, icon, OFFLINE)
    if was_dark:
        reboot(fight, result.key, icon, stays_off=False)
    result.say(
        f"{name} is mended by {counted(mended, 'box', 'boxes')}{', and works again' if was_dark else ''}"
    )
    monitor = f"{device.boxes - mended}/{matrix_boxes(result.target, icon.device)}"
    fight.note("That took an hour.", secret=f"{monitor} Matrix.", about=result.target, detail=True)


def _spend_the_hour(result: Result) -> None:
    pass_matrix_time(result.fight, result.actor_id, REPAIR_TURNS)


PROCEDURES = {
    "reboot-device": Procedure(_reboot, _read_reboot),
    "format-device": Procedure(_format, untested_for_owner),
    "slave": Procedure(_slave, _read_slave),
    "unslave": Procedure(_unslave, _read_unslave),
    "repair": Procedure(_repair, _read_repair, finish=_spend_the_hour),
}
