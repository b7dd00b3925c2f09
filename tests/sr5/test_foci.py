"""Foci, from a sheet into a fight."""

import pytest

from bot.sheets.read import read_file
from tests.support.sheets import SAVE, edited

STATS = "magic=6 spellcasting=6 blades=4 agility=4 reaction=4 intuition=4 score=12"


def armed(table, foci):
    return table(f"""/combat start
        /combat add name:Kit stats:"{STATS} foci={foci}" weapons:katana
        /combat add name:Foe""")


def casting_pool(table):
    return table("dice 2 | 6 6\n/cast as:Kit spell:armor spell-force:2").roll("test")["pool"]


def test_a_focus_helps_only_while_it_is_active(table):
    armed(table, "power 2 off")
    assert casting_pool(table) == 12
    table("/act as:Kit action:activate focus")
    assert casting_pool(table) == 14
    assert not table.attempt("/act as:Kit action:activate focus").ok
    table("/act as:Kit action:deactivate focus")
    assert casting_pool(table) == 12


def test_a_focus_goes_off_with_its_owner_and_stays_off_in_a_background_count(table):
    armed(table, "power 2")
    table("/damage target:Kit amount:10S\n/heal target:Kit amount:all")
    assert casting_pool(table) == 12
    table("/combat scene background:1")
    assert "background count" in table.attempt("/act as:Kit action:activate focus").text


def test_a_weapon_focus_adds_its_force_to_its_own_attacks(table):
    armed(table, "weapon Katana 3")
    assert table("dice 2\n/attack as:Kit target:Foe").roll("attack")["pool"] == 4 + 4 + 3
    table("/act as:Kit action:deactivate focus")
    assert table("dice 2\n/attack as:Kit target:Foe").roll("attack")["pool"] == 4 + 4


@pytest.mark.parametrize(("count", "is_hurt"), [(1, True), (2, False)])
def test_a_weapon_focus_passes_immunity_only_while_it_has_force(table, count, is_hurt):
    armed(table, "weapon Katana 2")
    table(f"""/combat add name:Mud template:"earth spirit" spirit-force:8
        /combat scene background:{count}""")
    assert bool(table("dice 6 | 2 | 2\n/attack as:Kit target:Mud").of("Mud")["physical"]) == is_hurt


def reaction(table):
    return table("/roll dice:reaction as:Kit").rolls[0]["pool"]


@pytest.mark.parametrize("written", ["qi Improved Reflexes 2 8", "qi focus 8 Improved Reflexes 2"])
def test_a_qi_focus_grants_its_power_while_it_is_active(table, written):
    armed(table, written)
    with_it = reaction(table)
    table("/combat set name:Kit stats:body=4\n/act as:Kit action:deactivate focus")
    assert reaction(table) == with_it - 2
    table("/act as:Kit action:activate focus")
    assert reaction(table) == with_it


def test_a_qi_focus_moves_the_score_at_once(table):
    armed(table, "qi Improved Reflexes 1 6 off")
    table("/combat next\n/combat set name:Kit stats:score=30")
    assert table("dice 4\n/act as:Kit action:activate focus force:true").of("Kit")["score"] == 30 + 1 + 4


def test_a_qi_focus_holds_only_an_adept_power(table):
    armed(table, "qi Improved Ability (blades) 2 4")
    assert table("dice 2\n/attack as:Kit target:Foe").roll("attack")["pool"] == 4 + 4 + 2
    assert "adept power" in table.attempt('/combat set name:Kit stats:"foci=qi fear 2"').text


def focus(name, force, extra="", bonded=True):
    return (
        f"<gear><name>{name}</name><category>Foci</category><rating>{force}</rating><extra>{extra}</extra>"
        f"<bonded>{bonded}</bonded><equipped>True</equipped></gear>"
    )


@pytest.mark.parametrize(
    "qualities",
    [["Focused Concentration"] * 3, ["Focused Concentration (Rating 3)"]],
    ids=["levels", "named"],
)
def test_chummer_brings_bonded_foci_and_focused_concentration(qualities):
    gear = [
        focus("Power Focus", 2),
        focus("Sustaining Focus, Health", 4),
        focus("Weapon Focus", 3, "Spur"),
        focus("Qi Focus", 2, "Killing Hands"),
        focus("Spellcasting Focus, Combat", 5, bonded=False),
    ]
    levels = "".join(f"<quality><name>{name}</name></quality>" for name in qualities)
    save = edited(SAVE, ("</gears>", "".join(gear) + "</gears>"), ("</qualities>", f"{levels}</qualities>"))
    stats = read_file(save.encode()).character.sheet.stats
    assert stats["foci"] == "power 2,sustaining health 4,weapon Spur 3,qi killing-hands 2"
    assert stats["focused-concentration"] == 3
