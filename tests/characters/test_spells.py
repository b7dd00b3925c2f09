"""/cast."""

import pytest

MAGE = "magic=4 spellcasting=5 willpower=4 logic=4 charisma=6"


@pytest.fixture
def fight(table):
    table(f"""/combat start
        /combat add name:Mage stats:"{MAGE}" player:@alice
        /combat add name:G count:2 stats:"body=4 willpower=2 armor=12" """)
    return table


def cast(table, dice, options):
    return table(f"dice {dice}\n@alice /cast {options}")


def test_the_worked_example(fight):
    fight('/combat add name:Beast stats:"body=5 hardened=12"')
    dice = "6 6 6 5 5 5 4 2 1 | 6 5 4 3 2 1 | 6 5 4 4 3 3 2 2 2 1 1 | 6 5 4 3 3 2 2 1"
    result = cast(fight, dice, "spell:lightning bolt spell-force:6 target:Beast")
    assert [(roll["kind"], roll["pool"], roll["hits"]) for roll in result.rolls] == [
        ("attack", 9, 6), ("defense", 6, 2), ("soak", 11, 2), ("drain", 8, 2),
    ]  # fmt: skip
    assert (result.of("Beast")["physical"], result.of("Mage")["physical"], result.of("Mage")["stun"]) == (
        5,
        1,
        0,
    )


@pytest.mark.parametrize(("spell", "pool", "track"), [("stunbolt", 2, "stun"), ("powerbolt", 4, "physical")])
def test_a_direct_spell_deals_its_net_hits_with_no_soak(fight, spell, pool, track):
    result = cast(fight, "6 6 6 6 6 | 5 | 2", f"spell:{spell} spell-force:4 target:G1")
    assert (result.roll("defense")["pool"], result.of("G1")[track]) == (pool, 4 - 1)
    assert not result.rolls_of("soak")
    # Force 4 − 3 is raised to 2, and four hits are not above Magic.
    assert (result.of("Mage")["stun"], result.of("Mage")["physical"]) == (2, 0)


def test_a_direct_area_spell_reaches_its_force_in_metres(fight):
    result = cast(fight, "6 6 6 | 2 | 6", "spell:manaball spell-force:4 target:G1@4,G2@5")
    assert (result.of("G1")["physical"], result.of("G2")["physical"], result.of("Mage")["stun"]) == (3, 0, 3)
    assert "G2 is clear" in result.text


def test_an_indirect_area_spell_adds_hits_over_three_and_allows_only_soak(fight):
    result = cast(fight, "6 6 6 6 | 5 | 2 | 2", "spell:ball lightning spell-force:6 target:G1@0,G2@6")
    # DV 7 against armor 12 − 6.
    assert (result.of("G1")["physical"], result.of("G2")["physical"]) == (6, 7)
    assert result.roll("soak", "G1")["pool"] == 10 and not result.rolls_of("defense")


def test_an_indirect_area_spell_that_fails_scatters(fight):
    result = cast(fight, "6 | 3 4 | 5 4 | 2", "spell:blast spell-force:5 target:G1")
    assert "lands 8 m long" in result.text and result.of("G1")["stun"] == 0


def test_run_for_your_life_escapes_an_area_spell(fight):
    fight("/combat set name:G1 player:@bob\ndice 1 | 6\n/combat next")
    cast(fight, "6 6 6 | 2", "spell:fireball spell-force:5 target:G1@1")
    result = fight("@bob press Run for Your Life")
    assert (result.of("G1")["physical"], result.of("G1")["score"]) == (0, 12 - 5)


def test_counterspelling_is_the_sides_best_unless_typed(fight):
    fight("/combat add name:Warder stats:counterspelling=5")
    options = "spell:manabolt spell-force:3 target:G1"
    assert cast(fight, "6 | 2 | 6 6", options).roll("defense")["pool"] == 2 + 5
    assert cast(fight, "6 | 2 | 6 6", f"{options} counterspelling:1").roll("defense")["pool"] == 2 + 1


def test_heal_mends_boxes_and_ends_bleeding(fight):
    fight(
        """/damage target:G1 amount:5P
        /effect add target:G1 name:bleedout
        /effect add target:G1 name:slow death"""
    )
    assert len(cast(fight, "2 | 6 6", "spell:heal spell-force:3 target:G1").of("G1")["effects"]) == 2
    healed = cast(fight, "6 6 6 6 | 6 6", "spell:heal spell-force:3 target:G1").of("G1")
    assert (healed["physical"], healed["effects"]) == (2, [])


def test_reckless_casting_and_the_tradition_change_the_drain(fight):
    fight("/combat set name:Mage stats:drain-attribute=charisma")
    result = cast(fight, "2 | 2 | 6", "spell:stunbolt spell-force:6 target:G1 with:reckless")
    assert (result.roll("drain")["pool"], result.of("Mage")["stun"]) == (10, 6 - 3 + 3 - 1)


def test_a_specialization_and_a_mentor_help_combat_spells_but_not_heal(fight):
    fight('/combat set name:Mage stats:"specializations=Spellcasting (Combat) combat-spell-dice=1"')
    assert cast(fight, "2 | 2 | 6 6", "spell:stunbolt spell-force:3 target:G1").roll("attack")["pool"] == 12
    assert cast(fight, "2 | 6 6", "spell:heal spell-force:3").roll("test")["pool"] == 9


def test_second_chance_on_the_casting_roll_changes_damage_and_drain(fight):
    cast(fight, "6 | 2 | 2", "spell:manabolt spell-force:6 target:G1")
    result = fight("dice 6 6 6 6\n@alice press Second Chance")
    assert (result.of("G1")["physical"], result.of("Mage")["physical"], result.of("Mage")["stun"]) == (
        5,
        3,
        0,
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@alice /cast spell:manabolt spell-force:9 target:G1", "twice"),
        ("@alice /cast spell:manabolt spell-force:4", "needs a target"),
        ("@alice /cast spell:manabolt spell-force:4 target:G", "one target"),
        ("/cast as:G1 spell:manabolt spell-force:1 target:Mage", "needs Magic"),
    ],
)
def test_what_cannot_be_cast(fight, line, cause):
    assert cause in fight.refused(line)
