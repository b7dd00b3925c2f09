"""An exchange's card: its record, what it waits for, and the buttons that still apply."""

from collections.abc import Iterator

from bot.model.record import Note, Offer, Report, Roll, Verdict
from bot.model.requests import Act, Attack, Cast, Damage, Press, Suppress
from bot.model.terms import Term, nonzero, spelled
from bot.model.wording import counted, listed
from bot.rules.common.prompts import awaited_players, prompt_offers, prompts_of
from bot.rules.sr5.actions.acts.act import find_act
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.actions.attack.resolution.melee_moves import waiting_charges
from bot.rules.sr5.actions.edge_actions import TRIGGER, can_pull_trigger
from bot.rules.sr5.cards import grenade_buttons
from bot.rules.sr5.cards.action_buttons import (
    act_offers,
    end_turn_offer,
    foe_offers,
    opening_offers,
    reload_offers,
)
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import LATE_USES, late_uses
from bot.rules.sr5.exchange.amend import why_closed
from bot.rules.sr5.mechanics.budget import actions_left
from bot.rules.sr5.mechanics.declaration import declared_switches
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.state.encounter import Exchange
from bot.rules.sr5.state.settings import ACTION_COUNTING
from bot.rules.sr5.state.strike import Stage, Strike

LATE_EDGE, HELP, LAST_STAND, AGAIN, FIX = "edge", "help", "last", "again", "fix"
EDGE_ROLLS = 4
HELPED_STRIKES = 2


def publish(fight: Fight) -> None:
    """Report the exchanges that have changed, that of the pressed card first."""
    news, fight.news = fight.news, {}
    for exchange in sorted(news.values(), key=lambda each: each.id != fight.pressed):
        fight.reports.append(card(fight, exchange, replaces=exchange.id == fight.pressed))


def card(fight: Fight, exchange: Exchange, *, replaces: bool = False) -> Report:
    encounter, prompts = fight.encounter, prompts_of(fight.encounter, exchange.id)
    entries = exchange.entries
    if exchange.strikes:
        entries += (*_waiting_lines(fight, exchange), *_promised_help(fight, exchange))
    if len(prompts) > 1 and not any(isinstance(entry, Verdict) for entry in exchange.entries):
        entries = (
            *exchange.entries,
            Verdict(f"Waiting for {listed(fight[p.subject].name for p in prompts)}", "waiting"),
        )
    entries += tuple(_typed_against_defense(exchange))
    if exchange.fixed_by:
        entries += (Note(f"Corrected by {exchange.fixed_by}.", detail=True),)
    entries += tuple(_still_to_spend(fight, exchange))
    offers = prompt_offers(encounter, prompts) if prompts else []
    if encounter.field.grenades:
        offers += grenade_buttons.card_offers(fight, exchange)
    if not why_closed(encounter, exchange):
        offers += [
            *_openings(fight, exchange),
            *_edge_offers(fight, exchange),
            *_help_offers(fight, exchange),
            *_last_stands(fight, exchange),
        ]
        offers += _actor_offers(fight, exchange)
    return Report(
        title=exchange.title,
        entries=entries,
        offers=tuple(offers),
        key=f"exchange {exchange.id}",
        replaces=replaces,
        discreet=exchange.id == fight.begun and _holds_npc_numbers(fight, exchange),
        pings=awaited_players(encounter, prompts) if prompts else (),
    )


def _still_to_spend(fight: Fight, exchange: Exchange) -> Iterator[Note]:
    """The turn card says what a player starts with, and each of their actions what is left."""
    encounter = fight.encounter
    if len(exchange.actors) != 1 or exchange.actors[0] not in fight:
        return
    who, left = fight[exchange.actors[0]], []
    if who.id == encounter.actor and ACTION_COUNTING.is_on(encounter):
        left.append(actions_left(who))
    weapon = who.in_hand
    if weapon and weapon.feeds and isinstance(exchange.request, Attack | Suppress):
        left.append(f"ammo {weapon.rounds}/{weapon.capacity}")
    if left and who.player:
        yield Note(" · ".join(left), detail=True)


def _holds_npc_numbers(fight: Fight, exchange: Exchange) -> bool:
    request = exchange.request
    typed = isinstance(request, Attack) and (request.pool is not None or request.limit is not None)
    return typed and any(fight.encounter.hides(fight[each]) for each in exchange.actors if each in fight)


def _typed_against_defense(exchange: Exchange) -> Iterator[Note]:
    """A hidden NPC's defense pool is not shown, so what a player did to it is said apart."""
    request = exchange.request
    if not isinstance(request, (Attack, Cast)):
        return
    if any(roll.veiled for roll in exchange.rolls if roll.kind == "defense"):
        terms = (
            *defense_terms(declared_switches(request.switches, exchange.imposed)),
            *nonzero(Term("modifier", request.defense_modifier)),
        )
        if terms:
            yield Note(f"Typed for the defense: {spelled(terms)}", detail=True)


def _waiting_lines(fight: Fight, exchange: Exchange) -> Iterator[Verdict]:
    prompts = prompts_of(fight.encounter, exchange.id)
    for prompt in prompts:
        hits = [
            each.hits
            for each in exchange.strikes
            if each.question == prompt.stage and prompt.kind == "defense"
        ]
        against = (
            counted(hits[0], "hit")
            if len(hits) == 1
            else f"{len(hits)} attacks ({', '.join(map(str, hits))} hits)"
        )
        yield Verdict(f"{prompt.question} against {against}" if hits else prompt.question, "waiting")
    if exchange.strikes and not prompts:
        yield Verdict(
            "This lands after the earlier attack on "
            f"{listed(fight[each.target].name for each in exchange.strikes)}",
            "waiting",
        )


def _promised_help(fight: Fight, exchange: Exchange) -> Iterator[Note]:
    """What a bystander has chosen for a strike that has yet to get that far."""
    for strike in exchange.strikes:
        aid = exchange.answers.get(allies.question(allies.PROTECT.id, strike))
        if aid and strike.stage in (Stage.DEFEND, Stage.DUCK) and int(aid[1]) in fight:
            helper, target = fight[int(aid[1])], fight[strike.target]
            yield Note(f"{helper.name} will help {target.name}: {allies.LABELS[aid[0]]}.")


def _edge_offers(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    rolls = [
        roll
        for roll in exchange.rolls
        if roll.who in fight and fight.operator(roll.who or 0).edge_left and _could_matter(exchange, roll)
    ]
    if len(rolls) > EDGE_ROLLS:
        players_first = sorted(rolls, key=lambda roll: roll.veiled)[:EDGE_ROLLS]
        rolls = [each for each in rolls if each in players_first]
    kinds = [roll.kind for roll in rolls]
    for roll in rolls:
        whose = f"{roll.by}'s " if kinds.count(roll.kind) > 1 else ""
        named = f": {whose}{roll.label or roll.kind}" if len(rolls) > 1 or exchange.strikes else ""
        if whose and any(o.who == roll.who and o.kind == roll.kind for o in rolls if o is not roll):
            named += _against(fight, exchange, roll)
        for use in late_uses(roll):
            press = Press("fight", LATE_EDGE, exchange.id, f"{use}/{roll.key}")
            yield Offer(LATE_USES[use] + named, press, (roll.by,), "edge", veiled=roll.veiled)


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


def _help_offers(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    for use, label in allies.LABELS.items():
        strikes = allies.open_strikes(exchange, use)
        for strike in strikes if len(strikes) <= HELPED_STRIKES else ():
            if able := allies.helpers(fight, use, strike):
                yield Offer(
                    label + (f": {fight[strike.target].name}" if len(strikes) > 1 else ""),
                    Press("fight", HELP, exchange.id, f"{use}/{strike.key}"),
                    tuple(each.name for each in able),
                    veiled=all(map(fight.encounter.hides, able)),
                )


def _last_stands(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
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
    if not isinstance(request, Act) or len(exchange.actors) != 1:
        return
    row, mover = find_act(request.action), fight[exchange.actors[0]]
    if row is allies.SHADOW_BLOCK:
        for evader in (fight[each] for each in exchange.before.combatants if each != mover.id):
            yield from foe_offers(fight, evader, ("interception",))
    elif row.invites:
        invited = (*row.invites, "shadow-block") if mover.has("evading") else row.invites
        yield from foe_offers(fight, mover, invited)


def _bears_repeating(strike: Strike) -> bool:
    """Not a move that changes what it needs, such as a Clinch that has taken hold."""
    action = ATTACKS.rows.get(strike.action)
    return not (action and action.single and (strike.landed or not action.grapple))


def _actor_offers(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    if not exchange.actors or isinstance(exchange.request, Damage):
        return
    who = fight[exchange.actors[0]]
    if isinstance(exchange.request, Attack | Suppress) and len(exchange.actors) == 1 and not exchange.strikes:
        yield from act_offers(fight, who, ("steady",))
        yield from reload_offers(fight, who, only_if_empty=True)
    if isinstance(exchange.request, Attack) and fight.encounter.keeps(exchange.id):
        hidden = fight.encounter.hides(who)
        yield Offer("Fix", Press("fight", FIX, exchange.id), (who.name,), veiled=hidden)
        if (
            not exchange.strikes
            and not exchange.repeated
            and any(fight[each.target].is_up and _bears_repeating(each) for each in exchange.defended)
        ):
            yield Offer("Again", Press("fight", AGAIN, exchange.id), (who.name,), veiled=hidden)
    if (
        fight.encounter.actor in [fight.operator(each).id for each in exchange.actors]
        and not exchange.strikes
    ):
        yield end_turn_offer(fight)
