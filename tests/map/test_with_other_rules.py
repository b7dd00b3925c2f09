"""The map together with Interception, amendments, the unseen and vehicles."""

import pytest

from bot.resolver.map.view import map_view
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
    assert "undo" not in stopped.text and not table.state.encounter.prompts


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


def behind_a_wall(table, ghost="AK-97"):
    on_a_map(table, ghost=ghost, Ghost="A3", Tank="A4", G1="P3")
    table("/map wall from:D1 to:D60\n/combat settings name:map-sight value:side")


def test_a_move_in_the_dark_names_no_square(table):
    behind_a_wall(table)
    table("/move as:G1 to:P7")
    log = table("@alice /recap").text
    assert "G1 moves out of the players' sight" in log and "P7" not in log


def test_blind_fire_gives_the_band_and_not_the_metres(table):
    behind_a_wall(table)
    fired = table('@alice /attack target:G1 with:"blind fire"').text
    assert "short range" in fired and "15 m" not in fired


def test_no_area_is_aimed_at_someone_in_the_dark_or_says_who_is_near(table):
    behind_a_wall(table, "AK-97,high explosive grenade")
    for aimed in ("/attack target:G1 weapon:high", "/suppress targets:G1 weapon:AK-97"):
        assert "Aim at a square" in table.refused(f'@alice {aimed} with:"blind fire"')
    thrown = table('dice 6 6 6\n@alice /attack at:O3 weapon:high with:"blind fire" modifier:12')
    assert "nobody in sight" in thrown.text and "G1 (" not in thrown.text


def test_a_moves_card_says_what_it_came_to(table):
    on_a_map(table, Ghost="A5", G1="K5")
    table("/map cover from:E5 kind:good")
    assert "From A5. Now 7 m from G1, with good cover." in table("@alice /move to:D5").text


def test_a_driver_rides_along_and_does_not_walk_off(table):
    on_a_map(table, Ghost="A5", G1="K5")
    table('/combat add name:Van stats:"kind=vehicle body=10 armor=10 driver=G1"\n/map place name:Van at:K6')
    assert table("/move as:Van to:K12").of("G1")["at"] == "K12"
    assert "G1 is driving Van" in table.refused("/move as:G1 to:H12")
    table("/combat set name:Van stats:driver=none")
    assert table("/move as:G1 to:H12").of("Van")["at"] == "K12"


def test_a_clinched_pair_moves_two_metres_together(table):
    on_a_map(table, stats="techniques=clinch gymnastics=6", Ghost="M5", G1="N5")
    table("dice 6 6 6 | 2\n@alice /attack target:G1 weapon:unarmed action:clinch")
    assert "farther than Ghost can go" in table.refused("@alice /move to:J5")
    moved = table("@alice /move to:K5")
    assert (moved.of("Ghost")["at"], moved.of("G1")["at"]) == ("K5", "L5")


def test_unseen_reinforcements_take_no_square_that_is_taken(table):
    table("""
        /combat start
        /combat add name:Sniper unseen:true
        /map new size:20x14
        /encounter save name:Roof
    """)
    loaded = table("/encounter load name:Roof")
    assert loaded.of("Sniper2")["at"] not in (None, loaded.of("Sniper")["at"])


def test_the_picture_is_given_the_latest_move_until_the_token_is_placed(table):
    on_a_map(table, Ghost="A5")

    def trail():
        (ghost,) = (each for each in map_view(table.state.encounter).tokens if each.name == "Ghost")
        return [str(square) for square in ghost.trail]

    table("@alice /move to:C5")
    assert trail() == ["A5", "B5", "C5"]
    place(table, Ghost="F9")
    assert trail() == []


def test_a_new_map_keeps_no_cone_from_the_old_one(table):
    on_a_map(table, Ghost="A10")
    assert "Suppressive fire at" in table("dice 6 6\n@alice /suppress at:U10\n/map show").text
    assert "Suppressive fire at" not in table("/map new size:30x20").text
    place(table, G1="K10", G2="K12")
    assert table("/attack as:G1 target:G2").roll("attack")["pool"] == 8


def test_late_edge_after_a_new_map_moves_nobody_to_the_old_ones_squares(table):
    on_a_map(table, stats="strength=6", Ghost="AD45", G1="AE45")
    table("dice 6 6 6 | 2\n@alice /attack target:G1 weapon:unarmed action:shove with:running")
    table("/map new size:10x10\ndice 6")
    assert "Too late" in table.refused("@alice /edge use:second chance")


def test_a_volley_that_runs_past_asks_once(table):
    on_a_map(table, guards="sword", Ghost="A5", Tank="F5", G1="J5", G2="J4", G3="off")
    asked = table("dice 6 | 6\n/attack as:G1,G2 target:Ghost")
    assert "G1 passes Tank" in asked.text
    assert asked.has_button("Interception (−5): G1") and asked.has_button("Interception (−5): G2")
    table("@bob press Let them pass")
    assert {prompt.kind for prompt in table.state.encounter.prompts} == {"defense"}
