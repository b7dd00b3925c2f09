from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.rules.sr2.success_test import chance_of_success

TABLE = {
    2: "Head", 3: "Right Leg", 4: "Left Leg", 5: "Torso", 6: "Left Arm", 7: "Torso", 8: "Right Arm",
    9: "Torso", 10: "Right Leg", 11: "Left Leg", 12: "Head",
}  # fmt: skip


def test_all_36_hit_locations(table):
    seen = Counter()
    for first, second in product(range(1, 7), repeat=2):
        line = table(f"dice {first} {second}\n/hitlocation")
        assert line.roll("location")["total"] == first + second
        assert line.text.splitlines()[1] == TABLE[first + second]
        seen[line.text.splitlines()[1]] += 1
    assert seen == {"Torso": 14, "Head": 2, "Left Arm": 5, "Right Arm": 5, "Left Leg": 5, "Right Leg": 5}


@pytest.mark.parametrize(
    ("dice", "options", "tn", "faces", "hits"),
    [
        ("6 5 4", "dice:3 tn:5", 5, [6, 5, 4], 2),
        ("6 6 1 | 6", "dice:3 tn:6", 6, [6, 6, 1], 2),
        ("6 6 5 | 6 5 | 2", "dice:3 tn:14", 14, [14, 11, 5], 1),
        ("6 | 6 | 2", "dice:1 tn:8", 8, [14], 1),
        ("2 1 1", "dice:3d6 tn:-3", 2, [2, 1, 1], 1),
        ("5 4 3", "dice:2+1 tn:3 modifier:2", 5, [5, 4, 3], 1),
    ],
)
def test_a_roll_against_a_target_number(table, dice, options, tn, faces, hits):
    roll = table(f"dice {dice}\n/roll {options}").roll("test")
    assert (roll["tn"], roll["faces"], roll["hits"], roll["glitch"]) == (tn, faces, hits, None)


def test_all_ones_is_a_disaster(table):
    line = table("dice 1 1 1\n/roll dice:3 tn:2")
    assert (line.roll("test")["glitch"], line.roll("test")["hits"]) == ("critical", 0)
    assert "disaster" in line.text


def test_an_opposed_roll_and_again(table):
    assert "GM wins by 2" in table("dice 5 5 5 | 5 1\n/roll dice:3 tn:5 opposed:2").text
    assert "A tie" in table("dice 5 | 6\npress Again").text


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("dice:6 tn:4 edge:3", "Shadowrun 5"),
        ("dice:6 tn:4 limit:3", "Shadowrun 5"),
        ("dice:1d20 tn:4", "six-sided"),
        ("dice:2-3 tn:4", "at least one die"),
        ("dice:5000 tn:4", "1,000"),
        ("dice:firearms tn:4", "combatant"),
    ],
)
def test_bad_rolls(table, options, reason):
    assert reason in table.refused(f"/roll {options}")


def test_a_roll_in_a_fight_uses_stats_and_wounds(duel):
    table = duel(sam="physical=3")
    roll = table("/roll dice:firearms+1 as:Sam").roll("test")
    assert (roll["pool"], roll["tn"]) == (7, 6)
    assert table("dice 17\n/roll dice:1d20").roll("test")["total"] == 17
    assert table("dice 5 6\n/roll dice:2d6").roll("test")["hits"] is None


@pytest.mark.parametrize(
    ("tn", "one_die"), [(1, "5/6"), (4, "1/2"), (6, "1/6"), (7, "1/6"), (8, "5/36"), (13, "1/36")]
)
def test_the_chance_of_a_success(tn, one_die):
    assert chance_of_success(3, tn) == pytest.approx(float(1 - (1 - Fraction(one_die)) ** 3))


def test_rule_knows_every_heading(table):
    headings = (
        "Maneuvers", "Pursue/Flee", "Pass", "Force", "Quick Turn", "Double Back", "Brake Hard", "Jink",
        "Trick", "Terrain", "Mishap", "Hit Locations", "Hit Location Table",
        "Serious Wounds and Hit Locations", "Head", "Arms", "Legs", "Torso",
    )  # fmt: skip
    for heading in headings:
        assert "Shadowrun 2" in table(f'/rule name:"{heading}"').text


def test_a_disaster_says_whose_it_is(table):
    assert "All ones (The other side)" in table("dice 6 | 1 1\n/roll dice:2 tn:4 opposed:2").text
