"""Conjuring and the astral plane. The numbers are from the rules and their worked examples."""

import pytest

MAGE = (
    "magic=5 summoning=6 binding=4 banishing=5 spellcasting=5 astral-combat=4 willpower=5 logic=5 "
    "intuition=4 charisma=4 edge=3 pistols=3"
)
SETUP = f"""
    /combat start
    /combat add name:Wren player:@alice stats:"{MAGE}" weapons:"Ares Predator V"
    /combat add name:Gus stats:"agility=6 pistols=6 automatics=6 body=4 armor=12" weapons:AK-97,Predator
    /defend as:Wren order:plain
"""
EXAMPLE_3 = "dice 6 6 5 5 5 4 3 3 2 2 1 | 6 5 5 4 3 2 | 6 6 5 5 4 4 3 3 2 1"
SUMMON = "@alice /summon spirit:fire spirit-force:6 name:Ash"


def hits(count, size):
    return " ".join("5" if each < count else "2" for each in range(size))


@pytest.fixture
def fight(table):
    table(SETUP)
    return table


@pytest.fixture
def summoned(fight):
    fight(f"{EXAMPLE_3}\n{SUMMON}")
    return fight


def test_worked_example_3_summoning(fight):
    line = fight(f"{EXAMPLE_3}\n{SUMMON}")
    ash = line.of("Ash")
    assert (ash["services"], ash["plane"], line.of("Wren")["physical"]) == (2, "astral", 2)
    ash = fight("@alice /act as:Ash action:materialize").of("Ash")
    assert [ash[key] for key in ("body", "agility", "reaction", "physical-boxes", "stun-boxes")] == [
        7,
        8,
        9,
        12,
        11,
    ]
    assert "15+2d6" in fight("/combat status name:Ash").text
    fight(f"dice {hits(9, 14)} | {hits(0, 6)}")
    shot = fight('@alice /attack as:Ash target:Gus weapon:"elemental attack" range:6')
    assert (len(shot.roll("attack")["faces"]), shot.roll("attack")["hits"]) == (14, 8)
    assert len(shot.roll("soak")["faces"]) == 4 + 12 - 6


def test_worked_example_4_immunity(fight):
    fight('/combat add name:Ash template:"fire spirit" spirit-force:6')
    stopped = fight(f"dice {hits(2, 12)} | {hits(0, 16)}\n/attack as:Gus target:Ash")
    assert not stopped.rolls_of("soak") and stopped.of("Ash")["physical"] == 0
    fight("/weapon set as:Gus name:AK-97 stats:loaded=apds")
    fight(f"dice {hits(2, 12)} | {hits(0, 15)} | 6 5 5 4 4 4 3 3 2 2 2 1 1")
    line = fight("/attack as:Gus target:Ash weapon:AK-97")
    assert line.of("Ash")["physical"] == 6


@pytest.mark.parametrize(
    ("spirit", "attributes", "initiative"),
    [
        ("air", [3, 8, 9, 2], 14),
        ("beast", [7, 6, 5, 7], 10),
        ("earth", [9, 3, 4, 9], 9),
        ("fire", [6, 7, 8, 3], 13),
        ("man", [6, 5, 7, 3], 12),
        ("water", [5, 6, 7, 5], 12),
    ],
)
def test_each_type_at_force_5(fight, spirit, attributes, initiative):
    added = fight(f'/combat add name:It template:"{spirit} spirit" spirit-force:5').of("It")
    assert [added[key] for key in ("body", "agility", "reaction", "strength", "hardened")] == [
        *attributes,
        10,
    ]
    assert f"{initiative}+2d6" in fight("/combat status name:It").text


def test_an_attribute_is_at_least_1_and_follows_a_new_force(fight):
    assert fight('/combat add name:It template:"air spirit" spirit-force:1').of("It")["strength"] == 1
    assert fight("/combat set name:It stats:spirit-force=8").of("It")["strength"] == 5


def test_a_critter_and_a_spirit_are_added_by_tapping(fight):
    fight("press Opposition…\nchoose Critter or spirit…\nchoose Earth Spirit\nchoose Force 7")
    assert fight("press Add 1").of("Earth Spirit")["body"] == 11


def test_a_spirit_is_summoned_and_played_by_tapping(fight):
    fight(
        "/combat set name:Wren stats:score=30\n/combat next\n@alice press Actions\n@alice press Other actions"
    )
    fight("@alice press Summon…\n@alice choose Fire Spirit\n@alice choose Force 6")
    assert fight(f"{EXAMPLE_3}\n@alice press Summon").of("Fire Spirit")["score"] >= 12 + 3


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("@alice /summon spirit:air spirit-force:11", "at most twice"),
        ("@alice /summon spirit:air spirit-force:5 powers:fear,guard", "allows 1 power"),
        ("@alice /summon spirit:air spirit-force:5 powers:venom", "no optional power"),
        ("@alice /summon spirit:air spirit-force:5 name:Gus", "is taken"),
        ("/summon as:Gus spirit:air spirit-force:1", "needs Magic and Summoning"),
        ("/combat add name:X template:wolf spirit-force:3", "spirit's template"),
        ("/act as:Gus action:project", "magician"),
    ],
)
def test_what_cannot_be_conjured_is_refused(fight, line, reason):
    assert reason in fight.refused(line)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("@alice /summon as:Wren spirit:air spirit-force:3", "one unbound spirit"),
        ("/attack as:Gus target:Ash", "astral plane"),
        ("/attack as:Ash target:Gus", "only on the physical plane"),
        ("/attack as:Ash target:Gus weapon:engulf", "astral plane"),
        ("/act as:Ash action:confusion target:Gus", "only on the physical plane"),
        ("/act as:Wren action:banish target:Ash", "astral plane"),
    ],
)
def test_a_second_spirit_and_the_wrong_plane_are_refused(summoned, line, reason):
    assert reason in summoned.refused(line)


def test_one_service_buys_the_whole_fight_and_none_buys_nothing(summoned):
    summoned("/act as:Ash action:materialize\n/combat set name:Gus stats:body=50")
    assert summoned("/attack as:Ash target:Gus\n/attack as:Ash target:Gus").of("Ash")["services"] == 1
    summoned("/combat set name:Ash stats:services=0")
    assert "no services left" in summoned.refused("/attack as:Ash target:Gus")


def test_edge_on_a_failed_summoning_brings_the_spirit(fight):
    failed = fight(f"dice {hits(1, 11)} | {hits(1, 6)} | {hits(2, 10)}\n{SUMMON}")
    assert "Ash" not in failed.combatants
    line = fight(f'dice {hits(3, 10)}\n@alice /edge as:Wren use:"second chance" roll:test')
    assert (line.of("Ash")["services"], line.of("Ash")["edge-left"]) == (3, 2)


def test_a_spirit_spends_its_summoners_edge(summoned):
    line = summoned("/act as:Ash action:materialize\n/attack as:Ash target:Gus edge:true")
    assert line.of("Wren")["edge-left"] == line.of("Ash")["edge-left"] == 2


def test_a_bound_spirit_is_dismissed_called_and_leaves_room_for_another(summoned):
    bound = summoned(f"dice {hits(4, 9)} | {hits(1, 12)} | {hits(2, 10)}\n/act as:Wren action:bind")
    assert bound.of("Ash")["services"] == 2 + 2
    assert "Ash" not in summoned("/act as:Wren action:dismiss target:Ash").combatants
    assert summoned('/act as:Wren action:"call spirit"').of("Ash")["services"] == 4
    summoned("/summon as:Wren spirit:air spirit-force:1")


def test_banishing_takes_services_and_the_spirit_leaves_on_its_turn(fight):
    fight('/combat add name:Ash template:"air spirit" spirit-force:4 stats:"services=3 score=5"')
    banish = f"dice {hits(3, 10)} | {hits(1, 4)} | {hits(2, 10)}\n/act as:Wren action:banish target:Ash"
    assert fight(banish).of("Ash")["services"] == 1
    assert "banished" in fight(banish).of("Ash")["effects"]
    fight("/combat set name:Ash stats:score=30")
    assert "Ash" not in fight("/combat next").combatants


def test_a_full_monitor_disrupts_a_spirit_and_cancels_its_services(summoned):
    line = summoned("/damage target:Ash amount:11S")
    assert (line.of("Ash")["services"], line.of("Wren")["spirits"]) == (0, [])
    assert "disrupted" in line.text


def test_a_spirit_goes_with_its_summoner(summoned):
    assert list(summoned("/combat remove name:Wren").combatants) == ["Gus"]


def test_a_saved_mage_keeps_a_spirit_between_fights(table):
    table(f'@alice /character create name:Wren stats:"{MAGE}"\n{EXAMPLE_3}\n{SUMMON}')
    table('/combat start\n@alice /combat join\n@alice /act action:"call spirit"')
    table('@alice /act as:Wren action:"command spirit"\n/combat end\n/combat start\n@alice /combat join')
    assert table('@alice /act action:"call spirit"').of("Ash")["services"] == 1


def test_perceiving_costs_2_dice_on_physical_actions_until_it_is_switched_off(fight):
    def dice():
        return len(fight("/heal target:Gus amount:all\n/attack as:Wren target:Gus").roll("attack")["faces"])

    fight('/act as:Wren action:"perceive astrally"')
    assert dice() == 3 + 3 - 2
    fight('/act as:Wren action:"perceive astrally"')
    assert dice() == 3 + 3


def test_astral_combat(fight):
    fight('/combat add name:It template:"earth spirit" spirit-force:3 stats:plane=astral')
    fight('/act as:Wren action:"perceive astrally"')
    line = fight(f"dice {hits(3, 9)} | {hits(1, 6)} | {hits(1, 3)}\n/attack as:Wren target:It")
    assert [len(each["faces"]) for each in line.rolls] == [4 + 5, 3 + 3, 3]
    assert line.of("It")["physical"] == 4 + 2 - 1
    back = fight(
        f'dice {hits(2, 5)} | {hits(1, 9)} | {hits(0, 3)}\n/attack as:It target:Wren weapon:"astral stun"'
    )
    assert back.of("Wren")["stun"] == 3 + 1


def test_projecting_changes_initiative_at_once_and_leaves_the_body_defenseless(fight):
    fight("/combat set name:Wren stats:score=10\n/combat next")
    line = fight("dice 3 4\n/act as:Wren action:project")
    assert (line.of("Wren")["score"], fight.combatant("Wren").rating("body")) == (10 + (8 - 7) + 7, 5)
    assert "astral plane" in fight.refused("/attack as:Wren target:Gus weapon:predator")
    shot = fight(f"dice {hits(1, 12)} | {hits(3, 3)}\n/attack as:Gus target:Wren")
    assert not shot.rolls_of("defense") and len(shot.roll("soak")["faces"]) == 3
    assert fight("/act as:Wren action:project").of("Wren")["plane"] == "physical"


def test_only_a_mana_spell_from_someone_who_perceives_reaches_an_astral_spirit(fight):
    fight('/combat add name:It template:"earth spirit" spirit-force:3 stats:plane=astral')
    assert "astral plane" in fight.refused("/cast as:Wren spell:manabolt spell-force:3 target:It")
    fight('/act as:Wren action:"perceive astrally"')
    assert "astral plane" in fight.refused("/cast as:Wren spell:flamethrower spell-force:3 target:It")
    line = fight(f"dice {hits(3, 10)} | {hits(1, 3)}\n/cast as:Wren spell:manabolt spell-force:3 target:It")
    assert line.of("It")["physical"] == 2


def test_a_weapon_focus_passes_immunity_and_strikes_astrally(fight):
    fight('/combat add name:It template:"air spirit" spirit-force:6\n/weapon add as:Wren name:Katana')
    fight('/combat set name:Wren stats:"blades=4 foci=weapon/Katana/2"')
    assert fight("dice 5 | 2 | 2\n/attack as:Wren target:It").of("It")["physical"] == 3 + 3 + 1
    fight(
        '/heal target:It amount:all\n/act as:It action:materialize\n/act as:Wren action:"perceive astrally"'
    )
    assert fight("dice 5 | 2 | 2\n/attack as:Wren target:It").of("It")["physical"] == 4 + 3 + 1


def test_a_bound_spirit_aids_one_spell_of_its_category(fight):
    fight('/combat set name:Wren stats:spirits=fire/4/2\n/act as:Wren action:"call spirit"')
    assert fight('/act as:Fire action:"aid sorcery"').of("Fire Spirit")["services"] == 1
    bolt = "dice 2 | 2 | 5 5\n/cast as:Wren spell:manabolt spell-force:1 target:Gus"
    assert [fight(bolt).roll("attack")["pool"] for _ in range(2)] == [10 + 4, 10]


def test_a_bound_spirit_sustains_a_spell_for_its_force_in_rounds(fight):
    fight('/combat set name:Wren stats:spirits=earth/1/2\n/act as:Wren action:"call spirit"')
    fight("dice 5 5 | 5 5\n/cast as:Wren spell:armor spell-force:2 target:Wren")
    assert fight('/act as:Earth action:"take over spell"').of("Wren")["armor"] == 2
    assert fight("/act as:Wren action:observe").roll("test")["pool"] == 4 - 1
    fight("/combat next")
    assert fight.end_round().of("Wren")["armor"] == 0


def test_a_spirit_of_man_casts_only_the_spell_that_it_was_given(fight):
    fight('/combat add name:It template:"spirit of man" stats:optional-powers=stunbolt')
    assert "does not know" in fight.refused("/cast as:It spell:manabolt spell-force:3 target:Gus")
    assert fight("/cast as:It spell:stunbolt spell-force:3 target:Gus").roll("attack")["pool"] == 8


def test_on_a_map_a_spirit_arrives_beside_its_summoner(fight):
    fight(f"/map new size:16x10\n/map place name:Wren at:A1\n{EXAMPLE_3}\n{SUMMON}")
    assert str(fight.state.encounter.square_of(fight.combatant("Ash").id)) in ("A2", "B1", "B2")


def test_a_dual_natured_attacker_meets_a_projecting_magician_astrally_unless_it_names_a_weapon(fight):
    fight('/combat add name:Hound template:"hell hound"\n/act as:Wren action:project')
    line = fight("dice 5 | 5 5\n/attack as:Hound target:Wren")
    assert "Astral Combat" in line.text and line.roll("defense")["pool"] == 5 + 4
    assert not fight("dice 5 | 5\n/attack as:Hound target:Wren weapon:bite").rolls_of("defense")


@pytest.mark.parametrize(
    ("power", "way"),
    [("elemental attack", "/attack weapon:"), ("regeneration", "always on"), ("mist form", "GM's call")],
)
def test_a_power_that_is_no_action_says_how_it_is_used(fight, power, way):
    assert way in fight.refused(f'/act as:Gus action:"{power}"')


@pytest.mark.parametrize("powers", ["", "adrenaline-boost/1"])
def test_an_adepts_boost_is_offered_only_to_those_who_have_it(table, powers):
    stats = f"magic=5 powers={powers}" if powers else "magic=5"
    table(f'/combat start\n/combat add name:Kai player:@alice stats:"{stats}"')
    offered = table("/combat next").buttons
    assert "Attribute Boost" not in offered and ("Adrenaline Boost" in offered) == bool(powers)


def test_an_actions_page_states_its_price_without_gaps(fight):
    fight("dice 6 | 1\n/combat next\n@alice press Actions\n@alice press Other actions")
    assert "Simple. " in fight("@alice choose Perceive Astrally").text


def test_the_tracker_names_a_spell_on_its_own_caster_once(fight):
    fight("dice 5 5 5 | 5 5\n@alice /cast spell:armor spell-force:3")
    assert "sustaining Armor (armor +3)" in fight("/combat status").text
    fight("dice 5 5 | 5 5\n@alice /cast spell:armor spell-force:3 target:Gus")
    assert fight("/combat status").text.count("sustaining Armor") == 2


def test_outside_a_spirits_turn_a_command_is_its_summoners(summoned):
    assert "one unbound spirit" in summoned.refused("@alice /summon spirit:air spirit-force:3")
    assert "Ash" not in summoned("@alice /act action:dismiss").combatants


def test_an_astral_spirits_turn_card_materializes_it_in_one_tap(summoned):
    card = summoned("dice 1 | 1 | 6 6 6\n/combat next")
    assert card.turn["actor"] == "Ash" and "Materialize" in card.controls
    assert "as:Wren" in summoned.refused("@alice /summon spirit:air spirit-force:3")
    assert summoned("@alice press Materialize").of("Ash")["plane"] == "physical"


def test_a_spell_from_an_earlier_turn_is_dropped_with_one_pick_in_the_panel(fight):
    fight("dice 5 5 5 | 5 5\n@alice /cast spell:armor spell-force:3")
    fight("dice 6 | 1\n/combat next\n@alice press Actions")
    offered = fight("@alice press Other actions").menus["What suits the moment…"]
    assert offered.count("Drop Armor") == 1
    assert "Armor" not in str(fight("@alice choose Drop Armor").of("Wren")["effects"])


def test_a_spirit_fights_on_for_a_summoner_who_is_down_but_not_for_a_dead_one(summoned):
    summoned(
        f"/act as:Ash action:materialize\ndice {hits(3, 12)} | 2\n/act as:Ash action:confusion target:Gus"
    )
    assert "confusion" in summoned("/damage target:Wren amount:11S").of("Gus")["effects"]
    line = summoned("/damage target:Wren amount:20P")
    assert "Ash is free" in line.text and not line.of("Gus")["effects"]
    assert "Ash" not in summoned("/combat status").text
    assert summoned("/heal target:Wren amount:all").of("Ash")["services"] == 1


def test_binding_takes_no_reagents_for_a_limit(summoned):
    assert "set no limit" in summoned.refused("@alice /act action:bind reagents:9")


@pytest.mark.parametrize(("time", "kept"), [("11h", 2), ("12h", 1)])
def test_a_rest_past_dawn_or_dusk_frees_an_unbound_spirit(table, time, kept):
    table('@alice /character create name:Wren stats:"magic=5 spirits=fire/5/3,air/4/2/unbound"')
    table(f"/party start\n@alice /party join\n/party rest time:{time}")
    assert len(table("/combat start\n@alice /combat join").of("Wren")["spirits"]) == kept


@pytest.fixture
def guarded(fight):
    fight("/combat set name:Wren stats:spirits=earth/4/3/bound//Mud\n@alice /act action:call-spirit")
    fight("@alice /act as:Mud action:materialize\n@alice /act as:Mud action:guard target:Wren")
    return fight


def test_a_players_guard_spends_a_service_only_when_it_is_pressed(guarded):
    line = guarded("dice 1 1 5\n@alice /act as:Wren action:observe")
    assert line.roll("test")["glitch"] and line.of("Mud")["services"] == 2
    guarded.refused("@bob press Guard (1 service)")
    line = guarded("@alice press Guard")
    assert "Mud's Guard cancels Wren's glitch" in line.text and line.of("Mud")["services"] == 1
    assert not line.roll("test")["glitch"]
    assert guarded("@alice /edge as:Wren use:second-chance").of("Mud")["services"] == 1


def test_guard_gives_back_the_hits_that_a_grave_accident_took(guarded):
    guarded('/combat add name:Gale template:"air spirit"')
    guarded(f"dice {hits(4, 8)} | 2\n/act as:Gale action:accident target:Wren")
    assert guarded("dice 5 5 2\n@alice /act as:Wren action:observe").roll("test")["hits"] == 0
    assert guarded("@alice press Guard").roll("test")["hits"] == 2


def test_guard_that_is_told_always_does_not_wait(guarded):
    guarded("@alice /act as:Mud action:guard target:Wren value:always")
    line = guarded("dice 1 1 5\n@alice /act as:Wren action:observe")
    assert not line.roll("test")["glitch"] and line.of("Mud")["services"] == 0


def test_a_spirits_sheet_is_in_words(summoned):
    text = summoned("/act as:Ash action:materialize\n/combat status name:Ash").text
    assert (
        "Force 6 · materialized · summoned by Wren · owes 2 services · Immunity to Normal Weapons 12" in text
    )
    assert "Elemental Attack: 14 dice, 12P" in text and "spirit-force" not in text
