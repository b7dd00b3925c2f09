"""Damage codes: `8P`, `9S(e)`, `(STR+2)P`, `18P(f)`, `6P(fire)`."""

import re
from typing import Literal

from msgspec import Struct

from bot.errors import Refusal
from bot.model.names import plain_minus
from bot.rules.sr5.rows.base import Element

Track = Literal["P", "S"]
TRACK_NAMES = {"P": "Physical", "S": "Stun"}
MAX_DV = 99
MARKS: dict[str, Element] = {
    "e": "electricity", "electricity": "electricity", "fire": "fire", "acid": "acid", "cold": "cold",
    "water": "water",
}  # fmt: skip

_CODE = re.compile(
    r"(?:(?P<flat>[0-9]{1,4})|\(?str(?P<bonus>[+-][0-9]{1,2})?\)?)"
    r"(?P<track>p(?:hysical)?|s(?:tun)?)\(?(?P<mark>[a-z]+)?\)?"
)


class DamageCode(Struct, frozen=True, omit_defaults=True):
    value: int = 0
    track: Track = "P"
    plus_strength: bool = False
    element: Element = ""
    flechette: bool = False

    def dv(self, strength: int) -> int:
        return self.value + strength if self.plus_strength else self.value

    def __str__(self) -> str:
        bonus = f"{self.value:+d}" if self.value else ""
        mark = "f" if self.flechette else "e" if self.element == "electricity" else self.element
        value = f"(STR{bonus})" if self.plus_strength else self.value
        return f"{value}{self.track}" + (f"({mark})" if mark else "")


def read_damage(text: str) -> DamageCode:
    match = _CODE.fullmatch("".join(plain_minus(text).lower().split()))
    if not match or match["mark"] not in (None, "f", *MARKS) or int(match["flat"] or 0) > MAX_DV:
        raise Refusal(
            f"“{text[:40]}” is not a damage code: 0 to {MAX_DV}, then P or S. Try 8P, 6S, 9S(e), "
            "6P(fire) or (STR+2)P."
        )
    return DamageCode(
        value=int(match["flat"] or match["bonus"] or 0),
        track="P" if match["track"].startswith("p") else "S",
        plus_strength=match["flat"] is None,
        element=MARKS.get(match["mark"], ""),
        flechette=match["mark"] == "f",
    )
