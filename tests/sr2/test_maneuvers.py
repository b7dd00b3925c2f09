import pytest


def make(table, who, maneuver, dice, options=""):
    return table(f'dice {dice}\n/chase maneuver as:{who} maneuver:"{maneuver}" {options}')


def refusal(table, who, maneuver, options=""):
    return table.refused(f'/chase maneuver as:{who} maneuver:"{maneuver}" {options}')


def sixes(count):
    return " ".join("6" * count)


def cop_range(line):
    return line.chase["Cop"]["range"]


@pytest.mark.parametrize(("terrain", "tn"), [("open", 3), ("normal", 4), ("restricted", 5), ("tight", 6)])
def test_terrain_changes_the_maneuver_and_its_mishap(chase, terrain, tn):
    table = chase()
    table(f"/chase set terrain:{terrain}")
    line = make(table, "Fox", "jink", "2 | 6")
    assert [(roll["kind"], roll["tn"]) for roll in line.rolls] == [("maneuver", tn), ("mishap", tn)]


def test_wounds_and_vehicle_damage_add(chase):
    roll = make(chase(fox="physical=3 stun=1 damage=6"), "Fox", "jink", "6 | 6").roll("maneuver")
    assert (roll["tn"], roll["modifiers"]) == (10, {"wounds": 3, "vehicle damage": 3})


def test_driving_makes_no_test(chase):
    line = make(chase(), "Fox", "drive", "1")
    assert (line.rolls, cop_range(line)) == ([], "close")


class TestPursueAndFlee:
    @pytest.mark.parametrize(("successes", "to"), [(1, "extreme"), (2, "long"), (5, "medium"), (6, "close")])
    def test_a_stage_for_two_successes(self, chase, successes, to):
        assert cop_range(make(chase("range:extreme"), "Cop", "pursue", sixes(successes))) == to

    def test_nothing_is_nearer_than_close(self, chase):
        assert cop_range(make(chase("range:medium"), "Cop", "pursue", sixes(6))) == "close"

    @pytest.mark.parametrize(("stages", "to"), [(0, "close"), (1, "medium"), (4, "long")])
    def test_fewer_stages_by_choice(self, chase, stages, to):
        assert cop_range(make(chase(), "Fox", "flee", sixes(4), f"stages:{stages}")) == to

    def test_once_a_turn_even_after_a_failure(self, chase):
        table = chase()
        table("dice 6 | 1\n/chase next")
        make(table, "Fox", "flee", "1 2 | 6")
        assert "once a round" in refusal(table, "Fox", "pursue")
        assert table("/chase next\n/chase next").turn["number"] == 2
        make(table, "Fox", "pursue/flee", "6")

    def test_the_mishap_is_two_easier(self, chase):
        assert make(chase("terrain:tight"), "Cop", "pursue", "5 | 4").roll("mishap")["tn"] == 4

    def test_each_pursuer_has_its_own_range(self, chase):
        table = chase()
        table("/chase add name:Bike side:pursuer range:extreme")
        assert make(table, "Fox", "flee", "6 6").chase == {
            "Cop": {"range": "medium"},
            "Bike": {"range": "lost"},
        }
        assert "out of the chase" in refusal(table, "Bike", "pursue")

    def test_escape_ends_the_chase(self, chase):
        table = chase("range:extreme")
        line = make(table, "Fox", "flee", "6 6")
        assert cop_range(line) == "lost"
        assert "Fox escapes" in line.text
        assert "no chase" in table.refused("/chase next")
        assert cop_range(table("/combat undo")) == "extreme"


class TestPass:
    @pytest.mark.parametrize(
        ("size", "passing", "blocking"),
        [
            ("motorbike", -1, 1),
            ("car", 0, 0),
            ("small van", 0, 0),
            ("van", 1, 0),
            ("truck", 2, -1),
            ("artic", 3, -2),
        ],
    )
    def test_the_size_table(self, chase, size, passing, blocking):
        table = chase("range:close terrain:open", fox=f"size={size} handling=5", cop=f"size={size}")
        line = make(table, "Cop", "pass", "6 | 6")
        assert [roll["tn"] for roll in line.rolls] == [3 + passing, 4 + blocking]

    @pytest.mark.parametrize(("blocked", "in_front"), [(1, True), (2, False), (3, False)])
    def test_a_tie_or_a_loss_does_not_pass_and_is_no_mishap(self, chase, blocked, in_front):
        line = make(chase(), "Cop", "pass", f"6 6 | {sixes(blocked)}")
        assert (line.of("Cop")["in-front"], line.rolls_of("mishap")) == (in_front, [])

    def test_blockers_add_their_successes(self, chase):
        table = chase(cop="in-front")
        table('/chase add name:Van side:pursuer stats:"in-front"')
        assert "cannot get past Cop and Van (3 to 3)" in make(table, "Fox", "pass", "6 6 6 | 6 6 | 6").text
        line = make(table, "Fox", "pass", "6 6 6 | 6 | 6")
        assert not line.of("Cop")["in-front"] and not line.of("Van")["in-front"]

    def test_the_road_may_change_each_sides_tn(self, chase):
        table = chase(fox="size=truck control-pool=1", fox_player="alice")
        passing = make(table, "Cop", "pass", "6 | 6", 'modifier:2 with:"blockers −1"').roll("maneuver")
        assert (passing["tn"], table("@alice press Block").roll("maneuver")["tn"]) == (4 + 2, 4 - 1 - 1)
        assert table.complete("chase maneuver", "with", maneuver="pass") == ["blockers +1", "blockers -1"]

    def test_passing_back_behind(self, chase):
        assert "Cop drops back behind Fox" in make(chase(cop="in-front"), "Cop", "pass", "6 | 2").text

    def test_a_rigger_may_block_with_pool(self, chase):
        table = chase(fox="control-pool=3", fox_player="alice")
        make(table, "Cop", "pass", "6 | 6")
        assert table("@alice press Block +3").roll("maneuver")["pool"] == 9

    def test_it_needs_close_range(self, chase):
        assert "needs close range" in refusal(chase("range:long"), "Cop", "pass")


class TestForce:
    def test_only_at_close_range_unless_the_gm_insists(self, chase):
        table = chase("range:medium")
        assert "needs close range" in refusal(table, "Cop", "force")
        assert "GM override" in make(table, "Cop", "force", "6 | 6", "force:true").text

    def test_body_and_half_the_armor(self, chase):
        line = make(chase(fox="body=4 armor=5", cop="body=3 armor=3"), "Cop", "force", "6 | 6")
        assert line.roll("maneuver")["tn"] == 4 + (4 + 2) - (3 + 1)

    @pytest.mark.parametrize(
        ("successes", "size", "tn"), [(1, "car", 4), (2, "car", 5), (5, "car", 6), (2, "bike", 6)]
    )
    def test_the_victims_mishap(self, chase, successes, size, tn):
        line = make(chase(fox=f"size={size}"), "Cop", "force", f"{sixes(successes)} | 6")
        assert line.roll("mishap", "Fox")["tn"] == tn

    def test_a_failure_is_the_forcers_mishap(self, chase):
        line = make(chase(fox="control-pool=4"), "Cop", "force", "2 | 6")
        assert [(roll["kind"], roll["by"]) for roll in line.rolls] == [("maneuver", "Cop"), ("mishap", "Cop")]

    @pytest.mark.parametrize(
        ("counter", "loser", "tn"), [(1, "Fox", 5), (2, "Fox", 4), (3, "Cop", 4), (5, "Cop", 6)]
    )
    def test_a_riggers_counter(self, chase, counter, loser, tn):
        line = make(
            chase(fox="control-pool=9", cop="size=bike"), "Cop", "force", f"6 6 6 | {sixes(counter)} | 6"
        )
        assert line.roll("maneuver", "Fox")["pool"] == 6
        assert line.roll("mishap", loser)["tn"] == tn

    def test_the_counter_is_the_riggers_choice(self, chase):
        table = chase(fox="control-pool=2", fox_player="alice")
        asked = make(table, "Cop", "force", "6 6 | 6")
        assert asked.buttons == ["Counter +2 pool", "Counter +1 pool", "Do not counter", "Details"]
        assert "Only their player" in table.refused("@bob press Counter")
        assert "must first answer" in refusal(table, "Fox", "flee")
        line = table("@alice press Do not counter")
        assert [(roll["kind"], roll["tn"]) for roll in line.rolls] == [("mishap", 5)]

    def test_the_quarry_must_pick_a_victim(self, chase):
        table = chase()
        table("/chase add name:Van side:pursuer")
        assert "one victim" in refusal(table, "Fox", "force")
        assert make(table, "Fox", "force", "6 | 6", "target:Van").roll("mishap")["by"] == "Van"


class TestQuickTurn:
    @pytest.mark.parametrize("stage", ["close", "medium"])
    def test_only_at_long_or_extreme(self, chase, stage):
        assert "long or extreme" in refusal(chase(f"range:{stage}"), "Fox", "quick turn")

    @pytest.mark.parametrize(("terrain", "tn"), [("open", 3), ("normal", 5), ("restricted", 7), ("tight", 9)])
    def test_successes_masking_and_terrain(self, chase, terrain, tn):
        table = chase(f"range:long terrain:{terrain}", fox="aural-masking=1")
        assert make(table, "Fox", "quick turn", f"{sixes(5)} | 6 | 6").roll("test")["tn"] == tn

    @pytest.mark.parametrize(
        ("seen", "to"), [(0, "lost"), (1, "extreme"), (2, "extreme"), (3, "long"), (4, "long"), (5, "medium")]
    )
    def test_losing_keeping_and_anticipating(self, chase, seen, to):
        table = chase("range:extreme terrain:restricted")
        assert cop_range(make(table, "Fox", "quick turn", f"6 | {sixes(seen) or 1}")) == to

    @pytest.mark.parametrize(
        ("signature", "options", "label", "dice", "tn"),
        [(3, "", "Sensor", 4, 3), (8, "", "Perception", 6, 6), (3, "with:perception", "Perception", 6, 6)],
    )
    def test_a_sensor_goes_by_signature(self, chase, signature, options, label, dice, tn):
        table = chase(
            "range:long terrain:restricted", fox=f"aural-masking=2 signature={signature}", cop="sensor=4"
        )
        roll = make(table, "Fox", "quick turn", "6 | 6", options).roll("test")
        assert (roll["label"], roll["pool"], roll["tn"]) == (label, dice, tn)

    def test_a_crashed_pursuer_may_keep_contact_but_gains_nothing(self, chase):
        table = chase("range:long terrain:restricted")
        assert cop_range(make(table, "Cop", "jink", "1 | 1 | 6 6 6 | 6 6 6 6")) == "extreme"
        assert cop_range(make(table, "Fox", "quick turn", f"6 | {sixes(5)}")) == "extreme"

    def test_a_near_pursuer_just_follows(self, chase):
        table = chase("range:long")
        table("/chase add name:Van side:pursuer range:close")
        line = make(table, "Fox", "quick turn", "6 | 1 1 1 1 1 1")
        assert line.chase == {"Cop": {"range": "lost"}, "Van": {"range": "close"}}


class TestDoubleBack:
    @pytest.fixture
    def doubled(self, chase):
        """Fox acts on 35, 25, 15 and 5, and Cop on 32, 22, 12 and 2. Fox has just doubled back."""
        table = chase("range:medium", fox="reaction=30", cop="reaction=30")
        table("dice 5 | 2\n/chase next")
        assert cop_range(make(table, "Fox", "double back", "6")) == "close"
        return table

    @pytest.mark.parametrize("stage", ["long", "extreme"])
    def test_only_at_close_or_medium(self, chase, stage):
        assert "close or medium" in refusal(chase(f"range:{stage}"), "Fox", "double back")

    def test_the_ten_phase_clock(self, doubled):
        steps = [doubled("/chase next") for _ in range(6)]
        assert [cop_range(line) for line in steps] == ["close", "long", "long", "extreme", "extreme", "lost"]
        assert "Fox escapes" in steps[-1].text

    def test_the_clock_runs_on_into_the_next_turn(self, chase):
        table = chase()
        table("dice 4 | 2\n/chase next")
        make(table, "Fox", "double back", "6")
        table("/chase next\ndice 5 | 1\n/chase next")
        assert "2 counts until the range grows" in table("/chase status").text
        assert cop_range(table("/chase next")) == "long"

    def test_following_suit_stops_the_clock(self, doubled):
        doubled("/chase next\n/chase next\n/chase next")
        make(doubled, "Cop", "double back", "6")
        assert [cop_range(doubled("/chase next")) for _ in range(3)] == ["long"] * 3

    def test_a_failure_to_follow_does_not(self, doubled):
        doubled("/chase next")
        assert make(doubled, "Cop", "double back", "2 | 6").roll("mishap")["hits"] == 1
        assert cop_range(doubled("/chase next")) == "long"

    def test_stopping_and_turning_takes_two_actions(self, doubled):
        assert doubled("/chase next\npress Stop and Turn").rolls == []
        assert cop_range(doubled("/chase next\n/chase next\npress Stop and Turn")) == "long"
        assert cop_range(doubled("/chase next")) == "long"

    def test_no_pursuit_the_wrong_way(self, doubled):
        assert "wrong way" in refusal(doubled, "Cop", "pursue")
        assert "other way" in refusal(doubled, "Fox", "pass")

    def test_one_heading_away_gains_nothing_by_seeing_a_quick_turn(self, doubled):
        assert cop_range(doubled("/chase next\n/chase next")) == "long"
        assert cop_range(make(doubled, "Fox", "quick turn", f"6 | {sixes(5)}")) == "long"

    def test_one_that_has_stopped_neither_rams_nor_jinks(self, doubled):
        doubled("/chase next\npress Stop and Turn")
        assert all("standstill" in refusal(doubled, "Cop", each) for each in ("force", "jink"))
        assert "passed each other" in doubled.refused("press Force as they pass")

    def test_one_force_as_they_pass(self, doubled):
        line = doubled("dice 6 6 | 6\npress Force as they pass")
        assert line.roll("mishap", "Fox")["tn"] == 5
        assert "out of turn" not in line.text
        assert "passed each other" in doubled.refused("press Force as they pass")


class TestBrakeHard:
    @pytest.mark.parametrize(("successes", "tn"), [(1, 5), (3, 6), (4, 7)])
    def test_a_pursuer_who_reacts_keeps_the_range(self, chase, successes, tn):
        line = make(chase("range:long"), "Fox", "brake hard", f"{sixes(successes)} | 6")
        assert (line.roll("test")["pool"], line.roll("test")["tn"], cop_range(line)) == (4, tn, "long")

    @pytest.mark.parametrize(
        ("start", "to", "in_front"),
        [("long", "medium", False), ("medium", "close", False), ("close", "close", True)],
    )
    def test_one_who_fails_comes_closer(self, chase, start, to, in_front):
        line = make(chase(f"range:{start}"), "Fox", "brake hard", "6 | 4")
        assert (cop_range(line), line.of("Cop")["in-front"]) == (to, in_front)

    @pytest.mark.parametrize(("button", "capped"), [("React", True), ("Do not react", False)])
    def test_the_choice_to_react_and_the_bid_cap(self, chase, button, capped):
        table = chase("range:medium bids:true", cop_player="bob")
        table("/chase bid as:Fox,Cop speed:40\ndice 6 | 1\n/chase next")
        make(table, "Fox", "brake hard", "6 | 4")
        line = table(f"@bob press {button}")
        assert (cop_range(line), len(line.rolls)) == ("close", capped)
        assert "0 to 40" in table.refused("/chase bid as:Fox speed:41")
        assert table.attempt("@bob /chase bid speed:45").ok is not capped
        assert table("/chase next\n/chase next").of("Fox")["current-speed"] == 40
        table("/chase bid as:Fox speed:60")

    def test_it_is_the_quarrys(self, chase):
        assert "only Fox" in refusal(chase(), "Cop", "brake hard")


class TestJinkAndTrick:
    @pytest.mark.parametrize(("successes", "at", "out"), [(1, 0, 0), (3, 1, 0), (4, 2, 1), (6, 3, 1)])
    def test_jink_until_the_next_phase(self, chase, successes, at, out):
        table = chase()
        table("dice 6 | 1\n/chase next")
        assert (
            f"at it are TN +{at}, and shots from it TN +{out}"
            in make(table, "Fox", "jink", sixes(successes)).text
        )
        assert "jinking" in table("/chase next").of("Fox")["effects"]
        assert "jinking" not in table("dice 6 | 1\n/chase next").of("Fox")["effects"]

    def test_a_runners_jink_costs_a_third_of_the_distance(self, chase):
        table = chase(fox="size=foot speed=18/18")
        assert make(table, "Fox", "jink", sixes(4)).of("Fox")["current-speed"] == 12
        assert "+2 at it, +0 from it" in table("/chase status").text

    def test_a_runners_jink_leaves_the_bid_as_it_was(self, chase):
        table = chase("bids:true", cop="size=foot speed=18/30")
        table(
            "/chase set name:Fox stats:speed=18/30\n/chase bid as:Cop speed:24\ndice 6 | 6 | 1\n/chase next"
        )
        assert make(table, "Cop", "jink", "6 6").of("Cop")["current-speed"] == 16
        assert make(table, "Cop", "trick", "6").roll("maneuver")["tn"] == 4 + 1
        assert "Cop cannot bid above 24" in make(table, "Fox", "brake hard", "6 | 6").text

    def test_a_trick_takes_the_gms_numbers(self, chase):
        table, options = chase(), "modifier:2 threshold:3 mishap-modifier:1"
        assert "pulls off" in make(table, "Fox", "trick", "6 6 6", options).text
        short = make(table, "Fox", "trick", "6 6 5 | 6", options)
        assert [(roll["kind"], roll["tn"]) for roll in short.rolls] == [("maneuver", 6), ("mishap", 5)]


@pytest.mark.parametrize(
    ("maneuver", "options", "reason"),
    [
        ("flee", "pool-dice:7", "no more than the skill"),
        ("jink", "stages:1", "Pursue and Flee"),
        ("flee", "threshold:2", "Trick"),
        ("drive", "pool-dice:1", "no test"),
        ("flee", "with:sensor", "Quick Turn"),
        ("flee", 'with:"blockers 1"', "Pass"),
        ("pass", "with:blockers", "blockers -1"),
        ("jink", 'with:"on foot 2"', "no number"),
        ("jink", "with:2", "no chase switch"),
        ("force", "target:Fox", "Try Cop"),
        ("stop and turn", "", "Double Back"),
        ("loop", "", "no maneuver"),
    ],
)
def test_bad_maneuvers_change_nothing(chase, maneuver, options, reason):
    assert reason in refusal(chase(fox="control-pool=8"), "Fox", maneuver, options)
