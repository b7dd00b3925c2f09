"""Turns a weapon as any sheet prints it into one of ours."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold, plain_minus
from bot.rules.common.gear import own_weapon
from bot.rules.common.statline import Values
from bot.rules.sr5.actions.attack.planning.pool import recoil_compensation
from bot.rules.sr5.characters.weapon_line import (
    CLASS_OF_SKILL,
    FEEDS,
    MAX_ROUNDS,
    MAX_WEAPON_NAME,
    MODES,
    new_weapon,
    weapon_of,
)
from bot.rules.sr5.rows.gear import AMMO, ARMOR, RANGES, TOXINS, WARHEADS, WEAPONS
from bot.rules.sr5.state.damage_code import read_damage
from bot.rules.sr5.state.weapon import MELEE, UNARMED, Weapon
from bot.sheets.arithmetic import LONGEST_FORMULA, augmented, worked_out
from bot.sheets.draft import ATTRIBUTE_KEYS, Draft, tidy_name
from bot.sheets.skills import skill_named

MAX_ARMS = 150
UNARMED_ATTACK = "unarmedattack"
# The first pattern found in a folded category gives the range row.
CLASSES = {
    "taser": "taser", "holdout": "holdout-pistol", "lightpistol": "light-pistol",
    "heavypistol|revolver": "heavy-pistol", "machinepistol": "machine-pistol", "submachine|^smg": "smg",
    "assaultrifle": "assault-rifle", "sniper": "sniper-rifle", "shotgun": "shotgun",
    "sport(ing)?rifle": "sporting-rifle",
    "lightmachine|^lmg": "lmg", "machinegun|^[mh]mg": "mmg", "cannon": "assault-cannon",
    "grenadelauncher": "grenade-launcher", "(missile|rocket)launcher": "missile-launcher",
    "lightcrossbow": "light-crossbow", "heavycrossbow": "heavy-crossbow", "crossbow": "medium-crossbow",
    "^bow": "bow", "throw(n|ing)knife": "thrown-knife", "shuriken": "shuriken",
    "(?<!non)aerodynamic": "aerodynamic-grenade", "grenade": "standard-grenade",
}  # fmt: skip
# The same ranges, for what is thrown like a grenade and does not explode.
WITHOUT_BLAST = {"aerodynamic-grenade": "javelin", "standard-grenade": "hurled-weapon"}
# `30(c)`, or with a number of magazines `8x2(c)` or `6(ml)x4`.
_MAGAZINE = re.compile(
    r"(?<![0-9])(?P<size>[1-9][0-9]{0,3})(?![0-9])(?:\s*+[x×]\s*+(?P<by>[1-9][0-9]{0,3}))?"
    r"(?:\s*+\((?P<feed>\w++)\))?(?:\s*+[x×]\s*+(?P<times>[1-9]))?",
    re.IGNORECASE,
)
SKILLS_OF_KINDS = {
    "exoticranged": "exotic-ranged", "exotic": "exotic-melee", "^blade": "blades", "^club": "clubs",
    "^unarmed": "unarmed", "carbine": "automatics",
    "^throwing": "throwing",
}  # fmt: skip
# As German, French and Portuguese exports print them.
TRACKS = {"P": "P", "S": "S", "K": "P", "G": "S", "E": "S", "F": "P", "A": "S"}
FOREIGN_MODES = {"EM": "SS", "HM": "SA", "SM": "BF", "AM": "FA", "CC": "SS", "TR": "BF", "TA": "FA"}
FOREIGN_FEEDS = {"s": "c", "tr": "cy", "gurt": "belt", "g": "belt", "bande": "belt", "k": "b", "vl": "ml"}
_DAMAGE = re.compile(rf"(.{{1,{LONGEST_FORMULA}}}?)([PSKGEFA]) ?(?:\((\w++)\))?(?: or .*+)?")
_BY_STRENGTH = re.compile(r"\(?\{?STR\}?\s*+([+-]\s*+[0-9]++)?\)?\s*+[PS]", re.IGNORECASE)
_BLAST = re.compile(r" ?\((?:-[0-9]++ ?/ ?m|(?>[^()]*?(?:radius|rayon))[^()]*+)\)", re.IGNORECASE)


@dataclass
class Printed:
    """`kinds` are its range row and category, best first. The bonuses come from accessories and powers.

    `strength` is that of the limb that an implant is in. `count` is the number of grenades.
    `formula` is what a `damage` that is already a total was worked out from.
    """

    name: str
    kinds: tuple[str, ...] = ()
    melee: bool = False
    skill: str = ""
    damage: str = ""
    formula: str = ""
    ap: str = ""
    accuracy: str = ""
    modes: str = ""
    ammo: str = ""
    rc: int = 0
    reach: int = 0
    dice: int = 0
    rating: int = 0
    strength: int | None = None
    bonuses: dict[str, int] = field(default_factory=dict)
    accessories: list[str] = field(default_factory=list)
    loaded: str = ""
    rounds: int | None = None
    count: int = 0


def arm(draft: Draft, printed: Printed) -> Weapon | None:
    """Add the weapon to the draft, or say there why not."""
    name = tidy_name(printed.name, MAX_WEAPON_NAME - 3)
    if re.match(r"(mini|micro)grenade|rocket:|missile:|torpedo", name, re.IGNORECASE):
        return None
    remarks = len(draft.assumed)
    try:
        weapon = weapon_of(UNARMED.name if fold(name) == UNARMED_ATTACK else name, _values(draft, printed))
    except Refusal as refusal:
        del draft.assumed[remarks:]
        draft.skip(f"{name or 'A weapon'}: {refusal.text}")
        return None
    # A second gun is of use; a second identical claw is not.
    if weapon != UNARMED and draft.weapons.count(weapon) < (2 if weapon.kind == "gun" else 1):
        draft.weapons.append(weapon)
    return weapon


def catalogued(draft: Draft, name: str) -> Weapon | None:
    """A shield that is only named is armor."""
    if own := own_weapon(name, draft.gear, "sr5", WEAPONS, whole_name=True):
        return new_weapon(draft.so_far, own.name, None, draft.gear)
    row = None if ARMOR.exactly(name) else WEAPONS.exactly(name)
    return new_weapon(draft.so_far, row.name, None) if row else None


def own_recoil_compensation(draft: Draft, total: int) -> int:
    """The weapon's share of a printed total, which includes the shooter's."""
    return max(total - recoil_compensation(draft.so_far, UNARMED), 0)


def _values(draft: Draft, printed: Printed) -> Values:
    names = {short.lower(): draft.numbers.get(key, 0) for short, key in ATTRIBUTE_KEYS.items()}
    names |= {"mag": draft.numbers.get("magic", 0), "rating": printed.rating}
    names |= {"physical": draft.so_far.physical_limit} | (
        {"str": printed.strength} if printed.strength else {}
    )
    payload = _payload(draft, printed, names)
    category, skill = _class_and_skill(draft, printed)
    values: Values = {"class": category, "skill": skill, "dice": printed.dice, **payload}
    accuracy = _number(augmented(printed.accuracy), names, "Accuracy") + printed.bonuses.get("accuracy", 0)
    follows_limit = "physical" in printed.accuracy.lower() or fold(printed.name) == UNARMED_ATTACK
    if accuracy and (accuracy != names["physical"] or not follows_limit):
        values["accuracy"] = accuracy
    elif not accuracy:
        draft.assume(f"{printed.name} has no Accuracy, so the Physical limit applies")
    if category == MELEE:
        return values | {"reach": printed.reach}
    if RANGES[category].kind == "thrown":
        return values | (
            {"ammo": f"{min(printed.count, MAX_ROUNDS)}(c)"}
            if printed.count > 0 and RANGES[category].scatter
            else {}
        )
    gear = fold(" ".join(printed.accessories))
    values |= {"rc": printed.rc, "smartgun": int("smartgun" in gear), "laser": int("lasersight" in gear)}
    if "imagingscope" in gear:
        draft.skip(f"{printed.name}: its scope (vision=magnification gives that to every weapon)")
    return values | _firing(draft, printed, category) | _load(draft, printed, category, values)


def skill_of(printed: Printed) -> str | None:
    """The category decides, since a weapon may borrow another's ranges."""
    row = None if printed.melee else _first(CLASSES, *reversed(printed.kinds))
    by_kind = _first(SKILLS_OF_KINDS, *reversed(printed.kinds))
    return skill_named(printed.skill) or by_kind or (RANGES[row].skill if row else None)


def _class_and_skill(draft: Draft, printed: Printed) -> tuple[str, str]:
    skill = skill_of(printed)
    if printed.melee:
        if not skill:
            draft.assume(f"{printed.name} is used with Clubs")
        return MELEE, skill or "clubs"
    category = _first(CLASSES, *printed.kinds, printed.name)
    if not category:
        by_skill = CLASS_OF_SKILL.get(skill or "", MELEE)
        category = "heavy-pistol" if by_skill == MELEE else by_skill
        draft.assume(f"{printed.name} has {RANGES[category].name} ranges")
    if not _explodes(printed):
        category = WITHOUT_BLAST.get(category, category)
    return category, skill or RANGES[category].skill


def _explodes(printed: Printed) -> bool:
    """By its damage, its name or its own category. The range row says nothing, since a spear borrows one."""
    if _BY_STRENGTH.match(printed.formula or printed.damage):
        return False
    described = " ".join([printed.name, printed.damage, *printed.kinds[-1:]])
    return bool(_BLAST.search(plain_minus(printed.damage)) or re.search("gr[ae]na", described, re.IGNORECASE))


def _payload(draft: Draft, printed: Printed, names: dict[str, int]) -> Values:
    """Its damage and AP, or what stands in for them."""
    damage = " ".join(plain_minus(printed.damage).split())
    if "grenade" in fold(printed.name) and not printed.melee and (cloud := cloud_in(printed.name)):
        return {"warhead": cloud}
    if is_gas_grenade(printed.name) and not printed.melee:
        return {"warhead": _gas_in(draft, printed, printed.loaded)}
    if launched := re.match(r"(gr[ae]na)|missile|rocket|rakete|roquette", damage, re.IGNORECASE):
        return {"warhead": _launched(draft, printed, rocket=not launched[1])}
    if toxin := next((row for row in TOXINS if fold(damage) == f"as{fold(row.id)}"), None):
        return {"damage": "0S", "loaded": "injection-dart", "toxin": toxin.id}
    match = _DAMAGE.fullmatch(_BLAST.sub("", damage))
    value = worked_out(match[1], names) if match else None
    if not match or value is None:
        raise Refusal(f"its damage is “{damage[:40]}”")
    code = read_damage(f"0{TRACKS[match[2]]}{match[3] or ''}")
    value += printed.bonuses.get("damage", 0)
    ap = _number(printed.ap.replace("++", "+"), names, "AP") + printed.bonuses.get("ap", 0)
    if _BLAST.search(damage) or (not printed.melee and "grenade" in printed.name.lower()):
        for row in (each for each in WARHEADS if not each.makes_cloud):
            if (read_damage(row.damage).value, read_damage(row.damage).track, row.ap) == (
                value,
                code.track,
                ap,
            ):
                return {"warhead": row.id}
        category = _first(CLASSES, *printed.kinds, printed.name)
        if not category or not RANGES[category].scatter:
            raise Refusal(f"its damage is a blast, {damage[:40]}, and it is no grenade or launcher")
        draft.assume(f"{printed.name} spreads like the standard warhead that is nearest in kind")
    if not printed.strength and _BY_STRENGTH.match(printed.formula or damage):
        return {"damage": str(replace(code, value=value - names["str"], plus_strength=True)), "ap": ap}
    return {"damage": str(replace(code, value=value)), "ap": ap}


def is_gas_grenade(printed: str) -> bool:
    """One whose name does not say which gas, such as `Grenade: Gas, Aerodynamic`."""
    return bool(re.fullmatch("(?:(?:mini)?grenadegas|gasgrenade)(?:(?:non)?aerodynamic)?", fold(printed)))


def _gas_in(draft: Draft, printed: Printed, filling: str) -> str:
    if cloud := cloud_in(filling):
        return cloud
    if filling:
        raise Refusal(f"it holds {filling[:40]}, which is no gas that I know")
    draft.assume(f"{printed.name} names no gas, so it holds CS: /weapon set stats:warhead=… changes that")
    return "cs-gas-grenade"


def cloud_in(printed: str) -> str | None:
    """The warhead with the longest name in this one, as Thermal Smoke is in `Grenade: Thermal Smoke`."""
    named = (
        (len(word), row.id)
        for name, row in WARHEADS.named
        if row.makes_cloud and len(word := fold(name).removesuffix("grenade")) > 3 and word in fold(printed)
    )
    return max(named, default=(0, None))[1]


def _launched(draft: Draft, printed: Printed, *, rocket: bool) -> str:
    if not rocket and (cloud := cloud_in(printed.loaded)):
        return cloud
    if not rocket and is_gas_grenade(printed.loaded):
        return _gas_in(draft, printed, "")
    fitting = [row for row in WARHEADS if row.rocket == rocket]
    for row in fitting:
        if fold(row.id).removesuffix("grenade").removesuffix("rocket") in fold(printed.loaded):
            return row.id
    usual = WARHEADS["high-explosive-rocket" if rocket else "high-explosive-grenade"]
    draft.assume(f"{printed.name} fires a {usual.name}: /reload ammo:… changes that")
    return usual.id


def _firing(draft: Draft, printed: Printed, category: str) -> Values:
    values: Values = {}
    modes = [FOREIGN_MODES.get(mode, mode) for mode in re.findall(r"[A-Z]{2,}", printed.modes.upper())]
    if known := [mode for mode in modes if mode in MODES]:
        values["modes"] = "/".join(known)
    elif RANGES[category].kind == "gun":
        draft.assume(f"{printed.name} fires SA only")
    feeds = []
    for magazine in _MAGAZINE.finditer(printed.ammo):
        size, kind = _rounds_in(draft, printed, magazine), magazine["feed"] or ""
        feed = FOREIGN_FEEDS.get(kind.lower(), kind.lower()) or ("nock" if category == "bow" else "c")
        if feed not in FEEDS:
            draft.assume(f"{printed.name} is fed by a clip, not by ({kind})")
        capacity = -(-size * (100 + printed.bonuses.get("ammo", 0)) // 100)
        feeds.append(f"{capacity}({feed if feed in FEEDS else 'c'})")
    if not feeds:
        draft.assume(f"{printed.name} has no magazine, so its rounds are not counted")
    return values | ({"ammo": "/".join(feeds)} if feeds else {})


def _rounds_in(draft: Draft, printed: Printed, magazine: re.Match[str]) -> int:
    """`8x2` is two that feed together. `2x30`, with the count first, is a choice of two."""
    size, by = int(magazine["size"]), int(magazine["by"] or 1)
    if size < by:
        draft.assume(f"{printed.name} has {size} magazines of {by}, and one at a time is counted")
        return by
    return size * by * int(magazine["times"] or 1)


def _load(draft: Draft, printed: Printed, category: str, values: Values) -> Values:
    rounds: Values = {} if printed.rounds is None else {"rounds": printed.rounds}
    if "warhead" in values or "loaded" in values:
        return rounds
    if not printed.loaded:
        return rounds | (
            {"loaded": "taser-dart"} if category == "taser" and values["skill"] == "pistols" else {}
        )
    if ammo := ammo_named(printed.loaded):
        return rounds | {"loaded": ammo}
    draft.skip(f"{printed.name}: its {printed.loaded} counts as regular ammo")
    return rounds


def ammo_named(printed: str) -> str | None:
    """`Ammo: Explosive Rounds` is explosive."""
    core = re.sub(r"^\w+:|[,(].*|\b(rounds?|ammo|ammunition)\b", "", printed, flags=re.IGNORECASE)
    wanted = fold(core).removesuffix("s")
    return next((row.id for name, row in AMMO.named if fold(name).removesuffix("s") == wanted), None)


def _number(text: str, names: dict[str, int], what: str) -> int:
    value = worked_out(text, names)
    if value is None:
        raise Refusal(f"its {what} is “{text[:40]}”")
    return value


def _first(patterns: dict[str, str], *texts: str) -> str | None:
    found = (value for text in texts for pattern, value in patterns.items() if re.search(pattern, fold(text)))
    return next(found, None)
