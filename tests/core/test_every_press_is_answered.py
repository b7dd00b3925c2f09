"""A press that is accepted says so, and an undo brings back only the cards that still apply."""

from bot.model.step import Outcome
from bot.table import handlers
from bot.table.sitting import Change

AMBUSH = """
/combat start
/combat add name:Ann player:@alice
/combat add name:Bo player:@bob
/combat add name:G count:3 stats:"A6 pistols=6" weapons:"Ares Predator V"
dice 6 | 6 | 1
/combat next
"""


def test_help_that_must_wait_for_an_earlier_attack_shows_on_the_card(table):
    table(AMBUSH)
    table("""
        /attack as:G1 target:Ann modifier:20
        /attack as:G2 target:Bo modifier:20
        @alice press Protecting
        /attack as:G3 target:Bo modifier:20
        @bob press Defend
    """)
    card = table("@alice press Protecting")
    assert "Ann will help Bo: Protecting the Principle" in card.text
    assert not card.has_button("Protecting")


def test_a_step_that_the_rules_take_in_silence_is_still_answered(table, monkeypatch):
    async def silent(sitting, _):
        return Change(Outcome(sitting.state))

    table(AMBUSH)
    monkeypatch.setattr(handlers, "handle", silent)
    assert "Noted" in table("press End turn").text


def test_undoing_a_volley_and_its_defense_leaves_no_card_of_it(table):
    table(AMBUSH)
    table("/attack as:G target:Ann modifier:20\n@alice press Defend")
    assert table("/combat undo").has_button("Defend")
    (announcement,) = table.run(table.session.play("/combat undo")).reports
    assert not announcement.offers and not announcement.pings


def test_an_undo_does_not_show_a_turn_card_that_an_earlier_undo_took_back(table):
    table(AMBUSH)
    table("/combat next\n/combat next\n/combat undo\n/combat undo\n/combat next\n/combat undo")
    assert table("press End turn").ok
