"""A NewEra fight, played by tapping."""

import random
from functools import partial

import pytest

from bot.rules.common.panels.acting import other_opener
from bot.rules.newera.rows import ACTS, ATTACKS, CHECKS, LOCATIONS
from tests.support.reach import open_actions, typed_then_tapped
from tests.support.taps import Screen


def test_the_turn_card_has_few_controls_and_scripts_reach_the_rest(duel):
    table = duel(rolled=False)
    table("/combat set name:Bo stats:side=foes\n/effect add target:Ann name:prone\ndice 20 | 1")
    assert Screen.after(table, "/combat next").labels == [
        "Attack…",
        "Stand (1 frame)",
        "Actions…",
        "End turn",
        "Details",
    ]
    assert "Ann crawls" in table("press Move").text


def test_the_live_line_follows_the_choices(duel):
    panel = open_actions(duel(), "Ann", "ann")
    # 10 or more on a d20, then on the better and on the worse of two.
    assert "d20 · 55% to hit · 1 frame" in panel.line.text
    assert "80% to hit" in panel.pick("Switches", "Advantage").line.text
    assert "30% to hit" in panel.pick("Switches", "Disadvantage").line.text
    assert "95% to hit" in panel.pick("Modifier", "Modifier +10").line.text
    check = panel.press("Other actions…").pick("Move", "Perception").pick("Difficulty", "Difficulty 16")
    assert "d20 · 25% to succeed" in check.line.text


def test_it_opens_with_the_last_choices(duel):
    table = duel()
    table("/combat add name:Cy stats:hp=100\ndice 1")
    panel = open_actions(table, "Ann", "ann").pick("Target", "Bo").pick("Weapon", "Unarmed")
    again = panel.pick("Called shot", "Head").press("Attack").press("Actions…")
    assert [again.picked(menu) for menu in ("Target", "Weapon", "Called shot")] == [
        ["Bo"],
        ["Unarmed"],
        ["Head / Face"],
    ]


def test_a_players_panel_is_the_same_whatever_the_npcs_numbers(duel):
    table = duel()
    table("/combat add name:Orc")
    before = open_actions(table, "Ann", "ann")
    assert "Typical numbers stand in for Orc" in before.line.text
    table('/combat set name:Orc stats:"dexterity=18 size=2"')
    after = open_actions(table, "Ann", "ann")
    assert (after.line.text, after.controls) == (before.line.text, before.controls)


@pytest.mark.parametrize("name", ["Ann", "Bo"])
def test_a_second_tap_is_stale_even_after_a_miss_out_of_turn(duel, name):
    table = duel()
    panel = open_actions(table, name)
    table("dice 1")
    panel.press("Attack")
    before = table.state
    assert "out of date" in panel.press("Attack").line.text
    assert table.state == before


def test_other_has_every_use_of_an_opportunity_frame(duel):
    table = duel(order="ask")
    table("/effect add target:Bo name:prone")
    card = Screen.after(table, "/calledshot as:Ann target:Bo shot:neck")
    (prompt,) = table.state.encounter.prompts
    other = card.seen_by("bo").send(other_opener(prompt.action))
    assert other.labels == [option.label for option in prompt.options]
    assert "Bo stands up" in other.press("Stand").line.text


def test_a_panel_works_after_a_restart(stored_table):
    stored_table("/combat start rules:newera\n/combat add name:G count:3 weapons:club")
    panel = open_actions(stored_table, "G1").pick("Target", "G3")
    stored_table.restart()
    assert "at G3" in panel.press("Attack").line.text


def tap_attack(table, who, target, weapon, kind, shot, switch):
    panel = open_actions(table, who)
    panel = panel.press("Attack…") if "Attack…" in panel.labels else panel
    panel = panel.pick("Target", target).pick("Weapon", weapon)
    if panel.options("Kind"):
        panel = panel.pick("Kind", kind)
    return panel.pick("Called shot", shot or "No called").pick("Switches", switch).press("Attack")


def tap_act(table, who, name, patient):
    panel = open_actions(table, who)
    panel = (panel.press("Other actions…") if "Other actions…" in panel.labels else panel).pick("Move", name)
    return (panel.pick("For whom", patient) if patient else panel).press(name)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_may_be_typed_may_be_tapped(table, seed):
    chance, names = random.Random(seed), ["Ann", "Bo", "Cy"]
    table("/combat start rules:newera")
    for name in names:
        table(
            f"/combat add name:{name} stats:hp=200 weapons:dagger,greatsword,longsword player:@{name.lower()}"
        )
    table("/combat next")
    reached = 0
    for _ in range(70):
        who, other = chance.sample(names, 2)
        table.attempt(f"/effect add target:{other} name:{chance.choice(['prone', 'bleeding', 'burning'])}")
        if chance.random() < 0.6:
            weapon = chance.choice(["Dagger", "Greatsword", "Longsword", "Unarmed"])
            kind, switch = chance.choice(list(ATTACKS)).name, chance.choice(["Advantage", "Unseen"])
            shot = chance.choice([None, chance.choice([row for row in LOCATIONS if not row.beheads]).name])
            start = f'/calledshot shot:"{shot}"' if shot else "/attack"
            command = f'{start} as:{who} target:{other} weapon:{weapon} action:"{kind}" with:{switch}'
            tap = partial(tap_attack, table, who, other, weapon, kind, shot, switch)
        else:
            row = chance.choice([*ACTS, chance.choice(list(CHECKS))])
            patient = other if getattr(row, "treats", False) else None
            command = f'/act as:{who} action:"{row.name}"' + (f" target:{patient}" if patient else "")
            tap = partial(tap_act, table, who, row.name, patient)
        if typed_then_tapped(table, command, tap):
            reached += 1
            table("/combat next")
            table.attempt("/heal target:Ann,Bo,Cy amount:all")
    assert reached >= 12
