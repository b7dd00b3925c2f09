"""Weapons' stat lines."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.gear import Gear
from bot.model.names import clean_name, fold
from bot.model.wording import counted, signed
from bot.rules.common.gear import own_weapon
from bot.rules.common.statline import Key, StatReader, Stats, Values, line_of
from bot.rules.newera.mechanics.hands import wielding
from bot.rules.newera.rows import DAMAGE_TYPES, GAME, WEAPONS, WeaponRow, find_row, not_offered
from bot.rules.newera.state.combatant import SIDES, Combatant, Weapon
from bot.rules.newera.state.formula import Formula, read_formula

MAX_WEAPONS = 25
EXAMPLE = "damage=1d6 type=slashing hands=1"
# On a saved sheet, the damage of a weapon that may be held in both hands.
BOTH_HANDS = "two-handed-damage"
# A class, or the skill that implies one.
CLASSES: dict[str, dict[str, Any]] = {
    "melee": {"firearm": False},
    "onehanded": {"firearm": False},
    "twohanded": {"firearm": False, "hands": len(SIDES)},
    "firearm": {"firearm": True},
    "marksmanship": {"firearm": True},
}
KEYS = (
    Key("damage", "word"),
    Key("type", "word"),
    Key("hands", low=1, high=len(SIDES)),
    Key("bonus", low=-20, aliases=("quality",)),
    Key("class", "word"),
    Key("skill", "word"),
    Key("shield", low=1, aliases=("rating",)),
)
READER = StatReader(
    f"a weapon stat of {GAME}, this channel's ruleset ({', '.join(key.name for key in KEYS)})", EXAMPLE, KEYS
)


def new_weapon(typed: str, line: Stats, gear: Gear = ()) -> Weapon:
    """From the caller's gear or the catalogue, or with its own damage or rating, under any name."""
    is_described = "damage" in line.texts or "shield" in line.numbers
    if saved := own_weapon(typed, gear, "newera", WEAPONS, whole_name=is_described):
        return new_weapon(saved.name, READER.read(saved.stats) | line)
    if not is_described:
        try:
            row = find_row(typed, WEAPONS)
        except Refusal as refusal:
            raise Refusal(f'{refusal.text} For your own, use /weapon add with stats:"{EXAMPLE}".') from None
    else:
        own = WeaponRow(id="", name=clean_name(typed, "name for a weapon"))
        row = next((each for each in WEAPONS if fold(typed) in (fold(each.name), fold(each.id))), own)
    weapon = Weapon(
        name=row.name,
        damage=read_formula(row.damage),
        two_handed=read_formula(row.two_handed) if row.two_handed else None,
        type=row.type,
        hands=row.hands,
        firearm=row.firearm,
        shield=row.shield,
    )
    return with_weapon_stats(weapon, line)


def weapon_of(name: str, values: Values) -> Weapon:
    """The weapon that `values_of` wrote down. It owes nothing to the catalogue."""
    line = READER.read(line_of({key: value for key, value in values.items() if key != BOTH_HANDS}))
    blank = Weapon(name=clean_name(name, "name for a weapon"), damage=Formula(), type="bludgeoning")
    both = read_formula(str(values[BOTH_HANDS])) if BOTH_HANDS in values else None
    return replace(with_weapon_stats(blank, line), two_handed=both)


def values_of(weapon: Weapon) -> Values:
    optional: Values = {
        BOTH_HANDS: str(weapon.two_handed or ""),
        "bonus": weapon.bonus,
        "shield": weapon.shield,
    }
    return {
        "class": "firearm" if weapon.firearm else "melee",
        "damage": str(weapon.damage),
        "type": weapon.type,
        "hands": weapon.hands,
        **{key: value for key, value in optional.items() if value},
    }


def armed_with(who: Combatant, weapon: Weapon, *, off_hand: bool = False) -> Combatant:
    """The sheet with this weapon in hand. One of the same name is replaced."""
    others = tuple(each for each in who.weapons if fold(each.name) != fold(weapon.name))
    if len(others) >= MAX_WEAPONS:
        raise Refusal(
            f"{who.name} carries {MAX_WEAPONS} weapons, which is the most. /weapon remove makes room."
        )
    return wielding(replace(who, weapons=(*others, weapon)), weapon, off_hand=off_hand)


def weapon_text(weapon: Weapon) -> str:
    if weapon.shield:
        return f"{weapon.name}: rating {weapon.shield}"
    both = f" ({weapon.two_handed} in two hands)" if weapon.two_handed else ""
    bonus = f" {signed(weapon.bonus)}" if weapon.bonus else ""
    kind = "firearm, " if weapon.firearm else ""
    return f"{weapon.name}: {weapon.damage}{both}{bonus} {weapon.type}, {kind}{counted(weapon.hands, 'hand')}"


def with_weapon_stats(weapon: Weapon, line: Stats) -> Weapon:
    texts = line.texts
    kind = texts.get("skill") or texts.get("class")
    implied = CLASSES.get(fold(kind)) if kind else {}
    if implied is None:
        raise not_offered("such weapon class or skill", "It offers class=melee and class=firearm.")
    weapon = replace(weapon, **implied | line.numbers)
    if "type" in texts:
        weapon = replace(weapon, type=find_row(texts["type"], DAMAGE_TYPES).id)
    if "damage" in texts:
        # A weapon for one hand or both takes the damage for the grip that it has.
        grip = "two_handed" if weapon.two_handed and weapon.hands == len(SIDES) else "damage"
        weapon = replace(weapon, **{grip: read_formula(texts["damage"])})
    return replace(weapon, two_handed=None) if weapon.firearm else weapon
