"""The melee attacks of Run & Gun pp. 119-124 that need no hold."""

import pytest

from tests.support.dojo import effects, move, newcomer, play, spar

SWORD, PISTOL = "sword", "Colt America L36"


def test_reach_goes_to_the_defense_pool(table):
    spar(table, ace_has="combat axe", bo_has=SWORD)
    line = move(table, "melee attack", 3, 1, 2)
    assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (9, 6 + 1 - 2)
    assert line.of("Bo")["physical"] == 5 + 5 + 2 - 2


def test_ballestra_gains_reach_and_costs_defenses_until_after_the_next_phase(table):
    spar(table, ace_has=SWORD)
    assert move(table, "ballestra", 1, 2).roll("defense")["pool"] == 6 - 2
    table("/defend as:Ace order:parry\n/combat next")
    for _ in ("Bo's turn", "Ace's next turn"):
        line = move(table, "melee attack", 1, 2, by="Bo", on="Ace")
        assert line.roll("defense")["pool"] == 7 + 1 - 1
        assert "cannot use an active defense" in table.refused("/act as:Ace action:full defense")
        table("/combat next")
    line = move(table, "melee attack", 1, 2, by="Bo", on="Ace")
    assert line.roll("defense")["pool"] == 7 + 1 + 4 - 1
    assert "overextended" not in effects(line, "Ace")


def test_a_charge_gains_two_dice_in_place_of_the_running_penalty(table):
    spar(table)
    line = move(table, "charge attack", 2, 1, 3)
    assert (line.roll("attack")["pool"], line.of("Bo")["stun"]) == (9 + 2, 5 + 1 - 3)
    assert "running" in effects(line, "Ace")
    assert move(table, "melee attack", 1, 1).roll("attack")["pool"] == 9 + 2


def test_a_held_action_meets_a_charge_with_one_more_die(table):
    spar(table)
    table("/combat delay")
    assert move(table, "charge attack", 1, 2, by="Bo", on="Ace").roll("defense")["pool"] == 7 + 1


def test_finishing_move_strikes_again_with_two_more_dice(table):
    spar(table)
    line = move(table, "finishing move", 2, 1, 3, 3, 1, 3)
    assert [roll["pool"] for roll in line.rolls_of("attack")] == [9, 11]
    assert line.of("Bo")["stun"] == (5 + 1 - 3) + (5 + 2 - 3)
    assert (line.of("Ace")["score"], line.of("Ace")["edge-left"]) == (15, 2)


@pytest.mark.parametrize("hits", [(1, 2), (2, 1, 6)], ids=["a miss", "all soaked"])
def test_finishing_move_needs_damage_for_its_second_blow(table, hits):
    spar(table, bo="armor=6")
    line = move(table, "finishing move", *hits)
    assert len(line.rolls_of("attack")) == 1
    assert (line.of("Ace")["score"], line.of("Ace")["edge-left"]) == (15, 2)


def test_finishing_move_is_once_a_combat_turn(table):
    spar(table)
    move(table, "finishing move", 1, 2)
    assert "once a round" in table.refused("/attack target:Bo action:finishing move")
    while table("/combat next").turn["number"] == 1:
        pass
    table("/combat set name:Ace stats:score=25")
    assert move(table, "finishing move", 1, 2).of("Ace")["edge-left"] == 1


def test_each_blow_of_a_finishing_move_is_defended_on_its_own(table):
    spar(table, bo_player="@bob")
    move(table, "finishing move", 2)
    assert play(table, "@bob press Defend", 1, 3, 2).has_button("Dodge")
    assert play(table, "@bob press Dodge", 3).of("Bo")["stun"] == 3


def test_flying_kick_gains_a_die_and_reach(table):
    spar(table, ace_has=SWORD)
    line = move(table, "flying kick", 3, 1, 0)
    assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (10, 5)
    assert (line.of("Bo")["stun"], effects(line, "Ace")) == (7, set())


def test_a_missed_flying_kick_costs_a_defense_die_until_the_next_phase(table):
    spar(table)
    move(table, "flying kick", 2, 2)
    table("/combat next")
    assert move(table, "melee attack", 1, 2, by="Bo", on="Ace").roll("defense")["pool"] == 7 - 1
    assert effects(table("/combat next"), "Ace") == set()


def test_full_offense_trades_initiative_and_interrupts_for_two_dice(table):
    spar(table)
    line = move(table, "full offense", 1, 2)
    assert (line.roll("attack")["pool"], line.of("Ace")["score"]) == (11, 20)
    table("/defend as:Ace order:ask\n/combat next")
    asked = move(table, "melee attack", 1, by="Bo", on="Ace")
    assert asked.has_button("Defend")
    assert not any(map(asked.has_button, ("Dodge", "Block", "Full Defense", "Counterstrike")))
    play(table, "press Defend", 2)
    table("/combat next\n/combat next")
    assert move(table, "melee attack", 1, by="Bo", on="Ace").has_button("Dodge")


def test_full_offense_may_take_the_score_below_zero(table):
    spar(table)
    table("/combat set name:Ace stats:score=3")
    assert move(table, "full offense", 1, 2).of("Ace")["score"] == -2


def test_half_sword_improves_ap_and_needs_the_blade_readied_again(table):
    spar(table, ace_has=SWORD, bo="armor=12")
    line = move(table, "half sword", 2, 1, 6)
    assert line.roll("soak")["pool"] == 3 + 12 - 2 - 2
    assert (line.of("Bo")["physical"], effects(line, "Ace")) == (8 + 1 - 6, set())
    assert "ready" in table.refused("/attack target:Bo")
    table("/act action:ready")
    assert move(table, "melee attack", 1, 2).roll("attack")["pool"] == 9


def test_a_missed_half_sword_costs_two_dice_and_the_parry(table):
    spar(table, ace_has=SWORD)
    move(table, "half sword", 1, 2)
    table("/defend as:Ace order:ask\n/combat next")
    asked = move(table, "melee attack", 1, by="Bo", on="Ace")
    assert asked.has_button("Dodge")
    assert not asked.has_button("Parry") and not asked.has_button("Riposte")
    assert play(table, "press Defend", 2).roll("defense")["pool"] == 7 + 1
    table("/combat next")
    punches = [move(table, "melee attack", 1, 2, more="weapon:unarmed") for _ in range(2)]
    assert [each.roll("attack")["pool"] for each in punches] == [7, 9]
    table("/act action:ready value:Sword")
    assert move(table, "melee attack", 1, by="Bo", on="Ace").has_button("Parry")


@pytest.mark.parametrize(("hits", "stun"), [((3, 1, 0), 5 + 1 + 2), ((1, 2), 0)])
def test_haymaker_is_easier_to_avoid_and_hits_harder(table, hits, stun):
    spar(table)
    line = move(table, "haymaker", *hits)
    assert (line.roll("defense")["pool"], line.of("Bo")["stun"]) == (6 + 2, stun)


@pytest.mark.parametrize(
    ("agility", "hits", "said"),
    [(4, (4, 1), "herds Bo 3 m"), (1, (5, 0), "herds Bo 2 m"), (4, (1, 2), "misses")],
)
def test_herding_moves_a_metre_a_net_hit_up_to_the_slower_walk(table, agility, hits, said):
    spar(table)
    table(f"/combat set name:Bo stats:agility={agility}")
    line = move(table, "herding", *hits)
    assert said in line.text
    assert (line.of("Bo")["stun"], line.rolls_of("soak")) == (0, [])


def test_herding_several_splits_the_pool(table):
    spar(table)
    newcomer(table)
    line = move(table, "herding", 3, 2, 0, 1, on="Bo,Cy")
    assert [roll["pool"] for roll in line.rolls_of("attack")] == [5, 4]
    assert "herds Bo 3 m" in line.text and "herds Cy 1 m" in line.text


def test_iaijutsu_draws_and_strikes_in_a_simple_action(table):
    spar(table, ace_has=f"katana,{PISTOL}")
    line = move(table, "iaijutsu", 3, 2, 1, 3)
    assert (line.roll("test")["pool"], line.roll("attack")["pool"]) == (4 + 4, 9)
    assert line.of("Bo")["physical"] == 8 + 1 - 3
    assert "past two Simple" not in table("/act action:take cover").text


def test_a_slow_iaijutsu_draws_without_striking(table):
    spar(table, ace_has=f"katana,{PISTOL}")
    line = move(table, "iaijutsu", 2)
    assert (line.rolls_of("attack"), line.of("Ace")["weapon"]) == ([], "Katana")


def test_pouncing_dragon_on_a_prone_target(table):
    spar(table)
    table("/act as:Bo action:drop prone")
    line = move(table, "pouncing dragon", 2, 1, 0)
    assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (9 + 2 + 1, 6 - 2)
    assert (line.of("Bo")["stun"], effects(line, "Ace")) == (5 + 2 + 1, {"prone"})
    assert "superior position" in table.refused("/attack target:Bo action:pouncing dragon")


def test_a_missed_pouncing_dragon_still_ends_on_the_ground(table):
    spar(table)
    table("/act as:Bo action:drop prone")
    line = move(table, "pouncing dragon", 1, 2)
    assert (line.of("Bo")["stun"], effects(line, "Ace")) == (0, {"prone"})


def test_pouncing_dragon_from_a_height_counts_superior_position_once(table):
    spar(table)
    line = move(table, "pouncing dragon", 1, 2, more='with:"superior position"')
    assert (line.roll("attack")["pool"], effects(line, "Ace")) == (11, set())


@pytest.mark.parametrize(
    ("hits", "said", "cover"), [((2, 1), "pushes Bo 1 m", "none"), ((1, 1), "misses", "good")]
)
def test_push_moves_without_damage(table, hits, said, cover):
    spar(table, bo="cover=good")
    line = move(table, "push", *hits)
    assert said in line.text
    assert (line.of("Bo")["stun"], line.of("Bo")["cover"], line.of("Ace")["score"]) == (0, cover, 25)


@pytest.mark.parametrize(
    ("action", "limit", "hits", "said", "prone"),
    [
        ("shove", 7, (4, 1), "shoves Bo 3 m", []),
        ("shove", 8, (4, 1), "does not budge", []),
        ("shove", 7, (1, 2), "misses", ["Ace"]),
        ("sacrifice move", 11, (4, 1), "shoves Bo 3 m", ["Ace", "Bo"]),
        ("sacrifice move", 12, (4, 1), "does not budge", []),
        ("sacrifice move", 7, (1, 2), "misses", ["Ace"]),
    ],
)
def test_shoves_must_exceed_the_physical_limit(table, action, limit, hits, said, prone):
    spar(table, bo=f"physical-limit={limit}")
    table("/act action:run")
    line = move(table, action, *hits)
    assert said in line.text
    assert (line.roll("attack")["pool"], line.of("Bo")["stun"]) == (9 + 2, 0)
    assert [name for name in ("Ace", "Bo") if "prone" in effects(line, name)] == prone


@pytest.mark.parametrize(("hits", "said"), [((2, 2), "touches Bo"), ((2, 3), "misses")])
def test_a_touch_gains_two_dice_wins_ties_and_does_no_damage(table, hits, said):
    spar(table)
    line = move(table, "touch-only attack", *hits)
    assert said in line.text
    assert (line.roll("attack")["pool"], line.of("Bo")["stun"]) == (11, 0)


def test_a_shock_weapon_hurts_on_a_touch_without_net_hits(table):
    spar(table, ace_has="stun baton")
    assert move(table, "touch-only attack", 4, 1, 3).of("Bo")["stun"] == 9 - 3


def test_a_feint_lowers_the_defense_against_the_next_attack_only(table):
    spar(table)
    play(table, "/calledshot target:Bo shot:feint", 3, 1)
    table("/combat next\n/combat next")
    assert move(table, "melee attack", 1, 2).roll("defense")["pool"] == 6 - 2
    assert move(table, "melee attack", 1, 2).roll("defense")["pool"] == 6 - 1


@pytest.mark.parametrize(
    ("action", "weapons", "first", "missing"),
    [
        ("Ballestra", "", "", "club or a blade"),
        ("Ballestra", "monofilament whip", "", "club or a blade"),
        ("Charge Attack", "", "/act action:drop prone", "on your feet"),
        ("Finishing Move", "", "/combat set name:Ace stats:edge-left=0", "1 Edge"),
        ("Finishing Move", "", "/combat set name:Ace stats:score=9", "10 initiative"),
        ("Flying Kick", "", "/act action:drop prone", "on your feet"),
        ("Flying Kick", "", "/effect add target:Ace name:pinned", "Pinned and cannot move"),
        ("Half Sword", "combat knife", "", "Reach 1"),
        ("Half Sword", "club", "", "blade"),
        ("Herding", "", "/effect add target:Ace name:pinned", "Pinned and cannot move"),
        ("Iaijutsu", "", "", "sheathed"),
        ("Iaijutsu", "katana", "", "sheathed"),
        ("Pouncing Dragon", "", "", "superior position"),
        ("Shove", "", "", "run"),
        ("Sacrifice Move", "", "", "run"),
        ("Throw Person", "", "", "clinch or hold"),
        ("Sacrifice Throw", "", "", "clinch"),
        ("Tighten Hold", "", "", "subduing"),
        ("Keep Clinch", "", "", "letting go"),
        ("Interception", "", "/act action:drop prone", "on your feet"),
        ("Interception", "", "/combat set name:Ace stats:score=4", "5 initiative"),
    ],
)
def test_a_move_without_what_it_needs_is_refused_and_not_offered(table, action, weapons, first, missing):
    spar(table, ace_has=weapons)
    table(first)
    assert missing in table.refused(f"/attack as:Ace target:Bo action:{action}")
    offered = table.complete("attack", "action", action, as_="Ace", target="Bo")
    assert action not in offered
    assert "Haymaker" in table.complete("attack", "action", "hay", as_="Ace", target="Bo")


@pytest.mark.parametrize(
    ("options", "missing"),
    [
        ("action:push weapon:sword", "unarmed"),
        ("action:shove weapon:sword with:running", "unarmed"),
        ("action:flying kick weapon:sword", "unarmed"),
        ("action:haymaker weapon:Colt", "cannot be done with"),
        ("action:finishing move weapon:Colt", "cannot be done with"),
        ("action:half sword weapon:sword,katana", "both hands"),
        ("action:haymaker with:interrupt", "no interrupt form"),
    ],
)
def test_a_move_with_the_wrong_weapon_is_refused(table, options, missing):
    spar(table, ace_has=f"{PISTOL},katana,{SWORD}")
    assert missing in table.refused(f"/attack target:Bo {options}")


@pytest.mark.parametrize("action", ["clinch", "subduing", "finishing move"])
def test_some_moves_take_one_target(table, action):
    spar(table)
    newcomer(table)
    assert "one target" in table.refused(f"/attack target:Bo,Cy action:{action}")


@pytest.mark.parametrize("wound", ["useless arm", "broken grip"])
def test_half_sword_needs_both_hands(table, wound):
    spar(table, ace_has=SWORD)
    table(f"/effect add target:Ace name:left {wound}")
    assert "both hands" in table.refused("/attack target:Bo action:half sword")


@pytest.mark.parametrize("action", ["herding", "push", "shove", "sacrifice move"])
def test_a_pinned_target_is_not_moved(table, action):
    spar(table)
    table("/effect add target:Bo name:pinned\n/combat set name:Bo stats:cover=partial")
    line = move(table, action, 3, 0, more="with:running")
    assert "cannot move them" in line.text
    assert (line.of("Bo")["cover"], effects(line, "Bo")) == ("partial", {"pinned"})
