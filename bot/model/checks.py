"""/check: a test that the GM calls for from several people."""

from msgspec import Struct

from bot.model.record import Roll
from bot.model.requests import Request
from bot.model.step import Memo

MAX_ENTRANTS = 24
# The verbs by which a private roll is shown to the GM.
SHOW_GM, SEE = "show-gm", "see"


class CallCheck(Request, frozen=True, kw_only=True):
    command = "/check"
    gm_only = True

    test: str
    who: str
    threshold: int | None = None
    vs: str | None = None
    vs_test: str | None = None
    secret: bool = False


class Entrant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # None for a template or a plain pool.
    combatant: int | None
    name: str
    test: str
    opposes: bool = False
    roll: Roll | None = None
    # Why they cannot try, if they cannot. It follows their name.
    excuse: str = ""
    # Those on the other side who are concealed from them.
    seeks: tuple[int, ...] = ()

    @property
    def is_awaited(self) -> bool:
        return self.roll is None and not self.excuse


class KeptCheck(Memo, frozen=True, kw_only=True):
    title: str
    entrants: tuple[Entrant, ...]
    threshold: int | None = None
    # It was called with no fight, so its combatants' ids are those of saved characters.
    between_fights: bool = False
