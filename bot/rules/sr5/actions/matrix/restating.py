"""A technomancer's /matrix in full: with its Level, and with each word under the option that reads it."""

from msgspec.structs import replace

from bot.model.names import fold
from bot.model.requests import MatrixAction
from bot.rules.sr5.actions.matrix.catalogue import ROWS
from bot.rules.sr5.actions.matrix.threaded import other_forms
from bot.rules.sr5.mechanics.matrix.resonance import highest_level, usual_level
from bot.rules.sr5.rows.resonance import OTHER_FORM, SPRITES, ResonanceRow, attribute_in
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import matrix_attribute

COMPILE = "compile-sprite"
# Such as `compile fault sprite`, and the type that each names.
_COMPILING = {fold(f"compile {name}"): row.id for name, row in SPRITES.named}


def restated(encounter: Encounter, who: Combatant, request: MatrixAction) -> MatrixAction:
    typed = fold(request.action)
    if own := next((name for name, _ in other_forms(who) if fold(name) == typed), None):
        request = replace(request, action=OTHER_FORM, value=own)
    elif typed in _COMPILING:
        request = replace(request, action=COMPILE, value=f"{_COMPILING[typed]},{request.value or ''}")
    row = ROWS.match(request.action)
    if not isinstance(row, ResonanceRow):
        return request
    if row.target == "none" and row.value and not request.value:
        # A sprite that is not in the fight is no icon to aim at.
        request = replace(request, target=None, value=request.target)
    if row.most_level and request.level is None:
        level = max(usual_level(encounter, who, row), _least_level(who, row, request))
        request = replace(request, level=level)
    return request


def _least_level(who: Combatant, row: ResonanceRow, request: MatrixAction) -> int:
    """An Infusion on oneself takes a Level as high as the attribute."""
    key = attribute_in(request.value or request.action)
    if row.id != "infusion" or not key or fold(request.target or who.name) != fold(who.name):
        return 1
    return min(matrix_attribute(who, key), highest_level(who, row))
