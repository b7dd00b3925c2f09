"""All that undo restores in one channel."""

from msgspec import Struct, field
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.people import Caller
from bot.resolver.rulesets import DEFAULT_RULES, Chase, Encounter


class ChannelState(Struct, frozen=True, omit_defaults=True):
    encounter: Encounter | None = None
    chase: Chase | None = None
    # The dice of a Shadowrun 5 fight's latest hit locations, kept for redrawn cards.
    locations: dict[str, tuple[int, ...]] = field(default_factory=dict)
    # In a practice fight, what its coach has taught so far. None in any other.
    lessons: tuple[str, ...] | None = None

    @property
    def in_play(self) -> bool:
        return self.encounter is not None or self.chase is not None

    @property
    def running(self) -> list[Encounter | Chase]:
        return [each for each in (self.encounter, self.chase) if each is not None]

    @property
    def rules(self) -> str:
        """The id of the game that is played here."""
        return self.encounter.rules if self.encounter else DEFAULT_RULES

    @property
    def as_seen(self) -> "ChannelState":
        """Without the unseen NPCs."""
        encounter = self.encounter and replace(self.encounter, unseen={}, unseen_squares={})
        return replace(self, encounter=encounter)

    def known_to(self, caller: Caller) -> "ChannelState":
        """For a private answer, which is never stored: a GM's has the unseen NPCs in the fight."""
        if caller.is_gm and self.encounter and self.encounter.unseen:
            return replace(self, encounter=self.encounter.with_unseen())
        return self

    def fight_in(self, rules: str) -> Encounter | None:
        return self.encounter if rules == self.rules else None

    def require_encounter(self) -> Encounter:
        if self.encounter is None:
            chase = " For the chase, use /chase." if self.chase else ""
            raise Refusal(f"There is no fight in this channel. The GM starts one with /combat start.{chase}")
        return self.encounter

    def require_chase(self) -> Chase:
        if self.chase is None:
            raise Refusal("There is no chase in this channel. The GM starts one with /chase start.")
        return self.chase
