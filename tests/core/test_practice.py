"""The practice fight, which a newcomer finishes alone."""

import random

import pytest
from msgspec.structs import replace

from bot.console.commands import player_named
from tests.support.terminal import Terminal

START = "@alice /help\n@alice press Practice fight"
MISS = "dice 2 | 6"


def next_tap(line):
    if line.has_button("Defend"):
        return "press Defend"
    targets = next((names for label, names in line.menus.items() if label.startswith("Attack")), None)
    return f"choose {targets[0]}" if targets else "press End turn"


@pytest.mark.parametrize("seed", range(8))
def test_a_newcomer_finishes_it_by_tapping(seed):
    table = Terminal(seed=seed)
    line = table(START)
    told = line.text
    for _ in range(60):
        if line.has_button("Practice again"):
            break
        line = table(f"@alice {next_tap(line)}")
        told += line.text
    stored = table("@alice /character list").text
    in_play = table.state.in_play
    table.close()
    assert "practice" in line.text and line.has_button("Practice again")
    lessons = ["🎓 Attack", "🎓 Spend Edge", "🎓 Defend", "🎓 Do more with Actions…"]
    assert [told.count(each) for each in lessons] == [1, 1, 1, 1]
    assert sorted(lessons, key=told.index) == lessons
    assert not in_play and "none yet" in stored


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_tapped_stays_private_and_it_can_still_be_finished(table, seed):
    session, chance, alice = table.session, random.Random(seed), player_named("alice")
    table("@alice /help")
    cards = [each.offers for each in table.run(session.play("@alice press Practice")).reports if each.offers]
    for _ in range(60):
        offer = chance.choice([each for card in cards[-3:] for each in card if each.press.practice])
        press = replace(offer.press, values=(chance.choice(offer.options).id,) if offer.options else ())
        played = table.run(session.table.play(session.call(alice), press))
        assert all(report.private for report in played.reports) and not played.changed
        cards += (each.offers for each in played.reports if any(one.press.practice for one in each.offers))
    line = table(START)
    for _ in range(80):
        if line.has_button("Practice again"):
            return
        line = table.attempt(f"@alice {next_tap(line)}")
        if not line.ok:
            if line.has_button("Reload"):
                table("@alice press Reload")
            line = table("@alice press End turn")
    pytest.fail(line.text)


def test_edge_and_the_action_panel_are_the_real_ones(table):
    table(f"{START}\n@alice press Actions…\n@alice choose Ganger2\n{MISS}")
    assert "misses Ganger2" in table("@alice press Attack").text
    table("@alice press Edge…\ndice 6 6 6 6")
    assert "hits Ganger2" in table("@alice press Second Chance").text


def test_it_leaves_a_real_fight_alone_and_shows_no_npc_numbers(table):
    table("/combat start\n@alice /combat add name:Ace\n/combat add name:G\n/combat next")
    before = table.state
    table(f"{START}\n@alice choose Ganger1\n@alice press End turn")
    details = table("@alice press Details").text
    assert table.state == before and "Ganger" in details and "Agility" not in details
    assert "Rivet" not in table("/combat log").text


def test_each_user_has_their_own(table):
    table(f"{START}\n@alice choose Ganger1\n@alice press End turn")
    assert "🎓 Attack" in table("@bob /help\n@bob press Practice fight").text
    table("@alice press Defend")


def test_it_goes_on_after_a_restart(stored_table):
    table = stored_table
    table(f"{START}\n@alice choose Ganger1")
    table.restart()
    assert table("@alice press End turn").has_button("Defend")
    table.restart()
    resumed = table(START)
    assert "where you left it" in resumed.text and resumed.has_button("Defend")
    assert "🎓 Attack" in table("@alice press Start over").text


def test_losing_ends_it_too(table):
    line = table(START)
    for _ in range(40):
        if line.has_button("Practice again"):
            break
        line = table(
            "dice 2 | 2\n@alice press Defend" if line.has_button("Defend") else "@alice press End turn"
        )
    assert "They got you" in line.text
    assert "is over" in table.refused("@alice press End turn")
