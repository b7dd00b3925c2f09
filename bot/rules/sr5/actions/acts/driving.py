"""What a driver does with a vehicle."""

import re
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.names import find, fold, matches
from bot.model.requests import Act, Attack
from bot.model.terms import Term, nonzero
from bot.rules.common.options import refuse_other_options
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.actions.chase.declaration import refuse_plain_ram
from bot.rules.sr5.mechanics.budget import pay_initiative, take_action
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.magic.planes import has_a_body
from bot.rules.sr5.mechanics.switches import attack_terms, defense_terms
from bot.rules.sr5.mechanics.travel import close_in
from bot.rules.sr5.mechanics.vehicles import collisions, driving
from bot.rules.sr5.mechanics.vehicles.aboard import riders_of, vehicle_around
from bot.rules.sr5.mechanics.vehicles.control import vehicle_of
from bot.rules.sr5.mechanics.vehicles.rolls import SPECIALIZATION
from bot.rules.sr5.rows.actions import SWITCHES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.ride import DIFFICULTIES, TERRAINS, Terrain
from bot.rules.sr5.state.strike import Stage, Strike

HIGHEST_THRESHOLD = 20
# The words of a Vehicle Test's value that stand for a switch, and those that say nothing.
SWITCH_WORDS: dict[str, str] = {
    **{str(terrain): f"{terrain}-terrain" for terrain in TERRAINS},
    "offroad": "off-road",
    "speed": "speed-limit",
}
FILLERS = ("threshold", "terrain", "in", "handling")
BEYOND_WALKING_RATE = -3
# The acts that Fix corrects, and what its form calls each one's value.
FIXABLE = {"ram": "Metres a round", "vehicle-test": "Threshold and terrain, such as 3 restricted"}


class VehicleTest(NamedTuple):
    """One as it was asked for."""

    threshold: int
    terrain: Terrain | None  # None leaves the vehicle its own
    off_road: bool
    limit: driving.Limit


def _vehicle(context: ActContext, *deeds: str) -> Combatant:
    encounter = context.fight.encounter
    named = [] if context.row.targeted else context.targets
    vehicle = _own_among(context, named) if named else vehicle_of(encounter, context.actor)
    if vehicle is None:
        raise Refusal(f"{context.actor.name} drives nothing. Name the vehicle with as.")
    require_free(context.fight, vehicle.id, *deeds)
    return vehicle


def _own_among(context: ActContext, named: list[Combatant]) -> Combatant:
    """An act that is aimed at nobody takes its target to say which vehicle."""
    fight, vehicle = context.fight, named[0]
    is_driven = (
        vehicle.traits.piloted and fight.operator(vehicle.id).id == fight.operator(context.actor_id).id
    )
    if len(named) > 1 or not is_driven:
        raise Refusal(
            f"The target of {context.row.name} is one vehicle that {context.actor.name} drives. "
            "Leave it out, or name another's vehicle with as."
        )
    return vehicle


def _pace(context: ActContext, vehicle: Combatant) -> int:
    """The metres a round that the value gives, or 0 if there is none."""
    typed = context.declared.value
    if not typed:
        return 0
    rates = {"walking": driving.walking_rate(vehicle), "running": driving.running_rate(vehicle)}
    if not any(map(str.isdigit, typed)):
        return rates[context.value_among(rates)]
    if not (metres := context.metres()):
        raise Refusal(f"{context.row.name} takes 1 m a round or more. To stop, use /act action:park.")
    if driving.has_rates(vehicle) and metres > rates["running"]:
        reason = f"{vehicle.name} cannot do {metres} m a round."
        context.fight.forbid(reason, secret=f"Its most is {rates['running']}.", about=vehicle)
    return metres


def drive(context: ActContext) -> None:
    fight, vehicle = context.fight, _vehicle(context, "move")
    if metres := _pace(context, vehicle):
        driving.set_under_way(fight, vehicle.id, metres)
    driving.count_as_driving(fight, vehicle.id)
    pace = f" at {metres} m a round" if metres else ""
    context.did(f"drives on{pace}" if vehicle.id == context.actor_id else f"drives {vehicle.name}{pace}")
    driving.regain_control(fight, vehicle.id)


def park(context: ActContext) -> None:
    vehicle = _vehicle(context)
    if not driving.ride_of(vehicle).under_way:
        raise Refusal(f"{vehicle.name} is standing still already.")
    driving.halt(context.fight, vehicle.id)
    context.fight.verdict(f"{vehicle.name} comes to a stop")


def vehicle_test(context: ActContext) -> None:
    fight, vehicle, asked = context.fight, _vehicle(context, "move"), _read_test(context)
    key = f"vehicle test {vehicle.id}"
    roll = driving.vehicle_test(
        fight,
        key,
        vehicle.id,
        asked.threshold,
        context.declared,
        limit=asked.limit,
        terrain=asked.terrain,
        off_road=asked.off_road,
    )
    context.pay()
    driving.count_as_driving(fight, vehicle.id)
    context.did(f"{'passes' if roll.passed else 'fails'} the Vehicle Test", well=roll.passed)
    driving.settle_test(fight, key, vehicle.id, roll)


def _read_test(context: ActContext) -> VehicleTest:
    """Its value may hold what `with` does too, as in `hard restricted` or `3, off-road`."""
    typed = re.sub(r"off[\s-]*road", "offroad", (context.declared.value or "").lower())
    thresholds, switches = [], set(context.declared.switches)
    for word in (each for each in re.split(r"[\s,()]+", typed) if each and each not in FILLERS):
        known = [(each, each) for each in (*DIFFICULTIES, *SWITCH_WORDS)]
        if re.fullmatch(r"[0-9]{1,2}", word) and 1 <= int(word) <= HIGHEST_THRESHOLD:
            thresholds.append(int(word))
        elif not fold(word).isalpha() or not matches(word, known):
            raise Refusal(
                f"A Vehicle Test takes a threshold from 1 to {HIGHEST_THRESHOLD}, or easy, average, hard or "
                'extreme, and may add a terrain, as in value:"3 restricted".'
            )
        elif (meant := find(word, known, "word of a Vehicle Test")) in DIFFICULTIES:
            thresholds.append(DIFFICULTIES[meant])
        else:
            switches.add(SWITCH_WORDS[meant])
    terrains = [terrain for terrain in TERRAINS if SWITCH_WORDS[terrain] in switches]
    if len(thresholds) > 1 or len(terrains) > 1:
        raise Refusal('A Vehicle Test has one threshold and one terrain, as in value:"3 restricted".')
    return VehicleTest(
        threshold=thresholds[0] if thresholds else DIFFICULTIES["average"],
        terrain=terrains[0] if terrains else None,
        off_road="off-road" in switches,
        limit="speed" if "speed-limit" in switches else "handling",
    )


def evasive_driving(context: ActContext) -> None:
    fight, row, vehicle = context.fight, context.row, _vehicle(context, "move")
    if vehicle.has(row.id):
        raise Refusal(f"{vehicle.name} is driving evasively already, until the round ends.")
    pay_initiative(fight, context.actor_id, row.name, row.initiative)
    driving.drive_evasively(fight, vehicle.id)
    fight.verdict(f"{vehicle.name} swerves and weaves until the round ends")


def as_a_ram(attack: Attack) -> Act | None:
    """`/attack weapon:ram` or `action:ram`, as the act that it is. Its range is the metres a round."""
    if not any(typed and fold(typed) in ("ram", "ramming") for typed in (attack.weapon, attack.action)):
        return None
    refuse_other_options(attack, "actor modifier edge force switches weapon action range", by="A ram")
    return Act(
        action="ram",
        target=attack.target,
        value=attack.range,
        actor=attack.actor,
        modifier=attack.modifier,
        edge=attack.edge,
        force=attack.force,
        switches=attack.switches,
    )


def ram(context: ActContext) -> None:
    fight, declared, vehicle = context.fight, context.declared, _vehicle(context, "move", "attack")
    target = _rammed(context, vehicle)
    refuse_plain_ram(fight, vehicle, target)
    metres = _pace(context, vehicle)
    close_in(fight, vehicle, target, 0)
    metres = metres or max(driving.pace_of(vehicle), fight[vehicle.id].this_turn.moved)
    fight.revise(title=f"{vehicle.name} · Ram · {metres} m a round")
    too_fast = Term(
        "beyond walking rate", BEYOND_WALKING_RATE if metres > driving.walking_rate(vehicle) else 0
    )
    key = f"ram {vehicle.id}>{target.id}"
    # The roll counts a specialization itself.
    terms = (
        *nonzero(too_fast),
        *attack_terms([each for each in declared.switches if each != SPECIALIZATION]),
    )
    roll = driving.driving_roll(fight, key, vehicle.id, declared, kind="attack", label="Ram", terms=terms)
    context.paid = True
    take_action(fight, vehicle.id, "complex", attack=True)
    if declared.value:
        driving.set_under_way(fight, vehicle.id, metres)
    driving.count_as_driving(fight, vehicle.id)
    if roll.glitch == "critical":
        collisions.crash(fight, f"{key} crash", vehicle.id)
        return
    dv = collisions.ram_damage(vehicle.rating("body"), metres)
    fight.queue(
        Strike(
            key=key,
            stage=Stage.DEFEND,
            attacker=vehicle.id,
            target=target.id,
            kind="ram",
            question=f"defend {key}",
            blow=collisions.blow_to(target, (Term("ram", dv),)),
            defense=defense_terms(declared.switches),
            hits=roll.scored,
            glitch=roll.glitch,
            switches=declared.switches,
        )
    )


def _rammed(context: ActContext, vehicle: Combatant) -> Combatant:
    """To ram someone in a vehicle is to ram the vehicle."""
    encounter = context.fight.encounter
    if len(context.targets) > 1:
        raise Refusal("A ram has one target.")
    for switch in context.declared.switches:
        row = SWITCHES[switch]
        if row.only == "ranged" or row.driving or row.care:
            raise Refusal(f"{row.name} does not go with a ram. Leave it out of with.")
    named = context.targets[0]
    target = vehicle_around(encounter, named) or named
    if target.id == vehicle.id:
        is_rider = named in riders_of(encounter, vehicle)
        raise Refusal(f"{vehicle.name} cannot ram {'someone who is in it' if is_rider else 'itself'}.")
    if target.traits.virtual or not has_a_body(target):
        raise Refusal(f"{target.name} has no body here to ram.")
    return target


def crash(context: ActContext) -> None:
    vehicle = _vehicle(context)
    collisions.crash(context.fight, f"crash {vehicle.id}", vehicle.id)


PROCEDURES = {
    "drive": drive,
    "park": park,
    "vehicle-test": vehicle_test,
    "evasive-driving": evasive_driving,
    "ram": ram,
    "crash": crash,
}
