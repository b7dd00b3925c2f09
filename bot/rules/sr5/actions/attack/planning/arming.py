"""Which weapon and action an attack uses, and getting that weapon ready to fire."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.record import Roll
from bot.model.requests import Attack, Reload
from bot.model.step import RefusalWithWayOut
from bot.model.wording import listed
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import charge
from bot.rules.sr5.mechanics.damage import announce, wound
from bot.rules.sr5.mechanics.hands import (
    find_weapon,
    is_smartlinked,
    require_usable,
    take_in_hand,
    why_it_is_dead,
)
from bot.rules.sr5.rows.actions import ATTACKS, AttackRow
from bot.rules.sr5.rows.base import Cost, cost_name
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import DamageCode
from bot.rules.sr5.state.devices import is_out
from bot.rules.sr5.state.settings import AMMO_COUNTING
from bot.rules.sr5.state.strike import Blow
from bot.rules.sr5.state.weapon import FREE_FORM, MELEE, UNARMED, Weapon

FIRING = [row for row in ATTACKS if row.mode]
GUN_AS_CLUB = Weapon(name="gun butt", skill="clubs", accuracy=3, damage=DamageCode(3, plus_strength=True))


def is_free_form(request: Attack) -> bool:
    return request.pool is not None and request.damage is not None and not request.weapon


def pick_weapons(who: Combatant, declared: AttackDeclaration) -> list[Weapon]:
    """One weapon, or two fired together, with any damage and AP that were typed."""
    in_melee = "melee" in declared.switches or bool(declared.action and declared.action.kind == "melee")
    if declared.is_free_form:
        weapons = [Weapon(name="Free-form attack", category=MELEE if in_melee else FREE_FORM, skill="")]
    elif "as-club" in declared.switches:
        if not any(weapon.kind == "gun" for weapon in who.held):
            raise Refusal(f"As Club needs a gun in {who.name}'s hand.")
        weapons = [GUN_AS_CLUB]
    elif declared.weapons:
        weapons = list({w.name: w for w in (find_weapon(who, each) for each in declared.weapons)}.values())
    else:
        weapons = [_default_weapon(who, declared, in_melee=in_melee)]
    if len(weapons) > 1 and any(weapon.blast for weapon in weapons):
        raise Refusal("A grenade or a launcher is an attack of its own. Name only one weapon.")
    damage = {"damage": declared.damage} if declared.damage else {}
    ap = {"ap": declared.ap} if declared.ap is not None else {}
    return [replace(weapon, **damage, **ap) if damage or ap else weapon for weapon in weapons]


def _default_weapon(who: Combatant, declared: AttackDeclaration, *, in_melee: bool) -> Weapon:
    action, called_shot = declared.action, declared.called_shot
    if (action and action.bare) or (called_shot and called_shot.shot.bare and not who.melee_weapon):
        return _fists(who)
    if declared.draws_quickly:
        stowed = [
            w
            for w in who.weapons
            if w not in who.held and not (w.is_bare or w.dropped or w.destroyed or is_out(who, w.name))
        ]
        drawable = [w for w in stowed if (w.is_melee if in_melee else w.ranges and w.ranges.small)]
        if len(drawable) > 1:
            raise Refusal(f"Say what to draw with weapon: {listed((w.name for w in drawable), 'or')}.")
        if drawable:
            return drawable[0]
    if "off-hand" in declared.switches and (second := who.weapon(who.off_hand)):
        return second
    return (who.melee_weapon if in_melee else who.in_hand) or _fists(who)


def _fists(who: Combatant) -> Weapon:
    return next((weapon for weapon in who.held if weapon.is_bare), who.weapon(UNARMED.name) or UNARMED)


def firing_actions(weapon: Weapon) -> list[AttackRow]:
    return [row for row in FIRING if row.mode in weapon.modes]


def pick_action(fight: Fight, weapon: Weapon, action: AttackRow | None) -> AttackRow:
    plain = {"melee": "melee", "thrown": "throw", "power": "unleash", FREE_FORM: "single-shot"}.get(
        weapon.kind
    )
    if action is None:
        able = firing_actions(weapon)
        remembered = next((row for row in able if row.id == weapon.last_action), None)
        if remembered and remembered.dv and weapon.feeds and weapon.rounds < remembered.rounds:
            # It would be refused for lack of bullets, and the mode's plain action is not.
            remembered = None
        return (
            ATTACKS[plain]
            if plain
            else remembered or next((r for r in able if r.mode == weapon.mode), able[0])
        )
    if weapon.kind == FREE_FORM:
        return action
    if action.kind != {"melee": "melee", "thrown": "thrown", "power": "power"}.get(weapon.kind, "firing"):
        fitting = ATTACKS[plain].name if plain else listed((row.name for row in firing_actions(weapon)), "or")
        raise Refusal(
            f"{action.name} cannot be done with {weapon.name}. Try {fitting}, or name another weapon."
        )
    if action.bare and not weapon.is_bare and weapon.skill:
        fight.forbid(f"{action.name} needs an unarmed attack. Leave out weapon.")
    if action.mode and action.mode not in weapon.modes:
        fitting = listed((row.name for row in firing_actions(weapon)), "or")
        fight.forbid(f"{action.name} needs {action.mode} mode, which the {weapon.name} lacks. Try {fitting}.")
    return action


def bring_to_bear(
    fight: Fight, combatant_id: int, weapon: Weapon, *, off_hand: bool, drawn: bool = False
) -> bool:
    """Ready the weapon if need be, and say whether it is in the off hand. A `drawn` one costs no action."""
    who = fight[combatant_id]
    if not who.weapon(weapon.name) or weapon.name == UNARMED.name:
        return off_hand
    off_hand = off_hand or who.off_hand == weapon.name
    require_usable(fight, who, weapon, off_hand=off_hand)
    if who.effects and (reason := why_it_is_dead(who, weapon)):
        fight.forbid(reason)
    if weapon.unready:
        fight.forbid(f"{who.name} must ready the {weapon.name} first: /act action:ready.")
    if weapon.name != (who.off_hand if off_hand else who.main_hand):
        take_in_hand(fight, who.id, weapon, off_hand=off_hand)
        if not drawn and not who.traits.mounts_weapons and not weapon.is_bare:
            # Counted, but not really taken: it leaves recoil as it is.
            charge(fight, who.id, "simple")
            fight.note(f"{who.name} readies the {weapon.name} (a Simple Action).", detail=True)
    return off_hand


def select_mode(fight: Fight, combatant_id: int, weapon: Weapon, mode: str) -> None:
    if mode == weapon.mode:
        return
    who = fight[combatant_id]
    if weapon.mode:
        cost: Cost = "free" if is_smartlinked(who, weapon) else "simple"
        charge(fight, who.id, cost)
        fight.working(f"{who.name} switches to {mode} (a {cost_name(cost)} Action).")
    fight.change_weapon(who.id, weapon.name, mode=mode)


def expend(fight: Fight, combatant_id: int, weapon: Weapon, wanted: int, *, needs_all: str = "") -> int:
    """Fire up to this many rounds, and say how many there were."""
    who = fight[combatant_id]
    if not weapon.feeds or not AMMO_COUNTING.is_on(fight.encounter):
        return wanted
    fired = min(wanted, weapon.rounds)
    if not fired and weapon.kind == "thrown":
        _forbid(
            fight, who, f'{who.name} has no {weapon.name} left. /weapon set stats:"rounds=1" gives them one.'
        )
    elif not fired:
        _forbid_until_reloaded(
            fight, who, weapon, f"{who.name}'s {weapon.name} is empty. Load it with /reload."
        )
    elif fired < wanted and needs_all:
        too_few = f"{needs_all} needs {wanted} bullets, and the {weapon.name} has fewer."
        _forbid_until_reloaded(fight, who, weapon, f"{too_few} Use /reload or another action.")
    fight.change_weapon(who.id, weapon.name, rounds=weapon.rounds - fired)
    if 0 < fired < wanted:
        fight.note(secret=f"Only {fired} of {wanted} bullets are there to fire.", about=who, detail=True)
    left = f"{weapon.rounds - fired}/{weapon.capacity} {weapon.rounds_are}"
    fight.working(secret=f"{weapon.name}: {left}.", about=who)
    return fired or wanted


def _forbid_until_reloaded(fight: Fight, who: Combatant, weapon: Weapon, lack_of_ammo: str) -> None:
    if not fight.force:
        raise RefusalWithWayOut(lack_of_ammo, "Reload", Reload(actor=who.name, weapon=weapon.name))
    _forbid(fight, who, lack_of_ammo)


def _forbid(fight: Fight, who: Combatant, lack_of_ammo: str) -> None:
    """An override is told to the channel, which must not learn what a hidden NPC has left."""
    is_secret = fight.force and fight.encounter.hides(who)
    fight.forbid(f"{who.name} could not make this attack." if is_secret else lack_of_ammo)


def misfires(fight: Fight, combatant_id: int, weapon: Weapon, blow: Blow, roll: Roll) -> bool:
    """Explosive rounds go off in the gun on a critical glitch."""
    if roll.glitch != "critical" or not weapon.ammo.misfires:
        return False
    before = fight[combatant_id]
    fight.let_fall(combatant_id, weapon, destroyed=True)
    taken = wound(fight, f"{roll.key} misfire", combatant_id, replace(blow, cap=None, splits=False))
    announce(fight, before, taken, f"{before.name}'s {weapon.name} explodes, for {taken}")
    return True
