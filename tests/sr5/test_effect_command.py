"""/effect add and /effect remove."""

import pytest

from tests.support.shots import effects_on, end_turns, marks_attack, marks_defense, script, set_up


@pytest.fixture(autouse=True)
def started(table):
    set_up(table)


def add(table, options):
    return table(f"/effect add target:Mark {options}")


@pytest.mark.parametrize(
    ("scope", "changed"),
    [
        ("", "attack"),
        ("scope:attacks", "attack"),
        ("scope:melee", ""),
        ("scope:defense", "defense"),
        ("scope:soak", "soak"),
        ("scope:all", "attack defense"),
    ],
)
def test_a_scope_picks_the_rolls(table, scope, changed):
    add(table, f"name:Hexed modifier:-2 {scope}")
    shot = table(f"{script(1)}\n/attack as:Ghost target:Mark")
    rolled = {kind: shot.roll(kind)["modifiers"] for kind in ("defense", "soak")}
    rolled["attack"] = marks_attack(table)
    assert {kind: dice for kind, dice in rolled.items() if dice} == {
        k: {"Hexed": -2} for k in changed.split()
    }


def test_an_initiative_effect_changes_the_next_roll(table):
    add(table, "name:Jazz modifier:3 scope:initiative")
    assert end_turns(table).of("Mark")["score"] == 12


@pytest.mark.parametrize(("duration", "turns"), [("this turn", 1), ("2", 2), ("3 turns", 3), ("12s", 4)])
def test_a_duration_ends_it(table, duration, turns):
    line = add(table, f"name:Hexed modifier:-2 duration:{duration}")
    for _ in range(turns):
        assert effects_on(line) == ["hexed"]
        line = end_turns(table)
    assert marks_attack(table) == {}


def test_next_action_is_used_up_by_one_roll(table):
    add(table, "name:Lucky modifier:2 duration:next action")
    assert (marks_defense(table), marks_attack(table), marks_attack(table)) == ({}, {"Lucky": 2}, {})


def test_adding_it_again_replaces_its_numbers(table):
    add(table, "name:Hexed modifier:-4 duration:5 turns")
    add(table, "name:Hexed modifier:-1 duration:2 turns")
    assert "Hexed (−1 action, 2 rounds)" in table("/combat status").text
    assert marks_attack(table) == {"Hexed": -1}


def test_a_rules_effect_keeps_its_mechanics_on_either_side(table):
    add(table, "name:left blinded")
    add(table, "name:blinded")
    assert marks_attack(table) == {"blinded": -8}
    table("/effect remove target:Mark name:blinded (left)")
    assert marks_attack(table) == {"blinded": -4}
    table.refused("/effect remove target:Mark name:left blinded")
    assert effects_on(table("/effect remove target:Mark name:blind")) == []


def test_an_effect_goes_by_its_other_names_and_takes_its_companion_along(table):
    for name in ("one-armed bandit", "on fire", "narcoject"):
        add(table, f"name:{name}")
    for name in ("one-arm bandit", "fire", "poisoned"):
        line = table(f"/effect remove target:Mark name:{name}")
    assert effects_on(line) == []


def test_a_name_without_numbers_is_a_reminder_and_says_so(table):
    text = add(table, "name:Blindd").text
    assert "reminder" in text
    assert "Blinded" in text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/effect add target:Mark name:Hexed scope:defense", "modifier"),
        ("/effect add target:Mark name:Feint", "modifier"),
        ("/effect add target:Mark name:Hexed modifier:1 scope:cooking", "scope"),
        ("/effect add target:Mark name:Hexed duration:soon", "2 rounds"),
        ("/effect add target:Mark name:Hexed duration:0 turns", "0 turns"),
        ("/effect add target:Mark name:Poisoned", "Narcoject"),
        ("/effect add target:Mark name:Narcoject duration:2", "its own numbers"),
        ("/effect add target:Mark name:Slow Death duration:2", "treated"),
        ("/effect remove target:Mark name:Hexed", "no effect"),
        ("@bob /effect add target:Mark name:Prone", "GM"),
    ],
)
def test_bad_input_is_refused(table, line, reason):
    assert reason in table.refused(line)
