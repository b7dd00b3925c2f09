"""A mistake in a table stops the start, and says where it is."""

import sys
import tomllib
from copy import deepcopy
from importlib import import_module
from importlib.resources import files

import pytest

import bot.resolver.rulesets  # noqa: F401 (loads every table)
from bot.errors import TableFault
from bot.rules.common import tables

RULESETS = ("sr5", "sr2", "newera")
# Text that is only shown or typed. All other text in a table names something.
FOR_PEOPLE = {
    "whole-names",
    "name", "page", "called", "summary", "ruling", "aliases", "value", "regions", "gm-call", "comes-from",
    "gist", "paired", "way-out", "verb", "level",
}  # fmt: skip
NEW_ROW = '[mine]\nname = "Mine"\n'


@pytest.mark.parametrize(
    ("table", "row", "said"),
    [
        ("sr5/shots", 'needs = ["persn"]', "needs: There is no need “persn”. The nearest is “person”."),
        (
            "sr5/shots",
            'on-hit = "disarmm"',
            "on-hit: There is no procedure “disarmm”. The nearest is “disarm”.",
        ),
        (
            "sr5/shots",
            'ammo-types = ["gell"]',
            "ammo-types: There is no ammo type “gell”. The nearest is “gel”.",
        ),
        (
            "sr5/shots",
            'effects = [{ effect = "winded", test = "bod+willpower" }]',
            "effects.test: There is no attribute “bod”. The nearest is “body”.",
        ),
        ("sr5/shots", "modifer = -2", "There is no key “modifer”. The nearest is “modifier”."),
        ("sr5/shots", 'modifier = "-2"', "modifier: Expected `int`, got `str`: '-2'."),
        ("sr5/acts", "", "missing required field `cost`"),
        ("sr2/acts", "cost = 3", "cost: Invalid enum value 3"),
        (
            "newera/weapons",
            'type = "slasing"',
            "There is no damage type “slasing”. The nearest is “slashing”.",
        ),
    ],
)
def test_a_typo_stops_the_start_with_one_line(edited, table, row, said):
    edited.edit(table, "", NEW_ROW + row)
    done = edited.run("-m", "bot", "play")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert line.startswith(f"nethits: bot/rules/{table.replace('/', '/data/')}.toml, row [mine]")
    assert said in line


@pytest.mark.parametrize("command", [[], ["doctor"]])
def test_every_start_is_stopped_alike(edited, command):
    edited.edit("sr5/shots", "", NEW_ROW + 'needs = ["persn"]')
    done = edited.run("-m", "bot", *command)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == (
        "nethits: bot/rules/sr5/data/shots.toml, row [mine], needs: "
        "There is no need “persn”. The nearest is “person”.\n"
    )


@pytest.mark.parametrize(
    ("table", "old", "new", "said"),
    [
        ("sr5/acts", "[take-aim]", "[take-aim", "acts.toml cannot be read as TOML: Expected ']'"),
        ("sr5/acts", "[take-aim]", "[take-aimm]", "row [take-aim]: The rules need this row."),
        ("sr5/acts", "[take-aim]", '[take-aim]\nputs-on = ["prone"]', "puts-on: This row has a procedure"),
        (
            "sr2/weapons",
            "[unarmed]",
            '[unarmed]\nname = "Fists"\nstats = "damage=x"\n[old]',
            "[unarmed], stats",
        ),
    ],
)
def test_a_spoiled_row_stops_the_start(edited, table, old, new, said):
    edited.edit(table, old, new)
    (line,) = edited.run("-m", "bot", "play").stderr.splitlines()
    assert said in line


def loaded_tables(package):
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(package)]
    found = (each for module in modules for each in vars(module).values())
    return {each.file.split("/")[-1]: each for each in found if isinstance(each, tables.RuleTable)}


def spoilings(value, path=()):
    """Each way to spoil one key or word: its path, and the value with that one spoiled."""
    if isinstance(value, str):
        yield path, "{zz}" if "{}" in value else f"zz{value}"
    elif isinstance(value, list):
        for index, item in enumerate(value):
            for where, spoiled in spoilings(item, path):
                yield where, [*value[:index], spoiled, *value[index + 1 :]]
    elif isinstance(value, dict):
        for key, item in value.items():
            # A natural weapon's key is its name.
            if path != ("natural",):
                yield (*path, "a key"), {(f"zz{key}" if each == key else each): value[each] for each in value}
            if key not in FOR_PEOPLE:
                for where, spoiled in spoilings(item, (*path, key)):
                    yield where, value | {key: spoiled}


@pytest.mark.parametrize(
    ("rules", "file"),
    [(rules, each.name) for rules in RULESETS for each in (files(f"bot.rules.{rules}") / "data").iterdir()],
)
def test_every_field_that_names_something_is_checked(monkeypatch, rules, file):
    package = f"bot.rules.{rules}"
    everything = loaded_tables(package)
    table = everything[file]
    vocabularies = {each.what: each.rows for each in everything.values() if each.file}
    vocabularies |= import_module(f"{package}.table_check").VOCABULARIES
    written = tomllib.loads((files(package) / "data" / file).read_text(encoding="utf-8"))

    def load(row_id, row):
        monkeypatch.setattr(tomllib, "loads", lambda _: {row_id: deepcopy(row)})
        tables.load_table(package, file.removesuffix(".toml"), type(table[row_id]), table.what)
        tables.check_tables(package, vocabularies)

    one_of_each = {
        path: (row_id, spoiled) for row_id, row in written.items() for path, spoiled in spoilings(row)
    }
    assert one_of_each
    for row_id, spoiled in one_of_each.values():
        load(row_id, written[row_id])
        with pytest.raises(TableFault, match=rf"(?i)/{file}, row \[{row_id}\].*zz"):
            load(row_id, spoiled)


def test_a_text_field_must_say_what_it_names(monkeypatch):
    class CarelessRow(tables.RuleRow, frozen=True, kw_only=True):
        leaves: str = ""

    monkeypatch.setattr(tomllib, "loads", lambda _: {"mine": {"name": "Mine", "leaves": "prone"}})
    tables.load_table("bot.rules.sr5", "acts", CarelessRow, "action")
    with pytest.raises(TableFault, match="leaves: Its type must be Prose, or say what it refers_to"):
        tables.check_tables("bot.rules.sr5", {})
