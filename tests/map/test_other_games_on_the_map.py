"""Shadowrun 2 and NewEra use the map for range, reach and movement."""

import pytest

from tests.support.map_fight import place
from tests.support.taps import Screen


def start(table, rules, stats, weapons, foe_at):
    table(f"""
        /combat start rules:{rules}
        /combat add name:Kit stats:"{stats}" weapons:"{weapons}" player:@alice
        /combat add name:Thug
        /map new size:70x20 scale:{1.5 if rules == "newera" else 1}
    """)
    place(table, Kit="BR19", Thug="BR20")
    place(table, Kit="A5", Thug=foe_at)
    table("dice 6 | 1\n/combat next" if rules == "sr2" else "dice 20 | 1\n/combat next")


def sr2(table, foe_at, weapons="heavy pistol"):
    start(table, "sr2", "quickness=5 intelligence=6 firearms=5 armed-combat=5", weapons, foe_at)


@pytest.mark.parametrize(("square", "tn"), [("F5", 4), ("G5", 5), ("V5", 6), ("AP5", 9)])
def test_sr2_range_bands(table, square, tn):
    sr2(table, square)
    assert table("@alice /attack target:Thug").roll("attack")["tn"] == tn


def test_sr2_refuses_beyond_range_and_out_of_sight(table):
    sr2(table, "BK5")
    assert "beyond" in table.refused("@alice /attack target:Thug")
    table("/map place name:Thug at:F5\n/map wall from:C1 to:C9")
    assert "out of Kit's sight" in table.refused("@alice /attack target:Thug")
    assert table("@alice press Blind Fire").roll("attack")["tn"] == 4 + 8


def test_sr2_walks_quickness_and_runs_three_times_that(table):
    sr2(table, "A9")
    assert "walks 5 m" in table("@alice /move to:F5").text
    assert "would do is P5" in table.refused("@alice /move to:Q5")
    assert "runs 1 m" in table("@alice /move to:G5").text
    assert table("@alice /attack target:Thug range:short").roll("attack")["tn"] == 4 + 4


def test_sr2_melee_closes_in(table):
    sr2(table, "T5", "sword")
    assert "out of Kit's reach" in table.refused("@alice /attack target:Thug")
    place(table, Thug="H5")
    assert table("@alice /attack target:Thug").of("Kit")["at"] == "F5"


def test_newera_moves_six_feet_a_frame(table):
    start(table, "newera", "strength=12", "longsword", "T5")
    assert "would do is D5" in table.refused("@alice /move to:E5")
    moved = table("@alice /move to:C5")
    assert ("10 feet to C5" in moved.text, moved.of("Kit")["frames"]) == (True, 1)


def test_newera_melee_pays_frames_to_close_in(table):
    start(table, "newera", "strength=12", "longsword", "T5")
    assert "out of Kit's reach" in table.refused("@alice /attack target:Thug")
    place(table, Thug="C5")
    struck = table("@alice /attack target:Thug action:unarmed")
    assert (struck.of("Kit")["at"], struck.of("Kit")["frames"]) == ("B5", 1)


@pytest.mark.parametrize("rules", ["sr2", "newera"])
def test_their_panels_move(table, rules):
    start(table, rules, "strength=6", "club" if rules == "sr2" else "longsword", "D5")
    page = Screen.after(table, "@alice press Actions", "alice").press("Move…")
    assert page.pick("Where to", "Toward Thug").line.of("Kit")["at"] == "C5"
