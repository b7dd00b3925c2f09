"""Lasting effects, and the rolls that they can change."""

from typing import Literal

from msgspec import field

from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import figure, figures, table

# A roll has several scopes: a punch is an action, an attack, a melee-attack and by sight.
Scope = Literal[
    "all", "action", "attack", "melee-attack", "ranged-attack", "armed-attack", "grapple", "sight", "hearing",
    "intimidation", "defense", "melee-defense", "ranged-defense", "grapple-defense", "their-defense", "soak",
    "resist", "initiative",
]  # fmt: skip
Ban = Literal[
    "action", "attack", "complex", "interrupt", "move", "sprint", "stand", "speak", "seeing", "hearing",
    "hand", "defend", "active-defense", "block", "parry", "speed", "wireless", "advance", "arms",
    "displacement",
]  # fmt: skip
# `next-phase` becomes `this-phase` when its bearer's phase begins.
Ending = Literal["removed", "turn", "phase-start", "next-phase", "this-phase", "healed"]


def spaced(scope: str) -> str:
    return scope.replace("-", " ")


class EffectRow(RuleRow, frozen=True, kw_only=True):
    """A `paired` effect is on one side of the body; `both` replaces its modifiers when it is on two.

    An `instant` one does its work and is gone. One that applies `once` ends with the first roll
    that it changes. `tick` names what it does as a Combat Turn ends. A `companion` comes with it,
    and takes its duration. `power_text` shows its number on the tracker, and `gm_call` is what it
    leaves for the GM to judge. One that `comes_from` something cannot be put on with /effect add.
    A `sting` is Physical damage that Body alone resists. `helpless_bans` hold at Agility 0, and
    `when_prone` replaces the modifiers of someone who is lying down.
    """

    modifiers: dict[Scope, int] = field(default_factory=dict)
    scope: Scope | None = None
    dice: int = 0
    both: dict[Scope, int] = field(default_factory=dict)
    when_prone: dict[Scope, int] | None = None
    bans: tuple[Ban, ...] = ()
    both_bans: tuple[Ban, ...] = ()
    helpless_bans: tuple[Ban, ...] = ()
    ends: Ending = "removed"
    initiative: int = 0
    power: int = 0
    sting: int = 0
    power_text: str = ""
    gm_call: str = ""
    comes_from: str = ""
    tick: str = ""
    companion: str = ""
    drops: bool = False
    falls: bool = False
    halves_movement: bool = False
    instant: bool = False
    once: bool = False
    paired: bool = False
    stacks: bool = False

    @property
    def keeps_power(self) -> bool:
        """Whether its number measures harm, which a second, weaker dose must not lessen."""
        return bool(self.power_text) or self.ends == "healed"

    def numbers(self) -> str:
        return figures(
            *(figure(spaced(scope), dice) for scope, dice in self.modifiers.items()),
            figure(spaced(self.scope or ""), self.dice),
            *(figure(f"both sides: {spaced(scope)}", dice) for scope, dice in self.both.items()),
            figure("initiative", self.initiative),
        )


EFFECTS = table("effects", EffectRow, "effect")
