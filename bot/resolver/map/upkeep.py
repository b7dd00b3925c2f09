"""What follows any step in a fight that has a map."""

from msgspec.structs import replace

from bot.model.map_view import Area
from bot.model.record import Report
from bot.model.step import Outcome
from bot.resolver.map import placing
from bot.resolver.map.view import with_map
from bot.resolver.rulesets import Encounter
from bot.resolver.state import ChannelState
from bot.resolver.views import TURN_CARDS


def with_roster_placed(state: ChannelState, outcome: Outcome[ChannelState]) -> Outcome[ChannelState]:
    """Whoever has joined gets a square, and whoever has left gives theirs up."""
    after = outcome.state.require_encounter()
    before = state.encounter or type(after)()
    if (before.map, before.combatants.keys(), before.unseen.keys()) == (
        after.map,
        after.combatants.keys(),
        after.unseen.keys(),
    ):
        return _with_riders_carried(before, outcome)
    after = replace(after, placement=after.placement.of_only(after.combatants))
    # Someone who is shown, or loaded with an encounter, brings a square that may have been taken meanwhile.
    after = placing.with_moved_aside(
        after, [key for key in after.placement.squares if key not in before.combatants]
    )
    unplaced = [
        who for who in after.with_unseen().combatants.values() if _needs_a_square(who.id, before, after)
    ]
    after = placing.with_newcomers_placed(after, [who for who in unplaced if not who.unseen])
    loaded = after.unseen.keys() - before.unseen.keys() - before.combatants.keys()
    after = placing.with_unseen_placed(after, [who.id for who in unplaced if who.unseen], loaded)
    return _with_riders_carried(before, outcome.with_state(replace(outcome.state, encounter=after)))


def _with_riders_carried(before: Encounter, outcome: Outcome[ChannelState]) -> Outcome[ChannelState]:
    """They follow a vehicle that has been placed, and join one as they come onto the map."""
    after = carried = outcome.state.require_encounter()
    was, whole = before.with_unseen(), after.with_unseen()
    for rider, vehicle in whole.carriers.items():
        square = whole.square_of(vehicle)
        is_shown = rider in before.unseen and rider in after.combatants
        is_news = square != was.square_of(vehicle) or not was.square_of(rider) or is_shown
        if not (square and is_news) or whole.square_of(rider) in (None, square):
            continue
        if rider in after.unseen:
            carried = replace(carried, unseen_squares=carried.unseen_squares | {rider: square})
        else:
            carried = replace(carried, placement=carried.placement.moving(rider, square))
    return outcome if carried is after else outcome.with_state(replace(outcome.state, encounter=carried))


def _needs_a_square(key: int, before: Encounter, after: Encounter) -> bool:
    """Anyone without one does, unless the GM had taken them off the map."""
    before, after = before.with_unseen(), after.with_unseen()
    was_off = before.map is not None and key in before.combatants and not before.square_of(key)
    return not (after.square_of(key) or was_off)


def with_pictures(outcome: Outcome[ChannelState]) -> Outcome[ChannelState]:
    """On the turn card, and on a card that tells of a blast."""
    encounter = outcome.state.require_encounter()
    return replace(outcome, reports=tuple(_pictured(report, encounter) for report in outcome.reports))


def _pictured(report: Report, encounter: Encounter) -> Report:
    if TURN_CARDS.get(report.key) == "fight" or Area in map(type, report.entries):
        return with_map(report, encounter)
    return report
