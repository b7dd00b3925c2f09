"""The panel that a page fills in. It is built afresh for every press, from the state and the press alone."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.model.panels import DO, PANEL_KEY, SHOW
from bot.model.record import Entry, Note, Offer, Report
from bot.model.requests import Press, Request, Scope
from bot.model.stored import pack
from bot.rules.common.panels.address import Address, digest
from bot.rules.common.panels.menus import CLEAR, TO_SHELF, Item, Menu

ROWS, ROW_BUTTONS = 5, 5
ACTION_CODE_LENGTH = 6
Style = Literal["primary", "plain", "edge", "danger"]


class Action(Struct, frozen=True):
    """A request that one tap makes, as if the presser had typed it."""

    label: str
    request: Request
    detail: str = ""
    group: str = ""
    style: Style = "plain"


class Panel:
    """A menu's `key` is one letter or digit, of its own on the page."""

    def __init__(self, address: Address, values: Sequence[str] = ()) -> None:
        self.title = ""
        # Whatever taking an action here would change. Once it has, the action's button is stale.
        self.stamp = b""
        # What the closed panel offers, once an action is taken.
        self.afterwards: tuple[Offer, ...] = ()
        self.actions: dict[str, Action] = {}
        # Something that was picked is no longer there to pick.
        self.is_stale = False
        self._address, self._values = address, values
        self._picks: dict[str, tuple[str, ...]] = {}
        self._past_the_pressed_menu = False
        self._entries: list[Callable[[], Iterable[Entry]]] = []
        self._menus: list[Menu] = []
        self._buttons: list[Offer | str] = []

    @property
    def scope(self) -> Scope:
        return self._address.scope

    @property
    def ref(self) -> int:
        return self._address.ref

    def turn_to(self, page: str, ref: int) -> None:
        """For a page that only decides which other to show: the controls will lead to that one."""
        self._address = replace(self._address, page=page, ref=ref)

    def say(self, *entries: Entry) -> None:
        self._entries.append(lambda: entries)

    def say_if_shown(self, work_out: Callable[[], Iterable[Entry]]) -> None:
        """For lines that are slow to work out, which a press that takes an action never waits for."""
        self._entries.append(work_out)

    def pick(self, key: str, label: str, items: Sequence[Item], default: str | None = None) -> str:
        """Show a menu, and give the value picked in it: else `default`, else the first.

        With a `default` of "" that no item has, the menu starts with nothing picked.
        """
        if not items:
            return ""
        menu = Menu(key, label, items)
        menu.picked = self._read(menu) or (
            default if default is not None and default in ("", *menu.codes) else items[0].value,
        )
        self._menus.append(menu)
        return menu.picked[0]

    def pick_several(self, key: str, label: str, items: Sequence[Item], most: int = 25) -> tuple[str, ...]:
        """The same for any number of values, which starts as none."""
        if not items:
            return ()
        menu = Menu(key, label, items, most=max(most, 2))
        menu.picked = self._read(menu)
        self._menus.append(menu)
        return menu.picked

    def peek(self, key: str, items: Sequence[Item]) -> tuple[str, ...]:
        """What is picked in a menu that comes later, or is not shown now. The picks are kept."""
        return self._read(Menu(key, "", items, most=len(items) + 1), peeking=True)

    def action(self, label: str, request: Request, style: Style = "plain") -> None:
        if (code := self._register(Action(label, request, style=style))) not in self._buttons:
            self._buttons.append(code)

    def action_menu(self, key: str, label: str, actions: Iterable[Action]) -> None:
        """A menu in which a pick takes the action at once."""
        by_code = {self._register(each): each for each in actions}
        if items := [Item(code, each.label, each.detail, each.group) for code, each in by_code.items()]:
            menu = Menu(key, label, items, acts=True, opened=self._shelf_asked(key))
            menu.codes = {code: code for code in by_code}
            self._menus.append(menu)

    def link(self, label: str, page: str, ref: int | None = None) -> None:
        """A button to another page, which starts with nothing picked."""
        address = Address(self._address.scope, page, self.ref if ref is None else ref)
        self._buttons.append(Offer(label, address.press()))

    def button(self, offer: Offer) -> None:
        """Any other button. Pressing it leaves the panel as it is."""
        self._buttons.append(offer)

    def report(self, *first: Entry) -> Report:
        """Menus that do not fit beside the buttons go on further screens, behind More…."""
        room = ROWS - ceil(len(self._buttons) / ROW_BUTTONS)
        if len(self._menus) > room:
            room = ROWS - ceil((len(self._buttons) + 1) / ROW_BUTTONS)
        if room < bool(self._menus):
            raise ValueError(f"The page {self._address.page} has too many buttons. Use an action_menu.")
        screens = [self._menus[at : at + room] for at in range(0, len(self._menus), room or 1)] or [[]]
        here = replace(self._address, screen=self._address.screen % len(screens), picks=self._picks)
        menus = [
            menu.offer(replace(here, control=f"{menu.key}{menu.shelf}").press(DO if menu.acts else SHOW))
            for menu in screens[here.screen]
        ]
        buttons = [self._drawn(each, here) for each in self._buttons]
        entries = [*first, *(entry for work_out in self._entries for entry in work_out())]
        if later := [menu.label for screen in screens[here.screen + 1 :] for menu in screen]:
            entries.append(Note(f"Under More…: {' · '.join(later)}", detail=True))
        if len(screens) > 1:
            following = (here.screen + 1) % len(screens)
            press = replace(here, screen=following, control="").press()
            actions = len(list(takewhile(lambda each: isinstance(each, str), self._buttons)))
            buttons.insert(max(actions, 1), Offer("More…" if following else "Back", press))
        return Report(
            title=self.title,
            entries=tuple(entries),
            offers=(*menus, *buttons),
            key=PANEL_KEY,
            private=True,
            replaces=True,
        )

    def _drawn(self, button: Offer | str, here: Address) -> Offer:
        if isinstance(button, Offer):
            return button
        action = self.actions[button]
        return Offer(action.label, replace(here, control=button).press(DO), style=action.style)

    def _register(self, action: Action) -> str:
        """The code stands for the very request, so a button never does other than what was shown."""
        # A card's press guards itself against a second tap.
        stamp = b"" if isinstance(action.request, Press) else self.stamp
        code = digest(pack(action.request) + stamp, ACTION_CODE_LENGTH)
        self.actions[code] = action
        return code

    def _was_pressed(self, key: str) -> bool:
        return bool(self._values) and self._address.control[:1] == key

    def _shelf_asked(self, key: str) -> int | None:
        links = [each[1:] for each in self._values if each.startswith(TO_SHELF) and each[1:].isdecimal()]
        return int(links[0]) if links and self._was_pressed(key) else None

    def _read(self, menu: Menu, *, peeking: bool = False) -> tuple[str, ...]:
        codes = self._address.picks.get(menu.key, ())
        if self._was_pressed(menu.key):
            codes = self._after_the_press(menu, codes, peeking=peeking)
        values = menu.values_of(codes)
        # A later pick that this press has ruled out just falls back to its default.
        if len(values) < len(codes) and not (self._past_the_pressed_menu or peeking):
            self.is_stale = True
        self._past_the_pressed_menu |= self._was_pressed(menu.key)
        self._picks.pop(menu.key, None)
        if values:
            self._picks[menu.key] = tuple(menu.codes[value] for value in values)
        return values

    def _after_the_press(self, menu: Menu, before: tuple[str, ...], *, peeking: bool) -> tuple[str, ...]:
        sent = tuple(each for each in self._values if not each.startswith(TO_SHELF))
        menu.opened = self._shelf_asked(menu.key)
        if CLEAR in sent:
            return ()
        if menu.most == 1:
            return sent[:1] or before
        if peeking:
            return sent
        # Discord sends all that is ticked on the shelf in view, and the other shelves keep theirs.
        number = self._address.control[1:]
        in_view = int(number) % len(menu.shelves) if number.isdecimal() else 0
        if menu.opened is None:
            menu.opened = in_view
        replaced = {menu.codes[item.value] for item in menu.shelves[in_view]}
        return tuple(dict.fromkeys((*(each for each in before if each not in replaced), *sent)))
