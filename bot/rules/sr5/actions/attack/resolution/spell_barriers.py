"""An attack that meets a Physical or Mana Barrier on its way."""

from msgspec.structs import replace

from bot.model.terms import Term
from bot.rules.sr5.actions.attack.resolution.hit import BARRIER_TOLL
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.magic.magical_tests import focus_force
from bot.rules.sr5.mechanics.magic.spell_barriers import (
    MANA,
    PHYSICAL,
    batter,
    in_the_way,
    standing_between,
    wear_down,
)
from bot.rules.sr5.mechanics.soak import modified_armor
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.strike import Strike


def barriers_met(fight: Fight, strike: Strike) -> list[Effect]:
    """A Mana Barrier stops only the blows of an astral form, the dual-natured or a weapon focus."""
    encounter, attacker, target = fight.encounter, fight[strike.attacker], fight[strike.target]
    if strike.blow.astral:
        return standing_between(encounter, attacker, target, MANA)
    if strike.kind != "melee":
        return standing_between(encounter, attacker, target, PHYSICAL)
    met = in_the_way(encounter, attacker, target)
    if focus_force(encounter, attacker, "weapon", strike.weapon):
        met += (each for each in standing_between(encounter, attacker, target, MANA) if each not in met)
    return met


def past_barriers(fight: Fight, strike: Strike) -> Strike | None:
    """The strike as it comes out on the far side, if it does."""
    for barrier in barriers_met(fight, strike):
        blow = strike.blow
        pierces = blow.piercing and blow.dv + strike.net >= modified_armor(barrier.power, blow.ap)
        if strike.kind == "ranged" and pierces:
            toll = next((toll for rounds, toll in BARRIER_TOLL if strike.rounds >= rounds), 1)
            wear_down(fight, barrier, toll)
            strike = replace(strike, blow=replace(blow, parts=(*blow.parts, Term("barrier", -toll))))
            continue
        fight.verdict(f"The {barrier.name} stops {fight[strike.attacker].name}'s attack", "good")
        batter(fight, f"{strike.key} barrier", barrier, blow, strike.net)
        return None
    return strike
