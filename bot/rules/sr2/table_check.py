"""Checks the words in Shadowrun 2's tables that name something kept in code."""

from bot.rules.common.tables import Vocabulary, check_procedures, check_tables
from bot.rules.sr2.chase import stats as chase_stats
from bot.rules.sr2.chase.state import Vehicle
from bot.rules.sr2.fight import weapons
from bot.rules.sr2.fight.acts import DEEDS
from bot.rules.sr2.fight.state import Weapon
from bot.rules.sr2.fight.stats import RATINGS, READER
from bot.rules.sr2.rows import ACTS, PACKAGE, WEAPONS

VOCABULARIES: dict[str, Vocabulary] = {
    "attribute or skill": [key.name for key in RATINGS],
    "stat line": READER.read,
    "catalogue weapon": WEAPONS.rows,
    "weapon stat line": lambda line: weapons.with_line(Weapon(name="Any weapon"), line),
    "vehicle stat line": lambda line: chase_stats.with_line(
        Vehicle(id=0, name="Any vehicle"), chase_stats.READER.read(line)
    ),
}


def check() -> None:
    check_tables(PACKAGE, VOCABULARIES)
    check_procedures(ACTS, DEEDS, ignored=("test", "puts_on", "takes_off"))
