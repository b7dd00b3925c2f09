"""After a step, IC is kept in step with its host, and an agent with its deck."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.model.encounter import MAX_COMBATANTS
from bot.model.wording import listed
from bot.rules.common.roster_commands import announce_arrival
from bot.rules.sr5.actions.matrix.ic import type_of
from bot.rules.sr5.cards.sheet import sheet_sections
from bot.rules.sr5.characters.host_stats import HIGHEST_AGENT
from bot.rules.sr5.commands import turns
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import follow_initiative
from bot.rules.sr5.mechanics.initiative import roll_initiative
from bot.rules.sr5.mechanics.matrix.hosts import free_name, launch_next, with_attributes_of
from bot.rules.sr5.mechanics.matrix.icons import change_presence, why_dark
from bot.rules.sr5.mechanics.matrix.marks import placed_marks, set_marks
from bot.rules.sr5.mechanics.matrix.overwatch import converge_if_due
from bot.rules.sr5.mechanics.matrix.unseen_hosts import follow_unseen_hosts
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import AGENT, deck_of, host_of
from bot.rules.sr5.state.matrix import Icon, device_rating
from bot.rules.sr5.state.rigging import Rigging


def keep_hosts_and_agents(fight: Fight, before: Encounter) -> None:
    """`before` is the fight as the step found it."""
    follow_unseen_hosts(fight)
    _leave_lost_hosts(fight)
    _answer_convergence(fight, before)
    if leaving := [each for each in fight.everyone if _has_to_go(fight, each)]:
        _send_off(fight, leaving)
    for decker in (each for each in fight.everyone if _runs_an_agent(fight, each)):
        everyone = fight.encounter.with_unseen().combatants.values()
        agents = (each for each in everyone if each.traits.runs_on_a_deck)
        if len(everyone) < MAX_COMBATANTS and all(each.rigging.owner != decker.id for each in agents):
            _start_agent(fight, decker)
    for who in fight.everyone:
        if who.traits.is_ic and (host := host_of(fight.encounter, who)):
            _keep_ic(fight, fight[who.id], host)
        elif deck := deck_of(fight.encounter, who):
            fight.put(_as_agent_of(deck, who))
            follow_initiative(fight, who)
    if fight.entries:
        fight.report("As a result")


def _answer_convergence(fight: Fight, before: Encounter) -> None:
    """It is done after the action, so that Edge on that action does not launch a second IC."""
    for who in (each for each in fight.everyone if each.matrix.converged):
        was, host = before.combatants.get(who.id), host_of(fight.encounter, who)
        if was and not was.matrix.converged and host and (ic := launch_next(fight, host)):
            if fight.encounter.turn.number:
                roll_initiative(fight, [ic.id])
            fight.report(f"{host.name} turns on {who.name}")


def _has_lost_its_host(fight: Fight, who: Combatant) -> bool:
    return bool(who.matrix.host) and not host_of(fight.encounter.with_unseen(), who)


def _leave_lost_hosts(fight: Fight) -> None:
    inside = [each for each in fight.everyone if _has_lost_its_host(fight, each) and not each.traits.is_ic]
    for who in inside:
        change_presence(fight, who.id, host=None, converged=False)
        converge_if_due(fight, who.id)
    if inside:
        fight.report(f"Back on the grid: {listed(each.name for each in inside)}")


def _has_to_go(fight: Fight, who: Combatant) -> bool:
    if not who.traits.runs_on_a_deck:
        return who.traits.is_ic and _has_lost_its_host(fight, who)
    if who.rigging.owner in fight.encounter.unseen:
        return False
    decker = deck_of(fight.encounter, who)
    return not (decker and _runs_an_agent(fight, decker))


def _runs_an_agent(fight: Fight, who: Combatant) -> bool:
    if AGENT not in who.matrix.programs or AGENT in who.matrix.crashed or fight.encounter.between_fights:
        return False
    return not why_dark(fight.encounter, Icon(who.id))


def _send_off(fight: Fight, leaving: Sequence[Combatant]) -> None:
    turns.see_off(fight, leaving)
    if fight.encounter.actor and fight.encounter.actor not in fight:
        turns.hand_on(fight)


def _start_agent(fight: Fight, decker: Combatant) -> None:
    blank = Combatant(
        id=fight.context.ids.next(),
        name=free_name(fight.encounter, "Agent"),
        kind=AGENT,
        unseen=decker.unseen,
        rigging=Rigging(owner=decker.id),
    )
    agent = fight.put(_as_agent_of(decker, blank))
    fight.entries += sheet_sections(fight.encounter, agent)
    fight.note(f"It runs on {decker.name}'s deck, and takes turns of its own.")
    if fight.encounter.turn.number:
        roll_initiative(fight, [agent.id])
    announce_arrival(fight, [agent])


def _as_agent_of(decker: Combatant, agent: Combatant) -> Combatant:
    rating = decker.stat(AGENT) or min(device_rating(decker), HIGHEST_AGENT)
    agent = with_attributes_of(decker, agent, rating)
    return replace(
        agent,
        player=decker.player,
        side=decker.side,
        revealed=decker.revealed,
        stats=agent.stats | ({"spider": 1} if decker.stat("spider") else {}),
    )


def _keep_ic(fight: Fight, ic: Combatant, host: Combatant) -> None:
    fight.put(replace(with_attributes_of(host, ic, device_rating(host)), side=host.side))
    follow_initiative(fight, ic)
    if not ic.matrix.ic and (row := type_of(ic)):
        change_presence(fight, ic.id, ic=(row.id,))
    # Only IC that the GM has just added can differ from its host.
    if ic.matrix.marks != host.matrix.marks:
        for icon in dict.fromkeys(each.on for each in (*host.matrix.marks, *ic.matrix.marks)):
            set_marks(fight, host.id, icon, max(placed_marks(host, icon), placed_marks(ic, icon)))
