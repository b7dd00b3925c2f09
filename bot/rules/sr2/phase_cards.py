"""Whose phase it is: on a card, on the tracker and in JSON."""

from collections.abc import Sequence
from typing import Any, Literal

from bot.model.record import Entry, Offer, Report, Row, Verdict
from bot.model.requests import Press
from bot.rules.common.turn_order import tracker_report, turn_entries
from bot.rules.sr2.contender import P
from bot.rules.sr2.working_copy import PhasedWorkingCopy

END_TURN = "end"


def announce_phase(
    working: PhasedWorkingCopy[Any, P], card: Report | None, scene: Sequence[Entry] = ()
) -> None:
    """Post the turn card, below what has happened as the turn began. There is none if nobody can act."""
    news = tuple(working.entries)
    working.entries += scene
    if card is None:
        working.note(f"Nobody is able to act. {working.next_command} starts another round.")
        working.report(str(working.encounter.turn))
        return
    working.entries += card.entries
    working.report(card.title, offers=card.offers, key=card.key, news=news, pings=card.pings)


def phase_card(
    working: PhasedWorkingCopy[Any, P],
    who: P,
    offers: Sequence[Offer],
    row: Row,
    actions: str,
    held: Sequence[Entry] = (),
) -> Report:
    later = [each for each in working.encounter.yet_to_act if each.id != who.id]
    pool = f"{who.pool_name} {who.pool_left}" if who.pool else ""
    return Report(
        title=str(working.encounter.turn),
        entries=(
            *held,
            Verdict(f"{who.name}'s turn"),
            *turn_entries(row, [pool, row.details], actions, later),
        ),
        offers=(*offers, end_turn_offer(working)),
        key=f"{working.scope} phase",
        pings=(who.player,) if who.player else (),
    )


def end_turn_offer(working: PhasedWorkingCopy[Any, P], label: str = "End turn") -> Offer:
    return Offer(label, Press(working.scope, END_TURN, working.encounter.turn.id), style="primary")


def end_turn_for(working: PhasedWorkingCopy[Any, P], *ids: int) -> tuple[Offer, ...]:
    """The button for a card of theirs, if the phase belongs to one of them."""
    return (end_turn_offer(working),) if working.encounter.actor in ids else ()


def tracker_card(working: PhasedWorkingCopy[Any, P], entries: Sequence[Entry]) -> Report:
    turn = working.encounter.turn
    move_on = end_turn_offer(working, "Next turn" if turn.number else "Roll initiative")
    return tracker_report(working.encounter, str(turn), entries, move_on)


def place_of(working: PhasedWorkingCopy[Any, P], who: P) -> Literal["acting", "waiting", "done", "out"]:
    if not who.can_act:
        return "out"
    if who.id == working.encounter.actor:
        return "acting"
    return "done" if working.encounter.turn.number and (who.score or 0) <= 0 else "waiting"


def turn_json(working: PhasedWorkingCopy[Any, P]) -> dict[str, Any]:
    actor, turn = working.actor, working.encounter.turn
    return {
        "number": turn.number,
        "pass": actor.phases + 1 if actor else 0,
        "phase": turn.phase,
        "actor": actor.name if actor else None,
    }
