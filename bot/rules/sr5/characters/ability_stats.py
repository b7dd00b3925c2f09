"""The stat keys that fill a combatant's `Abilities`."""

import re
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import clean_name, find, fold
from bot.rules.sr5.characters import spirits
from bot.rules.sr5.characters.foci import read_foci
from bot.rules.sr5.characters.knowledge import read_knowledge
from bot.rules.sr5.characters.powers import read_powers
from bot.rules.sr5.characters.stat_keys import list_items
from bot.rules.sr5.mechanics.drugs import read_dose
from bot.rules.sr5.mechanics.environment import VISION_AIDS
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, DEFENSES
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.rows.spellbook import read_spell
from bot.rules.sr5.state.abilities import Abilities
from bot.rules.sr5.state.skills import SKILL_NAMES

MAX_SPECIALIZATION = 60
TECHNIQUE_ROWS = [row for table in (ATTACKS, ACTS, DEFENSES, SHOTS) for row in table if row.technique]
TECHNIQUES = [(name, row.id) for row in TECHNIQUE_ROWS for name in row.spellings]


def technique_named(printed: str) -> str | None:
    """The id of a technique as the books print it, such as Called Shot (Pin)."""
    spellings = {fold(printed), fold(printed).removeprefix("calledshot"), fold(printed.partition("(")[0])}
    return next((technique for name, technique in TECHNIQUES if fold(name) in spellings), None)


def read_abilities(abilities: Abilities, texts: dict[str, str]) -> Abilities:
    fields: dict[str, Any] = {}
    lists = {
        "vision": lambda item: find(item, [(aid, aid) for aid in VISION_AIDS], "vision aid"),
        "techniques": lambda item: find(item, TECHNIQUES, "martial-art technique"),
        "spells": read_spell,
        "drugs": lambda item: str(read_dose(item)),
        "specializations": lambda item: clean_name(item, "specialization", MAX_SPECIALIZATION),
    }
    for key, read in lists.items():
        if key in texts:
            fields[key] = tuple(dict.fromkeys(map(read, list_items(texts[key]))))
    if "foci" in texts:
        fields["foci"] = read_foci(list_items(texts["foci"]))
    for key in ("knowledge", "languages"):
        if key in texts:
            fields[key] = read_knowledge(key, list_items(texts[key]))
    if "powers" in texts:
        fields["powers"] = read_powers(list_items(texts["powers"]))
    for key in ("spirits", "sprites"):
        if key in texts:
            had = fields.get("spirits", abilities.spirits)
            fields["spirits"] = spirits.read_servants(list_items(texts[key]), had, sprites=key == "sprites")
    if "skill-dice" in texts:
        fields["skill_dice"] = dict(map(_read_skill_dice, list_items(texts["skill-dice"])))
    if "drain-attribute" in texts:
        fields["drain_attribute"] = texts["drain-attribute"]
    return replace(abilities, **fields)


def _read_skill_dice(item: str) -> tuple[str, int]:
    if not (match := re.fullmatch(r"(.+)([+-][0-9]{1,2})", item)):
        raise Refusal(
            "skill-dice lists skills and their bonus dice, as in skill-dice=pistols+1,gymnastics+2."
        )
    return find(match[1], SKILL_NAMES, "skill"), int(match[2])
