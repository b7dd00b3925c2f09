"""Entering and leaving a host."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import words
from bot.model.wording import listed
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.matrix.icons import change_presence, icon_name
from bot.rules.sr5.mechanics.matrix.marks import marks_on
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.hosts import host_of
from bot.rules.sr5.state.matrix import Icon

EXIT = MATRIX_ACTIONS["exit-host"]


def _read_entry(fight: Fight, plan: Plan) -> Plan:
    who = fight[plan.actor]
    inside = host_of(fight.encounter, who)
    # The books' Enter/Exit Host is both.
    if inside and "exit" in words(plan.request.action):
        require_free(fight, who.id, *EXIT.deeds)
        return _read_exit(fight, replace(plan.with_moves(action=EXIT.id), row=EXIT, marks_needed=EXIT.marks))
    if inside:
        raise Refusal(f"{who.name} is in {inside.name} already. /matrix action:exit host leaves it.")
    if who.traits.passive or who.traits.piloted:
        raise Refusal(f"Only a persona enters a host, and {who.name} is none.")
    icon = plan.move.icon or Icon(_obvious_host(fight, who).id)
    if icon.device or not fight[icon.who].traits.runs_ic:
        raise Refusal(f"{icon_name(fight.encounter, icon)} is not a host. Name one as the target.")
    return plan.with_moves(icon=icon)


def _obvious_host(fight: Fight, who: Combatant) -> Combatant:
    hosts = [each for each in fight.everyone if each.traits.runs_ic]
    hosts = [each for each in hosts if marks_on(fight.encounter, who, Icon(each.id))] or hosts
    if not hosts:
        raise Refusal('This fight has no host. The GM adds one with /combat add template:"office host".')
    if len(hosts) > 1:
        names = listed((each.name for each in hosts), "or")
        raise Refusal(f"Say which host, as in target:{hosts[0].name}. It could be {names}.")
    return hosts[0]


def _enter(result: Result) -> None:
    change_presence(result.fight, result.actor_id, host=result.icon.who)
    result.say(f"{result.actor.name} enters {result.target_name}")


def _read_exit(fight: Fight, plan: Plan) -> Plan:
    who = fight[plan.actor]
    if who.matrix.host in fight.encounter.unseen:
        return plan
    if not (host := host_of(fight.encounter, who)):
        raise Refusal(f"{who.name} is in no host. /matrix action:enter host goes into one.")
    if plan.move.icon not in (None, Icon(host.id)):
        raise Refusal(f"{who.name} is in {host.name}. Leave out target.")
    return plan.with_moves(icon=Icon(host.id))


def _exit(result: Result) -> None:
    """A convergence that was put off comes as the action ends."""
    change_presence(result.fight, result.actor_id, host=None, converged=False)
    host = result.target_name if result.move.icon else "the host"
    result.say(f"{result.actor.name} leaves {host}", "plain")


PROCEDURES = {"enter-host": Procedure(_enter, _read_entry), EXIT.id: Procedure(_exit, _read_exit)}
