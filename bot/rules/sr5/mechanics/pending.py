"""The effects that are still doing harm when a fight ends."""

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effect_ticks import TICKS
from bot.rules.sr5.mechanics.effects import end_effects, remove_effect
from bot.rules.sr5.mechanics.magic.adepts import pay_for_boosts
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect

# These last until they are treated. Any other that is pending is over within seconds.
NEED_TREATMENT = ("dying", "bleedout", "slow-death")


def is_pending(effect_id: str) -> bool:
    return effect_id in NEED_TREATMENT or bool(EFFECTS[effect_id].tick)


def untreated(who: Combatant) -> list[Effect]:
    return [each for each in who.effects if each.id in NEED_TREATMENT and who.status != "dead"]


def run_course(fight: Fight, combatant_id: int) -> None:
    """Every dose acts, and fire and acid burn once more before they are put out. Boosts take their Drain."""
    pay_for_boosts(
        fight, combatant_id, end_effects(fight, combatant_id, lambda each: EFFECTS[each.id].drains)
    )
    for effect in fight[combatant_id].effects:
        tick = EFFECTS[effect.id].tick
        if not tick or effect.id in NEED_TREATMENT:
            continue
        if fight[combatant_id].status != "dead":
            TICKS[tick](fight, fight[combatant_id], effect)
        if tick != "toxin" and remove_effect(fight, combatant_id, effect.id):
            fight.note(f"Then the {tick} on {fight[combatant_id].name} is dealt with.")
