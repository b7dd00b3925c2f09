"""Making a maneuver: its test, then its effect or its Mishap."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.chase_requests import MakeManeuver
from bot.model.names import counted, find, fold, split_list
from bot.model.record import Offer
from bot.model.requests import Press
from bot.model.terms import Pool, Term
from bot.rules.sr2.chase import contests, legality
from bot.rules.sr2.chase.mishap import mishap
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import CLOCK_PHASES, CLOSE, LOST, Contest, Vehicle, WrongWay
from bot.rules.sr2.contender import SIMPLE_ACTIONS, still_able
from bot.rules.sr2.rows import MANEUVERS, SIZES, TERRAINS, Maneuver
from bot.rules.sr2.success_test import chance_of_success

PASSING_FORCE = "passing"
MOST_FORCE_BUTTONS = 10
PERCEPTION_TN = 4
# The successes with which a pursuer sees a Quick Turn coming, and closes a first and a second stage.
ANTICIPATION = (3, 5)
SWITCHES = {"on foot": "jink", "perception": "quick-turn", "sensor": "quick-turn"}


@dataclass(frozen=True)
class Success:
    """A maneuver whose test is passed, or that needs none."""

    row: Maneuver
    driver: Vehicle
    opponents: list[Vehicle]
    successes: int
    stages: int | None
    switches: set[str]


def maneuver(road: Road, request: MakeManeuver) -> None:
    road.take(request)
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
    switches = _check_options(row, request)
    opponents = legality.check(road, driver, row, request.target)
    title, successes = f"{driver.name} · {row.name}", 0
    if row.id == "force" and driver.wrong_way and may_force_in_passing(driver):
        road.change(driver.id, wrong_way=replace(driver.wrong_way, has_forced=True))
    if not (row.id == "force" and may_force_in_passing(driver) and road.encounter.actor != driver.id):
        road.spend_actions(driver.id, SIMPLE_ACTIONS)
    if row.id in legality.SPRINTS:
        road.change(driver.id, has_sprinted=True)
    if row.tested:
        tn = road.driving_tn(driver).plus(
            *_own_terms(row, driver, opponents), Term("modifier", request.modifier)
        )
        dice = driver.stat("skill") + road.spend_pool(driver.id, request.pool_dice, driver.stat("skill"))
        successes = road.test(driver, "maneuver", dice, tn, row.name, request.threshold).scored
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
        )
        contests.begin(road, contest)
        return
    else:
        EFFECTS[row.id](road, Success(row, road[driver.id], opponents, successes, request.stages, switches))
    offers = list(_passing_forces(road)) if row.id == "double-back" and driver.is_quarry else []
    road.report(title, offers=(*offers, *road.end_turn_for(driver.id)))


def may_force_in_passing(pursuer: Vehicle) -> bool:
    """Once, as it goes by a quarry that has doubled back, and even out of turn."""
    return pursuer.wrong_way is not None and not pursuer.wrong_way.has_forced and pursuer.range == CLOSE


def _passing_forces(road: Road) -> Iterator[Offer]:
    passing = [each for each in road.encounter.pursuers if may_force_in_passing(each)]
    for each in passing[:MOST_FORCE_BUTTONS]:
        label = "Force as they pass" + (f": {each.name}" if len(passing) > 1 else "")
        yield Offer(label, Press("chase", PASSING_FORCE, each.id), (each.name,), "danger")


def _check_options(row: Maneuver, request: MakeManeuver) -> set[str]:
    if request.stages is not None and row.id not in legality.SPRINTS:
        raise Refusal("stages belongs to Pursue and Flee. Leave it out.")
    if request.threshold is not None and row.id != "trick":
        raise Refusal("threshold belongs to a Trick. Leave it out.")
    if request.pool_dice and not row.tested:
        raise Refusal(f"{row.name} makes no test, so it takes no pool-dice. Leave them out.")
    named, hint = (
        [(each, each) for each in SWITCHES],
        "Gear is a stat, as in /chase set stats:aural-masking=2.",
    )
    switches = {find(each, named, "chase switch", hint) for each in split_list(request.switches)}
    for each in switches:
        if SWITCHES[each] != row.id:
            raise Refusal(f"with:{each} belongs to {MANEUVERS[SWITCHES[each]].name}. Leave it out.")
    return switches


def _own_terms(row: Maneuver, driver: Vehicle, opponents: list[Vehicle]) -> tuple[Term, ...]:
    if row.id == "force":
        return contests.force_terms(driver, opponents[0])
    return (Term(driver.size, SIZES[driver.size].passing),) if row.id == "pass" else ()


def _sprint(road: Road, made: Success) -> None:
    earned = made.successes // 2
    stages = earned if made.stages is None else min(earned, made.stages)
    for pursuer in made.opponents if made.driver.is_quarry else [made.driver]:
        road.shift(pursuer.id, stages if made.row.id == "flee" else -stages)
    if stages < earned:
        road.note(f"{made.driver.name} takes {stages} of the {counted(earned, 'stage')} earned.", detail=True)
    elif not earned:
        road.note("It takes 2 successes to move a stage.", detail=True)


def _quick_turn(road: Road, made: Success) -> None:
    for pursuer in made.opponents:
        label, dice, tn = _spotting(road, made, pursuer)
        successes = road.test(pursuer, "test", dice, tn, label).scored
        if not successes:
            road.note(f"{pursuer.name} misses the turn.")
            road.place(pursuer.id, LOST)
            continue
        gained = sum(successes >= each for each in ANTICIPATION)
        road.note(f"{pursuer.name} {'sees the turn coming' if gained else 'keeps contact'}.")
        road.shift(pursuer.id, -gained)


def _spotting(road: Road, made: Success, pursuer: Vehicle) -> tuple[str, int, Pool]:
    terrain, quarry = TERRAINS[road.encounter.terrain], made.driver
    terms = (
        Term("Quick Turn", made.successes // 2),
        Term(f"{terrain.id} terrain", terrain.spotting),
        *pursuer.wound_terms,
    )
    by_eye = Pool((Term("", PERCEPTION_TN),)).plus(
        Term("Aural Masking", quarry.stat("aural-masking")), *terms
    )
    by_sensor = Pool((Term("Signature", quarry.stat("signature")),)).plus(*terms)
    perception = ("Perception", pursuer.stat("intelligence"), by_eye)
    sensor = ("Sensor", pursuer.stat("sensor") or pursuer.stat("intelligence"), by_sensor)
    if "sensor" in made.switches:
        return sensor
    if "perception" in made.switches or not pursuer.stat("sensor"):
        return perception
    return max(perception, sensor, key=lambda test: chance_of_success(test[1], test[2].total))


def _double_back(road: Road, made: Success) -> None:
    if not made.driver.is_quarry:
        _turn_round(road, made.driver, "follows suit")
        return
    for pursuer in road.encounter.pursuers:
        if pursuer.wrong_way:
            _turn_round(road, pursuer, "is heading the right way again")
        elif pursuer in made.opponents:
            road.change(pursuer.id, range=CLOSE, in_front=False, wrong_way=WrongWay())
            road.verdict(f"{made.driver.name} doubles back past {pursuer.name}, at close range", "good")
    if any(map(may_force_in_passing, road.encounter.pursuers)):
        road.note(
            f"Unless a pursuer turns within {CLOCK_PHASES} phases, by Double Back or Stop and Turn, its "
            "range becomes long. As they pass it may Force, or play chicken as a Trick."
        )


def _turn_round(road: Road, pursuer: Vehicle, how: str) -> None:
    road.change(pursuer.id, wrong_way=None)
    road.verdict(f"{pursuer.name} {how}, at {pursuer.stage} range", "good")


def _stop_and_turn(road: Road, made: Success) -> None:
    wrong_way = made.driver.wrong_way
    if wrong_way and not wrong_way.stopped:
        road.change(made.driver.id, wrong_way=replace(wrong_way, stopped=True))
        road.verdict(f"{made.driver.name} stops")
        road.note("A second Stop and Turn gets it going again. Until then the clock runs on.")
    else:
        _turn_round(road, made.driver, "turns and pulls away")


def _jink(road: Road, made: Success) -> None:
    on_foot = "on foot" in made.switches or made.driver.size == "foot"
    driver = road.change(made.driver.id, jink=made.successes, jinks_on_foot=on_foot)
    own = "a third less ground is covered" if on_foot else f"shots from it TN +{driver.jink_from}"
    road.verdict(f"{driver.name} jinks: shots at it are TN +{driver.jink_at}, and {own}", "good")
    road.note(f"It lasts until {driver.name}'s next phase.", detail=True)


EFFECTS: dict[str, Callable[[Road, Success], None]] = {
    "pursue": _sprint,
    "flee": _sprint,
    "quick-turn": _quick_turn,
    "double-back": _double_back,
    "stop-and-turn": _stop_and_turn,
    "jink": _jink,
    "trick": lambda road, made: road.verdict(f"{made.driver.name} pulls off the Trick", "good"),
    "drive": lambda road, made: road.verdict(f"{made.driver.name} just drives, with no test"),
}
