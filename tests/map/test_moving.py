"""/move, the panel's moves, closing in, and Interception. Agility 6 walks 12 m a round and runs 24."""

import pytest

from tests.support.gunfight import firefight
from tests.support.map_fight import on_a_map, place
from tests.support.taps import Screen


def test_a_move_walks_and_then_runs_from_the_rounds_allowance(table):
    on_a_map(table, Ghost="A1", G1="A20")
    walked = table("@alice /move to:M1")
    assert "walks 12 m to M1" in walked.text
    assert "running" not in str(walked.of("Ghost")["effects"])
    ran = table("@alice /move to:N1")
    assert (ran.of("Ghost")["at"], "running" in str(ran.of("Ghost")["effects"])) == ("N1", True)
    assert "Y1" in table.refused("@alice /move to:Z1")
    assert table("@alice press Move to Y1").of("Ghost")["at"] == "Y1"


def test_it_goes_around_a_wall(table):
    on_a_map(table, Ghost="A1")
    table("/map wall from:C1 to:C4")
    # Down past the wall's end and up again, where the straight line would be 4 m.
    assert "walks 11 m to E1" in table("@alice /move to:E1").text


@pytest.mark.parametrize(
    ("square", "cause", "nearest"),
    [("B61", "off the map", "B60"), ("D55", "inside a wall", "C55"), ("B57", "G1 is at", "B56")],
)
def test_a_square_that_will_not_do_is_refused_with_the_nearest(table, square, cause, nearest):
    on_a_map(table, Ghost="B55", G1="B57")
    table("/map wall from:D50 to:D60")
    refusal = table.refused(f"@alice /move to:{square}")
    assert cause in refusal
    assert f"would do is {nearest}" in refusal


def test_toward_stops_next_to_them_or_where_the_run_ends(table):
    on_a_map(table, Ghost="A1", G1="H1", G2="BA1")
    assert table("@alice /move toward:G1").of("Ghost")["at"] == "G1"
    assert table("@alice /move toward:G2").of("Ghost")["at"] == "Y1"


def test_a_group_gathers_around_one_square(table):
    on_a_map(table, G1="A1", G2="A2", G3="A3")
    moved = table("/move as:G to:F2")
    assert len({moved.of(name)["at"] for name in ("G1", "G2", "G3")} & {"F2", "E1", "E2", "E3"}) == 3


def test_the_gate_and_ownership_hold(table):
    on_a_map(table, Ghost="A1", G1="A9")
    assert "Only the GM" in table.refused("@alice /move as:G1 to:B9")
    assert "in one way" in table.refused("@alice /move to:B1 toward:G1")
    table("/damage target:Ghost amount:11P")
    assert "is down" in table.refused("@alice /move as:Ghost to:B1")


def test_without_a_map_it_says_so(table):
    firefight(table)
    assert "no map" in table.refused("@alice /move to:C4")
    assert "has none" in table.refused("@alice /suppress at:C4")
    assert "target:G1" in table.refused("@alice /attack")


def test_undo_and_a_restart_keep_positions(stored_table):
    on_a_map(stored_table, Ghost="A1")
    stored_table("@alice /move to:C1\n@alice /move to:E1")
    stored_table.restart()
    assert stored_table("/combat undo").of("Ghost")["at"] == "C1"


@pytest.mark.parametrize(
    ("choice", "square"),
    [("Toward G1", "J5"), ("To cover from G1", "E8"), ("Through the door at C5", "B5")],
)
def test_the_panel_moves_by_taps(table, choice, square):
    on_a_map(table, Ghost="E5", G1="K5")
    table("/map wall from:C1 to:C12\n/map door at:C5\n/map cover from:F8")
    page = Screen.after(table, "@alice press Actions", "alice").press("Move…")
    assert "Away from the foes" in page.options("Where to")
    assert page.pick("Where to", choice).line.of("Ghost")["at"] == square


def test_away_walks_as_far_from_them_as_it_can(table):
    on_a_map(table, Ghost="T20", G1="S20")
    assert table("@alice /move away:G1").of("Ghost")["at"] == "AF20"


def test_autocomplete_offers_squares_and_people(table):
    on_a_map(table, Ghost="A1", G1="H1", G2="D1")
    assert table.complete("move", "toward", user="alice")[:2] == ["G2", "G1"]
    assert "C1" in table.complete("move", "to", user="alice")
    assert table.complete("attack", "at", user="alice")[:2] == ["D1", "H1"]


def test_a_blow_moves_into_reach_first(table):
    on_a_map(table, ghost="sword", Ghost="A1", G1="H1")
    struck = table("@alice /attack target:G1")
    # A sword's Reach of 1 makes 2 m.
    assert (struck.of("Ghost")["at"], struck.roll("attack")["pool"]) == ("F1", 12)


def test_a_run_into_reach_is_a_charge_and_beyond_it_is_refused(table):
    on_a_map(table, ghost="sword", Ghost="A1", G1="Q1", G2="BA1")
    assert "out of Ghost's reach" in table.refused("@alice /attack target:G2")
    assert table("@alice /attack target:G1").roll("attack")["pool"] == 12 + 2


def test_late_edge_leaves_the_move_as_it_was(table):
    on_a_map(table, ghost="sword", Ghost="A1", G1="H1")
    table("dice 6 | 6 6\n@alice /attack target:G1\n/move as:G2 to:BG56")
    assert table("dice 2 | 2\n@alice /edge use:second chance").of("Ghost")["at"] == "F1"


def test_only_a_foe_whose_reach_the_path_leaves_may_intercept(table):
    on_a_map(table, guards="knife", Ghost="A5", G1="D8")
    assert not table("@alice /move to:C5").has_button("Interception")
    assert "out of G1's reach" in table.refused("/act as:G1 action:interception target:Ghost")
    place(table, G1="E6")
    assert table("@alice /move to:J5").has_button("Interception")


def test_an_interception_that_stops_them_takes_the_move_back(table):
    on_a_map(table, guards="sword", Ghost="A5", G1="E7")
    table('/combat set name:G1 stats:"blades=6 strength=6"\n/defend as:Ghost order:plain\n@alice /move to:K5')
    stopped = table("dice 6 6 6 | 2 | 2\n/act as:G1 action:interception target:Ghost")
    assert stopped.of("Ghost")["at"] == "E5"


def test_with_side_sight_nothing_gives_away_a_foe_in_the_dark(table):
    on_a_map(table, ghost="high explosive grenade", Ghost="A3", Tank="A4", G1="H3", G2="F10")
    table("/map wall from:D1 to:D6\n/combat settings name:map-sight value:side")
    assert "H3" not in table.complete("attack", "at", user="alice")
    assert "H3" not in table.refused("@alice /attack target:G1")
    assert "can see G1" in table.refused("@alice /move toward:G1")
    assert list(table("@alice /odds at:F10")["odds"]["targets"]).count("G1") == 0


def test_a_way_to_cover_keeps_its_name_when_an_ally_is_that_way_too(table):
    on_a_map(table, Ghost="E5", G1="K8", Tank="E9")
    table("/map cover from:F8")
    page = Screen.after(table, "@alice press Actions", "alice").press("Move…")
    assert page.pick("Where to", "To cover from G1").line.of("Ghost")["at"] == "E8"


def test_only_a_map_too_large_for_one_picture_says_how_to_look_closer(table):
    table("/combat start")
    assert "around:" not in table("/map new size:24x20").text
    assert "/map show around:Y14" in table("/map new size:48x27").text
