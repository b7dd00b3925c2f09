"""Shadowrun 5 reads the map. Ghost shoots with 12 dice, and a guard defends with 7."""

import pytest

from tests.support.map_fight import dropped, on_a_map, place
from tests.support.taps import Screen

HE = "high explosive grenade"
SHOTGUN = "Enfield AS-7"
ON_THE_SPOT = "dice 6 6 6"


@pytest.mark.parametrize(("square", "pool"), [("Z1", 12), ("Z2", 11), ("AA1", 11)])
def test_range_is_the_straight_line(table, square, pool):
    # An assault rifle's short range ends at 25 m.
    on_a_map(table, Ghost="A1", G1=square)
    assert table("@alice /attack target:G1").roll("attack")["pool"] == pool


def test_a_typed_range_wins_until_either_moves(table):
    on_a_map(table, Ghost="A1", G1="F1")
    assert table("dice 2\n@alice /attack target:G1 range:long").roll("attack")["pool"] == 12 - 3
    assert "long range" in table("@alice /odds target:G1").text
    table("@alice /move to:B1")
    assert "4 m" in table("@alice /odds target:G1").text


def test_out_of_sight_is_refused_with_blind_fire_as_the_way_out(table):
    on_a_map(table, Ghost="A3", G1="H3", G2="A20")
    table("/map wall from:D1 to:D6")
    assert table.complete("attack", "target", user="alice")[0] == "G2"
    assert "out of Ghost's sight" in table.refused("@alice /odds target:G1")
    assert "out of Ghost's sight" in table.refused("@alice /attack target:G1")
    assert table("@alice press Blind Fire").roll("attack")["pool"] == 12 - 6


@pytest.mark.parametrize(
    ("kind", "shooter", "dice"), [("partial", "A1", 2), ("good", "A1", 4), ("good", "M1", 0)]
)
def test_cover_counts_from_the_side_that_it_is_on(table, kind, shooter, dice):
    on_a_map(table, Ghost=shooter, G1="H1")
    table(f"/map cover from:G1 kind:{kind}")
    assert table("dice 6\n@alice /attack target:G1").roll("defense")["pool"] == 7 + dice


def test_typed_cover_wins(table):
    on_a_map(table, Ghost="A1", G1="H1")
    table('/map cover from:G1 kind:good\n/combat set name:G1 stats:"cover=partial"')
    assert table("dice 6\n@alice /attack target:G1").roll("defense")["pool"] == 7 + 2


def test_a_blade_within_reach_puts_the_shooter_in_melee(table):
    on_a_map(table, guards="sword", Ghost="A1", G1="C1", G2="A9")
    assert table("@alice /attack target:G2").roll("attack")["pool"] == 12 - 3


@pytest.mark.parametrize(
    ("kind", "inside", "beside"), [("standard", "U15", "U16"), ("enhanced", "U12", "U13")]
)
def test_a_cone_is_ten_metres_wide_at_its_end_or_five(table, kind, inside, beside):
    on_a_map(table, Ghost="A10", G1=inside, G2=beside, G3="F14")
    fired = table(f"dice 6 6\n@alice /suppress at:U10 kind:{kind}")
    assert "In it: G1. Beside it: G2." in fired.text
    assert [roll["by"] for roll in fired.rolls_of("defense")] == ["G1"]
    assert table("/attack as:G2 target:G3 range:5").roll("attack")["pool"] == 8 - 2


def test_flechette_widens_the_cone_by_the_choke(table):
    on_a_map(table, Ghost="A10", G1="K17", G2="K19")
    gun = "class=shotgun damage=10P accuracy=5 modes=FA ammo=40(d) loaded=flechette choke=medium"
    table(f'/weapon add as:Ghost name:Sweeper stats:"{gun}"')
    assert "14 m wide. In it: G1." in table("dice 6 6\n@alice /suppress at:K10 weapon:Sweeper").text


def test_walls_and_cover_shelter_from_a_cone(table):
    on_a_map(table, Ghost="A10", G1="U10", G2="P12")
    table("/map wall from:S9 to:S11\n/map cover from:O12")
    fired = table("dice 6 6\n@alice /suppress at:U10")
    assert ("In it: G2." in fired.text, fired.rolls_of("defense")) == (True, [])


def test_crossing_a_cone_takes_one_test_and_leaving_it_ends_the_penalty(table):
    on_a_map(table, Ghost="A10", G1="K4")
    table("dice 6 6\n@alice /suppress at:U10")
    crossed = table("dice 6 6\n/move as:G1 to:K16")
    assert crossed.roll("defense")["threshold"] == 2
    assert table("/move as:G1 to:K17").rolls == []


def test_leave_zone_moves_clear_of_it(table):
    on_a_map(table, Ghost="A10", G1="U15")
    table("dice 6 | 6 6\n@alice /suppress at:U10")
    assert table("/act as:G1 action:leave zone").of("G1")["at"] == "T16"


def test_dive_for_cover_needs_cover_within_four_metres(table):
    on_a_map(table, Ghost="K10", G1="A10")
    assert not table("dice 6 6\n/suppress as:G1 at:U10").has_button("Dive for Cover")
    table("/combat undo\n/map cover from:M10\ndice 6 6\n/suppress as:G1 at:U10")
    assert table("@alice press Dive for Cover").of("Ghost")["at"] == "M10"


def test_a_spread_takes_in_those_beside_the_target(table):
    on_a_map(table, ghost=SHOTGUN, Ghost="A5", G1="H5", G2="H6", G3="H7")
    table('/weapon set as:Ghost name:Enfield stats:"loaded=flechette choke=medium"')
    # A medium choke spreads 2 m at short range.
    fired = table("dice 6\n@alice /attack target:G1")
    assert [roll["by"] for roll in fired.rolls_of("defense")] == ["G1", "G2"]


def test_through_and_through_finds_who_stands_behind(table):
    on_a_map(table, Ghost="A5", G1="H5", G2="J6", G3="BH1")
    table('/weapon set as:Ghost name:AK-97 stats:"loaded=apds"')
    shot = "@alice /calledshot target:G1 shot:through and through modifier:10"
    assert "Nobody stands behind G1" in table.refused(shot)
    place(table, G3="K5")
    assert [roll["by"] for roll in table(f"dice 6\n{shot}").rolls_of("defense")] == ["G1", "G3"]


def test_a_blast_falls_off_by_distance_and_walls_shield(table):
    on_a_map(table, ghost=HE, Ghost="A10", G1="L10", G2="K14", G3="K7")
    table("/map wall from:J8 to:L8")
    blast = table(f"{ON_THE_SPOT} | 2 | 2\n@alice /attack at:K10 modifier:6")
    # 16P, less 2 a metre. The armor of 9 has 7 left.
    assert [blast.of(name)["physical"] for name in ("G1", "G2", "G3")] == [14, 8, 0]
    assert "Walls shield G3" in blast.text


@pytest.mark.parametrize(
    ("direction", "square"), [("3 4", "N10"), ("1 1", "H10"), ("2 2", "K7"), ("5 5", "K13")]
)
def test_scatter_lands_on_a_square(table, direction, square):
    on_a_map(table, ghost=HE, Ghost="A10")
    assert f"rest at {square}" in table(f"dice 6 6 | {direction} | 5\n@alice /attack at:K10 modifier:6").text


def test_scatter_stops_at_a_wall(table):
    on_a_map(table, ghost=HE, Ghost="A10")
    table("/map wall from:M5 to:M15")
    assert "rest at L10" in table("dice 6 6 | 3 4 | 5\n@alice /attack at:K10 modifier:6").text


def test_an_ally_in_the_blast_is_a_warning_with_a_button(table):
    on_a_map(table, ghost=HE, Ghost="A10", G1="K10", Tank="K13")
    assert "would also catch Tank" in table.refused("@alice /attack target:G1")
    assert table("@alice press Go on anyway").rolls_of("attack")


def test_the_panel_says_who_is_caught_and_does_not_ask(table):
    on_a_map(table, ghost=HE, Ghost="A10", G1="K10", Tank="K13")
    panel = Screen.after(table, "@alice press Actions", "alice").pick("Weapon", "High")
    assert "also catches Tank" in panel.line.text
    assert not any(label.startswith("How near") for screen in panel.screens() for label in screen.labels)
    assert panel.press("Attack").line.rolls_of("attack")


def test_typed_metres_win(table):
    on_a_map(table, ghost=HE, Ghost="A10", G1="K10")
    assert (
        table(f"{ON_THE_SPOT} | 2\n@alice /attack at:K10 target:G1@3 modifier:6").of("G1")["physical"] == 10
    )


def test_the_odds_of_a_blast_cover_whoever_it_may_scatter_onto(table):
    on_a_map(table, ghost=HE, Ghost="A10", G1="K10", G2="T10")
    odds = table("@alice /odds at:K10")["odds"]["targets"]
    assert odds["G1"]["hit"] == pytest.approx(1)
    assert 0 < odds["G2"]["hit"] < 0.2
    assert sum(odds["G2"]["boxes"]) == pytest.approx(1)


def test_run_for_your_life_and_diving_on_it_move_the_token(table):
    on_a_map(table, guards=HE, G1="A10", Ghost="M10", Tank="K13")
    table(f"{ON_THE_SPOT}\n/attack as:G1 at:K10 modifier:6")
    # It hurts up to 7 m.
    assert table("@alice press Run for Your Life").of("Ghost")["at"] in ("R9", "R11", "S10")
    assert table("@bob press Dive on the Grenade").of("Tank")["at"] == "K10"


def test_an_area_spell_is_aimed_at_a_square(table):
    on_a_map(table, stats="magic=6 spellcasting=6", Ghost="A10", G1="K13", G2="K14")
    for spell, kind in (("fireball", "soak"), ("manaball", "defense")):
        cast = table(f"{ON_THE_SPOT}\n@alice /cast spell:{spell} spell-force:3 at:K10")
        assert [roll["by"] for roll in cast.rolls_of(kind)] == ["G1"]
    table("/map wall from:E1 to:E20")
    assert "blind" not in table.refused("@alice /cast spell:manabolt spell-force:3 target:G1")


@pytest.mark.parametrize(
    ("options", "square"),
    [
        ("action:push", "F5"),
        ("action:herding", "H5"),
        ("action:herding at:E9", "E8"),
        ("action:shove with:running", "H5"),
    ],
)
def test_a_result_in_metres_moves_the_token(table, options, square):
    on_a_map(table, stats="strength=6 techniques=herding", Ghost="D5", G1="E5")
    assert (
        table(f"dice 6 6 6 | 2\n@alice /attack target:G1 weapon:unarmed {options}").of("G1")["at"] == square
    )


def test_a_throw_stops_at_a_wall(table):
    on_a_map(table, stats="strength=9 techniques=throw-person", Ghost="D5", G1="E5")
    table("/map wall from:H1 to:H9\ndice 6 6 6 | 2\n@alice /attack target:G1 weapon:unarmed action:subduing")
    thrown = table("dice 6 6 6 6 | 2\n@alice /attack target:G1 weapon:unarmed action:throw person")
    assert ("throws G1 4 m" in thrown.text, thrown.of("G1")["at"]) == (True, "G5")


def test_a_weapon_is_blasted_away_and_fetched(table):
    on_a_map(table, Ghost="A5", G1="H5")
    table("dice 6 6 6 6 | 2\n@alice /calledshot target:G1 shot:blast out of hand")
    assert dropped(table) == {"AK-97": "K5"}
    assert table("/act as:G1 action:pick up").of("G1")["at"] == "J5"
    assert dropped(table) == {}


def test_a_protector_must_be_within_two_metres_and_steps_in(table):
    on_a_map(table, Ghost="K5", Tank="J8", G1="A5")
    assert not table("dice 6\n/attack as:G1 target:Ghost").has_button("Protecting")
    table("/combat undo\n/map place name:Tank at:J7\ndice 6\n/attack as:G1 target:Ghost")
    assert table("@bob press Protecting").of("Tank")["at"] == "J5"


def test_lucky_duck_needs_a_view(table):
    on_a_map(table, Ghost="K5", Tank="F12", G1="A5")
    assert table("dice 6\n/attack as:G1 target:Ghost").has_button("Lucky Duck")
    table("/combat undo\n/map wall from:A9 to:Z9")
    assert not table("dice 6\n/attack as:G1 target:Ghost").has_button("Lucky Duck")


def test_a_blast_on_a_timer_outlasts_the_map(table):
    on_a_map(table, ghost=HE, Ghost="A10", G1="K10")
    table(f"{ON_THE_SPOT}\n@alice /attack at:K10 modifier:6 with:manual trigger\n/map end")
    assert "nobody near" in table("@alice /act action:detonate").text


def test_late_edge_on_the_throw_brings_the_blast_back_to_its_square(table):
    on_a_map(table, ghost=HE, Ghost="A10", G1="K10")
    assert (
        table("dice 6 6 | 3 4 | 6 | 2\n@alice /attack at:K10 modifier:6").of("G1")["physical"] == 16 - 2 * 4
    )
    assert table("dice 6\n@alice /edge use:second chance").of("G1")["status"] == "dead"


def with_a_lurker(table, square, **options):
    on_a_map(table, Ghost="A10", **options)
    table(f"/combat add name:Lurker unseen:true\n/map place name:Lurker at:{square}")


def test_the_unseen_show_through_no_path_warning_or_odds(table):
    with_a_lurker(table, "C10", ghost=HE, G1="J10")
    assert "Lurker" not in table("@alice /odds at:J10").text
    assert "Lurker" not in str(table.complete("attack", "at", user="alice"))
    moved = table("@alice /move to:C10")
    assert ("Lurker" in moved.text, moved.has_button("Interception")) == (False, False)


def test_a_blast_shows_the_unseen_whom_it_catches_and_an_amendment_keeps_them(table):
    with_a_lurker(table, "K14", ghost=HE)
    assert table(f"{ON_THE_SPOT} | 2\n@alice /attack at:K10 modifier:6").of("Lurker")["physical"] == 8
    assert table("dice 2\n@alice /edge use:second chance").of("Lurker")["physical"] == 8


def test_a_cone_shows_the_unseen_whom_it_catches(table):
    with_a_lurker(table, "K10")
    assert "In it: Lurker" in table("dice 6 6\n@alice /suppress at:U10").text


def test_whoever_is_off_the_map_plays_as_without_one(table):
    on_a_map(table, ghost="sword", Ghost="A1", G1="off")
    assert table("@alice /attack target:G1").of("Ghost")["at"] == "A1"
    assert "not on the map" in table.refused("/move as:G1 to:C4")


def test_a_cover_given_to_fix_wins(table):
    on_a_map(table, Ghost="A1", G1="H1")
    table("/map cover from:G1 kind:good\ndice 6 | 2\n@alice /attack target:G1")
    assert table("press Fix\nform cover:none").roll("defense")["pool"] == 7


def test_a_grenade_is_thrown_back_from_its_square_to_the_throwers(table):
    on_a_map(table, guards=HE, G1="A10", Ghost="M10")
    table(f"{ON_THE_SPOT}\n/attack as:G1 at:K10 modifier:6")
    returned = table("dice 6 6 | 6 6 6 | 2\n@alice press Right Back")
    assert (returned.of("Ghost")["at"], returned.of("Ghost")["physical"]) == ("K10", 0)
    assert "The blast hits G1 for 16" in returned.text


@pytest.mark.parametrize(("square", "is_offered"), [("F6", True), ("H6", False)])
def test_a_shadow_block_needs_the_dodger_in_reach(table, square, is_offered):
    on_a_map(table, Ghost="D5", G1="E5", Tank=square)
    table('/combat set name:Tank stats:"techniques=shadow-block"\n/defend as:G1 order:dodge')
    dodged = table("dice 6 | 6 6\n@alice /attack target:G1 weapon:unarmed")
    assert dodged.has_button("Shadow Block") == is_offered


def test_heal_moves_up_to_its_patient(table):
    on_a_map(table, stats="magic=6 spellcasting=6", Ghost="A1", Tank="F1")
    assert table("@alice /cast spell:heal spell-force:3 target:Tank").of("Ghost")["at"] == "E1"


def test_a_walls_corner_is_cover(table):
    on_a_map(table, Ghost="A5", G1="K4")
    table("/map wall from:F1 to:F4")
    assert table("dice 6\n@alice /attack target:G1").roll("defense")["pool"] == 7 + 4
