"""Being in a suppressed zone, and being caught in the open there."""

from bot.model.terms import Term, nonzero
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import Zone
from bot.rules.sr5.state.matrix import interface_of
from bot.rules.sr5.state.strike import Stage, Strike


def covered_by(encounter: Encounter, zone: Zone) -> tuple[int, ...]:
    """Those in it and those beside it, who are suppressed alike."""
    positions = positions_in(encounter)
    return positions.inside(zone) + positions.beside(zone)


def suppression(encounter: Encounter, who: Combatant) -> int:
    """The dice that suppressive fire costs this combatant."""
    if who.unaware or not encounter.field.zones:
        return 0
    # A vehicle is pinned down with its driver, but a drone under fire does not pin down its rigger.
    ridden = (each.id for each in encounter.crew(who) if each.traits.operated == "from-inside")
    places = {who.id, encounter.operator(who).id, *ridden}
    if who.ride and who.ride.vehicle:
        places.add(who.ride.vehicle)
    if interface_of(encounter.operator(who)) != "ar":
        # A body in VR can be hit, but knows nothing of the fire around it.
        places = {who.id} if who.traits.piloted else set()
    zones = (zone for zone in encounter.field.zones if not places.isdisjoint(covered_by(encounter, zone)))
    return max((zone.hits for zone in zones), default=0)


def expose(fight: Fight, zone: Zone, target_id: int, *, in_the_open: bool = False) -> None:
    """Someone in the zone has to get through its fire, once for one move."""
    strike = zone_strike(fight.encounter, zone, target_id)
    if not any(each.key == strike.key for each in fight.exchange.strikes):
        fight.queue(strike, cover="none" if in_the_open else strike.cover)


def zone_strike(encounter: Encounter, zone: Zone, target_id: int, switches: tuple[str, ...] = ()) -> Strike:
    key = f"zone {zone.firer}>{target_id}"
    return Strike(
        key=key,
        stage=Stage.DUCK,
        attacker=zone.firer,
        target=target_id,
        kind="zone",
        question=key,
        blow=zone.blow,
        weapon=zone.weapon,
        defense=(*nonzero(Term("flechette", zone.defense)), *defense_terms(switches)),
        hits=zone.hits,
        switches=switches,
        duckable=zone.duckable,
        cover=positions_in(encounter).cover(zone.firer, target_id),
    )


def expose_to_all(fight: Fight, combatant_id: int) -> None:
    """They have stood up or left cover: a test for each zone that they are in."""
    # A move that is only being tried out belongs to no exchange.
    for zone in fight.encounter.field.zones if fight.in_exchange else ():
        if combatant_id in positions_in(fight.encounter).inside(zone):
            expose(fight, zone, combatant_id)
