"""The squares to which a tap can float someone who is under Levitate."""

from collections.abc import Iterator

from bot.geometry.squares import Square
from bot.rules.common.on_the_map.routes import Routes
from bot.rules.common.on_the_map.sight import as_known_to
from bot.rules.common.panels.menus import Item
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.actions.acts.levitation import force_on
from bot.rules.sr5.panel.actor import Actor

# The top of the map is north.
COMPASS = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}


def squares_around(actor: Actor, subject_name: str) -> Iterator[Item]:
    """Each way, as far as the spell has left to move them and half as far."""
    encounter = as_known_to(actor.fight.encounter, actor.who)
    subject = find_combatant(actor.fight.encounter, subject_name)
    left = force_on(subject, actor.who) - subject.this_turn.moved
    if left <= 0 or not encounter.square_of(subject.id):
        return
    routes = Routes(encounter, subject.id)
    (x, y), offered = routes.start.centre, {routes.start}
    for way, (across, down) in COMPASS.items():
        for metres in (left, left / 2):
            end = _within(routes, routes.driven((x + across, y + down), metres), left)
            if end not in offered:
                offered.add(end)
                gone = routes.ground.terrain.metres(routes.start, end)
                yield Item(str(end), f"{round(gone)} m {way}, to {end}", group="To a square")


def _within(routes: Routes, end: Square, metres: int) -> Square:
    """The middle of the last square may lie a little beyond the spell's reach."""
    path = routes.to(end)
    return routes.within(path, metres).end if path else routes.start
