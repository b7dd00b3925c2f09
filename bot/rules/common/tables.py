"""Rule tables: TOML rows, checked against their type and against each other when loaded."""

import tomllib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

import msgspec

from bot.errors import Refusal, TableFault
from bot.model.names import favoured_matches, find, fold
from bot.rules.common.row_fields import Prose, Word, shape_of, unknown, words_in

# The words that a field may hold, or a reader that refuses what it cannot read.
Vocabulary = Collection[str] | Callable[[str], object]


class RuleRow(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="kebab"):
    """Every row has a name, its place in the books and a summary in our own words."""

    # What rules, other rows and stored fights know it by. It never changes.
    id: Prose
    # What people see and type. No rule reads it.
    name: Prose
    page: Prose = ""
    summary: Prose = ""
    # How we read the rule where its text is unclear.
    ruling: Prose = ""
    # Other names that people may type.
    aliases: tuple[Prose, ...] = ()
    # More of those, which give way to any other name unless they are typed in full.
    whole_names: tuple[Prose, ...] = ()
    # All its names give way like that, so that adding the row takes no short name from another.
    minor: bool = False

    @property
    def spellings(self) -> tuple[str, ...]:
        """All that people may type for it."""
        return self.name, self.id, *self.aliases, *self.whole_names

    def is_among(self, stored_ids: Iterable[str]) -> bool:
        """Release 0.2.0 stored names, each of which is its row's id but for case and punctuation."""
        return fold(self.id) in map(fold, stored_ids)

    def numbers(self) -> str:
        """The row's figures on one line, for /rule, autocomplete and the reference pages."""
        return ""


R = TypeVar("R", bound=RuleRow)


class RuleTable(Generic[R]):
    """Rows by id, in file order. `what` names one of them in a refusal."""

    def __init__(self, what: str, rows: Iterable[R], file: str = "") -> None:
        self.what = what
        self.file = file
        self.rows: dict[str, R] = {}
        for row in rows:
            if self.rows.setdefault(row.id, row) is not row:
                raise fault(file, row.id, "", f"Another {what} has this id.")
        self.named = [(row.name, row) for row in self]
        self.named += [(alias, row) for row in self for alias in (row.id, *row.aliases)]
        self.favoured = [(name, row) for name, row in self.named if not row.minor]
        self.named += [(name, row) for row in self for name in row.whole_names]
        # Rows are looked up by name many times in one step, and in each completion.
        self._matches = lru_cache(maxsize=512)(
            lambda typed: favoured_matches(typed, self.named, self.favoured)
        )

    def __getitem__(self, row_id: str) -> R:
        try:
            return self.rows[row_id]
        except KeyError:
            raise self.missing(row_id) from None

    def __contains__(self, row_id: object) -> bool:
        return row_id in self.rows

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows.values())

    def find(self, typed: str, hint: str = "") -> R:
        return self.match(typed) or find(typed, self.named, self.what, hint)

    def match(self, typed: str) -> R | None:
        found = self._matches(typed)
        return found[0][1] if len(found) == 1 else None

    def exactly(self, typed: str) -> R | None:
        return next((row for name, row in self.named if fold(name) == fold(typed)), None)

    def missing(self, row_id: str) -> TableFault:
        return fault(
            self.file, row_id, "", f"The rules need this row. {unknown(row_id, self.what, self.rows)}"
        )


def names_of(rows: Iterable[RuleRow], stored_ids: Iterable[str]) -> list[str]:
    """What to show for these ids."""
    names = {fold(row.id): row.name for row in rows}
    return [names.get(fold(each), each) for each in stored_ids]


# Each ruleset's tables, with the words in their rows that are still to be checked.
_LOADED: dict[str, list[tuple[RuleTable[Any], list[tuple[str, Word]]]]] = defaultdict(list)


def fault(file: str, row_id: str, field: str, problem: str) -> TableFault:
    return TableFault(f"{file}, row [{row_id}]{f', {field}' if field else ''}: {problem}")


@contextmanager
def reading(table: RuleTable[Any], row_id: str, field: str) -> Iterator[None]:
    """What would be refused if a user typed it is a fault of the table that holds it."""
    try:
        yield
    except Refusal as refusal:
        raise fault(table.file, row_id, field, refusal.text) from None


def load_table(package: str, name: str, row_type: type[R], what: str) -> RuleTable[R]:
    """Read `data/<name>.toml`, in which each top-level table is a row under its id."""
    file = f"{package.replace('.', '/')}/data/{name}.toml"
    try:
        written = tomllib.loads((files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise TableFault(f"{file} cannot be read as TOML: {error}.") from None
    rows, references = [], []
    for row_id, fields in written.items():
        if not isinstance(fields, dict) or "id" in fields:
            raise fault(file, row_id, "", "A row's id is its [heading], and its keys come under that.")
        for word in words_in(fields, shape_of(row_type)):
            if word.among is None:
                references.append((row_id, word))
            elif word.text not in word.among:
                raise fault(file, row_id, word.field, unknown(word.text, word.what, word.among))
        try:
            rows.append(msgspec.convert({"id": row_id, **fields}, row_type))
        except msgspec.ValidationError as error:
            problem, _, field = str(error).partition(" - at `$.")
            field = field.removesuffix("`")
            given = f": {fields[field]!r}" if field in fields else ""
            raise fault(file, row_id, field, f"{problem.removesuffix('.')}{given}.") from None
    table = RuleTable(what, rows, file)
    _LOADED[package].append((table, references))
    return table


def check_tables(package: str, vocabularies: Mapping[str, Vocabulary]) -> None:
    """Check each word that names something, in every table that the ruleset has loaded.

    A table's ids are the vocabulary of its `what`. `vocabularies` has those that are kept in code.
    """
    loaded = _LOADED.pop(package)
    known: dict[str, Vocabulary] = {table.what: table.rows for table, _ in loaded} | dict(vocabularies)
    for table, references in loaded:
        for row_id, word in references:
            if word.what not in known:
                raise fault(
                    table.file, row_id, word.field, "Its type must be Prose, or say what it refers_to."
                )
            vocabulary = known[word.what]
            if callable(vocabulary):
                with reading(table, row_id, word.field):
                    vocabulary(word.text)
            elif word.text not in vocabulary:
                raise fault(table.file, row_id, word.field, unknown(word.text, word.what, vocabulary))


def check_procedures(table: RuleTable[Any], row_ids: Iterable[str], ignored: Iterable[str] = ()) -> None:
    """Each row that has a procedure is there, and sets none of the fields that a procedure would ignore."""
    for row in map(table.__getitem__, row_ids):
        for field in ignored:
            if getattr(row, field):
                problem = "This row has a procedure in code, which would ignore that."
                raise fault(table.file, row.id, field.replace("_", "-"), problem)
