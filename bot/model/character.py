"""A saved character. Its format is a promise to users, so it is written in stat keys, not in our types."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

FORMAT = 1
FORMAT_KEY = "nethits-character"
UNSTATED_RULES = "sr5"
MAX_REMARKS, LONGEST_REMARK = 60, 200

Remark = Annotated[str, Meta(max_length=LONGEST_REMARK)]
Remarks = Annotated[tuple[Remark, ...], Meta(max_length=MAX_REMARKS)]


class Sheet(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """A person or a vehicle. A key that is left out has its default: unhurt, and fully loaded."""

    name: str
    stats: dict[str, int | str] = field(default_factory=dict)
    weapons: dict[str, dict[str, int | str]] = field(default_factory=dict)
    in_hand: str = ""
    vehicles: dict[str, "Sheet"] = field(default_factory=dict)


class Source(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """What the imported file said beside the numbers, and what could not be taken from it."""

    format: Remark = "typed"
    chummer_version: Remark | None = None
    metatype: Remark = ""
    metavariant: Remark = ""
    techniques: Remarks = ()
    unread: Remarks = ()
    assumed: Remarks = ()


class Character(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int = field(name=FORMAT_KEY, default=FORMAT)
    # Left out for Shadowrun 5, so that its exports read in every release.
    game: str | UnsetType = field(name="rules", default=UNSET)
    sheet: Sheet
    # The sheet as its file gave it. Where `sheet` differs, the next import keeps that.
    imported: Sheet | None = None
    source: Source = Source()

    @property
    def rules(self) -> str:
        """The id of the ruleset whose stat keys these are."""
        return UNSTATED_RULES if self.game is UNSET else self.game


def character_of(rules: str, sheet: Sheet) -> Character:
    return Character(game=UNSET if rules == UNSTATED_RULES else rules, sheet=sheet)


def part_named(sheet: Sheet, name: str) -> Sheet | None:
    """The character itself, or one of its vehicles."""
    return sheet if name == sheet.name else sheet.vehicles.get(name)


def with_part(sheet: Sheet, part: Sheet) -> Sheet:
    if part.name == sheet.name:
        return replace(part, vehicles=sheet.vehicles)
    return replace(sheet, vehicles=sheet.vehicles | {part.name: part})


def merged(base: Sheet, winner: Sheet, other: Sheet) -> Sheet:
    """The changes that two sheets each made to `base`. Where both changed a value, `winner` has its way."""
    trees = (msgspec.to_builtins(each) for each in (base, winner, other))
    return msgspec.convert(_merge(*trees), Sheet)


def _merge(base: Any, winner: Any, other: Any) -> Any:
    """None stands for a key that is left out. A weapon or vehicle that either side removed is gone."""
    if isinstance(winner, dict) and isinstance(other, dict):
        values = {
            key: _merge((base or {}).get(key), winner.get(key), other.get(key)) for key in other | winner
        }
        return {key: value for key, value in values.items() if value is not None}
    if isinstance(base, dict):
        return None
    return other if winner == base else winner
