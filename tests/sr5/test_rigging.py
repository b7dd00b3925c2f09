"""Rigging and gunnery, with the numbers of the rules."""

import pytest

from tests.support.taps import Screen

RIG = "A4 R5 W4 L6 I3 gunnery=5 pilot-ground-craft=4 perception=2 electronic-warfare=3 sneaking=1 score=20"
LYNX = "kind=drone body=6 armor=0 pilot=3 handling=5 speed=4 sensor=3"
MISS = "dice 2\n"


def garage(table, rig="control-rig=2", lynx="driver=Rig", foe=""):
    return table(f"""
/combat start
/combat add name:Rig stats:"{RIG} {rig}" weapons:"Colt America L36" player:@erin
/combat add name:Lynx stats:"{LYNX} {lynx}" weapons:AK-97 player:@erin
/combat add name:G stats:"B4 A3 R4 I4 sneaking=2 automatics=3 score=1 {foe}" weapons:AK-97
/combat next
""")


def act(table, action, more="", dice=""):
    return table(f'{dice and f"dice {dice}"}\n@erin /act as:Rig action:"{action}" {more}')


def shot(table, by="Lynx", more=""):
    roll = table(f"{MISS}/attack as:{by} target:G {more}").roll("attack")
    return roll["pool"], roll["limit"]


def defense(table, target):
    table(f"/defend as:{target} order:plain")
    roll = table(f"dice 5 | 2 | 5 5 5 5 5 5\n/attack as:G target:{target} pool:1 damage:1P").roll("defense")
    return roll["pool"], roll["limit"]


def rigged_americar(table):
    """Skill + Reaction 9, rig 2, hot-sim, Willpower + Firewall 8, and 3 boxes on the car."""
    table("""
/combat start
/combat add name:Rig stats:"R5 W4 pilot-ground-craft=4 control-rig=2 firewall=4 interface=hot"
/combat add name:Car template:americar stats:"physical=3 driver=Rig"
/act as:Rig action:"jump in" target:Car
""")


def test_example_1_a_rigged_vehicle_test(table):
    rigged_americar(table)
    table("/combat set name:Car stats:terrain=restricted")
    line = table('dice 6 6 5 5 4 4 3 3 2 2 2 1 1\n/act as:Rig action:"vehicle test" value:3')
    roll = line.roll("test")
    assert (roll["pool"], roll["limit"], roll["threshold"], roll["hits"]) == (13, 5, 3, 4)


def test_example_2_feedback(table):
    rigged_americar(table)
    line = table("dice 6 5 4 4 3 2 2 1\n/damage target:Car amount:7P")
    assert line.roll("soak", "Rig")["pool"] == 8
    assert (line.of("Car")["physical"], line.of("Rig")["physical"], line.of("Rig")["stun"]) == (10, 2, 0)


@pytest.mark.parametrize("clearsight", ["clearsight=4", "autosoft=4"])
def test_example_5_a_lock(table, clearsight):
    garage(table, lynx=clearsight)
    line = table('dice 6 5 5 2 | 5 4 3 2 1\n/act as:Lynx action:"sensor lock" target:G')
    assert [(each["pool"], each["hits"]) for each in line["rolls"]] == [(4, 3), (5, 1)]
    assert line["rolls"][0]["limit"] == 3
    assert table("/attack as:Lynx target:G pool:9").roll("defense")["pool"] == 6


def locked(table):
    garage(table, lynx="autosoft=4")
    table('dice 6 5 5 2 | 5 4 3 2 1\n/act as:Lynx action:"sensor lock" target:G')


def test_a_lock_helps_only_the_machine_that_has_it(table):
    locked(table)
    assert table("/attack as:Rig target:G pool:9").roll("defense")["pool"] == 8


@pytest.mark.parametrize(("sensors", "stays"), [("5 5 2 2", True), ("5 2 2 2", False)])
def test_shaking_a_lock_takes_more_hits_than_the_sensors(table, sensors, stays):
    locked(table)
    line = table(f'dice 5 5 2 2 2 | {sensors}\n/act as:G action:"shake lock"')
    assert ("sensor-lock" in line.of("G")["effects"]) == stays


def test_a_lock_ends_with_its_machine(table):
    locked(table)
    assert not table("/damage target:Lynx amount:9P").of("G")["effects"]


@pytest.mark.parametrize(
    ("target", "signature", "evasion"),
    [
        ('stats:"kind=vehicle pilot=2"', 0, 2),
        ('stats:"kind=vehicle pilot=2 signature=3"', 3, 2),
        ('stats:"kind=drone pilot=3 evasion=2"', -3, 5),
        ("template:kanmushi", -6, 3),
        ('stats:"kind=vehicle driver=G"', 0, 2 + 4),
    ],
)
def test_signatures_and_what_each_evades_with(table, target, signature, evasion):
    garage(table, lynx="clearsight=6")
    line = table(f'/combat add name:Mark {target}\n/act as:Lynx action:"sensor lock" target:Mark')
    assert [each["pool"] for each in line["rolls"]] == [9 + signature, evasion]


@pytest.mark.parametrize(
    ("rig", "lynx", "how", "pool", "limit"),
    [
        ("", "driver=Rig", "", 5 + 6, 5),
        ("data-processing=4", "driver=Rig", "", 5 + 6, 4),
        ("interface=hot noise=1", "driver=Rig", "", 5 + 6 + 2 - 1, 5),
        ("control-rig=2", "driver=Rig", "cold-sim", 5 + 4 + 2, 7),
        ("control-rig=3 noise=2", "driver=Rig", "hot-sim", 5 + 4 + 3 + 2 - 2, 8),
        ("control-rig=1 noise=2", "driver=Rig", "cable", 5 + 4 + 1, 6),
        ("", "targeting=4", "", 3 + 4, 5),
        ("", "targeting='AK-97 2, Ingram Valiant 6'", "", 3 + 2, 5),
        ("console=2 targeting=5", "", "", 3 + 5, 5),
        ("console=2 targeting=5", "targeting=1", "", 3 + 1, 5),
        ("", "", "", 3, 5),
    ],
)
def test_gunnery_under_each_kind_of_control(table, rig, lynx, how, pool, limit):
    garage(table, rig, lynx)
    if how:
        act(table, "jump in", f"value:{how}")
    assert shot(table) == (pool, limit)


def test_a_gunner_at_the_wheel_uses_agility(table):
    garage(table)
    table('/combat add name:Van stats:"kind=vehicle body=12 driver=Rig" weapons:AK-97')
    assert shot(table, "Van") == (5 + 4, 5)


def test_passive_targeting_is_logic_and_signature_limited_by_sensor(table):
    garage(table)
    act(table, "jump in")
    assert shot(table, more='with:"passive targeting"') == (5 + 6 + 2 - 3, 3 + 2)
    assert "vehicle's or drone's gun" in table.refused("/attack as:G target:Rig with:passive")


@pytest.mark.parametrize("lynx", ["clearsight=3", "targeting='Ingram Valiant 3'"])
def test_a_pilot_needs_targeting_for_its_weapon(table, lynx):
    garage(table, lynx=lynx)
    assert "Targeting autosoft" in table.refused("/attack as:Lynx target:G")


@pytest.mark.parametrize(
    ("lynx", "expected"),
    [("evasion=4", (7, 5)), ("evasion=4 physical=3", (7, 4)), ("", (3, 5)), ("driver=Rig", (5 + 3, None))],
)
def test_a_drones_defense(table, lynx, expected):
    garage(table, lynx=lynx)
    assert defense(table, "Lynx") == expected


def test_a_drone_runs_half_its_pilot_in_autosofts(table):
    garage(table, lynx="targeting=3 evasion=3 clearsight=3")
    assert "Evasion 3, Clearsight 3 idle" in " ".join(table("/combat status name:Lynx").text.split())
    assert table("/act as:Lynx action:observe").roll("test")["pool"] == 3


def test_a_console_splits_its_rating_between_sharing_and_noise(table):
    garage(table, "console=3 targeting=4 evasion=4 noise=3", "")
    table('/combat add name:Eye stats:"kind=drone driver=Rig targeting=1" weapons:AK-97')
    assert shot(table, "Eye")[0] == 5 + 6 - 2
    act(table, "split console", "value:1")
    assert shot(table, "Eye")[0] == 5 + 6 - 1
    assert (shot(table)[0], defense(table, "Lynx")[0]) == (3 + 4, 3)


def test_a_console_slaves_three_drones_a_point(table):
    garage(table, "console=1 targeting=4", "")
    table('/combat add name:D count:3 stats:"kind=drone owner=Rig" weapons:AK-97')
    assert [shot(table, each)[0] for each in ("D2", "D3")] == [7, 3]
    assert "cannot slave" in table.refused('/act as:Rig action:"command drones" target:Lynx,D')


def test_cancelling_noise_lasts_the_round(table):
    garage(table, "console=2 targeting=1 noise=6 data-processing=5")
    roll = act(table, "cancel noise", dice="5 5 5 2 2 2 2 2 2").roll("test")
    assert (roll["pool"], roll["limit"]) == (3 + 6, 5)
    assert shot(table)[0] == 11 - (6 - 1 - 3)
    table.end_round()
    table("/combat set name:Rig stats:recoil=0")
    assert shot(table)[0] == 11 - (6 - 1)


def test_jumping_in_takes_vr_initiative_and_jumping_out_gives_it_back(table):
    garage(table, "control-rig=1 data-processing=6")
    line = act(table, "jump in", "value:hot-sim", dice="1 2 3")
    assert line.of("Lynx")["score"] == line.of("Rig")["score"] == 20 + (6 - 5) + 6
    assert table.combatant("Rig").budget.simple == 2
    line = act(table, "jump out", dice="1 1 1 | 2 2 2 2")
    assert (line.of("Rig")["score"], line.of("Rig")["interface"]) == (27 - 1 - 3, "ar")
    assert (line.of("Lynx")["score"], line.of("Lynx")["control"]) == (6 + 8, "pilot")


@pytest.mark.parametrize(("rig", "value"), [("interface=cold", ""), ("", "value:cable")])
def test_jumping_in_is_simple_from_vr_or_by_cable(table, rig, value):
    garage(table, f"control-rig=1 {rig}")
    act(table, "jump in", value)
    assert table.combatant("Rig").budget.simple == 1


def test_jumping_into_another_leaves_the_first_to_its_pilot(table):
    garage(table)
    table('@erin /combat add name:Eye stats:"kind=drone"')
    act(table, "jump in", "target:Lynx")
    line = act(table, "jump in", "target:Eye")
    assert [line.of(each)["control"] for each in ("Lynx", "Eye")] == ["pilot", "jumped-in"]
    assert act(table, "jump out").of("Rig")["interface"] == "ar"


def test_a_rigger_who_is_jumped_in_attacks_with_the_machine(table):
    garage(table)
    act(table, "jump in")
    assert table(f"{MISS}@erin /attack target:G").roll("attack")["by"] == "Lynx"
    assert table.combatant("Lynx").in_hand.rounds == 37


@pytest.mark.parametrize(
    ("rig", "lynx", "command", "reason"),
    [
        ("", "driver=Rig", '"jump in"', "no control rig"),
        ("control-rig=1", "owner=Rig rigger-interface=no", '"jump in"', "no rigger interface"),
        ("control-rig=1", "driver=Rig", '"jump in" target:Theirs', "3 marks"),
        ("control-rig=1", "driver=Rig", '"remote control" target:Theirs', "3 marks"),
        ("control-rig=1", "driver=Rig", '"jump in" target:G', "no vehicle or drone"),
        ("control-rig=1", "driver=Rig", '"jump in" value:hot,cold', "Name one"),
        ("control-rig=1", "driver=Rig", '"jump out"', "not jumped into"),
        ("", "driver=Rig", '"take the wheel" target:Lynx', "no wheel"),
        ("", "owner=Rig", '"hand to pilot" target:Lynx', "on its Pilot already"),
        ("", "owner=Rig", '"sensor lock" target:G', "controls no vehicle"),
        ("", "driver=Rig", '"cancel noise"', "console"),
        ("", "driver=Rig", '"shake lock"', "No sensor"),
    ],
)
def test_a_refusal_gives_its_reason_and_spends_nothing(table, rig, lynx, command, reason):
    garage(table, rig, lynx)
    table('/combat add name:Theirs stats:"kind=drone owner=G"')
    assert reason in table.refused(f"@erin /act as:Rig action:{command}")


@pytest.mark.parametrize(("faces", "control"), [("5 5", "jumped-in"), ("5 2", "pilot")])
def test_three_marks_and_a_test_take_someone_elses_drone(table, faces, control):
    garage(table, "control-rig=1 data-processing=4")
    table(
        '/combat add name:Theirs stats:"kind=drone owner=G"\n/combat set name:Rig stats:"marks=\'Theirs 3\'"'
    )
    line = act(table, "jump in", "target:Theirs", dice=f"{faces} 2 2 2 2 2 2 2 | 5 2 2 2 2")
    assert (line["rolls"][0]["pool"], line["rolls"][0]["limit"]) == (3 + 6, 4)
    assert line.of("Theirs")["control"] == control
    if control == "jumped-in":
        assert line.of("Theirs")["side"] == line.of("Rig")["side"]
        assert act(table, "jump out").of("Theirs")["side"] == line.of("G")["side"]


def test_each_kind_of_control_overrides_only_those_below_it(table):
    garage(table)
    table("""
/combat add name:Van template:bulldog stats:owner=Rig player:@erin
/combat add name:Pal stats:aboard=Van player:@bo
""")
    assert table('@bo /act action:"take the wheel"').of("Van")["driver"] == "Pal"
    assert act(table, "remote control", "target:Van").of("Van")["control"] == "remote"
    assert "cannot override" in table.refused('@bo /act as:Pal action:"take the wheel"')
    assert act(table, "jump in", "target:Van").of("Van")["control"] == "jumped-in"


@pytest.mark.parametrize(("rig", "limit"), [("", 3), ("interface=ar", 4), ("interface=cold", 5)])
def test_ar_and_vr_raise_a_drivers_limit(table, rig, limit):
    garage(table, rig)
    table("/combat add name:Van template:bulldog stats:driver=Rig")
    assert table('/act as:Van action:"vehicle test" value:1').roll("test")["limit"] == limit


@pytest.mark.parametrize(
    "release",
    [
        "@erin /combat set name:Lynx stats:driver=none",
        '@erin /act action:"hand to pilot"',
        '@erin /act action:"command drones" target:G',
        "/damage target:Rig amount:10S",
        "/combat remove name:Rig",
        '/effect add target:Lynx name:"antenna down"',
    ],
)
def test_a_drone_that_is_left_to_its_pilot_has_a_turn_at_once(table, release):
    garage(table)
    assert table(f"dice 1 2 3 4\n{release}").of("Lynx")["score"] == 6 + 10
    if "remove" not in release:
        assert table("/combat next")["turn"] == {"number": 1, "pass": 1, "actor": "Lynx"}


def test_a_drone_rolls_once_a_round_however_often_it_changes_hands(table):
    garage(table)
    act(table, "hand to pilot", dice="1 2 3 4")
    act(table, "remote control")
    line = act(table, "hand to pilot")
    assert (line["rolls"], line.of("Lynx")["score"]) == ([], 16)


def test_cold_sim_feedback_from_a_shot_is_stun(table):
    garage(table, "control-rig=1 firewall=2")
    act(table, "jump in")
    table("/defend as:Lynx order:plain\n/defend as:Rig order:plain")
    line = table(
        "dice 5 | 2 2 2 2 2 2 2 2 | 2 2 2 2 2 2 | 5 2 2 2 2 2\n/attack as:G target:Lynx pool:1 damage:4P"
    )
    assert (line.of("Lynx")["physical"], line.of("Rig")["stun"]) == (5, 3 - 1)


def test_the_machines_loss_dumps_its_rigger(table):
    garage(table, "control-rig=1 firewall=2")
    act(table, "jump in")
    line = table("dice 5 5 5 5 2 2 | 5 5 2 2 2 2 | 1 1\n/damage target:Lynx amount:9P")
    assert (line.of("Rig")["stun"], line.of("Rig")["interface"]) == ((5 - 4) + (6 - 2), "ar")
    assert "dumpshock" in line.of("Rig")["effects"]


def test_remote_control_brings_no_feedback(table):
    garage(table, "interface=hot")
    assert table("/damage target:Lynx amount:9P").of("Rig")["physical"] == 0


def test_leaving_vr_ends_the_jump_without_dumpshock(table):
    garage(table)
    act(table, "jump in")
    line = table("/combat set name:Rig stats:interface=ar")
    assert (line.of("Lynx")["control"], line.of("Rig")["effects"]) == ("pilot", [])


def swarm(table, rig="console=2 targeting=4"):
    garage(table, rig)
    table('@erin /combat add name:Hound stats:"kind=drone driver=Rig" weapons:AK-97')


def test_one_order_sends_a_swarm_which_fires_as_a_volley(table):
    swarm(table)
    act(table, "command drones", "target:G", dice="1 1 1 2 | 1 1 1 1")
    assert table.combatant("Rig").budget.simple == 1
    turn = Screen.after(table, "@erin /combat next", "erin")
    assert "Orders: attack G" in turn.line.text
    fired = turn.pick("Volley by all 2 drones", "G").line
    assert [(each["by"], each["pool"]) for each in fired.rolls_of("attack")] == [("Lynx", 7), ("Hound", 7)]
    assert table("/combat next")["turn"]["actor"] != "Hound"


def test_with_no_console_an_order_reaches_one_drone(table):
    swarm(table, "")
    assert "no console" in table.refused('@erin /act action:"command drones" target:G')
    line = act(table, "command drones", "target:Hound,G")
    assert [line.of(each)["control"] for each in ("Lynx", "Hound")] == ["remote", "pilot"]


def test_the_ready_made_rigger_plays_by_tapping(table):
    opening = Screen.after(table, "/combat start").seen_by("erin")
    joined = opening.press("Join").pick("A ready-made runner", "Gimbal").line
    (drone,) = set(joined["combatants"]) - {"Gimbal"}
    assert (joined.of(drone)["control"], joined.of(drone)["owner"]) == ("pilot", "Gimbal")
    table(f"/combat add name:G stats:score=0\n/combat set name:{drone} stats:score=0")
    table("/combat set name:Gimbal stats:score=40")
    turn = Screen.after(table, "/combat next").seen_by("erin")
    assert turn.press("Rigging…").pick("Change control", f"Jump into {drone}, hot").played.changed
    turn = Screen.after(table, "/combat next").seen_by("erin")
    roll = turn.pick(f"Attack with {drone}'s AK-97", "G").line.roll("attack")
    assert (roll["by"], roll["pool"], roll["limit"]) == (drone, 6 + 4 + 2 + 2, 5 + 2)


def test_late_edge_on_the_shot_changes_the_feedback_and_keeps_its_dice(table):
    garage(table, "control-rig=1 firewall=2")
    act(table, "jump in")
    table("/defend as:Lynx order:plain")
    table("dice 5 2 2 | 2 | 2 | 5 2 2 2 2 2\n/attack as:G target:Lynx pool:3 damage:4P")
    line = table('dice 5 5\n/edge as:G use:"second chance"')
    assert (line.of("Lynx")["physical"], line.of("Rig")["stun"]) == (7, 4 - 1)


def test_the_matrix_action_jumps_in_too(table):
    garage(table)
    assert table('@erin /matrix action:"jump in" target:Lynx').of("Lynx")["control"] == "jumped-in"


def test_a_player_cannot_borrow_an_npcs_console(table):
    garage(table, lynx="", foe="console=3 targeting=6")
    assert "Only the GM" in table.refused("@erin /combat set name:Lynx stats:owner=G")
    assert "Only the GM" in table.refused('@erin /combat add name:Eye stats:"kind=drone owner=G"')


def test_a_skill_roll_takes_the_rig_and_a_drone_its_autosoft(table):
    garage(table, lynx="owner=Rig stealth-autosoft=2")
    roll = table("/roll dice:sneaking as:Lynx").roll("test")
    assert (roll["pool"], roll["limit"]) == (3 + 2, 5)
    act(table, "jump in")
    roll = table('/roll dice:"pilot ground craft" as:Rig').roll("test")
    assert (roll["pool"], roll["limit"]) == (4 + 5 + 2, 5 + 2)


@pytest.mark.parametrize("unseen", ["", "unseen:true"])
def test_each_of_a_group_brings_drones_of_their_own(table, unseen):
    table(f'/combat start\n/combat add name:R count:2 stats:"drones=doberman with AK-97, fly-spy" {unseen}')
    everyone = table.state.encounter.with_unseen().combatants
    drones = [each for each in everyone.values() if each.rigging.owner]
    assert [everyone[each.rigging.owner].name for each in drones] == ["R1", "R1", "R2", "R2"]
    assert [len(each.weapons) for each in drones] == [1, 0, 1, 0]
    assert {each.unseen for each in drones} == {bool(unseen)}


@pytest.mark.parametrize(
    "stats",
    ["handling=4/", "speed=fast", "targeting=AK-97", "piloting=horse", "drones=toaster", "control-rig=4"],
)
def test_a_bad_stat_is_refused_by_its_name(table, stats):
    table("/combat start")
    refusal = table.refused(f'/combat add name:X stats:"{stats}"')
    assert any(word in refusal for word in stats.split("="))


def test_a_drones_orders_pick_its_target(table):
    garage(table)
    table("/combat add name:H stats:score=0")
    act(table, "command drones", "target:H")
    turn = Screen.after(table, "@erin /combat next", "erin")
    assert turn.control("Attack with").options[0].label == "H"
    assert turn.press("Actions…").press("Attack").played.reports[-1].title.startswith("Lynx")
    assert table.state.encounter.last_choices[table.combatant("Lynx").id].target == table.combatant("H").id


def test_a_lock_can_be_shaken_from_the_panel(table):
    locked(table)
    while table("/combat next")["turn"]["actor"] != "G":
        pass
    assert table("press Shake Lock").rolls[0]["pool"] == 2 + 3


def test_autocomplete_offers_rigging_only_where_there_is_a_machine(table):
    garage(table)
    assert "Jump In" in table.complete("act", "action", "jump", as_="Rig")
    table("/combat remove name:Lynx")
    assert "Jump In" not in table.complete("act", "action", "jump", as_="Rig")
