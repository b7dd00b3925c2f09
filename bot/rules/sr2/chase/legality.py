"""Whether a maneuver can be tried now, and whom it is against."""

from bot.errors import Refusal
from bot.model.wording import listed
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import LOST, STAGES, THIS_TURN, Vehicle, stages_between
from bot.rules.sr2.rows import Maneuver

SPRINTS = ("pursue", "flee")
UNOPPOSED = ("jink", "trick", "drive", "stop-and-turn")
CONTESTED = ("pass", "force", "brake-hard")
TURN_ROUND = "Turn about first: Double Back, or Stop and Turn."


def check(road: Road, driver: Vehicle, row: Maneuver, target: str | None) -> list[Vehicle]:
    """The maneuver's opponents. For a pursuer's Pursue or Flee that is the quarry."""
    quarry = road.require_both_sides()
    if driver.range == LOST:
        raise Refusal(f"{driver.name} is out of the chase. The GM's /chase set with a range brings it back.")
    if driver.has_stalled:
        road.forbid(f"{driver.name} is disabled, and cannot move. The GM's /effect remove repairs it.")
    elif not driver.can_drive:
        road.forbid(f"{driver.name} {'is wrecked' if driver.is_wrecked else 'has no conscious driver'}.")
    elif driver.crashed == THIS_TURN:
        road.forbid(f"{driver.name} has crashed, and is stopped until the next round.")
    elif row.id in driver.from_fight.barred:
        road.forbid(driver.from_fight.barred[row.id])
    if row.quarry_only and not driver.is_quarry:
        raise Refusal(f"{row.name} is for shaking off a pursuer, so only {quarry.name} can try it.")
    answers_double_back = row.id == "stop-and-turn" or (row.id == "double-back" and not driver.is_quarry)
    if answers_double_back and not driver.wrong_way:
        raise Refusal(f"{driver.name} can {row.name} only to follow the quarry's Double Back.")
    if driver.wrong_way and row.id in (*SPRINTS, "pass"):
        road.forbid(f"{driver.name} is heading the wrong way. {TURN_ROUND}")
    if driver.is_turning and row.id in ("force", "jink"):
        road.forbid(f"{driver.name} is at a standstill. A second Stop and Turn gets it going.")
    if row.id in SPRINTS and driver.has_sprinted:
        road.forbid(
            f"{driver.name} may Pursue or Flee only once a round, and has done so. Try another maneuver."
        )
    opponents = [] if row.id in UNOPPOSED or answers_double_back else _opponents(road, driver, row, target)
    _check_nothing_waits(road, row, [driver, *opponents])
    return opponents


def _opponents(road: Road, driver: Vehicle, row: Maneuver, target: str | None) -> list[Vehicle]:
    quarry = road.require_both_sides()
    if target:
        opponents = road.named(target)
        for each in opponents:
            if each.id == driver.id or each.range == LOST:
                others = (v.name for v in (quarry, *road.encounter.pursuers) if v.id != driver.id)
                raise Refusal(f"{each.name} cannot be the target. Try {listed(others, 'or')}.")
        _check_range(road, driver, row, [each for each in opponents if not _in_range(driver, each, row)])
    else:
        everyone = road.encounter.pursuers if driver.is_quarry else [quarry]
        opponents = [each for each in everyone if _in_range(driver, each, row)]
        if not opponents:
            _check_range(road, driver, row, opponents := everyone)
        if row.id == "pass":
            opponents = [each for each in opponents if each.in_front] or opponents
    if row.id == "pass" and (oncoming := listed(each.name for each in opponents if each.wrong_way)):
        road.forbid(f"There is no passing {oncoming}, heading the other way. Try Flee.")
    if row.id == "force" and len(opponents) > 1:
        raise Refusal(f"A Force has one victim. Say which, as in target:{opponents[0].name}.")
    if row.id == "brake-hard":
        opponents = [each for each in opponents if each.is_following and not each.in_front]
        if not opponents:
            raise Refusal(f"Nobody is on {driver.name}'s tail to brake at. Try Flee or Pass.")
    return opponents


def _in_range(driver: Vehicle, other: Vehicle, row: Maneuver) -> bool:
    return not row.ranges or STAGES[stages_between(driver, other)] in row.ranges


def _check_range(road: Road, driver: Vehicle, row: Maneuver, outside: list[Vehicle]) -> None:
    if outside:
        where = listed(f"{each.name} is at {STAGES[stages_between(driver, each)]}" for each in outside)
        road.forbid(
            f"{row.name} needs {listed(row.ranges, 'or')} range, and {where}. Pursue or Flee changes that."
        )


def _check_nothing_waits(road: Road, row: Maneuver, involved: list[Vehicle]) -> None:
    contest = road.encounter.contest
    if contest and (
        row.id in CONTESTED or any(v.id in (contest.actor, *contest.opponents) for v in involved)
    ):
        names = listed(road[prompt.subject].name for prompt in road.encounter.prompts)
        raise Refusal(f"{names} must first answer the last maneuver. The GM may press a button for them.")
