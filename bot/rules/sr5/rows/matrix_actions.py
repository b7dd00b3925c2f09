"""What /matrix can do, and the switches that it takes."""

from typing import Annotated, Literal

from bot.model.wording import counted
from bot.rules.common.row_fields import Prose, refers_to
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import Cost, Deed, Skill, cost_name, figure, figures, spelled_out, table
from bot.rules.sr5.rows.matrix import MatrixAttribute

Mental = Literal["willpower", "logic", "intuition", "charisma", "resonance"]
ProgramId = Annotated[str, refers_to("program")]

OWNER_MARKS = 4


class MatrixRow(RuleRow, frozen=True, kw_only=True):
    cost: Cost = "complex"
    # The kinds of action that it is, for the gate.
    deeds: tuple[Deed, ...] = ("matrix",)
    # Whether it takes a target. With none, one that takes `own` is done to the actor's own icon.
    target: Literal["needed", "optional", "own", "none"] = "needed"
    # The marks that it needs on the target. An owner has 4.
    marks: int = 0
    # It places or erases 2 marks at once for −4 dice, or 3 for −10.
    several_marks: bool = False
    # It gives as many marks as are asked for.
    gives_marks: bool = False
    # Its test. With no skill it has none.
    skill: Skill | None = None
    attribute: Mental = "logic"
    # A test that is limited by Attack or Sleaze is illegal.
    limit: Literal[MatrixAttribute, "mental"] | None = None
    # It may be tried without the skill, even if the skill says otherwise.
    untrained: bool = False
    # What the target defends with.
    defense: tuple[Literal[Mental, MatrixAttribute, "device-rating"], ...] = ()
    # The programs that raise its limit, and that add to the defense against it.
    helped_by: ProgramId | None = None
    hindered_by: ProgramId | None = None
    # It needs no target to be spotted first.
    searches: bool = False
    # It does not go over the air, so noise and grids cost it nothing.
    local: bool = False
    # It is no Matrix action: hot-sim adds nothing, running silent costs nothing, and jamming goes on.
    apart: bool = False
    # It works on a device that is bricked or off, and for someone whose own is.
    offline: bool = False
    # A saved character can take it outside any fight.
    between_fights: bool = False
    # It costs a sprite a task of its own, where any other illegal action is part of joining the fight.
    is_a_favor: bool = False
    # What `value` and `level` mean, if it takes them.
    value: Prose = ""
    level: Prose = ""

    @property
    def is_illegal(self) -> bool:
        return self.limit in ("attack", "sleaze")

    def numbers(self) -> str:
        test = f"{spelled_out(self.skill)} + {spelled_out(self.attribute)}" if self.skill else ""
        limit = f" [{spelled_out(self.limit)}]" if self.limit else ""
        defense = f" v {' + '.join(map(spelled_out, self.defense))}" if self.defense else ""
        marks = "owner" if self.marks == OWNER_MARKS else counted(self.marks, "mark")
        return figures(cost_name(self.cost), marks if self.marks else "", test + limit + defense)


class MatrixSwitchRow(RuleRow, frozen=True, kw_only=True):
    dice: int = 0
    # The dice are lost only over the air.
    wireless: bool = False

    def numbers(self) -> str:
        return figure("dice", self.dice)


MATRIX_ACTIONS = table("matrix_actions", MatrixRow, "Matrix action")
MATRIX_SWITCHES = table("matrix_switches", MatrixSwitchRow, "Matrix switch")
