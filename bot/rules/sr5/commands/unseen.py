"""The rounds and passes of unseen NPCs, and what ties them to the seen."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.model.step import Context, Outcome
from bot.rules.common.unseen import UnseenRules
from bot.rules.sr5.commands.muster import muster, needs_mustering
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics import phases
from bot.rules.sr5.mechanics.cleanup import forget
from bot.rules.sr5.mechanics.initiative import yet_to_act
from bot.rules.sr5.mechanics.lasting import end_lapsed
from bot.rules.sr5.mechanics.vehicles.handover import follow_controls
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
    return replace(
        who,
        rigging=replace(who.rigging, owner=None, orders="", quarry=None),
        abilities=replace(who.abilities, spirits=()),
        # An unseen grunt spends its group's, and an unseen spirit its summoner's.
        edge_left=who.edge_left if who.player else 0,
    )


def _master_of(who: Combatant) -> int | None:
    return who.rigging.owner if who.traits.runs_on_a_deck else who.summoner


def _settle(encounter: Encounter, gone: Collection[int], context: Context) -> Outcome[Encounter]:
    fight = Fight(encounter, context)
    for each in gone:
        forget(fight, each)
    end_lapsed(fight)
    if fight.entries:
        fight.report("As a result")
    follow_controls(fight)
    if needs_mustering(fight):
        muster(fight, encounter)
    return fight.outcome()


UNSEEN_RULES = UnseenRules(
    ("turn",), _keep_pace, yet_to_act, _spring, _owner_of, _outwardly, _master_of, _settle
)
