"""/odds at the table. Expected chances are worked by hand from a hit being a 5 or 6."""

import pytest

from bot.rules.sr5.odds import forecast
from tests.odds.scenes import GHOST, duel
from tests.support.held_up import play_around_a_roll

ONE_DIE = "/odds as:Ghost target:G1 modifier:-11"


def test_a_pool_gives_each_number_of_hits_and_the_glitch(table):
    line = table("/odds pool:3 limit:2 threshold:2")
    assert line.odds["hits"] == pytest.approx([8 / 27, 12 / 27, 7 / 27])
    assert line.odds["glitch"] == pytest.approx(16 / 216)
    assert "26% for 2 hits or more" in line.text and "1: 44% (70%)" in line.text and "glitch 7%" in line.text


def test_a_pool_is_compared_with_the_askers_edge(table):
    line = duel(table)("@alice /odds pool:1")
    # Five dice without a hit are 32/243; one die that misses twice is 4/9.
    assert "Push the Limit: 87%" in line.text and "Second Chance: 56%" in line.text


def test_the_largest_pool_is_answered(table):
    assert sum(table("/odds pool:200 modifier:50 edge:true edge-rating:20").odds["hits"]) == pytest.approx(1)


def test_a_fights_game_decides_what_a_plain_test_is(table):
    table("/combat start rules:newera")
    assert table("/odds threshold:15 modifier:4").odds["hit"] == pytest.approx(0.5)
    assert "/odds difficulty:15" in table.refused("/odds target:Orc")


def test_an_attack_of_one_die_on_the_unaware(table):
    duel(table, guard="body=1")
    odds = table(f"{ONE_DIE} with:unaware").odds
    # 8P + 1 net hit, against one soak die.
    assert odds["hit"] == pytest.approx(1 / 3)
    assert odds["boxes"] == pytest.approx([2 / 3, *[0] * 7, 1 / 9, 2 / 9])
    assert odds["drop"] == pytest.approx(2 / 9)


def test_a_tie_goes_through_cover_without_being_a_hit(table):
    duel(table, guard="body=1 cover=partial")
    odds = table(f"{ONE_DIE} with:unaware").odds
    assert odds["hit"] == pytest.approx(1 / 3 * 4 / 9)
    assert odds["wound"] == pytest.approx(1 / 3 * 8 / 9)


def test_a_touch_wins_a_tie_and_does_no_damage(table):
    duel(table, guard="reaction=1 intuition=1")
    line = table("/odds as:Ghost target:G1 action:touch modifier:-13")
    assert line.odds["hit"] == pytest.approx(1 / 3 * 8 / 9)
    assert line.odds["boxes"] == pytest.approx([1])
    assert "30% to hit, for no damage" in line.text


def test_the_standing_order_defends_unless_another_defense_is_supposed(table):
    duel(table, guard="reaction=1 intuition=1 willpower=2 initiative-bonus=7")
    assert table(ONE_DIE).odds["hit"] == pytest.approx(1 / 3 * (2 / 3) ** 2)
    assert table(f"{ONE_DIE} defense:full").odds["hit"] == pytest.approx(1 / 3 * (2 / 3) ** 4)
    table("/defend as:G1 order:full defense")
    assert table(ONE_DIE).odds["hit"] == pytest.approx(1 / 3 * (2 / 3) ** 4)


def test_asking_changes_nothing_and_uses_no_dice(table):
    duel(table)("dice 6 6 6")
    before = table.state
    for command in ("/odds target:G1 edge:true range:20 action:double tap", "/advise target:G1"):
        assert not table(f"@alice {command}").rolls
    assert table.state == before
    assert "Odds" not in table("/combat log").text
    assert table("@alice /attack target:G1").roll("attack")["hits"] == 3


def test_an_attack_that_is_still_waiting_does_not_hold_the_odds_up(table):
    duel(table)("dice 6 6\n/attack as:G1 target:Ghost")
    assert "For Ghost the defense is a plain one" in table("/odds as:G2 target:Ghost").text


def test_the_buttons_make_the_attack_once(table):
    duel(table)("@alice /odds target:G1 shot:vitals")
    line = table("@alice press Attack with Push")
    assert line.roll("attack")["pool"] == 12 - 4 + 4
    assert line.of("Ghost")["edge-left"] == 3


def test_the_way_out_of_a_refusal_asks_again_and_does_not_attack(table):
    duel(table)
    assert "needs martial-art training" in table.refused("@alice /odds target:G1 action:haymaker")
    before = table.state
    assert "Haymaker" in table("@alice press Odds with Lucky Move").text
    assert table.state == before


def test_without_edge_left_there_is_nothing_to_compare(table):
    duel(table, ghost=f"{GHOST} edge-left=0")
    assert list(table("@alice /odds target:G1").odds["edge"]) == ["Without Edge"]
    assert "too little left" in table.refused("@alice /odds target:G1 edge:true")


def test_a_free_form_attack_needs_no_fight(table):
    line = table("/odds target:Ganger pool:1 damage:8P")
    assert line.odds["hit"] == pytest.approx(1 / 3 * (2 / 3) ** 7)
    assert "A typical opponent stands in for Ganger: defense 7, Body 4, armor 12" in line.text


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("/odds", "Try /odds target:G1"),
        ("/odds pool:6 weapon:Ares", "takes no weapon"),
        ("/odds pool:6 tn:5 limit:3", "Shadowrun 2 takes no limit"),
        ("/odds target:G1 threshold:3", "for a plain test"),
        ("/odds target:Nobody", "no combatant called"),
        ("/odds target:G1 action:full auto", "needs FA mode"),
        ("/odds target:G1 range:900", "beyond"),
        ("/odds target:Ghost as:G1", "Only the GM may act for"),
        ("/odds pool:5 as:G1", "Only the GM may act for"),
        ("/odds target:G1 force:true", "Only the GM may use force"),
        ("/advise target:G", "one target at a time"),
        ("/advise target:Ghost", "cannot attack themselves"),
        ("/advise target:G1 shot:bellringer", "needs Gel"),
    ],
)
def test_refusals(table, command, reason):
    assert reason in duel(table).refused(f"@alice {command}")


def test_a_rider_gets_the_odds_of_the_attack_that_the_chase_would_make_of_it(table):
    duel(table)("""
        /chase start range:long
        /chase add name:Van side:quarry riders:Ghost
        /chase add name:Cop side:pursuer riders:G1
    """)
    text = table("@alice /odds target:G1").text
    pool = table("@alice press Attack").roll("attack")["pool"]
    assert pool < 12 and f"Attack: {pool} dice" in text and "long range" in text


def test_odds_that_would_hold_up_other_channels_are_refused(table, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_LANDINGS", 20)
    duel(table, weapons="Colt America L36,Ares Predator V")
    assert "too many cases" in table.refused("/odds target:G1 weapon:Colt,Ares")


def test_a_group_is_answered_for_its_first_member_who_is_up(table):
    duel(table)("/damage target:G1 amount:10S")
    assert "Odds · G2 · Combat Knife" in table("/odds as:G target:Ghost").text


def test_other_channels_play_on_while_odds_are_worked_out(table, monkeypatch):
    assert play_around_a_roll(table, monkeypatch, "bot.resolver.odds.answer", "/odds pool:12", channel=3).ok
