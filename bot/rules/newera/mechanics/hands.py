"""What is in which hand."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find
from bot.model.wording import listed
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.state.combatant import SIDES, Combatant, Side, Weapon


def carried(who: Combatant, typed: str) -> Weapon:
    named = [(each.name, each) for each in who.weapons]
    return find(typed, named, f"weapon on {who.name}", "/weapon add brings one in.")


def why_unwieldy(who: Combatant, weapon: Weapon) -> str:
    needed = 1 if weapon.two_handed else weapon.hands
    if len(who.usable_hands) >= needed:
        return ""
    return f"{who.name} has too few usable hands for the {weapon.name}. First aid mends a disabled hand."


def wielding(who: Combatant, weapon: Weapon, *, off_hand: bool = False) -> Combatant:
    """The sheet with this weapon of theirs in hand, and whatever was in its way put away."""
    if reason := why_unwieldy(who, weapon):
        raise Refusal(reason)
    held = (who.usable_hands[::-1] if off_hand or weapon.shield else who.usable_hands)[: weapon.hands]
    weapons = (
        replace(weapon, held=held, dropped=False)
        if each.name == weapon.name
        else replace(each, held=() if set(each.held) & set(held) else each.held)
        for each in who.weapons
    )
    return replace(who, weapons=tuple(weapons))


def drop(fight: Fight, who_id: int, side: Side = "") -> None:
    """Let go with one hand, or with both."""
    who = fight[who_id]
    falling = [each for each in who.weapons if set(each.held) & set((side,) if side else SIDES)]
    if falling:
        weapons = (replace(each, held=(), dropped=True) if each in falling else each for each in who.weapons)
        fight.change(who_id, weapons=tuple(weapons))
        fight.note(f"{who.name} drops the {listed(each.name for each in falling)}.", tone="bad")


def free_other_hand(fight: Fight, who_id: int, weapon: Weapon) -> bool:
    """Put away whatever else is held, if anything is, to grip this weapon in both hands."""
    who = fight[who_id]
    others = [each for each in who.weapons if each.held and each.name != weapon.name]
    if others:
        fight.change(
            who_id, weapons=tuple(replace(each, held=()) if each in others else each for each in who.weapons)
        )
        fight.note(f"{who.name} puts away the {others[0].name}.")
    return bool(others)
