"""Whether a hidden NPC's gun has run dry is the GM's to know."""

from msgspec.structs import replace

from bot.cards.brief import brief
from bot.model.redaction import redact
from tests.support.taps import Screen


def seen_by_players(table, bullets):
    """Of a last shot and the shooter's next turn: what is drawn, and what a script may press."""
    table(f"""
        /combat start
        /combat add name:Ann stats:"R1 I1" player:@alice
        /combat add name:Foe stats:"A5 R9 I9 pistols=5" weapons:"Ares Predator V"
        /weapon set as:Foe name:Predator stats:"rounds={bullets}"
        dice 1 | 1
        /combat next
        dice 2
    """)
    shot = Screen.after(table, "/attack target:Ann")
    table("/combat next")
    turn = Screen.after(table, "/combat next")
    assert turn.report.headline.startswith("Foe's turn")
    table("/combat end")
    cards = [redact(each.report, for_gm=False) for each in (shot, turn)]
    return [(replace(brief(card), offers=()), [each.label for each in card.offers]) for card in cards]


def test_an_empty_gun_looks_like_a_loaded_one(table):
    assert seen_by_players(table, 1) == seen_by_players(table, 15)


def test_a_forced_shot_does_not_tell_the_channel_why_it_was_forced(table):
    table("""
        /combat start
        /combat add name:Ann player:@alice
        /combat add name:Foe stats:"A5 pistols=5" weapons:"Ares Predator V"
        /weapon set as:Foe name:Predator stats:"rounds=0"
    """)
    card = Screen.after(table, "/attack as:Foe target:Ann force:true").report
    public = str(redact(card, for_gm=False))
    assert "GM override" in public and "empty" not in public


def test_no_button_of_a_players_tells_how_many_bullets_are_left(table):
    assert all("Reload" not in labels for _, labels in seen_by_players(table, 1))
