"""Electricity, fire, acid, cold and toxins, by the core rules."""

import pytest

from tests.support.shots import (
    act,
    boxes,
    call,
    effects_on,
    end_turns,
    marks_attack,
    marks_defense,
    script,
    set_up,
)


def shoot(table, *rolls, options=""):
    return table(f"{script(*rolls)}\n/attack as:Ghost target:Mark {options}")


class TestElectricity:
    @pytest.fixture(autouse=True)
    def loaded(self, table):
        set_up(table, "sticknshock", mark="armor=9 nonconductivity=3")

    def test_a_box_costs_five_initiative_and_a_die_for_a_turn(self, table):
        line = shoot(table, 1, 0, 6)
        assert (line.roll("soak")["pool"], boxes(line), line.of("Mark")["score"]) == (19, (0, 1), 4)
        assert marks_attack(table)["shocked"] == marks_defense(table)["shocked"] == -1
        assert effects_on(end_turns(table)) == []

    def test_no_box_means_no_shock(self, table):
        assert effects_on(shoot(table, 1, 0, 7)) == []

    def test_a_second_shock_only_adds_a_turn(self, table):
        shoot(table, 1, 0, 6)
        assert shoot(table, 1, 0, 6).of("Mark")["score"] == 4
        assert effects_on(end_turns(table)) == ["shocked"]
        assert effects_on(end_turns(table)) == []

    def test_with_no_score_left_it_comes_off_the_next_turn(self, table):
        table('/combat set name:Mark stats:"score=0"')
        shoot(table, 1, 0, 6)
        assert end_turns(table).of("Mark")["score"] == 4


class TestFire:
    def test_armor_with_ap_must_match_the_net_hits(self, table):
        set_up(table, mark="armor=9 fire-resistance=2")
        flame = "damage:4P(fire) ap:-6"
        line = shoot(table, 3, 0, 7, 3, options=flame)
        assert (line.roll("resist")["pool"], effects_on(line)) == (5, [])
        assert effects_on(shoot(table, 3, 0, 7, 2, options=flame)) == ["burning"]

    def test_it_grows_each_turn_until_it_is_put_out(self, table):
        set_up(table, "tracer")
        call(table, "flame on", 1, 0, 9)
        assert boxes(end_turns(table, 1, 1)) == (2, 0)
        assert boxes(end_turns(table, 1, 1)) == (5, 0)
        call(table, "flame on", 1, 0, 9)
        assert act(table, "extinguish", 3).roll("test")["pool"] == 6
        assert "burning (2P)" in table("/combat status").text
        act(table, "extinguish", 2)
        assert boxes(end_turns(table)) == (5, 0)


class TestAcid:
    @pytest.fixture(autouse=True)
    def splashed(self, table):
        set_up(table, mark="armor=3")
        assert shoot(table, 1, 0, 4, options="damage:3P(acid)").of("Mark")["armor"] == 2

    def test_it_burns_at_one_less_dv_each_turn_and_eats_armor(self, table):
        line = end_turns(table, 1, 0)
        assert (boxes(line), line.of("Mark")["armor"]) == ((2, 0), 1)
        line = end_turns(table, 1, 0)
        assert (boxes(line), line.of("Mark")["armor"], effects_on(line)) == ((3, 0), 0, [])

    def test_it_can_be_washed_off(self, table):
        act(table, "wash off")
        assert boxes(end_turns(table)) == (0, 0)


@pytest.mark.parametrize(("faces", "armor"), [("5", 4), ("2", 0), ("5 1 1 1", 0)])
def test_cold_ruins_armor_that_rolls_no_hits_or_glitches(table, faces, armor):
    set_up(table, mark="armor=4")
    line = table(f"dice 6 | 2 | 2 | {faces}\n/attack as:Ghost target:Mark damage:4P(cold)")
    assert (line.roll("resist")["pool"], line.of("Mark")["armor"]) == (4, armor)


class TestToxins:
    @pytest.mark.parametrize(("armor", "net", "dosed"), [(0, 1, True), (6, 2, False), (6, 3, True)])
    def test_a_dart_needs_one_net_hit_or_three_through_armor(self, table, armor, net, dosed):
        set_up(table, "injection-dart", gun="toxin=narcoject", mark=f"armor={armor}")
        line = shoot(table, net)
        assert (boxes(line), effects_on(line)) == ((0, 0), ["narcoject"] * dosed)

    def test_a_dart_does_no_damage_when_aimed_at_the_vitals_either(self, table):
        set_up(table, "injection-dart", gun="toxin=narcoject")
        assert boxes(call(table, "vitals", 2)) == (0, 0)

    def test_a_capsule_delivers_on_a_graze_but_not_in_a_dirty_trick(self, table):
        set_up(table, "capsule", gun="toxin=narcoject")
        assert effects_on(call(table, "dirty trick", 1)) == ["dirty-trick"]
        line = shoot(table, 2, 2)
        assert (boxes(line), effects_on(line)) == ((0, 0), ["dirty-trick", "narcoject"])

    def test_narcoject_acts_as_the_turn_ends_and_a_second_dose_adds_one(self, table):
        set_up(table, mark="armor=12 chemical-protection=2")
        table("/effect add target:Mark name:narcoject\n/effect add target:Mark name:narcoject")
        line = end_turns(table, 1, 9)
        assert (line.roll("resist")["pool"], boxes(line), effects_on(line)) == (19, (0, 7), [])

    @pytest.mark.parametrize(("resisted", "modifiers"), [(14, {"disoriented": -2}), (15, {})])
    def test_neuro_stun_takes_a_turn_longer_and_disorients(self, table, resisted, modifiers):
        set_up(table)
        table("/effect add target:Mark name:neuro-stun")
        assert boxes(end_turns(table)) == (0, 0)
        assert boxes(end_turns(table, 1, resisted)) == (0, 15 - resisted)
        assert marks_attack(table) == modifiers
        assert ("disoriented (10 min)" in table("/combat status").text) == bool(modifiers)
