"""One blow on its way to one target."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from bot.model.record import Glitch
from bot.model.terms import Term, total
from bot.rules.sr5.rows.base import Element
from bot.rules.sr5.state.combatant import Combatant, Cover
from bot.rules.sr5.state.damage_code import Track
from bot.rules.sr5.state.effect import Side
from bot.rules.sr5.state.matrix import MatrixMove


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
    # It strikes an astral form, or is breathed in. Either way, armor is no help.
    astral: bool = False
    inhaled: bool = False
    # The Armor of the vehicle that its target sits in, which adds to their own.
    hull: int = 0

    @property
    def dv(self) -> int:
        return max(total(self.parts), 0)


class Stage(StrEnum):
    """What happens to a strike next. The values are stored."""

    NOTICE = "notice"  # The target may see through Playing Possum.
    DEFEND = "defend"
    CHOOSE_EFFECTS = "choose"
    LAND = "land"
    STRIKE_AGAIN = "strike-again"  # A Finishing Move's second blow.
    DUCK = "duck"  # Getting through suppressive fire.
    IMPACT = "impact"  # A grenade with a motion sensor meets its target.
    FLEE = "flee"
    FUSE = "fuse"
    CAST = "cast"  # A spell has waited for its touch attack.
    OVERWHELM = "overwhelm"  # A direct spell is resisted.
    DRAIN = "drain"
    MATRIX = "matrix"  # A Matrix action meets one target.
    MATRIX_AFTERMATH = "matrix-aftermath"  # What then follows for its actor.
    FORCED_ACTION = "forced-action"  # Puppeteer's target takes a Matrix action.
    OVER = ""  # Of an earlier Combat Turn, and kept only to say who was attacked.


class Strike(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str  # Tells its rolls from those of its siblings.
    stage: Stage
    attacker: int
    target: int
    kind: Literal["melee", "ranged", "zone", "blast", "spell", "matrix", "ram"] = "ranged"
    question: str = ""  # Shared by the strikes that one answer covers.
    blow: Blow = Blow()
    defense: tuple[Term, ...] = ()
    hits: int = 0
    glitch: Glitch | None = None
    net: int = 0  # Known once it has been defended.
    answered_with: str = ""  # The id of that defense.

    weapon: str = ""  # The name of one of the attacker's weapons.
    spell: str = ""  # The id of a row of spells.
    grenade: str = ""  # The id of a live grenade or area spell.
    action: str = ""
    move: MatrixMove | None = None  # A Matrix action.
    power: str = ""  # The id of the power that works if it hits.
    # These three are as fired, whatever is loaded by the time it lands.
    ammo: str = ""
    toxin: str = ""
    rounds: int = 0
    reach: int = 0
    # The span of metres that the target was known to be within.
    nearest: float = 0
    farthest: float | None = None
    switches: tuple[str, ...] = ()
    # What the map gave the target when it was made. Cover that they have taken wins over it.
    cover: Cover = "none"

    shot: str = ""
    location: str = ""
    side: Side = ""
    picks: tuple[str, ...] | None = None  # The ids of the effects that were named, if any were.

    # The obstacles in spite of which it was made. None if its attacker is not asked about again.
    despite: tuple[str, ...] | None = None
    wins_ties: bool = False
    undefended: bool = False
    duckable: bool = True
    notice: int = 0  # The threshold for seeing it coming.
    behind: str = ""  # The key of the strike that it must pass through first.

    def __post_init__(self) -> None:
        # Version 0.2.0 stored a spell's or a grenade's id as the weapon.
        if self.kind == "spell" and not self.spell:
            force_setattr(self, "spell", self.weapon)
            force_setattr(self, "weapon", "")
        elif not self.grenade and (self.kind == "blast" or self.stage is Stage.IMPACT):
            force_setattr(self, "grenade", self.weapon)
            force_setattr(self, "weapon", "")

    def cover_of(self, target: Combatant) -> Cover:
        return self.cover if target.cover == "none" else target.cover

    @property
    def landed(self) -> bool:
        return self.net > 0 or (self.net == 0 and self.wins_ties and self.hits > 0)

    @property
    def grazed(self) -> bool:
        return self.net == 0 and self.hits > 0 and not self.landed
