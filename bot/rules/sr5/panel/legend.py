"""What a panel's buttons do. A menu has a line under each choice for that, but a button has only a name."""

import re
from collections.abc import Iterable, Iterator

from bot.model.record import Note
from bot.rules.common.panels.panel import Action
from bot.rules.sr5.rows.actions import ACTS, DEFENSES, EDGE_USES
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS

NOT_IN_A_TABLE = {
    "Fix": "Corrects a modifier, and keeps the dice that were rolled.",
    "Again": "Makes the same attack once more.",
}
IN_THE_MATRIX = {"Defend": "Rolls the Matrix defense that this action calls for, at no cost."}
# A label is a name, then perhaps a price, a roll or whose it is.
_AFTER_THE_NAME = re.compile(r" \(|: | · ")


def explained(actions: Iterable[Action], *, in_the_matrix: bool = False) -> Iterator[Note]:
    # Push the Limit is a defense too, but as a use of Edge it is described for any roll.
    rows = (*MATRIX_ACTIONS, *ACTS, *DEFENSES, *EDGE_USES)
    summaries = {row.name: row.summary for row in rows} | NOT_IN_A_TABLE
    if in_the_matrix:
        summaries |= IN_THE_MATRIX
    for name in dict.fromkeys(_AFTER_THE_NAME.split(action.label)[0] for action in actions):
        if summaries.get(name):
            yield Note(f"{name}: {summaries[name]}")
