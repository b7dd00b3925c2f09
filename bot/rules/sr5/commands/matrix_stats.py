"""What follows in a fight from Matrix stats that are set by hand."""

from bot.rules.common.roster import require_control
from bot.rules.common.statline import Stats
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import follow_initiative
from bot.rules.sr5.mechanics.matrix.damage import follow_boxes
from bot.rules.sr5.mechanics.matrix.icons import change_presence
from bot.rules.sr5.mechanics.matrix.overwatch import converge_if_due
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.hosts import sharing_with
from bot.rules.sr5.state.matrix import Icon, interface_of


def _require_control_of_master(fight: Fight, before: Combatant, who: Combatant) -> None:
    """Nobody slaves a device to someone else's deck."""
    if (master := who.matrix.own.master) and master != before.matrix.own.master:
        require_control(fight.caller, fight[master])


def follow_matrix_stats(fight: Fight, before: Combatant, line: Stats) -> None:
    who = fight[before.id]
    _require_control_of_master(fight, before, who)
    if interface_of(who) != interface_of(before) and "score" not in line.numbers:
        follow_initiative(fight, before)
    if who.matrix.own.boxes != before.matrix.own.boxes or "device-rating" in line.numbers:
        follow_boxes(fight, "set", Icon(who.id))
    if "marks" in line.texts:
        for each in sharing_with(fight.encounter, who):
            change_presence(fight, each.id, marks=who.matrix.marks)
    if who.matrix.converged and (who.matrix.host != before.matrix.host or "overwatch" in line.numbers):
        change_presence(fight, who.id, converged=False)
    converge_if_due(fight, who.id)
