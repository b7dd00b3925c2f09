"""The dice of a roll, with those that score first."""

import re
from collections.abc import Iterable

from bot.cards.card import Die, Look, Span
from bot.model.record import LOWEST_HIT, Roll

MAX_FACES = 60
SPACE = Span(" ")
_SIDES = re.compile(r"d(\d+|%|F)")


def face_spans(roll: Roll) -> list[Span]:
    """In digits, those that score stand out, and in a sum they all do."""
    faces = list(roll.faces) if roll.hits is None else sorted(roll.faces, reverse=True)
    hits = [face for face in faces if _scores(roll, face)][:MAX_FACES]
    misses = [face for face in faces if not _scores(roll, face)][: MAX_FACES - len(hits)]
    runs = [Span(_spaced(hits), "code", _dice(roll, hits)), Span(_spaced(misses), dice=_dice(roll, misses))]
    if len(roll.faces) > MAX_FACES:
        runs.append(Span(f"… and {len(roll.faces) - MAX_FACES} more"))
    elif roll.dropped:
        runs.append(Span(_spaced(roll.dropped[:MAX_FACES]), "struck"))
    return [span for run in runs if run.text for span in (SPACE, run)][1:]


def _dice(roll: Roll, faces: Iterable[int]) -> tuple[Die, ...]:
    """A roll with no formula is a ruleset's own, and of those only pools are of six-sided dice."""
    six_sided = set(_SIDES.findall(roll.formula)) == {"6"} if roll.formula else roll.hits is not None
    return tuple(Die(face, _look(roll, face)) for face in faces) if six_sided else ()


def _look(roll: Roll, face: int) -> Look:
    if roll.hits is None:
        return "plain"
    return "hit" if _scores(roll, face) else "one" if face == 1 else "plain"


def _scores(roll: Roll, face: int) -> bool:
    if roll.scoring is not None:
        return face in roll.scoring
    return roll.hits is None or face >= (roll.tn or LOWEST_HIT)


def _spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
