"""Making a maneuver: its test, then its effect or its Mishap."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.chase_requests import MakeManeuver
from bot.model.names import fold
from bot.model.record import Offer
from bot.model.requests import Press
from bot.model.terms import Pool, Term
from bot.rules.common.panels.acting import actions_opener
from bot.rules.common.panels.few import first_few
from bot.rules.common.roster import still_able
from bot.rules.sr2.chase import contests, legality
from bot.rules.sr2.chase.mishap import mishap
from bot.rules.sr2.chase.options import read_options
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import Contest, Vehicle
from bot.rules.sr2.chase.uncontested import EFFECTS, Success
from bot.rules.sr2.contender import SIMPLE_ACTIONS
from bot.rules.sr2.phase_cards import end_turn_for
from bot.rules.sr2.rolling import roll_test
from bot.rules.sr2.rows import MANEUVERS, SIZES, Maneuver
from bot.rules.sr2.spending import spend_actions, spend_pool

PASSING_FORCE = "passing"
MOST_FORCE_BUTTONS = 10
# Beside Actions… and End turn.
FORCE_BUTTONS_SHOWN = 2


def maneuver(road: Road, request: MakeManeuver) -> None:
    drivers = road.drivers(request.actor)
    for driver in still_able(drivers):
        if road.encounter.contest and len(drivers) > 1:
            raise Refusal(
                f"Each of those waits for an answer. Make them one at a time, as in as:{driver.name}."
            )
        _make(road, road[driver.id], request)


def _make(road: Road, driver: Vehicle, request: MakeManeuver) -> None:
    either = fold(request.maneuver) == "pursueflee"
    row = MANEUVERS[legality.SPRINTS[driver.is_quarry]] if either else MANEUVERS.find(request.maneuver)
    options = read_options(row, request)
    opponents = legality.check(road, driver, row, request.target)
    title, successes = f"{driver.name} · {row.name}", 0
    _pay(road, driver, row)
    road.change(driver.id, last_maneuver=row.id, last_pool_dice=request.pool_dice)
    if row.tested:
        tn = maneuver_tn(road, row, driver, opponents, request.modifier)
        dice = driver.stat("skill") + spend_pool(road, driver.id, request.pool_dice, driver.stat("skill"))
        victim = opponents[0] if row.id == "force" else None
        successes = roll_test(
            road, driver, "maneuver", dice, tn, row.name, request.threshold, tn_from=victim
        ).scored
    if row.id == "brake-hard":
        contests.cap_bid(road, driver.id)
    if row.tested and successes < (request.threshold or 1):
        road.verdict(f"{driver.name} fails the {row.name}", "warning")
        mishap(road, driver.id, Term(row.name, row.mishap), Term("modifier", request.mishap_modifier))
    elif row.id in legality.CONTESTED:
        contest = Contest(
            id=road.context.ids.next(),
            title=title,
            maneuver=row.id,
            actor=driver.id,
            successes=successes,
            opponents=tuple(each.id for each in opponents),
            mishap_modifier=request.mishap_modifier,
            block_modifier=options.blockers,
        )
        contests.begin(road, contest)
        return
    else:
        EFFECTS[row.id](road, Success(row, road[driver.id], opponents, successes, options))
    offers = list(_passing_forces(road)) if row.id == "double-back" and driver.is_quarry else []
    if len(offers) > FORCE_BUTTONS_SHOWN:
        offers = [*first_few(offers, FORCE_BUTTONS_SHOWN), actions_opener(offers[-1].press.ref, road.scope)]
    road.report(title, offers=(*offers, *end_turn_for(road, driver.id)))


def maneuver_tn(road: Road, row: Maneuver, driver: Vehicle, opponents: list[Vehicle], modifier: int) -> Pool:
    return road.driving_tn(driver).plus(*_own_terms(row, driver, opponents), Term("modifier", modifier))


def _pay(road: Road, driver: Vehicle, row: Maneuver) -> None:
    """A maneuver takes the whole phase. A Force in passing, made out of turn, takes none."""
    in_passing = row.id == "force" and driver.may_force_in_passing
    if in_passing and driver.wrong_way:
        road.change(driver.id, wrong_way=replace(driver.wrong_way, has_forced=True))
    if not in_passing or road.encounter.actor == driver.id:
        spend_actions(road, driver.id, SIMPLE_ACTIONS)
    if row.id in legality.SPRINTS:
        road.change(driver.id, has_sprinted=True)
    if driver.from_fight.driver:
        road.maneuvered.append(driver.from_fight.driver)


def _passing_forces(road: Road) -> Iterator[Offer]:
    passing = [each for each in road.encounter.pursuers if each.may_force_in_passing]
    for each in passing[:MOST_FORCE_BUTTONS]:
        label = "Force as they pass" + (f": {each.name}" if len(passing) > 1 else "")
        yield Offer(label, Press("chase", PASSING_FORCE, each.id), (each.name,), "danger")


def _own_terms(row: Maneuver, driver: Vehicle, opponents: list[Vehicle]) -> tuple[Term, ...]:
    if row.id == "force":
        return contests.force_terms(driver, opponents[0])
    return (Term(driver.size, SIZES[driver.size].passing),) if row.id == "pass" else ()
