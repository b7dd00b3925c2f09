"""Grenades and launchers: the throw, scatter, triggers and interrupts."""

import pytest

from tests.support.discord_sim import text_of
from tests.support.gunfight import GUARD, RUNNER, firefight, until_turn

HE = "High Explosive Grenade"


@pytest.fixture
def fight(table):
    firefight(table, ghost=HE, guards=HE)
    return table


def lobbed(table, trigger, targets="Ghost@1,Tank@3"):
    """G1 lands one on the spot."""
    return table(f"dice 6 6 6\n/attack as:G1 target:{targets} with:{trigger}")


def test_the_worked_example_scatters_three_metres_and_spares_the_van(table):
    thrown = table(f"""
        /combat start
        /combat add name:Thrower stats:"agility=3 throwing=3" weapons:"{HE}"
        /combat add name:Mark stats:"body=4 armor=9"
        /combat add name:Van stats:"kind=vehicle body=14 armor=14"
        dice 6 5 3 3 2 1 | 3 4 | 5 | 6 5 5 4 4 3 3 2 2 1 1
        /attack as:Thrower target:Mark@0,Van@0
    """)
    assert thrown.roll("attack")["hits"] == 2 and "3 m long" in thrown.text
    assert (thrown.of("Mark")["physical"], thrown.of("Van")["physical"]) == (7, 0)
    assert not thrown.rolls_of("defense")


@pytest.mark.parametrize(
    ("grenade", "metres", "track", "boxes", "soak"),
    [
        (HE, (0, 3, 8), "physical", (16, 10, 0), 20 + 9 - 2),
        ("Fragmentation Grenade", (0, 4, 18), "physical", (18, 14, 0), 20 + 9 + 5),
        ("Flash-Bang", (0, 10, 11), "stun", (10, 10, 0), 20 + 9 - 4),
    ],
)
def test_a_blast_falls_off_with_distance_and_hits_add_nothing(table, grenade, metres, track, boxes, soak):
    firefight(table, ghost=grenade)
    thrown = table(f"""
        /combat set name:G stats:"body=20"
        dice 6 6 6 6 6 | 2 | 2
        @alice /attack target:G1@{metres[0]},G2@{metres[1]},G3@{metres[2]}
    """)
    assert (thrown.roll("attack")["pool"], thrown.roll("attack")["limit"]) == (10, 5)
    assert tuple(thrown.of(name)[track] for name in ("G1", "G2", "G3")) == boxes
    assert [roll["pool"] for roll in thrown.rolls_of("soak")] == [soak, soak]


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [
        (f"name:{HE}", 1),
        (f'name:{HE} stats:"class=aerodynamic-grenade"', 2),
        ("name:ArmTech MGL-12", 3),
        ('name:Aztechnology Striker stats:"warhead=high-explosive-missile"', 4),
        ("name:Aztechnology Striker", 5),
    ],
)
def test_scatter_is_the_weapons_dice_less_the_hits(table, weapon, dice):
    firefight(table)
    thrown = table(f"""
        /weapon add as:Ghost {weapon}
        dice 6 | 1 1 | {"3 " * dice}
        @alice /attack target:G1 range:20
    """)
    assert f"lands {3 * dice - 1} m short" in thrown.text


def test_a_launcher_uses_heavy_weapons_its_accuracy_and_a_round(table):
    firefight(table, ghost="ArmTech MGL-12")
    assert "minimum range of 5" in table.refused("@alice /attack target:G1 range:4")
    assert "one warhead" in table.refused("@alice /attack target:G1 range:9 action:semi-auto burst")
    fired = table("dice 6 6 6\n@alice /attack target:G1 range:60")
    assert (fired.roll("attack")["pool"], fired.roll("attack")["limit"]) == (4 + 6 - 1, 4)
    assert fired.of("Ghost")["rounds"] == 11


def test_typed_damage_and_ap_change_the_blast(fight):
    thrown = fight("dice 6 6 6 | 2\n@alice /attack target:G1@2 damage:12S ap:0")
    assert thrown.of("G1")["stun"] == 8 and thrown.roll("soak")["pool"] == 13


def test_a_timer_goes_off_next_turn_at_the_throwing_score_less_ten(fight):
    assert "round 2 on 15" in fight("dice 6 6 6\n@alice /attack target:G1@4 with:timer").text
    while (played := fight("/combat next")).turn["pass"] < 3:
        assert played.of("G1")["physical"] == 0
    # Ghost rolls 20, Tank 14 and the guards 8.
    assert fight("dice 1 | 5 | 1 | 2\n/combat next").turn == {"number": 2, "pass": 1, "actor": "Ghost"}
    boom = fight("/combat next")
    assert boom.of("G1")["physical"] == 8 and boom.turn["actor"] == "Tank"


def test_a_seizer_with_a_low_score_does_not_bring_a_timer_forward(fight):
    fight('dice 6 6 6\n@alice /attack target:G1@4 with:timer\n/combat set name:G2 stats:"score=0"')
    fight("/edge as:G2 use:seize")
    began = until_turn(fight, 2)
    assert began.turn["actor"] == "G2" and not began.rolls_of("soak")


def test_timers_on_one_count_are_one_blast(fight):
    fight("""
        /combat set name:Tank stats:"body=30"
        dice 6 6 6 | 6 6 6
        /attack as:G1,G2 target:Tank@2 with:timer
    """)
    until_turn(fight, 2)
    while not (played := fight("dice 2\n/combat next")).rolls_of("soak"):
        assert played.turn["pass"] == 1
    assert played.of("Tank")["physical"] == 12 + 6 and played.roll("soak")["pool"] == 30 + 9 - 3


def test_a_manual_trigger_waits_for_detonate(fight):
    assert fight("dice 6 6 6\n@alice /attack target:G1@4 with:manual trigger").of("G1")["physical"] == 0
    assert "grenade of yours" in fight.refused("@bob /act action:detonate")
    until_turn(fight, 3)
    boom = fight("dice 2\n@alice /act action:detonate target:G2@4")
    assert (boom.of("G1")["physical"], boom.of("G2")["physical"]) == (0, 8)


@pytest.mark.parametrize(
    ("dice", "boxes"),
    [
        ("6 6 | 5 | 2", 16),
        ("6 6 | 5 5 | 3 4 | 3 | 2", 16 - 2 * 3),
        ("6 1 1 1 1 1 1 | 5 5 | 3 4 | 2 | 2", 16 - 2 * 4),
    ],
)
def test_a_motion_sensor_is_opposed_and_a_miss_scatters_in_full_or_on_a_glitch_double(fight, dice, boxes):
    thrown = fight(f"dice {dice}\n@alice /attack target:G1 with:motion sensor")
    assert thrown.roll("defense")["pool"] == 7 - 2 and thrown.of("G1")["physical"] == boxes


def test_a_motion_sensors_critical_glitch_goes_off_on_the_thrower(fight):
    thrown = fight("dice 1 1 1 1 1 1 | 6 6 6 6 6 6 6 6 6\n@alice /attack target:G1 with:motion")
    assert (thrown.of("Ghost")["physical"], thrown.of("G1")["physical"]) == (7, 0)


def test_a_wireless_grenade_waits_for_the_players_that_it_endangers(fight):
    card = lobbed(fight, "wireless", "Ghost@5,Tank@8")
    assert "Ghost is 5 m from" in card.text and "Tank is 8 m from" not in card.text
    assert fight("dice 2\n@alice press Defend").of("Ghost")["stun"] == 6


def test_each_answer_shows_on_the_card_while_it_waits_for_the_rest(fight):
    assert "Ghost (1 m) and Tank (3 m)" in lobbed(fight, "wireless").text
    card = fight("@alice press Defend")
    assert "Ghost waits it out" in card.text and "Tank is 3 m from" in card.text


def test_run_for_your_life_costs_five_and_uses_the_movement_left(fight):
    fight("@alice /act action:move value:20")
    lobbed(fight, "wireless", "Ghost@0")
    ran = fight("dice 6 6 6 6 6 6\n@alice press Run for Your Life")
    assert (ran.of("Ghost")["score"], ran.of("Ghost")["physical"]) == (20, 16 - 2 * 4 - 6)


def test_diving_on_it_takes_the_whole_blast_and_spares_the_others(fight):
    lobbed(fight, "wireless")
    dived = fight("dice 6 6 6 6 6 6 6 6\n@bob press Dive on the Grenade")
    assert (dived.of("Tank")["physical"], dived.of("Ghost")["physical"]) == (8, 0)
    assert dived.of("Tank")["score"] == 14 - 5 - 2 and not dived.has_button("Run for")


def test_right_back_at_ya_is_a_catch_and_a_throw_at_minus_two(fight):
    lobbed(fight, "wireless")
    back = fight("dice 5 5 | 5 5 5 | 6 6 6 6 6 6 6\n@alice press Right Back")
    assert (back.roll("test")["pool"], back.roll("attack", "Ghost")["pool"]) == (6, 4 + 6 - 2)
    assert [back.of(name)["physical"] for name in ("G1", "Ghost", "Tank")] == [9, 0, 0]
    assert back.of("Ghost")["score"] == 15


def test_the_throw_back_is_made_at_the_range_that_it_came_from(fight):
    fight("dice 6 6 6\n/attack as:G1 target:Ghost range:10")
    back = fight("dice 5 5 | 5 5 5\n@alice press Right Back")
    assert back.roll("attack", "Ghost")["pool"] == 4 + 6 - 2 - 1


def test_a_fumbled_catch_leaves_the_catcher_on_top_of_it(fight):
    lobbed(fight, "wireless", "Ghost@3")
    assert fight("dice 5 | 6 6 6 6 6 6 6 6\n@alice press Right Back").of("Ghost")["physical"] == 8


def test_a_motion_sensor_cannot_be_returned(fight):
    lobbed(fight, "motion", "Ghost@3")
    fight("dice 2\n@alice press Defend")
    grabbed = fight("dice 6 6 6 6 6 6 6 6\n@alice press Right Back")
    assert (grabbed.of("Ghost")["physical"], grabbed.of("G1")["physical"]) == (8, 0)


def test_interrupts_are_offered_only_to_those_who_can_take_them(fight):
    fight('/combat set name:Ghost stats:"score=9"')
    card = lobbed(fight, "wireless", "Ghost@3")
    assert card.has_button("Run for") and card.has_button("Dive on") and not card.has_button("Right Back")
    assert "costs 10 initiative" in fight.refused("@alice /act action:right back at ya")
    fight("/combat undo\n@alice /act action:move value:22")
    card = lobbed(fight, "wireless", "Ghost@3")
    assert card.has_button("Run for") and not card.has_button("Dive on")
    assert "too little movement" in fight.refused("@alice /act action:dive on the grenade")


def test_a_rocket_can_only_be_fled(table):
    firefight(table, guards="Aztechnology Striker")
    card = table("dice 6 6 6\n/attack as:G1 target:Ghost range:30")
    assert card.has_button("Run for") and not card.has_button("Dive on") and not card.has_button("Right Back")


def test_an_npcs_standing_order_reacts_for_it(fight):
    thrown = fight("/defend as:G1 order:run for your life\ndice 6 6 6\n@alice /attack target:G1")
    assert (thrown.of("G1")["physical"], thrown.of("G1")["score"]) == (0, 8)


def test_a_timers_card_holds_nobody_up_and_keeps_its_buttons_in_later_phases(fight):
    card = lobbed(fight, "timer")
    assert all(map(card.has_button, ("Run for Your Life", "Dive on the Grenade", "Right Back At Ya!")))
    warned = fight("@alice /combat next")
    assert "3 m from a High Explosive Grenade" in warned.text and warned.has_button("Run for Your Life")
    assert "Tank (27 m)" in fight("@bob press Run for Your Life").text
    assert "too little movement" in fight.refused("@bob press Run for Your Life")
    assert "play nobody" in fight.refused("@carol press Right Back")
    assert "near G1 (0 m)" in fight("dice 5 5 | 5 5 5\n@alice press Right Back").text


def test_a_returned_timer_can_be_returned_again(fight):
    lobbed(fight, "timer")
    fight("dice 5 5 | 5 5 5\n@alice press Right Back")
    assert "near Ghost (0 m)" in fight("dice 5 5 | 5 5 5\npress Right Back").text


def test_a_double_click_does_not_pay_for_a_second_catch(fight):
    lobbed(fight, "timer")
    assert fight("dice 2\n@alice press Right Back").of("Ghost")["score"] == 15
    assert "fumbled" in fight.refused("@alice press Right Back")


def test_the_buttons_of_a_grenade_that_has_gone_off_say_so(fight):
    lobbed(fight, "manual", "Ghost@7")
    fight("/act as:G1 action:detonate")
    assert "gone off" in fight.refused("@alice press Run for Your Life")


def test_walking_away_from_a_timer_needs_no_interrupt_and_a_move_can_restate_who_is_near(fight):
    lobbed(fight, "timer")
    walked = fight("@alice /act action:move value:7")
    assert "8 m from" in walked.text and walked.of("Ghost")["score"] == 25
    assert "Ghost (8 m), Tank (3 m) and G2 (1 m)" in fight("/act as:G2 action:move value:4 target:G2@1").text


@pytest.mark.parametrize("how", ["press Right Back", "/act action:right back at ya"])
def test_a_timer_is_thrown_clear_when_its_thrower_has_left(fight, how):
    lobbed(fight, "timer")
    thrown = fight(f"/combat remove name:G1\ndice 5 5 | 5 5 5\n@alice {how}")
    assert "clear of everyone" in thrown.text
    assert until_turn(fight, 3).of("Ghost")["physical"] == 0


@pytest.mark.parametrize("trigger", ["wireless", "manual"])
def test_a_wireless_grenade_leaves_the_fight_with_its_thrower(fight, trigger):
    lobbed(fight, trigger)
    fight("/combat remove name:G1")
    fight.refused("@alice press Right Back")
    assert "live grenade" in fight.refused("@alice /act action:right back at ya")
    assert until_turn(fight, 2).of("Ghost")["physical"] == 0


def test_a_wireless_grenade_is_returned_by_command_at_named_targets(fight):
    lobbed(fight, "wireless")
    back = fight("dice 5 5 | 5 5 5 | 2 | 2\n@alice /act action:right back at ya target:G2@4,G3@4")
    assert [back.of(name)["physical"] for name in ("G1", "G2", "G3", "Tank")] == [0, 8, 8, 0]


def test_second_chance_on_the_throw_takes_the_scatter_back(fight):
    assert fight("dice 6 | 3 4 | 6 | 2\n@alice /attack target:G1@4").of("G1")["physical"] == 0
    assert fight("dice 6 6\n@alice press Second Chance").of("G1")["physical"] == 8


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("target:G1@-2", "negative"),
        ("target:G1@far", "needs its metres"),
        ("target:G1 with:timer,motion", "one trigger"),
        ("target:G1 range:31", "extreme range"),
        ("target:G1 weapon:AK with:timer", "grenade's trigger"),
        ("target:G1@3 weapon:AK", "Only a blast"),
        ("target:G1 weapon:AK,High", "attack of its own"),
    ],
)
def test_a_bad_throw_is_refused_and_spends_nothing(table, options, reason):
    firefight(table, ghost=f"AK-97, {HE}")
    assert reason in table.refused(f"@alice /attack {options} edge:true")


def test_a_live_grenade_survives_a_restart_and_an_undo(stored_table):
    firefight(stored_table, guards=HE)
    lobbed(stored_table, "timer", "Ghost@4")
    stored_table.restart()
    stored_table("dice 5 5 | 5 5 5\n@alice press Right Back\n/combat undo")
    stored_table.restart()
    assert "near Ghost (4 m) goes off in round 2 on 3" in stored_table("/combat status").text
    until_turn(stored_table, 2)
    while not (boom := stored_table("dice 2\n/combat next")).rolls_of("soak"):
        assert boom.turn["pass"] == 1
    assert boom.of("Ghost")["physical"] == 8
    assert stored_table("/combat undo").of("Ghost")["physical"] == 0
    assert stored_table("dice 6\n/combat next").of("Ghost")["physical"] == 7


async def test_a_timers_buttons_work_in_discord_a_phase_and_a_restart_later(server):
    await server.slash(server.gm, "combat start")
    await server.slash(server.alice, "combat add", name="Ghost", stats=RUNNER)
    await server.slash(server.gm, "combat add", name="Guard", stats=GUARD, weapons=HE)
    server.queue("1", "6", "666")
    await server.slash(server.gm, "combat next")
    card = (await server.slash(server.gm, "attack", target="Ghost@1", with_="timer")).response
    await server.slash(server.gm, "combat next")
    await server.restart()
    assert (await server.click(server.bob, card, "Right Back")).ephemeral
    server.queue("55", "555")
    assert "near Guard (0 m)" in text_of((await server.click(server.alice, card, "Right Back")).response)


def test_a_bare_handed_shot_with_a_grenade_in_hand_throws_nothing(fight):
    grabbed = fight("dice 2\n@alice /calledshot target:G1 shot:disarm with:lucky move")
    assert "Unarmed" in grabbed.text and not grabbed.rolls_of("soak")


def test_two_broken_grips_throw_nothing_back(fight):
    fight("/effect add target:Tank name:left broken grip\n/effect add target:Tank name:right broken grip")
    lobbed(fight, "timer")
    assert "a hand that can grip" in fight.refused("@bob /act action:right back at ya")


def test_running_from_a_grenade_takes_no_free_action(fight):
    fight("@bob /act action:speak")
    lobbed(fight, "timer")
    fled = fight("@bob press Run for Your Life")
    assert "running" in fled.of("Tank")["effects"] and "Free Action" not in fled.text


@pytest.mark.parametrize(
    ("options", "warned"),
    [("G1 range:7", True), ("G1 range:8", False), ("G1 range:short", False), ("G1,Ghost@7 range:7", False)],
)
def test_a_thrower_inside_the_blast_is_warned(fight, options, warned):
    thrown = fight(f"dice 6 6 6\n@alice /attack target:{options}")
    assert ("Ghost is within the blast too (2P)" in thrown.text) == warned


def test_scatter_shows_its_working(fight):
    assert "3 m long (5 rolled − 2 hits)" in fight("dice 6 6 | 3 4 | 5\n@alice /attack target:G1").text


def test_a_sheet_shows_a_warheads_numbers(table):
    text = table('/combat start\n/combat add name:Sarge weapons:"frag grenade,ArmTech MGL-12"').text
    assert "Fragmentation Grenade: 18P(f) AP +5, blast −1 a metre" in text
    assert f"{HE}, 16P AP −2, blast −2 a metre" in text
