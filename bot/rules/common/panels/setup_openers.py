"""The buttons by which any game's cards lead into a fight or a chase, and out of a fight."""

from collections.abc import Iterable
from typing import Protocol

from msgspec.structs import replace

from bot.errors import NotYours
from bot.model.record import Offer
from bot.model.step import RefusalWithButtons
from bot.rules.common.panels.address import opener

JOIN = replace(opener("Join", "join", scope="table"), style="primary")
JOIN_CHASE_PAGE = "join"
JOIN_CHASE = replace(opener("Join the chase", JOIN_CHASE_PAGE, scope="chase"), style="primary")
FINISH = opener("Finish fight…", "end", scope="table")


class Fighter(Protocol):
    @property
    def team(self) -> str: ...

    @property
    def status(self) -> str: ...


class NotInTheFight(RefusalWithButtons, NotYours):
    def __init__(self) -> None:
        super().__init__("You have no combatant in this fight yet. Join brings one in.", (JOIN,))


class NotInTheChase(RefusalWithButtons, NotYours):
    def __init__(self) -> None:
        super().__init__("You have no vehicle in this chase yet.", (JOIN_CHASE,))


def finish_if_won(who: Fighter, everyone: Iterable[Fighter]) -> list[Offer]:
    """For their turn card, once they had foes and all of those are down."""
    foes = [each for each in everyone if each.team != who.team]
    return [FINISH] if foes and all(each.status != "up" for each in foes) else []
