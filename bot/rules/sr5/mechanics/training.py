"""Martial-art training, and the Lucky Move that stands in for it."""

from bot.errors import Refusal
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import once_a_turn
from bot.rules.sr5.rows.actions import EDGE_USES
from bot.rules.sr5.rows.base import Restricted
from bot.rules.sr5.state.combatant import Combatant

LUCKY_MOVE = EDGE_USES["lucky-move"]


class NeedsLuckyMove(Refusal):
    """They lack the training, and could pay for a Lucky Move instead."""

    def __init__(self, text: str, actor: str) -> None:
        super().__init__(text)
        self.actor = actor


def is_trained(who: Combatant, row: Restricted) -> bool:
    return not row.technique or row.is_among(who.abilities.techniques)


def has_declared_luck(who: Combatant) -> bool:
    """Whether a Lucky Move was declared ahead with /edge, and can be paid for."""
    return "lucky-move" in who.declared_edge and can_be_lucky(who)


def can_be_lucky(who: Combatant) -> bool:
    return who.edge_left > 0 and not LUCKY_MOVE.is_among(who.this_turn.used)


def lucky_move(fight: Fight, combatant_id: int) -> None:
    fight.take_declared_edge(combatant_id, "lucky-move")
    once_a_turn(fight, combatant_id, LUCKY_MOVE)
    fight.spend_edge(combatant_id, LUCKY_MOVE)


def require_training(fight: Fight, combatant_id: int, row: Restricted, switches: tuple[str, ...]) -> None:
    """Training, or else a Lucky Move, which the refusal offers as a button."""
    who = fight[combatant_id]
    if is_trained(who, row):
        return
    if "lucky-move" in switches or "lucky-move" in who.declared_edge:
        lucky_move(fight, who.id)
        return
    reason = (
        f"{row.name} needs martial-art training (techniques={row.id}) or a Lucky Move "
        f"(with:lucky move), and {who.name} has no training."
    )
    if fight.force:
        fight.forbid(reason)
    elif can_be_lucky(who) and fight.in_exchange:
        raise NeedsLuckyMove(reason, who.name)
    else:
        raise Refusal(f"{reason} Lucky Move takes 1 Edge, once a round.")
