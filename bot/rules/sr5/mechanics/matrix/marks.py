"""Marks, and who has spotted whom."""

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import change_presence, master_of, owner_of, owns
from bot.rules.sr5.rows.matrix_actions import OWNER_MARKS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import sharing_with, speaker_for
from bot.rules.sr5.state.matrix import MOST_MARKS, Icon, Mark


def placed_marks(placer: Combatant, icon: Icon) -> int:
    return sum(each.count for each in placer.matrix.marks if each.on == icon)


def marks_on(encounter: Encounter, placer: Combatant, icon: Icon) -> int:
    """Those that count for an action, an owner's four included."""
    return OWNER_MARKS if owns(encounter, placer, icon) else placed_marks(placer, icon)


def markers_of(encounter: Encounter, icon: Icon) -> list[Combatant]:
    """A host stands for its IC."""
    placers = (each for each in encounter.combatants.values() if placed_marks(each, icon))
    return [each for each in placers if speaker_for(encounter, each) is each]


def set_marks(fight: Fight, placer_id: int, icon: Icon, count: int) -> None:
    others = tuple(each for each in fight[placer_id].matrix.marks if each.on != icon)
    marks = (*others, Mark(icon, min(count, MOST_MARKS))) if count > 0 else others
    for each in sharing_with(fight.encounter, fight[placer_id]):
        change_presence(fight, each.id, marks=marks)


def add_marks(fight: Fight, placer_id: int, icon: Icon, count: int = 1) -> list[Icon]:
    """Marking a slave marks its master. Returns all that were marked."""
    master = master_of(fight.encounter, icon)
    marked = [icon, Icon(master.id)] if master and master.id != placer_id else [icon]
    for each in marked:
        set_marks(fight, placer_id, each, placed_marks(fight[placer_id], each) + count)
    return marked


def clear_marks_on(fight: Fight, icon: Icon) -> None:
    for placer in markers_of(fight.encounter, icon):
        set_marks(fight, placer.id, icon, 0)


def is_hiding(encounter: Encounter, icon: Icon, viewer: Combatant) -> bool:
    who = encounter.combatants[icon.who]
    return bool(who.stat("silent")) or speaker_for(encounter, viewer).id in who.matrix.hidden_from


def spots(encounter: Encounter, viewer: Combatant, icon: Icon) -> bool:
    """Allies know where to look, and a mark cannot be shaken off."""
    who, viewer = encounter.combatants[icon.who], speaker_for(encounter, viewer)
    if not is_hiding(encounter, icon, viewer) or marks_on(encounter, viewer, icon):
        return True
    are_allies = owner_of(encounter, icon).team == viewer.team and (viewer.player or viewer.side)
    return viewer.id in who.matrix.spotted_by or bool(are_allies and viewer.id not in who.matrix.hidden_from)


def set_spotted(fight: Fight, viewer_id: int, combatant_id: int, *, is_spotted: bool) -> None:
    presence, viewer_id = fight[combatant_id].matrix, speaker_for(fight.encounter, fight[viewer_id]).id
    spotted_by = tuple(each for each in presence.spotted_by if each != viewer_id)
    hidden_from = tuple(each for each in presence.hidden_from if each != viewer_id)
    if is_spotted:
        change_presence(fight, combatant_id, spotted_by=(*spotted_by, viewer_id), hidden_from=hidden_from)
    else:
        change_presence(fight, combatant_id, spotted_by=spotted_by, hidden_from=(*hidden_from, viewer_id))
