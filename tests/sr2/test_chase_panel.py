"""A chase, played by tapping, and the chance of each maneuver."""

import random
from functools import partial

import pytest

from bot.model.choices import Typing
from bot.model.people import REFEREE
from bot.resolver import chases
from bot.rules.sr2.rows import MANEUVERS
from tests.support.reach import open_actions, typed_then_tapped
from tests.support.taps import Screen

open_maneuvers = partial(open_actions, scope="chase")


def test_the_turn_card_has_few_controls_and_scripts_reach_the_rest(chase):
    table = chase(fox_player="alice")
    table("dice 6 | 1")
    assert Screen.after(table, "/chase next").labels == ["Flee", "Pass", "Actions…", "End turn", "Details"]
    assert "just drives" in table("@alice press Drive").text


@pytest.mark.parametrize(
    ("start", "maneuver", "expected"),
    [
        # Two dice at TN 4 give no success, one or two as 1 : 2 : 1.
        ({}, "Flee", "25% to open the range · Mishap test 25%"),
        ({}, "Jink", "25% to be harder to shoot · Mishap test 25%"),
        ({}, "Double Back", "75% to leave Cop facing the wrong way · Mishap test 25%"),
        ({}, "Force", "75% to ram Cop into a Mishap test · Mishap test 25%"),
        # Against one die: 1/2 × 3/4 + 1/2 × 1/4.
        ({"cop": "skill=1"}, "Pass", "50% to get past Cop · Mishap test 25%"),
        ({"cop": "control-pool=1"}, "Force", "50% to ram Cop into a Mishap test · Mishap test 50%"),
        # One die fails at TN 5 or 6: 1/2 × 4/6 + 1/4 × 5/6.
        ({"cop": "reaction=1"}, "Brake Hard", "54% to make Cop overshoot · Mishap test 25%"),
        # One die fails at TN 2 or 3, in normal terrain: 1/2 × 1/6 + 1/4 × 2/6.
        (
            {"cop": "intelligence=1", "options": "range:long"},
            "Quick Turn",
            "17% to lose Cop · Mishap test 25%",
        ),
        ({}, "Drive", "No test: keep the range, at no risk"),
    ],
)
def test_autocomplete_and_the_panel_give_each_maneuvers_chance(chase, start, maneuver, expected):
    table = chase(fox="skill=2", **start)
    offered = chases.choices(table.state, Typing("chase maneuver", "maneuver", others={"as": "Fox"}), REFEREE)
    assert {each.value: each.detail for each in offered}[maneuver] == expected
    assert expected.partition(" · ")[0] in open_maneuvers(table, "Fox").pick("Maneuver", maneuver).line.text


def test_pool_dice_raise_the_chance_and_are_remembered(chase):
    table = chase(fox="skill=2 control-pool=4")
    panel = open_maneuvers(table, "Fox").pick("Maneuver", "Jink").pick("Control Pool", "+2")
    # Two successes or more on four dice: 11/16.
    assert "4 dice · TN 4 · 69% to be harder to shoot" in panel.line.text
    table("dice 6 6")
    again = panel.press("Jink").press("Actions…")
    assert (again.picked("Maneuver"), again.picked("Control Pool")) == (["Jink"], ["+2 pool dice"])


@pytest.mark.parametrize("stage", ["close", "long"])
def test_a_players_chances_are_the_same_whatever_the_npcs_numbers(chase, stage):
    table = chase(f"range:{stage}", fox_player="alice")

    def seen():
        panel = open_maneuvers(table, "Fox", "alice")
        panels = [panel.pick("Maneuver", name) for name in sorted(panel.options("Maneuver"))]
        return [(each.line.text, each.controls) for each in panels]

    before = seen()
    assert any("Typical numbers stand in for Cop" in text for text, _ in before)
    table('/chase set name:Cop stats:"handling=2 body=9 armor=8 skill=9 rig=2 intelligence=1 sensor=5"')
    assert seen() == before


def test_a_counter_keeps_its_pool_dice_behind_other(chase):
    table = chase(fox="control-pool=6", fox_player="alice")
    table("dice 6 6")
    card = Screen.after(table, "/chase maneuver as:Cop maneuver:force").seen_by("alice")
    assert card.labels == ["Counter +6 pool", "Do not counter", "Other…", "Details"]
    assert card.press("Other…").press("Counter +3").line.roll("maneuver", "Fox")["pool"] == 3


def test_a_maneuver_that_is_no_longer_legal_is_stale(chase):
    table = chase()
    panel = open_maneuvers(table, "Cop").pick("Maneuver", "Force")
    table("/chase set name:Cop range:long")
    before, stale = table.state, panel.press("Force")
    assert "out of date" in stale.line.text and "Force" not in stale.options("Maneuver")
    assert table.state == before
    table("/chase end")
    assert "chase that has ended" in panel.press("Force").line.text


def test_a_panel_works_after_a_restart(stored_table):
    stored_table("/chase start\n/chase add name:Fox side:quarry vehicle:Westwind")
    stored_table("/chase add name:Cop side:pursuer vehicle:Patrol-1")
    panel = open_maneuvers(stored_table, "Fox").pick("Maneuver", "Jink")
    stored_table.restart()
    assert panel.press("Jink").line.roll("maneuver")["label"] == "Jink"


def tap_maneuver(table, who, row, target, dice):
    panel = open_maneuvers(table, who).pick("Maneuver", row.name)
    if panel.options("Target"):
        panel = panel.pick("Target", f"Against {target}")
    if panel.options("Control Pool") or dice:
        panel = panel.pick("Control Pool", f"+{dice}" if dice else "No pool")
    return panel.press(row.name)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_may_be_typed_may_be_tapped(chase, seed):
    chance, table = random.Random(seed), chase(fox="control-pool=5", cop="control-pool=2", cop_player="bob")
    table('/chase add name:Bike side:pursuer stats:"Street Bike skill=6"\n/chase next')
    reached = set()
    for _ in range(120):
        who, target = chance.sample(["Fox", "Cop", "Bike"], 2)
        row, dice = chance.choice(list(MANEUVERS)), chance.choice([0, 0, 1, 2])
        command = f"/chase maneuver as:{who} maneuver:{row.id} target:{target} pool-dice:{dice}"
        before = table.state
        if typed_then_tapped(table, command, partial(tap_maneuver, table, who, row, target, dice)):
            reached.add(row.id)
            if table.state.chase is None or not all(
                each.can_act for each in table.state.chase.combatants.values()
            ):
                table("/combat undo")
                assert table.state == before
            elif row.id != "double-back":
                table(
                    f"/chase next\n/chase set name:Cop,Bike range:{chance.choice(['close', 'close', 'long'])}"
                )
    assert len(reached) >= 8
