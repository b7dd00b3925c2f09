"""Defenses and interrupts in melee: their dice, their price, and when each is a button."""

import pytest

from tests.support.dojo import effects, move, newcomer, play, spar

ACTIVE = ("Full Defense", "Dodge", "Block", "Parry", "Counterstrike", "Riposte")


def swing(table, hits=3, **setup):
    """Ace's punch waits for Bo's player."""
    spar(table, bo_player="@bob", **setup)
    return move(table, "melee attack", hits)


@pytest.mark.parametrize(
    ("defense", "weapon", "pool", "limit", "cost"),
    [
        ("Defend", "", 6, None, 0),
        ("Full Defense", "", 6 + 3, None, 10),
        ("Dodge", "", 6 + 2, 4, 5),
        ("Block", "", 6 + 3, 4, 5),
        ("Parry", "combat knife", 6 + 3, 4, 5),
        ("Counterstrike", "", 3 + 3, 4, 7),
        ("Riposte", "combat knife", 3 + 3, 6, 7),
    ],
)
@pytest.mark.parametrize("by_order", [False, True])
def test_each_defense_by_button_and_by_standing_order(table, defense, weapon, pool, limit, cost, by_order):
    spar(table, bo_player="@bob", bo_has=weapon)
    if by_order:
        table(f"@bob /defend order:{defense}")
        line = move(table, "melee attack", 1, 2, 4)
    else:
        move(table, "melee attack", 1)
        line = play(table, f"@bob press {defense}", 2, 4)
    roll = line.roll("defense")
    assert (roll["pool"], roll["limit"], line.of("Bo")["score"], line.of("Bo")["stun"]) == (
        pool,
        limit,
        22 - cost,
        0,
    )


@pytest.mark.parametrize(
    ("setup", "score", "offered"),
    [
        ({}, 10, {"Full Defense", "Dodge", "Block", "Counterstrike"}),
        ({}, 7, {"Dodge", "Block", "Counterstrike"}),
        ({}, 5, {"Dodge", "Block"}),
        ({}, 4, set()),
        ({"bo_has": "sword"}, 22, {"Full Defense", "Dodge", "Parry", "Riposte"}),
        ({"bo_has": "club"}, 22, {"Full Defense", "Dodge", "Riposte"}),
        ({"bo_has": "Colt America L36"}, 22, {"Full Defense", "Dodge", "Counterstrike"}),
        ({"trained": False}, 22, {"Full Defense", "Dodge", "Block"}),
    ],
)
def test_only_the_defenses_that_are_possible_are_buttons(table, setup, score, offered):
    spar(table, bo_player="@bob", **setup)
    table(f"/combat set name:Bo stats:score={score}")
    assert set(filter(move(table, "melee attack", 2).has_button, ACTIVE)) == offered


def test_a_shot_allows_only_full_defense(table):
    spar(table, bo_player="@bob", ace_has="Colt America L36")
    assert set(filter(move(table, "semi-auto", 2).has_button, ACTIVE)) == {"Full Defense"}


def test_a_standing_order_that_cannot_be_followed_gives_a_plain_defense(table):
    spar(table)
    table("/defend as:Bo order:parry")
    line = move(table, "melee attack", 1, 2)
    assert (line.roll("defense")["pool"], line.of("Bo")["score"]) == (6, 22)
    assert "cannot Parry" in line.text


def test_full_defense_is_paid_once_and_stacks_with_a_dodge(table):
    swing(table, 1)
    play(table, "@bob press Full Defense", 2)
    assert not move(table, "melee attack", 1).has_button("Full Defense")
    line = play(table, "@bob press Dodge", 2)
    assert (line.roll("defense")["pool"], line.of("Bo")["score"]) == (6 + 3 + 2 - 1, 22 - 10 - 5)


@pytest.mark.parametrize(
    ("defense", "weapon", "hits", "ace", "bo"),
    [
        ("Counterstrike", "", (4, 1), 3 + 2 - 1, 0),
        ("Counterstrike", "", (2, 1), 0, 5 - 1),
        ("Counterstrike", "", (1, 1), 0, 5 + 1 - 1),
        ("Riposte", "combat knife", (4, 1), 5 + 2 - 1, 0),
        ("Riposte", "combat knife", (2, 1), 0, 5 + 2 - 1),
        ("Riposte", "combat knife", (1, 1), 0, 5 + 2 + 1 - 1),
    ],
)
def test_striking_back_needs_more_hits_than_the_attack(table, defense, weapon, hits, ace, bo):
    swing(table, 2, bo_has=weapon)
    line = play(table, f"@bob press {defense}", *hits)
    assert [line.of(name)["stun"] + line.of(name)["physical"] for name in ("Ace", "Bo")] == [ace, bo]


def test_an_attack_with_no_hits_can_still_be_countered(table):
    swing(table, 0)
    assert play(table, "@bob press Counterstrike", 2, 0).of("Ace")["stun"] == 3 + 2


def test_an_attack_with_no_hits_still_counts_as_a_defense_made(table):
    spar(table)
    assert [move(table, "melee attack", 0, 1).roll("defense")["pool"] for _ in range(2)] == [6, 5]


def test_a_block_opens_a_throw(table):
    swing(table)
    line = play(table, "@bob press Block", 3)
    assert line.has_button("Throw Person (−10)") and line.has_button("Sacrifice Throw (−10)")
    table.refused("@eve press Throw Person")
    line = play(table, "@bob press Throw Person", 4, 0, 1)
    assert (line.of("Bo")["score"], line.of("Ace")["stun"], effects(line, "Ace")) == (
        22 - 5 - 10,
        3,
        {"prone"},
    )
    table.refused("@bob press Sacrifice Throw")


@pytest.mark.parametrize(
    ("defense", "hits", "score"), [("Block", (2, 3), 22), ("Dodge", (4,), 22), ("Block", (4,), 14)]
)
def test_no_throw_without_a_successful_block_and_the_initiative(table, defense, hits, score):
    swing(table)
    table(f"/combat set name:Bo stats:score={score}")
    assert not play(table, f"@bob press {defense}", *hits).has_button("Throw Person")
    table.refused("@bob /act action:throw person target:Ace")


def test_a_touch_opens_subduing_at_minus_two_to_defend(table):
    spar(table)
    assert "touch-only" in table.refused("/act as:Bo action:subduing target:Ace")
    assert move(table, "touch-only attack", 2, 1).has_button("Subduing (−5)")
    line = play(table, "press Subduing", 4, 0)
    assert (line.roll("defense")["pool"], line.of("Bo")["score"]) == (7 - 2, 22 - 5)
    assert "subdued" in effects(line, "Ace")


def test_a_missed_touch_opens_nothing(table):
    spar(table)
    assert not move(table, "touch-only attack", 1, 2).has_button("Subduing")


@pytest.mark.parametrize(
    ("hits", "said"), [((2, 1, 0), "is stopped"), ((2, 1, 1), "gets past"), ((1, 2), "misses")]
)
def test_interception_stops_with_boxes_equal_to_body(table, hits, said):
    spar(table)
    assert table("/act action:move value:4").has_button("Interception (−5)")
    line = play(table, "press Interception", *hits)
    assert said in line.text
    assert (line.roll("attack")["pool"], line.of("Bo")["score"]) == (7, 22 - 5)
    assert "not Bo's turn" not in line.text


def test_interception_uses_fists_or_the_gun_as_a_club(table):
    spar(table, bo="clubs=1", bo_has="AK-97")
    assert play(table, "/act as:Bo action:interception target:Ace", 1, 2).roll("attack")["pool"] == 3 + 4
    line = play(table, "/act as:Bo action:interception target:Ace with:as club", 1, 2)
    assert (line.roll("attack")["pool"], line.of("Bo")["rounds"]) == (1 + 4, 38)


def test_a_push_meets_someone_who_closes_in(table):
    spar(table)
    table("/act action:move value:4")
    line = play(table, "press Push", 2, 1)
    assert "pushes Ace 1 m" in line.text
    assert (line.of("Bo")["score"], line.of("Ace")["stun"]) == (22 - 5, 0)


def test_one_button_serves_each_player_once(table):
    spar(table, bo_player="@bob")
    newcomer(table)
    newcomer(table, "Di")
    assert table("/act action:run").buttons.count("Interception (−5)") == 1
    table.refused("@eve press Interception")
    table.refused("@eve press Interception as:Bo")
    assert play(table, "press Interception as:Di", 1, 2).roll("attack")["by"] == "Di"
    assert play(table, "@bob press Interception", 1, 2).roll("attack")["by"] == "Bo"
    assert "That is done" in table.refused("@bob press Interception")
    assert "That is done" in table.refused("press Interception")


@pytest.mark.parametrize("hindrance", ["/act as:Bo action:drop prone", "/combat set name:Bo stats:score=4"])
def test_interception_is_no_button_for_the_prone_or_the_slow(table, hindrance):
    spar(table)
    assert not table(f"{hindrance}\n/act action:move value:4").has_button("Interception")


def test_evade_passes_one_opponent_for_each_hit_above_the_first(table):
    spar(table)
    newcomer(table)
    line = play(table, "/act action:evade target:Bo,Cy", 2)
    assert (line.roll("test")["pool"], line.roll("test")["limit"]) == (8, 6)
    assert "evaded" in table.refused("/act as:Bo action:interception target:Ace")
    assert play(table, "press Interception", 1, 2).roll("attack")["by"] == "Cy"
    table("/combat next")
    assert play(table, "/act as:Bo action:interception target:Ace", 1, 2).roll("attack")["by"] == "Bo"


def test_one_hit_evades_nobody(table):
    spar(table)
    line = play(table, "/act action:evade", 1)
    assert line.has_button("Interception") and not line.has_button("Shadow Block")


@pytest.mark.parametrize(("hits", "may_intercept"), [(2, True), (1, False)])
def test_shadow_block_takes_its_net_hits_off_an_evade(table, hits, may_intercept):
    spar(table)
    line = play(table, "/act action:evade target:Bo", 2)
    assert line.has_button("Shadow Block (−5)") and not line.has_button("Interception")
    line = play(table, "press Shadow Block", hits)
    assert (line.roll("test")["pool"], line.of("Bo")["score"]) == (6, 22 - 5)
    assert line.has_button("Interception") == may_intercept


def test_a_shadow_blocker_picks_who_may_intercept(table):
    spar(table)
    newcomer(table)
    play(table, "/act action:evade target:Bo,Cy", 3)
    play(table, "/act as:Bo action:shadow block target:Ace value:Cy", 3)
    assert "evaded" in table.refused("/act as:Bo action:interception target:Ace")
    assert play(table, "press Interception", 1, 2).roll("attack")["by"] == "Cy"


@pytest.mark.parametrize(("hits", "stun"), [((3, 0), 5 + 1), ((1,), 0)])
def test_shadow_block_takes_its_net_hits_off_a_dodge(table, hits, stun):
    swing(table)
    assert play(table, "@bob press Dodge", 4).has_button("Shadow Block (−5)")
    line = play(table, "press Shadow Block", *hits)
    assert (line.roll("test")["pool"], line.of("Ace")["score"], line.of("Bo")["stun"]) == (8, 25 - 5, stun)


def test_shadow_block_needs_something_to_answer(table):
    spar(table)
    table.refused("/act action:shadow block target:Bo")
    assert "Shadow Block" not in table.complete("act", "action", "shadow", as_="Ace")


def test_a_push_that_lands_makes_a_waiting_charge_miss(table):
    spar(table, bo_player="@bob")
    assert move(table, "charge attack", 4).has_button("Push (−5)")
    line = play(table, "@bob press Push (−5)", 2, 1)
    assert "before the blow lands" in line.text
    assert (line.of("Bo")["stun"], line.of("Bo")["score"], table.state.encounter.prompts) == (0, 22 - 5, ())


def test_a_push_that_misses_leaves_the_charge_to_be_defended(table):
    spar(table, bo_player="@bob")
    move(table, "charge attack", 2)
    play(table, "@bob press Push (−5)", 1, 2)
    assert play(table, "@bob press Defend", 1, 3).of("Bo")["stun"] == 5 + 1 - 3


def test_a_blow_from_a_standstill_invites_no_push(table):
    assert not swing(table).has_button("Push (−5)")


@pytest.mark.parametrize(
    ("weapon", "arms", "offered"),
    [
        ("sword", ["left"], {"Parry", "Riposte"}),
        ("sword", ["right"], set()),
        ("", ["right"], {"Block"}),
        ("", ["left", "right"], set()),
    ],
)
def test_a_useless_arm_neither_blocks_nor_parries(table, weapon, arms, offered):
    spar(table, bo_player="@bob", bo_has=weapon)
    for side in arms:
        table(f"/effect add target:Bo name:{side} useless arm")
    assert set(filter(move(table, "melee attack", 2).has_button, ("Block", "Parry", "Riposte"))) == offered


@pytest.mark.parametrize(("trained", "actor"), [(True, "Ace"), (False, "Bo")])
def test_a_phase_does_not_end_by_itself_on_a_throw_that_is_open(table, trained, actor):
    swing(table, trained=trained)
    table("/combat settings name:auto-end value:on")
    assert play(table, "@bob press Block", 3).turn["actor"] == actor


def test_whoever_is_intercepted_moves_no_farther_in_that_phase(table):
    spar(table)
    table("/act action:move value:2")
    play(table, "press Interception", 2, 1, 0)
    for action in ("move value:1", "run", "sprint", "evade"):
        assert "Intercepted and cannot move" in table.refused(f"/act action:{action}")
    table("/act action:drop prone\ndice 5 5\n/act action:stand")
    table("/combat next\n/combat next\n/act as:Ace action:move value:1")


def test_whoever_gets_past_an_interception_moves_on(table):
    spar(table)
    play(table, "/act as:Bo action:interception target:Ace", 2, 1, 1)
    line = table("/act action:move value:4")
    assert "intercepted" not in effects(line, "Ace") and "Ace moves 4 m" in line.text


def test_an_interception_that_ties_grazes(table):
    spar(table, bo="clubs=3", bo_has="stun baton")
    line = play(table, "/act as:Bo action:interception target:Ace", 2, 2, 4)
    assert line.of("Ace")["stun"] == 9 - 4 and "intercepted" in effects(line, "Ace")


def test_an_interception_can_call_a_shot(table):
    spar(table)
    line = play(table, "/calledshot as:Bo target:Ace action:interception shot:vitals", 1, 0, 2)
    assert (line.roll("attack")["pool"], line.of("Bo")["score"]) == (7 - 4, 22 - 5)
    assert line.of("Ace")["stun"] == 3 + 2 + 1 - 2 and "intercepted" in effects(line, "Ace")


@pytest.mark.parametrize("action", ["interception", "push"])
@pytest.mark.parametrize(
    ("bar", "said"), [("/act as:Bo action:drop prone", "on your feet"), ("/act action:evade", "evaded")]
)
def test_a_push_as_an_interrupt_is_barred_as_an_interception_is(table, action, bar, said):
    spar(table)
    table(f"dice 5 5\n{bar}")
    assert said in table.refused(f"/act as:Bo action:{action} target:Ace")
    assert "pushes Ace" in move(table, "push", 2, 0, by="Bo", on="Ace").text


def test_an_evade_that_names_nobody_passes_one_foe_for_each_hit_above_the_first(table):
    spar(table)
    newcomer(table)
    newcomer(table, "Di", score=11)
    move(table, "melee attack", 0, 1, by="Di", on="Ace")
    assert "slips past Di and Bo" in play(table, "/act action:evade", 3).text
    assert "evaded" in table.refused("/act as:Bo action:interception target:Ace")
    assert play(table, "press Interception", 1, 2).roll("attack")["by"] == "Cy"


@pytest.mark.parametrize(
    ("agility", "offered"), [(2, {"Full Defense", "Dodge", "Block", "Counterstrike"}), (1, set())]
)
def test_entangled_to_no_agility_there_is_only_the_plain_defense(table, agility, offered):
    spar(table, bo_player="@bob")
    table(f"/combat set name:Bo stats:agility={agility}\n/effect add target:Bo name:entangled")
    assert set(filter(move(table, "melee attack", 2).has_button, ACTIVE)) == offered
