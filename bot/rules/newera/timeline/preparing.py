"""Taking NPCs from one fight to another."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.model.step import Context, Outcome
from bot.rules.common.preparing import PreparingRules
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.state.combatant import Combatant, LastChoice
from bot.rules.newera.state.encounter import Encounter
from bot.rules.newera.timeline.turns import roll_initiative


def _carried_over(who: Combatant, ids: Mapping[int, int], keeps_score: bool) -> Combatant:
    return replace(
        who,
        score=who.score if keeps_score else None,
        conditions=tuple(each for each in who.conditions if not each.rounds),
        acted=False,
        frames=who.stat("action-frames"),
        reactions=1,
        done=(),
        last_choice=LastChoice(),
    )


def _roll_in(encounter: Encounter, ids: Sequence[int], context: Context) -> Outcome[Encounter]:
    fight = Fight(encounter, context)
    roll_initiative(fight)
    fight.report("")
    return fight.outcome()


PREPARING_RULES = PreparingRules((), _carried_over, _roll_in)
