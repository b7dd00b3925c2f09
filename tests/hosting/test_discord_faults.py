"""When Discord fails, or the bot itself does."""

import asyncio

import pytest

from benchmarks.standin.server import HANG_UP, RETRY_AFTER_SECONDS, answer_to
from bot.client import reply
from bot.errors import Refusal
from bot.table import handlers
from tests.hosting.hosted import TABLE, until


async def test_a_command_sent_during_a_gateway_drop_is_played_once_on_resuming(fight, discord, monkeypatch):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0.05)
    await discord.gateway.drop(4000)
    sent = await fight.hurt()
    assert (await fight.boxes(), sent.callbacks) == (1, 1)


async def test_a_token_reset_while_running_stops_the_bot_with_the_reason(hosted, discord):
    await discord.gateway.drop(4004)
    await until(hosted.serving.done)
    with pytest.raises(Refusal, match="rejected DISCORD_TOKEN"):
        await hosted.stop()


@pytest.mark.parametrize("status", [429, 502])
async def test_a_reply_is_sent_again_after_a_passing_error(fight, discord, status):
    discord.fail("callback", status)
    assert (await fight.hurt()).is_public
    assert await fight.boxes() == 1


async def test_a_reply_is_sent_again_when_its_connection_had_dropped(fight, discord):
    discord.fail("callback", HANG_UP)
    sent = await fight.hurt()
    assert sent.is_public and sent.callbacks == 1


@pytest.mark.parametrize("status", [502, HANG_UP])
async def test_a_reply_that_was_taken_but_not_confirmed_loses_no_later_card(fight, discord, status):
    discord.fail("callback", status, taken=True)
    sent = await fight.slash("combat add", name="Boss", stats="armor=37")
    assert len(sent.messages) == 1 and fight.posted_text().count("Boss joins") == 1


async def test_a_rate_limited_reply_waits_as_long_as_it_is_told(fight, discord):
    discord.fail("callback", 429, times=2)
    assert (await fight.hurt()).acknowledged_after >= 2 * RETRY_AFTER_SECONDS


async def test_a_card_that_is_too_late_for_its_interaction_goes_to_the_channel(fight, discord):
    discord.fail("callback", 404, 10062)
    await discord.send(TABLE, "roll", dice="6 sneaking")
    await until(lambda: "sneaking" in fight.posted_text())


async def test_a_private_card_never_goes_to_the_channel(fight, discord):
    discord.fail("callback", 404, 10062)
    await discord.send(TABLE, "combat add", name="Boss", stats="armor=37")
    await until(lambda: "Boss joins" in fight.posted_text())
    await fight.settled()
    assert "37" not in fight.posted_text()


async def test_a_slow_step_is_acknowledged_first_and_answered_later(fight, discord, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_AFTER_SECONDS", 0.01)
    async with fight.table.channels.locked(TABLE):
        slow = await discord.send(TABLE, "damage", target="Ghost", amount="1P")
        await until(lambda: slow.callbacks)
        assert not slow.messages
    await answer_to(slow)
    assert slow.callbacks == 1 and "Ghost" in slow.text


async def test_a_bug_gets_an_apology_and_a_log_entry_and_changes_nothing(fight, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr(handlers, "handle", lambda *_: 1 / 0)
        sent = await fight.hurt()
    assert not sent.is_public and "Sorry" in sent.text and "ZeroDivisionError" not in sent.text
    assert "ZeroDivisionError" in caplog.text
    await fight.hurt()
    assert await fight.boxes() == 1


async def test_a_command_that_no_longer_exists_says_so(hosted):
    assert "command has changed" in (await hosted.slash("retired")).text


async def test_stopping_finishes_the_step_under_way_and_turns_new_ones_away(fight, discord):
    async with fight.table.channels.locked(TABLE):
        under_way = await discord.send(TABLE, "damage", target="Ghost", amount="3P")
        await discord.slash(2, "help")
        stopping = asyncio.create_task(fight.stop())
        await until(fight.bot.stopping.is_set)
        late = await discord.slash(TABLE, "damage", target="Ghost", amount="1P")
    await stopping
    assert under_way.is_public and "restarting" in late.text
    assert "3/10P" in fight.posted_text()


@pytest.mark.parametrize(
    ("request_line", "status", "settings", "reason"),
    [
        ("commands", 403, {"guild_id": 5}, "not in the server that DISCORD_GUILD_ID names"),
        ("users/@me", 503, {}, "would not let the bot start: 503"),
    ],
)
async def test_a_failed_start_gives_its_reason(hosted, discord, request_line, status, settings, reason):
    await hosted.stop()
    discord.fail(request_line, status)
    with pytest.raises(Refusal, match=reason):
        await hosted.start(**settings)


@pytest.mark.parametrize("settings", [{}, {"guild_id": 5}])
async def test_commands_are_synced_only_when_they_differ(hosted, discord, settings):
    async def syncs_on_restart():
        discord.requests.clear()
        await hosted.restart(**settings)
        return sum(each.method == "PUT" for each in discord.requests)

    await hosted.restart(**settings)
    commands = discord.server_commands["5"] if settings else discord.commands
    roll = next(each for each in commands if each["name"] == "roll")
    # Discord leaves out defaults, adds keys of its own, and keeps no order.
    for option in roll["options"][1:]:
        del option["required"]
    roll.update(version="9", name_localizations=None)
    commands.reverse()
    assert await syncs_on_restart() == 0
    del next(each for each in roll["options"] if each["name"] == "threshold")["min_value"]
    assert await syncs_on_restart() == 1
    commands.pop()
    assert await syncs_on_restart() == 1
    assert await syncs_on_restart() == 0
