"""A chase's actions and environments."""

from typing import Literal

from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import Deed, figures, table

Environment = Literal["speed", "handling"]
RANGES = ("short", "medium", "long", "extreme")


class ChaseActionRow(RuleRow, frozen=True, kw_only=True):
    # It is rolled against one vehicle at short range. Any other has a threshold, and works at any range.
    opposed: bool = False
    # The rating that limits it, whatever the environment.
    limit: Environment | None = None
    # What it is besides a maneuver, for the gate.
    deeds: tuple[Deed, ...] = ()

    def numbers(self) -> str:
        return figures(
            "Complex",
            "short range" if self.opposed else "any range",
            f"skill + Reaction [{self.limit.title() if self.limit else 'Speed or Handling'}]",
            "opposed" if self.opposed else "the GM's threshold",
        )


class EnvironmentRow(RuleRow, frozen=True, kw_only=True):
    # The far end of each range.
    metres: tuple[int, int, int, int]

    def numbers(self) -> str:
        return figures(*(f"{name} to {end} m" for name, end in zip(RANGES, self.metres, strict=True)))


CHASE_ACTIONS = table("chase_actions", ChaseActionRow, "chase action")
ENVIRONMENTS = table("chase_environments", EnvironmentRow, "chase environment")
