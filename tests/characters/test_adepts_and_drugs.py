"""Imported totals have an adept's passive powers in them already."""

from bot.rules.sr5.characters.saved import combatant_of
from bot.sheets.read import read_file

BLOCK = """Street Adept
B A R S W L I C ESS M
4 5 (6) 4 (6) 4 3 3 4 3 6 6
Initiative: 10 + 3D6
Condition Monitor: 10
Armor: 11
Skills: Blades 6, Unarmed Combat 5
Adept Powers: Improved Reflexes 2, Improved Physical Attribute (Agility) 1, Combat Sense 2, Mystic Armor 2,
Critical Strike (Blades), Killing Hands, Attribute Boost (Strength) 2, Wall Running
Gear: Jazz, 2 smoke grenades
Katana [Blade, Acc 7, Reach 1, DV 8P, AP -3]
"""
ATTRIBUTES = "".join(
    f"<attribute><name>{name}</name><totalvalue>{5 if name == 'REA' else 3}</totalvalue></attribute>"
    for name in ("BOD", "AGI", "REA", "STR", "WIL", "LOG", "INT", "CHA", "EDG", "MAG")
)
SAVE = f"""<character><gameedition>SR5</gameedition><alias>Kai</alias><metatype>Human</metatype>
<magenabled>True</magenabled><attributes>{ATTRIBUTES}</attributes>
<powers>
<power><guid>a</guid><name>Improved Reflexes</name><rating>2</rating></power>
<power><guid>b</guid><name>Danger Sense</name><rating>3</rating></power>
<power><guid>c</guid><name>Attribute Boost</name><extra>AGI</extra><rating>1</rating></power>
</powers>
<improvements>
<improvement><improvementttype>InitiativeDice</improvementttype><val>2</val><sourcename>a</sourcename></improvement>
<improvement><improvementttype>Surprise</improvementttype><val>3</val><sourcename>b</sourcename></improvement>
</improvements>
<gears>
<gear><guid>d</guid><name>Kamikaze</name><category>Drugs</category><qty>2</qty></gear>
<gear><guid>e</guid><name>Slap Patch, Stim Patch</name><category>Biotech</category><rating>4</rating></gear>
</gears></character>"""


def test_a_pasted_adept_has_the_printed_totals_and_the_powers():
    character = read_file(BLOCK.encode()).character
    who = combatant_of(character.sheet)
    assert (who.rating("agility"), who.rating("reaction"), who.armor) == (6, 6, 11)
    assert (who.initiative_base, who.initiative_dice, who.stat("defense-dice")) == (10, 3, 2)
    assert who.power("killing-hands")
    assert who.power("attribute-boost", "strength").level == 2
    assert (who.abilities.drugs, who.weapon("Smoke Grenade").rounds) == (("Jazz",), 2)
    assert ["Wall Running" in each for each in character.source.unread] == [True]


def test_critical_strike_is_not_added_to_a_printed_dv(table):
    table(f'/character import text:"{" ".join(BLOCK.splitlines())}"\npress Save\n/combat start\n/combat join')
    table("/combat add name:Mark stats:unaware")
    line = table("dice 6 2 2 2 2 2 2 2 2 2 2 2\n/attack as:Street target:Mark weapon:Katana")
    assert "DV 9P" in line.text


def test_a_chummer_save_brings_powers_and_drugs():
    character = read_file(SAVE.encode()).character
    who = combatant_of(character.sheet)
    assert (who.rating("reaction"), who.initiative_base, who.initiative_dice) == (5, 8, 3)
    assert (who.stat("surprise-dice"), who.power("attribute-boost").of) == (3, "agility")
    assert who.abilities.drugs == ("Kamikaze", "Stim Patch 4")
    assert not character.source.unread
