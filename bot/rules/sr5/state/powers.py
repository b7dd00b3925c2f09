"""What a sheet holds of powers and spirits."""

from typing import Literal, NamedTuple

from msgspec import Struct

from bot.model.wording import counted
from bot.rules.sr5.state.rounding import part_of

Plane = Literal["physical", "perceiving", "astral"]


class Power(Struct, frozen=True, array_like=True):
    id: str
    of: str = ""  # its element, skill or other subject
    level: int = 0

    def __str__(self) -> str:
        """As a stat line has it."""
        return self.id + (f"/{self.of}" if self.of else "") + (f" {self.level}" if self.level else "")


class Formula(Struct, frozen=True, array_like=True):
    """How one number of a spirit follows from its Force."""

    key: str  # a stat, `initiative` for the base of that, or a weapon's name for its DV
    halves: int  # of the Force, so 2 is F
    plus: int = 0

    def at(self, force: int) -> int:
        return part_of(self.halves * force, 2) + self.plus

    def __str__(self) -> str:
        times, divided = (self.halves, "/2") if self.halves % 2 else (self.halves // 2, "")
        return f"{self.key}:{times if times > 1 else ''}F{divided}" + (f"{self.plus:+d}" if self.plus else "")


class Bond(NamedTuple):
    """The books' words for a spirit, or for a sprite."""

    rating: str  # what measures its strength
    service: str  # what it owes
    bound: str
    unbound: str
    dismissal: str  # the command that lets one go
    making: str  # the verb for getting one


SPIRIT_BOND = Bond("Force", "service", "bound", "unbound", "/act action:dismiss", "summon")
SPRITE_BOND = Bond("Level", "task", "registered", "unregistered", "/matrix action:dismiss sprite", "compile")


class Servant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A spirit or a sprite, as its master's sheet has it. The combatant that stands for it follows this."""

    name: str
    type: str  # a row of spirits.toml or sprites.toml
    force: int  # a sprite's Level
    services: int  # a sprite's tasks
    bound: bool = False  # or registered
    optional: tuple[str, ...] = ()  # the ids of its optional powers and spells
    called: bool = False  # it is in this fight
    is_sprite: bool = False

    @property
    def bond(self) -> Bond:
        return SPRITE_BOND if self.is_sprite else SPIRIT_BOND

    @property
    def terms(self) -> str:
        bond = self.bond
        terms = f"{bond.rating} {self.force}, {counted(self.services, bond.service)}"
        return f"{terms}, {bond.bound}" if self.bound else terms

    def __str__(self) -> str:
        """As a stat line has it."""
        parts = [self.type, self.force, self.services, self.bond.bound if self.bound else self.bond.unbound]
        optional = [] if self.is_sprite else ["+".join(self.optional)]
        return "/".join(map(str, [*parts, *optional, self.name]))
