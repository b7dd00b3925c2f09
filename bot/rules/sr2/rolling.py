"""A contender's success test, on the card."""

from typing import Any

from msgspec.structs import replace

from bot.model.record import Roll, RollKind
from bot.model.terms import Pool
from bot.rules.sr2.contender import P
from bot.rules.sr2.success_test import disaster, success_test
from bot.rules.sr2.working_copy import PhasedWorkingCopy


def roll_test(
    working: PhasedWorkingCopy[Any, P],
    who: P,
    kind: RollKind,
    size: int,
    tn: Pool,
    label: str = "",
    threshold: int | None = None,
    *,
    tn_from: P | None = None,
) -> Roll:
    """`tn_from` is an opponent whose numbers are in the TN. If they are hidden, so is the TN."""
    roll = success_test(working.context.dice, kind, who.name, size, tn, label)
    secret = tn_from is not None and working.encounter.hides(tn_from)
    recorded = working.record(replace(roll, who=who.id, threshold=threshold, veiled=secret))
    if tn_from and secret and roll.faces and not working.encounter.hides(who):
        faces = " ".join(map(str, sorted(roll.faces, reverse=True)))
        working.note(
            f"{who.name} rolls {faces}, against a TN that holds {tn_from.name}'s numbers.", detail=True
        )
    if roll.glitch:
        working.entries.append(disaster(roll))
    return recorded
