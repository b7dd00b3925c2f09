"""Playing Possum: every kind of attack gives its target one test to see it coming."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import acting, alter_effect, remove_effect
from bot.rules.sr5.state.strike import Stage, Strike

POSSUM = "playing-possum"


def sprung(fight: Fight, strike: Strike) -> Strike:
    """The strike, put off until after that test if its attacker is playing possum."""
    possum = acting(fight.encounter, fight[strike.attacker]).effect(POSSUM)
    if possum is None or fight.operator(strike.target).id in (strike.attacker, *possum.tried_on):
        return strike
    return replace(strike, stage=Stage.NOTICE, notice=possum.power)


def stage_after_notice(strike: Strike) -> Stage:
    if strike.kind == "zone":
        return Stage.DUCK
    if strike.kind == "blast":
        return Stage.FLEE
    return Stage.IMPACT if strike.grenade else Stage.DEFEND


def try_ruse(fight: Fight, strike: Strike) -> bool:
    """Use up the ruse on this target. False if an earlier strike has."""
    watcher = fight.operator(strike.target)
    for who in (fight[strike.attacker], fight.operator(strike.attacker)):
        if possum := who.effect(POSSUM):
            if watcher.id in possum.tried_on:
                return False
            tried_on = (*possum.tried_on, watcher.id)
            alter_effect(fight, who.id, possum, tried_on=tried_on)
            watchers = {fight.operator(each.id).id for each in fight.everyone if each.is_up}
            if watchers <= {*tried_on, fight.operator(who.id).id}:
                remove_effect(fight, who.id, POSSUM)
            return True
    return False
