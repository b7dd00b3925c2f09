"""What follows any step in a fight that has a map."""

from msgspec.structs import replace

from bot.model.map_view import Area
from bot.model.record import Report
from bot.model.step import Outcome
from bot.resolver.map.placing import with_newcomers_placed
from bot.resolver.map.view import with_map
from bot.resolver.rulesets import Encounter
from bot.resolver.state import ChannelState
from bot.resolver.views import TURN_CARDS


def with_roster_placed(before: ChannelState, outcome: Outcome[ChannelState]) -> Outcome[ChannelState]:
    """Whoever has joined gets a square, and whoever has left gives theirs up."""
    encounter = outcome.state.require_encounter()
    everyone, known = encounter.combatants, before.encounter.combatants if before.encounter else {}
    if everyone.keys() == known.keys():
        return outcome
    encounter = replace(encounter, placement=encounter.placement.of_only(everyone))
    newcomers = [who for who in everyone.values() if who.id not in known and not encounter.square_of(who.id)]
    return outcome.with_state(replace(outcome.state, encounter=with_newcomers_placed(encounter, newcomers)))


def with_pictures(outcome: Outcome[ChannelState]) -> Outcome[ChannelState]:
    """On the turn card, and on a card that tells of a blast."""
    encounter = outcome.state.require_encounter()
    return replace(outcome, reports=tuple(_pictured(report, encounter) for report in outcome.reports))


def _pictured(report: Report, encounter: Encounter) -> Report:
    if TURN_CARDS.get(report.key) == "fight" or Area in map(type, report.entries):
        return with_map(report, encounter)
    return report
