"""Guns and implants as targets, and wireless. Dex's Data Spike is 11 dice [6]."""

import pytest

from tests.support.hacked import FIGHT
from tests.support.matrix import faces, give, hack
from tests.support.taps import Screen

SHOOT = "/attack as:Guard target:Dex"
# Pistols + Agility 9, and 2 for an implanted smartlink.
LINKED, UNLINKED = 11, 9


@pytest.fixture
def fight(table):
    table(FIGHT)
    return table


def brick(table, device):
    """Attack 6 + 3 net hits fills 8 + 2 / 2 boxes. The soak is Device Rating 2 + Firewall 2."""
    return hack(table, f'action:"data spike" target:"{device}"', (3, 11), (0, 4 + 2), (0, 2 + 2))


def repair(table, device):
    return hack(table, f'action:repair target:"{device}"', (1, 1 + 6))


def pool_of_a_shot(table):
    line = table(SHOOT)
    table("/combat undo")
    return line.roll("attack")["pool"]


@pytest.mark.parametrize(
    ("typed", "device"),
    [
        *(
            (f"Guard's {each}", "Ares Predator V")
            for each in ("gun", "weapon", "pistol", "Predator", "smartgun")
        ),
        ("Guard’s Ares Predator V", "Ares Predator V"),
        ("guard gun", "Ares Predator V"),
        ("Guard/rifle", "Ares Alpha"),
        ("Guard: alpha", "Ares Alpha"),
        ("Predator", "Ares Predator V"),
        *((f"Guard's {each}", "cybereyes") for each in ("cybereyes", "eyes", "cyber eyes", "Cyber-Eye")),
        ("Guard's smartlink", "smartlink"),
        ("Guard's wired reflexes", "wired reflexes"),
    ],
)
def test_gear_is_a_target_at_device_rating_2_by_any_usual_name(fight, typed, device):
    assert brick(fight, typed).of("Guard")["devices"] == {device: 9}


def test_autocomplete_lists_gear_only_while_it_is_in_the_open(fight):
    def offered():
        return set(fight.complete("matrix", "target", user="alice", action="data spike"))

    gear = {f"Guard's {each}" for each in ("Ares Predator V", "Ares Alpha", "cybereyes", "smartlink")}
    assert gear <= offered()
    give(fight, "Guard", "silent")
    assert not gear & offered()
    give(fight, "Guard", "silent=no wireless=off")
    assert not gear & offered()


@pytest.mark.parametrize("stats", ["magic=5 smartlink=no", "cybereyes=no"])
def test_a_sheet_can_rule_out_cybereyes(fight, stats):
    give(fight, "Guard", stats)
    assert "device of Guard's" in fight.refused('@alice /matrix action:"data spike" target:"Guard\'s eyes"')


def test_a_bricked_gun_fires_in_no_way_until_it_is_repaired(fight):
    fight('/act as:Guard action:ready value:"Ares Alpha"')
    brick(fight, "Guard's gun")
    for command in (
        SHOOT,
        f"{SHOOT} action:burst",
        "/suppress as:Guard targets:Dex",
        "/odds as:Guard target:Dex",
    ):
        refusal = fight.refused(command)
        assert "Ares Alpha is bricked" in refusal and "action:repair" in refusal
    assert fight.complete("attack", "weapon", as_="Guard") == ["Ares Predator V", "Unarmed"]
    repair(fight, "Guard's Alpha")
    assert pool_of_a_shot(fight) == LINKED


def test_the_quick_attack_takes_another_gun(fight):
    brick(fight, "Guard's gun")
    give(fight, "Guard", "initiative-bonus=20")
    fight("/combat next")
    assert "Ares Alpha" in fight("choose Dex").text


def test_bricking_ends_suppression_and_aim(fight):
    fight(
        '/act as:Guard action:ready value:"Ares Alpha"\n/combat add name:Sam\n/suppress as:Guard targets:Sam'
    )
    assert "suppressive fire ends" in brick(fight, "Guard's gun").text
    fight('/act as:Guard action:ready value:Predator\n/act as:Guard action:"take aim"')
    assert "aim is lost" in brick(fight, "Guard's gun").text


def test_a_rebooted_gun_is_off_until_the_next_round_ends(fight):
    fight("/combat next")
    give(fight, "Dex", "marks=Guard's gun/3")
    hack(fight, 'action:"reboot device" target:"Guard\'s gun"', (1, 10), (0, 3 + 2))
    while fight.state.encounter.turn.number < 3:
        assert "is rebooting" in fight.refused(SHOOT)
        fight("/combat next")
    assert pool_of_a_shot(fight) == LINKED


def test_bricked_eyes_blind_until_they_are_repaired(fight):
    brick(fight, "Guard's eyes")
    assert pool_of_a_shot(fight) == LINKED - 8
    assert "by sight" in fight.refused("/act as:Guard action:observe value:sight")
    assert "works again" in repair(fight, "Guard's eyes").text
    assert pool_of_a_shot(fight) == LINKED


def test_a_wounded_eye_outlasts_the_repair_and_is_not_counted_twice(fight):
    fight('/effect add target:Guard name:"left blinded"')
    brick(fight, "Guard's eyes")
    assert pool_of_a_shot(fight) == LINKED - 8
    repair(fight, "Guard's eyes")
    assert pool_of_a_shot(fight) == LINKED - 4


def test_a_bricked_smartlink_gives_no_dice(fight):
    brick(fight, "Guard's smartlink")
    assert pool_of_a_shot(fight) == UNLINKED


def test_bricked_wired_reflexes_lose_their_dice_and_reaction(fight):
    fight("/combat next\n/combat set name:Guard stats:score=20")
    dice = faces((3, 11), (0, 6), (0, 4))
    line = fight(f'{dice} | 4 3\n@alice /matrix action:"data spike" target:"Guard\'s wires"')
    assert line.of("Guard")["score"] == 20 - 2 - (4 + 3)
    line = fight(f'{faces((1, 7))} | 1 1\n@alice /matrix action:repair target:"Guard\'s wires"')
    assert line.of("Guard")["score"] == 11 + 2 + (1 + 1)


@pytest.mark.parametrize(
    ("stats", "firewall"), [("device-rating=5", 2), ("device-rating=5 slaved", 5), ("master=Spy", 6)]
)
def test_gear_is_slaved_where_the_sheet_says_so(fight, stats, firewall):
    fight('/combat add name:Spy stats:"intuition=1 device-rating=3 firewall=6"')
    give(fight, "Guard", stats)
    line = hack(fight, 'action:"hack on the fly" target:"Guard\'s gun"', (1, 12), (0, 4 + firewall))
    assert len(line.of("Dex")["marks"]) == (1 if firewall == 2 else 2)


def test_one_mark_ejects_a_smartgun_s_magazine(fight):
    eject = 'action:"control device" target:"Guard\'s gun" value:"eject the clip"'
    assert "1 mark" in fight.refused(f"@alice /matrix {eject}")
    give(fight, "Dex", "marks=Guard's gun/1")
    line = hack(fight, eject, (2, 3 + 5), (1, 4 + 2))
    assert line.of("Dex")["overwatch"] == 1
    assert "is empty" in fight.refused(SHOOT)
    fight("/reload as:Guard")
    assert pool_of_a_shot(fight) == LINKED


def test_a_spoof_ejects_it_with_a_mark_on_the_owner(fight):
    give(fight, "Dex", "marks=Guard/1")
    hack(fight, 'action:spoof target:"Guard\'s gun" value:eject', (1, 6 + 5), (0, 2 + 2))
    assert "is empty" in fight.refused(SHOOT)


def test_a_plain_gun_takes_two_marks_and_a_revolver_has_nothing_to_eject(fight):
    fight('/weapon add as:Guard name:AK-97\n/weapon add as:Guard name:"Ruger Super Warhawk"')
    give(fight, "Dex", "marks=Guard's AK-97/1,Guard's Ruger/3")
    eject = '@alice /matrix action:"control device" value:eject target:'
    assert "2 marks" in fight.refused(f"{eject}AK-97")
    assert "no clip" in fight.refused(f"{eject}Ruger")


@pytest.mark.parametrize(
    "off",
    [
        '/act as:Guard action:"wireless off"',
        "/act as:Guard action:wireless value:off",
        "/combat set name:Guard stats:wireless=off",
        "/combat set name:Guard stats:wireless=no",
        '/effect add target:Guard name:"wireless off"',
    ],
)
def test_wireless_off_protects_every_device_and_costs_the_smartlink(fight, off):
    assert not fight(off).of("Guard")["wireless"]
    for device in ("Guard", "Guard's gun", "Guard's eyes"):
        assert "wireless is off" in fight.refused(f'@alice /matrix action:"data spike" target:"{device}"')
    assert pool_of_a_shot(fight) == UNLINKED
    assert fight('/act as:Guard action:"wireless on"').of("Guard")["wireless"]
    assert pool_of_a_shot(fight) == LINKED


def test_a_cable_needs_no_wireless_at_either_end(fight):
    give(fight, "Guard", "wireless=off")
    give(fight, "Dex", "wireless=off")
    spike = 'action:"data spike" target:"Guard\'s gun"'
    assert "Dex's wireless is off" in fight.refused(f"@alice /matrix {spike}")
    assert "bricked" in hack(fight, f"{spike} with:cable", (3, 11), (0, 6), (0, 4)).text


def test_a_gun_with_no_wireless_is_safe_by_itself(fight):
    fight("/weapon set as:Guard name:Predator stats:wireless=no")
    assert "has no wireless" in fight.refused('@alice /matrix action:"data spike" target:Predator')
    assert "bricked" in brick(fight, "Alpha").text


@pytest.mark.parametrize(
    ("state", "said"),
    [
        ("/combat set name:Dex stats:interface=hot", "in VR"),
        ("/effect add target:Dex name:link-locked", "Link-Locked"),
    ],
)
def test_wireless_off_is_no_way_out_of_the_matrix(fight, state, said):
    fight(state)
    assert said.lower() in fight.refused('@alice /act action:"wireless off"').lower()


def test_undo_unbricks_and_late_edge_can_brick(fight):
    brick(fight, "Guard's eyes")
    fight("/combat undo")
    assert pool_of_a_shot(fight) == LINKED
    hack(fight, 'action:"data spike" target:"Guard\'s eyes"', (1, 11), (0, 6), (0, 4))
    fight(f'{faces((2, 10))}\n@alice /edge use:"second chance"')
    assert pool_of_a_shot(fight) == LINKED - 8


def test_a_new_gun_of_the_same_name_is_sound_and_unmarked(fight):
    brick(fight, "Guard's gun")
    give(fight, "Dex", "marks=Guard's gun/2")
    line = fight('/weapon remove as:Guard name:Predator\n/weapon add as:Guard name:"Ares Predator V"')
    assert not line.of("Dex")["marks"] and pool_of_a_shot(fight) == LINKED


def test_the_gm_can_rate_brick_and_mend_gear_by_hand(fight):
    give(fight, "Guard", "devices=eyes/3/9")
    assert pool_of_a_shot(fight) == LINKED
    give(fight, "Guard", "devices=eyes/3/10")
    assert pool_of_a_shot(fight) == LINKED - 8
    give(fight, "Guard", "devices=none")
    assert pool_of_a_shot(fight) == LINKED


def test_the_attack_panel_leaves_out_a_bricked_gun_and_says_why(fight):
    give(fight, "Guard", "initiative-bonus=20")
    brick(fight, "Guard's gun")
    panel = Screen.after(fight, "/combat next").press("Actions")
    assert "Ares Predator V is bricked" in panel.line.text
    assert "Ares Alpha" in panel.press("Attack").line.text


@pytest.mark.parametrize(("name", "user"), [("Guard", "GM"), ("Sam", "bob")])
def test_one_tap_switches_wireless_once_a_hacker_is_known(fight, name, user):
    fight('/combat add name:Sam player:@bob\n/combat add name:Spy stats:"deck=5432 revealed side=corp"')
    give(fight, name, "initiative-bonus=20")
    turn = Screen.after(fight, "/combat next", user)
    for setting in ("Off", "On"):
        overview = turn.press("Actions").press("Other actions")
        done = overview.pick("What suits", f"Wireless {setting}")
        assert done.line.of(name)["wireless"] == (setting == "On")


def test_a_hidden_npc_s_deck_is_not_given_away_by_that_tap(fight):
    fight("/combat add name:Sam player:@bob stats:initiative-bonus=20\n/combat add name:Spy stats:deck=5432")
    overview = Screen.after(fight, "/combat next", "bob").press("Actions").press("Other actions")
    assert not any("Wireless" in each.label for each in overview.control("What suits").options)


def sneak(table, action, *rolls):
    table(
        """/combat add name:Sam player:@bob stats:"W3 I4"
        /weapon add as:Sam name:"Ares Predator V"
        /combat add name:Spy stats:"logic=4 hacking=4 cybercombat=4 deck=5432" unseen:true"""
    )
    before = table.state.encounter
    table(faces(*rolls))
    played = table.run(table.session.play(f'/matrix as:Spy action:"{action}" target:"Sam\'s gun"'))
    assert played.ok
    is_secret = all(each.private for each in played.reports)
    assert is_secret == (table.state.encounter.combatants == before.combatants)
    return is_secret


def test_the_victim_learns_nothing_of_an_unseen_hacker_s_sleaze(fight):
    assert sneak(fight, "hack on the fly", (2, 8), (1, 4 + 2))
    (spy,) = fight.state.encounter.unseen.values()
    assert [(each.on.device, each.count) for each in spy.matrix.marks] == [("Ares Predator V", 1)]
    assert "Spy" not in fight("@bob /combat status name:Sam").text


def test_the_victim_learns_of_a_failed_sleaze(fight):
    assert not sneak(fight, "hack on the fly", (1, 8), (1, 4 + 2))
    assert fight("/combat status").of("Sam")["marks"] == {"Spy": 1}


def test_the_victim_learns_of_an_attack_action(fight):
    assert not sneak(fight, "data spike", (1, 8))


def test_a_saved_character_keeps_bricked_gear_until_repair(table):
    table(
        """@bob /character create name:Sam stats:"A5 L4 pistols=4 hardware=2 smartlink"
        @bob /weapon add name:"Ares Predator V"
        /combat start
        @bob /combat join
        /combat set name:Sam stats:devices=gun/2/9
        /combat end
        /combat start
        @bob /combat join
        /combat add name:Guard"""
    )
    assert "is bricked" in table.refused("@bob /attack target:Guard")
    table(f"/combat end\n{faces((1, 6))}\n@bob /matrix action:repair target:Predator")
    table("/combat start\n@bob /combat join\n/combat add name:Guard")
    assert table("@bob /attack target:Guard").roll("attack")["pool"] == 4 + 5 + 1
