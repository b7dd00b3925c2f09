"""Foci, adept powers, spells and the tradition, as Chummer writes them."""

import pytest

from bot.sheets.read import read_file
from tests.support.chummer import bonus, export, focus, joined, read, save, spell, xml

MAGE = {"magenabled": True, "skills": {"Spellcasting": 5}, "spells": spell("Stunbolt", "F-3")}
KATANA = xml(
    "weapon", guid="blade", name="Katana", weaponname="Rain", category="Blades", type="Melee",
    damage="(STR+3)P", ap="-3", accuracy=7,
)  # fmt: skip
FISTS = {"name": "Unarmed Attack", "category": "Unarmed", "type": "Melee", "ap": "-"}


def stunbolt_pool(table):
    return table("@erin /cast spell:stunbolt target:Foe spell-force:3").roll("attack")["pool"]


def test_a_power_focus_works_whatever_tradition_made_it_and_is_not_listed(table, tmp_path):
    content = save(
        **MAGE,
        gears=focus("Power Focus", 2, guid="f", extra="Hermetic"),
        foci=xml("focus", name="Power Focus (Force 2)", gearid="f"),
        improvements=bonus("SkillAttribute", "f", "MAG", val=2) + bonus("Tradition", "f", "Hermetic"),
    )
    joined(table, tmp_path, content)
    assert (stunbolt_pool(table), read(content)[1]) == (5 + 6 + 2, "")


def test_a_saves_combat_focus_counts_once_beside_a_mentors_dice(table, tmp_path):
    dice = bonus("SpellCategory", "f", "Combat", val=3) + bonus("SpellCategory", "shark", "Combat", val=2)
    gears = focus("Spellcasting Focus, Combat", 3, guid="f")
    joined(table, tmp_path, save(**MAGE, gears=gears, improvements=dice))
    assert stunbolt_pool(table) == 5 + 6 + 3 + 2


@pytest.mark.parametrize(("name", "in_skill"), [("Power Focus", 3), ("Spellcasting Focus, Combat", 0)])
def test_an_exports_focus_counts_once(table, tmp_path, name, in_skill):
    content = export(
        magenabled=True,
        skills=xml(
            "skill", name="Spellcasting", attribute="MAG", rating=5, poolmod=in_skill, total=11 + in_skill
        ),
        spells=spell("Stunbolt", "F-3", dicepool=14),
        gears=focus(name, 3),
    )
    joined(table, tmp_path, content)
    assert stunbolt_pool(table) == 5 + 6 + 3


@pytest.mark.parametrize(
    ("name", "extra", "played"),
    [
        ("Summoning Focus", "Spirit of Beasts", "summoning beasts 2"),
        ("Binding Focus", "beast spirits", "binding beasts 2"),
        ("Summoning Focus", "Shamanic", None),
        ("Banishing Focus", "Hermetic", "banishing 2"),
        ("Sustaining Focus, Health", "Chaos Magic", "sustaining health 2"),
        ("Ritual Spellcasting Focus, Combat", "", None),
        ("Weapon Focus", "Katana", "weapon Katana 2"),
        ("Weapon Focus", "Rain", "weapon Katana 2"),
        ("Weapon Focus", 'Katana ("Rain")', "weapon Katana 2"),
        ("Weapon Focus", "Oar", None),
        ("Qi Focus", "Light Body", None),
    ],
)
def test_a_focus_is_played_or_else_listed(name, extra, played):
    stats, unread, _ = read(save(**MAGE, weapons=KATANA, gears=focus(name, 2, extra=extra)))
    assert (stats.get("foci"), unread) == (played, "" if played else f"Gear: {name}")


def test_a_weapon_focus_finds_its_weapon_by_guid_and_a_focus_may_be_worn():
    content = save(
        weapons=KATANA,
        armors=xml("armor", name="Coat", armor=9, gears=focus("Weapon Focus", 2, guid="f", extra="Säbel")),
        improvements=bonus("WeaponSpecificDice", "f", "blade", val=2),
    )
    stats, unread, _ = read(content)
    assert (stats["foci"], unread) == ("weapon Katana 2", "")


def test_two_alike_sustaining_foci_are_two():
    stats, _, _ = read(save(gears=focus("Sustaining Focus, Health", 3) * 2))
    assert stats["foci"] == "sustaining health 3,sustaining health 3"


def test_a_weapon_with_a_number_in_its_name_keeps_its_focus(table):
    table('/character create name:Kit stats:"magic=4 foci=weapon 3 Katana 2"')
    table("/combat start")
    assert table("/combat join").of("Kit")["foci"] == ["weapon Katana 2 3"]


def power(name, rating, cost, **fields):
    return xml("power", guid=name, name=name, rating=rating, pointsperlevel=cost, **fields)


@pytest.mark.parametrize(("bought", "force", "level"), [(0, 6, 1), (1, 4, 2), (0, 10, 2)])
def test_what_a_qi_focus_lends_counts_once_and_goes_when_it_is_off(table, tmp_path, bought, force, level):
    content = save(
        {"REA": 3 + level},
        magenabled=True,
        powers=power("Improved Reflexes", bought, 1),
        gears=focus("Qi Focus", force, guid="f", extra="Verbesserte Reflexe"),
        improvements=bonus("AdeptPowerFreePoints", "f", "Improved Reflexes", rating=force)
        + bonus("InitiativeDice", "Improved Reflexes", val=level),
    )
    wren = joined(table, tmp_path, content)
    assert (wren["reaction"], wren["initiative-dice"], read(content)[1]) == (3 + level, 1 + level, "")
    wren = table('/act as:Wren action:"deactivate focus" force:true').of("Wren")
    assert (wren["reaction"], wren["initiative-dice"]) == (3 + bought, 1 + bought)


def test_an_export_states_the_level_with_the_qi_focus_in_it():
    stats, _, _ = read(
        export(
            powers=power("Improved Ability (skill)", 3, "0,5", extra="Blades"),
            skills=xml("skill", name="Blades", rating=6 + 3),
            gears=focus("Qi Focus", 4, extra="Improved Ability (skill) (Blades)"),
        )
    )
    assert (stats["blades"], stats["powers"]) == (6, "improved-ability/blades 1")
    assert stats["foci"] == "qi improved-ability/blades 3 4"


def test_a_mentors_levels_add_to_those_that_were_bought():
    given = bonus("AdeptPowerFreeLevels", "mentor", "Danger Sense", rating=2)
    given += bonus("AdeptPowerFreeLevels", "mentor", "Attribute Boost", rating=2, unique="AGI")
    powers = power("Danger Sense", 1, ".25") + power("Attribute Boost", 0, ".25", extra="AGI")
    stats, unread, _ = read(save(powers=powers, improvements=given))
    assert (stats["powers"], unread) == ("danger-sense 3,attribute-boost/agility 2", "")


@pytest.mark.parametrize(
    "content",
    [
        save(
            powers=power("Killing Hands", 1, ".5"),
            weapons=xml("weapon", **FISTS, damage="(STR)S", accuracy="Physical"),
            improvements=bonus("UnarmedDVPhysical", "Killing Hands"),
        ),
        export(
            powers=power("Killing Hands", 0, ".5"), weapons=xml("weapon", **FISTS, damage="3P", accuracy=4)
        ),
    ],
    ids=["save", "export"],
)
def test_killing_hands_leaves_a_punch_stun_until_it_is_used(table, tmp_path, content):
    joined(table, tmp_path, content)
    sheet = read_file(content.encode()).character.sheet
    assert sheet.stats["powers"] == "killing-hands"
    foe = table("dice 6 6 6\n@erin /attack target:Foe").of("Foe")
    assert (foe["physical"], foe["stun"] > 0) == (0, True)


def test_a_conjurer_with_no_spells_has_her_tradition():
    tradition = xml("name", "Shamanic") + xml("drain", "{WIL} + {CHA}")
    stats, _, _ = read(save(magenabled=True, skills={"Summoning": 6}, tradition=tradition))
    assert stats["drain-attribute"] == "charisma"


def test_a_ritual_is_no_spell_and_a_spells_options_change_its_drain():
    spells = (
        spell("Ward", "Special", "Rituals")
        + spell("Detect Life", "F-3", "Detection", "S", extended=True)
        + spell("Fireball", "F-1", limited=True)
    )
    stats, unread, assumed = read(save(spells=spells))
    assert (stats["spells"], unread) == ("Detect Life (F-1),fireball", "Ritual: Ward")
    assert "Fireball has the book's Drain, F-1. The file says F-3" in assumed


def test_what_is_sustained_comes_in_or_is_listed():
    spells = spell("Armor", "F-2", "Manipulation", "S", guid="a") + spell("Agony", "F-4", "", "S", guid="b")
    kept = "".join(xml("sustainedobject", linkedobject=each, force=4, nethits=3) for each in "ab")
    stats, unread, _ = read(save(spells=spells, sustainedobjects=kept))
    assert (stats["sustained"], unread) == ("armor/4/3", "Sustained: Agony")


def test_spells_beyond_what_a_sheet_holds_are_not_dropped_in_silence():
    spells = "".join(spell(f"Trick {number}", "F") for number in range(81))
    assert "More spells than the 80" in read(save(spells=spells))[1]


def test_an_improved_sense_is_listed_only_if_it_is_not_played():
    stats, unread, _ = read(save(powers=power("Improved Sense", 1, ".25", extra="Low-light vision")))
    assert (stats["vision"], unread) == ("low-light", "")
    assert "Improved Sense" in read(save(powers=power("Improved Sense", 1, ".25", extra="Scent")))[1]
