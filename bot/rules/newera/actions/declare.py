"""Reading /attack and /calledshot into a strike."""

import re

from bot.errors import Refusal
from bot.model.names import fold
from bot.model.requests import Attack
from bot.model.terms import Term, nonzero
from bot.rules.common.on_the_map.moving import way_into_reach
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.hands import carried, free_other_hand, why_unwieldy, wielding
from bot.rules.newera.mechanics.on_the_map import allowance, check_sight, frames_for
from bot.rules.newera.mechanics.options import read_switches
from bot.rules.newera.rows import (
    ACTS,
    ATTACKS,
    CONDITIONS,
    DAMAGE_TYPES,
    LOCATIONS,
    AttackRow,
    LocationRow,
    find_row,
    not_offered,
)
from bot.rules.newera.state.combatant import SIDES, Combatant, LastChoice, Side, Weapon
from bot.rules.newera.state.encounter import Strike
from bot.rules.newera.state.formula import Formula, split_formula

FISTS = Weapon(name="", damage=Formula(flat=1), type="bludgeoning")
PLAIN_ATTACKS = ("attack", "melee", "meleeattack")


def declare_attack(
    fight: Fight, actor_id: int, request: Attack, target: Combatant, *, may_move: bool = True
) -> Strike:
    """Check the attack and take its weapon in hand. Nothing is rolled or paid yet."""
    who, switches = fight[actor_id], read_switches(request.switches)
    location, side = _read_shot(request, target)
    typed_kind = None if fold(request.action or "attack") in PLAIN_ATTACKS else request.action
    kinds = sorted((ATTACKS[each] for each in switches if each in ATTACKS), key=lambda row: -row.frames)
    kind = find_row(typed_kind, ATTACKS) if typed_kind else next(iter(kinds), None)
    if target.id == who.id:
        raise Refusal(f"{who.name} cannot attack themselves. Name the attacker with as, or use /damage.")
    if target.is_dead:
        raise Refusal(f"{target.name} is dead already.")
    fight.require_able(who)
    weapon = _weapon_for(who, request.weapon, kind, off_hand="off-hand" in switches)
    drawing = weapon is not FISTS and not weapon.held
    if drawing:
        weapon = _draw(fight, who, weapon, off_hand="off-hand" in switches)
    kind = kind or _plain_attack(weapon)
    regripping = kind.hands == len(SIDES) and free_other_hand(fight, actor_id, weapon)
    if reason := why_impossible(fight[actor_id], weapon, kind):
        fight.forbid(reason)
    if request.range:
        fight.note("Whether the target is in range is the GM's call.", detail=True)
    if weapon.firearm:
        check_sight(fight, who, target)
    path = None
    if not (weapon.firearm or request.range):
        path = way_into_reach(fight, who, target, 0, allowance(fight, who).most if may_move else 0)
    dice, type_name = split_formula(request.damage or "")
    own_dice = (kind.hands == len(SIDES) and weapon.two_handed) or weapon.damage
    types = (each for each in switches if each in DAMAGE_TYPES)
    chosen = LastChoice(
        strike=fight.context.ids.next(),
        target=target.id,
        unarmed=weapon is FISTS,
        action=kind.name if typed_kind else "",
        shot=location.name if location else "",
    )
    fight.change(actor_id, last_choice=chosen)
    return Strike(
        id=chosen.strike,
        actor=actor_id,
        kind=kind.id,
        cost=nonzero(
            Term("move", frames_for(who, path) if path else 0),
            Term("attack", kind.frames),
            Term("called shot", int(location is not None)),
            Term("readying", ACTS["ready"].frames if drawing or regripping else 0),
        ),
        target=target.id,
        item=weapon.name,
        modifier=request.modifier,
        switches=switches,
        forced=fight.force,
        to=path.end if path else None,
        damage=(dice or own_dice).times(2 if kind.power else 1),
        damage_type=find_row(type_name, DAMAGE_TYPES).id if type_name else next(types, weapon.type),
        quality=weapon.bonus,
        location=location.id if location else "",
        side=side,
        defense_modifier=request.defense_modifier,
        opening=bool(location and location.opening),
    )


def why_impossible(who: Combatant, weapon: Weapon, kind: AttackRow) -> str:
    """What keeps this weapon, as it is held now, from making this kind of attack."""
    what = f"the {weapon.name}" if weapon.name else "bare hands"
    plain = _plain_attack(weapon)
    if kind != plain and not (
        kind.hands and plain.hands and (weapon.two_handed or kind.hands == weapon.hands)
    ):
        return f"{kind.name} is not possible with {what}. Try action:{plain.name}, or another weapon."
    if kind.hands == len(SIDES) and (
        len(who.usable_hands) < len(SIDES) or any(each.held and each != weapon for each in who.weapons)
    ):
        return f"{who.name} needs a second hand, free and usable, for {what}."
    return ""


def _plain_attack(weapon: Weapon) -> AttackRow:
    if weapon is FISTS or weapon.firearm:
        return ATTACKS["firearm" if weapon.firearm else "unarmed"]
    return ATTACKS["two-handed" if (len(weapon.held) or weapon.hands) == len(SIDES) else "one-handed"]


def _weapon_for(who: Combatant, typed: str | None, kind: AttackRow | None, *, off_hand: bool) -> Weapon:
    if fold(typed or "") in ("unarmed", "fists") or (not typed and kind and kind.id == "unarmed"):
        return FISTS
    weapon = carried(who, typed) if typed else who.held_in("left") if off_hand else who.in_hand
    if weapon and weapon.shield:
        raise Refusal(f"The {weapon.name} is for a Block. Attack with another weapon, or weapon:unarmed.")
    return weapon or FISTS


def _draw(fight: Fight, who: Combatant, weapon: Weapon, *, off_hand: bool) -> Weapon:
    if weapon.dropped:
        fight.forbid(f"{who.name} dropped the {weapon.name}. /act action:pick up gets it back.")
    if reason := why_unwieldy(who, weapon):
        fight.forbid(reason)
        return weapon
    return carried(fight.put(wielding(who, weapon, off_hand=off_hand)), weapon.name)


def _read_shot(request: Attack, target: Combatant) -> tuple[LocationRow | None, Side]:
    if not request.shot:
        return None, ""
    named = re.fullmatch(r"(?:(left|right)[\s_-]*)?(.*)", request.shot.strip(), re.I | re.S)
    assert named, "the pattern fits any text"
    location = find_row(named[2] or request.shot, LOCATIONS)
    typed_side = fold(named[1] or request.location or "")
    side = next((each for each in SIDES if each == typed_side), None)
    if typed_side and side is None:
        raise not_offered("location option", "The shot is the location, as in shot:left arm.")
    if side and not location.paired:
        raise Refusal(f"{location.name} has no {side} side. Try shot:{location.id}.")
    return location, (side or _default_side(location, target)) if location.paired else ""


def _default_side(location: LocationRow, target: Combatant) -> Side:
    """The weapon side, unless this shot has done its worst there already."""
    armed = target.in_hand or target.shield
    sides = SIDES[::-1] if armed and armed.held == ("left",) else SIDES
    lasting = [
        each.condition for each in location.critical if each.condition and CONDITIONS[each.condition].paired
    ]
    return min(sides, key=lambda side: any(target.has(each, side) for each in lasting))
