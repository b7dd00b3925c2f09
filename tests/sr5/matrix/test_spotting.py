"""Spotting from afar, tracing and snooping. The numbers are from the rules."""

import pytest

from tests.support.matrix import faces, give, hack

SPIKE = "action:data spike target:Door"
LOOK = "action:matrix perception"


def test_an_icon_within_100_metres_is_spotted_at_once(run):
    run("/combat scene range:100")
    hack(run, SPIKE, (0, 11), (0, 6))


@pytest.mark.parametrize("target", ["", "target:Door"])
def test_a_farther_one_takes_one_hit_and_does_not_defend(run, target):
    """Computer 4 + Intuition 5, less 1 noise."""
    run("/combat scene range:101")
    assert "over 100 m away" in run.refused(f"@alice /matrix {SPIKE}")
    run.refused(f"@alice /matrix {SPIKE} range:101")
    hack(run, f"{LOOK} {target}", (0, 8))
    run.refused(f"@alice /matrix {SPIKE}")
    assert not hack(run, f"{LOOK} {target}", (1, 8)).rolls_of("defense")
    hack(run, SPIKE, (0, 10), (0, 6))
    hack(run, "action:reboot device")
    run.refused(f"@alice /matrix {SPIKE}")


@pytest.mark.parametrize("how", ["marks=Door/1", "host=Archive"])
def test_a_mark_or_a_shared_host_spots_at_any_distance(run, how):
    run('/combat add name:Archive stats:"kind=host rating=1"\n/combat scene range:5000')
    give(run, "Door", "master=Archive")
    hack(run, "action:hack on the fly target:Archive", (0, 12 - 3), (0, 1 + 4))
    give(run, "Dex", how)
    assert hack(run, SPIKE).rolls_of("defense")


def test_saying_how_far_an_icon_is_does_not_lose_it(run):
    hack(run, f"{SPIKE} range:400", (0, 10), (0, 6))
    hack(run, SPIKE, (0, 10), (0, 6))


def test_a_far_icon_that_was_found_can_still_hide(run):
    run("/combat scene range:400")
    hack(run, LOOK, (1, 8))
    give(run, "Spy", "silent")
    assert "running silent" in run.refused("@alice /matrix action:data spike target:Spy")


def test_a_trace_gives_the_distance(run):
    give(run, "Dex", "marks=Spy/2")
    line = hack(run, "action:trace target:Spy range:2km", (2, 9 - 3), (1, 2 + 4))
    assert "where Spy is: 2,000 m away" in line.text


@pytest.fixture
def lurking(run):
    """Spy is unseen, and their agent is not."""
    give(run, "Spy", "agent=3")
    give(run, "Spy", "unseen")
    give(run, "Dex", "marks=Agent/2")
    return run


def test_a_trace_of_an_agent_shows_its_unseen_decker(lurking):
    line = hack(lurking, "action:trace target:Agent", (2, 9), (1, 3 + 4))
    assert "traces Agent to Spy" in line.text and not lurking.state.encounter.unseen


def test_a_failed_trace_shows_nobody_until_edge_turns_it(lurking):
    assert "Spy" not in lurking("@alice /odds action:trace icon target:Agent").text
    assert "Spy" not in hack(lurking, "action:trace target:Agent", (1, 9), (1, 3 + 4)).text
    assert lurking.state.encounter.unseen
    line = lurking(f"{faces((2, 8))}\n@alice /edge use:second chance")
    assert "traces Agent to Spy" in line.text and not lurking.state.encounter.unseen


def test_a_snoop_reads_messages_while_the_mark_lasts(run):
    send = "/matrix as:Spy action:send message value:Help"
    give(run, "Dex", "marks=Spy/1")
    assert "snooping" not in run(send).text
    hack(run, "action:snoop target:Spy", (2, 3 + 5), (1, 4 + 6))
    assert "Snooping on: Spy" in run("@alice /combat status").text
    assert "Dex is snooping" in run(send).text
    run("/matrix as:Spy action:reboot device")
    give(run, "Dex", "marks=Spy/1")
    assert "snooping" not in run(send).text


def test_nobody_is_told_that_an_npc_overhears_them(run):
    give(run, "Spy", "marks=Dex/1")
    run(f"{faces((2, 4 + 3), (1, 6 + 4))}\n/matrix as:Spy action:snoop target:Dex")
    assert "Spy" not in hack(run, "action:send message value:Go").text
    assert "Spy is snooping" in run("press Details").text
    assert "Spy is snooping" not in run("@alice press Details").text


def test_one_pick_looks_for_every_icon_that_is_not_spotted(run):
    run("/combat scene range:400")
    give(run, "Dex", "score=30")
    run("/combat next")
    line = run(f"{faces((2, 8))}\n@alice choose All that are not spotted")
    assert "1 fact about Door" in line.text and "1 fact about Spy" in line.text


def test_a_trace_of_a_sprite_or_a_jumped_in_drone_leads_to_its_user(run):
    run(f"""
        /combat add name:Echo stats:"resonance=4 compiling=5"
        {faces((3, 9), (0, 2), (2, 7))}
        /matrix as:Echo action:compile value:"fault, Zap" level:2
        /combat add name:Rig stats:"control-rig=1"
        /combat add name:Fly template:roto-drone stats:owner=Rig
        /matrix as:Rig action:jump into device target:Fly
    """)
    give(run, "Dex", "marks=Zap/2,Fly/2")
    assert "traces Zap to Echo" in hack(run, "action:trace target:Zap", (1, 9), (0, 2 + 2)).text
    assert "traces Fly to Rig" in hack(run, "action:trace target:Fly", (1, 9), (0, 3)).text
