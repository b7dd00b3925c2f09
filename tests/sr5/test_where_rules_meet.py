"""Hardened armor, volleys, flechette zones, grazes and toxins, each where it meets another rule."""

import pytest


def duel(table, bob="", ann="", weapon="AK-97", loaded=""):
    table(f"""
    /combat start
    /combat add name:Ann stats:"agility=10 automatics=10 clubs=6 score=30 {ann}" weapons:"{weapon}"
    /combat add name:Bob stats:"body=9 score=20 {bob}"
    /combat next
    """)
    if loaded:
        table(f'/weapon set name:"{weapon}" stats:"{loaded}"')


def volley(table, bob="", owner=""):
    table(f"""
    /combat start
    /combat add name:G count:2 stats:"agility=9 automatics=9 score=30" weapons:AK-97 {owner}
    /combat add name:Bob stats:"agility=8 unarmed=8 score=20 {bob}"
    /combat next
    """)


def test_hardened_armor_allows_splitting_damage(table):
    duel(table, "hardened=8")
    assert table('/calledshot target:Bob shot:"splitting damage"').roll("attack")["pool"] == 20 - 4


@pytest.mark.parametrize(("hits", "dosed"), [("5 5", False), ("5 5 5", True)])
def test_a_dart_needs_three_net_hits_against_hardened_armor(table, hits, dosed):
    duel(table, "hardened=8", loaded="loaded=injection-dart toxin=narcoject")
    assert ("dosed" in table(f"dice {hits} | 2\n/attack target:Bob").text) is dosed


def test_hardened_armor_is_too_tough_to_pin(table):
    duel(table, "hardened=8", "techniques=pin throwing=6", "Throwing Knife")
    assert "too tough to pin" in table("dice 5 | 2 | 2\n/calledshot target:Bob shot:pin range:2").text


def test_a_roll_of_armor_counts_the_hardened(table):
    duel(table, "armor=2 hardened=8")
    assert table("/roll as:Bob dice:body+armor").rolls[0]["pool"] == 9 + 2 + 8


@pytest.mark.parametrize(("stats", "left"), [("hardened=4", 3), ("hardened=4 immunity", 4)])
def test_acid_eats_hardened_armor_but_no_immunity(table, stats, left):
    duel(table, stats)
    table("dice 5 | 2 | 2\n/attack target:Bob pool:6 damage:6P(acid)")
    assert table("/roll as:Bob dice:body+armor").rolls[0]["pool"] == 9 + left


def test_the_second_shot_of_a_volley_takes_the_other_eye(table):
    volley(table, "body=12")
    table("dice 5 5 | 5 5 | 2 | 2 | 2 | 2\n/calledshot as:G target:Bob shot:eye effects:blinded")
    assert table("dice 2 | 5\n/attack as:Bob target:G1").roll("attack")["pool"] == 16 - 8


def test_a_volleys_second_shot_waits_for_the_effects_of_the_first(table):
    volley(table, "body=12", "player:@alice")
    line = table("dice 5 5 | 5 5 | 2\n/calledshot as:G target:Bob shot:eye")
    assert len(line.rolls_of("defense")) == 1


def test_a_volley_does_no_more_to_someone_whom_it_has_killed(table):
    volley(table, "body=1")
    line = table("dice 5 5 5 | 5 5 5 | 2 | 2\n/attack as:G target:Bob")
    assert line.of("Bob")["physical"] == 10 + 3
    assert "Bob is dead already" in line.text


@pytest.mark.parametrize("kind", ["", "kind:enhanced", "kind:flechette"])
def test_suppressing_with_flechette_is_flechette_suppression(table, kind):
    duel(table)
    table("/defend as:Bob order:ask")
    stats = "class=shotgun skill=longarms damage=10P accuracy=6 modes=FA ammo=40(d)"
    table(f'/weapon add name:Sweeper stats:"{stats} loaded=flechette choke=wide" as:Ann')
    line = table(f"dice 5 5 5\n/suppress targets:Bob range:55 {kind}")
    assert "34 m wide" in line.text
    assert line.roll("attack")["limit"] == 6 - 1
    assert not line.has_button("Drop Prone")
    line = table("dice 2 | 2\npress Defend")
    assert (line.roll("defense")["pool"], line.of("Bob")["physical"]) == (6 - 5, 10 + 2 - 9)


def test_a_graze_that_does_damage_earns_the_finishing_moves_second_blow(table):
    duel(table, ann="techniques=finishing-move", weapon="Stun Baton")
    line = table('dice 5 | 5 | 5 5 5 5 5 | 2 | 5\n/attack target:Bob action:"finishing move"')
    assert [roll["pool"] for roll in line.rolls_of("attack")] == [16, 16 + 2]


@pytest.mark.parametrize("toxin", ["none", "pepper-punch", "narcoject"])
@pytest.mark.parametrize(
    ("ammo", "shot", "dice", "boxes", "also"),
    [
        ("capsule", "down the gullet", 20 - 8, 2, "side effects"),
        ("injection-dart", "hit em where it counts", 20 - 6, 1, "faster"),
    ],
)
def test_a_toxin_shot_works_with_any_toxin_and_says_what_it_changes(
    table, toxin, ammo, shot, dice, boxes, also
):
    duel(table, loaded=f"loaded={ammo} toxin={toxin}")
    line = table(f'dice 5 | 2 | 2\n/calledshot target:Bob shot:"{shot}"')
    assert (line.roll("attack")["pool"], line.of("Bob")["physical"]) == (dice, boxes)
    assert "+2 Power" in line.text and also in line.text


def test_an_unlisted_toxin_is_named_and_left_to_the_gm(table):
    duel(table, loaded="loaded=capsule toxin=ekyelebenle")
    assert "dosed with ekyelebenle" in table("dice 5 | 2 | 2\n/attack target:Bob").text


def test_a_touch_delivers_a_toxin(table):
    duel(table, weapon="Club", loaded="toxin=narcoject")
    assert "dosed with Narcoject" in table("dice 5 | 2\n/attack target:Bob action:touch").text


def test_suppressive_fire_delivers_a_capsules_toxin(table):
    duel(table, loaded="loaded=capsule toxin=narcoject")
    assert "dosed with Narcoject" in table("dice 5 5 | 2 | 2\n/suppress targets:Bob").text


@pytest.mark.parametrize("grab", ["subduing", "clinch"])
def test_a_volleys_second_grab_finds_the_target_held(table, grab):
    table("/combat start")
    table('/combat add name:G count:2 stats:"strength=9 unarmed=6 gymnastics=6 techniques=clinch"')
    line = table(f"/combat add name:Bob\ndice 5 5 5 | 5 5 5 | 2\n/attack as:G target:Bob action:{grab}")
    assert "G1 has hold of Bob already" in line.text
    encounter = table.state.encounter
    assert [encounter.combatants[hold.holder].name for hold in encounter.field.holds] == ["G1"]


def test_a_hit_on_a_vehicle_alerts_its_driver(table):
    table("/combat start\n/combat add name:Cat stats:unaware")
    table('/combat add name:Van stats:"kind=vehicle driver=Cat"')
    assert "Cat is no longer unaware" in table("/damage target:Van amount:1P").text
