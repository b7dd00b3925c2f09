"""Direct and indirect combat spells."""

from msgspec.structs import replace

from bot.model.record import Roll
from bot.model.terms import Term, nonzero, total
from bot.rules.sr5.actions.attack.area import blasts, grenades
from bot.rules.sr5.actions.attack.planning.attack_rolls import TYPED_COVER
from bot.rules.sr5.actions.attack.resolution.defense_choice import wait_for_earlier
from bot.rules.sr5.actions.magic.declaration import CastDeclaration
from bot.rules.sr5.actions.magic.spell_defense import defense_against, resistance_pool, shield
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.damage import Wound, announce
from bot.rules.sr5.mechanics.effects import effect_terms, use_up
from bot.rules.sr5.mechanics.monitors import keep_from_regenerating, mark
from bot.rules.sr5.mechanics.possum import sprung
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.rows.actions import SPELLS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.field import Grenade
from bot.rules.sr5.state.strike import Blow, Stage, Strike

SCATTER_DICE = 2


def ball(fight: Fight, caster_id: int, declared: CastDeclaration, blow: Blow) -> Grenade:
    return Grenade(
        id=str(fight.exchange.id) + declared.suffix.replace(" ", "."),
        name=declared.spell.name,
        thrower=caster_id,
        blow=blow,
        trigger="spell",
        typed_metres=declared.given_metres,
        at=declared.at,
        came_from=fight.encounter.square_of(caster_id),
        radius=declared.force,
        scatter=SCATTER_DICE,
    )


def strike_at(fight: Fight, declared: CastDeclaration, blank: Strike, targets: list[int]) -> None:
    shielded = shield(fight, declared, targets)
    for target_id in targets:
        _aim_at(fight, declared, blank, fight[target_id], shielded)


def _aim_at(
    fight: Fight, declared: CastDeclaration, blank: Strike, target: Combatant, shielded: dict[int, int]
) -> None:
    is_indirect = declared.spell.kind == "indirect"
    positions = positions_in(fight.encounter)
    metres = positions.distance(blank.attacker, target.id).metres
    situational: list[Term] = []
    if is_indirect:
        feint = effect_terms(fight[blank.attacker], {"their-defense"}, target.id)
        use_up(fight, blank.attacker, {"their-defense"}, target.id)
        situational = [*defense_terms(blank.switches), *feint]
    strike = replace(
        blank,
        key=f"spell{declared.suffix}>{target.id}",
        stage=Stage.DEFEND if is_indirect else Stage.OVERWHELM,
        target=target.id,
        question=f"defend {target.id}",
        defense=nonzero(*defense_against(fight[blank.attacker], target, declared, shielded), *situational),
        nearest=metres or 0,
        farthest=metres,
        cover="none" if fight.answered(TYPED_COVER) else positions.cover(blank.attacker, target.id),
    )
    # A direct spell is resisted whether or not it is seen coming.
    fight.queue(sprung(fight, strike) if is_indirect else strike)


def burst(fight: Fight, declared: CastDeclaration, blank: Strike, roll: Roll, metres: dict[int, int]) -> None:
    surplus = nonzero(Term("hits over 3", max(roll.scored - blasts.THRESHOLD, 0)))
    # On a map it may scatter onto anyone.
    at_risk = [each.id for each in fight.everyone] if declared.at else list(metres)
    shielded, caster = shield(fight, declared, list(metres), at_risk), fight[blank.attacker]
    to_soak = replace(declared, defense_modifier=0)
    thrown = replace(
        ball(fight, caster.id, declared, replace(blank.blow, parts=blank.blow.parts + surplus)),
        shielded={each: total(defense_against(caster, fight[each], to_soak, shielded)) for each in at_risk},
    )
    if not roll.passed:
        thrown = blasts.scattered(fight, f"spell{declared.suffix}", caster.id, thrown, roll.scored)
    grenades.arrive(fight, thrown)


def overwhelm(fight: Fight, strike: Strike) -> None:
    """A direct spell: its net hits are boxes, with no armor and no soak."""
    wait_for_earlier(fight, strike)
    spell, target, caster = SPELLS[strike.spell], fight[strike.target], fight[strike.attacker]
    if spell.mana and not target.traits.alive:
        fight.verdict(f"{spell.name} does nothing to {target.name}, which is not alive")
        return
    pool = resistance_pool(fight.encounter, target, spell).plus(*strike.defense)
    net = strike.hits - fight.test(f"{strike.key} defense", target.id, "defense", pool).scored
    taken = Wound({spell.type: max(net, 0)})
    mark(fight, target.id, taken.boxes, spell.type)
    keep_from_regenerating(fight, target)
    text = (
        f"{spell.name} hits {target.name} for {taken}"
        if taken.boxes
        else f"{target.name} resists the {spell.name}"
    )
    announce(fight, target, taken, text, caster.name)
