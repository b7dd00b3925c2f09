"""A Shadowrun 5 chase at the table: its commands, the fight's order and gunfire, and its cards."""

import pytest

from bot.model.pictures import RoadPicture
from tests.support.road import CREWS, chase, hits, ranges, second_pursuer
from tests.support.taps import Screen


def test_there_is_one_order_and_one_next(table):
    chase(table)
    commands = ("/chase next", "/combat next", "/chase next")
    assert [table(each).turn["actor"] for each in commands] == ["Rook", "Trooper", "Ghost"]


@pytest.mark.parametrize(
    ("environment", "at", "metres"),
    [
        *zip(["speed"] * 4, ["short", "medium", "long", "extreme"], [10, 50, 150, 300], strict=True),
        *zip(["handling"] * 4, ["short", "medium", "long", "extreme"], [5, 20, 80, 150], strict=True),
    ],
)
def test_an_attack_between_vehicles_is_at_the_chases_metres(table, environment, at, metres):
    chase(table, at, f"environment:{environment}")
    assert f"{metres} m" in table.attempt("@bob /attack target:Trooper").text


@pytest.mark.parametrize(("environment", "penalty"), [("handling", 0), ("speed", 1)])
def test_a_hand_held_weapon_fires_at_minus_two(table, environment, penalty):
    """A heavy pistol's short range ends at 5 m."""
    chase(table, "short", f"environment:{environment}")
    assert table("@bob /attack target:Cop").roll("attack")["pool"] == 12 - 2 - penalty


def test_a_mounted_weapon_takes_the_range_but_not_the_minus_two(table):
    chase(table, "medium")
    table('/combat set name:Rook stats:"gunnery=4 agility=4"\n/weapon add as:Fox name:AK-97')
    assert table("@alice /attack as:Fox target:Cop action:semi-auto").roll("attack")["pool"] == 8 - 1


def test_a_typed_range_wins_and_a_lost_vehicle_needs_one(table):
    chase(table, "extreme")
    second_pursuer(table, "short")
    table(f"{hits((2, 7), (0, 9), (2, 4))}\n@alice /chase maneuver maneuver:stunt")
    assert "Cop is out of the chase" in table.refused("@bob /attack target:Trooper")
    assert table("@bob /attack target:Trooper range:4").roll("attack")["pool"] == 10


def test_melee_and_the_plain_ram_go_by_the_chase(table):
    chase(table, "medium")
    assert "short range" in table.refused("@bob /attack target:Trooper weapon:unarmed")
    assert "/chase maneuver" in table.refused("@alice /act action:ram target:Cop")


def test_the_panel_offers_a_gun_by_the_present_range(table):
    chase(table, "extreme")
    assert "Ares Predator V" not in table.complete("attack", "weapon", user="bob", target="Trooper")
    table("/chase set range:short")
    assert "Ares Predator V" in table.complete("attack", "weapon", user="bob", target="Trooper")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/chase start rules:sr5", "already has a chase"),
        ("/chase start", "already has a chase"),
        ("/chase bid speed:30", "no speed bids"),
        ("/chase set bids:true", "no speed bids"),
        ("/chase set", "Say what to change"),
        ("/chase add name:Cop", "in the chase already"),
        ("/chase add name:Ghost", "no vehicle or drone"),
        ("/chase add name:Zeppelin", "vehicle:Ford Americar"),
        ("/chase add name:Second side:quarry vehicle:Americar", "one quarry"),
        ("/chase remove name:Ghost", "no vehicle of the chase"),
        ("/chase maneuver as:Cop maneuver:jink", "Catch Up"),
        ("/chase maneuver as:Cop maneuver:stunt pool-dice:2", "no Control Pool"),
        ("/chase maneuver as:Cop maneuver:stunt stages:1", "take stages"),
        ("/chase maneuver as:Cop maneuver:ram threshold:2", "opposed"),
        ("/chase maneuver as:Cop maneuver:ram target:Cop", "another vehicle"),
        ("@bob /chase maneuver maneuver:stunt", "drives no vehicle"),
        ("@bob /chase maneuver as:Fox maneuver:stunt", "Only"),
        ("@alice /chase set environment:handling", "Only the GM"),
        ("@alice /chase set range:extreme", "Only the GM"),
        ("@alice /chase remove name:Cop", "Only the GM"),
        ("@alice /chase end", "GM"),
    ],
)
def test_bad_input_is_refused(table, line, reason):
    chase(table)
    assert reason in table.refused(line)


def test_it_needs_a_shadowrun_5_fight_and_both_sides(table):
    assert "/combat start" in table.refused("/chase start rules:sr5")
    table("/combat start rules:sr2")
    assert "leave out rules" in table.refused("/chase start rules:sr5")
    table(f"/combat end\n{CREWS}\n/chase start rules:sr5\n/chase add name:Fox")
    assert "needs a pursuer" in table.refused("@alice /chase maneuver maneuver:stunt")


def test_add_brings_new_vehicles_into_the_fight_too(table):
    chase(table)
    line = table("/chase add name:Biker vehicle:Suzuki Mirage count:2 range:long")
    assert ranges(line) == {"Cop": "medium", "Biker1": "long", "Biker2": "long"}
    assert line.of("Biker2")["body"] == 5


def test_leaving_the_chase_the_fight_or_the_road(table):
    chase(table)
    second_pursuer(table, "long")
    line = table("/chase remove name:Bike")
    assert "Bike" in line.combatants
    assert ranges(line) == {"Cop": "medium"}
    line = table("/chase add name:Bike\n/damage target:Bike amount:30P")
    assert ranges(line)["Bike"] == "lost"
    assert "wrecked" in table.refused("/chase set name:Bike range:short")
    assert ranges(table("/combat remove name:Bike")) == {"Cop": "medium"}
    line = table("/chase end")
    assert "chase" not in line
    assert "Fox" in line.combatants


def test_what_stops_being_a_vehicle_leaves_the_road(table):
    chase(table)
    second_pursuer(table, "long")
    assert ranges(table("/combat set name:Bike stats:kind=person")) == {"Cop": "medium"}


def test_it_outlasts_a_restart_with_its_last_roll_open(stored_table):
    chase(stored_table, "short")
    stored_table(f"{hits((2, 7))}\n@alice /chase maneuver maneuver:break away")
    stored_table.restart()
    assert ranges(stored_table(f"{hits((1, 5))}\n@alice /edge use:second chance")) == {"Cop": "medium"}


def test_only_a_shadowrun_5_fight_is_offered_the_switch(table):
    assert not table("/chase start").has_button("Use Shadowrun 5")
    table(f"/chase end\n{CREWS}")
    opening = Screen.after(table, "/chase start range:close")
    assert not opening.seen_by("alice").press("Use Shadowrun 5 rules").played.ok
    switched = opening.press("Use Shadowrun 5 rules")
    assert "Pursuers start at short range" in switched.line.text
    assert table.state.chase is None


def test_a_chase_is_set_up_and_driven_by_tapping(table):
    table(CREWS)
    opening = Screen.after(table, "/chase start rules:sr5")
    page = opening.seen_by("alice").press("Add vehicles…")
    assert "Cop" not in page.options("Vehicle")
    page.press("Add Fox")
    page = opening.press("Add vehicles…").pick("Vehicle", "Suzuki Mirage").pick("Driver", "Ghost")
    page.pick("Range", "At long").press("Add Mirage")
    turn = opening.press("Add vehicles…").press("Add Cop").press("Begin the chase").result.seen_by("alice")
    assert len(turn.labels) <= 5
    (road,) = (each for each in turn.report.entries if isinstance(each, RoadPicture))
    assert road.lines == ["┃◆┃ Quarry: Fox", "┃┊┃ Short", "┃▲┃ Medium: Cop", "┃▲┃ Long: Mirage"]
    assert table.combatant("Mirage").driver == table.combatant("Ghost").id

    panel = turn.press("Maneuver…")
    assert panel.options("Maneuver") == {"Catch Up", "Break Away", "Stunt"}
    # Three hits or more on seven dice.
    assert "43% to open a range" in panel.line.text
    table(hits((3, 7)))
    assert ranges(panel.press("Break Away").line) == {"Mirage": "extreme", "Cop": "long"}
    assert "out of date" in panel.press("Break Away").line.text


def test_the_gm_changes_the_environment_with_one_tap_each_round(table):
    chase(table)
    begun = Screen.after(table, "/chase next")
    card = Screen(table, "GM", begun.played.reports[0], begun.played)
    assert card.report.title == "Round 1: Speed environment"
    assert not card.seen_by("alice").press("Switch to Handling").played.ok
    assert card.press("Switch to Handling").line["chase-turn"]["environment"] == "handling"
    assert not card.press("Switch to Handling").played.ok
    assert "Round 2: Handling environment" in table.end_round().text


def test_the_gms_panel_runs_the_chase(table):
    chase(table)
    status = Screen.after(table, "/chase status")
    assert ranges(status.press("Chase…").pick("Change a range", "Cop to short").line) == {"Cop": "short"}
    assert status.press("Chase…").pick("Threshold", "Threshold 4").line["chase-turn"]["threshold"] == 4
    assert "chase" not in status.press("Chase…").press("End the chase").line


def test_a_players_chances_give_no_npcs_numbers_away(table):
    chase(table, "short")
    turn = Screen.after(table, "/chase next").seen_by("alice")
    before = turn.press("Maneuver…").pick("Maneuver", "Ram").line.text
    table("/combat set name:Trooper stats:reaction=9")
    assert turn.press("Maneuver…").pick("Maneuver", "Ram").line.text == before
    assert "Typical numbers stand in for Cop" in before


def test_autocomplete_follows_the_road(table):
    chase(table, "short")
    second_pursuer(table, "long")
    assert len(table.complete("chase maneuver", "maneuver", user="alice")) == 5
    assert table.complete("chase maneuver", "target", user="alice", maneuver="ram") == ["Cop"]
    assert table.complete("chase maneuver", "maneuver", user="alice", as_="Cop") == []
    table("/chase remove name:Bike")
    assert table.complete("chase add", "name") == ["Bike"]


@pytest.mark.parametrize(
    ("mishap", "title"),
    [("/damage target:Fox amount:30P soak:false", "is wrecked"), ("/act as:Fox action:crash", "has stopped")],
)
def test_a_quarry_that_stops_offers_the_gm_one_tap_to_end_the_chase(table, mishap, title):
    chase(table)
    assert f"The quarry, Fox, {title}" in table(mishap).text
    assert "The quarry" not in table("/damage target:Cop amount:1P").text
    assert table("/chase status").has_button("End the chase")
    assert "Only the GM" in table.refused("@alice press End the chase")
    line = table("press End the chase")
    assert "Fox is caught" in line.text
    assert "chase" not in line or not line.chase
    assert "standing still already" in table.refused("/act as:Cop action:park")


def test_that_tap_does_nothing_once_the_quarry_has_got_going(table):
    chase(table)
    card = table("/act as:Fox action:park")
    assert card.has_button("End the chase")
    table("/act as:Fox action:drive")
    assert "no longer standing still" in table.refused("press End the chase")
