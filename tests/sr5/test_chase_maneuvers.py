"""The chase actions of SR5 p. 203-205."""

import pytest

from tests.support.road import chase, hits, ranges, second_pursuer


def test_a_pursuer_closes_two_ranges_and_cuts_the_quarry_off(table):
    chase(table, "long")
    line = table("dice 6 6 5 5 5 4 3 2 1\n/chase maneuver as:Cop maneuver:catch up threshold:2")
    roll = line.roll("test")
    assert (roll["pool"], roll["limit"], roll["hits"]) == (9, 6, 5)
    assert ranges(line) == {"Cop": "short"}

    line = table(f"{hits((4, 9), (1, 7))} | 6 5 4 3 3 2 1\n/chase maneuver as:Cop maneuver:cut off")
    own, answer, test = line.rolls[:3]
    assert (own["limit"], answer["limit"]) == (4, 4)
    assert (test["by"], test["pool"], test["hits"], test["threshold"]) == ("Fox", 7, 2, 3)
    assert "Fox crashes" in line.text
    assert {roll["by"] for roll in line.rolls_of("soak")} >= {"Rook", "Ghost"}


@pytest.mark.parametrize(
    ("scored", "options", "expected"),
    [(1, "", "extreme"), (2, "", "extreme"), (3, "", "long"), (6, "", "medium"), (6, "stages:1", "long")],
)
def test_catch_up_is_a_range_a_net_hit_up_to_acceleration(table, scored, options, expected):
    chase(table, "extreme")
    line = table(f"{hits((scored, 9))}\n/chase maneuver as:Cop maneuver:catch up {options}")
    assert ranges(line) == {"Cop": expected}
    assert "uncontrolled" not in line.of("Cop")["effects"]


@pytest.mark.parametrize(("environment", "limit"), [("speed", 6), ("handling", 4)])
def test_the_environment_is_the_limit_of_all_but_a_cut_off(table, environment, limit):
    chase(table, "short", f"environment:{environment}")
    for maneuver, expected in (("catch up", limit), ("ram", limit), ("cut off", 4), ("stunt", limit)):
        line = table(f"{hits((0, 9))}\n/chase maneuver as:Cop maneuver:{maneuver}")
        assert line.rolls[0]["limit"] == expected


@pytest.mark.parametrize(
    ("terrain", "threshold"), [("open", 3), ("light", 4), ("restricted", 5), ("tight", 7)]
)
def test_terrain_adds_to_the_gms_threshold(table, terrain, threshold):
    chase(table, options=f"terrain:{terrain}")
    line = table("/chase set threshold:3\n@alice /chase maneuver maneuver:break away")
    assert line.rolls[0]["threshold"] == threshold


def test_break_away_opens_every_range_and_only_those_past_extreme_test(table):
    chase(table, "long")
    second_pursuer(table, "short")
    line = table(f"{hits((4, 7), (2, 9))}\n@alice /chase maneuver maneuver:break away")
    assert [(roll["by"], roll["threshold"]) for roll in line.rolls] == [("Fox", 2), ("Cop", 2)]
    assert ranges(line) == {"Cop": "extreme", "Bike": "long"}

    line = table(f"{hits((3, 7), (1, 9))}\n@alice /chase maneuver maneuver:break away")
    assert ranges(line) == {"Cop": "lost", "Bike": "extreme"}
    assert "Cop loses the trail" in line.text
    assert "over" not in line.text


def test_the_quarry_escapes_when_the_last_pursuer_is_lost(table):
    chase(table, "extreme")
    line = table(f"{hits((3, 7), (1, 9))}\n@alice /chase maneuver maneuver:break away")
    assert "Fox escapes. The chase is over" in line.text
    assert "no chase" in table.refused("@alice /chase maneuver maneuver:stunt")
    assert table("/chase start rules:sr5").chase == {}


@pytest.mark.parametrize(("answer", "test", "said"), [(3, [], "slips away"), (1, [(2, 7)], "keeps control")])
def test_a_cut_off_fails_on_a_tie_or_a_passed_test(table, answer, test, said):
    chase(table, "short")
    line = table(f"{hits((3, 9), (answer, 7), *test)}\n/chase maneuver as:Cop maneuver:cut off")
    assert said in line.text
    assert len(line.rolls) == 2 + len(test)


def test_a_pursuer_that_crashes_is_out(table):
    chase(table, "short")
    second_pursuer(table, "long")
    line = table(f"{hits((4, 7), (0, 9), (3, 9))}\n@alice /chase maneuver maneuver:cut off")
    assert ranges(line) == {"Cop": "lost", "Bike": "long"}


def test_a_ram_is_body_plus_net_hits_and_half_body_for_the_rammer(table):
    chase(table, "short")
    table("/combat set name:Cop,Fox stats:armor=0")
    line = table(f"{hits((3, 7), (1, 9), (0, 11), (0, 4), (0, 11))}\n@alice /chase maneuver maneuver:ram")
    assert [roll["by"] for roll in line.rolls_of("soak")] == ["Cop", "Trooper", "Fox"]
    assert (line.of("Cop")["physical"], line.of("Fox")["physical"]) == (11 + 2, 6)


def test_a_stunt_drops_each_pursuer_who_fails_it(table):
    chase(table, "medium")
    second_pursuer(table, "extreme")
    line = table(f"{hits((3, 7), (2, 9), (2, 4))}\n@alice /chase maneuver maneuver:stunt threshold:3")
    assert ranges(line) == {"Cop": "long", "Bike": "lost"}
    line = table(f"{hits((3, 7), (3, 9))}\n@alice /chase maneuver maneuver:stunt threshold:3")
    assert ranges(line)["Cop"] == "long"


def test_a_failed_stunt_is_uncontrolled_and_a_critical_glitch_a_crash(table):
    chase(table)
    line = table(f"{hits((1, 7))}\n@alice /chase maneuver maneuver:stunt")
    assert len(line.rolls) == 1
    assert "uncontrolled" in line.of("Fox")["effects"]
    assert "Fox crashes" in table("dice 1 1 1 1 1\n@alice /chase maneuver maneuver:stunt").text


@pytest.mark.parametrize("maneuver", ["cut off", "ram"])
def test_the_wrong_range_is_refused_with_the_way_out_and_nothing_spent(table, maneuver):
    chase(table, "medium")
    table("/chase next")
    reason = table.refused(f"@alice /chase maneuver maneuver:{maneuver} edge:true")
    assert "needs short range, and Cop is at medium range. Catch Up first" in reason
    assert ranges(table(f"{hits((3, 7))}\n@alice press Catch Up")) == {"Cop": "short"}


def test_the_gm_may_force_the_range(table):
    chase(table, "medium")
    assert "GM override" in table(f"{hits((0, 9))}\n/chase maneuver as:Cop maneuver:ram force:true").text


def test_a_maneuver_is_the_drivers_complex_action_and_counts_as_driving(table):
    chase(table)
    table(f"/chase next\n{hits((2, 7))}\n@alice /chase maneuver maneuver:break away")
    assert table.combatant("Rook").budget.simple == 2
    line = table.end_round()
    assert "uncontrolled" not in line.of("Fox")["effects"]
    assert "uncontrolled" in line.of("Cop")["effects"]


def test_late_edge_moves_the_road_and_undo_moves_it_back(table):
    chase(table, "short")
    table(f"{hits((2, 7))}\n@alice /chase maneuver maneuver:break away")
    line = table(f"{hits((2, 5))}\n@alice press Second Chance")
    assert ranges(line) == {"Cop": "long"}
    assert line.of("Rook")["edge-left"] == 2
    assert ranges(table("/combat undo")) == {"Cop": "short"}


def test_late_edge_puts_a_lost_pursuer_back_on_the_trail(table):
    chase(table, "extreme")
    table("/combat set name:Trooper,Cop player:@carol\n/combat set name:Trooper stats:edge=2")
    table(f"{hits((3, 7), (1, 9))}\n@alice /chase maneuver maneuver:break away")
    line = table(f"{hits((1, 8))}\n@carol /edge use:second chance")
    assert ranges(line) == {"Cop": "extreme"}
    assert "escapes" not in line.text


def test_flat_tires_cost_dice_and_a_broken_axle_cannot_keep_up(table):
    chase(table, "extreme")
    line = table("/combat set name:Cop stats:flat-tires=2\n/chase maneuver as:Cop maneuver:catch up stages:0")
    assert line.rolls[0]["pool"] == 9 - 4
    table("/effect add target:Cop name:broken axle")
    assert "Broken Axle" in table.refused("/chase maneuver as:Cop maneuver:catch up")
    assert table(f"{hits((1, 5))}\n/chase maneuver as:Cop maneuver:stunt threshold:1").rolls[0]["limit"] == 1
    line = table(f"{hits((3, 7))}\n@alice /chase maneuver maneuver:break away")
    assert (len(line.rolls), ranges(line)) == (1, {"Cop": "lost"})


def test_a_shot_through_the_engine_block_ends_the_pursuit(table):
    chase(table, "short")
    table('/weapon add as:Ghost name:"Ranger Arms SM-5"\n/act as:Ghost action:ready value:Ranger')
    line = table("dice 6 6 6 6 6 6 | 2 | 2\n@bob /calledshot target:Cop shot:engine block")
    assert "disabled" in line.of("Cop")["effects"]
    assert ranges(line) == {"Cop": "lost"}


def test_a_rigger_who_is_jumped_in_has_her_rigs_dice_limit_and_threshold(table):
    chase(table)
    table("/combat set name:Rook stats:control-rig=2\n/combat set name:Fox stats:rigger-interface")
    table("@alice /act as:Rook action:jump in target:Fox value:hot")
    roll = table("@alice /chase maneuver maneuver:break away threshold:4 stages:0").rolls[0]
    assert (roll["pool"], roll["limit"], roll["threshold"]) == (7 + 2 + 2, 6 + 2, 4 - 2)
