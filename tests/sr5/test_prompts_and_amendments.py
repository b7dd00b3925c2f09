"""Waiting for a defense, and changing an attack afterwards."""

import pytest

SETUP = """
    /combat start
    /combat add name:Ghost stats:"A6 R5 I4 W4 B4 pistols=4 armor=6" weapons:"Colt America L36" player:@alice
    /combat add name:G count:2 stats:"A4 pistols=4 B4" weapons:"Colt America L36"
    dice 6 | 1
    /combat next
    /combat set name:Ghost stats:"score=23"
"""


@pytest.fixture
def fight(stored_table):
    stored_table(SETUP)
    return stored_table


def test_the_attack_is_paid_for_at_once_and_defended_from_the_state_at_the_answer(fight):
    line = fight("dice 6 6\n/attack as:G1 target:Ghost")
    assert [roll["kind"] for roll in line.rolls] == ["attack"] and line.of("G1")["rounds"] == 10
    fight("/damage target:Ghost amount:3S")
    assert fight("dice 6 6 6\n@alice press Defend").roll("defense")["pool"] == 9 - 1


def test_only_legal_and_affordable_defenses_are_offered(fight):
    shot = fight("dice 6\n/attack as:G1 target:Ghost")
    assert shot.has_button("Full Defense (−10)") and not shot.has_button("Dodge")
    fight('/combat undo\n/combat set name:Ghost stats:"score=7 edge-left=0"')
    punch = fight("dice 6\n/attack as:G1 target:Ghost weapon:unarmed")
    assert punch.has_button("Dodge (−5)")
    assert not any(punch.has_button(label) for label in ("Full Defense", "Block", "Parry", "Lucky"))


def test_full_defense_is_paid_once_for_the_turn(fight):
    first = fight("dice 6 | 6 6\n/attack as:G1 target:Ghost\n@alice press Full Defense")
    second = fight("dice 6 | 6 6\n/attack as:G2 target:Ghost\n@alice press Defend")
    assert (first.roll("defense")["pool"], second.roll("defense")["pool"]) == (13, 12)
    assert second.of("Ghost")["score"] == 13


def test_an_answer_counts_once_and_only_from_its_owner_or_the_gm(fight):
    fight("dice 6 | 6 6\n/attack as:G1 target:Ghost")
    assert "Ghost" in fight.refused("@bob press Defend")
    fight("press Defend")
    fight.refused("@alice press Defend")


def test_attacks_on_one_target_land_in_order(fight):
    fight("dice 6 | 6 6 6\n/attack as:G1 target:Ghost\n/attack as:G2 target:Ghost")
    assert "G1 misses" in fight("dice 6 6\n@alice press Defend").text
    assert fight("dice 6 6 6 6\n@alice press Defend").roll("defense")["pool"] == 8


def test_a_standing_order_answers_even_for_a_waiting_attack(fight):
    fight("dice 6 | 6 6\n/attack as:G1 target:Ghost")
    assert fight('@alice /defend order:"full defense"').roll("defense")["pool"] == 13
    assert fight("dice 6 | 6 6\n/attack as:G2 target:Ghost").of("Ghost")["score"] == 13


def test_next_settles_with_the_default_and_removal_cancels(fight):
    fight("dice 6 | 6 6\n/attack as:G1 target:Ghost")
    assert fight("/combat next").roll("defense")["pool"] == 9
    fight("dice 6\n/attack as:G1 target:Ghost\n/combat remove name:Ghost")
    assert not fight.state.encounter.prompts


def test_a_prompt_survives_a_restart_and_undoing_its_answer_reopens_it(fight):
    fight("dice 6 6\n/attack as:G1 target:Ghost")
    fight.restart()
    assert fight("dice 2 | 2\n@alice press Defend").of("Ghost")["physical"] == 9
    fight.restart()
    line = fight("/combat undo")
    assert line.of("Ghost")["physical"] == 0 and line.has_button("Defend")
    assert "misses" in fight("dice 6 6 6\n@alice press Defend").text


def test_a_deadline_answers_after_its_time_and_across_a_restart(fight):
    fight("/combat settings name:deadline value:1d\ndice 6\n/attack as:G1 target:Ghost")
    assert not fight("wait 23h").rolls
    fight.restart()
    assert fight("dice 6 6\nwait 25h").roll("defense")["pool"] == 9


def test_edge_before_the_roll(fight):
    line = fight("dice 6 6 5 5 5 5 5 5 | 6 5 | 2 | 2 | 2\n@alice /attack target:G1 edge:true")
    attack = line.roll("attack")
    assert (attack["pool"], attack["limit"], attack["hits"], line.of("Ghost")["edge-left"]) == (
        13,
        None,
        10,
        2,
    )
    assert not line.has_button("Second Chance: attack")
    line = fight("dice 6 | 5 5\n/attack as:G2 target:Ghost\n@alice press Push the Limit")
    assert (line.roll("defense")["pool"], line.of("Ghost")["edge-left"]) == (12, 1)


def test_late_edge_keeps_the_dice_and_draws_only_what_is_new(fight):
    assert "misses" in fight("dice 6 | 5 5\n@alice /attack target:G1").text
    line = fight("dice 5 5 5 | 5\n@alice press Second Chance")
    assert [(roll["kind"], roll["hits"]) for roll in line.rolls] == [("attack", 4), ("soak", 1)]
    assert (line.of("G1")["physical"], line.of("Ghost")["rounds"], line.of("Ghost")["edge-left"]) == (
        8,
        10,
        2,
    )
    assert line.of("G1")["defenses"] == 1


def test_late_edge_on_a_soak_takes_back_the_knockout(fight):
    line = fight("dice 6 6 6 6 | 2 | 2\n/attack as:G1 target:Ghost\n@alice press Defend")
    assert line.of("Ghost")["status"] == "down"
    fight("/combat next")
    ghost = fight("dice 5 5 5 5 5 5 5 5 5\n@alice press Second Chance: soak").of("Ghost")
    assert (ghost["physical"], ghost["status"], ghost["effects"], ghost["score"]) == (2, "up", [], 23)


def test_late_edge_on_a_waiting_attack_leaves_it_waiting(fight):
    line = fight("dice 6 | 6 6\n/attack as:G1 target:Ghost\npress Second Chance")
    assert line.roll("attack")["hits"] == 3 and line.has_button("Defend")
    assert fight("dice 6 | 2\n@alice press Defend").of("Ghost")["physical"] == 7 + 2


@pytest.mark.parametrize(
    ("later", "why"),
    [
        ("/damage target:G1 amount:1P", "changed again"),
        ("/combat remove name:G1", "left"),
        ("/combat next\n" * 7, "new round"),
    ],
)
def test_an_amendment_is_refused_once_the_fight_has_moved_on(fight, later, why):
    fight(f"dice 6 | 2 | 5 5 5 5\n@alice /attack target:G1\n{later}")
    assert why in fight.refused("@alice press Second Chance")


def test_fix_corrects_a_modifier_range_and_cover_with_the_same_dice(fight):
    assert fight("dice 6 6 2 2 2 2 2 2 2 5 | 5 | 2\n@alice /attack target:G1").of("G1")["physical"] == 9
    line = fight("@alice press Fix\ndice 5 2\n@alice form range:10 cover:partial")
    assert (line.roll("attack")["faces"], line.roll("defense")["hits"]) == ([6, 6, 2, 2, 2, 2, 2, 2, 2], 2)
    assert (line.of("G1")["cover"], line.of("Ghost")["rounds"]) == ("partial", 10)
    assert line.of("G1")["physical"] == 7 - 1


def test_again_repeats_the_attack_once_for_each_card(fight):
    line = fight("dice 2 | 2\n@alice /attack target:G1\n@alice press Again")
    assert line.of("Ghost")["rounds"] == 9


def test_a_volley_is_one_card_and_one_prompt_for_each_player(fight):
    fight("/combat add name:Wisp player:@bob\n/combat add name:G count:2 weapons:AK-97")
    line = fight("dice 6 | 6 | 6 | 6\n/attack as:G target:Ghost,Wisp")
    assert len(line.rolls) == 4 and len(fight.state.encounter.prompts) == 2
    line = fight("dice 6 6 | 6 6\n@bob press Defend")
    assert [(roll["by"], roll["pool"]) for roll in line.rolls] == [("Wisp", 6), ("Wisp", 5)]
    assert len(fight("dice 6 6 | 6 6\n@alice press Defend").rolls) == 2


def test_a_volley_in_the_groups_phase_uses_the_phase_of_each_member(fight):
    fight("/combat next\ndice 2 | 2\n/attack as:G target:Ghost")
    assert fight("/combat next").turn == {"number": 1, "pass": 2, "actor": "Ghost"}


def test_a_players_fix_is_announced_and_cannot_take_cover_away(fight):
    fight('/combat set name:G1 stats:"cover=good"\ndice 6 | 6 6\n@alice /attack target:G1\n@alice press Fix')
    assert "GM" in fight.refused("@alice form cover:none")
    text = fight("@alice form defense-modifier:-3").text
    assert "alice (defense-modifier -3)" in text and "Typed for the defense: − modifier 3" in text


def test_late_edge_cannot_drop_someone_who_has_acted_since(fight):
    fight("dice 6 | 5 5\n@alice /attack target:G1\ndice 2 | 2\n/attack as:G1 target:G2\ndice 6 6 6 6 6 6 | 2")
    assert "has acted since" in fight.refused("@alice press Second Chance")


def test_a_shot_with_no_hits_asks_nobody_and_still_counts_as_a_defense(fight):
    line = fight("dice 2\n/attack as:G1 target:Ghost")
    assert "G1 misses Ghost" in line.text and not line.has_button("Defend")
    fight("dice 6\n/attack as:G2 target:Ghost")
    assert fight("dice 6 6\n@alice press Defend").roll("defense")["pool"] == 9 - 1


def test_late_edge_on_a_shot_with_no_hits_asks_for_the_defense(fight):
    fight("dice 2\n/attack as:G1 target:Ghost")
    assert "must defend against 2 hits" in fight("dice 6 6\npress Second Chance").text
    line = fight("dice 6 | 2\n@alice press Defend")
    assert (line.roll("defense")["pool"], line.of("Ghost")["physical"]) == (9, 7 + 1)


@pytest.mark.parametrize(("dice", "waits"), [("2 | 2", False), ("6 | 2", True), ("2 | 6", True)])
def test_a_volley_waits_only_if_a_shot_may_hit(fight, dice, waits):
    assert fight(f"dice {dice}\n/attack as:G target:Ghost").has_button("Defend") == waits


def test_fix_says_that_its_cover_stays(fight):
    fight("dice 6 | 6 6\n@alice /attack target:G1\n@alice press Fix")
    line = fight("@alice form cover:good")
    assert "cover stays after this attack" in line.text and line.of("G1")["cover"] == "good"


def test_a_correction_shows_old_and_new_values_but_not_a_hidden_npcs(fight):
    own = fight('@alice /combat set name:Ghost stats:"stun=3 edge-left=1"').text
    assert "Stun 0 → 3, score 23 → 22, Edge left 3 → 1" in own
    assert "Physical 0 → 2" in fight("/combat set name:G1 stats:physical=2").text
    assert "Physical 0 → 2" not in fight("@alice /combat log").text


def test_players_are_not_told_what_a_hidden_npcs_gun_holds(fight):
    fight('/weapon set as:G1 name:Colt stats:"rounds=2"')
    assert "Only 2 of 3" in fight("dice 6\n/attack as:G1 target:Ghost action:semi-auto burst").text
    answered = fight("dice 6 6\n@alice press Defend")
    assert "Only 2" not in answered.text and answered.roll("defense")["modifiers"] == {"Semi-Auto Burst": -1}
    assert "is empty" in fight("dice 6\n/attack as:G target:Ghost").text
    seen = fight("dice 6 6\n@alice press Defend").text
    assert "G1 holds fire" in seen and "is empty" not in seen
