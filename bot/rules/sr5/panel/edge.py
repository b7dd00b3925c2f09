"""Edge…: the presser's own uses of Edge, on every roll that is still open and ahead of any."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.model.record import Note, Roll
from bot.model.requests import Press, SpendEdge
from bot.model.wording import counted
from bot.rules.common.panels.few import own_actions
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.common.prompts import prompt_offers
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.cards.exchange_offers import edge_rolls, help_offers, last_stands, late_edge_press
from bot.rules.sr5.cards.roll import KeptRoll, own_roll
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import LATE_USES, helpful_uses
from bot.rules.sr5.exchange.amend import why_closed
from bot.rules.sr5.panel.actor import actor_of
from bot.rules.sr5.panel.legend import explained
from bot.rules.sr5.rows.actions import DEFENSES, EDGE_USES
from bot.rules.sr5.state.exchange import Exchange

# More are easier to read in a menu.
MOST_BUTTONS = 6


def page(fight: Fight, panel: Panel) -> None:
    now = [*_defenses(fight), *_on_open_cards(fight), *_on_free_rolls(fight)]
    if len(now) > MOST_BUTTONS:
        panel.action_menu("n", "Spend Edge now…", now)
    else:
        for action in now:
            panel.action(action.label, action.request, "edge")
    actor = actor_of(fight, panel, may_change=True)
    who = fight.operator(actor.who.id)
    ahead = [
        Action(f"{row.name} ({row.numbers()})", SpendEdge(use=row.id, actor=who.name), row.summary)
        for row in (EDGE_USES.find(each.value) for each in actor.legal("edge", "use"))
        if row.id not in LATE_USES and row is not allies.LUCKY_DUCK
    ]
    panel.action_menu("u", f"{who.name}'s other uses…", ahead)
    panel.title = f"{who.name} has {who.edge_left} of {who.stat('edge')} Edge left"
    panel.afterwards = ()
    if len(now) <= MOST_BUTTONS:
        # The title has what this combatant has left.
        told = f" · {_left(fight, who.id)}"
        rolls = (each.detail.removesuffix(told) if each.group == who.name else each.detail for each in now)
        panel.say(*map(Note, dict.fromkeys(rolls)), *explained(now))
    if not now:
        panel.say(Note("No roll of yours is open to Edge."))


def _defenses(fight: Fight) -> Iterator[Action]:
    for prompt in fight.encounter.prompts:
        costly = [each for each in prompt.options if each.id in DEFENSES and DEFENSES[each.id].edge]
        offers = prompt_offers(fight.encounter, [replace(prompt, options=tuple(costly))])
        for action in own_actions(fight.encounter, fight.caller, offers if costly else ()):
            yield replace(action, detail=f"{prompt.question} · {_left(fight, prompt.subject)}")


def _on_open_cards(fight: Fight) -> Iterator[Action]:
    """The newest come first."""
    encounter = fight.encounter
    for exchange in reversed(encounter.exchanges):
        if why_closed(encounter, exchange):
            continue
        for roll in edge_rolls(fight, exchange):
            if fight.caller.controls(fight[roll.who or 0].player) and not _cost_nothing(
                fight, exchange, roll
            ):
                yield from _on_roll(fight, exchange, roll)
        helping = help_offers(fight, exchange, (allies.LUCKY_DUCK.id, allies.PROTECT.id), every_strike=True)
        for action in own_actions(encounter, fight.caller, [*last_stands(fight, exchange), *helping]):
            yield replace(action, detail=exchange.title)


def _cost_nothing(fight: Fight, exchange: Exchange, roll: Roll) -> bool:
    """Drain or Fading that was wholly resisted, with no glitch to cancel."""
    before, now = exchange.before.combatants.get(roll.who or 0), fight[roll.who or 0]
    if roll.kind != "drain" or roll.glitch or before is None:
        return False
    return (before.physical, before.stun) == (now.physical, now.stun)


def _on_roll(fight: Fight, exchange: Exchange, roll: Roll) -> Iterator[Action]:
    strikes = [each for each in exchange.defended if roll.key.startswith(f"{each.key} ")]
    foes = [fight[each.attacker].name for each in strikes if each.attacker != roll.who]
    struck = [each.target for each in (*exchange.strikes, *exchange.defended) if each.key == roll.key]
    named = f"{roll.by}'s {roll.label or roll.kind}"
    if foes:
        named += f" against {foes[0]}"
    elif struck and not roll.label:
        named += f" on {fight[struck[0]].name}"
    for use in helpful_uses(roll):
        detail = f"{named}: {_result(roll)} · {_left(fight, roll.who or 0)}"
        yield Action(f"{LATE_USES[use]}: {named}", late_edge_press(exchange, roll, use), detail, roll.by)


def _on_free_rolls(fight: Fight) -> Iterator[Action]:
    """Only the presser's, since another's may have been private."""
    for kept in fight.context.free_rolls:
        if not isinstance(kept, KeptRoll) or kept.user != fight.caller.player.id:
            continue
        roll = own_roll(kept)
        roller = kept.roller if kept.roller and kept.roller in fight else None
        if roll is None or (roller and not fight.operator(roller).edge_left):
            continue
        named = f"{roll.by}'s {roll.label or f'roll of {roll.size}'}"
        detail = f"{named}: {_result(roll)}" + (f" · {_left(fight, roller)}" if roller else "")
        for use in helpful_uses(roll):
            yield Action(f"{LATE_USES[use]}: {named}", Press("memo", use, kept.id), detail, roll.by)


def _result(roll: Roll) -> str:
    return f"{counted(roll.scored, 'hit')} on {counted(roll.size, 'die', 'dice')}"


def _left(fight: Fight, combatant_id: int) -> str:
    return f"{fight.operator(combatant_id).edge_left} Edge left"
