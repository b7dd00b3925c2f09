"""What a chase does to a Shadowrun 5 fight: a maneuver is its driver's action, and a dent is damage."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.model.requests import Damage
from bot.model.step import Context, Outcome
from bot.resolver import fights
from bot.resolver.crossover.wheel import share_of_track, twin_of
from bot.resolver.state import ChannelState
from bot.rules.common.chase import Crash, Dent
from bot.rules.sr2.wounds import TRACK
from bot.rules.sr5.cards.exchange import publish
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import advance_all
from bot.rules.sr5.mechanics.budget import having_acted
from bot.rules.sr5.mechanics.lasting import end_lapsed
from bot.rules.sr5.state.encounter import Encounter as Sr5Encounter


def after_maneuvers(state: ChannelState, drivers: Sequence[int], context: Context) -> Outcome[ChannelState]:
    """The chase keeps its own initiative, so the fight's budget is not charged."""
    if not drivers or not isinstance(state.encounter, Sr5Encounter):
        return Outcome(state, ())
    fight = Fight(state.encounter, context)
    for driver_id in drivers:
        having_acted(fight, driver_id, "complex")
    end_lapsed(fight)
    if fight.entries:
        fight.report("At the wheel")
    advance_all(fight)
    publish(fight)
    return fights.signed(state, fight.outcome())


def twins_damage(state: ChannelState, dent: Dent) -> Damage | None:
    """The same share of the twin's monitor, rounded down. Only a wreck fills it."""
    if not isinstance(state.encounter, Sr5Encounter):
        return None
    vehicle = state.require_chase().combatants[dent.vehicle]
    twin = twin_of(vehicle, state.encounter)
    if twin is None or not twin.is_up:
        return None
    left = twin.physical_boxes - twin.physical
    boxes = left if vehicle.is_wrecked else min(dent.boxes * twin.physical_boxes // TRACK, left - 1)
    return Damage(target=twin.name, amount=f"{boxes}P") if boxes else None


def with_dent_known(state: ChannelState, dent: Dent) -> ChannelState:
    """The chase has marked this damage already, and must not take it back from the fight as news."""
    chase, fight = state.require_chase(), state.encounter
    vehicle = chase.combatants[dent.vehicle]
    if not isinstance(fight, Sr5Encounter) or (twin := twin_of(vehicle, fight)) is None:
        return state
    told = replace(vehicle, from_fight=replace(vehicle.from_fight, damage=share_of_track(twin)))
    return replace(state, chase=replace(chase, combatants=chase.combatants | {told.id: told}))


def without_twins(state: ChannelState, crash: Crash) -> Crash:
    """A vehicle that is seated in itself takes the dent, and not a rider's damage as well."""
    fight = state.encounter
    if not isinstance(fight, Sr5Encounter):
        return crash
    twins = (twin_of(each, fight) for each in state.require_chase().combatants.values())
    twin_ids = {twin.id for twin in twins if twin}
    return Crash(tuple(each for each in crash.riders if each not in twin_ids), crash.power, crash.code)
