"""Gear that Chummer writes in unusual ways, and the listing of whatever is not applied."""

import re

import pytest

from bot.rules.sr5.characters.weapon_line import weapon_of
from bot.sheets.read import read_file
from tests.support.sheets import PRINT, SAVE, edited, sheet_in, weapon

BOTH = pytest.mark.parametrize("path", [SAVE, PRINT], ids=["save", "export"])


def tagged(tag, **fields):
    return f"<{tag}>{''.join(f'<{key}>{value}</{key}>' for key, value in fields.items())}</{tag}>"


def holding(path, section, *things):
    return edited(path, ("</character>", f"<{section}>{''.join(things)}</{section}></character>"))


def armed(path, **fields):
    gun = {"name": "Oddity", "category": "Heavy Pistols", "type": "Ranged", "damage": "7P", "accuracy": 5}
    return holding(path, "weapons", tagged("weapon", **gun | {"ap": 0, "mode": "SA"} | fields))


def stats_in(text):
    return read_file(text.encode()).character.sheet.stats


def listed_in(text):
    return "\n".join(sheet_in(text)["not_understood"])


@BOTH
@pytest.mark.parametrize(
    ("printed", "rounds"), [("8x2(c)", 16), ("8 × 2 (c)", 16), ("5(ML)x3", 15), ("2x20(c)", 20)]
)
def test_a_gun_with_several_magazines(path, printed, rounds):
    assert weapon(sheet_in(armed(path, ammo=printed)), "Oddity")["capacity"] == rounds


@BOTH
def test_reach_and_recoil_compensation_may_be_negative(path):
    bite = armed(path, type="Melee", category="Unarmed", reach=-1)
    assert weapon(sheet_in(bite), "Oddity")["reach"] == -1
    assert weapon(sheet_in(armed(path, rc=-1, rawrc=-1, ammo="20(c)")), "Oddity")["rc"] == -1


def test_negative_reach_gives_the_defender_a_die_and_negative_recoil_costs_one(table):
    table('/combat start\n/combat add name:Ash stats:"A6 S3 automatics=4 score=20"')
    table('/combat add name:Mark stats:"R3 I3 score=5"\n/combat next')
    table('/weapon add name:Fangs stats:"class=melee skill=unarmed damage=4P reach=-1" as:Ash')
    assert table("dice 5\n/attack target:Mark weapon:Fangs as:Ash").roll("defense")["pool"] == 3 + 3 + 1
    table('/weapon add name:Rattler stats:"class=smg damage=6P modes=BF rc=-1 ammo=30(c)" as:Ash')
    # Three rounds against 1 + 1 for Strength − 1.
    line = table("/attack target:Mark weapon:Rattler action:burst as:Ash force:true")
    assert line.roll("attack")["pool"] == 6 + 4 - 2


@BOTH
@pytest.mark.parametrize(
    ("row", "bands"), [("Aerodynamic Grenade", [2, 4, 8, 15]), ("Standard Grenade", [2, 4, 6, 10])]
)
def test_a_thrown_weapon_that_borrows_a_grenades_ranges_has_no_blast(path, row, bands):
    ranges = {"range": row, "ranges": tagged("name_english").replace("><", f">{row}<")}
    text = armed(path, category="Gear", useskill="Throwing Weapons", damage="(STR+3)P", **ranges)
    sheet = read_file(text.encode()).character.sheet
    spear = weapon_of("Oddity", sheet.weapons["Oddity"])
    assert (spear.blast, spear.kind, list(spear.ranges.bands)) == (None, "thrown", bands)


@BOTH
def test_armor_sold_as_hardened_is_hardened(path):
    suit = tagged("armor", name="Hardened Dock Shell", armor=16)
    text = holding(path, "armors", suit).replace("<armor>12</armor>", "<armor>16</armor>")
    stats = stats_in(text)
    # In the save, a helmet and two limbs add ordinary armor.
    assert (stats["hardened"], stats.get("armor", 0)) == (16, 4 if path == SAVE else 0)
    spare = tagged("armor", name="Hardened Dock Shell", armor=16, equipped=False)
    assert "hardened" not in stats_in(holding(path, "armors", spare))


@pytest.mark.parametrize(
    ("formula", "attribute"),
    [("{WIL} + {WIL}", "willpower"), ("WIL + CHA", "charisma"), ("INT + WIL", "intuition")],
)
def test_the_drain_attribute_is_the_traditions(formula, attribute):
    text = re.sub("<tradition>.*</tradition>", "", edited(PRINT), flags=re.S)
    text = text.replace("</character>", f"<tradition>{tagged('drainattributes')}</tradition></character>")
    text = text.replace("<drainattributes></", f"<drainattributes>{formula}</")
    assert stats_in(text)["drain-attribute"] == attribute


def test_drain_may_be_resisted_with_willpower_twice(table):
    table('/combat start\n/combat add name:Hedge stats:"W5 magic=5 spellcasting=4 drain-attribute=willpower"')
    line = table("/combat add name:Mark\n/cast spell:stunbolt spell-force:3 target:Mark as:Hedge")
    assert line.roll("drain")["pool"] == 10


@BOTH
@pytest.mark.parametrize(
    ("section", "tag"),
    [
        ("qualities", "quality"),
        ("powers", "power"),
        ("cyberwares", "cyberware"),
        ("gears", "gear"),
        ("complexforms", "complexform"),
        ("spirits", "spirit"),
        ("curses", "curse"),
    ],
)
def test_what_no_reader_knows_is_listed(path, section, tag):
    assert "Quiet Thunder" in listed_in(holding(path, section, tagged(tag, name="Quiet Thunder")))


@BOTH
def test_what_never_bears_on_play_is_not_listed(path):
    assert listed_in(holding(path, "contacts", tagged("contact", name="Aunt May"))) == listed_in(edited(path))
    stick = tagged("gear", name="Credstick", category="ID/Credsticks")
    assert listed_in(holding(path, "gears", stick)) == listed_in(edited(path))


def test_a_thing_is_listed_unless_all_of_its_bonuses_are_applied():
    def with_bonuses(*bonuses):
        text = holding(SAVE, "qualities", tagged("quality", name="Quiet Thunder", guid="q"))
        rows = (
            tagged("improvement", improvementttype=k, improvedname=n, val=1, sourcename="q")
            for k, n in bonuses
        )
        return listed_in(text.replace("</improvements>", f"{''.join(rows)}</improvements>"))

    assert "Quiet Thunder" not in with_bonuses(("Dodge", ""))
    assert "Quiet Thunder" in with_bonuses(("Dodge", ""), ("NewKindOfBonus", ""))
    assert "Quiet Thunder: spell category Illusion +1" in with_bonuses(("SpellCategory", "Illusion"))


def test_a_long_list_loses_no_name():
    names = [f"Trinket number {number}" for number in range(120)]
    listed = listed_in(holding(SAVE, "gears", *(tagged("gear", name=name) for name in names)))
    assert re.findall(r"Trinket number \d+", listed) == names
