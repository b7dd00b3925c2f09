"""Ends whatever depended on someone who has dropped or left."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.typed_positions import grenade_among, zone_among
from bot.rules.sr5.mechanics.effects import end_effects
from bot.rules.sr5.state.encounter import packed


def tidy(fight: Fight) -> None:
    field = fight.encounter.field
    if not (field.holds or field.zones or field.grenades):
        return
    up = {each.id for each in fight.everyone if each.is_up}
    for hold in field.holds:
        if not {hold.holder, hold.held} <= up:
            fight.note("The clinch ends." if hold.kind == "clinch" else "The hold ends.", detail=True)
    for zone in field.zones:
        if zone.firer not in up:
            fight.note("The suppressive fire ends.")

    fight.change_field(
        holds=tuple(hold for hold in field.holds if {hold.holder, hold.held} <= up),
        zones=tuple(zone_among(zone, fight.encounter.combatants) for zone in field.zones if zone.firer in up),
        grenades=tuple(
            grenade_among(grenade, fight.encounter.combatants)
            for grenade in field.grenades
            if grenade.trigger == "timer" or grenade.thrower in fight
        ),
    )


def forget(fight: Fight, gone: int) -> None:
    """Take a combatant out of everything that names them. What they were part of can no longer be amended."""
    fight.update(combatants={each.id: each for each in fight.everyone if each.id != gone})
    for each in fight.everyone:
        end_effects(fight, each.id, lambda effect: effect.against == gone)
        if each.driver == gone or any(opening.against == gone for opening in each.openings):
            fight.change(each.id, driver=None if each.driver == gone else each.driver, openings=())
    exchanges = []
    for exchange in fight.encounter.exchanges:
        strikes = tuple(each for each in exchange.strikes if gone not in (each.attacker, each.target))
        involved = (
            gone in exchange.before.combatants
            or exchange.before.field.names(gone)
            or strikes != exchange.strikes
        )
        involved = involved or any(gone in (each.attacker, each.target) for each in exchange.defended)
        exchanges.append(replace(exchange, strikes=strikes, sealed=True) if involved else exchange)
    fused = {strike.grenade for exchange in exchanges for strike in exchange.strikes}
    fight.update(
        kept=tuple(map(packed, exchanges)),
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
