"""Buttons, menus and forms. Each carries only a press's id, so nothing is kept in memory.

Every view is stopped before it is sent. discord.py then neither stores nor expires it, and the
client reads presses from the raw interaction, which works after a day or a restart.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from msgspec.structs import replace

from bot.client.embeds import shortened
from bot.model.record import Form, Offer
from bot.model.requests import Press

ROWS, ROW_BUTTONS, MENU_OPTIONS = 5, 5, 25
ACTION_ROW, BUTTON, MENU = 1, 2, 3
STYLES = {"primary": 1, "plain": 2, "edge": 3, "danger": 4}


class Controls(discord.ui.View):
    """Rows that are Discord's JSON already, at a fraction of the cost of discord.py's items."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._controls = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._controls


def rows_of(offers: Sequence[Offer]) -> list[dict[str, Any]]:
    """Offers come most needed first, so what does not fit is cut from the end."""
    rows, buttons = [], []
    for custom_id, offer in {offer.press.id: offer for offer in offers}.items():
        if offer.options:
            rows.append([_menu(offer)])
        else:
            label, style = shortened(offer.label, 80), STYLES[offer.style]
            buttons.append({"type": BUTTON, "style": style, "label": label, "custom_id": custom_id})
    del rows[ROWS - 1 :]
    for first in range(0, len(buttons), ROW_BUTTONS):
        rows.append(buttons[first : first + ROW_BUTTONS])
    return [{"type": ACTION_ROW, "components": row} for row in rows[:ROWS]]


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=shortened(form.title, 45), custom_id=form.press.id)
    for field in form.fields:
        entry: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.key,
            default=field.default or None,
            required=field.required,
            style=discord.TextStyle.long if field.long else discord.TextStyle.short,
            max_length=4000 if field.long else 100,
        )
        modal.add_item(discord.ui.Label(text=shortened(field.label, 45), component=entry))
    modal.stop()
    return modal


def press_of(data: dict[str, Any]) -> Press | None:
    """The press in a component or form interaction's payload."""
    press = Press.from_id(data.get("custom_id", ""))
    if press is None:
        return None
    return replace(
        press, values=tuple(data.get("values", ())), fields=dict(_answers(data.get("components", [])))
    )


def _menu(offer: Offer) -> dict[str, Any]:
    options = [
        {"label": shortened(option.label, 100), "value": option.id}
        | ({"description": shortened(option.detail, 100)} if option.detail else {})
        for option in offer.options[:MENU_OPTIONS]
    ]
    return {
        "type": MENU,
        "custom_id": offer.press.id,
        "placeholder": shortened(offer.label, 150),
        "options": options,
        "min_values": 1,
        "max_values": min(offer.picks, len(options)),
    }


def _answers(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component:
            yield component["custom_id"], component["value"] or ""
        yield from _answers(component.get("components", []))
        if "component" in component:
            yield from _answers([component["component"]])
