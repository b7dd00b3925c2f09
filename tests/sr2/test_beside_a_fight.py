"""What the resolver joins: riders in either Shadowrun, and hit locations in the fifth edition."""

import pytest

CHASE = """
    /chase start range:long
    /chase add name:Fox side:quarry stats:"skill=8 speed=70/210" riders:{}
    /chase add name:Cop side:pursuer stats:"skill=8 speed=70/210 armor=2" riders:{}
"""
JINK = "dice 6 6 6 6\n/chase maneuver as:{} maneuver:jink"


@pytest.fixture
def sr5(table):
    table("""
        /combat start
        /combat add name:Ghost stats:"agility=6 pistols=6 automatics=6" player:@alice
        /weapon add as:Ghost name:AK-97
        /weapon add as:Ghost name:"Ares Predator V"
        /combat add name:Thug stats:"body=6 armor=6 pistols=6" weapons:"Ares Predator V"
    """)
    return table


@pytest.fixture
def riding(sr5):
    sr5(CHASE.format("Ghost", "Thug"))
    return sr5


class TestFifthEditionRiders:
    def test_they_shoot_at_the_chases_range_from_moving_vehicles(self, riding):
        line = riding("dice 6 | 6 6\n@alice /attack target:Thug")
        assert line.roll("attack")["pool"] == 12 - 3 - 2
        assert line.roll("defense")["pool"] == 6 + 3

    def test_each_point_of_jink_costs_a_die(self, riding):
        riding(JINK.format("Fox"))
        assert (
            riding("dice 2\n@alice /attack target:Thug").roll("attack")["modifiers"]["own vehicle jinking"]
            == -1
        )
        assert (
            riding("dice 2\n/attack as:Thug target:Ghost").roll("attack")["modifiers"]["target jinking"] == -2
        )

    def test_jink_leaves_melee_alone(self, riding):
        riding(JINK.format("Fox"))
        attack = riding("dice 2\n/attack as:Thug target:Ghost weapon:unarmed").roll("attack")
        assert "target jinking" not in attack["modifiers"]

    def test_buttons_follow_the_chase(self, riding):
        riding("dice 6 | 1\n/combat next")
        assert riding("dice 6 | 6 6\n@alice choose Thug").roll("attack")["pool"] == 7
        riding("/chase set range:close")
        assert riding("dice 6 | 6 6\n@alice press Again").roll("attack")["pool"] == 10
        riding("/chase end")
        assert "moving vehicle" not in riding("dice 6 | 6 6\n@alice press Again").roll("attack")["modifiers"]

    def test_an_amendment_finds_the_road_as_it_was(self, riding):
        riding(JINK.format("Fox"))
        riding("dice 2\n@alice /attack target:Thug\n/chase end")
        attack = riding("@alice press Fix\ndice 2\n@alice form modifier:1").roll("attack")
        assert attack["pool"] == 12 - 3 - 2 - 1 + 1

    def test_fix_can_overrule_the_chase_for_one_attack(self, riding):
        riding("dice 6 | 6 6\n@alice /attack target:Thug")
        fixed = riding('@alice press Fix\ndice 2\n@alice form range:short with:"target in vehicle"')
        assert fixed.roll("attack")["pool"] == 12
        assert riding("dice 2\n@alice press Again").roll("attack")["pool"] == 12 - 3 - 2

    def test_the_attack_button_of_the_odds_follows_the_chase(self, riding):
        riding("/odds as:Ghost target:Thug\n/chase set range:close")
        assert riding("dice 2\npress Attack").roll("attack")["pool"] == 12 - 2

    def test_the_odds_know_of_a_jink(self, riding):
        steady = riding("/odds as:Ghost target:Thug").odds["hit"]
        riding(JINK.format("Cop"))
        assert riding("/odds as:Ghost target:Thug").odds["hit"] < steady

    def test_a_typed_range_wins(self, riding):
        assert riding("dice 2\n@alice /attack target:Thug range:short").roll("attack")["pool"] == 10

    def test_suppressive_fire_is_a_shot_too(self, riding):
        riding("@alice /weapon ready name:AK-97\n" + JINK.format("Cop"))
        assert riding("dice 2\n@alice /suppress targets:Thug").roll("attack")["pool"] == 12 - 3 - 2 - 2

    def test_a_crash_deals_its_power_soaked(self, riding):
        line = riding("dice 2 | 2 | 6 6 | 1 1 | 6 6\n/chase maneuver as:Cop maneuver:jink")
        assert (line.roll("soak", "Thug")["pool"], line.of("Thug")["physical"]) == (12, 7 - 2)
        assert line.of("Ghost")["physical"] == 0
        assert riding("/combat undo").of("Thug")["physical"] == 0

    def test_a_vehicle_needs_fifth_edition_numbers_to_be_shot(self, riding):
        assert "kind=vehicle" in riding.refused("@alice /attack target:Cop")
        riding('/combat add name:Cop stats:"kind=vehicle body=11"\n' + JINK.format("Cop"))
        line = riding("dice 6\n@alice /attack target:Cop")
        assert line.roll("attack")["pool"] == 12 - 3 - 2 - 2
        assert "target in vehicle" not in line.roll("defense")["modifiers"]

    def test_the_chase_outlives_the_fight(self, riding):
        assert riding("/combat end").vehicles["Fox"]["riders"] == []
        assert riding("/chase next").turn["number"] == 1

    def test_a_player_seats_only_their_own(self, riding):
        assert "Only the GM" in riding.refused("@alice /chase add name:Bike side:pursuer riders:Thug")
        line = riding("@alice /chase add name:Bike side:pursuer riders:Ghost")
        assert (line.vehicles["Fox"]["riders"], line.vehicles["Bike"]["riders"]) == ([], ["Ghost"])


class TestARidersSpells:
    """Magic 5 and Spellcasting 5 from a moving vehicle, at one whose Jink is worth 2 dice."""

    CAST = "dice 6 6 6\n@alice /cast spell-force:5 spell:"

    @pytest.fixture
    def mage(self, riding):
        riding('/combat set name:Ghost stats:"magic=5 spellcasting=5"\n' + JINK.format("Cop"))
        return riding

    def test_an_indirect_spell_is_aimed_like_a_shot(self, mage):
        line = mage(self.CAST + "flamethrower target:Thug")
        assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (10 - 2 - 2, 6 + 3)

    def test_a_direct_spell_pays_only_for_the_casters_vehicle(self, mage):
        line = mage(self.CAST + 'manabolt target:Thug with:"moving vehicle"')
        assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (10 - 2, 3)
        assert "target in vehicle" not in line.text

    def test_an_area_spell_goes_by_its_aim_point(self, mage):
        line = mage("/combat add name:Walker\n" + self.CAST + "fireball target:Walker@4,Thug@0")
        assert line.roll("attack")["pool"] == 10 - 2 - 2

    def test_heal_takes_nothing(self, mage):
        assert mage(self.CAST + "heal target:Thug").roll("test")["pool"] == 10

    @pytest.mark.parametrize(("typed", "penalty"), [("", 3), ("range:medium", 1)])
    def test_the_range_is_the_chases_unless_typed(self, mage, typed, penalty):
        mage(f"{self.CAST}manabolt target:Thug {typed}\n/chase end")
        assert -penalty in mage("dice 2\n@alice /attack target:Thug").roll("attack")["modifiers"].values()


class TestSecondEditionRiders:
    @pytest.fixture
    def riding(self, duel):
        table = duel()
        table(CHASE.format("Sam", "Thug"))
        return table

    def test_range_and_jink(self, riding):
        riding(JINK.format("Fox"))
        assert riding("dice 2\n/attack as:Sam target:Thug").roll("attack")["tn"] == 6 + 1
        assert riding("dice 2\n/attack as:Thug target:Sam").roll("attack")["tn"] == 6 + 2

    def test_a_jink_ends_with_the_vehicles_chase(self, riding):
        riding(JINK.format("Cop") + "\n/chase add name:Bike side:pursuer range:close")
        riding("dice 6 6 6 6\n/chase maneuver as:Fox maneuver:flee")
        assert riding("dice 2\n/attack as:Sam target:Thug range:long").roll("attack")["tn"] == 6

    def test_a_seated_riders_leg_does_not_count(self, riding):
        riding("/combat set name:Sam stats:left-leg=6")
        assert riding("dice 2\n/attack as:Sam target:Thug").roll("attack")["tn"] == 6

    def test_nor_in_any_other_test_until_they_get_out(self, riding):
        riding("/combat set name:Sam stats:left-leg=6\n/chase set range:close")
        assert riding("/roll as:Sam dice:firearms").roll("test")["tn"] == 4
        melee = riding("dice 2 | 2\n/attack as:Thug target:Sam action:melee")
        assert "leg wound" not in melee.roll("defense")["modifiers"]
        assert riding("/chase end\n/roll as:Sam dice:firearms").roll("test")["tn"] == 4 + 1

    def test_a_runner_pays_for_running_and_not_for_a_jink(self, riding):
        riding("/chase set name:Fox stats:size=foot\n" + JINK.format("Fox"))
        assert riding("dice 2\n/attack as:Sam target:Thug").roll("attack")["tn"] == 6 + 4
        assert riding("dice 2\n/attack as:Thug target:Sam").roll("attack")["tn"] == 6 + 2 + 2
        assert riding("/chase set name:Fox riders:none").of("Sam")["effects"] == []

    def test_a_runner_is_not_shot_as_a_vehicle(self, riding):
        riding("/chase set name:Fox stats:size=foot")
        assert "on foot" in riding.refused("/attack as:Thug target:Fox")
        assert riding.complete("attack", "target", as_="Thug") == ["Sam", "Cop"]

    def test_riders_resist_what_the_vehicle_leaves(self, riding):
        line = riding("dice 2 | 2 | 6 6 | 1 1 | 4 4\n/chase maneuver as:Cop maneuver:jink")
        assert (line.roll("soak", "Thug")["tn"], line.of("Thug")["physical"]) == (7 - 3, 1)

    def test_a_drivers_wounds_reach_the_wheel(self, riding):
        riding("/chase set name:Fox stats:driver=Sam\n/damage target:Sam amount:3P")
        assert riding(JINK.format("Fox")).roll("maneuver")["tn"] == 4 + 2
        assert "Fox crashes: 7S" in riding("/damage target:Sam amount:7P").text

    def test_shooting_a_vehicle(self, riding):
        line = riding("dice 6 6 | 2\n/attack as:Sam target:Cop")
        assert (line.roll("attack")["tn"], line.roll("soak")["pool"], line.roll("soak")["tn"]) == (
            6,
            4,
            9 - 3 - 2,
        )
        assert line.vehicles["Cop"]["damage"] == 3

    def test_an_npcs_typed_pool_is_not_shown_with_the_command(self, riding):
        riding("dice 2")
        played = riding.run(riding.session.play("/attack as:Sam target:Cop pool:7 damage:9M"))
        assert [report.discreet for report in played.reports] == [True]

    def test_armor_stops_a_shot_of_no_more_power(self, riding):
        riding("/chase set name:Cop stats:armor=9")
        assert "bounces off" in riding("dice 6 6\n/attack as:Sam target:Cop").text

    def test_a_serious_hit_calls_for_a_crash_test(self, riding):
        riding("/chase set terrain:restricted")
        line = riding("dice 6 6 6 6 | 2 | 2\n/attack as:Sam target:Cop")
        assert line.roll("mishap")["tn"] == 4 + 2 + 3
        assert "crashes: 7S" in line.text

    def test_one_deadline_settles_both(self, riding):
        riding("""
            /combat set name:Thug player:@bob
            /chase set name:Cop player:@bob
            /combat settings name:deadline value:1m
            dice 6 | 6 | 6 | 1 2 | 3 4
            /attack as:Sam target:Thug
            /chase maneuver as:Fox maneuver:"brake hard"
        """)
        assert [roll["kind"] for roll in riding("wait 2m").rolls] == ["test", "soak", "location"]


class TestFifthEditionHitLocations:
    HIT = "dice 6 6 | 2 | 6 6 6 | 3 5\n@alice /attack target:Thug"

    def test_off_by_default(self, sr5):
        assert sr5(self.HIT).rolls_of("location") == []

    def test_description_only_and_kept_through_late_edge(self, sr5):
        plain = sr5(self.HIT).of("Thug")
        line = sr5(f"/combat undo\n/combat settings name:hit-locations value:on\n{self.HIT}")
        assert (line.roll("location")["total"], line.of("Thug")) == (8, plain)
        assert "Thug's right arm" in line.text
        amended = sr5("dice 6\n@alice press Second Chance")
        assert "Thug's right arm" in amended.text and amended.rolls_of("location") == []

    @pytest.mark.parametrize(
        "line",
        [
            "dice 6 | 6 6\n@alice /attack target:Thug",
            "dice 6 6 | 2 | 2 | 6\n@alice /calledshot target:Thug shot:knee effects:slowed",
            "/damage target:Thug amount:3P",
        ],
    )
    def test_none_for_a_miss_a_chosen_spot_or_plain_damage(self, sr5, line):
        assert sr5(f"/combat settings name:hit-locations value:on\n{line}").rolls_of("location") == []
