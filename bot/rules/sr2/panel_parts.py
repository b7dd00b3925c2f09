"""What the panels of a fight and of a chase share."""

from functools import partial
from typing import Any

import msgspec

from bot.model.wording import counted
from bot.rules.common.panels.acting import actions_opener, offer_answers
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.sr2.contender import P
from bot.rules.sr2.phase_cards import end_turn_for
from bot.rules.sr2.prompts import answer_offers
from bot.rules.sr2.working_copy import PhasedWorkingCopy


def open_for(working: PhasedWorkingCopy[Any, P], panel: Panel, who: P) -> None:
    # Every action changes its actor, so a second tap finds another stamp.
    panel.stamp = msgspec.json.encode((working.encounter.turn, who))
    panel.afterwards = (actions_opener(who.id, working.scope),)


def offer_end_turn(working: PhasedWorkingCopy[Any, P], panel: Panel, who: P) -> None:
    for offer in end_turn_for(working, who.id):
        panel.action(offer.label, offer.press)


def pick_pool_dice(panel: Panel, who: P, most: int, last: int) -> int:
    if not most:
        return 0
    items = [
        Item(str(dice), f"+{counted(dice, 'pool die', 'pool dice')}", f"leaves {who.pool_left - dice}")
        for dice in range(1, most + 1)
    ]
    return int(panel.pick("p", who.pool_name, [Item("0", "No pool dice"), *items], str(min(last, most))))


def answers_page(working: PhasedWorkingCopy[Any, P], panel: Panel) -> None:
    offer_answers(working, panel, partial(answer_offers, working))
