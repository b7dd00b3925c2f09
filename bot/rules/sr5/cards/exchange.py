"""An exchange's card: its record, and what it waits for."""

from collections.abc import Iterator

from bot.model.record import Note, Report, Verdict
from bot.model.requests import Attack, Cast, MatrixAction, Summon, Suppress
from bot.model.terms import Term, nonzero, spelled
from bot.model.wording import counted, listed
from bot.rules.common.prompts import awaited_players, prompts_of
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.cards.exchange_offers import card_offers
from bot.rules.sr5.cards.overwatch import told_in_private
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import actions_left
from bot.rules.sr5.mechanics.declaration import declared_switches
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.state.exchange import Exchange
from bot.rules.sr5.state.settings import ACTION_COUNTING
from bot.rules.sr5.state.strike import Stage


def publish(fight: Fight) -> None:
    """Report the exchanges that have changed, that of the pressed card first."""
    news, fight.news = fight.news, {}
    for exchange in sorted(news.values(), key=lambda each: each.id != fight.pressed):
        fight.reports.append(card(fight, exchange, replaces=exchange.id == fight.pressed))
        if type(exchange.request) is MatrixAction:
            fight.reports += told_in_private(fight, exchange)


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
    return Report(
        title=exchange.title,
        entries=entries,
        offers=card_offers(fight, exchange, prompts),
        key=f"exchange {exchange.id}",
        replaces=replaces,
        discreet=exchange.id == fight.begun and _holds_npc_numbers(fight, exchange),
        pings=awaited_players(encounter, prompts) if prompts else (),
    )


def _still_to_spend(fight: Fight, exchange: Exchange) -> Iterator[Note]:
    """For Details and the terminal. In the channel the turn card says it."""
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
        yield Note(" · ".join(left), detail=True, folded=True)


def _holds_npc_numbers(fight: Fight, exchange: Exchange) -> bool:
    request = exchange.request
    typed = isinstance(request, Attack) and (request.pool is not None or request.limit is not None)
    typed = typed or isinstance(request, (Cast, Summon))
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
            else f"{len(hits)} attacks ({listed(map(str, hits))} hits)"
        )
        yield Verdict(f"{prompt.question} against {against}" if hits else prompt.question, "waiting")
    if exchange.strikes and not prompts:
        yield Verdict(
            "This lands after the earlier attack on "
            f"{listed(dict.fromkeys(fight[each.target].name for each in exchange.strikes))}",
            "waiting",
        )


def _promised_help(fight: Fight, exchange: Exchange) -> Iterator[Note]:
    """What a bystander has chosen for a strike that has yet to get that far."""
    for strike in exchange.strikes:
        aid = exchange.answers.get(allies.question(allies.PROTECT.id, strike))
        if aid and strike.stage in (Stage.DEFEND, Stage.DUCK) and int(aid[1]) in fight:
            helper, target = fight[int(aid[1])], fight[strike.target]
            yield Note(f"{helper.name} will help {target.name}: {allies.LABELS[aid[0]]}.")
