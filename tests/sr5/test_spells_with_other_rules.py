"""Sustained spells beside late Edge, unseen NPCs, saved sheets and the end of a fight."""

from pathlib import Path

import pytest

SMOKE_BENDER = Path(__file__).parents[3] / "shared" / "samples" / "chummer" / "smoke-bender-mage-old.chum5"
MAGE = "magic=6 spellcasting=6 counterspelling=4 willpower=5 logic=4"


def test_late_edge_on_the_resistance_takes_the_spell_back(table):
    table(f"""/combat start
        /combat add name:Hex stats:"{MAGE}"
        /combat add name:Sam player:@bob
        dice 6 6 6 | 2 | 6 6 6
        /cast as:Hex spell:agony spell-force:5 target:Sam""")
    after = table("dice 6 6 6\n@bob /edge use:second-chance")
    assert after.of("Sam")["effects"] == after.of("Hex")["effects"] == []


@pytest.mark.parametrize("spell", ["levitate", "armor"])
def test_a_spell_on_an_npc_ends_with_the_fight(table, spell):
    table(f"""@alice /character create name:Wisp stats:"{MAGE}"
        /combat start
        @alice /combat join
        /combat add name:Guard
        dice 6 6 6 6 | 2
        @alice /cast spell:{spell} spell-force:4 target:Guard
        /combat end
        /combat start
        @alice /combat join""")
    joined = table("/combat add name:Guard")
    assert joined.of("Wisp")["effects"] == joined.of("Guard")["effects"] == []


@pytest.fixture
def ambush(table):
    table(f"""/combat start
        /combat add name:Wisp stats:"{MAGE}" player:@alice
        /defend as:Wisp order:plain
        /combat add name:Hex stats:"{MAGE}" unseen:true
        /combat add name:Goon unseen:true
        dice 6 6 6 | 6 6 6
        /cast as:Hex spell:armor spell-force:4 target:Goon
        dice 2
        /attack as:Goon target:Wisp""")
    return table


def effects_on(table, name):
    return [
        each.id
        for who in table.state.encounter.combatants.values()
        if who.name == name
        for each in who.effects
    ]


def test_an_unseen_mage_keeps_up_a_spell_on_someone_who_is_shown(ambush):
    assert effects_on(ambush, "Goon")
    assert "Hex" not in ambush("@alice /combat status").text
    assert "Hex" not in ambush.attempt("@alice /act action:dispel target:Goon").text
    ambush("/damage target:Hex amount:12S\n/combat next")
    assert not effects_on(ambush, "Goon")


@pytest.mark.parametrize(
    "with_edge", [" edge:true", "\n/edge use:second-chance as:Ash"], ids=["early", "late"]
)
def test_a_spirit_spends_the_services_and_edge_of_an_unseen_summoner(table, with_edge):
    table(f"""/combat start
        /combat add name:Hex stats:"magic=6 summoning=6" unseen:true
        /combat add name:Sam
        dice 6 6 6 | 2 | 6 6
        /summon as:Hex spirit:fire spirit-force:3 name:Ash
        /act as:Ash action:materialize
        dice 2
        /attack as:Ash target:Sam{with_edge}
        /combat set name:Hex stats:unseen=no""")
    assert "Edge 2 · 2 services" in table("/combat status").text


def test_losing_increased_body_drops_someone_whose_boxes_needed_it(table):
    cast = table(f"""/combat start
        /combat add name:Hex stats:"{MAGE}"
        /combat add name:Sam stats:body=3 player:@bob
        dice 6 6 6 6 6 | 6 6 6
        /cast as:Hex spell:increase body spell-force:5 target:Sam""")
    assert "body +4" in cast.text
    # Body 7 has 12 boxes, and Body 3 has 10.
    table("/damage target:Sam amount:11P")
    assert "Sam is down" in table("/act as:Hex action:drop spell").text
    assert "dying" in effects_on(table, "Sam")


@pytest.mark.skipif(not SMOKE_BENDER.exists(), reason="the sample files are not beside the project")
def test_the_sample_mage_casts_all_ten_of_her_spells(table):
    table(f"""@carol /character import file:{SMOKE_BENDER}
        /combat start
        @carol /combat join
        /combat add name:Foe
        /damage target:Smoke amount:2P""")
    helpful = [
        "Heal",
        "Increase Willpower",
        "Increase Charisma",
        "Increase Reflexes",
        "Improved Invisibility",
    ]
    targets = dict.fromkeys([*helpful, "Levitate", "Ice Wall"], "Smoke")
    for spell, target in (targets | dict.fromkeys(["Stunbolt", "Lightning Bolt", "Fireball"], "Foe")).items():
        cast = table(f'dice 6 6 6\n@carol /cast spell:"{spell}" spell-force:6 target:{target}')
        assert spell in cast.text and cast.roll("drain")
        table("/combat undo")
