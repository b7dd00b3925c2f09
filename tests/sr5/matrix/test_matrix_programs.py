"""Each program, with its numbers typed from the rules."""

import pytest

from tests.support.matrix import faces, give, hack


@pytest.mark.parametrize(
    ("program", "action", "dice", "limit"),
    [
        ("decryption", "crash program", 11, 6 + 1),
        ("stealth", "snoop", 8, 5 + 1),
        ("toolbox", "trace", 9, 3 + 1),
        ("exploit", "hack", 12, 5 + 2),
        ("exploit", "snoop", 8, 5),
        ("edit", "edit", 10, 3 + 2),
        ("track", "trace", 9, 3 + 2),
    ],
)
def test_programs_that_raise_a_limit(run, program, action, dice, limit):
    give(run, "Dex", f"programs={program} marks=Door/2")
    assert hack(run, f'action:"{action}" target:Door', (dice, dice)).rolls[0]["hits"] == limit


def spike(run, *rolls):
    """Spy, with Attack 3 and 2 marks, gets 1 net hit: DV 8."""
    give(run, "Spy", "marks=Dex/2")
    return run(f"{faces((1, 8), *rolls)}\n/matrix as:Spy action:spike target:Dex").of("Dex")


@pytest.mark.parametrize(
    ("program", "defense", "soak", "boxes"),
    [
        ("edit", 9, 6, 8 - 3),
        ("encryption", 10, 7, 8 - 3),
        ("armor", 9, 8, 8 - 3),
        ("shell", 9, 7, 8 - 3),
        ("guard", 9, 6, 8 - 2 - 3),
        ("virtual machine", 9, 6, 8 - 3 + 1),
    ],
)
def test_programs_of_the_defender(run, program, defense, soak, boxes):
    give(run, "Dex", f"programs={program}")
    assert spike(run, (0, defense), (3, soak))["matrix"] == boxes


@pytest.mark.parametrize("program", ["hammer", "mugger"])
def test_programs_that_add_damage(run, program):
    give(run, "Spy", f"programs={program}")
    assert spike(run, (0, 9), (3, 6))["matrix"] == 8 + 2 - 3


@pytest.mark.parametrize(
    ("theirs", "ours", "soak", "resist", "track"),
    [
        ("biofeedback", "interface=hot", 6, 8, "physical"),
        ("biofeedback", "interface=cold", 6, 8, "stun"),
        ("blackout", "interface=hot", 6, 8, "stun"),
        ("biofeedback", "interface=hot programs=biofeedback filter", 6, 10, "physical"),
        ("biofeedback", "interface=hot programs=shell", 7, 9, "physical"),
    ],
)
def test_the_boxes_dealt_come_again_as_biofeedback(run, theirs, ours, soak, resist, track):
    give(run, "Spy", f"programs={theirs}")
    give(run, "Dex", ours)
    dex = spike(run, (0, 9), (3, soak), (1, resist))
    assert (dex["matrix"], dex[track], dex["physical"] + dex["stun"]) == (5, 4, 4)


def test_biofeedback_does_not_reach_someone_in_ar(run):
    give(run, "Spy", "programs=biofeedback")
    dex = spike(run, (0, 9), (3, 6))
    assert dex["physical"] == dex["stun"] == 0


def test_lockdown_locks_only_with_damage(run):
    give(run, "Spy", "programs=lockdown")
    line = run(f"{faces((1, 8), (0, 9), (4, 6))}\n/matrix as:Spy action:spike target:Dex")
    assert line.of("Dex")["effects"] == []
    assert spike(run, (0, 9), (3, 6))["effects"] == ["link-locked"]


def test_fork_is_one_roll_against_two(run):
    assert "Fork" in run.refused("@alice /matrix action:hack target:Door,Spy")
    give(run, "Dex", "programs=fork")
    dex = hack(run, "action:hack target:Door,Spy", (3, 12), (1, 6), (3, 9)).of("Dex")
    assert (dex["marks"], dex["marked-by"], dex["overwatch"]) == ({"Door": 1}, {"Spy": 1}, 4)


@pytest.mark.parametrize(("noise", "dice"), [(3, 11), (1, 12)])
def test_signal_scrub_takes_two_off_the_noise(run, noise, dice):
    give(run, "Dex", f"programs=signal scrub noise={noise}")
    assert len(hack(run, "action:hack target:Door").roll("attack")["faces"]) == dice


def test_sneak_adds_two_dice_against_a_trace(run):
    give(run, "Spy", "programs=sneak")
    give(run, "Dex", "marks=Spy/2")
    assert len(hack(run, "action:trace target:Spy").roll("defense")["faces"]) == 2 + 4 + 2


def test_demolition_adds_to_a_bomb_and_defuse_to_its_soak(run):
    give(run, "Dex", "programs=demolition,defuse marks=Door/1")
    line = hack(run, 'action:"set data bomb" target:Door value:Logs', (1, 8), (0, 6))
    assert line.of("Door")["files"] == ["Logs (data bomb 2)"]
    line = run(f"{faces((0, 7), (0, 4))} | 3 3\n@alice /matrix action:disarm target:Door")
    assert len(line.roll("soak")["faces"]) == 2 + 4 + 4


def test_baby_monitor_tells_only_its_user(run):
    give(run, "Dex", "programs=baby monitor overwatch=31")
    assert "Score 33" in hack(run, "action:hack target:Door", (3, 12), (2, 6)).text
    assert "Score 33" in run("@alice /combat status name:Dex").text
    assert "33" not in run("@bob /combat status name:Dex").text
