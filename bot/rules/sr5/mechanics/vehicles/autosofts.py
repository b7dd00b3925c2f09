"""Autosofts: those in a drone's own slots, and those that its owner's console shares."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.model.names import fold
from bot.model.terms import Pool, Term, nonzero
from bot.rules.sr5.mechanics.vehicles.control import machine_owner, machines_of, with_its_owner
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import has_no_signal
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.rigging import ANY_WEAPON
from bot.rules.sr5.state.rounding import part_of

SLAVES_A_RATING = 3
TARGETING = "Targeting"
EVASION = "Evasion"
CLEARSIGHT = "Clearsight"
MANEUVERING = "Maneuvering"
STEALTH = "Stealth"
# The stat `autosoft`, which stands for every one.
GENERAL = "Autosoft"
# By stat key. Where slots are short, Targeting runs first, and then these in their order.
NAMED = {
    "evasion": EVASION,
    "clearsight": CLEARSIGHT,
    "maneuvering": MANEUVERING,
    "stealth-autosoft": STEALTH,
}


class Autosoft(NamedTuple):
    name: str
    rating: int
    weapon: str = ANY_WEAPON

    def __str__(self) -> str:
        return f"{self.name} {self.rating}" + (f" ({self.weapon})" if self.weapon else "")

    def aims(self, weapon: str) -> bool:
        """A sheet may name the model in full where the mount has a short name, or the other way about."""
        return fold(self.weapon) in fold(weapon) or fold(weapon) in fold(self.weapon)


def loaded(who: Combatant) -> list[Autosoft]:
    """All that are on a drone, or on a person's console."""
    ratings = {name: who.stat(key) for key, name in NAMED.items()}
    if who.traits.piloted:
        # `stealth=3` is read as the skill group.
        ratings[STEALTH] = ratings[STEALTH] or who.stat("sneaking")
    return [
        *(Autosoft(TARGETING, rating, weapon) for weapon, rating in who.rigging.targeting.items()),
        *(Autosoft(name, rating) for name, rating in ratings.items() if rating),
        *([Autosoft(GENERAL, who.stat("autosoft"))] if who.stat("autosoft") else []),
    ]


def slots(drone: Combatant) -> int:
    return part_of(drone.stat("pilot"), 2)


def console_rating(who: Combatant) -> int:
    """A rigger's device is a console, unless it is a deck."""
    if who.stat("console"):
        return who.stat("console")
    is_a_deck = who.stat("attack") or who.stat("sleaze")
    return who.stat("device-rating") if who.stat("control-rig") and not is_a_deck else 0


def slaved_machines(encounter: Encounter, who: Combatant) -> list[Combatant]:
    rating = console_rating(who)
    in_touch = (each for each in machines_of(encounter, who) if not has_no_signal(each))
    return list(in_touch)[: SLAVES_A_RATING * rating] if rating else []


def shared_by(encounter: Encounter, who: Combatant) -> list[Autosoft]:
    """What the console runs for its slaves, up to its rating or the part of it that is `sharing`."""
    served = [each for each in slaved_machines(encounter, who) if not loaded(each)]
    rating = console_rating(who)
    room = min(who.stats.get("sharing", rating), rating)
    return _of_use(loaded(who), served)[:room] if served else []


def noise_reduction(encounter: Encounter, who: Combatant) -> int:
    """All of a console's rating that shares nothing."""
    rating = console_rating(who)
    return rating - len(shared_by(encounter, who)) if rating else 0


def running(encounter: Encounter, drone: Combatant) -> list[Autosoft]:
    if own := loaded(drone):
        general = [each for each in own if each.name == GENERAL]
        return [each for each in _of_use(own, [drone]) if each.name != GENERAL][: slots(drone)] + general
    encounter = with_its_owner(encounter, drone)
    owner = machine_owner(encounter, drone)
    if owner and any(each.id == drone.id for each in slaved_machines(encounter, owner)):
        return shared_by(encounter, owner)
    return []


def autosoft_for(encounter: Encounter, drone: Combatant, name: str, weapon: str = "") -> Autosoft | None:
    fitting = (
        each for each in running(encounter, drone) if each.name in (name, GENERAL) and each.aims(weapon)
    )
    return max(fitting, key=lambda each: (each.name == name, each.rating), default=None)


def pilot_pool(encounter: Encounter, drone: Combatant, name: str, weapon: str = "") -> Pool:
    """Pilot, and the autosoft of this name if it runs one."""
    found = autosoft_for(encounter, drone, name, weapon)
    autosoft = nonzero(Term(found.name, found.rating)) if found else ()
    return Pool((Term("Pilot", drone.rating("pilot")), *autosoft))


def _of_use(autosofts: Iterable[Autosoft], drones: Iterable[Combatant]) -> list[Autosoft]:
    """Targeting is swapped along with the weapon, so only that of one in use takes up a slot."""
    mounted = [weapon.name for drone in drones for weapon in drone.held or drone.weapons]
    return [each for each in autosofts if each.name != TARGETING or any(map(each.aims, mounted))]
