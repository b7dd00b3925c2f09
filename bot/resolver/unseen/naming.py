"""Which unseen NPCs a GM's request names, and the names that they keep."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.model.encounter import BaseCombatant, BaseEncounter
from bot.model.names import MAX_NAME, fold, matches, split_list
from bot.model.odds_requests import OddsQuestion
from bot.model.requests import AddCombatant, Request, SetCombatant
from bot.rules.common.roster import groups
from bot.rules.common.unseen import UNSEEN

# The fields of a request that may hold combatants' names.
NAMING_FIELDS = ("actor", "target", "targets", "beside", "toward", "away", "who", "vs")
# The commands whose `name` is a combatant's.
NAMING_COMMANDS = ("/combat set", "/combat remove", "/combat status", "/map place")
_KEEPER = re.compile(
    r"""\b(?:driver|owner|master|host|aboard)\s*[=:]?\s*(?:"([^"]+)"|'([^']+)'|([^\s,;]+))""", re.IGNORECASE
)
_MARKED = re.compile(r"""(?:\bmarks\s*[=:]?\s*["']?|,\s*)([^,/="]+?)(?:'s [^,/="]+)?/\d""", re.IGNORECASE)


class Named(NamedTuple):
    unseen: set[int]
    # Whether one list holds both the seen and the unseen.
    is_mixed: bool = False


def sets_unseen(request: Request) -> bool:
    """Whether it may hide or show someone."""
    if not isinstance(request, AddCombatant | SetCombatant):
        return False
    return getattr(request, "unseen", False) or UNSEEN.name in (request.stats or "").lower()


def named_by(encounter: BaseEncounter[Any], request: Request) -> Named:
    found: set[int] = set()
    is_mixed = False
    for typed in _lists(request):
        ids = {
            each
            for item in split_list(typed)
            for each in meant_by(encounter, item, whole_groups=sets_unseen(request))
        }
        unseen = ids & encounter.unseen.keys()
        found |= unseen
        is_mixed = is_mixed or bool(unseen and ids - unseen)
    return Named(found, is_mixed)


def keepers_named(encounter: BaseEncounter[Any], request: Request) -> set[int]:
    """The unseen whom its stats name, as a machine's driver or a device's master."""
    if not isinstance(request, AddCombatant | SetCombatant):
        return set()
    stats = request.stats or ""
    names = ["".join(quoted_or_not) for quoted_or_not in _KEEPER.findall(stats)]
    names += _MARKED.findall(stats) if "marks" in stats.lower() else []
    return {each for name in names for each in meant_by(encounter, name)} & encounter.unseen.keys()


def meant_by(encounter: BaseEncounter[Any], item: str, *, whole_groups: bool = False) -> set[int]:
    """A group's name means its seen members if it has any, so that a volley gives nobody away."""
    whole = encounter.with_unseen()
    members = groups(whole) if whole_groups else groups(whole) | groups(encounter)
    named: list[tuple[str, tuple[int, ...]]] = [(who.name, (who.id,)) for who in whole.combatants.values()]
    named += [(name, tuple(who.id for who in group)) for name, group in members.items()]
    # A blast's target may come with its distance, and G1@4 is not G14.
    found = matches(item, [each for each in named if "@" in each[0]]) if "@" in item else []
    found = found or matches(item.partition("@")[0], named)
    return {each for _, ids in found for each in ids}


def named_apart(newcomers: list[BaseCombatant], others: list[BaseCombatant]) -> list[BaseCombatant]:
    """The newcomers, with each name that one of the others has numbered on."""
    in_use = {fold(who.name) for who in others}
    other_groups = {fold(who.group) for who in others}
    taken = in_use | other_groups | {fold(who.name) for who in newcomers}
    renamed = []
    for who in newcomers:
        group = "" if fold(who.group) in in_use else who.group
        if fold(who.name) in in_use or fold(who.name) in other_groups:
            who = replace(who, name=_numbered_on(who, taken))
            taken.add(fold(who.name))
        renamed.append(replace(who, group=group))
    return renamed


def _numbered_on(who: BaseCombatant, taken: set[str]) -> str:
    stem = who.group or who.name.rstrip("0123456789") or who.name
    names = (f"{stem[: MAX_NAME - len(str(number))]}{number}" for number in count(2))
    return next(name for name in names if fold(name) not in taken)


def _lists(request: Request) -> Iterator[str]:
    asked = request.attack if isinstance(request, OddsQuestion) else request
    fields = (*NAMING_FIELDS, "name") if request.command in NAMING_COMMANDS else NAMING_FIELDS
    for field in fields:
        if isinstance(typed := getattr(asked, field, None), str):
            yield typed
