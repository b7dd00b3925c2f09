"""Cards are retired through faults and restarts, and inside Discord's limits."""

import asyncio
import signal
from itertools import pairwise

import pytest

from benchmarks import tables
from benchmarks.standin.payloads import controls, text_of
from benchmarks.standin.process import running
from bot.client.retiring import MOST_UNFILED
from bot.store import boards
from bot.table import board, posted
from bot.table.pruning import DAY, prune
from tests.hosting.hosted import TABLE, until


def live(discord):
    return sum(len(controls(each)) for each in discord.history(TABLE))


async def shot(fight):
    (card,) = (await fight.slash("attack", as_="Ghost", target="Guard")).messages
    assert controls(card)
    return card


async def test_a_card_is_retired_with_no_permission_in_the_channel(fight, discord):
    card = await shot(fight)
    discord.fail("/channels/", 403, 50013, times=99)
    await fight.slash("combat next")
    assert not controls(card)


async def test_a_card_whose_token_has_died_is_retired_through_the_channel(fight, discord):
    card = await shot(fight)
    for sent in discord.sent.values():
        sent.expired = True
    await fight.slash("combat next")
    assert not controls(card)


async def test_a_deleted_card_is_forgotten(fight, discord):
    card = await shot(fight)
    card["deleted"] = True
    assert (await fight.slash("combat next")).is_public
    assert int(card["id"]) not in [each.message for each in await posted.load(fight.database, TABLE)]


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 50083), (503, 0)])
async def test_a_refused_edit_waits_for_the_next_step(fight, discord, status, code):
    card = await shot(fight)
    await fight.restart()
    discord.fail(f"messages/{card['id']}", status, code, times=99)
    assert (await fight.slash("combat next")).is_public
    assert controls(card)
    discord.mend()
    await fight.hurt()
    assert not controls(card)


async def test_a_card_that_may_be_edited_no_more_holds_up_no_other(fight, discord):
    stuck, card = await shot(fight), await shot(fight)
    await fight.restart()
    discord.fail(f"messages/{card['id']}", 429, 30046, times=99)
    await fight.slash("combat next")
    assert not controls(stuck)
    await fight.slash("combat end")
    assert "ended" in (await discord.click(card, controls(card)[0]["label"])).text


async def test_an_answer_does_not_wait_for_the_edits_and_a_stop_keeps_them(fight, discord):
    card = await shot(fight)
    await fight.restart()
    async with fight.bot.trackers.turn_in(TABLE):
        assert (await discord.slash(TABLE, "combat end")).is_public and controls(card)
        fight.bot.stopping.set()
    await fight.stop()
    assert live(discord) > 2
    await fight.start()
    await fight.settled()
    assert live(discord) <= 2


async def test_edits_through_the_channel_keep_the_trackers_gap(fight, discord):
    await shot(fight)
    await fight.restart()
    fight.bot.trackers.gap = 0.05
    discord.requests.clear()
    await fight.slash("combat next")
    times = [each.at for each in discord.requests if each.path.startswith("/channels/")]
    assert len(times) >= 3
    assert all(later - earlier >= 0.045 for earlier, later in pairwise(times))


async def test_the_board_is_bounded_holds_no_user_and_goes_with_the_log(fight, discord, monkeypatch):
    monkeypatch.setattr(board, "KEPT_CARDS", 6)
    for _ in range(8):
        await fight.slash("roll", dice="6", label="user8")
    assert len(await posted.load(fight.database, TABLE)) == 6
    assert b"user" not in await boards.read(fight.database, TABLE)
    await fight.slash("combat end")
    discord.ids.ahead = 31 * DAY
    await prune(fight.table)
    assert await boards.read(fight.database, TABLE) is None


async def test_the_real_process_retires_cards_from_before_it_was_killed(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await tables.set_up(discord, TABLE)
        for number in range(4):
            await tables.attack(discord, TABLE, number)
            await discord.slash(TABLE, "combat next")
            await until(lambda: live(discord) <= 15)
        (card,) = (await tables.attack(discord, TABLE, 4)).messages
        await asyncio.sleep(1)
        await bot.stop(signal.SIGKILL)
    async with running(discord, tmp_path) as bot:
        await discord.slash(TABLE, "combat undo")
        await until(lambda: "Undone" in text_of(card))
        await discord.slash(TABLE, "combat end")
        await until(lambda: live(discord) <= 2)
        assert "Traceback" not in bot.log


async def test_the_board_is_saved_while_every_edit_waits_its_turn(fight, discord, monkeypatch):
    before = len(await posted.load(fight.database, TABLE))
    edits_may_go = asyncio.Event()
    monkeypatch.setattr(fight.bot.pace, "turn", edits_may_go.wait)
    for _ in range(MOST_UNFILED):
        await discord.slash(TABLE, "roll", dice="6")
    async with asyncio.timeout(15):
        while len(await posted.load(fight.database, TABLE)) < before + MOST_UNFILED:
            await asyncio.sleep(0.01)
    edits_may_go.set()
    await fight.settled()
    assert live(discord) <= 15
