"""Weapons that are typed in, not taken from the catalogue."""

import pytest


@pytest.fixture
def pair(table):
    table("""
        /combat start
        /combat add name:A stats:"A6 throwing=6 heavy-weapons=6 exotic-melee=6 techniques=entanglement"
        /combat add name:B stats:"body=4 physical-boxes=30 stun-boxes=30"
    """)
    return table


@pytest.mark.parametrize("kind", ["standard-grenade", "grenade-launcher"])
@pytest.mark.parametrize(("damage", "boxes"), [("16P", 16 - 2 * 3), ("18P(f)", 18 - 3), ("10S", 10)])
def test_a_grenade_class_is_a_blast_whose_hits_add_nothing(pair, kind, damage, boxes):
    pair(f'/weapon add as:A name:Own stats:"class={kind} damage={damage} accuracy=6"')
    line = pair("dice 6 6 6 6 | 2\n/attack as:A target:B@3 range:6")
    assert [roll["kind"] for roll in line.rolls] == ["attack", "soak"]
    assert line.of("B")["physical"] + line.of("B")["stun"] == boxes


def test_an_exotic_weapon_entangles_and_escape_gets_out(pair):
    pair('/weapon add as:A name:lariat stats:"class=melee skill=exotic damage=6S reach=2"')
    assert pair("dice 6 6 6 | 2\n/calledshot as:A target:B shot:entanglement").of("B")["effects"] == [
        "entangled"
    ]
    assert pair("dice 6 6 6\n/act as:B action:escape modifier:5").of("B")["effects"] == []
