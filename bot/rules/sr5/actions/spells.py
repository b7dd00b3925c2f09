"""Combat spells, Heal and Drain."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.squares import Square
from bot.model.names import fold
from bot.model.record import Roll
from bot.model.requests import Cast
from bot.model.terms import Term, nonzero, total
from bot.rules.sr5.actions.attack.area import blasts, grenades
from bot.rules.sr5.actions.attack.resolution.defense_choice import wait_for_earlier
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.aiming import (
    aim_blast,
    aim_name,
    require_known_aim,
    require_sight,
    warn_of_allies,
)
from bot.rules.sr5.mechanics.budget import take_action
from bot.rules.sr5.mechanics.damage import Wound, announce
from bot.rules.sr5.mechanics.declaration import Declaration, declared_distance, declared_switches
from bot.rules.sr5.mechanics.distances import remember_distance
from bot.rules.sr5.mechanics.effects import effect_terms, remove_effect, use_up
from bot.rules.sr5.mechanics.environment import environment
from bot.rules.sr5.mechanics.gate import may, require_free
from bot.rules.sr5.mechanics.monitors import heal, mark, suffer_without_new_wounds
from bot.rules.sr5.mechanics.movement import is_carried_along
from bot.rules.sr5.mechanics.pools import action_test, attribute_pool, skill_pool, switch_terms
from bot.rules.sr5.mechanics.possum import sprung
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.mechanics.travel import close_in
from bot.rules.sr5.rows.actions import SPELLS, SpellRow
from bot.rules.sr5.state.combatant import Combatant, Distance
from bot.rules.sr5.state.damage_code import Track
from bot.rules.sr5.state.encounter import Grenade
from bot.rules.sr5.state.strike import Blow, Stage, Strike

LOWEST_DRAIN = 2
RECKLESS_DRAIN = 3
SCATTER_DICE = 2
COUNTERSPELLING = "counterspelling"


class CastDeclaration(Declaration, frozen=True, kw_only=True):
    spell: SpellRow
    force: int
    # Each target's id, with its metres from the aim point. None named is the caster, for a Heal.
    targets: dict[int, int]
    # The middle of an area on the map, and the metres of those for whom the map does not answer.
    at: Square | None
    given_metres: dict[int, int]
    distance: Distance | None
    defense_modifier: int
    # None is the best that the target's side has.
    counterspelling: int | None


def cast(fight: Fight, request: Cast) -> None:
    (caster_id,) = fight.exchange.actors
    declared = _read(fight, request)
    require_free(fight, caster_id, "spell" if declared.spell.kind == "heal" else "combat-spell")
    _cast(fight, fight[caster_id], declared)


def _read(fight: Fight, request: Cast) -> CastDeclaration:
    imposed = fight.exchange.imposed
    spell = SPELLS.find(request.spell)
    named = blasts.read_metres(fight.encounter, request.target) if request.target else {}
    if request.at and not spell.area:
        raise Refusal(f"{spell.name} has one target, and no area to aim. Name them with target.")
    at, given_metres = (
        aim_blast(fight.encounter, request.at, request.target, named) if spell.area else (None, named)
    )
    return CastDeclaration(
        spell=spell,
        at=at,
        given_metres=given_metres,
        switches=declared_switches(request.switches, imposed),
        modifier=request.modifier + total(imposed.jinks),
        pushes=request.edge,
        force=request.spell_force,
        targets=named,
        distance=declared_distance(request.range, imposed),
        defense_modifier=request.defense_modifier,
        counterspelling=request.counterspelling,
    )


def _cast(fight: Fight, caster: Combatant, declared: CastDeclaration) -> None:
    spell, switches = declared.spell, declared.switches
    _check(fight, caster, spell, declared)
    metres = _in_the_area(fight, caster, declared) if declared.at else declared.targets or {caster.id: 0}
    if len(metres) > 1 and not spell.area:
        raise Refusal(f"{spell.name} has one target. An area spell takes several, as in target:G1@0,G2@4.")
    if not declared.at:
        _get_at(fight, caster, declared, fight[next(iter(metres))])
    if declared.distance:
        for target_id in metres:
            remember_distance(fight, caster.id, fight[target_id], declared.distance)
    fight.revise(title=f"{caster.name} · {spell.name} · Force {declared.force}")
    harms, bursts = spell.kind != "heal", spell.kind == "indirect" and spell.area
    sight = environment(fight.encounter.scene, caster.abilities.vision, blind="blind-fire" in switches)
    known = _trained(caster, spell, switches)
    if harms and is_carried_along(fight.encounter, caster) and "moving-vehicle" not in known:
        known = (*known, "moving-vehicle")
    pool = skill_pool(caster, "spellcasting", "magic").plus(*switch_terms(fight.encounter, caster, known))
    if harms:
        pool = pool.plus(sight, Term("combat spells", caster.stat("combat-spell-dice")))
    roll = action_test(
        fight,
        "cast",
        caster.id,
        pool,
        declared,
        limit=declared.force,
        threshold=blasts.THRESHOLD if bursts else None,
        scopes={"attack", "sight"} if harms else (),
        kind="attack" if harms else "test",
        label=spell.name,
    )
    take_action(fight, caster.id, "simple" if "reckless" in switches else "complex", attack=harms)
    blow = Blow(
        parts=(Term("Force", declared.force),),
        track=spell.type,
        ap=-declared.force,
        element=spell.element,
        lingers=False,
        magical=True,
    )
    blank = Strike(
        key="drain",
        stage=Stage.DRAIN,
        attacker=caster.id,
        target=caster.id,
        kind="spell",
        blow=blow,
        hits=roll.scored,
        spell=spell.id,
        switches=switches,
    )
    if not harms:
        _heal(fight, caster, fight[next(iter(metres))], roll)
    elif bursts:
        _burst(fight, declared, blank, roll, metres)
    else:
        if not metres:
            fight.verdict(f"The {spell.name} catches nobody")
        for target_id, away in metres.items():
            if spell.area and away > declared.force:
                fight.verdict(f"{fight[target_id].name} is clear of the {spell.name}", "good")
            else:
                _aim_at(fight, declared, spell, blank, fight[target_id])
    if spell.ruling:
        fight.note(spell.ruling, detail=True)
    fight.queue(blank)


def _get_at(fight: Fight, caster: Combatant, declared: CastDeclaration, target: Combatant) -> None:
    """Heal takes a touch. Only an indirect spell can be cast at someone who is out of sight."""
    if declared.spell.kind != "heal":
        blind = declared.switches if declared.spell.kind == "indirect" else None
        require_sight(fight, caster.id, fight.encounter.square_of(target.id), target.name, blind)
    elif target.id != caster.id and not declared.distance:
        close_in(fight, caster, target, 0)


def _in_the_area(fight: Fight, caster: Combatant, declared: CastDeclaration) -> dict[int, int]:
    """Each with their metres from its middle. A direct spell takes only those whom the caster sees."""
    spell, positions = declared.spell, positions_in(fight.encounter)
    is_indirect = spell.kind == "indirect"
    require_known_aim(fight, caster.id, declared.at, declared.targets)
    name = aim_name(fight, declared.at, declared.targets)
    require_sight(fight, caster.id, declared.at, name, declared.switches if is_indirect else None)
    area = positions.from_blast(_ball(fight, caster.id, declared, Blow()))
    caught = {key: metres for key, metres in area.items() if is_indirect or positions.sees(caster.id, key)}
    warn_of_allies(fight, caster.id, caught, declared.targets, spell.name, asks=True)
    return caught


def _ball(fight: Fight, caster_id: int, declared: CastDeclaration, blow: Blow) -> Grenade:
    return Grenade(
        id=str(fight.exchange.id),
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


def overwhelm(fight: Fight, strike: Strike) -> None:
    """A direct spell: its net hits are boxes, with no armor and no soak."""
    wait_for_earlier(fight, strike)
    spell, target, caster = SPELLS[strike.spell], fight[strike.target], fight[strike.attacker]
    if not target.traits.alive and spell.resisted_by == "willpower":
        fight.verdict(f"{spell.name} does nothing to {target.name}, which is not alive")
        return
    pool = attribute_pool(target, spell.resisted_by).plus(*strike.defense)
    net = strike.hits - fight.test(f"{strike.key} defense", target.id, "defense", pool).scored
    taken = Wound({spell.type: max(net, 0)})
    mark(fight, target.id, taken.boxes, spell.type)
    text = (
        f"{spell.name} hits {target.name} for {taken}"
        if taken.boxes
        else f"{target.name} resists the {spell.name}"
    )
    announce(fight, target, taken, text, caster.name)


def drain_value(strike: Strike) -> int:
    reckless = RECKLESS_DRAIN if "reckless" in strike.switches else 0
    return max(strike.blow.dv + SPELLS[strike.spell].drain + reckless, LOWEST_DRAIN)


def drain(fight: Fight, strike: Strike) -> None:
    caster, value = fight[strike.attacker], drain_value(strike)
    pool = attribute_pool(caster, "willpower", caster.abilities.drain_attribute)
    boxes = value - fight.test("drain", caster.id, "drain", pool, label=f"Drain {value}").scored
    if boxes > 0:
        track: Track = "P" if strike.hits > caster.rating("magic") else "S"
        suffer_without_new_wounds(fight, caster.id, boxes, track, "Drain")


def _check(fight: Fight, caster: Combatant, spell: SpellRow, declared: CastDeclaration) -> None:
    if not caster.rating("magic") or not caster.rating("spellcasting"):
        fight.forbid(
            f'{caster.name} needs Magic and Spellcasting, as in /combat set stats:"magic=5 spellcasting=5".'
        )
    if declared.force > 2 * caster.rating("magic"):
        fight.forbid(f"Force can be at most twice {caster.name}'s Magic. Lower spell-force.")
    if caster.abilities.spells and not spell.is_among(caster.abilities.spells):
        fight.forbid(
            f'{caster.name} does not know {spell.name}. /combat set stats:"spells=…" lists what they know.'
        )
    others = [each for each in declared.targets if not fight.caller.controls(fight[each].player)]
    if spell.kind != "heal" and others and fight.encounter.between_fights:
        raise Refusal(f"{spell.name} at someone else takes a fight. The GM starts one with /combat start.")
    if spell.kind != "heal" and not (declared.targets or declared.at):
        raise Refusal(f"{spell.name} needs a target, as in target:G1.")


def _trained(caster: Combatant, spell: SpellRow, switches: tuple[str, ...]) -> tuple[str, ...]:
    """The switches, with the specialization if the caster has the one for this kind of spell."""
    school = "health" if spell.kind == "heal" else "combat"
    spelled = {school, f"{school}spells", f"spellcasting{school}", f"spellcasting{school}spells"}
    known = spelled & set(map(fold, caster.abilities.specializations))
    return (*switches, "specialization") if known and "specialization" not in switches else switches


def _counterspelling(fight: Fight, declared: CastDeclaration, target: Combatant) -> Term:
    """The dice typed, or else the best Counterspelling among those on the target's side who can use it."""
    if declared.counterspelling is not None:
        return Term(COUNTERSPELLING, declared.counterspelling)
    side = (
        each
        for each in fight.everyone
        if each.team == target.team
        and each.id not in fight.exchange.actors
        and may(fight.encounter, each, "counterspell")
    )
    return Term(COUNTERSPELLING, max((each.rating(COUNTERSPELLING) for each in side), default=0))


def _aim_at(
    fight: Fight, declared: CastDeclaration, spell: SpellRow, blank: Strike, target: Combatant
) -> None:
    metres = positions_in(fight.encounter).distance(blank.attacker, target.id).metres
    situational: list[Term] = []
    if spell.kind == "indirect":
        feint = effect_terms(fight[blank.attacker], {"their-defense"}, target.id)
        use_up(fight, blank.attacker, {"their-defense"}, target.id)
        situational = [*defense_terms(blank.switches), *feint]
    strike = replace(
        blank,
        key=f"spell>{target.id}",
        stage=Stage.OVERWHELM if spell.kind == "direct" else Stage.DEFEND,
        target=target.id,
        question=f"defend {target.id}",
        defense=nonzero(
            _counterspelling(fight, declared, target),
            *situational,
            Term("modifier", declared.defense_modifier),
        ),
        nearest=metres or 0,
        farthest=metres,
        cover=positions_in(fight.encounter).cover(blank.attacker, target.id),
    )
    # A direct spell is resisted whether or not it is seen coming.
    fight.queue(sprung(fight, strike) if spell.kind == "indirect" else strike)


def _burst(
    fight: Fight,
    declared: CastDeclaration,
    blank: Strike,
    roll: Roll,
    metres: dict[int, int],
) -> None:
    surplus = nonzero(Term("hits over 3", max(roll.scored - blasts.THRESHOLD, 0)))
    # On a map it may scatter onto anyone.
    at_risk = fight.everyone if declared.at else [fight[each] for each in metres]
    ball = replace(
        _ball(fight, blank.attacker, declared, replace(blank.blow, parts=blank.blow.parts + surplus)),
        shielded={each.id: _counterspelling(fight, declared, each).value for each in at_risk},
    )
    grenades.arrive(
        fight, ball if roll.passed else blasts.scattered(fight, "spell", blank.attacker, ball, roll.scored)
    )


def _heal(fight: Fight, caster: Combatant, patient: Combatant, roll: Roll) -> None:
    if not patient.traits.alive or patient.status == "dead":
        raise Refusal(f"Heal works only on the living, and {patient.name} is not.")
    if patient.spell_healed and patient.physical:
        fight.forbid(
            f"Heal works once for a set of wounds, and {patient.name} has had it. Rest mends the others."
        )
    healed = heal(fight, patient.id, min(roll.scored, patient.physical), "P")
    if healed:
        fight.change(patient.id, treated=True, spell_healed=True)
    fight.verdict(f"{caster.name} heals {healed} Physical on {patient.name}", "good" if healed else "plain")
    for effect in remove_effect(fight, patient.id, "bleedout", "slow-death") if healed else ():
        fight.note(f"{effect.title} ends.", tone="good")
