"""Those in a vehicle: cover +4, moving +3, cramped −2, and its Armor with theirs."""

import pytest

FIGHT = """
/combat start
/combat add name:Kit stats:"reaction=5 pilot-ground-craft=4 side=blue score=30"
/combat add name:Van stats:"kind=vehicle body=16 armor=12 handling=3 speed=2 side=blue driver=Kit"
/combat add name:Pia stats:"body=4 armor=9 pistols=5 side=blue score=20" weapons:"Colt America L36"
/combat add name:Foe stats:"agility=5 automatics=5 throwing=5 score=10" weapons:"HE Grenade,AK-97"
/combat next
"""
ABOARD = f"{FIGHT}/combat set name:Pia stats:aboard=Van\n"
MAP = f"""{FIGHT}/map new size:30x20
/map place name:Van at:C3
/map place name:Pia at:F3
/map place name:Foe at:P9
"""
SHOT = "dice 5 5 | 2 | 2\n/attack as:Foe target:Pia weapon:AK-97 action:semi-auto"


@pytest.mark.parametrize(
    ("van", "defense", "soak"),
    [("moving=no", 6 + 4 - 2, 23), ("moving=10", 6 + 4 + 3 - 2, 23), ("open-top", 6, 11)],
)
def test_a_passengers_defense_and_armor(table, van, defense, soak):
    line = table(f"{ABOARD}/combat set name:Van stats:{van}\n{SHOT}")
    assert (line.roll("defense")["pool"], line.roll("soak")["pool"]) == (defense, soak)
    assert line.of("Van")["physical"] == 0


def test_the_odds_know_of_the_vehicles_armor(table):
    assert "armor 19" in table(f"{ABOARD}/odds as:Foe target:Pia weapon:AK-97").text.lower()


def test_the_vehicle_is_no_shelter_from_someone_in_it(table):
    line = table(f"{ABOARD}/combat set name:Foe stats:aboard=Van\n{SHOT}")
    assert (line.roll("defense")["pool"], line.roll("soak")["pool"]) == (6 - 2, 4 + 9 - 2)


def test_shooting_from_a_moving_vehicle_costs_two_dice(table):
    shot = "dice 2\n/attack as:Pia target:Foe"
    standing = table(ABOARD + shot).roll("attack")["pool"]
    assert table(f"/undo\n/act as:Kit action:drive\n{shot}").roll("attack")["pool"] == standing - 2


def test_getting_in_and_out(table):
    assert table(f'{FIGHT}/act as:Pia action:"get in"').of("Pia")["aboard"] == "Van"
    table("/act as:Kit action:drive")
    assert "Van is moving" in table.refused('/act as:Pia action:"get out"')
    assert table('/act as:Kit action:park\n/act as:Pia action:"get out"').of("Pia")["aboard"] is None
    line = table('/act as:Kit action:"get out"')
    assert line.of("Kit")["aboard"] is line.of("Van")["driver"] is None


@pytest.mark.parametrize("leaving", ["Van stats:driver=none", "Kit stats:aboard=none"])
def test_a_driver_is_aboard_until_a_stat_says_otherwise(table, leaving):
    assert table(FIGHT).of("Kit")["aboard"] == "Van"
    line = table(f"/combat set name:{leaving}")
    assert line.of("Kit")["aboard"] is line.of("Van")["driver"] is None


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Pia stats:aboard=Foe", "no seats"),
        ("Van stats:aboard=Van", "on foot"),
        ("Pia stats:moving=10", "a vehicle's"),
        ("Van stats:moving=fast", "metres a round"),
    ],
)
def test_bad_stats_are_refused(table, line, reason):
    table(FIGHT)
    assert reason in table.refused(f"/combat set name:{line}")


def test_a_vehicle_that_leaves_the_fight_lets_its_riders_out(table):
    assert table(f"{ABOARD}/combat remove name:Van\n{SHOT}").roll("defense")["pool"] == 6


@pytest.mark.parametrize("target", ["Van", "Pia"])
def test_a_blast_hits_the_vehicle_and_all_in_it(table, target):
    line = table(f'{ABOARD}dice 5 5 5\n/attack as:Foe weapon:"HE Grenade" target:{target} with:wireless')
    pools = {each["by"]: each["pool"] for each in line.rolls_of("soak")}
    assert pools == {"Van": 16 + 12 - 2, "Kit": 3 + 12 - 2, "Pia": 4 + 9 + 12 - 2}


def test_suppression_hits_the_vehicle_and_all_in_it(table):
    line = table(f"{ABOARD}dice 5 5 | 2 | 2 | 2 | 2 | 2 | 2\n/suppress as:Foe weapon:AK-97 targets:Van")
    assert all("suppressed" in line.of(name)["effects"] for name in ("Van", "Kit", "Pia"))
    assert line.roll("soak", "Pia")["pool"] == 4 + 9 + 12 - 2


def test_riders_share_the_vehicles_square_and_step_out_beside_it(table):
    assert table(MAP).of("Kit")["at"] == "C3"
    assert table('/act as:Pia action:"get in"').of("Pia")["at"] == "C3"
    assert "Pia is in Van" in table.refused("/move as:Pia to:C6")
    line = table("/move as:Van to:M3")
    assert line.of("Pia")["at"] == line.of("Kit")["at"] == "M3"
    line = table('/act as:Kit action:park\n/act as:Pia action:"get out"')
    assert line.of("Pia")["at"] in ("L3", "N3", "M2", "M4")


def test_speed_2_runs_20_metres_a_round(table):
    table(f"{MAP}/move as:Van to:W3")
    assert "farther than Van can go" in table.refused("/move as:Van to:X3")


def test_a_ram_on_the_map_drives_up_to_its_target(table):
    line = table(f"{MAP}/map place name:Foe at:K3\ndice 2\n/act as:Kit action:ram target:Foe")
    assert line.of("Van")["at"] == line.of("Kit")["at"] == "J3"


def test_suppressing_from_a_vehicle_spares_it(table):
    line = table(
        f"{MAP}/combat set name:Foe stats:aboard=Van\ndice 5 5\n/suppress as:Foe weapon:AK-97 targets:Pia"
    )
    assert [name for name in ("Van", "Kit", "Pia") if "suppressed" in line.of(name)["effects"]] == ["Pia"]
