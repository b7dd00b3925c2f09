import pytest

from bot.resolver import views

FAILED_JINK = "dice 2 | 2 | {} | {}\n/chase maneuver as:{} maneuver:jink"


def test_phases_count_down_by_ten(chase):
    table = chase(fox="reaction=17 damage=1", cop="reaction=6")
    turns = [table("dice 5 | 2\n/chase next").turn for _ in range(5)]
    assert [(turn["number"], turn["phase"], turn["actor"]) for turn in turns] == [
        (1, 21, "Fox"), (1, 11, "Fox"), (1, 8, "Cop"), (1, 1, "Fox"), (2, 21, "Fox"),
    ]  # fmt: skip


def test_combat_next_serves_a_chase_until_there_is_a_fight(chase):
    table = chase(fox_player="alice")
    assert table("dice 6 | 1\n/combat next").turn["actor"] == "Fox"
    assert "Fox's turn" in table.refused("@bob /combat next")
    assert table("@alice /combat next").turn["actor"] == "Cop"
    before = table.state.chase
    assert table("/combat start\n/combat add name:Sam\n/combat next").turn["actor"] == "Sam"
    assert table.state.chase == before


def test_a_rig_adds_reaction_dice_and_pool(chase):
    line = chase(fox="rig=2")("dice 1 1 1 | 1\n/chase next")
    assert (line.of("Fox")["score"], line.of("Fox")["control-pool"]) == (4 + 4 + 3, 8)


def test_control_pool_is_spent_and_refreshed(chase):
    table = chase(fox="control-pool=5 reaction=10", fox_player="alice")
    table("dice 6 | 1\n/chase next")
    line = table("dice 6\n@alice /chase maneuver maneuver:jink pool-dice:4")
    assert (line.roll("maneuver")["pool"], line.of("Fox")["pool-left"]) == (10, 1)
    assert "pool-dice:1 at most" in table.refused("@alice /chase maneuver maneuver:jink pool-dice:2")
    assert table("@alice press End turn").of("Fox")["pool-left"] == 5
    assert table("dice 6\n@alice press Jink\n@alice form pool-dice:5").roll("maneuver")["pool"] == 11
    assert "has none" in table.refused("/chase maneuver as:Cop maneuver:jink pool-dice:1")


def test_pool_dice_can_be_kept_for_mishaps(chase):
    line = chase(fox="control-pool=3 mishap-dice=5")(
        "dice 2 | 6\n/chase maneuver as:Fox maneuver:jink pool-dice:1"
    )
    assert line.roll("mishap")["pool"] == 8


class TestCrashes:
    @pytest.mark.parametrize(
        ("speed", "code", "boxes"),
        [(20, "2L", 1), (21, "2M", 3), (60, "6M", 3), (61, "6S", 6), (200, "20S", 6), (201, "20D", 10)],
    )
    def test_the_impact_table(self, chase, speed, code, boxes):
        line = chase(fox=f"speed={speed}")(FAILED_JINK.format("1 1 1", "1 1 1 1", "Fox"))
        assert f"crashes: {code}" in line.text
        assert (line.of("Fox")["damage"], line.of("Fox")["physical"]) == (boxes, boxes)

    def test_armor_helps_the_vehicle_and_impact_armor_the_driver(self, chase):
        line = chase(fox="speed=90 armor=5 impact=4")(FAILED_JINK.format("4 4 3", "5 5 4", "Fox"))
        assert [(roll["pool"], roll["tn"]) for roll in line.rolls_of("soak")] == [(5, 4), (4, 5)]
        assert (line.of("Fox")["damage"], line.of("Fox")["physical"]) == (3, 1)

    @pytest.mark.parametrize(("who", "to"), [("Fox", "close"), ("Cop", "long")])
    def test_a_crash_costs_a_stage_and_the_turn(self, chase, who, to):
        table = chase("range:medium", fox="reaction=20", cop="reaction=20")
        table("dice 1 | 1\n/chase next")
        assert table(FAILED_JINK.format("6 6 6", "6 6", who)).chase["Cop"]["range"] == to
        assert "has crashed" in table.refused(f"/chase maneuver as:{who} maneuver:jink")
        assert who not in {table("/chase next").turn["actor"] for _ in range(2)}

    def test_a_wrecked_pursuer_is_out(self, chase):
        line = chase(cop="damage=9")(FAILED_JINK.format("1", "1", "Cop"))
        assert line.chase["Cop"]["range"] == "lost"

    @pytest.mark.parametrize(
        ("stats", "said"), [("damage=10", "Fox is wrecked"), ("stun=10", "Fox's driver is down")]
    )
    def test_a_vehicle_disabled_by_hand_crashes_once(self, chase, stats, said):
        table = chase()
        line = table(f"dice 1 | 1\n/chase set name:Fox stats:{stats}")
        assert said in line.text and "Fox crashes: 6M" in line.text and "/chase end" in line.text
        assert line.of("Fox")["physical"] == 3
        assert table(f"/chase set name:Fox stats:{stats}").rolls == []

    def test_one_wrecked_at_a_standstill_does_not(self, chase):
        table = chase("bids:true")
        line = table("/chase bid as:Fox speed:0\n/chase next\n/chase set name:Fox stats:damage=10")
        assert "Fox is wrecked" in line.text and "/chase end" in line.text and line.rolls == []

    def test_a_pursuer_wrecked_by_hand_crashes_out(self, chase):
        line = chase()("/chase set name:Cop stats:damage=10")
        assert "Cop crashes: 6M" in line.text and line.text.count("out of the chase") == 1

    def test_all_ones_names_the_roll(self, chase):
        line = chase()(FAILED_JINK.format("1 1 1", "6", "Fox"))
        assert "All ones (Fox, the vehicle resists)" in line.text

    @pytest.mark.parametrize(("damage", "speed"), [(2, "60/180"), (3, "45/135"), (6, "30/90")])
    def test_damage_slows_a_vehicle(self, chase, damage, speed):
        assert chase(fox=f"damage={damage}")("/chase status").of("Fox")["speed"] == speed


class TestBids:
    @pytest.mark.parametrize(("fox", "cop", "to"), [(60, 51, "medium"), (60, 50, "long"), (10, 60, "close")])
    def test_a_lead_of_ten_moves_one_stage(self, chase, fox, cop, to):
        table = chase("range:medium bids:true")
        line = table(f"/chase bid as:Fox speed:{fox}\n/chase bid as:Cop speed:{cop}\n/chase next")
        assert (line.chase["Cop"]["range"], line.rolls_of("mishap")) == (to, [])

    @pytest.mark.parametrize(("speed", "tn"), [(61, 5), (120, 5), (121, 6)])
    def test_speeding_risks_a_mishap_and_hampers_maneuvers(self, chase, speed, tn):
        table = chase("range:close bids:true")
        assert table(f"/chase bid as:Fox speed:{speed}\ndice 6\n/chase next").roll("mishap")["tn"] == tn
        assert table("dice 6\n/chase maneuver as:Fox maneuver:jink").roll("maneuver")["tn"] == tn

    def test_a_crash_counts_as_standing_still_for_two_turns(self, chase):
        table = chase("range:extreme bids:true")
        crash = table("/chase bid as:Fox speed:100\ndice 2 | 6 6 6 | 6 6 6 | 1\n/chase next")
        assert "crashes: 10S" in crash.text
        assert (crash.chase["Cop"]["range"], crash.turn["actor"]) == ("long", "Cop")
        table("/chase set name:Fox stats:damage=0")
        assert table("dice 6 | 1\n/chase next").chase["Cop"]["range"] == "medium"
        assert table("/chase next\n/chase next").chase["Cop"]["range"] == "medium"

    def test_the_cards_say_so_and_keep_an_npcs_reaction_hidden(self, table):
        table("""
            /chase start range:close bids:true
            /chase add name:Fox side:quarry vehicle:westwind player:@alice
            /chase add name:Cop side:pursuer vehicle:patrol
            /chase bid as:Cop speed:75
            dice 2 2 | 2 | 2
            /chase next
        """)
        assert "speed 0" in table("@alice /chase status").text
        gms, players = table("/chase next").text, table("@alice /recap").text
        assert "Fox 70 and Cop 0 (getting back up to 30" in players
        assert "Cop cannot act this round" in players
        assert "no Reaction left" in gms and "no Reaction" not in players

    def test_a_group_is_warned_once(self, chase):
        table = chase("bids:true")
        text = table("/chase add name:Bike side:pursuer count:2\n/chase bid as:Bike speed:50").text
        assert text.count("cruising 35") == 1 and "Bike1 and Bike2 risk" in text

    def test_a_bid_is_secret_until_the_turn_begins(self, chase):
        table = chase("bids:true", fox_player="alice", cop_player="bob")
        table("@alice press Bid\n@alice form speed:57")
        assert "57" not in table("@bob /chase status").text + table("@bob /combat log").text
        assert "Only alice" in table.refused("@bob /chase bid as:Fox speed:0")
        assert "0 to 180" in table.refused("@bob /chase bid speed:181")
        assert "Fox 57" in table("/chase next").text

    def test_bids_are_off_by_default(self, chase):
        assert "bids:true" in chase().refused("/chase bid as:Fox speed:50")


class TestWaiting:
    BRAKE = 'dice 6 | 4\n/chase maneuver as:Fox maneuver:"brake hard"'

    def test_undo_reopens_the_question(self, chase):
        table = chase(cop_player="bob")
        assert table(f"{self.BRAKE}\n@bob press Do not react").of("Cop")["in-front"]
        undone = table("/combat undo")
        assert not undone.of("Cop")["in-front"] and undone.has_button("React")
        assert not table("dice 6\n@bob press React").of("Cop")["in-front"]

    def test_a_deadline_answers(self, chase):
        table = chase(cop_player="bob")
        table(f"/combat settings name:deadline value:1m\n{self.BRAKE}")
        assert table("wait 30s").rolls == []
        assert table("wait 40s").roll("test")["by"] == "Cop"

    def test_the_gms_next_answers_and_a_players_waits(self, chase):
        table = chase(fox_player="alice", cop_player="bob")
        table(f"dice 6 | 1\n/chase next\n{self.BRAKE}")
        assert "/chase next answers" in table.refused("@alice /chase next")
        assert table("/chase next").of("Cop")["in-front"]

    def test_auto_end_waits_for_the_answer(self, chase):
        table = chase(cop_player="bob")
        table("/combat settings name:auto-end value:on\ndice 6 | 1\n/chase next")
        assert table(self.BRAKE).turn["actor"] == "Fox"
        assert table("@bob press React").turn["actor"] == "Cop"

    @pytest.mark.parametrize("name", ["Fox", "Cop"])
    def test_removing_either_side_calls_it_off(self, chase, name):
        table = chase(cop_player="bob")
        assert "called off" in table(f"{self.BRAKE}\n/chase remove name:{name}").text
        assert table.state.chase.prompts == ()

    def test_a_question_survives_a_restart(self, stored_table):
        stored_table(f"""
            /chase start range:close
            /chase add name:Fox side:quarry
            /chase add name:Cop side:pursuer player:@bob
            {self.BRAKE}
        """)
        stored_table.restart()
        assert stored_table("@bob press Do not react").of("Cop")["in-front"]


def test_the_tracker_draws_the_road(chase):
    table = chase(cop="in-front")
    table("/chase add name:Bike side:pursuer count:2\n/chase set name:Bike stats:range=long")
    assert (
        "┃▲┃ In front: Cop\n┃◆┃ Quarry: Fox\n┃┊┃ Close\n┃┊┃ Medium\n┃▲┃ Long: Bike1 and Bike2"
        in table("/chase status").text
    )
    assert list(views.trackers(table.state)) == ["chase"]
    table("/combat start")
    assert list(views.trackers(table.state)) == ["fight", "chase"]
    table("/chase end")
    assert list(views.trackers(table.state)) == ["fight"]


def test_players_see_no_npc_numbers(chase):
    table = chase(cop="skill=17 handling=13", fox_player="alice")
    table("dice 6 | 6\n@alice /chase maneuver maneuver:force")
    seen = table("@alice /chase status").text + table("@alice /combat log").text
    assert "17" not in seen and "13" not in seen
    assert "skill 17" in table("/chase status").text


class TestATargetNumberMadeOfAnNpcsNumbers:
    """The player sees their dice and successes. Cop's Body 9 and Armor 8 come to 13, and Fox's to 3."""

    FORCE = "dice 6 5 | 6 | 3 | 6\n@alice /chase maneuver maneuver:force"

    def test_a_force(self, chase):
        table = chase(cop="body=9 armor=8", fox_player="alice")
        line = table(self.FORCE)
        assert line.roll("maneuver")["tn"] == 4 + 13 - 3
        assert "Force: 1 success" in line.text and "Fox rolls 15 5 2 2 2 2" in line.text
        assert "Armor" not in line.text and "14" not in line.text

    def test_a_riggers_counter(self, chase):
        table = chase(cop="body=9 armor=8", fox="control-pool=2", fox_player="alice")
        table("dice 6 | 5 4 | 6 | 6\n/chase maneuver as:Cop maneuver:force")
        line = table("@alice press Counter")
        assert line.roll("maneuver", "Fox")["tn"] == 4 + 13 - 3
        assert "Armor" not in line.text and "Fox rolls 5 4" in line.text

    @pytest.mark.parametrize("sense", ["perception", "sensor"])
    def test_following_a_quick_turn(self, chase, sense):
        table = chase("range:long", fox="aural-masking=1 signature=5", cop_player="bob")
        gms = table(f'dice 6 | 5\n/chase maneuver as:Fox maneuver:"quick turn" with:{sense}').text
        players = table("@bob /recap").text
        assert "against TN 3" in gms and "Cop rolls 5 2" in players
        assert not any(word in players for word in ("Masking", "Signature", "TN 3"))

    def test_a_revealed_npc_hides_nothing(self, chase):
        text = chase(cop="body=9 armor=8 revealed", fox_player="alice")(self.FORCE).text
        assert "victim's Body and Armor 13" in text and "Fox rolls" not in text


def test_whoever_starts_a_chase_is_its_gm(table):
    table(
        "@alice /chase start\n@alice /chase add name:Cop side:pursuer\n@bob /chase add name:Fox side:quarry"
    )
    for line in (
        "/chase end",
        "/chase next",
        "/chase set terrain:open",
        "/chase maneuver as:Cop maneuver:drive",
    ):
        assert "GM" in table.refused(f"@bob {line}")
    assert table("@alice /chase next").turn["number"] == 1


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/chase start", "already has a chase"),
        ("/chase add name:Hare side:quarry", "one quarry"),
        ("/chase add name:cop side:pursuer", "already in this chase"),
        ("/chase add name:X side:pursuer stats:speed=90/30", "speed=70/210"),
        ("/chase add name:X side:pursuer stats:handlng=3", "nearest is handling"),
        ("/chase add name:X side:pursuer riders:Sam", "/combat start"),
        ("/chase set", "Say what to change"),
    ],
)
def test_bad_setup(chase, line, reason):
    assert reason in chase().refused(line)


def test_autocomplete_offers_what_is_legal(chase):
    table = chase("range:long")
    offered = table.complete("chase maneuver", "maneuver", as_="Fox")
    assert offered == ["Flee", "Quick Turn", "Brake Hard", "Jink", "Trick", "Drive"]
    table("/chase add name:Van side:pursuer range:close")
    assert table.complete("chase maneuver", "target", as_="Fox", maneuver="force") == ["Van"]
    assert table.complete("chase add", "vehicle", "wes") == ["Westwind"]
    assert table.complete("chase maneuver", "as", user="bob") == []
