"""What a Matrix action is once it is read, and the parts that each row may have in code."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from bot.model.record import Tone
from bot.model.requests import MatrixAction
from bot.model.terms import Pool
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import icon_name
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.rows.matrix_actions import MatrixRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import Icon, MatrixMove


class Plan(Struct, frozen=True, kw_only=True):
    """All that is known before a die is rolled."""

    row: MatrixRow
    actor: int
    request: MatrixAction
    # One for each target, or one with no icon.
    moves: tuple[MatrixMove, ...]
    cost: Cost
    # Those that it needs on each target.
    marks_needed: int
    has_test: bool
    threshold: int | None = None
    # A procedure may set the base of the pool and the limit. Planning works out what it leaves blank.
    pool: Pool = Pool()
    limit: int | None = None

    @property
    def move(self) -> MatrixMove:
        return self.moves[0]

    @property
    def icons(self) -> list[Icon]:
        return [each.icon for each in self.moves if each.icon]

    def with_moves(self, **fields: Any) -> Self:
        return replace(self, moves=tuple(replace(each, **fields) for each in self.moves))


@dataclass
class Result:
    """How one move came out."""

    fight: Fight
    row: MatrixRow
    actor_id: int
    move: MatrixMove
    # Tells its rolls from those against another target.
    key: str
    hits: int
    # Less the defense's. It is below 0 if the defender had more.
    net: int

    @property
    def actor(self) -> Combatant:
        return self.fight[self.actor_id]

    @property
    def icon(self) -> Icon:
        assert self.move.icon, "only an action with a target has an icon"
        return self.move.icon

    @property
    def target(self) -> Combatant:
        return self.fight[self.icon.who]

    @property
    def target_name(self) -> str:
        return icon_name(self.fight.encounter, self.icon)

    def say(self, text: str, tone: Tone = "good") -> None:
        self.fight.verdict(text, tone)


@dataclass(frozen=True)
class Procedure:
    succeed: Callable[[Result], None]
    # Reads `value` and `level`, refuses what cannot be, and adjusts the plan. It changes no state.
    read: Callable[[Fight, Plan], Plan] | None = None
    # In place of the plain verdict. The price of failing at something illegal is paid besides.
    fail: Callable[[Result], None] | None = None
    # Once, after every target, whatever came of them. Its `net` is the roll's hits.
    finish: Callable[[Result], None] | None = None
    # What autocomplete offers as `value`.
    values: Callable[[Fight, Combatant, Icon | None], list[str]] | None = None
