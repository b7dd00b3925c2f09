"""What /act does about spells: dropping, moving, dispelling and countering them, control, and foci."""

import re

from bot.errors import Refusal
from bot.model.names import find, fold
from bot.model.terms import Pool, Term
from bot.model.wording import counted, listed
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.actions.magic.lasting_spells import move_onto
from bot.rules.sr5.actions.magic.spell_defense import ORDER
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.aiming import require_sight
from bot.rules.sr5.mechanics.effects import add_effect, follow_initiative, on_whom
from bot.rules.sr5.mechanics.magic.magical_tests import (
    LOWEST_DRAIN,
    background_terms,
    focus_terms,
    magic_limit,
    resist_drain,
)
from bot.rules.sr5.mechanics.magic.passive_powers import with_foci_switched
from bot.rules.sr5.mechanics.magic.planes import meet_astrally, require_same_plane, why_out_of_reach
from bot.rules.sr5.mechanics.magic.spell_effects import (
    cancel_hits,
    cover,
    is_in,
    stop_sustaining,
    sustained_spells,
    weaken,
)
from bot.rules.sr5.mechanics.magic.sustaining import kept_up_by, tag_of, upkeeps
from bot.rules.sr5.mechanics.pools import attribute_pool, skill_pool
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import SpellArea
from bot.rules.sr5.state.skills import SKILLS

CONTROLS = ("puppet", "enthralled")
ALL = "all"
BETWEEN_FIGHTS = ("drop-spell", "dispel", "spell-defense", "activate-focus", "deactivate-focus")


def spell_label(encounter: Encounter, upkeep: Effect) -> str:
    return f"{upkeep.name} {on_whom(encounter, upkeep)}".strip()


def spells_about(fight: Fight, who: Combatant) -> list[Effect]:
    """The upkeep of each spell that they sustain or are under."""
    castings = {effect.casting for effect in who.effects}
    return [
        each for caster in fight.everyone for each in sustained_spells(caster) if each.casting in castings
    ]


def _picked(context: ActContext, among: list[Effect], nothing: str) -> Effect:
    """Of two castings that read the same, the older. A button tells them apart by their tags."""
    if tagged := [each for each in among if tag_of(each) == context.declared.value]:
        return tagged[0]
    labelled = {spell_label(context.fight.encounter, each): each for each in reversed(among)}
    if not labelled:
        raise Refusal(nothing)
    if context.declared.value:
        return find(context.declared.value, labelled.items(), "sustained spell")
    if len(labelled) > 1:
        raise Refusal(f"Say which with value: {listed(labelled, 'or')}.")
    return among[0]


def drop_spell(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    kept = upkeeps(who)
    if context.targets and context.subject.id != who.id:
        kept = [each for each in kept if any(each.casting == on.casting for on in context.subject.effects)]
    nothing = f"{who.name} sustains nothing" + (f" on {context.subject.name}." if context.targets else ".")
    dropped = (
        kept if kept and fold(context.declared.value or "") == ALL else [_picked(context, kept, nothing)]
    )
    for upkeep in dropped:
        stop_sustaining(fight, who.id, upkeep)
    context.did(f"drops {listed(spell_label(fight.encounter, each) for each in dropped)}")


def move_spell(context: ActContext) -> None:
    """Onto the targets, or on a map, so that the first is its middle."""
    fight, who = context.fight, context.actor
    movable = [each for each in sustained_spells(who) if spell_row(each.spell).area]
    upkeep = _picked(context, movable, f"{who.name} sustains no area spell.")
    spell, middle = spell_row(upkeep.spell), fight.encounter.square_of(context.subject.id)
    if spell.is_hostile and not context.targets:
        raise Refusal(f"Say whom to move the {spell.name} onto, as in target:G1.")
    require_sight(fight, who.id, middle, context.subject.name, None)
    inside = _within(context, SpellArea(upkeep, middle))
    if spell.is_hostile:
        for target in context.targets:
            require_same_plane(fight, who, target, mana=spell.mana)
        inside = [each for each in inside if _can_affect(fight, who, fight[each], mana=spell.mana)]
    context.did(f"moves the {upkeep.name} over {listed(fight[each].name for each in inside) or 'nobody'}")
    if spell.is_hostile:
        move_onto(fight, who.id, upkeep, inside)
    for area in fight.encounter.field.spell_areas:
        if area.effect.casting == upkeep.casting:
            cover(fight, area.effect, middle, inside)


def _within(context: ActContext, area: SpellArea) -> list[int]:
    """By the map, and by the metres that were typed for those who are not on it."""
    fight, square_of = context.fight, context.fight.encounter.square_of
    named = context.declared.targets or {context.actor_id: 0}
    typed = [
        each
        for each, metres in named.items()
        if metres <= area.effect.force and not (area.at and square_of(each))
    ]
    return typed + [
        each.id for each in fight.everyone if (square := square_of(each.id)) and is_in(fight, area, square)
    ]


def _can_affect(fight: Fight, caster: Combatant, target: Combatant, *, mana: bool) -> bool:
    astrally = mana and meet_astrally(caster, target)
    is_seen = positions_in(fight.encounter).sees(caster.id, target.id)
    return is_seen and not why_out_of_reach(caster, target, astrally=astrally)


def dispel(context: ActContext) -> None:
    fight, who, subject = context.fight, context.actor, context.subject
    foreign = [each for each in spells_about(fight, subject) if each.source != who.id]
    upkeep = _picked(context, foreign, f"There is no spell of anyone else's on {subject.name} to dispel.")
    require_sight(fight, who.id, fight.encounter.square_of(subject.id), subject.name, None)
    spell, caster = spell_row(upkeep.spell), fight[upkeep.source or subject.id]
    pool = skill_pool(who, "counterspelling", "magic").plus(
        *focus_terms(fight.encounter, who, "counterspelling", spell.category),
        *background_terms(fight.encounter, who),
    )
    limit = magic_limit(fight.encounter, who, who.limit("astral"), context.declared.reagents)
    hits = context.test(pool, limit).scored
    force = upkeep.force - fight.encounter.background_for(caster)
    opposing = Pool((Term("Force", force), Term("Magic", caster.rating("magic"))))
    net = hits - fight.test(f"dispelled {who.id}", caster.id, "resist", opposing, label="resistance").scored
    if net <= 0:
        context.did(f"fails to dispel {spell.name}", well=False)
    else:
        cancel_hits(fight, caster.id, upkeep, net)
        weakened = f"takes {counted(net, 'hit')} off {spell.name}"
        context.did(f"dispels {spell.name}" if net >= upkeep.power else weakened, well=True)
    drain = max(force + spell.drain, LOWEST_DRAIN)
    resist_drain(fight, who.id, drain, physical=force > who.rating("magic"), key=f"drain {who.id}")


def order_spell_defense(context: ActContext) -> None:
    who, typed = context.actor, fold(context.declared.value or ALL)
    stats = {key: value for key, value in who.stats.items() if key != ORDER}
    if number := re.fullmatch(r"([0-9]{1,2})(?:dice|die)?", typed):
        stats[ORDER] = int(number[1])
    elif context.value_among(context.row.values, ALL) == "none":
        stats[ORDER] = 0
    context.fight.change(who.id, stats=stats)
    context.did("changes their order for spell defense")
    dice = counted(stats[ORDER], "die", "dice") if ORDER in stats else "all the dice that are left"
    context.fight.note(secret=f"Each spell at their side is met with {dice}.", about=who)


def control_of(who: Combatant) -> Effect | None:
    return next((effect for effect in who.effects if effect.id in CONTROLS), None)


def resist_control(context: ActContext) -> None:
    who = context.actor
    if not (control := control_of(who)):
        raise Refusal(f"No spell controls {who.name}.")
    hits = context.test(
        attribute_pool(who, "logic", "willpower").plus(Term("Force", -control.force)), None
    ).scored
    weaken(context.fight, who.id, control, hits)
    left = control.power - hits
    struggles = f"is still under {control.name}, with {counted(left, 'net hit')} to go"
    context.did(f"breaks free of {control.name}" if left <= 0 else struggles, well=left <= 0)


def compel(context: ActContext) -> None:
    fight, who, victim = context.fight, context.actor, context.subject
    held = (pair for upkeep in sustained_spells(who) for pair in kept_up_by(fight.encounter, upkeep))
    control = next((each for bearer, each in held if bearer.id == victim.id and each.id in CONTROLS), None)
    if control is None:
        raise Refusal(f"{who.name} has no spell that controls {victim.name}.")
    if control.id == "enthralled":
        context.pay("simple")
        context.did(f"gives {victim.name} an order, to follow in their turn")
        return
    lent = {skill: gap for skill in SKILLS if (gap := who.stat(skill) - victim.stat(skill))}
    add_effect(fight, victim.id, "compelled", changes=lent, source=who.id, casting=control.casting)
    context.did(f"makes {victim.name} take one action now")


def switch_focus(context: ActContext) -> None:
    """Without a value, the first is activated, or all are deactivated."""
    fight = context.fight
    who = context.actor
    to_off = context.row.id == "deactivate-focus"
    foci = [focus for focus in who.abilities.foci if focus.is_off != to_off]
    if not foci:
        raise Refusal(f"{who.name} has no focus that is {'active' if to_off else 'switched off'}.")
    if not to_off and fight.encounter.background_for(who):
        fight.forbid("No focus can be activated in a background count.")
    if context.declared.value or not to_off:
        foci = [find(context.declared.value or foci[0].name, [(each.name, each) for each in foci], "focus")]
    fight.put(with_foci_switched(who, foci, to_off=to_off))
    follow_initiative(fight, who)
    context.did(f"{'deactivates' if to_off else 'activates'} their {listed(each.name for each in foci)}")


PROCEDURES = {
    "drop-spell": drop_spell,
    "move-spell": move_spell,
    "dispel": dispel,
    "spell-defense": order_spell_defense,
    "resist-control": resist_control,
    "compel": compel,
    "activate-focus": switch_focus,
    "deactivate-focus": switch_focus,
}
