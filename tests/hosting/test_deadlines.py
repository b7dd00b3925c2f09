"""Play-by-post: a prompt's deadline is kept whether or not the bot was running."""

import pytest

from benchmarks.standin.payloads import text_of
from bot.client import upkeep
from tests.hosting.hosted import ALICE, SIDE, TABLE, until

HOUR = 3600


async def attack_with_a_day_to_answer(hosted, channel=TABLE):
    await hosted.slash("combat settings", channel, name="deadline", value="1d")
    hosted.queue("55")
    (card,) = (await hosted.slash("attack", channel, as_="Guard", target="Ghost")).messages
    # No hits on defense and three on soak: 7P + 2 net hits − 3 is 6 boxes.
    hosted.queue("2", "555")
    return card


@pytest.fixture
async def card(fight):
    return await attack_with_a_day_to_answer(fight)


async def test_a_deadline_that_passed_while_the_bot_was_down_is_settled_once(fight, discord, card):
    await fight.stop()
    as_posted = dict(card)
    discord.ids.ahead = 25 * HOUR
    await fight.start()
    await until(lambda: "6/10P" in fight.posted_text())
    await fight.restart()
    await upkeep.settle_overdue(fight.bot)
    assert fight.posted_text().count("Guard hits Ghost for 6 Physical") == 1
    await fight.settled()
    assert "Replaced below" in text_of(card) and not card["components"]
    assert "Nothing waits" in (await discord.click(as_posted, "Defend", ALICE)).text


async def test_a_restart_neither_shortens_nor_extends_a_deadline(fight, discord, card):
    discord.ids.ahead = 23 * HOUR
    await fight.restart()
    await upkeep.settle_overdue(fight.bot)
    assert await fight.boxes() == 0
    discord.ids.ahead = 24 * HOUR + 1
    await upkeep.settle_overdue(fight.bot)
    assert await fight.boxes() == 6


async def test_a_button_works_hours_later_and_calls_the_deadline_off(fight, discord, card):
    discord.ids.ahead = 20 * HOUR
    await fight.restart()
    # The tokens of all earlier interactions are long dead.
    discord.sent.clear()
    assert "for 6 Physical" in (await discord.click(card, "Defend", ALICE)).text
    discord.ids.ahead = 25 * HOUR
    assert await fight.table.settle_overdue() == []


async def test_a_damaged_channel_does_not_hold_up_another_deadline(fight, discord, card):
    await fight.set_up_fight(SIDE)
    await attack_with_a_day_to_answer(fight, SIDE)
    await fight.database.commit([("UPDATE states SET state = x'00' WHERE channel = ?", (TABLE,))])
    await fight.stop()
    discord.ids.ahead = 25 * HOUR
    await fight.start()
    await until(lambda: "for 6 Physical" in fight.posted_text(SIDE))
