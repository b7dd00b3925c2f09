"""A Matrix action with prompts, Edge, undo and secrets."""

import re

import pytest

from tests.support.matrix import faces, give, hack

SPIKE = "/matrix as:Spy action:spike target:Dex"


def test_a_player_defends_with_one_tap(run):
    line = run(f"/defend as:Dex order:ask\n/combat next\n{faces((2, 8))}\n{SPIKE}")
    assert line.has_button("Defend") and len(line.controls) <= 5
    assert run(f"{faces((0, 5 + 4), (1, 6))}\n@alice press Defend").of("Dex")["matrix"] == 3 + 2 - 1


def test_full_matrix_defense_adds_willpower_for_the_round(run):
    run("/defend as:Dex order:ask\n/combat next")
    give(run, "Dex", "score=15")
    assert any("Full Matrix Defense" in each for each in run(f"{faces((2, 8))}\n{SPIKE}").controls)
    assert run(f"{faces((2, 9 + 4))}\n@alice press Full Matrix Defense").of("Dex")["score"] == 5
    run(f"{faces((2, 8))}\n{SPIKE}")
    run(f"{faces((2, 13))}\n@alice press Defend")
    assert run.end_round().of("Dex")["effects"] == []


@pytest.mark.parametrize("order", ["full defense", "full matrix defense"])
def test_a_standing_order_takes_it_unasked(run, order):
    run(f'/defend as:Dex order:"{order}"\n/combat next')
    give(run, "Dex", "score=15")
    assert run(f"{faces((2, 8), (2, 13))}\n{SPIKE}").of("Dex")["score"] == 5


def test_full_matrix_defense_is_an_interrupt(run):
    run("/combat next")
    give(run, "Dex", "score=9")
    assert "costs 10" in run.refused("@alice /matrix action:full")
    give(run, "Dex", "score=12")
    assert hack(run, "action:full").of("Dex")["score"] == 2


def test_edge_before_the_roll_lifts_the_limit(run):
    line = hack(run, "action:hack target:Door edge:true", (8, 12 + 3), (0, 6))
    assert (line.roll("attack")["hits"], line.of("Dex")["edge-left"]) == (8, 2)


def test_second_chance_turns_a_failure_into_a_mark(run):
    hack(run, "action:hack target:Door", (1, 12), (2, 6))
    dex = run(f'{faces((2, 11))}\n@alice /edge use:"second chance"').of("Dex")
    assert (dex["marks"], dex["marked-by"], dex["overwatch"]) == ({"Door": 1}, {}, 2)


def test_undo_takes_back_marks_and_overwatch(run):
    hack(run, "action:hack target:Door", (3, 12), (2, 6))
    hack(run, "action:hack target:Door", (3, 12), (2, 6))
    dex = run("/combat undo").of("Dex")
    assert (dex["marks"], dex["overwatch"]) == ({"Door": 1}, 2)


@pytest.mark.parametrize("npcs", ["hidden", "open"])
def test_no_player_sees_the_overwatch_score(run, npcs):
    run(f"/combat settings name:npcs value:{npcs}")
    give(run, "Dex", "overwatch=35")
    seen = [hack(run, "action:hack target:Door", (3, 12), (2, 6)).text]
    for command in ("press Details", "/combat status", "/combat status name:Dex", "/combat log", "/recap"):
        seen.append(run(f"@alice {command}").text)
    assert not [text for text in seen if "verwatch" in text]
    assert "Score 37" in run("/combat status name:Dex").text


def test_rounds_count_toward_overwatch_and_no_player_is_told(run):
    hack(run, "action:hack target:Door", (1, 12), (0, 6))
    run("/combat remove name:Spy\n/matrix action:wait value:14m\n/combat next")
    while run.state.encounter.turn.number <= 20:
        assert run.combatant("Dex").matrix.overwatch == 0
        line = run("@alice /combat next")
        assert "verwatch" not in line.text
    assert 2 <= line.of("Dex")["overwatch"] <= 12


def test_the_gm_heals_what_has_only_a_matrix_monitor(run):
    assert run('/combat add name:Ice stats:"kind=ic device-rating=4 matrix=10"').of("Ice")["status"] == "dead"
    ice = run("/heal target:Ice amount:3").of("Ice")
    assert (ice["matrix"], ice["status"], ice["effects"]) == (7, "up", [])


def test_a_saved_character_repairs_between_fights_but_does_not_hack(table):
    table('@alice /character create name:Dex stats:"logic=4 hardware=3 hacking=4 deck=5432 matrix=9"')
    assert "/combat start" in table.refused("@alice /matrix action:hack target:Dex")
    table(f"{faces((4, 7))}\n@alice /matrix action:repair\n/combat start")
    dex = table("@alice /combat join").of("Dex")
    assert (dex["matrix"], dex["effects"]) == (5, [])


def test_a_prepared_encounter_keeps_its_slaves_and_files(run):
    give(run, "Door", "master=Spy owner=Spy files=Logs/3")
    run("/encounter save name:Lab\n/combat end\n/combat start")
    door = run("/encounter load name:Lab").of("Door")
    assert (door["master"], door["owner"], door["files"]) == ("Spy", "Spy", ["Logs (protection 3)"])


def test_another_game_has_no_matrix(table):
    table("/combat start rules:sr2")
    assert "/matrix" in table.refused("/matrix action:hack")


@pytest.mark.parametrize("kind", ["json", "markdown"])
def test_another_player_s_log_holds_no_score(run, kind):
    give(run, "Dex", "overwatch=37")
    hack(run, 'action:"check os"', (3, 9), (0, 6))
    (text,) = run(f"@bob /combat log file:{kind}").files.values()
    assert "Check Overwatch Score" in text
    assert not re.search(r"(?i)overwatch[^\n,]{0,12}37", text)


def test_taking_vr_off_by_hand_takes_its_initiative_dice_too(run):
    give(run, "Dex", "interface=hot")
    before = run("/combat next").of("Dex")["score"]
    assert run("dice 1 1 1\n/effect remove target:Dex name:hot-sim").of("Dex")["score"] == before - 3


def test_act_points_a_matrix_action_to_its_command(run):
    assert "/matrix action:Data Spike" in run.refused("@alice /act action:data spike target:Door")
