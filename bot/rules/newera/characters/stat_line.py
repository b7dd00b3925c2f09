"""Combatants' stat lines."""

from msgspec.structs import replace

from bot.model.names import clean_name
from bot.rules.common.statline import Key, StatReader, Stats
from bot.rules.common.unseen import UNSEEN, is_unseen
from bot.rules.newera.characters.weapon_line import armed_with, new_weapon
from bot.rules.newera.rows import ABILITIES, GAME, SKILLS
from bot.rules.newera.state.combatant import Combatant

EXAMPLE = "strength=14 dexterity=12 hp=25 armor=2 one-handed=3"
MOST_POINTS = 9999
SHEET_KEYS = (
    *(Key(each, low=1, high=30, aliases=(each[:3],)) for each in ABILITIES),
    *(Key(row.id, high=10, aliases=row.aliases) for row in SKILLS),
    Key("max-hp", low=1, high=MOST_POINTS),
    Key("max-life", low=1, high=MOST_POINTS),
    Key("armor", aliases=("armour",)),
    Key("natural-armor", aliases=("natural",)),
    Key("size", low=-10, high=10),
    Key("speed"),
    Key("action-frames", low=1, high=10),
    Key("initiative-bonus", low=-20),
    Key("monster", "flag"),
    Key("unaware", "flag"),
)
# These change in a fight, and each is a field of the combatant.
FIGHT_KEYS = (
    Key("hp", high=MOST_POINTS, aliases=("hit-points",)),
    Key("life", high=MOST_POINTS, aliases=("life-points", "lp")),
    Key("temp-hp", high=MOST_POINTS, aliases=("temporary-hp",)),
    Key("score", low=-99, aliases=("initiative",)),
    Key("frames", high=10),
    Key("reactions", high=10),
)
KEYS = (*SHEET_KEYS, *FIGHT_KEYS, Key("shield"), Key("revealed", "flag"), UNSEEN, Key("side", "word"))
READER = StatReader(
    f"a stat of {GAME}, this channel's ruleset ({', '.join(key.name for key in KEYS)})", EXAMPLE, KEYS
)


def field_of(key: Key) -> str:
    return key.name.replace("-", "_")


def with_stats(who: Combatant, line: Stats, *, new: bool = False) -> Combatant:
    """A number that is set is the current one, whatever damage had lowered it."""
    numbers = dict(line.numbers)
    for points, most in (("hp", "max-hp"), ("life", "max-life")):
        if numbers.get(points, 0) > (0 if new else who.stat(most)):
            numbers.setdefault(most, numbers[points])
        if most in numbers:
            numbers[points] = min(
                numbers.get(points, numbers[most] if new else getattr(who, points)), numbers[most]
            )
    who = replace(
        who,
        stats=who.stats | {key.name: numbers[key.name] for key in SHEET_KEYS if key.name in numbers},
        losses={key: lost for key, lost in who.losses.items() if key not in numbers},
        revealed=bool(numbers.get("revealed", who.revealed)),
        unseen=is_unseen(who, line),
        side=clean_name(line.texts["side"], "side").lower() if "side" in line.texts else who.side,
        **{field_of(key): numbers[key.name] for key in FIGHT_KEYS if key.name in numbers},
    )
    if "shield" not in numbers:
        return who
    who = replace(who, weapons=tuple(each for each in who.weapons if not each.shield))
    return (
        armed_with(who, new_weapon("Shield", Stats({"shield": numbers["shield"]})))
        if numbers["shield"]
        else who
    )
