"""Checks the words in Shadowrun 5's tables that name something kept in code."""

from bot.dice.notation import parse
from bot.errors import Refusal
from bot.rules.common.tables import Vocabulary, check_procedures, check_tables
from bot.rules.sr5.actions.acts import act
from bot.rules.sr5.actions.attack.resolution import landing
from bot.rules.sr5.actions.matrix import catalogue
from bot.rules.sr5.characters.powers import read_power
from bot.rules.sr5.characters.stat_keys import READER
from bot.rules.sr5.characters.templates import natural_weapon, outfitted
from bot.rules.sr5.characters.weapon_line import new_weapon
from bot.rules.sr5.mechanics.effect_ticks import TICKS
from bot.rules.sr5.mechanics.gate import IS_IN
from bot.rules.sr5.mechanics.lasting import CAUSES
from bot.rules.sr5.mechanics.needs import NEEDS
from bot.rules.sr5.rows.actions import ACTS
from bot.rules.sr5.rows.adept_powers import GRANTED_ONLY
from bot.rules.sr5.rows.base import PACKAGE
from bot.rules.sr5.rows.deeds import STATES
from bot.rules.sr5.rows.effects import CHANGES
from bot.rules.sr5.skills.pool import read_test
from bot.rules.sr5.state.combatant import ATTRIBUTES, Combatant
from bot.rules.sr5.state.damage_code import read_damage
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.skills import SKILLS

ANYONE = Combatant(id=0, name="Anyone")


def _read_power_text(text: str) -> None:
    if [mark for mark in text if mark in "{}"] != ["{", "}"] or "{}" not in text:
        raise Refusal(f"“{text}” needs one {{}}, where the power goes.")


VOCABULARIES: dict[str, Vocabulary] = {
    "attribute": ATTRIBUTES,
    "linked attribute": (*ATTRIBUTES, "magic", "resonance"),
    "test": lambda typed: read_test(parse(typed), Encounter(), ANYONE),
    "skill or attribute": (*SKILLS, *ATTRIBUTES),
    "changeable number": (*ATTRIBUTES, *SKILLS, *CHANGES),
    "defense skill": (*SKILLS, "weapon"),
    "stat": READER.keys,
    "number that a power raises": (*READER.keys, *GRANTED_ONLY),
    "need": NEEDS,
    "cause": CAUSES,
    "procedure": landing.PROCEDURES,
    "tick": TICKS,
    "damage code": read_damage,
    "power text": _read_power_text,
    "stat line": lambda line: outfitted(Encounter(), ANYONE, line, None),
    "power of a stat line": read_power,
    "natural weapon": lambda line: natural_weapon(ANYONE, "Any bite", line),
    "weapon stat line": lambda line: new_weapon(ANYONE, "Any weapon", line),
}


def check() -> None:
    check_tables(PACKAGE, VOCABULARIES)
    check_procedures(STATES, IS_IN)
    check_procedures(ACTS, act.PROCEDURES, ignored=("test", "puts_on", "takes_off"))
    check_procedures(catalogue.ROWS, catalogue.PROCEDURES)
