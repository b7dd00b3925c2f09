"""The options of /chase maneuver that belong to one maneuver only."""

import re
from dataclasses import dataclass

from bot.errors import Refusal
from bot.model.chase_requests import MakeManeuver
from bot.model.names import find, plain_minus, split_list
from bot.rules.sr2.chase import legality
from bot.rules.sr2.rows import MANEUVERS, Maneuver

BLOCKERS = "blockers"
# What `with` takes, and the maneuver that each belongs to.
SWITCHES = {"on foot": "jink", "perception": "quick-turn", "sensor": "quick-turn", BLOCKERS: "pass"}
_NUMBERED = re.compile(r"(.*?)[\s=:]*([+-]?[0-9]{1,2})?", re.DOTALL)


@dataclass(frozen=True)
class Options:
    stages: int | None
    switches: frozenset[str]
    # Added to the TN of all who block a Pass.
    blockers: int


def read_options(row: Maneuver, request: MakeManeuver) -> Options:
    if request.stages is not None and row.id not in legality.SPRINTS:
        raise Refusal("stages belongs to Pursue and Flee. Leave it out.")
    if request.threshold is not None and row.id != "trick":
        raise Refusal("threshold belongs to a Trick. Leave it out.")
    if request.pool_dice and not row.tested:
        raise Refusal(f"{row.name} makes no test, so it takes no pool-dice. Leave them out.")
    switches = dict(_read_switch(row, each) for each in split_list(request.switches))
    return Options(request.stages, frozenset(switches), switches.get(BLOCKERS, 0))


def switch_examples(row: Maneuver | None) -> list[str]:
    names = (name for name, owner in SWITCHES.items() if row is None or row.id == owner)
    return [name + number for name in names for number in ((" +1", " -1") if name == BLOCKERS else ("",))]


def _read_switch(row: Maneuver, typed: str) -> tuple[str, int]:
    parts = _NUMBERED.fullmatch(plain_minus(typed))
    assert parts, "the pattern fits any text"
    hint = "Gear is a stat, as in /chase set stats:aural-masking=2."
    name = find(parts[1] or typed, [(each, each) for each in SWITCHES], "chase switch", hint)
    if SWITCHES[name] != row.id:
        raise Refusal(f"with:{name} belongs to {MANEUVERS[SWITCHES[name]].name}. Leave it out.")
    if name == BLOCKERS and not parts[2]:
        raise Refusal('Say what to add to the blockers\' TN, as in with:"blockers -1".')
    if name != BLOCKERS and parts[2]:
        raise Refusal(f"with:{name} takes no number. {hint}")
    return name, int(parts[2] or 0)
