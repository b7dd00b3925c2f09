"""The stat keys of spirits, sprites and their masters, and their numbers at any Force or Level."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import MAX_NAME, clean_name, find, fold
from bot.rules.common.statline import Key
from bot.rules.sr5.mechanics.magic.optional_powers import chosen, powers_of
from bot.rules.sr5.mechanics.magic.servants import servants_of
from bot.rules.sr5.rows.powers import HIGHEST_FORCE, SPIRITS, SpiritRow
from bot.rules.sr5.rows.resonance import SPRITES, SpriteRow
from bot.rules.sr5.state.combatant import ATTRIBUTES, Combatant
from bot.rules.sr5.state.powers import SPRITE_BOND, Formula, Servant

AT_ITS_FORCE = (*ATTRIBUTES, "essence", "magic", "unarmed", "astral-combat", "assensing", "perception")
_FORMULA = re.compile(r"([^:]{1,50}):\s*([1-9]?)F(/2)?([+-][0-9]{1,2})?", re.IGNORECASE)


def spirit_line(row: SpiritRow, force: int) -> str:
    formulas = [Formula(key, 2, row.adds.get(key, 0)) for key in (*AT_ITS_FORCE, *row.skills)]
    formulas += [Formula("hardened", 4), Formula("initiative", 4, row.initiative)]
    return (
        f"kind=spirit metatype={row.id} immunity=1 initiative-dice=2 spirit-force={force} "
        f'powers="materialization,{",".join(row.powers)}" formulas="{",".join(map(str, formulas))}"'
    )


def sprite_line(row: SpriteRow, level: int) -> str:
    adds = {"device-rating": 0, "resonance": 0} | {str(key): each for key, each in row.adds.items()}
    formulas = ",".join(str(Formula(key, 2, each)) for key, each in adds.items())
    return f'kind=sprite metatype={row.id} level={level} formulas="{formulas}"'


def read_formulas(items: Iterable[str]) -> tuple[Formula, ...]:
    formulas = []
    for item in items:
        if not (match := _FORMULA.fullmatch(item)):
            raise Refusal("formulas gives numbers by Force, as in formulas=body:F+1,hardened:2F,edge:F/2.")
        formulas.append(Formula(match[1], int(match[2] or 1) * (1 if match[3] else 2), int(match[4] or 0)))
    return tuple(formulas)


def at_force(who: Combatant, force: int, keys: Mapping[str, Key]) -> Combatant:
    """With each number that has a formula worked out again, within the bounds of its key."""
    values = {formula.key: formula.at(force) for formula in who.abilities.formulas}
    base, stats = values.pop("initiative", None), dict(who.stats)
    for name, value in values.items():
        if key := keys.get(name):
            stats[name] = min(max(value, key.low), key.high)
    if base is not None:
        stats["initiative-bonus"] = base - stats.get("reaction", force) - stats.get("intuition", force)
    weapons = (
        replace(each, damage=replace(each.damage, value=max(values[each.name], 1)))
        if each.name in values
        else each
        for each in who.weapons
    )
    return replace(who, stats=stats, weapons=tuple(weapons))


def with_optional(who: Combatant, typed: Iterable[str]) -> Combatant:
    """These take the place of the optional powers that it had."""
    row = SPIRITS.rows.get(who.metatype)
    if row is None or not who.traits.conjured:
        raise Refusal("optional-powers is for a spirit of one of the six types. For any other, use powers.")
    ids, offered = chosen(row, who.force, typed), powers_of(row.optional)
    kept = (each for each in who.abilities.powers if each.id not in offered)
    abilities = replace(
        who.abilities,
        powers=(*kept, *(offered[each] for each in ids if each in offered)),
        spells=tuple(each for each in ids if each not in offered),
    )
    return replace(who, abilities=abilities)


def entry_for(spirit: Combatant, entry: Servant) -> Servant:
    """Its entry on its master's sheet, with the Force and the optional powers that it has now."""
    if entry.is_sprite:
        return replace(entry, force=spirit.force)
    row = SPIRITS[entry.type]
    powers = [each.id for each in spirit.abilities.powers if each.id in powers_of(row.optional)]
    spells = spirit.abilities.spells if row.learns_spells else ()
    return replace(entry, force=spirit.force, optional=chosen(row, spirit.force, [*powers, *spells]))


def read_servants(items: Iterable[str], had: tuple[Servant, ...], *, sprites: bool) -> tuple[Servant, ...]:
    """In place of their spirits, or of their sprites. One that is in the fight under its name stays there."""
    servants = {fold(each.name): each for each in had if each.is_sprite != sprites}
    for servant in map(_read_sprite if sprites else _read_servant, items):
        names = (servant.name, *(f"{servant.name[: MAX_NAME - 3]} {n}" for n in range(2, len(servants) + 3)))
        name = next(each for each in names if fold(each) not in servants)
        called = any(each.name == name and each.called for each in had)
        servants[fold(name)] = replace(servant, name=name, called=called)
    return tuple(servants.values())


def servant_items(who: Combatant, *, sprites: bool) -> list[str]:
    """For a saved sheet. One that is fighting on its last service leaves with the fight."""
    return [str(each) for each in servants_of(who, sprites=sprites) if each.services or not each.called]


def _are_in_bounds(force: str, services: str) -> bool:
    return (
        all(re.fullmatch("[0-9]{1,2}", each) for each in (force, services))
        and 1 <= int(force) <= HIGHEST_FORCE
    )


def _parts(item: str, count: int) -> list[str]:
    """Those between its slashes, with a blank for each that is left off. The last may hold slashes."""
    given = [each.strip() for each in item.split("/", count - 1)]
    return given + [""] * (count - len(given))


def _read_sprite(item: str) -> Servant:
    kind, level, tasks, bond, name = _parts(item, 5)
    if not _are_in_bounds(level, tasks):
        raise Refusal(
            f"sprites lists each type with its Level, up to {HIGHEST_FORCE}, and its tasks, "
            "as in sprites=fault/5/3,data/4/2/unregistered."
        )
    row, bonds = SPRITES.find(kind), [(SPRITE_BOND.bound, True), (SPRITE_BOND.unbound, False)]
    return Servant(
        name=clean_name(name or row.name),
        type=row.id,
        force=int(level),
        services=int(tasks),
        bound=find(bond or SPRITE_BOND.bound, bonds, "bond of a sprite"),
        is_sprite=True,
    )


def _read_servant(item: str) -> Servant:
    kind, force, services, bond, optional, name = _parts(item, 6)
    if not _are_in_bounds(force, services):
        raise Refusal(
            f"spirits lists each type with its Force, up to {HIGHEST_FORCE}, and its services, "
            "as in spirits=fire/5/3,air/4/2/unbound."
        )
    row = SPIRITS.find(kind)
    return Servant(
        name=clean_name(name or row.name),
        type=row.id,
        force=int(force),
        services=int(services),
        bound=find(bond or "bound", [("bound", True), ("unbound", False)], "bond of a spirit"),
        optional=chosen(row, int(force), filter(None, optional.split("+"))),
    )
