"""Other…: whatever the presser may do about one card, or about any that is still open."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.model.panels import ACTIONS_PAGE, EDGE_PAGE
from bot.model.record import Note
from bot.model.requests import MatrixAction
from bot.rules.common.panels.few import own_actions
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.common.prompts import prompt_offers, prompts_of
from bot.rules.sr5.cards import grenade_buttons
from bot.rules.sr5.cards.action_buttons import drop_offers
from bot.rules.sr5.cards.exchange_offers import follow_ups, help_offers, reactions
from bot.rules.sr5.cards.openers import EVERY_CARD
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.amend import why_closed
from bot.rules.sr5.panel.actor import own_combatants
from bot.rules.sr5.panel.legend import explained
from bot.rules.sr5.state.exchange import Exchange

# More are easier to read in a menu.
MOST_BUTTONS = 8


def page(fight: Fight, panel: Panel) -> None:
    own, exchange = own_combatants(fight), fight.encounter.exchange(panel.ref)
    panel.title = exchange.title if exchange else "What is still open"
    if exchange is None and panel.ref != EVERY_CARD:
        panel.say(Note("That card has closed. Here is what is still open.", tone="warning"))
    actions = list(_about(fight, exchange) if exchange else open_actions(fight))
    if exchange:
        actions += own_actions(fight.encounter, fight.caller, drop_offers(fight, exchange))
    if exchange and len(actions) <= MOST_BUTTONS:
        panel.say(*explained(actions, in_the_matrix=isinstance(exchange.request, MatrixAction)))
        for action in actions:
            panel.action(action.label, action.request, action.style)
    else:
        panel.action_menu("c", "Answer, interrupt or fix…", actions)
    if not actions:
        panel.say(Note("There is nothing here for you to answer, interrupt or fix."))
    panel.link("Edge…", EDGE_PAGE, own[0].id)
    panel.link("Actions…", ACTIONS_PAGE, own[0].id)


def open_actions(fight: Fight) -> Iterator[Action]:
    """For live grenades and for every card that is kept, newest first."""
    for who in own_combatants(fight) if fight.encounter.field.grenades else ():
        yield from own_actions(fight.encounter, fight.caller, grenade_buttons.offers(fight, who))
    for exchange in reversed(fight.encounter.exchanges):
        yield from (replace(each, detail=exchange.title) for each in _about(fight, exchange))


def _about(fight: Fight, exchange: Exchange) -> Iterator[Action]:
    encounter = fight.encounter
    # A set of buttons for each prompt, so that another player's answer leaves them good.
    offers = [
        each for prompt in prompts_of(encounter, exchange.id) for each in prompt_offers(encounter, [prompt])
    ]
    offers += reactions(fight, exchange)
    if not why_closed(encounter, exchange):
        offers += help_offers(fight, exchange, every_strike=True)
        # End turn, which is nobody's in particular, is on the turn card.
        offers += (each for each in follow_ups(fight, exchange) if each.subjects)
    return own_actions(encounter, fight.caller, offers)
