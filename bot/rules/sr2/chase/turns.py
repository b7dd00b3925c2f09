"""Moving the chase on, the Double Back clock, and the buttons of its cards."""

import re

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.model.chase_requests import Bid, MakeManeuver
from bot.model.record import Entry, Form, FormField, Note, Offer
from bot.model.requests import Press
from bot.rules.common.panels.acting import actions_opener
from bot.rules.common.panels.few import CARD_CONTROLS, first_few
from bot.rules.common.prompts import ANSWER, read_answer
from bot.rules.common.roster import require_control
from bot.rules.common.turn_order import require_may_move_on
from bot.rules.sr2.chase import bids, contests, maneuvers
from bot.rules.sr2.chase.choices import legal_maneuvers
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import CLOCK_PHASES, LONG, THIS_TURN, Vehicle
from bot.rules.sr2.chase.tracker import BID, bid_offers, road_picture, turn_row
from bot.rules.sr2.phase_cards import END_TURN, announce_phase, phase_card
from bot.rules.sr2.phases import begin_phase, check_phase, end_phase, open_turn, roll_initiative
from bot.rules.sr2.rows import MANEUVERS

MANEUVER = "maneuver"


def next_phase(road: Road) -> None:
    road.require_both_sides()
    require_may_move_on(road.encounter, road.caller, road.next_command)
    move_on(road)


def move_on(road: Road) -> None:
    contests.settle(road)
    end_phase(road)
    hand_on(road)


def hand_on(road: Road) -> None:
    _count_down(road)
    if not road.encounter.pursuers:
        if road.entries:
            road.report(str(road.encounter.turn))
        return
    offers: list[Offer] = []
    scene: list[Entry] = []
    if driver := begin_phase(road):
        legal = [
            Offer(row.name, Press("chase", MANEUVER, road.encounter.turn.id, row.id), (driver.name,))
            for row in legal_maneuvers(road.encounter, driver)
        ]
        # Actions… and End turn take their places, and so may Bid.
        room = CARD_CONTROLS - 2 - len(bid_offers(road.encounter))
        offers = [*first_few(legal, room), actions_opener(driver.id, road.scope)]
        scene.append(road_picture(road.encounter))
    if road.encounter.bids and len(road.encounter.yet_to_act) == 1:
        scene.append(Note("Bids for the next round must be in before this round ends.", tone="waiting"))
    offers, actor = [*offers, *bid_offers(road.encounter)], road.actor
    card = phase_card(road, actor, offers, turn_row(road, actor), "1 maneuver") if actor else None
    announce_phase(road, card, scene)


def _count_down(road: Road) -> None:
    """To the next driver's phase, or past it if the Double Back clock puts them out first."""
    while road.encounter.pursuers:
        phases = 0
        if not road.encounter.turn.number or not road.encounter.yet_to_act:
            phases = road.encounter.turn.phase
            _begin_turn(road)
        if not road.encounter.yet_to_act:
            return
        turn, next_up = road.encounter.turn, road.encounter.yet_to_act[0]
        phase = next_up.score or 0
        road.update(turn=replace(turn, phase=phase))
        _run_clocks(road, phases + max(turn.phase - phase, 0), next_up.id)
        if road[next_up.id].can_act:
            return


def _begin_turn(road: Road) -> None:
    open_turn(road)
    for vehicle in road.everyone:
        road.change(vehicle.id, has_sprinted=False, crashed=max(vehicle.crashed - 1, 0))
    if road.encounter.bids:
        bids.reveal(road)
        road.report(f"Speeds for round {road.encounter.turn.number}")
    if road.encounter.pursuers:
        roll_initiative(road, [each.id for each in road.everyone if each.crashed != THIS_TURN])


def _run_clocks(road: Road, phases: int, next_up: int) -> None:
    for pursuer in road.encounter.pursuers:
        if pursuer.wrong_way is None:
            continue
        wrong_way = replace(pursuer.wrong_way, phases=pursuer.wrong_way.phases + phases)
        # Acting on the tenth phase is still within ten phases.
        allowed = CLOCK_PHASES + (pursuer.id == next_up)
        stage = pursuer.range
        while wrong_way.phases >= allowed:
            stage = stage + 1 if wrong_way.receding else max(stage, LONG)
            wrong_way = replace(wrong_way, phases=wrong_way.phases - CLOCK_PHASES, receding=True)
        road.change(pursuer.id, wrong_way=wrong_way)
        if stage != pursuer.range:
            road.note(f"{pursuer.name} has still not turned about.")
            road.place(pursuer.id, stage)


def press(road: Road, pressed: Press) -> None:
    if pressed.verb == ANSWER:
        prompt, (choice,) = read_answer(road.encounter, pressed, road.caller)
        contests.answer(road, {prompt: choice}, replaces=True)
    elif pressed.verb == maneuvers.PASSING_FORCE:
        if pressed.ref not in road or not road[pressed.ref].may_force_in_passing:
            raise Stale("The two have passed each other already.")
        maneuvers.maneuver(road, MakeManeuver(maneuver="force", actor=road[pressed.ref].name))
    elif pressed.verb == BID:
        _bid(road, pressed)
    else:
        check_phase(road, pressed)
        if pressed.verb == END_TURN:
            next_phase(road)
        elif road.actor and not road.actor.actions:
            _maneuver(road, road.actor, pressed)
        else:
            raise Stale("This turn's maneuver is made. Press End turn, or type /chase maneuver for another.")


def _maneuver(road: Road, driver: Vehicle, pressed: Press) -> None:
    """A rigger is first asked how much Control Pool to add."""
    require_control(road.caller, driver)
    row, most = MANEUVERS[pressed.option], driver.spare_dice
    if most and row.tested and not pressed.fields:
        road.form = Form(row.name, pressed, (FormField("pool-dice", f"Control Pool dice, 0 to {most}", "0"),))
    else:
        request = MakeManeuver(maneuver=row.id, actor=driver.name, pool_dice=_number(pressed, "pool-dice"))
        maneuvers.maneuver(road, request)


def _bid(road: Road, pressed: Press) -> None:
    if not pressed.fields:
        own = [each for each in road.everyone if each.can_act and road.caller.controls(each.player)]
        vehicle = min(
            own or road.drivers(None), key=lambda each: (each.bid is not None, each.player is not None)
        )
        fields = (
            FormField("speed", "Speed, in metres a round", str(min(vehicle.cruising, vehicle.highest_bid))),
            FormField("as", "Vehicle", pressed.actor or vehicle.name),
        )
        road.form = Form("Bid for the next round", replace(pressed, actor=None), fields)
    else:
        bids.bid(road, Bid(speed=_number(pressed, "speed"), actor=pressed.fields.get("as")))


def _number(pressed: Press, key: str) -> int:
    typed = pressed.fields.get(key, "0").strip()
    if not re.fullmatch("[0-9]{1,4}", typed):
        raise Refusal(f"{key} is a whole number, such as 0 or 60.")
    return int(typed)
