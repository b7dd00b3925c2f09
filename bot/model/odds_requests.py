"""Questions about chances, which change nothing."""

from typing import Literal

from bot.model.requests import Attack, Request


class OddsQuestion(Request, frozen=True, kw_only=True):
    """`defense` is the one that the target is supposed to pick, in place of their standing order."""

    attack: Attack
    defense: str | None = None

    @property
    def force(self) -> bool:
        return self.attack.force


class AskOdds(OddsQuestion, frozen=True, kw_only=True):
    """With no target, a plain test: SR2's with a `tn`, NewEra's with a `difficulty`, else the fight's."""

    command = "/odds"

    threshold: int | None = None
    tn: int | None = None
    difficulty: int | None = None
    edge_rating: int | None = None


class Advise(OddsQuestion, frozen=True, kw_only=True):
    """Every weapon, action and shot that `attack` leaves open is tried."""

    command = "/advise"

    by: Literal["boxes", "drop", "hit"] = "boxes"
    page: int = 1
