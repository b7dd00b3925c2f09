"""What the opening card offers in Shadowrun 5."""

from bot.rules.common.setup import ReadyMade, SceneCondition, Setup
from bot.rules.sr5.characters.templates import CREATURES, HOSTS, TEMPLATES
from bot.rules.sr5.mechanics.distances import BANDS, distance_text
from bot.rules.sr5.mechanics.environment import COLUMNS
from bot.rules.sr5.rows.base import table
from bot.rules.sr5.state.encounter import Encounter

RUNNERS = table("runners", ReadyMade, "ready-made runner")
DISTANCES = (
    *(f"{metres} m" for metres in (2, 5, 10, 20, 50, 100, 250)),
    *(f"{each} range" for each in BANDS),
)


def scene(encounter: Encounter) -> list[SceneCondition]:
    distance = encounter.scene.distance
    present = distance_text(distance) if distance else ""
    ranges = {each: f"Everyone at {each}" if each else "Range: not set" for each in (present, *DISTANCES)}
    conditions = [
        SceneCondition(
            column,
            {value: f"{column.title()}: {value}" for value in COLUMNS[column]},
            COLUMNS[column][getattr(encounter.scene, column)],
        )
        for column in ("light", "visibility", "wind", "glare")
    ]
    return [SceneCondition("range", ranges, present), *conditions]


SETUP = Setup(
    player_characters=RUNNERS,
    opposition=TEMPLATES,
    creatures=CREATURES,
    hosts=tuple(HOSTS),
    usual_opposition="corp-security",
    example_stats="body=4 agility=5 reaction=4 intuition=4 willpower=3 edge=3 pistols=5 armor=12",
    example_weapons="Ares Predator V",
    scene=scene,
)
