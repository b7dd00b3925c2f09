"""All that undo restores in one channel."""

from msgspec import Struct

from bot.errors import Refusal
from bot.resolver.rulesets import Encounter


class ChannelState(Struct, frozen=True, omit_defaults=True):
    encounter: Encounter | None = None

    @property
    def in_play(self) -> bool:
        return self.encounter is not None

    def require_encounter(self) -> Encounter:
        if self.encounter is None:
            raise Refusal("There is no fight in this channel. The GM starts one with /combat start.")
        return self.encounter
