"""Each trait of a kind of combatant works by itself, so that a new kind is only a row."""

import pytest
from msgspec.structs import replace

from bot.rules.sr5.rows.kinds import KINDS

SETUP = """
    /combat start
    /combat add name:Ace stats:"agility=6 pistols=6 first-aid=4" weapons:"Ares Predator V"
    /combat add name:Odd stats:"kind=drone body=4 armor=6"
"""


@pytest.fixture
def odd_one(table, monkeypatch):
    """A fight in which Odd's kind is a person's row with these traits changed."""

    def start(**traits):
        monkeypatch.setitem(KINDS.rows, "drone", replace(KINDS["person"], id="drone", **traits))
        table(SETUP)
        return table

    return start


@pytest.mark.parametrize(
    ("kind", "boxes", "dice"), [("person", 8 + 3, 1), ("vehicle", 12 + 3, 4), ("drone", 6 + 3, 4)]
)
def test_the_row_sizes_the_monitor_and_gives_the_initiative_dice(table, kind, boxes, dice):
    begun = table(f'/combat start\n/combat add name:It stats:"kind={kind} body=5"\n/combat next')
    assert len(begun.roll("initiative")["faces"]) == dice
    assert table(f"/damage target:It amount:{boxes - 1}P").of("It")["status"] == "up"
    assert table("/damage target:It amount:1P").of("It")["status"] != "up"


def test_no_rule_goes_by_the_kinds_name(odd_one):
    fight = odd_one()
    assert fight("/damage target:Odd amount:3S").of("Odd")["stun"] == 3
    assert fight("/calledshot as:Ace target:Odd shot:knee").ok


def test_without_a_metabolism_it_still_takes_stun_but_no_toxin_or_first_aid(odd_one):
    fight = odd_one(has_metabolism=False)
    assert fight("/damage target:Odd amount:3S").of("Odd")["stun"] == 3
    assert fight("/effect add target:Odd name:narcoject").of("Odd")["effects"] == []
    assert "beyond medical help" in fight.refused('/act as:Ace action:"first aid" target:Odd')


def test_without_a_stun_monitor_only_electricity_hurts_and_as_physical(odd_one):
    fight = odd_one(takes_stun=False)
    odd = fight("/damage target:Odd amount:3S\n/damage target:Odd amount:2S(e)").of("Odd")
    assert (odd["physical"], odd["stun"]) == (2, 0)
    assert fight("dice 2\n/damage target:Odd amount:3S(e) soak:true").of("Odd")["physical"] == 2 + 3


def test_vehicle_armor_stops_a_lesser_blow_and_leaves_the_stun_monitor(odd_one):
    fight = odd_one(vehicle_armor=True)
    odd = fight("dice 2\n/damage target:Odd amount:5P soak:true").of("Odd")
    assert (odd["physical"], odd["stun"]) == (0, 0)
    odd = fight("dice 2\n/damage target:Odd amount:7S soak:true").of("Odd")
    assert (odd["physical"], odd["stun"]) == (0, 7)


def test_a_kind_with_no_locations_refuses_a_shot_at_any(odd_one):
    fight = odd_one(locations="")
    for shot in ("knee", "axle"):
        assert "no locations" in fight.refused(f"/calledshot as:Ace target:Odd shot:{shot}")


def test_what_is_not_alive_is_wrecked(odd_one):
    assert "wrecked" in odd_one(alive=False, takes_stun=False)("/damage target:Odd amount:10P").text
