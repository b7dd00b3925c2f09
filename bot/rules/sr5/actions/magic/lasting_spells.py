"""The spells that leave an effect: on a friend, on a foe who resists, or on a place."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.model.wording import counted, listed
from bot.rules.common.limits import require_room_for_effect
from bot.rules.sr5.actions.magic.checks import least_force
from bot.rules.sr5.actions.magic.declaration import CastDeclaration
from bot.rules.sr5.actions.magic.spell_defense import defense_against, resistance_pool, shield
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import described, end_effects, last_turn, remove_effect
from bot.rules.sr5.mechanics.magic.spell_effects import cover, effect_of, make_permanent, put_on
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_SPELL, kept_up_by, sustain
from bot.rules.sr5.mechanics.monitors import heal
from bot.rules.sr5.mechanics.movement import skid_if_under_way
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.rounding import part_of

KG_A_HIT = 200


@dataclass
class Casting:
    """A spell that has been rolled. It is sustained from the moment that it does anything."""

    fight: Fight
    declared: CastDeclaration
    caster_id: int
    hits: int
    targets: list[int]
    upkeep: Effect | None = None

    def sustain(self, subject: Combatant | None = None, *, rounds_saved: int = 0) -> Effect | None:
        fight, spell, caster = self.fight, self.declared.spell, self.fight[self.caster_id]
        if self.upkeep or spell.duration == "instant":
            return self.upkeep
        require_room_for_effect(caster.name, len(caster.effects))
        until = 0
        if spell.duration == "permanent" and (rounds := max(self.declared.force - rounds_saved, 0)):
            until = max(last_turn(fight.encounter, caster, rounds), 1)
        self.upkeep = sustain(
            fight,
            caster.id,
            SUSTAINED_SPELL,
            spell.name,
            suffix=self.declared.suffix,
            spell=spell.id,
            force=self.declared.force,
            power=self.hits,
            until=until,
            place=subject.name if subject and subject.id != caster.id else "",
        )
        return self.upkeep

    def effect(self, hits: int) -> Effect:
        return effect_of(self.declared.spell, hits, self.declared.force, self.upkeep)

    def land(self, target: Combatant, effect: Effect) -> None:
        require_room_for_effect(target.name, len(target.effects))
        effect = put_on(self.fight, target.id, effect)
        text = described(self.fight.encounter, self.fight[target.id], effect)
        if effect.id == "held-aloft":
            # Their own running takes nothing from how far the spell can carry them.
            self.fight.change_this_turn(target.id, moved=0)
            self.fight.verdict(f"{target.name} is held aloft by {text}", "bad")
        elif self.declared.spell.is_hostile:
            self.fight.verdict(f"{target.name} is under {text}", "bad")
        else:
            self.fight.verdict(f"{target.name} gains {text}", "good")


def resolve(casting: Casting) -> None:
    fight, spell = casting.fight, casting.declared.spell
    if spell.kind == "heal":
        _heal(casting, fight[casting.targets[0]])
    elif not casting.hits:
        fight.verdict(f"The {spell.name} fails")
    else:
        {"helpful": _help, "hostile": _afflict, "place": _cover, "unlisted": _leave_to_the_gm}[spell.kind](
            casting
        )
    if not (upkeep := casting.upkeep):
        return
    is_weighed = spell.effect == "levitating" and fight[casting.targets[0]].stat("weight")
    if spell.effect and not is_weighed and (call := EFFECTS[spell.effect].gm_call):
        fight.note(f"The GM's call: {call[0].lower()}{call[1:]}.")
    # With no round under way, nothing presses the caster.
    is_unhurried = not fight.encounter.turn.number and not spell.is_hostile
    if spell.duration == "permanent" and (is_unhurried or not upkeep.until):
        make_permanent(fight, casting.caster_id, upkeep)
    else:
        until = f" until round {upkeep.until} ends" if upkeep.until else ""
        fight.note(f"{fight[casting.caster_id].name} sustains it{until}.")


def _heal(casting: Casting, patient: Combatant) -> None:
    """Hits that find no box to heal each save a round."""
    fight = casting.fight
    healed = heal(fight, patient.id, min(casting.hits, patient.physical), "P", spares_drain=True)
    if not healed:
        fight.verdict(f"The {casting.declared.spell.name} does nothing for {patient.name}")
        return
    fight.verdict(f"{fight[casting.caster_id].name} heals {healed} Physical on {patient.name}", "good")
    fight.change(patient.id, treated=True, spell_healed=True)
    for effect in remove_effect(fight, patient.id, "bleedout", "slow-death"):
        fight.note(f"{effect.title} ends.", tone="good")
    casting.sustain(patient, rounds_saved=casting.hits - healed)
    put_on(fight, patient.id, casting.effect(healed))


def hits_to_lift(subject: Combatant) -> int:
    return max(part_of(subject.stat("weight"), KG_A_HIT), 1)


def _help(casting: Casting) -> None:
    fight, spell, subject = casting.fight, casting.declared.spell, casting.fight[casting.targets[0]]
    if casting.declared.force < least_force(spell, subject) and not fight.force:
        fight.verdict(f"The {spell.name} is too weak for {subject.name}")
    elif spell.effect == "levitating" and casting.hits < hits_to_lift(subject):
        fight.verdict(f"{subject.name} is too heavy for the {spell.name}")
    elif spell.effect == "levitating" and subject.team != fight[casting.caster_id].team:
        _afflict(casting, "held-aloft")
    else:
        casting.sustain(subject, rounds_saved=casting.hits if spell.id == "stabilize" else 0)
        effect = casting.effect(casting.hits)
        casting.land(
            subject, replace(effect, boxes=subject.wound_boxes) if spell.id == "resist-pain" else effect
        )


def _afflict(casting: Casting, effect_id: str = "") -> None:
    fight, declared, spell = casting.fight, casting.declared, casting.declared.spell
    targets = []
    for target in (fight[each] for each in casting.targets):
        if (spell.mana or spell.touch) and not target.traits.alive:
            fight.verdict(f"{spell.name} does nothing to {target.name}, which is not alive")
        else:
            targets.append(target)
    shielded = shield(fight, declared, [each.id for each in targets])
    for target in targets:
        pool = resistance_pool(fight.encounter, fight[target.id], spell)
        pool = pool.plus(*defense_against(fight[casting.caster_id], target, declared, shielded))
        key = f"spell{declared.suffix}>{target.id} defense"
        net = casting.hits - fight.test(key, target.id, "defense", pool).scored
        if net <= 0:
            fight.verdict(f"{target.name} resists the {spell.name}", "good")
            continue
        casting.sustain(None if spell.is_hostile else target)
        casting.land(target, replace(casting.effect(net), id=effect_id or spell.effect))


def move_onto(fight: Fight, caster_id: int, upkeep: Effect, inside: list[int]) -> None:
    """An area spell on minds lets go of those whom it leaves. Newcomers resist the hits that it has."""
    under = {bearer.id: effect for bearer, effect in kept_up_by(fight.encounter, upkeep)}
    spell = spell_row(upkeep.spell)
    for bearer_id in (each for each in under if each not in inside):
        end_effects(fight, bearer_id, lambda each: each.casting == upkeep.casting and each != upkeep)
        fight.note(f"{fight[bearer_id].name} is free of the {spell.name}.", tone="good")
    declared = CastDeclaration(
        spell=spell,
        force=upkeep.force,
        reagents=None,
        targets={},
        at=None,
        given_metres={},
        distance=None,
        defense_modifier=0,
        counterspelling=None,
    )
    newcomers = [each for each in inside if each not in under]
    _afflict(Casting(fight, declared, caster_id, upkeep.power, newcomers, upkeep))


def _cover(casting: Casting) -> None:
    fight, declared = casting.fight, casting.declared
    casting.sustain()
    cover(fight, casting.effect(casting.hits), declared.at, casting.targets)
    inside = listed(fight[each].name for each in casting.targets) or "nobody yet"
    fight.verdict(f"{declared.spell.name} with {counted(casting.hits, 'hit')} covers {inside}", "good")
    for target_id in casting.targets:
        skid_if_under_way(fight, target_id)


def _leave_to_the_gm(casting: Casting) -> None:
    casting.sustain(casting.fight[casting.targets[0]])
    casting.fight.verdict(f"{casting.declared.spell.name}: {counted(casting.hits, 'hit')}", "good")
    casting.fight.note("What it does is the GM's call.")
