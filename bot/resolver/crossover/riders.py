"""Combatants who ride in a chase: its range and Jink reach their attacks, and its crashes hurt them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.encounter import BaseCombatant, BaseEncounter
from bot.model.imposed import NOTHING_IMPOSED, Imposed
from bot.model.names import fold
from bot.model.requests import Damage
from bot.model.step import Context
from bot.model.terms import Term, nonzero
from bot.resolver.state import ChannelState
from bot.rules.common.chase import Crash
from bot.rules.sr2.chase.state import LOST, Chase, Vehicle, stages_between
from bot.rules.sr2.fight.state import Combatant as Sr2Combatant
from bot.rules.sr2.fight.state import Encounter as Sr2Encounter
from bot.rules.sr2.fight.state import Riding
from bot.rules.sr5.state.combatant import Combatant as Sr5Combatant
from bot.rules.sr5.state.encounter import Encounter as Sr5Encounter

Fight = Sr5Encounter | Sr2Encounter


def fight_of(state: ChannelState) -> Fight | None:
    return state.encounter if isinstance(state.encounter, Fight) else None


def on_the_road(state: ChannelState, context: Context) -> Context:
    fight = fight_of(state)
    if fight is None or state.chase is None:
        return context
    return replace(context, situate=partial(_situate, fight, state.chase))


def at_vehicle(
    fight: Sr2Encounter, chase: Chase, vehicle: Vehicle, attackers: Sequence[int], *, range_typed: bool
) -> Imposed:
    shooters = (_vehicle_of(chase, fight.combatants[each]) for each in attackers)
    return _agreed({_between_vehicles(shooter, vehicle) for shooter in shooters}, range_typed=range_typed)


def crash_damage(fight: Fight, crash: Crash) -> Damage | None:
    riders: list[Sr5Combatant | Sr2Combatant] = [fight.combatants[each] for each in crash.riders]
    names = ",".join(who.name for who in riders if who.status != "dead")
    amount = crash.code
    if isinstance(fight, Sr5Encounter):
        amount = f"{crash.power}P" if crash.power else ""
    return Damage(target=names, amount=amount, soak=True) if names and amount else None


def with_seats_known(state: ChannelState) -> ChannelState:
    """Tells a Shadowrun 2 fight who sits in a vehicle and who runs, which bears on all their tests."""
    fight = state.encounter
    if not isinstance(fight, Sr2Encounter):
        return state
    moved = {
        who.id: replace(who, riding=riding)
        for who in fight.combatants.values()
        if (riding := _riding(state.chase.carrying(who.id) if state.chase else None)) != who.riding
    }
    return replace(state, encounter=replace(fight, combatants=fight.combatants | moved)) if moved else state


def _riding(vehicle: Vehicle | None) -> Riding:
    if vehicle and vehicle.is_runner:
        return "running" if vehicle.is_moving and vehicle.range != LOST else ""
    return "seated" if vehicle else ""


def _situate(
    fight: BaseEncounter[Any],
    chase: Chase,
    attackers: Sequence[int],
    targets: Sequence[int],
    *,
    range_typed: bool,
) -> Imposed:
    pairs = (
        (fight.combatants[attacker], fight.combatants[target]) for attacker in attackers for target in targets
    )
    return _agreed({_between(chase, *pair) for pair in pairs}, range_typed=range_typed)


def _between(chase: Chase, attacker: BaseCombatant, target: BaseCombatant) -> Imposed:
    own, other = _vehicle_of(chase, attacker), _vehicle_of(chase, target)
    imposed = _between_vehicles(own, other)
    if own is other or not isinstance(attacker, Sr5Combatant) or not isinstance(target, Sr5Combatant):
        return imposed
    return Imposed(
        band=imposed.band,
        from_vehicle=_is_passenger(attacker, own),
        at_vehicle=_is_passenger(target, other),
        jinks=tuple(Term(term.label, -term.value) for term in imposed.jinks),
    )


def _is_passenger(who: Sr5Combatant, vehicle: Vehicle | None) -> bool:
    """A vehicle's own guns and defense take no modifier for being in one."""
    return vehicle is not None and vehicle.is_moving and not vehicle.is_runner and who.traits.on_foot


def _vehicle_of(chase: Chase, who: BaseCombatant) -> Vehicle | None:
    """A Shadowrun 5 vehicle is also the chase's vehicle of the same name."""
    if isinstance(who, Sr5Combatant) and who.traits.piloted:
        namesakes = (each for each in chase.combatants.values() if fold(each.name) == fold(who.name))
        return chase.carrying(who.id) or next(namesakes, None)
    return chase.carrying(who.id)


def _between_vehicles(own: Vehicle | None, other: Vehicle | None) -> Imposed:
    """In Shadowrun 2's terms."""
    if own is other:
        return NOTHING_IMPOSED
    jinks = nonzero(
        Term("target jinking", other.jink_at if other else 0),
        Term("own vehicle jinking", own.jink_from if own else 0),
    )
    return Imposed(band=stages_between(own, other) if own and other else None, jinks=jinks)


def _agreed(for_each_shot: set[Imposed], *, range_typed: bool) -> Imposed:
    if len(for_each_shot) > 1:
        raise Refusal(
            "The chase gives those shots different ranges or modifiers. Attack one vehicle at a time."
        )
    imposed = next(iter(for_each_shot), NOTHING_IMPOSED)
    if range_typed:
        return replace(imposed, band=None)
    if imposed.band == LOST:
        raise Refusal("One of those vehicles is out of the chase. If there is still a shot, give its range.")
    return imposed
