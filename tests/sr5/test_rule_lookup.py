"""/rule on Shadowrun 5."""

import pytest

from bot.model.names import fold
from bot.resolver.reference import rule_entries

FIREARMS = """
Firing Modes; Single Shot; Semi-automatic; Burst Fire; Fully automatic; Suppressing Fire;
Enhanced Suppression; Flechette Suppression; Medium choke; Wide choke; Shotguns; Narrow Choke; Medium Choke;
Wide Choke; Recoil; Reloading; Ranges; Quick Draw
"""
ADVANCED_COMBAT = """
Advanced Combat; More actions!; Aimed Burst; Ballestra; Brain Blaster; Clinch; Charge Attack; Double-Tap;
Escape; Enhanced Suppression; Evade; Finishing Move; Flechette Suppressive Fire; Flying Kick;
Full Offense; Half Sword; Haymaker; Herding; Iaijutsu; Interception; Kip-Up; Playing Possum;
Pouncing Dragon; Pre-emptive Block; Pre-emptive Dodge; Pre-emptive Parry; Push; Shove; Sacrifice Move;
Reading the Defense; Subduing; Throw Person; Touch-Only Attack; Interrupt Actions; Block; Counterstrike;
Dive for Cover; Dodge; Full Defense; Parry; Reversal; Right Back At Ya!;
Run for Your Life/Dive on the Grenade; Sacrifice Throw; Riposte; Protecting the Principle; Shadow Block;
Combat Edge; Lucky Move; Miracle Shot; Lucky Duck; Sixth Sense; Lucky Cover; More Called Shots;
Ammo-Specific Called Shots; Blast out of Hand; Break Weapon; Dirty Trick; Disarm; Entanglement; Feint;
Harder Knock; Knock Down; Pin; Shake Up; Splitting Damage; Specific Target; Trick Shot; Vitals;
Location, Location, Location; Ankle; Ear; Eye; Foot; Forearm; Genitals; Gut; Hand; Hip; Jaw; Knee; Neck;
Shin; Shoulder/Upper Arm; Sternum; Thigh; Vehicle; Ammo Whammy!; Bellringer; Bulls-Eye Double-Tap/Burst;
Down the Gullet; Extreme Intimidation!; Finger Popper; Flame On!; Flash Blind; Here’s Muck in Your Eye!;
Hit ’em Where It Counts; Light ’em Up; More Muck, Better Duck!; Nasty Finger Prick; On Pins and Needles;
Ricochet Shot; Shake, Rattle, and BOOM!; Shake, Rattle, and Pop!; Shredded Flesh; Spinner; Tag!;
That Hit the Spot!; Through and Through … and Into; Troll Finger Popper; Up the Ante; Warning Shot;
Medium spread; Wide spread; Vehicle Called Shots Table; Called Shots by Ammo Type
"""


def test_it_knows_every_heading_of_the_rule_texts_by_its_exact_name(table):
    rows = [entry.row for entry in rule_entries() if entry.rules == "sr5"]
    known = {fold(name) for row in rows for name in (row.name, *row.aliases)}
    for heading in map(str.strip, f"{FIREARMS};{ADVANCED_COMBAT}".split(";")):
        assert fold(heading) in known, heading
        assert "(Shadowrun 5 " in table(f'/rule name:"{heading}"').text


def test_every_shot_ammo_type_and_effect_has_a_summary_and_a_page():
    kinds = ("called shot", "ammo type", "effect")
    rows = [entry.row for entry in rule_entries() if entry.rules == "sr5" and entry.what in kinds]
    assert len(rows) > 100
    assert [row.name for row in rows if not (row.summary and row.page)] == []


def test_it_shows_numbers_ruling_and_page(table):
    text = table("/rule name:knee").text
    for part in ("−8 dice", "DV limit 1", "Strength + Agility (boxes + 3)", "Our ruling", "Run & Gun p. 114"):
        assert part in text


def test_it_shows_every_rule_of_one_name(table):
    text = table("/rule name:reversal").text
    assert "−7 initiative" in text
    assert "−4 dice" in text


def test_an_unknown_or_doubtful_name_gets_suggestions(table):
    assert "Bellringer" in table.refused("/rule name:belringer")
    assert "Shake, Rattle, and Pop!" in table.refused("/rule name:shake rattle")
    assert "such as" in table.refused("/rule name:qqqq")


def test_a_heading_for_two_actions_shows_both(table):
    text = table('/rule name:"Run for Your Life/Dive on the Grenade"').text
    assert "Flee a grenade" in text and "takes all of the blast" in text


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("mage", "Security Mage"),
        ("gun", "Gun Drone"),
        ("throwing", "Thrown knife"),
        ("pistol", "Pistol (NewEra"),
        ("trooper", "Response Trooper"),
        ("bandit", "One-Armed Bandit"),
        ("lock", "Door Lock"),
    ],
)
def test_skills_and_ready_made_characters_take_no_short_name_from_a_rule(table, typed, rule):
    assert rule in table(f"/rule {typed}").text


@pytest.mark.parametrize(
    ("word", "fact"),
    [
        ("glitch", "half of the dice"),
        ("drain", "Force plus its figure"),
        ("force", "twice Magic"),
        ("fading", "Resonance + Willpower"),
        ("marks", "3 on an icon"),
        ("noise", "past 100 m"),
        ("convergence", "At 40"),
        ("firewall", "defends and soaks"),
        ("vr", "body is limp"),
        ("biofeedback", "Physical in hot-sim"),
        ("sprite", "a task"),
        ("jumped in", "one controller"),
        ("handling", "limits a Vehicle Test"),
        ("chase", "Cut Off"),
    ],
)
def test_it_explains_the_words_that_cards_use(table, word, fact):
    assert fact in table(f'/rule name:"{word}"').text
