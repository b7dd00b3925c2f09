"""Drugs and patches, in a fight and after it."""

import pytest

from tests.support.party import sheet

STATS = "B3 A3 R4 S3 W4 L3 I4 pistols=4 perception=2"


def in_a_fight(table, stats=""):
    return table(f"""
        /combat start
        /combat add name:Sam stats:"{STATS} {stats}" weapons:Predator player:@alice
        /combat add name:Mark stats:"{STATS}"
        dice 2 | 1
        /combat next
    """)


def sam(table):
    return next(iter(table.state.encounter.combatants.values()))


def pool(table, test):
    return table(f"/roll dice:{test} as:Sam").rolls[0]["pool"]


def saved(table, stats=""):
    table(f"""
        @alice /character create name:Ghost stats:"{STATS} {stats}"
        /party start
        @alice /party join
    """)


def test_worked_example_jazz(table):
    in_a_fight(table)
    line = table("dice 4 | 3 5\n@alice /effect add target:Sam name:jazz")
    assert "40 min" in line.text
    assert (sam(table).initiative_base, sam(table).initiative_dice) == (9, 3)
    assert table.state.encounter.score(sam(table)) == 10 + 1 + 8
    table('/combat set name:Sam stats:"pending=jazz/1/800"')
    assert "Jazz crash (−2, 40 min)" in table.end_round().text
    assert (sam(table).initiative_base, sam(table).initiative_dice, pool(table, "pistols")) == (8, 1, 5)
    table('/combat set name:Sam stats:"pending=jazz-crash/1"')
    table.end_round()
    assert pool(table, "pistols") == 7


def test_worked_example_stim_patch(table):
    saved(table, "stun=7")
    table('@alice /effect add target:Ghost name:"stim patch 4"')
    assert sheet(table, "Ghost").stun == 3
    assert "no rest" in table("/party rest time:1h").text
    assert sheet(table, "Ghost").stun == 8
    table("dice 6 5 5 4 3 2 1\n/party rest time:1h")
    assert sheet(table, "Ghost").stun == 5


@pytest.mark.parametrize(
    ("drug", "test", "plain", "high", "stun", "crashed"),
    [
        ("jazz", "reaction+intuition", 8, 9, 0, 6),
        ("kamikaze", "strength+willpower", 7, 10, 6, 4),
        ("nitro", "perception", 6, 8, 9, 3),
        ("cram", "reaction+intuition", 8, 9, 6, 6),
        ("psyche", "logic+intuition", 7, 9, 0, 7),
    ],
)
def test_each_changes_a_roll_and_then_crashes(table, drug, test, plain, high, stun, crashed):
    in_a_fight(table)
    assert pool(table, test) == plain
    table(f'/combat set name:Sam stats:"pending={drug}/2/400"')
    table.end_round()
    assert pool(table, test) == high
    table.end_round()
    assert (sam(table).stun, pool(table, test)) == (stun, crashed)


@pytest.mark.parametrize("name", ["Jazz", "Tear gas", "Nausea"])
def test_with_a_modifier_it_is_the_gms_own_effect(table, name):
    in_a_fight(table, "stun=3")
    table(f'/effect add target:Sam name:"{name}" modifier:-2 duration:2')
    assert ([each.id for each in sam(table).effects], pool(table, "pistols")) == (["custom"], 7 - 1 - 2)


def test_nitro_takes_a_round_and_then_hides_pain(table):
    in_a_fight(table, "physical=6")
    table("/effect add target:Sam name:nitro")
    table.end_round()
    assert pool(table, "pistols") == 5
    table.end_round()
    assert pool(table, "pistols") == 7


def test_cram_takes_ten_minutes_and_lasts_twelve_less_body_hours(table):
    in_a_fight(table)
    assert "Cram taking hold (10 min)" in table("/effect add target:Sam name:cram").text
    table('/combat set name:Sam stats:"pending=cram-onset/1"')
    assert "9 hours" in table.end_round().text


@pytest.mark.parametrize(("second", "stun"), [("jazz", 16), ("cram", 12), ("psyche", 0)])
def test_an_overdose_needs_a_shared_effect(table, second, stun):
    in_a_fight(table, "stun-boxes=20")
    table("/effect add target:Sam name:jazz")
    line = table(f"/effect add target:Sam name:{second}")
    assert sam(table).stun == stun - sum(roll["hits"] for roll in line.rolls_of("resist"))
    assert sam(table).rating("reaction") == 5


def test_a_high_is_carried_out_of_the_fight_and_into_the_next_until_rest_ends_it(table):
    saved(table)
    table("/combat start\n@alice /combat join\n/combat next")
    table("dice 1 | 1 1\n@alice /effect add target:Ghost name:kamikaze")
    table("/combat end\n/combat start\n@alice /combat join")
    assert sam(table).rating("strength") == 5
    table("/combat end")
    assert "Kamikaze crash" in table("/party rest time:1h").text
    table("/combat start\n@alice /combat join")
    assert (sam(table).stun, sam(table).effects) == (6, ())


def test_a_long_rest_heals_the_crash_that_comes_in_it(table):
    saved(table)
    table("@alice /effect add target:Ghost name:cram")
    assert "6 Stun from the Cram crash" in table("/party rest time:2d").text
    assert sheet(table, "Ghost").stun == 0


@pytest.mark.parametrize(
    ("dice", "patch", "is_dying"),
    [
        ("dice 6 6 6 2 2 2", "trauma patch", False),
        ("dice 6 6 2 2 2 2", "trauma patch", True),
        ("", "wireless trauma patch", False),
    ],
)
def test_trauma_patches(table, dice, patch, is_dying):
    in_a_fight(table)
    table("/damage target:Sam amount:11P")
    table(f'{dice}\n/act as:Mark action:"take drug" value:"{patch}" target:Sam force:true')
    assert sam(table).has("dying") == is_dying


def test_a_carried_drug_is_one_pick_in_the_panel(table):
    in_a_fight(table, "drugs=jazz")
    table("@alice press Actions\n@alice press Other actions\n@alice choose Take Jazz")
    assert (sam(table).initiative_dice, sam(table).budget.simple) == (3, 1)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("@alice /effect add target:Mark name:jazz", "GM"),
        ('/effect add target:Sam name:"stim patch 9"', "from 1 to 6"),
        ('/effect add target:Sam name:"stim patch 3"', "no Stun"),
        ('/effect add target:Sam name:"trauma patch"', "dying"),
        ('@alice /act action:"take drug" value:jazz target:Mark', "hold still"),
        ('/combat set name:Sam stats:"pending=jazz"', "rounds that are left"),
    ],
)
def test_refusals(table, line, reason):
    in_a_fight(table)
    assert reason in table.refused(line)
