"""Dodge, Block, telegraphing and the opportunity frame."""

import pytest


@pytest.mark.parametrize(
    ("button", "dice", "hp"),
    [
        ("Dodge", "15 | 14", 100),
        ("Dodge", "15 | 13 | 9", 92),
        ("Dodge", "7 | 1 | 9", 92),
        ("Dodge", "20 | 20 | 4", 93),
        ("Block with weapon", "15 | 13", 100),
        ("Block with shield", "15 | 13 | 9", 96),
        ("Block with shield", "15 | 12 | 9", 92),
        ("Defend", "10 | 9", 92),
    ],
)
def test_a_reaction_replaces_passive_agility(duel, button, dice, hp):
    table = duel(bo="agility=2 defense=3 shield=4 armor=1", order="ask")
    assert table(f"dice {dice}\n/attack target:Bo").rolls == []
    bo = table(f"@bo press {button}").of("Bo")
    assert (bo["hp"], bo["reactions"]) == (hp, int(button == "Defend"))


def test_a_shield_stops_a_called_shots_effect(duel):
    bo = duel(bo="shield=4", order="block")("dice 12 | 19 | 30\n/calledshot target:Bo shot:abdomen").of("Bo")
    assert (bo["hp"], bo["effects"]) == (74, [])


def test_an_order_to_block_parries_without_a_shield(duel):
    assert duel(order="block")("dice 12 | 19\n/attack target:Bo").of("Bo")["hp"] == 100


def test_there_is_one_reaction_until_ones_turn_starts_and_attacks_land_in_order(duel):
    table = duel(order="ask")
    table("dice 15 | 19 | 15 | 7\n/attack target:Bo")
    assert table("/attack target:Bo").rolls == []
    line = table("@bo press Dodge")
    assert [roll["kind"] for roll in line.rolls] == ["attack", "defense", "attack", "damage"]
    assert (line.of("Bo")["hp"], line.of("Bo")["reactions"]) == (93, 0)
    assert table("/combat next").of("Bo")["reactions"] == 1


@pytest.mark.parametrize("condition", ["staggered", "stunned", "paralyzed", "unconscious"])
def test_a_condition_takes_the_reaction_away_even_while_it_is_offered(duel, condition):
    table = duel(order="ask")
    table("/attack target:Bo")
    line = table(f"/effect add target:Bo name:{condition}")
    assert line.rolls_of("attack") and not line.rolls_of("defense")


def test_the_location_shows_only_to_a_target_who_sees_it_coming(duel):
    table = duel(order="ask")
    assert "Bo's right eye" in table("@ann /calledshot target:Bo shot:eyes").text
    for hiding, switch in [
        ("/combat status", "with:unseen"),
        ("/combat set name:Bo stats:unaware=yes", ""),
        ("/effect add target:Bo name:blinded 2", ""),
    ]:
        table(f"/combat undo\n{hiding}")
        line = table(f"@ann /calledshot target:Bo shot:heart {switch}")
        assert line.has_button("Dodge")
        assert "heart" not in (line.text + table("@bo /combat status").text).lower()
        if not switch:
            table("/combat undo")


@pytest.mark.parametrize(
    ("dice", "kinds"), [("15 | 15 | 19", ["resist", "defense"]), ("15 | 14 | 1", ["resist", "damage"])]
)
def test_reacting_to_an_unseen_attack_needs_a_reflex_save(duel, dice, kinds):
    line = duel(order="dodge")(f"dice {dice}\n/attack target:Bo with:unseen")
    assert [roll["kind"] for roll in line.rolls] == ["attack", *kinds]


def test_the_necks_opportunity_comes_before_the_roll_and_allows_no_reaction(duel):
    table = duel(order="ask")
    table("/defend as:Ann order:ask")
    assert table("/calledshot target:Bo shot:neck").rolls == []
    line = table("dice 15 | 6\n@bo press Attack")
    assert [roll["by"] for roll in line.rolls] == ["Bo", "Bo"]
    assert (line.of("Ann")["hp"], line.of("Bo")["reactions"]) == (94, 1)
    assert line.has_button("Dodge")


def test_a_typed_action_can_use_the_opportunity_and_spoil_the_shot(duel):
    table = duel(order="ask")
    table("/combat add name:Cy\n/combat set name:Ann stats:hp=3\n/calledshot as:Ann target:Bo shot:neck")
    assert "aimed at Ann" in table.refused("@bo /attack target:Cy")
    assert "one frame" in table.refused("@bo /attack target:Ann action:two-handed")
    line = table("dice 15 | 4\n@bo /attack target:Ann")
    assert line.of("Ann")["status"] == "down" and not line.rolls_of("attack", "Ann")
    assert table.state.encounter.actions == ()


def test_next_settles_the_opportunity_and_then_the_reaction(duel):
    table = duel(order="ask")
    table("dice 20 | 5\n/calledshot target:Bo shot:neck")
    assert "must still answer" in table.refused("@ann /combat next")
    line = table("/combat next")
    assert (line.of("Bo")["hp"], line.turn["actor"]) == (90, "Bo")


def test_a_deadline_answers_with_passive_agility(duel):
    table = duel(order="ask")
    line = table("/combat settings name:deadline value:1m\ndice 10 | 5\n/attack target:Bo\nwait 2m")
    assert line.of("Bo")["hp"] == 95


def test_a_prompt_is_its_owners_and_survives_undo_and_a_restart(stored_table):
    table = stored_table
    table("""
        /combat start rules:newera
        /combat add name:Ann weapons:longsword
        /combat add name:Bo player:@bo
        /calledshot as:Ann target:Bo shot:left leg
    """)
    before = table.state
    table.restart()
    assert table.state == before
    assert "Only their player" in table.refused("@cy press Dodge")
    assert "prone" in table("dice 20 | 1 | 1 | 1\n@bo press Dodge").of("Bo")["effects"]
    assert table("/combat undo").of("Bo")["effects"] == []
    assert table("dice 5 | 19\n@bo press Dodge").of("Bo")["hp"] == 20


@pytest.mark.parametrize(("dice", "unaware"), [("20 | 5", False), ("1", True)])
def test_being_unaware_ends_with_a_hit(duel, dice, unaware):
    table = duel(bo="unaware")
    table(f"dice {dice}\n/attack target:Bo")
    assert ("unaware" in table("/combat status").text) == unaware
