"""What a user does with their own deck and persona."""

import re
from itertools import combinations

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold, words
from bot.model.record import Note
from bot.model.terms import Pool, Term
from bot.rules.sr5.actions.matrix.defense import go_on_full_matrix_defense, why_no_full_defense
from bot.rules.sr5.actions.matrix.hacking import GRIDS, hop
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import may_act_now
from bot.rules.sr5.mechanics.effects import follow_initiative
from bot.rules.sr5.mechanics.matrix.damage import lockers_of, reboot
from bot.rules.sr5.mechanics.matrix.icons import change_presence, own_rating
from bot.rules.sr5.mechanics.matrix.interface import switch_interface
from bot.rules.sr5.mechanics.matrix.names import ATTRIBUTE_SPELLINGS, read_grid, read_interface
from bot.rules.sr5.mechanics.matrix.noise import PUBLIC_GRID
from bot.rules.sr5.mechanics.matrix.tracing import snoopers_of
from bot.rules.sr5.mechanics.pools import conditions
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES, PROGRAMS, slots_with
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import (
    INTERFACE_NAMES,
    Icon,
    dealt_attribute,
    device_rating,
    has_deck,
    interface_of,
    is_technomancer,
)

_ATTRIBUTES = {fold(spelling): key for spelling, key in ATTRIBUTE_SPELLINGS} | {"data": "data-processing"}
_FILLERS = ("and", "for", "with", "to", "swap", "load", "unload", "run", "stop")
RECONFIGURE_HINT = (
    "Name two attributes, as in value:attack,sleaze, or a program to load or unload, or two to swap."
)


def _named(typed: str) -> list[str]:
    """The attributes and programs in `attack, data processing` or `swap hammer for signal scrub`."""
    known = _ATTRIBUTES | {fold(each.id): each.id for each in PROGRAMS}
    found = []
    for part in re.split(r"[,/]", typed):
        left = [word for word in words(part) if word not in _FILLERS]
        while left:
            length = 2 if len(left) > 1 and "".join(left[:2]) in known else 1
            name = "".join(left[:length])
            found.append(known.get(name) or PROGRAMS.find(name, RECONFIGURE_HINT).id)
            del left[:length]
    return found


def _programs_after(who: Combatant, named: list[str]) -> tuple[str, ...]:
    """Each that is named is unloaded if it was running, and loaded if not."""
    loaded = who.matrix.programs
    return (*(each for each in loaded if each not in named), *(each for each in named if each not in loaded))


def _read_reconfigure(fight: Fight, plan: Plan) -> Plan:
    who, named = fight[plan.actor], _named(plan.move.value)
    if who.traits.virtual:
        raise Refusal(f"{who.name} has no deck to reconfigure.")
    if is_technomancer(who):
        raise Refusal("A living persona has no programs, and swaps nothing. Infusion raises an attribute.")
    attributes = [each for each in named if each in MATRIX_ATTRIBUTES]
    has_repeats = len(set(named)) < len(named)
    if len(named) not in (1, 2) or has_repeats or len(attributes) == 1:
        raise Refusal(RECONFIGURE_HINT)
    if not has_deck(who):
        fight.forbid(
            f"{who.name} has no deck, and a commlink cannot be reconfigured. The stat deck gives one."
        )
    if not attributes:
        _check_programs(fight, who, named)
    return plan.with_moves(value=" ".join(named))


def _check_programs(fight: Fight, who: Combatant, named: list[str]) -> None:
    presence, after = who.matrix, _programs_after(who, named)
    if len(named) == 2 and len(after) != len(presence.programs):
        raise Refusal("One action swaps one running program for one that is not, or loads or unloads one.")
    for program in (PROGRAMS[each] for each in named if each in after):
        if program.id in presence.crashed:
            fight.forbid(f"{program.name} has crashed, and is off until /matrix action:reboot device.")
        if presence.stored and program.id not in presence.stored:
            fight.forbid(f"{who.name} has no {program.name}. The stat stored-programs lists what they own.")
    if len(after) > slots_with(device_rating(who), after):
        if named[0] in presence.programs:
            raise Refusal(f"{who.name}'s deck has no room without that. Unload other programs first.")
        example = f"{PROGRAMS[presence.programs[0]].name},{PROGRAMS[named[0]].name}"
        raise Refusal(f"{who.name}'s deck has no room for another program. Swap one, as in value:{example}.")


def _reconfigure(result: Result) -> None:
    fight, before, named = result.fight, result.actor, result.move.value.split()
    if named[0] in MATRIX_ATTRIBUTES:
        swapped = {
            key: dealt_attribute(before, other) for key, other in zip(named, reversed(named), strict=True)
        }
        fight.change(before.id, stats=before.stats | swapped)
        changes = [f"{spelled_out(key)} {value}" for key, value in swapped.items()]
    else:
        after, owned = _programs_after(before, named), (*before.matrix.stored, *named)
        stored = (
            tuple(each for each in dict.fromkeys(owned) if each not in after) if before.matrix.stored else ()
        )
        change_presence(fight, before.id, programs=after, stored=stored)
        changes = [f"{PROGRAMS[each].name} {'loaded' if each in after else 'unloaded'}" for each in named]
    result.say(f"{before.name} reconfigures their deck", "plain")
    fight.note(secret=f"{', '.join(changes)}.", about=before)
    follow_initiative(fight, before)
    if fight.encounter.turn.number and not may_act_now(fight, before):
        fight.remark(f"It is not {before.name}'s turn.")


def _reconfigurations(_: Fight, who: Combatant, __: Icon | None) -> list[str]:
    swaps = [f"{spelled_out(one)}, {spelled_out(other)}" for one, other in combinations(MATRIX_ATTRIBUTES, 2)]
    loaded = [PROGRAMS[each].name for each in who.matrix.programs]
    stored = [
        each.name
        for each in PROGRAMS
        if each.id in (who.matrix.stored or PROGRAMS) and each.name not in loaded
    ]
    return [*swaps, *loaded, *stored, *(f"{old}, {new}" for new in stored for old in loaded)]


def _read_switch(fight: Fight, plan: Plan) -> Plan:
    who = fight[plan.actor]
    if not who.traits.alive:
        raise Refusal(f"Only a person switches between AR and VR, and {who.name} is none.")
    if not plan.move.value:
        raise Refusal("Say which mode, as in value:hot-sim. The others are cold-sim and AR.")
    if (interface := read_interface(plan.move.value)) == "cold" and is_technomancer(who):
        raise Refusal("A living persona has no cold-sim. Use value:hot-sim or value:AR.")
    if interface == interface_of(who):
        raise Refusal(f"{who.name} is in {INTERFACE_NAMES[interface]} already.")
    return plan


def _switch(result: Result) -> None:
    interface = read_interface(result.move.value)
    limp = "" if interface == "ar" else ", and their body goes limp"
    result.say(f"{result.actor.name} is in {INTERFACE_NAMES[interface]}{limp}", "plain")
    switch_interface(result.fight, result.actor_id, interface)


def _read_jack_out(fight: Fight, plan: Plan) -> Plan:
    if fight[plan.actor].traits.virtual:
        raise Refusal(f"{fight[plan.actor].name} has no body to go back to.")
    return replace(plan, has_test=bool(lockers_of(fight.encounter, fight[plan.actor])))


def _jack_out(result: Result) -> None:
    """Each who holds a lock rolls at once, since the one roll must beat them all."""
    fight, who, holders = result.fight, result.actor, []
    for locker in lockers_of(fight.encounter, who):
        base = (
            Term(spelled_out(key), own_rating(fight.encounter, Icon(locker.id), key))
            for key in ("logic", "attack")
        )
        pool = Pool(tuple(base)).plus(*conditions(fight.encounter, locker, {"all"}))
        roll = fight.test(f"lock {locker.id}", locker.id, "defense", pool, label="link-lock")
        if roll.scored >= result.hits:
            holders.append(locker)
    if holders:
        result.say(f"{holders[0].name}'s link-lock holds {who.name}", "bad")
        return
    result.say(f"{who.name} jacks out")
    reboot(fight, result.key, Icon(who.id), stays_off=bool(fight.encounter.turn.number))


def _read_full_defense(fight: Fight, plan: Plan) -> Plan:
    if problem := why_no_full_defense(fight, fight[plan.actor]):
        raise Refusal(problem)
    return plan


def _full_defense(result: Result) -> None:
    result.say(f"{result.actor.name} is on {result.row.name} this round", "plain")
    go_on_full_matrix_defense(result.fight, result.actor_id)


def _read_hop(_: Fight, plan: Plan) -> Plan:
    if not plan.move.value:
        raise Refusal("Say which grid, as in value:public or value:local.")
    return plan.with_moves(value=read_grid(plan.move.value))


def _change_icon(result: Result) -> None:
    result.say(f"{result.target_name}'s icon changes", "plain")
    if result.move.value:
        result.fight.note(f"It now looks like this: {result.move.value}")


def _send_message(result: Result) -> None:
    result.say(
        f"{result.actor.name} sends a message{f' to {result.target_name}' if result.move.icon else ''}",
        "plain",
    )
    if result.move.value:
        result.fight.note(f"“{result.move.value}”")
    ends = (Icon(result.actor_id), *([result.icon] if result.move.icon else []))
    for snooper in snoopers_of(result.fight.encounter, *ends):
        # Those who are overheard do not know it, so an NPC's ear is the GM's secret.
        said = f"{snooper.name} is snooping, and reads it."
        result.fight.entries.append(
            Note(said, tone="warning") if snooper.player else Note("", secret=said, folded=True)
        )


PROCEDURES = {
    "reconfigure": Procedure(_reconfigure, _read_reconfigure, values=_reconfigurations),
    "switch-interface-mode": Procedure(_switch, _read_switch, values=lambda *_: [*INTERFACE_NAMES.values()]),
    "jack-out": Procedure(_jack_out, _read_jack_out, fail=_jack_out),
    "full-matrix-defense": Procedure(_full_defense, _read_full_defense),
    "grid-hop": Procedure(hop, _read_hop, values=lambda *_: [PUBLIC_GRID, *GRIDS]),
    "change-icon": Procedure(_change_icon),
    "send-message": Procedure(_send_message),
}
