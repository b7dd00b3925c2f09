"""Rewrites the tables of Markdown, wikis and spreadsheets as the labelled lines that the books print."""

import re
from collections.abc import Iterator
from itertools import groupby

from bot.model.names import fold
from bot.sheets.pasted.vocabulary import ATTRIBUTES, LABELS

Row = list[str]

DAMAGE = {"dv", "damage", "dmg", "schaden"}
# A weapon's cells that speak for themselves, with no heading before them.
SELF_EVIDENT = {"type", "typ", "category", "class", "skill", "mode", "modes", "modus", "notes", "accessories"}
SKILL = {"skill", "skills", "activeskills", "fertigkeit"}
POOL = {"pool", "dicepool", "dice", "total", "wurfelpool"}
AUGMENTED = {"augmented", "aug", "modified", "total"}
# Headings that say only that a column holds names or values.
GENERIC = {
    "", "attribute", "attributes", "attribut", "attr", "stat", "stats", "field", "item", "trait", "value",
    "wert", "rating", "score", "base", "natural", "stufe", *AUGMENTED,
}  # fmt: skip
_UNDERLINE = re.compile(r"[|+: ]*+[-=][-=|+: ]*+")
_CELL_STYLE = re.compile(r'^(?: ?[a-z]++="[^"]*+")++ ?\|')


def without_tables(lines: list[str]) -> Iterator[str]:
    for is_table, group in groupby(_rows(lines), key=lambda row: len(row) > 1):
        if is_table:
            yield from _table(list(group))
        else:
            yield from (row[0] for row in group)


def _rows(lines: list[str]) -> Iterator[Row]:
    """Each line as its cells. A line that is in no table is one cell."""
    remaining = iter(lines)
    underlined = False
    for line in remaining:
        bare = line.strip()
        if bare.startswith("{|"):
            yield from _wiki_rows(remaining)
        elif bare.startswith("{{") or bare == "}}":
            yield from ([field] for field in bare.removesuffix("}}").split("|")[1:])
        elif "|" in bare and _UNDERLINE.fullmatch(bare):
            underlined = True
        elif bare.startswith("|") or (underlined and "|" in bare) or _is_headings(bare.split("|")):
            inside = bare.replace("||~", "|").replace("||", "|") if bare.startswith("||") else bare
            yield _cells(inside.removeprefix("|").removesuffix("}}").removesuffix("|").split("|"))
        else:
            underlined = False
            yield _cells(line.split("\t")) if "\t" in bare and not bare.startswith("•") else [bare]


def _wiki_rows(lines: Iterator[str]) -> Iterator[Row]:
    """Up to the table's end. A row's cells may share a line or have one each."""
    row: Row = []
    for line in map(str.strip, lines):
        if line.startswith(("|-", "|}")):
            if row:
                yield _cells(row)
            row = []
            if line.startswith("|}"):
                return
        elif line.startswith(("|", "!")):
            cells = re.split(r"\|\||!!", line[1:].removeprefix("+"))
            row += [_CELL_STYLE.sub("", cell) for cell in cells]
        elif row:
            row[-1] += f"\n{line}"
    if row:
        yield _cells(row)


def _cells(texts: list[str]) -> Row:
    return [text.strip() for text in texts]


def _is_headings(row: Row) -> bool:
    names = [fold(cell.partition("(")[0]) for cell in row if cell.strip()]
    if len(names) < 2 or any(re.search("[0-9]", name) for name in names):
        return False
    if DAMAGE.intersection(names) or set(names) <= GENERIC | SKILL | POOL:
        return True
    if names[0] in SKILL:
        return bool((GENERIC | POOL).intersection(names))
    return 2 * sum(name in ATTRIBUTES or name in LABELS for name in names) > len(names)


def _table(rows: list[Row]) -> Iterator[str]:
    headings: Row = []
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        if _is_headings(row) and len(row) == len(below):
            headings = row
        elif len(row) == len(headings):
            yield _under_headings(headings, row)
        else:
            yield _labelled(row)


def _under_headings(headings: Row, row: Row) -> str:
    names = [fold(heading) for heading in headings]
    cells = [each for each in zip(names, headings, row, strict=True) if each[2]]
    if DAMAGE.intersection(names):
        fields = (cell if name in SELF_EVIDENT else f"{heading} {cell}" for name, heading, cell in cells[1:])
        return f"Weapons: {row[0]} [{', '.join(fields)}]"
    if names[0] in SKILL:
        return _skill_row(names, row)
    if set(names) <= GENERIC:
        if len(row) == 3 and names[2] in AUGMENTED and row[2].isdecimal():
            return f"{row[0]}: {row[1]} ({row[2]})"
        return _labelled(row)
    # A first column under any other heading holds the name.
    if row[0] and names[0] not in ATTRIBUTES and names[0] not in LABELS:
        cells[0] = ("name", "Name", row[0])
    return "\n".join(f"{heading}: {cell}" for _, heading, cell in cells)


def _skill_row(names: list[str], row: Row) -> str:
    cells = [(name, cell) for name, cell in zip(names[1:], row[1:], strict=True) if cell.strip("-—")]
    parts = [
        f"(pool {cell})" if name in POOL else f"({cell})" if name.startswith("spe") else cell
        for name, cell in cells
        if not name.startswith(("attr", "linked"))
    ]
    return f"Skills: {row[0]} {' '.join(parts)}"


def _labelled(row: Row) -> str:
    cells = [cell for cell in row if cell]
    if len(cells) == 2 and not re.search("[0-9:]", cells[0]):
        return f"• {cells[0]}: {cells[1]}"
    # The bar keeps a dash or a bracket from joining the value before it.
    return " | ".join(cells)
