"""The Matrix as a player knows it: every hidden NPC is a typical one, with what the cards have told."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import icons_of, own_rating
from bot.rules.sr5.mechanics.matrix.noise import JAMMING
from bot.rules.sr5.odds.typical import hide_npcs
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import Device, Icon, Presence, device_of, interface_of, matrix_boxes

TYPICAL_MIND = {"logic": 3}
# For a person who is seen to be in VR or in a host. Anyone else is supposed to have a commlink.
TYPICAL_DECK = {"device-rating": 3, "attack": 4, "sleaze": 3, "data-processing": 5, "firewall": 6}


def hide_icons(fight: Fight, viewer: Combatant) -> set[int]:
    """Returns the ids of those for whom a typical one now stands in."""
    real = fight.encounter
    stand_ins = {each.id: each for each in hide_npcs(fight, fight.everyone)}
    for stand_in in stand_ins.values():
        fight.put(_with_what_is_known(real, stand_in, viewer))
    return set(stand_ins)


def _with_what_is_known(real: Encounter, stand_in: Combatant, viewer: Combatant) -> Combatant:
    who = real.combatants[stand_in.id]
    stats = stand_in.stats | {"silent": who.stat("silent")}
    if who.traits.alive:
        is_a_hacker = interface_of(who) != "ar" or who.matrix.host
        stats = TYPICAL_MIND | stats | (TYPICAL_DECK if is_a_hacker else {})
    # A jammer's hits were on its card.
    effects = tuple(
        effect if effect.id == JAMMING else shown
        for effect, shown in zip(who.effects, stand_in.effects, strict=True)
    )
    owner = real.combatants.get(who.rigging.owner or 0)
    rigging = replace(stand_in.rigging, owner=owner.id if owner and not real.hides(owner) else None)
    stand_in = replace(stand_in, stats=stats, effects=effects, rigging=rigging)
    presence = Presence(
        own=_device(who, stand_in, "", viewer),
        devices=tuple(_device(who, stand_in, icon.device, viewer) for icon in icons_of(who) if icon.device),
        marks=tuple(each for each in who.matrix.marks if not _is_hidden(real, each.on)),
        spotted_by=who.matrix.spotted_by,
        hidden_from=who.matrix.hidden_from,
        host=who.matrix.host,
    )
    return replace(stand_in, matrix=presence)


def _is_hidden(encounter: Encounter, icon: Icon) -> bool:
    return icon.who not in encounter.combatants or encounter.hides(encounter.combatants[icon.who])


def _device(who: Combatant, stand_in: Combatant, name: str, viewer: Combatant) -> Device:
    """One that is damaged is half full. From inside a host, its slaves are in plain view."""
    device = device_of(who, name)
    master = device.master if device.master in (viewer.id, viewer.matrix.host) else None
    return Device(name=name, boxes=matrix_boxes(stand_in, name) // 2 if device.boxes else 0, master=master)


def stated(encounter: Encounter, icon: Icon) -> str:
    """A stand-in's numbers, for the card."""
    rating, firewall = (own_rating(encounter, icon, key) for key in ("device-rating", "firewall"))
    return f"Device Rating {rating}, Firewall {firewall}"
