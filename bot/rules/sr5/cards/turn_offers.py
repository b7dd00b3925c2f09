"""The controls of the turn card."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.model.record import Offer
from bot.model.requests import Press
from bot.rules.common.panels.acting import actions_opener
from bot.rules.common.panels.few import CARD_CONTROLS, tucked
from bot.rules.common.panels.setup_openers import finish_if_won
from bot.rules.sr5.actions.acts.wireless import timely_switch
from bot.rules.sr5.cards import grenade_buttons
from bot.rules.sr5.cards.action_buttons import (
    DELAY,
    act_offers,
    drop_controls,
    drop_offer,
    end_turn_offer,
    reload_offers,
    target_menus,
)
from bot.rules.sr5.cards.chase import maneuver_opener
from bot.rules.sr5.cards.ic_buttons import ic_offers
from bot.rules.sr5.cards.matrix_buttons import hack_menus
from bot.rules.sr5.cards.openers import edge_opener
from bot.rules.sr5.cards.rigging import controls_openers
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import SIMPLE_ACTIONS
from bot.rules.sr5.mechanics.magic.sustaining import upkeeps
from bot.rules.sr5.mechanics.usual_attack import usual_spell, usual_weapon
from bot.rules.sr5.mechanics.vehicles.chase import driven_by
from bot.rules.sr5.mechanics.vehicles.drone_turns import usual_gunner
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import has_deck

TIMELY_ACTS = (
    "drive",
    "struggle-free",
    "escape",
    "reversal",
    "maintain-hold",
    "throw-person",
    "subduing",
    "let-go",
    "break-free",
    "rip-free",
    "stand",
    "kip-up",
    "pick-up",
    "extinguish",
    "wash-off",
    "first-aid",
    "shake-lock",
    "leave-zone",
    "leave-cloud",
    "detonate",
    "resist-control",
    "take-cover",
    "steady",
    "attribute-boost",
    "adrenaline-boost",
)


def turn_offers(fight: Fight, who: Combatant) -> tuple[Offer, ...]:
    """The quick attack, Actions… and End turn, with Edge… where the buttons still fit one row of a phone."""
    menus = list(target_menus(fight, who)) if has_an_attack_left(fight, who) else []
    if who.traits.is_ic:
        menus = ic_offers(fight, who)
    elif has_deck(who):
        # A hacker's bare hands are left to Actions….
        is_armed = who.in_hand or usual_gunner(fight.encounter, who) is not who or who.stat("magic")
        menus = [*hack_menus(fight, who), *(menus[:1] if is_armed else [])]
    first = finish_if_won(who, fight.everyone) or menus
    if arrival := _materialize_offers(fight, who):
        first = [*first[:1], *arrival]
    if is_driving := fight.encounter.field.chase and driven_by(fight.encounter, who):
        is_useless = first is menus and not has_deck(who) and not _attacks_at_range(fight, who)
        first = [maneuver_opener(who)] if is_useless else [*first[:1], maneuver_opener(who)]
    if who.effects and upkeeps(who):
        return _with_drops(fight, who, first)
    openers = [actions_opener(who.id)]
    if not (arrival or is_driving):
        has_room = not _will_have_details(fight, who)
        openers += controls_openers(fight.encounter, who) or ([edge_opener()] if has_room else [])
    return (*first, *openers[: CARD_CONTROLS - 1 - len(first)], end_turn_offer(fight))


def _attacks_at_range(fight: Fight, who: Combatant) -> bool:
    gunner = usual_gunner(fight.encounter, who)
    return bool(usual_spell(fight.encounter, gunner)) or not usual_weapon(gunner).is_melee


def _with_drops(fight: Fight, who: Combatant, first: Sequence[Offer]) -> tuple[Offer, ...]:
    """They take the place of Edge…, and come last, since a spell's name seldom fits the first row of a phone.

    A hidden NPC's are drawn only for the GM, behind Details.
    """
    last = actions_opener(who.id), end_turn_offer(fight)
    room = CARD_CONTROLS - len(last)
    if fight.encounter.hides(who):
        return (*first, *last, *drop_controls(fight, who, room))
    first = first[: room - 1]
    return (*first, *last, *drop_controls(fight, who, room - len(first)))


def drop_offers_of(fight: Fight, who: Combatant) -> Iterator[Offer]:
    """Dropping is no action, so these suit any moment."""
    return (drop_offer(fight, who, upkeep) for upkeep in upkeeps(who))


def _materialize_offers(fight: Fight, who: Combatant) -> list[Offer]:
    """It is nearly always a summoned spirit's first deed."""
    return list(act_offers(fight, who, ("materialize",))) if who.plane == "astral" else []


def _will_have_details(fight: Fight, who: Combatant) -> bool:
    """For a map, for a hidden NPC's numbers, or for the initiative rolls as a round begins."""
    if fight.encounter.map:
        return True
    others_have_acted = any(each.initiative.acted for each in fight.everyone if each.id != who.id)
    return fight.encounter.hides(who) or not (fight.encounter.turn.initiative_pass > 1 or others_have_acted)


def has_an_attack_left(fight: Fight, who: Combatant) -> bool:
    budget = fight.operator(who.id).budget
    return not budget.attacks and budget.simple < SIMPLE_ACTIONS


def tucked_turn_offers(fight: Fight, who: Combatant) -> list[Offer]:
    delay = Offer("Delay", Press("fight", DELAY, fight.encounter.turn.phase))
    # They tell what the combatant has and lacks, such as bullets.
    timely = [replace(each, veiled=fight.encounter.hides(who)) for each in _offers_off_the_card(fight, who)]
    return tucked([*timely, delay])


def timely_offers(fight: Fight, who: Combatant) -> Iterator[Offer]:
    """What their situation calls for, and needs no further choice."""
    yield from _materialize_offers(fight, who)
    yield from act_offers(fight, who, timely_switch(fight, who))
    yield from _offers_off_the_card(fight, who)


def _offers_off_the_card(fight: Fight, who: Combatant) -> Iterator[Offer]:
    yield from act_offers(fight, who, TIMELY_ACTS)
    yield from grenade_buttons.offers(fight, who)
    yield from reload_offers(fight, who)
