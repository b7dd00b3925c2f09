"""What worked in a recorded release still works. Additions are free."""

import json
import shutil
from contextlib import closing
from math import inf

import pytest

from tests.hosting.release import RELEASES, UPGRADE, command_tree, json_keys, standing
from tests.support.terminal import Terminal

TREES = sorted(RELEASES.glob("*/commands.json"))
SCENES = sorted(RELEASES.glob("*/*.play"))


def name_of(path):
    return f"{path.parent.name}-{path.stem}"


def read(path):
    return json.loads(path.read_text("utf-8"))


def breakages(old_tree, new_tree):
    for command, old_options in old_tree.items():
        if command not in new_tree:
            yield f"/{command} is gone"
            continue
        options = new_tree[command]
        for name, option in options.items():
            if option.get("required") and not old_options.get(name, {}).get("required"):
                yield f"/{command} now requires {name}"
        for name, old in old_options.items():
            if name not in options or not takes_as_much(options[name], old):
                yield f"/{command} {name} takes less than it did"


def takes_as_much(new, old):
    return (
        new["type"] == old["type"]
        and new.get("min", -inf) <= old.get("min", -inf)
        and new.get("max", inf) >= old.get("max", inf)
        and ("choices" not in new or ("choices" in old and set(old["choices"]) <= set(new["choices"])))
    )


def cut_to(shape, value):
    """`value` without the keys that were added since `shape` was recorded."""
    if isinstance(shape, dict) and isinstance(value, dict):
        return {key: cut_to(shape[key], value[key]) for key in shape if key in value}
    return value


def test_a_release_is_recorded():
    assert TREES and SCENES


@pytest.mark.parametrize("tree", TREES, ids=name_of)
def test_every_command_still_takes_what_it_took(tree):
    assert list(breakages(read(tree), command_tree())) == []


def test_the_comparison_tells_breakages_from_additions():
    number = {"type": "integer", "max": 9}
    old = {"roll": {"limit": number}}
    assert not list(breakages(old, {"roll": {"limit": {"type": "integer"}, "edge": number}, "new": {}}))
    for options in ({}, {"limit": number | {"max": 8}}, {"limit": number, "edge": {"required": True}}):
        assert list(breakages(old, {"roll": options}))
    assert list(breakages(old, {}))


@pytest.mark.parametrize("scene", SCENES, ids=name_of)
def test_every_json_key_is_still_there_with_its_type(scene, table):
    today = json_keys(table, scene.read_text("utf-8").partition(UPGRADE)[0])
    assert [key for key in read(scene.with_suffix(".json"))["keys"] if key not in today] == []


@pytest.mark.parametrize("stored", sorted(RELEASES.glob("*/sr5.sqlite")), ids=name_of)
def test_a_stored_attack_that_had_finished_can_still_take_edge(stored, tmp_path):
    shutil.copy(stored, tmp_path / "old.db")
    with closing(Terminal(tmp_path / "old.db")) as table:
        # The scene's burst rolled 2 hits, and Second Chance keeps them.
        assert table("dice 5\n@alice /edge use:second chance").roll("attack")["hits"] == 2 + 1


@pytest.mark.parametrize("scene", SCENES, ids=name_of)
def test_a_stored_fight_opens_as_it_was_and_plays_on(scene, tmp_path):
    recorded = read(scene.with_suffix(".json"))["standing"]
    shutil.copy(scene.with_suffix(".sqlite"), tmp_path / "old.db")
    with closing(Terminal(tmp_path / "old.db")) as table:
        assert cut_to(recorded, json.loads(json.dumps(standing(table)))) == recorded
        assert table.state.encounter.prompts
        assert table(scene.read_text("utf-8").partition(UPGRADE)[2]).combatants == {}
