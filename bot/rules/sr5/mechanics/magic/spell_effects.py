"""What a spell leaves on its subjects: its numbers, its area, its weakening and its becoming permanent."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import asdict, replace

from bot.geometry.squares import Square
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import add_effect, alter_effect, end_effect, end_effects, remove_effect
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_SPELL, kept_up_by, upkeeps
from bot.rules.sr5.rows.actions import SpellRow
from bot.rules.sr5.rows.spellbook import SPELL_ATTRIBUTES, spell_row
from bot.rules.sr5.state.combatant import MOST_BOOST, Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.field import SpellArea


def numbers_for(spell: SpellRow, hits: int) -> dict[str, Any]:
    """The fields of a spell's effect that follow from its hits, or its net hits."""
    changes = {key: each * hits for key, each in spell.per_hit.items()}
    changes |= {key: each * (hits // 2) for key, each in spell.per_two_hits.items()}
    # So that a card promises no more than an attribute can gain.
    changes |= {key: min(changes[key], MOST_BOOST) for key in changes if key in SPELL_ATTRIBUTES}
    return {"power": hits, "dice": spell.dice_per_hit * hits, "changes": changes}


def effect_of(spell: SpellRow, hits: int, force: int, upkeep: Effect | None = None) -> Effect:
    effect = Effect(id=spell.effect, name=spell.name, spell=spell.id, force=force, **numbers_for(spell, hits))
    if spell.effect == "levitating":
        effect = replace(effect, changes={"movement-fixed": force})
    return replace(effect, source=upkeep.source, casting=upkeep.casting) if upkeep else effect


def put_on(fight: Fight, bearer_id: int, effect: Effect) -> Effect:
    fields = asdict(effect)
    return add_effect(fight, bearer_id, fields.pop("id"), **fields)


def sustained_spells(who: Combatant) -> list[Effect]:
    return [effect for effect in who.effects if effect.id == SUSTAINED_SPELL]


def stop_sustaining(fight: Fight, source_id: int, upkeep: Effect) -> None:
    end_effects(fight, source_id, lambda each: each == upkeep)


def weaken(fight: Fight, bearer_id: int, effect: Effect, hits: int) -> None:
    """Take hits off what a spell does to one subject. With none left it ends for them."""
    if effect.power <= hits:
        end_effects(fight, bearer_id, lambda each: each == effect)
    else:
        alter_effect(fight, bearer_id, effect, **_weakened(effect, hits))


def cancel_hits(fight: Fight, source_id: int, upkeep: Effect, hits: int) -> None:
    """Dispel so many hits of a spell, on all its subjects."""
    if upkeep.power <= hits:
        stop_sustaining(fight, source_id, upkeep)
        return
    alter_effect(fight, source_id, upkeep, power=upkeep.power - hits)
    for bearer, effect in kept_up_by(fight.encounter, upkeep):
        # The boxes that Heal has closed, and the pain that is dulled, count something else.
        if effect.spell and spell_row(effect.spell).duration != "permanent":
            weaken(fight, bearer.id, effect, hits)
    areas = (
        replace(area, effect=replace(area.effect, **_weakened(area.effect, hits)))
        if area.effect.casting == upkeep.casting
        else area
        for area in fight.encounter.field.spell_areas
    )
    fight.change_field(spell_areas=tuple(areas))


def _weakened(effect: Effect, hits: int) -> dict[str, Any]:
    numbers = numbers_for(spell_row(effect.spell), effect.power - hits)
    return numbers | {"changes": effect.changes | numbers["changes"]}


def cover(fight: Fight, effect: Effect, at: Square | None, inside: Iterable[int]) -> None:
    """Lay a spell over these combatants, in place of any that it covered. On a map it stays at its square."""
    inside = list(inside)
    for who in fight.everyone:
        if who.id in inside:
            put_on(fight, who.id, effect)
        elif effect.casting:
            end_effects(fight, who.id, lambda each: _is_same(each, effect))
    areas = fight.encounter.field.spell_areas
    kept = [area for area in areas if not effect.casting or area.effect.casting != effect.casting]
    if at or effect.casting:
        fight.change_field(spell_areas=(*kept, SpellArea(effect, at)))


def follow_areas(fight: Fight, combatant_id: int) -> None:
    """Someone has come to another square of the map."""
    areas, square = fight.encounter.field.spell_areas, fight.encounter.square_of(combatant_id)
    inside = [area.effect for area in areas if square and is_in(fight, area, square)]
    outside = [area.effect for area in areas if area.at and area.effect not in inside]
    end_effects(fight, combatant_id, lambda each: any(_is_same(each, effect) for effect in outside))
    for effect in inside:
        put_on(fight, combatant_id, effect)


def step_through_areas(fight: Fight, combatant_id: int, squares: tuple[Square, ...]) -> None:
    """For the length of a move, they bear each spell that its path crosses."""
    for area in fight.encounter.field.spell_areas:
        if any(is_in(fight, area, square) for square in squares):
            put_on(fight, combatant_id, area.effect)


def is_in(fight: Fight, area: SpellArea, square: Square) -> bool:
    terrain = fight.encounter.map
    return bool(terrain and area.at and terrain.metres(area.at, square) <= area.effect.force)


def _is_same(one: Effect, other: Effect) -> bool:
    return (one.id, one.casting) == (other.id, other.casting)


def resume_spells(fight: Fight) -> None:
    """Tie the spells that came in on a sheet to their casters, and to subjects who have since arrived."""
    for caster in fight.everyone:
        for upkeep in sustained_spells(caster):
            if upkeep.source is None:
                tied = {"source": caster.id, "casting": f"{caster.id} {upkeep.casting}"}
                for effect in caster.effects:
                    if effect.casting == upkeep.casting:
                        alter_effect(fight, caster.id, effect, **tied)
    for caster in fight.everyone:
        for upkeep in sustained_spells(caster):
            spell = spell_row(upkeep.spell)
            subject = next((each for each in fight.everyone if each.name == upkeep.place), None)
            if subject and spell.effect and not kept_up_by(fight.encounter, upkeep):
                put_on(fight, subject.id, effect_of(spell, upkeep.power, upkeep.force, upkeep))


def spells_as_round_ends(fight: Fight) -> None:
    """Barriers mend, and a permanent spell or complex form that has been sustained long enough sets."""
    # The seen and the unseen end their rounds apart, so each sets what the other's casters keep up on them.
    for caster in fight.encounter.unseen.values():
        for upkeep in (each for each in upkeeps(caster) if _has_set(fight, caster, each)):
            _set_on_subjects(fight, upkeep)
    for caster in fight.everyone:
        for upkeep in upkeeps(caster):
            if upkeep.boxes:
                alter_effect(fight, caster.id, upkeep, boxes=0)
            elif _has_set(fight, caster, upkeep):
                make_permanent(fight, caster.id, upkeep)
                fight.note(f"{caster.name}'s {upkeep.name} is permanent.", tone="good")


def _has_set(fight: Fight, caster: Combatant, upkeep: Effect) -> bool:
    return 0 < upkeep.until <= fight.encounter.turn.number and caster.is_up


def make_permanent(fight: Fight, source_id: int, upkeep: Effect) -> None:
    _set_on_subjects(fight, upkeep)
    stop_sustaining(fight, source_id, upkeep)


def _set_on_subjects(fight: Fight, upkeep: Effect) -> None:
    for bearer, effect in kept_up_by(fight.encounter, upkeep):
        end_effect(fight, bearer.id, effect)
        if result := ONCE_PERMANENT.get(effect.id):
            result(fight, bearer, effect)


def _stabilized(fight: Fight, patient: Combatant, _: Effect) -> None:
    if remove_effect(fight, patient.id, "dying"):
        fight.note(f"{patient.name} is stable.", tone="good")


def _ignited(fight: Fight, victim: Combatant, _: Effect) -> None:
    add_effect(fight, victim.id, "burning")
    fight.note(f"{victim.name} bursts into flames.", tone="bad")


def _kept(fight: Fight, bearer: Combatant, effect: Effect) -> None:
    put_on(fight, bearer.id, replace(effect, source=None, casting=""))


# By the id of the effect that stood for it meanwhile. Any other is just gone.
ONCE_PERMANENT: dict[str, Callable[[Fight, Combatant, Effect], None]] = {
    "stabilizing": _stabilized,
    "smouldering": _ignited,
    "pain-dulled": _kept,
}
