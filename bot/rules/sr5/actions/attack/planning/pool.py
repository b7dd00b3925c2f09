"""The attacker's dice and limit."""

from msgspec import Struct

from bot.model.names import fold
from bot.model.terms import Pool, Term
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.clouds import scene_between
from bot.rules.sr5.mechanics.distances import Range
from bot.rules.sr5.mechanics.environment import environment
from bot.rules.sr5.mechanics.gate import forbid_once
from bot.rules.sr5.mechanics.hands import is_smartlinked
from bot.rules.sr5.mechanics.magic.adepts import weapon_bonus
from bot.rules.sr5.mechanics.magic.magical_tests import background_terms, focus_force
from bot.rules.sr5.mechanics.magic.spell_sight import seen_under_spells
from bot.rules.sr5.mechanics.movement import is_carried_along
from bot.rules.sr5.mechanics.needs import Situation
from bot.rules.sr5.mechanics.pools import ACTION, conditions, skill_pool, switch_terms
from bot.rules.sr5.mechanics.vehicles.gunnery import PASSIVE, gunnery_limit, gunnery_pool, require_targeting
from bot.rules.sr5.rows.actions import SWITCHES, AttackRow
from bot.rules.sr5.rows.effects import Scope
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import WIRELESS_OFF
from bot.rules.sr5.state.innate import ASTRAL_COMBAT
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.weapon import Weapon

CHARGING = 2
TARGET_PRONE = 1


class Aimed(Struct, frozen=True):
    pool: Pool
    limit: int | None
    scopes: frozenset[Scope]


def recoil_compensation(who: Combatant, weapon: Weapon) -> int:
    return weapon.rc + (
        who.rating("body") if who.traits.mounts_weapons else 1 + part_of(who.rating("strength"), 3)
    )


def attack_skill(who: Combatant, weapon: Weapon, action: AttackRow) -> str:
    return "gunnery" if who.traits.mounts_weapons else action.skill or weapon.skill


def aim(situation: Situation, action: AttackRow, at: Range, typed_pool: int | None = None) -> Aimed:
    """Everything but recoil, a called shot and the request's own modifier."""
    encounter, who, weapon = situation.fight.encounter, situation.actor, situation.weapon
    operator, target = encounter.operator(who), situation.target
    scopes: set[Scope] = {"attack", "sight", "melee-attack" if weapon.is_melee else "ranged-attack", *ACTION}
    scopes |= {"grapple"} if action.grapple else set() if weapon.is_bare else {"armed-attack"}
    pool = skill_pool(
        operator,
        attack_skill(who, weapon, action),
        "willpower" if weapon.power == ASTRAL_COMBAT else "agility",
    )
    is_mounted = who.traits.mounts_weapons
    passive = PASSIVE in situation.switches
    if is_mounted and typed_pool is None:
        require_targeting(situation.fight, who, weapon)
        pool = gunnery_pool(encounter, who, weapon, target, passive=passive)
    elif passive and not is_mounted:
        forbid_once(
            situation.fight, "Passive Targeting is for a vehicle's or drone's gun. Leave it out of with."
        )
    if typed_pool is not None:
        pool = Pool((Term("pool", typed_pool),))
    pool = pool.plus(
        *conditions(
            encounter,
            who,
            scopes,
            against=target.id if target else None,
            weapon=weapon.name,
            ignoring=["running"] if weapon.is_melee and not who.has("prone") else [],
        ),
        *switch_terms(encounter, who, _implied_switches(situation, action, operator)),
        Term(action.name, action.dice),
        Term("weapon", weapon.dice),
    )
    limit = weapon.accuracy or (operator.physical_limit if weapon.skill else None)
    if limit and operator.abilities.powers:
        limit += weapon_bonus(operator, "enhanced-accuracy", weapon)
    if weapon.power == ASTRAL_COMBAT:
        # Light, smoke and footing are of the physical plane.
        return Aimed(pool.plus(*background_terms(encounter, who)), limit, frozenset(scopes))
    if operator.abilities.foci:
        pool = pool.plus(Term("weapon focus", focus_force(encounter, operator, "weapon", weapon.name)))
    if weapon.is_melee:
        return Aimed(pool.plus(*_melee_terms(situation)), limit, frozenset(scopes))
    terms, accuracy = _ranged_terms(situation, at)
    limit = limit and max(limit + accuracy, 1)
    if is_mounted:
        limit = gunnery_limit(encounter, who, limit, passive=passive)
    return Aimed(pool.plus(*terms), limit, frozenset(scopes))


def _implied_switches(situation: Situation, action: AttackRow, operator: Combatant) -> tuple[str, ...]:
    """The switches typed, and those that the bot knows without being told."""
    who, weapon = situation.actor, situation.weapon
    known = {
        "superior-position": weapon.is_melee and (action.pounces or action.upkeep or situation.on_top),
        "attacker-in-melee": not weapon.is_melee and positions_in(situation.fight.encounter).in_melee(who.id),
        "moving-vehicle": who.traits.on_foot and is_carried_along(situation.fight.encounter, who),
        "specialization": operator.abilities.specializations and _specializes(operator, weapon),
    }
    switches = dict.fromkeys((*situation.switches, *filter(known.get, known)))
    if not switches:
        return ()
    excused = {"off-hand"} if operator.stat("ambidextrous") or who.traits.mounts_weapons else set()
    return tuple(each for each in switches if each not in excused and SWITCHES[each].dice)


def _specializes(who: Combatant, weapon: Weapon) -> bool:
    gear = {fold(weapon.name), fold(weapon.category), fold(weapon.category) + "s"}
    return not gear.isdisjoint(map(fold, who.abilities.specializations))


def _sight(situation: Situation, at: Range | None = None, **aids: bool) -> Term:
    encounter, who, target = situation.fight.encounter, situation.actor, situation.target
    scene = scene_between(encounter, who.id, target.id if target else None, situation.switches)
    if not encounter.field.spell_areas:
        return environment(scene, who.abilities.vision, at, **aids)
    return seen_under_spells(
        scene, who, target, lambda seen: environment(seen, who.abilities.vision, at, **aids)
    )


def _melee_terms(situation: Situation) -> list[Term]:
    encounter, who, target = situation.fight.encounter, situation.actor, situation.target
    hold = encounter.hold_of(who)
    return [
        _sight(situation, blind="blind-fire" in situation.switches),
        Term("charging", CHARGING if who.has("running") and not who.has("prone") else 0),
        Term("target prone", TARGET_PRONE if target and encounter.is_prone(target) else 0),
        Term("prone", -1 if encounter.is_subdued(who) and not who.has("prone") else 0),
        Term("clinched", -max(situation.weapon.reach, 0) if hold and hold.kind == "clinch" else 0),
    ]


def _ranged_terms(situation: Situation, at: Range) -> tuple[list[Term], int]:
    """The dice, and the change to Accuracy."""
    encounter, who, weapon = situation.fight.encounter, situation.actor, situation.weapon
    smartlinked, hold = is_smartlinked(who, weapon), encounter.hold_of(who)
    traced = weapon.ammo.traces and "FA" in weapon.modes
    magnified = "magnification" in who.abilities.vision and bool(who.aims) and at.band > 0
    aims = who.aims[1:] if magnified else who.aims
    blind = "blind-fire" in situation.switches
    terms = [
        _sight(
            situation,
            at,
            blind=blind,
            smartlinked=smartlinked,
            traced=traced,
            magnified=magnified,
        ),
        Term("smartlink", who.stat("smartlink"))
        if smartlinked
        else Term("laser sight", weapon.laser and weapon.wireless and not who.has(WIRELESS_OFF)),
        Term("aim", len(aims) if smartlinked else aims.count("dice")),
        Term("clinched", -hold.net if hold and hold.kind == "clinch" and weapon.kind == "gun" else 0),
    ]
    accuracy = len(aims) if smartlinked else aims.count("accuracy")
    accuracy += traced and situation.rounds > 1 and not weapon.smartgun
    accuracy += weapon.spread.accuracy[at.band] if weapon.spread else 0
    return [Term(term.label, int(term.value)) for term in terms], accuracy
