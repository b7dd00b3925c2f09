"""What the Matrix page starts from."""

from msgspec import Struct

from bot.rules.sr5.state.matrix import Icon


class LastHack(Struct, frozen=True, omit_defaults=True):
    """A combatant's last Matrix action on someone else's icon."""

    action: str  # the id of its row
    icon: Icon
    marks: int = 1
