"""Aiming, steadying and handling weapons."""

from bot.errors import Refusal
from bot.model.names import find
from bot.model.wording import counted, listed
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.mechanics.effects import hurt_hand
from bot.rules.sr5.mechanics.hands import carried_weapon, is_smartlinked, require_usable, take_in_hand
from bot.rules.sr5.mechanics.travel import fetch
from bot.rules.sr5.rows.base import Cost, cost_name
from bot.rules.sr5.rows.gear import CHOKES
from bot.rules.sr5.state.weapon import Weapon

MODE_NAMES = {
    "SS": ("single shot",),
    "SA": ("semi-automatic",),
    "BF": ("burst fire",),
    "FA": ("full automatic", "fully automatic"),
}


def take_aim(context: ActContext) -> None:
    aims = (*context.actor.aims, context.value_among(("dice", "accuracy"), "dice"))
    weapon = context.actor.in_hand
    context.fight.change(context.actor_id, aims=aims, aimed_with=weapon.name if weapon else "")
    context.pay(aiming=True)
    context.did(f"takes aim ({counted(len(aims), 'time')})")


def steady(context: ActContext) -> None:
    context.did("steadies, and recoil is back to 0")


def ready(context: ActContext) -> None:
    who, off_hand = context.actor, _uses_off_hand(context)
    candidates = [w for w in who.weapons if w.unready] or [
        w for w in who.weapons if w not in who.held and not w.dropped
    ]
    weapon = _named_or_only(context, candidates)
    require_usable(context.fight, who, weapon, off_hand=off_hand)
    take_in_hand(context.fight, who.id, weapon, off_hand=off_hand)
    context.pay()
    context.did(f"readies the {weapon.name}{' in the off hand' if off_hand else ''} (a Simple Action)")


def holster(context: ActContext) -> None:
    weapon = _held(context)
    context.fight.let_fall(context.actor_id, weapon)
    context.did(f"puts the {weapon.name} away")


def drop_weapon(context: ActContext) -> None:
    weapon = _held(context)
    context.fight.let_fall(context.actor_id, weapon, dropped=True)
    context.did(f"drops the {weapon.name}")


def pick_up(context: ActContext) -> None:
    fight = context.fight
    weapon = _named_or_only(context, [each for each in context.actor.weapons if each.dropped])
    if not weapon.dropped:
        raise Refusal(f"The {weapon.name} is not on the ground. /act action:ready takes it in hand.")
    fetch(fight, context.actor_id, weapon.name)
    fight.change_weapon(context.actor_id, weapon.name, dropped=False)
    weapon, off_hand = carried_weapon(context.actor, weapon.name), _uses_off_hand(context)
    require_usable(fight, context.actor, weapon, off_hand=off_hand)
    take_in_hand(fight, context.actor_id, weapon, off_hand=off_hand)
    context.did(f"picks up the {weapon.name}" + (" in the off hand" if off_hand else ""))


def change_mode(context: ActContext) -> None:
    weapon = carried_weapon(context.actor, None)
    named = [(name, mode) for mode in weapon.modes for name in (mode, *MODE_NAMES[mode])]
    if not named:
        raise Refusal(f"The {weapon.name} has no firing modes. Take a gun in hand first.")
    if not context.declared.value:
        raise Refusal(f"Say which mode: {listed(weapon.modes, 'or')}, as in value:SA.")
    mode = find(context.declared.value, named, f"mode of the {weapon.name}")
    cost = _adjust(context, weapon, mode=mode, last_action="")
    context.did(f"switches the {weapon.name} to {mode} ({cost})")


def change_choke(context: ActContext) -> None:
    weapon, choke = carried_weapon(context.actor, None), context.value_among(row.id for row in CHOKES)
    cost = _adjust(context, weapon, choke=choke)
    context.did(f"sets the {weapon.name} to a {choke} choke ({cost})")
    if not weapon.fires_flechette:
        context.fight.note("The choke matters only with flechette: /reload ammo:flechette.", detail=True)


def _adjust(context: ActContext, weapon: Weapon, **fields: str) -> str:
    """Returns the action that it cost, in words."""
    context.fight.change_weapon(context.actor_id, weapon.name, **fields)
    cost: Cost = (
        "free" if context.row.linked_free and is_smartlinked(context.actor, weapon) else context.row.cost
    )
    context.pay(cost)
    return f"a {cost_name(cost)} Action"


def _uses_off_hand(context: ActContext) -> bool:
    """When asked to, or when it is the only sound one."""
    main, other = (hurt_hand(context.actor, off_hand=side) for side in (False, True))
    return "off-hand" in context.declared.switches or bool(main and not other)


def _held(context: ActContext) -> Weapon:
    weapon = carried_weapon(context.actor, context.declared.value)
    if weapon not in context.actor.held:
        raise Refusal(f"The {weapon.name} is not in {context.actor.name}'s hand. Name a weapon that is.")
    return weapon


def _named_or_only(context: ActContext, candidates: list[Weapon]) -> Weapon:
    if not context.declared.value and len(candidates) > 1:
        raise Refusal(f"Say which weapon, as in value:{candidates[0].name}.")
    return carried_weapon(
        context.actor, context.declared.value or (candidates[0].name if candidates else None)
    )
