"""The controls of an exchange's card."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from bot.model.chase_requests import MakeManeuver
from bot.model.encounter import PLAIN, Prompt
from bot.model.record import Offer, Roll, Verdict
from bot.model.requests import Act, Attack, Cast, Damage, MatrixAction, Move, Press, Suppress
from bot.rules.common.panels.acting import other_opener
from bot.rules.common.panels.few import CARD_CONTROLS
from bot.rules.common.prompts import prompt_offers
from bot.rules.sr5.actions.acts.act import find_act
from bot.rules.sr5.actions.acts.driving import FIXABLE
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.actions.attack.resolution.melee_moves import waiting_charges
from bot.rules.sr5.actions.edge_actions import TRIGGER, can_pull_trigger
from bot.rules.sr5.cards import grenade_buttons
from bot.rules.sr5.cards.action_buttons import (
    act_offers,
    drop_offers,
    end_turn_offer,
    foe_offers,
    opening_offers,
    reload_offers,
)
from bot.rules.sr5.cards.glitch_buttons import glitch_offers
from bot.rules.sr5.cards.guard_buttons import guard_offers
from bot.rules.sr5.cards.openers import edge_opener
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import LATE_USES, late_uses
from bot.rules.sr5.exchange.amend import why_closed
from bot.rules.sr5.rows.actions import ACTS, ATTACKS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Exchange, Play
from bot.rules.sr5.state.strike import Strike

LATE_EDGE, HELP, LAST_STAND, AGAIN, FIX = "edge", "help", "last", "again", "fix"
EDGE_ROLLS = 4
HELPED_STRIKES = 2
# The first two that are possible are drawn. Dropping prone answers only suppressive fire.
USUAL_DEFENSES = (PLAIN, "drop-prone", "full-defense", "full-matrix-defense")


def card_offers(fight: Fight, exchange: Exchange, prompts: Sequence[Prompt]) -> tuple[Offer, ...]:
    """All that may be done about it. The card draws the usual answers and the way to the rest."""
    answers = prompt_offers(fight.encounter, prompts) if prompts else []
    chances, is_open = reactions(fight, exchange), not why_closed(fight.encounter, exchange)
    openers = [other_opener(exchange.id)] if fight.encounter.keeps(exchange.id) else []
    if is_open and _has_public_edge(fight, exchange):
        openers.insert(0, edge_opener())
    reloads = list(_reloads(fight, exchange)) if is_open else []
    pressing = [*chances, *reloads]
    if type(exchange.request) in (Cast, MatrixAction):
        drops = list(drop_offers(fight, exchange))
        chances += drops
        # In their own turn the turn card has these, and a fourth button here would wrap on a phone.
        pressing += (each for each in drops if each.veiled or fight.encounter.actor not in exchange.actors)
    drawn = [*_usual_answers(answers, prompts), *(each for each in pressing if not each.veiled)]
    # What is veiled is drawn only for the GM, behind Details.
    drawn = drawn[: CARD_CONTROLS - len(openers)] + [each for each in pressing if each.veiled]
    offers = [*answers, *chances]
    if fight.context.drawn_offers_only:
        offers += reloads
    elif is_open:
        offers += (*_edge_offers(fight, exchange), *last_stands(fight, exchange))
        offers += (*help_offers(fight, exchange), *follow_ups(fight, exchange))
    return (*(each if each in drawn else replace(each, in_panel=True) for each in offers), *openers)


def reactions(fight: Fight, exchange: Exchange) -> list[Offer]:
    """What others may do about its grenade or its glitch, or in an opening that it gave them."""
    offers = list(grenade_buttons.card_offers(fight, exchange)) if fight.encounter.field.grenades else []
    if why_closed(fight.encounter, exchange):
        return offers
    return [*offers, *guard_offers(fight, exchange), *glitch_offers(exchange), *_openings(fight, exchange)]


def _usual_answers(answers: list[Offer], prompts: Sequence[Prompt]) -> list[Offer]:
    if any(prompt.kind != "defense" for prompt in prompts):
        return sorted(answers, key=lambda each: not each.options and each.style != "primary")
    by_defense = {each.press.option.partition(".")[2]: each for each in answers}
    return [by_defense[each] for each in USUAL_DEFENSES if each in by_defense][:2]


def edge_rolls(fight: Fight, exchange: Exchange) -> list[Roll]:
    return [roll for roll in exchange.rolls if _may_want_edge(fight, exchange, roll)]


def _may_want_edge(fight: Fight, exchange: Exchange, roll: Roll) -> bool:
    """Whether its roller has Edge left, and could want a better result."""
    return roll.who in fight and fight.operator(roll.who or 0).edge_left > 0 and _could_matter(exchange, roll)


def late_edge_press(exchange: Exchange, roll: Roll, use: str) -> Press:
    return Press("fight", LATE_EDGE, exchange.id, f"{use}/{roll.key}")


def _is_npcs(fight: Fight, roll: Roll) -> bool:
    return roll.veiled and fight.encounter.hides(fight.operator(roll.who or 0))


def _has_public_edge(fight: Fight, exchange: Exchange) -> bool:
    """Whether anyone but a hidden NPC could still spend Edge on it."""
    for roll in exchange.rolls:
        if _may_want_edge(fight, exchange, roll) and not _is_npcs(fight, roll) and late_uses(roll):
            return True
    return any(not each.veiled for each in last_stands(fight, exchange))


def _edge_offers(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    is_npcs = partial(_is_npcs, fight)
    rolls = edge_rolls(fight, exchange)
    if len(rolls) > EDGE_ROLLS:
        players_first = sorted(rolls, key=is_npcs)[:EDGE_ROLLS]
        rolls = [each for each in rolls if not is_npcs(each) or each in players_first]
    kinds = Counter(roll.kind for roll in rolls)
    for roll in rolls:
        whose = f"{roll.by}'s " if kinds[roll.kind] > 1 else ""
        named = f": {whose}{roll.label or roll.kind}" if len(rolls) > 1 or exchange.strikes else ""
        if whose and any(o.who == roll.who and o.kind == roll.kind for o in rolls if o is not roll):
            named += _against(fight, exchange, roll)
        for use in late_uses(roll):
            press = late_edge_press(exchange, roll, use)
            yield Offer(LATE_USES[use] + named, press, (roll.by,), "edge", veiled=is_npcs(roll))


def _against(fight: Fight, exchange: Exchange, roll: Roll) -> str:
    """Which of a volley's attacks a defense or a soak answered."""
    strikes = (each for each in exchange.defended if roll.key.startswith(f"{each.key} "))
    return next((f" against {fight[each.attacker].name}" for each in strikes), "")


def _could_matter(exchange: Exchange, roll: Roll) -> bool:
    """A defense that made the attack miss, or a soak that left nothing, needs no Edge but for a glitch."""
    if roll.kind == "defense":
        return bool(roll.glitch) or not any(
            roll.key == f"{each.key} defense" and each.net < 0 for each in exchange.defended
        )
    if roll.kind == "soak":
        return bool(roll.glitch) or any(
            isinstance(e, Verdict) and e.target == roll.by and e.boxes for e in exchange.entries
        )
    return True


def help_offers(
    fight: Fight, exchange: Exchange, uses: Iterable[str] = allies.LABELS, *, every_strike: bool = False
) -> Iterator[Offer]:
    """A card lists them for a strike or two. A panel asks for `every_strike`."""
    for use in uses:
        label, strikes = allies.LABELS[use], allies.open_strikes(exchange, use)
        for strike in strikes if every_strike or len(strikes) <= HELPED_STRIKES else ():
            if able := allies.helpers(fight, use, strike):
                whom = f": {fight[strike.target].name}" if every_strike or len(strikes) > 1 else ""
                if any(each.target == strike.target for each in strikes if each is not strike):
                    whom += f" against {fight[strike.attacker].name}"
                yield Offer(
                    label + whom,
                    Press("fight", HELP, exchange.id, f"{use}/{strike.key}"),
                    tuple(each.name for each in able),
                    veiled=all(map(fight.encounter.hides, able)),
                )


def last_stands(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    """What those whom it dropped can still do with Edge."""
    encounter = fight.encounter
    for was in exchange.before.combatants.values():
        who = fight[was.id]
        if who.is_up:
            continue
        if was.is_up and who.edge_left and can_pull_trigger(fight, who):
            yield Offer(
                f"{TRIGGER.name} (1 Edge)",
                Press("fight", LAST_STAND, who.id, TRIGGER.id),
                (who.name,),
                "edge",
                veiled=encounter.hides(who),
            )
        if was.status != "dead" and who.status == "dead" and who.player and who.stat("edge"):
            yield Offer(
                "Not Dead Yet (burn 1 Edge)",
                Press("fight", LAST_STAND, who.id, "not-dead-yet"),
                (who.name,),
                "danger",
            )


def _openings(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    """The interrupts that it has opened to others."""
    encounter, request = fight.encounter, exchange.request
    for who in fight.everyone:
        if who.openings and any(opening.against in exchange.actors for opening in who.openings):
            yield from opening_offers(fight, who)
    for hold in encounter.field.holds:
        if hold.holder in exchange.actors and hold not in exchange.before.field.holds:
            yield from act_offers(
                fight, fight[hold.held], ("reversal", "sacrifice-throw"), fight[hold.holder]
            )
    for charge in waiting_charges(encounter, exchange):
        yield from act_offers(fight, fight[charge.target], ("push",), fight[charge.attacker])
    for trail in encounter.field.trails:
        if trail not in exchange.before.field.trails and trail.mover in exchange.actors:
            mover = fight[trail.mover]
            whom = f": {mover.name}" if len(exchange.actors) > 1 else ""
            for offer in foe_offers(fight, mover, _invited_by_a_move(mover, request)):
                yield replace(offer, label=offer.label + whom)
    if not isinstance(request, Act) or len(exchange.actors) != 1:
        return
    row, mover = find_act(request.action), fight[exchange.actors[0]]
    if row is allies.SHADOW_BLOCK:
        for evader in (fight[each] for each in exchange.before.combatants if each != mover.id):
            yield from foe_offers(fight, evader, ("interception",))
    elif row.invites:
        invited = (*row.invites, "shadow-block") if mover.has("evading") else row.invites
        yield from foe_offers(fight, mover, invited)


def _invited_by_a_move(mover: Combatant, request: Play) -> tuple[str, ...]:
    """A Push against someone who closed in to attack is offered only while their charge waits."""
    invited = ACTS["move"].invites if isinstance(request, Move) else ("interception",)
    return (*invited, "shadow-block") if mover.has("evading") else invited


def _bears_repeating(strike: Strike) -> bool:
    """Not a move that changes what it needs, such as a Clinch that has taken hold."""
    action = ATTACKS.rows.get(strike.action)
    return not (action and action.single and (strike.landed or not action.grapple))


def _is_one_finished_attack(exchange: Exchange) -> bool:
    is_attack = isinstance(exchange.request, Attack | Suppress)
    return is_attack and len(exchange.actors) == 1 and not exchange.strikes


def _reloads(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    if _is_one_finished_attack(exchange):
        yield from reload_offers(fight, fight[exchange.actors[0]], only_if_empty=True)


def can_be_fixed(exchange: Exchange) -> bool:
    if isinstance(exchange.request, Act):
        return find_act(exchange.request.action).id in FIXABLE
    if isinstance(exchange.request, MatrixAction | MakeManeuver):
        return any(roll.kind in ("test", "attack") for roll in exchange.rolls)
    return isinstance(exchange.request, Attack | Cast)


def follow_ups(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    if not exchange.actors or isinstance(exchange.request, Damage):
        return
    who = fight[exchange.actors[0]]
    if _is_one_finished_attack(exchange):
        yield from act_offers(fight, who, ("steady",))
    yield from _reloads(fight, exchange)
    if can_be_fixed(exchange) and fight.encounter.keeps(exchange.id):
        hidden = fight.encounter.hides(who)
        yield Offer("Fix", Press("fight", FIX, exchange.id), (who.name,), veiled=hidden)
        if (
            isinstance(exchange.request, Attack)
            and not exchange.strikes
            and not exchange.repeated
            and any(fight[each.target].is_up and _bears_repeating(each) for each in exchange.defended)
        ):
            yield Offer("Again", Press("fight", AGAIN, exchange.id), (who.name,), veiled=hidden)
    if (
        fight.encounter.actor in [fight.operator(each).id for each in exchange.actors]
        and not exchange.strikes
    ):
        yield end_turn_offer(fight)
