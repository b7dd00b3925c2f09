"""Finding a called shot or an action by where it hits, what it does or another name for it."""

import pytest

SETUP = """
    /combat start
    /combat add name:Sam stats:"A9 pistols=9" weapons:Predator
    /combat add name:G stats:"B4" weapons:AK-97
"""


@pytest.mark.parametrize(
    ("typed", "shots"),
    [
        ("leg", {"Ankle", "Foot", "Hip", "Knee", "Shin", "Thigh"}),
        ("head", {"Ear", "Eye", "Jaw", "Neck"}),
        ("headshot", {"Ear", "Eye", "Jaw", "Neck"}),
        ("groin", {"Genitals"}),
    ],
)
def test_autocomplete_finds_a_shot_by_its_region(table, typed, shots):
    table(SETUP)
    assert set(table.complete("calledshot", "shot", typed, as_="Sam", target="G")) == shots


def test_autocomplete_finds_what_disarms_with_a_gun(table):
    table(SETUP)
    assert {"Blast out of Hand", "Hand"} <= set(table.complete("calledshot", "shot", "disarm", as_="Sam"))
    assert table.complete("act", "action", "walk", as_="Sam") == ["Move"]


def test_a_typed_effect_names_its_shot_unless_several_have_it(table):
    table(SETUP)
    assert "Jaw" in table('/calledshot as:Sam target:G shot:"unable to speak"').text
    assert "Knee" in table.refused("/calledshot as:Sam target:G shot:slowed")
