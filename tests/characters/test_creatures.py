"""Spirits and critters from pasted blocks and from Chummer."""

from pathlib import Path

from bot.rules.sr5.characters.saved import combatant_of
from bot.rules.sr5.characters.templates import of_force, outfitted
from bot.rules.sr5.state.encounter import Encounter
from bot.sheets.read import read_text

SPIRIT = """Spirit of Water
B A R S W L I C EDG ESS M
F F+1 F+2 F-3 F F F F F/2 F F
Initiative [(F x 2) + 2] + 2D6
Skills Exotic Ranged Weapon F, Unarmed Combat F
Powers Concealment, Engulf, Materialization, Search
Weaknesses Allergy (Fire, Severe)
"""
HOUND = """Ash Hound
B A R S W L I C EDG ESS M
6 4 5 6 4 2 4 3 3 6 5
Skills Unarmed Combat 3
Powers Dual Natured, Elemental Attack (Fire), Fear, Natural Weapon (Bite: DV 7P, AP -1), Mimicry
"""
SPIRITS = """<spirits>
<spirit><name>Spirit of Fire</name><crittername>Ash</crittername><services>3</services><force>5</force>
<bound>True</bound><type>Spirit</type></spirit>
<spirit><name>Task Spirit</name><services>1</services><force>2</force><type>Spirit</type></spirit>
</spirits><critterpowers><critterpower><name>Engulf</name><extra>Earth</extra></critterpower></critterpowers>"""


def powers_of(who):
    return {str(each) for each in who.abilities.powers}


def test_a_pasted_spirit_keeps_its_formulas_and_powers():
    spirit = combatant_of(read_text(SPIRIT, None, 2).character.sheet)
    assert powers_of(spirit) >= {"concealment", "engulf/water", "allergy/fire"}
    larger = of_force(spirit, 7)
    assert [larger.stat(key) for key in ("reaction", "strength", "edge", "unarmed", "hardened")] == [
        9,
        4,
        4,
        7,
        14,
    ]
    assert (larger.kind, larger.initiative_base) == ("spirit", 16)


def test_a_pasted_spirit_has_its_type_and_so_its_optional_powers():
    spirit = combatant_of(read_text(SPIRIT, None, 3).character.sheet)
    assert "binding" in powers_of(outfitted(Encounter(), spirit, "optional-powers=binding", None))


def test_a_pasted_critters_powers_are_applied_or_listed():
    character = read_text(HOUND, None, None).character
    assert powers_of(combatant_of(character.sheet)) >= {
        "dual-natured",
        "elemental-attack/fire",
        "fear",
        "natural-weapon",
    }
    assert character.source.unread == ("Mimicry",)


def test_chummer_brings_bound_spirits_and_critter_powers():
    saved = (Path(__file__).parent / "files" / "moth.chum5").read_text(encoding="utf-8-sig")
    character = read_text(saved.replace("</character>", f"{SPIRITS}</character>"), None, None).character
    who = combatant_of(character.sheet)
    assert [
        (each.name, each.type, each.force, each.services, each.bound) for each in who.abilities.spirits
    ] == [("Ash", "fire", 5, 3, True)]
    assert "engulf/earth" in powers_of(who)
    assert "Spirits and sprites: Task Spirit" in character.source.unread
