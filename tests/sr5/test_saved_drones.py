"""The drones of a saved character keep what a fight did to them, until they are repaired."""

import msgspec
import pytest
from msgspec.structs import replace

from bot.model.character import Character, Sheet
from bot.resolver.lending import given_back
from bot.rules.sr5.characters.saved import saved_drones

RIG = "A4 R5 L5 I4 gunnery=5 control-rig=2 console=3 targeting=4"
JOIN = "/combat start\n@erin /combat join"


def saved(table, drones="rotodrone with AK-97", name="Rig", user="erin"):
    return table(f'''@{user} /character create name:{name} stats:"{RIG} drones='{drones}'"''')


def hurt(table, name, boxes):
    return table(f"/damage target:{name} amount:{boxes}P soak:false")


def test_damage_and_ammo_come_back_in_the_next_fight(table):
    saved(table)
    table(f"{JOIN}\n/combat add name:G\n@erin /attack as:Roto-drone target:G action:burst")
    hurt(table, "Roto-drone", 5)
    line = table(f"/combat end\n{JOIN}")
    assert (line.of("Roto-drone")["physical"], line.of("Roto-drone")["control"]) == (5, "pilot")
    assert "35/38" in line.text


def test_two_of_one_model_and_a_namesake_each_keep_their_own(table):
    saved(table, "rotodrone, rotodrone")
    table("/combat start\n/combat add name:Roto-drone template:rotodrone\n@erin /combat join")
    hurt(table, "Roto-drone", 7)
    hurt(table, '"Roto-drone B"', 1)
    hurt(table, '"Roto-drone C"', 2)
    line = table(f"/combat end\n{JOIN}")
    assert [line.of(each)["physical"] for each in ("Roto-drone", "Roto-drone B")] == [1, 2]


def test_a_wreck_stays_behind_until_its_owner_repairs_it(table):
    saved(table)
    table(JOIN)
    hurt(table, "Roto-drone", 8)
    assert "only the GM" in table.refused("@erin /heal target:Roto-drone amount:all")
    line = table(f"/combat end\n{JOIN}")
    assert list(line["combatants"]) == ["Rig"]
    assert "Roto-drone is wrecked, and stays behind" in line.text
    table("/combat end\n@erin /heal target:Roto-drone amount:6P")
    assert table(JOIN).of("Roto-drone")["physical"] == 2


def test_a_vehicle_that_is_brought_by_name_is_kept_and_repaired_alike(table):
    saved(table, "none")
    table(f"@erin /character set vehicle:doberman\n{JOIN} vehicle:doberman")
    hurt(table, "Doberman", 8)
    assert "wrecked" in table("/combat end\n@erin /character show").text
    table("@erin /heal target:Doberman amount:all")
    assert table(f"{JOIN} vehicle:doberman").of("Doberman")["physical"] == 0


def test_revert_takes_the_drones_damage_back(table):
    saved(table)
    table(JOIN)
    hurt(table, "Roto-drone", 5)
    assert table(f"/combat end\n@erin /character revert\n{JOIN}").of("Roto-drone")["physical"] == 0


def test_her_drones_leave_with_her(table):
    saved(table)
    table(JOIN)
    hurt(table, "Roto-drone", 3)
    assert not table("@erin /combat remove name:Rig")["combatants"]
    assert table("@erin /combat join").of("Roto-drone")["physical"] == 3


@pytest.mark.parametrize(("vehicle", "drones"), [("Roto-drone", 1), ("Doberman", 2)])
def test_a_vehicle_named_on_joining_comes_once_and_with_her_driving(table, vehicle, drones):
    saved(table)
    line = table(f"@erin /character set vehicle:doberman\n{JOIN} vehicle:{vehicle}")
    assert (len(line["combatants"]), line.of(vehicle)["driver"]) == (1 + drones, "Rig")
    assert "already in this fight" in table.refused(f"@erin /combat join vehicle:{vehicle}")


def test_a_changed_list_refits_a_drone_and_leaves_an_unlisted_one_at_home(table):
    saved(table, "rotodrone with AK-97, doberman")
    table(JOIN)
    hurt(table, "Roto-drone", 3)
    table('''/combat end\n@erin /character set stats:"drones='rotodrone with Ingram Valiant'"''')
    line = table(JOIN)
    assert (list(line["combatants"]), line.of("Roto-drone")["physical"]) == (["Rig", "Roto-drone"], 3)
    assert "Ingram Valiant" in line.text
    assert "AK-97" not in line.text


def test_the_console_counts_the_drones_that_come_along(table):
    """Rating 3 slaves 9, and sharing Targeting leaves 2 for noise."""
    console = "Console 3: 1 of 9 slaves, noise reduction 2"
    assert console in saved(table).text
    assert console in table(JOIN).text


def test_a_stored_sheet_that_only_lists_its_drones_gains_them_when_they_come_back():
    stored = Sheet(name="Rig", stats={"drones": "rotodrone"})
    (drone,) = saved_drones(stored)
    lent = msgspec.json.encode(stored)
    character, _ = given_back(Character(sheet=stored), lent, [replace(drone, physical=3)])
    assert character.sheet.vehicles["Roto-drone"].stats["physical"] == 3
