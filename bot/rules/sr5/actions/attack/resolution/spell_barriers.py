"""An attack that meets a Physical Barrier on its way."""

from msgspec.structs import replace

from bot.model.terms import Pool, Term
from bot.rules.sr5.actions.attack.resolution.hit import BARRIER_TOLL
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import alter_effect
from bot.rules.sr5.mechanics.soak import modified_armor
from bot.rules.sr5.mechanics.spell_effects import stop_sustaining
from bot.rules.sr5.mechanics.spell_sight import barriers_between
from bot.rules.sr5.mechanics.sustaining import upkeep_of
from bot.rules.sr5.state.combatant import Effect
from bot.rules.sr5.state.strike import Strike


def past_barriers(fight: Fight, strike: Strike) -> Strike | None:
    """The strike as it comes out on the far side, if it does."""
    for barrier in barriers_between(fight[strike.attacker], fight[strike.target], "behind-barrier"):
        if not (upkeep := upkeep_of(fight.encounter, barrier)):
            continue
        blow, armor = strike.blow, modified_armor(upkeep.power, strike.blow.ap)
        dv = blow.dv + strike.net
        if strike.kind == "ranged" and blow.piercing and dv >= armor:
            toll = next((toll for rounds, toll in BARRIER_TOLL if strike.rounds >= rounds), 1)
            _damage(fight, upkeep, toll)
            strike = replace(strike, blow=replace(blow, parts=(*blow.parts, Term("barrier", -toll))))
            continue
        fight.verdict(f"The {upkeep.name} stops {fight[strike.attacker].name}'s attack", "good")
        if blow.track == "P":
            pool = Pool((Term("Structure", upkeep.power - upkeep.boxes), Term("armor", armor)))
            key, caster_id = f"{strike.key} barrier", upkeep.source or strike.target
            _damage(fight, upkeep, dv - fight.test(key, caster_id, "resist", pool, label=upkeep.name).scored)
        return None
    return strike


def _damage(fight: Fight, upkeep: Effect, boxes: int) -> None:
    if boxes <= 0 or upkeep.source is None:
        return
    if upkeep.boxes + boxes >= upkeep.power:
        stop_sustaining(fight, upkeep.source, upkeep)
        fight.note(f"The {upkeep.name} shatters.", tone="bad")
    else:
        alter_effect(fight, upkeep.source, upkeep, boxes=upkeep.boxes + boxes)
        fight.note(f"The {upkeep.name} has Structure {upkeep.power - upkeep.boxes - boxes} left this round.")
