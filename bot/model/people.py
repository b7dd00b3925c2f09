"""The people at the table."""

from msgspec import Struct


class Player(Struct, frozen=True):
    id: int
    name: str


class Caller(Struct, frozen=True):
    """Whoever sent a command or pressed a button."""

    player: Player
    is_gm: bool = False  # in this channel

    def controls(self, owner: Player | None) -> bool:
        return self.is_gm or self.owns(owner)

    def owns(self, owner: Player | None) -> bool:
        return owner is not None and owner.id == self.player.id


# Stands in stored fights for a user who has deleted their data.
SOMEONE = Player(0, "Someone")
# Acts when a deadline passes, and when the rules resolve an action again.
REFEREE = Caller(Player(0, "Nethits"), is_gm=True)
