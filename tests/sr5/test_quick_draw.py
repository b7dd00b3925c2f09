"""Quick Draw and Multiple Attacks."""

import pytest

from tests.support.gunfight import firefight

DRAW = "@alice /attack target:G1 with:quick draw"
DRAW_BOTH = "@alice /attack target:G1,G2 weapon:Colt,Streetline with:quick draw"


@pytest.fixture
def fight(table):
    firefight(table, ghost="Colt America L36, AK-97")
    return table


@pytest.fixture
def two_guns(table):
    firefight(table, ghost="Colt America L36, Streetline Special, AK-97")
    return table


def pools(played, kind):
    return [roll["pool"] for roll in played.rolls_of(kind)]


def test_three_hits_on_skill_and_reaction_draw_and_fire_in_one_simple_action(fight):
    fired = fight(f"dice 5 5 5 | 6 | 2 | 2\n{DRAW}")
    assert (fired.roll("test")["pool"], fired.roll("test")["limit"]) == (6 + 5, 5)
    assert fired.of("Ghost")["rounds"] == 10 and fired.of("G1")["stun"] == 8
    assert "past two" not in fight("@alice /act action:take cover").text


def test_a_failure_draws_without_firing_and_leaves_a_simple_action(fight):
    drawn = fight(f"dice 5 5\n{DRAW}")
    assert not drawn.rolls_of("attack")
    assert (drawn.of("Ghost")["weapon"], drawn.of("Ghost")["rounds"]) == ("Colt America L36", 11)
    assert "⚠" not in fight("@alice /attack target:G1").text


def test_a_glitch_leaves_it_holstered_and_ends_the_phases_actions(fight):
    snagged = fight(f"dice 5 5 5 1 1 1 1 1 1\n{DRAW}")
    assert not snagged.rolls_of("attack") and snagged.of("Ghost")["weapon"] == "AK-97"
    assert "no further action" in snagged.text
    assert "past two Simple Actions" in fight("@alice /act action:take cover").text


def test_a_critical_glitch_drops_it(fight):
    assert "out of reach" in fight(f"dice 1 1 1 1 1 1\n{DRAW}").text
    assert "on the ground" in fight.refused("@alice /attack target:G1 weapon:Colt")
    assert fight("@alice /act action:pick up").of("Ghost")["weapon"] == "Colt America L36"


def test_close_call_on_a_snagged_draw_lets_the_shot_go(fight):
    fight(f"dice 5 5 5 1 1 1 1 1 1\n{DRAW}")
    saved = fight("dice 6 | 2 | 2\n@alice press Close Call")
    assert saved.of("G1")["stun"] == 8 and saved.of("Ghost")["edge-left"] == 3


def test_two_weapons_split_the_draw_and_then_the_attack(two_guns):
    fired = two_guns(f"dice 5 5 5 | 5 5 5\n{DRAW_BOTH}")
    assert pools(fired, "test") == [6, 5]
    assert pools(fired, "attack") == [6, (12 - 2) // 2] and fired.of("Ghost")["recoil"] == 2


@pytest.mark.parametrize(("dice", "pool", "target"), [("5 5 5 | 5", 12, "G1"), ("5 | 5 5 5", 12 - 2, "G2")])
def test_of_two_weapons_the_one_that_is_out_in_time_fires_alone(two_guns, dice, pool, target):
    fired = two_guns(f"dice {dice} | 6\n{DRAW_BOTH}")
    assert pools(fired, "attack") == [pool] and fired.roll("defense")["by"] == target
    assert fired.of("Ghost")["weapon"] == "Colt America L36"


def test_a_glitch_with_either_hand_stops_both(two_guns):
    assert not two_guns(f"dice 5 5 5 | 5 1 1 1\n{DRAW_BOTH}").rolls_of("attack")


def test_a_small_thrown_weapon_is_drawn_with_its_own_skill(table):
    firefight(table, ghost="Throwing Knife, AK-97")
    assert table(f"dice 5 5 5\n{DRAW}").roll("test")["pool"] == 4 + 5


def test_only_a_holstered_small_weapon_is_quick_drawn(two_guns):
    assert "Colt America L36 or Streetline Special" in two_guns.refused(DRAW)
    assert "Complex" in two_guns.refused(f"{DRAW} weapon:Colt action:double tap")
    two_guns("@alice /weapon ready name:Colt")
    assert "needs a pistol" in two_guns.refused(f"{DRAW} weapon:AK")
    assert "holster" in two_guns.refused(f"{DRAW} weapon:Colt")
    assert two_guns(f"@alice /act action:holster\n{DRAW} weapon:Colt").rolls_of("test")


def test_multiple_attacks_split_the_pool_after_every_modifier(fight):
    # 12 dice, −1 for medium range, and 3 rounds against 2 of compensation.
    fired = fight("@alice /attack target:G1,G2,G3 action:semi-auto burst range:30")
    assert pools(fired, "attack") == [4, 3, 3] and fired.of("Ghost")["rounds"] == 35
    assert "already used a Free Action" in fight("@alice /act action:speak").text


@pytest.mark.parametrize(
    "script", ["@alice /attack target:G1,G2 edge:true", "@alice /edge use:push\n@alice /attack target:G1,G2"]
)
def test_edge_dice_join_the_pool_before_it_is_split(fight, script):
    fired = fight(script)
    assert pools(fired, "attack") == [8, 8] and fired.of("Ghost")["edge-left"] == 3
    assert [roll["limit"] for roll in fired.rolls_of("attack")] == [None, None]


def test_attacks_are_limited_to_half_the_skill_rounded_down(fight):
    fight('/combat set name:Ghost stats:"automatics=5"')
    assert "half the skill" in fight.refused("@alice /attack target:G1,G2,G3 action:semi-auto burst")


def test_again_after_a_quick_draw_simply_fires(fight):
    again = fight(f"dice 5 5 5 | 6 | 5 5\n{DRAW}\n@alice press Again")
    assert not again.rolls_of("test") and again.of("Ghost")["rounds"] == 9


def test_a_failed_draw_uses_up_a_penalty_on_the_next_action(table):
    firefight(table, ghost="Colt America L36")
    table("@alice /act action:holster\n/effect add target:Ghost name:dirty trick")
    drawn = table(f"dice 6\n{DRAW}")
    assert drawn.roll("test")["modifiers"] == {"dirty trick": -4} and drawn.of("Ghost")["effects"] == []
