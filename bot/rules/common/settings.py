"""The switches of /combat settings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.errors import Refusal
from bot.model.durations import read_seconds
from bot.model.encounter import BaseEncounter
from bot.model.names import find
from bot.rules.common.statline import NO, YES

SHORTEST_DEADLINE = 10
LONGEST_DEADLINE = 30 * 86400


@dataclass(frozen=True)
class Setting:
    name: str
    summary: str
    # The first is the default.
    values: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    # Reads any typed value. With one, `values` are only suggestions.
    reader: Callable[[str], str] | None = None

    def of(self, encounter: BaseEncounter[Any]) -> str:
        return encounter.settings.get(self.name, self.values[0])

    def is_on(self, encounter: BaseEncounter[Any]) -> bool:
        return self.of(encounter) == "on"

    def read(self, typed: str) -> str:
        word = typed.strip().lower()
        word = "on" if word in YES else "off" if word in NO else word
        if word not in self.values and self.reader:
            return self.reader(typed)
        return find(word, [(value, value) for value in self.values], f"value of {self.name}")


def _read_deadline(typed: str) -> str:
    if not SHORTEST_DEADLINE <= read_seconds(typed) <= LONGEST_DEADLINE:
        raise Refusal("A deadline is between 10 seconds and 30 days, such as 1m or 1d, or off.")
    return " ".join(typed.lower().split())


NPCS = Setting("npcs", "Whether players see NPCs' pools, dice, armor and monitors", ("hidden", "open"))
DEADLINE = Setting(
    "deadline",
    "How long a prompt waits before its default answers",
    ("off", "1m", "10m", "1h", "1d"),
    reader=_read_deadline,
)
TURN_DEADLINE = Setting(
    "turn-deadline",
    "How long a player's idle turn lasts, with a reminder. Prompts wait for deadline instead",
    ("off", "10m", "1h", "12h", "1d"),
    ("phase-deadline",),
    reader=_read_deadline,
)
AUTO_END = Setting(
    "auto-end", "End a turn once its actions are spent and nothing waits", ("off", "on"), ("auto-next",)
)
COMMON_SETTINGS = (NPCS, DEADLINE, TURN_DEADLINE, AUTO_END)
