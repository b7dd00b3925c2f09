"""Bricking, commanding and taking over a drone. Dex's Electronic Warfare + Intuition is 8."""

import pytest

from tests.support.hacked import WITH_A_DRONE
from tests.support.matrix import faces, give, hack

CONTROL = 'action:"control device" target:Fly'
SPIKE = 'action:"data spike" target:Fly'


@pytest.fixture
def fight(table):
    table(f"{WITH_A_DRONE}\n/combat next")
    return table


def named(table, name):
    return next(each for each in table.state.encounter.combatants.values() if each.name == name)


def holder(table):
    """Who is at the controls, and whether it is on Dex's side and Dex's player's to play."""
    fly, dex = named(table, "Fly"), named(table, "Dex")
    assert (fly.team == dex.team) == (fly.player == dex.player)
    return table.state.encounter.operator(fly).name, fly.team == dex.team


def take_over(table):
    give(table, "Dex", "marks=Fly/3")
    return hack(table, CONTROL, (2, 8), (1, 5 + 3))


def test_a_bricked_drone_does_nothing_until_it_is_repaired(fight):
    """Its monitor is 8 + 3 / 2, and it soaks with 3 + 3."""
    hack(fight, SPIKE, (4, 11), (0, 5 + 3), (0, 6))
    for command in ("/attack as:Fly target:Dex", "/act as:Fly action:move value:3"):
        assert "Fly is bricked" in fight.refused(command)
    while fight.state.encounter.turn.number < 3:
        fight("/combat next")
        assert fight.state.encounter.actor != named(fight, "Fly").id
    hack(fight, "action:repair target:Fly", (1, 7))
    assert fight("/attack as:Fly target:Dex").roll("attack")["pool"] == 3 + 2


def test_bricking_dumps_its_rigger(fight):
    fight('/act as:Rig action:"jump in" target:Fly value:hot-sim')
    dice = faces((4, 11), (0, 8), (0, 6), (2, 4 + 2))
    line = fight(f"{dice} | 1 1 1\n@alice /matrix {SPIKE}")
    assert (line.of("Rig")["physical"], line.of("Rig")["interface"]) == (6 - 2, "ar")
    assert holder(fight) == ("Fly", False)


def test_a_bricked_control_rig_dumps_its_rigger_and_bars_the_way_back(fight):
    fight('/act as:Rig action:"jump in" target:Fly')
    dice = faces((3, 11), (0, 5 + 2), (0, 4), (0, 4 + 2))
    line = fight(f'{dice} | 1 1\n@alice /matrix action:"data spike" target:"Rig\'s rig"')
    assert line.of("Rig")["stun"] == 6
    assert "control rig is bricked" in fight.refused('/act as:Rig action:"jump in" target:Fly')


def test_a_bricked_car_stops(fight):
    fight('/combat add name:Car stats:"kind=vehicle body=11 driver=Guard moving=20 side=corp"')
    hack(fight, 'action:"data spike" target:Car', (3, 11), (0, 4 + 2), (0, 4))
    assert not named(fight, "Car").ride.under_way
    assert "Car is bricked" in fight.refused("/act as:Guard action:drive")


def test_taking_over_needs_three_marks_and_a_test(fight):
    give(fight, "Dex", "marks=Fly/2")
    assert "3 marks" in fight.refused(f"@alice /matrix {CONTROL}")
    give(fight, "Dex", "marks=Fly/3")
    hack(fight, CONTROL, (1, 8), (1, 8))
    assert holder(fight) == ("Fly", False)
    assert fight.refused("@alice /attack as:Fly target:Guard")


def test_a_drone_that_is_taken_over_is_the_hacker_s_to_play(fight):
    line = take_over(fight)
    assert holder(fight) == ("Dex", True) and line.of("Fly")["owner"] == "Rig"
    attack = fight("@alice /attack as:Fly target:Guard").roll("attack")
    # Gunnery + Logic, and Data Processing 3 caps Accuracy 5.
    assert (attack["pool"], attack["limit"]) == (2 + 6, 3)
    while fight.state.encounter.turn.number < 3:
        fight("/combat next")
        assert fight.state.encounter.actor != named(fight, "Fly").id
    assert holder(fight) == ("Dex", True)


@pytest.mark.parametrize("driver", ["Fly", "Rig"])
@pytest.mark.parametrize(
    "route",
    [
        "/damage target:Dex amount:10S",
        "/combat set name:Dex stats:marks=Fly/2",
        "/combat set name:Dex stats:matrix=9",
        '@alice /matrix action:"reboot device"',
        '@alice /matrix action:"jack out"',
        '@alice /act action:"wireless off"',
        '@alice /act action:"hand to pilot" target:Fly',
        '/effect remove target:Fly name:"taken over"',
        "/combat undo",
    ],
)
def test_it_goes_back_when_the_marks_or_the_hacker_go(fight, route, driver):
    if driver == "Rig":
        fight('/act as:Rig action:"remote control" target:Fly')
    take_over(fight)
    fight(route)
    assert holder(fight) == (driver, False)
    assert not fight.state.encounter.field.hijacks and not named(fight, "Fly").effects


@pytest.mark.parametrize("gone", ["Dex", "Rig", "Fly"])
def test_anyone_in_it_may_leave_the_fight(fight, gone):
    take_over(fight)
    fight(f"/combat remove name:{gone}\n/combat next")
    assert bool(fight.state.encounter.field.hijacks) == (gone == "Rig")
    if gone == "Dex":
        assert (named(fight, "Fly").player, named(fight, "Fly").side) == (None, "corp")


def test_its_owner_gets_it_back_by_a_reboot_or_by_jumping_in(fight):
    take_over(fight)
    fight('/matrix as:Rig action:"reboot device" target:Fly')
    assert holder(fight) == ("Fly", False)
    fight('/combat undo\n/act as:Rig action:"jump in" target:Fly')
    assert holder(fight) == ("Rig", False)
    assert "beats Control Device" in fight.refused(f"@alice /matrix {CONTROL}")


def test_a_player_s_drone_goes_back_to_that_player(fight):
    fight('/combat add name:Bee player:@bob stats:"kind=drone pilot=2"\n/defend as:Bee order:plain')
    give(fight, "Rig", "deck=5432 electronic-warfare=1 marks=Bee/3")
    fight(f'{faces((1, 1 + 5), (0, 2 + 2))}\n/matrix as:Rig action:"control device" target:Bee')
    assert fight.refused("@bob /act as:Bee action:move value:1")
    fight("/damage target:Rig amount:10S")
    assert fight("@bob /act as:Bee action:move value:1").of("Bee")["owner"] is None


def test_control_device_fires_it_with_the_hacker_s_gunnery_and_no_other_test(fight):
    give(fight, "Dex", "marks=Fly/3")
    line = hack(fight, f'{CONTROL} value:"fire at Guard"', (5, 2 + 6), (1, 4 + 4), (4, 4))
    # The AK-97's 10P, and Data Processing 3 hits less 1.
    assert line.of("Guard")["physical"] == 10 + 2 - 4 and not line.of("Dex")["overwatch"]
    assert holder(fight) == ("Dex", True)
    while fight.state.encounter.turn.number < 2:
        fight("/combat next")
    assert holder(fight) == ("Fly", False)


def test_edge_helps_that_shot_before_or_after_the_roll(fight):
    give(fight, "Dex", "marks=Fly/3")
    fire = f'{CONTROL} value:"shoot Guard with the AK-97"'
    assert hack(fight, f"{fire} edge:true", (0, 8 + 3), (0, 8)).of("Dex")["edge-left"] == 2
    fight("/combat undo")
    hack(fight, fire, (1, 8), (1, 8))
    line = fight(f'{faces((1, 7), (4, 4))}\n@alice /edge use:"second chance"')
    assert line.of("Guard")["physical"] == 10 + 1 - 4


def test_late_edge_wins_or_keeps_a_drone(fight):
    give(fight, "Dex", "marks=Fly/3")
    hack(fight, CONTROL, (1, 8), (1, 8))
    fight(f'{faces((1, 7))}\n@alice /edge use:"second chance"')
    assert holder(fight) == ("Dex", True)
    fight(f'{faces((1, 7))}\n/edge as:Rig use:"second chance"')
    assert holder(fight) == ("Fly", False)


def test_a_spoof_has_its_pilot_fire_once(fight):
    give(fight, "Dex", "marks=Rig/1")
    spoof = 'action:spoof target:Fly value:"attack Guard"'
    line = hack(fight, spoof, (1, 6 + 5), (0, 3 + 3), (2, 3 + 2), (1, 8), (4, 4))
    assert line.of("Guard")["physical"] == 10 + 1 - 4 and "not Fly's turn" not in line.text
    assert holder(fight) == ("Fly", False)
    fight('/act as:Rig action:"remote control" target:Fly')
    assert "Pilot takes no orders" in fight.refused(f"@alice /matrix {spoof}")


@pytest.mark.parametrize(
    ("action", "rolls"), [("control device", [(1, 8), (0, 8)]), ("spoof command", [(1, 11), (0, 6)])]
)
def test_either_moves_it(fight, action, rolls):
    give(fight, "Dex", "marks=Fly/3,Rig/1")
    order = f'action:"{action}" target:Fly value:'
    assert "Fly moves 4 m" in hack(fight, f'{order}"move 4 m"', *rolls).text
    fight("/combat undo\n/map new\n/map place name:Fly at:A1")
    assert hack(fight, f'{order}"move to C1"', *rolls).of("Fly")["at"] == "C1"


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("fire", "Say at whom"),
        ("fire at Nobody", "Nobody"),
        ("move", "Say how far"),
        ("stop", "not under way"),
    ],
)
def test_a_bad_order_costs_nothing(fight, value, said):
    give(fight, "Dex", "marks=Fly/3")
    before = fight.state.encounter
    assert said in fight.refused(f'@alice /matrix {CONTROL} value:"{value}"')
    assert fight.state.encounter == before


def test_orders_are_offered(fight):
    give(fight, "Dex", "marks=Fly/3")
    offered = fight.complete("matrix", "value", user="alice", action="control device", target="Fly")
    assert {"take over", "fire at Guard", "eject magazine"} <= set(offered)


@pytest.mark.parametrize("command", ["/matrix", "/act"])
def test_jumping_in_with_three_marks_lasts_while_they_do(fight, command):
    give(fight, "Dex", "marks=Fly/3 control-rig=1")
    fight(f'{faces((1, 3 + 6), (0, 4 + 3))} | 1 1\n@alice {command} action:"jump in" target:Fly')
    assert holder(fight) == ("Dex", True)
    line = fight(f"{faces((0, 4 + 4))} | 1 1\n/combat set name:Dex stats:marks=none")
    assert holder(fight) == ("Fly", False) and line.of("Dex")["stun"] == 6


@pytest.mark.parametrize("who", ["Fly", "Rig"])
def test_wireless_off_at_either_end_costs_remote_control(fight, who):
    remote = '/act as:Rig action:"remote control" target:Fly'
    fight(f'{remote}\n/act as:Rig action:"wireless off" target:{who}')
    assert holder(fight) == ("Fly", False)
    assert f"{who}'s wireless is off" in fight.refused(remote)
    assert f"{who}'s wireless is off" in fight.refused('/act as:Rig action:"command drones" target:Fly')


def test_a_drone_fires_again_only_once_its_bricked_gun_is_mended(fight):
    hack(fight, 'action:"data spike" target:"Fly\'s gun"', (3, 11), (0, 5 + 2), (0, 4))
    give(fight, "Dex", "marks=Fly/3")
    assert "AK-97 is bricked" in fight.refused(f'@alice /matrix {CONTROL} value:"fire at Guard"')


def test_the_hacker_still_acts_when_it_was_taken_in_its_own_turn(fight):
    while fight.state.encounter.actor != named(fight, "Fly").id:
        fight("/combat next")
    take_over(fight)
    assert "Dex" in fight('@alice /matrix action:"run silent"').text


def test_an_order_that_the_wait_has_spoiled_does_nothing(fight):
    give(fight, "Dex", "marks=Rig/1")
    fight("/defend as:Rig order:ask")
    hack(fight, 'action:spoof target:Fly value:"attack Guard"', (3, 11))
    fight('/act as:Rig action:"remote control" target:Fly')
    assert "cannot obey" in fight(f"{faces((0, 6))}\npress Defend").text
