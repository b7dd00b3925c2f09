"""Answers a press on a panel: with the page as it now stands, or with the action to take."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from bot.errors import Stale
from bot.model.panels import DO, PANEL_KEY
from bot.model.record import Note, Report
from bot.model.requests import Press, Request
from bot.model.step import Context
from bot.rules.common.panels.address import Address
from bot.rules.common.panels.menus import TO_SHELF
from bot.rules.common.panels.panel import Panel

W = TypeVar("W")

OUT_OF_DATE = Note("That was out of date, so nothing was done. Here are the choices now.", tone="warning")


class Chosen(Struct, frozen=True):
    """The request to play, and what the panel becomes once it is played."""

    request: Request
    closed: Report


@runtime_checkable
class HasPanels(Protocol):
    def panel(self, encounter: Any, press: Press, context: Context) -> Report | Chosen:
        """Call `answer` with the game's pages. It may run on another thread, and rolls no dice."""


def answer(pages: Mapping[str, Callable[[W, Panel], None]], working: W, press: Press) -> Report | Chosen:
    address = Address.of(press)
    if address.page not in pages:
        raise Stale("I do not know that button any more.")
    panel = Panel(address, press.values)
    pages[address.page](working, panel)
    code = press.values[0] if press.values else address.control
    if press.verb != DO or code.startswith(TO_SHELF):
        return panel.report(OUT_OF_DATE) if panel.is_stale else panel.report()
    action = panel.actions.get(code)
    if action is None:
        return panel.report(OUT_OF_DATE)
    closed = Report(
        title=f"✓ {action.label}", offers=panel.afterwards, key=PANEL_KEY, private=True, replaces=True
    )
    return Chosen(action.request, closed)
