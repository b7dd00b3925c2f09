"""Driving, ramming and crashes, with the numbers of the core book's pages 199 to 205."""

import pytest

from tests.support.reach import open_actions

# A Ford Americar.
CAR = "kind=vehicle body=11 armor=6 pilot=1 handling=4/3 speed=3"
FIGHT = f"""
/combat start
/combat add name:Kit stats:"body=3 armor=9 reaction=5 intuition=4 pilot-ground-craft=4 score=30"
/combat add name:Car stats:"{CAR} driver=Kit"
/combat add name:Ped stats:"body=4 armor=12 score=5"
/combat next
"""
TRUCK = """
/combat add name:Moe stats:"reaction=4 intuition=2 pilot-ground-craft=3 score=4"
/combat add name:Truck stats:"kind=vehicle body=16 armor=4 handling=3 speed=3 driver=Moe score=1"
"""
TEST = '/act as:Kit action:"vehicle test"'


def round_passes(table):
    number = table.state.encounter.turn.number
    lines = []
    while table.state.encounter.turn.number == number:
        lines.append(table("/combat next"))
    return lines[-1]


def figures(roll):
    return roll["pool"], roll["limit"], roll.get("threshold")


@pytest.mark.parametrize(
    ("options", "limit", "threshold"),
    [
        ("", 4, 2),
        ("value:easy", 4, 1),
        ("value:extreme", 4, 4),
        ('value:"3 open"', 4, 3),
        ('value:"hard, light terrain"', 4, 4),
        ("value:3 with:restricted", 4, 5),
        ('value:"1 tight off-road"', 3, 5),
        ('with:"off road"', 3, 2),
        ('value:"2 speed"', 3, 2),
    ],
)
def test_a_vehicle_tests_limit_and_threshold(table, options, limit, threshold):
    assert figures(table(f"{FIGHT}{TEST} {options}").roll("test")) == (9, limit, threshold)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("/combat set name:Car stats:flat-tires=2", (5, 4, 2)),
        ("/combat set name:Car stats:physical=6", (9, 2, 2)),
        ("/combat set name:Car stats:terrain=restricted", (9, 4, 4)),
        ("/combat set name:Kit stats:stun=3", (8, 4, 2)),
        ("/combat scene visibility:moderate", (6, 4, 2)),
        ("/combat scene light:partial", (8, 4, 2)),
    ],
)
def test_what_hinders_a_vehicle_test(table, change, expected):
    assert figures(table(f"{FIGHT}{change}\n{TEST}").roll("test")) == expected


@pytest.mark.parametrize("value", ["0", "99", "-1", "swamp", '"2 3"', '"light tight"'])
def test_a_value_that_is_no_threshold_is_refused(table, value):
    table(FIGHT)
    assert "threshold" in table.refused(f"{TEST} value:{value}")


def test_someone_who_drives_nothing_is_told_so(table):
    table(FIGHT)
    assert "that you drive" in table.refused('/act as:Ped action:"vehicle test"')


def test_failure_is_uncontrolled_until_a_test_is_passed(table):
    assert "uncontrolled" in table(f"{FIGHT}dice 5\n{TEST}").of("Car")["effects"]
    line = table(f"dice 5 5\n{TEST}")
    assert line.roll("test")["pool"] == 9 - 2 and not line.of("Car")["effects"]


def test_all_aboard_an_uncontrolled_vehicle_lose_two_dice(table):
    table(f'{FIGHT}/combat set name:Ped stats:"aboard=Car perception=3"\ndice 2\n{TEST}')
    assert table("/act as:Ped action:observe").roll("test")["pool"] == 6 - 2


def test_the_crash_example(table):
    line = table(f"{FIGHT}dice 1 1 1 1 1 1 1 1 1 | 2 | 6 5 4 3 2 1 | 6 5 5 4 3 2\n{TEST}")
    assert line.roll("soak", "Car")["pool"] == 11 and line.of("Car")["physical"] == 11
    assert line.roll("soak", "Kit")["pool"] == 6 and line.of("Kit")["physical"] == 9
    assert figures(line.roll("resist", "Kit")) == (6, None, 4)
    assert "−1 die for 1 round" in line.text and line.of("Car")["moving"] == 0
    assert table("/act as:Kit action:drive\n" + TEST).roll("test")["pool"] == 9 - 3 - 1


def test_a_crash_is_stun_below_the_riders_armor_after_ap(table):
    table(f"{FIGHT}/combat set name:Kit stats:armor=18")
    line = table("dice 2 | 5 5 5 5 5 | 5 5 5 5\n/act as:Car action:crash")
    assert (line.of("Kit")["physical"], line.of("Kit")["stun"], line.of("Kit")["effects"]) == (0, 6, [])


def test_edge_takes_a_crash_back(table):
    table(f"{FIGHT}dice 1 1 1 1 1 1 1 1 1 | 2 | 5 5 5 5 5 5 | 2\n{TEST}")
    line = table('/edge use:"close call" as:Kit roll:test')
    assert line.of("Car")["physical"] == line.of("Kit")["physical"] == 0
    assert line.of("Car")["effects"] == ["uncontrolled"]


def test_a_parked_vehicle_asks_for_nothing(table):
    table(FIGHT)
    for line in (round_passes(table), round_passes(table)):
        assert "Car" not in line.text and line.of("Car")["driver"] == "Kit"


def test_a_round_without_driving_loses_control_and_the_next_hands_it_to_the_pilot(table):
    table(f"{FIGHT}/act as:Kit action:drive")
    assert not round_passes(table).of("Car")["effects"]
    assert round_passes(table).of("Car")["effects"] == ["uncontrolled"]
    line = round_passes(table)
    assert (line.of("Car")["effects"], line.of("Car")["driver"]) == ([], None)
    assert line.of("Car")["score"] is not None and line.of("Kit")["aboard"] == "Car"
    assert not round_passes(table).of("Car")["effects"]


def test_the_turn_card_reminds_a_driver_until_they_have_driven(table):
    line = table(FIGHT.replace("driver=Kit", "driver=Kit moving=20"))
    assert "Car needs a Complex Action" in line.text
    table("press Drive\n/combat next")
    assert "needs a Complex Action" not in table("/combat next").text
    assert not round_passes(table).of("Car")["effects"]


def test_parking_ends_the_bookkeeping(table):
    table(f"{FIGHT}/act as:Kit action:drive\n/act as:Kit action:park")
    round_passes(table)
    assert not round_passes(table).of("Car")["effects"]


def test_evasive_driving_adds_intuition_but_not_against_a_ram(table):
    assert table(f'{FIGHT}{TRUCK}/act as:Kit action:"evasive driving"').of("Kit")["score"] == 20
    defense = table("dice 2\n/act as:Moe action:ram target:Car").roll("defense")
    assert (defense["pool"], defense["limit"]) == (9, 4)
    assert table("dice 2\n/attack as:Ped target:Car").roll("defense")["pool"] == 9 + 4 - 1


@pytest.mark.parametrize(
    "command", ["/act as:Kit action:ram target:Ped value:20", "/attack as:Car weapon:ram target:Ped"]
)
def test_the_ram_example(table, command):
    line = table(f"{FIGHT}dice 5 5 5 | 2 | 6 5 5 4 4 3 3 2 2 1 | 5 5 | 5 5\n{command}")
    assert figures(line.roll("attack")) == (9, 4, None) and line.roll("defense")["pool"] == 6
    assert line.roll("soak", "Ped")["pool"] == 10 and line.of("Ped")["physical"] == 8
    assert line.roll("soak", "Car")["pool"] == 17 and line.of("Car")["physical"] == 6 - 2
    assert line.roll("test")["threshold"] == 2


@pytest.mark.parametrize(
    ("metres", "dv"),
    [(10, 6), (11, 11), (50, 11), (51, 22), (200, 22), (201, 33), (300, 33), (500, 55), (501, 110)],
)
def test_a_rams_damage_by_its_pace(table, metres, dv):
    table(f"{FIGHT}/combat set name:Car stats:speed=7\n/combat set name:Ped stats:armor=0")
    line = table(f"dice 5 | 2 | 2 | 2\n/act as:Kit action:ram target:Ped value:{metres}")
    assert line.of("Ped")["physical"] == dv


def test_a_ram_beyond_the_walking_rate_loses_three_dice_and_none_passes_the_running_rate(table):
    assert table(f"{FIGHT}dice 2\n/act as:Kit action:ram target:Ped value:21").roll("attack")["pool"] == 6
    assert "Car cannot do 41 m" in table.refused("/act as:Kit action:ram target:Ped value:41")


def test_ramming_a_driver_hits_their_vehicle_and_them_and_both_drivers_test(table):
    line = table(f"{FIGHT}{TRUCK}dice 5 | 2 | 2 | 5 5 5 | 2 | 5 5 | 5 5\n/act as:Kit action:ram target:Moe")
    assert line.roll("soak", "Truck")["pool"] == 16 + 4 and line.of("Truck")["physical"] == 11
    assert line.roll("soak", "Moe")["pool"] == 3 and line.of("Moe")["physical"] == 8
    assert [each["threshold"] for each in line.rolls_of("test")] == [2, 3]
    assert (line.of("Car")["effects"], line.of("Truck")["effects"]) == ([], ["uncontrolled"])


def test_a_player_may_dodge_a_ram_but_not_block_or_parry(table):
    table(f'{FIGHT}/combat add name:Al stats:"unarmed=4 blades=4 score=20" weapons:Sword player:@alice')
    line = table("dice 5 5\n/act as:Kit action:ram target:Al")
    assert line.has_button("Dodge") and not line.has_button("Block") and not line.has_button("Parry")
    assert table("dice 5 5\npress Dodge").of("Al")["physical"] == 0


def test_nobody_rams_their_own_vehicle(table):
    table(FIGHT)
    assert "cannot ram itself" in table.refused("/act as:Kit action:ram target:Car")
    assert "who is in it" in table.refused("/act as:Car action:ram target:Kit")


def test_a_vehicle_test_and_a_ram_can_be_tapped(table):
    table(FIGHT)
    panel = open_actions(table, "Kit").press("Other actions…")
    test = panel.pick("Any action…", "Vehicle Test").pick("Easy, average, hard or extreme", "hard")
    done = test.pick("Switches", "Tight Terrain").press("Vehicle Test")
    assert done.line.roll("test")["threshold"] == 7
    table("/undo")
    ram = open_actions(table, "Kit").press("Other actions…").pick("Any action…", "Ram").pick("Target", "Ped")
    assert ram.pick("Walking or running", "running").press("Ram").line.roll("attack")["pool"] == 9 - 3


@pytest.mark.parametrize(("faces", "crashes"), [("5 5", False), ("5", True)])
def test_a_vehicle_on_an_ice_sheet_tests_or_crashes(table, faces, crashes):
    table(f'{FIGHT}/combat set name:Ped stats:"magic=5 spellcasting=5"')
    table('dice 5 5 | 5 5 5\n/cast as:Ped spell:"ice sheet" spell-force:3 target:Car')
    line = table(f"dice {faces}\n/act as:Car action:move value:5")
    assert line.roll("test")["threshold"] == 2 and ("crashes" in line.text) == crashes
