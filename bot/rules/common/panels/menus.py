"""A panel's menu, and the shelves that keep a long one within what Discord shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from msgspec import Struct

from bot.model.encounter import Option
from bot.model.record import Offer
from bot.model.requests import Press
from bot.rules.common.panels.address import codes_of

MOST_OPTIONS = 25
# The rest of a long menu leads to other shelves, or clears it.
SHELF_SIZE = 19
LINKED_SHELVES = 5
# Neither is a code's character, so neither can be taken for a pick.
TO_SHELF, CLEAR = ">", "!"


class Item(Struct, frozen=True):
    """Something to pick."""

    value: str
    label: str = ""  # the value, if empty
    detail: str = ""
    group: str = ""  # the shelf that it goes on, if the menu is too long to show whole

    @property
    def name(self) -> str:
        return self.label or self.value


@dataclass
class Menu:
    key: str
    label: str
    items: Sequence[Item]
    picked: tuple[str, ...] = ()
    # Above 1, several may be picked, or none.
    most: int = 1
    # The shelf that was asked for. Without one, it is that of the first pick.
    opened: int | None = None
    # Picking takes an action, instead of changing the panel.
    acts: bool = False

    @cached_property
    def codes(self) -> dict[str, str]:
        return codes_of(item.value for item in self.items)

    @cached_property
    def shelves(self) -> list[list[Item]]:
        if len(self.items) + (self.most > 1) <= MOST_OPTIONS:
            return [list(self.items)]
        groups = list(dict.fromkeys(item.group for item in self.items))
        in_order = sorted(self.items, key=lambda item: groups.index(item.group))
        grouped = [list(items) for _, items in groupby(in_order, key=lambda item: item.group)]
        return [each[at : at + SHELF_SIZE] for each in grouped for at in range(0, len(each), SHELF_SIZE)]

    @property
    def shelf(self) -> int:
        if self.opened is not None:
            return self.opened % len(self.shelves)
        holding = (n for n, items in enumerate(self.shelves) if any(i.value in self.picked for i in items))
        return next(holding, 0)

    def values_of(self, codes: Sequence[str]) -> tuple[str, ...]:
        by_code = {code: value for value, code in self.codes.items()}
        return tuple(by_code[code] for code in codes if code in by_code)

    def offer(self, press: Press) -> Offer:
        shown, count = self.shelves[self.shelf], len(self.shelves)
        options = [Option(self.codes[item.value], item.name, item.detail) for item in shown]
        if self.most > 1 and self.picked:
            options.append(Option(CLEAR, "None of these"))
        following = [(self.shelf + step) % count for step in range(1, count)][:LINKED_SHELVES]
        options += (self._link(number) for number in sorted(following))
        return Offer(
            self.label,
            press,
            options=tuple(options),
            picks=min(self.most, len(options)),
            picked=tuple(self.codes[item.value] for item in shown if item.value in self.picked),
        )

    def _link(self, number: int) -> Option:
        items = self.shelves[number]
        group = items[0].group
        span = f"{items[0].name} to {items[-1].name}" if len(items) > 1 else items[0].name
        is_whole_group = group and sum(each[0].group == group for each in self.shelves) == 1
        label = f"{group}…" if is_whole_group else f"{group or 'More'}: {span}…"
        return Option(f"{TO_SHELF}{number}", f"▸ {label}", ", ".join(item.name for item in items))
