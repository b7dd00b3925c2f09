"""The forms that stat blocks take in books, wikis and notes, one at a time."""

import pytest

from bot.errors import Refusal
from bot.rules.sr5.cards.character import sheet_json
from bot.sheets.read import read_text
from tests.support.sheets import sheet_in, trained, weapon

ROW = "B A R S W L I C ESS\n4 5 3 4 3 2 3 2 6"
TOTALS = "Initiative 6 + 1D6\nCondition Monitor 10\nArmor 9"
SPIRIT = "KILN GHOST\nB A R S W L I C EDG ESS M\nF F F+1 F F F F F F/2 F F\n"


def block(rest="", *, title="NIGHT PORTER", row=ROW, totals=TOTALS):
    return f"{title}\n{row}\n{totals}\n{rest}"


def stats_in(text, **options):
    return read_text(text, **options).character.sheet.stats


def attributes_in(text):
    return list(sheet_in(text)["attributes"].values())[:8]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("4 3[6] 3 5[8] 3 2 3 2 2", [4, 6, 3, 8, 3, 2, 3, 2]),
        ("4 3 3(+1) 5 3 2 3 2 2", [4, 3, 4, 5, 3, 2, 3, 2]),
        ("5* 3† 3¹ 5[^1] 3 2 3 2 6", [5, 3, 3, 5, 3, 2, 3, 2]),
        ("4 3 (5*) 3/4 5 3 2 3 2 4,7", [4, 5, 4, 5, 3, 2, 3, 2]),
        ("4,3,3,5,3,2,3,2,6", [4, 3, 3, 5, 3, 2, 3, 2]),
        ("4 3 3 5 3 2 3 2 6\n112", [4, 3, 3, 5, 3, 2, 3, 2]),
    ],
)
def test_values_under_the_headings(values, expected):
    assert attributes_in(block(row=f"B A R S W L I C ESS\n{values}")) == expected


def test_a_wikis_footnote_is_no_augmented_value():
    sheet = sheet_in(block(row=ROW.replace("4 5", "4 5[1]")))
    assert (sheet["attributes"]["agility"], sheet["not_understood"]) == (5, ["Agility 5[1]: the [1]"])


def test_a_bonus_beside_body_is_soak_dice():
    stats = stats_in(block(row=ROW.replace("4 5", "4(+3) 5")))
    assert (stats["body"], stats["soak-dice"]) == (4, 3)


def test_a_rolled_essence_is_listed_and_shifts_nothing():
    sheet = sheet_in(block(row="B A R S W L I C ESS M 4 5 3 4 3 2 3 2 2D6 5"))
    assert (sheet["magic"], sheet["not_understood"]) == (5, ["Essence 2D6"])


def test_edge_and_essence_in_small_letters():
    stats = stats_in(block(row="B 3, A 3, R 3, S 3, W 3, L 3, I 3, C 3, Ess 4.2, Edge 5"))
    assert (stats["essence"], stats["edge"]) == (5, 5)


def test_e_is_essence_beside_edge():
    stats = stats_in(block(row="B: 3 A: 3 R: 3 S: 3 W: 3 L: 3 I: 3 C: 3 E: 6 Edge: 2"))
    assert (stats["essence"], stats["edge"]) == (6, 2)


def test_monitors_with_no_label():
    sheet = sheet_in(block(totals="Armor 9\nPhysical: 13\nStun: 11"))
    assert [sheet[key] for key in ("armor", "physical_boxes", "stun_boxes")] == [9, 13, 11]


def test_a_weapon_in_shorthand():
    sheet = sheet_in(block("Weapons: Wasp (Light Pistol, 7P, -1, Acc 6, SA, 12c) x2"))
    assert [weapon(sheet, "Wasp 2")[key] for key in ("damage", "ap", "capacity")] == ["7P", -1, 12]
    assert sheet["not_understood"] == []


def test_a_power_or_knowledge_is_no_attribute():
    sheet = sheet_in(block("Knowledge Skills: Magic 4, Pistols 2\nPowers: Improved Agility 3"))
    assert (sheet["magic"], sheet["attributes"]["agility"], trained(sheet)) == (0, 5, {})


@pytest.mark.parametrize(
    ("title", "name", "metatype"),
    [
        ("METATYPE: ELF", "Unnamed", "Elf"),
        ("Metatype: Elf\nTicket Clerk", "Ticket Clerk", "Elf"),
        ("Female Ork\nTicket Clerk", "Ticket Clerk", "Ork"),
        ("Guard A", "Guard A", ""),
        ("Weapons Specialist", "Weapons Specialist", ""),
        ("Usher: He has thrown more than one troll out of the stalls.", "Usher", ""),
        ("Name: Vesper\nRace: Troll", "Vesper", "Troll"),
    ],
)
def test_titles(title, name, metatype):
    sheet = sheet_in(block(title=title))
    assert (sheet["name"], sheet["metatype"], sheet["not_understood"]) == (name, metatype, [])


@pytest.mark.parametrize(
    "printed",
    ["[(F x 2) + 1] + 2D6", "((Fx2)+1)+2d6", "(F*2)+1 + 2D6", "2F + 1 + 2D6", "[Force × 2] + 1 + 2D6"],
)
def test_a_spirits_initiative_in_any_brackets(printed):
    assert sheet_in(f"{SPIRIT}Initiative {printed}", force=5)["initiative"] == {"base": 11, "dice": 2}


@pytest.mark.parametrize(("printed", "hardened"), [("Force(H)", 5), ("(F x 2)H", 10), ("7H", 7)])
def test_a_spirits_armor_is_as_printed(printed, hardened):
    stats = stats_in(f"{SPIRIT}Armor {printed}\nPowers Materialization", force=5)
    assert (stats["hardened"], stats["immunity"], stats.get("armor", 0)) == (hardened, 1, 0)


def test_a_critters_hardened_armor_is_no_immunity():
    stats = stats_in(block("Powers Hardened Armor 9"))
    assert (stats["hardened"], stats.get("armor", 0), stats.get("immunity", 0)) == (9, 0, 0)


@pytest.mark.parametrize(("stats", "boxes"), [("", 5), ("immunity=no", 0)])
def test_a_spell_passes_immunity_but_not_hardened_armor(table, stats, boxes):
    spirit = f"{SPIRIT} Powers Materialization".replace("\n", " ")
    table(f'/character import text:"{spirit}" spirit-force:6')
    table("press Save")
    table("/combat start")
    table('/combat add name:Caster stats:"score=20 magic=6 spellcasting=6"')
    table(f'/combat add name:Kiln template:"kiln ghost" stats:"score=5 {stats}"')
    table("/combat next")
    table("dice 5 | 2 | 1")
    # DV 4 + 1 net hit, against no armor or against 12 - 4 hardened.
    text = table('/cast spell:"lightning bolt" spell-force:4 target:Kiln').text
    assert ("5 Physical" in text, "the armor stops it" in text) == (bool(boxes), not boxes)


@pytest.mark.parametrize(
    ("printed", "armor", "listed"),
    [
        ("12/14", 12, ["Armor 12/14: the 14"]),
        ("12 (14)", 14, []),
        ("12 (+2)", 14, []),
        ("12 (armor jacket)", 12, []),
        ("Lined coat (9), helmet (+2)", 11, []),
    ],
)
def test_armor(printed, armor, listed):
    sheet = sheet_in(block(totals=f"Armor: {printed}"))
    assert (sheet["armor"], sheet["not_understood"]) == (armor, listed)


@pytest.mark.parametrize(
    "skills",
    [
        "Skills: Clubs 3, Pistols 4",
        "Skills Clubs 3 Pistols 4",
        "- **Skills:** Clubs 3, Pistols 4\n- **Gear:** Flashlight",
        "Dice Pools: Clubs 8, Pistols 9",
        "Skills (Dice Pools): Clubs 8 [4], Pistols 9 [5]",
        "Skills: Clubs 8 dice, Pistols 9 dice",
        "Skills: Clubs 3 (8), Pistols 4 (9)",
        "Clubs 3, Pistols 4",
        "| Skill | Rating | Pool |\n|-|-|-|\n| Clubs | 3 | 8 |\n| Pistols | 4 | 9 |",
    ],
)
def test_skills_as_ratings_or_pools(skills):
    sheet = sheet_in(block(skills))
    assert trained(sheet) == {"Clubs": 3, "Pistols": 4}
    assert (sheet["skill_bonus_dice"], sheet["not_understood"]) == ({}, [])


def test_a_skills_own_pool_beats_its_groups():
    sheet = sheet_in(block("Dice Pools: Pistols 10, Firearms group 8"))
    assert trained(sheet) == {"Pistols": 5, "Automatics": 3, "Longarms": 3}
    assert sheet["skill_bonus_dice"] == {}


@pytest.mark.parametrize(
    "power",
    [
        "Natural Weapon (Antlers: DV (STR+3)P, AP -2)",
        "Dual Natured, Natural\nWeapon (Antlers: DV 7P, AP –2, Reach —)",
        "Natural Weapon (Hoof: DV 4S; Antlers: DV (STR + 3)P, AP -2)",
        "Natural Weapon: Antlers (DV 7P, AP -2)",
    ],
)
def test_a_natural_weapon_is_a_weapon(power):
    antlers = read_text(block(f"Powers Armor 2, {power}")).character.sheet.weapons["Antlers"]
    assert (antlers["class"], antlers["skill"], antlers["ap"]) == ("melee", "unarmed", -2)
    assert weapon(sheet_in(block(f"Powers {power}")), "Antlers")["damage"] == "7P"


@pytest.mark.parametrize(
    "gun",
    [
        "Lockkeeper [Heavy Pistol, Acc 6, DV 8P, AP -1, SA, 9 (c), w/ internal smartlink]",
        "Lockkeeper [Heavy Pistol, Acc 6, DV 8P, AP -1, SA, 9 (c)] w/ Holster, Smartgun System, Internal",
        "Lockkeeper [Heavy Pistol, Acc 4 (6), DV 8P, AP -1, SA, 9 (c)]",
        "Ares Predator V [Heavy Pistol, Acc 7, DV 8P, AP -1, SA, 15 (c)]",
    ],
)
def test_a_smartgun_keeps_its_smartlink(table, gun):
    text = block(f"Skills Pistols 4\nAugmentations Cybereyes [w/ smartlink]\nWeapons {gun}")
    table(f'/character import text:"{" ".join(text.split())}"')
    table("press Save")
    table("/combat start")
    table('/combat add name:Porter template:"night porter" stats:score=20')
    table("/combat add name:Mark stats:score=5")
    table("/combat next")
    # Pistols 4, Agility 5 and an implanted smartlink's 2.
    assert "11 dice" in table("/attack target:Mark").text


@pytest.mark.parametrize(
    ("numbers", "load", "fired"),
    [
        ("DV 8P, AP -5", "w/ 30 rounds of APDS ammo", ("APDS", "8P", -5)),
        ("DV 8P, AP -1", "loaded with APDS", ("APDS", "8P", -5)),
        ("DV 9P, AP -2", "explosive rounds (20)", ("Explosive", "9P", -2)),
        ("DV 8S, AP —", "w/ gel rounds", ("Gel", "8S", 0)),
        ("DV 8P, AP -1", "w/ gel rounds", ("Gel", "8S", 0)),
        ("DV 6S(e), AP -5", "w/ Stick-n-Shock", ("Stick'n'Shock", "6S(e)", -5)),
    ],
)
def test_loaded_ammo_counts_once(numbers, load, fired):
    sheet = sheet_in(block(f"Weapons: Lockkeeper [Heavy Pistol, Acc 5, {numbers}, SA, 9 (c), {load}]"))
    loaded = weapon(sheet, "Lockkeeper")["loaded"]
    assert (loaded["ammo"], loaded["damage"], loaded["ap"]) == fired


@pytest.mark.parametrize(
    ("gear", "listed"),
    [
        ("Armor vest, Flashlight\n", []),
        ("Armor vest, Flashlight ", []),
        ("Armor vest, Glue Gun\n", ["Gear: Glue Gun"]),
        ("Glue Gun\n", ["Gear: Glue Gun"]),
    ],
)
def test_the_last_of_the_gear_is_not_a_weapons_name(gear, listed):
    sheet = sheet_in(block(f"Gear: {gear}Tyre Iron [Club, Acc 4, DV 6P, AP —]"))
    assert (sheet["weapons"][1]["name"], sheet["not_understood"]) == ("Tyre Iron", listed)


def test_one_weapons_accessories_do_not_swallow_the_next():
    first = "Wasp [Light Pistol, Acc 6, DV 6P, SA, 9 (c)] w/ (50x) Regular Ammo, Silencer"
    sheet = sheet_in(block(f"Weapons:\n{first}\nMaul [Club, Acc 3, DV 8P, AP -2]"))
    assert (weapon(sheet, "Wasp")["ap"], weapon(sheet, "Maul")["ap"]) == (0, -2)
    assert sheet["not_understood"] == ["Wasp: Silencer"]


@pytest.mark.parametrize(
    "text",
    [
        "## Night Porter | B | A | R | S | W | L | I | C | ESS | |--|--|--|--|--|--|--|--|--| "
        f"| 4 | 5 | 3 | 4 | 3 | 2 | 3 | 2 | 6 | {' '.join(TOTALS.split())}",
        "## Night Porter - **B** 4 **A** 5 **R** 3 **S** 4 **W** 3 **L** 2 **I** 3 **C** 2 "
        "- **Initiative:** 6 + 1D6 - **Condition Monitor:** 10 - **Armor:** 9",
        f"NIGHT PORTER\n{ROW}\nInitiative 6 + 1D6 - Condition Monitor 10 - Armor 9",
        f"```text\n{block()}```",
        block().replace("Armor", "\x1b[1;31mArmor\x1b[0m"),
        "{{NPC|name=Night Porter|body=4|agility=5|reaction=3|strength=4|willpower=3|logic=2|intuition=3"
        "|charisma=2|initiative=6+1d6|condition monitor=10|armor=9}}",
        f"<h2>Night Porter</h2><p>{ROW}</p><p>{TOTALS}</p>",
    ],
    ids=["flat table", "flat bullets", "dashes", "code block", "colours", "wiki template", "web page"],
)
def test_markup_as_a_chat_delivers_it(text):
    assert sheet_json(read_text(text).character) == sheet_in(block())


def test_a_german_block():
    sheet = sheet_in(
        "NACHTWÄCHTER (PROFESSIONALITÄTSSTUFE 3)\nK G R S W L I C ESS\n5 4 3 4 3 2 3 2 5,5\n"
        "Initiative: 6 + 2W6\nZustandsmonitor: 11\nPanzerung: 9\n"
        "Fertigkeiten: Feuerwaffen (Fertigkeitsgruppe) 3, Wahr-\nnehmung 2\nAusrüstung: Panzerweste\n"
        "Waffen: Hummel [Maschinenpistole | Präz. 4 | Schaden 7K | DK -1 | HM/SM | RK 2 | 24(s)]"
    )
    assert list(sheet["attributes"].values()) == [5, 4, 3, 4, 3, 2, 3, 2, 3]
    assert (sheet["name"], sheet["initiative"], sheet["armor"]) == ("Nachtwächter", {"base": 6, "dice": 2}, 9)
    assert trained(sheet) == {"Pistols": 3, "Automatics": 3, "Longarms": 3, "Perception": 2}
    gun = weapon(sheet, "Hummel")
    assert [gun[key] for key in ("damage", "ap", "modes", "capacity")] == ["7P", -1, ["SA", "BF"], 24]
    assert (sheet["not_understood"], sheet["assumed"]) == ([], [])


def test_a_german_specialization_and_weapon_class():
    sheet = sheet_in(
        "JÄGERIN\nK G R S W L I C ESS\n5 4 3 4 3 2 3 2 6\nFertigkeiten: Klingenwaffen (Schwerter) 4 (+2)\n"
        "Waffen: Katana [Klingenwaffe, Reichweite 1, Präz. 7, Schaden 7K, DK -3]\n"
        "Hirschtöter [Sportgewehr, Präz. 6, Schaden 11K, DK -2, EM, RK -, 5(s)]"
    )
    assert sheet["not_understood"] == []
    assert not any("ranges" in remark for remark in sheet["assumed"])


FORMATTED = """== Personal Data ==
Name: Orla Finch                Alias: {alias}
Elf, Female

== Attributes ==
BOD: 3                          CHA: 5
AGI: 4 (6)                      INT: 3
REA: 4                          LOG: 2
STR: 2                          WIL: 4
EDG: 3                          MAG: 4

== Derived Attributes
Essence: 6.00                   Initiative:          7 + 2d6
Physical Damage Track: 11       Rigger Initiative:   7 + 1d6
Stun Damage Track:              10Astral Initiative:
Physical: 4                     Matrix AR:           7 + 1d6

== Active Skills ==
Alchemy                         Base: 2 + Karma: 0 = 2  Pool: 6
Blades (Swords)                 Base: 3 + Karma: 1 = 4  Pool: 10 (12)
Sneaking                        Base: 2 + Karma: 0 = 3  Pool: 9

== Complex Forms ==
Puppeteer

== Gear: Equipped ==
Medkit Rating 4
Gecko Gloves
"""


@pytest.mark.parametrize(("alias", "name"), [("", "Orla Finch"), ("Wren", "Wren")])
def test_chummers_formatted_text_sheet(alias, name):
    text = FORMATTED.format(alias=alias)
    sheet = sheet_in(text)
    assert (sheet["name"], sheet["metatype"], sheet["physical_boxes"]) == (name, "Elf", 11)
    assert (trained(sheet), sheet["initiative"]) == (
        {"Blades": 4, "Sneaking": 3, "Alchemy": 2},
        {"base": 7, "dice": 2},
    )
    assert stats_in(text)["medkit"] == 4
    flat = sheet_in(" ".join(text.split()))
    assert [flat[key] for key in ("name", "metatype", "skills")] == [name, "Elf", sheet["skills"]]
    assert "Gecko Gloves" in sheet["not_understood"] and "Puppeteer" not in str(sheet["not_understood"])


@pytest.mark.parametrize(
    "line",
    [
        "Zorblat 3",
        "Skills: Zorblat 3",
        "Skills: Pistols 4\nZorblat: sometimes",
        "Qualities: Toughness, Zorblat",
        "Augmentations: Cybereyes [Rating 2, w/ zorblat]",
        "Gear: Commlink, zorblat",
        "Gear: Armor vest w/ zorblat",
        "Powers: Zorblat",
        "Spells: Heal, Zorblat",
        "Complex Forms: Zorblat",
        "Weaknesses: Zorblat",
        "Notes: Gains a zorblat at night.",
        "Weapons: Zorblat",
        "Weapons: Zorblat [Club, Acc 4, DV 6P",
        "Weapons: Maul [Club, Acc 4, DV 6P, zorblat]",
        "Weapons: Katana w/ zorblat",
        "Limits: Physical 5 (zorblat)",
        "## Zorblat",
        "Augmentations: Smartlink Zorblat",
        "Gear: Medkit (3) Zorblat (2)",
        "Weapons: Zorblat Ares Alpha [Assault Rifle, Acc 5, DV 11P]",
    ],
)
def test_nothing_vanishes(line):
    sheet = sheet_in(block(line))
    listed = sheet["spells"] if line.startswith("Spells") else sheet["not_understood"]
    assert "zorblat" in " ".join(listed).lower()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (block(row="B A R S W L I C ESS\n4 5 3 ? 3 2 3 2 6"), r"3 values under them, in “B A R .* 3 \?”"),
        (block(row="B A R S W L I C ESS\n4 5 3 1D6 3 2 3 2 6"), "“1D6” as that stat block's Strength"),
        (block(row="Body 4, Agility 4, Reaction 3, Strength 3, Logic 2, Intuition 3"), "Willpower and Char"),
        (block(totals="DR I/ID AC CM MOVE\n7 7/1 A1, I2 10 10/15/+1"), "sixth-edition"),
        (block("Gear: " + "rope, " * 2500), "over 2,000 lines and list items"),
        (block("Maul [Acc 4, DV 6P]\n" * 151), "more than 150 weapons"),
        (block("Weapons: " + "Katana, " * 1500), "more than 150 weapons"),
    ],
    ids=["stray mark", "dice", "missing", "sixth edition", "many items", "many weapons", "catalogued"],
)
def test_refusals_say_where(text, said):
    with pytest.raises(Refusal, match=said):
        read_text(text)


@pytest.mark.parametrize("gear", ["gas mask", "chemical seal"])
def test_what_keeps_gas_out_is_applied_and_not_listed(gear):
    sheet = sheet_in(block(f"Gear: {gear}"))
    assert sheet["not_understood"] == []
    assert stats_in(block(f"Gear: {gear}"))[gear.replace(" ", "-")]
