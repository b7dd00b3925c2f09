"""/roll, and the faults that other dice bots have had."""

import pytest


def test_a_labels_first_letters_are_not_an_operator(table):
    for label in ("please", "kh", "explode", "dodge 2", "e"):
        roll = table(f'dice 17\n/roll dice:"1d20 {label}"').roll("test")
        assert (roll["total"], roll["label"]) == (17, label)


def test_case_and_minus_signs(table):
    assert table('dice 10\n/roll dice:"1D20+4 perception"').roll("test")["total"] == 14
    assert table('dice 10\n/roll dice:"1d20 − 2" modifier:–1').roll("test")["total"] == 7


@pytest.mark.parametrize(
    "text", ["banana", "2d", "d", "1d20+", "2d6*", "2d6 ^ 2", "0d6", "4d6kh9", "1d20 1d4", "+", "12.5"]
)
def test_what_cannot_be_read_is_refused_with_an_example(table, text):
    assert "d6" in table.refused(f'/roll dice:"{text}"')


def test_a_sum_of_numbers_is_a_pool(table):
    roll = table("dice 5\n/roll dice:12+2").roll("test")
    assert (roll["pool"], roll["hits"]) == (14, 1)


def test_a_plain_nd6_shows_hits_and_total(table):
    line = table("dice 6 5 1\n/roll dice:3d6")
    assert "2 hits, total 12" in line.text


def test_a_long_roll_shows_its_total_and_shortens_its_dice(table):
    line = table("/roll dice:500d100")
    assert str(sum(line.roll("test")["faces"])) in line.text and len(line.text) < 400


@pytest.mark.parametrize(
    "text", ["9999999d999999999", "1d1!", "3d6!>=1", "1001", "20#60d6", "600d6+600d8", "990d2!"]
)
def test_one_dice_budget_covers_repeats_and_rerolls(table, text):
    assert "1,000" in table.refused(f"/roll dice:{text}")


def test_keeping_repeating_and_exploding(table):
    assert table("dice 3 6 1 4\n/roll dice:4d6kh3").roll("test")["total"] == 13
    assert [roll["total"] for roll in table("dice 4 | 9 | 20\n/roll dice:3#1d20+1").rolls] == [5, 10, 21]
    assert table("dice 6 2 | 6 | 3\n/roll dice:2d6!").roll("test")["total"] == 17


def test_a_threshold_is_met_by_equal_hits(table):
    assert "Success" in table("dice 5 5\n/roll dice:6 threshold:2").text
    assert "Failure" in table("dice 5\n/roll dice:6 threshold:2").text


def test_a_pool_of_nothing_draws_nothing_unless_pushed(table):
    assert table("dice 5\n/roll dice:2-3").roll("test")["faces"] == []
    assert table("/roll dice:2-3 edge:2").roll("test")["faces"] == [5]


def test_second_chance_cannot_remove_a_glitch_and_edge_is_spent_once(table):
    assert table("dice 1 1 5 | 5 5\n/roll dice:3\npress Second Chance").roll("test")["glitch"] == "glitch"
    table.refused("press Close Call")


def test_only_the_roller_spends_edge_and_anyone_rolls_again(table):
    table("@alice /roll dice:6")
    table.refused("@bob press Second Chance")
    assert table("@bob press Again").roll("test")["by"] == "bob"


def test_a_button_expires_and_says_so(table):
    table("/roll dice:6\nwait 1d\npress Again\nwait 8d")
    assert "week" in table.refused("press Again")


def test_an_opposed_tie_goes_to_the_defender(table):
    assert "Wins by 1" in table("dice 5 5 | 6\n/roll dice:6 opposed:4").text
    assert "defender" in table("dice 5 | 6\n/roll dice:6 opposed:4").text


def test_an_extended_test_loses_a_die_each_roll(table):
    line = table("dice 5 5 5 | 5 | 5 5\n/roll dice:5 limit:2 extended:true threshold:5")
    assert [roll["pool"] for roll in line.rolls] == [5, 4, 3] and "Success: 5 hits" in line.text
    assert "Failure" in table("dice 5 | 1 1 1 1\n/roll dice:5 extended:true threshold:3").text


def test_teamwork_adds_dice_up_to_the_skill_and_limit_for_each_helper(table):
    leader = table("dice 5 5 5 | 5 1 1 | 2\n/roll dice:8 limit:4 teamwork:6,3 skill:3").rolls[-1]
    assert (leader["pool"], leader["limit"]) == (11, 5)


def test_buying_hits_rounds_down_and_rolls_nothing(table):
    roll = table("/roll dice:11 buy:true").roll("test")
    assert (roll["hits"], roll["faces"]) == (2, [])


def test_names_come_from_the_callers_combatant_with_wounds_and_edge(table):
    table('/combat start\n@alice /combat add name:Ghost stats:"agility=6 pistols=5 stun=3 edge=2"')
    assert table("@alice /roll dice:agi+blades").roll("test")["pool"] == 6 - 1 - 1
    assert table("dice 2\n@alice /roll dice:agility+pistols+2").roll("test")["pool"] == 12
    line = table("dice 2\n@alice press Push the Limit")
    assert (line.roll("test")["pool"], line.of("Ghost")["edge-left"]) == (14, 1)
    assert "pistols" in table.refused("@alice /roll dice:agility+pistls")


def test_an_attack_outside_a_fight_can_take_edge_on_no_hits_and_shows_only_what_was_given(table):
    table("dice 2\n/attack target:Ganger pool:6 limit:5 damage:8P")
    assert table("dice 6 6 6\npress Second Chance").roll("attack")["hits"] == 3
    text = table("press Defend\ndice 2 | 2\nform defense:6 body:4 armor:9").text
    assert "defense dice 6" in text and "Reaction" not in text
