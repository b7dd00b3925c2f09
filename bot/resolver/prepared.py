"""Prepared encounters. One is stored as a fight that holds only NPCs and has not begun."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.placement import Placement
from bot.model.encounter import MAX_COMBATANTS, BaseCombatant
from bot.model.record import Note, Report, Roll
from bot.model.requests import StartCombat
from bot.model.step import Context, Outcome
from bot.model.wording import listed
from bot.resolver import encounters
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.resolver.state import ChannelState
from bot.resolver.unseen.keeping_pace import veiled
from bot.resolver.unseen.naming import named_apart


def prepared_from(state: ChannelState) -> Encounter:
    """Players' characters, and all that has been played, stay behind."""
    whole = state.require_encounter().with_unseen()
    ruleset = ruleset_of(whole)
    whole = ruleset.preparing.with_own_sides(whole)
    ids = {who.id: who.id for who in whole.combatants.values() if not (who.player or who.character)}
    if not (ids or whole.map):
        raise Refusal("This fight has no NPCs to save. Add some with Opposition… or /combat add.")
    npcs = {
        each: ruleset_of(whole).preparing.carried_over(whole.combatants[each], ids, not whole.turn_id)
        for each in ids
    }
    squares = {each: square for each in ids if (square := whole.square_of(each))}
    staged: Encounter = _staged_like(ruleset.start(), whole)
    return replace(staged, combatants=npcs, placement=Placement(squares=squares))


def encode(prepared: Encounter) -> bytes:
    return msgspec.json.encode(ChannelState(encounter=prepared))


def decode(saved: bytes) -> Encounter:
    return msgspec.json.decode(saved, type=ChannelState).require_encounter()


def summary(prepared: Encounter) -> str:
    return ", ".join([*squads(list(prepared.combatants.values())), *(["a map"] if prepared.map else [])])


def squads(npcs: Sequence[BaseCombatant]) -> list[str]:
    sizes = Counter((who.group or who.name, who.unseen) for who in npcs)
    return [
        name + (f" ×{size}" if size > 1 else "") + (" (unseen)" if is_unseen else "")
        for (name, is_unseen), size in sizes.items()
    ]


def bring_in(state: ChannelState, saved: bytes, context: Context) -> Outcome[ChannelState]:
    """It starts a fight if there is none. One that is set up already gains only its NPCs."""
    prepared = decode(saved)
    opening: tuple[Report, ...] = ()
    if state.encounter is None:
        started = encounters.start(state, StartCombat(prepared.rules), context)
        state, opening = started.state, started.reports
    encounter: Any = state.require_encounter()
    _require_fit(encounter, prepared)
    is_first = not encounter.turn_id and all(
        who.player for who in encounter.with_unseen().combatants.values()
    )
    if is_first:
        encounter = _staged_like(encounter, prepared)
    encounter, seen, unseen = _with_npcs(encounter, prepared, context)

    reports = list(opening)
    rolls: list[Roll] = []
    for ids, title in ((seen, "{} the fight"), (unseen, "{} the fight unseen")):
        if not ids:
            continue
        rolled = _rolled_in(encounter.with_unseen(ids), ids, context)
        joined = [rolled.state.combatants[each] for each in ids]
        encounter = rolled.state
        card = replace(rolled.reports[0], title=title.format(_joining(joined)))
        if joined[0].unseen:
            encounter = encounter.hiding(
                joined, {each: at for each in ids if (at := encounter.square_of(each))}
            )
            reports += veiled([card])
        else:
            reports.append(card)
        rolls += rolled.rolls
    if not prepared.combatants:
        reports.append(
            Report(title="The map is laid out" if is_first else "Nothing was added", private=not is_first)
        )
    if not is_first and _staged_like(encounter, prepared) != encounter:
        note = Note("The fight was set up already, so it keeps its own scene, settings and map.")
        reports.append(Report(title="Loaded as reinforcements", entries=(note,), private=True))
    chase = state.chase and replace(state.chase, settings=encounter.settings)
    return Outcome(replace(state, encounter=encounter, chase=chase), tuple(reports), tuple(rolls))


def _staged_like(encounter: Any, model: Encounter) -> Any:
    """With the model's scene, settings and map."""
    scene = {field: getattr(model, field) for field in ruleset_of(model).preparing.scene}
    staged = replace(encounter, settings=encounter.settings | model.settings, **scene)
    if model.map and model.map != encounter.map:
        return staged.on_map(model.map)
    return staged


def _require_fit(encounter: Encounter, prepared: Encounter) -> None:
    if prepared.rules != encounter.rules:
        raise Refusal(
            f"That encounter is for {ruleset_of(prepared).name}, and this fight uses "
            f"{ruleset_of(encounter).name}. End this one with /combat end, or load it in a thread."
        )
    if len(encounter.combatants) + len(encounter.unseen) + len(prepared.combatants) > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MAX_COMBATANTS} combatants. /combat remove makes room.")


def _with_npcs(encounter: Any, prepared: Encounter, context: Context) -> tuple[Any, list[int], list[int]]:
    """The fight with them in it, and the ids of the seen and of the unseen among them."""
    ids = {each: context.ids.next() for each in prepared.combatants}
    rules = ruleset_of(prepared).preparing
    npcs = [
        replace(rules.carried_over(who, ids, True), id=ids[who.id]) for who in prepared.combatants.values()
    ]
    # The seen are numbered as if there were no unseen.
    present = list(encounter.combatants.values())
    seen = named_apart([who for who in npcs if not who.unseen], present)
    unseen = named_apart([who for who in npcs if who.unseen], [*present, *seen, *encounter.unseen.values()])
    names = {who.id: who.name for who in (*seen, *unseen)}
    renamed = {who.name: names[who.id] for who in npcs}
    seen = [rules.after_renaming(who, renamed) for who in seen]
    unseen = [rules.after_renaming(who, renamed) for who in unseen]
    taken = set(encounter.placement.squares.values())
    squares = {
        ids[each]: at
        for each, at in prepared.placement.squares.items()
        if _is_same_ground(encounter, prepared) and at not in taken
    }
    joined = replace(
        encounter,
        combatants=encounter.combatants | {who.id: who for who in seen},
        placement=replace(encounter.placement, squares=encounter.placement.squares | squares),
    )
    hidden = joined.hiding(unseen, {who.id: squares[who.id] for who in unseen if who.id in squares})
    return hidden, [who.id for who in seen], [who.id for who in unseen]


def _is_same_ground(one: Encounter, other: Encounter) -> bool:
    """Doors may have opened since."""
    return bool(one.map and other.map and replace(one.map, doors=()) == replace(other.map, doors=()))


def _rolled_in(encounter: Encounter, ids: list[int], context: Context) -> Outcome[Any]:
    if not encounter.turn_id:
        return Outcome(encounter, (Report(title=""),))
    return ruleset_of(encounter).preparing.roll_in(encounter, ids, context)


def _joining(joined: Sequence[BaseCombatant]) -> str:
    by_squad: dict[str, list[str]] = {}
    for who in joined:
        by_squad.setdefault(who.group or who.name, []).append(who.name)
    spans = (
        span
        for names in by_squad.values()
        for span in ([f"{names[0]} to {names[-1]}"] if len(names) > 2 else names)
    )
    return f"{listed(spans)} {'join' if len(joined) > 1 else 'joins'}"
