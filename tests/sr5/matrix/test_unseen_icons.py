"""Hosts and hackers that the players cannot see."""

import pytest

from tests.support.matrix import faces, give, hack


@pytest.fixture
def site(run):
    run("""
        /combat add name:Archive stats:"kind=host rating=2 ic=probe,killer,acid alerted" unseen:true
        /combat add name:Cam stats:"kind=device master=Archive" unseen:true
        /combat set name:Cam stats:unseen=no
    """)
    return run


def unseen(table):
    return [each.name for each in table.state.encounter.unseen.values()]


def test_an_unseen_host_launches_one_ic_a_round_up_to_its_rating(site):
    for expected in (["Probe IC"], ["Probe IC", "Killer IC"], ["Probe IC", "Killer IC"]):
        site.end_round()
        assert unseen(site) == ["Archive", *expected]
    assert not any("IC" in site(f"@alice /combat {each}").text for each in ("status", "log"))


def test_a_player_who_ends_the_round_hears_nothing_of_it(site):
    site("/combat remove name:Spy")
    give(site, "Dex", "score=5")
    site("/combat next")
    line = site("@alice /combat next")
    assert "Killer IC" in unseen(site) and "Killer" not in line.text and "Archive" not in line.text


@pytest.mark.parametrize(
    "showing",
    [
        "/combat set name:Archive stats:unseen=no",
        "/combat set name:Probe stats:unseen=no",
        "@alice /matrix action:brute force target:Cam",
        "/matrix as:Probe action:matrix perception",
    ],
)
def test_a_host_and_its_ic_are_shown_together(site, showing):
    site.end_round()
    site.end_round()
    site(showing)
    assert unseen(site) == []
    assert not any(each.unseen for each in site.state.encounter.combatants.values())
    assert site.combatant("Killer IC").initiative.rolled


def test_its_ic_is_removed_with_it(site):
    site.end_round()
    site("/combat remove name:Archive")
    assert unseen(site) == []


def test_it_is_shown_to_launch_at_an_intruder(run):
    run('/combat add name:Archive stats:"kind=host rating=2 ic=probe alerted"')
    give(run, "Dex", "host=Archive")
    give(run, "Archive", "unseen")
    assert "Archive launches Probe IC" in run.end_round().text and unseen(run) == []


def test_convergence_inside_it_gives_it_three_marks(run):
    run('/combat add name:Archive stats:"kind=host rating=2 ic=probe"')
    give(run, "Dex", "host=Archive overwatch=39")
    give(run, "Archive", "unseen")
    line = hack(run, "action:hack on the fly target:Door", (2, 12), (1, 6))
    assert (line.of("Archive")["marks"], line.of("Dex")["matrix"]) == ({"Dex": 3}, 0)


def test_an_unseen_hacker_who_brings_a_host_into_sight_is_shown_with_it(site):
    give(site, "Spy", "unseen")
    line = site(f"{faces((3, 8), (0, 2 + 5))}\n/matrix as:Spy action:hack on the fly target:Cam")
    assert line.of("Spy")["marks"] == {"Cam": 1, "Archive": 1} and unseen(site) == []


def test_a_reboot_clears_an_unseen_hackers_marks(run):
    give(run, "Spy", "marks=Dex/2,Door/1")
    give(run, "Spy", "unseen")
    assert "Spy" not in hack(run, "action:reboot device").text
    assert give(run, "Spy", "unseen=no").of("Spy")["marks"] == {"Door": 1}


def test_an_unseen_jammers_hits_are_noise(run):
    give(run, "Spy", "unseen")
    run(f"{faces((3, 4 + 4))}\n/matrix as:Spy action:jam signals")
    line = hack(run, "action:hack on the fly target:Door", (1, 12 - 3), (0, 6))
    assert "Spy" not in line.text and unseen(run) == ["Spy"]


def test_an_unseen_spider_finds_a_silent_decker_without_being_shown(run):
    """Computer 4 + Intuition 3 v Logic 6 + Sleaze 5."""
    give(run, "Dex", "silent")
    give(run, "Spy", "unseen")
    mark = "/matrix as:Spy action:hack on the fly target:Dex"
    run.refused(mark)
    run(f"{faces((2, 7), (1, 11))}\n/matrix as:Spy action:matrix perception")
    assert unseen(run) == ["Spy"]
    run(mark.replace("/matrix", "/odds"))
    hack(run, "action:reboot device")
    assert "not spotted" in run.refused(mark)
