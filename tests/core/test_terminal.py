"""The nethits command and the terminal table's own syntax."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.console.prompt import completions

ROOT = Path(__file__).parents[2]


def nethits(*arguments, cwd, stdin=""):
    env = {key: value for key, value in os.environ.items() if not key.startswith("DISCORD_")}
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, cwd=cwd, env=env | {"PYTHONPATH": str(ROOT)}
    )


def test_a_script_goes_on_after_a_refusal_and_then_exits_1(tmp_path):
    script = tmp_path / "script.play"
    script.write_bytes(
        "\ufeff# a comment\r\ndice 6 5\r\n/attack target:X\r\n/roll dice:3#2d6 # why\r\n".encode()
    )
    done = nethits("play", script, "--json", "--seed", 3, cwd=tmp_path)
    refused, rolled = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, refused["ok"], rolled["ok"]) == (1, False, True)
    assert rolled["rolls"][0]["faces"] == [6, 5] and len(rolled["rolls"]) == 3
    assert [path.name for path in tmp_path.iterdir()] == ["script.play"]


def test_the_demo_plays_a_fight_to_its_end(tmp_path):
    done = nethits("demo", cwd=tmp_path)
    assert done.returncode == 0 and "The fight is over" in done.stdout


def test_with_no_token_it_explains_and_opens_the_sample_fight(tmp_path):
    done = nethits(cwd=tmp_path, stdin="/attack target:G1\n")
    assert done.returncode == 0 and "Reset Token" in done.stdout and "attack:" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["run"], "DISCORD_TOKEN"), (["play", "missing.play"], "missing.play")]
)
def test_a_failure_is_one_clear_line(tmp_path, arguments, cause):
    done = nethits(*arguments, cwd=tmp_path)
    assert done.returncode != 0 and len(done.stderr.splitlines()) == 1 and cause in done.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/atack target:G1", "attack"),
        ("/combat strat", "combat start"),
        ("/attack", "needs target"),
        ("/roll dice:5 colour:red", "no option colour"),
        ("/roll dice:5 limit:many", "whole number"),
        ("/roll dice:5 limit:0", "from 1"),
        ("/roll dice:5 private:maybe", "true or false"),
        ("/combat scene light:bright", "partial"),
        ('/roll dice:"5', "quotes"),
        ("dice six", "dice 6 6 5"),
        ("press Nothing", "No live button"),
        ("form a:1", "No form"),
        ("wait long", "2h"),
        ("hello", "/command"),
    ],
)
def test_a_bad_line_names_its_cause(table, text, cause):
    assert cause in table.refused(text)


def test_queued_dice(table):
    table("dice 6 6 6 | 5")
    assert "3 faces" in table.refused("/roll dice:2")
    assert table("/roll dice:4").roll("test")["faces"] == [6, 6, 6, 2]
    assert table("/roll dice:1").roll("test")["faces"] == [5]


def test_the_prompt_completes_commands_options_and_values(table):
    table('/combat start\n/combat add name:"Big Al"')

    def offered(text):
        return [each.text for each in table.run(completions(table.session, text))]

    assert offered("/combat sc") == ["/combat scene"]
    assert offered("/damage am") == ["amount:"]
    assert offered("/damage target:b") == ['"Big Al"']
    assert offered("/combat scene light:d") == ["dim", "dark"]


def test_a_requested_file_is_saved_over_nothing(tmp_path):
    (tmp_path / "fight.md").write_text("mine")
    done = nethits("play", cwd=tmp_path, stdin="/combat start\n/combat log file:markdown\n")
    assert "Saved fight-2.md" in done.stdout and (tmp_path / "fight.md").read_text() == "mine"
    assert "A fight begins" in (tmp_path / "fight-2.md").read_text()
