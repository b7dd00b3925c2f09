"""Puppeteer forces a Free, Simple or Complex Matrix action at 1, 2 or 3 net hits."""

import pytest

from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS
from tests.support.matrix import faces, give
from tests.support.resonance import NO_FADING, SCENE, begin_rounds

# Rook's Data Spike has 8 dice, and the door defends with 6 and soaks with 6.
SPIKE = ((3, 8), (1, 6), (1, 6))


@pytest.fixture
def scene(table):
    table(f"""
        {SCENE}
        /combat add name:Guard stats:"W2 I3 R3 pistols=4" weapons:"Ares Predator V"
        /combat add name:Fly stats:"kind=drone pilot=3 targeting=2 body=4" weapons:AK-97
    """)
    return table


def force(table, target, value, net, *rolls):
    """Every defense against the form misses, whatever its size."""
    dice = f"{faces((net, 10))} | 2 | {faces(*rolls, NO_FADING).removeprefix('dice ')}"
    return table(f'{dice}\n@alice /matrix action:puppeteer target:"{target}" value:"{value}"')


def test_a_forced_spike_is_the_targets_own_and_costs_it_no_action(scene):
    begin_rounds(scene)
    line = force(scene, "Rook", "data spike at Door", 3, *SPIKE)
    # Attack 3 + 2 net hits, less 1 soaked.
    assert line.of("Door")["matrix"] == 4
    assert (line.of("Rook")["overwatch"], line.of("Echo")["overwatch"]) == (1, 0)
    assert [roll["by"] for roll in line.rolls] == ["Echo", "Rook", "Rook", "Door", "Door", "Echo"]
    assert scene.combatant("Rook").budget.simple == 0


def test_too_few_hits_force_nothing_until_edge_adds_them(scene):
    line = force(scene, "Rook", "data spike at Door", 2)
    assert "takes 3 net hits" in line.text and line.of("Door")["matrix"] == 0
    line = scene(f'{faces((1, 8), *SPIKE)}\n@alice /edge use:"second chance"')
    assert line.of("Door")["matrix"] == 4


@pytest.mark.parametrize(
    ("value", "net", "key", "expected"),
    [
        ("reconfigure attack, firewall", 1, "firewall", 3),
        ("switch interface mode: hot", 2, "interface", "hot"),
        ("Switch Interface Mode to cold-sim", 2, "interface", "cold"),
        ("grid hop public", 3, "grid", "public"),
    ],
)
def test_each_cost_at_its_net_hits(scene, value, net, key, expected):
    if net > 1:
        assert force(scene, "Rook", value, net - 1).of("Rook").get(key) != expected
    assert force(scene, "Rook", value, net).of("Rook")[key] == expected


def test_a_forced_jack_out_brings_dumpshock(scene):
    give(scene, "Rook", "interface=cold")
    rook = force(scene, "Rook", "jack out", 2, (2, 2 + 6)).of("Rook")
    assert (rook["stun"], rook["interface"]) == (6 - 2, "ar")


def test_a_forced_action_waits_for_a_players_defense_and_fading_for_both(scene):
    scene("/defend as:Echo order:ask")
    begin_rounds(scene, Echo=20)
    dice = f"{faces((3, 10), (0, 8), (1, 8))}"
    line = scene(f'{dice}\n@alice /matrix action:puppeteer target:Rook value:"data spike at Echo"')
    assert not line.rolls_of("drain")
    assert scene(f"{faces((1, 9), NO_FADING)}\n@alice press Defend").rolls_of("drain")


@pytest.mark.parametrize(
    ("target", "value", "reason"),
    [("Guard", "data spike at Door", "no deck"), ("Rook", "snoop Door", "1 mark")],
)
def test_what_the_target_cannot_do(scene, target, value, reason):
    text = force(scene, target, value, 3).text
    assert "cannot obey" in text and reason in text


def test_a_smartgun_ejects_at_one_net_hit(scene):
    assert force(scene, "Guard's gun", "eject magazine", 1).of("Guard")["rounds"] == 0


@pytest.mark.parametrize("driver", ["", "Rook"])
def test_a_drone_fires_on_its_pilot_at_three(scene, driver):
    if driver:
        give(scene, "Fly", f"driver={driver}")
    before = scene.combatant("Fly").driver
    assert not force(scene, "Fly", "fire at Guard", 2).rolls_of("attack")
    line = force(scene, "Fly", "fire at Guard", 3, (1, 3 + 2), (1, 3 + 3))
    assert line.roll("attack")["by"] == "Fly"
    assert scene.combatant("Fly").driver == before


@pytest.mark.parametrize(
    ("options", "way_out"),
    [
        ('target:Rook value:"data spike at Zzz"', "Zzz"),
        ('target:Rook value:"switch interface mode"', "mode: AR"),
        ('target:Rook value:"jack out now"', "Leave that out"),
        ('target:Fly value:"take over"', "Control Device"),
        ('target:Fly value:"fire"', "fire at G1"),
        ('''target:"Guard's gun" value:"jack out"''', "target:Guard"),
    ],
)
def test_bad_input(scene, options, way_out):
    assert way_out in scene.refused(f"@alice /matrix action:puppeteer {options}")


def test_no_action_breaks_it(scene):
    give(scene, "Rook", "marks=Door/3")
    for row in MATRIX_ACTIONS:
        for value in (row.name, f"{row.name} at Door"):
            scene.attempt(f"{faces((3, 10))} | 2")
            line = scene.attempt(f'@alice /matrix action:puppeteer target:Rook value:"{value}"')
            if not line.ok:
                assert row.name in line.text
            else:
                assert "is forced" in line.text
                scene("/combat undo")


def test_the_odds_and_the_list_of_values(scene):
    assert "Fading 5" in scene('@alice /odds action:puppeteer target:Rook effects:"jack out"').text
    values = scene.complete("matrix", "value", user="alice", action="puppeteer", target="Fly")
    assert "fire at Guard" in values and "take over" not in values
