"""Counterspelling: a pool for each round, spent by standing order so that no spell waits for it."""

from collections.abc import Sequence

from bot.model.terms import Pool, Term, nonzero
from bot.model.wording import counted
from bot.rules.sr5.actions.magic.declaration import CastDeclaration
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.budget import charge, pay_initiative
from bot.rules.sr5.mechanics.effects import effect_terms
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.mechanics.magic.magical_tests import focus_force
from bot.rules.sr5.mechanics.magic.spell_sight import barriers_between
from bot.rules.sr5.mechanics.magic.sustaining import sustaining_penalty
from bot.rules.sr5.mechanics.pools import attribute_pool
from bot.rules.sr5.rows.actions import SpellRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

COUNTERSPELLING = "counterspelling"
# The stat that holds the standing order: the most dice to spend on one spell. Without it, all that are left.
ORDER = "spell-defense"
INTERRUPT_COST = 5
MACHINE_RESISTANCE = 15


def dice_left(encounter: Encounter, who: Combatant, category: str = "") -> int:
    if not who.rating(COUNTERSPELLING):
        return 0
    pool = who.rating(COUNTERSPELLING) + focus_force(encounter, who, COUNTERSPELLING, category)
    return max(pool - who.this_turn.countered, 0)


def shield(
    fight: Fight, declared: CastDeclaration, targets: Sequence[int], near: Sequence[int] = ()
) -> dict[int, int]:
    """Spend spell defense for these targets, and return each one's dice. It also covers those `near`."""
    dice: dict[int, int] = {}
    everyone = list(dict.fromkeys((*targets, *near)))
    for team in dict.fromkeys(fight[each].team for each in targets):
        side = [each for each in everyone if fight[each].team == team]
        defender = max(
            (each for each in fight.everyone if each.team == team and _can_defend(fight, each, side)),
            key=lambda each: _offered(fight, each, declared),
            default=None,
        )
        if defender and (spent := _offered(fight, defender, declared)):
            _spend(fight, defender, spent, declared)
            seen = [each for each in side if _sees(fight, defender, each)]
            dice |= dict.fromkeys(seen[: defender.rating("magic") or None], spent)
    return dice if declared.counterspelling is None else dict.fromkeys(everyone, declared.counterspelling)


def _sees(fight: Fight, defender: Combatant, other: int) -> bool:
    return other == defender.id or positions_in(fight.encounter).sees(defender.id, other)


def _can_defend(fight: Fight, who: Combatant, side: list[int]) -> bool:
    if not who.rating(COUNTERSPELLING) or who.id in fight.exchange.actors:
        return False
    can_pay = not _must_interrupt(who) or fight.score(who.id) >= INTERRUPT_COST
    return (
        can_pay
        and may(fight.encounter, who, "counterspell")
        and any(_sees(fight, who, each) for each in side)
    )


def _must_interrupt(who: Combatant) -> bool:
    return not who.this_turn.countered and bool(who.budget.free)


def _offered(fight: Fight, who: Combatant, declared: CastDeclaration) -> int:
    left = dice_left(fight.encounter, who, declared.spell.category)
    wanted = who.stats.get(ORDER, left) if declared.counterspelling is None else declared.counterspelling
    return min(wanted, left)


def _spend(fight: Fight, who: Combatant, dice: int, declared: CastDeclaration) -> None:
    """It is declared with the first spell of a round."""
    if _must_interrupt(who):
        pay_initiative(fight, who.id, "spell defense", INTERRUPT_COST)
    elif not who.this_turn.countered:
        charge(fight, who.id, "free")
    who = fight.change_this_turn(who.id, countered=who.this_turn.countered + dice)
    left = dice_left(fight.encounter, who, declared.spell.category)
    fight.note(
        f"{who.name} tries to counter the spell.",
        secret=f"{counted(dice, 'die', 'dice')} spent, {left} left this round.",
        about=who,
        detail=True,
    )


def defense_against(
    caster: Combatant, target: Combatant, declared: CastDeclaration, shielded: dict[int, int]
) -> tuple[Term, ...]:
    """What any target adds against any spell."""
    barriers = barriers_between(caster, target, "behind-mana-barrier")
    return nonzero(
        Term(COUNTERSPELLING, shielded.get(target.id, 0)),
        Term("mana barrier", sum(each.power for each in barriers)),
        Term("spell resistance", target.rating("spell-resistance")),
        Term("modifier", declared.defense_modifier),
    )


def resistance_pool(encounter: Encounter, target: Combatant, spell: SpellRow) -> Pool:
    """Wounds do not count against a direct spell, which is resisted as damage is."""
    if not target.traits.alive:
        return Pool((Term("object resistance", target.stat("object-resistance") or MACHINE_RESISTANCE),))
    is_direct = spell.kind == "direct"
    return attribute_pool(target, *spell.resisted_by.split("+")).plus(
        Term("wounds", 0 if is_direct else target.wound_modifier),
        *effect_terms(target, {"all"} if is_direct else {"all", "resist"}),
        Term("sustaining", sustaining_penalty(encounter, target)),
    )
