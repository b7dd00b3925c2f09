"""A saved character. Its format is a promise to users, so it is written in stat keys, not in our types."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import clean_name, fold
from bot.model.wording import listed
from bot.rules.sr5.characters import stat_line, weapon_line
from bot.rules.sr5.characters.stat_line import Values
from bot.rules.sr5.characters.weapon_line import armed_with
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

FORMAT = 1
FORMAT_KEY = "nethits-character"
MAX_VEHICLES = 25
MAX_REMARKS, LONGEST_REMARK = 60, 200
# What a fight uses up, and what else it may change for good.
WEAR, LASTING = ("physical", "stun", "edge-left"), ("edge",)
WEAPON_WEAR, WEAPON_LASTING = ("rounds", "destroyed"), ("ammo", "loaded", "spares", "warhead")

Remark = Annotated[str, Meta(max_length=LONGEST_REMARK)]
Remarks = Annotated[tuple[Remark, ...], Meta(max_length=MAX_REMARKS)]


class Sheet(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """A person or a vehicle. A key that is left out has its default: unhurt, and fully loaded."""

    name: str
    stats: Values = field(default_factory=dict)
    weapons: dict[str, Values] = field(default_factory=dict)
    in_hand: str = ""
    vehicles: dict[str, "Sheet"] = field(default_factory=dict)


class Source(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """What the imported file said beside the numbers, and what could not be taken from it."""

    format: Remark = "typed"
    chummer_version: Remark | None = None
    metatype: Remark = ""
    metavariant: Remark = ""
    techniques: Remarks = ()
    unread: Remarks = ()
    assumed: Remarks = ()


class Character(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`imported` is the sheet as its file gave it. Where `sheet` differs, the next import keeps that."""

    format: int = field(name=FORMAT_KEY, default=FORMAT)
    sheet: Sheet
    imported: Sheet | None = None
    source: Source = Source()


def combatant_of(sheet: Sheet) -> Combatant:
    line = stat_line.READER.read(stat_line.line_of(sheet.stats))
    # A monitor may have shrunk since its boxes were filled.
    stun = line.numbers.pop("stun", 0)
    who = stat_line.with_stats(Encounter(), Combatant(id=0, name=clean_name(sheet.name)), line, new=True)
    for name, values in sheet.weapons.items():
        who = armed_with(who, weapon_line.weapon_of(name, values))
    return replace(
        who,
        stun=stun if who.has_one_monitor else min(stun, who.stun_boxes),
        edge_left=min(who.edge_left, who.stat("edge")),
        main_hand=sheet.in_hand if who.weapon(sheet.in_hand) else "",
    )


def sheet_of(who: Combatant, vehicles: dict[str, Sheet] | None = None) -> Sheet:
    return Sheet(
        name=who.name,
        stats=stat_line.values_of(who),
        weapons={weapon.name: weapon_line.values_of(weapon) for weapon in who.weapons},
        in_hand=who.main_hand,
        vehicles=vehicles or {},
    )


def checked(sheet: Sheet) -> Sheet:
    """The sheet in its one spelling, or a Refusal that names what is wrong with it."""
    if len(sheet.vehicles) > MAX_VEHICLES:
        raise Refusal(f"A character has at most {MAX_VEHICLES} vehicles and drones.")
    vehicles = [sheet_of(combatant_of(each)) for each in sheet.vehicles.values()]
    names = [fold(each.name) for each in (sheet, *vehicles)]
    if twice := [each.name for each in vehicles if names.count(fold(each.name)) > 1]:
        raise Refusal(
            f"A character and its vehicles each need a name of their own, not {listed(twice)} twice."
        )
    return sheet_of(combatant_of(sheet), {each.name: each for each in vehicles})


def part_named(sheet: Sheet, name: str) -> Sheet | None:
    """The character itself, or one of its vehicles."""
    return sheet if name == sheet.name else sheet.vehicles.get(name)


def with_part(sheet: Sheet, part: Sheet) -> Sheet:
    if part.name == sheet.name:
        return replace(part, vehicles=sheet.vehicles)
    return replace(sheet, vehicles=sheet.vehicles | {part.name: part})


def worn(sheet: Sheet, who: Combatant) -> Sheet:
    """The sheet with this combatant's damage, ammo and Edge. Whatever else a fight changed ends with it."""
    part, now = part_named(sheet, who.name), sheet_of(who)
    if part is None:
        return sheet
    weapons = {
        name: _taking(values, now.weapons.get(name, values), WEAPON_WEAR + WEAPON_LASTING)
        for name, values in part.weapons.items()
    }
    numbers = _taking(part.stats, now.stats, WEAR + LASTING)
    in_hand = now.in_hand if now.in_hand in weapons else part.in_hand
    return with_part(sheet, replace(part, stats=numbers, weapons=weapons, in_hand=in_hand))


def rested(sheet: Sheet) -> Sheet:
    """Unhurt, fully loaded, and with all its Edge."""
    return replace(
        sheet,
        stats=_taking(sheet.stats, {}, WEAR),
        weapons={name: _taking(values, {}, WEAPON_WEAR) for name, values in sheet.weapons.items()},
        vehicles={name: rested(each) for name, each in sheet.vehicles.items()},
    )


def merged(base: Sheet, winner: Sheet, other: Sheet) -> Sheet:
    """The changes that two sheets each made to `base`. Where both changed a value, `winner` has its way."""
    trees = (msgspec.to_builtins(each) for each in (base, winner, other))
    return checked(msgspec.convert(_merge(*trees), Sheet))


def _merge(base: Any, winner: Any, other: Any) -> Any:
    """None stands for a key that is left out. A weapon or vehicle that either side removed is gone."""
    if isinstance(winner, dict) and isinstance(other, dict):
        values = {
            key: _merge((base or {}).get(key), winner.get(key), other.get(key)) for key in other | winner
        }
        return {key: value for key, value in values.items() if value is not None}
    if isinstance(base, dict):
        return None
    return other if winner == base else winner


def _taking(values: Values, source: Values, keys: tuple[str, ...]) -> Values:
    kept = {key: value for key, value in values.items() if key not in keys}
    return kept | {key: source[key] for key in keys if key in source}
