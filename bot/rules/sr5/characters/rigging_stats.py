"""The stat keys of vehicles, drones and riggers."""

import re
from typing import get_args

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import clean_name, find, fold, split_list_or_none
from bot.rules.common.roster import find_combatant
from bot.rules.common.statline import Key, Stats, Values
from bot.rules.sr5.rows.gear import VEHICLES, WEAPONS, Chassis
from bot.rules.sr5.rows.skills import SKILL_ROWS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.rigging import ANY_WEAPON, USUAL_PILOTING

HIGHEST_RATING = 30
HIGHEST_CONSOLE = 12
MOST_TARGETING = 25
MOST_DRONES = 6
# On a saved vehicle: it joins each fight with its owner, as those that `drones` lists do.
COMES_ALONG = "comes-along"
ON_AND_OFF_ROAD = ("handling", "speed")
PILOTING_NAMES = [
    (name, row.id)
    for row in SKILL_ROWS
    if row.limit == "handling"
    for name in (row.id, row.id.removeprefix("pilot-"))
]
CHASSIS_NAMES = [("none", None), *((each, each) for each in get_args(Chassis))]

SHEET_KEYS = (
    Key("off-road-handling", high=HIGHEST_RATING),
    Key("off-road-speed", high=HIGHEST_RATING),
    Key("acceleration", high=HIGHEST_RATING, aliases=("accel",)),
    Key("sensor", high=HIGHEST_RATING, aliases=("sensors",)),
    Key("signature", low=-10, high=10),
    Key("off-road", "flag"),
    Key("rigger-interface", "flag"),
    Key(COMES_ALONG, "flag"),
    # Typing interface=ar sets it.
    Key("ar-overlay", "flag"),
    Key("control-rig", high=3, aliases=("rig",)),
    Key("console", high=HIGHEST_CONSOLE, aliases=("rcc",)),
    Key("sharing", high=HIGHEST_CONSOLE),
    Key("clearsight", high=HIGHEST_RATING),
    Key("evasion", high=HIGHEST_RATING),
    Key("maneuvering", high=HIGHEST_RATING),
    Key("stealth-autosoft", high=HIGHEST_RATING),
)
OTHER_KEYS = (
    *(Key(name, "word") for name in ON_AND_OFF_ROAD),
    Key("piloting", "text"),
    Key("chassis", "text"),
    Key("targeting", "text"),
    Key("owner", "text"),
    Key("drones", "text"),
)
_TEXTS = frozenset({"driver", "interface", *(key.name for key in OTHER_KEYS)})
_RATED_WEAPON = re.compile(
    r"(?P<before>.+?)[ :=/]+(?P<last>[0-9]{1,2})|(?P<first>[0-9]{1,2})(?: +\(?(?P<after>.+?)\)?)?"
)


def with_rigging(encounter: Encounter, before: Combatant, who: Combatant, stats: Stats) -> Combatant:
    """`who` has the rest of the line already."""
    texts, rigging = stats.texts, who.rigging
    if _TEXTS.isdisjoint(texts):
        return who
    numbers: dict[str, int] = {}
    for key in ON_AND_OFF_ROAD:
        if key in texts:
            numbers |= _on_and_off_road(key, texts[key])
    if "piloting" in texts:
        rigging = replace(rigging, piloting=find(texts["piloting"], PILOTING_NAMES, "piloting skill"))
    if "chassis" in texts:
        rigging = replace(rigging, chassis=find(texts["chassis"], CHASSIS_NAMES, "chassis"))
    if "targeting" in texts:
        rigging = replace(rigging, targeting=_read_targeting(texts["targeting"]))
    if "drones" in texts:
        if who.id in encounter.combatants:
            raise Refusal(f"drones come along as someone joins. Use /combat add with stats:owner={who.name}.")
        rigging = replace(rigging, drones=_read_drones(texts["drones"]))
    if "interface" in texts and (fold(texts["interface"]) == "ar" or who.stat("ar-overlay")):
        numbers["ar-overlay"] = int(fold(texts["interface"]) == "ar")
    if who.driver != before.driver:
        rigging = replace(
            rigging,
            control=None,
            cabled=False,
            orders="",
            quarry=None,
            owner=None if who.driver else rigging.owner or before.driver,
        )
    if "owner" in texts:
        rigging = replace(rigging, owner=_read_owner(encounter, who, texts["owner"]))
    given = {key: value for key, value in numbers.items() if key not in stats.numbers}
    return replace(who, stats=who.stats | given, rigging=rigging)


def rigging_values(who: Combatant) -> Values:
    """What a saved sheet keeps beside the numbers."""
    return {
        "piloting": "" if who.rigging.piloting == USUAL_PILOTING else who.rigging.piloting,
        "chassis": who.rigging.chassis or "",
        "targeting": ",".join(targeting_items(who)),
        "drones": ",".join(" with ".join(filter(None, each)) for each in who.rigging.drones),
    }


def targeting_items(who: Combatant) -> list[str]:
    return [f"{weapon} {rating}".strip() for weapon, rating in who.rigging.targeting.items()]


def _on_and_off_road(key: str, typed: str) -> dict[str, int]:
    match = re.fullmatch(r"([0-9]{1,2})(?:/([0-9]{1,2}))?", typed)
    if not match or max(int(match[1]), int(match[2] or 0)) > HIGHEST_RATING:
        raise Refusal(
            f"{key} takes a number up to {HIGHEST_RATING}, or two for on and off the road, as in {key}=4/3."
        )
    return {key: int(match[1]), f"off-road-{key}": int(match[2] or 0)}


def _read_targeting(typed: str) -> dict[str, int]:
    """`4`, or `AK-97 4, Ingram Valiant 3`."""
    ratings: dict[str, int] = {}
    for item in split_list_or_none(typed)[:MOST_TARGETING]:
        match = _RATED_WEAPON.fullmatch(item)
        if not match or int(match["first"] or match["last"]) > HIGHEST_RATING:
            raise Refusal(
                f"targeting takes a rating up to {HIGHEST_RATING}, or weapons with theirs, "
                'as in targeting=3 or targeting="AK-97 3".'
            )
        named = match["before"] or match["after"]
        weapon = clean_name(named) if named else ANY_WEAPON
        ratings[weapon] = max(int(match["first"] or match["last"]), ratings.get(weapon, 0))
    return {weapon: rating for weapon, rating in ratings.items() if rating}


def _read_drones(typed: str) -> tuple[tuple[str, str], ...]:
    """`rotodrone with AK-97, fly-spy`."""
    items = split_list_or_none(typed)
    if len(items) > MOST_DRONES:
        raise Refusal(f"drones lists at most {MOST_DRONES}. /combat add brings in more.")
    drones = []
    for item in items:
        model, _, weapon = (item, "", "") if VEHICLES.exactly(item) else item.lower().rpartition(" with ")
        drones.append((VEHICLES.find(model or item).id, WEAPONS.find(weapon).id if model and weapon else ""))
    return tuple(drones)


def _read_owner(encounter: Encounter, vehicle: Combatant, typed: str) -> int | None:
    if fold(typed) == "none":
        return None
    owner = find_combatant(encounter, typed)
    if owner.traits.piloted or owner.id == vehicle.id:
        raise Refusal(f"An owner is a person, and {owner.name} is not. Try owner=none.")
    return owner.id
