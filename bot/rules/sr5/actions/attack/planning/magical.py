"""What planes and powers change in an attack. An attack among the mundane never comes here."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.terms import Term
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.gate import forbid_once
from bot.rules.sr5.mechanics.magic.magical_tests import focus_force
from bot.rules.sr5.mechanics.magic.planes import has_a_body, meet_astrally, why_out_of_reach
from bot.rules.sr5.mechanics.magic.power_upkeep import require_room_to_sustain
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.innate import ASTRAL_COMBAT, astral_blow, chokes, element_of, wielded_astrally
from bot.rules.sr5.state.strike import Strike
from bot.rules.sr5.state.weapon import Weapon

BREATH_TARGETS, ADJACENT_METRES = 2, 2


def is_magical_business(fight: Fight, attacker: Combatant, declared: AttackDeclaration) -> bool:
    if attacker.abilities.powers or attacker.traits.conjured or attacker.plane != "physical":
        return True
    return any(fight[each].plane == "astral" or fight[each].traits.virtual for each in declared.targets)


def across_the_planes(
    fight: Fight, attacker: Combatant, declared: AttackDeclaration, weapons: list[Weapon]
) -> list[Weapon]:
    """The weapons as they strike on the plane where the two meet, or a refusal."""
    targets = [fight[each] for each in declared.targets]
    # Naming a weapon, an action or a shot goes for the body that a projecting magician has left.
    is_at_the_body = bool(declared.weapons or declared.action or declared.called_shot)
    at_an_astral_form = any(
        meet_astrally(attacker, each) and not (has_a_body(each) and is_at_the_body) for each in targets[:1]
    )
    if attacker.plane == "astral" or at_an_astral_form:
        weapons = [_astral_form(fight, attacker, each, is_named=bool(declared.weapons)) for each in weapons]
    for weapon in weapons:
        # A blast is aimed at a spot, and passes through whoever is astral there.
        for target in (each for each in targets if each.traits.virtual or not weapon.blast):
            if refusal := why_out_of_reach(attacker, target, astrally=weapon.power == ASTRAL_COMBAT):
                forbid_once(fight, refusal)
        if weapon.power:
            _check_power(fight, attacker, declared, weapon, targets)
    return weapons


def _astral_form(fight: Fight, who: Combatant, weapon: Weapon, *, is_named: bool) -> Weapon:
    if weapon.power == ASTRAL_COMBAT:
        return weapon
    if who.weapon(weapon.name) and focus_force(fight.encounter, who, "weapon", weapon.name):
        return wielded_astrally(who, weapon)
    return astral_blow(who, "P") if not is_named or (weapon.is_bare and not weapon.power) else weapon


def _check_power(
    fight: Fight, attacker: Combatant, declared: AttackDeclaration, weapon: Weapon, targets: list[Combatant]
) -> None:
    is_plain = declared.action is None or not (declared.action.on_hit or declared.action.bare)
    if weapon.power in (ASTRAL_COMBAT, "engulf", "noxious-breath") and (declared.called_shot or not is_plain):
        raise Refusal(f"{weapon.name} is a plain attack. Leave out the action and any called shot.")
    if weapon.power == "engulf":
        require_room_to_sustain(fight, attacker)
        for held in (each for each in targets if each.has("engulfed")):
            fight.forbid(
                f"{held.name} is engulfed already, and takes that damage on each of the spirit's turns."
            )
    if weapon.power == "noxious-breath" and len(targets) > 1:
        on_the_map = all(fight.encounter.square_of(each.id) for each in targets)
        apart = (
            positions_in(fight.encounter).distance(targets[0].id, targets[1].id).metres if on_the_map else 0
        )
        if len(targets) > BREATH_TARGETS or (apart or 0) > ADJACENT_METRES:
            fight.forbid(f"{weapon.name} catches one target, or two who stand side by side.")


def empowered(fight: Fight, strike: Strike, weapon: Weapon) -> Strike:
    """The strike of a power, a natural weapon, a working weapon focus, or someone with an aura."""
    attacker = fight[strike.attacker]
    blow, magic = strike.blow, attacker.rating("magic")
    if focus_force(fight.encounter, attacker, "weapon", weapon.name):
        blow = replace(blow, magical=True)
    if weapon.power:
        blow = replace(
            blow, magical=True, piercing=False, astral=weapon.power == ASTRAL_COMBAT, inhaled=chokes(weapon)
        )
    elif weapon.is_bare and magic and attacker.power("natural-weapon"):
        blow = replace(blow, magical=True)
    if weapon.power == "noxious-breath":
        blow = replace(blow, cap=0)
    aura = attacker.power("energy-aura")
    if aura and weapon.is_melee and weapon.power in ("", "claws"):
        blow = replace(
            blow,
            parts=(*blow.parts, Term("Energy Aura", magic)),
            ap=min(blow.ap, -magic),
            element=element_of(aura),
            magical=True,
        )
    is_venomous = weapon.is_bare and weapon.power in ("", "claws") and attacker.power("venom")
    return replace(strike, blow=blow, power="venom" if is_venomous else weapon.power)
