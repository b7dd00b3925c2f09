"""Puppeteer: reading what it is to force, and forcing it. `forcing.py` plays a forced Matrix action."""

import re
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.names import words
from bot.model.requests import MatrixAction
from bot.rules.sr5.actions.matrix.orders import TAKE_OVER, Order, cost_of, orders_for, read_order
from bot.rules.sr5.actions.matrix.procedure import Plan, Result
from bot.rules.sr5.actions.matrix.threaded import threaded
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.damage import reboot
from bot.rules.sr5.mechanics.matrix.icons import find_icon, icon_name
from bot.rules.sr5.mechanics.matrix.marks import set_marks
from bot.rules.sr5.mechanics.vehicles.control import control_of
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS, MatrixRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import LINK_LOCKED, MOST_MARKS, Icon
from bot.rules.sr5.state.strike import Stage, Strike

# The net hits with which Puppeteer forces each kind of action.
HITS_TO_FORCE: dict[Cost, int] = {"free": 1, "simple": 2, "complex": 3}
# The actions that mean nothing without a value, and an example of one.
NEEDS_A_VALUE = {"switch-interface-mode": "AR", "reconfigure": "attack, firewall", "grid-hop": "public"}
INVITE, REBOOT = "invite-mark", "reboot-device"
_AT = re.compile(r"(?:at|on|against|to)\s+", re.IGNORECASE)


class Demand(NamedTuple):
    """What the target is to do: a Matrix action, an order, or else something for the GM to play."""

    # With none, it is the greatest that the hits allow.
    cost: Cost | None
    name: str
    row: MatrixRow | None = None
    target: str = ""
    order: Order | None = None
    # The action's value, or what the order is about.
    about: str = ""

    @property
    def request(self) -> MatrixAction:
        assert self.row
        return MatrixAction(action=self.row.id, target=self.target or None, value=self.about or None)


def read_demand(fight: Fight, icon: Icon, typed: str) -> Demand:
    """`jack out`, `crash program at Rook: hammer`, `fire at G1`, or `simple unlock the door`."""
    stated = next((each for each in HITS_TO_FORCE if each in words(typed)[:1]), None)
    if stated:
        typed = typed[typed.lower().find(stated) + len(stated) :].removeprefix(" action").strip(" :,-")
    if not typed:
        return Demand(stated, "")
    who = fight[icon.who]
    row, rest = _leading_action(typed)
    # `attack` is IC's action, and anything else's order to fire.
    if row and (row.id != "ic-attack" or who.traits.is_ic):
        return _action(row, rest)
    if found := read_order(who, icon, typed):
        return Demand(cost_of(fight, found[0], icon), typed, order=found[0], about=found[1])
    if stated:
        return Demand(stated, typed)
    return _action(
        MATRIX_ACTIONS.find(typed, "Or begin with its cost, as in value:simple unlock the door."), ""
    )


def _leading_action(typed: str) -> tuple[MatrixRow | None, str]:
    for gap in reversed(list(re.finditer(r"[\s:,]+|$", typed))):
        if row := MATRIX_ACTIONS.exactly(typed[: gap.start()]):
            return row, typed[gap.end() :]
    return None, typed


def _action(row: MatrixRow, rest: str) -> Demand:
    if row.cost not in HITS_TO_FORCE:
        raise Refusal(f"Puppeteer forces a Free, Simple or Complex Action, and {row.name} is none.")
    target, about = "", rest
    at = _AT.match(rest)
    if at:
        about = rest[at.end() :]
    if row.target != "none" and (at or row.target == "needed" or not row.value):
        target, _, about = (each.strip() for each in about.partition(":"))
    if about and not row.value:
        raise Refusal(f"{row.name} has no use for “{about[:40]}”. Leave that out.")
    if not about and row.id in NEEDS_A_VALUE:
        raise Refusal(f"{row.name} needs more, as in value:{row.name.lower()}: {NEEDS_A_VALUE[row.id]}.")
    return Demand(row.cost, row.name, row, target, about=about)


def _read(fight: Fight, plan: Plan) -> Plan:
    """What the target is able to do is learnt only by beating it."""
    for icon in plan.icons:
        demand, who = read_demand(fight, icon, plan.move.value), fight[icon.who]
        if demand.target:
            find_icon(fight.encounter, demand.target)
        if demand.row and icon.device and not _is_done_to_itself(demand):
            raise Refusal(f"{demand.name} is for a persona to do. Use target:{who.name}.")
        if demand.order is TAKE_OVER:
            raise Refusal(
                "Puppeteer forces one action, such as value:fire at G1. Control Device takes it over."
            )
        if demand.order:
            _check_order(fight, icon, demand.order, demand.about)
    return plan


def _is_done_to_itself(demand: Demand) -> bool:
    assert demand.row
    return not demand.target and (demand.row.id == INVITE or demand.row.target == "own")


def _check_order(fight: Fight, icon: Icon, order: Order, about: str) -> None:
    trial, machine = fight.scratch(), fight[icon.who]
    if order.steers:
        if control_of(fight.encounter, machine) == "jumped-in":
            raise Refusal(
                f"{fight.operator(machine.id).name} is jumped into {machine.name}, which beats an order. "
                "Force them out with value:reboot device."
            )
        if not trial.in_exchange:
            # Only an exchange can try an attack or a move.
            return
        trial.change(machine.id, driver=None)
    try:
        order.check(trial, icon, about)
    except Refusal as refusal:
        # A button that retypes the command would not fit this one.
        raise Refusal(refusal.text) from None


def gives_way(fight: Fight, icon: Icon, cost: Cost, net: int, action: str) -> bool:
    """Whether the net hits are enough, which it says."""
    name, kind = icon_name(fight.encounter, icon), f"a {cost.title()} Action"
    if HITS_TO_FORCE[cost] > net:
        fight.verdict(f"{name} resists: {kind} takes {HITS_TO_FORCE[cost]} net hits", "plain")
        return False
    fight.verdict(f"{name} is forced to take {kind}{f': {action}' if action else ''}", "good")
    return True


def say_it_cannot(fight: Fight, icon: Icon, refusal: Refusal) -> None:
    reason = refusal.text.partition(". ")[0].removesuffix(".")
    fight.verdict(f"{icon_name(fight.encounter, icon)} cannot obey: {reason}", "warning")


def _force(result: Result) -> None:
    fight, icon = result.fight, result.icon
    try:
        demand = read_demand(fight, icon, result.move.value)
        if demand.order:
            _check_order(fight, icon, demand.order, demand.about)
    except Refusal as refusal:
        # Things have changed while the defense was awaited, and a stage must never refuse.
        say_it_cannot(fight, icon, refusal)
        return
    row = demand.row
    is_untested = row is not None and row.id in (INVITE, REBOOT) and not demand.target
    if row and not is_untested and (demand.target or row.target != "needed"):
        strike = Strike(
            key=f"{result.key} forced",
            stage=Stage.FORCED_ACTION,
            attacker=result.actor_id,
            target=icon.who,
            kind="matrix",
            net=result.net,
            move=result.move,
        )
        fight.queue(strike)
        return
    greatest = [cost for cost, hits in HITS_TO_FORCE.items() if hits <= result.net][-1]
    if not gives_way(fight, icon, demand.cost or greatest, result.net, demand.name):
        return
    if demand.order:
        _carry_out(fight, icon, demand.order, demand.about)
    elif row and row.id == INVITE:
        set_marks(fight, result.actor_id, icon, MOST_MARKS)
        fight.note(f"{result.actor.name} has {MOST_MARKS} marks on {result.target_name}.")
    elif not is_untested or result.target.traits.virtual:
        fight.note("The GM plays that action.")
    elif not icon.device and result.target.has(LINK_LOCKED):
        fight.note(f"{result.target_name} is link-locked, and cannot reboot.")
    else:
        reboot(fight, result.key, icon)


def _carry_out(fight: Fight, icon: Icon, order: Order, about: str) -> None:
    """A machine's Pilot does it, and its driver then has it back."""
    driver = fight[icon.who].driver
    if not (order.steers and driver):
        order.carry_out(fight, icon, about)
        return
    fight.change(icon.who, driver=None)
    order.carry_out(fight, icon, about)
    fight.change(icon.who, driver=driver)


def _values(fight: Fight, who: Combatant, icon: Icon | None) -> list[str]:
    values = ["Invite Mark", "Reboot Device"]
    if icon and not icon.device and fight[icon.who].traits.alive:
        values += ["Jack Out", "Switch Interface Mode: AR", "Switch Interface Mode: hot-sim", "Exit Host"]
    if icon:
        values += (each for each in orders_for(fight, who, icon) if each != "take over")
    return [*values, *(each.title() for each in HITS_TO_FORCE)]


PUPPETEER = threaded(_force, _read, _values)
