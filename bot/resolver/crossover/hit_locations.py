"""Shadowrun 2's hit location roll, by itself and as description on a Shadowrun 5 fight's cards."""

from collections import Counter

from msgspec.structs import replace

from bot.model.record import Entry, Report, Verdict
from bot.model.requests import Attack
from bot.model.step import Context, Outcome
from bot.resolver.state import ChannelState
from bot.rules.sr2.locations import LOCATION_DICE, location_roll, roll_alone
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.settings import HIT_LOCATIONS

KEPT_LOCATIONS = 200


def roll(state: ChannelState, context: Context) -> Outcome[ChannelState]:
    """/hitlocation, which serves any game."""
    return roll_alone(context).with_state(state)


def describe(outcome: Outcome[ChannelState], context: Context) -> Outcome[ChannelState]:
    """Each wound from an attack is located once, however often its card is redrawn."""
    encounter = outcome.state.encounter
    if not isinstance(encounter, Encounter) or not HIT_LOCATIONS.is_on(encounter):
        return outcome
    living = {who.name for who in encounter.combatants.values() if who.traits.locations == "body"}
    kept, rolls, reports = dict(outcome.state.locations), list(outcome.rolls), []
    for report in outcome.reports:
        entries: list[Entry] = []
        wounds: Counter[str] = Counter()
        for entry in report.entries:
            entries.append(entry)
            if not (isinstance(entry, Verdict) and entry.boxes and entry.source and entry.target in living):
                continue
            wounds[entry.target] += 1
            key = f"{report.key or context.step}/{entry.target}/{wounds[entry.target]}"
            if key not in kept and not report.private and not _is_aimed(encounter, report):
                kept[key] = context.dice.draw(LOCATION_DICE)
                rolls.append(location_roll(entry.source, kept[key], entry.target))
            if key in kept:
                entries.append(location_roll(entry.source, kept[key], entry.target))
        reports.append(replace(report, entries=tuple(entries)))
    state = replace(outcome.state, locations=dict(list(kept.items())[-KEPT_LOCATIONS:]))
    return replace(outcome, state=state, reports=tuple(reports), rolls=tuple(rolls))


def _is_aimed(encounter: Encounter, report: Report) -> bool:
    """A called shot to a location has said where it lands."""
    drawn = (each.id for each in encounter.kept if report.key == f"exchange {each.id}")
    exchange = next(map(encounter.exchange, drawn), None)
    request = exchange.request if exchange else None
    if not isinstance(request, Attack) or not request.shot:
        return False
    shot = SHOTS.match(request.shot.lower().removeprefix("left").removeprefix("right"))
    return bool(request.location or (shot and shot.is_location))
