"""What the opening card offers in NewEra."""

from bot.rules.common.setup import ReadyMade, Setup
from bot.rules.common.tables import load_table
from bot.rules.newera.characters.stat_line import EXAMPLE
from bot.rules.newera.rows import PACKAGE

ADVENTURERS = load_table(PACKAGE, "adventurers", ReadyMade, "ready-made adventurer")
OPPOSITION = load_table(PACKAGE, "opposition", ReadyMade, "ready-made NPC")

SETUP = Setup(
    player_characters=ADVENTURERS,
    opposition=OPPOSITION,
    usual_opposition="bandit",
    example_stats=EXAMPLE,
    example_weapons="Longsword",
)
