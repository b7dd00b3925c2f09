"""What a game provides if it has rules for the time between fights."""

from typing import Any, Protocol, runtime_checkable

from bot.model.record import Row
from bot.model.step import Context, Outcome

# The pages of its panels that the party's card opens.
CARE_PAGE, DOWNTIME_PAGE = "care", "downtime"


@runtime_checkable
class HasRecovery(Protocol):
    """Such a game also plays `Rest` and `Refresh`, and has the two pages."""

    def party_rows(self, encounter: Any) -> dict[int, Row]:
        """By id, how each combatant stands between fights."""

    def wind_up(self, encounter: Any, context: Context) -> Outcome[Any]:
        """Resolve all that is pending in a fight that ends, but for what a saved sheet carries."""
