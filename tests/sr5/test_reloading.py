"""The ten ways to reload, and spare clips."""

import pytest

from tests.support.gunfight import firefight


def holding(table, stats):
    firefight(table)
    table(f'/weapon add as:Ghost name:Gun stats:"class=heavy-pistol damage=8P modes=SA {stats}"')


def rounds(played):
    return played.of("Ghost")["rounds"]


@pytest.mark.parametrize(
    ("method", "ammo", "loaded", "cost"),
    [
        ("removable clip", "15(c)", 15, "2 Simple Actions"),
        ("speed loader", "8(cy)", 8, "1 Complex Action"),
        ("break action", "4(b)", 1 + 2, "1 Complex Action"),
        ("belt fed", "100(belt)", 100, "2 Complex Actions"),
        ("internal magazine", "12(m)", 1 + 6, "1 Complex Action"),
        ("muzzle loading", "4(ml)", 1 + 1, "1 Complex Action"),
        ("cylinder", "8(cy)", 1 + 6, "1 Complex Action"),
        ("drum", "24(d)", 24, "2 Complex Actions"),
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_each_row_that_loads_the_weapon(table, method, ammo, loaded, cost, named):
    holding(table, f"ammo={ammo} rounds=1")
    table('/combat set name:Ghost stats:"recoil=3"')
    played = table(
        f"@alice /reload method:{method}" if named or method == "speed loader" else "@alice /reload"
    )
    assert rounds(played) == loaded and cost in played.text and played.of("Ghost")["recoil"] == 0
    assert "past two Simple Actions" in table("@alice /act action:take cover").text


@pytest.mark.parametrize(
    ("method", "ammo"), [("fill clip", "15(c)"), ("fill belt/drum", "100(belt)"), ("fill belt/drum", "24(d)")]
)
def test_each_row_that_fills_a_spare_with_agility_rounds(table, method, ammo):
    holding(table, f"ammo={ammo} rounds=1")
    filled = table(f"@alice /reload method:{method} ammo:APDS")
    assert rounds(filled) == 1 and "1 Complex Action" in filled.text and "6 APDS" in filled.text
    swapped = table(f"@alice /reload method:{method} ammo:APDS\n@alice /reload ammo:APDS")
    assert (rounds(swapped), swapped.of("Ghost")["loaded"]) == (12, "apds")


def test_loading_by_hand_stops_at_capacity(table):
    holding(table, "ammo=6(cy) rounds=4")
    assert rounds(table("@alice /reload")) == 6
    assert "full already" in table.refused("@alice /reload")


def test_a_removed_clip_keeps_its_rounds_and_its_ammo(table):
    holding(table, "ammo=15(c) rounds=7 loaded=gel")
    assert rounds(table("@alice /reload ammo:APDS")) == 15
    assert table("dice 6 | 2 | 2\n@alice /attack target:G1").roll("soak")["pool"] == 4 + 9 - 4
    back = table("@alice /reload ammo:gel")
    assert (rounds(back), back.of("Ghost")["loaded"]) == (7, "gel")
    assert rounds(table("@alice /reload ammo:APDS")) == 14


def test_a_gun_with_two_feeds_changes_between_them(table):
    firefight(table, ghost="Enfield AS-7")
    assert rounds(table("@alice /reload method:drum")) == 24
    assert rounds(table("@alice /attack target:G1\n@alice /reload")) == 24
    assert rounds(table("@alice /reload method:clip")) == 10


def test_a_launcher_takes_only_its_own_kind_of_warhead_and_its_clips_keep_theirs(table):
    firefight(table, ghost="ArmTech MGL-12")
    table('/weapon set as:Ghost name:ArmTech stats:"rounds=5"')
    assert "Flash-Bang" in table.refused("@alice /reload ammo:fragmentation rocket")
    assert rounds(table("@alice /reload ammo:fragmentation")) == 12
    assert "DV 18P" in table("dice 6 6 6\n@alice /attack target:G1 range:30").text
    assert rounds(table("@alice /reload ammo:high explosive")) == 5
    assert "DV 16P" in table("dice 6 6 6\n@alice /attack target:G2").text


def test_a_group_reloads_those_who_need_it(table):
    firefight(table)
    table('/weapon set as:G2 name:AK stats:"rounds=3"')
    assert table("/reload as:G").of("G2")["rounds"] == 38
    assert "full already" in table.refused("/reload as:G")


def test_an_empty_gun_is_refused_and_its_card_offers_a_reload(table):
    holding(table, "ammo=15(c) rounds=1")
    assert table("dice 2\n@alice /attack target:G1").has_button("Reload")
    assert "/reload" in table.refused("@alice /attack target:G1")
    assert rounds(table("@alice press Reload")) == 15


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("method:speed loader", "Try Removable Clip or Fill Clip"),
        ("method:belt fed", "does not fit"),
        ("method:wishing", "no reload method"),
        ("ammo:custard", "no ammo type"),
        ("weapon:katana", "nothing to reload"),
        ("weapon:flash-bang ammo:frag", "nothing to reload"),
    ],
)
def test_a_bad_reload_is_refused_and_spends_nothing(table, options, reason):
    firefight(table, ghost="Katana, Flash-Bang, AK-97")
    table('/weapon set as:Ghost name:AK stats:"rounds=3"')
    assert reason in table.refused(f"@alice /reload {options}")


def test_ammo_counting_can_be_switched_off(table):
    holding(table, "ammo=15(c) rounds=0")
    fired = table("/combat settings name:ammo value:off\n@alice /attack target:G1 action:semi-auto burst")
    assert rounds(fired) == 0 and fired.of("Ghost")["recoil"] == 3
    assert rounds(table("@alice /suppress targets:G2 weapon:AK")) == 38


def test_action_counting_can_be_switched_off(table):
    holding(table, "ammo=100(belt) rounds=0")
    table("/combat settings name:actions value:off")
    assert "past two" not in table("@alice /reload").text + table("@alice /act action:take cover").text


def test_reloading_takes_a_hand(table):
    holding(table, "ammo=15(c) rounds=0")
    table("/effect add target:Ghost name:left useless arm\n@alice /reload")
    table("/effect add target:Ghost name:right useless arm")
    assert "a hand that can grip" in table.refused("@alice /reload ammo:apds")


@pytest.mark.parametrize(("ammo", "spent"), [("100(belt)", True), ("24(d)", True), ("15(c)", False)])
def test_a_belt_or_drum_takes_the_next_phase_too(table, ammo, spent):
    holding(table, f"ammo={ammo} rounds=0")
    table("/combat remove name:Tank\n/combat set name:G stats:score=1")
    assert "past two" not in table("@alice /reload").text
    table("/combat next\n/combat next\n/combat next\n/combat next")
    assert ("past two" in table("dice 2\n@alice /attack target:G1").text) == spent
    assert table("/combat next").turn["actor"] == "Ghost"
    assert "past two" not in table("dice 2\n@alice /attack target:G1").text
