"""A NewEra fight through real discord.py."""

from tests.support.discord_sim import text_of


async def test_an_unseen_shot_keeps_its_location_from_the_channel_until_it_lands(server):
    await server.slash(server.gm, "combat start", rules="newera")
    await server.slash(server.alice, "combat add", name="Ann", weapons="dagger")
    await server.slash(server.bob, "combat add", name="Bo")
    typed = await server.slash(server.alice, "calledshot", target="Bo", shot="heart", with_="unseen")
    assert typed.ephemeral
    (card,) = (each for each in server.channel.history() if each.content == server.bob.mention)
    assert "Bo may react" in text_of(card) and "heart" not in text_of(card)
    assert "Bo's heart" in text_of((await server.click(server.bob, card, "Dodge")).response)
