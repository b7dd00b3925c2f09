"""What a game provides if it has rules for the time between fights."""

from typing import Any, Protocol, runtime_checkable

from bot.model.record import Row

# The pages of its panels that the party's card opens.
CARE_PAGE, DOWNTIME_PAGE = "care", "downtime"


@runtime_checkable
class HasRecovery(Protocol):
    """Such a game also plays `Rest`, `Refresh` and `WindUp`, and has the two pages."""

    def party_rows(self, encounter: Any) -> dict[int, Row]:
        """By id, how each combatant stands between fights."""
