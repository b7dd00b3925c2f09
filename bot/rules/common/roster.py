"""Who is in the encounter, what they are called, and who may act for them."""

import re
from typing import Any, Protocol, TypeVar

from bot.errors import NotYours, Refusal
from bot.model.choices import Choice
from bot.model.encounter import MAX_COMBATANTS, BaseCombatant, BaseEncounter, C
from bot.model.names import MAX_NAME, clean_name, find, fold, split_list
from bot.model.people import Caller, Player
from bot.model.requests import AddCombatant
from bot.model.wording import listed

ADD_EXAMPLE = 'Add someone with /combat add name:Ghost stats:"…".'


class _Able(Protocol):
    @property
    def can_act(self) -> bool: ...


A = TypeVar("A", bound=_Able)


def find_combatant(encounter: BaseEncounter[C], typed: str) -> C:
    named = [(each.name, each.id) for each in encounter.combatants.values()]
    return encounter.combatants[find(typed, named, "combatant", "" if named else ADD_EXAMPLE)]


def find_combatants(encounter: BaseEncounter[C], typed: str) -> list[C]:
    """Everyone in a list of names and group names, each once."""
    if not typed:
        raise Refusal("Say who, as in target:G1.")
    # A name that was completed, as most are, needs no matching.
    for combatant in encounter.combatants.values():
        if combatant.name == typed:
            return [combatant]
    named: list[tuple[str, tuple[int, ...]]] = [(c.name, (c.id,)) for c in encounter.combatants.values()]
    named += [(name, tuple(member.id for member in members)) for name, members in groups(encounter).items()]
    hint = "" if named else ADD_EXAMPLE
    items = dict.fromkeys(split_list(typed) or [typed])
    if len(items) > MAX_COMBATANTS:
        raise Refusal(f"A list holds at most {MAX_COMBATANTS} names. A group's name stands for all of it.")
    exact = dict(reversed(named))
    ids = [each for item in items for each in exact.get(item) or find(item, named, "combatant", hint)]
    return [encounter.combatants[each] for each in dict.fromkeys(ids)]


def groups(encounter: BaseEncounter[C]) -> dict[str, list[C]]:
    members: dict[str, list[C]] = {}
    for combatant in encounter.combatants.values():
        if combatant.group:
            members.setdefault(combatant.group, []).append(combatant)
    return members


def require_control(caller: Caller, combatant: BaseCombatant) -> None:
    if not caller.controls(combatant.player):
        owner = f"{combatant.player.name} or the GM" if combatant.player else "the GM"
        raise NotYours(f"Only {owner} may act for or change {combatant.name}.")


def controlled(encounter: BaseEncounter[C], typed: str, caller: Caller) -> list[C]:
    found = find_combatants(encounter, typed)
    for combatant in found:
        require_control(caller, combatant)
    return found


def find_actors(encounter: BaseEncounter[C], typed: str | None, caller: Caller) -> list[C]:
    """Who acts: those named by `as`, else the caller's combatant, or for the GM the current actor."""
    if typed:
        return controlled(encounter, typed, caller)
    current = encounter.combatants.get(encounter.actor or 0)
    if current and caller.controls(current.player):
        return [current]
    own = [each for each in encounter.combatants.values() if caller.owns(each.player)]
    if not own and caller.is_gm:
        own = list(encounter.combatants.values())
    own = [each for each in own if not each.is_retainer] or own
    if len(own) == 1:
        return own
    if own:
        raise Refusal(
            f"Say who acts, as in as:{own[0].name}. It could be {listed((c.name for c in own), 'or')}."
        )
    raise NotYours(f"You have no combatant in this fight. {ADD_EXAMPLE}")


def find_actor(encounter: BaseEncounter[C], typed: str | None, caller: Caller) -> C:
    actors = find_actors(encounter, typed, caller)
    if len(actors) > 1:
        raise Refusal(f"Only one combatant can do this at a time, as in as:{actors[0].name}.")
    return actors[0]


def new_owner(request: AddCombatant, caller: Caller) -> Player | None:
    if caller.is_gm:
        return request.player
    if request.player and not caller.owns(request.player):
        raise NotYours("Only the GM may add a combatant for someone else. Leave out player to add your own.")
    if request.count > 1 or request.grunt:
        raise NotYours("Only the GM may add groups and grunts. Leave out count and grunt to add your own.")
    return caller.player


def new_names(encounter: BaseEncounter[Any], typed: str, count: int) -> tuple[str, list[str]]:
    """The group and the names that `count` newcomers get. Reinforcements number on from their group."""
    name = clean_name(typed)
    if len(encounter.combatants) + count > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MAX_COMBATANTS} combatants. /combat remove makes room.")
    group = next((each for each in groups(encounter) if fold(each) == fold(name)), None)
    names = [name]
    if count > 1 or group:
        members = groups(encounter).get(group or "", [])
        group = group or name
        last = max((int(re.sub(r"\D", "", m.name.removeprefix(group)) or 0) for m in members), default=0)
        names = [f"{group}{last + number}" for number in range(1, count + 1)]
        if len(names[-1]) > MAX_NAME:
            raise Refusal(f"With its number, a name may have at most {MAX_NAME} characters, such as Guard6.")
    wanted = {fold(each) for each in (name, *names)}
    for combatant in encounter.combatants.values():
        if fold(combatant.name) in wanted:
            raise Refusal(
                f"{combatant.name} is already in this fight. Pick another name, or use /combat set."
            )
    return group or "", names


def name_choices(encounter: BaseEncounter[C], among: list[C]) -> list[Choice]:
    """These combatants, then each group that has several of them."""
    ids = {each.id for each in among}
    whole = {name: sum(m.id in ids for m in members) for name, members in groups(encounter).items()}
    return [Choice(each.name) for each in among] + [
        Choice(name, f"the group of {size}") for name, size in whole.items() if size > 1
    ]


def still_able(named: list[A]) -> list[A]:
    """A group goes on without those who are down. If all are, they stay, for a refusal to name."""
    return [each for each in named if each.can_act] or named
