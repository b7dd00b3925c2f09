"""The party through real discord.py."""

import discord
from msgspec.structs import replace

from bot.model.character_requests import CreateCharacter
from bot.model.party_requests import JoinParty
from bot.model.people import Player
from bot.table.sitting import Call
from tests.support.discord_sim import labels, text_of


async def test_joining_by_button_and_playing_in_a_thread(server):
    await server.slash(server.alice, "character create", name="Ghost")
    card = (await server.slash(server.gm, "party start")).response
    await server.click(server.alice, card, "Join")
    assert "Ghost" in text_of(server.now_showing(card))
    parent = server.bot.get_channel(server.channel.id)
    created = await parent.create_thread(name="the run", type=discord.ChannelType.public_thread)
    await server.env.settle()
    thread = next(each for each in server.channel.threads if each.id == created.id)
    opening = (await server.gm.slash(thread, "combat start")).response
    assert "Bring party" in labels(opening)
    assert "Ghost joins the fight" in text_of(
        (await server.click(server.gm, opening, "Bring party")).response
    )


async def test_the_longest_rest_of_a_full_party_fits(server):
    await server.slash(server.gm, "party start")
    table = server.bot.table
    for number in range(1, 13):
        call = Call(server.channel.id, table.own_step(), Player(number, f"player {number}"), server=1)
        await table.play(call, CreateCharacter(name=f"Runner {number}", stats="B1 W1 physical=9 stun=9"))
        await table.play(replace(call, step=table.own_step()), JoinParty())
    assert "Runner 12" in text_of((await server.slash(server.gm, "party show")).response)
    text = text_of((await server.slash(server.gm, "party rest", time="30d")).response)
    assert all(f"Runner {number} recovers" in text for number in range(1, 13))
