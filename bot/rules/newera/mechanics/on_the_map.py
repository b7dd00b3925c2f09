"""Sight and movement on a map, whose scale is in metres while NewEra's speeds are in feet."""

import math

from bot.geometry.paths import Path
from bot.rules.common.on_the_map.moving import Allowance, set_down
from bot.rules.common.on_the_map.sight import line_between
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.state.encounter import Action, Strike

# As a table reckons, so that a square of 1.5 m is 5 feet.
METRES_A_FOOT = 0.3


def feet_in(metres: float) -> int:
    return math.ceil(round(metres / METRES_A_FOOT, 4))


def frames_for(who: Combatant, path: Path) -> int:
    return math.ceil(feet_in(path.metres) / max(who.speed, 1))


def allowance(fight: Fight, who: Combatant) -> Allowance:
    """What the frames that are left of their turn cover. Out of turn, a whole turn's."""
    frames = who.frames if fight.encounter.has_turn(who.id) else who.stat("action-frames")
    metres = 0 if who.barred_from("actions") else round(frames * who.speed * METRES_A_FOOT, 4)
    return Allowance(metres, metres)


def check_sight(fight: Fight, who: Combatant, target: Combatant) -> None:
    if line := line_between(fight.encounter, who.id, target.id):
        if not line.is_clear:
            fight.forbid(f"{target.name} is out of {who.name}'s sight. Move first.")
        cover = "" if line.cover == "none" else f", in {line.cover} cover"
        fight.note(f"{target.name} is {feet_in(line.metres)} feet away{cover}.", detail=True)


def arrive(fight: Fight, action: Action) -> None:
    """An action's move is made when it takes effect, unless the map has gone by then."""
    if action.to and fight.encounter.square_of(action.actor) and fight.encounter.ground.has_room(action.to):
        set_down(fight, action.actor, action.to)
        if isinstance(action, Strike):
            fight.note(f"{fight[action.actor].name} moves to {action.to}.")
