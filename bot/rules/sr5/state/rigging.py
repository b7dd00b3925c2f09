"""What ties a vehicle or drone to those who work it."""

from typing import Literal

from msgspec import Struct, field

from bot.model.people import Player
from bot.rules.sr5.rows.gear import Chassis

Control = Literal["jumped-in", "remote", "manual", "pilot"]
# In place of a weapon's name: a Targeting autosoft that serves every mount.
ANY_WEAPON = ""
USUAL_PILOTING = "pilot-ground-craft"
# The effect of a machine that is held by marks.
TAKEN_OVER = "taken-over"


class Rigging(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # How its driver works it, where that is not the usual way for its kind.
    control: Control | None = None
    # Whose it stays while its Pilot, or someone else, is in control.
    owner: int | None = None
    # Of whoever is jumped in: they are plugged into it, and they go back to AR as they leave.
    cabled: bool = False
    from_ar: bool = False
    # The boxes that it has taken and that they have yet to feel.
    feedback: int = 0
    # What its Pilot was last told, and whom to attack.
    orders: str = ""
    quarry: int | None = None
    # The skill that steers it.
    piloting: str = USUAL_PILOTING
    # What a piloting specialization calls it, such as `tracked`.
    chassis: Chassis | None = None
    # The ratings of Targeting autosofts, by weapon. A person's are those on their console.
    targeting: dict[str, int] = field(default_factory=dict)
    # The catalogue drones that come into a fight with a person: each one's id, and its weapon's.
    drones: tuple[tuple[str, str], ...] = ()
    # Of one that came with a saved character: its name on their sheet, which may be taken in the fight.
    saved_as: str = ""


NO_RIGGING = Rigging()


class Hijack(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Who holds a machine by marks, and all that it goes back to."""

    vehicle: int
    by: int
    # The rest are the machine's own, from before it was taken.
    player: Player | None = None
    side: str = ""
    driver: int | None = None
    control: Control | None = None
