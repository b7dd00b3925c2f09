"""An actor's adept powers, critter powers, foci and drugs. What is not played is left to be listed."""

import re
from xml.etree.ElementTree import Element

from bot.model.names import fold
from bot.rules.sr5.mechanics.magic.passive_powers import bonuses_of
from bot.sheets.adepts import take_adept_power, take_drug
from bot.sheets.critter_powers import is_natural_weapon, take_listed_power
from bot.sheets.draft import Draft
from bot.sheets.foundry.bonuses import Bonuses, is_in_use, rating_of
from bot.sheets.foundry.items import Inventory
from bot.sheets.foundry.weapons import take_bite
from bot.sheets.nodes import flag, number, text
from bot.sheets.pasted.weapons import take_natural_weapon
from bot.sheets.printed_foci import printed_focus, take_focus
from bot.sheets.traits import rating_in

_ARMOR = re.compile("armor[0-9]*")


def take_powers(draft: Draft, bonuses: Bonuses, inventory: Inventory) -> None:
    """After the weapons, and after every total that an effect may add to."""
    for item in inventory.unread:
        kind, name = text(item, "type"), text(item, "name")
        if not is_in_use(item) or not flag(item, "system/enabled", default=True):
            continue
        if kind == "adept_power":
            is_played = _take_adept_power(draft, item, is_counted=bonuses.are_applied(item))
        elif kind == "critter_power":
            is_played = _take_critter_power(draft, item, is_counted=bonuses.are_applied(item))
        else:
            is_played = take_drug(draft, name, rating_of(item)) or _take_focus(
                draft, item, is_counted=bonuses.are_applied(item)
            )
        if is_played:
            inventory.mark_read(item)
    # Foundry keeps a weapon's own numbers.
    draft.numbers.pop("powers-in-weapons", None)


def _take_adept_power(draft: Draft, item: Element, *, is_counted: bool) -> bool:
    """A draft's numbers are totals, so a power with no effect of its own is added to them."""
    known, level = len(draft.adept_powers), number(item, "system/level") or rating_of(item)
    if not take_adept_power(draft, text(item, "name"), level, []):
        return False
    added = {} if is_counted else bonuses_of(draft.adept_powers[known:])
    for key, bonus in added.items():
        draft.numbers[key] = draft.so_far.stat(key) + bonus
    if added:
        draft.assume(
            f"{text(item, 'name')} has no effect in Foundry, so its bonus is added to the numbers there"
        )
    return True


def _take_focus(draft: Draft, item: Element, *, is_counted: bool) -> bool:
    """The dice of one whose effect is in the numbers must not be added again in play."""
    name, force = text(item, "name"), rating_of(item)
    focus = printed_focus(name, force)
    if focus and is_counted and not focus.power:
        draft.assume(f"{name} has its effect from Foundry in the numbers, and cannot be switched off")
        return True
    return take_focus(draft, name, force, in_totals=is_counted)


def _take_critter_power(draft: Draft, item: Element, *, is_counted: bool) -> bool:
    name = text(item, "name")
    if text(item, "system/optional") == "disabled_option":
        return False
    if is_natural_weapon(name):
        return take_bite(draft, item) or take_natural_weapon(draft, name)
    if _ARMOR.fullmatch(fold(name)):
        rating = number(item, "system/armor/base", "system/armor/value") or rating_of(item) or rating_in(name)
        draft.numbers["armor"] += 0 if is_counted else rating
        return is_counted or rating > 0
    return take_listed_power(draft, name)
