"""The damage that a weapon, its ammunition, the action and a called shot add up to."""

from msgspec.structs import replace

from bot.model.terms import Term, nonzero
from bot.rules.sr5.actions.attack.planning.called_shots import CalledShot
from bot.rules.sr5.mechanics.distances import Range
from bot.rules.sr5.mechanics.magic.adepts import weapon_bonus
from bot.rules.sr5.rows.actions import AttackRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.strike import Blow
from bot.rules.sr5.state.weapon import Weapon


def weapon_blow(attacker: Combatant, weapon: Weapon, at: Range, *, against_vehicle: bool = False) -> Blow:
    code, ammo = weapon.damage, weapon.ammo
    dv, ap = ammo.dv, ammo.ap
    if weapon.has_ammo_counted:
        dv = ap = 0
    elif against_vehicle and ammo.vehicle_ap is not None:
        ap = ammo.vehicle_ap
    elif ammo.burst and ammo.burst.near <= at.nearest and at.nearest == at.farthest:
        dv, ap = ammo.burst.dv, ammo.burst.ap
    choke = Term(f"{weapon.choke} choke", weapon.spread.dv[at.band] if weapon.spread else 0)
    track = "S" if ammo.stun else code.track
    blow = Blow(
        parts=(
            Term("weapon", code.dv(attacker.for_derived_values.rating("strength"))),
            *nonzero(Term(ammo.name, dv), choke),
        ),
        track=track,
        ap=weapon.ap_with(ap),
        element=ammo.element or code.element,
        knockdown=ammo.knockdown,
        piercing=track == "P" and (not weapon.is_melee or weapon.skill in ("blades", "")),
    )
    return _by_an_adept(attacker, weapon, blow) if attacker.abilities.powers and weapon.is_melee else blow


def _by_an_adept(attacker: Combatant, weapon: Weapon, blow: Blow) -> Blow:
    critical = Term("Critical Strike", weapon_bonus(attacker, "critical-strike", weapon))
    blow = replace(blow, parts=blow.parts + nonzero(critical))
    if weapon.is_bare and (attacker.has("killing-hands") or attacker.has("stunning-hands")):
        return replace(blow, track="P" if attacker.has("killing-hands") else "S", magical=True)
    return blow


def attack_blow(
    attacker: Combatant,
    target: Combatant,
    weapon: Weapon,
    action: AttackRow,
    called_shot: CalledShot | None,
    at: Range,
    rounds: int,
) -> Blow:
    blow = weapon_blow(attacker, weapon, at, against_vehicle=target.traits.vehicle_armor)
    blow = replace(blow, parts=blow.parts + nonzero(Term(action.name, action.dv)), ap=blow.ap + action.ap)
    if called_shot is None:
        return blow
    shot = called_shot.shot
    return replace(
        blow,
        parts=blow.parts + nonzero(Term(shot.name, shot.dv)),
        ap=blow.ap + weapon.ap * max(min(rounds, shot.ap_per_round) - 1, 0),
        track="P" if shot.makes_physical else blow.track,
        # A flare's own shots say whether it sets anything alight.
        element="" if shot.family == "ammo" and blow.element == "fire" else blow.element,
        cap=called_shot.limit,
        splits=shot.splits,
    )


def with_net_hits(blow: Blow, net: int) -> Blow:
    return replace(blow, parts=blow.parts + nonzero(Term("net hits", net)))
