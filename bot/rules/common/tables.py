"""Rule tables: TOML rows, checked against their type when loaded."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.resources import files
from typing import Generic, TypeVar

import msgspec

from bot.model.names import find, matches


class RuleRow(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="kebab"):
    """Every row has a name, its place in the books and a summary in our own words."""

    id: str
    name: str
    page: str = ""
    summary: str = ""
    ruling: str = ""
    aliases: tuple[str, ...] = ()

    def numbers(self) -> str:
        """The row's figures on one line, for /rule, autocomplete and the reference pages."""
        return ""


R = TypeVar("R", bound=RuleRow)


class RuleTable(Generic[R]):
    """Rows by id, in file order. `what` names one of them in a refusal."""

    def __init__(self, what: str, rows: Iterable[R]) -> None:
        self.what = what
        self.rows: dict[str, R] = {}
        for row in rows:
            if self.rows.setdefault(row.id, row) is not row:
                raise ValueError(f"two {what} rows have the id {row.id}")
        self.named = [(row.name, row) for row in self]
        self.named += [(alias, row) for row in self for alias in (row.id, *row.aliases)]
        # Rows are looked up by name many times in one step, and in each completion.
        self._matches = lru_cache(maxsize=512)(lambda typed: matches(typed, self.named))

    def __getitem__(self, row_id: str) -> R:
        return self.rows[row_id]

    def __contains__(self, row_id: object) -> bool:
        return row_id in self.rows

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows.values())

    def find(self, typed: str, hint: str = "") -> R:
        return self.match(typed) or find(typed, self.named, self.what, hint)

    def match(self, typed: str) -> R | None:
        found = self._matches(typed)
        return found[0][1] if len(found) == 1 else None


def load_table(package: str, name: str, row_type: type[R], what: str) -> RuleTable[R]:
    """Read `data/<name>.toml`, in which each top-level table is a row under its id."""
    text = (files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8")
    rows = [msgspec.convert({"id": key, **row}, row_type) for key, row in tomllib.loads(text).items()]
    return RuleTable(what, rows)
