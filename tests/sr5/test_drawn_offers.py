"""A host that can press only what is drawn spares the rules the other offers, and gets the same cards."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.cards.brief import brief
from bot.cards.draw import draw
from bot.rules.sr5.cards.exchange import card
from bot.rules.sr5.engine.fight import Fight
from tests.sr5.random_play import SETUP, random_line


@pytest.mark.parametrize("seed", range(4))
def test_a_card_is_drawn_the_same_without_the_offers_of_its_panels(table, seed):
    table(SETUP)
    random, spared = Random(seed), 0
    for _ in range(80):
        table.attempt(random_line(random, table))
        fight = Fight.looking_at(table.state.encounter)
        sparing = Fight(fight.encounter, replace(fight.context, drawn_offers_only=True))
        for exchange in fight.encounter.exchanges[-2:]:
            whole, lean = card(fight, exchange), card(sparing, exchange)
            assert brief(lean) == brief(whole)
            assert draw(lean, for_gm=True) == draw(whole, for_gm=True)
            spared += len(whole.offers) - len(lean.offers)
    assert spared
