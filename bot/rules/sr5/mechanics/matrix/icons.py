"""Icons: what they are called, whose they are, and what they defend with."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find, fold, matches
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.gear_names import gear_names
from bot.rules.sr5.mechanics.vehicles import autosofts
from bot.rules.sr5.mechanics.vehicles.control import machine_owner
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import ANTENNA_DOWN, WIRELESS_OFF, gear_of
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import (
    BRICKED,
    OFFLINE,
    Device,
    Icon,
    device_has,
    device_of,
    has_deck,
    is_technomancer,
    matrix_attribute,
    persona_rating,
    rating_of,
)

# What may stand between an owner and their device.
_POSSESSIVE = re.compile(r"['’]s\s+|\s*[/:.]\s*|\s+")
OWN_DEVICE_WORDS = ("deck", "cyberdeck", "commlink", "console", "persona")


def device_names(who: Combatant) -> list[tuple[str, str]]:
    """Each spelling of each named device of theirs, with its name."""
    return [*gear_names(who), *((each.name, each.name) for each in who.matrix.devices)]


def icons_of(who: Combatant) -> list[Icon]:
    names = dict.fromkeys(name for _, name in device_names(who))
    return [Icon(who.id, name) for name in ("", *names)] if who.traits.has_icon else []


def find_icon(encounter: Encounter, typed: str) -> Icon:
    """`G1`, or a device of theirs: `G1's Predator`, `G1/Predator` or `G1 Predator`."""
    everyone = [(each.name, each) for each in encounter.combatants.values()]
    if not matches(typed, everyone):
        for gap in reversed(list(_POSSESSIVE.finditer(typed))):
            if len(owners := matches(typed[: gap.start()], everyone)) == 1:
                return _device_named(owners[0][1], typed[gap.end() :])
        devices = [
            (spelling, Icon(who.id, name)) for _, who in everyone for spelling, name in device_names(who)
        ]
        if len(found := matches(typed, devices)) == 1:
            return found[0][1]
    return Icon(_with_an_icon(find_combatant(encounter, typed)).id)


def _device_named(who: Combatant, typed: str) -> Icon:
    named = device_names(_with_an_icon(who))
    if fold(typed) in OWN_DEVICE_WORDS and not matches(typed, named):
        return Icon(who.id)
    return Icon(who.id, find(typed, [*named, ("commlink", "")], f"device of {who.name}'s"))


def _with_an_icon(who: Combatant) -> Combatant:
    if not who.traits.has_icon:
        raise Refusal(f"{who.name} is a {who.traits.name.lower()}, and has no icon in the Matrix.")
    return who


def icon_name(encounter: Encounter, icon: Icon) -> str:
    name = encounter.combatants[icon.who].name
    return f"{name}'s {icon.device}" if icon.device else name


def device_name(encounter: Encounter, icon: Icon) -> str:
    """As `icon_name`, where it must be plain that a person's gear is meant, and not the person."""
    who = encounter.combatants[icon.who]
    if icon.device or not who.traits.alive:
        return icon_name(encounter, icon)
    if is_technomancer(who):
        return f"{who.name}'s living persona"
    gear = "deck" if has_deck(who) else "console" if autosofts.console_rating(who) else "commlink"
    return f"{who.name}'s {gear}"


def device_at(encounter: Encounter, icon: Icon) -> Device:
    return device_of(encounter.combatants[icon.who], icon.device)


def change_presence(fight: Fight, combatant_id: int, /, **fields: Any) -> Combatant:
    return fight.change(combatant_id, matrix=replace(fight[combatant_id].matrix, **fields))


def change_device(fight: Fight, icon: Icon, /, **fields: Any) -> None:
    changed = replace(device_at(fight.encounter, icon), **fields)
    if not icon.device:
        change_presence(fight, icon.who, own=changed)
        return
    devices = {each.name: each for each in fight[icon.who].matrix.devices} | {icon.device: changed}
    change_presence(fight, icon.who, devices=tuple(devices.values()))


def why_dark(encounter: Encounter, icon: Icon, *, cabled: bool = False) -> str:
    """Why it is not in the Matrix now, or nothing if it is."""
    who, name = encounter.combatants[icon.who], device_name(encounter, icon)
    if who.status == "dead" and not who.traits.alive:
        return f"{name} is destroyed."
    if not (who.is_up or icon.device) and is_technomancer(who):
        return f"{name} is gone while they are {who.status}."
    if device_has(who, icon.device, BRICKED):
        return f"{name} is bricked. /matrix action:repair mends it."
    if not device_has(who, icon.device, OFFLINE):
        return "" if cabled else _why_no_signal(who, icon.device)
    if device_at(encounter, icon).formatted:
        return f"{name} was formatted, and stays off. /matrix action:repair brings it back."
    return f"{name} is rebooting, and is back when the next round ends."


def _why_no_signal(who: Combatant, device: str) -> str:
    by_cable = "Only a cable reaches it, by with:cable."
    if who.has(WIRELESS_OFF):
        return f"{who.name}'s wireless is off. {by_cable} /act action:wireless on turns it back on."
    if who.has(ANTENNA_DOWN):
        return f"{who.name} has lost its antenna, and takes no signal. /effect remove mends it."
    if device and (gun := who.weapon(device)) and not gun.wireless:
        return f"{who.name}'s {device} has no wireless. {by_cable}"
    return ""


def owner_of(encounter: Encounter, icon: Icon) -> Combatant:
    """Whoever answers for it: the combatant itself, unless that is someone's device or vehicle."""
    who = encounter.combatants[icon.who]
    if who.traits.piloted:
        return machine_owner(encounter, who) or who
    return encounter.combatants.get(who.rigging.owner or who.id, who)


def owns(encounter: Encounter, who: Combatant, icon: Icon) -> bool:
    return who.id in (icon.who, owner_of(encounter, icon).id)


def master_of(encounter: Encounter, icon: Icon) -> Combatant | None:
    """A console's drones are its slaves unasked. A master that is off protects nothing."""
    master = encounter.combatants.get(device_at(encounter, icon).master or 0)
    if master is None and icon.device:
        master = _master_of_gear(encounter, encounter.combatants[icon.who], icon.device)
    if master is None and not icon.device and encounter.combatants[icon.who].traits.piloted:
        owner = owner_of(encounter, icon)
        master = (
            owner
            if any(each.id == icon.who for each in autosofts.slaved_machines(encounter, owner))
            else None
        )
    return master if master and not why_dark(encounter, Icon(master.id)) else None


def _master_of_gear(encounter: Encounter, who: Combatant, device: str) -> Combatant | None:
    """Gear goes with its owner's commlink, or with the machine that mounts it."""
    gear = gear_of(who)
    if device not in gear:
        return None
    if who.stat("slaved") and device in gear[: autosofts.SLAVES_A_RATING * rating_of(who)]:
        return who
    return master_of(encounter, Icon(who.id))


def slaves_of(encounter: Encounter, master_id: int) -> Iterator[Icon]:
    for who in encounter.combatants.values():
        for device in (who.matrix.own, *who.matrix.devices):
            if device.master == master_id:
                yield Icon(who.id, device.name)


def why_no_slave(encounter: Encounter, master: Combatant, icon: Icon) -> str:
    """Why this icon cannot be slaved to them, or nothing if it can."""
    if icon == Icon(master.id) or not master.traits.has_icon:
        return f"{master.name} cannot be that device's master. Name another deck, commlink or host."
    slave = encounter.combatants.get(icon.who)
    if is_technomancer(master) or (slave and not icon.device and is_technomancer(slave)):
        return "A living persona is neither master nor slave. Name a deck, a commlink or a host."
    others = [each for each in slaves_of(encounter, master.id) if each != icon]
    if not master.traits.unbreakable and len(others) >= autosofts.SLAVES_A_RATING * rating_of(master):
        return (
            f"{master.name} has all the slaves that their Device Rating allows, 3 a point. "
            "Free one with /matrix action:unslave."
        )
    return ""


def attribute_key(icon: Icon, attribute: str) -> str:
    """Under which an effect changes that Matrix attribute of this icon."""
    return f"{icon.device} {attribute}" if icon.device else attribute


def own_rating(encounter: Encounter, icon: Icon, key: str) -> int:
    """A Matrix attribute, `device-rating` or a mental attribute, without a master's help."""
    who = encounter.combatants[icon.who]
    if key == "device-rating":
        return rating_of(who, icon.device)
    if key in MATRIX_ATTRIBUTES:
        if not icon.device:
            return matrix_attribute(who, key)
        if key in ("attack", "sleaze"):
            return 0
        return max(rating_of(who, icon.device) + who.change_to(attribute_key(icon, key)), 0)
    owner = who if who.traits.virtual else owner_of(encounter, icon)
    if owner.traits.piloted or not owner.is_up:
        return rating_of(who, icon.device)
    return persona_rating(owner, key)


def defense_rating(encounter: Encounter, icon: Icon, key: str, *, cabled: bool = False) -> int:
    """The better of its own and its master's, except against a cable."""
    rating = own_rating(encounter, icon, key)
    master = None if cabled else master_of(encounter, icon)
    return max(rating, own_rating(encounter, Icon(master.id), key)) if master else rating
