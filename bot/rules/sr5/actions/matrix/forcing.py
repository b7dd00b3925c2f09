"""The stage at which Puppeteer's target takes a Matrix action, with its own dice and marks."""

from contextlib import suppress

from msgspec.structs import replace

from bot.errors import Refusal
from bot.rules.sr5.actions.matrix.planning import plan
from bot.rules.sr5.actions.matrix.play import roll_for, send_on, show_hosts_behind
from bot.rules.sr5.actions.matrix.procedure import Plan
from bot.rules.sr5.actions.matrix.puppeteer import (
    HITS_TO_FORCE,
    Demand,
    gives_way,
    read_demand,
    say_it_cannot,
)
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import icon_name
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.state.matrix import Icon
from bot.rules.sr5.state.strike import Strike


def forced_action(fight: Fight, strike: Strike) -> None:
    """It is taken at once, and costs the target no action."""
    assert strike.move and strike.move.icon
    icon = strike.move.icon
    demand = read_demand(fight, icon, strike.move.value)
    try:
        planned = _plan_for(fight, icon, demand)
    except Refusal as refusal:
        if gives_way(fight, icon, demand.cost or "complex", strike.net, demand.name):
            say_it_cannot(fight, icon, refusal)
        return
    if gives_way(fight, icon, _cost_of(planned), strike.net, demand.name):
        show_hosts_behind(fight, planned)
        send_on(fight, planned, roll_for(fight, planned, strike.key), strike.key)


def hits_to_force(fight: Fight, icon: Icon, typed: str) -> int:
    """The net hits that Puppeteer needs for this `value`."""
    demand = read_demand(fight, icon, typed)
    if demand.row and demand.target:
        with suppress(Refusal):
            return HITS_TO_FORCE[_cost_of(_plan_for(fight, icon, demand))]
    return HITS_TO_FORCE[demand.cost or "free"]


def _plan_for(fight: Fight, icon: Icon, demand: Demand) -> Plan:
    request = demand.request
    if icon.device:
        request = replace(request, target=icon_name(fight.encounter, icon))
    return plan(fight.scratch(), icon.who, request)


def _cost_of(planned: Plan) -> Cost:
    """Control Device costs what its order does."""
    return planned.cost if planned.cost in HITS_TO_FORCE else "complex"
