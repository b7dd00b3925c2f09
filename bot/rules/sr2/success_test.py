"""Dice against a target number."""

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


def chance_of_success(size: int, tn: int) -> float:
    """Of at least one success."""
    sixes, rest = divmod(max(tn, LOWEST_TN) - 1, SIX)
    return 1 - (1 - (SIX - rest) / SIX ** (sixes + 1)) ** size if size > 0 else 0.0


def _open_ended(dice: Dice, size: int, target: int) -> Faces:
    """The rule of six, which changes nothing unless the target is above 6."""
    faces, run = list(dice.draw(size)), SIX
    while target > SIX and (sixes := [at for at, face in enumerate(faces) if face == run]):
        for at, extra in zip(sixes, dice.draw(len(sixes)), strict=True):
            faces[at] += extra
        run += SIX
    return tuple(faces)
