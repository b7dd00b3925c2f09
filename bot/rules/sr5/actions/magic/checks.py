"""What a caster must be and know, and what each spell asks of its subject."""

from bot.errors import Refusal
from bot.rules.sr5.actions.magic.declaration import CastDeclaration
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.magic.service import require_willing
from bot.rules.sr5.rows.actions import SpellRow
from bot.rules.sr5.rows.spellbook import SPELL_ATTRIBUTES, known_spells
from bot.rules.sr5.state.combatant import Combatant


def check_caster(fight: Fight, caster: Combatant, spells: list[CastDeclaration]) -> None:
    for declared in spells:
        require_free(fight, caster.id, "combat-spell" if declared.spell.is_hostile else "spell")
    magic, summoner = caster.rating("magic"), fight.encounter.combatants.get(caster.summoner or 0)
    if summoner and not caster.rating("spellcasting"):
        fight.forbid(f"{caster.name} casts no spells. Its summoner does that: add as:{summoner.name}.")
    if not magic or not caster.rating("spellcasting"):
        fight.forbid(
            f'{caster.name} needs Magic and Spellcasting, as in /combat set stats:"magic=5 spellcasting=5".'
        )
    if spells[0].force > 2 * magic:
        fight.forbid(f"Force can be at most twice {caster.name}'s Magic. Lower spell-force.")
    if len(spells) > max(magic, 1):
        fight.forbid(f"{caster.name} can cast no more spells at once than their Magic.")
    for declared in spells:
        _check_spell(fight, caster, declared)


def _check_spell(fight: Fight, caster: Combatant, declared: CastDeclaration) -> None:
    spell = declared.spell
    if caster.traits.conjured:
        require_willing(fight, caster.id)
    # A person with no spells listed knows them all, but a spirit knows only those that it was given.
    if (caster.abilities.spells or caster.traits.conjured) and spell not in known_spells(
        caster.abilities.spells
    ):
        fight.forbid(
            f'{caster.name} does not know {spell.name}. /combat set stats:"spells=…" lists what they know.'
        )
    if spell.duration != "instant" and declared.force <= fight.encounter.background_for(caster):
        fight.forbid(f"The background count would end {spell.name} at once. Raise spell-force above it.")
    others = [each for each in declared.targets if not fight.caller.controls(fight[each].player)]
    if spell.is_hostile and others and fight.encounter.between_fights:
        raise Refusal(f"{spell.name} at someone else takes a fight. The GM starts one with /combat start.")
    if spell.is_hostile and not (declared.targets or declared.at):
        raise Refusal(f"{spell.name} needs a target, as in target:G1.")
    if len(declared.targets) > 1 and not spell.area and spell.kind != "unlisted":
        raise Refusal(f"{spell.name} has one target. An area spell takes several, as in target:G1@0,G2@4.")
    if spell.kind in ("heal", "helpful"):
        _check_subject(fight, declared, fight[next(iter(declared.targets))])


def least_force(spell: SpellRow, subject: Combatant) -> int:
    if spell.id == "stabilize":
        return max(subject.physical - subject.physical_boxes, 1)
    raised = [key for key, change in spell.per_hit.items() if key in SPELL_ATTRIBUTES and change > 0]
    return subject.rating(raised[0]) if raised else 1


def _check_subject(fight: Fight, declared: CastDeclaration, subject: Combatant) -> None:
    spell = declared.spell
    if spell.touch and (not subject.traits.alive or subject.status == "dead"):
        raise Refusal(f"{spell.name} works only on the living, and {subject.name} is not.")
    if spell.kind == "heal" and subject.spell_healed and subject.physical:
        fight.forbid(
            f"Heal works once for a set of wounds, and {subject.name} has had it. Rest mends the others."
        )
    if spell.kind == "heal" and subject.physical and subject.physical <= subject.physical_drain:
        fight.forbid(f"{subject.name}'s Physical damage is all Drain, which only rest heals.")
    if spell.id == "stabilize" and not subject.has("dying"):
        raise Refusal(f"{subject.name} is not dying, so there is nothing to stabilize.")
    if spell.once_each and any(
        each.spell == spell.id and each.id == spell.effect for each in subject.effects
    ):
        fight.forbid(f"{subject.name} is under {spell.name} already. Drop that one first.")
    if declared.force < least_force(spell, subject) and not _is_secret(fight, subject):
        fight.forbid(f"{spell.name} on {subject.name} needs Force {least_force(spell, subject)} or more.")


def _is_secret(fight: Fight, subject: Combatant) -> bool:
    """A player is never refused over a hidden NPC's numbers. The spell is cast, and does nothing."""
    return fight.encounter.hides(subject) and (fight.replaying or not fight.caller.is_gm)
