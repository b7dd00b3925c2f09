"""The only ways in which an Overwatch Score is shown to anyone but the GM."""

from bot.model.record import Note, Report
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.overwatch import CONVERGENCE, TOLD, is_watched
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Exchange
from bot.rules.sr5.state.matrix import running_programs


def is_monitored(fight: Fight, who: Combatant) -> bool:
    """Whether a Baby Monitor tells the caller."""
    has_one = any(each.shows_overwatch for each in running_programs(who))
    return has_one and is_watched(who) and fight.caller.controls(who.player)


def overwatch_notes(fight: Fight, who: Combatant) -> list[Note]:
    """For a private card."""
    if is_monitored(fight, who) or (fight.caller.is_gm and who.matrix.watched is not None):
        return [Note(f"Overwatch Score {who.matrix.overwatch} of {CONVERGENCE}.")]
    return []


def told_in_private(fight: Fight, exchange: Exchange) -> list[Report]:
    """What the actor's player learns from a Matrix action."""
    if exchange.strikes or exchange.actors[0] not in fight:
        return []
    who = fight[exchange.actors[0]]
    notes = overwatch_notes(fight, who) if is_monitored(fight, who) and exchange.rolls else []
    found = exchange.answers.get(TOLD)
    if found and fight.caller.controls(who.player):
        notes.insert(0, Note(f"Before that roll, the Overwatch Score was {found[0]}."))
    return [Report(title=f"For {who.name} alone", entries=tuple(notes), private=True)] if notes else []
