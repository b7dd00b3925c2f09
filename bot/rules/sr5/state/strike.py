"""One blow on its way to one target."""

from typing import Literal

from msgspec import Struct

from bot.model.record import Glitch
from bot.model.terms import Term, total
from bot.rules.sr5.rows.base import Element
from bot.rules.sr5.state.combatant import Side
from bot.rules.sr5.state.damage_code import Track


class Blow(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Damage before it is resisted. `cap` limits the boxes after soak.

    `knockdown` lowers the Physical limit for falling over. `body_only` damage ignores armor.
    """

    parts: tuple[Term, ...] = ()
    track: Track = "P"
    ap: int = 0
    element: Element = ""
    cap: int | None = None
    knockdown: int = 0
    body_only: bool = False
    splits: bool = False
    piercing: bool = False
    lingers: bool = True
    # Immunity to Normal Weapons does nothing against it.
    magical: bool = False

    @property
    def dv(self) -> int:
        return max(total(self.parts), 0)


class Strike(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`stage` is what happens to it next, and `key` tells its rolls from those of its siblings.

    `net` is known once it has been defended. `question` is shared by the strikes that one answer
    covers. `ammo`, `toxin` and `rounds` are as fired, whatever is loaded by the time it lands.
    """

    key: str
    stage: str
    attacker: int
    target: int
    kind: Literal["melee", "ranged", "zone", "blast", "spell"] = "ranged"
    question: str = ""
    blow: Blow = Blow()
    defense: tuple[Term, ...] = ()
    hits: int = 0
    glitch: Glitch | None = None
    net: int = 0

    weapon: str = ""
    action: str = ""
    ammo: str = ""
    toxin: str = ""
    rounds: int = 0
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
