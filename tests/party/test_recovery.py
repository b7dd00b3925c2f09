"""Care and rest, by "Recovery" in the core rules. Ghost has Body 4 and Willpower 3."""

import pytest

from tests.support.party import sheet
from tests.support.taps import Screen

FIRST_AID = '@bob /act action:"first aid" target:Ghost'
MEDICINE = "@bob /act action:medicine target:Ghost"
HEAL = "dice 6 6 | 6 6\n@wanda /cast spell:heal spell-force:3 target:Ghost"
A_FIGHT = "@carol /party fight\n@carol /combat end"


def hurt(table, stats):
    table(f'@alice /character set stats:"{stats}"')


def pools(line):
    return [roll["pool"] for roll in line["rolls"]]


def test_the_worked_example_of_an_hours_rest(party):
    hurt(party, "stun=8")
    assert pools(party("dice 6 5 5 4 3 2 1\n@carol /party rest time:1h")) == [7]
    assert sheet(party, "Ghost").stun == 5


def test_physical_waits_for_stun_and_takes_a_day_a_roll(party):
    hurt(party, "stun=3 physical=6")
    # Two hours clear the Stun, which leaves two whole days.
    line = party("dice 6 5 | 6 | 6 6 | 5\n@carol /party rest time:3d")
    assert pools(line) == [7, 7, 8, 8]
    assert (sheet(party, "Ghost").stun, sheet(party, "Ghost").physical) == (0, 3)
    assert pools(party("@carol /party rest time:23h")) == []


@pytest.mark.parametrize(("time", "left"), [("1h", 5), ("2h", 3)])
def test_a_glitch_doubles_the_time(party, time, left):
    hurt(party, "stun=5")
    assert pools(party(f"dice 6 6 1 1 1 1 2\n@carol /party rest time:{time}")) == [7]
    assert sheet(party, "Ghost").stun == left


def test_a_critical_glitch_adds_1d3_boxes(party):
    hurt(party, "stun=5")
    party("dice 1 1 1 1 2 2 2 | 3\n@carol /party rest time:2h")
    assert sheet(party, "Ghost").stun == 8


@pytest.mark.parametrize(("time", "edge"), [("7h", 0), ("8h", 1), ("1d", 1), ("3d", 3), ("30d", 4)])
def test_a_nights_sleep_gives_a_point_of_edge(party, time, edge):
    hurt(party, "edge-left=0")
    party(f"@carol /party rest time:{time}")
    assert sheet(party, "Ghost").edge_left == edge


def test_a_player_rests_only_their_own(party):
    party("@carol /damage target:party amount:2S")
    assert [roll["by"] for roll in party("dice 6 6\n@bob /party rest time:1h")["rolls"]] == ["Doc"]


def test_refresh_gives_edge_and_ammo_but_no_health(party):
    hurt(party, "edge-left=0 physical=2")
    party('@alice /weapon set name:predator stats:"rounds=3"\n@carol /party refresh points:1')
    assert sheet(party, "Ghost").edge_left == 1
    party("@carol /party refresh")
    ghost = sheet(party, "Ghost")
    assert (ghost.edge_left, ghost.physical, ghost.weapons[-1]["rounds"]) == (4, 2, 15)


def test_first_aid_works_once_on_a_set_of_wounds_across_fights(party):
    hurt(party, "physical=6")
    assert pools(party(f"dice 6 6 6 6\n{FIRST_AID}")) == [4 + 5]
    assert sheet(party, "Ghost").physical == 4
    assert "once" in party.refused(FIRST_AID)
    party("@carol /party fight")
    assert "once" in party.refused(FIRST_AID)
    party("@carol /damage target:Ghost amount:1P")
    assert pools(party(f"dice 6 6 6\n{FIRST_AID}")) == [4 + 5 - 3]
    party("@carol /combat end")
    assert "once" in party.refused(FIRST_AID)


@pytest.mark.parametrize(
    ("patient", "switches", "modifier"),
    [
        ("", " with:indoors", -1),
        ("", " with:street", -2),
        ("", ' with:"street,no supplies"', -5),
        ("magic=2", "", -2),
        ("essence=4.1", "", 0),
        ("essence=1.5", "", -2),
    ],
)
def test_what_makes_care_harder(party, patient, switches, modifier):
    hurt(party, f"physical=6 {patient}")
    assert pools(party(f"dice 2\n{FIRST_AID}{switches}")) == [9 + modifier]
    assert pools(party(f"dice 2\n{MEDICINE}{switches}")) == [8 + modifier]


def test_medicine_adds_its_hits_to_rest_once(party):
    hurt(party, "physical=6 stun=1")
    party(f"dice 6 6 5\n{MEDICINE}\n{A_FIGHT}")
    assert "once" in party.refused(MEDICINE)
    assert pools(party("dice 6 | 6\n@carol /party rest time:25h")) == [7 + 3, 8 + 3]
    party("@carol /damage target:Ghost amount:1S")
    assert pools(party("dice 6\n@carol /party rest time:1h")) == [7]


def test_heal_works_once_and_bars_first_aid(party):
    hurt(party, "physical=6")
    party(f"{HEAL}\n{A_FIGHT}")
    assert sheet(party, "Ghost").physical == 4
    assert "once" in party.refused("@wanda /cast spell:heal spell-force:3 target:Ghost")
    assert "Heal" in party.refused(FIRST_AID)
    party(f"@carol /damage target:Ghost amount:1S\ndice 6 6 6 6 6\n{FIRST_AID}")
    assert (sheet(party, "Ghost").physical, sheet(party, "Ghost").stun) == (4, 0)
    party(f"@carol /damage target:Ghost amount:1P\n{HEAL}")
    assert sheet(party, "Ghost").physical == 3


def test_drain_does_not_open_the_casters_wounds_to_another_heal(table):
    table('/combat start\n/combat add name:Wisp stats:"magic=2 spellcasting=6 physical=6"')
    assert table("dice 6 6 6 | 2\n/cast spell:heal spell-force:4").of("Wisp")["physical"] == 6 - 3 + 2
    assert "once" in table.refused("/cast spell:heal spell-force:4")


def test_care_and_rest_by_tapping(party):
    card = Screen.after(party, "@carol /party show", "carol")
    card.press("Downtime").pick("Only these", "Ghost").pick("Damage", "Deal 9 Physical")
    party("dice 6 6 6 6")
    panel = card.seen_by("bob").press("Care")
    panel.press("First Aid")
    assert "out of date" in panel.press("First Aid").line.text
    party("dice 6 6 | 6 6")
    card.seen_by("wanda").press("Care").press("Heal")
    party("dice 6")
    card.seen_by("bob").press("Care").press("Medicine")
    party("dice 6")
    own = card.seen_by("alice").press("Downtime")
    assert "Damage…" not in own.labels
    assert pools(own.pick("Rest", "Rest for 1 day").line) == [8 + 1]
    assert sheet(party, "Ghost").physical == 9 - 2 - 2 - 1
    assert "Press Join" in card.seen_by("dave").press("Care").line.text


def test_the_partys_card_does_not_call_a_heal_first_aid(table):
    table('@bob /character create name:Mage stats:"magic=5 spellcasting=5 physical=6"')
    table("/party start\n@bob /party join\ndice 6 6\n@bob /cast spell:heal spell-force:2 target:Mage")
    assert "has had heal\n" in table("/party show").text
