"""The one list of rulesets."""

from typing import Any

from bot.model.odds_requests import AskOdds
from bot.model.requests import RollDice
from bot.rules.common.ruleset import Ruleset
from bot.rules.newera import ruleset as newera
from bot.rules.newera.state.encounter import Encounter as NewEraEncounter
from bot.rules.sr2 import ruleset as sr2
from bot.rules.sr2.fight.state import Encounter as Sr2Encounter
from bot.rules.sr5 import ruleset as sr5
from bot.rules.sr5.state.encounter import Encounter as Sr5Encounter

Encounter = Sr5Encounter | Sr2Encounter | NewEraEncounter
RULESETS: dict[str, Ruleset[Any]] = {"sr5": sr5.RULESET, "sr2": sr2.RULESET, "newera": newera.RULESET}
# The game of a channel that has no fight.
DEFAULT_RULES = "sr5"


def rules_claiming(request: RollDice | AskOdds) -> str | None:
    """The id of the game that one of the options belongs to, in any channel."""
    return next((rules for rules, ruleset in RULESETS.items() if ruleset.claims(request)), None)


def ruleset_of(encounter: Encounter) -> Ruleset[Any]:
    return RULESETS[encounter.rules]
