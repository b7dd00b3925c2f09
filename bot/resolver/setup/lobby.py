"""What the set-up pages are drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.errors import NotYours
from bot.model.people import Caller
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.rules.common.setup import Setup


@dataclass(frozen=True)
class SavedChoice:
    """One of the caller's saved characters."""

    id: int
    name: str
    summary: str
    is_active: bool


@dataclass(frozen=True)
class Lobby:
    encounter: Encounter
    caller: Caller
    # The step that began the fight, which tells it from any other in the channel.
    fight: int
    # Only those that are of this fight's game.
    saved: Sequence[SavedChoice]
    # The summaries of the caller's NPCs and prepared encounters of this game, by name.
    npcs: Mapping[str, str]
    prepared: Mapping[str, str]

    @property
    def setup(self) -> Setup:
        return ruleset_of(self.encounter).setup

    def require_gm(self, deed: str) -> None:
        if not self.caller.is_gm:
            raise NotYours(f"Only the GM may {deed}. Join brings you into the fight.")
