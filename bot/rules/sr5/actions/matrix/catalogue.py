"""Every row that /matrix takes, with its procedure. Another table joins by a line in each of the two."""

from bot.rules.common.tables import RuleTable
from bot.rules.sr5.actions.matrix import deck, devices, files, hacking, watching
from bot.rules.sr5.actions.matrix.procedure import Procedure
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS, MatrixRow

ROWS: RuleTable[MatrixRow] = RuleTable(
    "Matrix action",
    [
        *MATRIX_ACTIONS,
    ],
)
PROCEDURES: dict[str, Procedure] = {
    **hacking.PROCEDURES,
    **devices.PROCEDURES,
    **watching.PROCEDURES,
    **files.PROCEDURES,
    **deck.PROCEDURES,
}
