"""Sustained spells beside late Edge, unseen NPCs, saved sheets and the end of a fight."""

import pytest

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
