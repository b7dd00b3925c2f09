"""Finding a weapon on a sheet, and taking it in hand."""

from bot.errors import Refusal
from bot.model.names import find, fold
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import hurt_hand
from bot.rules.sr5.mechanics.lasting import end_lapsed
from bot.rules.sr5.rows.gear import WEAPONS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import SMARTLINK, has_no_signal, is_out
from bot.rules.sr5.state.innate import innate_weapons
from bot.rules.sr5.state.matrix import BRICKED, device_has, device_of
from bot.rules.sr5.state.weapon import UNARMED, Weapon

CATALOGUE = {row.name: row for row in WEAPONS}
KILLING_HANDS = "killing-hands"


def find_weapon(who: Combatant, typed: str | None) -> Weapon:
    """The named weapon, else the one in hand, else fists."""
    if not typed:
        return who.in_hand or UNARMED
    if exact := who.weapon(typed):
        return exact
    fists = who.weapon(UNARMED.name) or UNARMED
    if fold(typed) == fold(KILLING_HANDS):
        _require_killing_hands(who)
        return fists
    named = [(weapon.name, weapon) for weapon in (*who.weapons, *innate_weapons(who), fists)] + [
        ("Unarmed Attack", fists)
    ]
    listed_as = [(row, weapon) for weapon in who.weapons if (row := CATALOGUE.get(weapon.name))]
    named += [(alias, weapon) for row, weapon in listed_as for alias in row.aliases]
    named += [
        (name, each) for row, each in listed_as for name in row.whole_names if fold(name) == fold(typed)
    ]
    return find(typed, named, f"weapon of {who.name}'s", "/weapon add gives them one.")


def _require_killing_hands(who: Combatant) -> None:
    if who.has(KILLING_HANDS) or who.has("stunning-hands"):
        return
    if who.power(KILLING_HANDS):
        raise Refusal(f"{who.name}'s Killing Hands is off. Switch it on with /act action:killing hands.")
    raise Refusal(
        f"Killing Hands is an adept power, and {who.name} does not have it. "
        "Use weapon:unarmed, or add it to the stat powers."
    )


def carried_weapon(who: Combatant, typed: str | None) -> Weapon:
    weapon = find_weapon(who, typed)
    if weapon is UNARMED:
        raise Refusal(
            f"Name one of {who.name}'s weapons, or give them one: /weapon add name:Ares Predator V."
        )
    return weapon


def require_usable(fight: Fight, who: Combatant, weapon: Weapon, *, off_hand: bool) -> None:
    if weapon.destroyed:
        fight.forbid(f"{who.name}'s {weapon.name} is destroyed. Use another weapon.")
    if weapon.dropped:
        fight.forbid(f"{who.name}'s {weapon.name} is on the ground. Get it with /act action:pick up.")
    if weapon.category == "bow" and (effect := hurt_hand(who, off_hand=not off_hand)):
        fight.forbid(
            f"A bow takes both hands, and {who.name}'s {effect.side} is out of use ({effect.title})."
        )
    if not weapon.is_bare and (effect := hurt_hand(who, off_hand=off_hand)):
        other = "the main hand" if off_hand else "the other hand, by adding with:off-hand"
        fight.forbid(f"{who.name}'s {effect.side} hand is out of use ({effect.title}). Use {other}.")


def why_it_is_dead(who: Combatant, weapon: Weapon) -> str:
    """Why the Matrix keeps it from firing, with the way out. Nothing if it does not."""
    if not is_out(who, weapon.name):
        return ""
    gun = f"{who.name}'s {weapon.name}"
    if device_has(who, weapon.name, BRICKED) or device_of(who, weapon.name).formatted:
        state = "bricked" if device_has(who, weapon.name, BRICKED) else "formatted"
        return (
            f"{gun} is {state}, and cannot fire. Use another weapon, or mend it with /matrix action:repair."
        )
    return f"{gun} is rebooting, and cannot fire until the next round ends. Use another weapon."


def take_in_hand(fight: Fight, combatant_id: int, weapon: Weapon, *, off_hand: bool = False) -> None:
    """Whatever that hand held is put away. Fists are on no sheet, and need no taking."""
    if not fight[combatant_id].weapon(weapon.name):
        return
    fight.let_fall(combatant_id, weapon, dropped=False, unready=False)
    fight.change(combatant_id, **{"off_hand" if off_hand else "main_hand": weapon.name})
    end_lapsed(fight)


def is_smartlinked(who: Combatant, weapon: Weapon) -> bool:
    return (
        weapon.smartgun
        and weapon.wireless
        and who.stat("smartlink") > 0
        and not (who.effects and (has_no_signal(who) or is_out(who, SMARTLINK)))
    )
