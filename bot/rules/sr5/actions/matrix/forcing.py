"""The stage at which Puppeteer's target takes a Matrix action, with its own dice and marks."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.rules.sr5.actions.matrix.planning import plan
from bot.rules.sr5.actions.matrix.play import roll_for, send_on, show_hosts_behind
from bot.rules.sr5.actions.matrix.puppeteer import HITS_TO_FORCE, gives_way, read_demand, say_it_cannot
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import icon_name
from bot.rules.sr5.state.strike import Strike


def forced_action(fight: Fight, strike: Strike) -> None:
    """It is taken at once, and costs the target no action."""
    assert strike.move and strike.move.icon
    icon = strike.move.icon
    demand = read_demand(fight, icon, strike.move.value)
    request = (
        replace(demand.request, target=icon_name(fight.encounter, icon)) if icon.device else demand.request
    )
    try:
        planned = plan(fight.scratch(), icon.who, request)
    except Refusal as refusal:
        if gives_way(fight, icon, demand.cost or "complex", strike.net, demand.name):
            say_it_cannot(fight, icon, refusal)
        return
    # Control Device costs what its order does.
    cost = planned.cost if planned.cost in HITS_TO_FORCE else "complex"
    if gives_way(fight, icon, cost, strike.net, demand.name):
        show_hosts_behind(fight, planned)
        send_on(fight, planned, roll_for(fight, planned, strike.key), strike.key)
