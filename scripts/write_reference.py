"""Writes docs/reference.md from the rule tables: `python -m scripts.write_reference`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from bot.resolver.reference import rule_entries
from bot.resolver.rulesets import RULESETS
from bot.rules.common.tables import RuleRow

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
COMMAND = "python -m scripts.write_reference"
HEADINGS = ("Name", "Numbers", "Summary", "Ruling", "Page")
INTRODUCTION = f"""# Rules reference

Every row of the tables that the bot plays by. `/rule name:…` shows the same rows in play.
This page is generated: change the tables under `bot/rules/*/data/`, then run `{COMMAND}`."""


def reference_page() -> str:
    contents, sections = [], []
    for rules, entries in groupby(rule_entries(), key=lambda entry: entry.rules):
        game, links = RULESETS[rules].name, []
        sections.append(f"## {game}")
        for what, table in groupby(entries, key=lambda entry: entry.what):
            links.append(f"[{what}](#{_anchor(f'{game}: {what}')})")
            sections += [f"### {game}: {what}", "\n".join(_table([entry.row for entry in table]))]
        contents.append(f"- **{game}:** {', '.join(links)}")
    return "\n\n".join([INTRODUCTION, "\n".join(contents), *sections]) + "\n"


def _table(rows: list[RuleRow]) -> Iterator[str]:
    """Columns that no row fills are left out."""
    cells = [(row.name, row.numbers(), row.summary, row.ruling, row.page) for row in rows]
    filled = [column for column in range(len(HEADINGS)) if any(line[column] for line in cells)]
    for line in (HEADINGS, ("---",) * len(HEADINGS), *cells):
        yield "| " + " | ".join(line[column].replace("|", "\\|") for column in filled) + " |"


def _anchor(heading: str) -> str:
    return "".join(c for c in heading.lower() if c.isalnum() or c in " -").replace(" ", "-")


if __name__ == "__main__":
    PAGE.write_text(reference_page(), encoding="utf-8", newline="\n")
