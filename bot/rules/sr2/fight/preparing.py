"""Taking NPCs from one fight to another."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.model.step import Context, Outcome
from bot.rules.common.preparing import PreparingRules
from bot.rules.sr2.fight.state import Combatant, Encounter, LastChoice
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phases import roll_initiative


def _carried_over(who: Combatant, ids: Mapping[int, int], keeps_score: bool) -> Combatant:
    return replace(
        who,
        score=who.score if keeps_score else None,
        effects=tuple(each for each in who.effects if not each.until),
        phases=0,
        actions=0,
        sprang_in=0,
        pool_spent=0,
        jink=0,
        pace="",
        riding="",
        fired=0,
        shot_at=(),
        ranges={},
        last_choice=LastChoice(),
    )


def _roll_in(encounter: Encounter, ids: Sequence[int], context: Context) -> Outcome[Encounter]:
    fight = Fight(encounter, context)
    roll_initiative(fight, [each for each in ids if fight[each].score is None])
    fight.report("")
    return fight.outcome()


PREPARING_RULES = PreparingRules(("light", "band"), _carried_over, _roll_in)
