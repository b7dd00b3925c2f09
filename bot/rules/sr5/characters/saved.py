"""A saved sheet as a combatant, and a combatant as a saved sheet."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Sheet, part_named, with_part
from bot.model.names import clean_name, fold, split_list_or_none
from bot.model.wording import listed
from bot.rules.common.statline import Values, line_of, taking
from bot.rules.sr5.characters import stat_line, weapon_line
from bot.rules.sr5.characters.matrix_stats import device_wear
from bot.rules.sr5.characters.own_drones import drones_of
from bot.rules.sr5.characters.rigging_stats import COMES_ALONG
from bot.rules.sr5.characters.stat_keys import READER
from bot.rules.sr5.characters.weapon_line import armed_with
from bot.rules.sr5.rows.gear import VEHICLES
from bot.rules.sr5.state.combatant import Combatant, EdgeEdits
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import NO_PRESENCE

MAX_VEHICLES = 25
# What a fight uses up, and what else it may change for good.
WEAR = (
    "physical",
    "stun",
    "edge-left",
    "care",
    "pending",
    "physical-drain",
    "stun-drain",
    "sustained",
    "matrix",
)
LASTING = ("edge", "spirits", "sprites")
WEAPON_WEAR, WEAPON_LASTING = ("rounds", "destroyed"), ("ammo", "loaded", "spares", "warhead")


def combatant_of(sheet: Sheet) -> Combatant:
    line = READER.read(line_of(sheet.stats))
    # A monitor may have shrunk since its boxes were filled.
    stun, stun_drain = line.numbers.pop("stun", 0), line.numbers.pop("stun-drain", 0)
    who = stat_line.with_stats(Encounter(), Combatant(id=0, name=clean_name(sheet.name)), line, new=True)
    for name, values in sheet.weapons.items():
        who = armed_with(who, weapon_line.weapon_of(name, values))
    return replace(
        who,
        stun=stun if who.has_one_monitor else min(stun, who.stun_boxes),
        stun_drain=min(stun_drain, stun, who.stun_boxes),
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
    sheet = with_own_drones(sheet)
    if len(sheet.vehicles) - len(_listed_drones(sheet)) > MAX_VEHICLES:
        raise Refusal(f"A character has at most {MAX_VEHICLES} vehicles and drones.")
    vehicles = [sheet_of(combatant_of(each)) for each in sheet.vehicles.values()]
    names = [fold(each.name) for each in (sheet, *vehicles)]
    if twice := [each.name for each in vehicles if names.count(fold(each.name)) > 1]:
        raise Refusal(
            f"A character and its vehicles each need a name of their own, not {listed(twice)} twice."
        )
    return sheet_of(combatant_of(sheet), {each.name: each for each in vehicles})


def _listed_drones(sheet: Sheet) -> list[Sheet]:
    return list(map(sheet_of, drones_of(combatant_of(sheet)))) if sheet.stats.get("drones") else []


def with_own_drones(sheet: Sheet) -> Sheet:
    """Each that the stat `drones` lists is among the sheet's vehicles, where its damage and ammo are kept."""
    for new in _listed_drones(sheet):
        kept = sheet.vehicles.get(new.name, new)
        sheet = with_part(
            sheet, replace(kept, weapons=new.weapons | kept.weapons, in_hand=kept.in_hand or new.in_hand)
        )
    return sheet


def refitted(before: Sheet, sheet: Sheet) -> Sheet:
    """After `drones` has changed. One that it still lists loses a weapon that it no longer names."""
    listed_now = {each.name: each for each in _listed_drones(sheet)}
    for old in _listed_drones(before):
        if (kept := sheet.vehicles.get(old.name)) and old.name in listed_now:
            dropped = old.weapons.keys() - listed_now[old.name].weapons.keys()
            weapons = {name: values for name, values in kept.weapons.items() if name not in dropped}
            in_hand = kept.in_hand if kept.in_hand in weapons else ""
            sheet = with_part(sheet, replace(kept, weapons=weapons, in_hand=in_hand))
    return sheet


def with_own_named(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    """Of a typed `drones`, the sheet's own vehicles come along. What is left names the catalogue's."""
    own, others = {fold(name): name for name in sheet.vehicles}, []
    named: set[str] = set()
    for item in split_list_or_none(typed):
        model = VEHICLES.exactly(item)
        if fold(item) in own and not (model and fold(model.called) == fold(item)):
            named.add(own[fold(item)])
        else:
            others.append(item)
    vehicles = {
        name: replace(
            each, stats=taking(each.stats, {COMES_ALONG: 1} if name in named else {}, (COMES_ALONG,))
        )
        for name, each in sheet.vehicles.items()
    }
    return replace(sheet, vehicles=vehicles), ",".join(others) or "none"


def saved_drones(sheet: Sheet) -> list[Combatant]:
    """Those that join a fight with their owner, as the last fight left them."""
    vehicles = with_own_drones(sheet).vehicles
    names = [each.name for each in _listed_drones(sheet)]
    names += (name for name, each in vehicles.items() if each.stats.get(COMES_ALONG))
    drones = (combatant_of(vehicles[name]) for name in dict.fromkeys(names))
    return [replace(each, rigging=replace(each.rigging, saved_as=each.name)) for each in drones]


def saved_name(who: Combatant) -> str:
    return who.rigging.saved_as or who.name


def worn(sheet: Sheet, who: Combatant) -> Sheet:
    """The sheet with this combatant's wounds and their care, ammo and Edge. Its other changes end with it."""
    sheet = with_own_drones(sheet)
    part, now = part_named(sheet, saved_name(who)), sheet_of(_without_edge_edits(who))
    if part is None:
        return sheet
    weapons = {name: _fired(values, now.weapons.get(name, values)) for name, values in part.weapons.items()}
    numbers = taking(part.stats, now.stats, WEAR + LASTING)
    if who.matrix.devices:
        numbers |= device_wear(combatant_of(part), who.matrix)
    in_hand = now.in_hand if now.in_hand in weapons else part.in_hand
    return with_part(sheet, replace(part, stats=numbers, weapons=weapons, in_hand=in_hand))


def noting_edge_edits(before: Combatant, edited: Combatant, *, sets_edge_left: bool) -> Combatant:
    """Edge left that is set by hand counts as play, but not where it only follows the rating."""
    if before.character is None:
        return edited
    edits = EdgeEdits(
        rating=before.edge_edits.rating + edited.stat("edge") - before.stat("edge"),
        left=0 if sets_edge_left else before.edge_edits.left + edited.edge_left - before.edge_left,
    )
    return replace(edited, edge_edits=edits)


def _without_edge_edits(who: Combatant) -> Combatant:
    if who.edge_edits == EdgeEdits():
        return who
    rating = max(who.stat("edge") - who.edge_edits.rating, 0)
    left = min(max(who.edge_left - who.edge_edits.left, 0), rating)
    return replace(who, stats={**who.stats, "edge": rating}, edge_left=left)


def _fired(saved: Values, now: Values) -> Values:
    """A reload may fit the weapon's other feed. One whose feeds or class were edited is another weapon."""
    saved_feeds, feeds = (set(str(each.get("ammo")).split("/")) for each in (saved, now))
    is_same = saved_feeds == feeds and saved.get("class") == now.get("class")
    return taking(saved, now, WEAPON_WEAR + WEAPON_LASTING) if is_same else saved


def rested(sheet: Sheet) -> Sheet:
    """Unhurt, fully loaded, and with all its Edge."""
    mended = device_wear(combatant_of(sheet), NO_PRESENCE) if "devices" in sheet.stats else {}
    return replace(
        sheet,
        stats=taking(sheet.stats, {}, WEAR) | mended,
        weapons={name: taking(values, {}, WEAPON_WEAR) for name, values in sheet.weapons.items()},
        vehicles={name: rested(each) for name, each in sheet.vehicles.items()},
    )
