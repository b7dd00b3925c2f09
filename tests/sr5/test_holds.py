"""Clinches and subduals, and the throws and reversals that follow from them."""

import pytest

from tests.support.dojo import effects, move, newcomer, play, spar


def clinch(table, **setup):
    """Ace controls it, with 3 hits and 2 net hits."""
    spar(table, **setup)
    return move(table, "clinch", 3, 1)


def subdue(table, **setup):
    """Ace holds Bo, with 3 hits and 2 net hits, and it is Ace's next phase."""
    spar(table, **setup)
    move(table, "subduing", 3, 1)
    return table("/combat next\n/combat next")


def grip(table):
    """Who holds whom, and by how many net hits."""
    encounter = table.state.encounter
    return [
        (encounter.combatants[hold.holder].name, encounter.combatants[hold.held].name, hold.net)
        for hold in encounter.field.holds
    ]


def test_a_clinch_is_gymnastics_against_the_defense_and_does_no_damage(table):
    line = clinch(table)
    assert (line.roll("attack")["pool"], line.roll("attack")["limit"], line.roll("defense")["pool"]) == (
        8,
        6,
        6,
    )
    assert (grip(table), line.of("Bo")["stun"], effects(line, "Bo")) == ([("Ace", "Bo", 2)], 0, {"clinched"})
    assert "clinched by Ace (2)" in table("/combat status").text


def test_a_tie_is_no_clinch(table):
    spar(table)
    move(table, "clinch", 2, 2)
    assert grip(table) == []


def test_a_clinch_gives_superior_position_and_turns_reach_into_a_penalty(table):
    clinch(table, ace_has="sword", bo_has="combat axe")
    table("/combat next")
    line = move(table, "melee attack", 1, 2, by="Bo", on="Ace")
    assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (7 - 2, 7)
    line = move(table, "melee attack", 1, 2)
    assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (9 + 2 - 1, 6)


def test_firearms_lose_the_net_hits_on_both_sides(table):
    clinch(table, ace="pistols=4", bo="pistols=4", ace_has="Colt America L36", bo_has="Colt America L36")
    table("/combat next")
    line = move(table, "semi-auto", 1, 2, by="Bo", on="Ace")
    assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (8 - 2, 7)
    superior_position = 2
    assert move(table, "semi-auto", 1, 2).roll("attack")["pool"] == 9 - 2 + superior_position


def test_someone_in_a_clinch_is_in_melee_when_a_third_shoots(table):
    clinch(table)
    newcomer(table)
    table("/weapon add name:Colt America L36 as:Cy")
    assert move(table, "semi-auto", 1, 2, by="Cy", on="Ace").roll("defense")["pool"] == 7 - 3


def test_a_clinched_pair_moves_two_metres_at_most(table):
    clinch(table)
    assert "2 m" in table.refused("/act as:Bo action:move value:3")
    assert "clinch" in table.refused("/act as:Bo action:run")
    assert "clinch" in table.refused("/act as:Bo action:evade")
    assert "moves 2 m" in table("/act as:Bo action:move value:2").text


@pytest.mark.parametrize("action", ["push", "flying kick", "herding", "clinch"])
def test_moves_that_need_room_are_refused_in_a_clinch(table, action):
    clinch(table)
    assert "clinch or hold" in table.refused(f"/attack as:Bo target:Ace action:{action}")


def test_a_standing_clinch_is_no_place_for_a_pouncing_dragon(table):
    clinch(table)
    assert "superior position" in table.refused("/attack target:Bo action:pouncing dragon")


def test_pouncing_dragon_in_a_clinch_on_the_ground_spends_the_superior_position(table):
    clinch(table, bo="armor=9")
    table("/act as:Bo action:drop prone\n/act as:Ace action:drop prone")
    line = move(table, "pouncing dragon", 2, 1, 8)
    assert line.roll("attack")["modifiers"]["superior position"] == 2
    assert "superior position" not in move(table, "melee attack", 1, 2).roll("attack")["modifiers"]
    assert grip(table) == [("Ace", "Bo", 2)]


@pytest.mark.parametrize("hold", [clinch, subdue])
@pytest.mark.parametrize(("hits", "left"), [(2, []), (1, [("Ace", "Bo", 2)])])
def test_escape_must_reach_the_net_hits(table, hold, hits, left):
    hold(table)
    roll = play(table, "/act as:Bo action:escape", hits).roll("test")
    assert (roll["pool"], roll["limit"], grip(table)) == (3 + 3, 4, left)


def test_the_phase_card_offers_the_ways_out(table):
    clinch(table)
    line = table("/combat next")
    assert line.has_button("Escape") and line.has_button("Reversal (−7)")
    play(table, "press Escape", 2)
    assert grip(table) == []


@pytest.mark.parametrize(
    ("hits", "after"), [(4, ("Bo", "Ace", 1)), (3, ("Bo", "Ace", 1)), (2, ("Ace", "Bo", 2))]
)
def test_the_reversal_interrupt_must_reach_the_hits_of_the_clinch(table, hits, after):
    assert clinch(table).has_button("Reversal (−7)")
    line = play(table, "press Reversal", hits)
    assert (line.roll("test")["pool"], line.of("Bo")["score"], grip(table)) == (7, 22 - 7, [after])


def test_a_reversal_moves_the_superior_position(table):
    clinch(table)
    play(table, "press Reversal", 3)
    assert move(table, "melee attack", 1, 2, by="Bo", on="Ace").roll("attack")["pool"] == 7 + 2
    assert move(table, "melee attack", 1, 2).roll("attack")["pool"] == 9


@pytest.mark.parametrize(("hits", "after"), [((3, 1), ("Bo", "Ace", 2)), ((2, 2), ("Ace", "Bo", 2))])
def test_the_reversal_called_shot_is_opposed_at_minus_four(table, hits, after):
    clinch(table)
    line = play(table, "/calledshot as:Bo target:Ace shot:reversal", *hits)
    assert (line.roll("attack")["pool"], line.of("Bo")["score"], grip(table)) == (7 - 4, 22, [after])


def test_a_reversed_subdual_can_be_followed_by_subduing(table):
    subdue(table)
    assert "subdued" in effects(play(table, "/act as:Bo action:reversal", 3), "Ace")
    table("/combat next")
    move(table, "subduing", 3, 1, by="Bo", on="Ace")
    table("/combat next")
    assert grip(table) == [("Bo", "Ace", 1 + 2)]


def test_reversal_is_no_button_for_one_who_cannot_pay(table):
    spar(table)
    table("/combat set name:Bo stats:score=6")
    assert not move(table, "clinch", 3, 1).has_button("Reversal")
    assert "7 initiative" in table.refused("/act as:Bo action:reversal")


@pytest.mark.parametrize(
    ("by", "action", "missing"),
    [
        ("Ace", "Escape", "losing side"),
        ("Ace", "Reversal", "losing side"),
        ("Ace", "Maintain Hold", "subduing"),
        ("Bo", "Let Go", "in control"),
        ("Bo", "Throw Person", "your clinch"),
        ("Bo", "Keep Clinch", "clinch or hold"),
    ],
)
def test_each_side_of_a_clinch_has_its_own_moves(table, by, action, missing):
    clinch(table)
    assert missing in table.refused(f"/act as:{by} action:{action}")
    assert action not in table.complete("act", "action", action, as_=by)


@pytest.mark.parametrize(("hits", "after"), [((3, 1), [("Bo", "Ace", 2)]), ((1, 1), [])])
def test_whoever_is_let_go_may_keep_the_clinch(table, hits, after):
    clinch(table, ace_has="sword")
    assert table("/act action:let go").has_button("Keep Clinch (−5)")
    assert grip(table) == []
    line = play(table, "press Keep Clinch", *hits)
    assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (6 + 1, 7)
    assert (line.of("Bo")["score"], grip(table)) == (22 - 5, after)


def test_the_chance_to_keep_a_clinch_ends_with_the_phase(table):
    clinch(table)
    table("/act action:let go\n/combat next")
    assert "letting go" in table.refused("/act as:Bo action:keep clinch target:Ace")
    table.refused("press Keep Clinch")


@pytest.mark.parametrize(("limit", "after"), [(6, [("Ace", "Bo", 2)]), (7, [])])
def test_subduing_must_exceed_the_physical_limit(table, limit, after):
    spar(table, bo=f"physical-limit={limit}")
    line = move(table, "subduing", 3, 1)
    assert (line.roll("attack")["pool"], line.of("Bo")["stun"], grip(table)) == (9, 0, after)
    assert ("subdued" in effects(line, "Bo")) == bool(after)


def test_a_clinch_leads_to_a_subdual(table):
    clinch(table)
    line = move(table, "subduing", 4, 1)
    assert (line.roll("attack")["pool"], grip(table), effects(line, "Bo")) == (
        11,
        [("Ace", "Bo", 3)],
        {"subdued"},
    )


def test_the_subdued_count_as_prone_and_cannot_move(table):
    subdue(table)
    newcomer(table, side="red")
    line = move(table, "melee attack", 1, 2, by="Cy")
    assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (7 + 1, 6 - 2)
    assert "subdued and cannot move" in table.refused("/act as:Bo action:move value:1")
    assert "subdued" in table.refused("/act as:Bo action:take cover")
    assert "Bo is subdued" in table.refused("/act as:Bo action:sacrifice throw")


def test_a_subdual_lapses_without_upkeep(table):
    subdue(table)
    assert "did not keep up the hold" in table("/combat next").text
    assert grip(table) == []


def test_upkeep_keeps_a_subdual(table):
    subdue(table)
    table("press Maintain Hold\n/combat next")
    assert grip(table) == [("Ace", "Bo", 2)]


@pytest.mark.parametrize(
    ("hits", "after"),
    [((3, 1), [("Ace", "Bo", 4)]), ((1, 2), [("Ace", "Bo", 1)]), ((0, 1), [("Ace", "Bo", 1)]), ((1, 3), [])],
)
def test_tightening_adds_the_margin_either_way(table, hits, after):
    subdue(table)
    line = play(table, "press Maintain Hold: tighten", *hits)
    assert line.roll("attack")["modifiers"]["superior position"] == 2
    table("/combat next")
    assert grip(table) == after


def test_a_hold_deals_strength_as_stun_soaked_with_armor(table):
    subdue(table, bo="armor=6")
    line = play(table, "press Maintain Hold: damage", 2)
    assert ([roll["kind"] for roll in line.rolls], line.roll("soak")["pool"]) == (["soak"], 9)
    assert table("/combat next").of("Bo")["stun"] == 5 - 2
    assert grip(table) == [("Ace", "Bo", 2)]


@pytest.mark.parametrize("line", ["press Maintain Hold: knock down", "/calledshot target:Bo shot:knock down"])
def test_knocking_a_captive_down_is_upkeep_too(table, line):
    subdue(table)
    modifiers = play(table, line, 2, 1).roll("attack")["modifiers"]
    assert (modifiers["superior position"], modifiers["called shot"]) == (2, -4)
    assert effects(table("/combat next"), "Bo") == {"prone", "subdued"}


def test_letting_go_of_a_subdual_opens_no_interrupt(table):
    subdue(table)
    assert not table("/act action:let go").has_button("Keep Clinch")
    assert grip(table) == []


@pytest.mark.parametrize("name", ["Ace", "Bo"])
@pytest.mark.parametrize(
    "how", ["/damage target:{} amount:10S", "/combat remove name:{}", "/combat set name:{} stats:physical=10"]
)
def test_a_hold_ends_when_either_side_drops_or_leaves(table, name, how):
    subdue(table)
    line = table(how.format(name))
    assert grip(table) == []
    assert not any({"subdued", "subduing"} & set(each["effects"]) for each in line.combatants.values())


def test_a_clinch_that_waits_for_its_defense_is_dropped_with_its_attacker(table):
    spar(table, bo_player="@bob")
    move(table, "clinch", 3)
    table("/damage target:Ace amount:10S")
    play(table, "@bob press Defend", 0)
    assert grip(table) == []


def test_a_third_can_pull_the_holder_off_but_not_grab_the_held(table):
    clinch(table)
    newcomer(table)
    assert "someone else's grip" in table.refused("/attack as:Cy target:Bo action:subduing")
    assert "parts Ace and Bo" in move(table, "push", 2, 1, by="Cy", on="Ace").text
    assert grip(table) == []


def test_a_hold_survives_a_restart_and_undo_takes_it_back(stored_table):
    clinch(stored_table)
    stored_table.restart()
    assert grip(stored_table) == [("Ace", "Bo", 2)]
    stored_table("/combat undo")
    assert grip(stored_table) == []


def test_late_edge_on_the_defense_undoes_a_clinch(table):
    clinch(table)
    play(table, "/edge as:Bo use:second chance", 2)
    assert grip(table) == []


@pytest.mark.parametrize(("body", "net", "said"), [(1, 3, "Bo 3 m"), (3, 3, "Bo 2 m"), (6, 3, "(0 m)")])
def test_a_throw_goes_the_net_hits_up_to_strength_less_body(table, body, net, said):
    clinch(table)
    table(f"/combat set name:Bo stats:body={body}")
    line = move(table, "throw person", net + 1, 1, 1)
    assert said in line.text
    assert (line.roll("attack")["pool"], line.of("Bo")["stun"], line.of("Ace")["score"]) == (11, net - 1, 25)
    assert (effects(line, "Bo"), effects(line, "Ace"), grip(table)) == ({"prone"}, set(), [])


@pytest.mark.parametrize("hold", [clinch, subdue])
@pytest.mark.parametrize(("hits", "after"), [((3, 1), [("Ace", "Bo", 2)]), ((1, 1), [])])
def test_a_weak_throw_keeps_the_grip_and_a_missed_one_loses_it(table, hold, hits, after):
    hold(table)
    table("/combat set name:Bo stats:physical-limit=7")
    line = move(table, "throw person", *hits)
    assert "prone" not in effects(line, "Bo")
    table("/combat next")
    assert grip(table) == after


def test_act_throws_from_a_clinch_without_paying_for_an_interrupt(table):
    clinch(table)
    line = play(table, "/act action:throw person", 3, 1, 0)
    assert (line.of("Bo")["stun"], line.of("Ace")["score"]) == (2, 25)


@pytest.mark.parametrize(
    ("limit", "hits", "said", "stun"), [(9, (2, 1, 0), "throws Bo 2 m", 1), (10, (2, 1), "both go down", 0)]
)
def test_a_sacrifice_throw_adds_body_and_a_metre_and_floors_both(table, limit, hits, said, stun):
    clinch(table, bo=f"physical-limit={limit}")
    line = move(table, "sacrifice throw", *hits)
    assert said in line.text
    assert (line.of("Bo")["stun"], line.of("Ace")["stun"], line.of("Ace")["score"]) == (stun, 0, 25 - 10)
    assert "prone" in effects(line, "Ace") & effects(line, "Bo")


@pytest.mark.parametrize(("hits", "stun"), [((1, 5), 0), ((1, 7, 0), 2), ((0, 7, 1), 2)])
def test_a_failed_sacrifice_throw_hurts_past_the_physical_limit_and_frees_nobody_held(table, hits, stun):
    assert clinch(table).has_button("Sacrifice Throw (−10)")
    line = play(table, "press Sacrifice Throw", *hits)
    assert (line.of("Bo")["stun"], effects(line, "Bo")) == (stun, {"prone", "clinched"})
    assert grip(table) == [("Ace", "Bo", 2)]


@pytest.mark.parametrize("action", ["escape", "reversal", "let go", "maintain hold"])
def test_force_cannot_supply_a_hold(table, action):
    spar(table)
    assert "nobody" in table.refused(f"/act action:{action} force:true")


def test_the_holders_phase_card_offers_what_may_follow(table):
    clinch(table)
    line = table("/combat next\n/combat next")
    assert {"Throw Person", "Subduing", "Let Go"} <= set(line.buttons)
    line = play(table, "press Throw Person", 3, 1, 0)
    # The 10 points are the pass's, not an interrupt's.
    assert (effects(line, "Bo"), line.of("Ace")["score"]) == ({"prone"}, 25 - 10)


@pytest.mark.parametrize("action", ["run for your life", "dive on the grenade", "right back at ya"])
def test_only_the_holder_can_leave_a_clinch_for_a_grenade(table, action):
    clinch(table)
    newcomer(table)
    table('/weapon add as:Cy name:"HE grenade"')
    play(table, "/attack as:Cy target:Ace@1,Bo@1 with:timer modifier:3", 3)
    assert "escape" in table.refused(f"/act as:Bo action:{action}")
    table(f"/act as:Ace action:{action}")
    assert grip(table) == []


@pytest.mark.parametrize(("diver", "holds"), [("Bo", [("Ace", "Bo", 2)]), ("Ace", [])])
def test_only_the_holder_can_leave_a_clinch_under_suppressive_fire(table, diver, holds):
    clinch(table)
    newcomer(table)
    table(f"/weapon add as:Cy name:AK-97\n/defend as:{diver} order:dive for cover")
    line = play(table, f"/suppress as:Cy targets:{diver}", 1, 1)
    assert (grip(table), line.of(diver)["cover"]) == (holds, "none" if holds else "partial")
    if holds:
        assert "Escape" in table.refused("/act as:Bo action:leave zone")


@pytest.mark.parametrize("action", ["clinch", "subduing"])
def test_two_useless_arms_take_no_hold_but_two_broken_grips_only_cost_dice(table, action):
    spar(table)
    table("/effect add target:Ace name:left broken grip\n/effect add target:Ace name:right broken grip")
    assert move(table, action, 0, 1).roll("attack")["modifiers"] == {"broken grip": -2}
    table("/effect add target:Ace name:left useless arm\n/effect add target:Ace name:right useless arm")
    assert "use of an arm" in table.refused(f"/attack target:Bo action:{action}")
