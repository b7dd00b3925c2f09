"""Unseen NPCs are the GM's alone until they act openly or are shown."""

import random
from contextlib import closing

import pytest

from bot.cards.brief import brief
from bot.cards.draw import draw
from bot.dice.source import RandomDice
from bot.resolver import views
from tests.support.taps import Screen
from tests.support.terminal import Terminal

GAMES = {
    "sr5": 'stats:"agility=5 pistols=5 reaction={} armor=9 edge=2" weapons:"Ares Predator V"',
    "sr2": 'stats:"firearms=5 reaction={}" weapons:"Ares Predator"',
    "newera": 'stats:"hp=40 initiative-bonus={}"',
}
every_game = pytest.mark.parametrize("rules", GAMES)


def sheet(rules, speed=4):
    return GAMES[rules].format(speed)


def ambush(table, rules):
    return table(f"""
        /combat start rules:{rules}
        /combat add name:Ann {sheet(rules)} player:@alice
        /combat add name:Guard count:2 {sheet(rules, 1)}
        /combat add name:Sniper {sheet(rules, 19)} unseen:true
        /combat set name:Ann stats:"score=15"
    """)


def play(table, text):
    return table.run(table.session.play(text))


def shown(card):
    options = [option.label for offer in card.offers for option in offer.options]
    return card.text, [offer.label for offer in card.offers], options, card.pings


def to_a_player(table, text):
    """The channel's cards and trackers, and a player's own private answers."""
    played = play(table, text)
    public = [shown(brief(each)) for each in played.reports if not each.private]
    own = [shown(draw(each, for_gm=False)) for each in played.reports if text.startswith("@")]
    return public, own, [shown(brief(each)) for each in views.trackers(played.state).values()]


def open_lines(rules):
    return [
        *["/combat next"] * 6,
        "@alice /combat next",
        "@alice /attack target:Guard1",
        "@alice /attack target:Sniper",
        "@alice /attack target:Snipe",
        "@alice /attack target:G",
        "@alice /attack target:Guard3",
        "/attack as:Guard1 target:Ann",
        "@alice /combat status",
        "@alice /combat status name:Sniper",
        "@alice /combat set name:Sniper stats:unseen=no",
        "@alice /combat log",
        "@alice /recap steps:3",
        "@alice press Details",
        "@alice press Actions",
        "@alice press My view",
        "@alice /odds target:Sniper",
        f"@bob /combat add name:Sniper {sheet(rules)}",
        f"/combat add name:Guard {sheet(rules)}",
        "/combat surprise",
    ]


QUIET_LINES = (
    "/effect add target:{} name:Hex modifier:2",
    "/combat set name:{} stats:side=snipers",
    "/combat status name:{}",
    "/heal target:{} amount:all",
    "/defend as:{} order:ask",
)


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_a_fight_looks_alike_to_a_player_with_and_without_them(rules, seed):
    rng = random.Random(seed)
    with closing(Terminal()) as plain, closing(Terminal()) as haunted:

        def alike(text):
            # The unseen roll last, so each step's open dice are the same once both start from one seed.
            step_seed = rng.random()
            for table in (plain, haunted):
                table.session.table.dice = RandomDice(step_seed)
            assert to_a_player(haunted, text) == to_a_player(plain, text), text
            for option in (("attack", "target"), ("combat status", "name"), ("combat set", "name")):
                assert haunted.complete(*option, user="alice") == plain.complete(*option, user="alice")

        def quietly(text):
            public, _, trackers = to_a_player(haunted, text)
            assert not public, text
            assert trackers == [shown(brief(each)) for each in views.trackers(plain.state).values()]

        alike(f"/combat start rules:{rules}")
        quietly(f"/combat add name:Sniper {sheet(rules, rng.randint(1, 19))} unseen:true")
        alike(f"/combat add name:Ann {sheet(rules)} player:@alice")
        alike(f"/combat add name:Guard count:2 {sheet(rules)}")
        quietly(f"/combat add name:Guard count:2 {sheet(rules, rng.randint(1, 19))} unseen:true")
        for _ in range(35):
            alike(rng.choice(open_lines(rules)))
            if rng.random() < 0.3:
                who = rng.choice(list(haunted.state.encounter.unseen.values()))
                before = haunted.state
                quietly(rng.choice(QUIET_LINES).format(who.name))
                if haunted.state != before and rng.random() < 0.5:
                    quietly("/combat undo")
        assert len(haunted.state.encounter.unseen) == 3
        alike("/combat end")


@every_game
def test_an_ambush_is_not_out_of_turn(table, rules):
    ambush(table, rules)
    assert "out of turn" not in table("/combat next\n/attack as:Sniper target:Guard1").text.lower()


@every_game
def test_the_gm_sees_them_and_is_told_when_they_may_act(table, rules):
    assert ambush(table, rules).of("Sniper")["unseen"] is True
    assert "Unseen, and ready: Sniper" in table("/combat next").text
    assert "unseen" in table("/combat status").text
    assert "Sniper joins" in table("/combat log").text
    assert "Sniper" in table.complete("attack", "as")


@every_game
def test_an_attack_shows_them_and_is_their_turn(table, rules):
    ambush(table, rules)
    table("/combat set name:Sniper stats:score=40\n/defend as:Ann order:ask\n/combat next")
    score = table("/combat status").of("Sniper")["score"]
    (card, *_), _, (tracker,) = to_a_player(table, "/attack as:Sniper target:Guard2")
    assert "Now in sight: Sniper" in card[0]
    assert "Sniper" in tracker[0]
    line = table("/combat next")
    assert line.of("Sniper")["unseen"] is False
    if rules == "sr2":
        assert line.of("Sniper")["score"] == score - 10
    else:
        assert line.turn["actor"] != "Sniper"


def test_springing_an_ambush_costs_no_dice_and_aiming_stays_secret(table):
    ambush(table, "sr5")
    table("/combat next")
    assert to_a_player(table, '/act as:Sniper action:"take aim"')[0] == []
    line = table("/attack as:Sniper target:Ann")
    assert line.roll("attack")["pool"] == 5 + 5 + 1
    assert "not Sniper's turn" not in line.text


@every_game
def test_undo_hides_them_again_and_they_outlast_a_restart(stored_table, rules):
    ambush(stored_table, rules)
    stored_table("/attack as:Sniper target:Guard1\n/combat undo")
    stored_table.restart()
    assert "Sniper" not in stored_table("@alice /combat status").text
    assert stored_table("/combat status").of("Sniper")["unseen"]


@every_game
def test_the_stat_key_shows_and_hides(table, rules):
    ambush(table, rules)
    public, _, _ = to_a_player(table, "/combat set name:Sniper stats:unseen=no")
    assert [card[0] for card in public] == ["Now in sight: Sniper"]
    table("/combat set name:Sniper stats:score=40")
    assert table("/combat next").turn["actor"] == "Sniper"
    line = table("/combat set name:Sniper stats:unseen")
    assert line.turn["actor"] == "Ann"
    assert "Sniper" not in table("@alice /combat status").text
    assert table("/combat add name:Spy stats:unseen").of("Spy")["unseen"]


@every_game
def test_only_npcs_can_be_unseen(table, rules):
    ambush(table, rules)
    assert "Only NPCs" in table.refused("/combat set name:Ann stats:unseen")
    assert "Only NPCs" in table.refused("/combat add name:Bo unseen:true player:@bob")
    assert "Only the GM's NPCs" in table.refused("@bob /combat add name:Bo unseen:true")
    assert "Only the GM's NPCs" in table.refused("@alice /combat set name:Ann stats:unseen")
    assert "command of their own" in table.refused("/combat remove name:Guard1,Sniper")
    assert not table("/combat set name:Sniper player:@bob").of("Sniper")["unseen"]


def test_a_volley_leaves_out_the_unseen_of_its_group(table):
    ambush(table, "sr5")
    table(f"/combat add name:Guard {sheet('sr5')} unseen:true")
    line = table("/attack as:Guard target:Ann")
    assert [roll["by"] for roll in line.rolls_of("attack")] == ["Guard1", "Guard2"]
    assert line.of("Guard3")["unseen"]


def test_a_deadline_that_moves_the_turn_on_says_nothing_of_them(table):
    ambush(table, "sr5")
    table("""
        /combat settings name:deadline value:10s
        /combat settings name:auto-end value:on
        /combat set name:Guard1 stats:score=16
        /combat next
        /attack as:Guard1 target:Ann action:"semi-auto burst"
    """)
    line = table("wait 11s")
    assert line.turn["actor"] == "Ann"
    assert "Sniper" not in line.text


def test_a_newcomer_takes_the_name_and_the_gm_is_told(table):
    ambush(table, "sr5")
    assert "Sniper is now Sniper2" in table("/combat add name:Sniper").text


def test_ambushers_are_not_surprised_by_their_own_ambush(table):
    ambush(table, "sr5")
    table("dice 1 2 2 2 2 2 2 | 2 2 2 2 2 2 2 2 2 2 | 2 2 2 2 2 2 2 2 2 2")
    played = play(table, "/combat surprise ambushers:Guard,Sniper")
    assert [roll.by for roll in played.rolls] == ["Ann", "Guard1", "Guard2"]
    (card,) = played.reports
    assert card.headline.startswith("Surprised: Ann (")
    assert card.discreet


def test_a_template_can_be_unseen(table):
    line = table('/combat start\n/combat add name:Cop template:"police" count:2 unseen:true')
    assert line.of("Cop2")["unseen"]
    assert "Cop" not in table("@alice /combat status").text + table("@alice /combat log").text


@every_game
def test_by_tapping(table, rules):
    opening = Screen.after(table, f"/combat start rules:{rules}")
    added = opening.press("Opposition").pick("Seen or unseen", "Unseen").press("Add 2")
    assert all(report.private for report in added.played.reports)
    first, _ = table.state.encounter.unseen.values()
    page = Screen.after(table, "/combat status").press("Unseen")
    assert first.name in page.press("Actions").report.title
    page.pick("Show", f"Show {first.name}")
    assert [who.name for who in table.state.encounter.combatants.values()] == [first.name]


def test_the_gm_is_warned_that_numbered_names_hint_at_each_other(table):
    table("/combat start")
    assert "hints" not in table("/combat add name:Boss unseen:true").text
    assert "hints at the rest" in table("/combat add name:Sniper count:2 unseen:true").text
