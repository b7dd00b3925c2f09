"""The rounds and counts of unseen NPCs."""

from collections.abc import Sequence
from operator import attrgetter

from bot.model.step import Context, Outcome
from bot.rules.common.unseen import UnseenRules
from bot.rules.sr2.contender import PHASES_APART
from bot.rules.sr2.fight import effects
from bot.rules.sr2.fight.state import Encounter
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phases import open_turn, roll_initiative


def _keep_pace(unseen: Encounter, seen: Encounter, context: Context) -> Outcome[Encounter]:
    fight = Fight(unseen, context)
    if seen.turn.number != unseen.turn.number:
        effects.expire(fight)
        open_turn(fight)
        roll_initiative(fight, list(unseen.combatants))
        fight.report("Initiative of the unseen")
    for who in fight.everyone:
        # Of the turns that the count has passed, they keep the last.
        while 0 < seen.turn.phase <= (who.score or 0) - PHASES_APART:
            who = fight.change(who.id, score=(who.score or 0) - PHASES_APART)
        fight.change(who.id, actions=0)
    return fight.outcome()


def _spring(encounter: Encounter, ids: Sequence[int], context: Context) -> Encounter:
    fight = Fight(encounter, context)
    for who in (fight[each] for each in ids):
        score = (who.score or 0) - PHASES_APART
        fight.change(who.id, score=score, phases=who.phases + 1, sprang_in=encounter.turn_id)
    return fight.encounter


UNSEEN_RULES = UnseenRules(("turn",), _keep_pace, attrgetter("yet_to_act"), _spring)
