"""Sources of die faces. The rules are handed one and never reach for a generator themselves."""

import random
from collections.abc import Iterable, Sequence
from typing import Protocol

from bot.errors import Refusal

MAX_DICE = 1000
UNLISTED_FACE = 2

Faces = tuple[int, ...]


class Dice(Protocol):
    def draw(self, count: int, sides: int = 6) -> Faces:
        """Roll `count` dice together. None is not a draw."""

    def tiebreak(self) -> int:
        """A number to order equals by. It is never scripted."""


class RandomDice:
    """The operating system's generator, or a repeatable one when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self.generator = random.SystemRandom() if seed is None else random.Random(seed)

    def draw(self, count: int, sides: int = 6) -> Faces:
        if count <= 0:
            return ()
        # One uniform number read in base `sides` is as fair as a call for each die, and far cheaper.
        number = self.generator.randrange(sides**count)
        faces = [0] * count
        for die in range(count):
            faces[die] = number % sides + 1
            number //= sides
        return tuple(faces)

    def tiebreak(self) -> int:
        return self.generator.randrange(1_000_000)


class ScriptedDice:
    """Queued groups of faces, one for each draw; the fallback rolls once they run out."""

    def __init__(self, fallback: Dice, groups: Iterable[Sequence[int]] = ()) -> None:
        self.fallback = fallback
        self.groups = tuple(tuple(group) for group in groups)

    def draw(self, count: int, sides: int = 6) -> Faces:
        if count <= 0 or not self.groups:
            return self.fallback.draw(count, sides)
        group, self.groups = self.groups[0], self.groups[1:]
        if len(group) > count:
            raise Refusal(f"The dice line has {len(group)} faces for a roll of {count} dice.")
        if any(face > sides for face in group):
            raise Refusal(f"The dice line has a {max(group)} for a die with {sides} sides.")
        return group + (min(UNLISTED_FACE, sides),) * (count - len(group))

    def tiebreak(self) -> int:
        return self.fallback.tiebreak()


class BudgetedDice:
    """Charges every die, rerolls included, to one budget, so that any expression ends."""

    def __init__(self, source: Dice) -> None:
        self.source = source
        self.left = MAX_DICE

    def draw(self, count: int, sides: int = 6) -> Faces:
        self.left -= max(count, 0)
        if self.left < 0:
            raise Refusal(
                f"One command may roll at most {MAX_DICE:,} dice, repeats and rerolls included. "
                "Try /roll dice:12."
            )
        return self.source.draw(count, sides)

    def tiebreak(self) -> int:
        return self.source.tiebreak()


class KeptFaces:
    """Hands out the faces of an earlier roll again, and draws only what they lack."""

    def __init__(self, source: Dice, kept: Faces = ()) -> None:
        self.source = source
        self.kept = kept
        self.taken: Faces = ()

    def take(self, count: int, sides: int = 6) -> Faces:
        count = max(count, 0)
        faces, self.kept = self.kept[:count], self.kept[count:]
        faces += self.source.draw(count - len(faces), sides)
        self.taken += faces
        return faces
