"""A fight through real discord.py."""

import pytest

from bot.model.people import Player
from bot.model.requests import Press
from bot.table.sitting import Call
from tests.support.discord_sim import labels, text_of

GHOST = "agility=6 reaction=4 intuition=4 pistols=5 body=3 armor=9"
GUARD = "agility=4 reaction=3 intuition=3 pistols=3 body=4 armor=11"


@pytest.fixture
async def fight(server):
    await server.slash(server.gm, "combat start")
    await server.slash(server.alice, "combat add", name="Ghost", stats=GHOST, weapons="Colt America L36")
    await server.slash(server.gm, "combat add", name="G", count=2, stats=GUARD, weapons="Ares Predator V")
    server.queue("6", "1")
    await server.slash(server.gm, "combat next")
    return server


def tracker_of(server):
    (pinned,) = server.channel.pinned_messages()
    return pinned


async def test_an_attack_on_an_npc_is_one_command_and_one_embed(fight):
    fight.queue("6655", "5", "6")
    result = await fight.slash(fight.alice, "attack", target="G1")
    assert not result.ephemeral and not result.followups
    (embed,) = result.response.embeds
    # 7P + 3 net hits is below armor 11, and one hit soaks.
    assert embed.title == "Ghost hits G1 for 9 Stun"
    assert "Body 4" not in text_of(result.response) and "armor 11" not in text_of(result.response)


async def test_the_gm_has_the_full_card_a_click_away_and_players_do_not(fight):
    fight.queue("6655", "5", "6")
    card = (await fight.slash(fight.alice, "attack", target="G1")).response
    whole = await fight.click(fight.gm, card, "Details")
    assert whole.ephemeral and "Body 4 + armor 11" in text_of(whole.response)
    redacted = await fight.click(fight.alice, card, "Details")
    assert redacted.ephemeral and "Pistols 5 + Agility 6" in text_of(redacted.response)
    assert "armor 11" not in text_of(redacted.response)


async def test_a_waiting_defend_button_works_after_a_restart_and_edits_its_card(fight):
    fight.queue("666")
    card = (await fight.slash(fight.gm, "attack", as_="G1", target="Ghost")).response
    assert card.content == fight.alice.mention
    await fight.restart()
    assert "Only their player" in text_of((await fight.click(fight.bob, card, "Defend")).response)
    fight.queue("5", "55")
    await fight.click(fight.alice, card, "Defend")
    edited = next(each for each in fight.channel.history() if each.id == card.id)
    assert edited.embeds[0].title == "G1 hits Ghost for 8 Physical"
    assert "Defend" not in labels(edited)


async def test_the_tracker_is_one_pinned_message_edited_in_place(fight):
    first = tracker_of(fight)
    assert first.embeds[0].title == "Round 1, pass 1: Ghost"
    await fight.slash(fight.gm, "damage", target="G1", amount="4P")
    await fight.slash(fight.alice, "combat next")
    tracker = tracker_of(fight)
    assert tracker.id == first.id and tracker.embeds[0].title == "Round 1, pass 1: G2"
    assert "G1 · wounded" in text_of(tracker) and "0/10P" in text_of(tracker)
    assert "4/10" not in text_of(tracker)
    await fight.slash(fight.gm, "combat end")
    assert not fight.channel.pinned_messages()


async def test_a_command_with_npc_numbers_is_answered_privately_and_announced_without_them(fight):
    result = await fight.slash(fight.gm, "combat add", name="Boss", stats="body=9 armor=17")
    assert result.ephemeral and "Armor 17" in text_of(result.response)
    public = [text_of(each) for each in fight.channel.history(viewer=fight.alice)]
    assert any("Boss joins" in text for text in public)
    assert not any("17" in text for text in public if "Boss joins" in text)


async def test_only_the_gm_sees_npc_numbers_in_status(fight):
    whole = await fight.slash(fight.gm, "combat status")
    redacted = await fight.slash(fight.alice, "combat status")
    assert whole.ephemeral and "armor 11" in text_of(whole.response)
    assert "armor 11" not in text_of(redacted.response)


async def test_manage_server_runs_any_encounter_and_other_members_do_not(fight):
    refused = await fight.slash(fight.bob, "combat undo")
    assert refused.ephemeral and "Only the GM" in text_of(refused.response)
    undone = await fight.slash(fight.manager, "combat undo")
    assert not undone.ephemeral and "undoes" in text_of(undone.response)


async def test_the_next_actor_is_pinged_and_can_attack_from_the_menu(fight):
    (ping,) = [each for each in fight.channel.history() if each.content == fight.alice.mention]
    menu = ping.components[0].children[0]
    fight.queue("66", "555")
    result = await fight.alice.select(ping, [menu.options[0].value], custom_id=menu.custom_id)
    assert result.response.embeds[0].title == "Ghost misses G1"


async def test_autocomplete_offers_what_is_legal_with_its_cost(fight):
    choices = await fight.alice.autocomplete(fight.channel, "attack", "action", "semi", target="G1")
    assert [choice["value"] for choice in choices] == ["Semi-Auto", "Semi-Auto Burst"]
    assert "Complex" in choices[1]["name"] and "3 bullets" in choices[1]["name"]
    assert await fight.alice.autocomplete(fight.channel, "attack", "weapon", "", **{"as": "G1"}) == []


async def test_a_free_form_attack_with_no_encounter_asks_for_the_defenders_numbers(server):
    server.queue("6655")
    card = (await server.slash(server.alice, "attack", target="Ganger", pool=10, damage="8P", ap=-1)).response
    shown = await server.click(server.bob, card, "Defend")
    server.queue("5", "66")
    await server.bob.submit_modal(shown, {"defense": "6", "body": "4", "armor": "9"})
    assert server.channel.last_message.embeds[0].title == "alice hits Ganger for 9 Physical"


async def test_a_double_click_on_a_card_for_several_counts_once_and_two_players_both_count(fight):
    await fight.slash(fight.alice, "combat add", name="Drone", stats="kind=drone")
    await fight.slash(fight.bob, "combat add", name="Wisp")
    await fight.slash(fight.gm, "combat add", name="G")
    card = (
        await fight.slash(fight.gm, "attack", as_="G", target="Ghost,Drone,Wisp", weapon="unarmed")
    ).response
    defend = Press.from_id(card.message.components[0].children[0].custom_id)
    table, channel = fight.bot.table, fight.channel.id
    played = [
        await table.play(Call(channel, table.own_step(), Player(member.id, member.name)), defend)
        for member in (fight.alice, fight.alice, fight.bob)
    ]
    assert [each.ok for each in played] == [True, False, True]


async def test_answering_the_later_of_two_attacks_offers_the_earlier_ones_buttons(fight):
    await fight.slash(fight.gm, "attack", as_="G1", target="Ghost")
    later = (await fight.slash(fight.gm, "attack", as_="G2", target="Ghost")).response
    refusal = (await fight.click(fight.alice, later, "Defend")).response
    assert refusal.ephemeral and "in order" in text_of(refusal)
    landed = await fight.click(fight.alice, refusal, "Defend")
    assert not landed.ephemeral and landed.response.embeds[0].title.startswith("G1")
