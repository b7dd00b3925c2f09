"""What stays live in the channel, counted as a player would count it."""

import discord
import pytest

from tests.support.discord_sim import labels, text_of

SR5 = {"stats": "agility=5 pistols=5 body=9 edge=3 armor=30", "weapons": "Colt America L36"}


def controls(message):
    return [child for row in message.components for child in row.children]


def public(server):
    return [each for each in server.channel.history() if each.embeds and not each.flags.ephemeral]


def live(server):
    return sum(len(controls(each)) for each in public(server))


def turn_cards(server):
    return [each for each in public(server) if "'s turn" in (each.embeds[0].title or "")]


async def actor(server):
    encounter = (await server.bot.table.channels.peek(server.channel.id)).state.encounter
    return encounter.combatants[encounter.actor].name


async def six_fight(server):
    await server.slash(server.gm, "combat start")
    await server.slash(server.alice, "combat add", name="Ghost", **SR5)
    await server.slash(server.bob, "combat add", name="Wisp", **SR5)
    await server.slash(server.gm, "combat add", name="G", count=4, **SR5)
    await server.slash(server.gm, "combat next")


async def waiting_attack(server):
    server.queue("555")
    return (await server.slash(server.gm, "attack", as_="G1", target="Ghost")).response


async def test_a_whole_fight_never_has_over_fifteen_live_controls_and_ends_with_two(server):
    await six_fight(server)
    counts = []
    for turn in range(14):
        if turn == 7:
            await server.restart()
        name = await actor(server)
        target = "G1" if name in ("Ghost", "Wisp") else "Ghost"
        card = (await server.slash(server.gm, "attack", target=target)).response
        counts.append(live(server))
        if any(each.startswith("Defend") for each in labels(card)):
            await server.click(server.alice, card, "Defend")
            counts.append(live(server))
        await server.slash(server.gm, "combat next")
        counts.append(live(server))
        (turn_card,) = turn_cards(server)
        assert controls(turn_card) and await actor(server) in text_of(turn_card)
    assert 5 < min(counts) <= max(counts) <= 15
    await server.slash(server.gm, "combat end")
    assert live(server) <= 2 and not turn_cards(server)


@pytest.mark.parametrize("rules", ["sr2", "newera"])
async def test_every_game_keeps_one_turn_card(server, rules):
    await server.slash(server.gm, "combat start", rules=rules)
    await server.slash(server.gm, "combat add", name="G", count=6)
    for _ in range(9):
        await server.slash(server.gm, "combat next")
        assert len(turn_cards(server)) == 1 and live(server) <= 15
    await server.slash(server.gm, "combat end")
    assert live(server) <= 2 and not turn_cards(server)


async def test_a_chase_keeps_one_turn_card(server):
    await server.slash(server.gm, "chase start", range="close")
    await server.slash(server.alice, "chase add", name="Fox", side="quarry", stats="Westwind skill=2")
    await server.slash(server.gm, "chase add", name="Cop", side="pursuer", vehicle="Patrol-1")
    for _ in range(4):
        await server.slash(server.gm, "chase next")
        assert len(turn_cards(server)) == 1 and live(server) <= 15
    await server.slash(server.gm, "chase end")
    assert live(server) <= 2 and not turn_cards(server)


async def test_the_opening_card_is_live_until_initiative_and_again_after_its_undo(server):
    await six_fight(server)
    opening = public(server)[0]
    assert not controls(opening)
    await server.slash(server.gm, "combat undo")
    assert "Join" in labels(server.now_showing(opening)) and not turn_cards(server)


async def test_a_new_fight_does_not_wake_the_last_ones_cards(server):
    for command in ("combat start", "combat end", "combat start"):
        await server.slash(server.gm, command)
    assert len([each for each in public(server) if "Join" in labels(each)]) == 1
    assert "A fight begins" in text_of(public(server)[0]) and "Replaced" not in text_of(public(server)[0])


async def test_a_spent_turn_card_leaves_only_its_news(server):
    await six_fight(server)
    (first,) = turn_cards(server)
    await server.slash(server.gm, "combat next")
    (second,) = turn_cards(server)
    await server.slash(server.gm, "combat next")
    left = server.now_showing(first)
    assert "Round 1" in text_of(left) and "'s turn" not in text_of(left) and not controls(left)
    assert second.id not in [each.id for each in public(server)]


async def test_an_undone_card_says_so_even_after_a_restart(server):
    await six_fight(server)
    card = (await server.slash(server.gm, "attack", as_="Ghost", target="G1")).response
    await server.slash(server.gm, "combat next")
    await server.restart()
    await server.slash(server.gm, "combat undo")
    (turn_card,) = turn_cards(server)
    assert await actor(server) in text_of(turn_card) and controls(turn_card)
    assert "Details" in labels(server.now_showing(card))
    await server.slash(server.gm, "combat undo")
    assert text_of(server.now_showing(card)).startswith("Undone: ~~")
    assert not controls(server.now_showing(card)) and controls(server.now_showing(turn_card))


async def test_an_undone_answer_is_asked_again_on_one_card(server):
    await six_fight(server)
    card = await waiting_attack(server)
    await server.click(server.alice, card, "Defend")
    await server.slash(server.gm, "combat undo")
    (asking,) = [each for each in public(server) if any(label.startswith("Defend") for label in labels(each))]
    assert asking.id != card.id and "Undone" in text_of(server.now_showing(card))
    await server.slash(server.gm, "combat undo")
    assert "Undone" in text_of(server.now_showing(asking)) and live(server) <= 15


async def test_an_answer_from_a_private_view_is_public_and_retires_the_waiting_card(server):
    await six_fight(server)
    card = await waiting_attack(server)
    status = await server.slash(server.alice, "combat status")
    await server.click(server.alice, status.followups[-1], "Defend")
    assert text_of(server.now_showing(card)).startswith("Replaced below")
    assert not controls(server.now_showing(card))
    assert "G1" in text_of(public(server)[-1]) and "must defend" not in text_of(public(server)[-1])


async def test_an_open_prompt_outlives_newer_results(server):
    await six_fight(server)
    card = await waiting_attack(server)
    for target in ("G2", "G3", "G4"):
        await server.slash(server.gm, "attack", as_="Wisp", target=target)
    assert labels(server.now_showing(card)) == labels(card) and live(server) <= 15


async def test_three_open_prompts_crowd_out_all_but_their_answers(server):
    await six_fight(server)
    cards = []
    for guard, target in (("G1", "Ghost"), ("G2", "Wisp"), ("G3", "Ghost")):
        server.queue("555")
        cards.append((await server.slash(server.gm, "attack", as_=guard, target=target)).response)
    assert live(server) <= 15
    assert all(labels(server.now_showing(each))[:3] == labels(each)[:3] for each in cards)
    for member, card in zip((server.alice, server.bob, server.alice), cards, strict=True):
        await server.click(member, server.now_showing(card), "Defend")
    assert "End turn" in labels(turn_cards(server)[0]) and live(server) <= 15


async def test_the_sums_of_a_retired_card_are_on_the_trackers_private_view(server):
    await six_fight(server)
    card = (await server.slash(server.gm, "attack", as_="Ghost", target="G1")).response
    await server.slash(server.gm, "combat next")
    assert not controls(server.now_showing(card))
    (tracker,) = [each for each in public(server) if "My view" in labels(each)]
    view = (await server.click(server.alice, tracker, "My view")).response
    view = getattr(view, "message", view)
    (menu,) = [
        each
        for each in controls(view)
        if isinstance(each, discord.SelectMenu) and "recent" in each.placeholder
    ]
    value = next(each.value for each in menu.options if each.label.startswith("Ghost"))
    sums = (await server.alice.select(view, [value], custom_id=menu.custom_id)).followups[-1]
    assert sums.ephemeral and "Agility 5" in text_of(sums)


async def test_a_roll_outside_a_fight_keeps_its_buttons(server):
    cards = [(await server.slash(server.alice, "roll", dice="2d6")).response for _ in range(20)]
    assert labels(server.now_showing(cards[0])) == labels(cards[-1]) != []


@pytest.mark.parametrize("prompts", [4, 5, 8])
async def test_many_open_prompts_stay_within_fifteen_and_each_keeps_the_way_to_every_answer(server, prompts):
    await six_fight(server)
    cards = []
    for number in range(prompts):
        server.queue("555")
        shooter, target = (("G1", "Ghost"), ("Ghost", "Wisp"))[number % 2]
        cards.append((await server.slash(server.gm, "attack", as_=shooter, target=target)).response)
    assert live(server) <= 15
    assert all("Other…" in labels(server.now_showing(each)) for each in cards)
    assert "Defend" in labels(server.now_showing(cards[0]))
    assert "Actions…" in labels(turn_cards(server)[0])
