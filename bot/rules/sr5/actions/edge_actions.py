"""The uses of Edge that are an action of their own, not a change to another one."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.requests import SpendEdge
from bot.model.wording import counted
from bot.rules.sr5.actions.attack.resolution.defend import COVER_DICE
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.burn_edge import burn_edge
from bot.rules.sr5.mechanics.effects import add_effect, has_phase_left, remove_effect
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.initiative import initiative_dice
from bot.rules.sr5.mechanics.pools import attribute_pool, resist_test
from bot.rules.sr5.rows.actions import EDGE_USES
from bot.rules.sr5.state.combatant import MOST_INITIATIVE_DICE, Combatant

TRIGGER_THRESHOLD = 3
TRIGGER = EDGE_USES["dead-mans-trigger"]


def play(fight: Fight, request: SpendEdge) -> None:
    row, who = EDGE_USES.find(request.use), fight.operator(fight.exchange.actors[0])
    fight.revise(title=f"{who.name} · {row.name}")
    PLAYS[row.id](fight, who)


def _blitz(fight: Fight, who: Combatant) -> None:
    turn = fight.encounter.turn
    at_once = (
        turn.initiative_pass == 1
        and not who.initiative.acted
        and not who.budget.simple
        and who.initiative.blitzes != turn.number
    )
    if initiative_dice(fight.encounter, who, turn.number + (not at_once)) >= MOST_INITIATIVE_DICE:
        raise Refusal(f"{who.name} rolls {MOST_INITIATIVE_DICE} initiative dice already.")
    extra = MOST_INITIATIVE_DICE - initiative_dice(fight.encounter, who, turn.number)
    fight.spend_edge(who.id, EDGE_USES["blitz"])
    fight.change_initiative(who.id, blitzes=turn.number + (not at_once))
    if not at_once:
        fight.verdict(
            f"{who.name} will roll {MOST_INITIATIVE_DICE} initiative dice for round {turn.number + 1}"
        )
        return
    fight.shift_score(
        who.id,
        fight.sum_dice("blitz", who.id, extra, f"Blitz, {counted(extra, 'die', 'dice')} more", "initiative"),
    )
    fight.verdict(f"{who.name}'s score is now {fight.score(who.id)}")


def _seize(fight: Fight, who: Combatant) -> None:
    number = fight.encounter.turn.number
    # A phase under way is too late to move forward.
    acted = who.initiative.acted or fight.encounter.actor == who.id
    later = replace(who, initiative=replace(who.initiative, acted=acted))
    number += not (number and has_phase_left(fight.encounter, later))
    if who.initiative.seizes == number:
        raise Refusal(f"{who.name} has seized the initiative for round {number} already.")
    fight.spend_edge(who.id, EDGE_USES["seize-the-initiative"])
    fight.change_initiative(who.id, seizes=number)
    fight.verdict(f"{who.name} goes first in each pass of round {number}")


def _lucky_cover(fight: Fight, who: Combatant) -> None:
    if who.cover != "none":
        raise Refusal(f"{who.name} is in cover already.")
    require_free(fight, who.id, "defend")
    fight.spend_edge(who.id, EDGE_USES["lucky-cover"])
    fight.change(who.id, cover="partial")
    fight.verdict(f"{who.name} finds partial cover (+{COVER_DICE['partial']} to defend)", "good")


def can_pull_trigger(fight: Fight, who: Combatant) -> bool:
    return (
        not who.is_up
        and who.traits.alive
        and fight.score(who.id) >= 1
        and not TRIGGER.is_among(who.this_turn.used)
    )


def _dead_mans_trigger(fight: Fight, who: Combatant) -> None:
    if not can_pull_trigger(fight, who):
        fight.forbid(
            f"{TRIGGER.name} is one try, for someone who has just dropped with a score of 1 or more."
        )
    fight.spend_edge(who.id, TRIGGER)
    fight.change_this_turn(who.id, used=(*who.this_turn.used, TRIGGER.id))
    if resist_test(
        fight, "trigger", who.id, attribute_pool(who, "body", "willpower"), TRIGGER.name, TRIGGER_THRESHOLD
    ).passed:
        add_effect(fight, who.id, "last-action")
        fight.verdict(f"{who.name} has one last action", "good")
    else:
        fight.verdict(f"{who.name} blacks out first")


def _not_dead_yet(fight: Fight, who: Combatant) -> None:
    if who.status != "dead" or not who.traits.alive:
        raise Refusal(f"Not Dead Yet is for someone who has died, and {who.name} has not.")
    burn_edge(fight, who.id, "Not Dead Yet")
    fight.change(who.id, slain=False, physical=min(who.physical, who.physical_boxes + who.stat("body")))
    remove_effect(fight, who.id, "dying", "bleedout", "slow-death", "burning", "acid", "poisoned")
    fight.verdict(f"{who.name} is down, but alive and stable", "good")


PLAYS = {
    "blitz": _blitz,
    "seize-the-initiative": _seize,
    "lucky-cover": _lucky_cover,
    TRIGGER.id: _dead_mans_trigger,
    "not-dead-yet": _not_dead_yet,
}
