"""Taking and giving up control of a vehicle or drone."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find, split_list
from bot.model.requests import Act
from bot.model.terms import Pool, Term
from bot.model.wording import listed
from bot.rules.common.roster import find_actors
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.hijacking import has_the_marks
from bot.rules.sr5.mechanics.matrix.icons import defense_rating, why_dark
from bot.rules.sr5.mechanics.matrix.interface import switch_interface
from bot.rules.sr5.mechanics.pools import resist_test, skill_pool
from bot.rules.sr5.mechanics.vehicles.aboard import has_seats, seat, vehicle_around
from bot.rules.sr5.mechanics.vehicles.control import (
    PRECEDENCE,
    control_of,
    jumped_into,
    machine_owner,
    machines_of,
    vehicle_of,
    with_its_owner,
)
from bot.rules.sr5.mechanics.vehicles.drone_turns import is_rigger
from bot.rules.sr5.mechanics.vehicles.handover import hand_over, jump_into
from bot.rules.sr5.mechanics.vehicles.rolls import link_terms
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import CONTROL_RIG, is_out
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import LINK_LOCKED, MOST_MARKS, Icon, interface_of, matrix_attribute
from bot.rules.sr5.state.rigging import Control

CABLE = "cable"
DEFENDED_BY = ("willpower", "firewall")
WAYS_IN = [("cold-sim", "cold"), ("hot-sim", "hot"), (CABLE, CABLE), ("by cable", CABLE), ("direct", CABLE)]
HELD_BY: dict[Control, str] = {
    "jumped-in": "{} is jumped into {}",
    "remote": "{} has {} by remote",
    "manual": "{} is at the wheel of {}",
}
# The acts that no Pilot can take: those that take a machine over, and all of them.
TAKING_CONTROL = ("jump-in", "remote-control", "take-the-wheel")
A_PERSONS = (*TAKING_CONTROL, "jump-out", "command-drones", "cancel-noise", "split-console")


def as_its_owners(fight: Fight, request: Act, act_id: str) -> Act:
    """A person's act that is typed for a machine on its Pilot, as in that machine's turn, is its owner's."""
    if act_id not in A_PERSONS:
        return request
    machine, *others = find_actors(fight.encounter, request.actor, fight.caller)
    if others or not fight.operator(machine.id).traits.piloted:
        return request
    owner = machine_owner(fight.encounter, machine)
    if owner is None or not fight.caller.controls(owner.player):
        return request
    target = request.target or (machine.name if act_id in TAKING_CONTROL else None)
    return replace(request, actor=owner.name, target=target)


def jump_in(context: ActContext) -> None:
    fight, rigger = context.fight, person_acting(context)
    require_rig(fight, rigger)
    own = [each for each in _own(fight.encounter, rigger) if each.rigging.control != "jumped-in"]
    vehicle = _machine_meant(context, [vehicle_around(fight.encounter, rigger)], own)
    if not vehicle.stats.get("rigger-interface", 1):
        fight.forbid(f"{vehicle.name} has no rigger interface. /act action:remote control needs none.")
    ways = {find(each, WAYS_IN, "value of Jump In") for each in split_list(context.declared.value)}
    was = interface_of(rigger)
    cabled = CABLE in ways
    if {"cold", "hot"} <= ways:
        raise Refusal("Jump In is in cold-sim or in hot-sim. Name one, as in value:hot-sim.")
    sim = was
    if "hot" in ways:
        sim = "hot"
    elif "cold" in ways or was == "ar":
        sim = "cold"
    if sim != was:
        _require_unlocked(fight, rigger)
    _require_link(fight, rigger, vehicle, cabled=cabled)
    _require_open_to(fight, rigger, vehicle, "jumped-in")
    if not is_theirs(fight.encounter, rigger, vehicle) and not _breaks_in(context, rigger, vehicle, cabled):
        context.pay("complex")
        return
    context.pay("simple" if cabled or was != "ar" else "complex")
    jump_into(fight, rigger.id, vehicle.id, sim, cabled=cabled)


def require_rig(fight: Fight, rigger: Combatant) -> None:
    if not rigger.stat("control-rig"):
        fight.forbid(
            f"{rigger.name} has no control rig, and cannot jump in. /act action:remote control needs none; "
            "the stat control-rig=1 gives one."
        )
    elif is_out(rigger, CONTROL_RIG):
        reason = why_dark(fight.encounter, Icon(rigger.id, CONTROL_RIG), cabled=True)
        fight.forbid(f"{reason} /act action:remote control needs no rig.")


def jump_out(context: ActContext) -> None:
    fight, rigger = context.fight, person_acting(context)
    vehicle = jumped_into(fight.encounter, rigger)
    if vehicle is None:
        raise Refusal(f"{rigger.name} is not jumped into anything. /act action:jump in does that.")
    _require_unlocked(fight, rigger)
    context.pay()
    seated = vehicle_around(fight.encounter, rigger)
    at_the_wheel = vehicle.rigging.from_ar and seated is not None and seated.id == vehicle.id
    hand_over(fight, vehicle.id, rigger.id if at_the_wheel else None)
    fight.verdict(
        f"{rigger.name} jumps out of {vehicle.name}" + (", and takes its wheel" if at_the_wheel else "")
    )
    if vehicle.rigging.from_ar:
        switch_interface(fight, rigger.id, "ar")


def take_the_wheel(context: ActContext) -> None:
    fight, who = context.fight, person_acting(context)
    around = vehicle_around(fight.encounter, who)
    vehicle = _machine_meant(
        context, [around], [each for each in _own(fight.encounter, who) if has_seats(each)]
    )
    if not has_seats(vehicle):
        raise Refusal(f"{vehicle.name} has no wheel to take. Use /act action:remote control.")
    if around is None or around.id != vehicle.id:
        fight.forbid(f"{who.name} is not in {vehicle.name}. /act action:get in comes first.")
    _require_open_to(fight, who, vehicle, "manual")
    context.pay()
    seat(fight, who.id, vehicle.id)
    hand_over(fight, vehicle.id, who.id)
    fight.verdict(f"{who.name} takes the wheel of {vehicle.name}")


def remote_control(context: ActContext) -> None:
    fight, who = context.fight, person_acting(context)
    own = _own(fight.encounter, who)
    vehicle = _machine_meant(
        context, [each for each in own if control_of(fight.encounter, each) == "pilot"], own
    )
    _require_link(fight, who, vehicle)
    _require_open_to(fight, who, vehicle, "remote")
    context.pay()
    hand_over(fight, vehicle.id, who.id, "remote")
    fight.verdict(f"{who.name} takes {vehicle.name} by remote")


def hand_to_pilot(context: ActContext) -> None:
    fight, who = context.fight, context.fight.operator(context.actor_id)
    vehicle = _machine_meant(context, [vehicle_of(fight.encounter, who)])
    control = control_of(fight.encounter, vehicle)
    if control == "pilot":
        raise Refusal(f"{vehicle.name} is on its Pilot already.")
    if vehicle.driver != who.id:
        raise Refusal(f"{_held(fight, vehicle)}, so it is not {who.name}'s to hand over.")
    if control == "jumped-in":
        raise Refusal(f"{_held(fight, vehicle)}. /act action:jump out leaves it.")
    context.pay()
    hand_over(fight, vehicle.id, None)
    fight.verdict(f"{who.name} leaves {vehicle.name} to its Pilot")


def person_acting(context: ActContext) -> Combatant:
    who = context.fight.operator(context.actor_id)
    if who.traits.piloted:
        likeliest = _likeliest_person(context.fight, who)
        example = f", as in as:{likeliest.name}" if likeliest else ", with as"
        raise Refusal(
            f"{context.row.name} is a person's action, and {who.name} is on its Pilot. Say whose{example}."
        )
    return who


def _likeliest_person(fight: Fight, machine: Combatant) -> Combatant | None:
    """Of those on its side whom the caller plays: its owner, who may be unseen, or else a rigger."""
    known = fight.encounter.with_unseen() if fight.caller.is_gm else fight.encounter
    allies = (each for each in known.combatants.values() if each.traits.on_foot and each.team == machine.team)
    played = (each for each in allies if fight.caller.controls(each.player))
    return max(played, key=lambda each: (each.id == machine.rigging.owner, is_rigger(each)), default=None)


def is_theirs(encounter: Encounter, who: Combatant, vehicle: Combatant) -> bool:
    """One that is nobody's belongs to its side."""
    owner = machine_owner(with_its_owner(encounter, vehicle), vehicle)
    return owner.id == who.id if owner else vehicle.team == who.team


def _own(encounter: Encounter, who: Combatant) -> list[Combatant]:
    machines = (each for each in encounter.combatants.values() if each.traits.piloted and each.is_up)
    return machines_of(encounter, who) or [each for each in machines if is_theirs(encounter, who, each)]


def _machine_meant(context: ActContext, *likeliest: Iterable[Combatant | None]) -> Combatant:
    """The target, or the actor itself, or else the only one of the first list that has any."""
    lists = (context.targets, [context.actor] if context.actor.traits.piloted else [], *likeliest)
    meant = next((found for each in lists if (found := list(filter(None, each)))), [])
    if len(meant) != 1:
        choices = f": {listed((each.name for each in meant), 'or')}" if meant else ", as in target:Van"
        raise Refusal(f"{context.row.name} needs one vehicle or drone as its target{choices}.")
    if not meant[0].traits.piloted:
        raise Refusal(f"{meant[0].name} is no vehicle or drone. Name one as the target.")
    if not meant[0].is_up:
        raise Refusal(f"{meant[0].name} is wrecked. Name another vehicle or drone.")
    return meant[0]


def _held(fight: Fight, vehicle: Combatant) -> str:
    return HELD_BY[control_of(fight.encounter, vehicle)].format(fight.operator(vehicle.id).name, vehicle.name)


def _require_open_to(fight: Fight, who: Combatant, vehicle: Combatant, wanted: Control) -> None:
    """A higher kind of control overrides a lower. An ally makes room at the wheel, or gives up a remote."""
    control, holder = control_of(fight.encounter, vehicle), fight.operator(vehicle.id)
    if holder.id == who.id:
        if control == wanted:
            raise Refusal(f"{_held(fight, vehicle)} already.")
        if control == "jumped-in":
            raise Refusal(f"{_held(fight, vehicle)}. /act action:jump out comes first.")
        return
    outranks = PRECEDENCE.index(wanted) < PRECEDENCE.index(control)
    makes_room = holder.team == who.team and control == wanted and control != "jumped-in"
    if not (outranks or makes_room):
        fight.forbid(
            f"{_held(fight, vehicle)}, which {who.name} cannot override. They must let go of it first."
        )


def _require_link(fight: Fight, who: Combatant, vehicle: Combatant, *, cabled: bool = False) -> None:
    encounter = fight.encounter
    if who.unseen and not vehicle.unseen:
        raise Refusal(
            f"{vehicle.name} would then act under the name of {who.name}, who is unseen. Order it in secret "
            f'with /act as:{who.name} action:"command drones", or show them first with '
            f"/combat set name:{who.name} stats:unseen=no."
        )
    if not is_theirs(encounter, who, vehicle) and not has_the_marks(who, vehicle.id):
        fight.forbid(
            f"{vehicle.name} is not {who.name}'s, who would need {MOST_MARKS} marks on it. "
            "Hack it with /matrix, or make it theirs with "
            f"/combat set name:{vehicle.name} stats:owner={who.name}."
        )
    dark = why_dark(encounter, Icon(vehicle.id), cabled=cabled)
    if not (dark or cabled):
        dark = why_dark(encounter, Icon(who.id))
    if dark:
        fight.forbid(dark)
    if vehicle.has("antenna-down") and not (cabled and has_seats(vehicle)):
        fight.forbid(f"{vehicle.name} has lost its antenna, and takes no signal. /effect remove mends it.")


def _require_unlocked(fight: Fight, rigger: Combatant) -> None:
    if rigger.has(LINK_LOCKED):
        fight.forbid(f"{rigger.name} is link-locked. Only /matrix action:jack out gets them free.")


def _breaks_in(context: ActContext, rigger: Combatant, vehicle: Combatant, cabled: bool) -> bool:
    """Electronic Warfare + Logic [Data Processing], against Willpower + Firewall."""
    fight, icon = context.fight, Icon(vehicle.id)
    if fight.force:
        return True
    pool = skill_pool(rigger, "electronic-warfare", "logic")
    pool = pool.plus(*link_terms(fight.encounter, rigger, vehicle, cabled=cabled))
    hits = context.test(pool, matrix_attribute(rigger, "data-processing")).scored
    ratings = (
        Term(key.title(), defense_rating(fight.encounter, icon, key, cabled=cabled)) for key in DEFENDED_BY
    )
    resisted = resist_test(fight, f"jump-in {vehicle.id}", vehicle.id, Pool(tuple(ratings)), "Firewall")
    if hits > resisted.scored:
        return True
    fight.verdict(f"{vehicle.name} keeps {rigger.name} out", "warning")
    return False


PROCEDURES = {
    "jump-in": jump_in,
    "jump-out": jump_out,
    "take-the-wheel": take_the_wheel,
    "remote-control": remote_control,
    "hand-to-pilot": hand_to_pilot,
}
