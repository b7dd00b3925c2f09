"""Pasted stat blocks."""

import pytest

from bot.errors import Refusal
from bot.sheets.read import read_file
from tests.support.sheets import BLOCK, TEXT_SHEET, edited, sheet_in, trained, weapon

SPIRIT = """Spirit of Smog
B A R S W L I C EDG ESS M
F–2 F+3 F+4 F–3 F F F F F/2 F F
Initiative (F x 2) + 4 + 2D6
Astral Initiative (F x 2) + 3D6
Skills Perception, Unarmed Combat
Powers Engulf, Materialization
"""


def test_a_wrapped_heading_of_knowledge_gives_no_active_skill():
    sheet = sheet_in(edited(BLOCK, ("Qualities:", "Knowledge\nSkills: Pistols 2, Canals 4\nQualities:")))
    assert sheet == sheet_in(BLOCK) | {
        "assumed": ["Knowledge skills of no stated kind are rolled with Intuition"]
    }


def test_the_layout_of_the_books():
    sheet = sheet_in(BLOCK)
    assert (sheet["name"], sheet["grunt"], sheet["physical_boxes"]) == ("Canal Warden", True, 11)
    assert list(sheet["attributes"].values()) == [6, 5, 5, 4, 4, 2, 3, 2, 4]
    assert (sheet["initiative"], sheet["armor"]) == ({"base": 8, "dice": 2}, 14)
    assert trained(sheet) == {
        "Blades": 3, "Clubs": 3, "Unarmed Combat": 3, "Heavy Weapons": 2, "Longarms": 5, "Perception": 4,
    }  # fmt: skip
    gun, hook = weapon(sheet, "Sluice Gun"), weapon(sheet, "Boat Hook")
    assert [gun[key] for key in ("damage", "ap", "accuracy", "rc", "capacity")] == ["11P", -1, 6, 1, 8]
    assert hook == {"name": "Boat Hook", "damage": "7P", "ap": 0, "accuracy": 4, "reach": 2}
    assert (sheet["vision"], sheet["not_understood"], sheet["assumed"]) == (["flare-compensation"], [], [])
    assert "Sluice Gun" in sheet["specializations"]


@pytest.mark.parametrize(
    "changes",
    [
        [(":", "")],
        [("–", "−")],
        [(" ", "\u00a0")],
        [(" ", "  "), ("\n", " \r\n\r\n")],
        [(" (5)", "(5)"), ("8 (m)", "8(m)")],
        [("helmet\n", "helmet\nWeapons:\n"), ("\n", " ")],
        [("helmet\n", "helmet, "), ("\n", " "), (":", "")],
        [("\nBoat Hook", " Boat\nHook"), ("Condition Monitor", "Condition\nMonitor")],
        [("Heavy Weapons", "Heavy\nWeapons"), ("flare", "ﬂare")],
        [("B A R S W L I C ESS\n6 5 4 (5) 4 4 2 3 2 3.5", "B 6 A 5 R 4 (5) S 4 W 4 L 2 I 3 C 2 ESS 3.5")],
        [("\nBoat Hook", "\nCommlink (Device Rating 3)\nWhistle\nBoat Hook")],
        [("\nB A R", "\nThey have thrown more than one troll into the lock.\nB A R")],
        [("7 (8) + 2D6", "7 + 1D6 (8 + 2D6)")],
        [("Longarms (Shotguns) 5 (+2)", "Longarms 5 (Shotguns +2)")],
        [("7 (8) + 2D6", "7 (8) + 1D6 (2D6)")],
        [("Armor: 14", "Armor: 12 + 2")],
        [("–", "—")],
        [("Skills:", "__Skills:__")],
        [("CANAL", "> CANAL"), ("tion 4", "4"), ("Percep-\n", "Perception "), ("\n", "\n> ")],
        [("8 (m)", "8 (M)")],
        [("DV 11P", "11P")],
        [("DV 11P", "Reach —, DV 11P")],
    ],
    ids=str,
)
def test_copying_does_not_change_it(changes):
    assert sheet_in(edited(BLOCK, *changes)) == sheet_in(BLOCK)


@pytest.mark.parametrize("boxes", ["12/10", "12P / 10S"])
def test_two_monitors_are_no_grunt(boxes):
    sheet = sheet_in(edited(BLOCK, ("Monitor: 11", f"Monitor: {boxes}")))
    assert (sheet["grunt"], sheet["physical_boxes"], sheet["stun_boxes"]) == (False, 12, 10)


def test_a_spirit_needs_its_force():
    with pytest.raises(Refusal, match="spirit-force"):
        sheet_in(SPIRIT)
    sheet = sheet_in(SPIRIT, force=5)
    assert list(sheet["attributes"].values()) == [3, 8, 9, 2, 5, 5, 5, 5, 3]
    assert (sheet["initiative"], trained(sheet)["Perception"]) == ({"base": 14, "dice": 2}, 5)
    assert sheet["not_understood"] == []


def test_a_missing_value_is_refused_rather_than_shifting_the_others():
    with pytest.raises(Refusal, match="9 attribute headings and 8 values"):
        sheet_in(edited(BLOCK, ("6 5 4 (5)", "6 4 (5)")))


def test_a_missing_line_is_said():
    sheet = sheet_in(edited(BLOCK, ("Armor: 14\n", ""), ("Initiative: 7 (8) + 2D6\n", "")))
    assert [text for text in sheet["assumed"] if "no Armor" in text or "no Initiative" in text] == sheet[
        "assumed"
    ]
    assert len(sheet["assumed"]) == 2


def test_chummers_text_sheet():
    sheet = sheet_in(TEXT_SHEET)
    assert (sheet["name"], sheet["metatype"], sheet["armor"]) == ("Heron", "Dwarf", 14)
    assert list(sheet["attributes"].values()) == [4, 5, 4, 3, 4, 4, 5, 2, 2]
    assert (sheet["initiative"], sheet["physical_boxes"]) == ({"base": 9, "dice": 2}, 11)
    assert (trained(sheet), sheet["skill_bonus_dice"]) == ({"Blades": 2, "Pistols": 4}, {"Pistols": 1})
    pistol = weapon(sheet, "Ares Predator V")
    assert [pistol[key] for key in ("accuracy", "rc", "rc_total", "capacity")] == [7, 1, 3, 15]
    assert weapon(sheet, "Gutting Knife")["reach"] == 0


def test_the_text_sheet_on_one_line():
    flat, whole = sheet_in(edited(TEXT_SHEET, ("\n", " "))), sheet_in(TEXT_SHEET)
    assert flat == whole


def test_a_specialization_covers_both_guns_of_a_pair():
    pair = edited(BLOCK, ("Boat Hook", "Sluice Gun [Shotgun, Acc 4, DV 11P, AP –1, SA, 8 (m)]\nBoat Hook"))
    assert sheet_in(pair)["specializations"] == ["Longarms (Shotguns)", "Sluice Gun", "Sluice Gun 2"]


def test_a_text_sheet_with_wider_spaces():
    assert sheet_in(edited(TEXT_SHEET, (" ", "  "))) == sheet_in(TEXT_SHEET)


def test_a_block_that_begins_with_a_bracket_is_not_json():
    assert sheet_in(edited(BLOCK, ("CANAL", "[NPC] CANAL")))["armor"] == 14


def test_an_implant_with_a_list_in_its_brackets_still_counts():
    implants = "pain editor (used, alphaware), damage compensator (Rating 4, cultured)"
    character = read_file(edited(BLOCK, ("wired reflexes 1", implants)).encode()).character
    assert (character.source.unread, character.sheet.stats["pain-tolerance"]) == (("pain editor",), 4)


def test_dice_pools_are_not_taken_for_ratings():
    sheet = sheet_in(edited(BLOCK, ("Skills:", "Skills (Dice Pools):")))
    # Intuition is 3. No other pool is above its attribute.
    assert trained(sheet) == {"Perception": 1}
    assert sheet["assumed"] == ["Each skill's rating is its dice pool less its attribute"]
    assert "Dice pool: Heavy Weapons 2" in sheet["not_understood"]


@pytest.mark.parametrize(
    ("path", "before", "spells"),
    [
        (BLOCK, "Qualities:", "Spells: Fireball, Napalm (F+2)\n"),
        (TEXT_SHEET, "== Armor", "== Spells ==\nFireball DV: F-1\nNapalm DV: F+2\n"),
    ],
    ids=["book", "text sheet"],
)
def test_an_unknown_spell_is_kept_with_its_drain(path, before, spells):
    sheet = sheet_in(edited(path, (before, spells + before)))
    assert (sheet["spells"], sheet["not_understood"]) == (["Fireball", "Napalm (F+2)"], [])
