"""Shadowrun 5's own settings."""

from bot.rules.common.settings import COMMON_SETTINGS, Setting

AMMO_COUNTING = Setting("ammo", "Count bullets and refuse an empty gun", ("on", "off"), ("ammo-counting",))
ACTION_COUNTING = Setting(
    "actions", "Note actions taken out of turn or past the budget", ("on", "off"), ("action-counting",)
)
HIT_LOCATIONS = Setting(
    "hit-locations", "Roll 2d6 for where each wound lands, as description only", ("off", "on")
)
SETTINGS = (*COMMON_SETTINGS, AMMO_COUNTING, ACTION_COUNTING, HIT_LOCATIONS)
