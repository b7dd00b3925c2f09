"""One step posts few messages and pings nobody twice, and what it leaves out can still be answered."""

from bot.client.messages import messages_of
from bot.console.commands import player_named

ARMED = 'stats:"agility=5 pistols=5" weapons:"Ares Predator V"'


def reopened(table):
    """The undo that reopens 30 attacks, of which only the 15th is on Bob."""
    table(f"""/combat start
        /combat add name:A count:30 {ARMED}
        /combat add name:Ann stats:"body=9 armor=40" player:@alice
        /combat add name:Ben stats:"body=9 armor=40" player:@bob
        /combat next""")
    for number in range(1, 31):
        table(f"dice 6 6 6\n/attack as:A{number} target:{'Ben' if number == 15 else 'Ann'} force:true")
    table("/combat next")
    return table.run(table.session.play("/combat undo"))


def test_an_undo_posts_ten_messages_and_pings_each_player_once(table):
    messages = messages_of(reopened(table))
    assert len(messages) == 10
    pinged = [user for message in messages for user in message.pinged]
    assert pinged == [player_named("alice").id, player_named("bob").id]


def test_a_status_with_everything_waiting_is_ten_private_messages(table):
    reopened(table)
    messages = messages_of(table.run(table.session.play("/combat status")))
    assert [message.private for message in messages] == [True] * 10


def test_a_card_that_was_left_out_comes_back_for_its_player(table):
    (digest,) = (each for each in messages_of(reopened(table)) if each.is_digest)
    (button,) = digest.card.offers

    def shown_to(name):
        call = table.session.call(player_named(name))
        return table.run(table.session.table.play(call, button.press)).reports

    (card,) = shown_to("bob")
    assert card.private and card.title.startswith("A15 ")
    assert [each.title.split()[0] for each in shown_to("alice")] == ["A1", "A2", "A3", "26"]
    assert [each.title for each in shown_to("carol")] == ["Nothing waits for you"]
    defend = next(each for each in card.offers if each.label.startswith("Defend"))
    answered = table.run(table.session.table.play(table.session.call(player_named("bob")), defend.press))
    assert answered.ok and answered.rolls[0].by == "Ben"


async def test_a_digest_is_posted_and_pressed_in_discord(server):
    await server.slash(server.gm, "combat start", rules="newera")
    await server.slash(server.gm, "combat add", name="A", count=20)
    await server.slash(server.alice, "combat add", name="Ann", stats="hp=999")
    await server.slash(server.gm, "combat next")
    volley = await server.slash(server.gm, "attack", as_="A", target="Ann", force=True)
    assert len(volley.followups) == 9
    assert (await server.click(server.alice, volley.followups[6], "What waits")).ephemeral
