"""/act."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.requests import Act
from bot.rules.common.roster import find_actors, still_able
from bot.rules.common.tables import RuleRow, RuleTable
from bot.rules.newera.actions.acts import declare_act
from bot.rules.newera.commands import free_checks
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.rows import ACTS, CHECKS, ActRow, SkillRow, find_row
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.timeline import runner, turns

ACTS_AND_CHECKS: tuple[RuleTable[RuleRow], ...] = (RuleTable(ACTS.what, ACTS), RuleTable(CHECKS.what, CHECKS))


def act(fight: Fight, request: Act) -> None:
    row = find_row(request.action, *ACTS_AND_CHECKS)
    actors = _actors(fight, request, row)
    if isinstance(row, SkillRow):
        free_checks.by_act(fight, actors, row, request)
        return
    takes_frames = bool(ACTS[row.id].frames)
    for who in still_able(actors) if takes_frames and not fight.force else actors:
        if row.id != "abandon":
            if takes_frames:
                turns.share_turn(fight, who.id)
            runner.begin(fight, declare_act(fight, who.id, ACTS[row.id], request))
        elif action := fight.encounter.underway(who.id):
            runner.give_up(fight, action, f"{who.name} abandons it.")
        else:
            raise Refusal(f"{who.name} has no action under way.")


def _actors(fight: Fight, request: Act, row: RuleRow) -> list[Combatant]:
    """Care that the GM gives from outside the fight needs nobody in it but the patient."""
    if isinstance(row, ActRow) and row.offstage and fight.caller.is_gm and not request.actor:
        request = replace(request, actor=request.target)
    return find_actors(fight.encounter, request.actor, fight.caller)
