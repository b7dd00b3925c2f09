"""What an adept's powers do to a blow, a defense and the adept."""

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.magic.magical_tests import resist_drain
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.strike import Strike
from bot.rules.sr5.state.weapon import Weapon


def level_of(who: Combatant, power_id: str) -> int:
    power = who.power(power_id)
    return power.level if power else 0


def weapon_bonus(who: Combatant, power_id: str, weapon: Weapon) -> int:
    """Of Critical Strike or Enhanced Accuracy. An imported weapon's numbers have it in them already."""
    is_counted = who.stat("powers-in-weapons") and who.weapon(weapon.name)
    return int(who.power(power_id, weapon.skill) is not None and not is_counted)


def can_catch(fight: Fight, strike: Strike) -> bool:
    if not fight[strike.target].power("missile-parry") or strike.attacker not in fight:
        return False
    weapon = fight[strike.attacker].weapon(strike.weapon)
    return weapon is not None and weapon.kind in ("bow", "thrown") and not weapon.blast


def pay_drain(fight: Fight, combatant_id: int, name: str, level: int) -> None:
    if fight[combatant_id].status != "dead":
        key = f"drain {combatant_id} {name}"
        resist_drain(fight, combatant_id, level, physical=False, key=key, attributes=("body", "willpower"))


def pay_for_boosts(fight: Fight, combatant_id: int, ended: list[Effect]) -> None:
    for effect in ended:
        if EFFECTS[effect.id].drains:
            pay_drain(fight, combatant_id, effect.title, effect.power)
