"""An actor's decks, commlinks, programs and complex forms. What is not played is left to be listed."""

from xml.etree.ElementTree import Element

from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES
from bot.sheets.draft import Draft, MatrixDevice
from bot.sheets.foundry.bonuses import is_in_use, rating_of
from bot.sheets.foundry.items import Inventory
from bot.sheets.matrix import settle_matrix_gear, take_form, take_program
from bot.sheets.nodes import items, number, text


def take_matrix(draft: Draft, inventory: Inventory) -> None:
    for item in inventory.unread:
        if text(item, "type") == "program" and take_program(
            draft, text(item, "name"), is_loaded=is_in_use(item), rating=rating_of(item)
        ):
            inventory.mark_read(item)
        elif device := _device_in(item):
            draft.devices.append(device)
            inventory.mark_read(item)
    settle_matrix_gear(draft)
    for form in inventory.take("complex_form"):
        fading = number(form, "system/fade") if text(form, "system/fade") else None
        duration = text(form, "system/duration")
        take_form(draft, text(form, "name"), fading, duration if duration in ("instant", "permanent") else "")


def _device_in(item: Element) -> MatrixDevice | None:
    category = text(item, "system/category")
    if text(item, "type") != "device" or category not in ("commlink", "cyberdeck") or not rating_of(item):
        return None
    slots = {
        text(each, "att").replace("_", "-"): number(each, "value") for each in items(item, "system/atts/*")
    }
    attributes: dict[str, int] = {key: slots[key] for key in MATRIX_ATTRIBUTES if slots.get(key)}
    device = MatrixDevice(text(item, "name"), rating_of(item), attributes, is_in_use(item))
    return device if device.is_deck or category == "commlink" else None
