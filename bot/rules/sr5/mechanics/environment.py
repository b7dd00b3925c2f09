"""The environment table: visibility, light, wind and range make one modifier."""

from functools import lru_cache

from bot.model.terms import Term
from bot.rules.sr5.mechanics.distances import BANDS, Range
from bot.rules.sr5.state.scene import Scene

PENALTIES = (0, -1, -3, -6, -10)
COLUMNS = {
    "visibility": ("clear", "light", "moderate", "heavy"),
    "light": ("full", "partial", "dim", "dark"),
    "glare": ("none", "weak", "moderate", "blinding"),
    "wind": ("calm", "light", "moderate", "strong"),
}
VISION_AIDS = ("low-light", "thermographic", "ultrasound", "flare-compensation", "magnification")
DARK = 3
ULTRASOUND_METRES = 50


def condition_name(column: str, row: int) -> str:
    if column == "range":
        return f"{BANDS[row]} range"
    if column == "visibility":
        return f"{COLUMNS[column][row]} haze"
    return "darkness" if (column, row) == ("light", DARK) else f"{COLUMNS[column][row]} {column}"


# Most shots of a fight are made in the same few conditions.
@lru_cache(maxsize=256)
def environment(
    scene: Scene,
    vision: tuple[str, ...],
    shot_at: Range | None = None,
    *,
    blind: bool = False,
    smartlinked: bool = False,
    traced: bool = False,
    magnified: bool = False,
) -> Term:
    """Without `shot_at` it is melee, where only what can be seen counts."""
    rows = _sight(scene, vision, shot_at)
    if blind:
        rows = {"visibility": rows["visibility"], "light": DARK}
    if shot_at:
        wind = scene.wind - (traced and scene.wind > 1)
        rows |= {"wind": max(wind - smartlinked, 0), "range": max(shot_at.band - traced - magnified, 0)}
    worst = max(rows.values())
    causes = [condition_name(column, row) for column, row in rows.items() if row == worst]
    return Term(" and ".join(causes), PENALTIES[worst + (worst > 0 and len(causes) > 1)])


def _sight(scene: Scene, vision: tuple[str, ...], shot_at: Range | None) -> dict[str, int]:
    """The best that any one vision aid makes of each column. Light and glare are one column."""
    echoes = "ultrasound" in vision and (shot_at is None or shot_at.nearest <= ULTRASOUND_METRES)
    thermal = "thermographic" in vision
    light = 0 if echoes or ("low-light" in vision and scene.light < DARK) else max(scene.light - thermal, 0)
    compensated = 2 if "flare-compensation" in vision else 0
    glare = 0 if echoes else max(scene.glare - compensated, 0)
    pierces = (thermal and not scene.thermal_smoke) or "ultrasound" in vision
    visibility = max(scene.visibility - pierces, 0)
    return {"visibility": visibility} | ({"glare": glare} if glare > light else {"light": light})
