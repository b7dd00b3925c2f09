"""What a newcomer types without reading the manual either works or points to the way."""

import pytest

FIGHT = """
/combat start
/combat add name:Kai stats:"A4 S3 M5 stun=2 unarmed=4 powers=killing-hands"
/combat add name:Mark stats:"B4 R4 I3"
/combat add name:Gale template:"air spirit"
"""
PUNCH = '/attack as:Kai target:Mark weapon:"killing hands"'


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("action:jazz", "takes Jazz"),
        ("action:Kamikaze", "takes Kamikaze"),
        ('action:"take cram"', "takes Cram"),
        ('action:"stim patch 4"', "takes Stim Patch 4"),
        ('action:"stim patch" value:5', "takes Stim Patch 5"),
    ],
)
def test_a_drugs_name_takes_it(table, typed, said):
    assert said.lower() in table(f"{FIGHT}/act as:Kai {typed}").text.lower()


def test_dematerialize_goes_only_one_way(table):
    table(f"{FIGHT}/act as:Gale action:dematerialize")
    assert table.combatant("Gale").plane == "astral"
    assert "action:materialize" in table.refused("/act as:Gale action:dematerialize")


def test_killing_hands_as_a_weapon_is_fists_once_it_is_on(table):
    table(FIGHT)
    assert "/act action:killing hands" in table.refused(PUNCH)
    assert "weapon:unarmed" in table.refused('/attack as:Mark target:Kai weapon:"killing hands"')
    line = table(f'/act as:Kai action:"killing hands"\ndice 5 5 | 2 | 2\n{PUNCH}')
    assert (line.roll("attack")["pool"], line.of("Mark")["physical"]) == (4 + 4, 3 + 2)


@pytest.mark.parametrize(
    ("added", "names"),
    [
        ('name:Door stats:"kind=device marks=2"', ["Door"]),
        ("name:G count:2 template:ganger stats:marks=2", ["G1", "G2"]),
    ],
)
def test_bare_marks_on_a_newcomer_are_the_only_deckers(table, added, names):
    line = table(f"/combat start\n/combat add name:Dex stats:deck=5432\n/combat add {added}")
    assert line.of("Dex")["marks"] == dict.fromkeys(names, 2)


def test_a_player_cannot_add_marks_for_anothers_decker(table):
    table("/combat start\n/combat add name:Dex stats:deck=5432")
    assert "Dex" in table.refused("@bob /combat add name:Sam stats:marks=2")
