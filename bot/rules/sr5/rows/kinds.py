"""The kinds of combatant. A rule asks for the trait that it means, and never for a kind by name."""

from typing import Annotated, Literal

from msgspec import field

from bot.rules.common.row_fields import refers_to
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import table

DEFAULT_KIND = "person"
Stat = Annotated[str, refers_to("stat")]


class KindRow(RuleRow, frozen=True, kw_only=True):
    # Its Physical monitor, before half its Body is added.
    boxes: int
    # Without it there is no Stun monitor: electricity is Physical, and other Stun does nothing.
    takes_stun: bool = False
    # Wounds cost it dice, it can be down without being dead, and Heal and mana spells work on it.
    alive: bool = False
    # Toxins, electric shocks, First Aid and Medicine work on it.
    has_metabolism: bool = False
    # Its armor stops a lesser blow outright, and ammunition uses its AP against vehicles.
    vehicle_armor: bool = False
    # The family of called-shot locations that it has.
    locations: Literal["", "body", "vehicle"] = ""
    # It walks, ducks, falls prone, takes cover, and both makes and suffers the moves of close combat.
    on_foot: bool = False
    # Its weapons are always ready, and fire as a Complex Action with Gunnery, braced by its Body.
    mounts_weapons: bool = False
    # It is at home on the astral plane, can be banished, and is disrupted by a full monitor.
    conjured: bool = False
    # It is a sprite: it can be decompiled, and its services are tasks.
    compiled: bool = False
    # How a driver controls it. A remote one is cut off with the antenna.
    operated: Literal["", "from-inside", "remotely"] = ""
    # It is in the Matrix, by itself or by the commlink that it carries.
    has_icon: bool = False
    # It is nowhere else: nothing physical reaches it, and a full Matrix monitor destroys it.
    virtual: bool = False
    # Its Device Rating stands for each mental attribute and skill that it is not given.
    rated: bool = False
    # Its initiative base is twice its Device Rating.
    doubles_rating: bool = False
    # It takes no turns.
    passive: bool = False
    # Matrix damage does nothing to it, and it may have any number of slaves.
    unbreakable: bool = False
    # It has no Overwatch Score.
    lawful: bool = False
    # Personas enter it, and it launches IC.
    runs_ic: bool = False
    # It has its host's attributes and marks, and one action.
    is_ic: bool = False
    # It has its owner's deck's attributes and monitor.
    runs_on_a_deck: bool = False
    # The stats that differ from a person's when none is given, such as its initiative dice.
    defaults: dict[Stat, int] = field(default_factory=dict)
    # The stats that a player's odds suppose of a hidden one.
    typical: dict[Stat, int]

    @property
    def piloted(self) -> bool:
        """It acts through a driver, or else with its Pilot rating in place of attributes and skills."""
        return bool(self.operated)


KINDS = table("kinds", KindRow, "kind of combatant")
