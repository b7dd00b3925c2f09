"""The one list of rulesets, and of the rules for chases."""

from typing import Any

from bot.model.odds_requests import AskOdds
from bot.model.requests import RollDice
from bot.rules.common.chase import ChaseRules
from bot.rules.common.ruleset import Ruleset
from bot.rules.newera import ruleset as newera
from bot.rules.newera.state.encounter import Encounter as NewEraEncounter
from bot.rules.newera.timeline import preparing as newera_preparing
from bot.rules.newera.timeline import unseen as newera_unseen
from bot.rules.sr2 import ruleset as sr2
from bot.rules.sr2.chase import play as sr2_chase
from bot.rules.sr2.chase.state import Chase as Sr2Chase
from bot.rules.sr2.fight import preparing as sr2_preparing
from bot.rules.sr2.fight import unseen as sr2_unseen
from bot.rules.sr2.fight.state import Encounter as Sr2Encounter
from bot.rules.sr5 import ruleset as sr5
from bot.rules.sr5.mechanics import preparing as sr5_preparing
from bot.rules.sr5.mechanics import unseen as sr5_unseen
from bot.rules.sr5.state.encounter import Encounter as Sr5Encounter

Encounter = Sr5Encounter | Sr2Encounter | NewEraEncounter
RULESETS: dict[str, Ruleset[Any]] = {"sr5": sr5.RULESET, "sr2": sr2.RULESET, "newera": newera.RULESET}
# The game of a channel that has no fight.
DEFAULT_RULES = "sr5"

Chase = Sr2Chase
CHASES: dict[str, ChaseRules[Any]] = {"chase": sr2_chase.CHASE_RULES}
DEFAULT_CHASE = "chase"
# By ruleset: how its unseen NPCs keep time, and how its NPCs go from one fight to another.
UNSEEN_RULES = {
    "sr5": sr5_unseen.UNSEEN_RULES,
    "sr2": sr2_unseen.UNSEEN_RULES,
    "newera": newera_unseen.UNSEEN_RULES,
}
PREPARING_RULES = {
    "sr5": sr5_preparing.PREPARING_RULES,
    "sr2": sr2_preparing.PREPARING_RULES,
    "newera": newera_preparing.PREPARING_RULES,
}


def rules_claiming(request: RollDice | AskOdds) -> str | None:
    """The id of the game that one of the options belongs to, in any channel."""
    return next((rules for rules, ruleset in RULESETS.items() if ruleset.claims(request)), None)


def ruleset_of(encounter: Encounter) -> Ruleset[Any]:
    return RULESETS[encounter.rules]


def chase_rules_of(chase: Chase) -> ChaseRules[Any]:
    return CHASES[chase.rules]
