"""Powers, foci, drugs and gas from each kind of sheet: applied, or else listed."""

import pytest

from bot.rules.sr5.characters.saved import combatant_of
from bot.sheets.read import read_file
from tests.characters.test_chummer_gear import BOTH, holding, listed_in, stats_in, tagged
from tests.characters.test_foundry import action, actor, exported, item
from tests.support.sheets import edited, sheet_in, weapon

MAGE = """WAGE MAGE
B A R S W L I C ESS M
3 3 3 3 4 5 4 3 6 5
Initiative: 7 + 1D6
Skills: Spellcasting 5, Blades 3
Gear: {}
"""


def foundry_actor_with(*items):
    sheet = actor(newer=True)
    text = exported(sheet | {"items": [*sheet["items"], *items]})
    return stats_in(text), text


@BOTH
def test_a_natural_weapons_text_is_a_weapon(path):
    bite = tagged("critterpower", name="Natural Weapon", extra="Tusks: DV 7P, AP -2, Reach 1")
    text = holding(path, "critterpowers", bite)
    tusks = weapon(sheet_in(text), "Tusks")
    assert (tusks["ap"], tusks["reach"]) == (-2, 1) and "Natural" not in listed_in(text)
    assert "no damage" in listed_in(
        holding(path, "critterpowers", tagged("critterpower", name="Natural Weapon"))
    )


@BOTH
def test_a_custom_drug_is_a_listed_one_or_is_listed(path):
    text = holding(path, "drugs", tagged("drug", name="Nitro"), tagged("drug", name="Blue Thunder"))
    assert "Nitro" in stats_in(text)["drugs"]
    assert "Blue Thunder" in listed_in(text) and "Nitro" not in listed_in(text)


@BOTH
@pytest.mark.parametrize(
    ("filling", "warhead"),
    [("", "cs-gas-grenade"), ("Neuro-Stun VIII", "neuro-stun-grenade"), ("Gamma-Scopolamine", None)],
)
def test_a_gas_grenade_holds_what_its_gear_does(path, filling, warhead):
    name = "Grenade: Gas"
    arm = tagged(
        "weapon", name=name, category="Gear", type="Ranged", damage="Chemical (10m Radius)", accuracy=4
    )
    toxin = tagged("gear", name=filling, category="Toxins") if filling else ""
    more = f"<weapons>{arm}</weapons><gears>{tagged('gear', name=name, children=toxin)}</gears></character>"
    text = edited(path, ("</character>", more))
    weapons = read_file(text.encode()).character.sheet.weapons
    assert weapons.get(name, {}).get("warhead") == warhead
    assert bool(filling and filling in listed_in(text)) == (warhead is None)


@pytest.mark.parametrize(
    ("printed", "focus"),
    [
        ("power focus (Force 2)", "power 2"),
        ("Force 3 power focus", "power 3"),
        ("Spellcasting focus (Combat, Force 3)", "spellcasting combat 3"),
        ("health sustaining focus 4", "sustaining health 4"),
        ("summoning focus (spirits of fire) [Rating 2]", "summoning fire 2"),
        ("katana (Force 2 weapon focus)", "weapon Katana 2"),
        ("power focus", None),
        ("spellcasting focus (Force 2)", None),
        ("weapon focus (ancestral oar, Force 2)", None),
        ("cracked power focus 2", None),
    ],
)
def test_a_pasted_focus_is_played_or_listed(printed, focus):
    text = MAGE.format(printed)
    assert stats_in(text).get("foci") == focus
    assert ("focus" in listed_in(text)) == (focus is None)


@pytest.mark.parametrize("has_effect", [False, True])
def test_a_foundry_adept_power_counts_once(has_effect):
    change = {"key": "system.attributes.strength", "value": "2", "mode": 2}
    effects = [{"changes": [change]}] if has_effect else []
    power = item("Improved Physical Attribute (STR)", "adept_power", effects=effects, level=2)
    stats, text = foundry_actor_with(power, item("Wall Running", "adept_power"))
    assert combatant_of(read_file(text.encode()).character.sheet).rating("strength") == 3 + 2
    assert "improved-physical-attribute/strength 2" in stats["powers"]
    assert "Wall Running" in listed_in(text) and "Improved" not in listed_in(text)


def test_foundry_critter_powers_foci_and_drugs():
    stats, text = foundry_actor_with(
        item("Fear", "critter_power"),
        item("Armor", "critter_power", rating=3),
        item("Elemental Attack (Fire)", "critter_power"),
        item("Natural Weapon (Bite)", "critter_power", action=action("", 1, 0, -1, "strength")),
        item("Natural Weapon (Tail: DV 5S)", "critter_power"),
        item("Engulf", "critter_power", optional="disabled_option"),
        item("Mimicry", "critter_power"),
        item("Power Focus", "equipment", technology={"rating": 2}),
        item("Jazz", "equipment"),
    )
    assert stats["powers"] == "fear,elemental-attack/fire,natural-weapon,mimicry"
    assert (stats["armor"], stats["foci"], stats["drugs"]) == (9 + 3, "power 2", "Jazz")
    assert weapon(sheet_in(text), "Bite")["ap"] == -1 and weapon(sheet_in(text), "Tail")
    assert "Engulf" in listed_in(text) and "Mimicry" in listed_in(text) and "Fear" not in listed_in(text)


def test_what_a_pasted_qi_focus_lends_is_in_the_printed_totals():
    text = MAGE.format("Qi focus (Improved Reflexes 1, Force 6)").replace("7 + 1D6", "7 + 2D6")
    who = combatant_of(read_file(text.encode()).character.sheet)
    assert (who.rating("reaction"), who.initiative_dice, len(who.abilities.foci)) == (3, 2, 1)


@pytest.mark.parametrize("has_effect", [False, True])
def test_a_foundry_qi_focus_counts_once(has_effect):
    change = {"key": "system.attributes.reaction", "value": "1", "mode": 2}
    effects = [{"changes": [change]}] if has_effect else []
    focus = item("Qi Focus (Improved Reflexes 1)", "equipment", effects=effects, technology={"rating": 6})
    _, text = foundry_actor_with(focus)
    _, plain = foundry_actor_with()
    with_it, without = (combatant_of(read_file(each.encode()).character.sheet) for each in (text, plain))
    assert with_it.rating("reaction") == without.rating("reaction") + 1


def test_a_foundry_focus_whose_effect_is_in_the_numbers_adds_no_dice_again():
    effects = [{"changes": [{"key": "system.attributes.logic", "value": "2", "mode": 2}]}]
    stats, _ = foundry_actor_with(item("Power Focus", "equipment", effects=effects, technology={"rating": 2}))
    assert (stats["logic"], stats.get("foci")) == (2 + 2, None)


def test_a_pasted_conjurer_is_told_how_her_drain_is_resisted():
    text = MAGE.format("").replace("Spellcasting", "Summoning")
    assert "Drain is resisted with Willpower + Logic" in read_file(text.encode()).character.source.assumed
