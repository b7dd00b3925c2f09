"""What sheets, the tracker and the turn card show of a vehicle, a drone or a rigger."""

from typing import Any

from bot.model.record import Offer
from bot.rules.common.panels.address import opener
from bot.rules.sr5.characters.rigging_stats import targeting_items
from bot.rules.sr5.characters.weapon_line import load_text
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles import autosofts
from bot.rules.sr5.mechanics.vehicles.control import control_of, jumped_into, machine_owner, machines_of
from bot.rules.sr5.mechanics.vehicles.drone_turns import is_rigger, usual_gunner
from bot.rules.sr5.mechanics.vehicles.handover import MACHINE_KINDS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.rigging import Control

CONTROLS_PAGE, CONTROLS_LINK = "rigging", "Rigging…"
RATINGS = ("handling", "speed", "acceleration", "sensor")
# Those that these lines show.
RIGGING_KEYS = (*RATINGS, "off-road-handling", "off-road-speed", "console", *autosofts.NAMED)
CONTROLLED: dict[Control, str] = {
    "jumped-in": "{} is jumped in",
    "remote": "Driven by {}, by remote",
    "manual": "Driven by {}",
    "pilot": "On its Pilot",
}


def control_text(encounter: Encounter, vehicle: Combatant) -> str:
    return CONTROLLED[control_of(encounter, vehicle)].format(encounter.operator(vehicle).name)


def ratings_text(vehicle: Combatant) -> str:
    def both(key: str) -> str:
        return "/".join(str(each) for each in (vehicle.stat(key), vehicle.stat(f"off-road-{key}")) if each)

    return " · ".join(f"{key.title()}\u00a0{both(key)}" for key in RATINGS if vehicle.stat(key))


def rigging_lines(encounter: Encounter, who: Combatant) -> list[str]:
    loaded = [each for each in autosofts.loaded(who) if each.name != autosofts.GENERAL]
    if who.traits.piloted:
        running = autosofts.running(encounter, who)
        shared = [] if autosofts.loaded(who) else running
        return [
            ratings_text(who),
            _listed("Autosofts", loaded, running) or _listed("Shared autosofts", shared, shared),
            control_text(encounter, who) if who.driver in encounter.combatants else "",
        ]
    if not (rating := autosofts.console_rating(who)):
        return [_listed("Autosofts, with no console to share them", loaded, loaded)]
    slaves, most = len(autosofts.slaved_machines(encounter, who)), autosofts.SLAVES_A_RATING * rating
    quieted = autosofts.noise_reduction(encounter, who)
    return [
        f"Console {rating}: {f'{slaves} of' if slaves else 'up to'} {most} slaves, noise reduction {quieted}",
        _listed("Autosofts", loaded, autosofts.shared_by(encounter, who) if slaves else loaded),
    ]


def _listed(heading: str, loaded: list[autosofts.Autosoft], running: list[autosofts.Autosoft]) -> str:
    """Targeting is swapped in with its weapon, so it is idle only where none can run."""
    aims = any(each.name == autosofts.TARGETING for each in running)
    ready = [each for each in loaded if each in running or (aims and each.name == autosofts.TARGETING)]
    items = [str(each) if each in ready else f"{each} idle" for each in loaded]
    return f"{heading}: {', '.join(items)}" if items else ""


def rigging_json(encounter: Encounter, who: Combatant) -> dict[str, Any]:
    owner = machine_owner(encounter, who) if who.traits.piloted else None
    return {
        "handling": who.stat("handling"),
        "speed": who.stat("speed"),
        "piloting": who.rigging.piloting if who.traits.piloted else None,
        "chassis": who.rigging.chassis,
        "targeting": targeting_items(who),
        "control": control_of(encounter, who) if who.traits.piloted else None,
        "owner": owner.name if owner else None,
    }


def control_labels(encounter: Encounter, who: Combatant) -> list[str]:
    """For a machine's row of the tracker. The usual way of driving it needs no word."""
    control = control_of(encounter, who)
    if control == "jumped-in":
        return [f"{encounter.operator(who).name} jumped in"]
    if control == "pilot":
        # The word would hint at an owner who is unseen.
        keeper = who.rigging.owner or who.driver
        return ["on Pilot"] if keeper and keeper not in encounter.unseen else []
    return [f"by {encounter.operator(who).name}'s remote"] if who.rigging.control == "remote" else []


def rigger_notes(fight: Fight, who: Combatant) -> None:
    """For the turn card: a drone's orders, or its rigger's machine and the gun that they would fire."""
    if (driver := fight.encounter.operator(who)).id != who.id:
        fight.note(f"{driver.name} has taken it over, and it acts in their turns now. End turn moves on.")
    if who.rigging.orders:
        fight.note(secret=f"Orders: {who.rigging.orders}.", about=who)
    if machine := jumped_into(fight.encounter, who):
        boxes = f"· {machine.physical}/{machine.physical_boxes} boxes"
        fight.note(f"Jumped into {machine.name}", secret=boxes, about=machine)
    gunner = usual_gunner(fight.encounter, who)
    if gunner is not who and (gun := gunner.in_hand):
        fight.note(f"{gunner.name}'s {gun.name}", secret=load_text(gunner, gun), about=gunner)


def controls_openers(encounter: Encounter, who: Combatant) -> list[Offer]:
    """On the turn card of a rigger, and of anyone who has a drone."""
    if not any(each.kind in MACHINE_KINDS for each in encounter.combatants.values()):
        return []
    machines = machines_of(encounter, who)
    has_drone = any(each.traits.operated == "remotely" for each in machines)
    if has_drone or (machines and is_rigger(who)) or jumped_into(encounter, who):
        return [opener(CONTROLS_LINK, CONTROLS_PAGE, who.id)]
    return []
