"""Every use of /edge in a fight, and what an ally can do about an attack."""

import pytest

from tests.support.gunfight import firefight, until_turn


@pytest.fixture
def fight(table):
    firefight(table)
    return table


def shot_at_ghost(table, options=""):
    """Two hits with an AK-97."""
    return table(f"dice 6 6\n/attack as:G1 target:Ghost {options}")


def hit_under_orders(table, options=""):
    """A standing order lets 12P through, of which 4 are soaked."""
    hit = table(f"""
        @alice /defend order:plain
        dice 6 6 {"" if "unaware" in options else "| 2"} | 5 5 5 5
        /attack as:G1 target:Ghost {options}
    """)
    assert hit.of("Ghost")["physical"] == 8
    return hit


def test_push_the_limit_declared_ahead_adds_edge_drops_the_limit_and_rerolls_every_six(fight):
    assert fight("@alice /edge use:push the limit").of("Ghost")["edge-left"] == 4
    fired = fight("dice 6 6 5 5 5 5 | 6 2 | 5\n@alice /attack target:G1")
    roll = fired.roll("attack")
    assert (roll["pool"], roll["limit"], roll["hits"]) == (16, None, 8)
    assert fired.of("Ghost")["edge-left"] == 3
    assert fight("dice 2\n@alice /attack target:G2").roll("attack")["limit"] == 5


def test_push_the_limit_after_the_roll_rerolls_only_the_edge_dice(fight):
    fight("dice 6 6 6 6 6 6 | 5 5 5 5 5 5\n@alice /attack target:G1")
    pushed = fight("dice 6 2 2 2 | 5 | 6 6 6 6 6\n@alice /edge use:push the limit")
    assert pushed.roll("attack")["hits"] == 8 and pushed.of("G1")["physical"] == 10 + 2 - 5
    assert "spent on that roll" in fight.refused("@alice /edge use:second chance")


def test_push_the_limit_on_a_waiting_defense_goes_with_full_defense(fight):
    shot_at_ghost(fight)
    answered = fight("@alice /edge use:push the limit\ndice 5 5 5\n@alice press Full Defense")
    assert answered.roll("defense")["pool"] == 9 + 3 + 4 and answered.of("Ghost")["edge-left"] == 3


def test_second_chance_rerolls_the_misses_within_the_limit(fight):
    fight("dice 5 | 5 5\n@alice /attack target:G1")
    again = fight("dice 6 6 6 6 6 6 | 6 6 6 6\n@alice /edge use:second chance")
    assert again.roll("attack")["hits"] == 5 and again.of("G1")["physical"] == 10 + 3 - 4
    assert again.of("Ghost")["edge-left"] == 3


def test_the_roll_option_picks_the_soak(fight):
    hit_under_orders(fight)
    assert fight("dice 5 5 5\n@alice /edge use:second chance roll:soak").of("Ghost")["physical"] == 5


@pytest.mark.parametrize(("dice", "left"), [("5 1 1 1 1 1 1 1", None), ("1 1 1 1 1 1 1", "glitch")])
def test_close_call_takes_a_glitch_down_a_step(fight, dice, left):
    fight(f"dice {dice} | 5 5\n@alice /attack target:G1")
    assert fight("@alice /edge use:close call").roll("attack")["glitch"] == left


def test_late_edge_needs_a_roll_of_this_combat_turn(fight):
    assert "no roll" in fight.refused("@alice /edge use:second chance")
    fight("dice 2\n@alice /attack target:G1")
    assert "cannot change" in fight.refused("@alice /edge use:close call")
    until_turn(fight, 2)
    assert "no roll" in fight.refused("@alice /edge use:second chance")


def test_blitz_before_initiative_rolls_five_dice_for_one_turn(table):
    firefight(table, begin=False)
    began = table("@bob /edge use:blitz\ndice 1 | 6 6 6 6 6 | 1\n/combat next")
    assert (began.of("Tank")["score"], began.of("Tank")["edge-left"]) == (9 + 30, 3)
    assert len(until_turn(table, 2).roll("initiative", "Tank")["faces"]) == 1


def test_blitz_after_the_roll_adds_the_missing_dice_and_after_acting_counts_for_the_next_turn(fight):
    assert fight("dice 1 2 3 4\n@bob /edge use:blitz").of("Tank")["score"] == 14 + 10
    assert fight("@alice /act action:take cover\n@alice /edge use:blitz").of("Ghost")["score"] == 25
    assert "already" in fight.refused("@alice /edge use:blitz")
    assert len(until_turn(fight, 2).roll("initiative", "Ghost")["faces"]) == 5


def test_seize_the_initiative_is_first_in_each_pass_with_the_score_unchanged(table):
    firefight(table, begin=False)
    played = table("@bob /edge use:seize the initiative\ndice 6 | 5 | 6\n/combat next")
    assert (played.turn["actor"], played.of("Tank")["score"], played.of("Tank")["edge-left"]) == (
        "Tank",
        14,
        3,
    )
    assert "already" in table.refused("@bob /edge use:seize")
    while played.turn["pass"] == 1:
        played = table("/combat next")
    assert played.turn["actor"] == "Tank"
    assert until_turn(table, 2).turn["actor"] == "Ghost"


def test_seizing_in_ones_last_phase_counts_for_the_next_turn(fight):
    fight('/combat set name:Ghost stats:"score=8 initiative-bonus=0"')
    assert "round 2" in fight("@alice /edge use:seize").text


@pytest.mark.parametrize("how", ["press Lucky Cover", "/edge use:lucky cover"])
def test_lucky_cover_is_partial_cover_against_a_waiting_attack(fight, how):
    shot_at_ghost(fight)
    answered = fight(f"dice 5 5 5\n@alice {how}")
    assert answered.roll("defense")["pool"] == 9 + 2 and answered.of("Ghost")["edge-left"] == 3
    assert "in cover already" in fight.refused("@alice /edge use:lucky cover")


@pytest.mark.parametrize("how", ["press Sixth Sense", "/edge use:sixth sense"])
def test_sixth_sense_gives_the_unaware_a_defense(fight, how):
    assert not shot_at_ghost(fight, "with:unaware").has_button("Full Defense")
    answered = fight(f"dice 5 5 5\n@alice {how}")
    assert answered.roll("defense")["pool"] == 9
    assert (answered.of("Ghost")["edge-left"], answered.of("Ghost")["physical"]) == (3, 0)


def test_sixth_sense_declared_ahead_is_paid_when_it_is_needed(fight):
    assert fight("/edge as:G1 use:sixth sense").of("G1")["edge-left"] == 2
    fired = fight("dice 6 | 5 5\n@alice /attack target:G1 with:unaware")
    assert (fired.roll("defense")["pool"], fired.of("G1")["edge-left"]) == (7, 1)


def test_sixth_sense_comes_late_to_an_attack_that_a_standing_order_let_through(fight):
    hit_under_orders(fight, "with:unaware")
    saved = fight("dice 5 5 5\n@alice /edge use:sixth sense").of("Ghost")
    assert (saved["physical"], saved["edge-left"], saved["score"]) == (0, 3, 25)


def test_lucky_cover_comes_late_to_suppressive_fire(fight):
    fight("@alice /defend order:plain\ndice 6 6 | 2 | 5 5\n/suppress as:G1 targets:Ghost")
    saved = fight("@alice /edge use:lucky cover").of("Ghost")
    assert (saved["physical"], saved["edge-left"], saved["cover"]) == (0, 3, "partial")


@pytest.mark.parametrize("resolved", [False, True])
@pytest.mark.parametrize(
    "how", ["@bob press Lucky Duck", "@bob /edge use:lucky duck", "/edge use:lucky duck target:Ghost"]
)
def test_lucky_duck_costs_a_teammate_two_edge_and_the_attack_misses(fight, how, resolved):
    assert (hit_under_orders if resolved else shot_at_ghost)(fight).has_button("Lucky Duck")
    missed = fight(how)
    assert (missed.of("Tank")["edge-left"], missed.of("G1")["rounds"]) == (2, 37)
    assert (missed.of("Ghost")["physical"], missed.of("Ghost")["effects"]) == (0, [])
    assert not missed.has_button("Defend") and not missed.has_button("Lucky Duck")


@pytest.mark.parametrize("resolved", [False, True])
@pytest.mark.parametrize(
    "how", ["press Protecting", "/act action:protecting the principle target:Ghost", "/edge use:protect"]
)
def test_protecting_the_principle_takes_the_hit_with_no_defense(fight, how, resolved):
    (hit_under_orders if resolved else shot_at_ghost)(fight)
    taken = fight(f"dice 5 5 5 5 5 5 5 5 5 5\n@bob {how}")
    tank = taken.of("Tank")
    assert (tank["physical"], tank["edge-left"], tank["score"]) == (2, 3, 9)
    assert taken.of("Ghost")["physical"] == 0 and not taken.rolls_of("defense")
    assert taken.roll("soak")["by"] == "Tank"


def test_protecting_the_principle_works_once_a_combat_turn(fight):
    shot_at_ghost(fight)
    fight("dice 5 5 5 5 5 5 5 5 5 5 5\n@bob press Protecting")
    assert not shot_at_ghost(fight).has_button("Protecting")
    assert "once a round" in fight.refused("@bob /act action:protect target:Ghost")


def test_an_ally_helps_against_suppressive_fire_too(fight):
    fight("dice 6 6\n/suppress as:G1 targets:Ghost")
    ghost = fight("@bob press Lucky Duck").of("Ghost")
    assert (ghost["physical"], ghost["effects"]) == (0, ["suppressed"])


def test_a_protector_felled_by_an_earlier_attack_leaves_the_target_to_defend(fight):
    fight("dice 6 6\n/attack as:G2 target:Tank")
    shot_at_ghost(fight)
    fight("@bob press Protecting the Principle as:Tank")
    felled = fight("dice 2 | 2\n@bob press Defend as:Tank")
    assert (felled.of("Tank")["status"], felled.of("Tank")["edge-left"]) == ("down", 4)
    assert fight("dice 5 5 5\n@alice press Defend").roll("defense")["by"] == "Ghost"


@pytest.mark.parametrize(
    ("stats", "command", "reason"),
    [
        ("edge-left=1", "/edge use:lucky duck target:Ghost", "takes 2 Edge"),
        ("edge-left=0", "/act action:protect target:Ghost", "takes 1 Edge"),
        ("score=4", "/act action:protect target:Ghost", "costs 5 initiative"),
        ("edge-left=4", "/edge use:lucky duck target:G2", "no attack on G2"),
        ("edge-left=0", "/edge use:blitz", "1 Edge"),
        ("edge-left=0", "/edge use:seize", "1 Edge"),
        ("edge-left=0", "/edge use:lucky cover", "1 Edge"),
        ("edge-left=0", "/edge use:push the limit", "1 Edge"),
        ("edge-left=0", "/attack target:G1 edge:true", "1 Edge"),
        ("edge=0", "/edge use:smackdown", "1 Edge"),
        ("edge-left=4", "/edge use:dead man’s trigger", "just dropped"),
        ("edge-left=4", "/edge use:not dead yet", "has died"),
        ("edge-left=4", "/edge use:burn", "Say which"),
        ("edge-left=4", "/edge use:blitz as:Ghost", "Only alice"),
    ],
)
def test_edge_that_cannot_be_spent_is_refused_and_nothing_changes(fight, stats, command, reason):
    fight(f'/combat set name:Tank stats:"{stats}"')
    shot_at_ghost(fight)
    assert reason in fight.refused(f"@bob {command}")


def test_dead_mans_trigger_buys_one_action_and_no_movement(fight):
    assert fight("/damage target:Ghost amount:10P").has_button("Dead Man's Trigger")
    pulled = fight("dice 5 5 5\n@alice press Dead Man")
    assert pulled.roll("resist")["pool"] == 4 + 3 - 3 and pulled.of("Ghost")["edge-left"] == 3
    assert "move" in fight.refused("@alice /act action:move value:1")
    assert fight("dice 2\n@alice /attack target:G1").roll("attack")["by"] == "Ghost"
    assert "cannot act" in fight.refused("@alice /attack target:G1")


def test_a_failed_dead_mans_trigger_is_not_tried_again(fight):
    fight("/damage target:Ghost amount:10P\ndice 5 5\n@alice /edge use:dead mans trigger")
    assert "cannot act" in fight.refused("@alice /attack target:G1")
    assert "one try" in fight.refused("@alice /edge use:dead mans trigger")


def test_dead_mans_trigger_needs_a_score_of_one(fight):
    assert not fight('/combat set name:Tank stats:"score=3"\n/damage target:Tank amount:10P').has_button(
        "Dead"
    )


@pytest.mark.parametrize(
    "script",
    ["@alice /edge use:smackdown\n@alice /attack target:G1", "@alice /attack target:G1 with:smackdown"],
)
def test_smackdown_burns_the_rating_for_four_net_hits_even_with_no_points(fight, script):
    hit = fight(f'/combat set name:Ghost stats:"edge-left=0"\ndice 5 5 5 5 5\n{script}')
    assert [roll["kind"] for roll in hit.rolls] == ["soak"]
    assert (hit.of("G1")["physical"], hit.of("Ghost")["edge"]) == (10 + 4 - 5, 3)


def test_smackdown_places_a_grenade_and_is_never_split(table):
    firefight(table, ghost="Flash-Bang, AK-97")
    assert "Multiple Attacks" in table.refused("@alice /attack target:G1,G2 with:smackdown")
    hit = table("dice 5\n@alice /attack target:G1 weapon:flash with:smackdown")
    assert (hit.of("G1")["stun"], hit.of("Ghost")["edge"]) == (9, 3)


def test_not_dead_yet_burns_the_rating_to_survive(fight):
    assert fight("/damage target:Ghost amount:20P").of("Ghost")["status"] == "dead"
    ghost = fight("@alice press Not Dead Yet").of("Ghost")
    assert (ghost["status"], ghost["edge"], ghost["edge-left"]) == ("down", 3, 3)
    assert "dying" not in ghost["effects"]


def test_again_does_not_burn_edge_a_second_time(fight):
    fight("dice 5 5 5 5 5 5 5 5 5 5 5\n@alice /attack target:G1 with:smackdown")
    again = fight("dice 2\n@alice press Again")
    assert again.roll("attack")["pool"] == 12 and again.of("Ghost")["edge"] == 3
