"""Laying out and changing a map without typing."""

import pytest

from tests.support.maps import FIGHT
from tests.support.taps import Screen


@pytest.mark.parametrize("rules", ["sr5", "sr2", "newera"])
@pytest.mark.parametrize("place", ["Blank grid", "Street", "Warehouse", "Office"])
def test_one_pick_on_the_opening_card_lays_out_a_map(table, rules, place):
    opening = Screen.after(table, f"/combat start rules:{rules}")
    assert len(opening.controls) <= 5
    assert "Only the GM" in opening.seen_by("alice").pick("Map…", place).line.text
    opening.pick("Map…", place)
    assert bool(table.state.encounter.map.walls) == (place != "Blank grid")


def test_the_gm_places_builds_and_puts_the_map_away_from_my_view(table):
    table(FIGHT.format(rules="sr5") + "/map new size:30x20")

    def page():
        return Screen.after(table, "/combat status").press("Change map…")

    placed = page().pick("Who", "G2").pick("Column", "Column AC").pick("Row", "Row 4").press("Place G2")
    assert placed.line.of("G2")["at"] == "AC4"
    page().pick("What to do", "Add a wall").pick("To row", "Row 3").press("Add a wall: A1 to A3")
    assert sorted(map(str, table.state.encounter.map.walls)) == ["A1", "A2", "A3"]
    Screen.after(table, "/combat status").pick("Another map…", "No map")
    assert table.state.encounter.map is None
