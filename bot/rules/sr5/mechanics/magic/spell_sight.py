"""What spells do to seeing and to a line of fire: invisibility, shadow, light and barriers."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.model.terms import Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import add_effect, alter_effect
from bot.rules.sr5.mechanics.environment import DARK
from bot.rules.sr5.mechanics.pools import attribute_pool, resist_test
from bot.rules.sr5.mechanics.vehicles.control import control_of
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.scene import Scene

LIGHT_FOG = 1


def barriers_between(one: Combatant, other: Combatant, effect_id: str) -> list[Effect]:
    """Those that just one of the two is behind."""
    behind = [effect for who in (one, other) for effect in who.effects if effect.id == effect_id]
    castings = [effect.casting for effect in behind]
    return [effect for effect in behind if castings.count(effect.casting) == 1]


def seen_under_spells(
    scene: Scene, who: Combatant, target: Combatant | None, judge: Callable[[Scene], Term]
) -> Term:
    """`judge` gives a scene's modifier. Shadow counts at either end of a line, and Light at the far one."""
    target = target or who
    shadow = max(_strongest(who, "in-shadow"), _strongest(target, "in-shadow"))
    fog = LIGHT_FOG if barriers_between(who, target, "behind-barrier") else 0
    scene = replace(scene, light=min(scene.light + shadow // 2, DARK), visibility=max(scene.visibility, fog))
    term = judge(scene)
    if light := _strongest(target, "in-light"):
        return Term(term.label, min(term.value + light, judge(replace(scene, light=0)).value))
    return term


def _strongest(who: Combatant, effect_id: str) -> int:
    return max((effect.power for effect in who.effects if effect.id == effect_id), default=0)


def is_fooled(fight: Fight, viewer_id: int, targets: Iterable[Combatant]) -> bool:
    """Whether any of these is invisible to the viewer, who has one test against each casting."""
    veils = [
        (target, effect)
        for target in targets
        for effect in target.effects
        if effect.id == "invisible" and target.id != viewer_id
    ]
    if not veils:
        return False
    # Someone who works a machine by hand looks with their own eyes, and not through its sensors.
    if fight[viewer_id].traits.piloted and control_of(fight.encounter, fight[viewer_id]) == "manual":
        viewer_id = fight.operator(viewer_id).id
    return any(_is_fooled_by(fight, fight[viewer_id], target, veil) for target, veil in veils)


def _is_fooled_by(fight: Fight, viewer: Combatant, subject: Combatant, veil: Effect) -> bool:
    spell = spell_row(veil.spell)
    if (spell.mana and not viewer.traits.alive) or viewer.id == veil.source or viewer.plane != "physical":
        return False
    if viewer.id in veil.tried_on:
        return any((each.id, each.casting) == ("fooled", veil.casting) for each in viewer.effects)
    if fight.is_trial:
        return True
    alter_effect(fight, subject.id, veil, tried_on=(*veil.tried_on, viewer.id))
    pool = attribute_pool(viewer, *spell.resisted_by.split("+"))
    pool = pool.plus(Term("spell resistance", viewer.rating("spell-resistance")))
    label = f"{spell.name} resistance"
    if resist_test(fight, f"see {viewer.id} {veil.casting}", viewer.id, pool, label, veil.power).passed:
        fight.note(f"{viewer.name} sees through the {spell.name}.")
        return False
    add_effect(fight, viewer.id, "fooled", against=subject.id, source=veil.source, casting=veil.casting)
    fight.note(f"{viewer.name} cannot see {subject.name}, and attacks blind.")
    return True
