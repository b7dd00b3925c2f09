from tests.support.discord_sim import labels, text_of


async def test_a_chase_with_a_secret_bid_and_a_riggers_counter(server):
    gm, alice = server.gm, server.alice
    await server.slash(gm, "chase start", range="close", bids=True)
    await server.slash(alice, "chase add", name="Fox", side="quarry", stats="Westwind skill=2 control-pool=2")
    await server.slash(gm, "chase add", name="Cop", side="pursuer", vehicle="Patrol-1")
    bid = await server.slash(alice, "chase bid", speed=57)
    assert bid.response.ephemeral
    server.queue("66", "66", "6")
    force = await server.slash(gm, "chase maneuver", maneuver="force", as_="Cop")
    assert labels(force.response)[:3] == ["Counter +2 pool", "Counter +1 pool", "Do not counter"]
    await server.restart()
    answered = await server.click(alice, force.response, "Counter +2")
    assert "Fox cancels the Force of Cop" in text_of(answered.response)
    assert "Handling 4" not in text_of(answered.response)
