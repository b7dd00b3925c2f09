"""A chase set up by tapping alone."""

import pytest

from tests.support.taps import Screen


@pytest.fixture
def opening(table):
    return Screen.after(table, "/chase start range:long")


def vehicles(table):
    return {each.name: each for each in table.state.chase.combatants.values()}


def test_one_command_and_taps_start_a_chase(table, opening):
    assert opening.labels == ["Join the chase", "Add vehicles…", "Begin the chase"]
    joining = opening.seen_by("alice").press("Join").pick("Vehicle", "Westwind")
    joining.pick("Vehicle skill", "Vehicle skill 6").pick("Control Pool", "Control Pool 4").press("Join as")
    added = opening.press("Add vehicles").pick("Vehicle", "Patrol-1").press("Add 2")
    turn_card = added.press("Begin the chase").result

    alice, first, second = vehicles(table).values()
    assert (alice.side, alice.player.name, alice.stat("skill"), alice.pool) == ("quarry", "alice", 6, 4)
    assert (alice.cruising, alice.top_speed) == (70, 210)
    assert [(each.name, each.stage, each.player, each.stat("armor")) for each in (first, second)] == [
        ("Pursuer1", "long", None, 2),
        ("Pursuer2", "long", None, 2),
    ]
    assert "Actions…" in turn_card.labels


def test_later_pursuers_are_lettered_and_have_their_own_range(table, opening):
    closed = opening.press("Add vehicles").press("Add the quarry")
    closed = closed.press("Add vehicles").press("Add 1")
    closed.press("Add vehicles").pick("Range", "At close").press("Add 2")
    assert [(name, each.stage) for name, each in vehicles(table).items() if not each.is_quarry] == [
        ("Pursuer", "long"),
        ("Pursuer B1", "close"),
        ("Pursuer B2", "close"),
    ]


def test_a_second_tap_adds_nothing(table, opening):
    panel = opening.seen_by("alice").press("Join").pick("Side", "A pursuer")
    panel.press("Join as")
    assert "out of date" in panel.press("Join as").line.text
    assert list(vehicles(table)) == ["alice"]


def test_a_quarry_that_is_taken_meanwhile_does_not_make_a_pursuer_unasked(table, opening):
    panel = opening.seen_by("alice").press("Join")
    opening.seen_by("bob").press("Join").press("Join as")
    assert "out of date" in panel.press("Join as").line.text
    assert list(vehicles(table)) == ["bob"]


def test_only_the_gm_adds_npcs_and_begins(table, opening):
    opening.press("Add vehicles").press("Add the quarry").press("Add vehicles").press("Add 1")
    for label in ("Add vehicles", "Begin the chase"):
        assert "Only the GM" in opening.seen_by("alice").press(label).line.text
    assert table.state.chase.turn.number == 0


def test_latecomers_come_in_from_the_turn_card(table, opening):
    closed = opening.press("Add vehicles").press("Add the quarry").press("Add vehicles").press("Add 1")
    turn_card = closed.press("Begin the chase").result
    turn_card.seen_by("alice").press("Actions").press("Join the chase").press("Join as")
    turn_card.press("Actions").press("Add vehicles").press("Add 1")
    assert list(vehicles(table)) == ["Quarry", "Pursuer", "alice", "Pursuer B"]
