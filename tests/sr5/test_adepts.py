"""Each adept power, by a roll that it changes."""

import pytest

STATS = "B3 A4 R4 S3 W3 I3 M5 pistols=4 blades=3 unarmed=4 throwing=4 armor=6"


def in_a_fight(table, powers, stats="", foe="", dice="dice 6 | 1"):
    return table(f"""
        /combat start
        /combat add name:Kai stats:"{STATS} {stats} powers={powers}" weapons:"Predator,sword" player:@alice
        /combat add name:Mark stats:"{STATS} {foe}" weapons:"Predator,throwing knife"
        {dice}
        /combat next
    """)


def kai(table):
    return next(iter(table.state.encounter.combatants.values()))


def end_round(table):
    number = table.state.encounter.turn.number
    while table.state.encounter.turn.number == number:
        line = table("/combat next")
    return line


SHOT_AT = """
    /defend as:Kai order:plain
    dice 6 6 6 6 6 2 2 2
    /attack as:Mark target:Kai weapon:Predator action:single force:true
"""
DOSED = "/effect add target:Kai name:narcoject\n/combat end"


@pytest.mark.parametrize(
    ("power", "script", "kind", "plain", "raised"),
    [
        ("combat-sense/2", SHOT_AT, "defense", 7, 9),
        ("danger-sense/3", "/combat surprise", "test", 7, 10),
        ("mystic-armor/2", "/damage target:Kai amount:5P soak:true", "soak", 9, 11),
        ("natural-immunity/2", DOSED, "resist", 6, 8),
        ("improved-ability/blades/2", "/roll dice:blades as:Kai", "test", 7, 9),
        ("improved-physical-attribute/agi/1", "/roll dice:blades as:Kai", "test", 7, 8),
        ("pain-resistance/1", "/damage target:Kai amount:3P\n/roll dice:blades as:Kai", "test", 6, 7),
    ],
)
@pytest.mark.parametrize("has_it", [True, False])
def test_a_passive_power_counts_until_it_is_taken_away(table, power, script, kind, plain, raised, has_it):
    in_a_fight(table, power)
    table(f'/combat set name:Kai stats:"{"logic=4" if has_it else "powers=none"}"')
    assert table(script).roll(kind, "Kai")["pool"] == (raised if has_it else plain)


def test_spell_resistance(table):
    in_a_fight(table, "spell-resistance/2", foe="spellcasting=4")
    line = table("dice 6 6 6 2 2 2 2 2 2\n/cast as:Mark spell:manabolt spell-force:3 target:Kai force:true")
    assert [roll["pool"] for roll in line.rolls if roll["by"] == "Kai"] == [3 + 2]


def test_rapid_healing_on_a_saved_sheet(table):
    table(f'@alice /character create name:Kai stats:"{STATS} stun=3 powers=rapid-healing/2"')
    table("/party start\n@alice /party join")
    assert table("/party rest time:1h").roll("test")["pool"] == 3 + 3 + 2


class TestImprovedReflexes:
    def test_it_gives_reaction_and_dice(self, table):
        line = in_a_fight(table, "improved-reflexes/2", dice="dice 1 2 3 | 1")
        assert line.roll("initiative", "Kai")["total"] == 6 + 3 + 6

    def test_a_stated_initiative_is_the_total(self, table):
        in_a_fight(table, "improved-reflexes/2", "initiative=9+3d6", dice="")
        assert (kai(table).initiative_base, kai(table).initiative_dice) == (9, 3)

    def test_a_spell_adds_nothing_and_a_drug_does(self, table):
        in_a_fight(table, "improved-reflexes/1", "spellcasting=4", dice="")
        table(
            "dice 6 6 6 6 2 2 2 2 2\n/cast as:Kai spell:increase-reflexes spell-force:4 target:Kai force:true"
        )
        assert (kai(table).initiative_base, kai(table).initiative_dice) == (8, 2)
        table("/effect add target:Kai name:jazz")
        assert (kai(table).initiative_base, kai(table).initiative_dice) == (9, 4)

    def test_saving_and_editing_never_count_it_twice(self, table):
        table(f'@alice /character create name:Kai stats:"{STATS} powers=improved-reflexes/2"')
        table('@alice /character set stats:"logic=4"\n/combat start\n@alice /combat join\n/combat end')
        table("/combat start\n@alice /combat join")
        assert (kai(table).rating("reaction"), kai(table).initiative_dice) == (6, 3)


def test_adrenaline_boost_lasts_a_round_and_then_drains(table):
    in_a_fight(table, "adrenaline-boost/3")
    table('@alice /act action:"adrenaline boost"')
    assert table.state.encounter.score(kai(table)) == 13 + 6
    assert "already" in table.refused('/act as:Kai action:"adrenaline boost" force:true')
    drain = end_round(table).roll("drain")
    assert (drain["pool"], kai(table).stun, kai(table).effects) == (6, max(3 - drain["hits"], 0), ())


class TestAttributeBoost:
    def test_it_raises_pools_only_for_twice_its_hits_in_rounds(self, table):
        in_a_fight(table, "attribute-boost/agility/1")
        table('dice 6 2 2 2 2 2\n@alice /act action:"attribute boost"')
        assert not end_round(table).rolls_of("drain")
        assert (table("/roll dice:blades as:Kai").roll("test")["pool"], kai(table).walk_rate) == (8, 8)
        assert end_round(table).roll("drain")["pool"] == 6
        assert kai(table).rating("agility") == 4

    def test_with_a_passive_power_it_gains_four_in_all(self, table):
        in_a_fight(table, "attribute-boost/agility/1,improved-physical-attribute/agility/2")
        table('dice 6 6 6 6 2 2\n@alice /act action:"attribute boost"')
        assert kai(table).rating("agility") == 4 + 4

    def test_the_end_of_the_fight_does_not_dodge_the_drain(self, table):
        in_a_fight(table, "attribute-boost/strength/1")
        table('dice 6 6 2 2 2 2\n@alice /act action:"attribute boost"')
        assert table("/combat end").roll("drain")["pool"] == 6


PUNCH = "dice 6 6 6 6 2 2 2 2 | 2 2 2 2 2 2 2\n/attack as:Kai target:Mark weapon:unarmed force:true"


def test_killing_hands_is_physical_and_passes_immunity_until_it_is_off(table):
    in_a_fight(table, "killing-hands", foe="hardened=12 immunity")
    table('@alice /act action:"killing hands"')
    assert "DV 7P" in (line := table(PUNCH)).text
    assert "the armor stops it" not in line.text
    table('/undo\n/act as:Kai action:"killing hands" value:off force:true')
    assert "the armor stops it" in table(PUNCH).text


def test_critical_strike_and_enhanced_accuracy_are_for_one_skill(table):
    in_a_fight(table, "critical-strike/unarmed,enhanced-accuracy/blades")
    assert "DV 8S" in table(PUNCH).text
    table("/undo")
    assert table("/attack as:Kai target:Mark weapon:sword force:true").roll("attack")["limit"] == 6 + 1


def test_missile_parry_catches_a_knife_but_no_bullet(table):
    in_a_fight(table, "missile-parry/2")
    attack = "dice 6 2 2 2 2 2 2 2\n/attack as:Mark target:Kai force:true weapon:"
    assert not table(f"{attack}Predator action:single").has_button("Missile Parry")
    table(f"/undo\n{attack}knife")
    line = table("dice 6 6 2 2 2 2 2 2 2\n@alice press Missile Parry")
    assert "Kai catches it" in line.text
    assert table.state.encounter.score(kai(table)) == 13 - 5


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('/combat set name:Kai stats:"powers=improved-reflexes/4"', "up to level 3"),
        ('/combat set name:Kai stats:"powers=critical-strike"', "needs its skill"),
        ('/combat set name:Kai stats:"powers=attribute-boost/logic"', "physical attribute"),
        ('@alice /act action:"killing hands"', "does not have"),
    ],
)
def test_refusals(table, line, reason):
    in_a_fight(table, "combat-sense")
    assert reason in table.refused(line)
