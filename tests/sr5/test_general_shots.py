"""The general called shots, training, Edge and undo. Run & Gun pp. 111-112 and 126."""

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

TRAINED = "techniques=break-weapon,disarm,entanglement,feint,pin"
FISTS = "weapon:unarmed"
BOW = '/weapon add as:Ghost name:"Light crossbow"'
WHIP = '/weapon add as:Ghost name:Whip stats:"class=melee skill=blades damage=6P accuracy=9 entangling=yes"'


@pytest.fixture
def trained(table):
    set_up(table, ghost=TRAINED, mark="physical-limit=7 armor=4")
    return table


@pytest.mark.parametrize(
    ("shot", "weapon"),
    [
        *((each, "") for each in ("Blast out of Hand", "Dirty Trick", "Shake Up", "Splitting Damage")),
        *((each, "") for each in ("Trick Shot", "Vitals")),
        *((each, WHIP) for each in ("Break Weapon", "Entanglement", "Feint", "Knock Down")),
        ("Pin", BOW),
        ("Disarm", ""),
        ("Harder Knock", "/reload as:Ghost ammo:gel"),
    ],
)
def test_a_general_shot_costs_four_dice(trained, shot, weapon):
    trained(weapon)
    assert call(trained, shot, 0).roll("attack")["pool"] == 16


def test_blast_out_of_hand_throws_the_weapon_until_it_is_picked_up(trained):
    line = call(trained, "blast out of hand", 5, 1)
    assert (boxes(line), line.of("Mark")["weapon"], line.rolls_of("soak")) == ((0, 0), None, [])
    assert "3 m away" in line.text
    assert "pick up" in trained.refused("/attack as:Mark target:Ghost weapon:Colt")
    assert "weapon in hand" in trained.refused("/calledshot as:Ghost target:Mark shot:blast")
    assert act(trained, "pick up").of("Mark")["weapon"] == "Colt America L36"


class TestBreakWeapon:
    @pytest.fixture(autouse=True)
    def swords(self, trained):
        trained("/weapon add as:Ghost name:Sword\n/weapon add as:Mark name:Combat axe")

    def marks_limit(self, table):
        return table(f"{script(0)}\n/attack as:Mark target:Ghost").roll("attack")["limit"]

    def test_the_weapon_resists_as_heavy_material(self, table):
        line = call(table, "break weapon", 1, 0, 8)
        structure, armor, ap = 6, 8, -2
        assert (line.roll("soak")["pool"], boxes(line)) == (structure + armor + ap, (0, 0))
        assert self.marks_limit(table) == 4

    def test_accuracy_falls_to_three_and_then_reach_to_nothing(self, table):
        call(table, "break weapon", 1, 0, 7)
        assert self.marks_limit(table) == 3
        assert marks_defense(table)["reach"] == 1
        call(table, "break weapon", 1)
        call(table, "break weapon", 1)
        end_turns(table)
        assert (self.marks_limit(table), marks_defense(table)["reach"]) == (3, -1)
        table.refused("/calledshot as:Ghost target:Mark shot:break weapon")

    def test_reach_can_be_chosen(self, table):
        call(table, "break weapon", 1, options="effects:reach")
        assert (self.marks_limit(table), marks_defense(table).get("reach", 0)) == (4, 0)


def test_dirty_trick_spoils_one_action(trained):
    assert effects_on(call(trained, "dirty trick", 1, 1)) == []
    assert boxes(call(trained, "dirty trick", 1)) == (0, 0)
    assert "dirty trick" not in marks_defense(trained)
    assert marks_attack(trained) == {"dirty trick": -4}
    assert marks_attack(trained) == {}


class TestDisarm:
    def test_beating_the_physical_limit_takes_the_weapon_which_must_be_readied(self, trained):
        assert call(trained, "disarm", 4).of("Mark")["weapon"] is None
        assert "ready" in trained.refused("/attack as:Ghost target:Mark weapon:Colt")
        assert act(trained, "ready", who="Ghost").of("Ghost")["weapon"] == "Colt America L36"

    def test_a_lesser_hit_hampers_the_weapon_through_the_next_phase(self, trained):
        assert boxes(call(trained, "disarm", 3)) == (0, 0)
        trained("/combat next")
        assert marks_attack(trained) == {"hampered weapon": -3}
        assert marks_attack(trained, FISTS) == {}
        assert effects_on(end_turns(trained)) == []

    def test_a_miss_gives_two_dice(self, trained):
        call(trained, "disarm", 1, 2)
        assert marks_attack(trained) == {"upper hand": 2}
        assert effects_on(end_turns(trained)) == []


class TestEntanglement:
    @pytest.fixture(autouse=True)
    def whip(self, trained):
        trained(WHIP + '\n/combat set name:Mark stats:"escape-artist=4"')

    def test_it_takes_agility_until_an_escape_artist_test(self, table):
        line = call(table, "entanglement", 2)
        assert (boxes(line), line.of("Mark")["agility"]) == ((0, 0), 1)
        table.refused("/act as:Mark action:run")
        failed = act(table, "break free", 1)
        assert (failed.roll("test")["pool"], effects_on(failed)) == (5, ["entangled"])
        assert act(table, "break free", 2).of("Mark")["agility"] == 3

    def test_at_agility_zero_only_breaking_free_is_left(self, table):
        call(table, "entanglement", 3)
        call(table, "entanglement", 1)
        assert "break free" in table.refused("/attack as:Mark target:Ghost")
        assert effects_on(act(table, "break free", 3)) == []


def test_only_the_latest_feint_counts_and_for_one_attack(trained):
    call(trained, "feint", 4, options=FISTS)
    assert boxes(call(trained, "feint", 2, options=FISTS)) == (0, 0)
    end_turns(trained)
    assert marks_defense(trained, FISTS) == {"feint": -2}
    assert "feint" not in marks_defense(trained, FISTS)


def test_an_unused_feint_lapses_after_the_next_phase(trained):
    call(trained, "feint", 2, options=FISTS)
    end_turns(trained, 2)
    assert marks_defense(trained, FISTS) == {}


def test_harder_knock_makes_stun_physical(trained):
    assert boxes(call(trained, "harder knock", 2, options=FISTS)) == (6, 0)


@pytest.mark.parametrize(
    ("faces", "options", "mark", "ghost"),
    [
        ("6 6 6 6", "", ["prone"], []),
        ("6 6 6", "", [], []),
        ("6 6 6 6", "with:follow down", ["prone"], ["prone"]),
        ("6 6 6 6" + " 1" * 9, "", ["prone"], ["prone"]),
        ("1 " * 9, "", [], ["prone"]),
    ],
    ids=["over the limit", "at the limit", "following", "glitch", "critical glitch"],
)
def test_knock_down(trained, faces, options, mark, ghost):
    line = trained(f"dice {faces} | 2\n/calledshot as:Ghost target:Mark shot:knock down {FISTS} {options}")
    assert (effects_on(line), effects_on(line, "Ghost"), boxes(line)) == (mark, ghost, (0, 0))


class TestPin:
    @pytest.fixture(autouse=True)
    def bow(self, trained):
        trained(BOW)

    def test_it_costs_two_defense_dice_until_body_and_strength_match_its_net_hits(self, table):
        call(table, "pin", 3, 0, 8)
        assert marks_defense(table)["pinned"] == -2
        table.refused("/act as:Mark action:move value:1")
        line = act(table, "break free", 3)
        assert (line.roll("test")["pool"], effects_on(line)) == (18, [])

    def test_ripping_free_costs_its_net_hits_and_any_shortfall(self, table):
        call(table, "pin", 3, 0, 8)
        act(table, "break free", 1)
        line = act(table, "rip free")
        assert (boxes(line), effects_on(line)) == ((5, 0), [])

    def test_the_dv_must_exceed_the_armor(self, table):
        table('/combat set name:Mark stats:"armor=7"')
        assert effects_on(call(table, "pin", 2, 0, 8)) == []
        assert effects_on(call(table, "pin", 3, 0, 8)) == ["pinned"]


def test_shake_up_takes_five_initiative_even_when_fully_soaked(trained):
    soaked = call(trained, "shake up", 1, 0, 9)
    assert (boxes(soaked), soaked.of("Mark")["score"]) == ((0, 0), 4)
    line = call(trained, "shake up", 1, 0, 4)
    assert (boxes(line), line.of("Mark")["score"]) == ((5, 0), -1)


@pytest.mark.parametrize(("armor", "taken"), [(4, (3, 4)), (11, (0, 4))])
def test_splitting_damage_gives_stun_the_odd_box(table, armor, taken):
    set_up(table, mark=f"armor={armor}")
    assert boxes(call(table, "splitting damage", 1, 0, 2)) == taken


@pytest.mark.parametrize("who", ["Ghost", "Ally"])
def test_a_trick_shot_helps_one_intimidation_by_the_shooters_side(table, who):
    set_up(table, ghost="side=runners intimidation=1")
    table('/combat add name:Ally stats:"side=runners intimidation=1"')
    assert boxes(call(table, "trick shot", 4, 1)) == (0, 0)
    assert act(table, "intimidate", who=who, options="target:Mark").roll("test")["pool"] == 4 + 3
    assert act(table, "intimidate", who=who, options="target:Mark").roll("test")["pool"] == 4


def test_vitals_adds_two_dv(trained):
    assert boxes(call(trained, "vitals", 3, 1)) == (12, 0)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("shot:knock down", "melee"),
        ("shot:feint", "melee"),
        ("shot:break weapon", "melee"),
        ("shot:pin", "bow"),
        ("shot:entanglement weapon:unarmed", "whip"),
        ("shot:disarm weapon:Gun", "weapon:unarmed"),
        ("shot:harder knock", "Stun"),
        ("shot:splitting damage ap:-4", "armor"),
        ("shot:bellringer", "/reload ammo:Gel"),
        ("shot:bellringer weapon:unarmed", "from a gun"),
        ("shot:specific target", "needs a location"),
        ("shot:vitals location:knee", "takes no location"),
        ("shot:left neck", "no left or right"),
        ("shot:thigh effects:stunned", "Slowed or Winded"),
        ("shot:vitals effects:stunned", "no effects"),
        ("shot:kneee", "Knee"),
    ],
)
def test_a_refused_shot_says_why_and_spends_nothing(trained, options, reason):
    assert reason in trained.refused(
        f"/calledshot as:Ghost target:Mark {options} edge:true with:miracle shot"
    )


def test_no_shot_can_be_called_at_a_wide_choke(table):
    set_up(table, "flechette", gun="class=shotgun choke=wide")
    assert "narrow" in table.refused("/calledshot as:Ghost target:Mark shot:vitals")


def test_only_the_gm_can_force_a_shot(table):
    set_up(table, player="alice")
    table.refused("@alice /calledshot target:Mark shot:bellringer force:true")
    assert call(table, "bellringer", 1, options="force:true").of("Mark")["score"] == -1


class TestEdge:
    @pytest.fixture(autouse=True)
    def untrained(self, table):
        set_up(table, player="alice")

    def test_the_refusal_offers_lucky_move_once_a_turn(self, table):
        refusal = table.attempt("@alice /calledshot target:Mark shot:disarm")
        assert (refusal.ok, refusal.of("Ghost")["edge-left"]) == (False, 3)
        line = table(f"{script(2)}\n@alice press Lucky Move")
        assert (line.of("Ghost")["edge-left"], effects_on(line)) == (2, ["hampered-weapon"])
        assert not table.attempt("@alice /calledshot target:Mark shot:disarm").has_button("Lucky Move")
        table.refused("@alice /calledshot target:Mark shot:disarm with:lucky move")
        end_turns(table)
        assert call(table, "disarm", 2, options="with:lucky move").of("Ghost")["edge-left"] == 1

    @pytest.mark.parametrize(("shot", "pool"), [("vitals", 20), ("eye", 14)])
    def test_miracle_shot_buys_off_four_dice(self, table, shot, pool):
        line = call(table, shot, 0, options="with:miracle shot")
        assert (line.roll("attack")["pool"], line.of("Ghost")["edge-left"]) == (pool, 2)

    def test_miracle_shot_can_be_declared_ahead_and_needs_edge(self, table):
        table("@alice /edge use:miracle shot")
        assert call(table, "vitals", 0).roll("attack")["pool"] == 20
        assert call(table, "vitals", 0).roll("attack")["pool"] == 16
        table('/combat set name:Ghost stats:"edge-left=0"')
        assert "Edge" in table.refused("@alice /calledshot target:Mark shot:vitals with:miracle shot")

    def test_late_edge_buys_more_effects_and_deals_no_damage_twice(self, table):
        call(table, "thigh", 1)
        table("dice 6\n@alice press Second Chance")
        line = table("@alice choose Winded")
        assert (boxes(line), effects_on(line), line.of("Ghost")["rounds"]) == ((3, 0), ["winded"], 49)

    def test_a_players_late_edge_on_an_effects_test_takes_the_effect_back(self, table):
        table(f"{script(2)}\n/calledshot as:Mark target:Ghost shot:hand effects:stunned")
        assert table("@alice press Defend").of("Ghost")["score"] == 5
        line = table("dice 6 6\n@alice press Second Chance: Stunned")
        assert (line.of("Ghost")["score"], effects_on(line, "Ghost")) == (10, [])

    def test_undo_takes_back_the_shot_and_all_that_it_did(self, table):
        before = table("/combat status").combatants
        assert call(table, "hand", 5, options="with:miracle shot").of("Mark")["weapon"] is None
        assert table("/combat undo").combatants == before


def test_a_second_feint_gains_nothing_from_the_first(table):
    set_up(table, ghost=TRAINED)
    call(table, "feint", 3, 0, options=FISTS)
    assert "feint" not in call(table, "feint", 2, 0, options=FISTS).roll("defense")["modifiers"]
    assert marks_defense(table, FISTS)["feint"] == -2


@pytest.mark.parametrize(
    ("hits", "modifier"), [((1, 0), {"hampered weapon": -1}), ((0, 1), {"upper hand": 2})]
)
def test_a_disarms_dice_go_with_that_weapon_alone(table, hits, modifier):
    set_up(table, ghost=TRAINED)
    call(table, "disarm", *hits, options=FISTS)
    table('/weapon add as:Mark name:"Streetline Special"')
    assert marks_attack(table) == {}
    assert marks_attack(table, "weapon:Colt") == modifier


@pytest.mark.parametrize(
    ("ammo", "gun", "ap"),
    [("sticknshock", "", 5), ("apds", "", 1 + 4), ("flechette", "damage=9P(f) ap=-2", 2)],
)
def test_splitting_damage_needs_more_armor_than_the_ap_as_fired(table, ammo, gun, ap):
    set_up(table, ammo, gun=gun, mark=f"armor={ap}")
    assert "more armor" in table.refused("/calledshot as:Ghost target:Mark shot:splitting damage")
    table(f"/combat set name:Mark stats:armor={ap + 1}")
    call(table, "splitting damage", 0)
