"""The card that tells someone that it is their turn."""

from msgspec.structs import replace

from bot.model.record import Report
from bot.rules.common.turn_order import turn_entries
from bot.rules.sr5.actions.attack.planning.pool import recoil_compensation
from bot.rules.sr5.cards import grenade_buttons
from bot.rules.sr5.cards.chase import turn_picture
from bot.rules.sr5.cards.matrix_view import deck_note
from bot.rules.sr5.cards.rigging import rigger_notes
from bot.rules.sr5.cards.tracker import row, turn_text
from bot.rules.sr5.cards.turn_offers import tucked_turn_offers, turn_offers
from bot.rules.sr5.characters.weapon_line import load_text
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import actions_left
from bot.rules.sr5.mechanics.initiative import yet_to_act
from bot.rules.sr5.mechanics.vehicles.driving import awaits_driving
from bot.rules.sr5.mechanics.vehicles.drone_turns import usual_gunner
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import has_deck, interface_of


def announce_phase(fight: Fight) -> None:
    encounter, initiative, fight.entries = fight.encounter, fight.entries, []
    if encounter.actor is None:
        fight.entries = initiative
        fight.note("Nobody is able to act. /combat next starts another round; /combat end ends the fight.")
        fight.report(turn_text(encounter))
        return
    who = fight[encounter.actor]
    card = _card(fight, who)
    road = turn_picture(encounter, encounter.chase, who) if encounter.chase else []
    fight.reports.append(
        replace(
            card,
            entries=(*card.entries, *road, *initiative),
            offers=(*card.offers, *tucked_turn_offers(fight, who)),
            news=tuple(initiative),
        )
    )


def turn_card(encounter: Encounter) -> Report | None:
    return (
        _card(Fight.looking_at(encounter), encounter.combatants[encounter.actor]) if encounter.actor else None
    )


def _card(fight: Fight, who: Combatant) -> Report:
    encounter = fight.encounter
    fight.verdict(f"{who.name}'s turn")
    later = [each for each in yet_to_act(encounter) if each.id != who.id]
    edge = f"Edge {who.edge_left}/{who.stat('edge')}" if who.stat("edge") else ""
    fight.entries += turn_entries(row(encounter, who), [edge], actions_left(who), later)
    rigger_notes(fight, who)
    if has_deck(who) and not who.traits.virtual:
        deck_note(fight, who)
    is_in_their_body = interface_of(who) == "ar" and who.plane != "astral"
    if who.in_hand and usual_gunner(encounter, who) is who and is_in_their_body:
        fight.note(who.in_hand.name, secret=load_text(who, who.in_hand), about=who)
        if who.recoil and who.recoil >= recoil_compensation(who, who.in_hand) and not encounter.hides(who):
            fight.note("Recoil now costs dice. Steady, under Actions…, clears it.", tone="warning")
    if who.has("changing-feed"):
        fight.note("Putting in the belt or drum takes this turn's Complex Action.", tone="warning")
    if any(fight.operator(zone.firer).id == who.id for zone in encounter.field.zones):
        fight.note("Still suppressing. End turn keeps it up; any move or action ends it.")
    for vehicle in (each for each in fight.everyone if each.ride and each.driver == who.id):
        if awaits_driving(encounter, vehicle):
            is_chasing = encounter.chase and encounter.chase.has(vehicle.id)
            how = "a maneuver, or Drive under Actions…" if is_chasing else "Drive, under Actions…"
            fight.note(f"{vehicle.name} needs a Complex Action this round: {how}")
    fight.entries += grenade_buttons.warnings(fight, who)
    when = f"{turn_text(encounter)} · initiative {fight.score(who.id)}"
    pings = (who.player,) if who.player else ()
    fight.report(when, offers=turn_offers(fight, who), key="phase", pings=pings)
    return fight.reports.pop()
