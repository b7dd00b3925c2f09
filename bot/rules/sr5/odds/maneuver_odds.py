"""What a maneuver would roll, and its chance, from a rehearsal of its rolls."""

from typing import NamedTuple

from bot.dice.chances import Chances, at_least, certain, margins, percent
from bot.model.chase_requests import MakeManeuver
from bot.model.record import Roll
from bot.model.wording import counted
from bot.rules.sr5.actions.chase.declaration import BREAK_AWAY, CATCH_UP, Maneuver, read_maneuver
from bot.rules.sr5.actions.chase.maneuvers import most_ranges, opposing_roll, own_roll
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.chase import chase_of
from bot.rules.sr5.odds.rehearsal import rehearse
from bot.rules.sr5.odds.throws import Throw, hit_chances
from bot.rules.sr5.state.chase import SHORT

# Skill 3 and Reaction 4, in a family car.
TYPICAL_DRIVER = {"handling": Throw(7, 4), "speed": Throw(7, 3)}


class Outlook(NamedTuple):
    # The dice, the limit and the threshold.
    test: str
    # The chance, and of what.
    aim: str
    risk: str = ""
    # The hidden NPC for whom a typical driver stood in.
    supposed: str = ""

    def __str__(self) -> str:
        return " · ".join(filter(None, (self.aim, self.test)))


def outlook(fight: Fight, vehicle_id: int, request: MakeManeuver) -> Outlook:
    """Refuses what play would refuse."""
    rehearsal = rehearse(fight.encounter, vehicle_id, request)
    declared = read_maneuver(rehearsal, vehicle_id, request)
    roll = own_roll(rehearsal, declared)
    if not declared.row.opposed:
        return _against_threshold(fight, declared, roll)
    target, answer = fight[declared.others[0]], opposing_roll(rehearsal, declared)
    is_secret = any(map(fight.hides_from_caller, (target, fight.operator(target.id))))
    supposed = target.name if answer and is_secret else ""
    theirs = certain(0)
    if answer:
        theirs = hit_chances(TYPICAL_DRIVER[declared.limit] if supposed else Throw.of(answer))
    wins = percent(sum(margins(_hits(roll), theirs)[1:]))
    aim = f"{wins} to hit {target.name}" if declared.row.id == "ram" else f"{wins} to cut {target.name} off"
    return Outlook(_test(declared, roll), aim, supposed=supposed)


def _against_threshold(fight: Fight, declared: Maneuver, roll: Roll) -> Outlook:
    hits = _hits(roll)
    threshold = roll.threshold or 0
    test = _test(declared, roll)
    if declared.row not in (CATCH_UP, BREAK_AWAY):
        passes = at_least(hits, threshold)
        return Outlook(test, f"{percent(passes)} to pull it off", f"{percent(1 - passes)} to lose control")
    most = most_ranges(fight[declared.vehicle], declared)
    if declared.row is CATCH_UP:
        most = min(most, max(chase_of(fight.encounter).ranges[each] for each in declared.others) - SHORT)
    if not most:
        return Outlook(test, "Holds the range")
    verb = "close" if declared.row is CATCH_UP else "open"
    aim = f"{percent(at_least(hits, threshold + 1))} to {verb} a range"
    if most > 1 and (two := at_least(hits, threshold + 2)):
        aim += f", {percent(two)} for two"
    return Outlook(test, aim)


def _hits(roll: Roll) -> Chances:
    return hit_chances(Throw.of(roll))


def _test(declared: Maneuver, roll: Roll) -> str:
    parts = [counted(roll.size, "die", "dice")]
    if roll.limit is not None:
        parts.append(f"{declared.limit.title()} limit {roll.limit}")
    if roll.threshold:
        parts.append(f"threshold {roll.threshold}")
    return " · ".join(parts)
