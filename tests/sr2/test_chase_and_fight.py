"""What a Shadowrun 5 fight does to a vehicle or its driver counts in the chase."""

import pytest

CHASE = """
/combat start
/combat add name:Ann stats:"agility=12 automatics=12" weapons:"Ares Alpha"
/combat add name:Cat stats:"pilot-ground-craft=5 running=6"
/combat add name:Van stats:"kind=vehicle body=16 armor=6"
/chase start range:close
/chase add name:Van side:quarry vehicle:"delivery van"
/chase add name:Cop side:pursuer vehicle:Patrol-1 riders:Ann
"""
FLEE = "/chase maneuver as:Van maneuver:flee"


def shoot(table, shot):
    return table(f'dice 5 | 2 | 5 5 5 5 5 5 5 5 5\n/calledshot as:Ann target:Van shot:"{shot}"')


@pytest.mark.parametrize("shot", ["engine block", "fuel tank"])
def test_a_disabled_van_stops_and_cannot_flee_until_it_is_repaired(table, shot):
    table(CHASE)
    line = shoot(table, shot)
    assert "rolls to a stop" in line.text and "crashes" not in line.text
    assert "disabled" in table.refused(FLEE)
    table("/effect remove target:Van name:disabled")
    assert table(f"dice 6 6 6\n{FLEE}").chase["Cop"]["range"] == "medium"


def test_a_disabled_pursuer_is_out_of_the_chase(table):
    table(f"{CHASE}/combat add name:Cop stats:kind=vehicle\n/chase add name:Bike side:pursuer")
    assert table("/effect add target:Cop name:disabled").chase["Cop"]["range"] == "lost"


def test_a_broken_axle_leaves_a_crawl(table):
    table(CHASE)
    assert shoot(table, "axle").vehicles["Van"]["speed"] == "5/10"
    assert "Axle" in table.refused(FLEE)


def test_the_fights_damage_adds_its_share_to_the_chases_own_and_heals_off_it(table):
    table(f"{CHASE}/chase set name:Van stats:damage=1")
    # Ten of its twenty boxes.
    assert table("/damage target:Van amount:10P").vehicles["Van"]["damage"] == 1 + 5
    assert table("dice 6 6 6\n/chase maneuver as:Van maneuver:jink").rolls[0]["tn"] == 4 + 3
    assert table("/heal target:Van amount:10P").vehicles["Van"]["damage"] == 1


def test_a_van_wrecked_in_the_fight_crashes(table):
    assert "Van crashes" in table(f"{CHASE}/damage target:Van amount:20P").text
    assert "wrecked" in table.refused(FLEE)


@pytest.mark.parametrize(
    ("seating", "dice"),
    [
        ("/chase set name:Van stats:driver=Cat", 5),
        ("/combat set name:Van stats:driver=Cat", 5),
        ('/chase set name:Van stats:"driver=Cat size=foot"', 6),
        ('/chase set name:Van stats:"driver=Cat skill=2"', 2),
    ],
)
def test_the_driver_rolls_their_own_skill_unless_one_was_typed(table, seating, dice):
    assert table(f"{CHASE}{seating}\ndice 6 6\n{FLEE}").rolls[0]["pool"] == dice


def test_a_driver_without_the_skill_is_told_of_the_default(table):
    assert "default skill of 3" in table(f"{CHASE}/chase set name:Cop stats:driver=Ann").text


def test_a_surprised_driver_makes_no_maneuver(table):
    table(f"{CHASE}/chase set name:Van stats:driver=Cat\n/effect add target:Cat name:surprised")
    assert "Cat" in table.refused(FLEE)


CAT_DRIVES = f"{CHASE}/chase set name:Van stats:driver=Cat\n"


@pytest.mark.parametrize(
    ("size", "effect", "barred", "free"),
    [
        ("car", "cowed", "force", "flee"),
        ("car", "winded", "jink", ""),
        ("foot", "slowed", "flee", "jink"),
        ("foot", "entangled", "jink", ""),
        ("foot", "prone", "jink", ""),
    ],
)
def test_each_maneuver_asks_the_fights_gate(table, size, effect, barred, free):
    table(f"{CAT_DRIVES}/chase set name:Van stats:size={size}\n/effect add target:Cat name:{effect}")
    assert f"Cat is {effect.title()}" in table.refused(f"/chase maneuver as:Van maneuver:{barred}")
    if free:
        table(f"/chase maneuver as:Van maneuver:{free}")


def test_a_barred_driver_blocks_no_pass(table):
    table(f"{CAT_DRIVES}/effect add target:Cat name:surprised")
    line = table("dice 6 6 6\n/chase maneuver as:Cop maneuver:pass")
    assert "Cop passes Van" in line.text and len(line.rolls) == 1


def test_a_maneuver_that_waits_needs_its_driver_free(table):
    table(f'{CAT_DRIVES}/chase set name:Cop stats:"rig=1" player:@bob')
    table("dice 6 6 6\n/chase maneuver as:Van maneuver:force\n/effect add target:Cat name:cowed")
    assert "called off" in table("@bob press Do not counter").text


def test_a_maneuver_is_its_drivers_action(table):
    table(f"{CAT_DRIVES}/weapon add as:Cat name:AK-97\ndice 5 | 5 5\n/suppress as:Cat targets:Ann modifier:9")
    line = table(f"/effect add target:Cat name:bleedout\ndice 6 6 6\n{FLEE}")
    assert "Cat's suppressive fire ends" in line.text and line.of("Cat")["physical"] == 1


def test_the_card_of_a_new_vehicle_gives_only_its_drivers_skill(table):
    line = table(f"{CHASE}/chase add name:Bike side:pursuer stats:driver=Cat")
    assert "Pilot Ground Craft 5" in line.text and "skill 3" not in line.text


@pytest.mark.parametrize("seating", ["", "/chase set name:Van riders:Van"])
def test_a_crash_is_marked_on_the_fights_vehicle_once(table, seating):
    line = table(f"{CHASE}{seating}\ndice 2 2 2 | 1 1 1 | 1 1 1 1\n{FLEE}")
    # A Moderate crash: three boxes of ten, so six of its twenty.
    assert (line.vehicles["Van"]["damage"], line.of("Van")["physical"]) == (3, 6)
    assert table("/heal target:Van amount:6P").vehicles["Van"]["damage"] == 0


def test_a_crash_that_wrecks_it_in_the_chase_wrecks_it_in_the_fight(table):
    line = table(f"{CHASE}/chase set name:Van stats:damage=9\ndice 2 2 2 | 1 1 1 | 1 1 1 1\n{FLEE}")
    assert line.of("Van")["physical"] == 20
