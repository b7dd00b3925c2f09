"""No rule reads a row's display name."""

import json
import os
import subprocess
import sys

import pytest

from tests.tables.conftest import PROJECT

# NETHITS_FIGHTS=20 pytest tests/tables/test_renaming.py looks further.
FIGHTS = int(os.environ.get("NETHITS_FIGHTS", "1"))


def transcript(*arguments):
    command = [sys.executable, "-m", "tests.tables.transcript", *arguments]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("seed", range(FIGHTS))
@pytest.mark.parametrize("rules", ["sr5", "sr2", "newera"])
def test_with_every_row_renamed_the_rolls_and_the_options_are_the_same(rules, seed):
    usual, renamed = transcript(rules, str(seed)), transcript(rules, str(seed), "renamed")
    for before, after in zip(usual, renamed, strict=True):
        assert before["seen"] == after["seen"], f"{before['line']}\n{before['text']}\n{after['text']}"
    assert sum("Zq" in each["text"] for each in renamed) > 20
    assert sum(bool(each["seen"]["rolls"]) for each in usual) > 10
    assert sum(bool(each["seen"].get("offered")) for each in usual) > 5
