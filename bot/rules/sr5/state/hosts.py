"""Who is in which host, and whose agent is whose."""

from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import Icon, device_of

PATROL = "patrol"
AGENT = "agent"


def host_of(encounter: Encounter, who: Combatant) -> Combatant | None:
    """The host that they are in."""
    return encounter.combatants.get(who.matrix.host or 0)


def host_behind(encounter: Encounter, who: Combatant, device: str = "") -> Combatant | None:
    """The host that answers for this icon: itself, the one that runs it, or the one that it is slaved to."""
    if who.traits.runs_ic:
        return who
    if who.traits.is_ic:
        return host_of(encounter, who)
    master = encounter.combatants.get(device_of(who, device).master or 0)
    return master if master and master.traits.runs_ic else None


def ic_of(encounter: Encounter, host: Combatant) -> list[Combatant]:
    """Destroyed or not."""
    return [
        each for each in encounter.combatants.values() if each.traits.is_ic and each.matrix.host == host.id
    ]


def is_idle_ic(encounter: Encounter, who: Combatant) -> bool:
    """IC with no intruder in its host has nothing to do with a turn."""
    host = host_of(encounter, who)
    if not (host and who.traits.is_ic):
        return False
    # A quiet host's turn would give an unseen intruder away.
    known = encounter.with_unseen() if host.matrix.alerted else encounter
    inside = (each for each in known.combatants.values() if each.matrix.host == host.id and each.is_up)
    return all(each.traits.is_ic or each.stat("spider") for each in inside)


def sharing_with(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """All who hold the same marks: a host and its IC. Anyone else is alone."""
    host = speaker_for(encounter, who)
    return [host, *ic_of(encounter, host)] if host.traits.runs_ic else [who]


def speaker_for(encounter: Encounter, who: Combatant) -> Combatant:
    """What IC spots and marks, its host does. Anyone else answers for themselves."""
    host = host_of(encounter, who) if who.traits.is_ic else None
    return host or who


def is_cabled_by_host(encounter: Encounter, who: Combatant, icon: Icon) -> bool:
    """Whether it is a slave of the host that they are in."""
    master = device_of(encounter.combatants[icon.who], icon.device).master
    return master is not None and master == who.matrix.host


def deck_of(encounter: Encounter, who: Combatant) -> Combatant | None:
    """Whose deck an agent runs on."""
    return encounter.combatants.get(who.rigging.owner or 0) if who.traits.runs_on_a_deck else None
