"""Control Device, Spoof Command and Jump In: who may give which order, and what it takes."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import words
from bot.rules.sr5.actions.acts import rigging
from bot.rules.sr5.actions.matrix.checks import check_targets, require_marks
from bot.rules.sr5.actions.matrix.devices import require_devices, untested_for_owner
from bot.rules.sr5.actions.matrix.orders import FIRE, TAKE_OVER, Order, cost_of, orders_for, read_order
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.hijacking import limit_to_the_round
from bot.rules.sr5.mechanics.matrix.icons import device_name, master_of, owner_of
from bot.rules.sr5.mechanics.matrix.marks import marks_on
from bot.rules.sr5.mechanics.vehicles.control import control_of
from bot.rules.sr5.mechanics.vehicles.handover import hand_over, jump_into
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import Icon, interface_of

MARKS_FOR_COST: dict[Cost, int] = {"free": 1, "simple": 2, "complex": 3}
CONTROL_DEVICE = "control-device"


def _read_control(fight: Fight, plan: Plan) -> Plan:
    """With no order, a vehicle or drone is taken over."""
    typed = plan.move.value
    first = words(typed)[0] if words(typed) else ""
    cost = next((each for each in MARKS_FOR_COST if each == first), None)
    if cost:
        typed = typed[typed.lower().find(cost) + len(cost) :].removeprefix(" action").strip(" :,-")
    are_machines = all(fight[icon.who].traits.piloted and not icon.device for icon in plan.icons)
    if are_machines and not typed and cost in (None, "complex"):
        typed = "take over"
    plan = untested_for_owner(fight, plan.with_moves(value=typed))
    orders = _orders(fight, plan)
    costs = [cost_of(fight, order, icon) for icon, order, _ in orders] or [cost or plan.cost]
    cost = max(costs, key=MARKS_FOR_COST.__getitem__)
    plan = replace(plan, cost=cost, marks_needed=MARKS_FOR_COST[cost])
    if any(order is FIRE for _, order, _ in orders):
        # The attack is the test, and takes the action and the Edge.
        plan = replace(plan, has_test=False, cost="none", request=replace(plan.request, edge=False))
    return _rehearsed(fight, plan)


def _read_spoof(fight: Fight, plan: Plan) -> Plan:
    encounter, who = fight.encounter, fight[plan.actor]
    for icon in require_devices(fight, plan).icons:
        owner, master = Icon(owner_of(encounter, icon).id), master_of(encounter, icon)
        if owner == icon and master and marks_on(encounter, who, Icon(master.id)):
            continue
        require_marks(fight, who, owner, 1, plan.row.name)
    return _rehearsed(fight, plan)


def _orders(fight: Fight, plan: Plan) -> list[tuple[Icon, Order, str]]:
    read = ((icon, read_order(fight[icon.who], icon, plan.move.value)) for icon in plan.icons)
    orders = [(icon, *found) for icon, found in read if found]
    if len(plan.icons) > 1 and any(order is FIRE for _, order, _ in orders):
        raise Refusal("One vehicle or drone is fired at a time. Name one target.")
    return orders


def _rehearsed(fight: Fight, plan: Plan) -> Plan:
    """Marks and reach come first, so that nothing is learnt of a device without them."""
    if orders := _orders(fight, plan):
        check_targets(fight.scratch(), plan)
    for icon, order, about in orders:
        _rehearse(fight, plan.actor, plan.row.id, icon, order, about)
    return plan


def _rehearse(fight: Fight, hacker_id: int, action: str, icon: Icon, order: Order, about: str) -> None:
    trial = fight.scratch()
    if order.steers and action == CONTROL_DEVICE:
        _require_open(trial, hacker_id, fight[icon.who], order)
        trial.change(icon.who, driver=hacker_id, rigging=replace(fight[icon.who].rigging, control="remote"))
    elif order.steers:
        _require_pilot(trial, fight[icon.who], order)
    if not trial.in_exchange and order.steers:
        # Only an exchange can try an attack or a move.
        return
    try:
        order.check(trial, icon, about)
    except Refusal as refusal:
        # A button that retypes the command would not fit this one.
        raise Refusal(refusal.text) from None


def _require_open(fight: Fight, hacker_id: int, machine: Combatant, order: Order) -> None:
    """Jumped in beats remote. One remote is wrested from another only by a test."""
    control, holder = control_of(fight.encounter, machine), fight.operator(machine.id)
    if control == "jumped-in":
        way_out = (
            "Use /attack or /move."
            if holder.id == hacker_id
            else "Data Spike or Reboot Device would throw them out."
        )
        raise Refusal(f"{holder.name} is jumped into {machine.name}, which beats Control Device. {way_out}")
    if control == "remote" and holder.id != hacker_id and order is FIRE:
        fight.forbid(f"{holder.name} has {machine.name} by remote. Wrest it first, with value:take over.")


def _require_pilot(fight: Fight, machine: Combatant, order: Order) -> None:
    if order is TAKE_OVER:
        raise Refusal("A spoof is one order, such as value:fire at G1. Control Device takes a machine over.")
    if control_of(fight.encounter, machine) != "pilot":
        raise Refusal(
            f"{fight.operator(machine.id).name} controls {machine.name}, so its Pilot takes no orders. "
            "Use Control Device."
        )


def _obey(result: Result) -> None:
    fight, icon, typed = result.fight, result.icon, result.move.value
    name, hacker = device_name(fight.encounter, icon), result.actor
    if not (found := read_order(result.target, icon, typed)):
        result.say(f"{name} obeys {hacker.name}{f': {typed}' if typed else ''}")
        fight.note("What that does is the GM's call.", detail=True)
        return
    order, about = found
    try:
        _rehearse(fight, hacker.id, result.row.id, icon, order, about)
    except Refusal as refusal:
        # Things have changed while the defense was awaited, and a stage must never refuse.
        result.say(f"{name} cannot obey: {refusal.text.partition('. ')[0]}", "warning")
        return
    if order.steers and result.row.id == CONTROL_DEVICE:
        was_theirs = result.target.driver == hacker.id
        if order is TAKE_OVER or not was_theirs:
            hand_over(fight, icon.who, hacker.id, "remote")
        if order is not TAKE_OVER and not was_theirs:
            limit_to_the_round(fight, icon.who)
    if order is TAKE_OVER:
        result.say(f"{hacker.name} takes over {name}")
        fight.note(f"It acts in {hacker.name}'s turn, with as:{name}.", detail=True)
    elif order is FIRE:
        fight.note(f"{name} obeys {hacker.name}, and fires.")
    order.carry_out(fight, icon, about)


def _read_jump(fight: Fight, plan: Plan) -> Plan:
    who, icon = fight[plan.actor], plan.icons[0]
    if len(plan.icons) > 1 or icon.device or not fight[icon.who].traits.piloted:
        raise Refusal("A rigger jumps into one vehicle or drone. Name one as the target.")
    vehicle = fight[icon.who]
    rigging.require_rig(fight, who)
    if not vehicle.stats.get("rigger-interface", 1):
        fight.forbid(f"{vehicle.name} has no rigger interface. Control Device needs none.")
    if control_of(fight.encounter, vehicle) == "jumped-in":
        inside = fight.operator(vehicle.id).name
        fight.forbid(f"{inside} is jumped into {vehicle.name} already, and must be out of it first.")
    is_quick = plan.move.cabled or interface_of(who) != "ar"
    return untested_for_owner(fight, replace(plan, cost="simple" if is_quick else "complex"))


def _jump(result: Result) -> None:
    jump_into(result.fight, result.actor_id, result.icon.who, cabled=result.move.cabled)


def _spoofs(fight: Fight, hacker: Combatant, icon: Icon | None) -> list[str]:
    return orders_for(fight, hacker, icon) if icon else []


def _controls(fight: Fight, hacker: Combatant, icon: Icon | None) -> list[str]:
    return [*_spoofs(fight, hacker, icon), *MARKS_FOR_COST]


PROCEDURES = {
    CONTROL_DEVICE: Procedure(_obey, _read_control, values=_controls),
    "spoof-command": Procedure(_obey, _read_spoof, values=_spoofs),
    "jump-into-device": Procedure(_jump, _read_jump),
}
