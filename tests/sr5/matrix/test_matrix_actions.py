"""Each Matrix action, with its pool, limit, defense and marks typed from the rules."""

import pytest

from tests.support.matrix import faces, give, hack

# Dex: Logic 6, Intuition 5, Willpower 4, and 6 5 3 4 on the deck. Spy: 4, 3, 2, and 3 4 5 6.
# Each action: the marks that it needs, its dice, its limit, Spy's dice, and whether it is illegal.
OPPOSED = {
    "brute force": (0, 5 + 6, 6, 2 + 6, True),
    "hack on the fly": (0, 6 + 6, 5, 3 + 6, True),
    "data spike": (0, 5 + 6, 6, 3 + 6, True),
    "crash program": (1, 5 + 6, 6, 3 + 6, True),
    "control device": (2, 3 + 5, 5, 3 + 6, True),
    "spoof command": (1, 6 + 5, 5, 4 + 6, True),
    "reboot device": (3, 4 + 6, 3, 2 + 6, False),
    "format device": (3, 4 + 6, 5, 2 + 6, True),
    "hide": (0, 3 + 5, 5, 3 + 5, True),
    "trace icon": (2, 4 + 5, 3, 2 + 4, False),
    "snoop": (1, 3 + 5, 5, 4 + 6, True),
    "edit file": (1, 4 + 6, 3, 3 + 6, False),
    "set data bomb": (1, 2 + 6, 5, 2 * 3, True),
}


@pytest.mark.parametrize("action", OPPOSED)
def test_each_opposed_action(run, action):
    marks, dice, limit, defense, is_illegal = OPPOSED[action]
    options = f'action:"{action}" target:Spy'
    if marks:
        assert action not in map(str.lower, run.complete("matrix", "action", user="alice", target="Spy"))
        give(run, "Dex", f"marks=Spy/{marks - 1}")
        assert "Hack on the Fly or Brute Force" in run.refused(f"@alice /matrix {options}")
    give(run, "Dex", f"marks=Spy/{marks}")
    assert action in map(str.lower, run.complete("matrix", "action", user="alice", target="Spy"))
    line = hack(run, options, (dice, dice), (2, defense))
    assert [roll["hits"] for roll in line.rolls[:2]] == [limit, 2]
    assert line.of("Dex")["overwatch"] == (2 if is_illegal else 0)
    assert "fails" not in line.text


def test_three_marks_cost_ten_dice_and_nobody_has_more(run):
    give(run, "Dex", "marks=Door/1")
    line = hack(run, "action:hack target:Door marks:3", (1, 2), (0, 6))
    assert line.of("Dex")["marks"] == {"Door": 3}


def test_brute_force_deals_one_dv_for_two_net_hits_unless_told_not_to(run):
    assert hack(run, "action:brute target:Door", (5, 11), (0, 6), (1, 6)).of("Door")["matrix"] == 1
    line = hack(run, 'action:brute target:Door value:"no damage"', (5, 11), (0, 6))
    assert (line.of("Door")["matrix"], line.of("Dex")["marks"]) == (1, {"Door": 2})


def test_a_failed_hack_gives_the_owner_the_mark(run):
    give(run, "Door", "owner=Spy")
    line = hack(run, "action:hack target:Door", (0, 12), (0, 3 + 3))
    assert line.of("Dex")["marked-by"] == {"Spy": 1}


@pytest.mark.parametrize(("grid", "dice"), [("local", 4), ("Ares", 6)])
def test_a_grid_is_hacked_against_its_own_dice(run, grid, dice):
    dex = hack(run, f'action:hack target:"{grid} grid"', (2, 12), (1, dice)).of("Dex")
    assert (dex["grid"], dex["overwatch"]) == (grid, 1)


def test_grids_cost_two_dice_each_and_a_cable_avoids_them_and_noise(run):
    hack(run, 'action:"grid hop" value:public')
    hack(run, "action:hack target:Door", (1, 12 - 2), (0, 6))
    give(run, "Door", "grid=Ares")
    give(run, "Dex", "noise=3")
    hack(run, "action:hack target:Door", (1, 12 - 4 - 3), (0, 6))
    assert hack(run, "action:hack target:Door with:cable", (1, 12), (0, 6)).of("Dex")["marks"] == {"Door": 3}


@pytest.mark.parametrize(
    ("away", "noise"), [("100", 0), ("101m", 1), ("10km", 3), ("100km", 5), ("101km", 8)]
)
def test_distance_is_noise(run, away, noise):
    line = hack(run, f"action:hack target:Door range:{away}", (1, 12 - noise), (0, 6))
    assert len(line.roll("attack")["faces"]) == 12 - noise


def test_a_crashed_program_is_off_until_a_reboot(run):
    give(run, "Spy", "programs=armor,hammer")
    give(run, "Dex", "marks=Spy/1")
    assert hack(run, "action:crash target:Spy value:hammer", (1, 11), (0, 9)).of("Spy")["programs"] == [
        "armor"
    ]
    assert run("/matrix as:Spy action:reboot").of("Spy")["programs"] == ["armor", "hammer"]


@pytest.mark.parametrize(("cost", "marks"), [("free", 1), ("simple", 2), ("complex", 3)])
def test_control_device_takes_marks_by_the_cost_of_the_act(run, cost, marks):
    give(run, "Dex", f"marks=Door/{marks - 1}")
    options = f'action:control target:Door value:"{cost} open up"'
    assert f"needs {marks} mark" in run.refused(f"@alice /matrix {options}")
    give(run, "Dex", f"marks=Door/{marks}")
    assert "Door obeys Dex: open up" in hack(run, options, (1, 8), (0, 6)).text


def test_spoofing_takes_a_mark_on_the_owner(run):
    give(run, "Door", "owner=Spy")
    give(run, "Dex", "marks=Door/3")
    assert "1 mark on Spy" in run.refused("@alice /matrix action:spoof target:Door")
    give(run, "Dex", "marks=Spy/1")
    assert "obeys" in hack(run, "action:spoof target:Door value:unlock", (1, 11), (0, 4 + 3)).text


def test_a_rebooted_device_is_off_until_the_next_round_ends(run):
    run("/combat next")
    give(run, "Dex", "marks=Door/3")
    assert hack(run, "action:reboot target:Door", (1, 10), (0, 6)).of("Dex")["marks"] == {}
    assert "rebooting" in run.refused("@alice /matrix action:hack target:Door")
    assert run.end_round().of("Door")["effects"] == ["offline"]
    assert run.end_round().of("Door")["effects"] == []


def test_your_own_reboot_clears_marks_and_overwatch_and_dumps_you(run):
    give(run, "Dex", "marks=Door/3 overwatch=30 interface=cold")
    give(run, "Spy", "marks=Dex/2")
    dex = hack(run, "action:reboot", (2, 4 + 4)).of("Dex")
    assert (dex["marks"], dex["marked-by"], dex["overwatch"], dex["stun"]) == ({}, {}, 0, 4)


def test_a_formatted_device_stays_off_until_it_is_repaired(run):
    give(run, "Dex", "marks=Door/3")
    hack(run, "action:format target:Door", (1, 10), (0, 6))
    hack(run, "action:reboot target:Door", (1, 10), (0, 6))
    run("/matrix action:wait value:5m")
    assert "formatted" in run.refused("@alice /matrix action:hack target:Door")
    assert hack(run, "action:repair target:Door", (1, 7)).of("Door")["effects"] == []


@pytest.mark.parametrize("options", ["", "target:Spy", "value:Spy"])
def test_erasing_a_mark_is_opposed_by_whoever_placed_it(run, options):
    give(run, "Spy", "marks=Dex/3")
    line = hack(run, f'action:"erase mark" marks:2 {options}', (1, 4 + 6 - 4), (0, 2 + 6))
    assert line.of("Dex")["marked-by"] == {"Spy": 1}


def test_a_silent_icon_must_be_found(run):
    run('/matrix as:Spy action:"run silent"')
    assert "matrix perception" in run.refused("@alice /matrix action:hack target:Spy")
    hack(run, 'action:"matrix perception" target:Spy', (1, 9), (1, 4 + 4))
    run.refused("@alice /matrix action:hack target:Spy")
    assert "2 facts" in hack(run, "action:perception", (9, 9), (0, 8)).text
    assert hack(run, "action:hack target:Spy", (1, 12), (0, 9)).of("Dex")["marks"] == {"Spy": 1}


def test_an_icon_in_plain_sight_does_not_defend_against_perception(run):
    assert len(hack(run, "action:perception target:Spy", (2, 9)).rolls) == 1


def test_hiding_loses_a_watcher_who_has_no_mark(run):
    hack(run, "action:hide target:Spy", (1, 8), (0, 8))
    assert "not spotted" in run.refused("/matrix as:Spy action:spike target:Dex")
    give(run, "Spy", "marks=Dex/1")
    assert "erase mark" in run.refused("@alice /matrix action:hide target:Spy")


def test_jamming_is_noise_until_the_jammer_acts(run):
    hack(run, "action:jam", (3, 3 + 6))
    run(f"{faces((1, 8 - 3), (0, 6))}\n/matrix as:Spy action:hack target:Door")
    assert hack(run, 'action:"send message" value:hello').of("Dex")["effects"] == []


def test_a_link_lock_leaves_only_jack_out(run):
    give(run, "Spy", "programs=lockdown")
    give(run, "Dex", "interface=hot")
    run(f"{faces((1, 8), (0, 9), (3, 6))}\n/matrix as:Spy action:spike target:Dex")
    for options in ("action:reboot", "action:switch value:AR"):
        assert "jack out" in run.refused(f"@alice /matrix {options}")
    assert "link-locked" in hack(run, "action:jack", (2, 1 + 4 + 2), (2, 4 + 3)).of("Dex")["effects"]
    line = hack(run, "action:jack", (7, 7), (3, 7), (1, 4 + 4))
    assert line.rolls[0]["hits"] == 4
    assert (line.of("Dex")["effects"], line.of("Dex")["physical"]) == (["dumpshock"], 5)


def test_a_link_lock_ends_with_whoever_holds_it(run):
    give(run, "Spy", "programs=lockdown")
    run(f"{faces((1, 8), (0, 9), (3, 6))}\n/matrix as:Spy action:spike target:Dex")
    assert run("/damage target:Spy amount:10S").of("Dex")["effects"] == []


def test_check_os_tells_the_score_before_the_roll(run):
    give(run, "Dex", "overwatch=27")
    line = hack(run, 'action:"check os"', (3, 3 + 6), (2, 6))
    assert "was 27" in line.text and "29" not in line.text
    assert line.of("Dex")["overwatch"] == 29
    assert "29" not in hack(run, 'action:"check os"', (1, 9), (2, 6)).text


def test_a_protected_file_is_cracked_and_its_bomb_goes_off(run):
    give(run, "Door", "files=Paydata/4/2")
    give(run, "Dex", "marks=Door/1")
    assert "crack file" in run.refused("@alice /matrix action:edit target:Door")
    assert hack(run, "action:crack target:Door value:pay", (2, 12), (1, 8)).of("Dex")["overwatch"] == 1
    line = run(f"{faces((1, 10), (0, 6))} | 4 3 | 5 2 2 2 2 2\n@alice /matrix action:edit target:Door")
    assert (line.of("Dex")["matrix"], line.of("Door")["files"]) == (6, ["Paydata"])


def test_a_file_that_is_not_listed_is_given_by_its_rating(run):
    give(run, "Dex", "marks=Door/1")
    assert "level:4" in run.refused("@alice /matrix action:crack target:Door")
    for options in ("level:3", "value:3"):
        assert "unlocks" in hack(run, f"action:crack target:Door {options}", (1, 12), (0, 6)).text


def test_a_bomb_is_set_by_net_hits_and_disarmed_against_twice_that(run):
    give(run, "Dex", "marks=Door/1")
    line = hack(run, 'action:"set data bomb" target:Door value:Logs', (4, 8), (1, 6))
    assert line.of("Door")["files"] == ["Logs (data bomb 3)"]
    assert hack(run, "action:disarm target:Door", (1, 2 + 5), (0, 6)).of("Door")["files"] == ["Logs"]


def test_failing_to_disarm_sets_it_off(run):
    line = run(f"{faces((1, 7), (1, 4))} | 6 1 | 5 5 2 2 2 2\n@alice /matrix action:disarm level:2")
    assert (line.of("Dex")["matrix"], line.of("Dex")["overwatch"]) == (5, 0)


def test_erasing_a_signature_takes_resonance(run):
    assert "Resonance" in run.refused('@alice /matrix action:"erase signature" level:3')
    give(run, "Dex", "resonance=3")
    assert "gone" in hack(run, 'action:"erase signature" level:3', (2, 4 + 3), (1, 6)).text


def test_jumping_into_another_s_drone_takes_three_marks(run):
    run('/combat add name:Fly stats:"kind=drone owner=Spy device-rating=3"')
    give(run, "Dex", "control-rig=1 marks=Fly/2")
    assert "3 marks" in run.refused('@alice /matrix action:"jump in" target:Fly')
    give(run, "Dex", "marks=Fly/3")
    assert hack(run, 'action:"jump in" target:Fly', (9, 3 + 6), (1, 2 + 3)).rolls[0]["hits"] == 3


@pytest.mark.parametrize(
    ("kind", "hits", "found"), [("general", 1, True), ("3", 2, False), ("limited", 3, True)]
)
def test_a_search_has_a_threshold(run, kind, hits, found):
    assert ("finds it" in hack(run, f"action:search value:{kind}", (hits, 9)).text) == found


def test_overwatch_grows_by_2d6_every_15_minutes_once_it_has_begun(run):
    assert run("/matrix action:wait value:1h").of("Dex")["overwatch"] == 0
    hack(run, "action:hack target:Door", (1, 12), (0, 6))
    assert run("/matrix action:wait value:14m").of("Dex")["overwatch"] == 0
    assert run("dice 6 5\n/matrix action:wait value:1m").of("Dex")["overwatch"] == 11
    line = run(f"{faces((3, 9))} | 4 4 | 6 6\n@alice /matrix action:search value:limited")
    assert line.of("Dex")["overwatch"] == 31 and "31" not in line.text
    assert "Only the GM" in run.refused("@alice /matrix action:wait value:15m")


def test_a_spider_has_no_overwatch(run):
    assert run(f"{faces((3, 8), (2, 6))}\n/matrix as:Spy action:hack target:Door").of("Spy")["overwatch"] == 0


def test_a_slave_defends_with_its_master_s_ratings_except_against_a_cable(run):
    give(run, "Door", "master=Spy")
    assert hack(run, "action:hack target:Door", (1, 12), (0, 3 + 6)).of("Dex")["marks"] == {
        "Door": 1,
        "Spy": 1,
    }
    hack(run, "action:hack target:Door with:cable", (1, 12), (0, 3 + 3))


def test_a_master_has_three_slaves_for_each_point_of_rating(run):
    run('/combat add name:Cam count:7 stats:"kind=device"')
    for number in range(1, 7):
        assert run(f"/matrix as:Dex action:slave target:Cam{number}").of(f"Cam{number}")["master"] == "Dex"
    assert "unslave" in run.refused("/matrix as:Dex action:slave target:Cam7")
    hack(run, "action:unslave target:Cam1")
    assert "3 marks" in run.refused("@alice /matrix action:slave target:Cam7")


def test_a_named_device_is_bricked_by_itself(run):
    give(run, "Spy", "devices=Maglock/2")
    line = hack(run, 'action:spike target:"Spy\'s maglock"', (4, 11), (0, 3 + 2), (1, 2 + 2))
    assert (line.of("Spy")["devices"], line.of("Spy")["matrix"]) == ({"Maglock": 9}, 0)
    assert "bricked" in run.refused("@alice /matrix action:spike target:Spy/Maglock")
    run("/matrix as:Spy action:hack target:Door")


def test_repair_mends_a_box_a_hit(run):
    give(run, "Dex", "matrix=9")
    assert "repair" in run.refused("@alice /matrix action:hack target:Door")
    dex = hack(run, "action:repair", (3, 1 + 6)).of("Dex")
    assert (dex["matrix"], dex["effects"]) == (6, [])


def test_switching_to_hot_sim_changes_initiative_at_once(run):
    before = run("/combat next").of("Dex")["score"]
    dex = run("dice 1 2 3\n@alice /matrix action:switch value:hot").of("Dex")
    assert (dex["interface"], dex["score"]) == ("hot", before + 6)


@pytest.mark.parametrize(
    "typed", ["attack,data processing", "attack data-processing", "A/D", "swap attack and dp"]
)
def test_reconfiguring_swaps_two_values(run, typed):
    dex = hack(run, f'action:reconfigure value:"{typed}"').of("Dex")
    assert (dex["attack"], dex["data-processing"]) == (3, 6)


def test_reconfiguring_swaps_one_program(run):
    give(run, "Dex", "programs=armor,edit")
    assert "no room" in run.refused("@alice /matrix action:reconfigure value:hammer")
    assert hack(run, "action:reconfigure value:edit,hammer").of("Dex")["programs"] == ["armor", "hammer"]


def test_an_owner_invites_marks_and_changes_an_icon(run):
    assert hack(run, "action:invite target:Spy marks:2").of("Dex")["marked-by"] == {"Spy": 2}
    assert "a dragon" in hack(run, 'action:"change icon" value:"a dragon"').text
    assert "owner" in run.refused('@alice /matrix action:"change icon" target:Door')


def test_a_commlink_does_nothing_illegal(run):
    run("/combat add name:Sam player:@bob stats:hacking=4")
    assert "no deck" in run.refused("@bob /matrix action:hack target:Door")
    assert "Hack on the Fly" not in run.complete("matrix", "action", user="bob")
    assert "spots" in run(f"{faces((1, 2))}\n@bob /matrix action:perception target:Door").text
