"""A modifier reaches its roll by every route, and ends when the text says."""

import pytest

FIGHT = """
/combat start
/combat add name:Ann stats:"agility=6 gymnastics=4 unarmed=4 automatics=6 throwing=4 magic=6 spellcasting=6 \
con=4 charisma=4 intimidation=2 techniques=clinch,counterstrike score=40" weapons:"AK-97"
/combat add name:Bob stats:"body=9 agility=6 unarmed=6 blades=6 side=foes score=20"
/combat add name:Cat stats:"body=9 unarmed=3 intimidation=4 score=15"
/combat next
"""
CLINCH = "dice 5 | 2\n/attack target:Bob action:clinch"
POSSUM = 'dice 5 5 5 | 5\n/act action:"playing possum"'
TRICK_SHOT = 'dice 5 5 5 | 2\n/calledshot target:Bob shot:"trick shot"'
DIRTY_TRICK = 'dice 5 | 2\n/calledshot target:Bob shot:"dirty trick"'


def pool(line, kind=None):
    return line.roll(kind)["pool"] if kind else line.rolls[0]["pool"]


def perceptions(line):
    return [(roll["by"], roll["threshold"]) for roll in line.rolls if roll.get("label") == "Perception"]


@pytest.mark.parametrize(
    ("command", "dice"),
    [
        ("/attack target:Bob weapon:unarmed", 10),
        ("/attack target:Cat weapon:unarmed", 10),
        ('/attack target:Cat weapon:unarmed with:"superior position"', 10),
        ("/attack target:Bob", 12 - 1),
        ("/suppress targets:Cat", 12 - 1),
        ("/cast spell:manabolt spell-force:3 target:Cat", 12),
        ("/act action:intimidate target:Bob", 6),
        ("/roll as:Ann dice:con+charisma", 8),
    ],
)
def test_control_of_a_clinch_is_two_dice_once_in_every_action(table, command, dice):
    assert pool(table(f"{FIGHT}{CLINCH}\ndice 2 | 2 | 2\n{command}")) == dice + 2


def test_a_clinch_negates_reach_against_a_third(table):
    table(f'{FIGHT}/weapon add as:Bob name:"Combat Axe"\n{CLINCH}')
    assert pool(table("dice 2 | 5\n/attack as:Bob target:Cat"), "defense") == 6
    # Bob has defended once, against the clinch.
    assert pool(table("dice 2 | 5\n/attack as:Cat target:Bob"), "defense") == 6 - 1


def test_a_counterstrike_takes_the_clinch_and_uses_up_a_dirty_trick(table):
    table(f'{FIGHT}/act action:holster\n{CLINCH}\n/effect add target:Ann name:"dirty trick"')
    line = table("/defend as:Ann order:counterstrike\ndice 5 | 5 5 | 2\n/attack as:Bob target:Ann")
    assert pool(line, "defense") == 4 + 3 + 2 - 4
    assert not table.state.encounter.combatants[table.state.encounter.actor].has("dirty-trick")


@pytest.mark.parametrize(
    ("between", "dice"),
    [
        ("", 12 - 4),
        ("dice 2 | 5\n/attack as:Cat target:Bob", 12 - 4),
        ('/act as:Bob action:"take cover"', 12),
        ("/act as:Bob action:move value:1", 12 - 4),
        ("/act as:Bob action:observe", 12),
        ("/roll as:Bob dice:agility+blades", 12),
    ],
)
def test_a_dirty_trick_ends_with_the_next_action_and_not_with_a_defense(table, between, dice):
    table(f"{FIGHT}{DIRTY_TRICK}\n/combat next\n{between}")
    assert pool(table("dice 2 | 5\n/attack as:Bob target:Ann")) == dice


@pytest.mark.parametrize(
    ("command", "dice"),
    [
        ("/roll as:Cat dice:intimidation+charisma", 7),
        ("/act as:Cat action:intimidate target:Bob", 7),
        ("/roll as:Ann dice:intimidation+charisma", 6),
        ("/act as:Ann action:intimidate target:Bob", 6),
    ],
)
def test_a_trick_shot_serves_one_test_of_the_shooter_or_an_ally(table, command, dice):
    table(FIGHT + TRICK_SHOT)
    assert [pool(table(command)) for _ in range(2)] == [dice + 3, dice]


def test_a_trick_shot_serves_neither_the_foe_nor_a_threat_to_someone_else(table):
    table(FIGHT + TRICK_SHOT)
    assert pool(table("/roll as:Bob dice:intimidation+charisma")) == 3 - 1
    assert pool(table("/act as:Ann action:intimidate target:Cat")) == 6
    assert pool(table("/act as:Ann action:intimidate target:Bob")) == 6 + 3


@pytest.mark.parametrize(
    "attack",
    [
        "/attack target:Bob",
        "/attack target:Bob weapon:unarmed",
        "/cast spell:clout spell-force:3 target:Bob",
        "/cast spell:fireball spell-force:3 target:Bob@0",
        "/suppress targets:Bob",
        "/attack target:Bob@0 weapon:flash-bang range:12",
        '/attack target:Bob@0 weapon:flash-bang range:12 with:"motion sensor"',
    ],
)
def test_every_attack_of_a_possum_gives_its_target_one_perception_test(table, attack):
    table(f"{FIGHT}/weapon add name:flash-bang\n/act action:ready value:AK\n{POSSUM}")
    assert perceptions(table(f"dice 5 5 5 | 2\n{attack}")) == [("Bob", 2)]


def test_a_possum_catches_each_opponent_once(table):
    table(FIGHT + POSSUM)
    spell = table("dice 5 | 2 | 5 5 5 5 | 5 5 5\n/cast spell:clout spell-force:3 target:Bob")
    assert not spell.rolls_of("defense")
    again = table("dice 5 | 5 5\n/attack target:Bob")
    assert (perceptions(again), len(again.rolls_of("defense"))) == ([], 1)
    other = table("dice 5 | 2 | 5 5 5\n/attack target:Cat")
    assert (perceptions(other), other.rolls_of("defense")) == ([("Cat", 2)], [])


def test_a_feint_lowers_the_defense_against_an_indirect_spell(table):
    table(f"{FIGHT}/combat set name:Ann stats:techniques=feint")
    table("dice 5 5 | 2\n/calledshot target:Bob shot:feint weapon:unarmed")
    line = table("dice 5 | 5\n/cast spell:clout spell-force:3 target:Bob")
    feint, earlier_defense = -2, -1
    assert pool(line, "defense") == 6 + feint + earlier_defense


def test_a_spell_from_a_moving_vehicle_loses_two_dice(table):
    table(f"{FIGHT}/combat set name:Ann stats:in-vehicle")
    assert pool(table("/cast spell:clout spell-force:3 target:Bob")) == 12 - 2


@pytest.mark.parametrize("between", ["", "/act as:Bob action:ready", '/act as:Bob action:"take cover"'])
def test_a_missed_half_sword_falls_on_the_next_action_whatever_it_is(table, between):
    table(f"{FIGHT}/weapon add as:Bob name:Sword\n/combat set name:Bob stats:techniques=half-sword")
    table(f'dice 2 | 5\n/attack as:Bob target:Cat action:"half sword"\n{between}')
    assert pool(table("/roll as:Bob dice:reaction+intuition"), "test") == (6 if between else 6 - 2)
