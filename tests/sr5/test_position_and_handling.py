"""/act: movement, cover and handling a gun."""

import pytest

from tests.support.gunfight import firefight, until_turn


@pytest.fixture
def fight(table):
    firefight(table, ghost="Colt America L36, AK-97")
    return table


def ghosts_shot(table):
    return table("dice 2\n@alice /attack target:G1").roll("attack")


def ghosts_defense(table):
    table("dice 6\n/attack as:G1 target:Ghost")
    return table("dice 5 5\n@alice press Defend").roll("defense")


def test_walking_is_twice_agility_a_turn_and_running_four_times(fight):
    assert not fight("@alice /act action:move value:12").of("Ghost")["effects"]
    assert fight("@alice /act action:move value:12").of("Ghost")["effects"] == ["running"]
    assert "0 m are left" in fight.refused("@alice /act action:move value:1")
    assert not until_turn(fight, 2).of("Ghost")["effects"]
    assert not fight("@alice /act action:move value:12").of("Ghost")["effects"]


def test_running_costs_two_dice_and_the_free_action_and_adds_two_to_defend(fight):
    fight("@alice /act action:run")
    assert "already used a Free Action" in fight("@alice /act action:speak").text
    assert (ghosts_shot(fight)["pool"], ghosts_defense(fight)["pool"]) == (12 - 2, 9 + 2)


@pytest.mark.parametrize(("metatype", "gained"), [("human", 6), ("troll", 3)])
def test_a_sprint_adds_metres_for_its_hits(fight, metatype, gained):
    fight(f'/combat set name:Ghost stats:"running=2 metatype={metatype}"\n@alice /act action:run')
    assert fight("dice 5 5 5\n@alice /act action:sprint").roll("test")["pool"] == 2 + 3
    assert f"{24 + gained} m are left" in fight.refused(f"@alice /act action:move value:{25 + gained}")
    assert ghosts_defense(fight)["pool"] == 9 + 4


@pytest.mark.parametrize(("skill", "sprints"), [(0, 1), (2, 1), (3, 2)])
def test_sprints_are_limited_to_half_the_running_skill(fight, skill, sprints):
    fight(f'/combat set name:Ghost stats:"running={skill}"' + "\n@alice /act action:sprint" * sprints)
    assert "as often" in fight.refused("@alice /act action:sprint")


def test_someone_prone_crawls_but_does_not_run(fight):
    fight("@alice /act action:drop prone\n@alice /act action:move value:12")
    assert "standing up" in fight.refused("@alice /act action:move value:1")
    assert "on your feet" in fight.refused("@alice /act action:run")


@pytest.mark.parametrize(("dice", "effects"), [("5 5", []), ("5", ["prone"])])
def test_the_wounded_stand_on_body_and_willpower(fight, dice, effects):
    fight(f"/damage target:Ghost amount:3S\n@alice /act action:drop prone\ndice {dice}")
    stood = fight("@alice /act action:stand")
    assert stood.roll("test")["pool"] == 4 + 3 - 1 and stood.of("Ghost")["effects"] == effects


@pytest.mark.parametrize(
    ("action", "dice"), [("take cover", 2), ("take good cover", 4), ("take cover value:good", 4)]
)
def test_cover_helps_until_one_moves(fight, action, dice):
    fight(f"@alice /act action:{action}")
    assert ghosts_defense(fight)["pool"] == 9 + dice
    assert fight("@alice /act action:move value:1").of("Ghost")["cover"] == "none"


def test_aim_gives_a_die_or_accuracy_up_to_half_willpower(fight):
    fight("@alice /act action:take aim\n@alice /act action:take aim value:accuracy")
    assert "half of Willpower" in fight.refused("@alice /act action:take aim")
    aimed = ghosts_shot(fight)
    assert (aimed["pool"], aimed["limit"]) == (13, 6)
    assert "aim" not in ghosts_shot(fight)["modifiers"]


def test_even_a_free_action_loses_the_aim(fight):
    fight("@alice /act action:take aim\n@alice /act action:speak")
    assert ghosts_shot(fight)["pool"] == 12


def test_steady_clears_recoil_and_a_free_action_does_not(fight):
    fight("dice 2\n@alice /attack target:G1 action:burst")
    assert fight("@alice /act action:speak").of("Ghost")["recoil"] == 3
    assert fight("@alice /act action:steady").of("Ghost")["recoil"] == 0


@pytest.mark.parametrize(
    ("mode", "rounds"),
    [("SA", 1), ("semi-automatic", 1), ("burst", 3), ("full auto", 6), ("fully automatic", 6)],
)
def test_changing_mode_changes_the_default_action(fight, mode, rounds):
    fired = fight(f"@alice /act action:change mode value:{mode}\n@alice /attack target:G1")
    assert fired.of("Ghost")["rounds"] == 38 - rounds


def test_a_weapon_is_dropped_picked_up_put_away_and_readied(fight):
    assert fight("@alice /act action:drop weapon").of("Ghost")["weapon"] is None
    assert "not on the ground" in fight.refused("@alice /act action:pick up value:Colt")
    assert fight("@alice /act action:pick up").of("Ghost")["weapon"] == "AK-97"
    assert fight("@alice /act action:holster").of("Ghost")["weapon"] is None
    assert "which weapon" in fight.refused("@alice /act action:ready")
    assert fight("@alice /act action:ready value:Colt").of("Ghost")["weapon"] == "Colt America L36"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("move", "how far"),
        ("move value:-3", "whole metres"),
        ("stand", "prone"),
        ("leave cover", "in cover"),
        ("take cover value:excellent", "partial or good"),
        ("change mode", "SA, BF or FA"),
        ("change mode value:SS", "no mode"),
        ("holster value:Colt", "not in Ghost's hand"),
        ("enter zone", "suppressive fire"),
    ],
)
def test_a_bad_act_is_refused(fight, options, reason):
    assert reason in fight.refused(f"@alice /act action:{options}")


def test_a_weapon_is_picked_up_with_whichever_hand_is_sound(fight):
    fight("/effect add target:Ghost name:broken grip")
    assert "off hand" in fight("@alice /act action:pick up").text
    assert ghosts_shot(fight)["modifiers"]["off-hand"] == -2


def test_not_even_the_gm_changes_the_mode_of_a_blade(table):
    firefight(table, ghost="Katana")
    assert "no firing modes" in table.refused("/act as:Ghost action:change mode force:true")


def test_someone_prone_loses_the_bonuses_of_running_and_keeps_its_penalty(table):
    firefight(table)
    table("/act as:G1 action:sprint\n/act as:G1 action:drop prone")
    assert table("dice 2\n@alice /attack target:G1 range:10").roll("defense")["modifiers"] == {}
    punch = table("/attack as:G1 target:G2 weapon:unarmed").roll("attack")["modifiers"]
    assert punch["running"] == -2 and "charging" not in punch
