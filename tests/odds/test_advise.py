"""/advise."""

import pytest

from tests.odds.scenes import GHOST, duel


def names(line, *keys):
    return {tuple(option[key] for key in keys) if keys[1:] else option[keys[0]] for option in line.advice}


def test_it_ranks_by_expected_boxes_or_by_the_chance_to_drop(table):
    duel(table)
    for option, key in (("", "expected"), ("by:drop", "drop"), ("by:hit", "hit")):
        ranked = [round(each[key], 9) for each in table(f"/advise target:G1 weapon:Ares {option}").advice]
        assert len(ranked) > 60 and ranked == sorted(ranked, reverse=True)


def test_each_option_has_the_odds_that_odds_gives_it(table):
    duel(table, guard="body=3 armor=9 cover=partial physical=4")
    for option in table("/advise target:G1 weapon:Ares action:double tap").advice:
        shot = f'shot:"{option["shot"]}"' if option["shot"] else ""
        odds = table(f"/odds target:G1 action:double tap {shot}").odds
        assert (odds["boxes"], odds["drop"]) == (option["boxes"], option["drop"]), shot


def test_only_what_is_legal_now_is_ranked(table):
    duel(table, ghost=f"{GHOST} techniques=haymaker", weapons="club,Ares Predator V")
    line = table('/weapon set name:Ares stats:"loaded=gel rounds=1"\n/advise target:G1')
    actions, shots = names(line, "weapon", "action"), names(line, "shot")
    assert {("Club", "Haymaker"), ("Ares Predator V", "Semi-Auto"), ("Unarmed", "Subduing")} <= actions
    assert not {("Ares Predator V", "Double Tap"), ("Club", "Full Offense"), ("Club", "Subduing")} & actions
    assert {"Bellringer", "Vitals", "Knee"} <= shots and not {"Axle", "Shredded Flesh", "Feint"} & shots


def test_it_shows_ammo_and_recoil(table):
    duel(table, weapons="AK-97")
    text = table("/advise target:G1 weapon:AK action:full auto").text
    # Strength 5 absorbs 3 of the 6 rounds.
    assert "1. AK-97 · Full Auto" in text and "8 dice · Simple · 6 bullets · recoil 6 (−3 dice)" in text


def test_what_the_phase_has_no_room_for_comes_last(table):
    duel(table, weapons="Panther XXL,Ares Predator V", ghost=f"{GHOST} heavy-weapons=6")
    line = table("/act action:take cover\n/advise target:G1")
    assert (line.advice[0]["weapon"], line.advice[0]["action"]) == ("Ares Predator V", "Semi-Auto")
    assert "Those that fit the turn come first" in line.text


def test_its_buttons_page_on_and_make_the_attack(table):
    ranked = duel(table)("@alice /advise target:G1 weapon:Ares range:15").advice
    assert "6 to 10 of" in table("@alice press More").text
    assert "No live button" in table.refused("@bob press Attack 7")
    line = table("@alice press Attack 7")
    assert ranked[6]["action"] in line.text and "15 m" in line.text
    assert line.of("Ghost")["rounds"] == 15 - ranked[6]["rounds"]


def test_looking_at_more_advice_leaves_the_first_pages_attacks_usable_once(table):
    duel(table)("@alice /advise target:G1 weapon:Ares range:15\n@alice press More")
    assert table("@alice press Attack 2").roll("attack")["by"] == "Ghost"
    table.refused("@alice press Attack 3")


def test_a_machine_is_offered_its_own_locations(table):
    duel(table)('/combat add name:Van stats:"kind=vehicle body=11 armor=6"')
    shots = names(table("/advise as:Ghost target:Van"), "shot")
    assert "Axle" in shots and "Knee" not in shots


def test_a_ranked_option_with_no_dice_has_no_chance(table):
    (option,) = duel(table)("/advise target:G1 action:semi-auto shot:eye modifier:-2").advice
    assert option["boxes"] == pytest.approx([1])


def test_one_shot_is_ranked_over_the_actions_and_keeps_its_side(table):
    line = duel(table)('@alice /advise target:G1 weapon:Ares shot:"left knee"')
    assert len(line.advice) == 3 and "against G1, as a typical opponent" in line.text
    assert "Left Knee" in table("@alice press Attack 1").text


def test_interception_is_ranked_only_when_it_is_named(table):
    duel(table)
    assert "Interception" not in names(table("/advise target:G1"), "action")
    assert names(table("/advise target:G1 action:interception"), "action") == {"Interception"}
