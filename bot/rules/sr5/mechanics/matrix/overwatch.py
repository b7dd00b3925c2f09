"""The Overwatch Score and convergence. The score is the GM's secret, even from its own player."""

from bot.model.record import Note
from bot.model.terms import Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE
from bot.rules.sr5.mechanics.matrix.damage import matrix_damage, reboot
from bot.rules.sr5.mechanics.matrix.icons import change_presence, why_dark
from bot.rules.sr5.mechanics.matrix.marks import set_marks
from bot.rules.sr5.mechanics.matrix.unseen_hosts import show_host
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.hosts import host_of
from bot.rules.sr5.state.matrix import MOST_MARKS, Icon

CONVERGENCE, CONVERGENCE_DV = 40, 12
# The answer in which an exchange keeps the score that Check Overwatch Score has found.
TOLD = "overwatch"
GROWTH_TURNS, GROWTH_DICE = 15 * TURNS_A_MINUTE, 2


def is_watched(who: Combatant) -> bool:
    return not (who.traits.lawful or who.stat("spider"))


def raise_overwatch(fight: Fight, combatant_id: int, points: int, cause: str = "") -> None:
    """Even no points start its clock. Call `converge_if_due` once the action's own dice are rolled."""
    who = fight[combatant_id]
    if not is_watched(who):
        return
    score = max(who.matrix.overwatch + points, 0)
    change_presence(fight, who.id, overwatch=score, watched=who.matrix.watched or 0)
    said = f"{who.name}'s Overwatch Score is {score} ({points:+}{cause})."
    fight.entries.append(Note("", secret=said, detail=True, folded=fight.in_exchange))


def converge_if_due(fight: Fight, combatant_id: int, key: str = "convergence") -> None:
    who = fight[combatant_id]
    if who.matrix.overwatch < CONVERGENCE:
        return
    if not who.unseen:
        show_host(fight, who.matrix.host)
    if host := host_of(fight.encounter, who):
        _converge_in_host(fight, who, host)
        return
    fight.verdict(f"Convergence: the grid finds {who.name}, and reports where they are", "bad")
    matrix_damage(fight, f"{key} {who.id}", Icon(who.id), [Term("convergence", CONVERGENCE_DV)])
    reboot(fight, f"{key} {who.id}", Icon(who.id), stays_off=bool(fight.encounter.turn.number))
    fight.note(f"{who.name} is forced to reboot, and loses every mark.")


def _converge_in_host(fight: Fight, who: Combatant, host: Combatant) -> None:
    if who.matrix.converged:
        return
    change_presence(fight, who.id, converged=True)
    change_presence(fight, host.id, alerted=True)
    set_marks(fight, host.id, Icon(who.id), MOST_MARKS)
    fight.verdict(f"Convergence: {host.name} gets 3 marks on {who.name}, and is alerted", "bad")
    fight.note(f"The grid waits outside. It strikes if {who.name} leaves the host without rebooting.")


def pass_matrix_time(fight: Fight, combatant_id: int, turns: int) -> None:
    """2d6 for each 15 minutes since the score began."""
    watched = fight[combatant_id].matrix.watched
    if (
        watched is None
        or fight[combatant_id].has("static-veil")
        or why_dark(fight.encounter, Icon(combatant_id))
    ):
        return
    spans, left = divmod(watched + turns, GROWTH_TURNS)
    change_presence(fight, combatant_id, watched=left)
    for span in range(spans):
        if fight[combatant_id].matrix.overwatch >= CONVERGENCE:
            break
        points = _secret_dice(fight, f"overwatch {combatant_id} {span}")
        raise_overwatch(fight, combatant_id, points, " for 15 minutes")
    converge_if_due(fight, combatant_id)


def _secret_dice(fight: Fight, key: str) -> int:
    """Even a veiled roll shows its total, so this makes none. An exchange keeps the sum as an answer."""
    if fight.in_exchange and (kept := fight.answered(key)):
        return int(kept[0])
    points = sum(fight.context.dice.draw(GROWTH_DICE))
    if fight.in_exchange:
        fight.answer(key, [str(points)])
    return points


def overwatch_as_round_ends(fight: Fight, combatant_id: int) -> None:
    """Growth alone is told to the GM apart, since a card with nothing on it would give it away."""
    earlier, fight.entries = fight.entries, []
    pass_matrix_time(fight, combatant_id, 1)
    if fight.entries and fight[combatant_id].matrix.watched is not None:
        fight.report("Overwatch", private=True, to_gm=True)
    fight.entries = earlier + fight.entries
