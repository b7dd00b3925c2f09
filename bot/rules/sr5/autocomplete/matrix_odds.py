"""Autocomplete for the Matrix actions that /odds and /advise take."""

from bot.model.choices import Choice
from bot.rules.sr5.actions.matrix.catalogue import ROWS
from bot.rules.sr5.autocomplete.matrix import MATRIX_LISTERS
from bot.rules.sr5.autocomplete.probe import CompletionProbe
from bot.rules.sr5.state.matrix import has_deck


def matrix_actions_to_weigh(probe: CompletionProbe) -> list[Choice]:
    """Those that have a test, for a hacker."""
    if not has_deck(probe.actor):
        return []
    return [each for each in MATRIX_LISTERS["matrix action"](probe) if ROWS.find(each.value).skill]
