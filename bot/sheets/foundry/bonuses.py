"""An actor's modifiers and active effects. An export holds base values, and these are added to them."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from bot.sheets.draft import Draft
from bot.sheets.nodes import flag, items, number, text

# Foundry numbered its modes, and later named them. This system's custom mode adds.
ADDING_MODES = ("0", "2", "custom", "add")
# Effects kept their settings among their flags, and later in their own data.
SETTINGS = ("system", "flags/shadowrun5e")
_OWN_RATING = re.compile(r"@(?:system\.|data\.)?(?:technology\.)?(?:rating|level)")


@dataclass
class Bonus:
    source: str
    path: str  # Such as `attributes.reaction`.
    typed: str
    value: int | None  # None if it is more than a number to add.
    used: bool = False


class Bonuses:
    def __init__(self, actor: Element) -> None:
        self._all: list[Bonus] = []
        for modifier in items(actor, "system/modifiers/*"):
            if value := number(modifier, "."):
                self._all.append(Bonus("A modifier", f"modifiers.{modifier.tag}", f"{value:+d}", value))
        self._by_path: dict[str, list[Bonus]] = {}
        self._items_with_effects: set[Element] = set()
        for owner in (actor, *items(actor, "items")):
            for effect in items(owner, "effects"):
                if _is_active(effect, owner):
                    self._take_effect(effect, owner, text(owner, "name") if owner is not actor else "")
        for bonus in self._all:
            self._by_path.setdefault(bonus.path, []).append(bonus)

    def total(self, *paths: str) -> int:
        found = [each for path in paths for each in self._by_path.get(path, ()) if each.value is not None]
        for bonus in found:
            bonus.used = True
        return sum(bonus.value or 0 for bonus in found)

    def come_from(self, item: Element) -> bool:
        """Whether the item is accounted for here, by an effect that is applied or listed."""
        return item in self._items_with_effects

    def are_applied(self, item: Element) -> bool:
        """Whether an effect of the item is in a total that has been read."""
        return any(bonus.used and bonus.source == text(item, "name") for bonus in self._all)

    def report_unused(self, draft: Draft) -> None:
        for bonus in self._all:
            if not bonus.used:
                what = re.sub("[._]", " ", bonus.path.removeprefix("modifiers."))
                draft.skip(f"{bonus.source}: {what} {bonus.typed}")

    def _take_effect(self, effect: Element, owner: Element, item_name: str) -> None:
        source = item_name or text(effect, "name", "label") or "An effect"
        paths = [f"{where}/applyTo" for where in (*SETTINGS, "system/targets")]
        on_the_actor = all(each.text == "actor" for path in paths for each in effect.iterfind(path))
        for change in items(effect, "changes") or items(effect, "system/changes"):
            path = re.sub(r"^(system|data)\.|\.(base|value|mod|changes)$", "", text(change, "key"))
            typed = text(change, "value")
            value = None
            if on_the_actor and text(change, "type", "mode") in ADDING_MODES:
                if _OWN_RATING.fullmatch(typed):
                    value = rating_of(owner)
                elif re.fullmatch(r"[+-]?[0-9]{1,3}", typed):
                    value = int(typed)
            self._all.append(Bonus(source, path, typed, value))
            self._items_with_effects.add(owner)


def is_in_use(item: Element) -> bool:
    """What cannot be put away, such as a quality, always is."""
    return flag(item, "system/technology/equipped", default=True)


def rating_of(item: Element) -> int:
    return number(item, "system/technology/rating", "system/rating", "system/level")


def _is_active(effect: Element, owner: Element) -> bool:
    def only_for(state: str) -> bool:
        return flag(effect, *(f"{where}/onlyFor{state}" for where in SETTINGS))

    offline = text(owner, "system/technology/wireless").lower() in ("false", "offline", "none")
    return not (
        flag(effect, "disabled")
        or (only_for("Equipped") and not is_in_use(owner))
        or (only_for("Wireless") and offline)
    )
