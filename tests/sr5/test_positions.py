"""The rules learn where things are from `Positions` alone, so another implementation changes the answers."""

import re
from pathlib import Path

import pytest

from bot.rules import sr5
from bot.rules.sr5.engine import positions
from bot.rules.sr5.engine.typed_positions import TypedPositions
from bot.rules.sr5.state.scene import Distance

TYPED_ANSWERS = re.compile(
    r"\.typed_(metres|inside|beside)\b|\.distances\b(?! import)|scene\.distance|\"in-melee\""
)
# Besides the implementation: those that store, copy or show what was typed, and decide nothing by it.
MAY_READ_THEM = {
    "engine/typed_positions.py",
    "engine/map_positions.py",
    "state/field.py",
    "characters/setup.py",
    "characters/stat_keys.py",
    "cards/tracker.py",
    "odds/typical.py",
}


@pytest.fixture
def fight(table):
    table("""
        /combat start
        /combat add name:Gunner stats:"agility=6 automatics=6 longarms=6 throwing=6 strength=6" weapons:AK-97
        /combat add name:Near stats:"body=9 armor=12" player:@ann
        /combat add name:Far stats:"body=9 armor=12"
    """)
    return table


@pytest.fixture
def answering(monkeypatch):
    def use(**answers):
        monkeypatch.setattr(positions, "TypedPositions", type("Surveyed", (TypedPositions,), answers))

    return use


def id_of(table, name):
    return table.combatant(name).id


def test_no_rule_reads_a_typed_answer_itself():
    root = Path(sr5.__file__).parent
    readers = {
        path.relative_to(root).as_posix()
        for path in root.rglob("*.py")
        if TYPED_ANSWERS.search(path.read_text("utf-8"))
    }
    assert "engine/typed_positions.py" in readers
    assert readers <= MAY_READ_THEM


def test_range(fight, answering):
    answering(distance=lambda self, one, other: Distance(band=2))
    assert fight("dice 2\n/attack as:Gunner target:Far").roll("attack")["modifiers"] == {"long range": -3}


def test_melee(fight, answering):
    answering(in_melee=lambda self, combatant_id: True)
    assert fight("dice 2\n/attack as:Gunner target:Far").roll("attack")["pool"] == 12 - 3


def test_zone(fight, answering):
    far = id_of(fight, "Far")
    answering(inside=lambda self, zone: (far,))
    fight("dice 6 6 | 6 6\n/suppress as:Gunner targets:Near")
    for name, modifiers in (("Near", {}), ("Far", {"suppressed": -2})):
        attack = fight(f"dice 2\n/attack as:{name} target:Gunner").roll("attack")
        assert {key: dice for key, dice in attack["modifiers"].items() if key == "suppressed"} == modifiers


def test_blast(fight, answering):
    far = id_of(fight, "Far")
    answering(from_blast=lambda self, grenade: {far: 10})
    fight('/weapon add as:Gunner name:"Fragmentation Grenade"')
    text = fight("dice 6 6 6 | 2\n/attack as:Gunner target:Near weapon:Fragmentation").text
    assert "The blast hits Far" in text
    assert "hits Near" not in text


def test_spread(fight, answering):
    far = id_of(fight, "Far")
    answering(in_spread=lambda self, attacker_id, named, width: [*named, far])
    fight("""
        /weapon add as:Gunner name:Enfield
        /weapon ready as:Gunner name:Enfield
        /reload as:Gunner ammo:flechette
        /act as:Gunner action:"change choke" value:medium
    """)
    assert fight("dice 6 | 6 6\n/attack as:Gunner target:Near").rolls_of("defense", "Far")
