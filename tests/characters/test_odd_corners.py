"""Grenades in a stat block, an unusual text sheet, and Heal between fights."""

BLOCK = "GUARD B A R S W L I C ESS 4 4 4 3 3 2 3 3 6 Armor 12 Skills Throwing Weapons 4 Gear Armor jacket, {}"


def test_counted_grenades_are_read_and_run_out(table):
    assert "2 left" in table(f'/character import text:"{BLOCK.format("2 frag grenades")}"').text
    table("press Save\n/combat start\n/combat add name:G template:guard\n/combat add name:Far")
    table("/attack as:G weapon:frag target:Far@90\n/attack as:G weapon:frag target:Far@90")
    assert "left" in table.refused("/attack as:G weapon:frag target:Far@90")
    assert "restocks" in table.refused("/reload as:G weapon:frag")


def test_an_unknown_grenade_is_listed(table):
    assert (
        "Gear: 3 paint grenades" in table(f'/character import text:"{BLOCK.format("3 paint grenades")}"').text
    )


def test_heal_works_on_a_saved_character_with_no_fight(table):
    table('/character create name:Wisp stats:"magic=5 spellcasting=5"\n/damage target:Wisp amount:3P')
    table("dice 6 6 | 6 6\n/cast spell:heal spell-force:3")
    assert "1/10 Physical" in table("/character show").text


def test_a_text_sheets_name_is_found_under_any_heading(table):
    attributes = "BOD: 4 AGI: 5 REA: 3 STR: 3 CHA: 2 INT: 4 LOG: 3 WIL: 3 EDG: 2"
    text = f"== Info == Street Name: Razor Name: Jo == Attributes == {attributes}"
    assert "Preview: Razor" in table(f'/character import text:"{text}"').text
