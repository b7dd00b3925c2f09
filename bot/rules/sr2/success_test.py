"""Dice against a target number."""

from bot.dice.chances import Chances, successes
from bot.dice.source import Dice, Faces
from bot.model.record import Note, Roll, RollKind
from bot.model.terms import Pool

LOWEST_TN = 2
SIX = 6


def success_test(dice: Dice, kind: RollKind, by: str, size: int, tn: Pool, label: str = "") -> Roll:
    target = max(tn.total, LOWEST_TN)
    faces = _open_ended(dice, size, target)
    return Roll(
        kind=kind,
        by=by,
        label=label,
        pool=tn,
        size=len(faces),
        faces=faces,
        hits=sum(face >= target for face in faces),
        tn=target,
        glitch="critical" if set(faces) == {1} else None,
    )


def disaster(roll: Roll) -> Note:
    """It names the roll, since a card may hold several."""
    whose = ", ".join(filter(None, (roll.by, roll.label)))
    return Note(f"All ones ({whose}): a disaster, of the GM's choosing.", tone="warning")


def chance_of_each_die(tn: int) -> float:
    """The rule of six: so many sixes in a row, and then at least some face."""
    sixes, beaten = divmod(max(tn, LOWEST_TN) - 1, SIX)
    return (SIX - beaten) / SIX * (1 / SIX) ** sixes


def success_chances(size: int, tn: int) -> Chances:
    """Of each number of successes."""
    return successes(max(size, 0), chance_of_each_die(tn))


def chance_of_success(size: int, tn: int) -> float:
    """Of at least one success."""
    return 1 - success_chances(size, tn)[0]


def _open_ended(dice: Dice, size: int, target: int) -> Faces:
    """The rule of six, which changes nothing unless the target is above 6."""
    faces, run = list(dice.draw(size)), SIX
    while target > SIX and (sixes := [at for at, face in enumerate(faces) if face == run]):
        for at, extra in zip(sixes, dice.draw(len(sixes)), strict=True):
            faces[at] += extra
        run += SIX
    return tuple(faces)
