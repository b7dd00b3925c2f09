"""What a maneuver does when nobody has a choice to make about it."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.model.terms import Pool, Term
from bot.model.wording import counted
from bot.rules.sr2.chase.options import Options
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import CLOCK_PHASES, CLOSE, LOST, Vehicle, WrongWay
from bot.rules.sr2.rolling import roll_test
from bot.rules.sr2.rows import TERRAINS, Maneuver
from bot.rules.sr2.success_test import chance_of_success

PERCEPTION_TN = 4
# The successes with which a pursuer sees a Quick Turn coming, and closes a first and a second stage.
ANTICIPATION = (3, 5)


@dataclass(frozen=True)
class Success:
    """A maneuver whose test is passed, or that needs none."""

    row: Maneuver
    driver: Vehicle
    opponents: list[Vehicle]
    successes: int
    options: Options


def _sprint(road: Road, made: Success) -> None:
    earned = made.successes // 2
    stages = earned if made.options.stages is None else min(earned, made.options.stages)
    for pursuer in made.opponents if made.driver.is_quarry else [made.driver]:
        road.shift(pursuer.id, stages if made.row.id == "flee" else -stages)
    if stages < earned:
        road.note(f"{made.driver.name} takes {stages} of the {counted(earned, 'stage')} earned.", detail=True)
    elif not earned:
        road.note("It takes 2 successes to move a stage.", detail=True)


def _quick_turn(road: Road, made: Success) -> None:
    for pursuer in made.opponents:
        label, dice, tn = spotting(road, made, pursuer)
        successes = roll_test(road, pursuer, "test", dice, tn, label, tn_from=made.driver).scored
        if not successes:
            road.note(f"{pursuer.name} misses the turn.")
            road.place(pursuer.id, LOST)
            continue
        gained = sum(successes >= each for each in ANTICIPATION) if pursuer.is_following else 0
        road.note(f"{pursuer.name} {'sees the turn coming' if gained else 'keeps contact'}.")
        road.shift(pursuer.id, -gained)


def spotting(road: Road, made: Success, pursuer: Vehicle) -> tuple[str, int, Pool]:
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
    if "sensor" in made.options.switches:
        return sensor
    if "perception" in made.options.switches or not pursuer.stat("sensor"):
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
    if any(each.may_force_in_passing for each in road.encounter.pursuers):
        road.note(
            f"Unless a pursuer turns within {CLOCK_PHASES} counts, by Double Back or Stop and Turn, its "
            "range becomes long. As they pass it may Force, or play chicken as a Trick."
        )


def _turn_round(road: Road, pursuer: Vehicle, how: str) -> None:
    road.change(pursuer.id, wrong_way=None)
    road.verdict(f"{pursuer.name} {how}, at {pursuer.stage} range", "good")


def _stop_and_turn(road: Road, made: Success) -> None:
    wrong_way = made.driver.wrong_way
    if wrong_way and not wrong_way.stopped:
        road.change(made.driver.id, wrong_way=replace(wrong_way, stopped=True), jink=0)
        road.verdict(f"{made.driver.name} stops")
        road.note("A second Stop and Turn gets it going again. Until then the clock runs on.")
    else:
        _turn_round(road, made.driver, "turns and pulls away")


def _jink(road: Road, made: Success) -> None:
    on_foot = "on foot" in made.options.switches or made.driver.is_runner
    driver = road.change(made.driver.id, jink=made.successes, jinks_on_foot=on_foot)
    own = "a third less ground is covered" if on_foot else f"shots from it TN +{driver.jink_from}"
    road.verdict(f"{driver.name} jinks: shots at it are TN +{driver.jink_at}, and {own}", "good")
    road.note(f"It lasts until {driver.name}'s next turn.", detail=True)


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
