"""Chummer's saves and exports."""

import json
import re
from pathlib import Path

import pytest

from tests.support.sheets import EXPORT, PRINT, SAVE, edited, sheet_in, trained, weapon

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "chummer"


@pytest.fixture(scope="module")
def moth():
    return sheet_in(SAVE)


def improved(*improvements):
    added = "".join(
        f"<improvement><improvementttype>{kind}</improvementttype><improvedname>{name}</improvedname>"
        f"<val>{value}</val></improvement>"
        for kind, name, value in improvements
    )
    return sheet_in(edited(SAVE, ("</improvements>", f"{added}</improvements>")))


def test_a_save_gives_its_street_name_and_augmented_attributes(moth):
    assert (moth["name"], moth["metatype"], moth["metavariant"]) == ("Möth", "Ork", None)
    assert list(moth["attributes"].values()) == [5, 6, 5, 4, 3, 3, 4, 2, 3]
    assert moth["magic"] == 0


def test_initiative_counts_the_best_of_bonuses_that_do_not_stack_and_none_that_is_off(moth):
    assert moth["initiative"] == {"base": 5 + 4 + 1, "dice": 1 + 2}
    assert improved(("InitiativeDiceAdd", "", 4))["initiative"]["dice"] == 5


def test_boxes_are_the_formula_with_bonuses_unless_the_file_states_them(moth):
    assert (moth["physical_boxes"], moth["stun_boxes"]) == (8 + 3 + 1, 8 + 2)
    stated = "<calculatedvalues><physicalcm>13</physicalcm></calculatedvalues></character>"
    assert sheet_in(edited(SAVE, ("</character>", stated)))["physical_boxes"] == 13


def test_armor_is_the_best_outfit_with_its_extras_capped_at_strength(moth):
    # The suit's 8 + 1, coat 3 and helmet 2 capped at 4, beats the coat's 10 + 2. The limbs add 2.
    assert moth["armor"] == 9 + 4 + 2
    assert sheet_in(edited(SAVE, ("<extra>Work Suit</extra>", "<extra/>")))["armor"] == 10 + 2 + 2


def test_skills_add_their_group_and_keep_bonus_dice_apart(moth):
    assert trained(moth) == {"Pistols": 3 + 1 + 1, "Automatics": 3 + 1 + 2, "Unarmed Combat": 2 + 1}
    assert moth["skill_bonus_dice"] == {"Automatics": 1}
    assert improved(("SkillLevel", "Pistols", 2))["skills"]["Pistols"] == 7


def test_a_gun_has_its_accessories_and_what_is_loaded(moth):
    assert weapon(moth, "Dockside Carbine") == {
        "name": "Dockside Carbine", "damage": "10P", "ap": -2, "accuracy": 5 + 2 + 1,
        "modes": ["SA", "BF", "FA"], "rc": 1 + 2, "rc_total": 3 + 1 + 2, "capacity": 30, "rounds": 21,
        "loaded": {"ammo": "APDS", "rounds": 21, "damage": "10P", "ap": -6},
    }  # fmt: skip


def test_fists_have_their_powers_and_an_implant_its_limbs_strength(moth):
    assert weapon(moth, "Unarmed Attack")["damage"] == "6P"
    assert (weapon(moth, "Spur")["damage"], weapon(moth, "Spur")["accuracy"]) == ("11P", 5)
    assert weapon(improved(("WeaponSkillAccuracy", "Automatics", 1)), "Dockside Carbine")["accuracy"] == 9


def test_grenades_vision_techniques_and_vehicles_come_along(moth):
    assert weapon(moth, "Grenade: Fragmentation")["rounds"] == 2
    assert moth["vision"] == ["low-light"]
    assert moth["martial_arts_techniques"] == ["Called Shot (Disarm)", "Barrel Roll"]
    (gull,) = moth["vehicles"]
    assert (gull["name"], gull["kind"], gull["body"], gull["armor"]) == ("Gull", "drone", 4, 4)
    assert [each["name"] for each in gull["weapons"]] == ["Deck Gun"]


def test_what_bears_on_combat_and_was_not_understood_is_listed(moth):
    assert sorted(moth["not_understood"]) == [
        "A bonus: armor +5, only for in water",
        "Glue Gun: its damage is “Special”",
        "Pain Editor",
        "Technique: Barrel Roll",
    ]


@pytest.mark.parametrize(
    ("printed", "damage"),
    [
        ("(STR+2)P", "6P"),
        ("9S(e)", "9S(e)"),
        ("({STR}*0.5+3)P", "5P"),
        ("(STR−1)S", "3S"),
        ("8P(f)", "8P(f)"),
    ],
)
def test_damage_codes(printed, damage):
    sheet = sheet_in(edited(SAVE, ("<damage>10P", f"<damage>{printed}")))
    assert weapon(sheet, "Dockside Carbine")["damage"] == damage


def test_a_formula_is_never_run():
    sheet = sheet_in(edited(SAVE, ("<damage>10P", "<damage>(9**9**9)P")))
    assert "Dockside Carbine: its damage is “(9**9**9)P”" in sheet["not_understood"]


@pytest.mark.parametrize(
    ("printed", "rounds"), [("2x30(c)", 30), ("28(m)/32(c)", 28), ("External Source", 0), ("24(d)", 24)]
)
def test_magazines(printed, rounds):
    sheet = sheet_in(edited(SAVE, ("30(c) or 100(belt)", printed)))
    assert weapon(sheet, "Dockside Carbine")["capacity"] == rounds


def test_one_odd_weapon_does_not_cost_the_sheet():
    sheet = sheet_in(edited(SAVE, ("<accuracy>2", "<accuracy>lots")))
    assert any(text.startswith("Dockside Carbine: The file has “lots”") for text in sheet["not_understood"])


def test_a_grenade_that_we_do_not_know_keeps_its_own_damage():
    sheet = sheet_in(edited(SAVE, ("18P(f) (-1/m)", "9P (-3/m)")))
    assert weapon(sheet, "Grenade: Fragmentation")["damage"] == "9P"
    assert any("spreads like" in text for text in sheet["assumed"])


def test_ammo_that_we_do_not_know_is_listed():
    sheet = sheet_in(edited(SAVE, ("Ammo: APDS", "Ammo: Glitter")))
    assert "Dockside Carbine: its Ammo: Glitter counts as regular ammo" in sheet["not_understood"]


def test_a_save_from_2015_names_its_skills():
    skills = "<skills><skill><name>Longarms</name><rating>4</rating></skill></skills>"
    old = re.sub("<newskills>.*</newskills>", skills, edited(SAVE, ("equipped>", "installed>")), flags=re.S)
    assert (trained(sheet_in(old)), sheet_in(old)["armor"]) == ({"Longarms": 4}, 15)


@pytest.mark.parametrize(("path", "kind"), [(EXPORT, "json"), (PRINT, "print-xml")])
def test_a_german_export(path, kind):
    sheet = sheet_in(path)
    assert (sheet["format"], sheet["name"], sheet["armor"], sheet["magic"]) == (kind, "Krähe", 12, 6)
    assert (sheet["physical"], sheet["edge_left"]) == (3, 1)
    # The file's 8 has a wound taken off.
    assert sheet["initiative"] == {"base": 9, "dice": 2}
    assert (trained(sheet), sheet["skill_bonus_dice"]) == ({"Pistols": 3, "Spellcasting": 5}, {"Pistols": 1})
    assert (sheet["spells"], sheet["not_understood"]) == (["Manabolt", "Rust Rain (F+0)"], [])
    assert weapon(sheet, "Harbor Revolver") == {
        "name": "Harbor Revolver", "damage": "9P", "ap": -2, "accuracy": 7, "modes": ["SS", "SA"],
        "rc": 1, "rc_total": 3, "capacity": 6, "rounds": 4,
        "loaded": {"ammo": "Stick'n'Shock", "rounds": 4, "damage": "7S(e)", "ap": -5},
    }  # fmt: skip


def test_a_french_export():
    sheet = sheet_in(edited(EXPORT, ('"9K"', '"9E"'), ("EM/HM", "CC/TR/TA"), ('"-2"', '"++2"')))
    revolver = weapon(sheet, "Harbor Revolver")
    assert (revolver["damage"], revolver["modes"], revolver["ap"]) == ("9S", ["SS", "BF", "FA"], 2)


def test_a_print_file_of_several_characters_gives_the_one_named():
    one = re.search("<character>.*</character>", edited(PRINT), re.S)[0]
    both = edited(PRINT, (one, one + one.replace("Krähe", "Elster")))
    assert "Elster is in the file too" in " ".join(sheet_in(both)["not_understood"])
    assert sheet_in(both, name="elster")["name"] == "Elster"


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the real files in ../shared are not here")
def test_every_expected_value_of_the_real_files():
    for name, expected in json.loads((SAMPLES / "expected.json").read_text()).items():
        sheet = sheet_in(SAMPLES / name)
        for wanted in expected.pop("weapons"):
            assert weapon(sheet, wanted["name"]).items() >= wanted.items(), name
        for key in ("skills", "skill_bonus_dice"):
            sheet[key] = {skill: value for skill, value in sheet[key].items() if skill in expected["skills"]}
        assert {key: sheet[key] for key in expected} == expected, name
