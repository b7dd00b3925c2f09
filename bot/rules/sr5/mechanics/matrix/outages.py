"""What it does to the fight when a device stops working, or changes hands."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import end_effects, put_effect
from bot.rules.sr5.mechanics.matrix.icons import change_device, change_presence
from bot.rules.sr5.mechanics.matrix.marks import placed_marks
from bot.rules.sr5.mechanics.vehicles.driving import halt
from bot.rules.sr5.mechanics.vehicles.handover import check_links
from bot.rules.sr5.state.devices import CYBEREYES, SMARTLINK, WIRED_REFLEXES, outage
from bot.rules.sr5.state.matrix import BRICKED, OFFLINE, Icon, Mark, device_of

RESULTS = {
    CYBEREYES: "{} is blind.",
    SMARTLINK: "{}'s smartlink gives no bonus.",
    WIRED_REFLEXES: "{} slows down.",
}


def power_down(fight: Fight, icon: Icon) -> None:
    """It has just been bricked, or has begun to reboot. The lasting table ends all this when it is back."""
    who = fight[icon.who]
    if icon.device in RESULTS:
        fight.note(RESULTS[icon.device].format(who.name), tone="bad")
    elif who.weapon(icon.device):
        fight.note(f"{who.name}'s {icon.device} cannot fire.", tone="bad")
    elif who.traits.piloted and not icon.device:
        fight.note(f"{who.name} stops.", tone="bad")
        if who.ride:
            halt(fight, who.id)
    for effect in outage(who, icon.device):
        put_effect(fight, who.id, effect)
    check_links(fight)


def follow_gun(fight: Fight, was: Icon, now: Icon | None = None) -> None:
    """Its Matrix damage and the marks on it go with a gun to its new owner, or are gone with it."""
    holder = fight[was.who]
    device = device_of(holder, was.device)
    if device in holder.matrix.devices:
        others = tuple(each for each in holder.matrix.devices if each != device)
        change_presence(fight, was.who, devices=others)
        if now:
            change_device(fight, now, rating=device.rating, boxes=device.boxes, formatted=device.formatted)
    ended = end_effects(
        fight, was.who, lambda each: each.id in (BRICKED, OFFLINE) and each.weapon == was.device
    )
    if now:
        for effect in ended:
            put_effect(fight, now.who, replace(effect, weapon=now.device))
    for placer in fight.everyone:
        if count := placed_marks(placer, was):
            kept = tuple(each for each in placer.matrix.marks if each.on != was)
            change_presence(fight, placer.id, marks=(*kept, Mark(now, count)) if now else kept)
