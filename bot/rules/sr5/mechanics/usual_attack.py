"""The attack that a combatant makes when only the target is picked."""

from bot.model.requests import Attack, Cast
from bot.rules.sr5.mechanics.pools import skill_pool
from bot.rules.sr5.rows.actions import SPELLS, SpellRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.weapon import UNARMED, Weapon


def usual_attack(encounter: Encounter, who: Combatant, target: str) -> Attack | Cast:
    if spell := usual_spell(encounter, who):
        return Cast(spell=spell.id, spell_force=usual_force(encounter, who), target=target)
    return usual_shot([who], target)


def usual_shot(squad: list[Combatant], targets: str) -> Attack:
    """With what each has in hand, unless that would throw or launch something."""
    has_warhead = any(each.in_hand and each.in_hand.blast for each in squad)
    return Attack(target=targets, weapon=usual_weapon(squad[0]).name if has_warhead else None)


def usual_weapon(who: Combatant) -> Weapon:
    """The one in hand. A grenade or a launcher gives way to another, since a blast needs asking."""
    if who.in_hand is None or not who.in_hand.blast:
        return who.in_hand or UNARMED
    others = (
        each for each in (*who.held, *who.weapons) if not (each.blast or each.dropped or each.destroyed)
    )
    return min(others, key=lambda each: each.is_melee, default=UNARMED)


def usual_spell(encounter: Encounter, who: Combatant) -> SpellRow | None:
    """A spell for one target, for whoever cast last time or, at first, casts no worse than they shoot."""
    if not (who.rating("magic") and who.rating("spellcasting")):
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
