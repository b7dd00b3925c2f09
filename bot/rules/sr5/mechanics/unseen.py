"""The rounds and passes of unseen NPCs."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.model.step import Context, Outcome
from bot.rules.common.unseen import UnseenRules
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics import phases
from bot.rules.sr5.mechanics.initiative import yet_to_act
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter


def _keep_pace(unseen: Encounter, seen: Encounter, context: Context) -> Outcome[Encounter]:
    fight = Fight(unseen, context)
    if seen.turn.number != unseen.turn.number:
        phases.begin_turn(fight)
    elif seen.turn.initiative_pass != unseen.turn.initiative_pass:
        phases.ready_for_pass(fight)
    if fight.entries:
        fight.report("Initiative of the unseen")
    return fight.outcome()


def _spring(encounter: Encounter, ids: Sequence[int], context: Context) -> Encounter:
    fight = Fight(encounter, context)
    for each in ids:
        fight.change_initiative(each, acted=True, delay="springing")
    return fight.encounter


def _owner_of(who: Combatant) -> int | None:
    return who.rigging.owner if who.traits.piloted else None


def _outwardly(who: Combatant) -> Combatant:
    return replace(who, rigging=replace(who.rigging, owner=None, orders="", quarry=None))


UNSEEN_RULES = UnseenRules(("turn",), _keep_pace, yet_to_act, _spring, _owner_of, _outwardly)
