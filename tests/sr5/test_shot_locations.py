"""Specific Target: body and vehicle locations, and the effect menu. Run & Gun pp. 112-115."""

import pytest

from tests.support.shots import act, afflict, boxes, call, effects_on, end_turns, script, set_up

BODY = {
    "Ankle": (-8, 1, "slowed winded"),
    "Ear": (-10, 1, "deafened stunned"),
    "Eye": (-10, 1, "blinded stunned"),
    "Foot": (-8, 1, "stunned slowed winded"),
    "Forearm": (-6, 2, "broken-grip weak-side"),
    "Genitals": (-10, 4, "stunned nauseous buckled prone"),
    "Gut": (-6, 8, "stunned nauseous slow-death"),
    "Hand": (-8, 1, "stunned broken-grip weak-side"),
    "Hip": (-6, 3, "prone slowed"),
    "Jaw": (-8, 2, "stunned unable-to-speak"),
    "Knee": (-8, 1, "stunned prone slowed winded"),
    "Neck": (-8, 10, "stunned bleedout prone"),
    "Shin": (-6, 2, "prone slowed winded"),
    "Shoulder": (-6, 3, "stunned one-armed-bandit useless-arm weak-side"),
    "Sternum": (-10, 10, "stunned winded prone"),
    "Thigh": (-6, 3, "slowed winded"),
    "Upper Arm": (-6, 3, "stunned one-armed-bandit useless-arm weak-side"),
}
BODY_WILLPOWER, COMPOSURE, STRENGTH_AGILITY = 17, 7, 9


@pytest.mark.parametrize("location", BODY)
def test_a_body_location_has_its_modifier_limit_and_effects(table, location):
    modifier, limit, effects = BODY[location]
    set_up(table, gun="damage=12P")
    line = call(table, location, 5)
    assert line.roll("attack")["pool"] == 20 + modifier
    assert line.of("Mark")["physical"] == limit
    assert set(effects_on(line)) == set(effects.split())


@pytest.mark.parametrize(
    ("location", "pool", "threshold", "initiative"),
    [
        ("Ear", BODY_WILLPOWER, 2, 10),
        ("Eye", BODY_WILLPOWER, 3, 10),
        ("Foot", BODY_WILLPOWER, 3, 5),
        ("Genitals", BODY_WILLPOWER, 4, 10),
        ("Gut", BODY_WILLPOWER, 2, 5),
        ("Hand", BODY_WILLPOWER, 2, 5),
        ("Jaw", BODY_WILLPOWER, 2, 5),
        ("Knee", COMPOSURE, 2, 10),
        ("Neck", BODY_WILLPOWER, 3, 10),
        ("Shoulder", BODY_WILLPOWER, 1, 5),
        ("Sternum", BODY_WILLPOWER, 3, 10),
        ("Upper Arm", BODY_WILLPOWER, 1, 5),
    ],
)
def test_stunned_is_resisted_with_the_locations_numbers(table, location, pool, threshold, initiative):
    set_up(table)
    passed = afflict(table, location, "stunned", 7, threshold)
    assert (passed.roll("resist")["pool"], passed.of("Mark")["score"]) == (pool, 9)
    assert afflict(table, location, "stunned", 7, threshold - 1).of("Mark")["score"] == 9 - initiative


@pytest.mark.parametrize(("location", "threshold"), [("Hip", 6), ("Knee", 4), ("Shin", 5)])
def test_knockdown_needs_the_boxes_taken_plus_three(table, location, threshold):
    set_up(table)
    passed = afflict(table, location, "knockdown", 0, threshold)
    assert (passed.roll("resist")["pool"], effects_on(passed)) == (STRENGTH_AGILITY, [])
    assert effects_on(afflict(table, location, "knockdown", 0, threshold - 1)) == ["prone"]
    assert effects_on(act(table, "stand")) == []


@pytest.mark.parametrize(
    ("location", "effect", "left"),
    [
        *((each, "winded", "8 rounds") for each in ("Ankle", "Foot", "Knee", "Shin", "Sternum", "Thigh")),
        ("Ear", "deafened", "right, 8 rounds"),
        ("Eye", "blinded", "right, 8 rounds"),
        ("Forearm", "broken grip", "right, 2 rounds"),
        ("Forearm", "weak side", "−1, 2 rounds"),
        ("Hand", "broken grip", "right, this round"),
        ("Hand", "weak side", "−1, this round"),
        ("Shoulder", "weak side", "−2, 3 rounds"),
        ("Upper Arm", "weak side", "−2, 3 rounds"),
        ("Genitals", "nauseous", "4 rounds"),
        ("Gut", "nauseous", "4 rounds"),
        ("Jaw", "unable to speak", "120 min"),
    ],
)
def test_the_tracker_shows_the_time_left(table, location, effect, left):
    set_up(table)
    afflict(table, location, effect)
    assert f"{effect} ({left})" in table("/combat status").text


def test_net_hits_add_no_dv_and_the_limit_comes_after_soak(table):
    set_up(table)
    assert boxes(call(table, "neck", 6, 0, 3, options="effects:none")) == (5, 0)
    assert boxes(call(table, "ankle", 1, 0, 6)) == (6, 0)


@pytest.mark.parametrize(("net", "bought"), [(1, []), (2, ["winded"]), (3, ["winded", "slowed"])])
def test_each_net_hit_after_the_first_buys_one_effect_in_order_of_preference(table, net, bought):
    set_up(table)
    assert effects_on(call(table, "foot", net + 1, 1, options="effects:winded,slowed,stunned")) == bought


def test_no_boxes_means_no_effects(table):
    set_up(table)
    line = call(table, "thigh", 4, 0, 8)
    assert (boxes(line), effects_on(line)) == ((0, 0), [])
    assert "no effect" in line.text


def test_specific_target_may_be_named_with_a_location(table):
    set_up(table)
    assert effects_on(call(table, "specific target", 2, options="location:thigh")) == ["slowed"]


def test_an_npc_does_not_buy_what_its_target_suffers_already(table):
    set_up(table)
    call(table, "thigh", 2)
    assert effects_on(call(table, "thigh", 2)) == ["slowed", "winded"]


@pytest.mark.parametrize(
    ("changes", "options"),
    [({"ammo": "gel"}, ""), ({"mark": "armor=12"}, ""), ({}, "weapon:unarmed damage:8P")],
    ids=["stun ammo", "turned to stun by armor", "blunt"],
)
def test_slow_death_needs_piercing_physical_damage(table, changes, options):
    set_up(table, **changes)
    line = call(table, "gut", 2, 0, 4, options=f"effects:slow death {options}")
    assert (sum(boxes(line)), effects_on(line)) == (4, [])
    assert "piercing" in line.text


def test_a_paired_location_takes_the_named_side_or_the_weapon_side_and_then_the_other(table):
    set_up(table)
    assert afflict(table, "left hand", "broken grip").of("Mark")["weapon"] == "Colt America L36"
    assert "right eye" in afflict(table, "eye", "blinded").text
    assert "left eye" in afflict(table, "eye", "blinded").text


@pytest.mark.parametrize(("location", "effect"), [("eye", "blinded"), ("ear", "deafened")])
def test_a_third_hit_on_the_eyes_or_ears_only_does_its_damage(table, location, effect):
    set_up(table)
    afflict(table, location, effect)
    afflict(table, location, effect)
    line = call(table, location, 5)
    assert (boxes(line), effects_on(line), line.rolls_of("resist")) == ((3, 0), [effect], [])


def test_a_second_hit_on_one_location_extends_an_effect_and_on_another_does_not(table):
    set_up(table)
    afflict(table, "ankle", "winded")
    assert "winded (8 rounds)" in afflict(table, "foot", "winded").text
    assert "winded (16 rounds)" in afflict(table, "foot", "winded").text


class TestMenu:
    @pytest.fixture
    def asked(self, table):
        set_up(table, player="alice")
        return table(f"{script(3)}\n@alice /calledshot target:Mark shot:knee")

    def test_it_comes_before_soak_and_applies_the_picks(self, table, asked):
        assert [roll["kind"] for roll in asked.rolls] == ["attack", "defense"]
        line = table("@alice choose Winded, Slowed")
        assert [roll["kind"] for roll in line.rolls] == ["soak"]
        assert set(effects_on(line)) == {"winded", "slowed"}

    def test_it_takes_no_more_than_was_bought_and_only_from_the_attacker(self, table, asked):
        assert "at most 2" in table.refused("@alice choose Winded, Slowed, Stunned")
        table.refused("@bob choose Winded")

    def test_the_gm_moving_on_takes_the_first_effects(self, table, asked):
        line = table("/combat next")
        assert [roll["pool"] for roll in line.rolls_of("resist")] == [COMPOSURE, STRENGTH_AGILITY]

    def test_undo_reopens_it(self, table, asked):
        table("@alice choose Winded, Slowed")
        assert boxes(table("/combat undo")) == (0, 0)
        assert effects_on(table("@alice choose Knockdown")) == ["prone"]

    @pytest.mark.parametrize(("net", "options"), [(1, ""), (5, ""), (3, "effects:slowed")])
    def test_it_is_skipped_when_there_is_nothing_to_ask(self, table, net, options):
        set_up(table, player="alice")
        assert boxes(call(table, "knee", net, options=options)) == (1, 0)

    def test_it_survives_a_restart(self, stored_table):
        set_up(stored_table, player="alice")
        call(stored_table, "knee", 2)
        stored_table.restart()
        assert effects_on(stored_table(f"{script(0)}\n@alice choose Winded")) == ["winded"]


class TestVehicles:
    @pytest.fixture(autouse=True)
    def van(self, table):
        set_up(table, gun="damage=9P")
        table('/combat add name:Van stats:"kind=vehicle body=12 armor=4 driver=Mark in-vehicle=yes"')

    @pytest.mark.parametrize(
        ("location", "modifier", "taken", "effects"),
        [
            ("Engine Block", -4, 9, ["disabled"]),
            ("Fuel Tank/Battery", -6, 9, ["disabled", "leaking"]),
            ("Axle", -6, 6, ["broken-axle"]),
            ("Antenna", -8, 2, ["antenna-down"]),
            ("Door Lock", -6, 0, ["door-jammed"]),
            ("Window Motor", -4, 0, ["window-jammed"]),
        ],
    )
    def test_a_location_has_its_effect_only_if_damage_gets_through(
        self, table, location, modifier, taken, effects
    ):
        assert effects_on(call(table, location, 3, 0, 9, target="Van"), "Van") == []
        line = call(table, location, 1, target="Van")
        assert line.roll("attack")["pool"] == 20 + modifier
        assert (line.of("Van")["physical"], effects_on(line, "Van")) == (taken, effects)

    def defense(self, table, target="Van"):
        return table(f"{script(1, 2)}\n/attack as:Ghost target:{target} damage:1P").rolls_of("defense")

    def test_a_disabled_vehicle_neither_moves_nor_defends_until_repaired(self, table):
        call(table, "engine block", 1, target="Van")
        table.refused("/act as:Van action:move value:5")
        assert self.defense(table) == []
        table("/effect remove target:Van name:disabled\n/act as:Van action:move value:5")

    def test_a_broken_axle_loses_the_three_dice_of_a_moving_vehicle(self, table):
        before = call(table, "axle", 1, target="Van").roll("defense")["pool"]
        earlier_defense = 1
        assert self.defense(table)[0]["pool"] == before - 3 - earlier_defense

    def test_a_drone_without_its_antenna_falls_back_on_its_pilot(self, table):
        table('/combat add name:Fly stats:"kind=drone body=4 pilot=1 evasion=1 driver=Mark"')
        assert call(table, "antenna", 1, target="Fly").roll("defense")["pool"] == 6
        end_turns(table)
        assert self.defense(table, "Fly")[0]["pool"] == 2

    def test_a_location_must_fit_its_target(self, table):
        assert "Engine Block" in table.refused("/calledshot as:Ghost target:Van shot:knee")
        assert "needs a vehicle" in table.refused("/calledshot as:Ghost target:Mark shot:axle")
        table("/reload as:Ghost ammo:flechette")
        assert "a person" in table.refused("/calledshot as:Ghost target:Van shot:shredded flesh")


@pytest.mark.parametrize(
    ("typed", "near"),
    [("head", "Ear, Eye, Jaw or Neck"), ("headshot", "Ear, Eye, Jaw or Neck"), ("torso", "Gut or Sternum")],
)
def test_a_region_points_to_vitals_and_its_locations(table, typed, near):
    set_up(table)
    refusal = table.refused(f"/calledshot as:Ghost target:Mark shot:{typed}")
    assert "Vitals" in refusal and near in refusal
