"""Placing, counting and clearing marks."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import put_seen_or_not
from bot.rules.sr5.mechanics.matrix.icons import master_of, owns
from bot.rules.sr5.rows.matrix_actions import OWNER_MARKS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import sharing_with, speaker_for
from bot.rules.sr5.state.matrix import MOST_MARKS, Icon, Mark, Presence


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
    placer = fight[placer_id]
    marks = _with_marks(placer.matrix, icon, count).marks
    for each in sharing_with(fight.encounter, placer):
        fight.change(each.id, matrix=replace(_with_marks(each.matrix, icon, count), marks=marks))


def _with_marks(presence: Presence, icon: Icon, count: int) -> Presence:
    """A snoop ends with the last mark."""
    others = tuple(each for each in presence.marks if each.on != icon)
    if count > 0:
        return replace(presence, marks=(*others, Mark(icon, min(count, MOST_MARKS))))
    return replace(presence, marks=others, snooping=tuple(each for each in presence.snooping if each != icon))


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
    for placer in [each for each in fight.encounter.unseen.values() if placed_marks(each, icon)]:
        put_seen_or_not(fight, replace(placer, matrix=_with_marks(placer.matrix, icon, 0)))
