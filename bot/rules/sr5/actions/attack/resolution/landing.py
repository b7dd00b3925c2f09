"""A defended strike lands: as plain damage, or by the procedure that its row names."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.model.terms import Term
from bot.rules.sr5.actions.attack.planning.payment import leave_exposed
from bot.rules.sr5.actions.attack.resolution import melee_moves, shot_results
from bot.rules.sr5.actions.attack.resolution.hit import graze, hit, miss
from bot.rules.sr5.actions.attack.resolution.inflict import side_struck
from bot.rules.sr5.actions.attack.resolution.interception import intercept
from bot.rules.sr5.actions.attack.resolution.ramming import land_ram
from bot.rules.sr5.actions.attack.resolution.spell_barriers import past_barriers
from bot.rules.sr5.engine.fight import Fight, Waiting
from bot.rules.sr5.mechanics.lasting import Event, end_lapsed
from bot.rules.sr5.mechanics.monitors import health_word
from bot.rules.sr5.mechanics.vehicles.aboard import on_a_rider
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.state.strike import Stage, Strike

PROCEDURES: dict[str, Callable[[Fight, Strike], None]] = {
    "blast-away": shot_results.blast_away,
    "break-weapon": shot_results.break_weapon,
    "disarm": shot_results.disarm,
    "entangle": shot_results.entangle,
    "feint": shot_results.feint,
    "knock-down": shot_results.knock_down,
    "pin": shot_results.pin,
    "trick-shot": shot_results.trick_shot,
    "clinch": melee_moves.clinch,
    "herd": melee_moves.herd,
    "push": melee_moves.push,
    "reverse": melee_moves.reverse,
    "shove": melee_moves.shove,
    "subdue": melee_moves.subdue,
    "throw": melee_moves.throw,
    "tighten": melee_moves.tighten,
    "touch": melee_moves.touch,
}


def procedure_of(strike: Strike) -> str:
    for row in (SHOTS.rows.get(strike.shot), ATTACKS.rows.get(strike.action)):
        if row and (procedure := row.on_hit if strike.landed else row.on_miss):
            return procedure
    return ""


def land(fight: Fight, strike: Strike) -> None:
    if fight[strike.target].ride:
        strike = on_a_rider(fight.encounter, strike)
    if fight.encounter.field.spell_areas and strike.landed:
        if (through := past_barriers(fight, strike)) is None:
            return
        strike = through
    strike = _past_the_front(fight, strike)
    if strike.location and not strike.side:
        strike = replace(strike, side=side_struck(SHOTS[strike.location], fight[strike.target]))
    action = ATTACKS[strike.action] if strike.action else None
    if action and action.pounces:
        melee_moves.come_down(fight, strike)
    if fight[strike.target].status == "dead" and not fight.force:
        target = fight[strike.target]
        fight.verdict(f"{target.name} is {health_word(target)} already")
    elif strike.kind == "ram":
        land_ram(fight, strike)
    elif procedure := procedure_of(strike):
        PROCEDURES[procedure](fight, strike)
    elif strike.landed or (strike.grazed and not (action and action.on_hit)):
        boxes = (hit if strike.landed else graze)(fight, strike).boxes
        if action and action.stops:
            intercept(fight, strike, boxes)
        elif boxes and action and action.follow_up_dice and fight[strike.target].status != "dead":
            fight.queue(strike, stage=Stage.STRIKE_AGAIN)
    else:
        miss(fight, strike)
    if strike.landed or strike.grazed:
        end_lapsed(fight, Event(strike.target, was_hit=True))
    if action and action.after_miss and not strike.landed:
        leave_exposed(fight, strike.attacker, action.after_miss)


def _past_the_front(fight: Fight, strike: Strike) -> Strike:
    """The rear target of Through and Through takes 1 DV less if the front one was hit."""
    if any(other.key == strike.behind for other in fight.exchange.strikes):
        raise Waiting
    if any(front.key == strike.behind and front.landed for front in fight.exchange.defended):
        return replace(
            strike, blow=replace(strike.blow, parts=(*strike.blow.parts, Term("front target", -1)))
        )
    return strike
