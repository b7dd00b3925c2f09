"""The melee moves whose result is a procedure of its own: holds, throws and shoves."""

from msgspec.structs import replace

from bot.geometry.squares import read_square
from bot.model.requests import Attack
from bot.model.terms import Term
from bot.model.wording import counted
from bot.rules.sr5.actions.attack.resolution.hit import miss, names
from bot.rules.sr5.actions.attack.resolution.shot_results import overpowers
from bot.rules.sr5.actions.attack.resolution.toxins import deliver_toxin
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import announce, wound
from bot.rules.sr5.mechanics.effects import add_effect, fall_prone
from bot.rules.sr5.mechanics.gate import barring, may
from bot.rules.sr5.mechanics.holds import break_hold, explain, hold_on, keep_up, reverse_hold, take_hold
from bot.rules.sr5.mechanics.movement import leave_position
from bot.rules.sr5.mechanics.travel import drive
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import Exchange
from bot.rules.sr5.state.strike import Blow, Stage, Strike


def clinch(fight: Fight, strike: Strike) -> None:
    attacker, target = names(fight, strike)
    hold = take_hold(fight, "clinch", strike.attacker, strike.target, strike.hits, strike.net)
    fight.verdict(f"{attacker} has {target} in a clinch ({counted(hold.net, 'net hit')})", "bad")
    explain(fight, hold)


def subdue(fight: Fight, strike: Strike) -> None:
    attacker, target = fight[strike.attacker], fight[strike.target]
    if not overpowers(attacker, target, strike.net):
        fight.verdict(f"{target.name} is too strong for {attacker.name} to subdue")
        return
    hold = take_hold(fight, "subdue", attacker.id, target.id, strike.hits, strike.net)
    fight.verdict(f"{attacker.name} subdues {target.name} ({counted(hold.net, 'net hit')})", "bad")
    explain(fight, hold)


def tighten(fight: Fight, strike: Strike) -> None:
    (attacker, target), hold = names(fight, strike), hold_on(fight, strike.attacker, strike.target)
    net = hold.net + strike.net if hold else 0
    fight.swap_hold(hold, replace(hold, net=net) if hold and net > 0 else None)
    if net > 0:
        fight.verdict(
            f"{attacker}'s hold on {target} is at {counted(net, 'net hit')}",
            "bad" if strike.landed else "plain",
        )
    else:
        fight.verdict(f"{target} slips out of {attacker}'s hold", "good")


def reverse(fight: Fight, strike: Strike) -> None:
    if hold := hold_on(fight, strike.target, strike.attacker):
        reverse_hold(fight, hold, strike.hits, strike.net)
    else:
        miss(fight, strike)


def throw(fight: Fight, strike: Strike) -> None:
    attacker, target = fight[strike.attacker], fight[strike.target]
    sacrifice, grip = ATTACKS[strike.action].sacrifice, hold_on(fight, attacker.id, target.id)
    if sacrifice:
        fall_prone(fight, attacker.id)
    if not strike.landed:
        fight.swap_hold(grip, None)
        fight.verdict(
            f"{attacker.name}'s throw fails" + (f", and {target.name} is free" if grip else ""), "good"
        )
        if sacrifice:
            fight.note(f"{attacker.name} is prone.")
        if sacrifice and (boxes := -strike.net - attacker.physical_limit) > 0:
            _fall(fight, strike, fight[attacker.id], boxes, f"{attacker.name} lands badly")
    elif overpowers(attacker, target, strike.net, with_body=sacrifice):
        break_hold(fight, target.id, attacker.id)
        metres = min(strike.net + sacrifice, max(attacker.rating("strength") - target.rating("body"), 0))
        fall_prone(fight, target.id)
        if not may(fight.encounter, target, "displacement"):
            metres = 0
        else:
            _drive(fight, strike, metres)
        how_far = f"{metres} m" if metres else "to the ground (0 m)"
        _fall(fight, strike, target, strike.net, f"{attacker.name} throws {target.name} {how_far}")
        fight.note("Both end up prone." if sacrifice else f"{target.name} is prone.")
    elif sacrifice:
        fall_prone(fight, target.id)
        fight.verdict(f"{attacker.name} and {target.name} both go down, unhurt")
    else:
        fight.verdict(f"{target.name} is too solid for {attacker.name} to throw")
        if grip:
            keep_up(fight, attacker.id)


def push(fight: Fight, strike: Strike) -> None:
    attacker = fight[strike.attacker]
    if not _displace(fight, strike, "pushes", 1 + attacker.stat("reach")):
        return
    where = "" if fight.encounter.square_of(strike.target) else " picks where, and"
    fight.note(f"{attacker.name}{where} may keep pushing at a walk.", detail=True)
    for exchange in fight.encounter.under_way:
        for charge in waiting_charges(fight.encounter, exchange):
            if (charge.attacker, charge.target) == (strike.target, attacker.id):
                fight.record_answer(exchange.id, _repelled(charge), [strike.key])


def waiting_charges(encounter: Encounter, exchange: Exchange) -> list[Strike]:
    """The blows made at a run that still wait for their defense."""
    waiting = (each for each in exchange.strikes if each.kind == "melee" and each.stage == Stage.DEFEND)
    return [each for each in waiting if encounter.combatants[each.attacker].has("running")]


def is_repelled(fight: Fight, charge: Strike) -> bool:
    """Whether a Push has met this blow before it was defended."""
    return fight.answered(_repelled(charge)) is not None


def _repelled(charge: Strike) -> str:
    return f"repelled {charge.key}"


def shove(fight: Fight, strike: Strike) -> None:
    attacker = fight[strike.attacker]
    target = fight[strike.target]
    sacrifice = ATTACKS[strike.action].sacrifice
    if not overpowers(attacker, target, strike.net, with_body=sacrifice):
        fight.verdict(f"{target.name} does not budge, and {attacker.name} gets no farther")
        return
    if _displace(fight, strike, "shoves", strike.net) and sacrifice:
        fall_prone(fight, attacker.id)
        fall_prone(fight, target.id)
        fight.note("Both end up prone.")


def herd(fight: Fight, strike: Strike) -> None:
    _displace(
        fight,
        strike,
        "herds",
        min(strike.net, fight[strike.attacker].walk_rate, fight[strike.target].walk_rate),
    )


def touch(fight: Fight, strike: Strike) -> None:
    before, (attacker, target) = fight[strike.target], names(fight, strike)
    add_effect(fight, strike.attacker, "in-contact", against=strike.target)
    fight.give_opening(strike.target, "touched", strike.attacker)
    if strike.blow.element == "electricity":
        taken = wound(fight, strike.key, before.id, strike.blow)
        announce(fight, before, taken, f"{attacker} touches {target} for {taken}", attacker)
    else:
        fight.verdict(f"{attacker} touches {target}")
    deliver_toxin(fight, strike)


def come_down(fight: Fight, strike: Strike) -> None:
    """After a Pouncing Dragon the attacker is level with the target."""
    attacker = fight[strike.attacker]
    if hold := hold_on(fight, attacker.id, strike.target):
        fight.swap_hold(hold, replace(hold, superior=False))
    if fight.encounter.is_prone(fight[strike.target]):
        fall_prone(fight, attacker.id)
        fight.note(f"{attacker.name} ends up prone too, without superior position.", detail=True)


def _displace(fight: Fight, strike: Strike, verb: str, metres: int) -> bool:
    """Whether the target could be moved."""
    attacker, target = names(fight, strike)
    if bar := barring(fight.encounter, fight[strike.target], "displacement"):
        fight.verdict(f"{bar.cause}, and {attacker} cannot move them")
        return False
    break_hold(fight, strike.target, strike.attacker)
    _drive(fight, strike, metres)
    fight.verdict(f"{attacker} {verb} {target} {metres} m", "bad")
    return True


def _drive(fight: Fight, strike: Strike, metres: int) -> None:
    request = fight.exchange.request
    toward = read_square(request.at) if isinstance(request, Attack) and request.at else None
    drive(fight, strike.attacker, strike.target, metres, toward)
    leave_position(fight, strike.target, metres)


def _fall(fight: Fight, strike: Strike, before: Combatant, dv: int, text: str) -> None:
    taken = wound(fight, f"{strike.key} fall", before.id, Blow(parts=(Term("fall", dv),), track="S"))
    announce(fight, before, taken, f"{text}, for {taken}", fight[strike.attacker].name)
