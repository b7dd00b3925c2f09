"""What the channel shows of an ambush, on real discord.py."""

from tests.support.discord_sim import text_of


def public_text(server):
    return "\n".join(text_of(each) for each in server.channel.history() if not each.flags.ephemeral)


async def test_no_command_that_names_an_ambush_is_answered_in_public(server):
    gm, armed = server.gm, {"stats": "pistols=5 reaction=9", "weapons": "Ares Predator V"}
    await server.slash(gm, "combat start")
    secret = [await server.slash(gm, "combat add", name="Sniper", unseen=True, **armed)]
    await server.slash(gm, "combat add", name="Guard")
    secret.append(await server.slash(gm, "encounter save", name="Ambush"))
    await server.slash(gm, "combat end")
    secret.append(await server.slash(gm, "encounter load", name="Ambush"))
    await server.slash(server.alice, "combat add", name="Ann")
    secret.append(await server.slash(gm, "combat surprise", ambushers="Sniper"))
    await server.slash(gm, "combat next")
    secret.append(await server.slash(gm, "act", action="take aim", as_="Sniper"))
    secret.append(await server.slash(gm, "combat undo"))
    assert all(each.ephemeral for each in secret)
    seen = public_text(server)
    assert "Guard joins" in seen and "Sniper" not in seen and "Ambush" not in seen and "undoes" not in seen
    await server.slash(gm, "attack", target="Ann", as_="Sniper")
    assert "Sniper" in public_text(server)
