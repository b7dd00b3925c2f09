"""The tracker survives what happens to it, and stays inside Discord's limits."""

import asyncio

import pytest

from benchmarks.standin import payloads
from benchmarks.standin.payloads import text_of
from bot.client.pace import Pace
from tests.hosting.hosted import TABLE

SEND_MESSAGES = 1 << 11


def in_channels(discord):
    """The dice emoji are uploaded meanwhile."""
    return [each.method for each in discord.requests if each.path.startswith("/channels/")]


async def test_a_deleted_tracker_is_posted_anew_and_then_edited(fight, discord):
    del discord.channels[TABLE][fight.tracker()["id"]]
    await fight.hurt()
    new = fight.tracker()["id"]
    await fight.restart()
    await fight.hurt()
    assert fight.tracker()["id"] == new and "2/10P" in text_of(fight.tracker())


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (429, 30046)], ids=["archived", "edit cap"])
async def test_a_tracker_that_cannot_be_edited_is_replaced(fight, discord, status, code):
    old = fight.tracker()["id"]
    discord.fail("PATCH", status, code, times=5)
    await fight.hurt()
    assert old not in discord.channels[TABLE] and "1/10P" in text_of(fight.tracker())


async def test_a_tracker_follows_the_play_down_after_thirty_cards_even_across_a_restart(fight, discord):
    old = fight.tracker()["id"]
    # Three steps of the set-up came after the tracker.
    for _ in range(25):
        await fight.slash("roll", dice="6")
    await fight.hurt()
    assert fight.tracker()["id"] == old
    await fight.restart()
    await fight.hurt()
    assert old not in discord.channels[TABLE] and "2/10P" in text_of(fight.tracker())


async def test_a_tracker_from_yesterday_is_posted_anew(fight, discord):
    old = fight.tracker()["id"]
    discord.ids.ahead = 11 * 3600
    await fight.hurt()
    assert fight.tracker()["id"] == old
    discord.ids.ahead = 13 * 3600
    await fight.hurt()
    assert fight.tracker()["id"] != old


async def test_missing_permissions_are_named_once_and_not_retried_until_granted(hosted, discord):
    discord.permissions &= ~SEND_MESSAGES
    discord.fail("/channels/", 403, 50013, times=99)
    assert "Send Messages" in (await hosted.slash("combat start")).text
    discord.requests.clear()
    joined = await hosted.slash("combat add", member=8, name="Ghost")
    assert joined.is_public and "Send Messages" not in joined.text and not in_channels(discord)
    discord.permissions = payloads.BOT_PERMISSIONS
    discord.mend()
    await hosted.hurt()
    assert "1/10P" in text_of(hosted.tracker())


async def test_a_locked_thread_is_named(fight, discord):
    discord.fail("PATCH", 400, 50083)
    discord.fail("POST /channels/", 403, 160005)
    assert "thread is locked" in (await fight.hurt()).text
    assert await fight.boxes() == 1


async def test_full_pins_do_not_stop_the_tracker(hosted, discord):
    discord.fail("PUT .*/pins/", 400, 30003)
    await hosted.set_up_fight()
    assert hosted.posted_text().count("Round 1, pass 1") == 1


@pytest.mark.parametrize("status", [429, 503])
async def test_an_edit_is_made_again_after_a_passing_error(fight, discord, status):
    discord.fail("PATCH", status)
    await fight.hurt()
    assert "1/10P" in text_of(fight.tracker())


async def test_a_tracker_catches_up_at_the_step_after_a_long_outage(fight, discord):
    discord.fail(f"PATCH .*/messages/{fight.tracker()['id']}", 503, times=3)
    await fight.hurt()
    assert "0/10P" in text_of(fight.tracker())
    await fight.hurt()
    assert "2/10P" in text_of(fight.tracker())


async def test_steps_made_while_an_edit_waits_become_one_edit(fight, discord):
    allowed = asyncio.Event()
    fight.bot.pace.turn = allowed.wait
    discord.requests.clear()
    for _ in range(6):
        await discord.slash(TABLE, "damage", target="Ghost", amount="1P")
    await fight.bot.deliveries.drain()
    allowed.set()
    await fight.settled()
    assert in_channels(discord) == ["PATCH"]
    assert "6/10P" in text_of(fight.tracker())


async def test_the_pace_holds_however_many_channels_ask():
    pace, clock = Pace(per_second=200), asyncio.get_running_loop().time
    began = clock()
    await asyncio.gather(*(pace.turn() for _ in range(21)))
    assert clock() - began >= 0.099
