"""A weapon's stat line, and the catalogue that is written in them."""

import re
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.gear import Gear
from bot.model.names import clean_name, find, fold, matches, split_list_or_none
from bot.model.wording import listed, signed
from bot.rules.common.gear import own_weapon
from bot.rules.common.statline import Key, StatReader, Stats, Values, line_of
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.gear import AMMO, CHOKES, RANGES, RELOADS, TOXINS, WARHEADS, WEAPONS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import DamageCode, read_damage
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.skills import SKILL_NAMES
from bot.rules.sr5.state.weapon import MELEE, Clip, Feed, Weapon

EXAMPLE = "class=heavy-pistol damage=8P ap=-1 accuracy=5 modes=SA ammo=15(c)"
MAX_WEAPON_NAME = 50
MAX_ROUNDS = 1000
MODES = ("SS", "SA", "BF", "FA")
FEEDS = tuple(dict.fromkeys(feed for row in RELOADS for feed in row.feeds))
CLASSES = [(MELEE, MELEE), *((name, row.id) for name, row in RANGES.named)]
CLASS_OF_SKILL = {
    "pistols": "heavy-pistol", "automatics": "smg", "longarms": "sniper-rifle", "heavy-weapons": "lmg",
    "archery": "bow", "throwing": "thrown-knife",
    **dict.fromkeys(("unarmed", "blades", "clubs", "exotic-melee"), MELEE),
}  # fmt: skip
FLAGS = ("smartgun", "laser", "wireless", "entangling", "destroyed", "dropped")
READER = StatReader(
    "a Shadowrun 5 weapon stat",
    EXAMPLE,
    (
        Key("class", "text"),
        Key("skill", "text"),
        Key("damage", "word", aliases=("dv",)),
        Key("ap", low=-50, high=50),
        Key("accuracy", "word", aliases=("acc",)),
        Key("modes", "text", aliases=("mode",)),
        Key("rc", low=-10, high=50),
        Key("ammo", "word"),
        Key("reach", low=-5, high=10),
        Key("dice", low=-20, high=20),
        Key("loaded", "text"),
        Key("rounds", high=MAX_ROUNDS),
        Key("spares", "text"),
        Key("choke", "word", choices=tuple(row.id for row in CHOKES)),
        Key("toxin", "text"),
        Key("warhead", "text"),
        Key("rating", low=1, high=30),
        *(Key(flag, "flag") for flag in FLAGS),
    ),
)


def new_weapon(owner: Combatant, typed_name: str, line: str | None, gear: Gear = ()) -> Weapon:
    """A catalogue weapon with any changes, or one of the user's own if the line gives its damage."""
    name, stats = clean_name(typed_name, "weapon's name", MAX_WEAPON_NAME), READER.read(line)
    is_described = bool({"damage", "warhead", "class"} & set(stats.texts))
    if own := own_weapon(name, gear, "sr5", WEAPONS, whole_name=is_described):
        return _built(owner, own.name, READER.read(own.stats) | stats)
    if is_described:
        row = WEAPONS.exactly(name)
        if row and (row.minor or fold(name) in map(fold, row.whole_names)):
            # A line that needs no catalogue is the user's own weapon, though it shares a name.
            with suppress(Refusal):
                return _built(owner, name, stats)
    else:
        row = WEAPONS.find(name, f'For a weapon of your own, add stats:"{EXAMPLE}".')
    if row:
        stats = READER.read(row.stats) | stats
    return _built(owner, row.name if row else name, stats)


def own_weapon_text(name: str, stats: str) -> str:
    return weapon_text(_built(Combatant(id=0, name=""), name, READER.read(stats)))


def _built(owner: Combatant, name: str, stats: Stats) -> Weapon:
    if stats.texts.get("class") == "bow" and "damage" not in stats.texts:
        stats.numbers.setdefault("rating", owner.stat("strength"))
    if not ({"damage", "warhead"} & set(stats.texts) or "rating" in stats.numbers):
        raise Refusal(f"A weapon of your own needs its damage, as in {EXAMPLE}.")
    return with_weapon_stats(Weapon(name=name), stats, new=True)


def with_weapon_stats(weapon: Weapon, stats: Stats, *, new: bool = False) -> Weapon:
    numbers, texts = stats.numbers, dict(stats.texts)
    if "ammo" in texts and not texts["ammo"][0].isdigit():
        texts["loaded"] = texts.pop("ammo")
    if "loaded" in texts and _launches(weapon, texts) and not _is_ammo(texts["loaded"]):
        texts["warhead"] = texts.pop("loaded")
    fields: dict[str, Any] = {
        key: numbers[key] for key in ("ap", "rc", "reach", "dice", "rounds") if key in numbers
    }
    fields |= {flag: bool(numbers[flag]) for flag in FLAGS if flag in numbers}
    fields |= {name: read(texts[key]) for key, (name, read) in READERS.items() if key in texts}
    if "rating" in numbers:
        fields = {"damage": DamageCode(numbers["rating"] + 2), "ap": -part_of(numbers["rating"], 4)} | fields
    if new and "category" not in fields:
        fields["category"] = _implied_class(fields)
    if "category" in fields and "skill" not in fields:
        fields["skill"] = RANGES[fields["category"]].skill if fields["category"] in RANGES else "blades"
    weapon = _completed(replace(weapon, **fields), fields)
    if "spares" in texts:
        weapon = replace(weapon, spares=_read_spares(weapon, texts["spares"]))
    return weapon


def weapon_of(name: str, values: Values) -> Weapon:
    """The weapon that `values_of` wrote down. It owes nothing to the catalogue."""
    stats = READER.read(line_of(values))
    # A magazine may have shrunk since its rounds were counted.
    rounds = stats.numbers.pop("rounds", MAX_ROUNDS)
    weapon = Weapon(name=clean_name(name, "weapon's name", MAX_WEAPON_NAME))
    weapon = with_weapon_stats(weapon, stats, new=True)
    return replace(weapon, rounds=min(rounds, weapon.capacity))


def values_of(weapon: Weapon) -> Values:
    spares = (clip for clip in weapon.spares if clip.feed == weapon.feeds[0].kind)
    optional: Values = {
        **{
            key: getattr(weapon, key) for key in ("ap", "accuracy", "reach", "dice", "rc", "toxin", "warhead")
        },
        **{flag: int(getattr(weapon, flag)) for flag in FLAGS if flag not in ("wireless", "dropped")},
        "modes": "/".join(weapon.modes),
        "ammo": "/".join(f"{feed.capacity}({feed.kind})" for feed in weapon.feeds),
        "loaded": weapon.loaded if weapon.loaded != "regular" or weapon.damage.flechette else "",
        "spares": ",".join(f"{_contents(clip).id} ({clip.rounds})" for clip in spares),
        "choke": weapon.choke if weapon.choke != "narrow" else "",
    }
    return {
        "class": weapon.category,
        "skill": weapon.skill,
        "damage": str(weapon.damage),
        **{key: value for key, value in optional.items() if value},
        **({} if weapon.wireless else {"wireless": 0}),
        **({"rounds": weapon.rounds} if weapon.rounds < weapon.capacity else {}),
    }


def weapon_text(weapon: Weapon) -> str:
    blast = weapon.blast
    damage, ap = (blast.damage, blast.ap) if blast else (weapon.damage, weapon.ap)
    parts = [
        blast.name if blast and blast.name != weapon.name else "",
        "" if blast and blast.makes_cloud else f"{damage} AP {signed(ap) if ap else 0}",
        f"{'cloud' if blast.makes_cloud else 'blast'} {blast.reach}" if blast else "",
        f"Acc {weapon.accuracy or 'Physical'}",
        "/".join(weapon.modes),
        f"RC {weapon.rc}" if weapon.rc else "",
        f"Reach {weapon.reach}" if weapon.reach else "",
        _stock_text(weapon) if weapon.feeds else "",
        weapon.ammo.name if weapon.loaded != "regular" else "",
        f"{weapon.choke} choke" if weapon.spread else "",
        _toxin_text(weapon.toxin) if weapon.toxin else "",
        f"spares: {listed(f'{clip.rounds} {_contents(clip).name}' for clip in weapon.spares)}"
        if weapon.spares
        else "",
        *(flag for flag in FLAGS if flag != "wireless" and getattr(weapon, flag)),
    ]
    return ", ".join(filter(None, parts))


def _toxin_text(toxin: str) -> str:
    return TOXINS[toxin].name if toxin in TOXINS else f"{toxin} (an unlisted toxin, left to the GM)"


def _stock_text(weapon: Weapon) -> str:
    return (
        f"{weapon.rounds} left"
        if weapon.kind == "thrown"
        else f"{weapon.rounds}/{weapon.capacity}({weapon.feeds[0].kind})"
    )


def load_text(who: Combatant, weapon: Weapon) -> str:
    """What a shooter wants to know as their phase begins."""
    load = weapon.rounds_are if weapon.loaded == "regular" else weapon.ammo.name
    rounds = f"{weapon.rounds}/{weapon.capacity} {load}" if weapon.feeds else ""
    parts = [rounds, f"recoil {who.recoil}" if who.recoil else ""]
    return "".join(f"· {part} " for part in parts if part).strip()


def _launches(weapon: Weapon, texts: dict[str, str]) -> bool:
    category = find(texts["class"], CLASSES, "weapon class") if "class" in texts else weapon.category
    return category in RANGES and bool(RANGES[category].scatter)


def _is_ammo(text: str) -> bool:
    """Only by its whole name: on a launcher, anything less names a warhead."""
    return any(fold(name) == fold(text) for name, _ in AMMO.named)


def _implied_class(fields: dict[str, Any]) -> str:
    if fields.get("skill") in CLASS_OF_SKILL:
        return CLASS_OF_SKILL[fields["skill"]]
    if "reach" in fields or fields.get("damage", DamageCode()).plus_strength:
        return MELEE
    raise Refusal(f"Say what kind of weapon it is: class=melee, or a range row, as in {EXAMPLE}.")


def _completed(weapon: Weapon, given: dict[str, Any]) -> Weapon:
    """Fill in what follows from the rest, and refuse what cannot be."""
    if weapon.category == "shotgun-flechette" or (
        "damage" in given and weapon.damage.flechette and not weapon.is_melee
    ):
        weapon = replace(
            weapon,
            category=weapon.category.removesuffix("-flechette"),
            loaded=given.get("loaded", "flechette"),
        )
    if weapon.kind in ("gun", "bow") and not weapon.modes:
        weapon = replace(weapon, modes=("SA",) if weapon.kind == "gun" else ("SS",))
    if "feeds" in given and "rounds" not in given:
        weapon = replace(weapon, rounds=weapon.capacity)
    if "rounds" in given and not weapon.feeds:
        weapon = replace(weapon, feeds=(Feed("c", max(weapon.rounds, 1)),))
    if weapon.rounds > weapon.capacity:
        raise Refusal(
            f"The {weapon.name} holds {weapon.capacity}, not {weapon.rounds}. "
            "Change ammo too, as in ammo=30(c)."
        )
    if weapon.is_melee and (weapon.feeds or weapon.warhead):
        raise Refusal(f"A melee weapon has no ammunition. Give it a class, as in {EXAMPLE}.")
    return replace(weapon, mode=weapon.mode if weapon.mode in weapon.modes else "")


def _read_accuracy(text: str) -> int:
    if fold(text) == "physical":
        return 0
    match = re.fullmatch(r"([0-9]{1,2})\s*(?:\(([0-9]{1,2})\))?", text)
    if not match or not int(match[2] or match[1]):
        raise Refusal("accuracy takes a whole number from 1 to 99, or physical, as in accuracy=5.")
    return int(match[2] or match[1])


def _read_modes(text: str) -> tuple[str, ...]:
    typed = set(re.findall(r"[^\s/,]+", text.upper()))
    if not typed <= set(MODES):
        raise Refusal(f"modes are {listed(MODES)}, as in modes=SA/BF.")
    return tuple(mode for mode in MODES if mode in typed)


def _read_feeds(text: str) -> tuple[Feed, ...]:
    feeds = []
    for item in text.lower().split("/"):
        match = re.fullmatch(r"([0-9]{1,4})\s*(?:\((\w+)\))?", item)
        if not match or (match[2] or "c") not in FEEDS or not 1 <= int(match[1]) <= MAX_ROUNDS:
            raise Refusal(
                f"ammo is 1 to {MAX_ROUNDS:,} bullets and a feed ({listed(FEEDS, 'or')}), as in ammo=15(c)."
            )
        feeds.append(Feed(match[2] or "c", int(match[1])))
    return tuple(feeds)


def _read_spares(weapon: Weapon, text: str) -> tuple[Clip, ...]:
    if not weapon.feeds:
        raise Refusal("Spares need a magazine to fit, as in ammo=15(c) spares=apds,gel.")
    items = split_list_or_none(text)
    return tuple(_read_spare(weapon, item) for item in items[:12])


def _read_spare(weapon: Weapon, text: str) -> Clip:
    """`apds` is a full one, and `apds (7)` holds seven rounds."""
    part = re.fullmatch(r"(.+)\(([0-9]{1,4})\)", text)
    rounds = min(int(part[2]), weapon.capacity) if part else weapon.capacity
    kind = weapon.feeds[0].kind
    contents = part[1] if part else text
    if weapon.warhead:
        return Clip(kind, weapon.loaded, rounds, WARHEADS.find(contents).id)
    return Clip(kind, AMMO.find(contents).id, rounds)


def _contents(clip: Clip) -> RuleRow:
    return WARHEADS[clip.warhead] if clip.warhead else AMMO[clip.ammo]


def _read_toxin(text: str) -> str:
    """A listed toxin's id, or any other's name."""
    if fold(text) == "none":
        return ""
    return TOXINS.find(text).id if matches(text, TOXINS.named) else clean_name(text, "toxin's name")


READERS: dict[str, tuple[str, Any]] = {
    "class": ("category", lambda text: find(text, CLASSES, "weapon class")),
    "skill": ("skill", lambda text: find(text, SKILL_NAMES, "skill")),
    "damage": ("damage", read_damage),
    "accuracy": ("accuracy", _read_accuracy),
    "modes": ("modes", _read_modes),
    "ammo": ("feeds", _read_feeds),
    "loaded": ("loaded", lambda text: AMMO.find(text).id),
    "choke": ("choke", str),
    "toxin": ("toxin", _read_toxin),
    "warhead": ("warhead", lambda text: WARHEADS.find(text).id),
}


MAX_WEAPONS = 25


def armed_with(who: Combatant, weapon: Weapon, *, off_hand: bool = False) -> Combatant:
    """The sheet with this weapon added and in hand. A second of one name is numbered."""
    if len(who.weapons) >= MAX_WEAPONS:
        raise Refusal(f"A combatant carries at most {MAX_WEAPONS} weapons. /weapon remove makes room.")
    names = (
        weapon.name if number == 1 else f"{weapon.name} {number}" for number in range(1, MAX_WEAPONS + 2)
    )
    weapon = replace(weapon, name=next(name for name in names if not who.weapon(name)))
    return replace(
        who, weapons=(*who.weapons, weapon), **{"off_hand" if off_hand else "main_hand": weapon.name}
    )
