"""Menus that stick, edits that ping nobody, late deliveries, two command scopes and private threads."""

import time
from types import SimpleNamespace

import pytest

from benchmarks.standin import payloads
from benchmarks.standin.payloads import EPHEMERAL
from benchmarks.standin.server import MenuStuck
from bot.client import clock
from tests.hosting.hosted import ALICE, SIDE, TABLE, until

BOB, HOUR = 9, 3600
ARMED = {"stats": "agility=8 pistols=7", "weapons": "Ares Predator V"}


async def ghosts_turn(hosted, channel=TABLE):
    """The turn card, with its menu of targets."""
    await hosted.slash("combat start", channel)
    await hosted.slash("combat add", channel, member=ALICE, name="Ghost", **ARMED)
    await hosted.slash("combat add", channel, name="Guard", stats="body=9 armor=30")
    hosted.queue("6", "1")
    return (await hosted.slash("combat next", channel)).messages[-1]


async def pick(hosted, card, member):
    sent = await hosted.discord.pick(card, "Guard", member)
    await hosted.settled()
    return sent


@pytest.mark.parametrize("in_private_thread", [False, True])
async def test_a_target_can_be_picked_again_after_a_refusal_or_an_undo(hosted, discord, in_private_thread):
    if in_private_thread:
        discord.private_threads[TABLE] = False
    card = await ghosts_turn(hosted)
    controls = payloads.controls(card)
    for _ in range(2):
        assert (await pick(hosted, card, BOB)).messages[-1]["flags"] & EPHEMERAL
    for _ in range(2):
        await pick(hosted, card, ALICE)
        ghost, _ = (await hosted.bot.table.channels.peek(TABLE)).state.encounter.combatants.values()
        assert ghost.in_hand.rounds == 14
        await hosted.slash("combat undo")
    assert payloads.controls(card) == controls


async def test_a_menu_that_cannot_be_edited_sticks_but_its_pick_is_played(hosted, discord):
    card = await ghosts_turn(hosted)
    discord.fail(f"PATCH .*/{card['id']}", 403, 50013, times=9)
    assert (await pick(hosted, card, ALICE)).is_public
    with pytest.raises(MenuStuck):
        await pick(hosted, card, ALICE)


async def test_whoever_must_answer_next_is_pinged_by_a_new_message(hosted, discord):
    await ghosts_turn(hosted)
    await hosted.slash("defend", as_="Guard", order="ask")
    await hosted.slash("combat set", name="Guard", stats="body=1 armor=0")
    hosted.queue("666")
    (card,) = (await hosted.slash("calledshot", member=ALICE, target="Guard", shot="knee")).messages
    assert ALICE not in card["pinged"]
    hosted.queue("2", "2", "2")
    defended = await discord.click(card, "Defend")
    await hosted.settled()
    edited, ping = defended.messages
    assert edited is card and ping["pinged"] == [ALICE] and card["id"] in ping["content"]


async def test_someone_who_was_pinged_for_a_card_is_not_pinged_again(fight, discord):
    await fight.slash("combat add", member=BOB, name="Wisp")
    await fight.slash("combat add", name="G", count=2, **ARMED)
    fight.queue("666", "666")
    (card,) = (await fight.slash("attack", as_="G", target="Ghost,Wisp")).messages
    assert card["pinged"] == [ALICE, BOB]
    defended = await discord.click(card, "Defend", ALICE)
    await fight.settled()
    assert defended.messages == [card] and card["content"] == f"<@{BOB}>"


@pytest.mark.parametrize("host_ahead", [0, -HOUR, -60, HOUR])
async def test_only_live_commands_are_played_whatever_the_hosts_clock(
    fight, discord, monkeypatch, host_ahead
):
    monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: time.time() + host_ahead))
    await fight.restart()
    late = await discord.send_late(TABLE, "damage", target="Ghost", amount="5P")
    await until(lambda: late.callbacks)
    live = await fight.hurt()
    assert await fight.boxes() == 1 and len(live.messages) == 1


async def test_a_clock_that_jumps_loses_no_command_and_is_allowed_for_at_once(fight, monkeypatch):
    monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: time.time() + HOUR))
    deferred, direct = await fight.hurt(), await fight.hurt()
    assert deferred.is_public and await fight.boxes() == 2
    assert len(direct.messages) == 1


async def test_commands_show_once_as_the_server_id_is_set_changed_and_unset(hosted, discord):
    server, everything = discord.server_commands[payloads.SERVER], len(discord.commands)
    for guild_id in (int(payloads.SERVER), 5, int(payloads.SERVER), None):
        await hosted.restart(guild_id=guild_id)
        here = everything if guild_id == int(payloads.SERVER) else 0
        await until(lambda here=here: len(server) == here)
        assert len(discord.commands) == (0 if guild_id else everything)


async def test_the_cap_on_edits_costs_one_try(fight, discord):
    old = fight.tracker()["id"]
    discord.fail("PATCH", 429, 30046, times=5)
    discord.requests.clear()
    await fight.hurt()
    assert [each.method for each in discord.requests].count("PATCH") == 1
    assert fight.tracker()["id"] != old


async def test_in_a_private_thread_the_bot_asks_once_to_be_mentioned(hosted, discord):
    discord.private_threads[SIDE] = False
    advice = (await hosted.slash("combat start", SIDE)).messages[-1]["content"]
    assert f"Mention <@{payloads.APPLICATION}>" in advice and "I need" not in advice
    assert "Mention" not in (await hosted.slash("combat add", SIDE, member=ALICE, name="Ghost")).text
    discord.private_threads[SIDE] = True
    await hosted.hurt(SIDE)
    assert "1/10P" in payloads.text_of(hosted.tracker(SIDE))


async def test_an_answer_from_a_panel_posts_the_card_anew_without_a_second_ping(fight, discord):
    await fight.slash("combat add", member=BOB, name="Wisp")
    await fight.slash("combat add", name="G", count=2, **ARMED)
    fight.queue("666", "666")
    (card,) = (await fight.slash("attack", as_="G", target="Ghost,Wisp")).messages
    (panel,) = (await discord.click(card, "Other…", ALICE)).messages
    answered = await discord.click(panel, "Defend", ALICE)
    await fight.settled()
    anew = answered.messages[-1]
    assert anew["content"] == f"<@{BOB}>" and anew["pinged"] == []
    assert "Replaced below" in payloads.text_of(card) and not payloads.controls(card)
