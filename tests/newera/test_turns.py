"""Initiative, frames, conditions over time, dying and care."""

import pytest

ROUND = "/combat next\n/combat next"


def test_initiative_is_rolled_once_with_the_better_modifier_and_ties_go_to_it(table):
    line = table("""
        /combat start rules:newera
        /combat add name:Ann
        /combat add name:Bo stats:"dexterity=12 wisdom=15"
        /combat add name:G count:2 stats:dexterity=17
        dice 13 | 10 | 1
        /combat next
    """)
    assert [roll["total"] for roll in line.rolls] == [13, 13, 5, 5]
    lines = [line] + [table("/combat next") for _ in range(4)]
    assert [each.turn["actor"] for each in lines] == ["Bo", "Ann", "G1", "G2", "Bo"]
    assert (lines[-1].turn["number"], lines[-1].rolls) == (2, [])


def test_joining_and_leaving_skip_nobody(duel):
    table = duel()
    assert table("dice 10\n/combat add name:Cy").turn["actor"] == "Ann"
    assert table("/combat remove name:Ann").turn == {"number": 1, "pass": 1, "actor": "Cy"}
    assert table("/combat next").turn["actor"] == "Bo"


def test_a_turn_pings_its_player_and_its_buttons_act_once(duel):
    table = duel()
    played = table.run(table.session.play("@ann press End turn"))
    assert [each.name for each in played.reports[-1].pings] == ["bo"]
    assert "Bo's turn" in table.refused("@ann press End turn")
    (move,) = (offer.press for offer in played.reports[-1].offers if offer.label.startswith("Move"))
    presses = [table.run(table.session.table.play(table.session.call(table.gm), move)) for _ in range(2)]
    assert [each.ok for each in presses] == [True, False]


def test_the_turn_card_has_a_menu_of_targets(duel):
    line = duel(bo="side=bandits")("dice 15 | 7\n@ann choose Bo")
    assert (line.of("Ann")["frames"], line.of("Bo")["hp"]) == (2, 93)


def test_the_menu_leaves_out_allies_who_can_still_be_named(duel):
    table = duel(rolled=False)
    table("/combat add name:Cy\ndice 20 | 1 | 1")
    offers = table.run(table.session.play("/combat next")).reports[-1].offers
    assert [option.label for offer in offers for option in offer.options] == ["Cy"]
    assert table.complete("attack", "target", as_="Ann") == ["Cy", "Bo"]


def test_the_dead_lose_no_frames(duel):
    table = duel()
    table('/effect add target:Bo name:staggered\n/combat set name:Bo stats:"hp=0 life=5"')
    line = table("dice 1\n/combat next")
    assert "Bo is dead" in line.text and "Staggered" not in line.text


class TestAGroupActingTogether:
    VOLLEY = "dice 1 | 1\n/attack as:B target:K"

    @pytest.fixture
    def gang(self, table):
        table("""
            /combat start rules:newera
            /combat add name:K
            /combat add name:B count:2 weapons:dagger
            dice 1 | 15
            /combat next
        """)
        return table

    def test_each_pays_and_the_turn_ends_for_both(self, gang):
        line = gang(self.VOLLEY)
        assert [line.of(name)["frames"] for name in ("B1", "B2")] == [3 - 1, 3 - 1]
        assert "costs no frames" not in line.text
        assert gang(self.VOLLEY).of("B2")["frames"] == 3 - 1 - 2
        assert [gang("/combat next").turn["actor"] for _ in range(3)] == ["K", "B1", "B2"]

    def test_a_move_is_shared_and_a_free_check_is_not(self, gang):
        assert gang("/act as:B action:perception\n/combat next").turn["actor"] == "B2"
        gang("/combat next\n/combat next")
        assert gang("/act as:B action:move").of("B2")["frames"] == 3 - 1

    def test_a_shared_turn_starts_and_ends_like_any_other(self, gang):
        for name in ("stunned", "staggered", "bleeding"):
            gang(f"/effect add target:B2 name:{name}")
        assert gang(self.VOLLEY).of("B2")["frames"] == 3 - 1 - 1
        assert gang("dice 4\n/combat next").of("B2")["hp"] == 20 - 4

    def test_one_who_has_had_their_turn_gets_no_second(self, gang):
        assert "not B1's turn" in gang(f"/combat next\n{self.VOLLEY}").text

    def test_it_goes_on_without_its_fallen(self, gang):
        line = gang(f"/damage target:B2 amount:30\n{self.VOLLEY}")
        assert [roll["by"] for roll in line.rolls] == ["B1"]
        assert gang("/act as:B action:move").of("B1")["frames"] == 3 - 1 - 1
        assert "B2 is dead" in gang.refused("/attack as:B2 target:K")

    def test_the_turn_outlasts_its_first_actor(self, gang):
        line = gang(f"{self.VOLLEY}\n/combat remove name:B1")
        assert (line.turn["actor"], line.of("B2")["frames"]) == ("B2", 2)

    def test_auto_end_waits_for_everyones_frames(self, gang):
        gang(f"/combat settings name:auto-end value:on\n{self.VOLLEY}")
        assert gang("/act as:B1 action:move value:12").turn["actor"] == "B1"
        assert gang("/act as:B2 action:move value:12").turn["actor"] == "K"


def test_repeating_an_attack_costs_a_frame_more_each_time(duel):
    table = duel(ann="action-frames=9")
    table("/combat add name:Cy")
    frames = [
        table(f"dice 1\n/attack target:{name}").of("Ann")["frames"] for name in ("Bo", "Bo", "Cy", "Bo")
    ]
    assert frames == [8, 6, 5, 2]
    assert [table("/act action:move").of("Ann")["frames"] for _ in range(2)] == [1, 0]


def test_out_of_turn_or_past_the_budget_is_a_note(duel):
    table = duel()
    line = table("dice 1\n@bo /attack target:Ann")
    assert line.rolls and "not Bo's turn" in line.text
    line = table("/act action:move value:18\ndice 1\n/attack target:Bo")
    assert line.rolls and "1 frame over" in line.text


@pytest.mark.parametrize(
    "interruption",
    [
        "/effect add target:Ann name:stunned",
        "/weapon remove name:blade as:Ann",
        "/act as:Ann action:abandon",
        "/combat remove name:Bo",
    ],
)
def test_an_action_that_outlasts_its_turn_can_be_lost(duel, interruption):
    table = duel(blade="damage=1d10 hands=2")
    table("/calledshot target:Bo shot:legs action:power\n/combat next")
    assert "comes to nothing" in table(interruption).text
    line = table("/combat next")
    assert (line.rolls, line.of("Ann")["frames"]) == ([], 3)


def test_only_the_gm_lands_an_action_early(duel):
    table = duel(blade="damage=1d10 hands=2")
    table("@ann /calledshot target:Bo shot:legs action:power")
    assert "Only the GM" in table.refused("@ann press Land")
    assert table("press Land").rolls_of("attack")


def test_staggered_takes_the_next_frames_across_turns(duel):
    table = duel()
    bo = table("/effect add target:Bo name:staggered 4\n/combat next").of("Bo")
    assert (bo["frames"], bo["levels"]) == (0, {"staggered": 1})
    bo = table(ROUND).of("Bo")
    assert (bo["frames"], bo["effects"]) == (2, [])


def test_stunned_ends_as_the_next_turn_starts(duel):
    table = duel()
    table("/effect add target:Bo name:stunned")
    assert "stunned" in table.refused("@bo /attack target:Ann")
    assert table("/attack as:Bo target:Ann force:true").rolls
    assert table("/combat next").of("Bo")["effects"] == []


@pytest.mark.parametrize("who", ["Ann", "Bo"])
def test_an_effect_lasts_through_its_victims_next_turns(duel, who):
    table = duel()
    table(f"/effect add target:{who} name:slowed duration:2 rounds")
    speeds = [
        line.of(who)["speed"]
        for line in (table("/combat next") for _ in range(6))
        if line.turn["actor"] == who
    ]
    assert speeds == [3, 3, 6]


def test_moving_is_halved_when_prone_and_standing_takes_a_frame(duel):
    table = duel()
    assert "3 feet" in table("/effect add target:Ann name:prone\n/act action:move").text
    ann = table("/act action:stand").of("Ann")
    assert (ann["frames"], ann["speed"], ann["effects"]) == (1, 6, [])


def test_bleeding_and_burning_ignore_armor_and_tick_as_the_turn_ends(duel):
    table = duel(bo="armor=9")
    table("/effect add target:Bo name:bleeding 3\n/effect add target:Bo name:burning")
    assert table("/combat next").of("Bo")["hp"] == 100
    assert table("dice 1 2 3 | 4\n/combat next").of("Bo")["hp"] == 90
    assert table("/act action:extinguish target:Bo").of("Bo")["effects"] == ["bleeding"]


@pytest.mark.parametrize(("face", "expected"), [(13, (1, 10, "up")), (12, (0, 5, "down"))])
def test_the_dying_check(duel, face, expected):
    bo = duel(bo="hp=0 constitution=14 endurance=9")(f"dice {face}\n/combat next").of("Bo")
    assert (bo["hp"], bo["life"], bo["status"]) == expected


def test_the_dead_lose_their_turn(duel):
    line = duel(bo="hp=0 life=5")("dice 1\n/combat next")
    assert (line.of("Bo")["status"], line.turn["actor"], line.turn["number"]) == ("dead", "Ann", 2)


@pytest.mark.parametrize(("face", "hp"), [(11, 1), (10, 0)])
def test_stabilize_is_medicine_15_and_two_frames(duel, face, hp):
    line = duel(ann="medicine=4", bo="hp=0")(f"dice {face}\n/act action:stabilize target:Bo")
    assert (line.of("Bo")["hp"], line.of("Ann")["frames"]) == (hp, 1)


@pytest.mark.parametrize(("face", "level"), [(15, 1), (14, 2)])
def test_first_aid_is_medicine_15_and_three_frames(duel, face, level):
    line = duel()(f"/effect add target:Bo name:bleeding 2\ndice {face}\n/act action:first aid target:Bo")
    assert (line.of("Bo")["levels"], line.of("Ann")["frames"]) == ({"bleeding": level}, 0)


def test_an_ability_below_one_is_dying_that_only_medical_care_ends(duel):
    table = duel()
    assert table("/damage target:Bo amount:10 dexterity").of("Bo")["status"] == "down"
    assert "medical care" in table.refused("/act action:stabilize target:Bo")
    assert "nothing that First Aid treats" in table.refused("/act action:first aid target:Bo")
    assert table("dice 20\n/combat next").of("Bo")["life"] == 5
    bo = table("/act action:medical care target:Bo").of("Bo")
    assert (bo["dexterity"], bo["status"]) == (10, "up")


def test_medical_attention_ends_paralysis_and_blindness_unless_it_is_permanent(duel):
    table = duel()
    table("""
        /effect add target:Bo name:paralyzed
        /effect add target:Bo name:blinded 2
        /effect add target:Bo name:blinded left duration:permanent
        /damage target:Bo amount:2 strength
    """)
    assert "paralyzed" in table.refused("@bo /act action:medical attention")
    bo = table("/act action:medical attention target:Bo").of("Bo")
    assert (bo["effects"], bo["levels"], bo["strength"]) == (["prone", "blinded"], {"blinded": 1}, 8)


def test_auto_end_waits_for_the_frames_and_the_prompt(duel):
    table = duel(order="ask")
    table("/combat settings name:auto-end value:on")
    assert table("/act action:move value:2 frames\n/attack target:Bo").turn["actor"] == "Ann"
    assert table("dice 1 | 1\n@bo press Dodge").turn["actor"] == "Bo"


def test_auto_end_stops_when_nobody_can_act(duel):
    line = duel()("/combat settings name:auto-end value:on\n/effect add target:Ann,Bo name:paralyzed")
    assert line.turn == {"number": 1, "pass": 1, "actor": "Ann"}


def test_the_card_of_someone_who_shares_a_turn_has_no_buttons_that_act_for_another(table):
    table("/combat start rules:newera\n/combat add name:Ana stats:hp=200\n/combat add name:B count:2")
    line = table("dice 1 | 20\n/combat next\n/attack as:B2 target:Ana")
    assert line.has_button("End turn") and not line.has_button("Move")
    assert table("/attack as:B1 target:Ana").has_button("Move")
