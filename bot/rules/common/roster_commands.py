"""The parts of /combat add, set and remove, and of /defend, that no ruleset changes."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model.encounter import BaseCombatant, C
from bot.model.record import Note, Section
from bot.model.requests import AddCombatant, SetCombatant, SetOrder
from bot.model.wording import listed
from bot.rules.common.roster import controlled, find_actors, new_names, new_owner
from bot.rules.common.statline import StatReader, Stats
from bot.rules.common.working_copy import WorkingCopy


def bring_in(working: WorkingCopy[Any, C], request: AddCombatant, model: C) -> list[C]:
    """As many copies of the model as the request asks for, under its name and for its player."""
    owner = new_owner(request, working.caller) or model.player
    group, names = new_names(working.encounter, request.name, request.count)
    if group and not working.caller.is_gm:
        raise NotYours(f"Only the GM may add to the group {group}. Pick another name.")
    model = replace(model, unseen=model.unseen or request.unseen)
    return [
        working.put(replace(model, id=working.context.ids.next(), name=name, group=group, player=owner))
        for name in names
    ]


def announce_arrival(
    working: WorkingCopy[Any, Any], joined: Sequence[BaseCombatant], *, holds_secrets: bool = False
) -> None:
    """One line, with the sheet behind Details."""
    first = joined[0]
    names = f"{first.name} to {joined[-1].name}" if len(joined) > 2 else listed(each.name for each in joined)
    played = f", played by {first.player.name}" if first.player else ""
    title = f"{names} {'join' if len(joined) > 1 else 'joins'} the fight{played}"
    working.entries = [
        replace(each, folded=True) if isinstance(each, Section) else each for each in working.entries
    ]
    working.report(title, discreet=holds_secrets or working.encounter.hides(first))


def announce_departure(working: WorkingCopy[Any, Any], leaving: Sequence[BaseCombatant]) -> None:
    working.report(
        f"{listed(each.name for each in leaving)} {'leave' if len(leaving) > 1 else 'leaves'} the fight"
    )


def change_stats(
    working: WorkingCopy[Any, C], request: SetCombatant, reader: StatReader, apply: Callable[[C, Stats], None]
) -> None:
    """`apply` puts the line on one combatant, with whatever follows from it."""
    line, named = reader.read(request.stats), controlled(working.encounter, request.name, working.caller)
    if not line and not request.player:
        raise Refusal(f'Say what to change, as in stats:"{reader.example}" or player:@name.')
    secrets = Stats({key: value for key, value in line.numbers.items() if reader.keys[key].secret})
    if secrets and not working.caller.is_gm:
        raise NotYours(f"Only the GM may set {listed(secrets.numbers)}.")
    for who in named:
        apply(working.change(who.id, player=request.player or who.player), line)
    hidden = next((working[who.id] for who in named if working.encounter.hides(working[who.id])), None)
    if request.player:
        working.note(f"Now played by {request.player.name}.")
    if shown := Stats({key: n for key, n in line.numbers.items() if key not in secrets.numbers}, line.texts):
        working.note(secret=f"{shown}.", about=hidden)
    if secrets:
        working.entries.append(Note("", secret=f"{secrets}."))
    title = f"{working.caller.player.name} changes {listed(who.name for who in named)}"
    working.report(title, discreet=bool(secrets or (hidden and line)))


def give_order(working: WorkingCopy[Any, Any], request: SetOrder, order: str, shown_as: str) -> None:
    named = [
        working.change(who.id, order=order)
        for who in find_actors(working.encounter, request.actor, working.caller)
    ]
    title = f"Standing order for {listed(who.name for who in named)}: {shown_as}"
    working.report(title, private=any(map(working.encounter.hides, named)))
