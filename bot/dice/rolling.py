"""Rolls the dice of a roll that has been read, and keeps every face."""

from dataclasses import dataclass

from bot.dice.source import Dice, Faces
from bot.dice.tree import Clamp, DiceTerm, Drop, Explode, Keep, Operation, Reroll


@dataclass(frozen=True)
class Thrown:
    kept: Faces
    dropped: Faces = ()  # Not kept, or rerolled.


def throw(term: DiceTerm, dice: Dice) -> Thrown:
    """Each round of explosions or rerolls is one draw."""
    kept = dice.draw(term.count, term.sides)
    dropped: Faces = ()
    for operation in term.operations:
        after = _operate(operation, kept, term.sides, dice)
        kept, dropped = after.kept, dropped + after.dropped
    return Thrown(kept, dropped)


def _operate(operation: Operation, faces: Faces, sides: int, dice: Dice) -> Thrown:
    match operation:
        case Keep():
            ranked = tuple(sorted(faces, reverse=operation.highest))
            return Thrown(ranked[: operation.amount], ranked[operation.amount :])
        case Drop():
            ranked = tuple(sorted(faces, reverse=not operation.highest))
            return Thrown(ranked[: -operation.amount], ranked[-operation.amount :])
        case Clamp():
            bound = max if operation.is_minimum else min
            return Thrown(tuple(bound(face, operation.face) for face in faces))
        case Explode():
            return _exploded(operation, faces, sides, dice)
        case Reroll():
            return _rerolled(operation, faces, sides, dice)


def _exploded(explode: Explode, faces: Faces, sides: int, dice: Dice) -> Thrown:
    kept = list(faces)
    places = [place for place, face in enumerate(faces) if face in explode.on]
    while places:
        drawn = list(zip(places, dice.draw(len(places), sides), strict=True))
        for place, face in drawn:
            if explode.compounds:
                kept[place] += face
            else:
                kept.append(face)
        places = [] if explode.once else [place for place, face in drawn if face in explode.on]
    return Thrown(tuple(kept))


def _rerolled(reroll: Reroll, faces: Faces, sides: int, dice: Dice) -> Thrown:
    kept, dropped = list(faces), []
    places = [place for place, face in enumerate(faces) if face in reroll.on]
    while places:
        for place, face in zip(places, dice.draw(len(places), sides), strict=True):
            dropped.append(kept[place])
            kept[place] = face
        places = [] if reroll.once else [place for place in places if kept[place] in reroll.on]
    return Thrown(tuple(kept), tuple(dropped))
