"""Two sets of changes to one sheet, such as play's and a newer file's, with its lists taken item by item."""

import re
from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from bot.model import character
from bot.model.character import Sheet
from bot.model.names import fold, split_list
from bot.rules.common.statline import Values
from bot.rules.sr5.rows.matrix import PROGRAMS, slots_with
from bot.rules.sr5.state.matrix import USUAL_RATING

RUNNING, STORED = "programs", "stored-programs"
_DEVICE = re.compile("(.+?)/([0-9]+)(?:/([0-9]+))?")
_UNLISTED_DEVICE = (USUAL_RATING, 0)
# Each by what it is, and how many like it come before it.
Items = dict[tuple[str, int], str]


def _without(numbers: str) -> Callable[[str], str]:
    return lambda item: re.sub(f"{numbers}$", "", item)


# For each list, the part of an item that says what it is, whatever its numbers have become.
IDENTITIES: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("vision", "techniques", "specializations"), str),
    **dict.fromkeys(("spells", "complex-forms"), _without(r" \([FL][+-].*")),
    **dict.fromkeys(("powers", "drugs", "targeting"), _without("[0-9]+")),
    **dict.fromkeys(("knowledge", "languages"), _without(" ([0-9]+|N)( [a-z]+)?")),
    "skill-dice": _without("[+-][0-9]+"),
    "foci": _without("( [0-9]+)+( off)?"),
    "spirits": lambda item: item.split("/", 5)[-1],
    "sprites": lambda item: item.split("/", 4)[-1],
}


def merged(base: Sheet, winner: Sheet, other: Sheet) -> Sheet:
    """Where both changed a value or an item, `winner` has its way."""
    sheet = character.merged(base, winner, other)
    three = (base.stats, winner.stats, other.stats)
    stats = sheet.stats | {
        key: ",".join(_merged_items(*(_items(each, key) for each in three)).values())
        for key in IDENTITIES.keys() & (winner.stats.keys() | other.stats.keys())
    }
    stats["devices"] = _merged_devices(*three)
    stats |= _programs(stats, _merged_items(*map(_program_states, three)))
    vehicles = sheet.vehicles | {
        name: merged(base.vehicles.get(name, Sheet(name=name)), winner.vehicles[name], other.vehicles[name])
        for name in winner.vehicles.keys() & other.vehicles.keys()
    }
    return replace(sheet, stats={key: each for key, each in stats.items() if each != ""}, vehicles=vehicles)


def _items(stats: Values, key: str) -> Items:
    items: Items = {}
    seen = Counter[str]()
    for item in split_list(str(stats.get(key, ""))):
        identity = fold(IDENTITIES[key](item))
        items[identity, seen[identity]] = item
        seen[identity] += 1
    return items


def _merged_items(base: Items, winner: Items, other: Items) -> Items:
    """In the order of whichever side changed the list."""
    order = other | winner if winner == base else winner | other
    chosen = {key: (other if winner.get(key) == base.get(key) else winner).get(key) for key in order}
    return {key: item for key, item in chosen.items() if item}


def _merged_devices(base: Values, winner: Values, other: Values) -> str:
    """Rating and boxes apart, so that damage done here stays on an implant that the file upgrades."""
    was, *sides = map(_devices_in, (base, winner, other))
    items = []
    for name in sides[0] | sides[1]:
        old, mine, theirs = (each.get(name, _UNLISTED_DEVICE) for each in (was, *sides))
        rating, boxes = (theirs[n] if mine[n] == old[n] else mine[n] for n in range(len(old)))
        is_removed = name in was and not all(name in each for each in sides)
        if boxes or rating != USUAL_RATING or not is_removed:
            items.append(f"{name}/{rating}/{boxes}")
    return ",".join(items)


def _devices_in(stats: Values) -> dict[str, tuple[int, int]]:
    devices = filter(None, map(_DEVICE.fullmatch, split_list(str(stats.get("devices", "")))))
    return {each[1]: (int(each[2]), int(each[3] or 0)) for each in devices}


def _program_states(stats: Values) -> Items:
    return {(each, 0): key for key in (RUNNING, STORED) for each in split_list(str(stats.get(key, "")))}


def _programs(stats: Values, states: Items) -> Values:
    """Those for which the deck now has no room are stored."""
    wanted = [program for (program, _), state in states.items() if state == RUNNING]
    room = slots_with(int(stats.get("device-rating") or stats.get("console") or USUAL_RATING), wanted)
    fitting = sorted(wanted, key=lambda each: -PROGRAMS[each].slots)[:room]
    running = [each for each in wanted if each in fitting]
    return {RUNNING: ",".join(running), STORED: ",".join(each for each, _ in states if each not in running)}
