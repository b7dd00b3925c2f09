"""A chase as the resolver sees it."""

from typing import Any

from msgspec.structs import replace

from bot.model import chase_requests
from bot.model.choices import Choice, Typing
from bot.model.encounter import BaseEncounter
from bot.model.people import Caller
from bot.model.record import Report, Row
from bot.model.requests import Acting, Press, Request, SettlePrompts
from bot.model.step import Context
from bot.rules.common.chase import ChaseStep
from bot.rules.common.handlers import PRESS, Handler, Handlers
from bot.rules.common.panels.pages import Chosen, answer
from bot.rules.sr2.chase import bids, choices, contests, maneuvers, roster, tracker, turns
from bot.rules.sr2.chase.panel import PAGES
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import Chase
from bot.rules.sr2.phases import phase_ends_itself
from bot.rules.sr2.rows import CHASE_NAME

_HANDLERS: dict[type[Request], Handler[Road]] = {
    chase_requests.StartChase: Handler(roster.start, takes="terrain range bids"),
    chase_requests.AddVehicle: Handler(roster.add, takes="side vehicle stats player riders range count"),
    chase_requests.SetChase: Handler(roster.change, takes="name stats player riders range terrain bids"),
    chase_requests.RemoveVehicle: Handler(roster.remove),
    chase_requests.Bid: Handler(bids.bid, takes="actor"),
    chase_requests.MakeManeuver: Handler(
        maneuvers.maneuver,
        takes="actor modifier force switches target pool_dice stages threshold mishap_modifier",
    ),
    chase_requests.NextChasePhase: Handler(lambda road, _: turns.next_phase(road)),
    SettlePrompts: Handler(lambda road, request: contests.settle(road, request.prompts)),
    Press: Handler(turns.press, takes=PRESS),
}
HANDLERS = Handlers(CHASE_NAME, _HANDLERS)


class Shadowrun2Chase:
    name = CHASE_NAME

    def start(self) -> Chase:
        return Chase()

    def resolve(
        self, chase: Chase, fight: BaseEncounter[Any] | None, request: Request, context: Context
    ) -> ChaseStep[Chase]:
        road = Road(chase, context, fight)
        road.force = isinstance(request, Acting) and request.force
        HANDLERS.play(road, request)
        # A bid's card is private, and must not carry the next phase with it.
        if road.encounter != chase and not road.reports[-1].private and phase_ends_itself(road):
            turns.move_on(road)
        return road.step()

    def is_over(self, chase: Chase) -> bool:
        return chase.quarry is not None and len(chase.combatants) > 1 and not chase.pursuers

    def last_card(self, chase: Chase) -> Report:
        rows = (each for each in tracker.tracker(Road.looking_at(chase)).entries if isinstance(each, Row))
        final = tuple(
            replace(row, score="", effects=(), details="", place="out" if row.place == "out" else "waiting")
            for row in rows
        )
        if chase.quarry and self.is_over(chase):
            fate = "escapes" if chase.quarry.can_drive else "is stranded, with nobody in pursuit"
            return Report(title=f"{chase.quarry.name} {fate}. The chase is over", entries=final, tone="good")
        return Report(title="The chase is over", entries=final)

    def choices(
        self, chase: Chase, fight: BaseEncounter[Any] | None, typing: Typing, caller: Caller
    ) -> list[Choice]:
        road = Road.looking_at(chase, caller)
        road.fight = fight
        return choices.choices(road, typing)

    def panel(self, chase: Chase, press: Press, context: Context) -> Report | Chosen:
        return answer(PAGES, Road(chase, context), press)

    def tracker(self, chase: Chase) -> Report:
        return tracker.tracker(Road.looking_at(chase))

    def waiting(self, chase: Chase) -> list[Report]:
        return [contests.waiting_card(Road.looking_at(chase), chase.contest)] if chase.contest else []

    def snapshot(self, chase: Chase, *, alone: bool) -> dict[str, Any]:
        return tracker.snapshot(Road.looking_at(chase), alone=alone)


CHASE_RULES = Shadowrun2Chase()
