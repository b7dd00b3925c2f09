"""Plays a request in a fight that has unseen NPCs, or that is about to."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model import requests
from bot.model.map_requests import ShowMap
from bot.model.names import split_list
from bot.model.people import REFEREE
from bot.model.record import Note, Report, Row, Section
from bot.model.requests import Request
from bot.model.step import Context, Outcome
from bot.model.wording import listed
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.resolver.state import ChannelState
from bot.resolver.unseen.keeping_pace import kept_pace, veiled, with_names_yielded
from bot.resolver.unseen.naming import keepers_named, meant_by, named_by, sets_unseen
from bot.resolver.unseen.settling import put_away, with_fellow_travellers, with_unseen_of

Play = Callable[[ChannelState, Any, Context], Outcome[ChannelState]]

HOW_TO_SHOW = "Unseen: only you know. An attack shows them, and so does Unseen… in My view."
NUMBERS_HINT = (
    "Once one is shown, its number hints at the rest. To avoid that, add each by a name of its own."
)
ON_ITS_PILOT = (
    "A machine in sight is on its Pilot while {0} is unseen. It runs what their console shares, and "
    '/act as:{0} action:"command drones" orders it in secret.'
)


def concerns(state: ChannelState, request: Request) -> bool:
    return state.encounter is not None and (bool(state.encounter.unseen) or sets_unseen(request))


def play(state: ChannelState, request: Request, context: Context, play_seen: Play) -> Outcome[ChannelState]:
    """`play_seen` knows nothing of the unseen, but for those that a GM names and that are lent to it."""
    if not concerns(state, request):
        return play_seen(state, request, context)
    # Someone may have joined by a way that does not pass through here.
    encounter, _ = with_names_yielded(state.require_encounter())
    apart = replace(state, encounter=encounter)
    if context.caller.is_gm:
        outcome = _for_gm(apart, request, context, play_seen)
    else:
        outcome = play_seen(apart, request, context)
        if outcome.state.encounter and _flagged(outcome.state.encounter):
            raise NotYours("Only the GM's NPCs can be unseen. Leave out unseen.")
    return outcome.with_state(state) if outcome.state == apart else kept_pace(encounter, outcome, context)


def _for_gm(
    state: ChannelState, request: Request, context: Context, play_seen: Play
) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    if request == requests.ShowStatus():
        return _status(state, context, play_seen)
    if isinstance(request, ShowMap) and not request.public:
        return play_seen(_lent(state, encounter.unseen), request, context).with_state(state)
    if isinstance(request, requests.Surprise):
        return _surprise(state, request, context, play_seen)
    named, keepers = named_by(encounter, request), keepers_named(encounter, request)
    if isinstance(request, requests.AddCombatant) and sets_unseen(request):
        return _arrival(state, request, context, play_seen)
    if not (named.unseen or sets_unseen(request)):
        if keepers:
            return _for_unseen_keepers(state, keepers, request, context, play_seen)
        return play_seen(state, request, context)
    lent = _with_crews(encounter, named.unseen | keepers)
    if _is_an_attack(encounter, request):
        return _attack(state, lent, request, context, play_seen)
    if named.is_mixed and not sets_unseen(request):
        raise Refusal(
            f"{_names(encounter.with_unseen(), named.unseen)}: unseen, so they cannot share a card with "
            "anyone seen. Name them in a command of their own."
        )
    # An order reaches those of a rigger's drones that are unseen too, but nothing that she does shows them.
    listening = _owned_by(encounter, lent) - lent if isinstance(request, requests.Act) else set()
    outcome = play_seen(_lent(state, lent | listening), request, context)
    if isinstance(request, requests.SetCombatant):
        return _after_changes(state, outcome, context, is_of_the_seen=not named.unseen)
    after = outcome.state.require_encounter()
    if isinstance(request, requests.Acting) and _touches_the_seen(encounter, outcome):
        shown = put_away(after, after, listening).showing(lent)
        if isinstance(request, requests.MatrixAction | requests.Act) and request.target:
            shown = _sprung(encounter, shown, request, context)
        outcome = outcome.with_state(replace(outcome.state, encounter=shown))
        return _saying_shown(outcome, _names(after, lent))
    return _quietly(state, outcome)


def _for_unseen_keepers(
    state: ChannelState, keepers: set[int], request: Request, context: Context, play_seen: Play
) -> Outcome[ChannelState]:
    """Something in sight is added for them, or made theirs. Only its arrival is public."""
    outcome = play_seen(_lent(state, keepers), request, context)
    after = outcome.state.require_encounter()
    if isinstance(request, requests.AddCombatant):
        # A reply would show the channel the command's options.
        reports = tuple(replace(_with_sheet_veiled(each), discreet=True) for each in outcome.reports)
    else:
        reports = veiled(outcome.reports)
    still_unseen = keepers & _flagged(after)
    kept = replace(outcome.state, encounter=put_away(after, after, still_unseen))
    outcome = replace(outcome, reports=reports).with_state(kept)
    owners = still_unseen & set(map(ruleset_of(after).unseen.owner_of, after.combatants.values()))
    if not owners:
        return outcome
    return _noting(outcome, Note("", secret=ON_ITS_PILOT.format(_names(after, owners)), detail=True))


def _with_sheet_veiled(report: Report) -> Report:
    """It names its keeper, and is public where NPCs are open."""
    entries = (replace(each, veiled=True) if isinstance(each, Section) else each for each in report.entries)
    return replace(report, entries=tuple(entries))


def _attack(
    state: ChannelState, ids: set[int], request: Request, context: Context, play_seen: Play
) -> Outcome[ChannelState]:
    """It shows all whom it names, and is the turn of those who make it."""
    before = state.require_encounter()
    encounter = _sprung(before, before.showing(ids), request, context)
    outcome = play_seen(replace(state, encounter=encounter), request, context)
    return _saying_shown(outcome, _names(encounter, ids))


def _sprung(before: Encounter, shown: Encounter, request: Request, context: Context) -> Any:
    """With the unseen who make the request taking their turn now. A machine's is its driver's."""
    if not shown.actor:
        return shown
    named = {each for item in split_list(getattr(request, "actor", None)) for each in meant_by(before, item)}
    drivers = {getattr(shown.combatants.get(each), "driver", None) for each in named}
    acting, rules = (named | drivers) & before.unseen.keys(), ruleset_of(shown).unseen
    return rules.spring(shown, [who.id for who in rules.yet_to_act(shown) if who.id in acting], context)


def _arrival(
    state: ChannelState, request: requests.AddCombatant, context: Context, play_seen: Play
) -> Outcome[ChannelState]:
    """All the unseen are lent to it, so that names, numbers and the limit on combatants count them."""
    before = state.require_encounter()
    outcome = play_seen(_lent(state, before.unseen), request, context)
    after = outcome.state.require_encounter()
    newcomers = _flagged(after) - before.unseen.keys()
    if not newcomers:
        # The stats said unseen=no.
        kept = put_away(after, after, _flagged(after))
        return outcome.with_state(replace(outcome.state, encounter=kept))
    _require_npcs(after, newcomers)
    advice = f"{HOW_TO_SHOW} {NUMBERS_HINT}" if len(newcomers) > 1 else HOW_TO_SHOW
    return _noting(_quietly(state, outcome), Note(advice, detail=True))


def _after_changes(
    state: ChannelState, outcome: Outcome[ChannelState], context: Context, *, is_of_the_seen: bool
) -> Outcome[ChannelState]:
    """/combat set, which may show and hide. Handing an unseen NPC to a player shows it."""
    before, after = state.require_encounter(), outcome.state.require_encounter()
    hidden = _flagged(after) & before.combatants.keys()
    _require_npcs(after, hidden)
    lent = before.unseen.keys() & after.combatants.keys()
    shown = {each for each in lent if after.combatants[each].player or not after.combatants[each].unseen}
    if not (shown or hidden or (lent and is_of_the_seen)):
        return _quietly(state, outcome) if lent else outcome
    after = after.showing(shown)
    reports = veiled(outcome.reports)
    if shown:
        reports += (Report(title=f"Now in sight: {_names(after, shown)}"),)
    if hidden:
        reports += (Report(title=f"Out of sight: {_names(after, hidden)}"),)
    kept = put_away(after, after, lent - shown)
    if hidden:
        # Leaving the fight ends all that names them, and hands their turn on. They are among the unseen
        # already, so that what an unseen NPC can keep up is not taken for abandoned.
        kept = replace(kept, unseen=kept.unseen | {each: after.combatants[each] for each in hidden})
        leaving = requests.RemoveCombatant(",".join(after.combatants[each].name for each in hidden))
        left = ruleset_of(kept).resolve(kept, leaving, replace(context, caller=REFEREE))
        kept, reports = put_away(left.state, after, hidden), reports + left.reports[1:]
    return replace(outcome, reports=reports).with_state(replace(outcome.state, encounter=kept))


def _surprise(
    state: ChannelState, request: requests.Surprise, context: Context, play_seen: Play
) -> Outcome[ChannelState]:
    """The unseen are lying in wait, named or not, so they make no test."""
    encounter = state.require_encounter()
    typed = [split_list(request.ambushers), split_list(request.alerted)]
    seen = [[item for item in items if not _is_only_unseen(encounter, item)] for items in typed]
    ambushers, alerted = (",".join(items) or None for items in seen)
    outcome = play_seen(state, requests.Surprise(ambushers=ambushers, alerted=alerted), context)
    # A reply would show the channel the command's options.
    return replace(outcome, reports=tuple(replace(each, discreet=seen != typed) for each in outcome.reports))


def _is_only_unseen(encounter: Encounter, name: str) -> bool:
    meant = meant_by(encounter, name)
    return bool(meant) and meant <= encounter.unseen.keys()


def _status(state: ChannelState, context: Context, play_seen: Play) -> Outcome[ChannelState]:
    unseen = state.require_encounter().unseen
    names = {who.name for who in unseen.values()}
    tracker, *others = play_seen(_lent(state, unseen), requests.ShowStatus(), context).reports
    entries = tuple(
        replace(each, effects=("unseen", *each.effects))
        if isinstance(each, Row) and each.name in names
        else each
        for each in tracker.entries
    )
    return Outcome(state, (replace(tracker, entries=entries), *others))


def _quietly(state: ChannelState, outcome: Outcome[ChannelState]) -> Outcome[ChannelState]:
    """Of all that the step changed, only the unseen and their orders are kept, which no player can notice."""
    after = outcome.state.require_encounter()
    before: Any = state.require_encounter()
    seen = replace(before, combatants=before.combatants | _outwardly_unchanged(before, after))
    kept = with_unseen_of(after, seen)
    return replace(outcome, reports=veiled(outcome.reports)).with_state(replace(state, encounter=kept))


def _outwardly_unchanged(before: Encounter, after: Encounter) -> dict[int, Any]:
    """Those of the seen, as they are now."""
    outwardly = ruleset_of(before).unseen.outwardly
    return {
        key: now
        for key, was in before.combatants.items()
        if (now := after.combatants.get(key)) and (now is was or outwardly(now) == outwardly(was))
    }


def _is_an_attack(encounter: Encounter, request: Request) -> bool:
    if isinstance(request, requests.Cast):
        targets = {each for item in split_list(request.target) for each in meant_by(encounter, item)}
        return bool(targets - encounter.unseen.keys() or getattr(request, "at", None))
    return isinstance(request, requests.Attack | requests.Suppress)


def _touches_the_seen(before: Encounter, outcome: Outcome[ChannelState]) -> bool:
    after = outcome.state.require_encounter()
    return (
        after.prompts != before.prompts
        or after.map != before.map
        or after.areas != before.areas
        or any(after.square_of(each) != before.square_of(each) for each in before.combatants)
        or _outwardly_unchanged(before, after).keys() != before.combatants.keys()
        or any(roll.who in before.combatants for roll in outcome.rolls)
        or any(who.id in before.unseen and not who.unseen for who in after.combatants.values())
    )


def _with_crews(encounter: Encounter, ids: set[int]) -> set[int]:
    """A machine, its driver and its passengers go together."""
    ids = with_fellow_travellers(encounter, ids)
    pairs = [
        {who.id, getattr(who, "driver", None) or who.id} & encounter.unseen.keys()
        for who in encounter.unseen.values()
    ]
    return with_fellow_travellers(encounter, ids.union(*(pair for pair in pairs if pair & ids)))


def _owned_by(encounter: Encounter, ids: set[int]) -> set[int]:
    owner_of = ruleset_of(encounter).unseen.owner_of
    return {who.id for who in encounter.unseen.values() if owner_of(who) in ids}


def _require_npcs(encounter: Encounter, ids: Collection[int]) -> None:
    if played := [each for each in ids if encounter.combatants[each].player]:
        raise Refusal(
            f"Only NPCs can be unseen, and a player plays {_names(encounter, played)}. Leave out unseen."
        )


def _lent(state: ChannelState, ids: Collection[int]) -> ChannelState:
    return replace(state, encounter=state.require_encounter().with_unseen(ids))


def _flagged(encounter: Encounter) -> set[int]:
    return {who.id for who in encounter.combatants.values() if who.unseen}


def _names(encounter: Encounter, ids: Collection[int]) -> str:
    return listed(who.name for who in encounter.combatants.values() if who.id in ids)


def _saying_shown(outcome: Outcome[ChannelState], names: str) -> Outcome[ChannelState]:
    return _noting(outcome, Note(f"Now in sight: {names}.", tone="warning"))


def _noting(outcome: Outcome[ChannelState], note: Note) -> Outcome[ChannelState]:
    noted = [replace(first, entries=(*first.entries, note)) for first in outcome.reports[:1]]
    return replace(outcome, reports=(*noted, *outcome.reports[1:]))
