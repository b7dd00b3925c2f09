"""Weapons: their stat lines, /weapon and /reload."""

import re
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.gear import Gear
from bot.model.names import clean_name, find, fold, matches, slug
from bot.model.requests import ChangeWeapon, Reload
from bot.rules.common.gear import own_weapon
from bot.rules.common.roster import find_actors
from bot.rules.common.statline import Key, StatReader
from bot.rules.common.tables import reading
from bot.rules.sr2.fight.state import Combatant, Weapon
from bot.rules.sr2.fight.stats import read_skill
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.rows import WEAPONS
from bot.rules.sr2.wounds import read_damage

MAX_WEAPONS = 20
MODES = ("SS", "SA", "BF", "FA")
EXAMPLE = "damage=9M modes=SA ammo=15"
READER = StatReader(
    "a Shadowrun 2 weapon stat",
    EXAMPLE,
    (
        Key("damage", "word", aliases=("dv",)),
        Key("stun", "flag"),
        Key("class", "text"),
        Key("skill", "text"),
        Key("modes", "word", aliases=("mode",)),
        Key("ammo", "word"),
        Key("rounds", high=999),
        Key("rc"),
        Key("ranges", "word"),
        Key("reach", high=9),
        Key("hands", low=1, high=2),
        Key("two-handed", "flag"),
        Key("smartlink", "flag", aliases=("smartgun",)),
        Key("laser-sight", "flag", aliases=("laser",)),
    ),
)
_TWO_HANDED_CLASS = re.compile("rifle|shotgun|^machine-gun|-machine-gun|^[lmh]mg|cannon|launcher|bow")


def _read_ranges(typed: str) -> tuple[int, ...]:
    ends = tuple(map(int, typed.split("/"))) if re.fullmatch(r"[0-9]{1,5}(/[0-9]{1,5}){3}", typed) else ()
    if not ends or list(ends) != sorted(ends):
        raise Refusal("ranges is where the four bands end, in rising metres, as in ranges=5/20/40/60.")
    return ends


def with_line(weapon: Weapon, typed: str | None) -> Weapon:
    line = READER.read(typed)
    texts, numbers = line.texts, line.numbers
    fields: dict[str, Any] = {}
    if "damage" in texts:
        fields["damage"] = read_damage(texts["damage"])
        if fields["damage"].plus_strength:
            fields["is_melee"] = True
    if "stun" in numbers:
        fields["damage"] = replace(fields.get("damage", weapon.damage), stun=bool(numbers["stun"]))
    if "ranges" in texts:
        fields["ranges"] = _read_ranges(texts["ranges"])
    if "skill" in texts:
        fields["skill"] = read_skill(texts["skill"])
        fields["is_melee"] = fields["skill"].endswith("-combat")
    if "class" in texts:
        fields["is_melee"] = fold(texts["class"]) == "melee"
        fields["hands"] = 2 if _TWO_HANDED_CLASS.search(slug(texts["class"])) else 1
    if "modes" in texts:
        modes = texts["modes"].split("/")
        fields |= {
            "modes": tuple(find(mode, zip(MODES, MODES, strict=True), "mode") for mode in modes),
            "strike": "",
        }
    if "ammo" in texts:
        if not (match := re.fullmatch(r"([0-9]{1,3})\s*(?:\(\w+\))?", texts["ammo"])):
            raise Refusal("ammo is the number of bullets that the gun holds, as in ammo=15.")
        fields |= dict.fromkeys(("capacity", "rounds"), int(match[1]))
    if "two-handed" in numbers:
        fields["hands"] = 1 + numbers["two-handed"]
    fields |= {key: numbers[key] for key in ("rounds", "rc", "reach", "hands") if key in numbers}
    fields |= {
        key.replace("-", "_"): bool(numbers[key]) for key in ("smartlink", "laser-sight") if key in numbers
    }
    return replace(weapon, **fields)


def new_weapon(typed: str, stats: str | None = None, gear: Gear = ()) -> Weapon:
    """From the caller's gear or the catalogue, unless it has a damage code of its own."""
    is_described = "damage" in READER.read(stats).texts
    if own := own_weapon(typed, gear, "sr2", WEAPONS, whole_name=is_described):
        return with_line(with_line(Weapon(name=own.name), own.stats), stats)
    if is_described:
        return with_line(Weapon(name=clean_name(typed, "weapon's name")), stats)
    row = WEAPONS.find(typed, f'For your own, use /weapon add with stats:"{EXAMPLE}".')
    name = next((name for name in row.aliases if fold(name) == fold(typed)), row.name)
    return with_line(with_line(Weapon(name=name), row.stats), stats)


with reading(WEAPONS, "unarmed", "stats"):
    UNARMED = with_line(Weapon(name=WEAPONS["unarmed"].name), WEAPONS["unarmed"].stats)


def armed_with(who: Combatant, weapon: Weapon) -> Combatant:
    others = tuple(each for each in who.weapons if fold(each.name) != fold(weapon.name))
    if len(others) >= MAX_WEAPONS:
        raise Refusal(f"A combatant carries at most {MAX_WEAPONS} weapons. /weapon remove makes room.")
    return replace(who, weapons=(*others, weapon), unarmed=False)


def with_changed(who: Combatant, weapon: Weapon) -> Combatant:
    return replace(who, weapons=tuple(weapon if each.name == weapon.name else each for each in who.weapons))


def carried(who: Combatant, typed: str | None) -> Weapon:
    if not typed:
        return who.in_hand or UNARMED
    named = [(each.name, each) for each in who.weapons]
    return find(
        typed,
        named if matches(typed, named) else [*named, (UNARMED.name, UNARMED)],
        f"weapon of {who.name}'s",
    )


def described(weapon: Weapon) -> str:
    parts = [
        str(weapon.damage),
        f"reach {weapon.reach}" if weapon.is_melee else "/".join(weapon.modes),
        f"{weapon.rounds}/{weapon.capacity} bullets" if weapon.capacity else "",
        "two-handed" if weapon.hands > 1 else "",
    ]
    return ", ".join(filter(None, parts))


def change(fight: Fight, request: ChangeWeapon) -> None:
    actors = find_actors(fight.encounter, request.actor, fight.caller)
    for who in actors:
        if request.verb == "add":
            weapon = new_weapon(request.name, request.stats, fight.context.gear)
            fight.put(armed_with(who, weapon))
        else:
            weapon = with_line(carried(who, request.name), request.stats)
            _change_carried(fight, who, weapon, request)
        fight.note(f"{who.name}: {weapon.name}.", secret=f"{described(weapon)}.", about=who)
        now = fight[who.id]
        if now.aims and carried(now, None).name != carried(who, None).name:
            fight.change(who.id, aims=0)
            fight.note(f"{who.name}'s aim is lost: the weapon is out of hand.")
    done = {"add": "added", "set": "changed", "remove": "removed", "ready": "in hand"}[request.verb]
    fight.report(
        f"{weapon.name} {done}", discreet=bool(request.stats) and any(map(fight.encounter.hides, actors))
    )


def _change_carried(fight: Fight, who: Combatant, weapon: Weapon, request: ChangeWeapon) -> None:
    is_carried = any(each.name == weapon.name for each in who.weapons)
    if request.verb == "ready":
        who = fight.begin_action(who.id, 1)
        fight.put(armed_with(who, weapon) if is_carried else replace(who, unarmed=True))
    elif not is_carried:
        raise Refusal(f"{who.name} carries no such weapon. /weapon add gives them one.")
    elif request.verb == "remove":
        fight.change(who.id, weapons=tuple(each for each in who.weapons if each.name != weapon.name))
    elif not request.stats:
        raise Refusal(f'Say what to change, as in stats:"{EXAMPLE}".')
    else:
        fight.put(with_changed(who, weapon))


def reload(fight: Fight, request: Reload) -> None:
    for who in find_actors(fight.encounter, request.actor, fight.caller):
        weapon = carried(who, request.weapon)
        if not weapon.capacity:
            raise Refusal(
                f"{weapon.name} counts no bullets. To count them, use /weapon set with stats:ammo=15."
            )
        fight.put(with_changed(fight.begin_action(who.id, 2), replace(weapon, rounds=weapon.capacity)))
        fight.verdict(f"{who.name} reloads the {weapon.name}")
    fight.report("Reload")
