"""The cards of magic, vehicles and the Matrix, as a newcomer reads them."""

import pytest

from bot.cards.brief import brief
from bot.cards.draw import draw
from bot.resolver.views import turn_card
from tests.support.taps import Screen

MAGE = """
/combat start
/combat add name:Wisp player:@alice \
stats:"magic=5 spellcasting=6 summoning=6 willpower=5 logic=5 score=40 spells=armor,confusion,stunbolt,heal"
/combat add name:Guard stats:"score=1"
/combat add name:Hound template:"hell hound" stats:"score=2"
/combat next
"""
CHASE = """
/combat start
/combat add name:Rook stats:"pilot-ground-craft=3 reaction=4 score=30" player:@alice {weapons}
/chase start rules:sr5
/chase add name:Van side:quarry vehicle:"GMC Bulldog" stats:"driver=Rook"
/chase add name:Bike side:pursuer vehicle:"Suzuki Mirage"
"""


@pytest.fixture
def mage(table):
    table(MAGE)
    return table


@pytest.fixture
def spirit(mage):
    """It is Ash's turn, on the astral plane."""
    mage(
        "dice 6 6 5 5 5 | 6 5 5 | 6 6 6 6 6 6\n@alice /summon spirit:fire spirit-force:6 name:Ash powers:fear"
    )
    mage("@alice press End turn")
    return mage


def public(table, line):
    return brief(Screen.after(table, line).report)


def test_a_lasting_spell_is_headed_by_a_sentence_and_named_once(mage):
    mage("dice 6 6 5 5 | 6")
    card = public(mage, "@alice /cast spell:armor spell-force:4")
    assert (card.title, card.small_print) == ("Wisp gains Armor (armor +4)", ("Force 4",))
    assert card.lines[-1].text.startswith("Against Drain 2: 1 ")
    mage("dice 6 6 5 | 5 | 6 5")
    card = public(mage, "@alice /cast spell:confusion spell-force:4 target:Guard")
    assert card.title == "Guard is under Confusion (−2)"


def test_a_heal_that_closes_no_box_says_so(mage):
    assert public(mage, "@alice /cast spell:heal spell-force:4").title == "The Heal does nothing for Wisp"


def test_a_fallen_caster_loses_each_spell_in_one_sentence(mage):
    mage("dice 6 6 5 5 | 6 6\n@alice /cast spell:armor spell-force:4")
    mage("dice 6 6 5 | 5 | 6 5\n@alice /cast spell:confusion spell-force:4 target:Guard")
    text = public(mage, "/damage target:Wisp amount:11S").text
    assert "stops sustaining Armor" in text and text.count("Armor") == 1
    assert "Confusion ends for Guard" in text


def test_a_power_is_met_by_resistance_and_a_spirit_says_what_it_owes(spirit):
    assert "owes 2 services" in spirit("/combat status").text
    assert "Materialize" not in public(spirit, "@alice /act as:Ash action:materialize").text
    assert "Hound's resistance" in public(spirit, "@alice /act as:Ash action:fear target:Hound").text


@pytest.mark.parametrize(
    ("weapons", "first"), [("", "Maneuver…"), ('weapons:"Ares Predator V"', "Attack with Ares Predator V…")]
)
def test_a_driver_in_a_chase_is_not_offered_a_punch(table, weapons, first):
    table(CHASE.format(weapons=weapons))
    turn = Screen.after(table, "/chase next")
    assert turn.labels[0] == first
    assert "a maneuver, or Drive under Actions…" in brief(turn.report).text


def hackers_panel(table, stats):
    table(f'/combat start\n/combat add name:Dex player:@alice stats:"logic=6 hacking=6 {stats}"')
    table('/combat add name:Lock stats:"kind=device device-rating=3"')
    return Screen.after(table, "/combat next").seen_by("alice").press("Actions…")


def test_a_hack_says_what_its_chance_is_of_and_keeps_the_risk_out_of_the_small_print(table):
    card = draw(hackers_panel(table, "deck=5643").report, for_gm=False)
    assert card.title.startswith("12 dice · ") and card.title.endswith("% to succeed")
    assert card.lines[-1].text.startswith("Risk: ")


def test_a_technomancer_is_offered_no_deck(table):
    panel = hackers_panel(table, "resonance=4")
    assert panel.press("Persona…").report.title == "Dex's living persona"
    assert "Deck…" not in panel.labels + panel.press("Other actions…").labels


def test_a_spell_is_aimed_at_whom_it_suits_until_a_target_is_picked(mage):
    mage("/combat add name:Sam player:@bob\n/damage target:Sam amount:2P")
    panel = Screen.after(mage, "@alice press Actions", "alice")
    for spell, target in (("Armor", "Wisp"), ("Heal", "Sam"), ("Stunbolt", "Guard")):
        panel = panel.pick("Weapon or spell", spell)
        assert (panel.picked("Weapon or spell"), panel.picked("Target")) == ([spell], [target])
    panel = panel.pick("Target", "Sam").pick("Weapon or spell", "Armor")
    assert panel.picked("Target") == ["Sam"]


def test_a_hostile_spell_is_not_aimed_at_the_friend_who_was_last_helped(mage):
    mage("@alice /cast spell:armor spell-force:2\n@alice press End turn")
    while mage.state.encounter.actor != mage.combatant("Wisp").id:
        mage("/combat next")
    panel = Screen.after(mage, "@alice press Actions", "alice").pick("Weapon or spell", "Confusion")
    assert panel.picked("Target") == ["Guard"]


def test_an_astral_form_and_its_foes_are_aimed_only_at_whom_they_can_reach(spirit):
    assert Screen.after(spirit, "@alice press Actions", "alice").picked("Target") == ["Hound"]
    assert Screen.after(spirit, "/combat next").options("Attack") == {"Wisp", "Ash"}
    assert Screen.after(spirit, "/combat next").options("Attack") == {"Wisp"}


def test_an_unarmed_drone_is_not_offered_bare_hands(table):
    table('/combat start\n/combat add name:Sam player:@alice stats:"score=1"')
    table("/combat add name:Roto template:rotodrone")
    turn = Screen.after(table, "/combat next")
    assert brief(turn.report).title == "Roto's turn" and turn.labels[0] == "Actions…"


def test_a_spell_from_another_shelf_is_aimed_too(table):
    table(MAGE.replace(" spells=armor,confusion,stunbolt,heal", ""))
    panel = Screen.after(table, "@alice press Actions", "alice").pick("Weapon or spell", "Increase Agility")
    assert panel.picked("Target") == ["Wisp"] and "out of date" not in panel.line.text


def test_a_spirit_takes_its_force_by_that_word(table):
    added = table('/combat start\n/combat add name:Gnome template:"earth spirit" stats:"force=7"')
    assert "Force 7" in added.text and "Normal Weapons 14" in added.text


def test_a_new_spirits_buttons_fit_one_row(spirit):
    assert [each.label for each in turn_card(spirit.state).offers] == ["Materialize", "Actions…", "End turn"]


def test_a_spell_on_oneself_does_not_name_the_caster_twice(mage):
    panel = Screen.after(mage, "@alice press Actions", "alice").pick("Weapon or spell", "Armor")
    assert panel.report.title == "Wisp on themselves"
