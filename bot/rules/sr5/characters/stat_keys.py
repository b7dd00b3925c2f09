"""The keys of a combatant's stat line."""

from bot.model.names import split_list_or_none
from bot.rules.common.statline import Key, StatReader
from bot.rules.common.unseen import UNSEEN
from bot.rules.sr5.characters import host_stats, riding_stats, rigging_stats
from bot.rules.sr5.characters.matrix_stats import MATRIX_FIGHT_KEYS, MATRIX_KEYS, MATRIX_SHEET_KEYS
from bot.rules.sr5.rows.kinds import KINDS
from bot.rules.sr5.rows.powers import HIGHEST_FORCE, MOST_SERVICES
from bot.rules.sr5.state.skills import SKILL_GROUPS, SKILLS

MAX_LIST = 80
ABBREVIATIONS = {
    "body": ("bod", "b"), "agility": ("agi", "a"), "reaction": ("rea", "r"), "strength": ("str", "s"),
    "willpower": ("wil", "will", "w"), "logic": ("log", "l"), "intuition": ("int", "i"),
    "charisma": ("cha", "c"),
}  # fmt: skip
SMARTLINKS = {
    "no": 0,
    "none": 0,
    "false": 0,
    "0": 0,
    "yes": 1,
    "true": 1,
    "worn": 1,
    "1": 1,
    "implanted": 2,
    "2": 2,
}
# Kept under their own name in `Combatant.stats`.
SHEET_KEYS = (
    *(Key(name, low=1, high=50, aliases=short) for name, short in ABBREVIATIONS.items()),
    Key("edge", high=20, aliases=("edg", "e")),
    Key("magic", high=30, aliases=("mag", "m")),
    Key("resonance", high=30, aliases=("res",)),
    Key("hardened", aliases=("hardened-armor",)),
    # The hardened armor is Immunity to Normal Weapons, which spells pass through.
    Key("immunity", "flag"),
    Key(
        "spirit-force",
        low=1,
        high=HIGHEST_FORCE,
        aliases=("sprite-level",),
        everyday_aliases=("level", "force"),
    ),
    Key("services", high=MOST_SERVICES, everyday_aliases=("tasks",)),
    Key("sound-damping", high=30),
    # Critical Strike and Enhanced Accuracy are in the numbers of the weapons that are listed.
    Key("powers-in-weapons", "flag"),
    Key("armor-accessories", high=30),
    Key("initiative-dice", low=1, high=5, aliases=("init-dice",)),
    Key("initiative-bonus", low=-30, high=50, aliases=("init-bonus",)),
    Key("defense-dice", low=-30, high=50),
    Key("soak-dice", low=-30, high=50),
    Key("combat-spell-dice", low=-20, high=20),
    Key("sustaining", high=10),
    Key("focused-concentration", high=12),
    Key("spell-defense", high=99),
    Key("object-resistance", low=1, high=30),
    Key("weight", low=1, high=99_999, aliases=("kg",)),
    Key("acclimated", "flag"),
    Key("aligned", "flag"),
    Key("spell-resistance", high=30, aliases=("magic-resistance",)),
    Key("reach", low=-5, high=5),
    Key("physical-limit", high=50),
    Key("physical-boxes", high=60),
    Key("stun-boxes", high=60),
    Key("pain-tolerance", high=30),
    Key("wound-boxes", low=1, high=10),
    Key("professional-rating", high=10, aliases=("pr",)),
    *(
        Key(name, high=30)
        for name in (
            "nonconductivity",
            "fire-resistance",
            "insulation",
            "chemical-protection",
            "respirator",
            "medkit",
            "autosoft",
        )
    ),
    Key("pilot", low=1, high=30),
    *riding_stats.SHEET_KEYS,
    *rigging_stats.SHEET_KEYS,
    *MATRIX_SHEET_KEYS,
    *host_stats.HOST_SHEET_KEYS,
    *(Key(name, "flag") for name in ("ambidextrous", "gas-mask", "chemical-seal", "in-melee", "in-vehicle")),
    *(Key(name, high=30, aliases=aliases) for name, aliases in SKILLS.items()),
)
# Those that only a fight gives meaning, and that a saved character refuses.
FIGHT_KEYS = (
    "plane",
    "driver",
    "owner",
    "off-road",
    "score",
    "recoil",
    "defenses",
    "unaware",
    "revealed",
    "unseen",
    "cover",
    "barrier",
    *(key.name for key in riding_stats.FIGHT_KEYS),
    *MATRIX_FIGHT_KEYS,
    *host_stats.HOST_FIGHT_KEYS,
)
READER = StatReader(
    "a Shadowrun 5 stat",
    "body=4 agility=5 pistols=4 armor=9",
    (
        *SHEET_KEYS,
        *(Key(group, high=30) for group in SKILL_GROUPS),
        Key("initiative", "word", aliases=("init",)),
        Key("essence", "word", aliases=("ess",)),
        Key("armor", "text", aliases=("armour", "arm")),
        Key("smartlink", "word", choices=tuple(SMARTLINKS), alone="worn"),
        Key("vision", "text"),
        Key("drain-attribute", "word", choices=("logic", "charisma", "intuition", "willpower")),
        Key("side", "text"),
        Key("techniques", "text", aliases=("technique",)),
        Key("specializations", "text", aliases=("specialization",)),
        Key("skill-dice", "text"),
        Key("knowledge", "text"),
        Key("languages", "text", aliases=("language",)),
        Key("spells", "text"),
        Key("sustained", "text"),
        Key("foci", "text"),
        Key("powers", "text"),
        Key("optional-powers", "text"),
        Key("spirits", "text"),
        Key("sprites", "text", everyday=True),
        Key("formulas", "text"),
        Key("plane", "word", choices=("physical", "perceiving", "astral")),
        Key("drugs", "text"),
        Key("metatype", "word"),
        Key("kind", "word", choices=tuple(row.id for row in KINDS)),
        Key("grunt", "flag"),
        Key("driver", "text"),
        *rigging_stats.OTHER_KEYS,
        *MATRIX_KEYS,
        *host_stats.HOST_KEYS,
        Key("physical", high=200),
        Key("stun", high=60),
        Key("physical-drain", high=200),
        Key("stun-drain", high=60),
        Key("care", "text"),
        Key("pending", "text"),
        Key("score", low=-99),
        Key("edge-left", high=20),
        Key("recoil", high=200),
        Key("defenses"),
        Key("unaware", "flag"),
        Key("revealed", "flag"),
        UNSEEN,
        Key("cover", "word", choices=("none", "partial", "good")),
        Key("barrier", "text"),
        *riding_stats.FIGHT_KEYS,
    ),
)


def list_items(text: str) -> list[str]:
    return split_list_or_none(text)[:MAX_LIST]
