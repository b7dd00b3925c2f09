"""Checks the words in NewEra's tables that name something kept in code."""

from bot.rules.common.tables import Vocabulary, check_procedures, check_tables
from bot.rules.newera.actions.acts import OWN_PROCEDURES
from bot.rules.newera.characters.stat_line import READER
from bot.rules.newera.mechanics.checks import SCOPES
from bot.rules.newera.rows import ABILITIES, ACTS, CHECKS, PACKAGE, WEAPONS
from bot.rules.newera.state.formula import read_formula

VOCABULARIES: dict[str, Vocabulary] = {
    "ability": ABILITIES,
    "amount": read_formula,
    "stat line": READER.read,
    "catalogue weapon": WEAPONS.rows,
    "check": CHECKS.rows,
    "scope": SCOPES,
}


def check() -> None:
    check_tables(PACKAGE, VOCABULARIES)
    check_procedures(ACTS, OWN_PROCEDURES, ignored=("skill", "puts_on"))
