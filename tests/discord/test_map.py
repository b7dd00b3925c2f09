"""The map's picture in Discord."""

import asyncio

import pytest

from bot.client.reply import Reply
from tests.support.discord_sim import text_of


@pytest.fixture
async def fight(server, monkeypatch):
    monkeypatch.setattr("bot.client.pictures.PATIENCE_SECONDS", 60)
    await server.slash(server.gm, "combat start")
    await server.slash(server.alice, "combat add", name="Ghost")
    await server.slash(server.gm, "combat add", name="Guard")
    await server.slash(server.gm, "map new", size="20x14")
    await server.slash(server.gm, "map place", name="Ghost", at="C4")
    return server


async def turn_card(server):
    await server.bot.retiring.drain()
    return [each for each in server.channel.history() if "'s turn" in text_of(each) and each.components][-1]


async def test_the_turn_cards_picture_follows_the_turn(fight):
    await fight.slash(fight.gm, "combat next")
    card = await turn_card(fight)
    assert "map.webp" in card.embeds[0].image.url and "Ghost at C4" not in text_of(card)
    assert "Ghost at C4" in card.attachments[0].description

    await fight.slash(fight.gm, "map place", name="Ghost", at="D5")
    later = await turn_card(fight)
    (attached,) = later.attachments
    assert later.id == card.id and "Ghost at D5" in attached.description

    await fight.slash(fight.gm, "combat undo")
    assert "Ghost at C4" in (await turn_card(fight)).attachments[0].description
    await fight.slash(fight.gm, "map end")
    assert not (await turn_card(fight)).attachments


async def test_the_channel_never_gets_what_only_the_gm_may_see(fight):
    await fight.slash(fight.gm, "map wall", **{"from": "E1", "to": "E14"})
    await fight.slash(fight.gm, "combat settings", name="map-sight", value="side")
    own = (await fight.slash(fight.gm, "map show")).response.message
    shown = (await fight.slash(fight.gm, "map show", public=True)).response.message
    assert own.flags.ephemeral and "Guard" in own.attachments[0].description
    assert not shown.flags.ephemeral and "Guard" not in shown.attachments[0].description


async def test_a_turn_does_not_wait_for_a_slow_picture(fight, monkeypatch):
    monkeypatch.setattr("bot.client.pictures.PATIENCE_SECONDS", 0)
    monkeypatch.setattr("bot.client.pictures.illustrated", lambda *_: asyncio.Event().wait())
    send, sent = Reply.send, []

    async def send_and_tell(reply, played):
        await send(reply, played)
        sent.extend(each.message.card for each in reply.sent)

    monkeypatch.setattr(Reply, "send", send_and_tell)
    await fight.slash(fight.gm, "combat next")
    assert "Ghost at C4" in sent[-1].text and not sent[-1].files
    assert (await turn_card(fight)).attachments


async def test_without_attach_files_the_map_is_told_in_words(fight, monkeypatch):
    monkeypatch.setattr("bot.client.reply.may_attach", lambda _: False)
    monkeypatch.setattr("bot.client.retiring.may_attach", lambda _: False)
    await fight.slash(fight.gm, "combat next")
    await fight.slash(fight.gm, "map place", name="Ghost", at="D5")
    card = await turn_card(fight)
    assert "Ghost at D5" in text_of(card) and not card.attachments


async def test_a_redrawn_turn_card_still_says_when_its_time_is_up(fight):
    await fight.slash(fight.gm, "combat settings", name="turn-deadline", value="1h")
    fight.queue("6", "1")
    await fight.slash(fight.gm, "combat next")
    assert text_of(await turn_card(fight)).count("the turn ends at <t:") == 1
    await fight.slash(fight.alice, "move", to="D5")
    card = await turn_card(fight)
    assert "Ghost at D5" in card.attachments[0].description
    assert text_of(card).count("the turn ends at <t:") == 1
