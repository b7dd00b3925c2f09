"""What a sheet holds of powers and spirits."""

from typing import Literal

from msgspec import Struct

from bot.model.wording import counted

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
        return -(-self.halves * force // 2) + self.plus

    def __str__(self) -> str:
        times, divided = (self.halves, "/2") if self.halves % 2 else (self.halves // 2, "")
        return f"{self.key}:{times if times > 1 else ''}F{divided}" + (f"{self.plus:+d}" if self.plus else "")


class Servant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A spirit, as its summoner's sheet has it. The combatant that stands for it follows this."""

    name: str
    type: str  # a row of spirits.toml
    force: int
    services: int
    bound: bool = False
    optional: tuple[str, ...] = ()  # the ids of its optional powers and spells
    called: bool = False  # it is in this fight

    @property
    def terms(self) -> str:
        return f"Force {self.force}, {counted(self.services, 'service')}" + (", bound" if self.bound else "")

    def __str__(self) -> str:
        """As a stat line has it."""
        parts = [self.type, self.force, self.services, "bound" if self.bound else "unbound"]
        return "/".join(map(str, [*parts, "+".join(self.optional), self.name]))
