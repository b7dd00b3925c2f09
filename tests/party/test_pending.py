"""What is under way when a fight ends. Ghost has Body 4, Willpower 3 and two monitors of 10."""

import pytest

from tests.support.party import sheet


@pytest.fixture
def fight(party):
    party("@carol /party fight\n@carol /combat next")
    return party


@pytest.mark.parametrize("toxin", ["narcoject", "neuro-stun"])
def test_a_dose_acts(fight, toxin):
    fight(f"/effect add target:Ghost name:{toxin}")
    assert fight("dice 6 6 6 6 6 6\n/combat end").roll("resist")["pool"] == 7
    assert sheet(fight, "Ghost").stun == 15 - 6


def test_taking_the_end_back_makes_it_pending_again(fight):
    fight("/effect add target:Ghost name:narcoject\ndice 6\n/combat end")
    assert fight("press Take it back").of("Ghost")["pending"] == ["narcoject/15"]
    fight("dice 6 6 6 6 6 6 6\n/combat end")
    assert (sheet(fight, "Ghost").stun, sheet(fight, "Ghost").physical) == (8, 0)


def test_care_after_the_end_keeps_the_fight_ended(fight):
    fight("/damage target:Ghost amount:4P\n/combat end\n@carol /heal target:Ghost amount:1P")
    assert "stays ended" in fight.refused("/combat undo")


def test_fire_burns_once_more(fight):
    fight("/effect add target:Ghost name:burning\ndice 6\n/combat end")
    assert sheet(fight, "Ghost").physical == 3 - 1
    assert fight("@carol /party fight").of("Ghost")["effects"] == []


def test_an_attack_that_waits_lands(fight):
    fight('/combat add name:G stats:"pistols=4" weapons:"Ares Predator V"\ndice 6\n/attack as:G target:Ghost')
    line = fight("dice 2 | 6 6 6\n/combat end")
    assert sheet(fight, "Ghost").physical == 8 + 1 - 3
    assert not line.has_button("Second Chance")


def test_a_ticking_grenade_goes_off(fight):
    fight('/combat add name:G stats:"throwing=6" weapons:"frag grenade"')
    fight("dice 6 6 6\n/attack as:G target:Ghost range:5")
    assert fight.state.encounter.field.grenades
    fight("/combat end")
    assert sheet(fight, "Ghost").physical > 0


def test_someone_dying_is_carried_until_stabilized(fight):
    assert "left with Dying" in fight("/damage target:Ghost amount:12P\n/combat end").text
    assert "cannot rest with Dying" in fight("@carol /party rest time:3d").text
    fight("dice 6\n@bob /act action:stabilize target:Ghost")
    assert "dying" in fight("@carol /party fight").of("Ghost")["effects"]
    assert (
        fight("/combat end\ndice 6 6 6\n@bob /act action:stabilize target:Ghost").roll("test")["pool"]
        == 9 - 2
    )
    fight("dice 6 6 6\n@carol /party rest time:1d")
    assert sheet(fight, "Ghost").physical == 9


def test_bleeding_is_carried_until_treated(fight):
    fight("/effect add target:Ghost name:bleedout\n/combat end")
    assert "Pending: Bleedout" in fight("@alice /character show").text
    fight('dice 6 6 6 6\n@bob /act action:"first aid" target:Ghost')
    assert "Bleedout" not in fight("@alice /character show").text


def test_leaving_the_fight_takes_the_dose_along(fight):
    fight("/effect add target:Ghost name:narcoject\n/combat remove name:Ghost\n/combat end")
    line = fight("dice 6 6 6 6 6 6 6 | 6\n@carol /party rest time:1h")
    assert line.roll("resist")["hits"] == 7
    assert sheet(fight, "Ghost").stun == 15 - 7 - 1


@pytest.mark.parametrize("stats", ["pending=sunburn", "pending=dying/x", "care=surgery"])
def test_the_keys_refuse_what_they_do_not_know(party, stats):
    party.refused(f'@alice /character set stats:"{stats}"')


def test_a_newera_sheet_carries_bleeding(table):
    table("@alice /character create name:Ayla rules:newera\n/party start\n@alice /party join\n/party fight")
    assert "left with Bleeding 2" in table('/effect add target:Ayla name:"bleeding 2"\n/combat end').text
    assert "no rest" in table.refused("/party rest time:1d")
    assert "Bleeding 2" in table("/party fight\n/combat status").text
    table("/combat end\n/effect remove target:Ayla name:bleeding")
    assert "Bleeding" not in table("/party fight\n/combat status").text
