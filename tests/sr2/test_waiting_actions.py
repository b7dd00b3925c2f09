"""Someone who drops while their action waits for an answer, or loses what it rests on."""

import pytest

from tests.support.dojo import play


@pytest.mark.parametrize(("weapon", "lands"), [("Katana", False), ("Ares Predator", True)])
def test_a_blow_needs_its_attacker_and_a_bullet_does_not(table, weapon, lands):
    table(f"""
        /combat start rules:sr2
        /combat add name:Ann stats:"firearms=4 armed-combat=4" weapons:"{weapon}"
        /combat add name:Bob stats:"unarmed-combat=2" player:@bob
        /combat next
    """)
    play(table, "/attack as:Ann target:Bob", 4)
    table("/damage target:Ann amount:D")
    line = play(table, "@bob press Defend", 0, 0)
    assert (line.of("Bob")["physical"] > 0, "never lands" in line.text) == (lands, not lands)


def test_a_force_needs_its_driver(chase):
    table = chase(fox="control-pool=2", fox_player="alice")
    table("dice 6 6 | 6\n/chase maneuver as:Cop maneuver:force\n/chase add name:Two side:pursuer")
    lines = [table("/chase set name:Cop stats:physical=10"), table.attempt("@alice press Do not counter")]
    assert not any("rams" in line.text for line in lines)


def test_a_pass_is_not_blocked_by_a_driver_who_has_dropped(chase):
    table = chase(fox="control-pool=2", fox_player="alice")
    table("dice 6\n/chase maneuver as:Cop maneuver:pass\n/chase set name:Fox stats:physical=10")
    assert "Cop passes Fox" in table("dice 6 6 6\n@alice press Block").text


def test_a_pass_needs_its_driver(chase):
    table = chase(cop="control-pool=2", cop_player="bob")
    table("/chase set name:Cop stats:in-front\ndice 6 6\n/chase maneuver as:Fox maneuver:pass")
    table("/chase set name:Fox stats:physical=10")
    assert "called off" in table("dice 2\n@bob press Block").text


@pytest.mark.parametrize(
    ("change", "lost"), [("add name:Shotgun", True), ("set name:Heavy stats:rounds=3", False)]
)
def test_aim_needs_the_weapon_that_was_aimed(table, change, lost):
    table("""
        /combat start rules:sr2
        /combat add name:Ann stats:firearms=4 weapons:"Heavy Pistol"
        /combat next
        /act action:aim
    """)
    assert ("aim is lost" in table(f"/weapon {change}").text) == lost
    assert ("aiming" in table("/combat status").text) != lost
