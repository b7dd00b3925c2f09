"""/rule and the reference pages, read from the same rows that the rules play by."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from bot.errors import Refusal
from bot.model.choices import Choice
from bot.model.names import favoured_matches, find, fold, matches, nearest
from bot.model.record import Report, Section
from bot.model.wording import listed
from bot.resolver.rulesets import RULESETS
from bot.resolver.state import ChannelState
from bot.rules.common.tables import RuleRow


@dataclass(frozen=True)
class RuleEntry:
    rules: str
    what: str
    row: RuleRow


@cache
def rule_entries() -> tuple[RuleEntry, ...]:
    return tuple(
        RuleEntry(rules, table.what, row)
        for rules, ruleset in RULESETS.items()
        for table in ruleset.tables
        for row in table
    )


def show_rule(state: ChannelState, typed: str) -> Report:
    """Every entry of that name, those of this channel's ruleset first."""
    entries = _local_first(state)
    named = [(name, fold(name)) for entry in entries for name in _names(entry)]
    # Two spellings of one row are no doubt: "ak" may prefix both its name and its alias.
    spellings = [(name, entry) for entry in entries for name in _names(entry)]
    favoured = [(name, entry) for name, entry in spellings if _is_favoured(name, entry.row)]
    owners = favoured_matches(typed, spellings, favoured)
    if not owners:
        close = listed(nearest(typed, dict.fromkeys(entry.row.name for entry in entries)), "or")
        advice = (
            f"Did you mean {close}?" if close else "Name an action, shot, ammo or effect, such as Vitals."
        )
        raise Refusal(f"There is no rule called “{typed.strip()[:60]}”. {advice}")
    if len(owners) > 1:
        # Rules of one name, in several games, are no doubt either.
        names = favoured_matches(typed, named, [(name, fold(name)) for name, _ in favoured])
        wanted = names[0][1] if len(names) == 1 else find(typed, named, "rule")
    else:
        wanted = fold(owners[0][0])
    found = [entry for entry in entries if wanted in map(fold, _names(entry))]
    # A minor row's whole name must not hide the rule that the same word is short for.
    if all(entry.row.minor for entry in found) and len(shortened := matches(typed, favoured)) == 1:
        found.append(shortened[0][1])
    return Report(title=found[0].row.name, entries=tuple(map(_section, found)), private=True)


def rule_choices(state: ChannelState) -> list[Choice]:
    return [Choice(entry.row.name, entry.what) for entry in _local_first(state)]


def _local_first(state: ChannelState) -> list[RuleEntry]:
    here = state.encounter.rules if state.encounter else ""
    return sorted(rule_entries(), key=lambda entry: (entry.rules != here, entry.row.minor))


def _names(entry: RuleEntry) -> Iterator[str]:
    yield entry.row.name
    yield from entry.row.aliases
    yield from entry.row.whole_names


def _is_favoured(name: str, row: RuleRow) -> bool:
    return not row.minor and name not in row.whole_names


def _section(entry: RuleEntry) -> Section:
    row = entry.row
    lines = (row.numbers(), row.summary, row.ruling and f"Our ruling: {row.ruling}", row.page)
    return Section(f"{row.name} ({RULESETS[entry.rules].name} {entry.what})", tuple(filter(None, lines)))
