"""The dice, limit and threshold of a roll made with a vehicle or drone, by how it is controlled."""

from typing import Literal, NamedTuple

from msgspec import Struct

from bot.model.names import fold
from bot.model.terms import Pool, Term, nonzero
from bot.rules.sr5.mechanics.declaration import Declaration
from bot.rules.sr5.mechanics.matrix.interface import hot_sim
from bot.rules.sr5.mechanics.matrix.noise import noise
from bot.rules.sr5.mechanics.pools import skill_pool, specializations_for
from bot.rules.sr5.mechanics.switches import attack_terms
from bot.rules.sr5.mechanics.vehicles.aboard import riders_of
from bot.rules.sr5.mechanics.vehicles.autosofts import CLEARSIGHT, EVASION, MANEUVERING, STEALTH, pilot_pool
from bot.rules.sr5.mechanics.vehicles.control import control_of
from bot.rules.sr5.rows.skills import SKILL_ROWS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import interface_of, matrix_attribute
from bot.rules.sr5.state.rigging import USUAL_PILOTING

BOXES_A_POINT_OF_HANDLING = 3
AR_LIMIT, VR_LIMIT = 1, 2
SPECIALIZATION = "specialization"
REMOTE_OPERATION = ("remote operation", "remote")
DEVICE_KEYS = ("data-processing", "device-rating", "console")

Limit = Literal["handling", "speed", "sensor"]
Task = Literal["driving", "sensors", "stealth", "evasion"]


class Means(NamedTuple):
    # Empty for the vehicle's piloting skill.
    skill: str
    attribute: str
    autosoft: str
    limit: Limit


TASKS: dict[Task, Means] = {
    "driving": Means("", "reaction", MANEUVERING, "handling"),
    "sensors": Means("perception", "intuition", CLEARSIGHT, "sensor"),
    "stealth": Means("sneaking", "reaction", STEALTH, "handling"),
    # Against a sensor lock.
    "evasion": Means("sneaking", "reaction", EVASION, "handling"),
}


class VehicleRoll(Struct, frozen=True):
    roller: Combatant
    # Without wounds and effects, which `conditions` adds for the vehicle and its operator alike.
    pool: Pool
    limit: int | None
    # What a control rig takes off a Vehicle Test's threshold.
    relief: int
    # Whether the pool has a specialization's dice.
    specialized: bool = False

    def threshold(self, asked: int) -> int:
        return max(asked - self.relief, min(asked, 1))


def vehicle_rating(vehicle: Combatant, key: Limit | Literal["acceleration"]) -> int:
    """As it is now, on or off the road. It is 0 where the sheet gives none."""
    rating = (vehicle.stat("off-road") and vehicle.stat(f"off-road-{key}")) or vehicle.stat(key)
    if key == "speed" and vehicle.has("broken-axle"):
        return 1
    if key == "handling" and rating:
        return max(rating - vehicle.physical // BOXES_A_POINT_OF_HANDLING, 1)
    return rating


def rig_rating(encounter: Encounter, vehicle: Combatant) -> int:
    """That of whoever is jumped into it."""
    if control_of(encounter, vehicle) != "jumped-in":
        return 0
    return encounter.operator(vehicle).stat("control-rig")


def vehicle_limit(encounter: Encounter, vehicle: Combatant, key: Limit) -> int | None:
    if not (rating := vehicle_rating(vehicle, key)):
        return None
    return through_the_link(
        encounter, vehicle, rating + (0 if key == "sensor" else _overlay(encounter, vehicle))
    )


def _overlay(encounter: Encounter, vehicle: Combatant) -> int:
    """What AR or VR adds to a driver's limit. A control rig's rating takes the place of either."""
    control, driver = control_of(encounter, vehicle), encounter.operator(vehicle)
    if control == "remote":
        return AR_LIMIT if interface_of(driver) == "ar" else VR_LIMIT
    return AR_LIMIT if control == "manual" and driver.stat("ar-overlay") else 0


def through_the_link(encounter: Encounter, vehicle: Combatant, limit: int) -> int:
    """A rig raises a limit. By remote, Data Processing caps it, if the sheet says what device is used."""
    driver = encounter.operator(vehicle)
    if control_of(encounter, vehicle) == "remote" and any(map(driver.stat, DEVICE_KEYS)):
        return min(limit, max(matrix_attribute(driver, "data-processing"), 1))
    return limit + rig_rating(encounter, vehicle)


def link_terms(encounter: Encounter, who: Combatant, vehicle: Combatant, *, cabled: bool) -> tuple[Term, ...]:
    return nonzero(hot_sim(who), Term("noise", 0 if cabled else -noise(encounter, who, vehicle)))


def control_terms(encounter: Encounter, vehicle: Combatant, *, defending: bool = False) -> tuple[Term, ...]:
    """What the way that it is controlled adds to a skill test. Noise never hampers a defense."""
    if control_of(encounter, vehicle) in ("manual", "pilot"):
        return ()
    link = link_terms(
        encounter, encounter.operator(vehicle), vehicle, cabled=defending or vehicle.rigging.cabled
    )
    return (*nonzero(Term("control rig", rig_rating(encounter, vehicle))), *link)


def vehicle_roll(
    encounter: Encounter,
    vehicle: Combatant,
    task: Task = "driving",
    limit: Limit | None = None,
    *,
    skill: str = "",
    declared: Declaration | None = None,
) -> VehicleRoll:
    """A `skill` takes the place of the vehicle's own piloting skill."""
    roller, means = encounter.operator(vehicle), TASKS[task]
    specialized = declared is not None and SPECIALIZATION in declared.switches
    if roller.id == vehicle.id:
        pool = pilot_pool(encounter, vehicle, means.autosoft)
    else:
        skill = means.skill or skill or vehicle.rigging.piloting
        pool = skill_pool(roller, skill, means.attribute)
        specialized = specialized or (task == "driving" and _specializes_in(encounter, vehicle, skill))
    pool = pool.plus(*attack_terms([SPECIALIZATION] if specialized else []))
    return VehicleRoll(
        roller,
        pool.plus(*control_terms(encounter, vehicle, defending=task == "evasion")),
        vehicle_limit(encounter, vehicle, limit or means.limit),
        rig_rating(encounter, vehicle),
        specialized,
    )


def _specializes_in(encounter: Encounter, vehicle: Combatant, skill: str) -> bool:
    """Whether its driver's skill is specialized in its chassis, or in working it from outside."""
    driver = encounter.operator(vehicle)
    if not (driver.abilities.specializations and driver.rating(skill)):
        return False
    fitting: list[str] = [vehicle.rigging.chassis or ("wheeled" if skill == USUAL_PILOTING else "")]
    if driver not in riders_of(encounter, vehicle) or control_of(encounter, vehicle) == "remote":
        fitting += REMOTE_OPERATION
    known = {
        fold(each).removesuffix("s") for each in specializations_for(driver, SKILL_ROWS[skill].spellings)
    }
    return any(fold(each) in known for each in fitting if each)
