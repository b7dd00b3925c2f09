"""One blow on its way to one target."""

from typing import Literal

from msgspec import Struct

from bot.model.record import Glitch
from bot.model.terms import Term, total
from bot.rules.sr5.rows.base import Element
from bot.rules.sr5.state.combatant import Side
from bot.rules.sr5.state.damage_code import Track


class Blow(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Damage before it is resisted."""

    parts: tuple[Term, ...] = ()
    track: Track = "P"
    ap: int = 0
    element: Element = ""
    cap: int | None = None  # the most boxes after soak
    knockdown: int = 0  # lowers the Physical limit for falling over
    body_only: bool = False  # it ignores armor
    splits: bool = False
    piercing: bool = False
    lingers: bool = True
    # Immunity to Normal Weapons does nothing against it.
    magical: bool = False

    @property
    def dv(self) -> int:
        return max(total(self.parts), 0)


class Strike(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One attack on one target."""

    key: str  # tells its rolls from those of its siblings
    stage: str  # what happens to it next
    attacker: int
    target: int
    kind: Literal["melee", "ranged", "zone", "blast", "spell"] = "ranged"
    question: str = ""  # shared by the strikes that one answer covers
    blow: Blow = Blow()
    defense: tuple[Term, ...] = ()
    hits: int = 0
    glitch: Glitch | None = None
    net: int = 0  # known once it has been defended

    weapon: str = ""
    action: str = ""
    ammo: str = ""  # as fired, whatever is loaded by the time it lands
    toxin: str = ""  # as fired
    rounds: int = 0  # as fired
    reach: int = 0
    nearest: float = 0
    farthest: float | None = None
    switches: tuple[str, ...] = ()

    shot: str = ""
    location: str = ""
    side: Side = ""
    picks: tuple[str, ...] | None = None

    wins_ties: bool = False
    undefended: bool = False
    duckable: bool = True
    notice: int = 0
    behind: str = ""

    @property
    def landed(self) -> bool:
        return self.net > 0 or (self.net == 0 and self.wins_ties and self.hits > 0)

    @property
    def grazed(self) -> bool:
        return self.net == 0 and self.hits > 0 and not self.landed
