"""The orders that the bot itself carries out for Control Device and Spoof Command."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model import requests
from bot.rules.common.on_the_map.moving import plan_move, read_way
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.actions import moving
from bot.rules.sr5.actions.acts import position
from bot.rules.sr5.actions.acts.context import ActContext, ActDeclaration
from bot.rules.sr5.actions.attack.declare import attack_as
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration, read_attack
from bot.rules.sr5.actions.attack.planning.plan import prepare
from bot.rules.sr5.actions.on_the_road import imposed_on
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import end_suppression
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.travel import allowance
from bot.rules.sr5.mechanics.usual_attack import usual_weapon
from bot.rules.sr5.mechanics.vehicles.aboard import is_moving
from bot.rules.sr5.mechanics.vehicles.driving import halt
from bot.rules.sr5.rows.actions import ACTS
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import guns_of
from bot.rules.sr5.state.matrix import Icon
from bot.rules.sr5.state.settings import AMMO_COUNTING
from bot.rules.sr5.state.weapon import Clip, Weapon

# The feeds that come out whole: a clip, a drum and a belt.
EJECTED_FEEDS = ("c", "d", "belt")
_METRES = re.compile(r"([0-9]{1,4})\s*(?:m|met(?:er|re)s?)?", re.IGNORECASE)


@dataclass(frozen=True)
class Order:
    # The words that begin it. The rest of the value is what it is about.
    verbs: str
    # Refuses what cannot be. It gets a scratch copy, and rolls nothing.
    check: Callable[[Fight, Icon, str], object]
    carry_out: Callable[[Fight, Icon, str], None]
    cost: Cost = "complex"
    # It is for a vehicle or drone, which Control Device must take in hand to do it.
    steers: bool = True


def _gun(fight: Fight, icon: Icon) -> Weapon:
    who = fight[icon.who]
    guns = guns_of(who)
    if weapon := who.weapon(icon.device or (guns[0] if guns and who.traits.piloted else "")):
        return weapon
    raise Refusal(f"Only a gun has a magazine to eject. Name one, as in target:{who.name}'s gun.")


def _check_eject(fight: Fight, icon: Icon, _: str) -> None:
    """An empty one is not refused, which would tell what a hidden NPC has left."""
    gun = _gun(fight, icon)
    if gun.feeds and gun.feeds[0].kind not in EJECTED_FEEDS:
        raise Refusal(f"The {gun.name} has no clip, drum or belt to eject. Data Spike can brick it.")


def _eject(fight: Fight, icon: Icon, _: str) -> None:
    who, gun = fight[icon.who], _gun(fight, icon)
    if gun.feeds and AMMO_COUNTING.is_on(fight.encounter):
        fallen = (Clip(gun.feeds[0].kind, gun.loaded, gun.rounds, gun.warhead),) if gun.rounds else ()
        fight.change_weapon(who.id, gun.name, rounds=0, spares=(*gun.spares, *fallen))
        way_out = "/reload"
    else:
        fight.change_weapon(who.id, gun.name, unready=True)
        way_out = "/act action:ready"
    fight.verdict(f"{who.name}'s {gun.name} ejects its magazine", "good")
    fight.note(f"It cannot fire until {way_out}.", detail=True)
    if any((zone.firer, zone.weapon) == (who.id, gun.name) for zone in fight.encounter.field.zones):
        end_suppression(fight, who.id)


def _shot(fight: Fight, icon: Icon, about: str) -> AttackDeclaration:
    """`G1`, or `G1 with the AK-97`."""
    machine, typed = fight[icon.who], fight.exchange.request
    if not machine.weapons:
        raise Refusal(f"{machine.name} has no weapon to fire.")
    if not about:
        raise Refusal("Say at whom, as in value:fire at G1.")
    name, *weapon = re.split(r"\s+with\s+(?:the\s+|its\s+)?", about, maxsplit=1, flags=re.IGNORECASE)
    target, usual = find_combatant(fight.encounter, name), usual_weapon(machine)
    request = requests.Attack(target=target.name, weapon=weapon[0] if weapon else None)
    if not weapon and usual in machine.weapons:
        request = replace(request, weapon=usual.name)
    if isinstance(typed, requests.MatrixAction) and machine.driver in fight.exchange.actors:
        # The shot is the hacker's own test.
        request = replace(request, edge=typed.edge, modifier=typed.modifier)
    imposed = imposed_on(fight.encounter, [machine.id], request, None)
    return replace(read_attack(request, imposed), targets={target.id: 0})


def _check_fire(fight: Fight, icon: Icon, about: str) -> None:
    prepare(fight, icon.who, _shot(fight, icon, about))


def _fire(fight: Fight, icon: Icon, about: str) -> None:
    """A Pilot obeys at once, outside its own turn and at no cost to it."""
    machine, title = fight[icon.who], fight.exchange.title
    on_its_pilot = fight.operator(machine.id).id == machine.id
    if on_its_pilot:
        fight.change_initiative(machine.id, delay="springing")
    attack_as(fight, machine.id, _shot(fight, icon, about))
    if on_its_pilot:
        fight.change_initiative(machine.id, delay=machine.initiative.delay)
        fight.change(machine.id, budget=machine.budget)
    fight.revise(title=title)


def _way(about: str) -> requests.Move:
    move = read_way(about)
    if move is None or _METRES.fullmatch(about):
        raise Refusal("Say where, as in value:move to C4 or value:move toward G1.")
    return move


def _check_move(fight: Fight, icon: Icon, about: str) -> None:
    require_free(fight, icon.who, "travel")
    if fight.encounter.square_of(icon.who):
        plan_move(fight, fight[icon.who], _way(about), allowance(fight, icon.who))
    elif _METRES.fullmatch(about):
        _move(fight, icon, about)
    else:
        raise Refusal(f"{fight[icon.who].name} is on no map. Say how far, as in value:move 10.")


def _move(fight: Fight, icon: Icon, about: str) -> None:
    if fight.encounter.square_of(icon.who):
        moving.move_all(fight, [icon.who], _way(about))
    else:
        position.move(ActContext(fight, ActDeclaration(row=ACTS["move"], value=about), icon.who, []))


def _check_stop(fight: Fight, icon: Icon, _: str) -> None:
    if not is_moving(fight.encounter, fight[icon.who]):
        raise Refusal(f"{fight[icon.who].name} is not under way. Reboot Device would shut it down.")


def _stop(fight: Fight, icon: Icon, _: str) -> None:
    halt(fight, icon.who)
    fight.verdict(f"{fight[icon.who].name} stops", "good")


def _nothing_more(fight: Fight, icon: Icon, about: str) -> None:
    """Taking it over is all of that order."""


EJECT = Order(
    r"eject|(?:drop|remove|release)(?=.*\b(?:clip|mag|magazine)\b)|unload",
    _check_eject,
    _eject,
    cost="simple",
    steers=False,
)
FIRE = Order(r"(?:open fire|fire|shoot|attack)(?: at| on)?", _check_fire, _fire)
MOVE = Order(r"move|go|drive|fly", _check_move, _move)
STOP = Order(r"stop|halt|brake|park|land", _check_stop, _stop)
TAKE_OVER = Order(r"take(?: it)? ?over|take control|take|control|hijack|seize", _nothing_more, _nothing_more)


def read_order(who: Combatant, icon: Icon, typed: str) -> tuple[Order, str] | None:
    """The order and what it is about, or None for one that is the GM's to judge."""
    is_machine = who.traits.piloted and not icon.device
    for order in (EJECT, FIRE, MOVE, STOP, TAKE_OVER):
        if not (found := re.match(rf"(?:{order.verbs})(?:[\s:]+|$)", typed, re.IGNORECASE)):
            continue
        if is_machine or (order is EJECT and not who.traits.rated):
            return order, typed[found.end() :]
        if who.traits.piloted:
            raise Refusal(f"That order is for the machine itself. Use target:{who.name}.")
    return None


def cost_of(fight: Fight, order: Order, icon: Icon) -> Cost:
    return "free" if order is EJECT and _gun(fight, icon).smartgun else order.cost


def orders_for(fight: Fight, hacker: Combatant, icon: Icon) -> list[str]:
    """Those worth offering."""
    who = fight[icon.who]
    if icon.device or not who.traits.piloted:
        gun = who.weapon(icon.device)
        return ["eject magazine"] if gun and (not gun.feeds or gun.feeds[0].kind in EJECTED_FEEDS) else []
    others = [each for each in fight.everyone if each.is_up and each.id != who.id and not each.traits.rated]
    foes = [each.name for each in others if each.team != hacker.team]
    is_placed = fight.encounter.square_of(who.id)
    return [
        "take over",
        *(f"fire at {name}" for name in foes if who.weapons),
        *(["eject magazine"] if guns_of(who) else []),
        *(["stop"] if is_moving(fight.encounter, who) else []),
        *([f"move toward {each.name}" for each in others] if is_placed else ["move 10 m"]),
    ]
