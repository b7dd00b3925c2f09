"""What each combatant last chose, which their next menus start from."""

from msgspec import Struct, field

from bot.rules.sr5.state.matrix import Icon


class LastHack(Struct, frozen=True, omit_defaults=True):
    """A combatant's last Matrix action on someone else's icon."""

    action: str  # the id of its row
    icon: Icon
    marks: int = 1


class LastChoice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a combatant last attacked with, and whom."""

    target: int = 0
    shot: str = ""
    spell: str = ""  # empty after an attack with a weapon
    force: int = 0  # of their last combat spell
    forces: dict[str, int] = field(default_factory=dict)  # the last of each spell, by its id
    hack: LastHack | None = None
