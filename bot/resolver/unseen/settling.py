"""Spells, spirits, IC and seats tie the unseen to the seen, so a step of either tells on both."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec.structs import replace

from bot.model.people import REFEREE
from bot.model.record import Report
from bot.model.step import Context, Outcome
from bot.model.wording import listed
from bot.resolver.rulesets import Encounter, ruleset_of


def put_away(encounter: Any, source: Encounter, ids: Collection[int]) -> Any:
    """With these combatants unseen, as and where they are in `source`."""
    return encounter.hiding(
        [source.combatants[each] for each in ids],
        {each: square for each in ids if (square := source.square_of(each))},
    )


def with_unseen_of(played: Encounter, encounter: Any) -> Any:
    """`encounter`, with its unseen as they are in a step that they were lent to."""
    lent = [key for key, who in played.combatants.items() if who.unseen or key in encounter.unseen]
    not_lent = replace(encounter, unseen=played.unseen, unseen_squares=played.unseen_squares)
    return put_away(not_lent, played, lent)


def with_fellow_travellers(encounter: Encounter, ids: Iterable[int]) -> set[int]:
    """A vehicle that is unseen goes together with the unseen who are in it."""
    seats, ids = encounter.with_unseen().carriers, set(ids)
    vehicles = {seats.get(each, each) for each in ids} & encounter.unseen.keys()
    riders = {rider for rider, vehicle in seats.items() if vehicle in vehicles}
    return ids | vehicles | (riders & encounter.unseen.keys())


def settled(before: Encounter, after: Encounter, context: Context) -> tuple[Outcome[Any], Outcome[Any]]:
    """What follows in public, with the fight as it then is, and what follows in secret."""
    first = _settled_in_sight(before, after, context)
    secret = _settled_out_of_sight(before, first.state, context)
    last = _settled_in_sight(first.state, secret.state, context)
    return replace(last, reports=first.reports + last.reports, rolls=first.rolls + last.rolls), secret


def _settled_in_sight(before: Encounter, after: Any, context: Context) -> Outcome[Any]:
    """What the table sees of a change among the unseen, such as the end of a spell whose caster has left."""
    settle = ruleset_of(after).unseen.settle
    if settle is None:
        return Outcome(after, ())
    given_away = _given_away(after)
    if not given_away and after.unseen == before.unseen:
        return Outcome(after, ())
    shown = after.showing(given_away)
    gone = before.unseen.keys() - shown.with_unseen().combatants.keys()
    outcome = settle(shown, gone, replace(context, caller=REFEREE))
    told = [Report(title=f"Now in sight: {listed(after.unseen[each].name for each in given_away)}")]
    return replace(outcome, reports=(*(told if given_away else ()), *outcome.reports))


def _settled_out_of_sight(before: Encounter, after: Any, context: Context) -> Outcome[Any]:
    """What follows for the unseen. Of the whole fight that this plays, only they are kept."""
    settle = ruleset_of(after).unseen.settle
    if settle is None or not after.unseen:
        return Outcome(after, ())
    whole = after.with_unseen()
    gone = before.with_unseen().combatants.keys() - whole.combatants.keys()
    outcome = settle(whole, gone, replace(context, caller=REFEREE))
    kept = with_unseen_of(outcome.state, after)
    return Outcome(after, ()) if kept.unseen == after.unseen else outcome.with_state(kept)


def _given_away(encounter: Encounter) -> list[int]:
    """An unseen vehicle with someone seen in it, and whoever answers to a player."""
    master_of = ruleset_of(encounter).unseen.master_of
    played = {key for key, who in encounter.combatants.items() if who.player}
    servants = (key for key, who in encounter.unseen.items() if master_of(who) in played)
    riders = with_fellow_travellers(encounter, encounter.carriers)
    return sorted({*servants, *riders} & encounter.unseen.keys())
