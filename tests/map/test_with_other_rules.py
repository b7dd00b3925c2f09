"""The map together with Interception, amendments, the unseen and vehicles."""

import pytest

from tests.support.map_fight import dropped, on_a_map, place

STOPS, MISSES = "dice 6 6 6 | 2 | 2", "dice 2 | 6 | 2"


def past_a_guard(table):
    """Ghost closes in on G2, and leaves the reach of G1's sword at E5."""
    on_a_map(table, ghost="sword", guards="sword", Ghost="A5", G1="E7", G2="L5")
    table('/combat set name:G1 stats:"blades=6 strength=6"\n/defend as:Ghost order:plain')
    return table("dice 6 6 6\n@alice /attack target:G2")


def test_a_blow_waits_for_the_foe_whom_its_run_up_passes(table):
    waiting = past_a_guard(table)
    assert "Ghost passes G1" in waiting.text and not waiting.rolls_of("defense")
    assert "waits for G1" in table.refused("@alice press Let them pass")
    assert table("dice 2 | 2\npress Let them pass").of("G2")["physical"]


def test_an_interception_that_stops_the_run_up_costs_the_blow(table):
    past_a_guard(table)
    table('/combat set name:G1 stats:"strength=1"')
    stopped = table(f"{STOPS}\npress Interception")
    assert (stopped.of("Ghost")["at"], stopped.of("G2")["physical"]) == ("E5", 0)
    assert "stopped on the way, and the attack on G2 never lands" in stopped.text
    assert not table.state.encounter.prompts


def test_the_blow_goes_on_after_an_interception_that_misses(table):
    past_a_guard(table)
    landed = table(f"{MISSES}\npress Interception")
    assert landed.of("G2")["physical"] and not table.state.encounter.prompts
    assert table("dice 6\n@alice /edge use:second chance").of("Ghost")["at"] == "J5"


def test_the_blow_waits_while_its_attacker_answers_the_interception(table):
    past_a_guard(table)
    asked = table("/defend as:Ghost order:ask\ndice 6 6 6\n/act as:G1 action:interception target:Ghost")
    assert not asked.rolls_of("defense")
    assert table("dice 2 | 2\n@alice press Defend").of("G2")["physical"] == 0
    assert not table.state.encounter.under_way


def test_a_foe_who_cannot_intercept_is_not_asked(table):
    on_a_map(table, ghost="sword", guards="sword", Ghost="A5", G1="E7", G2="L5")
    table("/act as:G1 action:drop prone")
    assert table("dice 6 6 6\n@alice /attack target:G2").rolls_of("defense")


def test_late_edge_shoves_farther_and_undo_takes_it_back(table):
    on_a_map(table, stats="strength=6", Ghost="D5", G1="E5")
    shove = "@alice /attack target:G1 weapon:unarmed action:shove with:running"
    assert table(f"dice 6 6 6 | 2\n{shove}").of("G1")["at"] == "H5"
    assert table("dice 6\n@alice /edge use:second chance").of("G1")["at"] == "I5"
    assert table("/combat undo").of("G1")["at"] == "H5"


def test_late_edge_is_too_late_once_the_shoved_have_been_moved(table):
    on_a_map(table, stats="strength=6", Ghost="D5", G1="E5")
    table("dice 6 6 6 | 2\n@alice /attack target:G1 weapon:unarmed action:shove with:running")
    place(table, G1="K9")
    table("dice 6")
    assert "G1 has moved since" in table.refused("@alice /edge use:second chance")


def test_late_edge_sends_a_blasted_weapon_farther(table):
    on_a_map(table, Ghost="A5", G1="H5")
    table("dice 6 6 6 6 | 2\n@alice /calledshot target:G1 shot:blast out of hand")
    table("dice 6\n@alice /edge use:second chance")
    assert dropped(table) == {"AK-97": "L5"}


def test_a_fix_finds_a_door_as_it_stood(table):
    on_a_map(table, Ghost="A5", G1="H5")
    table("/map wall from:D1 to:D9\n/map door at:D5 open:true\ndice 6 6 | 2\n@alice /attack target:G1")
    table("/map door at:D5 open:false")
    assert table("press Fix\nform cover:good").roll("defense")["pool"] == 7 + 4
    assert not table.state.encounter.map.open_doors


@pytest.mark.parametrize(("square", "is_caught"), [("H6", True), ("H7", False)])
def test_a_spread_shows_the_unseen_whom_it_catches(table, square, is_caught):
    on_a_map(table, ghost="Enfield AS-7", Ghost="A5", G1="H5")
    table('/weapon set as:Ghost name:Enfield stats:"loaded=flechette choke=medium"')
    table(f"/combat add name:Lurker unseen:true\n/map place name:Lurker at:{square}")
    assert "Lurker" not in table("@alice /odds target:G1").text + table("@alice press Actions").text
    fired = table("dice 6\n@alice /attack target:G1")
    assert ("Lurker" in [roll["by"] for roll in fired.rolls_of("defense")]) == is_caught
    assert ("Lurker" in fired.text) == is_caught
