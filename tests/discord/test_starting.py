"""The opening card, /help and the practice fight, on real discord.py."""

import re

import discord

from tests.support.discord_sim import labels, text_of


def messages(result):
    return [each for each in (result.response, *result.followups) if each]


def showing(result, text):
    return next(each for each in messages(result) if text in text_of(each))


async def pick(member, message, label):
    message = getattr(message, "message", message)
    menus = (
        each for row in message.components for each in row.children if isinstance(each, discord.SelectMenu)
    )
    menu, option = next(
        (menu, each) for menu in menus for each in menu.options if each.label.startswith(label)
    )
    result = await member.select(message, [option.value], custom_id=menu.custom_id)
    assert result.acknowledged
    return result


async def test_a_fight_is_set_up_ended_and_reopened_by_tapping(server):
    opening = (await server.slash(server.gm, "combat start")).response
    assert labels(opening) == ["Join", "Opposition…", "Scene…", "Roll initiative"]
    panel = await server.click(server.alice, opening, "Join")
    assert panel.ephemeral
    await server.restart()
    await pick(server.alice, panel.response, "Rivet")
    panel = await server.click(server.gm, opening, "Opposition")
    await server.click(server.gm, panel.response, "Add 3")
    form = await server.click(server.bob, (await server.click(server.bob, opening, "Join")).response, "Short")
    await server.bob.submit_modal(form, {"name": "Zed", "stats": "pistols=4", "weapons": "Ares Predator V"})
    public = "\n".join(text_of(each) for each in server.channel.history() if not each.flags.ephemeral)
    assert all(each in public for each in ("Rivet joins", "Guard1 to Guard3 join", "Zed joins"))
    assert "automatics" not in public.lower()
    await server.click(server.gm, opening, "Roll initiative")
    view = await server.slash(server.gm, "combat status")
    asked = await server.click(server.gm, view.response, "Finish fight")
    over = showing(await server.click(server.gm, asked.response, "End the fight"), "The fight is over")
    assert "Actions…" in labels(messages(await server.click(server.gm, over, "Take it back"))[-1])


async def test_an_end_stands_once_a_character_has_joined_another_fight(server):
    await server.slash(server.alice, "character create", name="Ace")
    await server.slash(server.gm, "combat start")
    await server.slash(server.alice, "combat join")
    over = await server.slash(server.gm, "combat end")
    elsewhere = server.channel.guild.create_text_channel("other")
    await server.bob.slash(elsewhere, "combat start")
    await server.alice.slash(elsewhere, "combat join")
    refused = await server.click(server.gm, over.response, "Take it back")
    assert refused.ephemeral and "Ace has joined another fight since" in text_of(refused.response)


async def test_help_has_clickable_commands_even_when_nothing_needed_syncing(server):
    for _ in range(2):
        ids = {each.name: each.id for each in await server.bot.tree.fetch_commands()}
        page = (await server.slash(server.alice, "help")).response
        assert f"</combat start:{ids['combat']}>." in text_of(page)
        assert f"</roll:{ids['roll']}> dice:12" in text_of(page)
        await server.restart()
    turned = await server.click(server.alice, page, "Running a fight")
    assert f"</combat next:{ids['combat']}> moves on" in text_of(turned.response)
    assert not re.search(r"(?<!<)/combat", text_of(turned.response))
    started = await server.click(server.alice, turned.response, "Start a fight")
    assert not started.ephemeral and "alice is the GM" in text_of(started.response)


async def test_the_practice_fight_is_private_and_survives_a_restart(server):
    page = await server.slash(server.alice, "help")
    turn = showing(await server.click(server.alice, page.response, "Practice fight"), "Rivet's turn")
    panel = await server.click(server.alice, turn, "Actions")
    assert panel.response.id != turn.id
    await server.restart()
    attacked = await server.click(server.alice, panel.response, "Attack")
    ended = await server.click(server.alice, showing(attacked, "Spend Edge"), "End turn")
    await server.click(server.alice, showing(ended, "must defend"), "Defend")
    assert all(each.flags.ephemeral for each in server.channel.history())
