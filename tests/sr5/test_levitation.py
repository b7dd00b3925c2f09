"""Levitate moves its subject Force metres a round, where the caster says."""

import pytest

from tests.support.map_fight import on_a_map
from tests.support.reach import open_actions

MOVE = '@alice /act action:"move levitated"'


@pytest.fixture
def aloft(table):
    """Ghost holds G1 aloft at Force 5, after G1 has run."""
    on_a_map(table, stats="magic=5 spellcasting=5", Ghost="B2", Tank="B20", G1="J8")
    table("/move as:G1 to:J2")
    line = table("dice 6 6 6 | 1 | 6 6 6\n@alice /cast spell:levitate spell-force:5 target:G1")
    assert "G1 is held aloft" in line.text
    return table


def square(table, name):
    return str(table.state.encounter.square_of(table.combatant(name).id))


def test_a_foe_is_carried_force_metres_a_round(aloft):
    aloft(f"{MOVE} value:M2")
    assert "nearest square that would do is O2" in aloft.refused(f"{MOVE} value:P2")
    aloft(f'{MOVE} value:"toward Ghost"')
    assert square(aloft, "G1") == "K2"
    assert "no farther this round" in aloft.refused(f"{MOVE} value:J2")
    aloft.end_round()
    aloft(f"{MOVE} value:F2")
    assert square(aloft, "G1") == "F2"


def test_a_friends_own_move_comes_out_of_the_same_metres(table):
    on_a_map(table, stats="magic=5 spellcasting=5", Ghost="B2", Tank="D2")
    table("dice 6 6 | 6 6\n@alice /cast spell:levitate spell-force:4 target:Tank\n@bob /move to:G2")
    table.refused(f"{MOVE} value:I2")
    table(f"{MOVE} value:H2")
    assert square(table, "Tank") == "H2"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("", "Say where"),
        ("value:3", "Say where"),
        ("value:K2 target:G2", "G2 is not under Ghost's Levitate"),
        ('value:"toward Nobody"', "Nobody"),
        ("value:ZZ999", "ZZ999"),
    ],
)
def test_bad_input_moves_nobody(aloft, options, reason):
    assert reason in aloft.refused(f"{MOVE} {options}")


def test_a_plain_move_with_the_subject_as_target_moves_the_subject(aloft):
    aloft("@alice /act action:move target:G1 value:L2")
    assert (square(aloft, "G1"), square(aloft, "Ghost")) == ("L2", "B2")


def test_it_ends_with_the_spell(aloft):
    aloft('@alice /act action:"drop spell"')
    assert "sustaining Levitate" in aloft.refused(f"{MOVE} value:K2")


def test_it_can_be_tapped(aloft):
    panel = open_actions(aloft, "Ghost", "alice")
    panel.pick("Any action", "Move Levitated").pick("Where to", "toward Ghost").press("Move Levitated")
    assert square(aloft, "G1") == "E2"


def test_without_a_map_the_metres_are_counted(table):
    table("""
        /combat start
        /combat add name:Wisp stats:"magic=5 spellcasting=5" player:@alice
        /combat add name:Mark
        dice 6 6 6 | 1 | 6 6 6
        @alice /cast spell:levitate spell-force:5 target:Mark
    """)
    assert "moves Mark 3 m" in table(f"{MOVE} value:3").text
    assert "2 m are left" in table.refused(f"{MOVE} value:3")
