"""Magic, drugs and gas, as a table types them."""

import pytest

from bot.sheets.draft import Draft
from bot.sheets.traits import take_trait

MAGE = "B3 R3 I4 W5 L4 magic=5 spellcasting=5 summoning=6 edge=3"


def with_a_mage(table, stats=""):
    return table(f"""
        /combat start
        /combat add name:Wisp stats:"{MAGE} {stats}" player:@alice
        /combat add name:Mark stats:"B3 W3 A4 pistols=4" weapons:Predator
    """)


def test_a_mystic_adept_cannot_project(table):
    with_a_mage(table, "powers=improved-reflexes/1")
    assert "needs a magician" in table.refused("@alice /act action:project")


def test_an_unlisted_spell_is_cast_on_the_astral_plane(table):
    with_a_mage(table, "spells='Detect Life (F-3)' plane=astral")
    line = table('dice 6 6 6 | 6 6\n@alice /cast spell:"detect life" spell-force:4')
    assert "detect-life" in line.of("Wisp")["effects"]


def test_an_adept_power_with_no_numbers_is_the_gms(table):
    line = table("/combat start\n/combat add name:Kai stats:\"M5 powers='Light Body 2, Killing Hands'\"")
    assert "Powers that are the GM's: Light Body 2" in line.text


def test_the_dead_are_not_dosed(table):
    with_a_mage(table)
    table("/damage target:Mark amount:30P")
    assert table('/effect add target:Mark name:"CS gas"').of("Mark")["pending"] == []


@pytest.mark.parametrize(
    ("gear", "key", "value"),
    [
        ("Gas Mask", "gas-mask", 1),
        ("Respirator (Rating 4)", "respirator", 4),
        ("Chemical Seal", "chemical-seal", 1),
    ],
)
def test_an_import_wears_what_keeps_gas_out_and_says_so(gear, key, value):
    draft = Draft("pasted")
    take_trait(draft, gear)
    assert draft.numbers[key] == value
    assert draft.assumed == [f"{gear} is worn: the stat {key}=0 takes it off"]
