"""Chokes, and several targets on one roll."""

import pytest

from tests.support.gunfight import firefight


def with_choke(table, choke):
    firefight(table, ghost="Enfield AS-7", count=7)
    table(f"""
        /weapon set as:Ghost name:Enfield stats:"loaded=flechette choke={choke} laser=no"
        /combat set name:G stats:"body=20 armor=0"
    """)


@pytest.mark.parametrize(
    ("choke", "metres", "dice", "dv", "accuracy", "defense", "spread", "targets"),
    [
        ("medium", 15, 0, -1, 0, -3, 2, 2),
        ("medium", 16, -1, -3, 0, -3, 4, 3),
        ("medium", 45, -3, -5, -1, -3, 6, 4),
        ("medium", 46, -6, -7, -1, -3, 8, 6),
        ("wide", 15, 0, -3, 0, -5, 3, 2),
        ("wide", 30, -1, -5, 0, -5, 6, 3),
        ("wide", 31, -3, -7, -1, -5, 9, 4),
        ("wide", 60, -6, -9, -1, -5, 12, 6),
    ],
)
def test_each_row_of_the_choke_tables(table, choke, metres, dice, dv, accuracy, defense, spread, targets):
    with_choke(table, choke)
    names = [f"G{number}" for number in range(1, targets + 2)]
    too_many = table.refused(f"@alice /attack target:{','.join(names)} range:{metres}")
    assert f"covers {targets} targets" in too_many
    fired = table(f"""
        dice 6 {"| 2 | 2 " * targets}
        @alice /attack target:{",".join(names[:-1])} range:{metres}
    """)
    assert (fired.roll("attack")["pool"], fired.roll("attack")["limit"]) == (12 + dice, 5 + accuracy)
    assert [roll["pool"] for roll in fired.rolls_of("defense")] == [7 + defense] * targets
    # 13P, 2 for flechette and 1 net hit.
    assert [fired.of(name)["physical"] for name in names] == [16 + dv] * targets + [0]
    assert fired.of("Ghost")["rounds"] == 9 and f"{spread} m" in fired.text


@pytest.mark.parametrize("band", ["short", "medium", "long", "extreme"])
def test_a_narrow_choke_costs_the_target_a_die_at_every_range(table, band):
    with_choke(table, "narrow")
    fired = table(f"dice 6 | 2 | 2\n@alice /attack target:G1 range:{band}")
    assert fired.roll("defense")["pool"] == 6 and fired.of("G1")["physical"] == 16


def test_a_narrow_choke_has_no_spread_so_two_targets_split_the_pool(table):
    with_choke(table, "narrow")
    assert [roll["pool"] for roll in table("@alice /attack target:G1,G2").rolls_of("attack")] == [6, 6]


def test_slugs_ignore_the_choke_and_reach_farther(table):
    with_choke(table, "wide")
    assert "extreme range" in table.refused("@alice /attack target:G1 range:61")
    fired = table("@alice /reload ammo:regular\ndice 6 | 2 | 2\n@alice /attack target:G1 range:61")
    assert fired.roll("defense")["pool"] == 7 and fired.of("G1")["physical"] == 14


@pytest.mark.parametrize("choke", ["medium", "wide"])
def test_no_shot_is_called_until_the_choke_is_narrow(table, choke):
    with_choke(table, choke)
    assert "choke" in table.refused("@alice /calledshot target:G1 shot:vitals")
    table("@alice /act action:change choke value:narrow")
    assert table("@alice /calledshot target:G1 shot:vitals").roll("attack")["pool"] == 12 - 4


@pytest.mark.parametrize(("smartlink", "simple"), [(0, True), (1, False)])
def test_changing_the_choke_is_simple_or_with_a_smartlink_free(table, smartlink, simple):
    with_choke(table, "narrow")
    changed = table(f"""
        /combat set name:Ghost stats:"smartlink={smartlink} recoil=2"
        /weapon set as:Ghost name:Enfield stats:"smartgun=yes"
        @alice /act action:change choke value:wide
    """)
    assert (changed.of("Ghost")["recoil"] == 0) == simple
    fired = table("dice 6\n@alice /attack target:G1 action:semi-auto burst")
    assert ("past two Simple Actions" in fired.text) == simple
    assert fired.roll("defense")["modifiers"]["wide choke"] == -5


def test_only_a_shotgun_has_a_choke(table):
    firefight(table)
    assert "shotgun" in table.refused("@alice /act action:change choke value:wide")


@pytest.mark.parametrize("targets", ["G1,Tank", "Tank,G1"])
def test_a_spread_over_different_ranges_takes_the_farthest(table, targets):
    with_choke(table, "wide")
    table("dice 2\n@alice /attack target:Tank range:50\n@alice /act action:steady")
    fired = table(f"dice 6 | 2 | 2\n@alice /attack target:{targets}")
    assert (fired.roll("attack")["pool"], fired.of("G1")["physical"]) == (12 - 6, 16 - 9)
    assert "Tank's counts: 50 m" in fired.text
