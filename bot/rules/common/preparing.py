"""What a game says of taking NPCs out of one fight and putting them into another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.model.step import Context, Outcome


@dataclass(frozen=True)
class PreparingRules:
    # The fields of the encounter that /combat scene sets.
    scene: tuple[str, ...]
    # A combatant with nothing left of what it did in a fight, given the new id of each that comes along.
    # The flag says whether its score stays, as one typed before initiative does.
    carried_over: Callable[[Any, Mapping[int, int], bool], Any]
    # Rolls initiative for those of these latecomers who have no score, on a card with no title.
    roll_in: Callable[[Any, Sequence[int], Context], Outcome[Any]]
    # The fight with everyone back on their own side, before it is asked who is an NPC.
    with_own_sides: Callable[[Any], Any] = lambda encounter: encounter
    # A combatant that knows those who came with it by their new names, given each old name's new one.
    after_renaming: Callable[[Any, Mapping[str, str]], Any] = lambda who, _: who
