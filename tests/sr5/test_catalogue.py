"""Every weapon, armor and vehicle of the catalogue, and the names that find them."""

import json
import re
from pathlib import Path

import pytest

from bot.model.names import matches, words
from bot.rules.sr5.characters.templates import MODELS, TEMPLATES
from bot.rules.sr5.characters.weapon_line import new_weapon
from bot.rules.sr5.rows.gear import ARMOR, VEHICLES, WEAPONS
from bot.rules.sr5.state.combatant import Combatant

FIGURES = Path(__file__).parents[3] / "shared" / "rules" / "sr5-gear.md"
RELEASED = json.loads((Path(__file__).parent / "released" / "catalogue-names-0.2.0.json").read_text("utf-8"))
SKILLED = "A6 S6 firearms=6 close-combat=6 heavy-weapons=6 archery=6 throwing=6 exotic=6 exotic-ranged=6"
with_figures = pytest.mark.skipif(
    not FIGURES.is_file(), reason="the book's figures in ../shared are not here"
)


def test_each_weapon_loads_and_attacks(table):
    for row in WEAPONS:
        table(
            f'/combat start\n/combat add name:Ana stats:"{SKILLED}" weapons:"{row.name}"\n/combat add name:Bo'
        )
        weapon = table.combatant("Ana").in_hand
        assert weapon.name == row.name
        distance = "" if weapon.is_melee else f"range:{max(weapon.ranges.minimum, 5)}"
        assert table(f"/attack as:Ana target:Bo {distance}").roll("attack")["pool"] > 6, row.name
        table("/combat end")


def test_each_vehicle_loads_attacks_and_is_attacked(table):
    for row in VEHICLES:
        table(f'/combat start\n/combat add name:Ride template:"{row.name}" weapons:AK-97')
        table("/combat add name:Bo template:Ganger")
        assert table("/attack as:Ride target:Bo range:5").roll("attack")["pool"] == row.pilot
        assert table("/attack as:Bo target:Ride force:true").rolls_of("attack")
        table("/combat end")


def test_each_rating_has_a_lieutenant_who_leads_and_attacks(table):
    for rating in range(7):
        table(f'/combat start\n/combat add name:Lt template:"lieutenant {rating}"\n/combat add name:Bo')
        leader = table.combatant("Lt")
        assert leader.stat("professional-rating") == rating and leader.stat("leadership") >= 2
        assert table("/attack as:Lt target:Bo range:5").rolls_of("attack")
        table("/combat end")


@pytest.mark.parametrize("name", ["Parashield Dart Pistol", "Super Squirt", "Pain Inducer"])
def test_a_weapon_that_only_doses_marks_no_boxes(table, name):
    table(f'/combat start\n/combat add name:Ana stats:"A9 exotic-ranged=20" weapons:"{name}"')
    hit = table('/combat add name:Bo stats:"armor=0 unaware"\n/attack as:Ana target:Bo range:2')
    assert hit.roll("attack")["hits"] >= 3 and not hit.rolls_of("soak")
    assert "narcoject" in hit.of("Bo")["effects"] or "dosed with pain" in hit.text


@pytest.mark.parametrize(
    ("kind", "rows"),
    [("weapons", WEAPONS), ("armor", ARMOR), ("templates", MODELS)],
    ids=["weapons", "armor", "npcs"],
)
def test_whatever_found_a_row_in_the_last_release_finds_it_still(kind, rows):
    released = [(name, row) for row, names in RELEASED[kind].items() for name in (row, *names)]
    endings = {"".join(words(name)[start:]) for name, _ in released for start in range(len(words(name)))}
    typed = {ending[:length] for ending in endings for length in range(1, len(ending) + 1)}
    found = {each: rows_found[0][1] for each in typed if len(rows_found := matches(each, released)) == 1}
    assert len(found) > 100
    assert {each: rows.find(each).id for each in found} == found


@pytest.mark.parametrize(
    ("rows", "typed", "name"),
    [
        (WEAPONS, "Predator 5", "Ares Predator V"),
        (WEAPONS, "HK-227", "HK 227"),
        (WEAPONS, "uzi", "Uzi IV"),
        (WEAPONS, "polearm", "Pole Arm"),
        (WEAPONS, "monowhip", "Monofilament Whip"),
        (WEAPONS, "roomsweeper", "Remington Roomsweeper"),
        (WEAPONS, "Ares Crusader 2", "Ares Crusader II"),
        (ARMOR, "armour jacket", "Armor Jacket"),
        (MODELS, "rotodrone", "MCT-Nissan Roto-drone"),
        (MODELS, "bulldog", "GMC Bulldog Step-Van"),
    ],
)
def test_common_spellings(rows, typed, name):
    assert rows.find(typed).name == name


def test_every_name_of_a_row_finds_that_row():
    for rows in (WEAPONS, ARMOR, VEHICLES, TEMPLATES):
        assert [name for name, row in rows.named if rows.find(name) is not row] == []


def test_a_suggestion_offers_the_nearest_names(table):
    table("/combat start\n/combat add name:Ana")
    assert "Did you mean Ares Predator V" in table.refused("/weapon add as:Ana name:preditor")
    assert "Try Yamaha" in table.refused('/weapon add as:Ana name:"my dear old yamaha from the war years"')
    assert "Steel Lynx" in table.refused("/combat add name:Cat template:linx")


def test_a_weapon_of_ones_own_takes_nothing_from_a_newer_row_of_its_name(table):
    table('/combat start\n/combat add name:Ana\n/weapon add as:Ana name:Knife stats:"damage=(STR+2)P"')
    assert table.combatant("Ana").in_hand.ap == 0
    table('/weapon add as:Ana name:"FN HAR" stats:"damage=11P"')
    assert table.combatant("Ana").in_hand.ap == -2


def test_a_vehicle_is_added_by_its_name_to_a_fight_and_to_a_sheet(table):
    table('/character create name:Rig\n/character set vehicle:doberman stats:"autosoft=3"')
    table('/character set vehicle:"GMC Bulldog"')
    assert "already" in table.refused('/character set vehicle:"GMC Bulldog"')
    assert "Steel Lynx" in table.refused("/character set vehicle:linx")
    table('/combat start\n/combat join vehicle:Bulldog\n/combat add name:"Shiawase Kanmushi"')
    van, bug = table.combatant("Bulldog"), table.combatant("Shiawase Kanmushi")
    assert (van.kind, van.armor, van.physical_boxes) == ("vehicle", 12, 12 + 16 // 2)
    assert (bug.kind, bug.physical_boxes) == ("drone", 6)


def figures(heading, table_number=1):
    lines = FIGURES.read_text("utf-8").split(f"## {heading}")[1].split("\n\n")[table_number].splitlines()
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines[2:]]


@with_figures
def test_the_weapons_have_the_books_figures():
    accessories = {name: (int(acc or 0), int(rc or 0)) for name, acc, rc in figures("Weapons", 2)}
    for name, _, accuracy, reach, damage, ap, modes, rc, ammo, built_in, _ in figures("Weapons"):
        weapon = new_weapon(Combatant(id=0, name="Ana"), WEAPONS.exactly(name).name, None)
        fitted = [accessories.get(each, (0, 0)) for each in built_in.split("; ")]
        aimed = 0 if accuracy == "Physical" else int(accuracy) + max(each[0] for each in fitted)
        assert (weapon.accuracy, weapon.reach) == (aimed, int(reach or 0)), name
        assert weapon.rc == int(rc or 0) + sum(each[1] for each in fitted), name
        assert (weapon.smartgun, weapon.laser) == ("Smartgun" in built_in, "Laser" in built_in), name
        if re.search("[0-9]", damage):
            assert (str(weapon.damage), weapon.ap) == (damage, int(ap or 0)), name
        else:
            assert weapon.warhead if damage in ("Grenade", "Missile") else weapon.toxin, name
        if modes:
            assert "/".join(weapon.modes) == modes, name
            assert "/".join(f"{each.capacity}({each.kind})" for each in weapon.feeds).startswith(ammo), name


@with_figures
def test_the_armor_and_the_vehicles_have_the_books_figures():
    for name, rating, _ in figures("Armor"):
        row = ARMOR.exactly("Plain Clothing" if name == "Clothing" else name)
        assert (row.rating, row.accessory) == (int(rating), rating.startswith("+")), name
    for name, kind, *numbers, _ in figures("Vehicles"):
        row = VEHICLES.exactly(name.partition(" (")[0])
        paces = ("/".join(map(str, each)) for each in (row.handling, row.speed))
        assert [*paces, *map(str, (row.acceleration, row.body, row.armor, row.pilot, row.sensor))] == numbers
        assert (row.kind == "drone") == kind.startswith("Drones"), name
