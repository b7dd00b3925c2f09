"""Rally, Direct and Inspire."""

from bot.errors import Refusal
from bot.model.record import Roll
from bot.model.wording import counted, listed
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.engine.teamwork import DIRECTED, INSPIRED
from bot.rules.sr5.mechanics.effects import add_effect
from bot.rules.sr5.mechanics.morale import LED, RATING, has_morale
from bot.rules.sr5.mechanics.pools import skill_pool
from bot.rules.sr5.state.combatant import Combatant

HITS_AN_INITIATIVE = 2


def rally(context: ActContext) -> None:
    followers = _followers(context)
    gain = _lead(context, followers).scored // HITS_AN_INITIATIVE
    if not gain:
        context.did("rallies nobody", well=False)
        return
    for each in followers:
        context.fight.shift_score(each.id, gain)
    context.did(f"rallies {_names(followers)}: +{gain} initiative", well=True)


def direct(context: ActContext) -> None:
    if len(context.targets) > 1:
        raise Refusal(f"Direct helps one follower, as in target:{context.targets[0].name}.")
    _help(context, DIRECTED, "directs", "their next skill or Composure test")


def inspire(context: ActContext) -> None:
    _help(context, INSPIRED, "inspires", "surprise tests this round")


def _help(context: ActContext, effect_id: str, verb: str, helps_with: str) -> None:
    """As teamwork: a die for each hit, and one on the limit unless the leader glitches."""
    followers = _followers(context)
    roll = _lead(context, followers)
    if not roll.scored:
        context.did(f"{verb} nobody", well=False)
        return
    for each in followers:
        add_effect(context.fight, each.id, effect_id, dice=roll.scored, power=0 if roll.glitch else 1)
    dice = counted(roll.scored, "die", "dice")
    context.did(f"{verb} {_names(followers)}: up to {dice} on {helps_with}", well=True)


def _followers(context: ActContext) -> list[Combatant]:
    """Those named, or else the leader's whole side."""
    fight, leader = context.fight, context.fight.operator(context.actor_id)
    named = context.targets or [each for each in fight.everyone if each.team == leader.team]
    followers = [each for each in named if each.id != leader.id and each.is_up and not each.is_equipment]
    if not followers:
        raise Refusal(f"{context.row.name} needs a follower who is up. Name one, as in target:Ghost.")
    return followers


def _lead(context: ActContext, followers: list[Combatant]) -> Roll:
    fight, leader = context.fight, context.fight.operator(context.actor_id)
    roll = context.test(skill_pool(leader, "leadership", "charisma"), leader.social_limit)
    squads = {each.group or each.id for each in followers}
    for grunt in fight.everyone if leader.player is None else ():
        is_fellow = bool(leader.group) and grunt.group == leader.group
        if has_morale(grunt) and (grunt.group or grunt.id) in squads and not (is_fellow or grunt.has(LED)):
            add_effect(fight, grunt.id, LED, source=leader.id)
            if grunt.stat("edge") <= grunt.stat(RATING):
                stats = grunt.stats | {"edge": grunt.stat("edge") + 1}
                fight.change(grunt.id, stats=stats, edge_left=grunt.edge_left + 1)
    return roll


def _names(followers: list[Combatant]) -> str:
    return listed(each.name for each in followers)
