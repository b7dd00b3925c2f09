"""The docs stay true: their examples run, their links lead somewhere, and they list every command."""

import re
from pathlib import Path

import pytest

from bot.console.commands import all_commands
from bot.rules.newera.characters import stat_line as newera_combatants
from bot.rules.newera.characters import weapon_line as newera_weapons
from bot.rules.sr2.chase import stats as chase_vehicles
from bot.rules.sr2.fight import stats as sr2_combatants
from bot.rules.sr2.fight import weapons as sr2_weapons
from bot.rules.sr5.characters import stat_line as sr5_combatants
from bot.rules.sr5.characters import weapon_line as sr5_weapons
from bot.store.formats import migrations

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = {
    f"{page.stem}-{number}": script
    for page in PAGES
    for number, script in enumerate(
        re.findall(r"^```play\n(.*?)^```", page.read_text("utf-8"), re.M | re.S), 1
    )
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_plays_and_shows_what_it_says(table, name):
    """`#> text` in a script is something that the card of the line before must show."""
    card = ""
    for text in map(str.strip, EXAMPLES[name].splitlines()):
        if text.startswith("#>"):
            assert text.removeprefix("#>").strip() in card
        elif text and (result := table(text)):
            card = "\n".join([result.text, *result.buttons])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_find_them(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    for name, anchor in links:
        assert anchor in anchors(page.parent / (name or page.name))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_commands_page_lists_every_command_and_option():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for name, command in all_commands().items():
        assert f"`/{name}`" in page
        options = [each.display_name for each in command.parameters]
        assert [option for option in options if not re.search(rf"[`\[ ]{option}[`\]: ]", page)] == [], name


@pytest.mark.parametrize(
    ("heading", "module"),
    [
        ("Shadowrun 5 combatants", sr5_combatants),
        ("Shadowrun 5 weapons", sr5_weapons),
        ("Shadowrun 2 combatants", sr2_combatants),
        ("Shadowrun 2 weapons", sr2_weapons),
        ("Chase vehicles", chase_vehicles),
        ("NewEra combatants", newera_combatants),
        ("NewEra weapons", newera_weapons),
    ],
)
def test_the_stat_lines_page_has_a_row_for_every_key_and_no_other(heading, module):
    page = (ROOT / "docs" / "stat-lines.md").read_text("utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    # Keys stand in the first column, and in the table of skill groups in both.
    meanings, _, skills = section.partition("| Group | Skills |")
    listed = " ".join([*re.findall(r"^\| (`.*?) \|", meanings, re.M), skills])
    assert set(" ".join(re.findall(r"`(.*?)`", listed)).split()) == set(module.READER.keys)


def test_the_hosting_page_gives_todays_database_format():
    assert f"Today's format is {len(migrations())}," in (ROOT / "docs" / "hosting.md").read_text("utf-8")


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest$", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert command in (ROOT / ".ci" / "run").read_text()
