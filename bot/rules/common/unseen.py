"""What a game says of unseen NPCs, who keep time with the fight but take no turns in it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from bot.model.encounter import BaseCombatant
from bot.model.step import Context, Outcome
from bot.rules.common.statline import Key, Stats

UNSEEN = Key("unseen", "flag")


@dataclass(frozen=True)
class UnseenRules:
    # The fields of the encounter that say what time it is.
    clock: tuple[str, ...]
    # Given a fight of the unseen alone as it was, and the seen fight as it is now, brings them up to date.
    # The former has the seen in its own `unseen`, where a rule can look them up.
    keep_pace: Callable[[Any, Any, Context], Outcome[Any]]
    # In the order of play.
    yet_to_act: Callable[[Any], Sequence[BaseCombatant]]
    # The fight in which these combatants take their turn now, within whoever's it is.
    spring: Callable[[Any, Sequence[int], Context], Any]
    # The id of whoever a machine obeys.
    owner_of: Callable[[Any], int | None] = lambda _: None
    # A combatant without what someone unseen can change in it unnoticed, such as a drone's orders.
    outwardly: Callable[[Any], Any] = lambda who: who
    # The id of whoever's player it has, as a spirit has its summoner's.
    master_of: Callable[[Any], int | None] = lambda _: None
    # Ends all that has lost its cause, now that those with these ids have left. None if nothing can.
    settle: Callable[[Any, Collection[int], Context], Outcome[Any]] | None = None


def is_unseen(who: BaseCombatant, line: Stats) -> bool:
    """Once this stat line is put on them."""
    return bool(line.numbers.get(UNSEEN.name, who.unseen))
