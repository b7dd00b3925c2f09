"""The action panel on real discord.py."""

import discord

from tests.support.discord_sim import labels, text_of


def menus(message):
    children = (child for row in message.message.components for child in row.children)
    return {each.placeholder: each for each in children if isinstance(each, discord.SelectMenu)}


async def test_a_panel_is_private_edits_itself_and_outlives_a_restart(server):
    await server.slash(server.gm, "combat start")
    stats = "A6 R12 I12 automatics=5"
    await server.slash(server.gm, "combat add", name="Sam", stats=stats, weapons="AK-97", player=server.alice)
    await server.slash(server.gm, "combat add", name="G", count=2, template="ganger")
    turn = (await server.slash(server.gm, "combat next")).response
    panel = (await server.click(server.alice, turn, "Actions")).response
    assert panel.ephemeral and "11 dice" in text_of(panel.message)

    await server.restart()
    target = menus(panel)["Target"]
    picked = await server.alice.select(panel.message, [target.options[1].value], custom_id=target.custom_id)
    assert picked.response.id == panel.id
    assert [each.label for each in menus(picked.response)["Target"].options if each.default] == ["G2"]

    done = await server.click(server.alice, picked.response, "Attack")
    assert done.response.id == panel.id and labels(done.response) == ["Actions…", "End turn"]
    (card,) = done.followups
    assert not card.ephemeral and "G2" in text_of(card.message)


async def test_a_defense_picked_under_other_settles_the_attack(server):
    await server.slash(server.gm, "combat start")
    await server.slash(server.gm, "combat add", name="Sam", stats="edge=3", player=server.alice)
    await server.slash(server.gm, "combat add", name="G", template="ganger")
    server.queue("666", "66666")
    asked = (await server.slash(server.gm, "attack", target="Sam", as_="G")).response
    other = (await server.click(server.alice, asked, "Other")).response
    done = await server.click(server.alice, other, "Lucky Cover")
    assert labels(done.response) == []
    public = [each for each in server.channel.history() if not each.flags.ephemeral]
    assert any("misses" in text_of(each) for each in public)
    assert not any("Defend" in labels(each) for each in public)
