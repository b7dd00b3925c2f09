"""The live line of the action panel: what the choices so far would roll, and how it is likely to go."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.dice.chances import percent
from bot.errors import Refusal
from bot.model.record import Entry, Note, Verdict
from bot.model.requests import Act, Attack, Cast, Reload, Summon, Suppress
from bot.model.wording import counted, listed
from bot.rules.common.on_the_map.sight import as_known_to
from bot.rules.common.roster import find_combatants
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.actions.attack.area.grenades import who_is_near
from bot.rules.sr5.actions.attack.area.suppression import zone_text
from bot.rules.sr5.actions.magic.casting import drain_value
from bot.rules.sr5.actions.on_the_road import imposed_on
from bot.rules.sr5.exchange.runner import PLAYS
from bot.rules.sr5.mechanics.travel import trail_of
from bot.rules.sr5.odds.damage import Odds
from bot.rules.sr5.odds.forecast import Forecaster
from bot.rules.sr5.odds.rehearsal import Rehearsal, rehearse
from bot.rules.sr5.odds.spell_odds import forecast_of
from bot.rules.sr5.odds.summoning_odds import summoning_odds
from bot.rules.sr5.odds.typical import hide_npcs
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.strike import Stage

Previewed = Attack | Summon | Cast | Suppress | Act | Reload


def preview(actor: Actor, request: Previewed) -> list[Entry]:
    """Rehearsed in the fight as the presser may know it, so no NPC's number shows through."""
    try:
        return _rehearsed(actor, request)
    except Refusal as refusal:
        return [Note(refusal.text, tone="warning")]


def _rehearsed(actor: Actor, request: Previewed) -> list[Entry]:
    known, who = actor.fight.scratch(), actor.who
    typed = request.targets if isinstance(request, Suppress) else getattr(request, "target", None)
    aimed_at = list(read_metres(known.encounter, typed)) if typed else []
    known.encounter = as_known_to(known.encounter, who, aimed_at)
    hidden = {each.id for each in hide_npcs(known, known.everyone)}
    squad = find_combatants(known.encounter, request.actor or who.name)
    if len(squad) > 1 and isinstance(request, Attack) and "@" not in request.target:
        # Each member of a volley takes one target, so none splits their dice.
        request = replace(request, target=known[aimed_at[0]].name)
    imposed = imposed_on(known.encounter, [who.id], request, known.context.situate)
    rehearsal = rehearse(known.encounter, who.id, request, imposed)
    PLAYS[type(request)](rehearsal, request)
    forecaster = Forecaster(known.encounter, imposed)
    odds, drain, caught = None, "", []
    if isinstance(request, Cast):
        spell = forecast_of(forecaster, rehearsal, request)
        success = "to hit" if spell_row(spell.drain.spell).category == "combat" else "to take hold"
        odds, figures = spell.odds, " · ".join(_figures(spell.fight, spell.odds, success))
        drain = _drain_to_expect(spell.expected_drain)
        # A blast has its own line, with the distances.
        if known.encounter.map and (row := spell_row(spell.drain.spell)).area and row.kind != "indirect":
            caught = [known[each].name for each, chances in spell.by_target.items() if chances.hit]
    elif isinstance(request, Summon):
        spirit = summoning_odds(rehearsal)
        answer = f"{percent(spirit.answers)} that it comes", f"Drain about {round(spirit.drain)}"
        figures = " · ".join([*_figures(rehearsal, None), *answer])
        drain = _drain_to_expect(spirit.taken)
    else:
        odds = _odds(forecaster, who.id, request)
        figures = " · ".join(_figures(rehearsal, odds))
    entries: list[Entry] = [Verdict(figures)] if figures else []
    # The panel's title names the actor.
    tried = rehearsal.exchange.title.removeprefix(f"{who.name} · ")
    entries.append(Note(tried + (f" · each of {len(squad)}" if len(squad) > 1 else "")))
    entries += (
        each
        for each in rehearsal.entries
        if isinstance(each, Note) and each.tone == "warning" and each.detail
    )
    entries += _from_the_map(rehearsal, known.encounter, who.id)
    if caught:
        entries.append(Note(f"It catches {listed(caught)}."))
    if drain:
        entries.append(Note(drain))
    if odds and aimed_at[0] in hidden:
        entries.append(Note(f"A typical opponent stands in for {known[aimed_at[0]].name}.", detail=True))
    elif odds and len(aimed_at) > 1:
        entries.append(Note(f"The odds are for {known[aimed_at[0]].name}.", detail=True))
    return entries


def _drain_to_expect(boxes: float) -> str:
    return f"Drain would cost {_about(boxes)}."


def _about(boxes: float) -> str:
    return f"about {counted(round(boxes), 'box', 'boxes')}" if boxes > 0.5 else "under 1 box"


def _from_the_map(rehearsal: Rehearsal, before: Encounter, actor_id: int) -> Iterator[Note]:
    """Where it takes the actor, and whom it catches."""
    encounter = rehearsal.encounter
    if (trail := trail_of(encounter, actor_id)) and trail not in before.field.trails:
        yield Note(f"It takes a move to {trail.squares[-1]} first.")
    yield from (
        Note(f"{zone_text(encounter, each)}.")
        for each in encounter.field.zones
        if each.cone and each.firer == actor_id
    )
    thrown = {strike.grenade for strike, _ in rehearsal.declared}
    for grenade in (each for each in encounter.field.grenades if each.at and each.id in thrown):
        yield Note(f"Near {grenade.at}: {who_is_near(encounter, grenade)}.")


def _figures(rehearsal: Rehearsal, odds: Odds | None, success: str = "to hit") -> Iterator[str]:
    attacks = [roll for roll in rehearsal.rolls if roll.kind == "attack"] or rehearsal.rolls[:1]
    if sizes := [roll.size for roll in attacks if roll.hits is not None]:
        yield counted(sizes[0], "die", "dice") if len(sizes) == 1 else f"{listed(map(str, sizes))} dice"
    if odds:
        yield f"{percent(odds.hit)} {success}"
    if odds and odds.wound:
        yield _about(odds.expected)
    yield from (f"Drain {drain_value(each)}" for each, _ in rehearsal.declared if each.stage == Stage.DRAIN)


def _odds(forecaster: Forecaster, attacker: int, request: Previewed) -> Odds | None:
    """None for what /odds does not work out."""
    try:
        if isinstance(request, Attack):
            return forecaster.forecast(attacker, request).first
    except Refusal:
        return None
    return None
