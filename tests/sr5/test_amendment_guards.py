"""What must not come of changing an action afterwards, or of a button that has outlived its moment."""

import pytest

SHOOTER = 'stats:"agility=5 pistols=5 body=5" weapons:"Ares Predator V"'


@pytest.fixture
def fight(table):
    table(f"""
        /combat start
        /combat add name:Al {SHOOTER} player:@alice
        /combat add name:Bo {SHOOTER} player:@bob
        /combat add name:G count:10 stats:"body=9 throwing=5 physical-boxes=40" weapons:"frag grenade"
    """)
    return table


def test_an_attack_behind_a_reopened_one_cannot_land_twice(fight):
    fight("""
        dice 5 | 5 5
        @alice /calledshot target:G1 shot:gut
        dice 5 5 | 2 | 2
        @bob /attack target:G1
        dice 5 5 5
        @alice press Second Chance
    """)
    assert "earlier attack" in fight.refused('@bob /edge use:"second chance"')


def test_fix_never_buys_new_dice(fight):
    first = fight("dice 6 6 1 3 | 5 | 6 6 6\n@alice /attack target:G1")
    assert fight("@alice press Fix\n@alice form modifier:-20").of("G1")["physical"] == 0
    again = fight("@alice press Fix\n@alice form modifier:0")
    assert [again.roll(kind) for kind in ("attack", "soak")] == [
        first.roll(kind) for kind in ("attack", "soak")
    ]


def test_a_player_does_not_inherit_the_gms_force(fight):
    fight("dice 2 | 2\n/attack as:Al target:G1 action:burst force:true")
    assert "GM" in fight.refused("@alice press Fix")


@pytest.mark.parametrize("later", ["/combat status", "/combat next"])
def test_again_never_finds_another_target_by_prefix(fight, later):
    fight(f"dice 2 | 2\n@alice /attack target:G1\n{later}\n/combat remove name:G1")
    assert "left" in fight.refused("@alice press Again")


def test_late_edge_on_a_blast_is_closed_when_a_bystander_leaves(fight):
    fight("""
        dice 6 6 6
        /attack as:G1 target:Bo@0,G2@40 with:"manual trigger"
        dice 5 5
        /act as:G1 action:detonate
        /combat remove name:G2
    """)
    assert "left" in fight.refused("@bob press Second Chance")


def test_an_undone_deadline_starts_afresh(fight):
    fight("/combat settings name:deadline value:1m\n/attack as:Bo target:Al\nwait 2m\n/combat undo")
    assert not fight("wait 50s").rolls
    assert fight("wait 20s").rolls_of("defense")


def test_a_players_end_of_turn_answers_for_nobody_else(fight):
    fight('/combat set name:Al stats:"score=30"\n/combat next')
    line = fight('dice 6 6 6 | 2\n/attack as:G1 target:Al@0,Bo@3 with:"motion sensor"\n@alice /combat next')
    assert line.turn["actor"] == "Al" and line.has_button("Run for Your Life")


def test_a_borrowed_grunt_fires_no_volley(fight):
    fight('/combat set name:G1 stats:"score=30" player:@alice\n/combat set name:Bo stats:"side=foes"')
    assert not any(label.startswith("Volley") for label in fight("/combat next").menus)


def test_a_vehicles_player_gets_neither_its_hidden_drivers_numbers_nor_their_edge(fight):
    fight('/combat add name:Car stats:"kind=vehicle driver=G1" weapons:AK-97 player:@alice')
    assert "Agility" not in fight("@alice /attack as:Car target:G2").text
    for spending in ("/attack as:Car target:G2 edge:true", "/edge as:Car use:blitz"):
        assert "GM" in fight.refused(f"@alice {spending}")


def test_a_finishing_move_whose_weapon_is_gone_can_still_be_answered(fight):
    line = fight("""
        /combat add name:Foe stats:"A6 blades=6 score=30 techniques=finishing move" weapons:katana
        dice 6 6 | 2 | 2
        /attack as:Foe target:Al action:"finishing move" weapon:katana
        /weapon remove as:Foe name:katana
        @alice press Defend
    """)
    assert line.of("Al")["physical"] == 6 + 2 and not line.rolls_of("attack")


def test_undoing_late_edge_brings_back_the_card_and_its_buttons(fight):
    fight("dice 6 | 5 5\n@alice /attack target:G1\ndice 6 6 6 | 2\n@alice press Second Chance")
    line = fight("/combat undo")
    assert "Al misses G1" in line.text and line.has_button("Second Chance")
    assert fight("dice 6 6 | 2\n@alice press Second Chance").of("G1")["physical"] == 8 + 1


TRIO = """/combat start
/combat add name:Ana stats:"A6 S6 unarmed=6 gymnastics=6 edge=4 score=25" player:@alice
/weapon add name:Predator as:Ana
/combat add name:Bo stats:"A5 blades=5 score=22" weapons:katana player:@bob
/combat add name:Cy stats:score=20
/combat add name:Di stats:score=18
/combat next
"""


def test_late_edge_cannot_reopen_a_sure_miss_on_someone_who_has_acted_since(table):
    table(TRIO + "dice 2\n@alice /attack target:Bo\n/combat next\ndice 6 | 2 | 2\n@bob /attack target:Cy")
    table("dice 6 6 6")
    assert "Bo has acted since" in table.refused("@alice /edge use:second chance")


def test_an_amended_evade_passes_the_same_foes_though_the_scores_have_changed(table):
    assert "slips past Cy" in table(TRIO + "dice 6 6\n@alice /act action:evade").text
    table("/combat set name:Cy stats:score=10")
    assert "slips past Cy and Di" in table("dice 6\n@alice /edge use:second chance").text


def test_a_push_that_is_answered_by_a_button_stops_the_waiting_charge(table):
    table(TRIO + "/combat next\ndice 6 6 6\n@bob /attack target:Ana with:running")
    table("dice 6 6 6 6\n@alice /attack target:Bo action:push with:interrupt")
    assert "pushed out of reach" in table("dice 2\n@bob press Defend").text
    assert not table.state.encounter.prompts


def test_the_edge_buttons_for_a_volley_say_which_attack_each_is_for(table):
    table(TRIO + '/combat add name:G count:2 stats:pistols=4 weapons:"Colt America L36"')
    line = table("dice 6 | 6\n/attack as:G target:Ana\ndice 2 | 2 | 2 | 2\n@alice press Defend")
    assert line.has_button("Second Chance: Ana's defense against G1")
    assert line.has_button("Second Chance: Ana's defense against G2")


def test_a_held_attack_can_take_edge_after_the_initiative_order_has_moved_on(fight):
    fight("""
        /combat set name:Al stats:score=30
        /combat set name:Bo stats:score=29
        /combat next
        @alice /combat delay
        dice 5 | 5 5
        @alice /attack target:G1
        /combat next
    """)
    assert fight('dice 5 5\n@alice /edge use:"second chance"').roll("attack")["hits"] == 1 + 2
