"""The turn card stays true as its turn goes on."""

import pytest

from tests.discord.test_retiring import SR5, actor, controls, live, turn_cards
from tests.support.discord_sim import labels, text_of


async def ghosts_turn(server):
    await server.slash(server.gm, "combat start")
    await server.slash(server.alice, "combat add", name="Ghost", **SR5)
    await server.slash(server.gm, "combat add", name="G", **SR5)
    server.queue("6", "1")
    await server.slash(server.gm, "combat next")
    assert await actor(server) == "Ghost"
    return turn_cards(server)[0]


def has_quick_attack(card):
    return any(getattr(each, "options", None) for each in controls(card))


async def test_it_follows_an_attack_and_its_undo_across_a_restart(server):
    card = await ghosts_turn(server)
    await server.slash(server.alice, "attack", target="G")
    after = server.now_showing(card)
    assert "10/11" in text_of(after) and "1 Simple Action left" in text_of(after)
    assert not has_quick_attack(after) and {"Actions…", "End turn"} <= set(labels(after))
    await server.restart()
    await server.slash(server.gm, "combat undo")
    again = server.now_showing(card)
    assert "11/11" in text_of(again) and "2 Simple Actions" in text_of(again) and has_quick_attack(again)


async def test_the_card_that_an_undo_brings_back_shows_what_was_spent(server):
    await ghosts_turn(server)
    await server.slash(server.alice, "attack", target="G")
    await server.slash(server.gm, "combat next")
    await server.slash(server.gm, "combat undo")
    (card,) = turn_cards(server)
    assert "1 Simple Action left" in text_of(card) and "10/11" in text_of(card)


async def test_a_hidden_npcs_card_gains_no_number(server):
    await ghosts_turn(server)
    await server.slash(server.gm, "combat next")
    await server.slash(server.gm, "attack", target="Ghost")
    (card,) = turn_cards(server)
    assert "1 Simple Action left" in text_of(card) and "/11" not in text_of(card)


@pytest.mark.parametrize(
    ("rules", "action", "left"), [("sr2", "take aim", "1 Simple Action left"), ("newera", "move", "2 frames")]
)
async def test_the_other_games_count_down_too(server, rules, action, left):
    await server.slash(server.gm, "combat start", rules=rules)
    await server.slash(
        server.gm, "combat add", name="G", count=2, **{"sr2": {"weapons": "Ares Predator"}}.get(rules, {})
    )
    await server.slash(server.gm, "combat next")
    assert left not in text_of(turn_cards(server)[0])
    await server.slash(server.gm, "act", action=action)
    assert left in text_of(turn_cards(server)[0])


async def test_it_offers_to_finish_the_fight_once_the_last_foe_is_down(server):
    card = await ghosts_turn(server)
    assert "Finish fight…" not in labels(card)
    await server.slash(server.gm, "damage", target="G", amount="99P")
    asking = (await server.click(server.gm, server.now_showing(card), "Finish fight…")).response
    await server.click(server.gm, getattr(asking, "message", asking), "End the fight")
    assert not turn_cards(server) and live(server) <= 2
