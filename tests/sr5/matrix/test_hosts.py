"""Hosts, their launches, convergence inside one, and agents. The numbers are from the rules."""

import pytest

from tests.support.matrix import DECKER, SPIDER, faces, give, hack
from tests.support.taps import Screen

ATTRIBUTES = ("attack", "sleaze", "data-processing", "firewall")


@pytest.fixture
def site(table):
    table(f"""
        /combat start
        /combat add name:Dex player:@alice stats:"{DECKER}"
        /defend as:Dex order:plain
        /combat add name:Archive stats:"kind=host device-rating=4 ic=probe,tar baby,killer"
        /combat add name:Lock stats:"kind=device device-rating=2 master=Archive"
    """)
    return table


def running_ic(table):
    return [each.name for each in table.state.encounter.combatants.values() if each.kind == "ic"]


@pytest.mark.parametrize(
    ("given", "dealt"),
    [("", [4, 5, 6, 7]), ("attack=6", [6, 4, 5, 7]), ("firewall=4 sleaze=7", [5, 7, 6, 4])],
)
def test_a_host_deals_its_rating_to_three_more(site, given, dealt):
    host = site(f'/combat add name:New stats:"kind=host device-rating=4 {given}"').of("New")
    assert [host[key] for key in ATTRIBUTES] == dealt


def test_a_new_rating_reaches_the_attributes_and_the_ic(site):
    give(site, "Archive", "alerted")
    site.end_round()
    probe = give(site, "Archive", "device-rating=6").of("Probe IC")
    assert [probe[key] for key in ("device-rating", *ATTRIBUTES)] == [6, 6, 7, 8, 9]
    assert "Set them on Archive" in site.refused('/combat set name:Probe stats:"attack=2"')


@pytest.mark.parametrize(
    ("stats", "said"),
    [
        ("kind=host device-rating=13", "1 to 12"),
        ("kind=host ic=purple", "type of IC"),
        ("ic=black", "kind=host"),
        ("host=Lock", "not a host"),
        ("host=4", "device-rating=4"),
        ("kind=device host=Archive", "master"),
        ("kind=host physical=3", "cannot be damaged"),
        ("kind=ic ic=black,acid", "one type"),
        ("kind=agent", "agent=4"),
        ("agent=3", "runs on a deck"),
    ],
)
def test_a_line_that_cannot_be_is_refused(site, stats, said):
    assert said in site.refused(f'/combat add name:New stats:"{stats}"')


def test_entering_takes_a_mark(site):
    assert "needs 1 mark on Archive" in site.refused("@alice /matrix action:enter host")
    give(site, "Dex", "marks=Archive")
    assert hack(site, "action:enter host").of("Dex")["host"] == "Archive"
    assert hack(site, "action:enter/exit host").of("Dex")["host"] is None
    assert "in no host" in site.refused("@alice /matrix action:leave host")


def test_a_slave_has_the_hosts_defense_only_from_outside(site):
    give(site, "Dex", "noise=2")
    outside = hack(site, "action:hack on the fly target:Lock", (3, 12 - 2), (1, 4 + 7))
    assert outside.of("Dex")["marks"] == {"Lock": 1, "Archive": 1}
    hack(site, "action:enter host")
    inside = hack(site, "action:hack on the fly target:Lock", (3, 12), (1, 2 + 2))
    assert inside.of("Dex")["marks"]["Lock"] == 2
    assert not inside.of("Archive")["alerted"]


def test_another_grid_costs_nothing_inside(site):
    give(site, "Archive", "grid=Ares")
    hack(site, "action:hack on the fly target:Archive", (3, 12 - 2), (1, 11))
    hack(site, "action:enter host")
    assert (
        hack(site, "action:hack on the fly target:Archive", (3, 12), (1, 11)).of("Dex")["marks"]["Archive"]
        == 2
    )


@pytest.mark.parametrize("target", ["Archive", "Lock"])
def test_a_failed_sleaze_gives_the_host_a_mark_and_alerts_it(site, target):
    host = hack(site, f"action:hack on the fly target:{target}", (1, 12), (2, 11)).of("Archive")
    assert (host["marks"], host["alerted"]) == ({"Dex": 1}, True)
    assert site.end_round().of("Probe IC")["marks"] == {"Dex": 1}


def test_a_quiet_host_launches_nothing_and_takes_no_turn(site):
    assert site.end_round().of("Archive")["score"] is None
    assert running_ic(site) == []
    assert "takes no turns" in site.refused("/matrix as:Archive action:data spike target:Dex")


def test_an_alerted_host_launches_one_a_round_up_to_its_rating(site):
    hack(site, "action:brute force target:Archive", (3, 11), (1, 11))
    give(site, "Archive", "device-rating=2")
    line = site("dice 1 | 1 2 3 4\n/combat next")
    assert (line.of("Probe IC")["score"], line.of("Probe IC")["matrix-boxes"]) == (2 * 2 + 10, 9)
    site.end_round()
    site.end_round()
    assert running_ic(site) == ["Probe IC", "Tar Baby IC"]


def test_destroyed_ic_is_launched_again(site):
    give(site, "Archive", "alerted")
    site.end_round()
    assert "enter host" in site.refused("@alice /matrix action:data spike target:Probe")
    give(site, "Dex", "host=Archive")
    assert (
        hack(site, "action:data spike target:Probe", (5, 11), (1, 4 + 7), (0, 4 + 7)).of("Probe IC")["status"]
        == "dead"
    )
    probe = site.end_round().of("Probe IC")
    assert (running_ic(site), probe["status"], probe["matrix"]) == (["Probe IC"], "up", 0)


def test_ic_added_by_its_name_alone_is_not_launched_a_second_time(site):
    site("/combat add name:Probe stats:kind=ic\n/combat add name:Killer stats:kind=ic")
    give(site, "Archive", "alerted")
    site.end_round()
    assert running_ic(site) == ["Probe", "Killer", "Tar Baby IC"]


def test_ic_leaves_with_its_host_even_in_its_own_turn(site):
    give(site, "Archive", "alerted")
    give(site, "Dex", "host=Archive")
    site("dice 1 | 6 6 6 6\n/combat next")
    line = site("/combat remove name:Archive")
    assert (running_ic(site), line.of("Dex")["host"]) == ([], None)
    assert site.state.encounter.actor == site.combatant("Dex").id


def test_convergence_inside_marks_and_the_rest_comes_on_leaving(site):
    give(site, "Dex", "host=Archive overwatch=38")
    line = hack(site, "action:hack on the fly target:Archive", (4, 12), (2, 11))
    assert (line.of("Archive")["marks"], line.of("Archive")["alerted"]) == ({"Dex": 3}, True)
    assert (line.of("Dex")["matrix"], line.of("Dex")["overwatch"]) == (0, 40)
    dex = hack(site, "action:exit host", (4, 2 + 4)).of("Dex")
    assert (dex["matrix"], dex["overwatch"], dex["marks"], dex["marked-by"]) == (12 - 4, 0, {}, {})


def test_convergence_inside_launches_one_ic_at_once(site):
    give(site, "Dex", "host=Archive overwatch=38")
    site("dice 6\n/combat next")
    line = hack(site, "action:hack on the fly target:Archive", (3, 12), (2, 11), (0, 4))
    assert (line.of("Probe IC")["score"], line.of("Probe IC")["marks"]) == (2 * 4 + 4 * 2, {"Dex": 3})
    site(f"{faces((1, 12 - 3))}\n@alice press Second Chance")
    assert running_ic(site) == ["Probe IC"]


@pytest.mark.parametrize(("listed", "launched"), [("", ["Probe IC"]), ("ic=none", [])])
def test_a_host_with_no_list_has_the_usual_ic(table, listed, launched):
    table(f'/combat start\n/combat add name:Dex\n/combat add name:H stats:"kind=host rating=3 {listed}"')
    table("/encounter save name:Site\n/combat end\n/combat start\n/encounter load name:Site")
    assert give(table, "H", "alerted").of("H")["device-rating"] == 3
    table.end_round()
    assert running_ic(table) == launched


def test_a_plain_rating_is_not_guessed_for_a_person(site):
    assert "professional-rating" in site.refused("/combat add name:G stats:rating=3")


def test_ic_may_be_given_the_numbers_that_its_host_has(site):
    line = site('/combat add name:B stats:"kind=ic ic=black host=Archive rating=4 attack=4"')
    assert (line.of("B")["host"], line.of("B")["firewall"]) == ("Archive", 7)


def test_a_bare_count_of_marks_on_a_slave_is_the_deckers(site):
    line = give(site, "Lock", "marks=2")
    assert line.of("Dex")["marks"] == {"Lock": 2}
    assert "Marks placed by Dex: 2 on Lock" in line.text


@pytest.mark.parametrize(
    ("master", "defense", "marks"),
    [("kind=host rating=4", 4 + 7, {"Cam": 1, "Boss": 1}), ("deck=9876 intuition=5", 5 + 6, {"Cam": 1})],
)
def test_an_unseen_master_still_guards_its_slave_and_only_a_host_is_shown(site, master, defense, marks):
    site(f'/combat add name:Boss stats:"{master}" unseen:true')
    site('/combat add name:Cam stats:"kind=device master=Boss" unseen:true')
    give(site, "Cam", "unseen=no")
    line = hack(site, "action:hack on the fly target:Cam", (3, 12), (1, defense))
    assert (line.of("Dex")["marks"], "Boss" in line.text) == (marks, "Boss" in marks)


def test_ic_from_a_template_joins_the_only_host(site):
    ic = site("/combat add name:B template:black IC").of("B")
    assert (ic["ic"], ic["host"], ic["device-rating"], ic["firewall"]) == (["black"], "Archive", 4, 7)
    alone = site('/combat add name:K template:killer IC stats:"rating=6"').of("K")
    assert (alone["host"], alone["matrix-boxes"]) == (None, 8 + 3)


def test_patrol_takes_no_turn_until_an_intruder_is_inside(site):
    give(site, "Archive", "patrolled")
    assert site("dice 6 | 6 6 6 6\n/combat next")["turn"]["actor"] == "Dex"
    give(site, "Dex", "host=Archive")
    assert site("/combat next")["turn"]["actor"] == "Patrol IC"


def test_a_round_with_only_an_idle_patrol_ends(table):
    table('/combat start\n/combat add name:H stats:"kind=host rating=4 patrolled"')
    table("/combat next")
    turn = table("/combat next")["turn"]
    assert (turn["number"], turn["actor"]) == (2, None)


def test_jacking_out_inside_escapes_the_grid(site):
    give(site, "Dex", "host=Archive overwatch=40")
    dex = hack(site, "action:jack out").of("Dex")
    assert (dex["matrix"], dex["overwatch"], dex["host"]) == (0, 0, None)


def test_nothing_physical_reaches_a_host(site):
    site("/weapon add name:Predator as:Dex")
    assert "only in the Matrix" in site.refused("@alice /attack target:Archive")
    assert "cannot be damaged" in site.refused("@alice /matrix action:data spike target:Archive")
    assert "cannot be damaged" in site.refused("/damage target:Archive amount:10P")
    give(site, "Dex", "marks=Archive/3")
    assert "works on a device" in site.refused("@alice /matrix action:reboot device target:Archive")
    assert "Archive" not in str(site.complete("attack", "target", user="alice"))
    assert "Lock" in str(site.complete("attack", "target", user="alice"))


def test_a_host_and_its_ic_stay_off_the_map(site):
    give(site, "Archive", "alerted")
    site("/map new")
    line = site.end_round()
    assert [line.of(name)["at"] is None for name in ("Archive", "Probe IC", "Lock")] == [True, True, False]
    assert "no place on the map" in site.refused("/map place name:Archive at:A1")


def test_players_do_not_learn_a_hosts_list(site):
    assert "Killer" in site("/combat status name:Archive").text
    assert "Killer" not in site("@alice /combat status name:Archive").text


def test_a_player_cannot_read_a_hosts_numbers_by_joining_its_ic(site):
    assert "Only the GM" in site.refused('@alice /combat add name:Mole stats:"kind=ic ic=acid"')
    assert "Only the GM" in site.refused('@alice /combat set name:Dex stats:"kind=ic"')


def test_a_spider_in_its_host_has_no_overwatch_score(site):
    site(f'/combat add name:Spy stats:"{SPIDER} host=Archive"')
    line = site(f"{faces((1, 4 + 4), (1, 5 + 4))}\n/matrix as:Spy action:data spike target:Dex")
    assert (line.of("Spy")["host"], line.of("Spy")["overwatch"]) == ("Archive", 0)


def test_a_host_is_added_by_taps(table):
    page = Screen.after(table, "/combat start").press("Opposition").pick("Who", "Matrix host")
    host = page.pick("Which", "Security Host").press("Add host").line.of("Security")
    assert (host["kind"], host["device-rating"]) == ("host", 6)
    table(f'/combat add name:Dex player:@alice stats:"{DECKER}"')
    table.end_round()
    table.end_round()
    assert running_ic(table) == ["Patrol IC"]


def test_a_prepared_host_keeps_its_slaves_and_its_spider(site):
    site('/combat add name:Spy stats:"spider host=Archive"')
    site("/encounter save name:Site\n/combat end\n/combat start")
    line = site("/encounter load name:Site")
    assert (line.of("Lock")["master"], line.of("Spy")["host"]) == ("Archive", "Archive")
    assert line.of("Archive")["ic"] == ["probe", "tar-baby", "killer"]


def test_an_agent_takes_a_slot_and_acts_with_its_rating_and_the_decks_attributes(site):
    line = give(site, "Dex", "agent=3")
    assert line.of("Dex")["programs"] == ["agent"]
    assert [line.of("Agent")[key] for key in ATTRIBUTES] == [6, 5, 3, 4]
    line = hack(site, "as:Agent action:hack on the fly target:Archive", (6, 3 + 3), (1, 11))
    assert (line.roll("attack")["limit"], line.of("Agent")["marks"]) == (5, {"Archive": 1})
    assert hack(site, "action:reconfigure value:attack,sleaze").of("Agent")["sleaze"] == 6
    assert site("dice 1 | 1 1 1 1\n/combat next").of("Agent")["score"] == 3 + 3 + 4
    assert "Agent leaves" in hack(site, "as:Dex action:reconfigure value:agent").text


def test_an_agents_damage_goes_on_the_deck_and_bricking_ends_it(site):
    give(site, "Dex", "agent=3 interface=hot")
    site('/combat add name:Sparky stats:"kind=ic ic=sparky"')
    give(site, "Agent", "host=Archive")
    dex = site(f"{faces((2, 8), (1, 3 + 4), (1, 2 + 4))}\n/matrix as:Sparky action:attack").of("Dex")
    assert (dex["matrix"], dex["physical"]) == (4 + 1 - 1, 0)
    assert "Agent leaves" in give(site, "Dex", "matrix=9").text
