"""Being caught in the open in a suppressed zone."""

from bot.model.terms import Term, nonzero
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.state.encounter import Zone
from bot.rules.sr5.state.strike import Strike


def expose(fight: Fight, zone: Zone, target_id: int, switches: tuple[str, ...] = ()) -> None:
    """Someone in the zone has to get through its fire."""
    key = f"zone {zone.firer}>{target_id}"
    fight.queue(
        Strike(
            key=key,
            stage="duck",
            attacker=zone.firer,
            target=target_id,
            kind="zone",
            question=key,
            blow=zone.blow,
            defense=(*nonzero(Term("flechette", zone.defense)), *defense_terms(switches)),
            hits=zone.hits,
            switches=switches,
            duckable=zone.duckable,
        )
    )


def expose_to_all(fight: Fight, combatant_id: int) -> None:
    """They have stood up or left cover: a test for each zone that they are in."""
    # A move that is only being tried out belongs to no exchange.
    for zone in fight.encounter.field.zones if fight.in_exchange else ():
        if combatant_id in zone.inside:
            expose(fight, zone, combatant_id)
