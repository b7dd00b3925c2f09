"""Rewrites the tables of Markdown, wikis and spreadsheets as the labelled lines that the books print."""

import re
from collections.abc import Iterator
from itertools import groupby

from bot.model.names import fold
from bot.sheets.pasted.bands import CORE
from bot.sheets.pasted.vocabulary import ATTRIBUTES, LABELS

Row = list[str]

DAMAGE = {"dv", "damage", "dmg", "schaden"}
# A weapon's cells that speak for themselves, with no heading before them.
SELF_EVIDENT = {"type", "typ", "category", "class", "skill", "mode", "modes", "modus", "notes", "accessories"}
# The first heading of a table that has a row for each attribute, each skill, or each of some other thing.
STATS = {"", "attribute", "attributes", "attribut", "attr", "stat", "stats", "field", "trait"}
SKILLS = {"skill", "skills", "activeskills", "skillgroup", "group", "fertigkeit"}
THINGS = {
    "item", "gear", "armor", "quality", "augmentation", "cyberware", "bioware", "implant", "power", "spell",
    "vehicle", "drone", "contact", "language", "device", "name",
}  # fmt: skip
RATINGS = {"rating", "rtg", "value", "score", "base", "natural", "level", "rank", "wert", "stufe"}
POOLS = {"pool", "dicepool", "dice", "total", "wurfelpool"}
AUGMENTED = {"augmented", "aug", "modified", "total"}
# Columns that say nothing about a fight.
BOOKKEEPING = {
    "cost", "price", "karma", "avail", "availability", "page", "source", "grade", "capacity", "essence",
    "skillsincluded", "attribute", "attr", "linkedattribute", "category",
}  # fmt: skip
_COLUMNS = RATINGS | POOLS | AUGMENTED | BOOKKEEPING | {"notes", "type", "drain", "effect"}
_UNDERLINE = re.compile(r"[|+: ]*+[-=][-=|+: ]*+")
_CELL_STYLE = re.compile(r'^(?: ?[a-z]++="[^"]*+")++ ?\|')


def without_tables(lines: list[str]) -> list[str]:
    flat = [""]
    for is_table, group in groupby(_rows(lines), key=lambda row: len(row) > 1):
        rows = list(group)
        if not is_table:
            flat += (row[0] for row in rows)
        elif _is_one_weapon(rows):
            flat.append(_one_weapon(flat.pop(), rows))
        else:
            flat += _table(rows, caption=flat[-1])
    return flat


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


def _names(row: Row) -> list[str]:
    return [fold(cell.partition("(")[0]) for cell in row]


def _is_headings(row: Row) -> bool:
    names = _names(row)
    if len(names) < 2 or any(re.search("[0-9]", name) for name in names):
        return False
    if DAMAGE.intersection(names[1:]) or _is_one_character(names):
        return True
    return names[0] in STATS | SKILLS | THINGS and bool(_COLUMNS.intersection(names[1:]))


def _is_one_character(names: list[str]) -> bool:
    """Whether the columns are a character's attributes and totals."""
    stats = [name for name in names if name in ATTRIBUTES or name in LABELS]
    is_a_list = names[0] in STATS | SKILLS | THINGS and names[0] and len(stats) < len(CORE)
    return 2 * len(stats) > len(names) and not (is_a_list and _COLUMNS.intersection(names[1:]))


def _is_one_weapon(rows: list[Row]) -> bool:
    names = {fold(row[0]) for row in rows}
    return all(len(row) == 2 for row in rows) and bool(names & DAMAGE) and names.isdisjoint(ATTRIBUTES)


def _one_weapon(caption: str, rows: list[Row]) -> str:
    """A table of a weapon's numbers, under its name."""
    name, _, kind = caption.strip("#=•-: ").partition("[")
    cells = [(fold(heading), heading, cell) for heading, cell in rows if fold(heading) not in STATS]
    return f"Weapons: {name} [{kind.removesuffix(']')}, {_weapon_numbers(cells)}]"


def _weapon_numbers(cells: list[tuple[str, str, str]]) -> str:
    return ", ".join(
        cell if name in SELF_EVIDENT else f"{heading} {cell}"
        for name, heading, cell in cells
        if name not in BOOKKEEPING - {"category", "capacity"}
    )


def _table(rows: list[Row], caption: str) -> Iterator[str]:
    headings: Row = []
    skills = "Knowledge Skills" if re.search("knowledge|language", caption, re.IGNORECASE) else "Skills"
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        if len(row) == len(below) and _is_headings(row):
            headings = row
        elif len(row) == len(headings):
            yield _under_headings(headings, row, skills)
        else:
            yield _labelled(row)


def _under_headings(headings: Row, row: Row, skills_label: str) -> str:
    names = _names(headings)
    cells = [each for each in zip(names, headings, row, strict=True) if each[2]]
    if DAMAGE.intersection(names):
        return f"Weapons: {row[0]} [{_weapon_numbers(cells[1:])}]"
    if _is_one_character(names):
        # A first column under any other heading holds the name.
        if row[0] and (names[0] in THINGS - {"armor"} or not (names[0] in ATTRIBUTES or names[0] in LABELS)):
            cells[0] = ("name", "Name", row[0])
        return "\n".join(f"{heading}: {cell}" for name, heading, cell in cells if name != "page")
    cells = [each for each in cells[1:] if each[0] not in BOOKKEEPING and each[2].strip("-—")]
    if names[0] in STATS:
        raised = "".join(f" ({cell})" for name, _, cell in cells[1:] if name in AUGMENTED)
        rest = [cell for name, _, cell in cells[1:] if name not in AUGMENTED]
        return "\n• ".join([_labelled([row[0], cells[0][2] + raised] if cells else row[:1]), *rest])
    rating = " ".join(cell for name, _, cell in cells if name in RATINGS)
    others = " ".join(_aside(*each) for each in cells if each[0] not in RATINGS)
    return f"{skills_label + ':' if names[0] in SKILLS else '•'} {row[0]} {rating} {others}"


def _aside(name: str, heading: str, cell: str) -> str:
    if name in POOLS:
        return f"(pool {cell})"
    return f"({cell})" if name.startswith(("spec", "spez", "note", "effect")) else f"({heading} {cell})"


def _labelled(row: Row) -> str:
    cells = [cell for cell in row if cell]
    if len(cells) == 2 and not re.search("[0-9:]", cells[0]):
        return f"• {cells[0]}: {cells[1]}"
    # The bar keeps a dash or a bracket from joining the value before it.
    return " | ".join(cells)
