"""Format 4 grouped a combatant's fields. Decoding skips unknown keys, so a loss would be silent."""

import json
import shutil
import sqlite3
from contextlib import closing

import lz4.frame
import pytest

from bot.model.step import Memo
from bot.model.stored import unpack
from bot.table.channel import decode_state
from tests.hosting.release import RELEASES
from tests.support.terminal import Terminal

# Every field that moved, none at its default, as formats 2 and 3 stored them.
OLD = {
    "id": 1, "name": "Ghost", "kind": "drone", "recoil": 3,
    "skill_dice": {"pistols": 2}, "techniques": ["Haymaker"], "specializations": ["Revolvers"],
    "spells": ["Heal"], "vision": ["low-light"], "drain_attribute": "charisma",
    "initiative": 17, "carried": -5, "tiebreak": 9, "seizes": 2, "blitzes": 3, "acted": True,
    "delay": "holding", "moved": 7, "sprints": [4], "used_this_turn": ["Lucky Move"],
    "armed": ["soak"], "chances": [["blocked", 2, 8]],
}  # fmt: skip


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def upgrade(path):
    Terminal(path).close()


def stored_states(path):
    return [state for (state,) in sql(path, "SELECT state FROM states ORDER BY depth")]


def as_json(state):
    return json.loads(lz4.frame.decompress(state))


@pytest.fixture(params=["0.1.0", "0.2.0"])
def old(request, tmp_path):
    return shutil.copy(RELEASES / request.param / "sr5.sqlite", tmp_path / "old.db")


def old_encounter(path):
    """The release's own, with OLD in it, in a waiting exchange, and in both forms of a finished one."""
    encounter = as_json(stored_states(path)[-1])["encounter"]
    waiting = encounter["exchanges"][-1]
    waiting["before"]["combatants"] = encounter["combatants"] = {"1": OLD}
    finished = waiting | {"strikes": []}
    return encounter | {"exchanges": [finished, [finished["id"], finished["actors"], finished], waiting]}


def assert_whole(encounter):
    images = [encounter, *(exchange.before for exchange in encounter.exchanges)]
    assert len(images) == 4
    for image in images:
        who = image.combatants[1]
        can, place, done = who.abilities, who.initiative, who.this_turn
        assert (who.name, who.kind, who.recoil) == ("Ghost", "drone", 3)
        assert (can.skill_dice, can.techniques) == ({"pistols": 2}, ("Haymaker",))
        assert (can.specializations, can.spells) == (("Revolvers",), ("Heal",))
        assert (can.vision, can.drain_attribute) == (("low-light",), "charisma")
        assert (place.rolled, place.carried, place.tiebreak) == (17, -5, 9)
        assert (place.seizes, place.blitzes, place.acted, place.delay) == (2, 3, True, "holding")
        assert (done.moved, done.sprints, done.used) == (7, (4,), ("Lucky Move",))
        assert who.declared_edge == ("soak",)
        assert [(each.opening, each.against, each.phase) for each in who.openings] == [("blocked", 2, 8)]


def test_every_moved_field_arrives_in_a_state_deep_in_the_undo_stack(old):
    state = lz4.frame.compress(json.dumps({"encounter": old_encounter(old)}).encode())
    sql(old, "UPDATE states SET state = ? WHERE depth = (SELECT min(depth) FROM states)", state)
    upgrade(old)
    assert_whole(decode_state(stored_states(old)[0]).encounter)


def test_every_moved_field_arrives_in_the_memo_of_an_attack_outside_a_fight(old):
    memo = {"type": "KeptAttack", "id": 5, "user": 1, "encounter": old_encounter(old)}
    sql(old, "INSERT INTO memos VALUES (5, 1, 1e12, ?)", json.dumps(memo).encode())
    upgrade(old)
    ((stored,),) = sql(old, "SELECT memo FROM memos WHERE id = 5")
    assert_whole(unpack(stored, Memo).encounter)


def test_each_state_of_a_recorded_fight_keeps_its_scores(old):
    before = [as_json(state).get("encounter", {}).get("combatants", {}) for state in stored_states(old)]
    scores = [[each.get("initiative") for each in combatants.values()] for combatants in before]
    upgrade(old)
    after = [decode_state(state).encounter for state in stored_states(old)]
    assert any(scores[-1])
    assert scores == [
        [who.initiative.rolled for who in encounter.combatants.values()] if encounter else []
        for encounter in after
    ]


@pytest.mark.parametrize("rules", ["sr2", "newera"])
def test_other_rulesets_are_left_as_they_were(rules, tmp_path):
    path = shutil.copy(RELEASES / "0.2.0" / f"{rules}.sqlite", tmp_path / "old.db")
    before = [as_json(state) for state in stored_states(path)]
    upgrade(path)
    assert [as_json(state) for state in stored_states(path)] == before


def test_a_damaged_row_does_not_stop_the_upgrade(old):
    sql(old, "INSERT INTO states VALUES (99, 0, 0, ?)", b"\xff\xff")
    sql(old, "INSERT INTO memos VALUES (5, 99, 1e12, ?)", b"\xff\xff")
    upgrade(old)
    assert sql(old, "PRAGMA user_version") >= [(4,)]
    assert sql(old, "SELECT state FROM states WHERE channel = 99") == [(b"\xff\xff",)]
