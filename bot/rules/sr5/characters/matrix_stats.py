"""The Matrix's stat keys, and what each does to a combatant."""

import re
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import clean_name, find, fold, split_list_or_none
from bot.rules.common.roster import find_combatant
from bot.rules.common.statline import Key, Stats, Values
from bot.rules.sr5.mechanics.matrix.gear_names import gear_names
from bot.rules.sr5.mechanics.matrix.icons import find_icon, why_no_slave
from bot.rules.sr5.mechanics.matrix.interface import effects_in
from bot.rules.sr5.mechanics.matrix.names import read_grid, read_interface
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES, PROGRAMS, slots_with
from bot.rules.sr5.rows.resonance import read_form
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import WIRELESS_OFF, is_out, outage
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import (
    BRICKED,
    HIGHEST_RATING,
    MOST_MARKS,
    USUAL_RATING,
    Device,
    File,
    Icon,
    Mark,
    Presence,
    boxes_at,
    device_has,
    device_of,
    device_rating,
    has_deck,
    interface_of,
    is_technomancer,
    matrix_boxes,
    rating_of,
)

MOST_LISTED = 30
LONGEST_DEVICE = 100
WIRELESS = {
    "on": True,
    "off": False,
    "yes": True,
    "no": False,
    "true": True,
    "false": False,
    "1": True,
    "0": False,
}
# The Device Rating of each array that a deck comes with.
DECKS = {"4321": 1, "4331": 1, "5432": 2, "5442": 2, "6543": 3, "6553": 3, "7654": 4, "8765": 5, "9876": 6}
DECK_MODELS = {
    "Erika MCD-1": "4321",
    "Microdeck Summit": "4331",
    "Microtrónica Azteca 200": "5432",
    "Hermes Chariot": "5442",
    "Novatech Navigator": "6543",
    "Renraku Tsurugi": "6553",
    "Sony CIY-720": "7654",
    "Shiawase Cyber-5": "8765",
    "Fairlight Excalibur": "9876",
}
# Kept under their own name in `Combatant.stats`.
MATRIX_SHEET_KEYS = (
    Key("device-rating", low=1, high=HIGHEST_RATING, aliases=("dr", "host-rating"), everyday=True),
    Key("attack", high=30, aliases=("atk",), everyday=True),
    Key("sleaze", high=30, aliases=("slz",), everyday=True),
    Key("data-processing", high=30, aliases=("dp", "data-proc"), everyday=True),
    Key("firewall", high=30, aliases=("fw",), everyday=True),
    Key("noise", high=30, everyday=True),
    Key("silent", "flag", aliases=("running-silent", "silent-running"), everyday=True),
    Key("spider", "flag", everyday=True),
    Key("cybereyes", "flag", everyday=True),
    Key("wired-reflexes", "flag", everyday=True),
    Key("slaved", "flag", aliases=("pan",), everyday=True),
)
MATRIX_KEYS = (
    Key("deck", "text", everyday=True),
    Key("programs", "text", aliases=("program",), everyday=True),
    Key("stored-programs", "text", everyday=True),
    Key("complex-forms", "text", aliases=("forms", "complex-form"), everyday=True),
    Key("interface", "text", everyday=True),
    Key("wireless", "word", choices=tuple(WIRELESS), alone="on", everyday=True),
    Key("wireless-off", "flag", everyday=True),
    Key("grid", "text", everyday=True),
    Key("matrix", high=60, aliases=("matrix-damage",), everyday=True),
    Key("devices", "text", everyday=True),
    Key("files", "text", everyday=True),
    Key("overwatch", aliases=("overwatch-score", "os"), everyday=True, secret=True),
    Key("marks", "text", everyday=True, holds_pairs=True),
    Key("master", "text", aliases=("slaved-to",), everyday=True),
)
MATRIX_FIGHT_KEYS = ("overwatch", "marks", "master", "files")
_NAMES = frozenset(key.name for key in (*MATRIX_SHEET_KEYS, *MATRIX_KEYS))


def touches_the_matrix(stats: Stats) -> bool:
    return not (_NAMES.isdisjoint(stats.numbers) and _NAMES.isdisjoint(stats.texts))


def with_matrix_stats(encounter: Encounter, who: Combatant, stats: Stats, *, new: bool) -> Combatant:
    """The numbers of MATRIX_SHEET_KEYS are on `who` already. In a fight, bricking is the caller's."""
    if not touches_the_matrix(stats):
        return who
    numbers, texts = stats.numbers, stats.texts
    if "deck" in texts:
        given = {key: numbers[key] for key in ("device-rating", *MATRIX_ATTRIBUTES) if key in numbers}
        who = replace(who, stats=who.stats | _read_deck(texts["deck"]) | given)
    elif numbers.keys() >= set(MATRIX_ATTRIBUTES):
        who = _rated_by_array(who)
    if "interface" in texts:
        interface = read_interface(texts["interface"])
        if interface != "ar" and not (who.traits.alive and who.traits.has_icon):
            raise Refusal("Only a person can be in VR. Leave out interface.")
        if interface != "ar" and is_out(who) and "matrix" not in numbers:
            raise Refusal(
                f"{who.name} cannot go into VR on a device that is bricked or rebooting. "
                "Add matrix=0 to mend it, or wait until it is back."
            )
        who = replace(who, effects=effects_in(who, interface))
    who = replace(who, matrix=_presence(encounter, who, stats))
    if is_technomancer(who):
        _check_living_persona(who, stats)
    _check_programs(who)
    who = _with_wireless(who, stats)
    if new:
        who = _with_bricked_gear(who)
    if new and who.matrix.own.boxes >= matrix_boxes(who) and not device_has(who, "", BRICKED):
        bricked = (*effects_in(who, "ar"), Effect(id=BRICKED))
        who = replace(
            who, effects=bricked, physical=who.physical_boxes if who.traits.virtual else who.physical
        )
    return who


def _with_wireless(who: Combatant, stats: Stats) -> Combatant:
    if "wireless" in stats.texts:
        is_on = WIRELESS[stats.texts["wireless"]]
    elif WIRELESS_OFF in stats.numbers:
        is_on = not stats.numbers[WIRELESS_OFF]
    else:
        return who
    if not is_on and (who.traits.virtual or not who.traits.has_icon):
        raise Refusal(f"A {who.traits.name.lower()} has no wireless to switch. Leave out wireless.")
    others = tuple(each for each in who.effects if each.id != WIRELESS_OFF)
    return replace(who, effects=others if is_on else (*others, Effect(id=WIRELESS_OFF)))


def _with_bricked_gear(who: Combatant) -> Combatant:
    for name in (each.name for each in who.matrix.devices if each.boxes >= matrix_boxes(who, each.name)):
        if not device_has(who, name, BRICKED):
            who = replace(who, effects=(*who.effects, Effect(id=BRICKED, weapon=name), *outage(who, name)))
    return who


def _device_text(who: Combatant, device: Device) -> str:
    return f"{device.name}/{rating_of(who, device.name)}" + (f"/{device.boxes}" if device.boxes else "")


def device_wear(saved: Combatant, now: Presence) -> Values:
    """A saved sheet's devices at its own ratings, with the boxes that they have now."""
    boxes = {each.name: each.boxes for each in now.devices}
    names = dict.fromkeys((*(each.name for each in saved.matrix.devices), *filter(boxes.get, boxes)))
    devices = (replace(device_of(saved, name), boxes=boxes.get(name, 0)) for name in names)
    return {"devices": ",".join(_device_text(saved, each) for each in devices)} if names else {}


def matrix_values(who: Combatant) -> Values:
    """What a saved sheet keeps, beside MATRIX_SHEET_KEYS."""
    presence, interface, is_living = who.matrix, interface_of(who), is_technomancer(who)
    return {
        # One who has since emerged keeps none of what their commlink or console had.
        "programs": "" if is_living else ",".join(presence.programs),
        "stored-programs": ",".join(presence.stored),
        "complex-forms": ",".join(presence.forms),
        "interface": "" if interface == "ar" or (is_living and interface == "cold") else interface,
        "grid": presence.grid,
        "matrix": 0 if is_living else presence.own.boxes,
        "devices": ",".join(
            _device_text(who, each) for each in presence.devices if each.rating or each.boxes
        ),
        "wireless": "off" if who.has(WIRELESS_OFF) else "",
    }


def _presence(encounter: Encounter, who: Combatant, stats: Stats) -> Presence:
    numbers, texts = stats.numbers, stats.texts
    boxes = min(numbers.get("matrix", who.matrix.own.boxes), matrix_boxes(who))
    own = replace(who.matrix.own, boxes=boxes)
    if boxes and who.traits.unbreakable:
        raise Refusal("A host cannot be damaged. Leave out matrix.")
    fields: dict[str, Any] = {}
    for key, field in (("programs", "programs"), ("stored-programs", "stored")):
        if key in texts:
            programs = (PROGRAMS.find(each, "Put commas between programs.") for each in _items(texts[key]))
            fields[field] = tuple(dict.fromkeys(each.id for each in programs))
    if "programs" in texts:
        fields["crashed"] = ()
    if "complex-forms" in texts:
        fields["forms"] = tuple(dict.fromkeys(map(read_form, _items(texts["complex-forms"]))))
    if "grid" in texts:
        fields["grid"] = "" if fold(texts["grid"]) == "none" else read_grid(texts["grid"])
    if "devices" in texts:
        named = (_read_device(who, item) for item in _items(texts["devices"]))
        fields["devices"] = tuple({fold(each.name): each for each in named}.values())
    if "files" in texts:
        files = map(_read_file, _items(texts["files"]))
        own = replace(own, files=tuple({fold(each.name): each for each in files}.values()))
    if "overwatch" in numbers:
        score = numbers["overwatch"]
        fields |= {"overwatch": score, "watched": (who.matrix.watched or 0) if score else None}
    if "marks" in texts:
        marks = dict(_read_mark(encounter, who, item) for item in _items(texts["marks"]) if item != "0")
        fields["marks"] = tuple(Mark(icon, count) for icon, count in marks.items() if count)
    if "master" in texts:
        master = _someone(encounter, texts["master"])
        if master and (problem := why_no_slave(encounter, master, Icon(who.id))):
            raise Refusal(problem)
        own = replace(own, master=master.id if master else None)
    changed = replace(who.matrix, own=own, **fields)
    # The same object, so that a default is still left out of the stored fight.
    return who.matrix if changed == who.matrix else changed


def _items(text: str) -> list[str]:
    items = split_list_or_none(text)
    if len(items) > MOST_LISTED:
        raise Refusal(f"That list holds {MOST_LISTED} at most.")
    return items


def _someone(encounter: Encounter, typed: str) -> Combatant | None:
    return None if fold(typed) == "none" else find_combatant(encounter, typed)


def _read_deck(text: str) -> dict[str, int]:
    """A model comes with its array in falling order, for its owner to reconfigure."""
    digits = re.sub(r"[\s/-]", "", text) if text[0].isdigit() else find(text, DECK_MODELS.items(), "deck")
    if not (rating := DECKS.get("".join(sorted(digits, reverse=True)))):
        raise Refusal(
            "deck takes a model, or an array as Attack, Sleaze, Data Processing and Firewall: deck=4523. "
            f"The arrays are {', '.join(DECKS)}. For any other, give device-rating and the four."
        )
    return {"device-rating": rating, **dict(zip(MATRIX_ATTRIBUTES, map(int, digits), strict=True))}


def _rated_by_array(who: Combatant) -> Combatant:
    """Four attributes that are a deck's array bring its Device Rating, if none was given."""
    if "device-rating" in who.stats or who.traits.rated or who.stat("resonance") or who.stat("console"):
        return who
    array = "".join(sorted((str(who.stat(key)) for key in MATRIX_ATTRIBUTES), reverse=True))
    return replace(who, stats=who.stats | {"device-rating": DECKS[array]}) if array in DECKS else who


def _check_living_persona(who: Combatant, stats: Stats) -> None:
    if "interface" in stats.texts and interface_of(who) == "cold":
        raise Refusal("A living persona has no cold-sim. Use interface=hot or interface=ar.")
    if "programs" in stats.texts and who.matrix.programs:
        raise Refusal("A living persona runs no programs. Leave them out, or give a deck, as in deck=5432.")
    if stats.numbers.get("matrix"):
        raise Refusal("A living persona takes Matrix damage as Stun. Set stun instead.")


def _check_programs(who: Combatant) -> None:
    programs = who.matrix.programs
    slots = slots_with(device_rating(who), programs)
    if len(programs) > slots:
        raise Refusal(
            f"A deck of Device Rating {device_rating(who)} runs {slots} of those {len(programs)} programs. "
            "List the rest under stored-programs, or raise device-rating."
        )


def _numbered(item: str, most: int, example: str) -> tuple[str, list[int]]:
    name, *numbers = (each.strip() for each in item.split("/"))
    if len(numbers) > most or not all(re.fullmatch(r"[0-9]{1,2}", each) for each in numbers):
        raise Refusal(f"I cannot read “{item[:40]}”. It goes as in {example}.")
    if any(int(each) > HIGHEST_RATING for each in numbers):
        raise Refusal(f"A rating is {HIGHEST_RATING} at most, as in {example}.")
    return clean_name(name), [*map(int, numbers), *(0 for _ in range(most - len(numbers)))]


def _read_device(who: Combatant, item: str) -> Device:
    """A gun's name may hold a slash, so the numbers are taken from the end."""
    example = "devices=Maglock/3, with its Device Rating, or Maglock/3/5 with its Matrix boxes too"
    parts = re.fullmatch(r"(.+?)(?:/\s*([0-9]{1,2})\s*(?:/\s*([0-9]{1,2}))?)?", item)
    if not parts or ("/" in item and not parts[2]):
        raise Refusal(f"I cannot read “{item[:40]}”. It goes as in {example}.")
    if (rating := int(parts[2] or 0)) > HIGHEST_RATING:
        raise Refusal(f"A rating is {HIGHEST_RATING} at most, as in {example}.")
    name = clean_name(parts[1], "device's name", LONGEST_DEVICE)
    name = next((gear for spelling, gear in gear_names(who) if fold(spelling) == fold(name)), name)
    device = device_of(who, name)
    rating = rating or USUAL_RATING
    return replace(device, rating=rating, boxes=min(int(parts[3] or device.boxes), boxes_at(rating)))


def _read_file(item: str) -> File:
    name, (protection, bomb) = _numbered(item, 2, "files=Paydata/4/2, with its protection and its data bomb")
    return File(name, protection, bomb)


def _read_mark(encounter: Encounter, who: Combatant, item: str) -> tuple[Icon, int]:
    """`Door/2`, `Door:2`, `Door 2` or `Door`. A number alone will do if only one icon could be meant."""
    example = "marks lists those that they have placed, up to 3 on each icon, as in marks=Door/2,Camera/1."
    names = {fold(each.name) for each in encounter.combatants.values()}
    counted = re.fullmatch(r"(.+?)\s*(?:[/:=×*]|\sx?)\s*([0-9]{1,3})", item)
    if re.fullmatch(r"[0-9]{1,3}", item):
        others = [each for each in encounter.combatants.values() if each.id != who.id]
        others = [each for each in others if "device-rating" in each.stats or each.traits.rated]
        others = [each for each in others if not (each.traits.is_ic and each.matrix.host)]
        if who.traits.runs_ic or who.traits.is_ic:
            others = [each for each in others if not each.traits.rated]
        if len(others) != 1 or not (has_deck(who) or who.traits.virtual):
            raise Refusal(f"Say whose marks, and on what. Set them on whoever placed them: {example}")
        icon, count = Icon(others[0].id), int(item)
    elif counted and fold(item) not in names:
        icon, count = find_icon(encounter, counted[1]), int(counted[2])
    else:
        icon, count = find_icon(encounter, item), 1
    if count > MOST_MARKS or icon.who == who.id:
        raise Refusal(example)
    return icon, count
