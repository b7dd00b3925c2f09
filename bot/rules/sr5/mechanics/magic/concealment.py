"""What the Concealment power costs whoever looks for its subjects."""

from collections.abc import Iterable

from bot.model.terms import Term
from bot.rules.sr5.state.combatant import Combatant


def concealment_of(sought: Iterable[Combatant]) -> Term:
    """What it costs to perceive the best hidden of these."""
    effects = (each for who in sought for each in who.effects if each.id == "concealed")
    return Term("Concealment", -max((each.power for each in effects), default=0))
