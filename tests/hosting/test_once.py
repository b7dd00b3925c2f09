"""Each step takes effect once, and is answered once."""

import asyncio

import pytest

from benchmarks.standin.server import answer_to
from tests.hosting.hosted import ALICE, TABLE


async def redeliver(hosted, sent):
    await hosted.discord.deliver(sent)
    # Events are handled in order, so the repeat has arrived once a later command is answered.
    await hosted.slash("help", member=99)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("command", "options", "boxes"),
    [
        ("damage", {"target": "Ghost", "amount": "2P"}, 3),
        ("roll", {"dice": "6"}, 1),
        ("combat undo", {}, 0),
        # Played again, these two would be refused and would change nothing.
        ("combat remove", {"name": "Guard"}, 1),
        ("combat set", {"name": "Ghost", "stats": "physical=5"}, 5),
    ],
)
async def test_a_repeated_delivery_is_neither_played_nor_answered(fight, restart, command, options, boxes):
    await fight.hurt()
    sent = await fight.slash(command, **options)
    if restart:
        await fight.restart()
    await redeliver(fight, sent)
    assert (await fight.boxes(), sent.callbacks) == (boxes, 1)


async def test_a_repeat_that_arrives_while_the_first_is_played_is_dropped(fight, discord):
    sent = await discord.send(TABLE, "damage", target="Ghost", amount="2P")
    await redeliver(fight, sent)
    assert (await fight.boxes(), sent.callbacks) == (2, 1)


async def test_a_repeat_of_a_question_is_dropped_and_does_not_count_against_the_limit(hosted):
    await hosted.restart(rate_limit=2)
    sent = await hosted.slash("help")
    await redeliver(hosted, sent)
    assert sent.callbacks == 1
    assert (await hosted.slash("roll", dice="6")).is_public


async def test_a_double_click_answers_once(fight, discord):
    fight.queue("55")
    (card,) = (await fight.slash("attack", as_="Guard", target="Ghost")).messages
    fight.queue("2", "555")
    clicks = await asyncio.gather(*(discord.click(card, "Defend", ALICE) for _ in range(2)))
    assert [each.is_public for each in clicks] == [True, False]
    assert "Nothing waits" in clicks[1].text
    # 7P + 2 net hits − 3 soaked.
    assert await fight.boxes() == 6


async def test_simultaneous_commands_in_one_channel_all_count(fight, discord):
    sent = [await discord.send(TABLE, "damage", target="Ghost", amount="1P") for _ in range(8)]
    await asyncio.gather(*map(answer_to, sent))
    await fight.restart()
    assert await fight.boxes() == 8


async def test_a_flood_is_refused_for_that_user_until_the_minute_is_up(hosted, discord):
    await hosted.restart(rate_limit=3)
    flood = [await hosted.slash("roll", dice="6") for _ in range(4)]
    assert [each.is_public for each in flood] == [True, True, True, False]
    assert "3 commands a minute" in flood[3].text
    assert (await hosted.slash("roll", member=ALICE, dice="6")).is_public
    discord.ids.ahead = 61
    assert (await hosted.slash("roll", dice="6")).is_public
