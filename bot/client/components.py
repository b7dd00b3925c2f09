"""Buttons, menus and forms. Each carries only a press's id, so nothing is kept in memory.

Every view is stopped before it is sent. discord.py then neither stores nor expires it, and the
client reads presses from the raw interaction, which works after a day or a restart.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from msgspec.structs import replace

from bot.client.embeds import shortened
from bot.client.quotes import unquoted
from bot.model.record import Form, Offer
from bot.model.requests import Press

ROWS, ROW_BUTTONS, MENU_OPTIONS = 5, 5, 25
STYLES = {
    "primary": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "edge": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


def view_of(offers: Sequence[Offer]) -> discord.ui.View:
    """Menus, then buttons. Offers come most needed first, so what does not fit is cut from the end."""
    unique = {offer.press.id: offer for offer in offers}.values()
    menus = [offer for offer in unique if offer.options][: ROWS - 1]
    buttons = [offer for offer in unique if not offer.options][: (ROWS - len(menus)) * ROW_BUTTONS]
    view = discord.ui.View(timeout=None)
    for offer in menus:
        view.add_item(_menu(offer))
    for offer in buttons:
        view.add_item(_button(offer))
    view.stop()
    return view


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


def pressed_label(message: discord.Message | None, data: dict[str, Any]) -> str:
    """What the button says. Empty for a menu, a form or a command."""
    rows = message.components if message else []
    controls = (each for row in rows if isinstance(row, discord.ActionRow) for each in row.children)
    buttons = (each for each in controls if isinstance(each, discord.Button))
    return next((each.label or "" for each in buttons if each.custom_id == data.get("custom_id")), "")


def _button(offer: Offer) -> discord.ui.Button[Any]:
    return discord.ui.Button(
        label=shortened(offer.label, 80), style=STYLES[offer.style], custom_id=offer.press.id
    )


def _menu(offer: Offer) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=shortened(option.label, 100),
            value=option.id,
            default=option.id in offer.picked,
            description=shortened(option.detail, 100) or None,
        )
        for option in offer.options[:MENU_OPTIONS]
    ]
    return discord.ui.Select(
        custom_id=offer.press.id,
        placeholder=shortened(offer.label, 150),
        options=options,
        max_values=min(offer.picks, len(options)),
    )


def _answers(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component:
            yield component["custom_id"], unquoted(component["value"] or "")
        yield from _answers(component.get("components", []))
        if "component" in component:
            yield from _answers([component["component"]])
