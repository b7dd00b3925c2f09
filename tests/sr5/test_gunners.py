"""A vehicle and its operator are one actor."""

import pytest

FIGHT = """
/combat start
/combat add name:Cat stats:"agility=6 gunnery=6 pistols=4 perception=5 score=30" weapons:"Colt America L36"
/combat add name:Van stats:"kind=vehicle body=4 armor=6 driver=Cat" weapons:"Ingram Valiant"
/combat add name:Bob stats:"body=9 agility=9 automatics=9 score=5" weapons:"AK-97"
/combat next
"""
TEN_BULLETS = 'dice 2\n/attack as:Van target:Bob action:"complex full auto"'
SUPPRESS = "dice 5 5 | 5 5\n/suppress as:Van targets:Bob"
# Gunnery, Agility and the Valiant's laser sight.
VAN_DICE = 6 + 6 + 1


def attack_pool(table, by):
    action = 'action:"full auto"' if by == "Van" else ""
    return table(f"dice 2\n/attack as:{by} target:Bob {action}").roll("attack")["pool"]


@pytest.mark.parametrize(
    "rest", ["/act as:Cat action:steady", "/act as:Van action:steady", "/combat set name:Van stats:recoil=0"]
)
def test_either_of_them_clears_the_recoil(table, rest):
    table(f"{FIGHT}{TEN_BULLETS}\n/combat next\n/combat next\n{rest}")
    assert attack_pool(table, "Van") == VAN_DICE


def test_the_mounts_recoil_follows_the_gunner_to_her_pistol(table):
    line = table(FIGHT + TEN_BULLETS)
    assert line.of("Van")["recoil"] == line.of("Cat")["recoil"] == 10
    assert attack_pool(table, "Cat") == 10 - (11 - 2)


@pytest.mark.parametrize(
    "ending",
    [
        "/act as:Cat action:observe",
        "dice 2\n/attack as:Cat target:Bob",
        "/damage target:Cat amount:10S",
        "/combat remove name:Cat",
        "/combat set name:Van stats:driver=none",
    ],
)
def test_the_vans_zone_ends_when_its_gunner_acts_drops_or_leaves(table, ending):
    table(FIGHT + SUPPRESS)
    assert table.state.encounter.field.zones
    table(ending)
    assert not table.state.encounter.field.zones


@pytest.mark.parametrize("shooter", ["Van", "Cat"])
@pytest.mark.parametrize("covered", ["Van", "Cat"])
def test_a_zone_over_either_suppresses_both(table, covered, shooter):
    table(f"{FIGHT}dice 5 5 | 5 5 | 5 5\n/suppress as:Bob targets:{covered}")
    assert attack_pool(table, shooter) == {"Van": VAN_DICE, "Cat": 10}[shooter] - 2


@pytest.mark.parametrize("bearer", ["Van", "Cat"])
def test_an_effect_on_either_reaches_the_mount_and_is_used_up(table, bearer):
    table(f'{FIGHT}/effect add target:{bearer} name:"dirty trick"')
    assert attack_pool(table, "Van") == VAN_DICE - 4
    table("/combat set name:Cat stats:recoil=0")
    assert attack_pool(table, "Van") == VAN_DICE


def test_the_gunners_other_action_spoils_the_mounts_aim(table):
    table(f'{FIGHT}/act as:Van action:"take aim"\n/act as:Cat action:observe')
    assert attack_pool(table, "Van") == VAN_DICE


def test_a_driven_vehicle_observes_with_its_drivers_skill_and_wounds(table):
    table(f"{FIGHT}/damage target:Cat amount:3S")
    assert table("/act as:Van action:observe").roll("test")["pool"] == 5 + 3 - 1


def test_the_gunners_edge_changes_the_mounts_roll(table):
    table(f"{FIGHT}dice 2 | 5\n/attack as:Van target:Bob")
    line = table('dice 5 5 5\n/edge as:Cat use:"second chance"')
    assert "Van hits Bob" in line.text
