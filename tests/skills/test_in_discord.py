"""A check through real discord.py."""

from tests.support.discord_sim import labels, text_of


async def test_a_check_pings_edits_itself_and_outlasts_a_restart(server):
    await server.slash(server.gm, "combat start")
    await server.slash(server.alice, "combat add", name="Ghost", stats="A3 B6 sneaking=1")
    await server.slash(server.gm, "combat add", name="Guard", stats="I2 perception=1")
    server.queue("622")
    card = (await server.slash(server.gm, "check", test="sneaking", who="party", vs="Guard")).response
    assert labels(card) == ["Roll", "Edge…", "Details"]
    assert f"<@{server.alice.id}>" in card.content
    await server.restart()
    server.queue("6652")
    await server.click(server.alice, card, "Roll")
    card = server.now_showing(card)
    assert "Ghost wins by 2 net hits" in text_of(card)
    panel = await server.click(server.alice, card, "Edge")
    assert panel.ephemeral
    server.queue("5")
    (newer,) = (await server.click(server.alice, panel.response, "Second Chance")).followups
    assert not newer.ephemeral and "Ghost wins by 3 net hits" in text_of(newer)
    assert "Second Chance" in text_of(newer)


async def test_a_picked_skill_rolls_though_its_label_comes_back(server):
    await server.slash(server.alice, "character create", name="Ghost", stats="L4 first-aid=2")
    label = await server.label(server.alice, "roll", "dice", "first")
    assert label == "first-aid · 6 dice, limit 5"
    server.queue("665222")
    assert "3 hits" in text_of((await server.slash(server.alice, "roll", dice=label)).response)
