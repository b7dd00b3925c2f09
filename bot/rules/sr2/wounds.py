"""Damage codes, their staging, and the modifiers of a ten-box track."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import plain_minus
from bot.model.wording import counted

TRACK = 10
LEVELS = ("No", "Light", "Moderate", "Serious", "Deadly")
BOXES = (0, 1, 3, 6, 10)
LIGHT, MODERATE, SERIOUS, DEADLY = 1, 2, 3, 4
_CODE = re.compile(r"\(?(?:([0-9]{1,2})|(str)([+-][0-9]{1,2})?)\)?([lmsd])(\(?stun\)?)?")


class Damage(Struct, frozen=True, omit_defaults=True):
    """A damage code: 9M is Power 9 at level 2."""

    power: int
    # 0 is no damage.
    level: int
    stun: bool = False
    plus_strength: bool = False

    def __str__(self) -> str:
        power = f"(STR{self.power:+d})".replace("+0", "") if self.plus_strength else str(self.power)
        return f"{power}{LEVELS[self.level][0]}{' Stun' if self.stun else ''}"

    @property
    def boxes(self) -> int:
        return BOXES[self.level]

    @property
    def wound(self) -> str:
        kind = "Stun wound" if self.stun else "wound"
        return f"a {LEVELS[self.level]} {kind} ({counted(self.boxes, 'box', 'boxes')})"

    @property
    def vehicle_damage(self) -> str:
        return (
            f"{LEVELS[self.level]} damage ({counted(self.boxes, 'box', 'boxes')})"
            if self.level
            else "no damage"
        )

    def shifted(self, levels: int) -> "Damage":
        return replace(self, level=max(0, min(self.level + levels, DEADLY)))

    def staged(self, net_successes: int) -> "Damage":
        """A level for every 2 net successes, up or down."""
        return self.shifted(int(net_successes / 2))

    def dealt_with(self, strength: int) -> "Damage":
        return replace(self, power=self.power + strength, plus_strength=False) if self.plus_strength else self


def read_damage(text: str) -> Damage:
    match = _CODE.fullmatch("".join(plain_minus(text).lower().split()))
    if not match:
        raise Refusal(
            f"“{text[:40]}” is not a Shadowrun 2 damage code. Give a Power and L, M, S or D, "
            "as in 9M or (STR+2)M."
        )
    return Damage(int(match[1] or match[3] or 0), "lmsd".index(match[4]) + 1, bool(match[5]), bool(match[2]))


def level_of(boxes: int) -> int:
    return sum(boxes >= each for each in BOXES[1:])


def wound_modifier(boxes: int) -> int:
    return min(level_of(boxes), SERIOUS)
