"""What a panel's control carries in its id: the page, the choices so far, and which control it is."""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from hashlib import blake2s
from typing import Self

from msgspec import Struct, field

from bot.errors import Refusal, Stale
from bot.model.panels import SHOW
from bot.model.record import Offer
from bot.model.requests import Press, Scope

# Discord allows 100, and the table may add a mark of its own.
LONGEST_ID = 99
CODE_LENGTH = 3
_OPTION = re.compile(r"([a-z-]+)/([0-9]{0,2})/([^/]*)/([^/]*)")


def digest(content: bytes, length: int) -> str:
    return urlsafe_b64encode(blake2s(content).digest()).decode()[:length]


def codes_of(values: Iterable[str]) -> dict[str, str]:
    """A short code for each value, which stays the same while other values come and go."""
    by_code: dict[str, str] = {}
    for value in dict.fromkeys(values):
        code = digest(value.encode(), CODE_LENGTH)
        while code in by_code:
            code = digest((code + value).encode(), CODE_LENGTH)
        by_code[code] = value
    return {value: code for code, value in by_code.items()}


class Address(Struct, frozen=True):
    scope: Scope
    page: str
    # What the page is about, such as a combatant's id.
    ref: int = 0
    # Which of the page's menus are shown, when they are too many for one message.
    screen: int = 0
    # By each menu's key, the codes of what was picked in it.
    picks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # A menu's key and shelf, or an action's code. Empty for a button that only opens the page.
    control: str = ""

    def press(self, verb: str = SHOW) -> Press:
        picks = ".".join(key + "".join(codes) for key, codes in self.picks.items())
        press = Press(self.scope, verb, self.ref, f"{self.page}/{self.screen or ''}/{self.control}/{picks}")
        if len(press.id) > LONGEST_ID:
            raise Refusal("That is more than a panel can hold. Pick a whole group, or type the command.")
        return press

    @classmethod
    def of(cls, press: Press) -> Self:
        parts = _OPTION.fullmatch(press.option)
        if parts is None:
            raise Stale("I do not know that button any more.")
        page, screen, control, packed = parts.groups()
        picks = {
            each[0]: tuple(each[start : start + CODE_LENGTH] for start in range(1, len(each), CODE_LENGTH))
            for each in packed.split(".")
            if each
        }
        return cls(press.scope, page, press.ref, int(screen or 0), picks, control)


def opener(label: str, page: str, ref: int = 0, *, scope: Scope = "fight") -> Offer:
    """The button, on any card, that opens a page for whoever presses it."""
    return Offer(label, Address(scope, page, ref).press())
