"""Dropping, fixing and carrying spells, by tapping and between fights."""

import pytest

from tests.support.taps import Screen

MAGE = "magic=6 spellcasting=6 counterspelling=4 willpower=5 logic=4"
NO_DRAIN = "6 6 6 6 6"


@pytest.fixture
def fight(table):
    table(f"""/combat start
        /combat add name:Mage stats:"{MAGE} score=9" player:@alice
        /combat add name:Sam stats:"armor=9 score=5" player:@bob
        /combat add name:Foe stats:"{MAGE} score=7" """)
    return table


def armor(table, target, hits=2, caster="Mage"):
    dice = f"dice {'6 ' * hits}| {NO_DRAIN}"
    return table(f"{dice}\n/cast as:{caster} spell:armor spell-force:4 target:{target}")


def test_one_tap_on_a_later_turn_card_drops_a_spell(fight):
    armor(fight, "Sam")
    card = Screen.after(fight, "/combat next").seen_by("alice")
    assert len(card.labels) <= 4
    assert card.press("Drop Armor on Sam").line.of("Sam")["effects"] == []


def test_several_spells_share_a_menu_that_tells_like_ones_apart(fight):
    armor(fight, "Sam", hits=1)
    armor(fight, "Sam", hits=3)
    card = Screen.after(fight, "/combat next").seen_by("alice")
    menu = card.control("Drop a spell")
    assert len(card.labels) <= 4
    card.send(menu, menu.options[1].id)
    status = fight("/combat status name:Sam").text
    assert "armor +1" in status and "armor +3" not in status


def test_a_spell_is_dropped_out_of_turn(fight):
    armor(fight, "Sam")
    fight("/combat next")
    panel = Screen.after(fight, "/combat next").seen_by("alice").press("Actions")
    assert panel.pick("What suits", "Drop Armor on Sam").line.of("Sam")["effects"] == []


def test_only_the_gm_gets_a_hidden_casters_drop(fight):
    armor(fight, "Foe", caster="Foe")
    fight("/combat next")
    assert not any("Drop" in each for each in Screen.after(fight, "/combat next").seen_by("alice").labels)
    assert fight("press Drop Armor").of("Foe")["effects"] == []


def test_fix_corrects_a_cast_and_keeps_its_dice(fight):
    armor(fight, "Sam")
    fixed = fight("@alice press Fix\ndice 6\n@alice form modifier:1")
    assert (fixed.roll("test")["pool"], fixed.roll("test")["hits"]) == (13, 3)
    assert "armor +3" in fixed.text and len(fixed.of("Sam")["effects"]) == 1


def test_fix_gives_cover_to_a_spells_target_and_not_to_its_caster(fight):
    fight("dice 6 6 | 2 | 2 | 2 | 6 6\n@alice /cast spell:clout spell-force:3 target:Foe counterspelling:0")
    fixed = fight("@alice press Fix\ndice 6 6 6 6\n@alice form cover:good")
    assert (fixed.roll("defense")["pool"], fixed.of("Foe")["stun"]) == (6 + 4, 0)
    assert "cover" not in fight("/combat status name:Mage").text


def test_the_panel_spends_reagents_on_dispelling(fight):
    armor(fight, "Foe", caster="Foe")
    panel = Screen.after(fight, "/combat next").seen_by("alice").press("Actions").press("Other actions")
    panel = panel.pick("Any action", "Dispel").pick("Reagents", "Reagents: limit 9")
    assert panel.press("Dispel").line.rolls[0]["limit"] == 9


@pytest.fixture
def party(table):
    table(f"""@alice /character create name:Wisp stats:"{MAGE}"
        @bob /character create name:Sam stats:"agility=4 pistols=3"
        /party start
        @alice /party join
        @bob /party join
        dice 6 6 6 | {NO_DRAIN}
        @alice /cast spell:increase agility spell-force:4 target:Sam""")
    return table


def pistols(table):
    return table("@bob /roll dice:pistols").rolls[0]["pool"]


def test_between_fights_a_spell_changes_a_friends_rolls_until_it_is_dropped(party):
    assert pistols(party) == 7 + 3
    party("/check test:pistols who:Sam")
    assert party("@bob press Roll").rolls[0]["pool"] == 7 + 3
    assert party("@alice /roll dice:spellcasting").rolls[0]["pool"] == 12 - 2
    party("@alice /act action:drop spell")
    assert pistols(party) == 7


def test_the_downtime_page_drops_a_spell(party):
    party("/party show\n@alice press Downtime\n@alice choose Drop Increase Agility on Sam")
    assert pistols(party) == 7


@pytest.mark.parametrize("order", [("alice", "bob"), ("bob", "alice")])
def test_a_spell_on_a_friend_goes_into_a_fight_and_out_again(party, order):
    party("/combat start\n" + "\n".join(f"@{each} /combat join" for each in order))
    assert pistols(party) == 7 + 3
    party("/combat end")
    assert pistols(party) == 7 + 3


def test_a_focus_goes_off_when_its_owner_falls(fight):
    fight('/combat set name:Mage stats:"foci=power 2"')
    fight("/damage target:Mage amount:11S\n/heal target:Mage amount:all")
    assert armor(fight, "Sam").roll("test")["pool"] == 12
    fight("/act as:Mage action:activate focus")
    assert armor(fight, "Sam").roll("test")["pool"] == 12 + 2 - 2


def test_a_dropped_weapon_focus_goes_off(fight):
    fight('/combat add name:Kai stats:"magic=4 blades=4 foci=weapon Katana 2" weapons:Katana')
    assert "has been dropped" in fight("/act as:Kai action:drop weapon").text
    fight("/act as:Kai action:pick up")
    assert fight("dice 2\n/attack as:Kai target:Foe").roll("attack")["pool"] == 4 + 3
