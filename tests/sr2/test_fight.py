import pytest

# One success against none leaves the level as it is. The location's two dice follow.
PLAIN_HIT = "dice 6 | 1 2 | {}\n/attack as:Sam target:Thug {}"


def attack_tn(table, options="", who="Sam", target="Thug"):
    return table(f"dice 1 2\n/attack as:{who} target:{target} {options}").roll("attack")["tn"]


def test_initiative_by_phases(duel):
    table = duel(sam="reaction=9 initiative-dice=3 physical=3", thug="reaction=4")
    turns = [table("dice 6 6 2 | 4\n/combat next").turn for _ in range(5)]
    assert [(turn["number"], turn["phase"], turn["actor"]) for turn in turns] == [
        (1, 21, "Sam"), (1, 11, "Sam"), (1, 8, "Thug"), (1, 1, "Sam"), (2, 21, "Sam"),
    ]  # fmt: skip


def test_higher_reaction_wins_a_tie_and_none_left_cannot_act(duel):
    table = duel(thug="reaction=5")
    assert table("dice 4 | 3\n/combat next").turn["actor"] == "Thug"
    table('/combat set name:Thug stats:"reaction=2 stun=3"\n/combat next')
    assert {table("dice 1\n/combat next").turn["actor"] for _ in range(3)} == {"Sam"}


def test_joining_and_leaving_skips_nobody(duel):
    table = duel()
    table("dice 4 | 1\n/combat next")
    assert table("dice 6\n/combat add name:Late stats:reaction=10").of("Late")["score"] == 6
    assert table("/combat remove name:Sam").turn["actor"] == "Late"


@pytest.mark.parametrize(
    ("options", "tn"),
    [
        ("", 4),
        ("range:medium", 5),
        ("range:long", 6),
        ("range:extreme", 9),
        ('with:"partial cover"', 8),
        ('with:"blind fire"', 12),
        ('with:"partial light"', 6),
        ('with:"minimal light"', 10),
        ('with:"full darkness"', 12),
        ('with:"target still"', 3),
        ('with:"target running"', 6),
        ("with:walking", 5),
        ("with:running", 8),
        ('with:"in melee 2"', 8),
        ('with:"smartlink,laser sight"', 2),
        ("with:laser", 3),
        ('with:"second firearm,smartlink"', 6),
        ("with:off-hand", 6),
        ("action:burst", 7),
        ("modifier:-9", 2),
    ],
)
def test_the_ranged_modifiers(duel, options, tn):
    assert attack_tn(duel(), options) == tn


def test_recoil_and_extra_targets_last_one_phase(duel):
    table = duel()
    table("/combat add name:Other\ndice 6 | 1 | 1\n/combat next")
    assert [attack_tn(table), attack_tn(table, target="Other")] == [4, 4 + 1 + 2]
    table("/combat next")
    assert [attack_tn(table, "action:burst"), attack_tn(table)] == [4 + 3, 4 + 6]


def test_range_and_scene_are_remembered(duel):
    table = duel()
    attack_tn(table, "range:long")
    table("/combat scene light:partial")
    assert attack_tn(table, who="Thug", target="Sam") == 6 + 2


def test_aiming_counts_up_to_half_the_skill_and_is_used_up(duel):
    table = duel(sam="firearms=5")
    table("/act as:Sam action:aim\n" * 3)
    assert [attack_tn(table, "range:long"), attack_tn(table)] == [6 - 2, 6 + 1]


@pytest.mark.parametrize(("action", "own", "at"), [("walk", 5, 4), ("run", 8, 6), ("take cover", 4, 8)])
def test_moving_and_cover(duel, action, own, at):
    table = duel()
    table(f'/act as:Sam action:"{action}"')
    assert [attack_tn(table), attack_tn(table, who="Thug", target="Sam")] == [own, at]


def test_a_jink_on_foot(duel):
    table = duel()
    assert "Up to 12 m" in table("dice 4 4 4 4\n/act as:Sam action:jink").text
    assert [attack_tn(table), attack_tn(table, who="Thug", target="Sam")] == [4 + 4, 4 + 2 + 2]


@pytest.mark.parametrize(
    ("attack", "resist", "boxes"),
    [(1, 1, 3), (2, 1, 3), (3, 1, 6), (5, 1, 10), (6, 0, 10), (1, 2, 3), (1, 3, 1)],
)
def test_staging(duel, attack, resist, boxes):
    line = duel()(f"dice {'4 ' * attack} | {'4 ' * resist or 2} | 3 4\n/attack as:Sam target:Thug")
    assert (line.roll("soak")["tn"], line.of("Thug")["physical"]) == (4, boxes)


def test_no_damage_rolls_no_location(duel):
    table = duel(thug="body=6")
    assert [roll["kind"] for roll in table("dice 4 | 4 4 4 4 4\n/attack as:Sam target:Thug").rolls] == [
        "attack",
        "soak",
    ]
    assert [roll["kind"] for roll in table("dice 2\n/attack as:Sam target:Thug").rolls] == ["attack"]


def test_a_burst_adds_power_and_a_level_and_uses_rounds(duel):
    table = duel(gun="rc=3 ammo=4")
    line = table(PLAIN_HIT.format("3 4", "action:burst"))
    assert (line.roll("soak")["tn"], line.of("Thug")["physical"], line.of("Sam")["rounds"]) == (7, 6, 1)
    assert "/reload" in table.refused("/attack as:Sam target:Thug")
    assert table("/reload as:Sam").of("Sam")["rounds"] == 4


@pytest.mark.parametrize(("pool", "boxes"), [("4 4", 0), ("4 1", 3)])
def test_pool_successes_alone_can_make_it_miss(duel, pool, boxes):
    table = duel(thug_player="bob")
    line = table(f"dice 4 | 1 1 1 1 {pool} | 3 4\n/attack as:Sam target:Thug\n@bob press Defend +2")
    assert (line.of("Thug")["physical"], line.of("Thug")["pool-left"]) == (boxes, 2)


def test_combat_pool_is_capped_spent_and_refilled(duel):
    table = duel(sam="firearms=4 reaction=10")
    table("dice 6 | 1\n/combat next")
    assert "skill" in table.refused("/attack target:Thug pool-dice:5")
    assert table("dice 2\n/attack target:Thug pool-dice:4").roll("attack")["pool"] == 8
    assert "pool-dice:2" in table.refused("/attack target:Thug pool-dice:3")
    assert table("/combat next").of("Sam")["pool-left"] == 6


def test_a_free_form_attack(duel):
    line = duel(gun="ammo=6")(PLAIN_HIT.format("3 4", "pool:3 damage:11S"))
    assert (line.roll("attack")["pool"], line.roll("soak")["tn"]) == (3, 11 - 5)
    assert (line.of("Thug")["physical"], line.of("Sam")["rounds"]) == (6, 6)


@pytest.mark.parametrize(("order", "dice"), [("full pool", 4), ("half pool", 2), ("3", 3), ("pool 9", 4)])
def test_a_standing_order_spends_the_pool(duel, order, dice):
    line = duel()(f'/defend as:Thug order:"{order}"\n' + PLAIN_HIT.format("3 4", ""))
    assert line.roll("soak")["pool"] == 4 + dice


def test_armor_as_the_books_print_it(duel):
    thug = duel()("/combat set name:Thug stats:armor=6/4").of("Thug")
    assert (thug["ballistic"], thug["impact"]) == (6, 4)


@pytest.mark.parametrize(
    ("wounds", "extra"), [("physical=2", 1), ("physical=5", 2), ("physical=6 stun=1", 4)]
)
def test_wounds_hamper_actions_but_not_resisting(duel, wounds, extra):
    table = duel(thug=wounds)
    assert attack_tn(table, who="Thug", target="Sam") == 4 + extra
    assert table(PLAIN_HIT.format("3 4", "")).roll("soak")["tn"] == 4


def test_stun_overflows_and_overflow_kills(duel):
    table = duel()
    thug = table("/damage target:Thug amount:12S").of("Thug")
    assert (thug["stun"], thug["physical"], thug["status"]) == (10, 2, "down")
    assert table("/damage target:Thug amount:12P").of("Thug")["status"] == "down"
    assert table("/damage target:Thug amount:L").of("Thug")["status"] == "dead"
    assert "is dead" in table.refused("/attack as:Thug target:Sam")


class TestMelee:
    SWING = "/weapon add as:Sam name:Sword\ndice {}\n/attack as:Sam target:Thug {}"

    def test_a_tie_goes_to_the_attacker(self, duel):
        line = duel()(self.SWING.format("6 | 6 | 3 3 | 3 4", ""))
        assert [(roll["kind"], roll.get("tn")) for roll in line.rolls] == [
            ("attack", 3), ("defense", 5), ("soak", 3), ("location", None),
        ]  # fmt: skip
        assert line.of("Thug")["physical"] == 1

    def test_net_successes_raise_the_level(self, duel):
        assert duel()(self.SWING.format("6 6 6 | 6 | 2 | 3 4", "")).of("Thug")["physical"] == 6

    def test_the_defender_can_win(self, duel):
        line = duel()(self.SWING.format("6 | 6 6 6 | 2 | 3 4", ""))
        assert (line.of("Sam")["stun"], line.of("Sam")["locations"], line.of("Thug")["physical"]) == (
            6,
            {},
            0,
        )

    def test_numbers_and_a_prone_foe(self, duel):
        table = duel()
        table('/act as:Thug action:"drop prone"')
        line = table(self.SWING.format("6 | 6 | 2 | 3 4", 'with:"outnumbered 9"'))
        assert (line.roll("attack")["tn"], line.roll("defense")["tn"]) == (4 - 1 + 4 - 2, 2)


class TestLocations:
    def test_two_moderate_hits_make_a_serious_wound(self, duel):
        table = duel()
        assert table(PLAIN_HIT.format("4 4", "")).of("Thug")["effects"] == []
        assert table(PLAIN_HIT.format("2 6", "")).of("Thug")["effects"] == ["right-arm-immobilized"]
        assert table("/heal target:Thug amount:1P").of("Thug")["effects"] == []

    def test_hits_on_different_locations_do_not(self, duel):
        table = duel()
        table(PLAIN_HIT.format("4 4", ""))
        thug = table(PLAIN_HIT.format("3 3", "")).of("Thug")
        assert (thug["locations"], thug["effects"]) == ({"right-arm": 3, "left-arm": 3}, [])

    @pytest.mark.parametrize(
        ("wound", "gun", "extra"),
        [
            ("right-arm=6", "", 2),
            ("right-arm=6", "hands=2", 3),
            ("left-arm=6", "", 0),
            ("left-arm=6", "hands=2", 1),
            ("left-arm=6 left-handed", "", 2),
            ("right-arm=5", "hands=2", 0),
            ("left-leg=6", "", 1),
            ("torso=6", "", 0),
        ],
    )
    def test_what_a_serious_wound_adds(self, duel, wound, gun, extra):
        assert attack_tn(duel(sam=f"physical=6 {wound}", gun=gun)) == 4 + 3 + extra

    @pytest.mark.parametrize(
        ("arm", "switch"), [("left", "off-hand"), ("left", "second firearm"), ("right", "second firearm")]
    )
    def test_an_immobilized_arm_holds_no_weapon(self, duel, arm, switch):
        table = duel(sam=f"physical=6 {arm}-arm=6")
        assert "immobilized" in table.refused(f'/attack as:Sam target:Thug with:"{switch}"')

    def test_the_off_hand_counts_once_for_an_immobilized_weapon_arm(self, duel):
        assert attack_tn(duel(sam="physical=6 right-arm=6"), "with:off-hand") == 4 + 3 + 2

    def test_a_leg_halves_movement_and_costs_nothing_lying_down(self, duel):
        table = duel(sam="physical=6 right-leg=6")
        assert "Up to 9 m" in table("/act as:Sam action:run").text
        table('/act as:Sam action:"drop prone"')
        assert attack_tn(table) == 4 + 3

    @pytest.mark.parametrize(
        ("button", "effects", "extra"),
        [("Blinded", ["blinded"], 8), ("Deafened", ["deafened"], 0), ("Both", ["blinded", "deafened"], 8)],
    )
    def test_the_head_is_the_gms_choice(self, duel, button, effects, extra):
        table = duel(thug_player="bob")
        table("dice 6 6 | 2 | 6 6\n/attack as:Sam target:Thug\n@bob press Defend")
        assert "Only the GM" in table.refused("@bob press Deafened")
        assert "GM must first" in table.refused("@bob /combat next")
        assert table(f"press {button}").of("Thug")["effects"] == effects
        assert attack_tn(table, who="Thug", target="Sam") == 4 + 3 + extra

    @pytest.mark.parametrize(
        ("shot", "location"), [("head", "head"), ("left leg", "left-leg"), ("arm", "right-arm")]
    )
    def test_a_called_shot_picks_the_location(self, duel, shot, location):
        line = duel()(f'dice 6 | 2 | 2\n/calledshot as:Sam target:Thug shot:"{shot}"')
        assert (line.roll("attack")["tn"], line.rolls_of("location")) == (8, [])
        assert line.of("Thug")["locations"] == {location: 6}


class TestWaiting:
    def test_a_volley_lands_in_order_from_the_state_then(self, duel):
        table = duel(thug_player="bob")
        table('/combat add name:G count:2 stats:firearms=3 weapons:"light pistol"')
        assert len(table("dice 6 | 6 | 2 | 3 4 | 2 | 3 4\n/attack as:G target:Thug").rolls) == 2
        first = table("@bob press Defend +3")
        assert first.buttons == ["Defend", "Defend +1 pool", "Details"]
        assert table("@bob press Defend +1").roll("soak")["pool"] == 5

    def test_the_gms_next_settles_a_volley_on_one_card(self, duel):
        table = duel(thug_player="bob")
        table('/combat add name:G count:2 stats:firearms=3 weapons:"light pistol"')
        line = table("dice 6 | 6 | 1 1 | 3 4 | 1 1 | 3 4\n/attack as:G target:Thug\n/combat next")
        assert (len(line.rolls_of("soak")), line.text.count("Volley"), line.has_button("Defend")) == (
            2,
            1,
            False,
        )

    def test_undo_a_deadline_and_auto_end(self, duel):
        table = duel(thug_player="bob")
        table("""
            /combat settings name:deadline value:1m
            /combat settings name:auto-end value:on
            dice 6 | 1
            /combat next
            /act action:aim
        """)
        assert table(PLAIN_HIT.format("3 4", "")).turn["actor"] == "Sam"
        assert table("@bob press Defend").turn["actor"] == "Thug"
        undone = table("/combat undo")
        assert undone.has_button("Defend") and undone.of("Thug")["physical"] == 0
        assert table("dice 1 2 | 3 4\nwait 2m").of("Thug")["physical"] == 3

    def test_removing_the_attacker_calls_it_off(self, duel):
        table = duel(thug_player="bob")
        assert "called off" in table(PLAIN_HIT.format("3 4", "") + "\n/combat remove name:Sam").text
        assert table.state.encounter.prompts == ()

    def test_a_restart(self, stored_table):
        stored_table("""
            /combat start rules:sr2
            /combat add name:Sam stats:firearms=3 weapons:"heavy pistol"
            /combat add name:Thug player:@bob
            dice 6
            /attack as:Sam target:Thug
        """)
        stored_table.restart()
        assert stored_table("dice 1 2 | 3 4\n@bob press Defend").of("Thug")["physical"] == 3


def test_a_phase_is_played_by_buttons(duel):
    table = duel(thug_player="bob")
    table("dice 1 | 6\n/combat next\n@bob press Take Aim")
    assert table("dice 1 2\n@bob choose Sam").roll("attack")["tn"] == 3
    assert table("dice 1 2\n@bob press Again").roll("attack")["tn"] == 5
    assert table("@bob press End turn").turn["actor"] == "Sam"


def test_an_effect_changes_target_numbers_until_it_ends(duel):
    table = duel()
    table('dice 1 | 1\n/combat next\n/effect add target:Sam name:Dazzled modifier:2 duration:"1 turn"')
    assert attack_tn(table) == 6
    assert table("/combat next\n/combat next").of("Sam")["effects"] == []


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/attack as:Sam target:Thug edge:true", "Shadowrun 5"),
        ("/attack as:Sam target:Thug limit:4", "Shadowrun 5"),
        ("/attack as:Sam target:Thug ap:-1", "Shadowrun 5"),
        ("/attack as:Sam target:Thug damage:8P", "9M"),
        ("/attack as:Sam target:Thug range:12", "band"),
        ('/attack as:Sam target:Thug action:"double tap"', "Shadowrun 2 attack"),
        ('/attack as:Sam target:Thug with:"miracle shot"', "Shadowrun 2 switch"),
        ("/attack as:Sam target:Sam", "themselves"),
        ("/calledshot as:Sam target:Thug shot:vitals", "hit location"),
        ('/calledshot as:Sam target:Thug shot:head action:"full auto"', "full auto"),
        ("/suppress as:Sam targets:Thug", "Shadowrun 2"),
        ("/combat set name:Sam stats:agility=5", "not a Shadowrun 2 stat"),
        ("/combat set name:Sam stats:armor=5", "ballistic=5 impact=3"),
        ("/combat scene wind:strong", "only light and range"),
        ("/weapon add as:Sam name:Zip stats:accuracy=4", "not a Shadowrun 2 weapon stat"),
    ],
)
def test_bad_input_changes_nothing(duel, line, reason):
    assert reason in duel().refused(line)


def test_players_see_no_npc_numbers(duel):
    table = duel(sam="body=17 ballistic=3", thug_player="bob")
    text = (
        table("dice 6 | 2 | 3 4\n@bob /attack target:Sam").text + table("@bob /combat status name:Sam").text
    )
    assert "17" not in text and "ballistic" not in text
    assert "Shadowrun 2" in text


def test_autocomplete(duel):
    table = duel(gun="modes=SA/FA")
    assert table.complete("attack", "action", as_="Sam") == ["Single Shot", "Full Auto"]
    assert table.complete("calledshot", "action", as_="Sam") == ["Single Shot"]
    assert table.complete("calledshot", "shot", "le")[:2] == ["Left Arm", "Left Leg"]
    assert table.complete("attack", "target", as_="Sam") == ["Thug"]
    assert "Stand Up" not in table.complete("act", "action", as_="Sam")
