"""The attacks that are on no sheet: powers, and astral combat. Their numbers follow from the user's."""

from typing import cast

from msgspec.structs import replace

from bot.rules.sr5.rows.base import Element
from bot.rules.sr5.rows.powers import POWERS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import DamageCode, Track
from bot.rules.sr5.state.powers import Power
from bot.rules.sr5.state.weapon import Weapon

ASTRAL_COMBAT = "astral-combat"
ELEMENTS = ("fire", "water", "electricity", "cold", "acid")


def element_of(power: Power) -> Element:
    return cast(Element, power.of) if power.of in ELEMENTS else ""


def innate_weapons(who: Combatant) -> list[Weapon]:
    """Whether the plane that they are on lets them use one is for the attack to say."""
    if not (who.abilities.powers or who.effects or who.traits.conjured):
        return []
    attacks = [each for each in who.abilities.powers if each.id in POWERS and POWERS[each.id].use == "weapon"]
    weapons = [
        _power_as_weapon(who, each, sum(other.id == each.id for other in attacks) > 1) for each in attacks
    ]
    if who.plane != "physical" or who.traits.conjured or who.power("dual-natured"):
        weapons += [astral_blow(who, "P"), astral_blow(who, "S")]
    return weapons


def astral_blow(who: Combatant, track: Track) -> Weapon:
    return Weapon(
        name="Astral Combat" if track == "P" else "Astral Stun",
        skill=ASTRAL_COMBAT,
        damage=DamageCode(who.force if who.traits.conjured else who.rating("charisma"), track),
        accuracy=who.limit("astral"),
        power=ASTRAL_COMBAT,
    )


def wielded_astrally(who: Combatant, focus: Weapon) -> Weapon:
    damage = DamageCode(focus.damage.dv(who.rating("charisma")), focus.damage.track)
    accuracy = focus.accuracy or who.limit("astral")
    return replace(
        focus, skill=ASTRAL_COMBAT, damage=damage, accuracy=accuracy, power=ASTRAL_COMBAT, toxin=""
    )


def _power_as_weapon(who: Combatant, power: Power, has_several: bool) -> Weapon:
    magic, name = who.rating("magic"), POWERS[power.id].name
    weapon = Weapon(name=f"{name} ({power.of})" if has_several else name, power=power.id)
    if power.id == "claws":
        return replace(weapon, damage=DamageCode(who.force))
    if power.id == "noxious-breath":
        return replace(weapon, category="breath", skill="exotic-ranged", damage=DamageCode(0, "S"))
    track: Track = "S" if power.id == "engulf" and power.of in ("water", "air") else "P"
    weapon = replace(weapon, damage=DamageCode(2 * magic, track, element=element_of(power)), ap=-magic)
    return weapon if power.id == "engulf" else replace(weapon, category="elemental", skill="exotic-ranged")


def chokes(weapon: Weapon) -> bool:
    """Whether it is air's Engulf, the one that stuns with no element."""
    return weapon.power == "engulf" and weapon.damage.track == "S" and not weapon.damage.element
