"""The moves that are worth a tap, for the action panel and for autocomplete."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.geometry.paths import Path
from bot.geometry.squares import Square
from bot.model.choices import Choice, Typing
from bot.model.encounter import BaseCombatant, BaseEncounter
from bot.model.record import Note
from bot.model.requests import Move
from bot.rules.common.on_the_map.moving import Allowance
from bot.rules.common.on_the_map.routes import Routes
from bot.rules.common.on_the_map.sight import as_known_to, nearest_first, tokens, whereabouts
from bot.rules.common.panels.panel import Action, Panel

MOVE_PAGE, MOVE_LINK = "move", "Move…"
# Each takes a search of the map, so only the nearest are offered. /move reaches the rest.
MOST_PEOPLE, MOST_DOORS = 8, 4


class Suggestion(NamedTuple):
    label: str
    path: Path
    # The square of the door that it goes through.
    door: str = ""


def link_to_moves(panel: Panel, encounter: BaseEncounter[Any], who: BaseCombatant) -> None:
    if encounter.square_of(who.id):
        panel.link(MOVE_LINK, MOVE_PAGE, who.id)


def offer_moves(
    panel: Panel, encounter: BaseEncounter[Any], who: BaseCombatant, allowance: Allowance
) -> None:
    """The page behind Move…."""
    panel.title = f"{who.name} moves"
    if not (square := encounter.square_of(who.id)):
        panel.say(Note(f"{who.name} is not on a map."))
        return
    moves = suggestions(encounter, who, allowance)
    actions = [
        Action(
            each.label,
            Move(actor=who.name, through=each.door)
            if each.door
            else Move(actor=who.name, to=str(each.path.end)),
            _cost(each.path, allowance),
        )
        for each in moves
    ]
    panel.say(Note(f"At {square}. {_left(allowance)}"))
    if actions:
        panel.say(Note(f"For any other square, type it as in /move to:{moves[0].path.end}.", detail=True))
    panel.action_menu("v", "Where to…", actions)


def move_choices(
    encounter: BaseEncounter[Any], who: BaseCombatant, typing: Typing, allowance: Allowance
) -> list[Choice]:
    """For each of /move's ways to say where."""
    if not encounter.square_of(who.id):
        return []
    if typing.option in ("toward", "away"):
        return [
            Choice(each.name, whereabouts(encounter, who.id, each.id)) for each in _others(encounter, who)
        ]
    moves = suggestions(encounter, who, allowance)
    if typing.option == "through":
        return [Choice(each.door, _cost(each.path, allowance)) for each in moves if each.door]
    return [Choice(str(each.path.end), each.label) for each in moves if not each.door]


def aim_choices(encounter: BaseEncounter[Any], who: BaseCombatant) -> list[Choice]:
    """For `at`: the squares on which the others stand."""
    squares = encounter.placement.squares
    return [Choice(str(squares[each.id]), f"where {each.name} is") for each in _others(encounter, who)]


def suggestions(encounter: BaseEncounter[Any], who: BaseCombatant, allowance: Allowance) -> list[Suggestion]:
    if not allowance.most:
        return []
    # Where two end on one square, the first one's label is the better reason to go there.
    by_end: dict[tuple[Square, str], Suggestion] = {}
    for each in _candidates(encounter, who, allowance):
        if 0 < each.path.metres <= allowance.most:
            by_end.setdefault((each.path.end, each.door), each)
    return list(by_end.values())


def _candidates(
    encounter: BaseEncounter[Any], who: BaseCombatant, allowance: Allowance
) -> Iterator[Suggestion]:
    routes, squares = Routes(encounter, who.id), encounter.placement.squares
    others = _others(encounter, who)
    foes = [each for each in others if each.team != who.team and each.status == "up"]
    if foes:
        if path := routes.to_cover(squares[foes[0].id], allowance.most):
            yield Suggestion(f"To cover from {foes[0].name}", path)
        threats = [squares[each.id] for each in foes]
        walk = routes.away_from(threats, allowance.walking)
        yield Suggestion("Away from the foes", walk)
        if allowance.most > allowance.walking and (run := routes.away_from(threats, allowance.most)) != walk:
            yield Suggestion("Run away from the foes", run)
    for other in others[:MOST_PEOPLE]:
        if way := routes.up_to(squares[other.id]):
            walk, run = routes.within(way, allowance.walking), routes.within(way, allowance.most)
            yield Suggestion(f"Toward {other.name}", walk)
            if run != walk:
                yield Suggestion(f"Run toward {other.name}", run)
    doors = sorted(routes.ground.terrain.doors, key=lambda door: math.dist(door.at, routes.start))
    for door in doors[:MOST_DOORS]:
        is_near = routes.ground.terrain.metres(routes.start, door.at) <= allowance.most
        if is_near and (path := routes.through(door)):
            yield Suggestion(f"Through the door at {door.at}", path, str(door.at))


def _others(encounter: BaseEncounter[Any], who: BaseCombatant) -> list[Any]:
    """Foes first, and of them the nearest in sight."""
    known = tokens(as_known_to(encounter, who))
    others = (each for each, _ in known if each.id != who.id and each.status != "dead")
    return sorted(others, key=lambda each: (each.team == who.team, nearest_first(encounter, who.id, each.id)))


def _cost(path: Path, allowance: Allowance) -> str:
    return f"{round(path.metres, 1):g} m to {path.end}" + (
        ", running" if path.metres > allowance.walking else ""
    )


def _left(allowance: Allowance) -> str:
    if not allowance.most:
        return "They cannot move now."
    if allowance.most == math.inf:
        return "How far it goes is the GM's call."
    if allowance.walking in (0, allowance.most):
        return f"{round(allowance.most, 1):g} m left."
    return f"{allowance.walking:g} m left at a walk, {allowance.most:g} m at a run."
