"""What the opening card offers in Shadowrun 2."""

from bot.rules.common.setup import ReadyMade, SceneCondition, Setup
from bot.rules.common.tables import load_table
from bot.rules.sr2.fight.state import Encounter
from bot.rules.sr2.fight.target_numbers import BANDS, LIGHTS
from bot.rules.sr2.rows import PACKAGE

RUNNERS = load_table(PACKAGE, "runners", ReadyMade, "ready-made runner")
OPPOSITION = load_table(PACKAGE, "opposition", ReadyMade, "ready-made NPC")


def scene(encounter: Encounter) -> list[SceneCondition]:
    light = next(name for name, modifier in LIGHTS.items() if modifier == encounter.light)
    return [
        SceneCondition("range", {each: f"Everyone at {each} range" for each in BANDS}, BANDS[encounter.band]),
        SceneCondition("light", {each: f"Light: {each}" for each in LIGHTS}, light),
    ]


SETUP = Setup(
    player_characters=RUNNERS,
    opposition=OPPOSITION,
    usual_opposition="guard",
    example_stats="body=4 quickness=5 strength=3 intelligence=4 willpower=3 firearms=5 armor=5/3",
    example_weapons="Heavy Pistol",
    scene=scene,
)
