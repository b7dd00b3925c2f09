"""Drugs and slap patches."""

from typing import Literal

from msgspec import field

from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import figure, figures, table
from bot.rules.sr5.rows.effects import Changes, spaced

DURATIONS = {"rolled-minutes": "1d6 × 10 minutes", "hours-less-body": "12 − Body hours"}


class DrugRow(RuleRow, frozen=True, kw_only=True):
    # A patch has a procedure in mechanics/drugs.py, and none of the numbers below.
    patch: Literal["", "stim", "trauma", "wireless-trauma"] = ""
    # The Combat Turns before it takes hold.
    speed: int = 0
    lasts: Literal["rolled-minutes", "hours-less-body"] = "rolled-minutes"
    changes: Changes = field(default_factory=dict)
    # As it wears off: Stun that is not resisted, and what follows for as long as the high lasted.
    crash_stun: int = 0
    crash_dice: int = 0
    crash_changes: Changes = field(default_factory=dict)
    # Its share of an overdose's Stun.
    addiction: int = 0

    def numbers(self) -> str:
        if self.patch:
            return ""
        crash = [f"{self.crash_stun}S" if self.crash_stun else "", figure("dice", self.crash_dice)]
        crash += (figure(spaced(key), change) for key, change in self.crash_changes.items())
        return figures(
            f"Speed {self.speed or 'immediate'}",
            DURATIONS[self.lasts],
            *(figure(spaced(key), change) for key, change in self.changes.items()),
            f"crash: {', '.join(filter(None, crash))}" if any(crash) else "",
            f"Addiction {self.addiction}",
        )


DRUGS = table("drugs", DrugRow, "drug")
