"""Each type of IC against one decker. The numbers are from the rules."""

import pytest

from tests.support.matrix import DECKER, faces, give, hack
from tests.support.taps import Screen

# The decker's. The host's rating is 4, and its Attack 6.
WIL, LOG, INT, A, S, D, F, DR = 4, 6, 5, 6, 5, 3, 4, 2


def launch(table, ic, decker="", marks=0):
    """Its turn card."""
    table(f"""
        /combat start
        /combat add name:Dex player:@alice stats:"{DECKER} interface=hot"
        /defend as:Dex order:plain
        /combat add name:Host stats:"kind=host device-rating=4 attack=6 ic={ic} alerted marks=Dex/{marks}"
        /combat set name:Dex stats:"host=Host {decker}"
        dice 1 1 1 1 | 6 6 6 6
    """)
    return Screen.after(table, "/combat next")


def strike(table, defense, *later):
    """3 hits against 1."""
    return table(f"{faces((3, 8), (1, defense), *later)}\n/matrix action:attack")


def test_the_black_ic_and_convergence_examples(table):
    launch(table, "black", "overwatch=38", marks=1)
    table("dice 6 6 5 5 4 3 2 1 | 6 5 5 4 4 3 3 2 1 | 6 5 5 3 2 1 | 6 5 4 4 3 2 2 1")
    dex = table("/matrix action:attack as:Black").of("Dex")
    assert (dex["matrix"], dex["matrix-boxes"], dex["physical"]) == (6, 9, 4)
    assert "link-locked" in dex["effects"]
    assert "jack out" in table.refused("@alice /matrix action:exit host")

    table("/combat remove name:Black")
    hack(table, "action:exit host")
    table(f"{faces((3, 12 + 2 - 1), (2, 4 + 7))} | 6 5 4 3 2 1 | 5 4 3 2 | 1 1 1")
    line = table("@alice /matrix action:hack on the fly target:Host")
    assert (line.of("Dex")["matrix"], line.of("Dex")["physical"]) == (9, 4 + 5)
    assert {"bricked", "dumpshock"} <= set(line.of("Dex")["effects"])


@pytest.mark.parametrize(
    ("ic", "key", "rating"),
    [
        ("acid", "firewall", F),
        ("binder", "data-processing", D),
        ("jammer", "attack", A),
        ("marker", "sleaze", S),
    ],
)
def test_four_types_wear_an_attribute_down_until_a_reboot(table, ic, key, rating):
    launch(table, ic)
    for left in range(rating, 0, -1):
        dex = strike(table, WIL + left).of("Dex")
        assert (dex[key], dex["matrix"]) == (left - 1, 0)
    assert strike(table, WIL, (0, DR + (0 if ic == "acid" else F))).of("Dex")["matrix"] == 2
    assert hack(table, "action:jack out").of("Dex")[key] == rating


@pytest.mark.parametrize(
    ("ic", "defense", "physical", "stun", "locked"),
    [
        ("killer", INT + F, 0, 0, False),
        ("sparky", INT + F, 5, 0, False),
        ("black", INT + F, 5, 0, True),
        ("blaster", LOG + F, 0, 5, True),
    ],
)
def test_four_types_deal_damage(table, ic, defense, physical, stun, locked):
    launch(table, ic, marks=1)
    biofeedback = [(2, WIL + F)] if physical or stun else []
    dex = strike(table, defense, (3, DR + F), *biofeedback).of("Dex")
    assert (dex["matrix"], dex["physical"], dex["stun"]) == (6 + 2 + 2 - 3, physical, stun)
    assert ("link-locked" in dex["effects"]) is locked


@pytest.mark.parametrize(("marks", "left"), [(0, 2), (1, 1)])
def test_crash_needs_a_mark(table, marks, left):
    launch(table, "crash", "programs=hammer,edit", marks)
    assert len(strike(table, INT + F).of("Dex")["programs"]) == left


def test_probe_marks_for_its_host(table):
    launch(table, "probe", marks=1)
    line = strike(table, INT + F)
    assert line.of("Host")["marks"] == line.of("Probe IC")["marks"] == {"Dex": 2}
    line = hack(table, "action:erase mark", (3, 4 + LOG + 2), (1, 4 + 7))
    assert line.of("Host")["marks"] == line.of("Probe IC")["marks"] == {"Dex": 1}


def test_scramble_reboots_with_three_marks(table):
    launch(table, "scramble", marks=2)
    assert strike(table, WIL + F).of("Dex")["host"] == "Host"
    give(table, "Scramble", "marks=3")
    dex = strike(table, WIL + F, (2, WIL + F), (0, 3)).of("Dex")
    assert (dex["host"], dex["physical"], dex["marked-by"]) == (None, 6 - 2, {})


def test_tar_baby_locks_and_then_marks(table):
    launch(table, "tar baby")
    dex = strike(table, LOG + F).of("Dex")
    assert ("link-locked" in dex["effects"], dex["marked-by"]) == (True, {})
    assert strike(table, LOG + F).of("Dex")["marked-by"] == {"Host": 1}
    assert "link-locked" not in give(table, "Tar", "matrix=10").of("Dex")["effects"]


@pytest.mark.parametrize(("marks", "found"), [(1, False), (2, True)])
def test_track_needs_two_marks(table, marks, found):
    launch(table, "track", marks=marks)
    assert ("learns where Dex is" in strike(table, WIL + S).text) is found


def test_patrol_only_looks_and_the_host_shares_what_it_sees(table):
    card = launch(table, "patrol", "silent")
    give(table, "Host", "alerted=no")
    table('/combat add name:Probe stats:"kind=ic ic=probe"')
    assert "not spotted" in table.refused("/matrix as:Probe action:attack")
    assert "only attacks and looks" in table.refused("/matrix action:data spike target:Dex")
    table(faces((1, 8), (3, LOG + S)))
    assert card.press("Scan Dex").line.of("Patrol IC")["matrix"] == 0
    line = table(f"{faces((3, 8), (1, LOG + S))}\n/matrix as:Patrol action:matrix perception target:Dex")
    assert (line.of("Host")["alerted"], line.of("Dex")["matrix"]) == (True, 0)
    assert table(f"{faces((3, 8), (1, INT + F))}\n/matrix as:Probe action:attack").of("Dex")["marked-by"]


def test_ic_pays_for_a_failure_and_has_no_overwatch_score(table):
    launch(table, "killer")
    line = table(f"{faces((1, 8), (4, INT + F))}\n/matrix action:killer")
    assert (
        line.of("Killer IC")["matrix"],
        line.of("Killer IC")["overwatch"],
        line.roll("attack")["limit"],
    ) == (3, 0, 6)


def test_late_edge_on_the_defense_takes_a_shared_mark_back(table):
    launch(table, "probe")
    assert strike(table, INT + F).of("Host")["marks"] == {"Dex": 1}
    line = table(f"{faces((2, INT + F - 1))}\n@alice press Second Chance")
    assert line.of("Host")["marks"] == line.of("Probe IC")["marks"] == {}


def test_the_most_marked_intruder_is_on_the_button_and_the_rest_in_a_menu(table):
    launch(table, "probe", "score=1")
    table(f'/combat add name:Zed player:@bob stats:"{DECKER} host=Host score=2"\n/defend as:Zed order:plain')
    give(table, "Host", "marks=Zed/2")
    table("/combat next\n/combat next")
    card = Screen.after(table, "/combat next")
    assert card.labels[0] == "Attack Zed"
    table(faces((3, 8), (1, INT + F)))
    assert card.pick("Someone else", "Dex").line.of("Host")["marks"] == {"Zed": 2, "Dex": 1}


def test_one_tap_runs_it_once(table):
    card = launch(table, "probe")
    table(faces((3, 8), (1, INT + F)))
    assert card.press("Attack Dex").line.of("Dex")["marked-by"] == {"Host": 1}
    assert not table.attempt("press Attack Dex")["ok"]


def test_one_tap_is_its_whole_turn(table):
    card = launch(table, "probe")
    table(faces((3, 8), (1, INT + F)))
    assert card.press("Attack Dex").line["turn"]["actor"] == "Dex"


def test_its_turn_ends_once_the_decker_has_answered_and_edge_still_helps(table):
    launch(table, "killer")
    table("/defend as:Dex order:ask")
    table(faces((3, 8), (1, INT + F), (0, DR + F)))
    assert table("press Attack Dex")["turn"]["actor"] == "Killer IC"
    line = table("@alice press Defend")
    assert (line["turn"]["actor"], line.of("Dex")["matrix"]) == ("Dex", 6 + 2)
    line = table(f"{faces((3, DR + F))}\n@alice press Second Chance: soak")
    assert (line["turn"]["actor"], line.of("Dex")["matrix"]) == ("Dex", 6 + 2 - 3)


def test_a_typed_attack_ends_no_turn(table):
    launch(table, "probe")
    assert strike(table, INT + F)["turn"]["actor"] == "Probe IC"


@pytest.mark.parametrize(("edge", "round_after"), [(3, 1), (0, 2)])
def test_the_round_waits_for_edge_on_a_soak(table, edge, round_after):
    card = launch(table, "killer", f"edge={edge}")
    give(table, "Killer", "score=5")
    give(table, "Dex", "score=0")
    table(faces((3, 8), (1, INT + F), (0, DR + F)))
    line = card.press("Attack Dex").line
    assert (line["turn"]["number"], "can no longer spend Edge" in line.text) == (round_after, bool(edge))


def test_ic_looks_for_a_silent_intruder_by_a_tap(table):
    card = launch(table, "killer", "silent")
    table(faces((3, 8), (1, LOG + S)))
    assert "spots Dex" in card.press("Look for intruders").line.text


def test_ic_does_not_follow_out_of_its_host(table):
    launch(table, "killer")
    hack(table, "action:exit host")
    assert "No intruder" in table.refused("/matrix action:attack")
    assert "stays in its host" in table.refused("/matrix action:attack target:Dex")


def test_ic_needs_no_host_if_it_has_a_rating(table):
    table(f"""
        /combat start
        /combat add name:Dex player:@alice stats:"{DECKER}"
        /defend as:Dex order:plain
        /combat add name:Killer stats:"kind=ic device-rating=4 attack=6 marks=1"
    """)
    line = table(f"{faces((3, 8), (1, INT + F), (3, DR + F))}\n/matrix action:attack as:Killer")
    assert line.of("Dex")["matrix"] == 6 + 2 + 2 - 3
