"""A caster moves whoever is under their Levitate."""

import math

from bot.errors import Refusal
from bot.model.requests import Move
from bot.model.wording import listed
from bot.rules.common.on_the_map.moving import (
    Allowance,
    move_text,
    note_surroundings,
    plan_move,
    read_way,
    require_known,
)
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.aiming import require_sight
from bot.rules.sr5.mechanics.clouds import pass_through
from bot.rules.sr5.mechanics.magic.spell_barriers import short_of_barriers
from bot.rules.sr5.mechanics.movement import leave_position
from bot.rules.sr5.mechanics.travel import put_on
from bot.rules.sr5.mechanics.vehicles.aboard import vehicle_around
from bot.rules.sr5.state.combatant import Combatant

LIFTED = ("levitating", "held-aloft")
SOME_METRES = (1, 2, 3, 4, 5, 6, 8, 10, 12)


def ways(fight: Fight, caster: Combatant) -> list[str]:
    """The values to offer. Any square can be typed."""
    if not fight.encounter.square_of(caster.id):
        return [f"{each} m" for each in SOME_METRES]
    names = [each.name for each in fight.everyone if each.is_up and fight.encounter.square_of(each.id)]
    return [f"{way} {name}" for name in names for way in ("toward", "away from")]


def move_levitated(context: ActContext) -> None:
    """The spell's metres are for the round, whether the subject or the caster uses them."""
    fight, caster, subject = context.fight, context.actor, _subject(context)
    if fight.encounter.hold_of(subject) or vehicle_around(fight.encounter, subject):
        fight.forbid(f"{subject.name} is in a hold or a vehicle, and Levitate cannot pull them out.")
    left = max(force_on(subject, caster) - subject.this_turn.moved, 0)
    if not left:
        fight.forbid(f"Levitate can move {subject.name} no farther this round.")
    if fight.encounter.square_of(subject.id):
        metres = _across_the_map(context, subject, left)
    else:
        metres = context.metres() or 0
        if not metres:
            raise Refusal(f"Say how far to move {subject.name}, as in value:3.")
        if metres > left:
            reason = f"Levitate cannot move {subject.name} {metres} m more this round."
            fight.forbid(reason, secret=f"{left} m are left.", about=caster)
        context.did(f"moves {subject.name} {metres} m through the air")
    fight.change_this_turn(subject.id, moved=subject.this_turn.moved + metres)
    leave_position(fight, subject.id, metres)


def force_on(subject: Combatant, caster: Combatant) -> int:
    forces = (each.force for each in subject.effects if each.id in LIFTED and each.source == caster.id)
    return max(forces, default=0)


def _subject(context: ActContext) -> Combatant:
    caster = context.actor
    lifted = [each for each in context.targets or context.fight.everyone if force_on(each, caster)]
    if len(context.targets) > 1:
        raise Refusal(f"{context.row.name} moves one target at a time.")
    if not lifted:
        raise Refusal(f"{context.subject.name} is not under {caster.name}'s Levitate.")
    if len(lifted) > 1:
        raise Refusal(f"Say whom with target: {listed((each.name for each in lifted), 'or')}.")
    return lifted[0]


def _across_the_map(context: ActContext, subject: Combatant, left: int) -> int:
    fight, caster = context.fight, context.actor
    request = _way(context.declared.value or "")
    if other := request.toward or request.away:
        require_known(fight, caster, find_combatant(fight.encounter, other), "Name a square instead.")
    require_sight(fight, caster.id, fight.encounter.square_of(subject.id), subject.name, None)
    try:
        path = plan_move(fight, subject, request, Allowance(left, left))
    except Refusal as refusal:
        # Its button would be a move of the subject's own.
        raise Refusal(refusal.text) from None
    path = short_of_barriers(fight, subject.id, path, interrupting=False)
    require_sight(fight, caster.id, path.end, str(path.end), None)
    metres = math.ceil(path.metres)
    fight.verdict(move_text(fight.encounter, subject, f"floats {metres} m", path.end))
    put_on(fight, subject.id, path.end)
    pass_through(fight, subject.id, tuple(path.squares))
    note_surroundings(fight, subject, path.squares[0])
    return metres


def _way(typed: str) -> Move:
    move = read_way(typed.strip())
    if move is None or typed.strip()[0].isdigit():
        raise Refusal('Say where, as in value:C4, value:"toward Sam" or value:"away from Sam".')
    return move
