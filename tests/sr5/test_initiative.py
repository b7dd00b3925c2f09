"""The order of play."""

import pytest


@pytest.fixture
def abc(table):
    """A on 12, B on 11 and C on 10, and it is A's phase."""
    table("""
        /combat start
        /combat add name:A player:@alice
        /combat add name:B
        /combat add name:C
        dice 6 | 5 | 4
        /combat next
    """)
    return table


def actors(table, phases):
    return [table("/combat next").turn["actor"] for _ in range(phases)]


def test_passes_cost_ten_and_need_a_score_above_zero(abc):
    assert actors(abc, 4) == ["B", "C", "A", "B"]
    assert abc("/combat next").turn["number"] == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [("edge=4", "edge=3 reaction=5 intuition=1"), ("reaction=4 intuition=2", "reaction=3")],
)
def test_ties_go_by_edge_then_reaction(table, first, second):
    table(f'/combat start\n/combat add name:Second stats:"{second}"\n/combat add name:First stats:"{first}"')
    assert table("dice 3 | 3\n/combat next").turn["actor"] == "First"


def test_a_group_shares_one_roll(table):
    line = table(
        "/combat start\n/combat add name:G count:3 grunt:true\n/combat add name:X\ndice 4 | 1\n/combat next"
    )
    assert [line.of(name)["score"] for name in ("G1", "G2", "G3", "X")] == [10, 10, 10, 7]
    assert actors(table, 3) == ["G2", "G3", "X"]


@pytest.mark.parametrize(
    "change", ["/combat remove name:C", "/damage target:C amount:10S", "dice 6\n/combat add name:D stats:R9"]
)
def test_changing_who_is_there_never_moves_the_turn(abc, change):
    assert abc(change).turn == {"number": 1, "pass": 1, "actor": "A"}


def test_removing_the_actor_hands_on_without_skipping(abc):
    assert abc("/combat remove name:A").turn["actor"] == "B"
    assert actors(abc, 2) == ["C", "B"]


def test_wounds_move_the_score_at_once_and_only_once(abc):
    assert abc("/damage target:B amount:3P").of("B")["score"] == 10
    assert abc("/damage target:B amount:1P").of("B")["score"] == 10
    assert set(actors(abc, 2)) == {"B", "C"}
    assert actors(abc, 1) == ["A"]
    assert abc("/combat next").turn["number"] == 2


def test_nobody_acts_twice_when_the_order_changes(abc):
    abc('/combat next\n/combat set name:A stats:"score=10"')
    assert actors(abc, 2) == ["C", "B"]


def test_a_delayed_action_is_taken_later_at_one_die_less(abc):
    assert abc("@alice /combat delay").turn["actor"] == "B"
    line = abc("dice 2\n@alice /attack target:B pool:8 damage:5P")
    assert (line.roll("attack")["pool"], line.of("A")["score"]) == (7, 12)
    assert "not A's turn" not in line.text
    assert actors(abc, 2) == ["C", "A"]
    assert abc("dice 2\n@alice /attack target:B pool:8 damage:5P").roll("attack")["pool"] == 8


def test_acting_out_of_turn_or_past_the_budget_is_only_a_note(abc):
    assert "not B's turn" in abc("dice 2\n/attack as:B target:C").text
    abc("dice 2\n/attack target:C")
    assert "already attacked" in abc("dice 2\n/attack target:C").text
    abc("/combat settings name:actions value:off")
    assert "already attacked" not in abc("dice 2\n/attack target:C").text


def test_surprise(table):
    line = table("""
        /combat start
        /combat add name:Hidden
        /combat add name:Warned
        /combat add name:Caught
        /combat add name:Frozen stats:"initiative-bonus=20"
        dice 5 5 5 | 5 5 5 | 5 5 | 1 1 1 1
        /combat surprise ambushers:Hidden alerted:Warned
    """)
    assert [roll["pool"] for roll in line.rolls] == [12, 9, 6, 6]
    line = table("dice 6 | 5 | 6 | 6\n/combat next")
    assert [line.of(name)["score"] for name in ("Hidden", "Caught", "Frozen")] == [12, 2, 22]
    assert line.turn["actor"] == "Hidden"
    assert not table("dice 6 | 6 6 6\n/attack target:Caught pool:6 damage:1P").rolls_of("defense")
    assert actors(table, 2) == ["Warned", "Caught"]
    assert table("dice 6 | 6 6\n/attack as:Hidden target:Caught").roll("defense")["pool"] == 6
    assert actors(table, 1) == ["Frozen"]


def test_a_player_ends_only_their_own_phase_and_one_press_counts_once(abc):
    assert "A's turn" in abc.refused("@bob /combat next")
    assert abc("@alice press End turn").turn["actor"] == "B"
    abc.refused("@alice press End turn")


def test_a_phase_can_end_by_itself(abc):
    abc("/combat settings name:auto-end value:on")
    assert abc("@alice /act action:take cover").turn["actor"] == "A"
    assert abc("@alice /act action:steady").turn["actor"] == "B"
    assert abc("dice 6\n/attack target:A").turn["actor"] == "B"
    assert abc("dice 6 6\n@alice press Defend").turn["actor"] == "C"


def test_a_score_typed_before_initiative_stands_for_the_first_turn(table):
    line = table(
        '/combat start\n/combat add name:A stats:"score=23"\n/combat add name:B\ndice 4\n/combat next'
    )
    assert line.turn == {"number": 1, "pass": 1, "actor": "A"}
    assert (line.of("A")["score"], line.of("B")["score"]) == (23, 10)


def test_with_nobody_able_to_act_a_turn_stays_in_its_first_pass(abc):
    abc("/damage target:A,B,C amount:10S")
    assert abc("/combat next").turn == {"number": 2, "pass": 1, "actor": None}


def test_a_hidden_npcs_blitz_dice_are_not_public(abc):
    abc("dice 6 5 1 2\n/edge use:blitz as:B")
    assert "6 + 5" not in abc("@alice /recap").text
