"""The unarmed touch attack that comes before a touch spell on someone unwilling."""

from bot.rules.sr5.actions.attack.planning.attack_rolls import build_attack_roll
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration
from bot.rules.sr5.actions.attack.planning.lines_of_fire import Line
from bot.rules.sr5.actions.attack.resolution.defense_choice import can_defend
from bot.rules.sr5.actions.attack.resolution.follow_through import obstacles
from bot.rules.sr5.actions.magic.declaration import CastDeclaration
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import use_up
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.holds import partner
from bot.rules.sr5.mechanics.magic.planes import meet_astrally
from bot.rules.sr5.mechanics.magic.spell_sight import is_fooled
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.innate import astral_blow
from bot.rules.sr5.state.weapon import UNARMED

TOUCH = ATTACKS["touch-only-attack"]


def yet_to_touch(fight: Fight, caster: Combatant, declared: CastDeclaration) -> Combatant | None:
    """The target, unless the caster has a hand on them already or they cannot avoid it."""
    spell = declared.spell
    if not (spell.touch and spell.is_hostile) or fight.encounter.between_fights:
        return None
    target, held = fight[next(iter(declared.targets))], partner(fight, caster.id)
    in_contact = (
        target.id in (caster.id, held and held.id)
        or fight.encounter.has_opening(target, "touched", caster.id)
        or any(
            (each.action, each.target) == (TOUCH.id, target.id) and each.landed
            for each in fight.exchange.defended
        )
    )
    astrally = spell.mana and meet_astrally(caster, target)
    return target if not in_contact and can_defend(fight, target, astrally=astrally) else None


def reach_for(fight: Fight, caster_id: int, target_id: int, declared: CastDeclaration) -> None:
    caster, target, switches = fight[caster_id], fight[target_id], declared.switches
    astrally = declared.spell.mana and meet_astrally(caster, target)
    require_free(fight, caster_id, "astral-attack" if astrally else "melee-attack")
    if "blind-fire" not in switches and is_fooled(fight, caster_id, [target]):
        switches = (*switches, "blind-fire")
    # A specialization that was typed is the spell's.
    switches = tuple(each for each in switches if each != "specialization")
    line = Line(astral_blow(caster, "S") if astrally else UNARMED, TOUCH, (target,), switches)
    attack_roll = build_attack_roll(fight, caster_id, AttackDeclaration(action=TOUCH), line, (), "touch")
    (strike,) = attack_roll.strikes
    use_up(fight, caster_id, {*attack_roll.scopes, "their-defense"}, target_id)
    roll = fight.test(
        strike.key, caster_id, "attack", attack_roll.pool, limit=attack_roll.limit, label="touch"
    )
    fight.queue(
        strike,
        hits=roll.scored,
        glitch=roll.glitch,
        question=f"avoid {target_id}",
        despite=tuple(obstacles(fight, strike)),
    )
