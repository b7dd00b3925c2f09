"""NewEra as the resolver sees it."""

from typing import Any

RULESET: Any = None
