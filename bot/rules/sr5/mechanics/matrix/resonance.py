"""Levels and Fading, and Electron Storm's damage."""

from bot.model.terms import Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.magic.magical_tests import LOWEST_DRAIN, resist_drain
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_STORM, kept_up_by
from bot.rules.sr5.mechanics.matrix.damage import matrix_damage
from bot.rules.sr5.mechanics.matrix.icons import why_dark
from bot.rules.sr5.rows.powers import HIGHEST_FORCE
from bot.rules.sr5.rows.resonance import FormRow, ResonanceRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import Icon, persona_rating


def highest_level(who: Combatant, row: ResonanceRow) -> int:
    most = row.most_level * who.rating("resonance")
    return most if isinstance(row, FormRow) else min(most, HIGHEST_FORCE)


def usual_level(encounter: Encounter, who: Combatant, row: ResonanceRow) -> int:
    """The last that they chose for it, or else their Resonance: the most whose Fading is always Stun."""
    last = encounter.last_choices.get(who.id)
    level = last.forces.get(row.id, 0) if last else 0
    return max(min(level or who.rating("resonance"), highest_level(who, row)), 1)


def resist_fading(fight: Fight, combatant_id: int, value: int, *, physical: bool) -> None:
    attributes = ("resonance", "willpower")
    value = max(value, LOWEST_DRAIN)
    resist_drain(fight, combatant_id, value, physical=physical, attributes=attributes, name="Fading")


def storm_damage(fight: Fight, key: str, sprite: Combatant, icon: Icon) -> None:
    matrix_damage(fight, key, icon, [Term("Resonance", persona_rating(sprite, "resonance"))], attacker=sprite)


def storm_again(fight: Fight, sprite_id: int) -> None:
    """As the sprite's turn begins."""
    for upkeep in (each for each in fight[sprite_id].effects if each.id == SUSTAINED_STORM):
        for victim, effect in kept_up_by(fight.encounter, upkeep):
            icon = Icon(victim.id, effect.weapon)
            if not why_dark(fight.encounter, icon):
                fight.note(f"{fight[sprite_id].name}'s {upkeep.name} goes on.")
                storm_damage(fight, f"storm {victim.id} {icon.device}", fight[sprite_id], icon)
