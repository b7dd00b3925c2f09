"""Laying out and changing a map without typing."""

import pytest

from tests.support.map_fight import on_a_map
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


def test_the_panel_aims_a_grenade_between_two_foes(table):
    on_a_map(table, ghost="high explosive grenade", Ghost="A10", G1="K7", G2="K13")
    panel = Screen.after(table, "@alice press Actions", "alice").pick("Target", "G1").pick("Weapon", "High")
    panel = panel.pick("Aim", "Between G1 and G2")
    assert "Near K10: G1 (3 m) and G2 (3 m)" in panel.line.text
    table("dice 6 6 6")
    assert "High Explosive Grenade at K10" in panel.press("Attack").line.text


def test_the_panel_swings_a_cone_off_its_target(table):
    on_a_map(table, Ghost="A10", G1="U10", G2="U16")
    panel = Screen.after(table, "@alice press Actions", "alice").pick("Target", "G1")
    panel = panel.pick("Firing action", "Suppressive Fire").pick("Aim", "6 m right of G1")
    assert "In it: G2." in panel.press("Suppress").line.text


def test_the_panel_aims_an_area_spell_past_its_target(table):
    on_a_map(table, stats="magic=6 spellcasting=6", Ghost="A10", G1="K10")
    panel = Screen.after(table, "@alice press Actions", "alice").pick("Target", "G1")
    assert (
        "Near M10: G1 (2 m)" in panel.pick("Weapon or spell", "Fireball").pick("Aim", "2 m past G1").line.text
    )
