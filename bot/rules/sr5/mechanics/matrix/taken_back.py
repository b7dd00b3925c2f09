"""What a permanent complex form takes back if it is dropped too soon."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.model.record import Note
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.monitors import follow_monitors
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import matrix_boxes


def _shift_overwatch(fight: Fight, who: Combatant, points: int) -> None:
    """A score that this brings to 40 converges with their next Matrix action, or as the round ends."""
    score = max(who.matrix.overwatch + points, 0)
    fight.change(who.id, matrix=replace(who.matrix, overwatch=score))
    said = f"{who.name}'s Overwatch Score is {score} again."
    fight.entries.append(Note("", secret=said, detail=True, folded=fight.in_exchange))


def _reopen_damage(fight: Fight, who: Combatant, healed: int) -> None:
    boxes = min(who.matrix.own.boxes + healed, matrix_boxes(who))
    fight.change(who.id, matrix=replace(who.matrix, own=replace(who.matrix.own, boxes=boxes)))
    is_destroyed = boxes == matrix_boxes(who)
    fight.note(f"{who.name}'s damage comes back{', and destroys it' if is_destroyed else ''}.", tone="bad")
    if is_destroyed:
        fight.change(who.id, physical=who.physical_boxes)
        follow_monitors(fight, who)


# By the id of the form's effect. Each is given that effect's bearer and its power.
TAKEN_BACK: dict[str, Callable[[Fight, Combatant, int], None]] = {
    "cleaned": _shift_overwatch,
    "tattled": lambda fight, who, points: _shift_overwatch(fight, who, -points),
    "stitched": _reopen_damage,
}
