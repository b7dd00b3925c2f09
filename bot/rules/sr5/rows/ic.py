"""The types of IC. Each row is the one Matrix action that IC of that type takes."""

from typing import Literal

from bot.rules.sr5.rows.base import Skill, cost_name, figures, spelled_out, table
from bot.rules.sr5.rows.matrix import MatrixAttribute
from bot.rules.sr5.rows.matrix_actions import MatrixRow


class IcRow(MatrixRow, frozen=True, kw_only=True):
    minor: bool = True
    target: Literal["needed", "optional", "own", "none"] = "optional"
    skill: Skill | None = "cybercombat"
    limit: Literal[MatrixAttribute, "mental"] | None = "attack"
    # A hit does nothing unless the host has this many marks on the target.
    with_marks: int = 0
    # What a hit does, by its id in actions/matrix/ic.py.
    hit: Literal["lower", "damage", "crash", "mark", "reboot", "trap", "locate", "spot"]
    # The attribute that `lower` takes 1 from.
    lowers: MatrixAttribute | None = None
    # The boxes of `damage` come again as biofeedback: of the victim's own kind, or as Stun.
    biofeedback: Literal["", "usual", "stun"] = ""
    # Its `damage` link-locks.
    locks: bool = False

    def numbers(self) -> str:
        defense = " + ".join(map(spelled_out, self.defense))
        return figures(cost_name(self.cost), f"2 × host rating [{spelled_out(self.limit or '')}] v {defense}")


IC = table("ic", IcRow, "type of IC")
