"""A ram lands."""

from bot.rules.sr5.actions.attack.resolution.hit import miss
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.collisions import collide
from bot.rules.sr5.mechanics.vehicles.driving import keep_control
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.strike import Strike

RAMMER_THRESHOLD, TARGET_THRESHOLD = 2, 3


def land_ram(fight: Fight, strike: Strike) -> None:
    if not strike.landed:
        miss(fight, strike)
        return
    collide(fight, strike.key, strike.attacker, strike.target, strike.blow.parts, part_of(strike.blow.dv, 2))
    keep_control(fight, f"{strike.key} rammer", strike.attacker, RAMMER_THRESHOLD)
    keep_control(fight, f"{strike.key} rammed", strike.target, TARGET_THRESHOLD)
