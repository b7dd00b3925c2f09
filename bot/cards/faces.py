"""The dice of a roll, with those that score first."""

import re
from collections.abc import Container, Iterable

from bot.cards.card import Die, Span
from bot.model.record import LOWEST_HIT, Roll

MAX_FACES = 60
SPACE = Span(" ")
_SIDES = re.compile(r"d(\d+|%|F)")


def face_spans(roll: Roll) -> list[Span]:
    """In digits, those that score stand out, and in a sum they all do."""
    faces = list(roll.faces) if roll.hits is None else sorted(roll.faces, reverse=True)
    scoring = _scoring(roll)
    hits = [face for face in faces if face in scoring][:MAX_FACES]
    misses = [face for face in faces if face not in scoring][: MAX_FACES - len(hits)]
    runs = [
        Span(_spaced(hits), "code", _dice(roll, hits, scored=True)),
        Span(_spaced(misses), dice=_dice(roll, misses, scored=False)),
    ]
    if len(roll.faces) > MAX_FACES:
        runs.append(Span(f"… and {len(roll.faces) - MAX_FACES} more"))
    elif roll.dropped:
        runs.append(Span(_spaced(roll.dropped[:MAX_FACES]), "struck"))
    return [span for run in runs if run.text for span in (SPACE, run)][1:]


def _dice(roll: Roll, faces: Iterable[int], *, scored: bool) -> tuple[Die, ...]:
    """A roll with no formula is a ruleset's own, and of those only pools are of six-sided dice."""
    six_sided = set(_SIDES.findall(roll.formula)) == {"6"} if roll.formula else roll.hits is not None
    if not six_sided:
        return ()
    if roll.hits is None:
        return tuple([Die(face, "plain") for face in faces])
    return tuple([Die(face, "hit" if scored else "one" if face == 1 else "plain") for face in faces])


def _scoring(roll: Roll) -> Container[int]:
    if roll.scoring is not None:
        return roll.scoring
    if roll.hits is None:
        return set(roll.faces)
    return range(roll.tn or LOWEST_HIT, max(roll.faces, default=0) + 1)


def _spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
