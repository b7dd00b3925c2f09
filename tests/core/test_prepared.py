"""Prepared encounters."""

import json

import pytest
from msgspec.structs import replace

from bot.cards.brief import brief
from bot.model.encounter_requests import SaveEncounter
from bot.model.requests import AddCombatant, StartCombat
from tests.support.taps import Screen

every_game = pytest.mark.parametrize("rules", ["sr5", "sr2", "newera"])


def prepare(table, rules="sr5", more=""):
    table(f"""
        /combat start rules:{rules}
        /combat add name:Ann player:@alice
        /combat add name:Guard count:2 stats:"strength=7"
        /combat add name:Boss
        /combat add name:Sniper unseen:true
        /combat settings name:npcs value:open
        {more}
        /encounter save name:"Dock ambush"
        /combat end
    """)


@every_game
def test_loading_starts_the_fight_with_the_npcs_and_settings(stored_table, rules):
    prepare(stored_table, rules)
    stored_table.restart()
    line = stored_table("/encounter load name:dock")
    assert {name: who["unseen"] for name, who in line.combatants.items()} == {
        "Guard1": False,
        "Guard2": False,
        "Boss": False,
        "Sniper": True,
    }
    assert line.of("Guard2")["strength"] == 7
    assert (stored_table.state.rules, stored_table.state.encounter.settings) == (rules, {"npcs": "open"})
    stored_table("/combat next\n/attack as:Sniper target:Boss")


def test_the_channel_learns_neither_its_name_nor_who_is_unseen(table):
    prepare(table)
    played = table.run(table.session.play("/encounter load name:dock"))
    public = [each for each in played.reports if not each.private]
    assert public and all(each.discreet for each in public)
    text = " ".join(brief(each).text for each in public) + table("@alice /combat log").text
    assert "Guard1" in text and "Sniper" not in text and "ambush" not in text


@every_game
def test_reinforcements_are_numbered_on_and_roll_initiative(table, rules):
    prepare(table, rules, "/combat next")
    table("/encounter load name:dock\n/combat settings name:npcs value:hidden\n/combat next")
    line = table("/encounter load name:dock")
    assert list(line.combatants)[4:] == ["Guard3", "Guard4", "Boss2", "Sniper2"]
    assert all(who["score"] is not None for who in line.combatants.values())
    assert table.state.encounter.settings["npcs"] == "hidden"
    assert len(table("/combat undo").combatants) == 4


def test_the_scene_and_a_driver_come_along_and_a_rolled_score_does_not(table):
    van = '/combat add name:Van stats:"kind=vehicle driver=Boss"'
    prepare(table, more=f"{van}\n/combat scene light:dim\n/combat next")
    line = table("/combat start\n/encounter load name:dock")
    assert line.of("Boss")["score"] is None
    assert "dim" in table("/combat status").text.lower()
    ids = {who.name: who for who in table.state.encounter.combatants.values()}
    assert ids["Van"].driver == ids["Boss"].id


def test_one_saved_in_a_direct_message_loads_in_a_server(table):
    for request in (StartCombat(), AddCombatant(name="Thug"), SaveEncounter("Alley")):
        call = replace(table.session.call(table.gm), channel=77, server=0, manager=False)
        assert table.run(table.session.table.play(call, request)).ok
    assert list(table("/encounter load name:alley").combatants) == ["Thug"]


def test_loading_from_the_opening_card(table):
    prepare(table)
    page = Screen.after(table, "/combat start").press("Opposition").press("Prepared")
    assert "Boss" in page.pick("One of your", "Dock ambush").line.combatants


def test_a_saved_npc_is_among_the_opposition(table):
    table('/npc create name:Boss stats:"body=7"')
    page = Screen.after(table, "/combat start").press("Opposition")
    assert page.pick("Who", "Boss").press("Add 1").line.of("Boss")["body"] == 7


def test_bad_input_gets_the_reason_and_the_way_out(table):
    assert "/encounter save" in table.refused("/encounter load name:dock")
    assert "no fight here" in table.refused("/encounter save name:X")
    prepare(table)
    assert "Dock ambush" in table.refused("/encounter load name:duck")
    table("/combat start rules:sr2")
    assert "no NPCs" in table.refused("/encounter save name:X")
    assert "is for Shadowrun 5" in table.refused("/encounter load name:dock")
    assert "Only the GM" in table.refused("@alice /encounter save name:X")
    table("/combat add name:Thug")
    assert "already have" in table.refused('/encounter save name:"dock ambush"')
    assert "Guard ×2" in table("/encounter list").text
    table("press Replace it")
    assert "Thug (Shadowrun 2)" in table("/encounter list").text
    assert "none yet" in table("@alice /encounter list").text


def test_the_limits(table):
    table("/combat start\n/combat add name:G count:51\n/encounter save name:Horde")
    assert "at most 100 combatants" in table.refused("/encounter load name:Horde")
    table("/combat remove name:G\n/combat add name:Thug")
    for number in range(99):
        table(f"/encounter save name:E{number}")
    assert "100 encounters" in table.refused("/encounter save name:More")


def test_deleting_can_be_taken_back_and_data_covers_them(table):
    prepare(table)
    table("/encounter delete name:dock")
    assert table.complete("encounter load", "name") == []
    table("press Bring it back")
    exported = json.loads(table("/data export").files["nethits-data.json"])
    assert [each["name"] for each in exported["encounters"]] == ["Dock ambush"]
    table("/data delete\npress Delete my data")
    assert table.complete("encounter load", "name") == []


def test_the_map_comes_along_with_everyone_on_their_square(table):
    prepare(table, more="/map new size:20x20\n/map place name:Boss at:C4\n/map place name:Sniper at:R18")
    line = table("/encounter load name:dock")
    assert (line.of("Boss")["at"], line.of("Sniper")["at"]) == ("C4", "R18")
    assert "Sniper" in table("/map show").text
    (posted,) = table.run(table.session.play("/map show public:true")).reports
    assert "Sniper" not in table("@alice /map show").text + brief(posted).text
    line = table("/encounter load name:dock")
    assert line.of("Boss2")["at"] not in (None, "C4")
    table('/weapon add as:Sniper name:"Ares Predator V"')
    assert table("/attack as:Sniper target:Boss weapon:predator").of("Sniper")["at"] == "R18"


def test_the_fight_that_a_load_opens_offers_to_bring_the_party(table):
    prepare(table)
    table("@bob /character create name:Doc\n/party start\n@bob /party join")
    assert "Bring party" in table("/encounter load name:dock")["controls"]
    assert "Doc" in table("press Bring party").combatants
