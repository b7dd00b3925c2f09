"""A chase as the resolver sees it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.model import chase_requests
from bot.model.record import Report, Row
from bot.model.requests import Press, Request, SettlePrompts
from bot.rules.sr2.chase import bids, contests, maneuvers, roster, tracker, turns
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import Chase

HANDLERS: dict[type[Request], Callable[[Road, Any], None]] = {
    chase_requests.StartChase: roster.start,
    chase_requests.AddVehicle: roster.add,
    chase_requests.SetChase: roster.change,
    chase_requests.RemoveVehicle: roster.remove,
    chase_requests.Bid: bids.bid,
    chase_requests.MakeManeuver: maneuvers.maneuver,
    chase_requests.NextChasePhase: lambda road, _: turns.next_phase(road),
    SettlePrompts: lambda road, request: contests.settle(road, request.prompts),
    Press: turns.press,
}


def play(road: Road, request: Request) -> None:
    before = road.encounter
    HANDLERS[type(request)](road, request)
    # A bid's card is private, and must not carry the next phase with it.
    if road.encounter != before and not road.reports[-1].private and road.phase_ends_itself:
        turns.move_on(road)


def has_escaped(chase: Chase) -> bool:
    return chase.quarry is not None and len(chase.combatants) > 1 and not chase.pursuers


def waiting(chase: Chase) -> list[Report]:
    return [contests.waiting_card(Road.looking_at(chase), chase.contest)] if chase.contest else []


def last_card(chase: Chase) -> Report:
    rows = (each for each in tracker.tracker(Road.looking_at(chase)).entries if isinstance(each, Row))
    final = tuple(
        replace(row, score="", effects=(), details="", place="out" if row.place == "out" else "waiting")
        for row in rows
    )
    if chase.quarry and has_escaped(chase):
        fate = "escapes" if chase.quarry.can_drive else "is stranded, with nobody in pursuit"
        return Report(title=f"{chase.quarry.name} {fate}. The chase is over", entries=final, tone="good")
    return Report(title="The chase is over", entries=final)
