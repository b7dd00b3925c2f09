"""What a player's step or a deadline has for the GM alone, and the deadline's reminder, through Discord."""

import pytest

from benchmarks.standin.payloads import GM, text_of
from benchmarks.standin.server import EPHEMERAL, conversation_with
from bot.client.upkeep import settle_overdue
from tests.hosting.hosted import ALICE, TABLE

READY = "Unseen, and ready: Sniper"
HOUR = 3600


@pytest.fixture
async def gms_last(hosted):
    """Ghost is up, Guard is next, and the unseen Sniper comes after Guard."""
    await hosted.slash("combat start")
    await hosted.slash("combat settings", name="turn-deadline", value="4h")
    await hosted.slash("combat add", member=ALICE, name="Ghost", stats="score=9")
    await hosted.slash("combat add", name="Guard", stats="score=8")
    await hosted.slash("combat add", name="Sniper", stats="score=7", weapons="Ares Predator V", unseen=True)
    sent = await hosted.slash("combat next")
    assert READY not in sent.text
    return sent


def direct_messages(hosted):
    return hosted.discord.posted(conversation_with(GM))


async def test_a_gm_at_the_table_gets_a_private_card_whose_button_works(hosted, gms_last):
    ended = await hosted.slash("combat next", member=ALICE)
    card = gms_last.messages[-1]
    assert READY in text_of(card) and card["flags"] & EPHEMERAL
    assert "Sniper" not in ended.text + hosted.posted_text() and not direct_messages(hosted)
    assert "Sniper" in (await hosted.discord.click(card, "Sniper…")).text


async def test_the_players_step_keeps_no_trace_of_it(hosted, gms_last):
    await hosted.slash("combat next", member=ALICE)
    ((_, entry),) = await hosted.table.recent(TABLE, 1)
    assert entry.player.id == ALICE and "Sniper" not in repr(entry)


async def test_after_a_restart_it_is_a_direct_message(hosted, gms_last):
    await hosted.restart()
    await hosted.slash("combat next", member=ALICE)
    (message,) = direct_messages(hosted)
    assert READY in text_of(message) and f"<#{TABLE}>" in message["content"] and not message["components"]


async def test_a_gm_who_takes_no_direct_messages_costs_the_player_nothing(hosted, gms_last):
    await hosted.restart()
    hosted.discord.fail(f"POST /channels/{conversation_with(GM)}/messages", 403, 50007)
    ended = await hosted.slash("combat next", member=ALICE)
    assert "Guard" in ended.text and "Sorry" not in ended.text and not direct_messages(hosted)


async def test_an_idle_player_is_pinged_and_then_the_absent_gm_is_told(hosted, gms_last):
    hosted.discord.ids.ahead += 3.5 * HOUR
    await settle_overdue(hosted.bot)
    (reminder,) = [each for each in hosted.discord.posted(TABLE) if "Still waiting" in text_of(each)]
    assert list(map(int, reminder["pinged"])) == [ALICE] and "<t:" in text_of(reminder)
    hosted.discord.ids.ahead += HOUR
    await settle_overdue(hosted.bot)
    assert "Time is up for Ghost" in hosted.posted_text() and "Sniper" not in hosted.posted_text()
    assert [READY in text_of(each) for each in direct_messages(hosted)] == [True]
