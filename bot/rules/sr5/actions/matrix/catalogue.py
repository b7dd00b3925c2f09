"""Every row that /matrix takes, with its procedure. Another table joins by a line in each of the two."""

from bot.rules.common.tables import RuleTable
from bot.rules.sr5.actions.matrix import (
    commanding,
    deck,
    devices,
    files,
    forms,
    hacking,
    hosts,
    ic,
    sprites,
    watching,
)
from bot.rules.sr5.actions.matrix.procedure import Procedure
from bot.rules.sr5.rows.ic import IC
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS, MatrixRow
from bot.rules.sr5.rows.resonance import FORMS, SPRITE_ACTIONS

ROWS: RuleTable[MatrixRow] = RuleTable(
    "Matrix action",
    [
        *MATRIX_ACTIONS,
        *FORMS,
        *SPRITE_ACTIONS,
    ],
)
PROCEDURES: dict[str, Procedure] = {
    **hacking.PROCEDURES,
    **devices.PROCEDURES,
    **watching.PROCEDURES,
    **files.PROCEDURES,
    **deck.PROCEDURES,
    **forms.PROCEDURES,
    **sprites.PROCEDURES,
    **commanding.PROCEDURES,
    **hosts.PROCEDURES,
    **ic.PROCEDURES,
}


def row_of(action_id: str) -> MatrixRow:
    """A move's. IC's rows are not in ROWS, where `crash` and `jam` must mean a decker's actions."""
    return IC.rows.get(action_id) or ROWS[action_id]


def procedure_of(action_id: str) -> Procedure:
    return PROCEDURES[ic.IC_ATTACK.id if action_id in IC else action_id]
