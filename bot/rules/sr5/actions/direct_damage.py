"""/damage."""

from bot.errors import Refusal
from bot.model.requests import Damage
from bot.model.terms import Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import Wound, announce, apply_element, wound
from bot.rules.sr5.mechanics.monitors import mark
from bot.rules.sr5.mechanics.soak import shrugs_off
from bot.rules.sr5.state.damage_code import read_damage
from bot.rules.sr5.state.strike import Blow


def damage(fight: Fight, request: Damage) -> None:
    code = read_damage(request.amount)
    if code.plus_strength or not code.value:
        raise Refusal("Give the damage as a number of boxes and a kind, as in amount:6P.")
    if (request.modifier or request.edge) and not request.soak:
        raise Refusal("modifier and edge change the soak roll. Add soak:true.")
    blow = Blow(parts=(Term("DV", code.value),), track=code.track, ap=request.ap, element=code.element)
    fight.revise(title=f"{code} damage, {'soaked' if request.soak else 'unresisted'}")
    for target_id in fight.exchange.actors:
        before, key = fight[target_id], f"damage>{target_id}"
        if before.traits.virtual:
            way = (
                "A host cannot be damaged."
                if before.traits.unbreakable
                else "The stat matrix holds its boxes."
            )
            raise Refusal(f"{before.name} is only in the Matrix. {way}")
        if request.soak:
            taken = wound(
                fight,
                key,
                target_id,
                blow,
                modifier=Term("modifier", request.modifier),
                push=fight.push(target_id, request.edge),
            )
        else:
            track = blow.track if before.traits.takes_stun else "P"
            shrugged = shrugs_off(before, blow)
            taken = (
                Wound({}, stopped_by="Stun does nothing to a machine")
                if shrugged
                else Wound({track: blow.dv})
            )
            mark(fight, target_id, taken.boxes, track)
            apply_element(fight, key, target_id, blow)
        announce(fight, before, taken, f"{before.name} takes {taken}")
