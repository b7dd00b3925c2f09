"""The one list of rulesets."""

from typing import Any

from bot.rules.common.ruleset import Ruleset
from bot.rules.newera import ruleset as newera
from bot.rules.newera.state import Encounter as NewEraEncounter
from bot.rules.sr5 import ruleset as sr5
from bot.rules.sr5.state import Encounter as Sr5Encounter

Encounter = Sr5Encounter | NewEraEncounter
RULESETS: dict[str, Ruleset[Any]] = {"sr5": sr5.RULESET, "newera": newera.RULESET}


def ruleset_of(encounter: Encounter) -> Ruleset[Any]:
    return RULESETS[encounter.rules]
