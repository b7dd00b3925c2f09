"""What a combatant is in the Matrix, and the ratings that follow from that alone.

A deck's numbers are stats, and the interface mode is an effect. All the rest is one `Presence`.
"""

from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct

from bot.rules.sr5.rows.matrix import PROGRAMS, ProgramRow, slots_with
from bot.rules.sr5.state.rounding import part_of

if TYPE_CHECKING:
    from bot.rules.sr5.state.combatant import Combatant

Interface = Literal["ar", "cold", "hot"]
# The effect of each VR mode.
SIMS: dict[Interface, str] = {"cold": "cold-sim", "hot": "hot-sim"}
INTERFACE_NAMES: dict[Interface, str] = {"ar": "AR", **SIMS}
SIM_INITIATIVE_DICE = {"cold": 3, "hot": 4}
BRICKED, OFFLINE, LINK_LOCKED = "bricked", "offline", "link-locked"
# Of a gun, cyberware, a car or the commlink that anyone carries.
USUAL_RATING = 2
HIGHEST_RATING, MOST_FILES = 24, 30
# The mental attribute behind each of a technomancer's Matrix attributes.
LIVING_PERSONA = {
    "attack": "charisma",
    "sleaze": "intuition",
    "data-processing": "logic",
    "firewall": "willpower",
}
MOST_MARKS = 3


class Icon(NamedTuple):
    """A combatant, or one named device of theirs."""

    who: int
    device: str = ""


class Mark(Struct, frozen=True, array_like=True):
    on: Icon
    count: int


class File(Struct, frozen=True, omit_defaults=True):
    name: str
    protection: int = 0  # the rating that Crack File is against
    bomb: int = 0  # the rating of its data bomb
    bomber: int | None = None  # who set that, and so can get past it


class Device(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str = ""
    rating: int = 0  # a named one's; 0 is the usual
    boxes: int = 0  # of Matrix damage
    master: int | None = None  # whom it is slaved to
    formatted: bool = False  # it will not come back from its next reboot
    files: tuple[File, ...] = ()


class MatrixMove(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One Matrix action on one icon, once its words are read."""

    action: str  # the id of its row
    icon: Icon | None = None
    marks: int = 1  # to place or erase
    level: int = 0  # a Level, a rating or minutes, as its procedure reads it
    value: str = ""  # as its procedure has read it
    cabled: bool = False  # it does not go over the air
    threshold: int = 0
    is_tested: bool = True  # without a test it simply succeeds
    # Who defends, if not the icon.
    against: Icon | None = None
    # The dice that oppose it in place of any icon, and what they are called.
    dice: int = 0
    dice_of: str = ""

    @property
    def opponent(self) -> Icon | None:
        return self.against or self.icon


class Presence(Struct, frozen=True, kw_only=True, omit_defaults=True):
    own: Device = Device()  # their deck or commlink, or the machine that they are
    devices: tuple[Device, ...] = ()  # the named ones
    grid: str = ""  # with none named they act from the local one, and are a target on any
    programs: tuple[str, ...] = ()  # the ids of those that are running
    stored: tuple[str, ...] = ()  # the others that they own; with none listed, any may be loaded
    crashed: tuple[str, ...] = ()  # those that are off until a reboot
    forms: tuple[str, ...] = ()  # the complex forms that they know; with none listed, all
    marks: tuple[Mark, ...] = ()  # those that they have placed
    overwatch: int = 0  # their Overwatch Score
    watched: int | None = None  # the rounds since it began or last grew with time; None until it begins
    spotted_by: tuple[int, ...] = ()  # who has found them while they run silent
    hidden_from: tuple[int, ...] = ()  # who has lost them to Hide
    in_view: tuple[int, ...] = ()  # whom they have found beyond 100 m
    found_unseen: tuple[int, ...] = ()  # the silent ones that they found while unseen themselves
    snooping: tuple[Icon, ...] = ()  # whose traffic they read while they have a mark on it
    alerted: bool = False  # they know that they are being hacked
    host: int | None = None  # the one that they are in
    ic: tuple[str, ...] = ()  # the types that a host launches, in order, or the one that IC is
    launched_unseen: bool = False  # of IC: it is shown when its host is
    converged: bool = False  # their host has had its marks for that, and the rest waits until they leave
    tapped: int = 0  # of IC: the Action Phase that a button ran, which ends once nothing waits


NO_PRESENCE = Presence()


def interface_of(who: "Combatant") -> Interface:
    if not who.effects:
        return "ar"
    return "hot" if who.has(SIMS["hot"]) else "cold" if who.has(SIMS["cold"]) else "ar"


def running_programs(who: "Combatant") -> list[ProgramRow]:
    if is_technomancer(who):
        return []
    return [PROGRAMS[each] for each in who.matrix.programs if each not in who.matrix.crashed]


def is_technomancer(who: "Combatant") -> bool:
    """Whether their persona is a living one. Someone with Resonance who is given a deck uses that."""
    stats = who.stats
    if not (stats.get("resonance") and who.traits.alive):
        return False
    return not ("device-rating" in stats and (stats.get("attack") or stats.get("sleaze")))


def device_rating(who: "Combatant") -> int:
    if is_technomancer(who):
        return who.rating("resonance")
    return who.stat("device-rating") or who.stat("console") or _usual_rating(who)


def _usual_rating(who: "Combatant") -> int:
    return who.stat("pilot") if who.traits.operated == "remotely" else USUAL_RATING


def program_slots(who: "Combatant") -> int:
    return slots_with(device_rating(who), (each.id for each in running_programs(who)))


def dealt_attribute(who: "Combatant", key: str) -> int:
    """Attack, Sleaze, Data Processing or Firewall, before programs and effects."""
    if key not in who.stats and is_technomancer(who):
        return who.rating(LIVING_PERSONA[key])
    return who.stats.get(key, 0 if key in ("attack", "sleaze") else device_rating(who))


def matrix_attribute(who: "Combatant", key: str) -> int:
    """One of those four, as it is now."""
    boost = sum(each.raises == key for each in running_programs(who))
    return max(dealt_attribute(who, key) + boost + who.change_to(key), 0)


def has_deck(who: "Combatant") -> bool:
    return bool(dealt_attribute(who, "attack") or dealt_attribute(who, "sleaze"))


def persona_rating(who: "Combatant", key: str) -> int:
    """A mental attribute or a skill. What has no mind uses its Device Rating, unless it was given one."""
    return device_rating(who) if who.traits.rated and key not in who.stats else who.rating(key)


def device_of(who: "Combatant", name: str = "") -> Device:
    """A named one needs no set-up: it is stored once something happens to it."""
    if not name:
        return who.matrix.own
    return next((each for each in who.matrix.devices if each.name == name), Device(name=name))


def rating_of(who: "Combatant", name: str = "") -> int:
    return (device_of(who, name).rating or USUAL_RATING) if name else device_rating(who)


def has_matrix_monitor(who: "Combatant") -> bool:
    """A host has none, an agent uses its deck's, and a technomancer takes Stun."""
    return not (who.traits.unbreakable or who.traits.runs_on_a_deck or is_technomancer(who))


def matrix_boxes(who: "Combatant", name: str = "") -> int:
    """The size of the Matrix monitor."""
    return boxes_at(rating_of(who, name))


def boxes_at(rating: int) -> int:
    return 8 + part_of(rating, 2)


def device_has(who: "Combatant", name: str, effect_id: str) -> bool:
    """An effect on a named device is on its owner, with the name as its `weapon`."""
    return any(each.id == effect_id and each.weapon == name for each in who.effects)


def matrix_initiative(who: "Combatant") -> dict[str, int] | None:
    """The parts of their initiative base, if that is not the physical one."""
    if not who.traits.virtual and interface_of(who) == "ar":
        return None
    if who.traits.doubles_rating:
        return {"twice its rating": 2 * device_rating(who)}
    return {
        "Data Processing": matrix_attribute(who, "data-processing"),
        "Intuition": persona_rating(who, "intuition"),
    }
