"""The martial arts that are not attacks, and training."""

import pytest

from tests.support.dojo import effects, move, newcomer, play, spar


def test_kip_up_makes_the_attack_a_simple_action(table):
    spar(table)
    table("/act action:drop prone")
    line = play(table, "/act action:kip-up", 3)
    assert (line.roll("test")["pool"], line.roll("test")["limit"]) == (8, 6)
    line = move(table, "melee attack", 1, 2)
    assert (line.roll("attack")["pool"], effects(line, "Ace")) == (9, set())
    assert "past two Simple" not in line.text


@pytest.mark.parametrize(("hits", "stun", "prone"), [((3, 2, 1, 0), 6, False), ((2,), 0, True)])
def test_kip_up_at_a_target_strikes_at_once_if_it_works(table, hits, stun, prone):
    spar(table)
    line = play(table, "/act action:drop prone\n/act action:kip-up target:Bo", *hits)
    assert (line.of("Bo")["stun"], "prone" in effects(line, "Ace")) == (stun, prone)


@pytest.mark.parametrize(
    ("skill", "pools"), [("con", (4 + 3 + 2, 2 + 3)), ("performance", (1 + 3 + 2, 3 + 3))]
)
def test_playing_possum_turns_wounds_into_dice(table, skill, pools):
    spar(table, ace="con=4 performance=1", bo="con=2")
    table("/damage target:Ace amount:6P")
    line = play(table, f"/act as:Ace action:playing possum value:{skill}", 3, 1)
    assert tuple(roll["pool"] for roll in line.rolls) == pools
    assert "playing-possum" in effects(line, "Ace")


@pytest.mark.parametrize(("noticed", "defenses"), [(1, 0), (2, 1)])
def test_the_possums_net_hits_are_the_threshold_to_defend_at_all(table, noticed, defenses):
    spar(table, ace="con=4")
    play(table, "/act action:playing possum", 3, 1)
    line = move(table, "melee attack", 1, noticed, 2)
    assert len(line.rolls_of("defense")) == defenses
    assert "playing-possum" not in effects(line, "Ace")


def test_a_possum_who_fools_nobody_gains_nothing(table):
    spar(table, ace="con=4")
    assert effects(play(table, "/act action:playing possum", 1, 1), "Ace") == set()


@pytest.mark.parametrize(
    ("defense", "weapon", "skill"), [("block", "", 4), ("dodge", "", 3), ("parry", "combat knife", 4)]
)
def test_a_pre_emptive_defense_is_paid_once_for_the_combat_turn(table, defense, weapon, skill):
    spar(table, ace_has=weapon)
    assert table(f"/act action:pre-emptive {defense}").of("Ace")["score"] == 20
    assert "already" in table.refused(f"/act action:pre-emptive {defense}")
    for earlier in range(2):
        line = move(table, "melee attack", 1, 2, by="Bo", on="Ace")
        roll = line.roll("defense")
        assert (roll["pool"], roll["limit"], line.of("Ace")["score"]) == (7 + skill - earlier, 6, 20)
    while (line := table("/combat next")).turn["number"] == 1:
        pass
    assert effects(line, "Ace") == set()


@pytest.mark.parametrize(
    ("button", "pool", "score"), [("Defend", 10, 20), ("Dodge (paid)", 10, 20), ("Full Defense", 13, 10)]
)
def test_a_pre_emptive_dodge_joins_the_answer(table, button, pool, score):
    spar(table)
    table("/defend order:ask\n/act action:pre-emptive dodge")
    move(table, "melee attack", 1, by="Bo", on="Ace")
    line = play(table, f"press {button}", 2)
    assert (line.roll("defense")["pool"], line.of("Ace")["score"]) == (pool, score)


@pytest.mark.parametrize(
    ("faces", "dice", "defense"),
    [("5 5 5", 3, 7), ("5 5", -1, 7), ("5 1 1 1 1", -2, 7), ("1 1 1 1", -2, 7 - 3)],
    ids=["success", "failure", "glitch", "critical glitch"],
)
def test_reading_the_defense_changes_the_next_attack_on_that_opponent(table, faces, dice, defense):
    spar(table)
    newcomer(table)
    roll = table(f"dice {faces}\n/act action:reading the defense target:Bo").roll("test")
    assert (roll["pool"], roll["limit"]) == (4 + 3, 4)
    pools = [move(table, "melee attack", 1, 2, on=name).roll("attack")["pool"] for name in ("Cy", "Bo", "Bo")]
    assert pools == [9, 9 + dice, 9]
    pools = [move(table, "melee attack", 1, 2, by="Cy", on="Ace").roll("defense")["pool"] for _ in range(2)]
    assert pools == [defense, 7 - 1]


@pytest.mark.parametrize(
    ("by", "action", "weapon", "missing"),
    [
        ("Ace", "Kip-Up", "", "prone"),
        ("Ace", "Escape", "", "clinch or hold"),
        ("Ace", "Let Go", "", "clinch or hold"),
        ("Ace", "Reversal", "", "clinch or hold"),
        ("Ace", "Pre-emptive Block", "sword", "empty hands"),
        ("Ace", "Pre-emptive Parry", "", "melee weapon"),
        ("Bo", "Pre-emptive Dodge", "", "your turn"),
        ("Ace", "Reading the Defense", "AK-97", "melee weapon"),
    ],
)
def test_an_act_without_what_it_needs_is_refused_and_not_offered(table, by, action, weapon, missing):
    spar(table, ace_has=weapon)
    assert missing in table.refused(f"/act as:{by} action:{action}")
    assert action not in table.complete("act", "action", action, as_=by)
    assert "Evade" in table.complete("act", "action", "ev", as_=by)


@pytest.mark.parametrize(
    ("action", "way_out"), [("clinch", "/attack action:Clinch"), ("dodge", "/defend order:Dodge")]
)
def test_an_attack_or_a_defense_given_to_act_is_pointed_to_its_command(table, action, way_out):
    spar(table)
    assert way_out in table.refused(f"/act action:{action}")


@pytest.mark.parametrize(
    ("command", "action", "first"),
    [
        ("attack", "Ballestra", ""),
        ("attack", "Clinch", ""),
        ("attack", "Finishing Move", ""),
        ("attack", "Flying Kick", ""),
        ("attack", "Full Offense", ""),
        ("attack", "Half Sword", ""),
        ("attack", "Haymaker", ""),
        ("attack", "Herding", ""),
        ("attack", "Iaijutsu", "/act action:holster"),
        ("attack", "Pouncing Dragon", "/act as:Bo action:drop prone"),
        ("attack", "Throw Person", "dice 5 5 | 2\n/attack target:Bo action:subduing"),
        ("act", "Sacrifice Throw", "dice 5 5 | 2\n/attack target:Bo action:subduing"),
        ("act", "Reversal", "dice 5 5 5 5 | 2\n/attack as:Bo target:Ace action:subduing"),
        ("act", "Kip-Up", "/act action:drop prone"),
        ("act", "Shadow Block", "dice 5 5\n/act as:Bo action:evade"),
    ],
)
def test_a_technique_needs_training_or_a_lucky_move(table, command, action, first):
    spar(table, trained=False, ace_has="sword")
    table(first)
    line = f"/{command} as:Ace target:Bo action:{action}"
    assert "training" in table.refused(line)
    assert action not in table.complete(command, "action", action, as_="Ace", target="Bo")
    edge = 2 if action == "Finishing Move" else 1
    assert play(table, f"{line} with:lucky move", 1, 2).of("Ace")["edge-left"] == 3 - edge


def test_the_refusal_offers_a_lucky_move_once_a_combat_turn(table):
    spar(table, trained=False)
    assert table.attempt("/attack target:Bo action:haymaker").has_button("Lucky Move")
    assert play(table, "press Lucky Move", 1, 2).of("Ace")["edge-left"] == 2
    assert not table.attempt("/attack target:Bo action:clinch").has_button("Lucky Move")
    assert "once a round" in table.refused("/attack target:Bo action:clinch with:lucky move")


def test_a_lucky_move_needs_edge_and_is_free_to_the_trained(table):
    spar(table, trained=False, ace="techniques=haymaker")
    assert move(table, "haymaker", 1, 2, more="with:lucky move").of("Ace")["edge-left"] == 3
    table("/combat set name:Ace stats:edge-left=0")
    assert "Edge" in table.refused("/attack target:Bo action:clinch with:lucky move")


def test_the_gm_can_force_a_move(table):
    spar(table, trained=False)
    line = move(table, "haymaker", 1, 2, more="force:true")
    assert "GM override" in line.text and line.of("Ace")["edge-left"] == 3


def test_the_untrained_counterstrike_by_a_lucky_move(table):
    spar(table, trained=False, bo_player="@bob")
    move(table, "melee attack", 1)
    line = play(table, "@bob press Lucky Move: Counterstrike", 2, 0)
    assert (line.of("Bo")["edge-left"], line.of("Bo")["score"], line.of("Ace")["stun"]) == (2, 15, 4)
    assert not move(table, "melee attack", 1).has_button("Lucky Move")


def test_a_standing_order_spends_a_lucky_move_only_if_it_was_declared(table):
    spar(table, trained=False)
    table("/defend as:Bo order:counterstrike")
    assert move(table, "melee attack", 1, 2).of("Bo")["edge-left"] == 3
    table("/edge as:Bo use:lucky move")
    line = move(table, "melee attack", 1, 2, 0)
    assert (line.of("Bo")["edge-left"], line.of("Ace")["stun"]) == (2, 4)


def test_a_declared_lucky_move_brings_up_the_buttons_of_the_trained(table):
    spar(table, trained=False)
    assert not move(table, "subduing", 3, 1).has_button("Reversal")
    assert table("/edge as:Bo use:lucky move\n/combat next").has_button("Reversal")
    assert play(table, "press Reversal", 3).of("Bo")["edge-left"] == 2


def test_an_act_given_to_attack_is_pointed_to_its_command(table):
    spar(table)
    assert "/act action:Kip-Up" in table.refused("/attack target:Bo action:kip up")


@pytest.mark.parametrize(("eyes", "pools"), [(["left"], [6 + 3 - 4]), (["left", "right"], [])])
def test_seeing_through_playing_possum_takes_eyes(table, eyes, pools):
    spar(table, ace="con=4", bo="perception=6")
    play(table, "/act action:playing possum", 2, 0)
    for side in eyes:
        table(f"/effect add target:Bo name:{side} blinded")
    line = move(table, "melee attack", 1, 0, 0)
    assert [roll["pool"] for roll in line.rolls_of("resist")] == pools
    assert not line.rolls_of("defense")
