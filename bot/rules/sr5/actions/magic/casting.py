"""/cast, in the book's order: spell, target, Force, roll, effect, Drain."""

from functools import partial

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold
from bot.model.record import Roll
from bot.model.requests import Cast
from bot.model.terms import Pool, Term
from bot.model.wording import listed
from bot.rules.common.limits import require_room_for_effect
from bot.rules.sr5.actions.attack.area import blasts
from bot.rules.sr5.actions.magic import combat_spells, lasting_spells
from bot.rules.sr5.actions.magic.checks import check_caster
from bot.rules.sr5.actions.magic.declaration import CastDeclaration, read_cast
from bot.rules.sr5.actions.magic.touch import reach_for, yet_to_touch
from bot.rules.sr5.engine.fight import Fight, Waiting
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.aiming import aim_name, require_known_aim, require_sight, warn_of_allies
from bot.rules.sr5.mechanics.budget import take_action
from bot.rules.sr5.mechanics.clouds import scene_between
from bot.rules.sr5.mechanics.distances import remember_distance
from bot.rules.sr5.mechanics.environment import environment
from bot.rules.sr5.mechanics.magic.magical_tests import (
    LOWEST_DRAIN,
    background_terms,
    focus_terms,
    head_card,
    magic_limit,
    resist_drain,
)
from bot.rules.sr5.mechanics.magic.planes import meet_astrally, require_same_plane, why_out_of_reach
from bot.rules.sr5.mechanics.magic.service import aid_from_spirits
from bot.rules.sr5.mechanics.magic.spell_barriers import in_the_way
from bot.rules.sr5.mechanics.magic.spell_sight import is_fooled, seen_under_spells
from bot.rules.sr5.mechanics.movement import is_carried_along
from bot.rules.sr5.mechanics.pools import action_test, skill_pool, switch_terms
from bot.rules.sr5.mechanics.travel import close_in
from bot.rules.sr5.rows.actions import SpellRow
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.strike import Blow, Stage, Strike

RECKLESS_DRAIN = 3
GLITCH_DRAIN = 2
# It has an answer once the GM has ruled that a glitch costs Drain.
GLITCH_QUESTION = "glitch drain"
FULL_ESSENCE = 6


def cast(fight: Fight, request: Cast) -> None:
    (caster_id,) = fight.exchange.actors
    spells = read_cast(fight, fight[caster_id], request)
    check_caster(fight, fight[caster_id], spells)
    caught = [_take_aim(fight, fight[caster_id], declared) for declared in spells]
    names = listed(declared.spell.name for declared in spells)
    head_card(fight, fight[caster_id], names, request.spell_force)
    unwilling = {
        target.id: declared
        for declared in spells
        if (target := yet_to_touch(fight, fight[caster_id], declared))
    }
    if unwilling and not request.touch_attack:
        fight.note("The touch is taken as made. /cast with touch-attack:true rolls it first.", detail=True)
    if not (unwilling and request.touch_attack):
        pools = _pools(fight[caster_id], spells)
        rolls = [_roll(fight, caster_id, *each) for each in zip(spells, pools, caught, strict=True)]
        _pay(fight, caster_id, spells)
        _let_loose(fight, caster_id, spells, rolls, caught)
        return
    if request.edge and not fight.operator(caster_id).edge_left:
        fight.forbid(f"Push the Limit takes 1 Edge, and {fight[caster_id].name} has too little left.")
    for target_id, declared in unwilling.items():
        reach_for(fight, caster_id, target_id, declared)
    _pay(fight, caster_id, spells)
    fight.queue(Strike(key="cast", stage=Stage.CAST, attacker=caster_id, target=caster_id, kind="spell"))


def cast_after_touch(fight: Fight, strike: Strike) -> None:
    """A spell whose touch has missed takes its share of the dice with it."""
    if fight.exchange.strikes:
        raise Waiting
    caster, request = fight[strike.attacker], fight.exchange.request
    assert isinstance(request, Cast)
    try:
        meant = read_cast(fight, caster, replace(request, edge=request.edge and caster.edge_left > 0))
        spells = [declared for declared in meant if not yet_to_touch(fight, caster, declared)]
        caught = [_aim_again(fight, caster, declared) for declared in spells]
    except Refusal as refusal:
        # A stage must never refuse, or the prompt before it could not be answered.
        fight.verdict(f"{caster.name}'s spell is never cast")
        fight.note(secret=refusal.text, about=caster)
        return
    for missed in (declared for declared in meant if declared not in spells):
        fight.note(f"Without a touch, the {missed.spell.name} is not cast, and causes no Drain.")
    pools = [pool for declared, pool in zip(meant, _pools(caster, meant), strict=True) if declared in spells]
    rolls = [_roll(fight, caster.id, *each) for each in zip(spells, pools, caught, strict=True)]
    _let_loose(fight, caster.id, spells, rolls, caught)


def _aim_again(fight: Fight, caster: Combatant, declared: CastDeclaration) -> dict[int, int]:
    """Much may have happened while the touch waited for its defense."""
    # Someone on a Dead Man's Trigger was down from the start.
    if not caster.is_up and fight.exchange.before.combatants.get(caster.id, caster).is_up:
        raise Refusal(f"{caster.name} is out of the fight.")
    metres = declared.targets if declared.spell.touch else _take_aim(fight, caster, declared)
    if declared.spell.effect:
        for who in (caster, *(fight[each] for each in metres)):
            require_room_for_effect(who.name, len(who.effects))
    return metres


def _pay(fight: Fight, caster_id: int, spells: list[CastDeclaration]) -> None:
    is_attack = any(declared.spell.kind in ("direct", "indirect") for declared in spells)
    cost: Cost = "simple" if "reckless" in spells[0].switches else "complex"
    take_action(fight, caster_id, cost, attack=is_attack)


def _let_loose(
    fight: Fight,
    caster_id: int,
    spells: list[CastDeclaration],
    rolls: list[Roll],
    caught: list[dict[int, int]],
) -> None:
    drains = [_take_effect(fight, caster_id, *each) for each in zip(spells, rolls, caught, strict=True)]
    for strike in drains:
        fight.queue(strike)


def _take_aim(fight: Fight, caster: Combatant, declared: CastDeclaration) -> dict[int, int]:
    """Whom it is cast at, each with their metres from the middle of its area."""
    metres = _in_the_area(fight, caster, declared) if declared.at else declared.targets
    if not declared.at:
        _get_at(fight, caster, declared, fight[next(iter(metres))])
    metres = _on_their_plane(fight, caster, declared, metres)
    if declared.distance:
        for target_id in metres:
            remember_distance(fight, caster.id, fight[target_id], declared.distance)
    return metres


def _on_their_plane(
    fight: Fight, caster: Combatant, declared: CastDeclaration, metres: dict[int, int]
) -> dict[int, int]:
    """Someone who is named on the wrong plane is refused. An area passes over the others there."""
    # Whether an unlisted spell is one of mana is the GM's call, like the rest of it.
    mana = declared.spell.mana or declared.spell.kind == "unlisted"
    for target_id in declared.targets or [caster.id]:
        require_same_plane(fight, caster, fight[target_id], mana=mana)
    return {
        key: away
        for key, away in metres.items()
        if key in declared.targets
        or not why_out_of_reach(caster, fight[key], astrally=mana and meet_astrally(caster, fight[key]))
    }


def _get_at(fight: Fight, caster: Combatant, declared: CastDeclaration, target: Combatant) -> None:
    """Only an indirect spell can be cast at someone who is out of sight."""
    if target.id == caster.id:
        return
    if not declared.spell.touch:
        blind = declared.switches if declared.spell.kind == "indirect" else None
        require_sight(fight, caster.id, fight.encounter.square_of(target.id), target.name, blind)
        return
    for barrier in in_the_way(fight.encounter, caster, target):
        fight.forbid(f"{declared.spell.name} needs a touch, and {target.name} is beyond the {barrier.name}.")
    if not declared.distance:
        close_in(fight, caster, target, 0)


def _in_the_area(fight: Fight, caster: Combatant, declared: CastDeclaration) -> dict[int, int]:
    """A spell that works on its targets directly takes only those whom the caster sees."""
    spell, positions = declared.spell, positions_in(fight.encounter)
    is_indirect = spell.kind == "indirect"
    require_known_aim(fight, caster.id, declared.at, declared.targets)
    name = aim_name(fight, declared.at, declared.targets)
    require_sight(fight, caster.id, declared.at, name, declared.switches if is_indirect else None)
    area = positions.from_blast(combat_spells.ball(fight, caster.id, declared, Blow()))
    if spell.kind == "place":
        return area
    caught = {key: metres for key, metres in area.items() if is_indirect or positions.sees(caster.id, key)}
    warn_of_allies(fight, caster.id, caught, declared.targets, spell.name, asks=True)
    return caught


def _pools(caster: Combatant, spells: list[CastDeclaration]) -> list[Pool]:
    """Split evenly, with the odd dice for the first spells."""
    pool, parts = skill_pool(caster, "spellcasting", "magic"), len(spells)
    each, odd = divmod(pool.total, parts)
    return [pool.plus(Term("split", each + (number < odd) - pool.total)) for number in range(parts)]


def _roll(
    fight: Fight, caster_id: int, declared: CastDeclaration, pool: Pool, metres: dict[int, int]
) -> Roll:
    spell, caster, encounter = declared.spell, fight[caster_id], fight.encounter
    target = fight[next(iter(metres))] if metres else None
    switches = _trained(caster, spell, declared.switches)
    if spell.is_hostile and is_carried_along(encounter, caster) and "moving-vehicle" not in switches:
        switches = (*switches, "moving-vehicle")
    pool = pool.plus(
        *switch_terms(encounter, caster, switches),
        *focus_terms(encounter, caster, "spellcasting", spell.category),
        *background_terms(encounter, caster),
        aid_from_spirits(fight, caster_id, spell.category),
    )
    if spell.is_hostile:
        is_unseen = target is not None and not spell.area and is_fooled(fight, caster_id, [target])
        judge = partial(
            environment, vision=caster.abilities.vision, blind=is_unseen or "blind-fire" in switches
        )
        scene = scene_between(encounter, caster_id, declared.at or (target.id if target else None), switches)
        pool = pool.plus(seen_under_spells(scene, caster, target, judge))
    if spell.category == "combat":
        pool = pool.plus(Term("combat spells", caster.stat("combat-spell-dice")))
    if spell.essence and target and target.traits.has_metabolism:
        pool = pool.plus(Term("Essence lost", min(target.stat("essence") - FULL_ESSENCE, 0)))
    return action_test(
        fight,
        f"cast{declared.suffix}",
        caster_id,
        pool,
        declared,
        limit=magic_limit(encounter, caster, declared.force, declared.reagents),
        threshold=_threshold(spell, target),
        scopes={"attack", "sight"} if spell.is_hostile else (),
        kind="attack" if spell.is_hostile else "test",
        label=spell.name,
    )


def _threshold(spell: SpellRow, target: Combatant | None) -> int | None:
    if spell.effect == "levitating" and target:
        return lasting_spells.hits_to_lift(target)
    return blasts.THRESHOLD if spell.kind == "indirect" and spell.area else None


def _trained(caster: Combatant, spell: SpellRow, switches: tuple[str, ...]) -> tuple[str, ...]:
    """The switches, with the specialization if the caster has the one for this kind of spell."""
    school = spell.category
    spelled = {school, f"{school}spells", f"spellcasting{school}", f"spellcasting{school}spells"}
    known = school and spelled & set(map(fold, caster.abilities.specializations))
    return (*switches, "specialization") if known and "specialization" not in switches else switches


def _take_effect(
    fight: Fight, caster_id: int, declared: CastDeclaration, roll: Roll, metres: dict[int, int]
) -> Strike:
    """Returns the Drain that is still to be resisted."""
    spell = declared.spell
    blow = Blow(
        parts=(Term("Force", declared.force),),
        track=spell.type,
        ap=-declared.force,
        element=spell.element,
        lingers=False,
        magical=True,
    )
    blank = Strike(
        key=f"drain{declared.suffix}",
        stage=Stage.DRAIN,
        attacker=caster_id,
        target=caster_id,
        kind="spell",
        blow=blow,
        hits=roll.scored,
        spell=spell.id,
        switches=declared.switches,
    )
    if spell.kind == "indirect" and spell.area:
        combat_spells.burst(fight, declared, blank, roll, metres)
    elif spell.kind in ("direct", "indirect"):
        combat_spells.strike_at(fight, declared, blank, _within_radius(fight, declared, metres))
    else:
        targets = _within_radius(fight, declared, metres)
        lasting_spells.resolve(lasting_spells.Casting(fight, declared, caster_id, roll.scored, targets))
    if spell.ruling and not (spell.touch and spell.is_hostile):
        fight.note(spell.ruling, detail=True)
    return replace(blank, glitch=roll.glitch)


def _within_radius(fight: Fight, declared: CastDeclaration, metres: dict[int, int]) -> list[int]:
    spell = declared.spell
    if not metres and spell.is_hostile:
        fight.verdict(f"The {spell.name} catches nobody")
    clear = [target_id for target_id, away in metres.items() if spell.area and away > declared.force]
    for target_id in clear:
        fight.verdict(f"{fight[target_id].name} is clear of the {spell.name}", "good")
    return [target_id for target_id in metres if target_id not in clear]


def drain_value(strike: Strike) -> int:
    reckless = RECKLESS_DRAIN if "reckless" in strike.switches else 0
    return max(strike.blow.dv + spell_row(strike.spell).drain + reckless, LOWEST_DRAIN)


def drain(fight: Fight, strike: Strike) -> None:
    caster = fight[strike.attacker]
    is_botched = strike.glitch == "critical"
    if is_botched:
        fight.note("After a critical glitch, the Drain is not resisted.", tone="bad")
    value = drain_value(strike)
    if strike.glitch and GLITCH_QUESTION in fight.exchange.answers:
        value += GLITCH_DRAIN
        fight.note(f"The glitch adds {GLITCH_DRAIN} to the Drain.", tone="bad")
    elif strike.glitch:
        fight.note(f"What the glitch costs is the GM's call: Other… adds {GLITCH_DRAIN} Drain.", detail=True)
    physical = strike.hits > caster.rating("magic")
    resist_drain(fight, caster.id, value, physical=physical, key=strike.key, rolls=not is_botched)
