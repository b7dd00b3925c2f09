"""What a game offers on the opening card: ready-made characters and the conditions of its scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Struct

from bot.model.requests import AddCombatant
from bot.rules.common.row_fields import Prose, refers_to
from bot.rules.common.tables import RuleRow, RuleTable


class ReadyMade(RuleRow, frozen=True, kw_only=True):
    """A character that takes no typing."""

    minor: bool = True
    # As /combat add takes them.
    stats: Annotated[str, refers_to("stat line")]
    # The last is in hand.
    weapons: tuple[Annotated[str, refers_to("catalogue weapon")], ...]
    # What one is named in a fight, where `name` is too long for that.
    called: Prose = ""

    def numbers(self) -> str:
        return self.stats

    def addition(self) -> AddCombatant:
        return AddCombatant(name=self.called or self.name, stats=self.stats, weapons=",".join(self.weapons))

    def force_name(self) -> str:
        """What the rules call its `spirit_force`."""
        return "Force"

    def specialists(self) -> list[tuple[RuleRow, AddCombatant]]:
        """The variants of this NPC that may stand in for one of a squad."""
        return []

    def devices(self, master: str) -> list[AddCombatant]:
        """What may come with this host, slaved to it under the name that it has in the fight."""
        return []


class SceneCondition(Struct, frozen=True):
    # The option of /combat scene that sets it.
    option: str
    # What to show for each value of that option.
    labels: dict[str, str]
    present: str


@dataclass(frozen=True)
class Setup:
    player_characters: RuleTable[Any]
    opposition: RuleTable[Any]
    # The id of the opposition that is offered first.
    usual_opposition: str
    # What the short form starts with, for its user to edit.
    example_stats: str
    example_weapons: str
    # Critters and spirits, which have a menu of their own.
    creatures: Sequence[ReadyMade] = ()
    # Hosts of the Matrix, which have one too.
    hosts: Sequence[ReadyMade] = ()
    # None if the game has no scene.
    scene: Callable[[Any], Sequence[SceneCondition]] | None = None
