"""Lasting effects, and the rolls that they can change."""

from typing import Annotated, Literal

from msgspec import field

from bot.rules.common.row_fields import Prose, refers_to
from bot.rules.sr5.rows.base import Deed, EffectId, figure, figures, table
from bot.rules.sr5.rows.deeds import Barring

# A roll has several scopes: a punch is an action, an attack, a melee-attack and by sight.
Scope = Literal[
    "all", "action", "attack", "melee-attack", "ranged-attack", "armed-attack", "grapple", "sight", "hearing",
    "intimidation", "defense", "melee-defense", "ranged-defense", "grapple-defense", "their-defense", "soak",
    "resist", "initiative",
]  # fmt: skip
# `next-phase` becomes `this-phase` when its bearer's phase begins.
Ending = Literal["removed", "turn", "phase-start", "next-phase", "this-phase", "healed"]
# What an effect may change, beside an attribute or a skill.
CHANGES = (
    "armor", "physical-limit", "mental-limit", "social-limit", "initiative-bonus", "initiative-dice",
    "pain-tolerance", "unreal-boxes", "movement-times", "movement-divided-by", "sustaining-relief",
    "movement-fixed", "defense-dice", "surprise-dice",
    "attack", "sleaze", "data-processing", "firewall", "noise", "noise-reduction", "distance-noise",
)  # fmt: skip
Changes = dict[Annotated[str, refers_to("changeable number")], int]


def spaced(scope: str) -> str:
    return scope.replace("-", " ")


class EffectRow(Barring, frozen=True, kw_only=True):
    # Dice added to the rolls of each scope.
    modifiers: dict[Scope, int] = field(default_factory=dict)
    # What it adds to its bearer's attributes, armor, limits and the rest, unless its cause says otherwise.
    changes: Changes = field(default_factory=dict)
    # Those changes leave limits, monitors, movement and initiative alone.
    pools_only: bool = False
    # As it runs out, its bearer resists its power as an adept's Drain.
    drains: bool = False
    # Its `power` is Physical boxes that come back if it lapses.
    reopens: bool = False
    # It stands for something that its bearer sustains.
    upkeep: bool = False
    # The scope of dice whose number a shot or a roll may give, and the number if none does.
    scope: Scope | None = None
    dice: int = 0
    # Replaces `modifiers` when it is on both sides of the body.
    both: dict[Scope, int] = field(default_factory=dict)
    # Replaces `modifiers` for someone who is lying down.
    when_prone: dict[Scope, int] | None = None
    # What it also bans when it is on both sides.
    both_bans: tuple[Deed, ...] = ()
    # Its dice count only while this deed is open to its bearer.
    works_by: Deed = ""
    # It ends as soon as one of these fails, by their ids in mechanics/lasting.py.
    lasts_while: tuple[Annotated[str, refers_to("cause")], ...] = ()
    ends: Ending = "removed"
    # Added to the initiative score as it lands.
    initiative: int = 0
    # Whatever it counts, such as a fire's DV, as it begins.
    power: int = 0
    # Physical damage that Body alone resists.
    sting: int = 0
    # How the tracker shows its power, which goes in place of {}.
    power_text: Annotated[str, refers_to("power text")] = ""
    # What it leaves for the GM to judge.
    gm_call: Prose = ""
    # Where it comes from, if it cannot be put on with /effect add.
    comes_from: Prose = ""
    # What it does as a Combat Turn ends, by its id in mechanics/effect_ticks.py.
    tick: Annotated[str, refers_to("tick")] = ""
    # An effect that comes with it, and takes its duration.
    companion: EffectId = ""
    # The weapon in that hand falls.
    drops: bool = False
    # Its bearer falls prone.
    falls: bool = False
    halves_movement: bool = False
    # It ends when the device that bears it reboots.
    until_reboot: bool = False
    # It does its work and is gone.
    instant: bool = False
    # It ends with the first roll that it changes.
    once: bool = False
    # It also ends with its bearer's next action, even one that rolls no dice.
    one_action: bool = False
    # It is on one side of the body.
    paired: bool = False
    # The dice of two add up. Otherwise the worse holds.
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
            *(figure(spaced(key), change) for key, change in self.changes.items()),
            figure("initiative", self.initiative),
        )


EFFECTS = table("effects", EffectRow, "effect")
