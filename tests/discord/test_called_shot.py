"""A called shot through real discord.py."""

import discord
import pytest

from tests.support.discord_sim import text_of


@pytest.fixture
async def fight(server):
    await server.slash(server.gm, "combat start")
    await server.slash(
        server.alice, "combat add", name="Ghost", stats="agility=8 pistols=7", weapons="Ares Predator V"
    )
    await server.slash(server.gm, "combat add", name="Guard", stats="body=4 armor=6")
    return server


async def test_the_attacker_picks_effects_from_a_menu_on_the_card(fight):
    fight.queue("666", "2", "2", "2")
    card = (await fight.slash(fight.alice, "calledshot", target="Guard", shot="knee")).response
    children = (child for row in card.message.components for child in row.children)
    (menu,) = (child for child in children if isinstance(child, discord.SelectMenu))
    options = {option.label: option for option in menu.options}
    assert (list(options), menu.max_values) == (["Stunned", "Knockdown", "Slowed", "Winded"], 2)
    assert "Willpower + Charisma (2)" in options["Stunned"].description
    await fight.pick(fight.alice, card, "Winded")
    assert "winded (8 rounds)" in text_of(fight.now_showing(card))


async def test_a_shot_is_called_by_the_labels_that_autocomplete_leaves_in_the_boxes(fight):
    target = await fight.label(fight.alice, "calledshot", "target", "gu")
    shot = await fight.label(fight.alice, "calledshot", "shot", "thigh", target=target)
    result = await fight.slash(fight.alice, "calledshot", target=target, shot=shot)
    assert not result.ephemeral and "Thigh" in text_of(result.response)


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("thigh", "Thigh · −6 dice · DV limit 3 · Slowed, Winded"),
        ("bellr", "Bellringer · −8 dice · DV limit 4 · Stunned (initiative −10)"),
        ("dirty", "Dirty Trick · −4 dice · no damage · Dirty Trick (dice −4)"),
    ],
)
async def test_autocomplete_shows_the_penalty_limit_and_effects(fight, typed, label):
    await fight.slash(fight.alice, "reload", ammo="gel")
    choices = await fight.alice.autocomplete(fight.channel, "calledshot", "shot", typed, target="Guard")
    assert choices[0]["name"] == label
