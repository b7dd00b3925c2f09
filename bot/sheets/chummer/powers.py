"""The levels of a Chummer character's adept powers: bought, given by a mentor spirit, or lent by a qi focus.

A save states only those that were bought, and an export their sum.
"""

from collections import Counter
from xml.etree.ElementTree import Element

from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS
from bot.rules.sr5.state.powers import Power
from bot.sheets.adepts import adept_powers_in
from bot.sheets.arithmetic import worked_out
from bot.sheets.nodes import english, flag, improvements_of, is_equipped, items, number, text

# A qi focus holds one for each point of its Force.
QUARTERS_A_POINT = 4


class AdeptPowers:
    def __init__(self, character: Element) -> None:
        self._given = Counter[tuple[str, str]]()
        for each in improvements_of(character, "AdeptPowerFreeLevels"):
            if flag(each, "enabled", default=True):
                self._given[text(each, "improvedname"), text(each, "unique")] += number(each, "rating")
        self._named_by_focus = {
            text(each, "sourcename"): f"{text(each, 'improvedname')} ({text(each, 'unique')})"
            for each in improvements_of(character, "AdeptPowerFreePoints")
        }
        self._nodes = {
            (power.id, power.of): node
            for node in items(character, "powers/power")
            for power in adept_powers_in(english(node), 1, [english(node, "extra")])
        }
        self._without_focus: dict[Element, int] = {}

    def own_level(self, node: Element) -> int:
        """0 for one that only a focus lends. A power that has no levels counts as 1."""
        return self._without_focus.get(node, max(self._stated(node), 1))

    def lent_by(self, focus: Element, force: int) -> Power | None:
        """At the level that it has while the focus is on."""
        linked = self._named_by_focus.get(text(focus, "guid"))
        power = next(iter(adept_powers_in(linked or english(focus, "extra"), 1, [])), None)
        if power is None or (node := self._nodes.get((power.id, power.of))) is None:
            return power
        quarters = worked_out(f"{text(node, 'pointsperlevel')} * {QUARTERS_A_POINT}") or force
        lent, own = max(force // max(quarters, 1), 1), self._stated(node)
        if is_equipped(focus) and not linked:
            own = max(own - lent, 0)
        self._without_focus[node] = own
        most = ADEPT_POWERS[power.id].most_levels
        return Power(power.id, power.of, min(own + lent, most) if most > 1 else 0)

    def _stated(self, node: Element) -> int:
        return (worked_out(text(node, "rating")) or 0) + self._given[english(node), english(node, "extra")]
