"""/recap shows a saved step whose card was lost."""

from tests.hosting.hosted import ALICE, TABLE, until


async def test_a_card_that_discord_never_took_is_shown_again_and_can_be_answered(fight, discord, caplog):
    discord.fail("callback", 404, 10062)
    discord.fail("POST /channels/", 503)
    fight.queue("55")
    lost = await discord.send(TABLE, "attack", as_="Guard", target="Ghost")
    await until(lambda: "could not be answered" in caplog.text)
    await fight.restart()
    assert not lost.messages and "must defend" not in fight.posted_text()
    (card,) = (await fight.slash("recap", member=ALICE)).messages
    assert card["embeds"][0]["footer"]["text"].startswith("Shown again")
    fight.queue("2", "555")
    assert "for 6 Physical" in (await discord.click(card, "Defend", ALICE)).text


async def test_a_card_shown_again_still_leads_the_gm_to_the_npcs_dice(fight, discord):
    await fight.slash("attack", as_="Guard", target="Ghost")
    (card,) = (await fight.slash("recap")).messages
    whole = await discord.click(card, "Details")
    assert not whole.is_public and "Agility" in whole.text and "Agility" not in str(card)


def test_it_shows_no_one_elses_private_roll_and_no_npc_numbers(table):
    table(
        '/combat start\n/combat add name:Boss stats:"armor=37"\n@bob /roll dice:"6 pickpocket" private:true'
    )
    seen = table("@alice /recap steps:3").text
    assert "Boss joins" in seen and "37" not in seen and "pickpocket" not in seen
    assert "pickpocket" in table("@bob /recap").text
    assert "37" in table("/recap").text


def test_it_rolls_nothing_and_skips_what_was_undone(table):
    assert "no card to show" in table.refused("/recap")
    table("/combat start\n/combat add name:Ghost\n/damage target:Ghost amount:4P soak:true")
    before = table.state
    assert table("/recap").rolls == [] and table.state == before
    table("/combat undo")
    assert "Ghost joins" in table("/recap steps:2").text
