"""Nothing that the bot registers or sends breaks Discord's limits, and users' text stays text."""

import re

import msgspec
import pytest

from bot.cards.card import Card, line
from bot.client.messages import Message
from bot.model.markup import escape
from tests.support.discord_sim import text_of


def texts_in(node):
    """Every name, description and choice of a command, however deep."""
    yield node["name"]
    yield str(node.get("description") or node["value"])
    for child in [*node.get("options", ()), *node.get("choices", ())]:
        yield from texts_in(child)


def check_level(siblings, depth=0):
    assert len(siblings) <= (25 if depth else 100)
    assert len({each["name"] for each in siblings}) == len(siblings)
    required = [bool(each.get("required")) for each in siblings]
    assert required == sorted(required, reverse=True)
    for each in siblings:
        assert re.fullmatch(r"[a-z0-9-]{1,32}", each["name"])
        assert 1 <= len(each["description"]) <= 100
        assert len(each.get("choices", [])) <= 25 and not (each.get("choices") and each.get("autocomplete"))
        check_level(each.get("options", []), depth + 1)


async def test_the_command_tree_fits(server):
    commands = [command.to_dict(server.bot.tree) for command in server.bot.tree.get_commands()]
    assert {"roll", "combat", "attack"} <= {each["name"] for each in commands}
    check_level(commands)
    assert all(len("".join(texts_in(each))) <= 8000 for each in commands)


@pytest.mark.parametrize("name", ["G", "A_very_long*name_for_a*guard_"])
async def test_a_hundred_combatants_still_show(server, name):
    await server.slash(server.gm, "combat start")
    await server.slash(server.gm, "combat add", name=name, count=100)
    await server.slash(server.gm, "combat next")
    await server.slash(server.gm, "combat surprise")
    await server.slash(server.gm, "damage", target=name, amount="4S(e)", soak=True)
    (tracker,) = server.channel.pinned_messages()
    for message in (tracker, (await server.slash(server.gm, "combat status")).response):
        assert len(message.embeds[0]) <= 6000
        assert text_of(message).count(escape(name)) >= 100
    assert not server.env.errors


@pytest.mark.parametrize(
    "hostile",
    ["@everyone", "<@123456789012345678>", "`a`", "**b**", "[c](http://d.example)", "# big", "||e||"],
)
async def test_a_name_or_label_is_shown_as_text_and_pings_nobody(server, hostile):
    await server.slash(server.gm, "combat start")
    added = await server.slash(server.alice, "combat add", name=hostile)
    rolled = await server.slash(server.alice, "roll", dice=f"3 for {hostile}")
    (tracker,) = server.channel.pinned_messages()
    for message in (added.response.message, rolled.response.message, tracker):
        assert not message.content and not message.mention_everyone and not message.mentions
        assert hostile in re.sub(r"\\(.)|\u200b", r"\1", text_of(message))
    assert not any(line.startswith(hostile) for line in tracker.embeds[0].description.splitlines())


async def test_a_private_roll_and_a_roll_in_a_dm(server):
    assert (await server.slash(server.alice, "roll", dice="6", private=True)).ephemeral
    server.queue("655")
    result = await server.env.create_user("stranger").slash("roll", dice="6")
    assert result.response.embeds[0].title == "3 hits"


async def test_bad_input_is_answered_privately(server):
    result = await server.slash(server.alice, "roll", dice="banana")
    assert result.ephemeral and "2d6+3" in text_of(result.response)


def test_half_a_surrogate_pair_in_typed_text_cannot_stop_a_reply():
    card = Card("a\ud83db", (line("c\ud83dd"),), kicker="e\ud83df", small_print=("g\ud83dh",))
    sent = msgspec.json.encode(Message(card).payload()["embed"].to_dict()).decode()
    assert all(each in sent for each in ("a b", "c d", "e f", "g h"))
