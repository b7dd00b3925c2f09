"""Who has spotted whom in the Matrix."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import put_seen_or_not
from bot.rules.sr5.mechanics.matrix.icons import change_presence, owner_of
from bot.rules.sr5.mechanics.matrix.marks import marks_on
from bot.rules.sr5.mechanics.matrix.noise import NEAR_METRES, metres_between
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import host_behind, speaker_for
from bot.rules.sr5.state.matrix import Icon


def is_hiding(encounter: Encounter, icon: Icon, viewer: Combatant) -> bool:
    who = encounter.combatants[icon.who]
    return bool(who.stat("silent")) or speaker_for(encounter, viewer).id in who.matrix.hidden_from


def is_far(encounter: Encounter, icon: Icon, viewer: Combatant, metres: float | None = None) -> bool:
    """Too far to be spotted at once. A host and IC have no place, and all that is in one host is near."""
    who = encounter.combatants[icon.who]
    if any(each.traits.runs_ic or each.traits.is_ic for each in (viewer, who)):
        return False
    master = host_behind(encounter, who, icon.device)
    if viewer.matrix.host and viewer.matrix.host in (who.matrix.host, master and master.id):
        return False
    return (metres_between(encounter, viewer, who) if metres is None else metres) > NEAR_METRES


def spots(encounter: Encounter, viewer: Combatant, icon: Icon, metres: float | None = None) -> bool:
    """Allies know where to look, and a mark cannot be shaken off. `metres` is a distance given just now."""
    who, viewer = encounter.combatants[icon.who], speaker_for(encounter, viewer)
    if marks_on(encounter, viewer, icon) or viewer.id in who.matrix.spotted_by:
        return True
    are_allies = owner_of(encounter, icon).team == viewer.team and (viewer.player or viewer.side)
    if (are_allies or who.id in viewer.matrix.found_unseen) and viewer.id not in who.matrix.hidden_from:
        return True
    if is_hiding(encounter, icon, viewer):
        return False
    # What was in view is not lost by saying how far away it is.
    is_near = not (is_far(encounter, icon, viewer) and is_far(encounter, icon, viewer, metres))
    return is_near or who.id in viewer.matrix.in_view


def keep_in_view(fight: Fight, viewer_id: int, icon: Icon) -> None:
    """It is the viewer who remembers, so that an unseen one changes nobody seen."""
    viewer = fight[viewer_id]
    if icon.who not in viewer.matrix.in_view and is_far(fight.encounter, icon, viewer):
        change_presence(fight, viewer_id, in_view=(*viewer.matrix.in_view, icon.who))


def set_spotted(fight: Fight, viewer_id: int, combatant_id: int, *, is_spotted: bool) -> None:
    presence, viewer_id = fight[combatant_id].matrix, speaker_for(fight.encounter, fight[viewer_id]).id
    spotted_by = tuple(each for each in presence.spotted_by if each != viewer_id)
    hidden_from = tuple(each for each in presence.hidden_from if each != viewer_id)
    viewer = fight[viewer_id]
    if is_spotted and viewer.unseen and hidden_from == presence.hidden_from:
        # A change to anyone seen would give the viewer away.
        found = dict.fromkeys((*viewer.matrix.found_unseen, combatant_id))
        change_presence(fight, viewer_id, found_unseen=tuple(found))
    elif is_spotted:
        change_presence(fight, combatant_id, spotted_by=(*spotted_by, viewer_id), hidden_from=hidden_from)
    else:
        change_presence(fight, combatant_id, spotted_by=spotted_by, hidden_from=(*hidden_from, viewer_id))


def lose_all_watchers(fight: Fight, combatant_id: int) -> None:
    """Whoever had found them in their silence must look again."""
    change_presence(fight, combatant_id, spotted_by=())
    for viewer in fight.encounter.with_unseen().combatants.values():
        if combatant_id in viewer.matrix.found_unseen:
            found = tuple(each for each in viewer.matrix.found_unseen if each != combatant_id)
            put_seen_or_not(fight, replace(viewer, matrix=replace(viewer.matrix, found_unseen=found)))
