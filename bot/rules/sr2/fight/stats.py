"""A combatant's stat line."""

import re

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find
from bot.rules.common.statline import Key, StatReader, Stats
from bot.rules.common.unseen import UNSEEN, is_unseen
from bot.rules.sr2.fight.state import Combatant
from bot.rules.sr2.rows import LOCATIONS
from bot.rules.sr2.shared_stats import CONDITION_KEYS, with_numbers

SKILLS = (
    Key("firearms"),
    Key("gunnery"),
    Key("projectile-weapons", aliases=("projectile",)),
    Key("throwing", aliases=("throwing-weapons",)),
    Key("armed-combat", aliases=("armed", "melee", "blades", "clubs")),
    Key("unarmed-combat", aliases=("unarmed",)),
    Key("athletics"),
    Key("stealth"),
)
RATINGS = (
    Key("body", aliases=("b", "bod")),
    Key("quickness", aliases=("q", "qui", "qck")),
    Key("strength", aliases=("s", "str")),
    Key("intelligence", aliases=("i", "int")),
    Key("willpower", aliases=("w", "wil", "will")),
    Key("charisma", aliases=("c", "cha")),
    Key("reaction", aliases=("r", "rea")),
    *SKILLS,
)
READER = StatReader(
    "a Shadowrun 2 stat",
    "body=4 quickness=5 firearms=5 ballistic=5 impact=3",
    (
        *RATINGS,
        *CONDITION_KEYS,
        Key("ballistic"),
        Key("impact"),
        Key("armor", "word", aliases=("armour",)),
        Key("combat-pool"),
        Key("smartlink", "flag"),
        Key("laser-sight", "flag", aliases=("laser",)),
        Key("left-handed", "flag"),
        *(Key(row.id) for row in LOCATIONS),
        UNSEEN,
        Key("side", "word"),
        Key("cover", "word", choices=("none", "partial"), alone="partial"),
    ),
)


def with_line(who: Combatant, line: Stats) -> Combatant:
    if "armor" in line.texts:
        if not (armor := re.fullmatch("([0-9]{1,2})/([0-9]{1,2})", line.texts["armor"])):
            raise Refusal("Shadowrun 2 armor is two ratings. Give ballistic=5 impact=3, or armor=5/3.")
        who = who.with_stats({"ballistic": int(armor[1]), "impact": int(armor[2])})
    in_cover = line.texts["cover"] == "partial" if "cover" in line.texts else who.in_cover
    who = replace(who, unseen=is_unseen(who, line))
    numbers = {key: number for key, number in line.numbers.items() if key != UNSEEN.name}
    return replace(
        with_numbers(who, Stats(numbers)), side=line.texts.get("side", who.side), in_cover=in_cover
    )


def rating(who: Combatant, typed: str) -> int:
    key = find(typed, [*_named(RATINGS), ("perception", "intelligence")], "Shadowrun 2 attribute or skill")
    return who.reaction if key == "reaction" else who.stat(key)


def read_skill(typed: str) -> str:
    return find(typed, _named(SKILLS), "Shadowrun 2 skill")


def _named(keys: tuple[Key, ...]) -> list[tuple[str, str]]:
    return [(name, key.name) for key in keys for name in (key.name, *key.aliases)]
