"""The attack that a combatant makes when only the target is picked."""

from bot.model.requests import Attack, Cast
from bot.rules.sr5.mechanics.magic.power_upkeep import own_upkeeps
from bot.rules.sr5.mechanics.pools import skill_pool
from bot.rules.sr5.rows.actions import SPELLS, SpellRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import is_out
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.innate import ASTRAL_COMBAT, astral_blow, innate_weapons
from bot.rules.sr5.state.weapon import UNARMED, Weapon

DICE_A_HIT = 3


def usual_attack(encounter: Encounter, who: Combatant, target: str) -> Attack | Cast:
    if spell := usual_spell(encounter, who):
        force = usual_force(encounter, who)
        return Cast(spell=spell.id, spell_force=force, target=target, touch_attack=spell.touch)
    foe = next((each for each in encounter.combatants.values() if each.name == target), None)
    return usual_shot([who], target, foe)


def usual_shot(squad: list[Combatant], targets: str, foe: Combatant | None = None) -> Attack:
    """With what each has in hand, unless that would throw or launch something, or all have a better power."""
    weapon = usual_weapon(squad[0], foe)
    if weapon.power and all(usual_weapon(each, foe).name == weapon.name for each in squad):
        return Attack(target=targets, weapon=weapon.name)
    if len(squad) == 1 and _is_holding_a_dead_gun(squad[0]):
        return Attack(target=targets, weapon=weapon.name)
    has_warhead = any(each.in_hand and each.in_hand.blast for each in squad)
    return Attack(target=targets, weapon=usual_weapon(squad[0]).name if has_warhead else None)


def _is_holding_a_dead_gun(who: Combatant) -> bool:
    return bool(who.effects and who.in_hand and is_out(who, who.in_hand.name))


def usual_weapon(who: Combatant, foe: Combatant | None = None) -> Weapon:
    """The one in hand. A grenade or a launcher gives way to another, since a blast needs asking.

    So does a gun that is bricked or rebooting.
    """
    if (who.abilities.powers or who.traits.conjured) and (who.in_hand is None or who.in_hand.is_bare):
        return _best_of_their_own(who, foe)
    if who.in_hand is None or not (who.in_hand.blast or _is_holding_a_dead_gun(who)):
        return who.in_hand or UNARMED
    others = (
        each
        for each in (*who.held, *who.weapons)
        if not (each.blast or each.dropped or each.destroyed or is_out(who, each.name))
    )
    # A machine has no fists, so its attack is refused with the reason.
    last_resort = who.in_hand if who.traits.mounts_weapons and not who.in_hand.blast else UNARMED
    return min(others, key=lambda each: each.is_melee, default=last_resort)


def _best_of_their_own(who: Combatant, foe: Combatant | None) -> Weapon:
    """Of the powers and natural weapons that can reach the foe. Of two as good, one with range."""
    if who.plane == "astral":
        return astral_blow(who, "P")
    can_engulf = len(own_upkeeps(who)) < who.rating("magic") and not (foe and foe.has("engulfed"))
    left_out = (ASTRAL_COMBAT,) if can_engulf else (ASTRAL_COMBAT, "engulf")
    bare = who.in_hand or who.weapon(UNARMED.name) or UNARMED
    if foe and foe.plane == "astral":
        # With no weapon named, the attack becomes astral combat by itself.
        return bare
    powers = (each for each in innate_weapons(who) if each.power not in left_out)
    return max([bare, *powers], key=lambda each: (_worth(who, each), not each.is_melee))


def _worth(who: Combatant, weapon: Weapon) -> float:
    """Roughly the boxes that it deals, before any defense or soak."""
    dice = skill_pool(who, weapon.skill, "agility").total - weapon.ap
    return weapon.damage.dv(who.rating("strength")) + dice / DICE_A_HIT


def usual_spell(encounter: Encounter, who: Combatant) -> SpellRow | None:
    """A spell for one target, for whoever cast last time or, at first, casts no worse than they shoot."""
    if not (who.rating("magic") and who.rating("spellcasting")):
        return None
    if who.traits.conjured and not who.abilities.spells:
        return None
    last = encounter.last_choices.get(who.id)
    if not (last.spell if last and last.target else _prefers_spells(who)):
        return None
    known = (row for row in SPELLS if not who.abilities.spells or row.is_among(who.abilities.spells))
    bolts = (row for row in known if row.category == "combat" and not row.area)
    return min(bolts, key=lambda row: (not last or row.id != last.spell, row.touch, row.drain), default=None)


def usual_force(encounter: Encounter, who: Combatant) -> int:
    """The last that they chose, else their Magic, at which Drain is never Physical."""
    last, magic = encounter.last_choices.get(who.id), who.rating("magic")
    return min(last.force, 2 * magic) if last and last.force else magic


def _prefers_spells(who: Combatant) -> bool:
    shooting = skill_pool(who, usual_weapon(who).skill, "agility")
    return skill_pool(who, "spellcasting", "magic").total >= shooting.total
