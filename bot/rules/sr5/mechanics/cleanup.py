"""Ends what has lapsed, and takes those who have left out of all that names them."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.typed_positions import grenade_among, zone_among
from bot.rules.sr5.mechanics.clouds import follow_clouds
from bot.rules.sr5.mechanics.effects import end_effects
from bot.rules.sr5.mechanics.lasting import end_lapsed
from bot.rules.sr5.mechanics.vehicles.chase import drop_out
from bot.rules.sr5.mechanics.vehicles.handover import give_back_hijacked
from bot.rules.sr5.state.exchange import packed


def tidy(fight: Fight) -> None:
    end_lapsed(fight)
    if fight.encounter.field.hijacks:
        give_back_hijacked(fight)
        end_lapsed(fight)
    follow_clouds(fight)
    if fight.encounter.field.chase:
        drop_out(fight)
    field = fight.encounter.field
    if not (field.zones or field.grenades):
        return
    fight.change_field(
        zones=tuple(zone_among(zone, fight.encounter.combatants) for zone in field.zones),
        grenades=tuple(
            grenade_among(grenade, fight.encounter.combatants)
            for grenade in field.grenades
            if grenade.trigger == "timer" or grenade.thrower in fight
        ),
    )


def forget(fight: Fight, gone: int) -> None:
    """Take a combatant out of everything that names them. What they were part of can no longer be amended."""
    fight.update(combatants={each.id: each for each in fight.everyone if each.id != gone})
    end_lapsed(fight)
    for each in fight.everyone:
        end_effects(fight, each.id, lambda effect: effect.against == gone)
        if each.ride and each.ride.vehicle == gone:
            fight.change(each.id, ride=None)
        if each.driver == gone or any(opening.against == gone for opening in each.openings):
            fight.change(each.id, driver=None if each.driver == gone else each.driver, openings=())
    exchanges, kept = [], []
    for stored, exchange in zip(fight.encounter.kept, fight.encounter.exchanges, strict=True):
        strikes = tuple(each for each in exchange.strikes if gone not in (each.attacker, each.target))
        involved = (
            gone in exchange.before.combatants
            or exchange.before.field.names(gone)
            or strikes != exchange.strikes
        )
        involved = involved or any(gone in (each.attacker, each.target) for each in exchange.defended)
        changes = involved and not (exchange.sealed and strikes == exchange.strikes)
        exchanges.append(replace(exchange, strikes=strikes, sealed=True) if changes else exchange)
        kept.append(packed(exchanges[-1]) if changes else stored)
    fused = {strike.grenade for exchange in exchanges for strike in exchange.strikes}
    fight.update(
        kept=tuple(kept),
        prompts=tuple(
            p
            for p in fight.encounter.prompts
            if p.subject != gone and any(e.id == p.action and e.strikes for e in exchanges)
        ),
    )
    grenades = fight.encounter.field.grenades
    fight.change_field(
        grenades=tuple(each for each in grenades if each.trigger in ("timer", "manual") or each.id in fused)
    )
    tidy(fight)
