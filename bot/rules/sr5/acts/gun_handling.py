"""Aiming, steadying and handling weapons."""

from bot.errors import Refusal
from bot.model.names import counted, find, listed
from bot.rules.sr5.acts.deed import Deed
from bot.rules.sr5.effects import hurt_hand
from bot.rules.sr5.hands import carried_weapon, is_smartlinked, require_usable, take_in_hand
from bot.rules.sr5.rows.base import Cost, cost_name
from bot.rules.sr5.rows.gear import CHOKES
from bot.rules.sr5.weapon import Weapon

MODE_NAMES = {
    "SS": ("single shot",),
    "SA": ("semi-automatic",),
    "BF": ("burst fire",),
    "FA": ("full automatic", "fully automatic"),
}


def take_aim(deed: Deed) -> None:
    aims = (*deed.actor.aims, deed.value_among(("dice", "accuracy"), "dice"))
    deed.fight.change(deed.actor_id, aims=aims)
    deed.pay(aiming=True)
    deed.did(f"takes aim ({counted(len(aims), 'time')})")


def steady(deed: Deed) -> None:
    deed.did("steadies, and recoil is back to 0")


def ready(deed: Deed) -> None:
    who, off_hand = deed.actor, _uses_off_hand(deed)
    candidates = [w for w in who.weapons if w.unready] or [
        w for w in who.weapons if w not in who.held and not w.dropped
    ]
    weapon = _named_or_only(deed, candidates)
    require_usable(deed.fight, who, weapon, off_hand=off_hand)
    take_in_hand(deed.fight, who.id, weapon, off_hand=off_hand)
    deed.did(f"readies the {weapon.name}{' in the off hand' if off_hand else ''} (a Simple Action)")


def holster(deed: Deed) -> None:
    weapon = _held(deed)
    deed.fight.let_fall(deed.actor_id, weapon)
    deed.did(f"puts the {weapon.name} away")


def drop_weapon(deed: Deed) -> None:
    weapon = _held(deed)
    deed.fight.let_fall(deed.actor_id, weapon, dropped=True)
    deed.did(f"drops the {weapon.name}")


def pick_up(deed: Deed) -> None:
    weapon = _named_or_only(deed, [each for each in deed.actor.weapons if each.dropped])
    if not weapon.dropped:
        raise Refusal(f"The {weapon.name} is not on the ground. /act action:ready takes it in hand.")
    deed.fight.change_weapon(deed.actor_id, weapon.name, dropped=False)
    weapon, off_hand = carried_weapon(deed.actor, weapon.name), _uses_off_hand(deed)
    require_usable(deed.fight, deed.actor, weapon, off_hand=off_hand)
    take_in_hand(deed.fight, deed.actor_id, weapon, off_hand=off_hand)
    deed.did(f"picks up the {weapon.name}" + (" in the off hand" if off_hand else ""))


def change_mode(deed: Deed) -> None:
    weapon = carried_weapon(deed.actor, None)
    named = [(name, mode) for mode in weapon.modes for name in (mode, *MODE_NAMES[mode])]
    if not named:
        raise Refusal(f"The {weapon.name} has no firing modes. Take a gun in hand first.")
    if not deed.request.value:
        raise Refusal(f"Say which mode: {listed(weapon.modes, 'or')}, as in value:SA.")
    mode = find(deed.request.value, named, f"mode of the {weapon.name}")
    cost = _adjust(deed, weapon, mode=mode, last_action="")
    deed.did(f"switches the {weapon.name} to {mode} ({cost})")


def change_choke(deed: Deed) -> None:
    weapon, choke = carried_weapon(deed.actor, None), deed.value_among(row.id for row in CHOKES)
    cost = _adjust(deed, weapon, choke=choke)
    deed.did(f"sets the {weapon.name} to a {choke} choke ({cost})")
    if not weapon.fires_flechette:
        deed.fight.note("The choke matters only with flechette: /reload ammo:flechette.", detail=True)


def _adjust(deed: Deed, weapon: Weapon, **fields: str) -> str:
    """Returns the action that it cost, in words."""
    deed.fight.change_weapon(deed.actor_id, weapon.name, **fields)
    cost: Cost = "free" if deed.row.linked_free and is_smartlinked(deed.actor, weapon) else deed.row.cost
    deed.pay(cost)
    return f"a {cost_name(cost)} Action"


def _uses_off_hand(deed: Deed) -> bool:
    """When asked to, or when it is the only sound one."""
    main, other = (hurt_hand(deed.actor, off_hand=side) for side in (False, True))
    return "off-hand" in deed.switches or bool(main and not other)


def _held(deed: Deed) -> Weapon:
    weapon = carried_weapon(deed.actor, deed.request.value)
    if weapon not in deed.actor.held:
        raise Refusal(f"The {weapon.name} is not in {deed.actor.name}'s hand. Name a weapon that is.")
    return weapon


def _named_or_only(deed: Deed, candidates: list[Weapon]) -> Weapon:
    if not deed.request.value and len(candidates) > 1:
        raise Refusal(f"Say which weapon, as in value:{candidates[0].name}.")
    return carried_weapon(deed.actor, deed.request.value or (candidates[0].name if candidates else None))
