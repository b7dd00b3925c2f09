"""What each effect of a location does to later rolls and actions, and how it ends."""

import pytest

from tests.support.shots import (
    act,
    afflict,
    boxes,
    call,
    effects_on,
    end_turns,
    marks_attack,
    marks_defense,
    script,
    set_up,
)

FISTS = "weapon:unarmed"


@pytest.fixture(autouse=True)
def started(table):
    set_up(table, gun="damage=3P", ghost="first-aid=6 medicine=8 logic=9", mark="perception=9 first-aid=9")


def perception(table, sense):
    return act(table, "observe", options=f"value:{sense}").roll("test")["modifiers"]


def lasts(table, effect, turns):
    """Play on, and say whether the effect is there in its last Turn and gone in the next."""
    line = end_turns(table, turns - 1) if turns > 1 else table("/combat status")
    return effect in effects_on(line) and effect not in effects_on(end_turns(table))


def treat(table, action, *rolls, options=""):
    return act(table, action, *rolls, who="Ghost", options=f"target:Mark {options}")


def test_stunned_can_cost_a_phase_and_lands_once_a_turn(table):
    afflict(table, "foot", "stunned")
    assert afflict(table, "eye", "stunned").of("Mark")["score"] == 4
    end_turns(table)
    afflict(table, "eye", "stunned")
    assert table("/combat next").turn["number"] == 3


def test_slowed_halves_movement_and_bans_sprints_until_healed(table):
    afflict(table, "thigh", "slowed")
    assert "Slowed" in table.refused("/act as:Mark action:sprint")
    table.refused("/act as:Mark action:move value:7")
    assert "running" in effects_on(act(table, "move", options="value:4"))
    end_turns(table, 2)
    assert effects_on(table("/heal target:Mark amount:2P")) == ["slowed"]
    assert effects_on(table("/heal target:Mark amount:1P")) == []
    assert effects_on(act(table, "move", options="value:6")) == []


def test_winded_bans_complex_actions_for_the_original_dv_in_turns(table):
    afflict(table, "ankle", "winded")
    assert "Complex" in table.refused("/attack as:Mark target:Ghost action:double tap")
    assert marks_attack(table) == {}
    assert lasts(table, "winded", 3)
    assert marks_attack(table, FISTS) == {}


def test_the_original_dv_includes_ammo_and_action(table):
    table("/reload as:Ghost ammo:ex-explosive")
    assert "winded (6 rounds)" in call(table, "ankle", 2, options="effects:winded action:double tap").text


def test_a_turn_with_no_phase_left_does_not_count(table):
    table('/combat set name:Mark stats:"score=0"')
    assert "winded (3 rounds)" in afflict(table, "ankle", "winded").text
    assert lasts(table, "winded", 4)


def test_one_deaf_ear_hampers_hearing_and_two_hamper_everything(table):
    afflict(table, "ear", "deafened")
    assert (perception(table, "hearing"), marks_attack(table)) == ({"deafened": -2}, {})
    afflict(table, "ear", "deafened")
    assert marks_attack(table) == {"deafened": -4}
    table.refused("/act as:Mark action:observe value:hearing")
    assert lasts(table, "deafened", 3)


def test_one_blind_eye_hampers_sight_and_two_hamper_everything(table):
    afflict(table, "eye", "blinded")
    assert perception(table, "sight") == marks_attack(table) == {"blinded": -4}
    assert perception(table, "hearing") == {}
    afflict(table, "eye", "blinded")
    assert perception(table, "hearing") == marks_attack(table) == {"blinded": -8}
    table.refused("/act as:Mark action:observe value:sight")
    assert lasts(table, "blinded", 3)


def test_broken_grip_drops_the_weapon_and_costs_a_grappling_die_a_hand(table):
    assert afflict(table, "forearm", "broken grip").of("Mark")["weapon"] is None
    assert "off hand" in act(table, "pick up").text
    assert marks_attack(table, "action:subduing") == {"broken grip": -1}
    afflict(table, "forearm", "broken grip")
    assert marks_attack(table, "action:subduing") == {"broken grip": -2}
    assert lasts(table, "broken-grip", 2)
    assert act(table, "pick up").of("Mark")["weapon"] == "Colt America L36"


@pytest.mark.parametrize(("location", "dice", "turns"), [("hand", -1, 1), ("shoulder", -2, 3)])
def test_weak_side_lowers_melee_defense_only(table, location, dice, turns):
    afflict(table, location, "weak side")
    assert marks_defense(table, FISTS)["weak side"] == dice
    assert "weak side" not in marks_defense(table)
    assert lasts(table, "weak-side", turns)


def test_nauseous_lasts_a_turn_for_each_hit_short_of_four(table):
    assert effects_on(afflict(table, "gut", "nauseous", 0, 4)) == []
    assert afflict(table, "genitals", "nauseous", 0, 2).roll("resist")["pool"] == 17
    assert marks_attack(table) == {"nauseous": -4}
    assert lasts(table, "nauseous", 2)


def test_buckled_keeps_them_down_for_the_boxes_less_their_hits(table):
    assert effects_on(afflict(table, "genitals", "buckled", 0, 3)) == []
    assert afflict(table, "genitals", "buckled", 0, 1).roll("resist")["pool"] == 12
    assert "Buckled" in table.refused("/act as:Mark action:stand")
    table.refused("/act as:Mark action:kip-up with:lucky move")
    assert lasts(table, "buckled", 2)
    assert effects_on(act(table, "stand")) == []


def test_unable_to_speak_lasts_an_hour_a_box(table):
    afflict(table, "jaw", "unable to speak", 2)
    end_turns(table)
    assert "59 min" in table("/combat status").text
    table.refused("/act as:Mark action:speak")
    table.refused("/act as:Mark action:intimidate target:Ghost")
    table("/effect remove target:Mark name:unable\n/act as:Mark action:speak")


def test_one_armed_bandit_loses_the_arm_for_a_time_and_six_dice_until_healed(table):
    afflict(table, "shoulder", "one-arm bandit")
    assert "off-hand" in table.refused("/attack as:Mark target:Ghost")
    assert lasts(table, "useless-arm", 3)
    assert marks_attack(table) == {"one-armed bandit": -6}
    assert effects_on(treat(table, "first aid", 5)) == []
    assert marks_attack(table) == {}


def test_fatigued_is_half_the_original_dv_against_body_alone(table):
    table('/combat set name:Mark stats:"armor=6"')
    line = call(table, "sternum", 2, 0, 4, 2, options="effects:fatigued damage:9P")
    assert (line.roll("resist")["pool"], boxes(line)) == (12, (5, 5 - 2))


def test_the_card_says_when_fatigue_drops_them(table):
    table("/damage target:Mark amount:10S")
    assert "Mark is down" in afflict(table, "sternum", "fatigued").text


class TestBleedout:
    @pytest.fixture(autouse=True)
    def bleeding(self, table, started):
        afflict(table, "neck", "bleedout")

    def test_each_action_but_first_aid_costs_a_box(self, table):
        assert boxes(act(table, "take aim")) == (4, 0)
        marks_attack(table)
        marks_defense(table)
        assert boxes(act(table, "first aid")) == (5, 0)

    def test_first_aid_4_ends_it(self, table):
        assert effects_on(treat(table, "first aid", 3)) == ["bleedout"]
        assert effects_on(treat(table, "first aid", 4)) == []
        assert boxes(act(table, "take aim")) == (3, 0)


class TestSlowDeath:
    @pytest.fixture(autouse=True)
    def gut_shot(self, table, started):
        afflict(table, "gut", "slow death")

    def test_it_deals_two_stun_every_twenty_turns_even_if_hit_again(self, table):
        assert boxes(end_turns(table, 19)) == (3, 0)
        afflict(table, "gut", "slow death")
        assert boxes(end_turns(table)) == (6, 2)
        assert boxes(end_turns(table, 19)) == (6, 2)
        assert boxes(end_turns(table)) == (6, 4)

    def test_sixteen_hits_of_first_aid_or_medicine_end_it(self, table):
        assert treat(table, "first aid", 8).roll("test")["pool"] == 6 + 9 - 3
        line = treat(table, "medicine", 7)
        assert (line.roll("test")["pool"], effects_on(line)) == (8 + 9 - 3 - 1, ["slow-death"])
        assert effects_on(treat(table, "medicine", 1)) == []

    def test_a_critical_glitch_starts_the_treatment_over(self, table):
        treat(table, "first aid", 8)
        table("dice 1 1 1 1 1 1\n/act as:Ghost action:first aid target:Mark")
        assert "8 more hits" in treat(table, "first aid", 8).text


@pytest.mark.parametrize(("location", "effect"), [("neck", "bleedout"), ("gut", "slow death")])
def test_a_heal_spell_that_heals_a_box_stops_bleeding(table, location, effect):
    afflict(table, location, effect)
    table('/combat set name:Ghost stats:"magic=5 spellcasting=5"')
    heal = "/cast as:Ghost spell:heal spell-force:3 target:Mark"
    assert effects_on(table(f"{script(0, 2)}\n{heal}")) != []
    # The spell itself stays on them until it is permanent.
    assert effects_on(table(f"{script(1, 2)}\n{heal}")) == ["heal"]


class TestFirstAid:
    def test_it_heals_the_hits_above_two_once_for_a_set_of_wounds(self, table):
        table("/damage target:Mark amount:8P")
        line = treat(table, "first aid", 5)
        assert (line.roll("test")["pool"], line.roll("test")["limit"], boxes(line)) == (12, 8, (5, 0))
        assert "once" in table.refused("/act as:Ghost action:first aid target:Mark")
        table("/damage target:Mark amount:1P")
        assert boxes(treat(table, "first aid", 3)) == (5, 0)

    def test_a_medkit_adds_dice_and_limit_and_the_skill_caps_the_boxes(self, table):
        table('/damage target:Mark amount:9P\n/combat set name:Ghost stats:"medkit=4 first-aid=2"')
        line = treat(table, "first aid", 9, options="with:calm")
        assert (line.roll("test")["pool"], line.roll("test")["limit"], boxes(line)) == (15, 12, (7, 0))

    @pytest.mark.parametrize("action", ["first aid", "medicine", "stabilize", "extinguish", "wash off"])
    def test_care_for_someone_who_needs_none_is_refused(self, table, action):
        assert "Mark has no" in table.refused(f"/act as:Ghost action:{action} target:Mark")

    @pytest.mark.parametrize("action", ["stabilize", "medicine"])
    def test_stabilizing_needs_three_hits_and_gets_harder(self, table, action):
        table("/damage target:Mark amount:15P")
        assert "dying" in effects_on(treat(table, action, 2))
        line = treat(table, action, 3)
        assert (line.roll("test")["pool"], "dying" in effects_on(line)) == (8 + 9 - 3 - 2, False)

    def test_the_unstabilized_lose_a_box_every_body_minutes(self, table):
        table('/combat set name:Mark stats:"body=1"\n/damage target:Mark amount:10P')
        assert end_turns(table, 19).of("Mark")["status"] == "down"
        assert end_turns(table, 2).of("Mark")["status"] == "dead"


@pytest.mark.parametrize(
    ("places", "turns"),
    [
        (["thigh", "ankle", "thigh"], 8 + 8),
        (["left thigh", "right thigh"], 8),
        (["left thigh", "right thigh", "left thigh", "right thigh"], 8 + 8),
    ],
)
def test_only_a_hit_on_the_same_spot_extends_an_effect(table, places, turns):
    table("/weapon set as:Ghost name:Gun stats:damage=8P")
    for place in places:
        line = afflict(table, place, "winded", 6)
    assert f"winded ({turns} rounds)" in line.text


@pytest.mark.parametrize(("action", "bled"), [("first aid", 0), ("medicine", 1)])
def test_only_first_aid_is_spared_bleedout(table, action, bled):
    table("/combat set name:Mark stats:medicine=6")
    table("/effect add target:Mark name:bleedout\n/effect add target:Ghost name:slow death")
    assert boxes(act(table, action, options="target:Ghost")) == (bled, 0)
