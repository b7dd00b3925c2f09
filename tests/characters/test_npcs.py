"""A GM's saved NPCs."""

import json
from pathlib import Path

import pytest

from bot.table import npcs

FILES = Path(__file__).parent / "files"


def test_an_npc_is_no_character_and_never_the_active_one(table):
    table('/npc create name:Boss stats:"body=7"')
    assert "Boss" not in table("/character list").text
    table("/combat start")
    assert "no saved character" in table.refused("/combat join")
    table("/character create name:Ghost\n/npc create name:Thug")
    assert list(table("/combat join").combatants) == ["Ghost"]


def test_it_is_a_template_before_a_character_of_its_name(table):
    table('/character create name:Boss stats:"body=2"\n/character create name:Ghost stats:"body=4"')
    table('/npc create name:Boss stats:"body=7"\n/combat start')
    assert table("/combat add name:B template:boss").of("B")["body"] == 7
    assert table("/combat add name:G template:ghost").of("G")["body"] == 4
    assert "Boss" not in table.complete("combat add", "template", user="alice")


def test_a_name_already_saved_is_refused_with_the_way_out(table):
    table('/npc create name:Boss stats:"body=7"')
    assert "already have an NPC called Boss" in table.refused('/npc create name:boss stats:"body=3"')
    assert table("/npc show name:Boss").sheet["attributes"]["body"] == 7
    assert table("press Replace it").sheet["attributes"]["body"] == 3


def test_changing_renaming_and_deleting(table):
    table("/npc create name:Boss\n/npc create name:Thug")
    assert "already have" in table.refused("/npc set name:Thug rename:Boss")
    table('/npc set name:Thug rename:Goon stats:"body=6"')
    assert table.complete("npc show", "name") == ["Boss", "Goon"]
    assert "Boss" not in table("/npc list name:goo").text
    assert "goon.nethits.json" in table("/npc delete name:Goon").files
    assert "no saved NPC" in table.refused("/npc show name:Goon")


def test_a_file_and_a_pasted_block_become_npcs(table):
    table(f'/npc import file:"{FILES / "moth.chum5"}" name:Moth')
    block = (FILES / "warden.txt").read_text().replace("\n", " ").replace('"', "")
    if table(f'/npc import\nform text:"{block}" name:Warden').has_button("Save as an NPC"):
        table("press Save as an NPC")
    assert table.complete("npc show", "name") == ["Moth", "Warden"]
    assert table.complete("character show", "name") == []


@pytest.mark.parametrize("rules", ["sr2", "newera"])
def test_another_games_npc_can_lie_in_wait(table, rules):
    table(f'/npc create name:Boss stats:"strength=9" rules:{rules}\n/combat start rules:{rules}')
    table("/combat add name:B template:Boss unseen:true")
    (boss,) = table.state.encounter.unseen.values()
    assert boss.stat("strength") == 9


def test_the_limit_is_500(table):
    for number in range(500):
        table(f"/npc create name:N{number}")
    assert "500 NPCs" in table.refused("/npc create name:More")
    assert f"And {500 - npcs.MOST_LISTED} more" in table("/npc list").text
    assert "N499" in table("/combat start\n/combat add name:N499 template:N499").combatants


def test_data_exports_and_deletes_them(table):
    table("/npc create name:Boss")
    exported = json.loads(table("/data export").files["nethits-data.json"])
    assert [each["sheet"]["name"] for each in exported["npcs"]] == ["Boss"]
    table("/data delete\npress Delete my data")
    assert "none yet" in table("/npc list").text
