"""Questions about chances, which change nothing."""

from typing import Literal

from bot.model.requests import Attack, Request


class OddsQuestion(Request, frozen=True, kw_only=True):
    attack: Attack
    defense: str | None = None  # what the target is supposed to pick, in place of their standing order

    @property
    def force(self) -> bool:
        return self.attack.force


class AskOdds(OddsQuestion, frozen=True, kw_only=True):
    """With no target, it asks about a plain test, by the fight's rules unless an option names others."""

    command = "/odds"

    threshold: int | None = None
    tn: int | None = None  # makes it a Shadowrun 2 test
    difficulty: int | None = None  # makes it a NewEra check
    edge_rating: int | None = None
    spell: str | None = None  # its name, and perhaps its Force


class Advise(OddsQuestion, frozen=True, kw_only=True):
    """Every weapon, action and shot that `attack` leaves open is tried."""

    command = "/advise"

    by: Literal["boxes", "drop", "hit"] = "boxes"
    page: int = 1
