"""What a sheet and the terminal table's JSON say of the Matrix."""

from collections.abc import Sequence
from typing import Any

from bot.rules.sr5.mechanics.matrix.icons import icon_name, master_of, owner_of
from bot.rules.sr5.mechanics.matrix.marks import markers_of, placed_marks
from bot.rules.sr5.mechanics.matrix.noise import noise
from bot.rules.sr5.mechanics.matrix.spotting import spots
from bot.rules.sr5.mechanics.matrix.tracing import snooped_by
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.ic import IC
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES, PROGRAMS
from bot.rules.sr5.rows.resonance import form_name
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import WIRELESS_OFF
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import host_of
from bot.rules.sr5.state.matrix import (
    File,
    Icon,
    dealt_attribute,
    device_rating,
    has_deck,
    has_matrix_monitor,
    interface_of,
    is_technomancer,
    matrix_attribute,
    matrix_boxes,
    rating_of,
    running_programs,
)


def is_in_the_matrix(who: Combatant) -> bool:
    """Whether they have more to do with it than the commlink that everyone carries."""
    return who.traits.rated or "device-rating" in who.stats or has_deck(who) or who.matrix.own.boxes > 0


def marks_held(encounter: Encounter, who: Combatant) -> dict[str, int]:
    present = (each for each in who.matrix.marks if each.on.who in encounter.combatants)
    return {icon_name(encounter, each.on): each.count for each in present}


def snooped_names(encounter: Encounter, who: Combatant) -> list[str]:
    return [icon_name(encounter, each) for each in snooped_by(who) if each.who in encounter.combatants]


def marks_borne(encounter: Encounter, who: Combatant) -> dict[str, int]:
    return {each.name: placed_marks(each, Icon(who.id)) for each in markers_of(encounter, Icon(who.id))}


def known_marks_borne(encounter: Encounter, who: Combatant) -> dict[str, int]:
    """Those of anyone whom they have spotted."""
    seen = (each for each in markers_of(encounter, Icon(who.id)) if spots(encounter, who, Icon(each.id)))
    return {each.name: placed_marks(each, Icon(who.id)) for each in seen}


def matrix_lists(encounter: Encounter, who: Combatant) -> dict[str, Sequence[str]]:
    """A sheet's lines, by their headings. The Overwatch Score is never one."""
    presence = who.matrix
    has_monitor = is_in_the_matrix(who) and has_matrix_monitor(who)
    host = host_of(encounter, who)
    master, owner = (encounter.combatants.get(each or 0) for each in (presence.own.master, who.rigging.owner))
    return {
        "Matrix monitor": [f"{presence.own.boxes}/{matrix_boxes(who)}"] if has_monitor else [],
        "Living persona": [
            f"{spelled_out(key)} {matrix_attribute(who, key)}"
            for key in MATRIX_ATTRIBUTES
            if is_technomancer(who)
        ],
        "Complex forms": [form_name(each) for each in presence.forms],
        "Programs": [each.name for each in running_programs(who)],
        "Crashed programs": [PROGRAMS[each].name for each in presence.crashed],
        "Stored programs": [PROGRAMS[each].name for each in presence.stored],
        "Grid": [presence.grid] if presence.grid else [],
        "Marks placed": [f"{count} on {name}" for name, count in marks_held(encounter, who).items()],
        "Marked": [f"{count} by {name}" for name, count in known_marks_borne(encounter, who).items()],
        "Snooping on": snooped_names(encounter, who),
        "Noise now": [str(level)]
        if has_deck(who) and (level := noise(encounter, who)) != who.stat("noise")
        else [],
        "Devices": [
            f"{each.name} (rating {rating_of(who, each.name)}, {each.boxes}/{matrix_boxes(who, each.name)})"
            for each in presence.devices
        ],
        "Files": [_file_text(each) for each in presence.own.files],
        "Owner": [owner.name] if owner and who.traits.rated else [],
        "In the host": [host.name] if host else [],
        "Launches, once alerted": [IC[each].name for each in presence.ic if who.traits.runs_ic],
        "Slaved to": [master.name] if master else [],
    }


def _file_text(file: File) -> str:
    ratings = {"protection": file.protection, "data bomb": file.bomb}
    guards = ", ".join(f"{name} {rating}" for name, rating in ratings.items() if rating)
    return f"{file.name} ({guards})" if guards else file.name


def matrix_json(encounter: Encounter, who: Combatant) -> dict[str, Any]:
    """The four attributes are as effects leave them, without programs."""
    presence, is_online = who.matrix, is_in_the_matrix(who)
    master, owner = master_of(encounter, Icon(who.id)), owner_of(encounter, Icon(who.id))
    return {
        "device-rating": device_rating(who) if is_online else 0,
        **{
            key: max(dealt_attribute(who, key) + who.change_to(key), 0) if is_online else who.stat(key)
            for key in MATRIX_ATTRIBUTES
        },
        "noise": who.rating("noise"),
        "interface": interface_of(who),
        "programs": [each.id for each in running_programs(who)],
        "stored-programs": list(presence.stored),
        "complex-forms": [form_name(each) for each in presence.forms],
        "grid": presence.grid,
        "wireless": not who.has(WIRELESS_OFF),
        "matrix": presence.own.boxes,
        "matrix-boxes": 0 if who.traits.unbreakable else matrix_boxes(who),
        "overwatch": presence.overwatch,
        "marks": marks_held(encounter, who),
        "marked-by": marks_borne(encounter, who),
        "devices": {each.name: each.boxes for each in presence.devices},
        "files": [_file_text(each) for each in presence.own.files],
        "owner": owner.name if owner.id != who.id else None,
        "host": host.name if (host := host_of(encounter, who)) else None,
        "ic": list(presence.ic),
        "alerted": presence.alerted,
        "master": master.name if master else None,
    }
