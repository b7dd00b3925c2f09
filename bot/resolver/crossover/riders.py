"""Combatants who ride in a chase: its range and Jink reach their attacks, and its crashes hurt them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.encounter import BaseCombatant, BaseEncounter
from bot.model.names import fold, split_list
from bot.model.requests import Attack, Cast, Damage, Suppress
from bot.model.step import Context
from bot.model.terms import Term, nonzero, total
from bot.resolver.state import ChannelState
from bot.rules.common.roster import find_actor, find_combatants
from bot.rules.sr2.chase.road import Impact
from bot.rules.sr2.chase.state import LOST, Chase, Vehicle, stages_between
from bot.rules.sr2.fight.state import Combatant as Sr2Combatant
from bot.rules.sr2.fight.state import Encounter as Sr2Encounter
from bot.rules.sr2.fight.state import Riding
from bot.rules.sr2.fight.target_numbers import BANDS
from bot.rules.sr2.wounds import TRACK
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.rows.actions import SPELLS
from bot.rules.sr5.state.combatant import Combatant as Sr5Combatant
from bot.rules.sr5.state.encounter import Encounter as Sr5Encounter

FROM_VEHICLE, AT_VEHICLE = "moving vehicle", "target in vehicle"
# Terms worth nothing, which mark what the chase added, so that a repeated attack gets it afresh.
ON_THE_ROAD, CHASE_RANGE = Term("in a chase", 0), Term("the chase's range", 0)

Fight = Sr5Encounter | Sr2Encounter


@dataclass(frozen=True)
class Situation:
    """What the chase means for one attacker and one target."""

    stage: int | None = None
    jinks: tuple[Term, ...] = ()
    switches: tuple[str, ...] = ()


def fight_of(state: ChannelState) -> Fight | None:
    return state.encounter if isinstance(state.encounter, Fight) else None


def on_the_road(state: ChannelState, context: Context) -> Context:
    fight = fight_of(state)
    return replace(context, situate=partial(_situate, fight, state.chase)) if fight else context


def at_vehicle(
    fight: Sr2Encounter, chase: Chase, vehicle: Vehicle, attack: Attack, actors: Sequence[int]
) -> Attack:
    shooters = (_vehicle_of(chase, fight.combatants[each]) for each in actors)
    return _applied(attack, {_situation(shooter, vehicle) for shooter in shooters})


def suppressing(state: ChannelState, request: Suppress, context: Context) -> Suppress:
    """Suppressive fire takes the range and the modifiers that a shot would."""
    fight: BaseEncounter[Any] | None = fight_of(state)
    if fight is None or state.chase is None:
        return request
    firer = find_actor(fight, request.actor, context.caller)
    shot = Attack(target=request.targets, range=request.range, switches=request.switches)
    shot = _situate(fight, state.chase, shot, [firer.id])
    switches = ",".join(each for each in split_list(shot.switches) if each != AT_VEHICLE)
    return replace(
        request, range=shot.range, switches=switches or None, modifier=request.modifier + total(shot.imposed)
    )


def casting(state: ChannelState, request: Cast, context: Context) -> Cast:
    """A combat spell is an attack from a vehicle, but only an indirect one has to be aimed like a shot."""
    fight = state.encounter
    if not isinstance(fight, Sr5Encounter) or state.chase is None or not request.target:
        return request
    caster, spell = find_actor(fight, request.actor, context.caller), SPELLS.find(request.spell)
    if spell.kind == "heal":
        return request
    metres = read_metres(fight, request.target)
    situation = _between(state.chase, caster, fight.combatants[min(metres, key=metres.__getitem__)])
    aimed = spell.kind == "indirect"
    dodged = aimed and not spell.area
    switches = tuple(each for each in situation.switches if dodged or each != AT_VEHICLE)
    shot = Attack(target=request.target, range=request.range, switches=request.switches)
    shot = _applied(shot, {Situation(situation.stage, situation.jinks if aimed else (), switches)})
    return replace(
        request, range=shot.range, switches=shot.switches, modifier=request.modifier + total(shot.imposed)
    )


def crash_damage(fight: Fight, impact: Impact) -> Damage | None:
    riders: list[Sr5Combatant | Sr2Combatant] = [fight.combatants[each] for each in impact.riders]
    names = ",".join(who.name for who in riders if who.status != "dead")
    if isinstance(fight, Sr5Encounter):
        amount = f"{impact.left.power}P" if impact.left.power else ""
    else:
        amount = str(impact.left) if impact.left.level else ""
    return Damage(target=names, amount=amount, soak=True) if names and amount else None


def seated_afresh(chase: Chase, fight: Fight | None) -> Chase:
    """Without the riders who have left the fight, and with each driver's wounds as the fight has them."""
    present = fight.combatants if fight else {}
    vehicles = {}
    for vehicle in chase.combatants.values():
        now = vehicle.with_riders({key: name for key, name in vehicle.riders.items() if key in present})
        vehicles[now.id] = now.with_stats(_wounds(present[now.driver])) if now.driver else now
    return replace(chase, combatants=vehicles)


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


def _wounds(driver: Sr5Combatant | Sr2Combatant) -> dict[str, int]:
    if isinstance(driver, Sr2Combatant):
        return {track: driver.stat(track) for track in ("physical", "stun")}
    # A Shadowrun 5 monitor may be longer than ten boxes, or shorter.
    physical = min(driver.physical, TRACK - 1) if driver.is_up else TRACK
    return {"physical": physical, "stun": min(driver.stun, TRACK - 1)}


def _situate(fight: BaseEncounter[Any], chase: Chase | None, attack: Attack, actors: Sequence[int]) -> Attack:
    attack = _as_typed(attack)
    if chase is None:
        return attack
    # A blast's targets carry their metres, as in G1@4.
    typed = ",".join(each.rpartition("@")[0] or each for each in split_list(attack.target))
    targets = find_combatants(fight, typed or attack.target)
    situations = {_between(chase, fight.combatants[actor], target) for actor in actors for target in targets}
    return _applied(attack, situations)


def _between(chase: Chase, attacker: BaseCombatant, target: BaseCombatant) -> Situation:
    own, other = _vehicle_of(chase, attacker), _vehicle_of(chase, target)
    situation = _situation(own, other)
    if not isinstance(attacker, Sr5Combatant) or not isinstance(target, Sr5Combatant):
        return situation
    # A vehicle's own guns and defense take no modifier for being in one.
    passengers = (
        switch
        for switch, who, vehicle in ((FROM_VEHICLE, attacker, own), (AT_VEHICLE, target, other))
        if own is not other and vehicle and vehicle.is_moving and not vehicle.is_runner and who.traits.on_foot
    )
    lost_dice = tuple(Term(term.label, -term.value) for term in situation.jinks)
    return Situation(situation.stage, lost_dice, tuple(passengers))


def _vehicle_of(chase: Chase, who: BaseCombatant) -> Vehicle | None:
    """A Shadowrun 5 vehicle is also the chase's vehicle of the same name."""
    if isinstance(who, Sr5Combatant) and who.traits.piloted:
        namesakes = (each for each in chase.combatants.values() if fold(each.name) == fold(who.name))
        return chase.carrying(who.id) or next(namesakes, None)
    return chase.carrying(who.id)


def _situation(own: Vehicle | None, other: Vehicle | None) -> Situation:
    """In Shadowrun 2's terms."""
    if own is other:
        return Situation()
    jinks = nonzero(
        Term("target jinking", other.jink_at if other else 0),
        Term("own vehicle jinking", own.jink_from if own else 0),
    )
    return Situation(stages_between(own, other) if own and other else None, jinks)


def _applied(attack: Attack, situations: set[Situation]) -> Attack:
    if len(situations) > 1:
        raise Refusal(
            "The chase gives those shots different ranges or modifiers. Attack one vehicle at a time."
        )
    situation = next(iter(situations), Situation())
    if situation == Situation():
        return attack
    stage = None if attack.range else situation.stage
    if stage == LOST:
        raise Refusal("One of those vehicles is out of the chase. If there is still a shot, give its range.")
    return replace(
        attack,
        range=attack.range if stage is None else BANDS[stage],
        switches=",".join([*split_list(attack.switches), *situation.switches]) or None,
        imposed=(ON_THE_ROAD, *[CHASE_RANGE] * (stage is not None), *situation.jinks),
    )


def _as_typed(attack: Attack) -> Attack:
    if ON_THE_ROAD not in attack.imposed:
        return attack
    added = set(map(fold, (FROM_VEHICLE, AT_VEHICLE)))
    switches = (each for each in split_list(attack.switches) if fold(each) not in added)
    return replace(
        attack,
        range=None if CHASE_RANGE in attack.imposed else attack.range,
        switches=",".join(switches) or None,
        imposed=(),
    )
