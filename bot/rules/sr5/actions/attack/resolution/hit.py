"""An ordinary hit, graze or miss."""

from msgspec.structs import replace

from bot.model.record import Verdict
from bot.model.terms import Term
from bot.rules.sr5.actions.attack.planning.blow import with_net_hits
from bot.rules.sr5.actions.attack.resolution.inflict import inflict, inflictions
from bot.rules.sr5.actions.attack.resolution.powers import after_a_hit
from bot.rules.sr5.actions.attack.resolution.toxins import deliver_toxin
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import Wound, announce, ignite, wound
from bot.rules.sr5.mechanics.soak import modified_armor
from bot.rules.sr5.rows.gear import AMMO, BARRIERS
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.state.strike import Blow, Strike

# The DV that stays in a barrier, by the rounds fired through it.
BARRIER_TOLL = ((10, 4), (6, 3), (3, 2), (0, 1))


def names(fight: Fight, strike: Strike) -> tuple[str, str]:
    return fight[strike.attacker].name, fight[strike.target].name


def landing_blow(strike: Strike) -> Blow | None:
    """What a hit has the target resist, or None if it does no damage."""
    shot = SHOTS[strike.shot] if strike.shot else None
    if strike.blow.cap == 0 and not strike.location:
        return None
    if strike.ammo and AMMO[strike.ammo].delivery == "injection" and not (shot and shot.ammo_types):
        return None
    # A weapon with no damage of its own only carries its toxin.
    if strike.toxin and strike.blow.parts and strike.blow.parts[0].value == 0:
        return None
    specific_target = strike.location and not (shot and shot.located == "part")
    return strike.blow if specific_target or strike.kind == "ram" else with_net_hits(strike.blow, strike.net)


def hit(fight: Fight, strike: Strike) -> Wound:
    before, (attacker, target) = fight[strike.target], names(fight, strike)
    blow = landing_blow(strike)
    taken = wound(fight, strike.key, before.id, blow, strike.net) if blow else Wound({})
    place = (
        f" in the {f'{strike.side} {SHOTS[strike.location].name}'.strip().lower()}" if strike.location else ""
    )
    announce(
        fight, before, taken, f"{attacker} hits {target}{place}" + (f" for {taken}" if blow else ""), attacker
    )
    if strike.shot:
        _shot_effects(fight, strike, taken)
    if strike.power or before.abilities.powers:
        after_a_hit(fight, strike, before, taken.boxes)
    deliver_toxin(fight, strike)
    return taken


def grazing_blow(fight: Fight, strike: Strike) -> Blow | None:
    """A tie does no damage, but contact works, and a shot goes through the cover that made it one."""
    if strike.shot:
        return None
    if strike.kind == "ranged" and strike.cover_of(fight[strike.target]) != "none":
        return _through_cover(fight, strike)
    return strike.blow if strike.kind == "melee" and strike.blow.element == "electricity" else None


def graze(fight: Fight, strike: Strike) -> Wound:
    before, (attacker, target) = fight[strike.target], names(fight, strike)
    if blow := grazing_blow(fight, strike):
        taken = wound(fight, strike.key, before.id, blow)
        how = "grazes" if strike.kind == "melee" else "shoots through cover and hits"
        announce(fight, before, taken, f"{attacker} {how} {target} for {taken}", attacker)
    else:
        taken = Wound({})
        fight.entries.append(Verdict(f"{attacker} only grazes {target}", source=attacker, target=target))
    deliver_toxin(fight, strike)
    return taken


def miss(fight: Fight, strike: Strike) -> None:
    attacker, target = names(fight, strike)
    fight.entries.append(Verdict(f"{attacker} misses {target}", "good", attacker, target))


def _through_cover(fight: Fight, strike: Strike) -> Blow | None:
    barrier, blow = BARRIERS[fight[strike.target].barrier], strike.blow
    armor = modified_armor(barrier.armor * AMMO[strike.ammo or "regular"].barrier_factor, blow.ap)
    if blow.track == "S" or blow.dv < armor:
        fight.note(f"The cover ({barrier.name.lower()}) stops it.", detail=True)
        return None
    toll = next(toll for rounds, toll in BARRIER_TOLL if strike.rounds >= rounds)
    return replace(blow, parts=(*blow.parts, Term(barrier.name.lower(), -toll)))


def _shot_effects(fight: Fight, strike: Strike, taken: Wound) -> None:
    shot = SHOTS[strike.shot]
    harmless = strike.blow.cap == 0
    if not (taken.boxes or shot.on_any_hit or (harmless and (taken.uncapped or not strike.location))):
        if inflictions(strike):
            fight.note("Nothing gets through, so the shot has no effect.", detail=True)
        return
    if fight[strike.target].status == "dead":
        return
    for infliction in inflictions(strike):
        inflict(fight, strike, infliction, taken.boxes)
    if shot.ignites:
        ignite(fight, strike.target)
        fight.note("Whether anything on them can burn: the GM's call. /effect remove ends it.", detail=True)
