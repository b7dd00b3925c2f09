"""Sustained spells and the rules of casting, with numbers from the rule text."""

from math import comb

import pytest

from tests.support.taps import Screen

MAGE = "magic=6 spellcasting=6 willpower=5 logic=4 reaction=4 intuition=4"


@pytest.fixture
def fight(table):
    table(f"""/combat start
        /combat add name:Mage stats:"{MAGE}" player:@alice
        /combat add name:Sam stats:"armor=9" player:@bob
        /defend as:Mage,Sam order:plain
        /combat add name:Foe stats:"armor=9 pistols=4" weapons:"Ares Predator V" """)
    return table


def cast(table, spell, target, dice="6 6 6 6 | 2 | 6 6 6 6 6 6", more=""):
    return table(f'dice {dice}\n@alice /cast spell:"{spell}" spell-force:5 target:{target} {more}')


def drop(table):
    return table("@alice /act action:drop spell")


def pool(table, who, test):
    return table(f"/roll dice:{test} as:{who}").rolls[0]["pool"]


def shot_at(table, target):
    """The attack misses, so that nothing but its pools is left of it."""
    table("/act as:Foe action:steady")
    return table(f"dice 2\n/attack as:Foe target:{target} range:short")


def test_the_worked_example_of_sustaining(table):
    table("""/combat start
        /combat add name:Mage stats:"magic=5 spellcasting=5 willpower=5 logic=4 score=12" player:@alice
        /combat next""")
    first = table("""dice 6 6 5 5 5 4 3 2 2 1 | 3 5 | 6 5 5 4 4 3 3 2 1
        @alice /cast spell:increase reflexes spell-force:4""").of("Mage")
    assert (first["score"], first["stun"]) == (24, 1)
    second = table("""dice 6 6 5 5 5 3 2 1 | 6 4 4 4 3 3 2 2 1
        @alice /cast spell:armor spell-force:1 reagents:4 with:reckless""")
    assert (second.roll("test")["pool"], second.of("Mage")["stun"]) == (8, 2)
    assert "armor +4" in second.text and pool(table, "Mage", "spellcasting") == 10 - 4


def test_the_worked_example_of_countering(fight):
    fight("""/combat add name:Ally stats:"magic=4 counterspelling=5 logic=5 willpower=4 intuition=4"
        /act as:Ally action:spell defense value:2""")
    result = cast(fight, "confusion", "Foe", "6 6 6 6 6 | 6 5 5 4 3 3 2 1 | 6 6")
    assert (result.roll("defense")["pool"], pool(fight, "Foe", "pistols")) == (8, 7 - 2)
    result = fight(
        "dice 6 6 5 5 4 3 3 2 1 | 6 5 5 4 4 3 3 2 2 2 1 | 2\n/act as:Ally action:dispel target:Foe"
    )
    assert [roll["pool"] for roll in result.rolls[:2]] == [9, 11]
    assert (result.of("Ally")["physical"], pool(fight, "Foe", "pistols")) == (2, 7 - 1)


def test_spell_defense_runs_out_and_comes_back_with_the_round(fight):
    fight(
        '/combat add name:Ally stats:"magic=4 counterspelling=5"\n/act as:Ally action:spell defense value:3'
    )
    pools = [cast(fight, "stunbolt", "Foe", "2 | 2 | 6 6").roll("defense")["pool"] for _ in range(3)]
    assert pools == [3 + 3, 3 + 2, 3]
    fight("/combat next")
    assert cast(fight, "stunbolt", "Foe", "2 | 2 | 6 6").roll("defense")["pool"] == 3 + 3


@pytest.mark.parametrize(
    ("spell", "change"),
    [
        ("confusion", -4), ("mass confusion", -4), ("chaos", -4), ("chaotic world", -4),
        ("agony", -2), ("mass agony", -2), ("decrease agility", -3), ("increase agility", 4),
    ],
)  # fmt: skip
def test_a_spell_changes_a_later_roll_until_it_is_dropped(fight, spell, change):
    cast(fight, spell, "Foe", "6 6 6 6 | 6 6 6" if change > 0 else "6 6 6 6 | 2 | 6 6 6 6 6")
    assert (pool(fight, "Foe", "pistols"), pool(fight, "Mage", "spellcasting")) == (7 + change, 12 - 2)
    drop(fight)
    assert (pool(fight, "Foe", "pistols"), pool(fight, "Mage", "spellcasting")) == (7, 12)


@pytest.mark.parametrize(
    ("spell", "kind", "change"),
    [
        ("combat sense", "defense", 4), ("shadow", "attack", -3), ("physical barrier", "attack", -1),
        ("invisibility", "attack", -6), ("improved invisibility", "attack", -6),
    ],
)  # fmt: skip
def test_a_spell_on_a_friend_changes_attacks_until_its_caster_falls(fight, spell, kind, change):
    plain = {"attack": 7, "defense": 6}[kind]
    cast(fight, spell, "Sam", "6 6 6 6 | 6 6 6 6")
    assert fight("dice 2 | 2 | 2\n/attack as:Foe target:Sam range:short").roll(kind)["pool"] == plain + change
    assert fight("/damage target:Mage amount:11S").of("Sam")["effects"] == []


def test_light_cancels_a_die_of_darkness_a_hit(fight):
    fight("/combat scene light:dark")
    cast(fight, "light", "Sam", "6 6 6 6 | 6 6")
    assert shot_at(fight, "Sam").roll("attack")["pool"] == 7 - 6 + 4


def test_an_attribute_at_zero_leaves_no_actions(fight):
    cast(fight, "decrease attribute", "Foe", more="attribute:strength")
    assert "overcome" in fight.refused("/attack as:Foe target:Sam")


@pytest.mark.parametrize("spell", ["bugs", "swarm"])
def test_bugs_cost_initiative_at_once(fight, spell):
    fight("/combat set name:Foe stats:score=20\n/combat next")
    assert cast(fight, spell, "Foe").of("Foe")["score"] == 20 - 8


@pytest.mark.parametrize("spell", ["control actions", "mob control", "control thoughts", "mob mind"])
def test_a_victim_wears_control_down(fight, spell):
    fight('/combat set name:Foe stats:"logic=6 willpower=6"')
    cast(fight, spell, "Foe")
    assert fight("dice 6 6 6\n/act as:Foe action:resist control").rolls[0]["pool"] == 12 - 5
    result = fight("dice 6\n/act as:Foe action:break free")
    assert result.of("Foe")["effects"] == result.of("Mage")["effects"] == []


def test_a_puppet_acts_with_the_casters_skills(fight):
    fight("/combat set name:Mage stats:pistols=1")
    cast(fight, "control actions", "Foe")
    fight("@alice /act action:compel target:Foe")
    assert fight("dice 2\n/attack as:Foe target:Sam range:short").roll("attack")["pool"] == 1 + 3


def test_a_barrier_stops_a_blow_and_shatters(fight):
    cast(fight, "physical barrier", "Sam", "6 6 | 6 6 6 6")
    result = fight("dice 6 6 | 2 | 2\n/attack as:Foe target:Sam range:short")
    assert "Structure 1 left" in result.text
    assert fight("dice 6 6 | 2 | 2\n/attack as:Foe target:Sam range:short").of("Mage")["effects"] == []


def test_a_mana_barrier_adds_to_resisting(fight):
    cast(fight, "mana barrier", "Foe", "6 6 6 6 | 6 6 6")
    assert cast(fight, "stunbolt", "Foe", "2 | 2 | 6 6").roll("defense")["pool"] == 3 + 4


def test_ice_floors_whoever_fails_to_cross_it(fight):
    cast(fight, "ice sheet", "Foe", "6 6 | 6 6 6 6 6")
    assert "slips" in fight("dice 6\n/act as:Foe action:move value:3").text


def test_levitate_sets_the_pace_or_holds_a_foe(fight):
    cast(fight, "levitate", "Sam", "6 | 6 6 6")
    assert "cannot move" in fight.refused("/act as:Sam action:move value:6")
    cast(fight, "levitate", "Foe")
    assert "Held Aloft" in fight.refused("/act as:Foe action:move value:1")


def test_ignite_burns_once_it_is_permanent(fight):
    result = fight("/combat next\ndice 6 | 2 | 6 6\n@alice /cast spell:ignite spell-force:1 target:Foe")
    assert "burning" not in result.of("Foe")["effects"]
    texts = [fight("/combat next").text for _ in range(9)]
    assert any("bursts into flames" in text for text in texts)


def test_wounds_open_again_if_heal_is_dropped_early(fight):
    fight("/damage target:Sam amount:5P\n/combat next")
    assert cast(fight, "heal", "Sam", "6 6 6 | 6 6").of("Sam")["physical"] == 2
    assert drop(fight).of("Sam")["physical"] == 5


def test_heal_never_mends_drain(fight):
    fight("/damage target:Mage amount:2P\ndice 6 6 6 6 6 6 6 | 2\n/cast as:Mage spell:armor spell-force:7")
    assert cast(fight, "heal", "Mage", "6 6 6 6 | 6 6").of("Mage")["physical"] == 5


def test_stabilize_and_resist_pain(fight):
    fight("/damage target:Sam amount:12P\n/damage target:Foe amount:6P")
    assert "Force 2" in fight.refused("@alice /cast spell:stabilize spell-force:1 target:Sam")
    assert cast(fight, "stabilize", "Sam", "6 | 6 6").of("Sam")["effects"] == []
    cast(fight, "resist pain", "Foe", "6 6 6 | 6 6")
    assert pool(fight, "Foe", "pistols") == 7 - 1
    fight("/damage target:Foe amount:1P")
    assert pool(fight, "Foe", "pistols") == 7 - 2


def test_foci_and_the_background_count(fight):
    fight('/combat set name:Mage stats:"foci=power 2, spellcasting combat 3, sustaining manipulation 5"')
    assert cast(fight, "armor", "Sam", "6 | 6 6 6").roll("test")["pool"] == 12 + 2
    assert cast(fight, "stunbolt", "Foe", "2 | 2 | 6 6").roll("attack")["pool"] == 12 + 3
    fight("/combat scene background:1")
    assert cast(fight, "stunbolt", "Foe", "2 | 2 | 6 6").roll("attack")["pool"] == 12 + 2 - 1 - 2
    assert fight("/combat scene background:5").of("Sam")["effects"] == []


def test_two_spells_split_the_pool_and_each_has_its_drain(fight):
    result = cast(fight, "armor,armor", "Sam,Mage", "6 | 6 | 2 | 2")
    assert ([roll["pool"] for roll in result.rolls_of("test")], result.of("Mage")["stun"]) == ([6, 6], 6)


def test_any_other_spell_on_a_sheet_is_cast_and_dropped_with_a_tap(fight):
    fight('/combat set name:Mage stats:"spells=Detect Life (F-3), armor"')
    assert cast(fight, "detect life", "Mage", "6 6 | 6").of("Mage")["stun"] == 1
    assert fight("@alice press Drop Detect Life").of("Mage")["effects"] == []


def test_a_spell_sustained_outside_a_fight_comes_into_it(table):
    table(f"""@alice /character create name:Wisp stats:"{MAGE}"
        dice 6 6 6 | 6 6 6
        @alice /cast spell:armor spell-force:4
        /combat start
        @alice /combat join""")
    assert pool(table, "Wisp", "spellcasting") == 12 - 2
    assert "Armor 3" in table("/combat status name:Wisp").text
    assert drop(table).of("Wisp")["effects"] == []


def test_odds_and_advice_give_the_drain_to_expect(fight):
    odds = fight("/odds as:Mage spell:stunbolt 5 target:Foe")["odds"]
    # Drain 2 against 9 dice, but unresisted if over half of the 12 casting dice are 1s and none hits.
    resisted = 2 * (2 / 3) ** 9 + 9 / 3 * (2 / 3) ** 8
    botched = sum(comb(12, ones) * (1 / 6) ** ones * (1 / 2) ** (12 - ones) for ones in range(7, 13))
    assert odds["expected_drain"] == pytest.approx((1 - botched) * resisted + botched * 2)
    assert "Drain" in fight("/advise as:Mage target:Foe").text
    assert "hits" in fight("/odds as:Mage spell:armor").text


def test_the_panel_casts_on_a_friend(fight):
    fight('/combat set name:Mage stats:"spells=armor,stunbolt score=30"')
    screen = Screen.after(fight, "/combat next").seen_by("alice").press("Actions")
    screen = screen.pick("Target", "Sam").pick("Weapon or spell", "Armor")
    assert "Force 6" in screen.picked("Force")
