"""The one list of rulesets, and of the rules for chases."""

from typing import Any

from bot.model.odds_requests import AskOdds
from bot.model.requests import RollDice
from bot.rules.common.chase import ChaseRules
from bot.rules.common.ruleset import Ruleset
from bot.rules.newera import ruleset as newera
from bot.rules.newera.state.encounter import Encounter as NewEraEncounter
from bot.rules.sr2 import ruleset as sr2
from bot.rules.sr2.chase import play as sr2_chase
from bot.rules.sr2.chase.state import Chase as Sr2Chase
from bot.rules.sr2.fight.state import Encounter as Sr2Encounter
from bot.rules.sr5 import ruleset as sr5
from bot.rules.sr5.state.encounter import Encounter as Sr5Encounter

Encounter = Sr5Encounter | Sr2Encounter | NewEraEncounter
RULESETS: dict[str, Ruleset[Any]] = {"sr5": sr5.RULESET, "sr2": sr2.RULESET, "newera": newera.RULESET}
# The game of a channel that has no fight.
DEFAULT_RULES = "sr5"

Chase = Sr2Chase
CHASES: dict[str, ChaseRules[Any]] = {"chase": sr2_chase.CHASE_RULES}
DEFAULT_CHASE = "chase"
# The game that it belongs to, as /chase start names it.
DEFAULT_CHASE_GAME = "sr2"
# The games whose chase is part of their fight, and is played by its ruleset.
OWN_CHASES = ("sr5",)


def rules_claiming(request: RollDice | AskOdds) -> str | None:
    """The id of the game that one of the options belongs to, in any channel."""
    return next((rules for rules, ruleset in RULESETS.items() if ruleset.claims(request)), None)


def ruleset_of(encounter: Encounter) -> Ruleset[Any]:
    return RULESETS[encounter.rules]


def chase_rules_of(chase: Chase) -> ChaseRules[Any]:
    return CHASES[chase.rules]
