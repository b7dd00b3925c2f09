"""Whose idle turn a deadline would end."""

from bot.model.durations import read_seconds
from bot.model.encounter import BaseCombatant
from bot.resolver.state import ChannelState
from bot.rules.common.settings import TURN_DEADLINE


def allowed_seconds(state: ChannelState) -> int | None:
    """None if no deadline is set. A fight and a chase share their settings."""
    play = state.encounter or state.chase
    if play is None or (allowed := TURN_DEADLINE.of(play)) == "off":
        return None
    return read_seconds(allowed)


def awaited(state: ChannelState) -> dict[str, BaseCombatant]:
    """The players' combatants who are up, by the kind of play. A turn that waits on a prompt is not idle."""
    if any(play.prompts for play in state.running):
        return {}
    plays = {"fight": state.encounter, "chase": state.chase}
    acting = {kind: play.combatants.get(play.actor) for kind, play in plays.items() if play and play.actor}
    return {kind: who for kind, who in acting.items() if who and who.player}
