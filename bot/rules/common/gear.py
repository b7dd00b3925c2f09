"""Finding one of the caller's own weapons beside a game's catalogue."""

from typing import Any

from bot.model.gear import Gear, OwnWeapon
from bot.model.names import find, fold, matches, nearest
from bot.rules.common.tables import RuleTable


def own_weapon(
    typed: str, gear: Gear, rules: str, catalogue: RuleTable[Any], *, whole_name: bool
) -> OwnWeapon | None:
    """None leaves the name to the catalogue. One that could be from either is refused.

    With `whole_name`, as when the name may be a new one, nothing less finds a weapon.
    """
    own = [(weapon.name, weapon) for weapon in gear if weapon.rules == rules]
    if not own:
        return None
    if exact := next((weapon for name, weapon in own if fold(name) == fold(typed)), None):
        return exact
    if whole_name:
        return None
    named: list[tuple[str, Any]] = [*own, *catalogue.named]
    found = matches(typed, named)
    is_misspelled = not found and bool(nearest(typed, dict(own)))
    if is_misspelled or any(isinstance(each, OwnWeapon) for _, each in found):
        weapon: OwnWeapon = find(typed, named, "weapon of yours or of the catalogue")
        return weapon
    return None
