"""Building a pool from a sheet, with all that the combatant's state adds to it."""

from collections.abc import Collection, Iterable

from bot.model.names import fold
from bot.model.record import Roll, RollKind
from bot.model.terms import Pool, Term, nonzero
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.declaration import Declaration
from bot.rules.sr5.mechanics.effects import acting, effect_terms, trick_shot_for, use_up
from bot.rules.sr5.mechanics.gate import suspended
from bot.rules.sr5.mechanics.magic.planes import is_dual_natured
from bot.rules.sr5.mechanics.magic.sustaining import sustaining_penalty
from bot.rules.sr5.mechanics.switches import attack_terms
from bot.rules.sr5.mechanics.vehicles.aboard import jolting
from bot.rules.sr5.mechanics.zones import suppression
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.effects import Scope
from bot.rules.sr5.state.combatant import ASTRAL_STAND_INS, Combatant
from bot.rules.sr5.state.encounter import Encounter

ACTION: frozenset[Scope] = frozenset({"all", "action"})
DEFENSE: frozenset[Scope] = frozenset({"all", "defense"})
RESIST: frozenset[Scope] = frozenset({"all", "resist"})
DELAYED = -1
PERCEIVING = -2


def attribute_pool(who: Combatant, *attributes: str) -> Pool:
    return Pool(
        tuple(
            Term("Pilot" if who.traits.piloted and a != "body" else spelled_out(a), who.rating(a))
            for a in attributes
        )
    )


def skill_pool(who: Combatant, skill: str, attribute: str) -> Pool:
    if who.traits.piloted:
        return Pool((Term("Pilot", who.rating("pilot")), *nonzero(Term("Autosoft", who.rating("autosoft")))))
    rating = who.rating(skill)
    base = (*nonzero(Term(spelled_out(skill), rating)), Term(spelled_out(attribute), who.rating(attribute)))
    if (
        who.effects
        and attribute in ASTRAL_STAND_INS
        and who.plane == "perceiving"
        and not is_dual_natured(who)
    ):
        base = (*base, Term("perceiving astrally", PERCEIVING))
    return Pool(base).plus(
        Term("defaulting", 0 if rating else -1), Term("bonus", who.abilities.skill_dice.get(skill, 0))
    )


def specializations_for(who: Combatant, spellings: Iterable[str], *, bare: bool = True) -> list[str]:
    """Those of a skill, written as `Sneaking (Urban)`, and then the `bare` ones, which name no skill."""
    names = set(map(fold, spellings))
    written = [each.partition("(") for each in who.abilities.specializations]
    own = [field.rstrip(") ") for name, _, field in written if field and fold(name) in names]
    return [*own, *(name for name, bracket, _ in written if bare and not bracket)]


def conditions(
    encounter: Encounter,
    who: Combatant,
    scopes: Collection[Scope],
    *,
    against: int | None = None,
    weapon: str = "",
    ignoring: Collection[str] = (),
) -> list[Term]:
    """Wounds, effects and the rest that follow a combatant into every roll of these scopes.

    A vehicle takes its operator's with its own. `ignoring` holds ids of effects, or `wounds` or `sustaining`.
    """
    roller = acting(encounter, who)
    wounds = Term("wounds", 0 if "wounds" in ignoring else roller.wound_modifier)
    idle = (*ignoring, *suspended(encounter, who, roller.effects))
    terms = [wounds, *effect_terms(roller, scopes, against, weapon, idle)]
    if "sustaining" not in ignoring:
        terms.append(Term("sustaining", sustaining_penalty(encounter, roller)))
    if "intimidation" in scopes and (found := trick_shot_for(encounter, who, against)):
        terms.append(Term("trick shot", found[1].dice))
    if "action" in scopes:
        terms.append(Term("suppressed", -suppression(encounter, who)))
        terms.append(Term("delayed", DELAYED if roller.initiative.delay in ("holding", "acting") else 0))
        terms += clinch_position(encounter, who)
        if roller.ride:
            terms.append(jolting(encounter, roller, who))
        if encounter.scene.background and is_dual_natured(roller):
            terms.append(Term("background count", -encounter.background_for(roller)))
    return [term for term in terms if term.value]


def clinch_position(encounter: Encounter, who: Combatant) -> tuple[Term, ...]:
    """Whoever controls a clinch has superior position in all that they do."""
    return attack_terms(["superior-position"]) if encounter.controls_clinch(who) else ()


def switch_terms(encounter: Encounter, who: Combatant, switches: Iterable[str]) -> tuple[Term, ...]:
    """The dice of an attack's switches, but for any that `conditions` has counted."""
    counted = clinch_position(encounter, who)
    return tuple(term for term in attack_terms(switches) if term not in counted)


def action_test(
    fight: Fight,
    key: str,
    combatant_id: int,
    pool: Pool,
    declared: Declaration | None = None,
    *,
    limit: int | None = None,
    threshold: int | None = None,
    scopes: Collection[Scope] = (),
    ignoring: Collection[str] = (),
    against: int | None = None,
    kind: RollKind = "test",
    label: str = "",
) -> Roll:
    """Roll for an action, with the modifier and the Edge that were declared for it."""
    scopes = ACTION | set(scopes)
    pool = pool.plus(
        *conditions(fight.encounter, fight[combatant_id], scopes, against=against, ignoring=ignoring)
    )
    use_up(fight, combatant_id, scopes, against)
    push = fight.push(combatant_id, bool(declared and declared.pushes))
    pool = pool.plus(Term("modifier", declared.modifier if declared else 0))
    return fight.test(
        key, combatant_id, kind, pool, limit=limit, threshold=threshold, push=push, label=label or key
    )


def resist_test(
    fight: Fight,
    key: str,
    combatant_id: int,
    pool: Pool,
    label: str,
    threshold: int | None = None,
    limit: int | None = None,
    kind: RollKind = "resist",
) -> Roll:
    """A test forced on someone, which is no action of theirs."""
    pool = pool.plus(*conditions(fight.encounter, fight[combatant_id], RESIST))
    use_up(fight, combatant_id, RESIST)
    return fight.test(key, combatant_id, kind, pool, limit=limit, threshold=threshold, label=label)
