"""The rounds of unseen NPCs."""

from collections.abc import Sequence

from bot.model.step import Context, Outcome
from bot.rules.common.unseen import UnseenRules
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.state.encounter import Encounter
from bot.rules.newera.timeline import turns


def _keep_pace(unseen: Encounter, seen: Encounter, context: Context) -> Outcome[Encounter]:
    fight = Fight(unseen, context)
    if seen.round != unseen.round:
        if unseen.round:
            turns.pass_turns(fight)
        turns.start_round(fight)
    if fight.entries:
        fight.report("Initiative of the unseen")
    return fight.outcome()


def _spring(encounter: Encounter, ids: Sequence[int], context: Context) -> Encounter:
    fight = Fight(encounter, context)
    for each in ids:
        if fight[each].status == "up":
            turns.join_turn(fight, each)
    return fight.encounter


UNSEEN_RULES = UnseenRules(("round",), _keep_pace, Encounter.yet_to_act, _spring)
