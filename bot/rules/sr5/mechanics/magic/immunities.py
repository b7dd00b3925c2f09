"""What a critter's immunities and allergies make of a blow."""

from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.strike import Blow


def is_allergic(target: Combatant, blow: Blow) -> bool:
    return bool(blow.element and target.power("allergy", blow.element))


def hardened_against(target: Combatant, blow: Blow) -> int:
    """Before AP. Of two immunities, the better counts."""
    passes = target.stat("immunity") and (blow.magical or is_allergic(target, blow))
    hardened = 0 if passes else target.stat("hardened")
    if blow.element and target.power("immunity", blow.element):
        return max(hardened, 2 * target.stat("essence"))
    return hardened


def is_fireproof(target: Combatant) -> bool:
    return bool(target.power("immunity", "fire") or target.power("energy-aura", "fire"))
