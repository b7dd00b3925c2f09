"""Magic, machines and the Matrix, where they meet each other, unseen NPCs and prepared encounters."""

import pytest

from tests.support.matrix import faces

SCENE = """
    /combat start
    /combat add name:Dex player:@alice stats:"logic=6 intuition=5 cracking=6 deck=6543"
    /combat add name:Rig stats:"reaction=5 intuition=4 pilot-ground-craft=5 control-rig=2 side=corp"
    /combat add name:Wren stats:"magic=6 sorcery=6 willpower=9 spirits=air/3/2"
    /combat add name:Van template:bulldog stats:"driver=Rig side=corp"
    /combat add name:Vault stats:"kind=host device-rating=4"
    /combat add name:Ice stats:"kind=ic ic=black"
    /combat add name:Door stats:kind=device
"""


@pytest.fixture
def scene(table):
    table(SCENE)
    return table


def names(table):
    return [each.name for each in table.state.encounter.combatants.values()]


def take_over_the_van(scene):
    scene(f"""
        /combat set name:Dex stats:marks=Van/3
        {faces((3, 11), (0, 6))}
        @alice /matrix action:control-device target:Van value:"take over"
    """)


def test_a_device_resists_a_spell_as_electronics_do(scene):
    line = scene("/cast as:Wren spell:powerbolt spell-force:3 target:Door")
    assert line.roll("defense")["pool"] == 9


def test_ic_cannot_be_rammed(scene):
    assert "no body" in scene.refused("/act as:Rig action:ram target:Ice")


def test_a_driver_resists_an_accident_for_the_vehicle_and_then_it_crashes(scene):
    scene(f"""
        /combat add name:Gale template:"air spirit" spirit-force:4 stats:plane=physical
        {faces((5, 8), (1, 9))}
        /act as:Gale action:accident target:Van
    """)
    assert "Van crashes" in scene("/act as:Rig action:vehicle-test").text
    assert not scene.combatant("Van").has("grave-accident")


def test_a_bricked_vehicle_cannot_join_a_chase(scene):
    scene("/combat set name:Van stats:matrix=9\n/chase start rules:sr5")
    assert "Van is bricked" in scene.refused("/chase add name:Van")


def test_a_drone_that_is_added_for_a_players_character_is_theirs_to_play(scene):
    scene("/combat add name:Fly template:rotodrone stats:owner=Dex weapons:AK-97")
    assert scene("@alice /attack as:Fly target:Wren").ok


def test_a_mage_who_goes_out_of_sight_keeps_her_spell_and_her_spirit(scene):
    scene(f"""
        /act as:Wren action:call-spirit
        {faces((3, 12), (12, 12))}
        /cast as:Wren spell:armor spell-force:3 target:Rig
        /combat set name:Wren stats:unseen
    """)
    assert "Air Spirit" in names(scene)
    assert scene.combatant("Rig").change_to("armor") == 3


def test_a_spirit_that_goes_out_of_sight_is_still_in_service(scene):
    scene("""
        /act as:Wren action:call-spirit
        /combat set name:"Air Spirit" stats:unseen
        /combat set name:"Air Spirit" stats:unseen=no
        /combat next
    """)
    assert names(scene).count("Air Spirit") == 1


def test_a_host_that_goes_out_of_sight_keeps_its_ic_and_its_intruder(scene):
    scene("/combat set name:Dex stats:host=Vault\n/combat set name:Vault stats:unseen")
    assert "Vault" not in scene("@alice /combat status").text
    scene("/combat set name:Vault stats:unseen=no")
    assert scene.combatant("Ice").matrix.host == scene.combatant("Vault").id
    assert scene.combatant("Dex").matrix.host == scene.combatant("Vault").id


def test_a_prepared_spirit_serves_the_summoner_that_it_came_with_under_any_name(scene):
    scene("""
        /act as:Wren action:call-spirit
        /encounter save name:Lab
        /combat end
        /encounter load name:Lab
        /encounter load name:Lab
        /combat next
    """)
    assert [each for each in names(scene) if "Spirit" in each] == ["Air Spirit", "Air Spirit2"]
    assert scene.combatant("Air Spirit").summoner == scene.combatant("Wren").id
    assert scene.combatant("Air Spirit2").summoner == scene.combatant("Wren2").id


def test_a_vehicle_that_a_player_has_taken_over_is_prepared_with_its_own_driver(scene):
    take_over_the_van(scene)
    scene("/encounter save name:Lab\n/combat end\n/encounter load name:Lab")
    van = scene.combatant("Van")
    assert (van.driver, van.player, van.side, van.effects) == (scene.combatant("Rig").id, None, "corp", ())


def with_a_gunman_and_a_rigged_drone(scene):
    scene("""
        /combat add name:Gus stats:"agility=6 strength=9 automatics=6 unarmed=6" weapons:AK-97
        /combat add name:Fly template:rotodrone stats:owner=Rig weapons:AK-97
        /combat set name:Rig stats:"aboard=none agility=4 gunnery=5"
        /act as:Rig action:jump-in target:Fly
    """)


@pytest.mark.parametrize("effect", ["blinded", "one-armed-bandit", "pinned"])
def test_what_ails_a_riggers_limp_body_costs_her_drone_nothing(scene, effect):
    with_a_gunman_and_a_rigged_drone(scene)
    scene(f"/effect add target:Rig name:{effect}")
    # Gunnery 5 + Agility 4 + control rig 2.
    assert scene("/attack as:Fly target:Gus range:5").roll("attack")["pool"] == 11


def test_a_rigger_who_is_subdued_fires_her_drone_only_from_vr(scene):
    with_a_gunman_and_a_rigged_drone(scene)
    scene(f"{faces((4, 12))}\n/attack as:Gus target:Rig weapon:unarmed action:subduing")
    assert scene("/attack as:Fly target:Wren").ok
    scene("/act as:Rig action:jump-out\n/combat set name:Fly stats:driver=Rig")
    assert "Rig is subdued" in scene.refused("/attack as:Fly target:Wren")


def test_suppressive_fire_hits_a_decker_in_vr_but_does_not_pin_him_down(scene):
    with_a_gunman_and_a_rigged_drone(scene)
    scene('/combat set name:Dex stats:"interface=cold body=10 armor=10"')
    line = scene(f"{faces((3, 12), (18, 18))}\n/suppress as:Gus targets:Dex range:5")
    assert line.rolls_of("soak") and not line.rolls_of("defense")
    # Cybercombat 6 + Logic 6.
    assert scene("@alice /matrix action:data-spike target:Door").rolls[0]["pool"] == 12


def test_ic_cannot_be_suppressed(scene):
    with_a_gunman_and_a_rigged_drone(scene)
    assert "only in the Matrix" in scene.refused("/suppress as:Gus targets:Ice,Dex")


@pytest.mark.parametrize("bodiless", ["Ice", "Vault", "Door"])
def test_a_driver_needs_a_body(scene, bodiless):
    assert "A driver is a person" in scene.refused(f"/combat set name:Van stats:driver={bodiless}")


def test_a_magician_who_projects_leaves_the_wheel_to_the_pilot_until_she_is_back(scene):
    scene('/combat set name:Wren stats:"reaction=4 pilot-ground-craft=3"')
    scene("/combat set name:Van stats:driver=Wren\n/act as:Wren action:project")
    # A Bulldog's Pilot is 1.
    assert scene(f"{faces((1, 1))}\n/act as:Van action:vehicle-test value:1").rolls[0]["pool"] == 1
    scene("/act as:Wren action:project")
    assert scene("/act as:Van action:vehicle-test").rolls[0]["pool"] == 7


@pytest.mark.parametrize(("change", "running_rate"), [("faster 4", 160), ("slower 4", 10)])
def test_the_movement_power_changes_a_vehicles_rates(scene, change, running_rate):
    scene('/combat add name:Gale template:"air spirit" spirit-force:4 stats:plane=physical')
    scene(f'/act as:Gale action:movement target:Van value:"{change}"')
    # At Speed 3 it runs 40 m a round.
    assert f"at {running_rate} m a round" in scene("/act as:Rig action:drive value:running").text


def test_an_ice_sheet_crashes_a_pursuer_whose_driver_fails_the_test(scene):
    line = scene(f"""
        /combat add name:Car template:americar stats:driver=Dex
        /chase start rules:sr5 range:medium
        /chase add name:Car side:quarry riders:Wren
        /chase add name:Van side:pursuer
        {faces((3, 12), (2, 9))}
        /cast as:Wren spell:"ice sheet" spell-force:4 target:Van
    """)
    assert "Van crashes" in line.text and line.chase["Van"]["range"] == "lost"


def test_invisibility_fools_a_driver_who_fires_by_hand_but_not_one_who_is_jumped_in(scene):
    scene(f"""
        /weapon add as:Van name:AK-97
        /combat set name:Rig stats:"agility=4 gunnery=5"
        {faces((4, 12), (12, 12))}
        /cast as:Wren spell:invisibility spell-force:4 target:Wren
    """)
    assert "Rig cannot see Wren" in scene(f"{faces((0, 6))}\n/attack as:Van target:Wren range:5").text
    scene("/combat undo\n/act as:Rig action:jump-in target:Van")
    assert scene("/attack as:Van target:Wren range:5").roll("attack")["pool"] == 11


def test_fix_takes_a_forgotten_distance_off_a_hack_and_with_it_the_mark(scene):
    # The last die is a hit, and 3 dice of noise at 5 km take it away.
    scene("dice 2 2 2 2 2 2 2 2 2 2 2 5 | 2 2 2 2\n@alice /matrix action:hack-on-the-fly target:Door")
    assert scene.combatant("Dex").matrix.marks
    fixed = scene("@alice press Fix\n@alice form range:5000")
    assert fixed.rolls[0]["faces"] == [2] * 9 and not scene.combatant("Dex").matrix.marks


def test_fix_adds_a_forgotten_die_to_a_maneuver(scene):
    line = scene(f"""
        /combat add name:Car template:americar stats:driver=Dex
        /chase start rules:sr5 range:medium
        /chase add name:Car side:quarry
        /chase add name:Van side:pursuer
        {faces((2, 10))}
        /chase maneuver as:Van maneuver:"catch up"
    """)
    assert line.chase["Van"]["range"] == "medium"
    assert scene("press Fix\ndice 5\nform modifier:1").chase["Van"]["range"] == "short"


def test_an_agent_is_as_damaged_as_its_deck(scene):
    scene('/combat set name:Dex stats:"agent=2 matrix=4"')
    assert "Agent · damaged" in scene("@alice /combat status").text


def test_a_decker_can_leave_a_host_that_has_gone_out_of_sight(scene):
    scene("/combat set name:Dex stats:host=Vault\n/combat set name:Vault stats:unseen")
    assert "Vault" not in scene("@alice /matrix action:exit-host").text
    assert scene.combatant("Dex").matrix.host is None


def test_nobody_is_put_into_vr_on_a_bricked_deck(scene):
    scene("/combat set name:Dex stats:matrix=10")
    assert "matrix=0" in scene.refused("/combat set name:Dex stats:interface=hot")
    assert "hot-sim" in scene('/combat set name:Dex stats:"interface=hot matrix=0"').of("Dex")["effects"]


def test_a_spell_is_kept_up_on_a_victim_who_goes_out_of_sight(scene):
    scene(f"""
        {faces((3, 12), (0, 6), (12, 12))}
        /cast as:Wren spell:confusion spell-force:3 target:Rig
        /combat set name:Rig stats:unseen
        /combat set name:Rig stats:unseen=no
    """)
    assert scene.combatant("Wren").has("sustained-spell") and scene.combatant("Rig").has("deluded")


def test_nobody_projects_out_of_vr(scene):
    scene('/combat set name:Wren stats:"deck=4321 interface=cold"')
    assert "is in VR" in scene.refused("/act as:Wren action:project")


def test_what_waited_behind_a_spirits_attack_lands_when_it_leaves_with_its_summoner(scene):
    scene("""
        /combat set name:Wren stats:conjuring=20
        /summon as:Wren spirit:fire spirit-force:1 name:Ash force:true
        /combat set name:Ash stats:"plane=physical agility=20 services=3"
        /attack as:Ash target:Dex
        /combat add name:Hex stats:"magic=6 sorcery=20"
        /cast as:Hex spell:stunbolt spell-force:4 target:Dex
    """)
    assert len(scene.state.encounter.under_way) == 2
    scene("/combat remove name:Wren")
    encounter = scene.state.encounter
    assert bool(encounter.under_way) == bool(encounter.prompts)
    assert all(scene.combatant("Hex").id in each.actors for each in encounter.under_way)


def test_each_copy_of_a_prepared_caster_keeps_up_a_spell_of_its_own(scene):
    line = scene("""
        /cast as:Wren spell:armor spell-force:4 target:Rig
        /encounter save name:corp
        /encounter load name:corp
        /act as:Wren2 action:drop-spell target:Rig2
    """)
    assert "drops Armor on Rig2" in line.text
    assert scene.combatant("Rig").has("enhanced") and not scene.combatant("Rig2").has("enhanced")
    scene("/encounter load name:corp")
    assert "sustains nothing on Rig" in scene.refused("/act as:Wren3 action:drop-spell target:Rig")


def test_a_riders_token_stays_with_the_vehicle(scene):
    scene("/map new size:16x10")
    assert "Rig is in Van" in scene.refused("/map place name:Rig at:H5")
    scene("/combat set name:Rig stats:aboard=none\n/map place name:Rig at:H5")


def test_a_rider_who_is_taken_off_the_map_under_a_blast_holds_nothing_up(scene):
    scene("""
        /map new size:20x10
        /combat set name:Dex stats:aboard=Van
        /combat set name:Wren stats:"sorcery=30 score=5"
        /combat set name:Dex stats:score=20
        /map place name:Van at:C3
        /map place name:Wren at:P3
        /combat next
        /cast as:Wren spell:fireball spell-force:4 target:Van
    """)
    assert [prompt.kind for prompt in scene.state.encounter.prompts] == ["blast"]
    scene("/map place name:Dex at:off\n/combat next")
    assert not scene.state.encounter.prompts


def test_a_spirit_that_a_player_ran_is_not_doubled_by_a_prepared_encounter(scene):
    scene("""
        /combat set name:Wren stats:conjuring=20
        /summon as:Wren spirit:fire spirit-force:1 name:Ash force:true
        /combat set name:Ash player:@bob
        /encounter save name:corp
        /encounter load name:corp
        /combat next
    """)
    assert names(scene).count("Ash") == 1
