"""Magicians, deckers and riggers from one fight to the next: nothing is lost, and nothing doubled."""

import json

import pytest

from tests.characters.test_chummer import SAMPLES
from tests.support.chummer import focus, gear, save, spell, vehicle, xml

ARMOR = spell("Armor", "F-2", "Manipulation", "S")


def spirit(kind, services, name):
    return xml("spirit", name=f"Spirit of {kind}", force=4, services=services, bound=True, crittername=name)


def deck(rating, *programs):
    loaded = (gear(each, "Hacking Programs") for each in programs)
    return gear("Slab", "Cyberdecks", *loaded, devicerating=rating, attributearray="5,4,3,2")


@pytest.fixture
def bring(table, tmp_path):
    def bring(content):
        (tmp_path / "own.chum5").write_text(content, "utf-8")
        return table(f"@erin /character import file:{tmp_path / 'own.chum5'}")

    return bring


def exported(table, user="erin"):
    return table(f"@{user} /character export")["export"]


def stats(table):
    return exported(table)["sheet"]["stats"]


def test_a_newer_file_adds_to_lists_that_have_changed_here(table, bring):
    bring(save(magenabled=True, spells=ARMOR, spirits=spirit("Fire", 3, "Ash") + spirit("Man", 1, "Jo")))
    table("""
@erin /character set stats:spells=armor,levitate
/combat start
@erin /combat join
/combat add name:Foe
@erin /act action:"call spirit" value:Ash
@erin /act as:Ash action:materialize
@erin /attack as:Ash target:Foe
/combat end
""")
    spirits = spirit("Fire", 3, "Ash") + spirit("Air", 2, "Gale")
    for _ in range(2):
        bring(save(magenabled=True, spells=ARMOR + spell("Fireball", "F-1"), spirits=spirits))
        assert stats(table)["spells"] == "armor,levitate,fireball"
        assert stats(table)["spirits"] == "fire/4/2/bound//Ash,air/4/2/bound//Gale"


def test_a_stronger_focus_replaces_the_old_beside_one_added_here(table, bring):
    bring(save(magenabled=True, gears=focus("Power Focus", 2)))
    table('@erin /character set stats:"foci=power 2,sustaining health 3"')
    bring(save(magenabled=True, gears=focus("Power Focus", 4)))
    assert stats(table)["foci"] == "power 4,sustaining health 3"


def test_new_programs_and_a_smaller_deck_fit_around_those_that_were_loaded_here(table, bring):
    bring(save(gears=deck(2, "Armor", "Hammer", "Exploit")))
    table('@erin /character set stats:"programs=exploit,armor stored-programs=hammer"')
    bring(save(gears=deck(1, "Armor", "Hammer", "Exploit", "Fork")))
    assert (stats(table)["programs"], stats(table)["stored-programs"]) == ("exploit", "armor,hammer,fork")


def test_taking_back_a_fight_keeps_a_spirit_that_was_summoned_since(table, bring):
    bring(save(magenabled=True, skills={"Summoning": 5}, spirits=spirit("Fire", 3, "Ash")))
    table("""
/combat start
@erin /combat join
@erin /act action:"call spirit" value:Ash
/damage target:Ash amount:30P
/combat end
dice 6 6 | 2 | 5 5
@erin /summon spirit:air spirit-force:3 name:Gale
@erin /character revert
""")
    assert stats(table)["spirits"] == "fire/4/3/bound//Ash,air/3/2/unbound//Gale"


def test_a_focus_is_on_again_for_one_who_was_knocked_out_between_fights(table):
    table("""
@erin /character create name:Kit stats:"magic=4 reaction=4 foci=qi improved reflexes 1 6"
@erin /damage target:Kit amount:10S
@erin /heal target:Kit amount:all
/combat start
""")
    assert table("@erin /combat join").of("Kit")["reaction"] == 4 + 1


def test_of_two_riggers_drones_of_one_name_each_means_her_own(table):
    table("/party start")
    for user in ("erin", "fay"):
        table(f"@{user} /character create name:Rig-{user} stats:drones=doberman\n@{user} /party join")
    table('@fay /damage target:Doberman amount:2P\n/damage target:"Doberman (erin)" amount:3P')
    drones = (exported(table, user)["sheet"]["vehicles"]["Doberman"] for user in ("erin", "fay"))
    assert [each["stats"]["physical"] for each in drones] == [3, 2]
    assert "Say which" in table.refused("/heal target:Doberman amount:all")


def test_the_party_card_shows_each_spell_once_and_on_whom_it_is(table):
    table("""
/party start
@erin /character create name:Wren stats:"magic=5 sustained=combat-sense/3/2,increase-body/4/3/Kit"
@fay /character create name:Kit stats:"body=3 physical=4"
@erin /party join
@fay /party join
""")
    wren, kit = table("/party show").text.split("Kit ·")
    assert "sustaining combat sense, sustaining increase body on Kit\n" in wren
    assert ("4/11P" in kit, "increase body" in kit) == (True, True)


@pytest.mark.skipif(not SAMPLES.exists(), reason="Chummer's own sample saves are not here")
def test_a_real_riggers_wear_outlasts_her_export_and_her_file(table, tmp_path):
    importing = f"@erin /character import file:{SAMPLES / 'serpent-drone-rigger.chum5'}"
    table(f"""
{importing}
/combat start
@erin /combat join vehicle:Lynxer
/combat add name:Foe
@erin /attack as:Lynxer target:Foe
/damage target:Lynxer amount:3P
/combat end
""")
    worn = exported(table)
    assert worn["sheet"]["vehicles"]["Lynxer"]["stats"]["physical"] == 3
    (tmp_path / "own.json").write_text(json.dumps(worn))
    table(f"@erin /character delete name:Serpent\n@erin /character import file:{tmp_path / 'own.json'}")
    table(importing)
    assert exported(table) == worn


def test_a_spirit_that_owes_nothing_in_the_file_is_pointed_out(bring):
    assert "cannot be called: Ash" in bring(save(spirits=spirit("Fire", 0, "Ash"))).text


def test_imported_drones_come_along_once_they_are_named(table, bring):
    fleet = vehicle("MCT Fly-Spy (Minidrone)", "Drones: Mini") + vehicle("Ares Cheetah", "Drones: Medium")
    bring(save(vehicles=fleet))
    assert "comes along" in table('@erin /character set stats:"drones=mct fly-spy, doberman"').text
    bring(save(vehicles=fleet))
    joined = table("/combat start\n@erin /combat join")
    assert set(joined["combatants"]) == {"Wren", "MCT Fly-Spy", "Doberman"}
    left = table('/damage target:"MCT Fly-Spy" amount:2P\n/combat remove name:Wren')
    assert not left["combatants"]
    vehicles = exported(table)["sheet"]["vehicles"]
    assert (len(vehicles), vehicles["MCT Fly-Spy"]["stats"]["physical"]) == (3, 2)
    table("@erin /character set stats:drones=none")
    assert set(table("@erin /combat join")["combatants"]) == {"Wren"}


def test_an_upgraded_implant_keeps_its_damage_and_gets_its_new_rating(table, bring):
    def with_eyes(grade):
        return save(cyberwares=xml("cyberware", name="Cybereyes Basic System", grade=grade))

    bring(with_eyes("Standard"))
    table("@erin /character set stats:devices=cybereyes/2/4,Maglock/2")
    bring(with_eyes("Betaware"))
    assert stats(table)["devices"] == "cybereyes/4/4,Maglock/2"


def test_a_spell_on_a_spirit_or_a_relettered_drone_does_not_outlast_the_fight(table):
    table("""
@erin /character create name:Wren stats:"magic=6 spellcasting=6 spirits=fire/4/3/bound//Ash drones=doberman"
/combat start
/combat add name:Doberman template:doberman
@erin /combat join
@erin /act as:Wren action:"call spirit" value:Ash
@erin /act as:Ash action:materialize
""")
    for subject in ("Ash", '"Doberman B"', "Wren"):
        table(f"dice 6 6 | 5 5\n@erin /cast as:Wren spell:armor spell-force:3 target:{subject}")
    table("/combat end")
    assert stats(table)["sustained"] == "armor/3/2"
